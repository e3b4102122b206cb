//! Scene files: the globals, and a list of records as plain bytes or a castle's rooms.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GAME;
use super::bytes::{Direction, Kind, State, Weight};
use super::castle::file::{CastleFile, RoomFile};
use super::record::Record;
use super::room::{FULL_LIFE, KNIGHT, MAX_RECORDS, Room};
use crate::engine::field::Hidden;
use crate::engine::{Actors, FileError, SourceFile, World};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SceneFile {
    format: String,
    version: u32,
    engine: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    about: String,
    #[serde(default)]
    room: u8,
    #[serde(default)]
    globals: Globals,
    #[serde(default)]
    records: Vec<RecordFile>,
    #[serde(default, skip_serializing)]
    knight: Option<[u8; 3]>,
    #[serde(default, skip_serializing)]
    quest: Option<String>,
    #[serde(default, skip_serializing)]
    rooms: Vec<RoomFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Globals {
    life: u8,
    fall_count: u8,
    first_pass: Flag,
    frozen: Flag,
    fidget: Flag,
    carry: u8,
}

impl Default for Globals {
    fn default() -> Self {
        Self {
            life: FULL_LIFE,
            fall_count: 0,
            first_pass: Flag(false),
            frozen: Flag(false),
            fidget: Flag(false),
            carry: u8::MAX,
        }
    }
}

/// A [`Record`] with a name. Only its box is required.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordFile {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    x: u8,
    top: u8,
    z: u8,
    size_x: u8,
    height: u8,
    size_z: u8,
    #[serde(default)]
    kind: u8,
    #[serde(default)]
    dir: u8,
    #[serde(default)]
    state: u8,
    #[serde(default)]
    timer: u8,
    #[serde(default)]
    weight: u8,
    #[serde(default)]
    heading: u8,
    #[serde(default)]
    door_way: u8,
    #[serde(default)]
    drawn: Flag,
    #[serde(default)]
    screen_x: u8,
    #[serde(default)]
    screen_y: u8,
    #[serde(default)]
    sprite_w: u8,
    #[serde(default)]
    sprite_h: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    frame: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    number: Option<u8>,
}

impl RecordFile {
    fn version(&self) -> u32 {
        if self.frame.or(self.number).is_some() {
            2
        } else {
            1
        }
    }
}

/// Written as 0 or 1, as traces do.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
struct Flag(bool);

impl TryFrom<u8> for Flag {
    type Error = String;

    fn try_from(value: u8) -> Result<Self, String> {
        match value {
            0 | 1 => Ok(Self(value == 1)),
            _ => Err(format!("{value} is out of range (0 to 1)")),
        }
    }
}

impl From<Flag> for u8 {
    fn from(flag: Flag) -> Self {
        flag.0.into()
    }
}

pub(super) fn load(source: &SourceFile) -> Result<Box<dyn World>, FileError> {
    Ok(Box::new(source.parse_ron::<SceneFile>()?.room(source)?))
}

impl SceneFile {
    pub fn new(room: u8, globals: Globals, records: Vec<RecordFile>) -> Self {
        Self {
            format: "scene".into(),
            version: records.iter().map(RecordFile::version).max().unwrap_or(1),
            engine: GAME.name.into(),
            about: String::new(),
            room,
            globals,
            records,
            knight: None,
            quest: None,
            rooms: Vec::new(),
        }
    }

    pub fn room(&self, source: &SourceFile) -> Result<Room, FileError> {
        let is_castle = !self.rooms.is_empty() || self.knight.is_some() || self.quest.is_some();
        if self.version == 1 && (is_castle || self.records.iter().any(|it| it.version() > 1)) {
            let cause = "`rooms`, and a record's `frame` and `number`, need `version: 2`";
            return Err(source.error_near("version:", cause));
        }
        let state = Room {
            life: self.globals.life,
            fall_count: self.globals.fall_count,
            first_pass: self.globals.first_pass.0,
            frozen: self.globals.frozen.0,
            fidget: self.globals.fidget.0,
            carry: Direction::from_bits_retain(self.globals.carry),
            room: self.room,
            ..Room::default()
        };
        match (is_castle, self.knight, self.records.is_empty()) {
            (false, ..) => self.lone_room(source, state),
            (_, Some(knight), true) => {
                let (about, rooms, quest) = (&*self.about, &*self.rooms, self.quest.as_deref());
                let castle = CastleFile {
                    source,
                    about,
                    rooms,
                    knight,
                    quest,
                };
                Ok(Room {
                    frozen: state.frozen,
                    ..castle.furnish(state)?
                })
            }
            (_, _, false) => {
                Err(source.error_near("records:", "a scene has `records` or `rooms`, not both"))
            }
            _ => Err(source.error_near(
                "rooms:",
                "a castle needs `knight: (x, top, z)`, where he starts",
            )),
        }
    }

    fn lone_room(&self, source: &SourceFile, state: Room) -> Result<Room, FileError> {
        let (count, least) = (self.records.len(), KNIGHT.index() + 1);
        if !(least..=MAX_RECORDS).contains(&count) {
            let cause = format!(
                "there are {count} records; a room has {least} to {MAX_RECORDS}, starting with \
                 the floor, the ceiling, four walls and the knight"
            );
            return Err(source.error_near("records", cause));
        }
        let mut actors = Actors::default();
        for record in &self.records {
            actors.push(record.into());
        }
        let names = self
            .records
            .iter()
            .map(|record| record.name.as_str().into());
        Ok(Room {
            actors,
            names: Hidden(Arc::new(names.collect())),
            ..state
        })
    }
}

impl From<&RecordFile> for Record {
    fn from(file: &RecordFile) -> Self {
        Self {
            x: file.x,
            top: file.top,
            z: file.z,
            size_x: file.size_x,
            height: file.height,
            size_z: file.size_z,
            kind: Kind::from_bits_retain(file.kind),
            dir: Direction::from_bits_retain(file.dir),
            state: State::from_bits_retain(file.state),
            timer: file.timer,
            weight: Weight::from_bits_retain(file.weight),
            heading: Direction::from_bits_retain(file.heading),
            door_way: Direction::from_bits_retain(file.door_way),
            drawn: file.drawn.0,
            screen_x: file.screen_x,
            screen_y: file.screen_y,
            sprite_w: file.sprite_w,
            sprite_h: file.sprite_h,
            frame: file.frame.unwrap_or(0),
            number: file.number.unwrap_or(0),
        }
    }
}
