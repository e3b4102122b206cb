//! Reads packed records out of a file, and says where it is wrong.
//!
//! The records have fixed sizes, and their offsets lead into other sections. So they are borrowed
//! in place with `zerocopy`; `binrw` would copy them, and follows offsets only within one stream.

use std::fmt;

pub use zerocopy::little_endian::{F32, I16, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout, Unaligned};

use super::losses::Losses;
use crate::engine::FileError;
use crate::games::redguard::math::{Point, Position, Q8, Real, Units};

/// Of a text with its NUL.
const MOST_TEXT: usize = 1024;

/// Declares records as the files lay them out. Each states its size, which the build checks.
macro_rules! records {
    ($($(#[$about:meta])* $name:ident ($size:literal) { $($fields:tt)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug)]
        #[derive(zerocopy::FromBytes, zerocopy::Immutable, zerocopy::KnownLayout, zerocopy::Unaligned)]
        #[repr(C)]
        pub struct $name { $($fields)* }

        const _: () = assert!(size_of::<$name>() == $size);
    )*};
}
pub(super) use records;

pub trait Record: FromBytes + Immutable + KnownLayout + Unaligned + 'static {}

impl<T: FromBytes + Immutable + KnownLayout + Unaligned + 'static> Record for T {}

records! {
    /// X, Y and Z, in a unit that depends on the field.
    Xyz (12) { pub parts: [I32; 3] }
}

impl Xyz {
    pub fn raw(self) -> [i32; 3] {
        self.parts.map(I32::get)
    }

    pub fn units(self) -> Point {
        Point::from(self.raw().map(Units))
    }

    pub fn q8(self) -> Position {
        Position::from(self.raw().map(Q8))
    }

    /// The value of Q8 words as a model keeps it.
    pub fn real(self) -> Real {
        real(self.raw())
    }
}

pub fn real(q8: [i32; 3]) -> Real {
    Real::from(q8.map(|part| part as f32 / 256.0))
}

/// A name that ends at the first NUL, or fills its field.
pub fn name(field: &[u8]) -> String {
    let text = field.iter().take_while(|&&byte| byte != 0);
    text.map(|&byte| match byte {
        b' '..=b'~' => char::from(byte),
        _ => char::REPLACEMENT_CHARACTER,
    })
    .collect()
}

/// A place in one section of a file. Nothing is copied, so no count can make it allocate.
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    file: &'a str,
    section: &'a str,
    data: &'a [u8],
    /// Where in the file `data` starts.
    start: usize,
    at: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a str, section: &'a str, data: &'a [u8]) -> Self {
        Self {
            file,
            section,
            data,
            start: 0,
            at: 0,
        }
    }

    /// The same place, under another name in errors.
    pub fn called(self, section: &'a str) -> Self {
        Self { section, ..self }
    }

    /// The place this far from the start of the section.
    pub fn at(self, offset: impl Into<u32>) -> Self {
        let at = offset.into() as usize;
        Self { at, ..self }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.data.get(self.at..).unwrap_or_default()
    }

    pub fn fault(&self, cause: impl fmt::Display) -> FileError {
        let (section, offset) = (self.section, self.start.saturating_add(self.at));
        FileError::new(self.file, format!("{section}, offset {offset:#x}: {cause}"))
    }

    pub fn read<T: Record>(&mut self) -> Result<&'a T, FileError> {
        Ok(&self.array(1u32)?[0])
    }

    pub fn array<T: Record>(&mut self, count: impl Into<u32>) -> Result<&'a [T], FileError> {
        let (count, rest) = (count.into() as usize, self.rest());
        let (records, after) = <[T]>::ref_from_prefix_with_elems(rest, count).map_err(|_| {
            let (needed, left) = (count as u64 * size_of::<T>() as u64, rest.len());
            self.fault(format_args!("needs {needed} bytes where {left} are left"))
        })?;
        self.at += rest.len() - after.len();
        Ok(records)
    }

    /// As many of the records as there are. If some are missing, that has this outcome.
    pub fn salvage<T: Record>(
        &mut self,
        count: impl Into<u32>,
        losses: &mut Losses,
        outcome: impl fmt::Display,
    ) -> &'a [T] {
        (losses.bear(self.array(count), outcome)).unwrap_or_else(|| self.all())
    }

    /// The whole records in the rest of the section.
    pub fn all<T: Record>(&mut self) -> &'a [T] {
        let count = self.rest().len() / size_of::<T>();
        self.array(count as u32).unwrap_or_default()
    }

    /// How far it is to the first place that passes a test, or failing that to the end.
    pub fn distance_to(&self, is_wanted: impl Fn(&[u8]) -> bool) -> u32 {
        let rest = self.rest();
        let found = (0..rest.len()).find(|&at| is_wanted(&rest[at..]));
        found.unwrap_or(rest.len()) as u32
    }

    /// The next bytes as a section of their own, whose offsets count from its start.
    pub fn part(&mut self, length: impl Into<u32>) -> Result<Self, FileError> {
        let start = self.start + self.at;
        let data = self.array(length)?;
        Ok(Self {
            data,
            start,
            at: 0,
            ..*self
        })
    }

    /// Text that ends with a NUL.
    pub fn text(&mut self) -> Result<String, FileError> {
        let rest = self.rest();
        let length = rest.iter().take(MOST_TEXT).position(|&byte| byte == 0);
        let endless = || self.fault(format_args!("no text ends within {MOST_TEXT} bytes"));
        self.at += 1 + length.ok_or_else(endless)?;
        Ok(name(rest))
    }

    pub fn expect(&mut self, tag: &[u8; 4]) -> Result<(), FileError> {
        let before = *self;
        match self.read::<[u8; 4]>()? {
            found if found == tag => Ok(()),
            found => Err(before.fault(format_args!(
                "expected `{}`, found `{}`",
                tag.escape_ascii(),
                found.escape_ascii()
            ))),
        }
    }

    pub fn end(&self) -> Result<(), FileError> {
        match self.rest().len() {
            0 => Ok(()),
            left => Err(self.fault(format_args!("{left} bytes are left over"))),
        }
    }
}
