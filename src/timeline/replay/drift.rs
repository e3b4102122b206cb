//! Notices when a recording no longer plays as it did when it was saved.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Timeline;
use crate::engine::field::digest;
use crate::engine::{Correction, Detail, World};
use crate::timeline::recording::branch::Branch;
use crate::timeline::recording::evidence::{Evidence, Hashes, SceneDigest, Stamp};

/// States are hashed at powers of two from the first of these frames, then at every multiple of the
/// second, so that short and long recordings both get a few.
const FIRST_HASHED: usize = 16;
pub(in crate::timeline) const HASH_SPACING: usize = 4096;

/// Saving replays at most this many updates to hash the last frame, and as many again for the
/// other branches together.
const MAX_REPLAY_TO_SAVE: usize = 50_000;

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
    /// The latest frame that any of them has computed.
    reached: AtomicUsize,
    /// Each drift that was found, and whether it has been taken.
    found: Mutex<Vec<(Drift, bool)>>,
}

impl Case {
    fn note(&self, drift: Drift) {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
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
        self.case.reached.fetch_max(frame, Ordering::Relaxed);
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

fn is_due(frame: usize) -> bool {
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
        let mut found = old
            .case
            .found
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        found.retain(|_| is_kept && evidence.rules_version.is_some());
        self.fingerprint = Fingerprint {
            case: Arc::new(Case {
                evidence,
                found: Mutex::new(found),
                reached: AtomicUsize::new(0),
            }),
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

    fn judge_scene(&self) {
        if self.scene_has_changed() {
            self.fingerprint.case.note(Drift::Scene);
        }
    }

    /// Whether the scene is not what it was when the recording was saved.
    pub fn scene_has_changed(&self) -> bool {
        let evidence = &self.fingerprint.case.evidence;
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
        let found = self.fingerprint.case.found.lock();
        let mut found = found.unwrap_or_else(PoisonError::into_inner);
        let untold = |(drift, is_told): &mut (Drift, bool)| {
            (!std::mem::replace(is_told, true)).then_some(*drift)
        };
        found.iter_mut().filter_map(untold).collect()
    }

    /// Replays as far as the saved hashes go, so that [`Self::take_drift`] is the whole story.
    pub fn verify(&mut self) {
        self.verify_through(usize::MAX);
    }

    /// Replays on to the next saved hash, since only that can tell if the frames so far have drifted.
    pub(crate) fn verify_replayed(&mut self) {
        if let reached @ 1.. = self.fingerprint.case.reached.load(Ordering::Relaxed) {
            self.verify_through(reached);
        }
    }

    /// Replays as far as the first saved hash at or after a frame.
    pub(in crate::timeline) fn verify_through(&mut self, frame: usize) {
        let last = self
            .expected()
            .range(frame..)
            .next()
            .map_or(frame, |(&next, _)| next);
        let frames: Vec<_> = self
            .expected()
            .range(..=last)
            .map(|(&frame, _)| frame)
            .collect();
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

    fn expected(&mut self) -> &Hashes {
        let expected = self.fingerprint.expected.take().unwrap_or_else(|| {
            let recording = self.recording();
            (self.fingerprint.case.evidence).hashes_for(&recording.current, recording)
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
        branches.extend(
            self.recording()
                .others
                .iter()
                .map(|it| self.saved_notes(it)),
        );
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
            .seen
            .iter()
            .map(|(&frame, &(now, _))| (frame, now));
        let seen = seen.filter(|&(frame, _)| is_due(frame)).chain(end);
        let is_sound = agreement.drift.is_none();
        Notes {
            is_current: self.has_current_rules() || (is_sound && agreement.matched == saved.len()),
            fresh: seen.filter(|_| is_sound).collect(),
            saved,
        }
    }

    fn saved_notes(&self, branch: &Branch) -> Notes {
        let saved = (self.fingerprint.case.evidence).hashes_for(branch, self.recording());
        Notes {
            is_current: saved.is_empty() || self.has_current_rules(),
            fresh: Hashes::new(),
            saved,
        }
    }

    fn has_current_rules(&self) -> bool {
        self.fingerprint.case.evidence.rules_version == Some(self.game().rules_version())
    }

    /// Evidence of a drift is written back as it was read, and nothing new is mixed with it.
    fn stamp_of(&self, branches: Vec<Notes>) -> Stamp {
        let evidence = &self.fingerprint.case.evidence;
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
        let merged = |Notes {
                          saved, mut fresh, ..
                      }| {
            // An earlier end is no longer worth a hash once a later frame has one.
            let end = fresh.last_key_value().map_or(0, |(&frame, _)| frame);
            fresh.extend(
                saved
                    .into_iter()
                    .filter(|&(frame, _)| is_due(frame) || frame >= end),
            );
            fresh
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
