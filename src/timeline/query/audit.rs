//! Replays every branch of a recording, and judges it.

use std::collections::BTreeMap;

use super::check::{Examiner, ExpectationError};
use crate::engine::Observer;
use crate::timeline::recording::branch::EditId;
use crate::timeline::replay::Timeline;
use crate::timeline::replay::drift::{Agreement, Drift, HASH_SPACING};

/// What a replay of every branch found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// Whether the scene is not what it was when the recording was saved.
    pub scene_has_changed: bool,
    /// In order of name.
    pub branches: Vec<BranchAudit>,
}

/// What the replay of one branch found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BranchAudit {
    /// Its name.
    pub name: String,
    /// How many updates were replayed.
    pub updates: usize,
    /// How many expectations it has.
    pub expectations: usize,
    /// Those that did not hold.
    pub failures: Vec<ExpectationError>,
    /// The edits and freezes that did nothing, by rising frame.
    pub dead_edits: Vec<DeadEdit>,
    /// The objects that it adjusts, so that it is not of the level as its files have it.
    pub adjusted: Vec<String>,
    /// How it agrees with the saved hashes.
    pub hashes: Agreement,
}

/// An edit or a freeze that never applies.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("frame {frame}: `{edit}` can never apply: {cause}")]
#[non_exhaustive]
pub struct DeadEdit {
    /// Its first frame.
    pub frame: usize,
    /// As a console line.
    pub edit: String,
    /// Why not.
    pub cause: String,
}

/// What an [`Audit`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// Everything that it asks for holds.
    Passed,
    /// An expectation is false, an edit is dead, or it has only its hashes and has drifted.
    Failed,
    /// It has no expectations and frames that no hash covers, or has an expectation that cannot be tested.
    Untestable,
}

impl Audit {
    /// The sum of a count over the branches.
    pub fn total(&self, count: impl Fn(&BranchAudit) -> usize) -> usize {
        self.branches.iter().map(count).sum()
    }

    /// Whether a replay parts from its hashes, other than by a corrected rule.
    pub fn has_drifted(&self) -> bool {
        let mut drifts = self.branches.iter().map(|branch| branch.hashes.drift);
        drifts.any(|drift| matches!(drift, Some(Drift::Replay { .. })))
    }

    /// The branches that go on where no saved hash can tell whether they have drifted.
    pub fn unhashed(&self) -> impl Iterator<Item = &BranchAudit> {
        let has_any = self.total(|it| it.hashes.saved) > 0;
        self.branches.iter().filter(move |branch| {
            // Saving does not replay a long branch only to hash its end.
            let slack = if branch.updates > HASH_SPACING {
                HASH_SPACING
            } else {
                0
            };
            let is_corrected = matches!(branch.hashes.drift, Some(Drift::Corrected { .. }));
            !has_any || (branch.updates - branch.hashes.frame > slack && !is_corrected)
        })
    }

    /// A recording with expectations is judged by them, and one without by its hashes.
    pub fn ruling(&self) -> Ruling {
        let mut failures = self.branches.iter().flat_map(|branch| &branch.failures);
        let is_by_hashes = self.total(|it| it.expectations) == 0;
        if failures.any(|it| !matches!(it, ExpectationError::Unmet { .. })) {
            Ruling::Untestable
        } else if self.total(|it| it.failures.len() + it.dead_edits.len()) > 0
            || (is_by_hashes && self.has_drifted())
        {
            Ruling::Failed
        } else if is_by_hashes && self.unhashed().next().is_some() {
            Ruling::Untestable
        } else {
            Ruling::Passed
        }
    }
}

impl Timeline {
    /// Replays every branch from its start to its end.
    pub fn audit(&self) -> Audit {
        let branches = self.recording().branches().into_iter();
        Audit {
            scene_has_changed: self.scene_has_changed(),
            branches: branches.map(|it| self.detach(it).audit_current()).collect(),
        }
    }

    /// Replays every branch, and returns an error for each expectation that does not hold.
    pub fn check(&mut self) -> Vec<ExpectationError> {
        let branches = self.audit().branches.into_iter();
        branches.flat_map(|branch| branch.failures).collect()
    }

    fn audit_current(mut self) -> BranchAudit {
        let current = &self.recording().current;
        let (last, mut expectations) = (current.last_frame(), current.expectations.clone());
        expectations.sort_by_key(|it| it.frame);
        let (mut waiting, mut failures) = (expectations.iter().peekable(), Vec::new());
        let mut examiner = Examiner::default();
        // For each edit and freeze, why it was first refused, and how often it was.
        let mut refusals = BTreeMap::new();
        let (mut playhead, mut refused) = self.first_playhead();
        loop {
            for (id, error) in refused {
                refusals.entry(id).or_insert((error, 0)).1 += 1;
            }
            while let Some(expectation) = waiting.next_if(|it| it.frame == playhead.frame) {
                failures.extend(
                    examiner
                        .test(&mut self, expectation, playhead.state.as_ref())
                        .err(),
                );
            }
            if playhead.frame == last {
                break;
            }
            refused = self.advance(&mut playhead, &mut Observer::off());
        }
        failures.extend(waiting.map(|it| ExpectationError::PastTheEnd {
            frame: it.frame,
            last,
        }));

        let hashes = self.agreement();
        let current = &self.recording().current;
        let dead = |(frame, id): (usize, EditId)| {
            let until = match id {
                EditId::Edit { .. } => frame.saturating_add(1),
                EditId::Freeze(index) => current.freezes[index].until.unwrap_or(usize::MAX),
            };
            let chances = until.min(last + 1).saturating_sub(frame);
            let cause = match refusals.get(&id) {
                _ if frame > last => format!("the branch ends at frame {last}"),
                _ if chances == 0 => "it ends before it begins".into(),
                Some((error, count)) if *count == chances => error.to_string(),
                _ => return None,
            };
            Some(DeadEdit {
                frame,
                edit: current.describe_edit(id)?,
                cause,
            })
        };
        BranchAudit {
            name: current.name.clone(),
            updates: last,
            expectations: expectations.len(),
            failures,
            dead_edits: current.edit_ids().into_iter().filter_map(dead).collect(),
            adjusted: current.level_edits().map(|it| it.object.clone()).collect(),
            hashes,
        }
    }
}
