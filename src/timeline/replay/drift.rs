//! Notices when a recording no longer plays as it did when it was saved.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::Timeline;
use crate::engine::field::digest;
use crate::engine::{Correction, Detail, World};
use crate::timeline::recording::evidence::{Evidence, Hashes, SceneDigest, Stamp};

/// States are hashed at powers of two from the first of these frames, then at every multiple of the
/// second, so that short and long recordings both get a few.
const FIRST_HASHED: usize = 16;
pub(in crate::timeline) const HASH_SPACING: usize = 4096;

/// A way in which a recording is not what it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Drift {
    /// Something in the scene that can affect a replay differs.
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
    /// Its hashes agree once what a corrected rule leaves in every state is set aside.
    #[error("its hashes have moved only because a release corrected a rule: {0}")]
    Recounted(&'static str),
    /// A state differs where a corrected rule comes into play, so later hashes say nothing.
    #[error(
        "from frame {frame} it can play differently, because a release corrected a rule: {rule}"
    )]
    Corrected {
        /// The first frame at which the rule can have made a difference.
        frame: usize,
        /// The rule as it now is.
        rule: &'static str,
    },
}

/// How far the replay of a branch agrees with what was saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// How many hashes hold for the branch.
    pub saved: usize,
    /// How many of the first of them the replay has matched.
    pub matched: usize,
    /// The frame of the last of those.
    pub frame: usize,
    /// Why the rest do not match, or else what was set aside.
    pub drift: Option<Drift>,
}

/// What a timeline shares with those detached from it, so that none replays a drift untold.
#[derive(Default)]
struct Case {
    evidence: Evidence,
    /// Each drift that was found, and whether it has been taken.
    found: Mutex<Vec<(Drift, bool)>>,
}

impl Case {
    fn found(&self) -> MutexGuard<'_, Vec<(Drift, bool)>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, drift: Drift) {
        let mut found = self.found();
        if found.iter().all(|(known, _)| *known != drift) {
            found.push((drift, false));
        }
    }
}

#[derive(Default)]
pub(in crate::timeline) struct Fingerprint {
    case: Arc<Case>,
    scene: Arc<OnceLock<SceneDigest>>,
    /// Each state's hash, and what it would have been under the rules of the evidence.
    seen: BTreeMap<usize, (u64, u64)>,
    /// The evidence that holds for the current branch, once it is known.
    expected: Option<Hashes>,
    /// The frame of a hash that does not match, and why.
    mismatch: Option<(usize, Drift)>,
}

impl Fingerprint {
    /// For another timeline of the same scene.
    pub fn detached(&self) -> Self {
        Self {
            case: self.case.clone(),
            scene: self.scene.clone(),
            ..Self::default()
        }
    }

    /// Says whether there is now a saved hash to hold it against.
    fn offer(&mut self, frame: usize, world: &dyn World) -> bool {
        let is_saved = self.case.evidence.has_hash_at(frame);
        if !(is_saved || is_due(frame)) || self.seen.contains_key(&frame) {
            return false;
        }
        let now = digest(world);
        let is_known = |hash: &u64| self.case.evidence.has_hash(frame, *hash);
        let is_open = is_saved && self.mismatch.is_none() && !is_known(&now);
        let guessers = self
            .corrections(world)
            .filter_map(|it| it.guess_old)
            .filter(|_| is_open);
        let mut guesses = guessers.flat_map(|guess| {
            (0..).map_while(move |number| {
                let mut old = world.snapshot();
                guess(old.as_mut(), number).then(|| digest(old.as_ref()))
            })
        });
        let then = guesses.find(is_known).unwrap_or(now);
        self.seen.insert(frame, (now, then));
        is_saved
    }

    /// The hashes of the states that were kept, by rising frame.
    pub fn hashes(&self) -> impl Iterator<Item = (usize, u64)> {
        self.seen.iter().map(|(&frame, &(now, _))| (frame, now))
    }

    pub fn invalidate_from(&mut self, frame: usize) {
        self.seen.split_off(&frame);
        self.mismatch.take_if(|(at, _)| *at >= frame);
        // Finding them reads the whole branch, and a change beyond the last alters none.
        if self.case.evidence.reaches(frame) {
            self.expected = None;
        }
    }

    /// Those made since the evidence was.
    fn corrections(&self, world: &dyn World) -> impl Iterator<Item = &'static Correction> + use<> {
        let then = self.case.evidence.rules_version.unwrap_or(u32::MAX);
        (world.game().corrections.iter()).filter(move |it| it.rules_version > then)
    }
}

pub(super) fn is_due(frame: usize) -> bool {
    frame >= FIRST_HASHED && (frame.is_power_of_two() || frame.is_multiple_of(HASH_SPACING))
}

impl Timeline {
    /// Has the scene and the replay checked against a file's notes from now on.
    pub(in crate::timeline) fn expect_stamp(&mut self, stamp: Stamp) {
        let evidence = Evidence::new(stamp, self.recording());
        let old = std::mem::take(&mut self.fingerprint);
        // What has been told of evidence that was kept need not be told again.
        let is_kept = (evidence.rules_version, evidence.scene)
            == (old.case.evidence.rules_version, old.case.evidence.scene);
        let mut found = old.case.found().clone();
        found.retain(|_| is_kept && evidence.rules_version.is_some());
        let found = Mutex::new(found);
        self.fingerprint = Fingerprint {
            case: Arc::new(Case { evidence, found }),
            scene: old.scene,
            seen: old.seen,
            ..Fingerprint::default()
        };
        self.judge_scene();
    }

    /// Holds a scene that has just been loaded against the same evidence.
    pub(in crate::timeline) fn forget_scene_digest(&mut self) {
        self.fingerprint = Fingerprint {
            case: self.fingerprint.case.clone(),
            ..Fingerprint::default()
        };
        self.judge_scene();
    }

    pub(super) fn evidence(&self) -> &Evidence {
        &self.fingerprint.case.evidence
    }

    fn judge_scene(&self) {
        if self.scene_has_changed() {
            self.fingerprint.case.note(Drift::Scene);
        }
    }

    /// Whether the scene is not what it was when the recording was saved.
    pub fn scene_has_changed(&self) -> bool {
        let evidence = self.evidence();
        evidence.is_about(self.recording())
            && evidence.scene != SceneDigest::default()
            && evidence.scene.contradicts(self.scene_digest())
    }

    pub(in crate::timeline) fn scene_digest(&self) -> SceneDigest {
        *self
            .fingerprint
            .scene
            .get_or_init(|| SceneDigest::of(self.scene()))
    }

    /// Takes note of a frame that has just been computed.
    pub(in crate::timeline) fn witness(&mut self, frame: usize, state: &dyn World) {
        if self.fingerprint.offer(frame, state)
            && let Some(drift) = self.agreement().drift
        {
            self.fingerprint.case.note(drift);
        }
    }

    /// What the replay so far has shown to differ from when it was saved. Each is told once.
    pub fn take_drift(&mut self) -> Vec<Drift> {
        let mut found = self.fingerprint.case.found();
        let untold = |(drift, is_told): &mut (Drift, bool)| {
            (!std::mem::replace(is_told, true)).then_some(*drift)
        };
        found.iter_mut().filter_map(untold).collect()
    }

    /// Replays as far as the saved hashes go, so that [`Self::take_drift`] is the whole story.
    pub fn verify(&mut self) {
        self.verify_through(usize::MAX);
    }

    /// Replays as far as the first saved hash at or after a frame, since only that can tell whether
    /// the frames up to it have drifted.
    pub(crate) fn verify_through(&mut self, frame: usize) {
        let mut frames = Vec::from_iter(self.expected().keys().copied());
        frames.truncate(frames.partition_point(|saved| *saved < frame) + 1);
        for frame in frames {
            if !self.fingerprint.seen.contains_key(&frame) {
                let state = self.state_at(frame);
                self.witness(frame, state.as_ref());
            }
        }
    }

    /// How the current branch agrees with the saved hashes, as far as it has been replayed.
    pub fn agreement(&mut self) -> Agreement {
        let expected = self.expected().clone();
        let mut agreement = Agreement {
            saved: expected.len(),
            ..Agreement::default()
        };
        for (frame, saved) in expected {
            let Some(&(now, then)) = self.fingerprint.seen.get(&frame) else {
                break;
            };
            if saved != now && saved != then {
                let first = agreement.frame + usize::from(agreement.matched > 0);
                agreement.drift = Some(self.mismatch(first, frame));
                break;
            }
            if saved != now {
                let mut corrections = self.fingerprint.corrections(self.scene());
                let guessed = corrections.find(|it| it.guess_old.is_some());
                agreement.drift = guessed.map(|it| Drift::Recounted(it.what));
            }
            (agreement.matched, agreement.frame) = (agreement.matched + 1, frame);
        }
        agreement
    }

    pub(super) fn expected(&mut self) -> &Hashes {
        let expected = self.fingerprint.expected.take().unwrap_or_else(|| {
            let recording = self.recording();
            self.evidence().hashes_for(&recording.current, recording)
        });
        self.fingerprint.expected.insert(expected)
    }

    /// Blames a corrected rule only if one comes into play in the frames where the replay parts.
    fn mismatch(&mut self, first: usize, last: usize) -> Drift {
        if let Some((_, drift)) = self.fingerprint.mismatch.filter(|(at, _)| *at == last) {
            return drift;
        }
        let is_same_scene = !self.scene_has_changed();
        let corrections = self.fingerprint.corrections(self.scene());
        let corrections: Vec<_> = corrections
            .filter(|it| is_same_scene || it.changes_scene)
            .collect();
        let mut drift = Drift::Replay { first, last };
        if !corrections.is_empty() {
            let mut before = match first.checked_sub(1) {
                Some(frame) => self.state_at(frame),
                None => self.scene().snapshot(),
            };
            self.scan(first..=last, Detail::Off, |frame, now, _| {
                if let Some(it) = corrections
                    .iter()
                    .find(|it| (it.can_show)(before.as_ref(), now))
                {
                    drift = Drift::Corrected {
                        frame,
                        rule: it.what,
                    };
                    return ControlFlow::Break(());
                }
                before = now.snapshot();
                ControlFlow::Continue(())
            });
        }
        self.fingerprint.mismatch.insert((last, drift)).1
    }
}
