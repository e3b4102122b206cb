//! What can be asked of a game's updates.

use super::{ActorId, Event, EventKind, Probe, Report, StageReport, Verdict, World};

/// A probe of one update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProbeId {
    pub stage: usize,
    pub index: usize,
}

/// Something that people ask about an actor's movement.
#[derive(Debug)]
pub struct Question {
    /// The lower-case name that conditions use.
    pub name: &'static str,
    pub text: &'static str,
    /// What is said when no update answers it.
    pub otherwise: &'static str,
    /// Whether it is about the player, whoever is selected.
    pub player_only: bool,
    pub find: fn(&Evidence) -> Option<Clue>,
}

impl Question {
    /// The update's first collision, which every engine can tell.
    pub const WAY: Self = Self {
        name: "way",
        text: "What was in the way?",
        otherwise: "Nothing has been in the way",
        player_only: false,
        find: |evidence| {
            let (stage, event) = evidence.events(EventKind::Hit).next()?;
            let touched = evidence
                .probes()
                .filter(|(id, probe)| id.stage == stage && probe.verdict != Verdict::Miss);
            Some(Clue {
                text: event.text.clone(),
                probes: touched.map(|(id, _)| id).take(3).collect(),
                ..Clue::default()
            })
        },
    };
}

/// One frame as a question sees it.
pub struct Evidence<'a> {
    pub world: &'a dyn World,
    pub report: &'a Report,
    pub actor: ActorId,
}

impl Evidence<'_> {
    /// The actor's stages, with their indices.
    pub fn stages(&self) -> impl Iterator<Item = (usize, &StageReport)> {
        let stages = self.report.stages.iter().enumerate();
        stages.filter(|(_, stage)| stage.actor == Some(self.actor))
    }

    pub fn probes(&self) -> impl Iterator<Item = (ProbeId, &Probe)> {
        self.stages().flat_map(|(stage, report)| {
            let probes = report.probes.iter().enumerate();
            probes.map(move |(index, probe)| (ProbeId { stage, index }, probe))
        })
    }

    /// The actor's events of one kind, each with the index of its stage.
    pub fn events(&self, kind: EventKind) -> impl Iterator<Item = (usize, &Event)> {
        self.stages().flat_map(move |(stage, report)| {
            let events = report.events.iter().filter(move |event| event.kind == kind);
            events.map(move |event| (stage, event))
        })
    }
}

/// What one update has to say to a question, in the engine's own words.
#[derive(Clone, Default)]
pub struct Clue {
    pub text: String,
    /// The probes that bear it out. The first is selected.
    pub probes: Vec<ProbeId>,
    /// The one of them whose summary the text is, if any.
    pub quoted: Option<ProbeId>,
    /// If it is one attempt of several in a row, by how much it failed. The least is the answer.
    pub shortfall: Option<f64>,
    /// The least change that would have met the rule.
    pub remedy: Option<String>,
}
