//! The object table: where every thing and door of the castle is, whichever room he is in.

use std::sync::Arc;

use crate::engine::Observer;
use crate::engine::field::{Field, Node, fields};
use crate::games::fairlight::bytes::{Direction, Kind, State, Weight};
use crate::games::fairlight::record::Record;
use crate::games::fairlight::room::Room;
use crate::games::fairlight::rules;

/// The entries up to this one are things that are remembered between visits.
pub const REMEMBERED: usize = 163;
/// The room of a thing that is carried or gone.
const NO_ROOM: u8 = 0xFE;
/// The length of a thing's entry, and where its room and its place are in that.
const THING_BYTES: usize = 6;
const ROOM_BYTE: usize = 0;
const PLACE_BYTES: usize = 3;

fields! {
    /// A thing or a creature.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Thing {
        /// The room that it is in, or 254 if it is carried or gone.
        pub room: u8,
        /// The `kind` of its record.
        pub kind: Kind,
        /// Its `x` when he last left its room.
        pub x: u8,
        /// Its `top` then.
        pub top: u8,
        /// Its `z` then.
        pub z: u8,
    }
}

fields! {
    /// A doorway or a hole.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Door {
        /// The room that it is in.
        pub room: u8,
        /// The `x` of its record.
        pub x: u8,
        /// The `top` of its record.
        pub top: u8,
        /// The `z` of its record.
        pub z: u8,
        /// The room that it leads to.
        pub behind: u8,
        /// The number of the thing that opens it, or 0.
        pub key: u8,
        /// Where it puts him along x.
        pub arrive_x: u8,
        /// Where it puts him in height.
        pub arrive_top: u8,
        /// The direction that leads through it.
        pub way: Direction,
        /// Where it puts him along z.
        pub arrive_z: u8,
    }
}

#[derive(Clone, Copy)]
pub enum Entry {
    Thing(Thing),
    Door(Door),
}

impl Entry {
    /// Its record, made from its template's.
    pub fn record(self, number: usize, template: Record) -> Record {
        match self {
            Self::Thing(it) => Record {
                number: number as u8,
                ..template.as_thing(it.kind, [it.x, it.top, it.z])
            },
            Self::Door(it) => Record {
                kind: Kind::DOOR,
                dir: Direction::from_bits_retain(it.behind),
                state: State::from_bits_retain(it.key),
                timer: it.arrive_x,
                weight: Weight::from_bits_retain(it.arrive_top),
                door_way: it.way,
                heading: Direction::from_bits_retain(it.arrive_z),
                ..template.put_at([it.x, it.top, it.z])
            },
        }
    }
}

/// The entries of one sort, by their numbers in the whole table.
#[derive(Clone, Debug)]
pub struct Entries<T>(Arc<Vec<Option<T>>>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Copy + PartialEq> Entries<T> {
    fn of(entries: &[Entry], pick: impl Fn(Entry) -> Option<T>) -> Self {
        let numbered = [None].into_iter().chain(entries.iter().copied().map(pick));
        Self(Arc::new(numbered.collect()))
    }

    pub fn at(&self, number: usize) -> Option<T> {
        *self.0.get(number)?
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        (self.0.iter().enumerate()).filter_map(|(number, it)| Some((number, (*it)?)))
    }

    /// An entry that ends as it was stays shared with snapshots.
    fn change(&mut self, number: usize, change: impl FnOnce(&mut T)) {
        let Some(mut entry) = self.at(number) else {
            return;
        };
        change(&mut entry);
        if self.at(number) != Some(entry) {
            Arc::make_mut(&mut self.0)[number] = Some(entry);
        }
    }
}

impl<T: Field + Clone> Field for Entries<T> {
    fn node(&self) -> Node {
        Node::List(self.0.len())
    }

    fn child(&self, index: usize) -> Option<&dyn Field> {
        Some(self.0.as_slice().get(index)?.as_ref()?)
    }

    fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        Some(Arc::make_mut(&mut self.0).get_mut(index)?.as_mut()?)
    }
}

impl Room {
    pub fn set_table(&mut self, entries: &[Entry]) {
        self.things = Entries::of(entries, |it| match it {
            Entry::Thing(thing) => Some(thing),
            Entry::Door(_) => None,
        });
        self.doors = Entries::of(entries, |it| match it {
            Entry::Door(door) => Some(door),
            Entry::Thing(_) => None,
        });
    }

    /// The entries of a room in the table's order, with their numbers.
    pub fn entries_of(&self, room: u8) -> impl Iterator<Item = (usize, Entry)> {
        (1..self.things.0.len()).filter_map(move |number| {
            let thing = self.things.at(number).filter(|it| it.room == room);
            let door = || self.doors.at(number).filter(|it| it.room == room);
            let entry = thing.map(Entry::Thing).or_else(|| door().map(Entry::Door));
            Some((number, entry?))
        })
    }

    /// Notes that a record is carried or gone.
    pub fn note_gone(&mut self, record: &Record, observer: &mut Observer) {
        self.write(record.number, ROOM_BYTE, &[NO_ROOM], observer);
    }

    pub fn note_dropped(&mut self, record: &Record, observer: &mut Observer) {
        self.write(record.number, ROOM_BYTE, &[self.room], observer);
    }

    pub fn note_place(&mut self, record: &Record, observer: &mut Observer) {
        let place = [record.x, record.top, record.z];
        self.write(record.number, PLACE_BYTES, &place, observer);
    }

    /// The original takes every entry for a thing's, and number 0 for 256. So a record with no
    /// number writes into whatever lies at that address.
    fn write(&mut self, number: u8, first: usize, bytes: &[u8], observer: &mut Observer) {
        let index = usize::from(number.wrapping_sub(1));
        if index < REMEMBERED {
            let bytes = (first..).zip(bytes);
            return bytes.for_each(|(at, byte)| self.write_byte(index + 1, at, *byte));
        }
        let Some(castle) = self.castle.0.clone() else {
            return;
        };
        let mut struck = None;
        for (address, byte) in (index * THING_BYTES + first..).zip(bytes) {
            if let number @ 1.. = castle.offsets.partition_point(|it| *it <= address) {
                self.write_byte(number, address - castle.offsets[number - 1], *byte);
                struck = self.doors.at(number).map(|door| (number, door));
            }
        }
        if let Some((struck, door)) = struck {
            observer.event(rules::TABLE_SPOILS_DOOR, || {
                format!(
                    "a thing numbered {number} has no entry, so the game writes its {} into \
                     `doors[{struck}]`, a door of {}",
                    if first == ROOM_BYTE { "room" } else { "place" },
                    castle.room_name(door.room)
                )
            });
        }
    }

    /// An entry's second byte is its type, which is no part of the state.
    fn write_byte(&mut self, number: usize, offset: usize, byte: u8) {
        let member = if offset == 1 {
            None
        } else {
            Some(offset.saturating_sub(1))
        };
        let put = |entry: &mut dyn Field| {
            if let Some(field) = member.and_then(|it| entry.child_mut(it)) {
                field.put(crate::engine::field::Value::Int(byte.into()));
            }
        };
        self.things.change(number, |it| put(it));
        self.doors.change(number, |it| put(it));
    }
}
