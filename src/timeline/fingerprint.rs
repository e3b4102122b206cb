//! Notices when a recording no longer plays as it did when it was saved.

use std::collections::BTreeMap;
use std::hash::Hasher;

use fnv::FnvHasher;

use super::replay::Timeline;
use crate::engine::World;
use crate::engine::field::digest;

/// States are hashed at powers of two from the first of these frames, then at every multiple of the
/// second, so that short and long recordings both get a few.
const FIRST_HASHED: usize = 16;
const HASH_SPACING: usize = 4096;

/// Saving replays at most this many updates to hash the last frame.
const MAX_REPLAY_TO_SAVE: usize = 5000;

/// What a saved recording notes of its scene and its replay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub(super) scene: Option<u64>,
    pub(super) states: BTreeMap<usize, u64>,
}

/// A way in which a recording is not what it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Drift {
    /// The scene's starting state or geometry differs.
    #[error("the scene has changed since this recording was saved")]
    Scene,
    /// A state differs, and all those hashed before it agree.
    #[error(
        "the replay no longer matches the one that was saved: it parts from it in frames {first} to {last}"
    )]
    Replay {
        /// The first frame that can differ.
        first: usize,
        /// The first hashed frame that does.
        last: usize,
    },
}

#[derive(Default)]
pub(super) struct Fingerprint {
    scene: Option<u64>,
    /// Hashes from the file that the replay has not reached yet.
    expected: BTreeMap<usize, u64>,
    seen: BTreeMap<usize, u64>,
    first_unproven: usize,
    unreported: Vec<Drift>,
}

impl Fingerprint {
    pub fn offer(&mut self, frame: usize, world: &dyn World) {
        let is_due = frame >= FIRST_HASHED
            && (frame.is_power_of_two() || frame.is_multiple_of(HASH_SPACING));
        if is_due {
            self.seen.entry(frame).or_insert_with(|| digest(world));
        }
        match self.expected.remove(&frame) {
            None => {}
            Some(hash) if hash == digest(world) => self.first_unproven = frame + 1,
            Some(_) => {
                let drift = Drift::Replay {
                    first: self.first_unproven,
                    last: frame,
                };
                self.unreported.push(drift);
                self.expected.clear();
            }
        }
    }

    pub fn invalidate_from(&mut self, frame: usize) {
        self.expected.split_off(&frame);
        self.seen.split_off(&frame);
    }
}

impl Timeline {
    /// Has the scene and the replay checked against a file's notes. Nothing has been replayed yet.
    pub(super) fn expect_stamp(&mut self, stamp: Stamp) {
        if stamp
            .scene
            .is_some_and(|saved| saved != self.scene_digest())
        {
            self.fingerprint.unreported.push(Drift::Scene);
        }
        self.fingerprint.expected = stamp.states;
    }

    /// What the replay so far has shown to differ from when it was saved. Each is told once.
    pub fn take_drift(&mut self) -> Vec<Drift> {
        std::mem::take(&mut self.fingerprint.unreported)
    }

    /// Replays as far as the saved hashes go, so that [`Self::take_drift`] is the whole story.
    pub fn verify(&mut self) {
        if let Some((&frame, _)) = self.fingerprint.expected.last_key_value() {
            self.state_at(frame);
        }
    }

    /// The notes for a file, with the last frame's hash unless that is a long replay away.
    pub(super) fn stamp(&mut self) -> Stamp {
        let last = self.recording().current.last_frame();
        let is_near = last - self.cached_frame_before(last) <= MAX_REPLAY_TO_SAVE;
        let end = is_near.then(|| (last, digest(self.state_at(last).as_ref())));
        let mut stamp = self.quick_stamp();
        stamp.states.extend(end);
        stamp
    }

    /// The notes that need no replay.
    pub(super) fn quick_stamp(&mut self) -> Stamp {
        let mut states = self.fingerprint.expected.clone();
        states.extend(&self.fingerprint.seen);
        let scene = Some(self.scene_digest());
        Stamp { scene, states }
    }

    /// Covers what the scene file means and not how it is written, so a new comment changes nothing.
    fn scene_digest(&mut self) -> u64 {
        let known = self.fingerprint.scene;
        let digest = known.unwrap_or_else(|| {
            let mut hasher = FnvHasher::with_key(digest(self.scene()));
            self.scene().scenery().hash_corners(&mut hasher);
            hasher.finish()
        });
        *self.fingerprint.scene.insert(digest)
    }
}
