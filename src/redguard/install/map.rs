//! RGM files: what a map places, and the sections that define its actors.

use zerocopy::big_endian;

use super::bytes::{Bytes, I16, I32, Record, U16, U32, Xyz, name, records};
use crate::engine::FileError;
use crate::redguard::actor::Bounds;
use crate::redguard::math::{Angle, Angles, Matrix, Point};

/// The game's files have 23 at most.
const MOST_SECTIONS: usize = 256;

records! {
    /// RAHD. Each `_at` counts bytes into the section that it belongs to.
    DefinitionRecord (165) {
        _pointer: U32,
        pub name: [u8; 9],
        pub instances: U32,
        _created: U32,
        pub alias_length: U32,
        pub alias_at: U32,
        pub attributes_at: U32,
        pub source_count: I32,
        _sources_length: U32,
        pub sources_at: U32,
        pub highest_group: I32,
        pub groups_at: U32,
        _unused: [u8; 12],
        pub string_count: U32,
        _strings_length: U32,
        pub strings_at: U32,
        pub script_length: U32,
        pub script_at: U32,
        pub script_start: U32,
        _hook_length: U32,
        pub hook_at: U32,
        pub location_count: I32,
        _locations_length: U32,
        pub locations_at: U32,
        pub extras_length: U32,
        pub extras_at: U32,
        pub variable_count: U32,
        _variables_length: U32,
        pub variables_at: U32,
        _copies: [U32; 2],
        /// Indices into MPSZ: ordinary, fighting and fallen.
        pub bounds: [I32; 3],
        _combat: [I16; 4],
        pub spheres_at: U32,
        pub sphere_count: I32,
    }

    /// MPOB.
    ActorRecord (66) {
        _editor: U32,
        pub kind: u8,
        pub is_persistent: u8,
        pub definition: [u8; 9],
        pub model: [u8; 9],
        /// 1 means a static model.
        pub frame_count: u8,
        _unused: u8,
        pub position: Xyz,
        pub angles: Xyz,
        _sprite_and_light: [U16; 3],
        pub model_id: I16,
        _light: [I16; 4],
    }

    /// MPSO.
    StaticRecord (66) {
        _editor: U32,
        pub model: [u8; 12],
        pub position: Xyz,
        pub rotation: [[I32; 3]; 3],
        _zero: U16,
    }

    /// MPSZ.
    BoundsRecord (49) {
        _orientation: u8,
        _totals: Xyz,
        center: Xyz,
        positive: Xyz,
        negative: Xyz,
    }

    /// MPRP. Ropes are not modelled, so they are only counted.
    RopeRecord (80) { _fields: [u8; 80] }
}

impl ActorRecord {
    pub const OBJECT: u8 = 1;
    const SCRIPT_POINT: u8 = 2;
    const LIGHT: u8 = 6;

    pub fn makes_actor(&self) -> bool {
        !matches!(self.kind, Self::SCRIPT_POINT | Self::LIGHT)
    }

    pub fn orientation(&self) -> Angles {
        Angles::from(self.angles.raw().map(Angle)).wrapped()
    }
}

impl StaticRecord {
    pub fn matrix(&self) -> Matrix {
        const ONE: f32 = (1 << 28) as f32;
        let rows = self
            .rotation
            .map(|row| row.map(|entry| entry.get() as f32 / ONE));
        Matrix { rows }
    }
}

impl BoundsRecord {
    pub fn bounds(&self) -> Bounds {
        Bounds {
            center: self.center.units(),
            ..Bounds::new(self.positive.units(), self.negative.units())
        }
    }
}

/// The name of a model without the folder and extension, which are stale in every reference.
pub fn model_stem(reference: &[u8]) -> String {
    let path = name(reference);
    let file = path.rsplit(['\\', '/']).next().unwrap_or_default();
    file.split('.')
        .next()
        .unwrap_or_default()
        .to_ascii_uppercase()
}

/// A map, cut into its sections.
pub struct Map<'a> {
    file: &'a str,
    sections: Vec<(&'a str, Bytes<'a>)>,
    pub size: usize,
    pub definitions: &'a [DefinitionRecord],
    pub actors: &'a [ActorRecord],
    pub statics: &'a [StaticRecord],
    pub bounds: &'a [BoundsRecord],
    pub ropes: &'a [RopeRecord],
    /// By number; a slot can be empty.
    pub markers: Vec<Option<Point>>,
}

impl<'a> Map<'a> {
    pub fn read(file: &'a str, data: &'a [u8]) -> Result<Self, FileError> {
        let sections = sections(Bytes::new(file, "section header", data))?;
        let section = |tag| find(file, &sections, tag);
        Ok(Self {
            // A stamp of the compiler follows the count.
            definitions: counted(section("RAHD"), 4)?,
            actors: counted(section("MPOB"), 0)?,
            statics: counted(section("MPSO"), 0)?,
            ropes: counted(section("MPRP"), 0)?,
            bounds: section("MPSZ").all()?,
            markers: markers(section("MPMK"))?,
            size: data.len(),
            file,
            sections,
        })
    }

    /// A section, which is empty if the file lacks it.
    pub fn section(&self, tag: &'a str) -> Bytes<'a> {
        find(self.file, &self.sections, tag)
    }

    /// The place of a definition's record, for errors in its own fields.
    pub fn place_of_definition(&self, index: usize) -> Bytes<'a> {
        self.section("RAHD")
            .at((8 + index * size_of::<DefinitionRecord>()) as u32)
    }

    pub fn place_of_actor(&self, index: usize) -> Bytes<'a> {
        self.section("MPOB")
            .at((4 + index * size_of::<ActorRecord>()) as u32)
    }
}

fn sections(mut bytes: Bytes<'_>) -> Result<Vec<(&str, Bytes<'_>)>, FileError> {
    let mut sections = Vec::new();
    while sections.len() < MOST_SECTIONS {
        let start = bytes;
        let tag: &[u8; 4] = bytes.read()?;
        if tag == b"END " {
            return Ok(sections);
        }
        let is_tag = |tag: &&str| {
            tag.bytes()
                .all(|byte| byte.is_ascii_graphic() || byte == b' ')
        };
        let tag = str::from_utf8(tag).ok().filter(is_tag).ok_or_else(|| {
            start.fault(format_args!("`{}` is no section's tag", tag.escape_ascii()))
        })?;
        bytes = bytes.called(tag);
        let length = bytes.read::<big_endian::U32>()?.get();
        sections.push((tag, bytes.part(length)?));
        bytes = bytes.called("section header");
    }
    Err(bytes.fault(format_args!("a map has at most {MOST_SECTIONS} sections")))
}

fn find<'a>(file: &'a str, sections: &[(&'a str, Bytes<'a>)], tag: &'a str) -> Bytes<'a> {
    let found = sections.iter().find(|(known, _)| *known == tag);
    found.map_or(Bytes::new(file, tag, &[]), |&(_, bytes)| bytes)
}

/// A count, some bytes to pass over, and exactly that many records.
fn counted<T: Record>(mut bytes: Bytes<'_>, passed: u32) -> Result<&[T], FileError> {
    if bytes.rest().is_empty() {
        return Ok(&[]);
    }
    let count = *bytes.read::<U32>()?;
    bytes.part(passed)?;
    let records = bytes.array(count)?;
    bytes.end().map(|()| records)
}

fn markers(mut bytes: Bytes) -> Result<Vec<Option<Point>>, FileError> {
    if bytes.rest().is_empty() {
        return Ok(Vec::new());
    }
    let count = *bytes.read::<U32>()?;
    let (positions, in_use): (&[Xyz], &[u8]) = (bytes.array(count)?, bytes.array(count)?);
    let slots = positions.iter().zip(in_use);
    let markers = slots.map(|(position, &in_use)| (in_use != 0).then(|| position.units()));
    bytes.end().map(|()| markers.collect())
}
