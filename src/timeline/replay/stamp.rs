//! Makes the notes of the scene and the replay that a recording is saved with.

use super::Timeline;
use super::drift::is_due;
use crate::engine::field::digest;
use crate::timeline::recording::branch::Branch;
use crate::timeline::recording::evidence::{Hashes, Stamp};

/// Saving replays at most this many updates to hash the last frame, and as many again for the
/// other branches together.
const MAX_REPLAY_TO_SAVE: usize = 50_000;

impl Timeline {
    /// The notes for a file, with each branch's last hash unless that is a long replay away.
    pub(in crate::timeline) fn stamp(&mut self) -> Stamp {
        let mut allowance = MAX_REPLAY_TO_SAVE;
        let mut branches = vec![self.notes(&mut allowance.clone())];
        for index in 0..self.recording().others.len() {
            let other = &self.recording().others[index];
            let notes = self.saved_notes(other);
            let is_hashed = notes.is_current && notes.saved.contains_key(&other.last_frame());
            branches.push(match is_hashed || other.last_frame() > allowance {
                true => notes,
                false => self.detach(other).notes(&mut allowance),
            });
        }
        self.stamp_of(branches)
    }

    /// The notes that need no replay.
    pub(in crate::timeline) fn quick_stamp(&mut self) -> Stamp {
        let mut branches = vec![self.notes(&mut 0)];
        let others = &self.recording().others;
        branches.extend(others.iter().map(|it| self.saved_notes(it)));
        self.stamp_of(branches)
    }

    /// Those of the current branch. It is replayed to its end if `allowance` has the updates.
    fn notes(&mut self, allowance: &mut usize) -> Notes {
        let last = self.recording().current.last_frame();
        let left = allowance.checked_sub(last - self.cached_frame_before(last));
        let end = left.filter(|_| *allowance > 0).map(|left| {
            *allowance = left;
            (last, digest(self.state_at(last).as_ref()))
        });
        let (saved, agreement) = (self.expected().clone(), self.agreement());
        let seen = self
            .fingerprint
            .hashes()
            .filter(|it| is_due(it.0))
            .chain(end);
        let is_sound = agreement.drift.is_none();
        Notes {
            is_current: self.has_current_rules() || (is_sound && agreement.matched == saved.len()),
            fresh: seen.filter(|_| is_sound).collect(),
            saved,
        }
    }

    fn saved_notes(&self, branch: &Branch) -> Notes {
        let saved = self.evidence().hashes_for(branch, self.recording());
        Notes {
            is_current: saved.is_empty() || self.has_current_rules(),
            fresh: Hashes::new(),
            saved,
        }
    }

    fn has_current_rules(&self) -> bool {
        self.evidence().rules_version == Some(self.game().rules_version())
    }

    /// Evidence of a drift is written back as it was read, and nothing new is mixed with it.
    fn stamp_of(&self, branches: Vec<Notes>) -> Stamp {
        let evidence = self.evidence();
        let is_recorded_anew =
            evidence.has_hashes() && branches.iter().all(|it| it.saved.is_empty());
        if (self.scene_has_changed() && !is_recorded_anew)
            || branches.iter().any(|it| !it.is_current)
        {
            return Stamp {
                rules_version: evidence.rules_version,
                scene: evidence.scene,
                states: branches.into_iter().map(|notes| notes.saved).collect(),
            };
        }
        let merged = |mut notes: Notes| {
            // An earlier end is no longer worth a hash once a later frame has one.
            let end = notes.fresh.last_key_value().map_or(0, |(&frame, _)| frame);
            notes
                .saved
                .retain(|&frame, _| is_due(frame) || frame >= end);
            notes.fresh.append(&mut notes.saved);
            notes.fresh
        };
        Stamp {
            rules_version: Some(self.game().rules_version()),
            scene: self.scene_digest(),
            states: branches.into_iter().map(merged).collect(),
        }
    }
}

/// What is known of the states of one branch.
struct Notes {
    saved: Hashes,
    /// None if the branch has drifted.
    fresh: Hashes,
    /// Whether the saved hashes are known to stand under the present rules.
    is_current: bool,
}
