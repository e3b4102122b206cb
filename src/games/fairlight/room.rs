//! The whole state: a room's records, the game's few variables, and a castle's table.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::bytes::{Behaviour, Direction, Noted, State};
use super::castle::{self, Castle, Door, Entries, Thing, WAY_OUT};
use super::record::Record;
use super::{GAME, carrying, pass, view};
use crate::engine::field::{Hidden, Path, fields};
use crate::engine::{
    Accounts, ActorId, ActorView, Actors, Barrier, Digest, Edit, EditError, Editable, Form, Game,
    GoalSpec, Input, Observer, Obstacles, Scenery, View, World,
};

/// The knight. Before him come the floor, the ceiling and four walls, which take no turn.
pub(super) const KNIGHT: ActorId = ActorId(6);

/// The size of the game's table of records.
pub(super) const MAX_RECORDS: usize = 50;

pub(super) const FULL_LIFE: u8 = 99;
/// How many things he can carry.
pub(super) const PLACES: usize = 5;
/// The strikes that a fighter can take.
pub(super) const FRESH_STRIKES: u8 = 4;

/// The original has no fixed rate: a pass takes as long as its drawing does.
const PASSES_PER_SECOND: f64 = 12.0;

pub(super) const GOALS: &[GoalSpec] = &[
    GoalSpec {
        name: "damage",
        description: "took damage",
        is_met: |start, now| life(now) < life(start),
    },
    GoalSpec::DEATH,
    GoalSpec {
        name: "victory",
        description: "finished the quest",
        is_met: |_, now| now.is_won(),
    },
];

pub(super) const ACCOUNTS: Accounts = Accounts {
    contents: |world| Some(&world.downcast_ref::<Room>()?.castle.as_deref()?.contents),
    level_index: |world| {
        let room = world.downcast_ref::<Room>()?;
        room.castle.as_deref()?.index_of(room.room)
    },
    relocations: |world| Some(world.downcast_ref::<Room>()?.visits.into()),
    tenancy: |world, id| {
        Some(
            world
                .downcast_ref::<Room>()
                .filter(|_| id > KNIGHT)?
                .visits
                .into(),
        )
    },
    is_won: |world| world.downcast_ref::<Room>().is_some_and(Room::is_won),
    gauges: |world| {
        world
            .downcast_ref::<Room>()
            .map_or(Vec::new(), Room::gauges)
    },
    ..Accounts::NONE
};

fn life(world: &dyn World) -> Option<u8> {
    Some(world.downcast_ref::<Room>()?.life)
}

fields! {
    /// Everything that one pass leaves for the next.
    #[derive(Clone, Debug)]
    pub struct Room {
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
        /// The room's number. To go to another, use the command `room`.
        pub room: u8,
        /// The records, in turn order.
        pub actors: Actors<Record>,
        /// The scene's name for each record, by id. It is empty where the scene gave none.
        pub names: Hidden<Arc<Vec<Arc<str>>>>,
        /// Always empty: even the floor is a record.
        pub scenery: Hidden<Arc<Scenery>>,
        /// The record in each of his five places.
        pub places: [Option<ActorId>; PLACES] => added(-1),
        /// The place that he picks up into, drops and uses from, and whose key counts: 0 to 4.
        pub selected: u8 => added(0),
        /// The mass of what he carries, which must stay below 8.
        pub load: u8 => added(0),
        /// Whether his sword is out.
        pub sword: bool => added(0),
        /// The strikes that each fighter can still take, from the last record down. The sixth is shared.
        pub strikes: [u8; 6] => added(FRESH_STRIKES as i64),
        /// What has lain in the room since he came in or last picked something up.
        pub noted: Noted => added(0),
        /// What a riser goes for while `noted` has a decoy.
        pub decoy: Option<ActorId> => added(-1),
        /// Whether the use and select keys go unread before the next pass, as before a room's second.
        pub skips_use: bool => added(0),
        /// How many rooms he has entered.
        pub visits: u16 => added(0),
        /// A castle's things and creatures, by their numbers in its object table.
        pub things: Entries<Thing>,
        /// A castle's doors, by their numbers in that table.
        pub doors: Entries<Door>,
        /// There is none in a scene of one room.
        pub castle: Hidden<Option<Arc<Castle>>>,
    }
}

impl Default for Room {
    fn default() -> Self {
        Self {
            life: FULL_LIFE,
            fall_count: 0,
            first_pass: false,
            frozen: false,
            fidget: false,
            carry: Direction::all(),
            random: 0,
            room: 0,
            actors: Actors::default(),
            names: Hidden::default(),
            scenery: Hidden::default(),
            places: [None; PLACES],
            selected: 0,
            load: 0,
            sword: false,
            strikes: [FRESH_STRIKES; 6],
            noted: Noted::empty(),
            decoy: None,
            skips_use: false,
            visits: 0,
            things: Entries::default(),
            doors: Entries::default(),
            castle: Hidden(None),
        }
    }
}

impl Room {
    /// Gives a state that has its table a castle, the sides and the knight.
    pub fn begin_in(&mut self, mut castle: Castle, sides: [Record; 6]) {
        castle.describe(self);
        for record in sides.into_iter().chain([castle.home.1]) {
            self.actors.push(record);
        }
        self.scenery.0 = castle
            .plan(self.room)
            .map(|it| it.scenery.clone())
            .unwrap_or_default();
        self.castle.0 = Some(castle.into());
    }

    pub fn has_left_castle(&self) -> bool {
        self.castle
            .as_ref()
            .is_some_and(|it| it.index_of(self.room).is_none())
    }

    fn is_won(&self) -> bool {
        let quest = self
            .castle
            .as_ref()
            .filter(|_| self.room == WAY_OUT)
            .map(|it| it.quest);
        quest.is_some_and(|quest| quest == 0 || self.carried().any(|(.., it)| it.number == quest))
    }

    /// Whether it can matter that the use and select keys go unread. Where it cannot, that is not
    /// noted, so that the hashes of a lone room stay what they were without those keys.
    pub fn has_use_for_keys(&self) -> bool {
        self.castle.is_some() || self.carried().next().is_some()
    }

    /// Whether anything has been noted, or a striker, a riser or a sleeper is about.
    pub fn has_watchers(&self) -> bool {
        let watches = |it: &Record| {
            matches!(
                it.state.behaviour(),
                Behaviour::STRIKER | Behaviour::RISER | Behaviour::SLEEPER
            )
        };
        !self.noted.is_empty()
            || self
                .actors
                .iter()
                .any(|(_, it)| !it.is_door() && watches(it))
    }

    fn gauges(&self) -> Vec<(&'static str, String)> {
        let mut gauges = vec![("LIFE", self.life.to_string())];
        gauges.extend(
            self.castle
                .as_ref()
                .map(|it| ("in", it.room_name(self.room))),
        );
        gauges.extend(
            self.has_use_for_keys()
                .then(|| ("carries", carrying::places_in_words(self))),
        );
        gauges
    }

    /// The records that the knight can meet.
    pub fn obstacles(&self) -> impl DoubleEndedIterator<Item = (ActorId, &Record)> {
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
        let mut under = self
            .obstacles()
            .filter(|(_, it)| sunk.overlap(it.bounds()).meets());
        under.next_back().map(|(id, _)| id)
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

    fn data_digest(&self) -> u64 {
        self.castle.as_ref().map_or(0, Digest::digest)
    }

    fn update(&mut self, input: &Input, observer: &mut Observer) {
        pass::run(self, input.keys, observer);
    }

    fn seconds_per_update(&self, _input: &Input) -> f64 {
        1.0 / PASSES_PER_SECOND
    }

    fn ending(&self) -> Option<String> {
        let is_gone = self.actors.get(KNIGHT).is_some_and(Record::is_hidden);
        Some(match self.room {
            _ if !self.has_left_castle() => match self.life == 0 && !self.can_revive() {
                false => return None,
                true if is_gone => "The knight fell into a pit".into(),
                true => "The knight's LIFE ran out".into(),
            },
            _ if self.is_won() => "The knight has finished his quest".into(),
            WAY_OUT => "The knight left the castle without what he came for".into(),
            0 => "The knight went through a door that ends the game".into(),
            room => format!("The knight went to room {room}, which the castle lacks"),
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
        let room = self
            .castle
            .as_ref()
            .map(|_| ("room", self.room.to_string()));
        Vec::from_iter(
            record
                .map(|record| ("state", view::activity(record)))
                .into_iter()
                .chain(room),
        )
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
        let names = Arc::make_mut(&mut self.names);
        names.resize(id.index(), Arc::default());
        names.push(name.into());
        Ok(id)
    }

    fn remove(&mut self, id: ActorId) -> Result<(), EditError> {
        if id <= KNIGHT {
            return Err(EditError::Refused(format!(
                "every room has its {}; `set {id}.weight hidden` takes it out of play",
                view::name(self, id)
            )));
        }
        let carried = self.carried().find(|it| it.1 == id);
        if let Some((place, _, &record)) = carried {
            (self.places[place], self.load) = (None, self.load.wrapping_sub(record.weight.mass()));
        }
        self.actors.remove(id)
    }

    fn command(&mut self, name: &str, arguments: &[String]) -> Result<(), EditError> {
        match name {
            "room" => castle::command(self, arguments),
            _ => Err(EditError::Refused(format!(
                "{} has no command `{name}`",
                GAME.title
            ))),
        }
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
