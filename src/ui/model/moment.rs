//! What the panes show: one frame at the stage cursor, worked out once.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::faces::Faces;
use crate::engine::field::{self, Change, Path};
use crate::engine::{ActorId, ActorView, Probe, ProbeId, StageReport, World};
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
    /// The faces of the level that the state is in.
    pub faces: Rc<Faces>,
    /// Every actor, in update order.
    pub actors: Rc<[ActorView]>,
    /// The actors as the update found them, and where each is in that list.
    actors_before: (Rc<[ActorView]>, Vec<Option<usize>>),
    /// The probes of a test that a pane has run on a copy of the state, for all panes to show.
    pub trial: OnceCell<Vec<Probe>>,
    instruments: Vec<Probe>,
    changes: Vec<OnceCell<Vec<Change>>>,
}

impl Moment {
    /// `earlier` is any other moment of the session. What is still true of it is not worked out again.
    pub fn new(session: &mut Session, earlier: Option<&Self>) -> Self {
        let (state, explanation) = (session.viewed_state(), session.explanation());
        let (stamp, scenery) = (Stamp::of(session), state.scenery());
        let faces = earlier
            .map(|earlier| earlier.faces.clone())
            .filter(|faces| Arc::ptr_eq(&faces.scenery, &scenery));
        let actors = views(state.as_ref());
        let before = earlier
            .filter(|earlier| earlier.is_followed_by(stamp, session))
            .map_or_else(
                || views(explanation.before.as_ref()),
                |it| it.actors.clone(),
            );
        // Nothing has come from where it was in another level.
        let is_elsewhere = explanation.before.level_index() != state.level_index();
        let places: HashMap<_, _> = before
            .iter()
            .map(|actor| actor.id)
            .zip(0..)
            .filter(|_| !is_elsewhere)
            .collect();
        let places = actors.iter().map(|actor| places.get(&actor.id).copied());
        Self {
            stamp,
            faces: faces.unwrap_or_else(|| Rc::new(Faces::new(scenery))),
            actors_before: (before, places.collect()),
            trial: OnceCell::new(),
            instruments: (state.game().tool).map_or_else(Vec::new, |tool| (tool.probes)(&*state)),
            changes: vec![OnceCell::new(); explanation.report.stages.len()],
            state,
            explanation,
            actors,
        }
    }

    /// Whether it shows the very state that the update of another moment began with.
    fn is_followed_by(&self, next: Stamp, session: &mut Session) -> bool {
        let changed = session.timeline().first_change_since(self.stamp.revision);
        self.stamp.stage.is_none()
            && self.stamp.frame + 1 == next.frame
            && changed.is_none_or(|frame| frame >= next.frame)
    }

    /// Each actor as the update found it, if it existed, and as it is now.
    pub fn poses(&self) -> impl Iterator<Item = (Option<&ActorView>, &ActorView)> {
        let (before, places) = &self.actors_before;
        let before = places.iter().map(|place| before.get((*place)?));
        before.zip(self.actors.iter())
    }

    /// Whether a stage ran in the level on show, and not in one that he has left since.
    pub fn ran_here(&self, stage: usize) -> bool {
        stage >= self.stages().len()
            || self.explanation.state_before(stage).level_index() == self.state.level_index()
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

    /// An actor's stages up to the stage cursor, with their indices.
    pub fn stages_of(&self, actor: ActorId) -> impl Iterator<Item = (usize, &StageReport)> {
        let stages = self.stages().iter().enumerate();
        stages.filter(move |(index, stage)| stage.actor == Some(actor) && self.has_run(*index))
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

fn views(world: &dyn World) -> Rc<[ActorView]> {
    let ids = world.actor_ids().into_iter();
    ids.filter_map(|id| world.actor_view(id)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::execute;

    #[test]
    fn what_is_taken_from_an_earlier_moment_is_what_would_be_worked_out_afresh() {
        let mut session = Session::open("course").unwrap();
        let mut moment = Moment::new(&mut session, None);
        for lines in [
            "hold forward; step",
            "step",
            "set player.heading 300; step",
            "stage 3",
            "seek 4; step",
            "back 2",
            "marker lava",
            "step",
            "back 2",
            "undo; step",
        ] {
            for line in lines.split("; ") {
                execute(&mut session, line).unwrap();
            }
            moment = Moment::new(&mut session, Some(&moment));
            assert!(
                moment.poses().eq(Moment::new(&mut session, None).poses()),
                "{lines}"
            );
        }
    }
}
