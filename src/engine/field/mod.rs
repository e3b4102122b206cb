//! One mechanism for naming, reading and writing any part of a state.
//!
//! A state is a tree of [`Field`]s. A [`Path`] is compiled from text to child indices once, and
//! [`walk`], [`changes`] and [`digest`] visit the whole tree.

mod containers;
mod macros;
mod path;
mod scalar;
mod walk;

pub(crate) use containers::Hidden;
pub(crate) use macros::{bits, codes, fields, newtype_field};
pub use path::{FieldError, FieldInfo, Path};
pub use scalar::{Format, Names, Scalar, Value};
pub use walk::{Change, changes, digest, walk};

/// A part of a state: a number, a record of named parts, or a list.
pub trait Field {
    /// Which of those it is.
    fn node(&self) -> Node;

    /// A record's member or a list's element. Lists can have gaps.
    fn child(&self, _index: usize) -> Option<&dyn Field> {
        None
    }

    /// As [`Self::child`], for writing.
    fn child_mut(&mut self, _index: usize) -> Option<&mut dyn Field> {
        None
    }

    /// A scalar's value.
    fn get(&self) -> Option<Value> {
        None
    }

    /// Stores a value that [`Scalar::check`] has passed.
    fn put(&mut self, _value: Value) {}
}

/// The shape of a [`Field`].
#[derive(Clone, Copy, Debug)]
pub enum Node {
    /// One number.
    Scalar(Scalar),
    /// Named members.
    Record(&'static [Member]),
    /// Elements with indices below this.
    List(usize),
    /// Immutable data or a cache, which is not part of the state proper.
    Hidden,
}

impl Node {
    /// Those of a record, and otherwise none.
    pub(crate) fn members(self) -> &'static [Member] {
        match self {
            Self::Record(members) => members,
            _ => &[],
        }
    }

    /// How many child indices there are.
    pub fn child_count(&self) -> usize {
        match self {
            Self::Record(members) => members.len(),
            Self::List(len) => *len,
            Self::Scalar(_) | Self::Hidden => 0,
        }
    }
}

/// Describes one member of a record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Member {
    /// Its name in paths.
    pub name: &'static str,
    /// What it does.
    pub description: &'static str,
    /// The unit of the scalars in it; empty if it has none of its own.
    pub unit: &'static str,
    /// How to show the scalars in it, in place of their type's way.
    pub format: Option<Format>,
    /// Whether it only groups its members, and is left out of their paths.
    pub inline: bool,
    /// The value at which its scalars are left out of hashes, if it came after their version.
    pub(crate) rest: Option<i64>,
}

impl Member {
    /// A member with no unit.
    pub(crate) const fn new(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description: description.trim_ascii(),
            unit: "",
            format: None,
            inline: false,
            rest: None,
        }
    }

    /// Sets the unit.
    pub(crate) const fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    /// Sets the format.
    pub(crate) const fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Keeps the hashes from before there was this member, while its scalars have this value.
    pub(crate) const fn added(mut self, rest: i64) -> Self {
        self.rest = Some(rest);
        self
    }

    /// Leaves this member's name out of paths.
    pub(crate) const fn inline(mut self) -> Self {
        self.inline = true;
        self
    }
}
