//! States from part way through the frame that is being edited.

use crate::engine::World;

const EDITS_APART: usize = 32;

/// With these, one more edit replays neither the updates since the last keyframe nor all of the
/// frame's other edits.
#[derive(Default)]
pub(in crate::timeline) struct Unfinished {
    frame: Option<usize>,
    /// The state that the update left, and then the one after each [`EDITS_APART`] edits.
    states: Vec<Box<dyn World>>,
}

impl Unfinished {
    pub fn of_frame(frame: usize) -> Self {
        let (frame, states) = (Some(frame), Vec::new());
        Self { frame, states }
    }

    /// Keeps a copy of a frame's state after this many of its edits, if one is due.
    pub fn offer(&mut self, frame: usize, edits: usize, state: &dyn World) {
        if self.frame == Some(frame) && edits == self.states.len() * EDITS_APART {
            self.states.push(state.snapshot());
        }
    }

    /// The furthest state, with its frame and the number of edits that it has had.
    pub fn furthest(&self) -> Option<(usize, usize, &dyn World)> {
        let (state, earlier) = self.states.split_last()?;
        Some((self.frame?, earlier.len() * EDITS_APART, state.as_ref()))
    }

    /// Forgets what follows a change to a frame: to its update, or after this many of its edits.
    pub fn invalidate_from(&mut self, frame: usize, edits_kept: Option<usize>) {
        match (self.frame, edits_kept) {
            (Some(own), _) if own < frame => {}
            (Some(own), Some(kept)) if own == frame => self.states.truncate(kept / EDITS_APART + 1),
            _ => self.states.clear(),
        }
    }
}
