//! A castle's table of contents: its rooms, and the doors between them.

use std::collections::BTreeSet;

use super::{Castle, Door, Entry, Plan};
use crate::engine::{Edit, Entrance, Exit, LevelInfo};
use crate::games::fairlight::geometry::step_of;
use crate::games::fairlight::room::Room;

impl Castle {
    /// Notes the keys and the rooms, going by a state's table.
    pub fn describe(&mut self, state: &Room) {
        let keys = state.doors.iter().map(|(_, door)| door.key);
        self.keys = BTreeSet::from_iter(keys.filter(|key| *key != 0))
            .into_iter()
            .collect();
        self.contents.levels = self.plans.iter().map(|it| self.level(it, state)).collect();
        self.contents.level_noun = Some("room");
    }

    /// What a thing is called that opens doors.
    pub fn key_name(&self, number: u8) -> String {
        match self.template(number.into()) {
            Some(it) if !it.name.is_empty() => it.name.to_string(),
            _ => format!("key {number}"),
        }
    }

    fn level(&self, plan: &Plan, state: &Room) -> LevelInfo {
        let entries = || state.entries_of(plan.number).filter(|_| plan.has_entries);
        let mut doors = Vec::from_iter(entries().filter_map(|(_, entry)| match entry {
            Entry::Door(door) => Some(door),
            Entry::Thing(_) => None,
        }));
        // The first entrance is the one that a click takes, and a doorway has floor beside it.
        doors.sort_by_key(|door| (step_of(door.way).y != 0, door.behind));
        let holds = entries().filter_map(|(number, _)| u8::try_from(number).ok());
        let holds = holds.filter(|number| self.keys.contains(number));
        let entrance = |name: String, words: String| Entrance {
            name,
            edit: Edit::Command(
                "room".into(),
                format!("{} {words}", plan.number)
                    .split(' ')
                    .map(String::from)
                    .collect(),
            ),
        };
        let by_door = |it: &Door| {
            entrance(
                format!("door to {}", it.behind),
                format!("by {}", it.behind),
            )
        };
        let mut entrances = Vec::from_iter(doors.iter().map(by_door));
        entrances.dedup_by(|a, b| a.name == b.name);
        if entrances.is_empty() {
            entrances.push(entrance("middle".into(), "inside".into()));
        }
        LevelInfo {
            name: self.room_name(plan.number),
            counts: vec![
                ("thing", entries().count() - doors.len()),
                ("door", doors.len()),
                ("block", plan.own.len()),
            ],
            entrances,
            short_names: match plan.name.is_empty() {
                true => Vec::new(),
                false => vec![format!("room {}", plan.number), plan.name.clone()],
            },
            label: plan.number.to_string(),
            condition: Some(format!("room == {}", plan.number)),
            exits: doors.iter().map(|it| self.exit(it)).collect(),
            keys: holds.map(|it| self.key_name(it)).collect(),
            ..LevelInfo::default()
        }
    }

    fn exit(&self, door: &Door) -> Exit {
        Exit {
            to: self.index_of(door.behind),
            name: self.room_name(door.behind),
            way: step_of(door.way).signum().as_vec3(),
            key: (door.key != 0).then(|| self.key_name(door.key)),
        }
    }
}
