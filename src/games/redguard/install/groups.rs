//! RAGR: the animation groups of one definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bytes::{Bytes, U16, records};
use super::losses::Losses;
use crate::games::redguard::animation::{Command, Group, GroupType, Groups, Sequence};

/// Far more entries than there are groups.
const MOST_ENTRIES: usize = 1024;
const COMMAND_BYTES: u32 = 3;

records! {
    /// After the size of each entry.
    Header (8) { number: U16, speed: [u8; 2], kind: [u8; 2], command_count: U16 }
}

impl Header {
    fn entry_size(&self) -> u32 {
        size_of::<Self>() as u32 + COMMAND_BYTES * u32::from(self.command_count.get())
    }
}

struct Entry<'a> {
    place: Bytes<'a>,
    sequence: Arc<Sequence>,
    highest_frame: Option<u32>,
}

/// The groups as the file has them, before they meet the frame table of an instance.
#[derive(Default)]
pub struct GroupList<'a> {
    entries: BTreeMap<u16, Entry<'a>>,
    /// How many commands were read.
    pub weight: usize,
}

impl<'a> GroupList<'a> {
    pub fn read(mut bytes: Bytes<'a>, owner: &str, losses: &mut Losses) -> Self {
        let mut list = Self::default();
        let cut = format!("{owner} has no groups from there on");
        for _ in 0..MOST_ENTRIES {
            let place = bytes;
            let size = losses.bear(bytes.read::<U16>(), &cut);
            let Some(mut size) = size.map(|size| size.get().into()).filter(|&size| size != 0)
            else {
                return list;
            };
            let Some(header) = losses.bear({ bytes }.read::<Header>(), &cut) else {
                return list;
            };
            // The size leads to the next entry, unless only the count of commands does.
            let least = size_of::<Header>() as u32;
            let leads_on = |size| size >= least && starts_entry(bytes, size);
            if !leads_on(size) && (size < least || leads_on(header.entry_size())) {
                let fault = place.fault(format_args!("an entry claims {size} bytes"));
                losses.note(
                    fault,
                    format_args!("{owner}'s count of commands is trusted"),
                );
                size = header.entry_size();
            }
            let Some(entry) = losses.bear(bytes.part(size), &cut) else {
                return list;
            };
            let number = header.number.get();
            if usize::from(number) >= Group::COUNT {
                let fault = place.fault(format_args!("there is no group {number}"));
                losses.note(fault, format_args!("it is left out of {owner}"));
                continue;
            }
            let commands = entry.at(least).salvage(
                header.command_count.get(),
                losses,
                format_args!("a group of {owner} ends early"),
            );
            list.add(place, header, commands);
        }
        let fault = bytes.fault(format_args!("a list has at most {MOST_ENTRIES} entries"));
        losses.note(fault, cut);
        list
    }

    fn add(&mut self, place: Bytes<'a>, header: &Header, commands: &[[u8; 3]]) {
        let commands: Vec<_> = commands.iter().copied().map(Command::decode).collect();
        let shown = commands.iter().filter_map(|command| match *command {
            Command::Show(frame) => Some(frame as u32),
            _ => None,
        });
        self.weight += commands.len();
        let entry = Entry {
            place,
            highest_frame: shown.max(),
            sequence: Arc::new(Sequence {
                speed: header.speed[0],
                kind: GroupType::from_number(header.kind[0]),
                commands,
            }),
        };
        self.entries.insert(header.number.get(), entry);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The groups of an instance with so many frames. The loader rejects a frame past its table.
    pub fn within(&self, frames: usize, owner: &str, losses: &mut Losses) -> Groups {
        let mut groups = Groups::default();
        for (&number, entry) in &self.entries {
            match entry.highest_frame {
                Some(frame) if frame as usize >= frames => losses.note(
                    entry.place.fault(format_args!(
                        "group {number} shows frame {frame} of a table of {frames}"
                    )),
                    format_args!("it is left out of {owner}"),
                ),
                _ => groups.insert(Group(number as i16), Arc::clone(&entry.sequence)),
            }
        }
        groups
    }
}

/// Whether a sound entry, or the end of the list, is this far on.
fn starts_entry(mut bytes: Bytes, distance: u32) -> bool {
    let size = bytes.part(distance).and_then(|_| bytes.read::<U16>());
    size.is_ok_and(|size| match u32::from(size.get()) {
        0 => true,
        size => (bytes.read::<Header>()).is_ok_and(|header| header.entry_size() == size),
    })
}
