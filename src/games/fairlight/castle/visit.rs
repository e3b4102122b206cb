//! Leaving one room and entering another.

use std::sync::Arc;

use glam::IVec3;

use super::{Plan, WAY_OUT};
use crate::engine::{ActorId, Actors, CommandSpec, EditError, Observer, World};
use crate::games::fairlight::bytes::{Behaviour, Class, Direction, Kind, Noted, State};
use crate::games::fairlight::record::Record;
use crate::games::fairlight::room::{FRESH_STRIKES, KNIGHT, MAX_RECORDS, Room};
use crate::games::fairlight::stages;
use crate::games::fairlight::{rules, view};

pub const COMMANDS: &[CommandSpec] = &[CommandSpec {
    name: "room",
    arguments: "N [by ROOM | inside]",
    description: "Enters a room. The knight keeps his coordinates, or stands by its door to another room, or anywhere inside.",
}];

impl Room {
    /// Leaves this room for another, as a stage of its own.
    pub fn change_room(&mut self, room: u8, observer: &mut Observer) {
        observer.begin_stage(&stages::ENTER_ROOM, None);
        self.leave(observer);
        self.enter(room, observer);
        let overlap = crate::engine::Obstacles::body_overlap(self, 0.0);
        if let Some(name) = overlap.filter(|_| self.ending().is_none()) {
            observer.event(rules::ROOM_ARRIVES_INSIDE, || {
                format!("arrives inside the {name}, as the game tests only things on the far side")
            });
        }
        observer.end_stage(|| self.snapshot());
    }

    /// Only places are kept, so what was killed or lost here is back on the next visit.
    fn leave(&mut self, observer: &mut Observer) {
        let records = self.actors.clone();
        let things = records.iter().filter(|(id, _)| *id > KNIGHT);
        for (_, record) in things.take_while(|(_, it)| !it.is_door()) {
            self.note_place(record, observer);
        }
    }

    /// A room that the castle lacks ends the game, and leaves the records as they are.
    pub fn enter(&mut self, room: u8, observer: &mut Observer) {
        (self.room, self.visits) = (room, self.visits.wrapping_add(1));
        let castle = self.castle.0.clone();
        let Some((castle, plan)) = castle.as_deref().and_then(|it| Some((it, it.plan(room)?)))
        else {
            return;
        };
        let mut records = self.kept_records(plan);
        for (number, entry) in self.entries_of(room).filter(|_| plan.has_entries) {
            let template = castle.template(number);
            records.extend(template.map(|it| (entry.record(number, it.record), it.name.clone())));
        }
        records.extend(plan.own.iter().map(|it| (it.record, it.name.clone())));
        if records.len() > MAX_RECORDS {
            observer.event(rules::ROOM_OVERFLOWS, || {
                let count = records.len();
                format!("the room has {count} records, and all after {MAX_RECORDS} are left out")
            });
            records.truncate(MAX_RECORDS);
        }
        self.actors = Actors::default();
        for (record, _) in &records {
            self.actors.push(*record);
        }
        self.names.0 = Arc::new(records.into_iter().map(|(_, name)| name).collect());
        self.scenery.0 = plan.scenery.clone();
        (self.strikes, self.noted, self.decoy) = ([FRESH_STRIKES; 6], Noted::empty(), None);
        (self.frozen, self.fidget, self.sword, self.skips_use) = (false, false, false, false);
        (self.first_pass, self.carry) = (true, Direction::all());
    }

    /// The sides as a room patches them, the knight, and what he carries, whose places follow it.
    fn kept_records(&mut self, plan: &Plan) -> Vec<(Record, Arc<str>)> {
        let named = |id: ActorId| {
            let name = self.names.as_slice().get(id.index()).cloned();
            Some((*self.actors.get(id)?, name.unwrap_or_default()))
        };
        let mut kept = Vec::from_iter((0..=KNIGHT.0).map(ActorId).filter_map(named));
        for (index, ((side, _), byte)) in kept.iter_mut().zip(plan.patch).enumerate() {
            *[&mut side.top, &mut side.x, &mut side.z][index / 2] = byte;
        }
        self.places = self.places.map(|place| {
            kept.push(named(place?)?);
            Some(ActorId(kept.len() as u16 - 1))
        });
        kept
    }

    /// The knight standing where he overlaps nothing, as near a point as he can.
    fn free_place(&self, near: IVec3) -> Option<Record> {
        let (knight, inside) = (*self.actors.get(KNIGHT)?, view::interior(self));
        let is_firm = |it: &Record| {
            !it.is_door()
                && it.kind.class() != Class::PIT
                && !it.kind.intersects(Kind::HURTS | Kind::FIGHTER)
        };
        let mut places = Vec::new();
        for (_, support) in self.obstacles().filter(|(_, it)| is_firm(it)) {
            let top = support.bounds().max.y + i32::from(knight.height);
            let area = support.bounds().intersection(inside);
            // Everything in the game moves in twos.
            let evens = |from: i32, to: i32| (from + from % 2..to).step_by(2);
            for x in evens(area.min.x, area.max.x).filter(|_| top <= inside.max.y.min(255)) {
                places.extend(evens(area.min.z, area.max.z).map(|z| IVec3::new(x, top, z)));
            }
        }
        places.sort_by_key(|it| it.distance_squared(near));
        let standing = places
            .into_iter()
            .map(|it| knight.stepped(it - knight.place()));
        standing.into_iter().find(|it| {
            let reach = it.bounds().with_foot_lowered(2);
            self.obstacles().all(|(_, other)| match is_firm(other) {
                true => !it.bounds().overlap(other.bounds()).meets(),
                false => !reach.overlap(other.bounds()).meets(),
            })
        })
    }

    /// Stands the knight by the door to a room, or with none in the middle.
    fn stand_by(&mut self, other: Option<u8>) -> Result<(), String> {
        let door = |behind: u8| {
            let mut doors = self.actors.iter().filter(|(_, it)| it.is_door());
            let door = doors.find(|(_, it)| it.behind() == behind);
            let lack = || format!("room {} has no door to room {behind}", self.room);
            door.map(|(_, it)| it.bounds()).ok_or_else(lack)
        };
        let goal = other.map(door).transpose()?.unwrap_or(view::interior(self));
        let knight = self.actors.get(KNIGHT).copied().unwrap_or_default();
        let corner = IVec3::new(knight.size_x.into(), 0, knight.size_z.into());
        let near =
            ((goal.min + goal.max - corner) / 2).with_y(goal.min.y + i32::from(knight.height));
        let mut standing = self
            .free_place(near)
            .ok_or(format!("room {} has no free place", self.room))?;
        standing.state =
            (standing.state - State::IN_AIR - State::RIDING).with_behaviour(Behaviour::WALKING);
        (standing.timer, self.fall_count) = (1, 0);
        self.actors
            .store(KNIGHT, standing.with_sprite_moved(knight.place()));
        Ok(())
    }
}

/// Runs `room`.
pub fn command(room: &mut Room, arguments: &[String]) -> Result<(), EditError> {
    let usage = || {
        format!(
            "use `room {}`; `get room` gives its number",
            COMMANDS[0].arguments
        )
    };
    let entered = || {
        let castle = room.castle.as_deref();
        let castle = castle.ok_or(
            "this scene is one room; open a snapshot or a castle, such as `fairlight-keep`",
        )?;
        let number = |word: &str| word.parse::<u8>().map_err(|_| usage());
        let words = Vec::from_iter(arguments.iter().map(|it| it.to_lowercase()));
        let (target, stand) = match Vec::from_iter(words.iter().map(String::as_str))[..] {
            [target] => (target, None),
            [target, "inside"] => (target, Some(None)),
            [target, "by", other] => (target, Some(Some(number(other)?))),
            _ => return Err(usage()),
        };
        let known = target.parse().ok().filter(|it| castle.plan(*it).is_some());
        let Some(target) = known else {
            let why = match target.parse() {
                Ok(0 | WAY_OUT) => ", as going there ends the game",
                _ => "",
            };
            return Err(format!(
                "there is no room {target} to play in{why}; `worlds` lists them"
            ));
        };
        let mut next = room.clone();
        next.change_room(target, &mut Observer::off());
        stand.map_or(Ok(()), |it| next.stand_by(it))?;
        Ok(next)
    };
    *room = entered().map_err(EditError::Refused)?;
    Ok(())
}
