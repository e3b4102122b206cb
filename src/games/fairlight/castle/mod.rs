//! Several rooms joined by doors: what never changes in them, and the table that remembers the rest.

mod contents;
pub(super) mod file;
mod lint;
mod table;
mod visit;

use std::sync::Arc;

pub(super) use self::table::{Door, Entries, Entry, REMEMBERED, Thing};
pub(super) use self::visit::{COMMANDS, command};
use super::record::Record;
use crate::engine::{Contents, Scenery, digested};

/// The room that ends the game with its verdict. Room 0 ends it with none.
pub(super) const WAY_OUT: u8 = 81;

/// A record as it is made, with its name if the scene gives one.
#[derive(Clone, Debug)]
pub struct Template {
    pub record: Record,
    pub name: Arc<str>,
}

impl Template {
    pub fn unnamed(record: Record) -> Self {
        let name = Arc::default();
        Self { record, name }
    }
}

/// What a room has on every visit.
#[derive(Debug)]
pub struct Plan {
    pub number: u8,
    pub name: String,
    /// The `top` of the floor and the ceiling, the `x` of two walls, and the `z` of the other two.
    pub patch: [u8; 6],
    /// Whether it takes in the table's entries, as all of the game's do.
    pub has_entries: bool,
    /// Its own records, which follow those.
    pub own: Vec<Template>,
    /// Empty, but the room's own, which tells those who keep a level's faces that he has left it.
    pub scenery: Arc<Scenery>,
}

#[derive(Debug)]
pub struct Castle {
    /// By rising number.
    pub plans: Vec<Plan>,
    /// For each entry of the table, by its number less 1.
    pub templates: Vec<Template>,
    /// Where each entry starts in the game's memory. A castle of the user's has no such place.
    pub offsets: Vec<usize>,
    /// The room that a thing of kind 9 takes the knight to, and his record there.
    pub home: (u8, Record),
    /// The number of the thing that he must bring out.
    pub quest: u8,
    /// The numbers of the things that open doors, rising.
    pub keys: Vec<u8>,
    pub contents: Contents,
}

digested! {
    Template { record; name }
    Plan { number, patch, has_entries, own; name, scenery }
    Castle { plans, templates, offsets, home, quest; keys, contents }
}

impl Plan {
    pub fn new(number: u8, name: String, patch: [u8; 6], own: Vec<Template>) -> Self {
        let scenery = Scenery {
            world: number.into(),
            ..Scenery::default()
        };
        Self {
            number,
            name,
            patch,
            has_entries: true,
            own,
            scenery: scenery.into(),
        }
    }
}

impl Castle {
    /// One that has yet to learn its keys and contents from [`Self::describe`].
    pub fn new(plans: Vec<Plan>, templates: Vec<Template>, home: (u8, Record), quest: u8) -> Self {
        Self {
            plans,
            templates,
            offsets: Vec::new(),
            home,
            quest,
            keys: Vec::new(),
            contents: Contents::default(),
        }
    }

    pub fn index_of(&self, room: u8) -> Option<usize> {
        self.plans.binary_search_by_key(&room, |it| it.number).ok()
    }

    pub fn plan(&self, room: u8) -> Option<&Plan> {
        Some(&self.plans[self.index_of(room)?])
    }

    pub fn template(&self, number: usize) -> Option<&Template> {
        self.templates.get(number.checked_sub(1)?)
    }

    /// Such as "room 29" or "room 3 (cellar)".
    pub fn room_name(&self, room: u8) -> String {
        match self.plan(room) {
            Some(plan) if !plan.name.is_empty() => format!("room {room} ({})", plan.name),
            None if room == WAY_OUT => "the way out".into(),
            None if room == 0 => "the end of the game".into(),
            _ => format!("room {room}"),
        }
    }
}
