//! What a saved recording notes of its scene and its replay.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use fnv::FnvHasher;

use super::Recording;
use super::branch::Branch;
use super::source::Source;
use crate::engine::World;
use crate::engine::field::digest;

/// The hashes of some states of one branch, by frame.
pub(in crate::timeline) type Hashes = BTreeMap<usize, u64>;

/// The notes as a file holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    /// The engine's when they were made; none if there are no notes.
    pub(in crate::timeline) rules_version: Option<u32>,
    pub(in crate::timeline) scene: SceneDigest,
    /// For the current branch, then for each of the others.
    pub(in crate::timeline) states: Vec<Hashes>,
}

/// Covers what a scene means and not how it is written, so a new comment changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::timeline) struct SceneDigest {
    /// Of the starting state and the corners of the scenery.
    pub shape: Option<u64>,
    /// Of all else that an update reads. Version 1 of the format lacks it.
    pub data: Option<u64>,
}

impl SceneDigest {
    pub fn of(scene: &dyn World) -> Self {
        let mut hasher = FnvHasher::with_key(digest(scene));
        scene.scenery().hash_corners(&mut hasher);
        Self {
            shape: Some(hasher.finish()),
            data: Some(scene.data_digest()),
        }
    }

    /// Whether a part that both have differs.
    pub fn contradicts(self, other: Self) -> bool {
        let differs = |one: Option<u64>, other| one.zip(other).is_some_and(|(a, b)| a != b);
        differs(self.shape, other.shape) || differs(self.data, other.data)
    }
}

/// The notes, each tied to the play that led to it. So a hash holds for any branch that plays alike
/// up to its frame, and holds again once an edit before it is undone.
#[derive(Default)]
pub(in crate::timeline) struct Evidence {
    pub rules_version: Option<u32>,
    pub scene: SceneDigest,
    /// None if there are no notes.
    source: Option<Source>,
    /// By frame, the state's hash for each digest of a play.
    states: BTreeMap<usize, BTreeMap<u64, u64>>,
}

impl Evidence {
    pub fn new(stamp: Stamp, recording: &Recording) -> Self {
        let mut states = BTreeMap::<_, BTreeMap<_, _>>::new();
        let branches = [&recording.current].into_iter().chain(&recording.others);
        for (branch, hashes) in branches.zip(&stamp.states) {
            for (frame, play) in plays(branch, hashes.keys().copied()) {
                states
                    .entry(frame)
                    .or_default()
                    .entry(play)
                    .or_insert(hashes[&frame]);
            }
        }
        Self {
            rules_version: stamp.rules_version,
            scene: stamp.scene,
            source: stamp.rules_version.map(|_| Source::of(recording)),
            states,
        }
    }

    /// Whether it is about this recording's scene, as the user has adjusted it.
    pub fn is_about(&self, recording: &Recording) -> bool {
        let is_same = |it: &Source| it.scene == recording.scene && it.choices == recording.choices;
        self.source.as_ref().is_some_and(is_same)
    }

    pub fn has_hashes(&self) -> bool {
        !self.states.is_empty()
    }

    pub fn has_hash_at(&self, frame: usize) -> bool {
        self.states.contains_key(&frame)
    }

    /// Whether any play had this hash at a frame.
    pub fn has_hash(&self, frame: usize, hash: u64) -> bool {
        (self.states.get(&frame)).is_some_and(|plays| plays.values().any(|it| *it == hash))
    }

    /// The hashes that hold for a branch.
    pub fn hashes_for(&self, branch: &Branch, recording: &Recording) -> Hashes {
        let frames = self
            .states
            .keys()
            .copied()
            .filter(|_| self.is_about(recording));
        let known = |(frame, play)| Some((frame, *self.states[&frame].get(&play)?));
        plays(branch, frames).filter_map(known).collect()
    }

    /// Whether it has a hash of this frame or a later one.
    pub fn reaches(&self, frame: usize) -> bool {
        self.states.range(frame..).next().is_some()
    }
}

/// For each of some rising frames that a branch has, a digest of all that leads to its state.
/// These are never saved.
fn plays(
    branch: &Branch,
    frames: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (usize, u64)> {
    let (mut inputs, mut edits, mut next) = (DefaultHasher::new(), DefaultHasher::new(), 0usize);
    let frames = frames.take_while(|&frame| frame <= branch.last_frame());
    frames.map(move |frame| {
        let since = &branch.inputs[next.saturating_sub(1)..frame];
        since.iter().for_each(|input| input.hash(&mut inputs));
        for (at, made) in branch.edits.range(next..=frame) {
            made.iter()
                .for_each(|edit| (at, edit.to_string()).hash(&mut edits));
        }
        next = frame + 1;
        let mut all = DefaultHasher::new();
        (inputs.finish(), edits.finish()).hash(&mut all);
        for freeze in branch.freezes.iter().filter(|freeze| freeze.frame <= frame) {
            let until = freeze.until.filter(|&until| until <= frame);
            (freeze.frame, until, &freeze.path, freeze.value.to_bits()).hash(&mut all);
        }
        (frame, all.finish())
    })
}
