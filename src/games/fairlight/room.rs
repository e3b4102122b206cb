//! The whole state: a room's records and the game's few variables.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::bytes::{Behaviour, Direction, State};
use super::record::Record;
use super::{GAME, pass, view};
use crate::engine::field::{Hidden, Path, fields};
use crate::engine::{
    ActorId, ActorView, Actors, Barrier, Edit, EditError, Editable, Form, Game, GoalSpec, Input,
    Observer, Obstacles, Scenery, View, World,
};

/// The knight. Before him come the floor, the ceiling and four walls, which take no turn.
pub(super) const KNIGHT: ActorId = ActorId(6);

/// The size of the game's table of records.
pub(super) const MAX_RECORDS: usize = 50;

/// The original has no fixed rate: a pass takes as long as its drawing does.
const PASSES_PER_SECOND: f64 = 12.0;

pub(super) const GOALS: &[GoalSpec] = &[
    GoalSpec {
        name: "damage",
        description: "took damage",
        is_met: |start, now| life(now) < life(start),
    },
    GoalSpec::DEATH,
];

fn life(world: &dyn World) -> Option<u8> {
    Some(world.downcast_ref::<Room>()?.life)
}

fields! {
    /// Everything that one pass leaves for the next.
    #[derive(Clone, Debug)]
    pub(super) struct Room {
        /// The knight's LIFE, from 99 down. At 0 the game is over and nothing moves.
        pub life: u8,
        /// How long the knight has fallen. Each pass over 20 costs a point of LIFE when he lands.
        pub fall_count: u8 => unit("passes"),
        /// Whether the next pass is the first in the room, in which boxes meet but nothing moves.
        pub first_pass: bool,
        /// Whether the creatures are frozen, and behave as things lying.
        pub frozen: bool,
        /// The idle knight's pose.
        pub fidget: bool,
        /// The direction of what was last ridden, or the count that the last redraw left here.
        pub carry: Direction,
        /// Stands in for the Z80's refresh register, which times the idle knight's next fidget.
        pub random: u8,
        /// The game's number for the room, or 0 for a made-up one.
        pub room: u8,
        /// The records, in turn order.
        pub actors: Actors<Record>,
        /// The scene's name for each record, by id. It is empty where the scene gave none.
        pub names: Hidden<Arc<Vec<String>>>,
        /// Always empty: even the floor is a record.
        pub scenery: Hidden<Arc<Scenery>>,
    }
}

impl Room {
    /// The records that the knight can meet.
    fn obstacles(&self) -> impl Iterator<Item = (ActorId, &Record)> {
        let records = self.actors.iter();
        records.filter(|(id, record)| *id != KNIGHT && !record.is_hidden())
    }

    /// The record that the knight stands on.
    pub fn support(&self) -> Option<ActorId> {
        let sunk = self
            .actors
            .get(KNIGHT)?
            .stepped(glam::IVec3::NEG_Y * 2)
            .bounds();
        let under = self
            .obstacles()
            .filter(|(_, it)| sunk.overlap(it.bounds()).meets());
        under.last().map(|(id, _)| id)
    }

    /// A record's name with its index, for probes and events.
    pub fn label(&self, id: ActorId) -> String {
        format!("{} [{}]", view::name(self, id), id.0)
    }
}

impl World for Room {
    fn game(&self) -> &'static Game {
        &GAME
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn snapshot_bytes(&self) -> usize {
        size_of::<Self>() + self.actors.snapshot_bytes()
    }

    fn update(&mut self, input: &Input, observer: &mut Observer) {
        pass::run(self, input.keys, observer);
    }

    fn seconds_per_update(&self, _input: &Input) -> f64 {
        1.0 / PASSES_PER_SECOND
    }

    fn ending(&self) -> Option<String> {
        let is_gone = self.actors.get(KNIGHT).is_some_and(Record::is_hidden);
        (self.life == 0).then(|| match is_gone {
            true => "The knight fell into a pit".into(),
            false => "The knight's LIFE ran out".into(),
        })
    }
}

impl View for Room {
    fn player(&self) -> Option<ActorId> {
        Some(KNIGHT)
    }

    fn actor_ids(&self) -> Vec<ActorId> {
        let mut ids: Vec<_> = self.actors.iter().map(|(id, _)| id).collect();
        ids.rotate_left(KNIGHT.index());
        ids
    }

    fn actor_view(&self, id: ActorId) -> Option<ActorView> {
        view::actor(self, id)
    }

    fn actor_position(&self, id: ActorId) -> Option<Vec3> {
        let record = self.actors.get(id)?;
        let bounds = record.bounds();
        match record.is_still() {
            // Its picture is cut to the room.
            true => Some(self.actor_view(id)?.position),
            false => Some((bounds.min + bounds.max).as_vec3() / 2.0),
        }
    }

    fn actor_tracks(&self, id: ActorId) -> Vec<(&'static str, String)> {
        let record = self.actors.get(id);
        Vec::from_iter(record.map(|record| ("state", view::activity(record))))
    }

    fn on_safe_ground(&self) -> bool {
        let stands = |knight: &Record| {
            knight.state.behaviour() == Behaviour::WALKING && !knight.state.contains(State::IN_AIR)
        };
        self.life > 0 && self.actors.get(KNIGHT).is_some_and(stands)
    }

    fn scenery(&self) -> Arc<Scenery> {
        self.scenery.0.clone()
    }
}

impl Editable for Room {
    fn is_stand_in(&self, path: &Path) -> bool {
        Path::parse("random", self).as_ref() == Ok(path)
    }

    fn placement(&self, id: ActorId, position: Vec3, facing: Vec3) -> Result<Vec<Edit>, EditError> {
        view::placement(self, id, position, facing).ok_or(EditError::NoActor(id))
    }

    fn spawn_copy(&mut self, original: ActorId) -> Result<ActorId, EditError> {
        let record = self.actors.get(original).copied();
        let record = record.ok_or(EditError::NoActor(original))?;
        let full = || EditError::Refused(format!("a room holds at most {MAX_RECORDS} records"));
        if self.actors.iter().count() >= MAX_RECORDS {
            return Err(full());
        }
        let id = self.actors.push(record).ok_or_else(full)?;
        let name = view::name(self, original);
        Arc::make_mut(&mut self.names).push(name);
        Ok(id)
    }

    fn remove(&mut self, id: ActorId) -> Result<(), EditError> {
        if id <= KNIGHT {
            return Err(EditError::Refused(format!(
                "every room has its {}; `set {id}.weight hidden` takes it out of play",
                view::name(self, id)
            )));
        }
        self.actors.remove(id)
    }

    fn command(&mut self, name: &str, _arguments: &[String]) -> Result<(), EditError> {
        Err(EditError::Refused(format!(
            "{} has no command `{name}`",
            GAME.title
        )))
    }
}

impl Obstacles for Room {
    fn barriers(&self, list: &mut Vec<Barrier>) {
        list.extend(self.obstacles().map(|(actor, record)| {
            let bounds = record.bounds();
            Barrier {
                actor,
                origin: bounds.min.as_vec3(),
                axes: Mat3::IDENTITY,
                form: Form::Box((bounds.max - bounds.min).as_vec3()),
            }
        }));
    }

    fn body_overlap(&self, _depth: f32) -> Option<String> {
        let knight = self.actors.get(KNIGHT)?.bounds();
        let mut obstacles = self.obstacles();
        let (id, _) = obstacles.find(|(_, it)| knight.overlap(it.bounds()).meets())?;
        Some(view::name(self, id))
    }
}
