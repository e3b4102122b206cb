//! How an update tells what it did, at the cost of one test per report when nobody listens.

use glam::Vec3;
use serde::Serialize;

use super::{ActorId, Fact, Probe, Rule, World};

/// A named step of an update.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// A short lower-case name.
    pub name: &'static str,
    /// What the stage does, in a sentence.
    pub description: &'static str,
}

/// Declares a game's stages, each as its constant, its name and its description, and lists them as `ALL`.
macro_rules! stages {
    ($($constant:ident $name:literal $description:literal)*) => {
        $(pub static $constant: $crate::engine::Stage = $crate::engine::Stage {
            name: $name,
            description: $description,
        };)*
        pub static ALL: &[&$crate::engine::Stage] = &[$(&$constant),*];
    };
}
pub(crate) use stages;

/// How much an observer keeps. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// Nothing.
    #[default]
    Off,
    /// Stages and their events.
    Events,
    /// Probes too.
    Probes,
    /// The state after every stage too.
    States,
}

/// Something that happened in an update and leaves no other mark.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Which happening it is.
    #[serde(rename = "id")]
    pub rule: &'static Rule,
    /// What sort of thing it was.
    pub kind: EventKind,
    /// What happened, as a sentence without a full stop.
    pub text: String,
    /// The actor that it befell, who need not be the one whose stage it is.
    pub victim: Option<ActorId>,
    /// Numbers about it by name, such as an animation group's.
    pub facts: Vec<(&'static str, f64)>,
}

/// The sorts of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// A decision that explains the update but is not worth a mark on the timeline.
    Note,
    /// An animation request, with why it won or lost.
    Request,
    /// A sound, visual effect or screen shake that the original would play.
    Effect,
    /// A collision changed the movement.
    Hit,
    /// Something narrowly failed to happen.
    NearMiss,
    /// A jump, fall, slide, climb or grab began.
    Motion,
    /// A fall ended.
    Landing,
    /// Health was lost.
    Damage,
    /// The original is undefined here; we did something safe and deterministic.
    Hazard,
}

/// What one stage did.
#[non_exhaustive]
pub struct StageReport {
    /// The stage.
    pub stage: &'static Stage,
    /// The actor it ran for; none for stages of the whole world.
    pub actor: Option<ActorId>,
    /// Its probes, in the order they finished.
    pub probes: Vec<Probe>,
    /// Its events, in order.
    pub events: Vec<Event>,
    /// The move that its actor meant to make before anything stopped it, if the stage knows.
    pub wanted_move: Option<Vec3>,
    /// The state it left, at [`Detail::States`].
    pub state_after: Option<Box<dyn World>>,
}

impl StageReport {
    /// Whether one of its events is the world's or this actor's, or befell this actor.
    pub(crate) fn concerns(&self, event: &Event, actor: Option<ActorId>) -> bool {
        self.actor.is_none() || self.actor == actor || (actor.is_some() && event.victim == actor)
    }
}

/// What one update did.
#[derive(Default)]
#[non_exhaustive]
pub struct Report {
    /// The stages that ran, in order.
    pub stages: Vec<StageReport>,
}

impl Report {
    /// Every probe of the update.
    pub fn probes(&self) -> impl Iterator<Item = &Probe> {
        self.stages.iter().flat_map(|stage| &stage.probes)
    }

    /// Every event of the update.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.stages.iter().flat_map(|stage| &stage.events)
    }
}

/// Listens to an update. Reports are closures, which run only if they are wanted.
#[derive(Default)]
pub struct Observer {
    detail: Detail,
    report: Report,
}

impl Observer {
    /// An observer that keeps nothing.
    pub fn off() -> Self {
        Self::default()
    }

    /// An observer that keeps this much.
    pub fn new(detail: Detail) -> Self {
        let report = Report::default();
        Self { detail, report }
    }

    /// Whether probes are kept, for tests that gather their candidates as they go.
    #[inline]
    pub(crate) fn wants_probes(&self) -> bool {
        self.detail >= Detail::Probes
    }

    /// Whether events are kept, for rules that put their words together ahead of time.
    #[inline]
    pub(crate) fn wants_events(&self) -> bool {
        self.detail >= Detail::Events
    }

    /// Opens a stage; probes and events belong to the last one opened.
    #[inline]
    pub(crate) fn begin_stage(&mut self, stage: &'static Stage, actor: Option<ActorId>) {
        if self.detail > Detail::Off {
            self.report.stages.push(StageReport {
                stage,
                actor,
                probes: Vec::new(),
                events: Vec::new(),
                wanted_move: None,
                state_after: None,
            });
        }
    }

    /// Closes the stage with the state it left. Only an engine's dispatcher calls this.
    #[inline]
    pub(crate) fn end_stage(&mut self, capture: impl FnOnce() -> Box<dyn World>) {
        if let Some(stage) = self.stage_at(Detail::States) {
            stage.state_after = Some(capture());
        }
    }

    /// Reports a finished probe.
    #[inline]
    pub(crate) fn probe(&mut self, probe: impl FnOnce() -> Probe) {
        if let Some(stage) = self.stage_at(Detail::Probes) {
            stage.probes.push(probe());
        }
    }

    /// Reports the move that the stage's actor means to make, in drawing units.
    #[inline]
    pub(crate) fn wanted_move(&mut self, offset: impl FnOnce() -> Vec3) {
        if let Some(stage) = self.stage_at(Detail::Probes) {
            stage.wanted_move = Some(offset());
        }
    }

    /// Reports an event.
    #[inline]
    pub(crate) fn event(&mut self, rule: &'static Rule, text: impl FnOnce() -> String) {
        self.event_on(None, rule, text);
    }

    /// Reports an event that counts as its victim's too, whoever's stage it is.
    #[inline]
    pub(crate) fn event_on(
        &mut self,
        victim: Option<ActorId>,
        rule: &'static Rule,
        text: impl FnOnce() -> String,
    ) {
        if let Some(stage) = self.stage_at(Detail::Events) {
            stage.events.push(Event {
                rule,
                kind: rule.kind.unwrap_or(EventKind::Note),
                text: text(),
                victim,
                facts: Vec::new(),
            });
        }
    }

    /// Notes a number about the event that was just reported.
    pub(crate) fn add_to_event(&mut self, fact: Fact, value: impl Into<f64>) {
        let stage = self.stage_at(Detail::Events);
        if let Some(event) = stage.and_then(|stage| stage.events.last_mut()) {
            event.facts.push(fact.is(value));
        }
    }

    /// Everything heard.
    pub fn into_report(self) -> Report {
        self.report
    }

    #[inline]
    fn stage_at(&mut self, detail: Detail) -> Option<&mut StageReport> {
        if self.detail < detail {
            return None;
        }
        self.report.stages.last_mut()
    }
}
