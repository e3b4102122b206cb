//! An open recording: the cursor, the mode, the held input and undo.

pub(crate) mod adjustment;
pub(crate) mod autosave;
pub(crate) mod command;
pub(crate) mod document;
pub(crate) mod history;
pub(crate) mod leftover;
pub(crate) mod mirror;
pub(crate) mod open;
pub(crate) mod rival;
pub(crate) mod saving;
pub(crate) mod search;

use std::any::Any;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::document::{Document, Opened};
use self::history::History;
use self::mirror::Journal;
use self::search::{Finding, Search};
use super::query::detector::Detector;
use super::recording::Recording;
use super::recording::condition::Condition;
use super::recording::file;
use super::recording::patch::Patch;
use super::recording::source::Source;
use super::replay::{Explanation, Playhead, Timeline};
use crate::engine::{Detail, FileError, Game, Input, Observer, World};
use crate::system::fault::Fault;
use crate::system::files::{Replace, Target, WriteError};
use crate::system::job::Progress;

/// What an update does with the recorded input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// It writes the held input over it.
    Record,
    /// It uses it, and ignores the held input.
    Replay,
}

/// Whether the user has chosen the held timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TimingChoice {
    /// No, so updates keep their recorded timing, and new ones take the last one's.
    None,
    /// Yes, and no update has had it yet.
    Waiting,
    /// Yes, for the take that is going on.
    Used,
}

/// A timeline being worked on. All changes go through [`Session::run`].
pub struct Session {
    timeline: Timeline,
    history: History,
    frame: usize,
    stage: Option<usize>,
    mode: Mode,
    held: Input,
    timing_choice: TimingChoice,
    clipboard: Vec<Input>,
    /// Those of all breakpoints there have been, so that a new one is known without a search.
    triggers_seen: HashSet<Condition>,
    journal: Option<Journal>,
    search: Option<Search>,
    /// The breakpoints as they were last judged while playing, with what they remember.
    sentries: Detector,
    finding: Option<Finding>,
    /// Never read here. `console::execute` is given nothing but a session, and must still know
    /// which actor an earlier line selected.
    pub(crate) console_memory: Option<Box<dyn Any + Send + Sync>>,
    /// The last state computed. It trails `frame` until `catch_up` has finished.
    playhead: Playhead,
    playhead_is_stale: bool,
    explanation: Option<(usize, Arc<Explanation>)>,
    name: String,
    file: Option<PathBuf>,
    /// Of the file's text when it was opened or last saved.
    file_digest: Option<u64>,
    /// None while the work was recovered and has not been saved since.
    saved_serial: Option<u64>,
    reloads: usize,
}

impl Session {
    /// Starts at frame 0, in Replay if there is anything to replay.
    pub fn new(mut document: Document) -> Self {
        let (name, file) = (document.name.clone(), document.file.take());
        let (file_digest, is_recovered) = match &document.opened {
            Opened::Recording(saved) => (saved.file_digest, false),
            Opened::Autosave(saved) => (saved.file_digest, true),
            _ => (None, false),
        };
        let mut session = Self::of_timeline(document.into());
        (session.name, session.file, session.file_digest) = (name, file, file_digest);
        session.saved_serial.take_if(|_| is_recovered);

        session
    }

    /// A session with no file, named after its branch, such as one on [`Timeline::detach`]'s result.
    pub fn of_timeline(mut timeline: Timeline) -> Self {
        let last_input = timeline.recording().current.inputs.last().copied();
        let history = History::default();
        let breakpoints = timeline.recording().breakpoints.iter();
        Self {
            triggers_seen: breakpoints.map(|one| one.on.clone()).collect(),
            journal: None,
            playhead: timeline.playhead_before(0),
            name: timeline.recording().current.name.clone(),
            timeline,
            saved_serial: Some(history.serial()),
            history,
            clipboard: Vec::new(),
            search: None,
            sentries: Detector::default(),
            finding: None,
            console_memory: None,
            frame: 0,
            stage: None,
            mode: last_input.map_or(Mode::Record, |_| Mode::Replay),
            held: Input {
                timing: last_input.unwrap_or_default().timing,
                ..Input::default()
            },
            timing_choice: TimingChoice::None,
            playhead_is_stale: false,
            explanation: None,
            file: None,
            file_digest: None,

            reloads: 0,
        }
    }

    /// Opens what [`open`](crate::timeline::open) opens.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        open::open(path.as_ref()).map(Self::new)
    }

    /// The engine.
    pub fn game(&self) -> &'static Game {
        self.timeline.game()
    }

    /// A short name for what is open.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that the recording was opened from or last saved to.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The recording.
    pub fn recording(&self) -> &Recording {
        self.timeline.recording()
    }

    /// The timeline, for reading other frames. It is mutable because reading fills its cache, and
    /// must not be replaced.
    pub fn timeline(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    /// The current frame.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// The recording's last frame.
    pub fn last_frame(&self) -> usize {
        self.recording().current.last_frame()
    }

    /// The stage of the update into this frame that the stage cursor stands after, if it is in use.
    pub fn stage(&self) -> Option<usize> {
        self.stage
    }

    /// Where an edit made now is recorded: the frame before while the stage cursor is in use.
    pub fn edit_frame(&self) -> usize {
        self.frame - usize::from(self.stage.is_some())
    }

    /// The mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The input that Record writes at the current frame.
    pub fn held(&self) -> Input {
        self.held_at(self.frame)
    }

    fn held_at(&self, frame: usize) -> Input {
        let inputs = &self.recording().current.inputs;
        let near = inputs.get(frame).or(inputs.last());
        let followed = near.filter(|_| self.timing_choice == TimingChoice::None);
        let timing = followed.unwrap_or(&self.held).timing;
        Input {
            timing,
            ..self.held
        }
    }

    /// The input that the next update would get.
    pub(crate) fn next_input(&self) -> Input {
        self.input_at(self.frame)
    }

    /// The input that stepping on from here would give the update after a frame.
    fn input_at(&self, frame: usize) -> Input {
        let recorded = self.recording().current.inputs.get(frame).copied();
        let replayed = recorded.filter(|_| self.mode == Mode::Replay);
        replayed.unwrap_or_else(|| self.held_at(frame))
    }

    /// The state at the current frame, or while the window catches up, at the last one computed.
    pub fn state(&self) -> &dyn World {
        self.playhead.state.as_ref()
    }

    /// The frame that [`Self::state`] belongs to.
    pub(crate) fn computed_frame(&self) -> usize {
        self.playhead.frame
    }

    /// Whether the current frame has still to be computed, or a search is going on.
    pub fn is_catching_up(&self) -> bool {
        self.is_replaying() || self.search.is_some()
    }

    /// Replays toward the current frame, and searches, for as long as `progress` lets it.
    pub fn catch_up(&mut self, progress: &Progress) {
        self.replay(progress);
        if self.search.is_some() && !self.is_replaying() {
            self.pursue_search(progress);
            self.replay(progress);
        }
    }

    fn is_replaying(&self) -> bool {
        self.playhead_is_stale || self.playhead.frame != self.frame
    }

    fn replay(&mut self, progress: &Progress) {
        let usable = self.timeline.cached_frame_before(self.frame)..=self.frame;
        if self.playhead_is_stale || !usable.contains(&self.playhead.frame) {
            self.playhead = self.timeline.playhead_before(self.frame);
            self.playhead_is_stale = false;
        }
        while self.playhead.frame < self.frame
            && progress.report(self.playhead.frame, self.frame).is_ok()
        {
            let observer = &mut Observer::off();
            self.timeline.advance(&mut self.playhead, observer);
        }
    }

    /// The update that led to the computed frame, with its probes and the state after each stage.
    pub fn explanation(&mut self) -> Arc<Explanation> {
        let frame = self.playhead.frame;
        match &self.explanation {
            Some((explained, explanation)) if *explained == frame => explanation.clone(),
            _ => {
                let explanation = Arc::new(self.timeline.explain(frame, Detail::States));
                self.explanation.insert((frame, explanation)).1.clone()
            }
        }
    }

    /// The state at the stage cursor, or [`Self::state`] when that is not in use.
    pub(crate) fn viewed_state(&mut self) -> Box<dyn World> {
        let stage = self.stage;
        let at_stage = stage.and_then(|i| self.explanation().state_after(i).map(World::snapshot));
        at_stage.unwrap_or_else(|| self.state().snapshot())
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Whether the recording has changed since it was opened or saved.
    pub fn is_modified(&self) -> bool {
        Some(self.history.serial()) != self.saved_serial
    }

    /// A number that differs whenever the recording does, in this session or another.
    pub(crate) fn serial(&self) -> u64 {
        self.history.serial()
    }

    /// A number that no other session has.
    pub(crate) fn id(&self) -> u64 {
        self.history.first_serial
    }

    /// The inputs that have been copied.
    pub(crate) fn copied(&self) -> &[Input] {
        &self.clipboard
    }

    /// Writes the recording, whole or not at all. An existing file is replaced only if it is
    /// [`Self::file`], nothing else has changed it, and it has no comments to lose.
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        self.save_to(self.target(path, Replace::Nothing))
            .map_err(FileError::unwritten)
    }

    /// As [`Self::save`], over any file but the scene's and those of a game's install.
    pub fn save_over(&mut self, path: &Path) -> Result<(), FileError> {
        self.save_to(self.target(path, Replace::Anything))
            .map_err(FileError::unwritten)
    }

    /// Saves to a [`Self::target`], which may also replace what [`Self::save`] does.
    pub(crate) fn save_to(&mut self, target: Target) -> Result<(), WriteError> {
        let path = &target.path().to_owned();
        let ownership = self.ownership();
        let target = target.or_own(&ownership);
        // A recording that makes an engine panic must still be saved, if without its last hash.
        let stamp = Fault::catch(|| self.timeline.stamp());
        let stamp = stamp.unwrap_or_else(|_| self.timeline.quick_stamp());
        let digest = file::write(self.recording(), self.game(), &stamp, None, &target)?;
        self.timeline.expect_stamp(stamp);
        self.saved_serial = Some(self.history.serial());
        self.name = crate::timeline::recording::paths::short_name(path);
        self.file = Some(path.to_owned());
        self.file_digest = Some(digest);
        Ok(())
    }

    /// Drops the saved hashes, so that the next save takes the replay as it now is.
    fn accept_replay(&mut self) {
        self.timeline.expect_stamp(Default::default());
        self.saved_serial = None;
    }

    /// Puts a freshly loaded scene under the recording. The frame, the mode and undo stay, and
    /// [`Self::catch_up`] replays to that frame.
    pub(crate) fn replace_scene(
        &mut self,
        source: Source,
        scene: Box<dyn World>,
    ) -> Result<(), FileError> {
        if scene.game().name != self.game().name {
            let cause = format!(
                "the scene is now for {}; open it afresh",
                scene.game().title
            );
            return Err(FileError::new(&self.name, cause));
        }
        self.timeline.replace_scene(source, scene);
        self.journal = None;
        self.reloads += 1;
        // The update into this frame may now have other stages.
        (self.stage, self.search, self.finding) = (None, None, None);
        self.distrust_state();
        Ok(())
    }

    /// Has the current frame computed again, from a keyframe.
    pub(crate) fn distrust_state(&mut self) {
        (self.playhead_is_stale, self.explanation) = (true, None);
    }

    /// How often the scene has been replaced.
    pub(crate) fn reloads(&self) -> usize {
        self.reloads
    }

    fn move_to(&mut self, frame: usize) {
        self.frame = frame;
        self.stage = None;
    }

    /// Changes the recording, drops what that outdates, and returns the patch that takes it back.
    fn patch(&mut self, patch: Patch) -> Patch {
        if let Some(journal) = &mut self.journal {
            journal.patches.push(patch.clone());
        }
        let (inverse, changed) = self.timeline.patch(patch);
        if let Some(changed) = changed {
            self.playhead_is_stale |= changed <= self.playhead.frame;
            self.explanation.take_if(|(frame, _)| changed <= *frame);
        }
        inverse
    }
}
