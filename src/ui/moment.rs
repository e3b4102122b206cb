//! What the panes show: one frame at the stage cursor, worked out once.

use std::cell::OnceCell;
use std::sync::Arc;

use super::focus::ProbeId;
use crate::engine::field::{self, Change, Path};
use crate::engine::{ActorId, ActorView, Probe, StageReport, World};
use crate::timeline::{Explanation, Session};

/// Names a moment of one session. It differs whenever anything on show could.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub revision: usize,
    pub frame: usize,
    pub stage: Option<usize>,
}

impl Stamp {
    pub fn of(session: &mut Session) -> Self {
        Self {
            revision: session.timeline().revision(),
            frame: session.computed_frame(),
            stage: session.stage(),
        }
    }
}

pub struct Moment {
    pub stamp: Stamp,
    /// The state at the stage cursor.
    pub state: Box<dyn World>,
    /// The update that led to the frame.
    pub explanation: Arc<Explanation>,
    /// Every actor, in update order.
    pub actors: Vec<ActorView>,
    /// Each of `actors` as the update found it, if it existed.
    pub actors_before: Vec<Option<ActorView>>,
    /// The probes of a test that a pane has run on a copy of the state, for all panes to show.
    pub trial: OnceCell<Vec<Probe>>,
    instruments: Vec<Probe>,
    changes: Vec<OnceCell<Vec<Change>>>,
}

impl Moment {
    pub fn new(session: &mut Session) -> Self {
        let (state, explanation) = (session.viewed_state(), session.explanation());
        let ids = state.actor_ids().into_iter();
        let actors: Vec<_> = ids.filter_map(|id| state.actor_view(id)).collect();
        let before = |actor: &ActorView| explanation.before.actor_view(actor.id);
        Self {
            stamp: Stamp::of(session),
            actors_before: actors.iter().map(before).collect(),
            trial: OnceCell::new(),
            instruments: state.instruments(),
            changes: vec![OnceCell::new(); explanation.report.stages.len()],
            state,
            explanation,
            actors,
        }
    }

    pub fn world(&self) -> &dyn World {
        self.state.as_ref()
    }

    /// The state one step ago: before the stage at the cursor, or else before the update.
    pub fn world_before(&self) -> &dyn World {
        self.explanation.state_before(self.stamp.stage.unwrap_or(0))
    }

    pub fn actor(&self, id: ActorId) -> Option<&ActorView> {
        self.actors.iter().find(|actor| actor.id == id)
    }

    pub fn actor_name(&self, id: ActorId) -> String {
        self.actor(id)
            .map_or_else(|| id.to_string(), |actor| actor.name.clone())
    }

    pub fn stages(&self) -> &[StageReport] {
        &self.explanation.report.stages
    }

    /// Whether a stage is at or before the stage cursor.
    pub fn has_run(&self, stage: usize) -> bool {
        self.stamp.stage.is_none_or(|cursor| stage <= cursor)
    }

    /// The probes up to the stage cursor, each with the actor it was made for, and then the
    /// instruments.
    pub fn probes(&self) -> impl Iterator<Item = (ProbeId, Option<ActorId>, &Probe)> {
        let stages = self.stages().iter().enumerate();
        stages
            .filter(|(stage, _)| self.has_run(*stage))
            .flat_map(|(stage, report)| {
                let probes = report.probes.iter().enumerate();
                probes.map(move |(index, probe)| (ProbeId { stage, index }, report.actor, probe))
            })
            .chain(self.instruments().map(|(id, probe)| (id, None, probe)))
            .chain(self.trial_probes().map(|(id, probe)| (id, None, probe)))
    }

    pub fn trial_probes(&self) -> impl Iterator<Item = (ProbeId, &Probe)> {
        let (stage, probes) = (ProbeId::TRIAL, self.trial.get().into_iter().flatten());
        (probes.enumerate()).map(move |(index, probe)| (ProbeId { stage, index }, probe))
    }

    /// The probes of the user's own tools.
    pub fn instruments(&self) -> impl Iterator<Item = (ProbeId, &Probe)> {
        let (stage, probes) = (ProbeId::INSTRUMENTS, self.instruments.iter().enumerate());
        probes.map(move |(index, probe)| (ProbeId { stage, index }, probe))
    }

    pub fn probe(&self, id: ProbeId) -> Option<&Probe> {
        match id.stage {
            ProbeId::INSTRUMENTS => self.instruments.get(id.index),
            ProbeId::TRIAL => self.trial.get()?.get(id.index),
            stage => self.stages().get(stage)?.probes.get(id.index),
        }
    }

    /// Whether anything at or under a path differs from [`Self::world_before`].
    pub fn has_changed(&self, path: &Path) -> bool {
        let fields = path
            .field(self.world_before())
            .zip(path.field(self.world()));
        fields.is_some_and(|(old, new)| !field::changes(old, new).is_empty())
    }

    /// The fields that a stage changed.
    pub fn changes(&self, stage: usize) -> &[Change] {
        let (Some(cell), Some(after)) =
            (self.changes.get(stage), self.explanation.state_after(stage))
        else {
            return &[];
        };
        cell.get_or_init(|| field::changes(self.explanation.state_before(stage), after))
    }
}
