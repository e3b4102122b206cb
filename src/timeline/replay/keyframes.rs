//! States kept at regular frames, under a memory budget.

use std::collections::BTreeMap;

use crate::engine::World;

const FIRST_SPACING: usize = 8;

/// Cached states. When they outgrow the budget the spacing doubles and every other one goes.
pub(in crate::timeline) struct Keyframes {
    states: BTreeMap<usize, Box<dyn World>>,
    /// States that are no longer wanted. Freeing a whole budget's worth at once would stall the
    /// window, so each new keyframe frees two.
    outdated: Vec<Box<dyn World>>,
    /// The state last asked for, so that going through frames in order replays each of them once.
    latest: Option<(usize, Box<dyn World>)>,
    spacing: usize,
    budget_bytes: usize,
}

impl Keyframes {
    pub fn new(budget_bytes: usize) -> Self {
        Self {
            states: BTreeMap::new(),
            outdated: Vec::new(),
            latest: None,
            spacing: FIRST_SPACING,
            budget_bytes,
        }
    }

    /// Keeps a copy of the state if its frame is due one.
    pub fn offer(&mut self, frame: usize, state: &dyn World) {
        if !frame.is_multiple_of(self.spacing) || self.states.contains_key(&frame) {
            return;
        }
        self.outdated
            .truncate(self.outdated.len().saturating_sub(2));
        self.states.insert(frame, state.snapshot());
        let capacity = (self.budget_bytes / state.snapshot_bytes().max(1)).max(1);
        while self.states.len() > capacity {
            self.spacing *= 2;
            let odd = self
                .states
                .extract_if(.., |f, _| !f.is_multiple_of(self.spacing));
            self.outdated.extend(odd.map(|(_, state)| state));
        }
    }

    pub fn spacing(&self) -> usize {
        self.spacing
    }

    pub fn copy_from(&mut self, other: &Self) {
        (other.states.iter()).for_each(|(frame, state)| self.offer(*frame, state.as_ref()));
    }

    /// Keeps a copy of any frame's state, until this is next called.
    pub fn keep_latest(&mut self, frame: usize, state: &dyn World) {
        self.latest = Some((frame, state.snapshot()));
    }

    /// About how much memory the states take.
    pub fn bytes(&self) -> usize {
        let all = self.states.values().chain(&self.outdated);
        all.map(|state| state.snapshot_bytes()).sum()
    }

    /// The latest state at or before a frame.
    pub fn nearest(&self, frame: usize) -> Option<(usize, &dyn World)> {
        let latest = self.latest.iter().map(|(at, state)| (at, state));
        let regular = self.states.range(..=frame).next_back();
        let both = latest.filter(|(at, _)| **at <= frame).chain(regular);
        let (frame, state) = both.max_by_key(|(at, _)| **at)?;
        Some((*frame, state.as_ref()))
    }

    /// Forgets this frame and all after it.
    pub fn invalidate_from(&mut self, frame: usize) {
        self.latest.take_if(|(at, _)| *at >= frame);
        let later = self.states.split_off(&frame);
        self.outdated.extend(later.into_values());
    }
}
