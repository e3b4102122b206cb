//! The game's tables in its memory: entries, templates, and the byte code of rooms.

use super::container::Machine;
use super::damaged;
use crate::games::fairlight::bytes::{Direction, Kind, State, Weight};
use crate::games::fairlight::castle::{Door, Entry, Plan, REMEMBERED, Template, Thing};
use crate::games::fairlight::record::Record;
use crate::games::fairlight::room::{KNIGHT, MAX_RECORDS};

pub const ROOMS: u16 = 0x68B0;
pub const PARTS: u16 = 0x758C;
const ROOM_COUNT: u8 = 81;
const PART_COUNT: u8 = 56;
/// The rooms that are only pictures.
pub const PICTURES: [u8; 3] = [1, 79, 81];

const TABLE_BYTES: u16 = 3157;
const END_OF_TABLE: u8 = 0xFF;
const THING_TYPES: u8 = 57;
const DOOR_TYPES: std::ops::RangeInclusive<u8> = 0x46..=0x54;
const PATCHES: std::ops::RangeInclusive<u8> = 0xE6..=0xF9;
/// From the first template to the first of a door, and to the first patch.
const TO_DOOR_TEMPLATES: u16 = 0x276;
const TO_PATCHES: u16 = 0x310;

/// The game's parts nest 4 deep, and its rooms run a few thousand codes.
const DEEPEST: usize = 16;
const MOST_CODES: usize = 100_000;

/// Where the tables are that the start-up moves.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub machine: &'a Machine,
    pub entries: u16,
    pub templates: u16,
}

/// The object table, with each entry's template and offset.
#[derive(Default)]
pub struct ObjectTable {
    pub entries: Vec<Entry>,
    pub templates: Vec<Template>,
    pub offsets: Vec<usize>,
}

impl Tables<'_> {
    pub fn object_table(&self) -> Result<ObjectTable, String> {
        let (mut table, mut offset) = (ObjectTable::default(), 0);
        while self.machine.byte(self.entries + offset) != END_OF_TABLE {
            let (address, number) = (self.entries + offset, table.entries.len() + 1);
            let bytes: [u8; 11] = self.machine.bytes(address);
            let is_door = bytes[1] >= *DOOR_TYPES.start();
            let template = self
                .template(bytes[1])
                .filter(|_| !is_door || number > REMEMBERED);
            let template = template.ok_or_else(|| {
                damaged(
                    address,
                    format!("entry {number} of the object table has type {}", bytes[1]),
                )
            })?;
            table
                .entries
                .push(if is_door { door(bytes) } else { thing(bytes) });
            table.templates.push(Template::unnamed(template));
            table.offsets.push(offset.into());
            offset += if is_door { 11 } else { 6 };
            if offset >= TABLE_BYTES {
                return Err(damaged(address, "the object table does not end"));
            }
        }
        match table.entries.len() > REMEMBERED {
            true => Ok(table),
            false => Err(damaged(
                self.entries + offset,
                "the object table ends before its doors",
            )),
        }
    }

    fn template(&self, sort: u8) -> Option<Record> {
        let address = match sort {
            ..THING_TYPES => 11 * u16::from(sort),
            _ if DOOR_TYPES.contains(&sort) => {
                TO_DOOR_TEMPLATES + 9 * u16::from(sort - DOOR_TYPES.start())
            }
            _ => return None,
        };
        let [
            screen_x,
            screen_y,
            sprite_w,
            sprite_h,
            low,
            high,
            size_x,
            height,
            size_z,
            state,
            weight,
        ] = self.machine.bytes(self.templates + address);
        Some(Record {
            screen_x,
            screen_y,
            sprite_w,
            sprite_h,
            drawn: [low, high] != [0, 0],
            size_x,
            height,
            size_z,
            // A door's template ends before these, which its entry then replaces.
            state: State::from_bits_retain(state),
            weight: Weight::from_bits_retain(weight),
            ..Record::default()
        })
    }

    /// Runs the code of every room that is played.
    pub fn plans(&self) -> Result<Vec<Plan>, String> {
        let parts = self.chain(PARTS, PART_COUNT, "part")?;
        let rooms = (1..).zip(self.chain(ROOMS, ROOM_COUNT, "room")?);
        let plan = |(number, address): (u8, u16)| {
            let mut run = Run::new(self, &parts);
            let fault = |(at, cause)| damaged(at, format!("room {number} {cause}"));
            // A colour byte comes before its codes.
            run.codes(address + 1, 0).map_err(fault)?;
            let patch = run
                .patch
                .ok_or_else(|| fault((address, "has no walls".into())))?;
            Ok(Plan {
                has_entries: run.has_entries,
                ..Plan::new(number, String::new(), patch, run.own)
            })
        };
        rooms
            .filter(|(number, _)| !PICTURES.contains(number))
            .map(plan)
            .collect()
    }

    /// Where each item starts, after the length that leads to the next.
    fn chain(&self, mut address: u16, count: u8, noun: &str) -> Result<Vec<u16>, String> {
        let item = |number| {
            let (start, length) = (address, self.machine.word(address));
            let next = start
                .checked_add(length)
                .filter(|it| length > 2 && *it < self.entries);
            address = next
                .ok_or_else(|| damaged(start, format!("{noun} {number} is {length} bytes long")))?;
            Ok(start + 2)
        };
        (1..=count).map(item).collect()
    }
}

fn thing([room, _, kind, x, top, z, ..]: [u8; 11]) -> Entry {
    let kind = Kind::from_bits_retain(kind);
    Entry::Thing(Thing {
        room,
        kind,
        x,
        top,
        z,
    })
}

fn door(
    [
        room,
        _,
        x,
        top,
        z,
        behind,
        key,
        arrive_x,
        arrive_top,
        way,
        arrive_z,
    ]: [u8; 11],
) -> Entry {
    let way = Direction::from_bits_retain(way);
    Entry::Door(Door {
        room,
        x,
        top,
        z,
        behind,
        key,
        arrive_x,
        arrive_top,
        way,
        arrive_z,
    })
}

/// What a part can be made to leave as it found it.
#[derive(Clone, Copy, Default)]
struct Pen {
    origin: [u8; 3],
    is_relative: bool,
    /// How often the codes from an address are still to run. There is no stack of these.
    repeat: (u8, u16),
}

/// One room's code being run. Most codes only draw.
struct Run<'a> {
    tables: &'a Tables<'a>,
    parts: &'a [u16],
    pen: Pen,
    codes: usize,
    has_entries: bool,
    patch: Option<[u8; 6]>,
    own: Vec<Template>,
}

/// An address, and what is wrong there.
type Fault = (u16, String);

impl<'a> Run<'a> {
    fn new(tables: &'a Tables, parts: &'a [u16]) -> Self {
        Self {
            tables,
            parts,
            pen: Pen::default(),
            codes: 0,
            has_entries: false,
            patch: None,
            own: Vec::new(),
        }
    }

    /// Runs a room or a part to its end.
    fn codes(&mut self, mut at: u16, depth: usize) -> Result<(), Fault> {
        let mut makes_objects = false;
        loop {
            self.codes += 1;
            if self.codes > MOST_CODES || depth > DEEPEST {
                return Err((at, "never ends".into()));
            }
            let length = match self.tables.machine.bytes::<5>(at) {
                [0xE5, ..] => return Ok(()),
                [0xE4, ..] if makes_objects => 1,
                [code @ 0xE6..=0xFF, ..] if makes_objects => {
                    self.patch(code).map(|()| 1).map_err(|it| (at, it))?
                }
                [sort, kind, x, top, z] if makes_objects => self
                    .object(sort, kind, [x, top, z])
                    .map(|()| 5)
                    .map_err(|it| (at, it))?,
                [0..=0xBF, ..] => 2,
                [0xC0, ..] => 3,
                [code @ (0xC1 | 0xC2), ..] => {
                    self.pen.is_relative = code == 0xC1;
                    1
                }
                [0xD5, count, ..] => {
                    self.pen.repeat = (count, at.wrapping_add(2));
                    2
                }
                [0xD6, ..] => {
                    let (count, start) = &mut self.pen.repeat;
                    *count = count.wrapping_sub(1);
                    if *count == 0 {
                        1
                    } else {
                        start.wrapping_sub(at)
                    }
                }
                [code @ (0xE0 | 0xE1), part, ..] => {
                    let start = self.parts.get(usize::from(part).wrapping_sub(1));
                    let (start, pen) = (*start.ok_or((at, format!("runs part {part}")))?, self.pen);
                    self.codes(start, depth + 1)?;
                    self.pen = if code == 0xE1 { pen } else { self.pen };
                    2
                }
                [0xE4, 0x04, ..] => {
                    (self.has_entries, makes_objects) = (true, true);
                    2
                }
                [0xE4, 0x05, x, top, z] => {
                    self.has_entries = true;
                    self.pen.origin = match self.pen.is_relative {
                        true => self.beyond_origin([x, top, z]),
                        false => [x, top, z],
                    };
                    5
                }
                [0xE4, ..] => 2,
                _ => 1,
            };
            at = at.wrapping_add(length);
        }
    }

    fn beyond_origin(&self, place: [u8; 3]) -> [u8; 3] {
        [0, 1, 2].map(|axis| place[axis].wrapping_add(self.pen.origin[axis]))
    }

    fn patch(&mut self, code: u8) -> Result<(), String> {
        if !PATCHES.contains(&code) {
            return Err(format!("uses patch 0x{code:02X}"));
        }
        let offset = TO_PATCHES + 6 * u16::from(code - PATCHES.start());
        self.patch = Some(self.tables.machine.bytes(self.tables.templates + offset));
        Ok(())
    }

    fn object(&mut self, sort: u8, kind: u8, place: [u8; 3]) -> Result<(), String> {
        let template = self.tables.template(sort).filter(|_| sort < THING_TYPES);
        let template = template.ok_or(format!("has an object of type {sort}"))?;
        if KNIGHT.index() + 1 + self.own.len() >= MAX_RECORDS {
            return Err(format!("has more than {MAX_RECORDS} records"));
        }
        let record = template.as_thing(Kind::from_bits_retain(kind), self.beyond_origin(place));
        self.own.push(Template::unnamed(record));
        Ok(())
    }
}
