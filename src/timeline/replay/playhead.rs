//! The one way to step a state: an update, then the new frame's edits, then its freezes.

use crate::engine::{Input, Observer, World};
use crate::timeline::recording::branch::{Branch, EditId, Refusals};

/// A state that knows its frame. A clone costs what a snapshot does.
#[derive(Clone)]
pub(crate) struct Playhead {
    pub frame: usize,
    pub state: Box<dyn World>,
}

impl Playhead {
    pub fn new(frame: usize, state: Box<dyn World>) -> Self {
        Self { frame, state }
    }

    /// Goes to the next frame of a branch, by an input that need not be the branch's own.
    pub fn step(&mut self, branch: &Branch, input: &Input, observer: &mut Observer) {
        self.update(input, observer);
        self.finish(branch);
    }

    /// The first half of a step, for those who look at what the update alone did.
    pub fn update(&mut self, input: &Input, observer: &mut Observer) {
        self.state.update(input, observer);
        self.frame += 1;
    }

    /// The second half of a step.
    pub fn finish(&mut self, branch: &Branch) {
        self.finish_from(branch, 0, |_, _| {});
    }

    /// As [`Self::finish`], for a state that has had `done` of the edits already. `seen` is shown
    /// the state after each edit and freeze.
    pub fn finish_from(
        &mut self,
        branch: &Branch,
        done: usize,
        mut seen: impl FnMut(EditId, &dyn World),
    ) -> Refusals {
        let mut refusals = self.apply_edits(branch, done, &mut seen);
        refusals.extend(self.apply_freezes(branch, seen));
        refusals
    }

    /// A change in the past can take away what a later edit names. That edit then does nothing, and
    /// works again once the change is undone.
    pub fn apply_edits(
        &mut self,
        branch: &Branch,
        done: usize,
        mut seen: impl FnMut(EditId, &dyn World),
    ) -> Refusals {
        let (frame, mut refusals) = (self.frame, Refusals::new());
        for (index, edit) in branch.edits_at(frame).iter().enumerate().skip(done) {
            let id = EditId::Edit { frame, index };
            refusals.extend(edit.apply(self.state.as_mut()).err().map(|why| (id, why)));
            seen(id, self.state.as_ref());
        }
        refusals
    }

    pub fn apply_freezes(
        &mut self,
        branch: &Branch,
        mut seen: impl FnMut(EditId, &dyn World),
    ) -> Refusals {
        let mut refusals = Refusals::new();
        for (index, freeze) in branch.holding_at(self.frame) {
            let id = EditId::Freeze(index);
            refusals.extend(freeze.apply(self.state.as_mut()).err().map(|why| (id, why)));
            seen(id, self.state.as_ref());
        }
        refusals
    }
}
