//! States kept at regular frames, under a memory budget.

use std::collections::BTreeMap;

use crate::engine::World;

const FIRST_SPACING: usize = 8;

/// Cached states. When they outgrow the budget the spacing doubles and every other one goes.
pub(super) struct Keyframes {
    states: BTreeMap<usize, Box<dyn World>>,
    spacing: usize,
    budget_bytes: usize,
}

impl Keyframes {
    pub fn new(budget_bytes: usize) -> Self {
        Self {
            states: BTreeMap::new(),
            spacing: FIRST_SPACING,
            budget_bytes,
        }
    }

    /// Keeps a copy of the state if its frame is due one.
    pub fn offer(&mut self, frame: usize, state: &dyn World) {
        if !frame.is_multiple_of(self.spacing) || self.states.contains_key(&frame) {
            return;
        }
        self.states.insert(frame, state.snapshot());
        let capacity = (self.budget_bytes / state.snapshot_bytes().max(1)).max(1);
        while self.states.len() > capacity {
            self.spacing *= 2;
            self.states.retain(|f, _| f.is_multiple_of(self.spacing));
        }
    }

    /// The latest state at or before a frame.
    pub fn nearest(&self, frame: usize) -> Option<(usize, &dyn World)> {
        let (frame, state) = self.states.range(..=frame).next_back()?;
        Some((*frame, state.as_ref()))
    }

    /// Forgets this frame and all after it.
    pub fn invalidate_from(&mut self, frame: usize) {
        self.states.split_off(&frame);
    }
}
