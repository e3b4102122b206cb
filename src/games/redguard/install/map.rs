//! RGM files: what a map places, and the sections that define its actors.

use super::bytes::{Bytes, I16, I32, Record, U16, U32, Xyz, name, records};
use super::losses::Losses;
use super::sections::Sections;
use crate::engine::FileError;
use crate::games::redguard::actor::Bounds;
use crate::games::redguard::math::{Angle, Angles, Matrix, Point, Units};

const CUT_SHORT: &str = "the records that are not whole are left out";
const PASSED_OVER: &str = "they are passed over";

records! {
    /// RAHD. Each `_at` counts bytes into the section that it belongs to.
    DefinitionRecord (165) {
        _pointer: U32,
        pub name: [u8; 9],
        pub instances: U16,
        _padding: U16,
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
        _copy: U32,
        pub frame_count: I32,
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
        position: Xyz,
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

impl DefinitionRecord {
    /// Whether the loader gives it one static model in place of a frame table.
    pub fn is_static(&self) -> bool {
        self.source_count == 1 && self.highest_group == -1 && self.frame_count.get() < 2
    }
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
    /// The top byte of each coordinate may be padding, and no map needs it.
    pub fn position(&self) -> Point {
        Point::from(self.position.raw().map(|part| Units(part << 8 >> 8)))
    }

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
        .trim()
        .to_ascii_uppercase()
}

/// A map, cut into its sections.
pub struct Map<'a> {
    sections: Sections<'a>,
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
    pub fn read(file: &'a str, data: &'a [u8], losses: &mut Losses) -> Result<Self, FileError> {
        let sections = Sections::read(file, data, losses)?;
        let mut bounds = sections.get("MPSZ");
        let map = Self {
            // A stamp of the compiler follows the count.
            definitions: counted(sections.get("RAHD"), 4, losses),
            actors: counted(sections.get("MPOB"), 0, losses),
            statics: counted(sections.get("MPSO"), 0, losses),
            ropes: counted(sections.get("MPRP"), 0, losses),
            bounds: bounds.all(),
            markers: markers(sections.get("MPMK"), losses),
            size: data.len(),
            sections,
        };
        losses.bear(bounds.end(), PASSED_OVER);
        Ok(map)
    }

    /// A section, which is empty if the file lacks it.
    pub fn section(&self, tag: &'a str) -> Bytes<'a> {
        self.sections.get(tag)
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

    pub fn place_of_static(&self, index: usize) -> Bytes<'a> {
        self.section("MPSO")
            .at((4 + index * size_of::<StaticRecord>()) as u32)
    }
}

/// The count that a section starts with. An empty section has none.
fn count(bytes: &mut Bytes, losses: &mut Losses) -> Option<u32> {
    if bytes.rest().is_empty() {
        return None;
    }
    losses.bear(bytes.read().copied().map(U32::get), CUT_SHORT)
}

/// A count, some bytes to pass over, and that many records.
fn counted<'a, T: Record>(mut bytes: Bytes<'a>, passed: u32, losses: &mut Losses) -> &'a [T] {
    let Some(count) = count(&mut bytes, losses) else {
        return &[];
    };
    bytes = bytes.at(4 + passed);
    let records = bytes.salvage(count, losses, CUT_SHORT);
    if records.len() == count as usize {
        losses.bear(bytes.end(), PASSED_OVER);
    }
    records
}

fn markers(mut bytes: Bytes, losses: &mut Losses) -> Vec<Option<Point>> {
    const SLOT_BYTES: usize = size_of::<Xyz>() + 1;
    let start = bytes;
    let Some(mut count) = count(&mut bytes, losses) else {
        return Vec::new();
    };
    // The flags follow the positions, so a wrong count would cost every marker.
    let room = bytes.rest().len();
    let (slots, is_exact) = (room / SLOT_BYTES, room.is_multiple_of(SLOT_BYTES));
    let is_wrong = match count as usize {
        count if count > slots => is_exact || count > room / size_of::<Xyz>(),
        count => {
            let flags = &bytes.rest()[count * size_of::<Xyz>()..][..count];
            count < slots && is_exact && flags.iter().any(|&flag| flag > 1)
        }
    };
    if is_wrong {
        let fault = start.fault(format_args!(
            "it claims {count} markers and has room for {slots}"
        ));
        losses.note(fault, "those are read");
        count = slots as u32;
    }
    let positions: &[Xyz] = bytes.salvage(count, losses, CUT_SHORT);
    let in_use: &[u8] = bytes.salvage(count, losses, CUT_SHORT);
    losses.bear(bytes.end(), PASSED_OVER);
    let slots = positions.iter().zip(in_use);
    let markers = slots.map(|(position, &in_use)| (in_use != 0).then(|| position.units()));
    markers.collect()
}
