//! What can be asked of a game's updates, and the terms in which it answers.

use std::ops::Range;
use std::rc::Rc;

use glam::Vec3;

use super::{ActorId, Detail, Event, Input, Keys, Probe, Report, Rule, StageReport, World};

/// A probe of one update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProbeId {
    pub stage: usize,
    pub index: usize,
}

/// Something that people ask about an actor's movement.
#[derive(Debug)]
pub struct Question {
    /// The lower-case name that the console and conditions use.
    pub name: &'static str,
    pub text: &'static str,
    /// What is said when no update answers it.
    pub otherwise: &'static str,
    /// Whether it is about the player, whoever is selected.
    pub player_only: bool,
    /// Whether an update may answer it. It is asked of every update, so it sees no probes.
    pub applies: fn(&Evidence) -> bool,
    /// The answer of such an update. With none, the search goes further back.
    pub explain: fn(&dyn Past, usize) -> Option<Diagnosis>,
}

/// How the update into a frame put the player somewhere without asking what was in the way, if it did.
pub type UntestedMove = fn(&dyn Past, usize) -> Option<Diagnosis>;

/// What one update did to one actor.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    /// The state that the update left.
    pub world: &'a dyn World,
    pub report: &'a Report,
    pub actor: ActorId,
}

impl<'a> Evidence<'a> {
    /// The actor's stages, with their indices.
    pub fn stages(self) -> impl Iterator<Item = (usize, &'a StageReport)> {
        let stages = self.report.stages.iter().enumerate();
        stages.filter(move |(_, stage)| stage.actor == Some(self.actor))
    }

    pub fn probes(self) -> impl Iterator<Item = (ProbeId, &'a Probe)> {
        self.stages().flat_map(|(stage, report)| {
            let probes = report.probes.iter().enumerate();
            probes.map(move |(index, probe)| (ProbeId { stage, index }, probe))
        })
    }

    /// The actor's events, each with the index of its stage.
    pub fn events(self) -> impl Iterator<Item = (usize, &'a Event)> {
        (self.stages()).flat_map(|(stage, report)| report.events.iter().map(move |it| (stage, it)))
    }

    /// The first event that follows one of these rules.
    pub fn event(self, rules: &[&Rule]) -> Option<(usize, &'a Event)> {
        self.events().find(|(_, event)| rules.contains(&event.rule))
    }
}

/// One update, replayed.
pub struct Update {
    /// The frame that it led to.
    pub frame: usize,
    pub input: Input,
    pub before: Box<dyn World>,
    /// Without the edits of its frame.
    pub after: Box<dyn World>,
    pub report: Report,
    pub actor: ActorId,
}

impl Update {
    pub fn evidence(&self) -> Evidence<'_> {
        let (world, report, actor) = (self.after.as_ref(), &self.report, self.actor);
        Evidence {
            world,
            report,
            actor,
        }
    }

    /// The states before and after it, as its game's own type.
    pub fn states<T: World>(&self) -> Option<(&T, &T)> {
        Some((self.before.downcast_ref()?, self.after.downcast_ref()?))
    }

    /// Whether it goes on from where another left the actor, with no edit having moved him.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.before.actor_position(self.actor) == earlier.after.actor_position(self.actor)
    }

    /// How many such updates stand for some time.
    pub fn updates_in(&self, seconds: f64) -> usize {
        let each = self.before.seconds_per_update(&self.input);
        ((seconds / each).round() as usize).clamp(1, 2000)
    }
}

/// An actor's name, with its id only if another has the same.
pub fn actor_name(world: &dyn World, id: ActorId) -> String {
    let name = |id| Some(world.actor_view(id)?.name);
    let own = name(id).unwrap_or_else(|| "nothing".into());
    let mut others = world.actor_ids().into_iter().filter(|it| *it != id);
    match others.any(|it| name(it).as_ref() == Some(&own)) {
        true => format!("{own} [{}]", id.0),
        false => own,
    }
}

/// The recording up to the frame at which a question is asked.
pub trait Past {
    /// That frame.
    fn now(&self) -> usize;

    /// The update into a frame from 1 to now, with its events.
    fn update(&self, frame: usize) -> Rc<Update>;

    /// The same with its probes, which can take a hundred times as long.
    fn probed(&self, frame: usize) -> Rc<Update>;

    /// What would follow a frame if nothing were held.
    fn idle_after(&self, frame: usize, count: usize, detail: Detail) -> Vec<Rc<Update>>;
}

impl dyn Past + '_ {
    /// The update into a frame and those before it, back to the start or to an edit that moved him.
    pub fn back_from(&self, frame: usize) -> impl Iterator<Item = Rc<Update>> {
        std::iter::successors(Some(self.update(frame)), |later| {
            let earlier = (later.frame > 1).then(|| self.update(later.frame - 1))?;
            later.follows(&earlier).then_some(earlier)
        })
    }
}

/// How much something needs explaining. The most recent of the greatest is *the* surprise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surprise {
    /// All went as the player meant.
    None,
    /// He was stopped, or fell.
    Ordinary,
    /// He tried something and missed, which leads to ordinary surprises.
    Miss,
    /// The engine did what nobody would expect.
    Quirk,
}

/// A game's answer.
pub struct Diagnosis {
    /// The frame of the update that decided it.
    pub frame: usize,
    /// The stage that did, by its index.
    pub stage: Option<usize>,
    /// The probe's, margin's or event's rule that did.
    pub rule: &'static Rule,
    /// The sort of cause, as a lower-case name that releases keep.
    pub cause: &'static str,
    pub object: Option<String>,
    /// Whole sentences, in the user's terms.
    pub text: String,
    /// The probes that bear it out, the deciding one first.
    pub probes: Vec<ProbeId>,
    pub surprise: Surprise,
    /// Whether it tells how he can have got into its object by the front of a face.
    pub admits: bool,
    pub failure: Option<Failure>,
}

impl Diagnosis {
    /// An ordinary surprise, with no object or probe and nothing to mend.
    pub fn new(frame: usize, rule: &'static Rule, cause: &'static str, text: String) -> Self {
        Self {
            frame,
            stage: None,
            rule,
            cause,
            object: None,
            text,
            probes: Vec::new(),
            surprise: Surprise::Ordinary,
            admits: false,
            failure: None,
        }
    }

    /// One that an event of a stage decided.
    pub fn of_event(
        frame: usize,
        (stage, event): (usize, &Event),
        cause: &'static str,
        text: String,
    ) -> Self {
        let stage = Some(stage);
        Self {
            stage,
            ..Self::new(frame, event.rule, cause, text)
        }
    }

    /// One that a probe decided.
    pub fn of_probe(
        frame: usize,
        (id, probe): (ProbeId, &Probe),
        cause: &'static str,
        text: String,
    ) -> Self {
        let (stage, probes) = (Some(id.stage), vec![id]);
        Self {
            stage,
            probes,
            ..Self::new(frame, probe.rule, cause, text)
        }
    }

    pub fn about(self, object: impl Into<String>) -> Self {
        let object = Some(object.into());
        Self { object, ..self }
    }

    pub fn rated(self, surprise: Surprise) -> Self {
        Self { surprise, ..self }
    }

    pub fn admitting(self) -> Self {
        Self {
            admits: true,
            ..self
        }
    }

    pub fn failing(self, failure: impl Into<Option<Failure>>) -> Self {
        let failure = failure.into();
        Self { failure, ..self }
    }
}

/// Whether the player has made it, by a state.
pub type Success = Box<dyn Fn(&dyn World) -> bool + Send + Sync>;

/// What the player did not manage, and what might let him.
pub struct Failure {
    /// The frame from which he is judged.
    pub frame: usize,
    /// What he would hold from there on, if the recording gives up too soon. Its timing is not used.
    pub persistence: Input,
    /// What he does if he makes it, after "he", such as "gets past Lintel".
    pub aim: String,
    pub made_it: Success,
    pub leads: Vec<Lead>,
}

/// A kind of change, of which the smallest amount that works is sought.
#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    /// Moves an object of the level.
    Move {
        object: String,
        /// A unit vector.
        way: Vec3,
        /// The way in words, such as "up" or "to his left".
        words: &'static str,
        /// The greatest distance to try, and one that counts as a large change.
        most: u32,
        large: u32,
    },
    /// Moves objects, each along its own unit vector, by at least what makes room for him. Less can
    /// work by luck, at one speed and from one spot.
    MakeRoom {
        objects: Vec<(String, Vec3)>,
        words: &'static str,
        distances: Range<u32>,
    },
    /// Turns round some faces of an object, or with none all of them.
    Flip { object: String, faces: Vec<u32> },
    /// Sets a whole-numbered field at a frame, to a value between the one it has and another.
    Set {
        path: String,
        frame: usize,
        from: i64,
        to: i64,
    },
    /// Shifts the press of a key that the input at a frame is part of.
    Retime { key: Keys, frame: usize },
    /// Adds keys, and axes that are not 0, for some updates from one of some frames.
    Press {
        input: Input,
        starts: Range<usize>,
        updates: usize,
    },
}
