//! A castle as a scene file gives it.

use std::sync::Arc;

use glam::IVec3;
use serde::Deserialize;

use super::{Castle, Door, Entry, Plan, REMEMBERED, Template, Thing, WAY_OUT};
use crate::engine::{FileError, Observer, SourceFile, did_you_mean};
use crate::games::fairlight::bytes::{Direction, Kind, State, Weight};
use crate::games::fairlight::geometry::step_of;
use crate::games::fairlight::record::{Record, SIDE_THICKNESS};
use crate::games::fairlight::room::{KNIGHT, MAX_RECORDS, PLACES, Room};

/// A room's number is a byte, and one of these means that a thing is in none.
const ROOMS: std::ops::RangeInclusive<u8> = 1..=253;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomFile {
    number: u8,
    #[serde(default)]
    name: String,
    floor: u8,
    ceiling: u8,
    x: (u8, u8),
    z: (u8, u8),
    #[serde(default)]
    things: Vec<ThingFile>,
    #[serde(default)]
    doors: Vec<DoorFile>,
    #[serde(default)]
    blocks: Vec<ThingFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThingFile {
    #[serde(default)]
    name: String,
    at: [u8; 3],
    size: [u8; 3],
    #[serde(default)]
    kind: u8,
    #[serde(default)]
    state: u8,
    #[serde(default)]
    weight: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DoorFile {
    to: u8,
    way: Way,
    at: [u8; 3],
    size: [u8; 3],
    key: Option<String>,
    arrive: Option<[u8; 3]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Way {
    XPlus,
    XMinus,
    ZPlus,
    ZMinus,
    Up,
    Down,
}

impl Way {
    fn direction(self) -> Direction {
        match self {
            Self::XPlus => Direction::X_PLUS,
            Self::XMinus => Direction::X_MINUS,
            Self::ZPlus => Direction::Z_PLUS,
            Self::ZMinus => Direction::Z_MINUS,
            Self::Up => Direction::UP,
            Self::Down => Direction::DOWN,
        }
    }

    fn step(self) -> IVec3 {
        step_of(self.direction()).signum()
    }
}

/// The parts of a scene file that make a castle.
pub struct CastleFile<'a> {
    pub source: &'a SourceFile,
    pub about: &'a str,
    pub rooms: &'a [RoomFile],
    pub knight: [u8; 3],
    pub quest: Option<&'a str>,
}

impl CastleFile<'_> {
    /// Gives a state that has only its globals the castle, and enters its room.
    pub fn furnish(&self, mut state: Room) -> Result<Room, FileError> {
        self.rooms.iter().try_for_each(|room| self.check(room))?;
        if self.room(state.room).is_none() {
            let cause = format!(
                "he starts in room {}, which is not among the `rooms`",
                state.room
            );
            return Err(self.source.error_near("room:", cause));
        }
        let (mut entries, mut templates) = (Vec::new(), Vec::new());
        for (room, thing) in self.things() {
            let ([x, top, z], kind) = (thing.at, Kind::from_bits_retain(thing.kind));
            entries.push(Entry::Thing(Thing {
                room,
                kind,
                x,
                top,
                z,
            }));
            templates.push(thing.template());
        }
        if entries.len() > REMEMBERED {
            let cause = format!(
                "there are {} things; a castle has at most {REMEMBERED}",
                entries.len()
            );
            return Err(self.source.error_near("things:", cause));
        }
        for room in self.rooms {
            for door in &room.doors {
                entries.push(Entry::Door(self.door(room, door)?));
                templates.push(Template::unnamed(Record::of_size(door.size)));
            }
        }
        let mut plans = Vec::from_iter(self.rooms.iter().map(RoomFile::plan));
        plans.sort_by_key(|it| it.number);
        let knight = Record::knight().put_at(self.knight);
        let quest = self.quest.map_or(Ok(0), |name| self.number_of(name))?;
        let mut castle = Castle::new(plans, templates, (state.room, knight), quest);
        castle.contents.about = self.about.trim_end_matches('.').into();
        state.set_table(&entries);
        // Unlike the game's, these rooms can lie below 50.
        state.begin_in(castle, Record::sides(0));
        state.enter(state.room, &mut Observer::off());
        let warnings = super::lint::warnings(&state, self.rooms.iter().map(|it| it.number));
        if let Some(castle) = state.castle.0.as_mut().and_then(Arc::get_mut) {
            castle.contents.warnings = warnings;
        }
        Ok(state)
    }

    fn room(&self, number: u8) -> Option<&RoomFile> {
        self.rooms.iter().find(|it| it.number == number)
    }

    fn things(&self) -> impl Iterator<Item = (u8, &ThingFile)> {
        (self.rooms.iter()).flat_map(|room| room.things.iter().map(|it| (room.number, it)))
    }

    fn fault(&self, room: &RoomFile, cause: String) -> FileError {
        let number = room.number;
        (self.source).error_near(
            &format!("number: {number},"),
            format!("room {number} {cause}"),
        )
    }

    fn check(&self, room: &RoomFile) -> Result<(), FileError> {
        let count = room.things.len() + room.doors.len() + room.blocks.len();
        let most = MAX_RECORDS - PLACES - (KNIGHT.index() + 1);
        let (least, highest) = (SIDE_THICKNESS, u8::MAX - SIDE_THICKNESS);
        let is_span = |(low, high): (u8, u8)| least <= low && low < high;
        let cause = if !ROOMS.contains(&room.number) || room.number == WAY_OUT {
            format!(
                "needs a number from 1 to {}, other than {WAY_OUT}",
                ROOMS.end()
            )
        } else if !self
            .room(room.number)
            .is_some_and(|first| std::ptr::eq(first, room))
        {
            "is given twice".into()
        } else if !is_span(room.x) || !is_span(room.z) {
            format!("needs an `x` and a `z` that each rise from {least} or more")
        } else if room.floor >= room.ceiling || room.ceiling > highest {
            format!("needs a `ceiling` above its `floor`, and at most {highest}")
        } else if count > most {
            format!("has {count} things, doors and blocks; a room has at most {most}")
        } else {
            return Ok(());
        };
        Err(self.fault(room, cause))
    }

    /// The number of the one thing that has a name.
    fn number_of(&self, name: &str) -> Result<u8, FileError> {
        let names = Vec::from_iter(self.things().map(|(_, it)| it.name.as_str()));
        let found = (1..)
            .zip(&names)
            .filter(|(_, it)| it.to_lowercase() == name.to_lowercase());
        let cause = match Vec::from_iter(found)[..] {
            [(number, _)] => return Ok(number),
            [] => format!("no thing is named `{name}`{}", did_you_mean(name, &names)),
            _ => format!("several things are named `{name}`"),
        };
        Err(self.source.error_near(&format!("\"{name}\""), cause))
    }

    fn door(&self, room: &RoomFile, door: &DoorFile) -> Result<Door, FileError> {
        let fault =
            |cause: &str| self.fault(room, format!("has a door to room {}, {cause}", door.to));
        let arrive = match (self.room(door.to), door.arrive) {
            (None, _) if door.to != 0 && door.to != WAY_OUT => {
                return Err(fault("which is not among the `rooms`"));
            }
            (_, Some(place)) => place,
            (None, None) => door.at,
            (Some(behind), None) => {
                // Several doorways between two rooms pair off in their order along the wall.
                let along = |it: &DoorFile| (it.at[0], it.at[2], it.at[1]);
                let is_twin = |it: &&DoorFile| it.to == door.to && it.way.step() == door.way.step();
                let rank = room
                    .doors
                    .iter()
                    .filter(is_twin)
                    .filter(|it| along(it) < along(door))
                    .count();
                let leads_back = |it: &&DoorFile| {
                    it.to == room.number
                        && it.way.step() == -door.way.step()
                        && it.way.step().y == 0
                };
                let mut backs = Vec::from_iter(behind.doors.iter().filter(leads_back));
                backs.sort_by_key(|it| along(it));
                let back = backs.get(rank).or(backs.last());
                let back = back.ok_or_else(|| {
                    fault("with no doorway back, so it needs `arrive: (x, top, z)`")
                })?;
                let beyond = door.way.step().max(IVec3::ZERO).to_array();
                let [x, top, z] =
                    [0, 1, 2].map(|it| back.at[it].wrapping_add(back.size[it] * beyond[it] as u8));
                // Sill meets sill, whatever their heights.
                [
                    x,
                    top.wrapping_sub(back.size[1]).wrapping_add(door.size[1]),
                    z,
                ]
            }
        };
        let ([x, top, z], [arrive_x, arrive_top, arrive_z]) = (door.at, arrive);
        Ok(Door {
            room: room.number,
            x,
            top,
            z,
            behind: door.to,
            key: door
                .key
                .as_deref()
                .map_or(Ok(0), |name| self.number_of(name))?,
            arrive_x,
            arrive_top,
            way: door.way.direction(),
            arrive_z,
        })
    }
}

impl RoomFile {
    fn plan(&self) -> Plan {
        let patch = [
            self.floor,
            self.ceiling + SIDE_THICKNESS,
            self.x.1,
            self.x.0 - SIDE_THICKNESS,
            self.z.0 - SIDE_THICKNESS,
            self.z.1,
        ];
        let placed = |block: &ThingFile| {
            let Template { record, name } = block.template();
            let record = record.as_thing(Kind::from_bits_retain(block.kind), block.at);
            Template { record, name }
        };
        Plan::new(
            self.number,
            self.name.clone(),
            patch,
            self.blocks.iter().map(placed).collect(),
        )
    }
}

impl ThingFile {
    fn template(&self) -> Template {
        let weight = Weight::from_bits_retain(self.weight);
        let record = Record {
            state: State::from_bits_retain(self.state),
            weight,
            drawn: weight.load() != 0,
            ..Record::of_size(self.size)
        };
        let name = Arc::from(self.name.as_str());
        Template { record, name }
    }
}
