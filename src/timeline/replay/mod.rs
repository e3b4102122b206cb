//! The state of any frame of a recording, by replay from keyframes.

pub(crate) mod drift;
pub(crate) mod keyframes;
pub(crate) mod locate;
mod playhead;
pub(crate) mod series;
mod stamp;
mod stretches;
pub(crate) mod survey;
pub(crate) mod tour;
pub(crate) mod unfinished;

use std::ops::{ControlFlow, RangeInclusive};

use self::drift::Fingerprint;
use self::keyframes::Keyframes;
pub(crate) use self::playhead::Playhead;
use self::series::Gathered;
use self::unfinished::Unfinished;
use super::recording::Recording;
use super::recording::branch::{Branch, EditId, Refusals};
use super::recording::patch::Patch;
use super::recording::source::Source;
use crate::engine::{Detail, Game, Observer, Report, World};
use crate::system::files::{Target, WriteError};

/// The memory that all caches of a recording share.
pub const DEFAULT_BUDGET_BYTES: usize = 512 << 20;

// Shares of the budget, in sixteenths. There can be two detached timelines, a ghost's and a job's,
// and the last sixteenth is left for the survey.
const KEYFRAME_SHARE: usize = 11;
const SERIES_SHARE: usize = 2;
const DETACHED_SHARE: usize = 1;

const fn share(budget_bytes: usize, sixteenths: usize) -> usize {
    budget_bytes / 16 * sixteenths
}

/// A recording with the cache that makes its frames quick to reach.
pub struct Timeline {
    recording: Recording,
    scene: Box<dyn World>,
    budget_bytes: usize,
    keyframes: Keyframes,
    unfinished: Unfinished,
    pub(in crate::timeline) gathered: Gathered,
    pub(in crate::timeline) fingerprint: Fingerprint,
    revision: usize,
    /// Changes, as the revision before each and the first frame that it altered. One is dropped
    /// when a later one reaches as far back, so both numbers rise.
    invalidations: Vec<(usize, usize)>,
}

/// One update, replayed with an observer.
#[non_exhaustive]
pub struct Explanation {
    /// The state the update began with: the frame before.
    pub before: Box<dyn World>,
    /// What the update did. It is empty at frame 0, which no update led to.
    pub report: Report,
}

impl Explanation {
    /// The state that a stage began with.
    pub fn state_before(&self, stage: usize) -> &dyn World {
        let previous = stage.checked_sub(1).and_then(|i| self.state_after(i));
        previous.unwrap_or(self.before.as_ref())
    }

    /// The state that a stage left, if states were captured.
    pub fn state_after(&self, stage: usize) -> Option<&dyn World> {
        self.report.stages.get(stage)?.state_after.as_deref()
    }
}

impl Timeline {
    /// A timeline for a recording whose scene has been loaded.
    pub fn new(scene: Box<dyn World>, mut recording: Recording) -> Self {
        keep_markers(&mut recording, scene.as_ref());
        Self {
            recording,
            scene,
            budget_bytes: DEFAULT_BUDGET_BYTES,
            keyframes: Keyframes::new(share(DEFAULT_BUDGET_BYTES, KEYFRAME_SHARE)),
            gathered: Gathered::new(share(DEFAULT_BUDGET_BYTES, SERIES_SHARE)),
            fingerprint: Fingerprint::default(),
            unfinished: Unfinished::default(),
            revision: 0,
            invalidations: Vec::new(),
        }
    }

    /// A timeline of its own for one branch of this scene, to draw as a ghost or to hand to another
    /// thread. It takes a share of the memory budget.
    pub fn detach(&self, branch: &Branch) -> Self {
        let mut timeline = self.fresh(branch.clone());
        timeline.fingerprint = self.fingerprint.detached();
        timeline
    }

    /// As [`Self::detach`], for play that the recording's saved hashes have nothing to do with.
    pub(crate) fn fresh(&self, branch: Branch) -> Self {
        let mut recording = Recording::new(self.recording.scene.clone());
        (recording.choices, recording.current) = (self.recording.choices.clone(), branch);
        self.beside(self.scene.snapshot(), recording)
    }

    /// Writes a recording that no session has. Gives the digest of its text.
    pub(crate) fn save_alone(mut self, about: &str, target: &Target) -> Result<u64, WriteError> {
        about.clone_into(&mut self.recording.about);
        let stamp = self.stamp();
        super::recording::file::write(&self.recording, self.game(), &stamp, None, target)
    }

    /// As [`Self::detach`] for the current branch, with as many of its keyframes as fit.
    pub(in crate::timeline) fn detach_current(&self) -> Self {
        let mut timeline = self.detach(&self.recording.current);
        timeline.keyframes.copy_from(&self.keyframes);
        timeline
    }

    /// Another timeline that lives on a share of this one's memory budget.
    pub(in crate::timeline) fn beside(&self, scene: Box<dyn World>, recording: Recording) -> Self {
        let mut timeline = Self::new(scene, recording);
        timeline.set_cache_budget(share(self.budget_bytes, DETACHED_SHARE));
        timeline
    }

    /// Puts another scene under the recording, and drops all that was computed from the old one.
    pub(in crate::timeline) fn replace_scene(&mut self, source: Source, scene: Box<dyn World>) {
        (self.recording.scene, self.recording.choices) = (source.scene, source.choices);
        keep_markers(&mut self.recording, scene.as_ref());
        self.scene = scene;
        self.set_cache_budget(self.budget_bytes);
        self.forget_scene_digest();
        self.note_change(0);
    }

    /// Sets the memory that caches may use, and drops what they hold.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.budget_bytes = bytes;
        self.unfinished = Unfinished::default();
        self.keyframes = Keyframes::new(share(bytes, KEYFRAME_SHARE));
        self.gathered = Gathered::new(share(bytes, SERIES_SHARE));
    }

    /// About how much memory the keyframes and series take.
    pub fn cache_bytes(&self) -> usize {
        self.keyframes.bytes() + self.gathered.bytes()
    }

    /// The recording.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The scene as loaded, before frame 0's edits.
    pub fn scene(&self) -> &dyn World {
        self.scene.as_ref()
    }

    /// The engine.
    pub fn game(&self) -> &'static Game {
        self.scene.game()
    }

    /// A number that grows whenever the state of some frame changes.
    pub(crate) fn revision(&self) -> usize {
        self.revision
    }

    /// The first frame whose state has changed since a revision, for caches kept elsewhere.
    pub(crate) fn first_change_since(&self, revision: usize) -> Option<usize> {
        let earlier = self.invalidations.partition_point(|(at, _)| *at < revision);
        self.invalidations.get(earlier).map(|(_, frame)| *frame)
    }

    fn note_change(&mut self, frame: usize) {
        let kept = self.invalidations.partition_point(|(_, at)| *at < frame);
        self.invalidations.truncate(kept);
        self.invalidations.push((self.revision, frame));
        self.revision += 1;
    }

    /// The state at a frame, or at the last one if that comes first.
    pub fn state_at(&mut self, frame: usize) -> Box<dyn World> {
        self.playhead_at(frame).state
    }

    /// As [`Self::state_at`], to step on from.
    pub(crate) fn playhead_at(&mut self, frame: usize) -> Playhead {
        let frame = frame.min(self.recording.current.last_frame());
        let mut playhead = self.playhead_before(frame);
        while playhead.frame < frame {
            self.advance(&mut playhead, &mut Observer::off());
        }
        self.keyframes.keep_latest(frame, playhead.state.as_ref());
        playhead
    }

    /// As [`Self::state_at`], for a frame whose edits or freezes are about to change.
    pub(in crate::timeline) fn state_to_edit(&mut self, frame: usize) -> Box<dyn World> {
        if self
            .unfinished
            .furthest()
            .is_some_and(|(at, ..)| at == frame)
        {
            return self.state_at(frame);
        }
        let before = frame.checked_sub(1).map(|before| self.playhead_at(before));
        self.unfinished = Unfinished::of_frame(frame);
        let Some(mut playhead) = before else {
            return self.first_playhead().0.state;
        };
        self.advance(&mut playhead, &mut Observer::off());
        playhead.state
    }

    /// Shows `visit` each frame of a range with the report of the update that led to it, until it
    /// breaks off or the recording ends.
    pub fn scan(
        &mut self,
        frames: RangeInclusive<usize>,
        detail: Detail,
        mut visit: impl FnMut(usize, &dyn World, &Report) -> ControlFlow<()>,
    ) {
        let _ = self.try_scan(frames, detail, |frame, world, report| {
            visit(frame, world, report).continue_value().ok_or(())
        });
    }

    /// As [`Self::scan`], until `visit` fails.
    pub(crate) fn try_scan<E>(
        &mut self,
        frames: RangeInclusive<usize>,
        detail: Detail,
        mut visit: impl FnMut(usize, &dyn World, &Report) -> Result<(), E>,
    ) -> Result<(), E> {
        let (first, last) = (*frames.start(), self.recording.current.last_frame());
        let last = last.min(*frames.end());
        if first > last {
            return Ok(());
        }
        let mut playhead = self.playhead_at(first.saturating_sub(1));
        if first == 0 {
            visit(0, playhead.state.as_ref(), &Report::default())?;
        }
        while playhead.frame < last {
            let mut observer = Observer::new(detail);
            self.advance(&mut playhead, &mut observer);
            visit(
                playhead.frame,
                playhead.state.as_ref(),
                &observer.into_report(),
            )?;
        }
        self.keyframes.keep_latest(last, playhead.state.as_ref());
        Ok(())
    }

    /// Replays the update that led to a frame.
    pub fn explain(&mut self, frame: usize, detail: Detail) -> Explanation {
        let mut playhead = self.playhead_at(frame.saturating_sub(1));
        let before = playhead.state.snapshot();
        let mut observer = Observer::new(detail);
        let input = frame
            .checked_sub(1)
            .and_then(|i| self.recording.current.inputs.get(i));
        if let Some(input) = input {
            playhead.update(input, &mut observer);
        }
        let report = observer.into_report();
        Explanation { before, report }
    }

    /// The latest frame at or before this one that needs no replay.
    pub(in crate::timeline) fn cached_frame_before(&self, frame: usize) -> usize {
        let kept = self.keyframes.nearest(frame).map_or(0, |(at, _)| at);
        let edited = self.unfinished.furthest().filter(|(at, ..)| *at <= frame);
        edited.map_or(kept, |(at, ..)| at.max(kept))
    }

    /// The state of [`Self::cached_frame_before`].
    pub(in crate::timeline) fn playhead_before(&mut self, frame: usize) -> Playhead {
        let kept = self.keyframes.nearest(frame);
        if let Some((at, done, state)) = self.unfinished.furthest()
            && at <= frame
            && kept.is_none_or(|(kept, _)| kept < at)
        {
            let mut playhead = Playhead::new(at, state.snapshot());
            self.finish_frame(&mut playhead, done);
            return playhead;
        }
        if let Some((frame, state)) = kept {
            self.gathered.offer(frame, state);
            return Playhead::new(frame, state.snapshot());
        }
        self.first_playhead().0
    }

    /// Frame 0, computed afresh.
    pub(in crate::timeline) fn first_playhead(&mut self) -> (Playhead, Refusals) {
        let mut playhead = Playhead::new(0, self.scene.snapshot());
        let refusals = self.finish_frame(&mut playhead, 0);
        (playhead, refusals)
    }

    /// Runs one update. The playhead is before the last frame.
    pub(in crate::timeline) fn advance(
        &mut self,
        playhead: &mut Playhead,
        observer: &mut Observer,
    ) -> Refusals {
        self.advance_showing(playhead, observer, |_| {})
    }

    /// As [`Self::advance`], and shows `see` the state before the new frame's edits and freezes.
    pub(in crate::timeline) fn advance_showing(
        &mut self,
        playhead: &mut Playhead,
        observer: &mut Observer,
        see: impl FnOnce(&dyn World),
    ) -> Refusals {
        let input = &self.recording.current.inputs[playhead.frame];
        playhead.update(input, observer);
        see(playhead.state.as_ref());
        self.finish_frame(playhead, 0)
    }

    /// Changes the recording. Returns the patch that takes it back, and the first frame altered.
    pub(in crate::timeline) fn patch(&mut self, patch: Patch) -> (Patch, Option<usize>) {
        let changed = patch.first_frame_changed(&self.recording);
        if let Some(frame) = changed {
            self.keyframes.invalidate_from(frame);
            self.gathered.invalidate_from(frame);
            self.fingerprint.invalidate_from(frame);
            self.unfinished.invalidate_from(frame, patch.edits_kept());
            self.note_change(frame);
        }
        (patch.apply(&mut self.recording), changed)
    }

    /// The state has had `done` of the frame's edits already.
    fn finish_frame(&mut self, playhead: &mut Playhead, done: usize) -> Refusals {
        let frame = playhead.frame;
        self.unfinished.offer(frame, done, playhead.state.as_ref());
        let refusals = playhead.finish_from(&self.recording.current, done, |id, state| {
            if let EditId::Edit { index, .. } = id {
                self.unfinished.offer(frame, index + 1, state);
            }
        });
        let state = playhead.state.as_ref();
        self.keyframes.offer(frame, state);
        self.gathered.offer(frame, state);
        self.witness(frame, state);
        refusals
    }
}

/// Notes where the import put the start, so that the next import puts it there too.
fn keep_markers(recording: &mut Recording, scene: &dyn World) {
    if let Some(mesh) = &scene.contents().mesh {
        recording.choices.markers.clone_from(&mesh.markers);
        recording.choices.origin = mesh.origin;
    }
}
