//! The one path that every change takes, from a button, a drag, the console or the CLI.

use super::check::ExpectationError;
use super::history::{Gesture, Step};
use super::recording::{Expectation, MAX_FRAMES, Patch};
use super::session::{Mode, Session};
use crate::engine::field::{Path, Value};
use crate::engine::{Edit, EditError, Input};

/// A `tick` gives up after this many updates, since pinned timing can have no ticks at all.
const MAX_UPDATES_PER_TICK: usize = 1000;

/// Something done to a [`Session`].
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Runs this many updates.
    Step(usize),
    /// Runs updates until a nominal tick has passed.
    Tick,
    /// Goes to a frame, in Replay.
    Seek(usize),
    /// Moves the stage cursor by this many stages, into other updates if need be.
    StepStage(isize),
    /// Puts the stage cursor after a stage of the current update, or takes it away.
    ShowStage(Option<usize>),
    /// Sets the held input, in Record.
    Hold(Input),
    /// Switches mode. The last frame is always in Record.
    SetMode(Mode),
    /// Makes an edit at [`Session::edit_frame`].
    Edit(Edit),
    /// As [`Self::Edit`], but everything until [`Self::EndDrag`] is one undo step.
    Drag(Edit),
    /// Ends a run of [`Self::Drag`].
    EndDrag,
    /// Sets a field at frame 0, in place of the edits made to it up to the current frame.
    SetFromStart(Path, Value),
    /// Keeps a condition that holds at the current frame, to be checked again later.
    Expect(String),
    /// Clears the inputs, edits and expectations. It can be undone.
    Restart,
    /// Takes back the last step.
    Undo,
    /// Makes an undone step again.
    Redo,
}

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    /// The frame is not in the recording.
    #[error("frame {frame} is out of range (the recording has frames 0 to {last})")]
    NoSuchFrame {
        /// The frame asked for.
        frame: i128,
        /// The recording's last frame.
        last: usize,
    },
    /// The recording would grow too long.
    #[error("a recording holds at most {MAX_FRAMES} updates")]
    TooLong,
    /// The edit was refused.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The expectation is false or malformed.
    #[error(transparent)]
    Expectation(#[from] ExpectationError),
    /// It cannot be done, for the reason given.
    #[error("{0}")]
    Refused(String),
}

impl Session {
    /// Carries out a command and computes the frame it leads to. An error changes nothing.
    pub fn run(&mut self, command: Command) -> Result<(), CommandError> {
        self.start(command)?;
        self.catch_up(|| true);
        Ok(())
    }

    /// As [`Self::run`], but leaves a long replay to [`Self::catch_up`].
    pub fn start(&mut self, command: Command) -> Result<(), CommandError> {
        let result = self.dispatch(command);
        self.history.end(Gesture::Single);
        if self.frame == self.last_frame() {
            self.mode = Mode::Record;
        }
        result
    }

    fn dispatch(&mut self, command: Command) -> Result<(), CommandError> {
        match command {
            Command::Step(count) => self.step(count)?,
            Command::Tick => self.tick()?,
            Command::Seek(frame) => self.seek(frame)?,
            Command::StepStage(count) => self.step_stage(count)?,
            Command::ShowStage(stage) => self.show_stage(stage)?,
            Command::Hold(input) => {
                input.timing.checked().map_err(CommandError::Refused)?;
                (self.held, self.mode) = (input, Mode::Record);
            }
            Command::SetMode(mode) => {
                if mode != self.mode {
                    self.history.end(Gesture::Take);
                }
                self.mode = mode;
            }
            Command::Edit(edit) => self.edit(edit, Gesture::Single)?,
            Command::Drag(edit) => self.edit(edit, Gesture::Drag)?,
            Command::EndDrag => {
                self.history.end(Gesture::Drag);
                self.history.end(Gesture::Take);
            }
            Command::SetFromStart(path, value) => self.set_from_start(&path, value)?,
            Command::Expect(that) => self.expect(that)?,
            Command::Restart => self.restart(),
            Command::Undo => self.reverse(true)?,
            Command::Redo => self.reverse(false)?,
        }
        Ok(())
    }

    fn step(&mut self, count: usize) -> Result<(), CommandError> {
        let end = self.frame.saturating_add(count);
        if end > MAX_FRAMES {
            return Err(CommandError::TooLong);
        }
        let at = match self.mode {
            Mode::Record => self.frame,
            Mode::Replay => self.last_frame(),
        };
        if at < end {
            let count = end.min(self.last_frame()) - at;
            let with = vec![self.held; end - at];
            let patch = Patch::Inputs { at, count, with };
            self.change(Gesture::Take, patch, Some((at, end)));
        }
        self.move_to(end);
        Ok(())
    }

    fn tick(&mut self) -> Result<(), CommandError> {
        // Looking ahead on a copy lets a refusal leave the recording as it was.
        let mut state = self.timeline.state_at(self.frame);
        let recording = self.timeline.recording();
        for count in 1..=MAX_UPDATES_PER_TICK {
            let recorded = recording.inputs.get(self.frame + count - 1);
            let input = recorded.filter(|_| self.mode == Mode::Replay);
            state.update(input.unwrap_or(&self.held), &mut Default::default());
            if state.ticks_passed() > 0 {
                return self.step(count);
            }
            for edit in recording.edits_at(self.frame + count) {
                let _ = edit.apply(state.as_mut());
            }
        }
        Err(CommandError::Refused(format!(
            "no tick passes in {MAX_UPDATES_PER_TICK} updates with this timing"
        )))
    }

    fn seek(&mut self, frame: usize) -> Result<(), CommandError> {
        let last = self.last_frame();
        if frame > last {
            let frame = frame as i128;
            return Err(CommandError::NoSuchFrame { frame, last });
        }
        self.history.end(Gesture::Take);
        self.mode = Mode::Replay;
        self.move_to(frame);
        Ok(())
    }

    fn edit(&mut self, edit: Edit, gesture: Gesture) -> Result<(), CommandError> {
        let frame = self.edit_frame();
        edit.apply(self.timeline.state_at(frame).as_mut())?;
        let mut with = self.timeline.recording().edits_at(frame).to_vec();
        // A drag sets the same few fields over and over. Only their last values need keeping,
        // unless another kind of edit has read the earlier ones.
        if let Edit::Set(path, _) = &edit {
            let sets = with
                .iter()
                .rev()
                .take_while(|old| matches!(old, Edit::Set(..)));
            let mut latest = with.split_off(with.len() - sets.count());
            latest.retain(|old| !matches!(old, Edit::Set(other, _) if other == path));
            with.append(&mut latest);
        }
        with.push(edit);
        self.change(gesture, Patch::Edits { frame, with }, None);
        Ok(())
    }

    fn set_from_start(&mut self, path: &Path, value: Value) -> Result<(), CommandError> {
        let mut start = self.timeline.state_at(0);
        path.set(start.as_mut(), value).map_err(EditError::from)?;
        let text = path.text(start.as_ref());
        let sets_path = |edit: &Edit| match edit {
            Edit::Set(other, _) => Path::parse(other, start.as_ref()).as_ref() == Ok(path),
            _ => false,
        };
        let recording = self.timeline.recording();
        let mut frames = vec![0];
        let edited = recording.edits.range(1..self.frame + 1);
        frames.extend(edited.filter_map(|(f, edits)| edits.iter().any(sets_path).then_some(*f)));
        for frame in frames {
            let mut with = self.timeline.recording().edits_at(frame).to_vec();
            with.retain(|edit| !sets_path(edit));
            if frame == 0 {
                with.push(Edit::Set(text.clone(), value));
            }
            self.change(Gesture::Single, Patch::Edits { frame, with }, None);
        }
        Ok(())
    }

    fn expect(&mut self, that: String) -> Result<(), CommandError> {
        let frame = self.frame;
        let expectation = Expectation { frame, that };
        self.timeline.test(&expectation)?;
        let mut all = self.timeline.recording().expectations.clone();
        let position = all.partition_point(|other| other.frame <= frame);
        all.insert(position, expectation);
        self.change(Gesture::Single, Patch::Expectations(all), None);
        Ok(())
    }

    fn restart(&mut self) {
        let recording = self.timeline.recording();
        if recording.inputs.is_empty()
            && recording.edits.is_empty()
            && recording.expectations.is_empty()
        {
            return;
        }
        let edited = recording.edits.keys();
        let mut patches = vec![
            Patch::Inputs {
                at: 0,
                count: self.last_frame(),
                with: Vec::new(),
            },
            Patch::Expectations(Vec::new()),
        ];
        patches.extend(edited.map(|&frame| Patch::Edits {
            frame,
            with: Vec::new(),
        }));
        for patch in patches {
            self.change(Gesture::Single, patch, Some((self.frame, 0)));
        }
        self.move_to(0);
    }

    fn reverse(&mut self, undo: bool) -> Result<(), CommandError> {
        let mut history = std::mem::take(&mut self.history);
        let reverse = |step: &mut Step| {
            let patches = std::mem::take(&mut step.patches).into_iter().rev();
            step.patches = patches.map(|patch| self.patch(patch)).collect();
            let frame = match step.frames {
                Some((before, _)) if undo => before,
                Some((_, after)) => after,
                None => self.frame,
            };
            if frame < self.frame {
                self.mode = Mode::Replay;
            }
            self.move_to(frame.min(self.last_frame()));
        };
        let (done, word) = match undo {
            true => (history.undo(reverse), "undo"),
            false => (history.redo(reverse), "redo"),
        };
        self.history = history;
        let nothing = || CommandError::Refused(format!("there is nothing to {word}"));
        done.then_some(()).ok_or_else(nothing)
    }

    fn change(&mut self, gesture: Gesture, patch: Patch, frames: Option<(usize, usize)>) {
        let inverse = self.patch(patch);
        self.history.record(gesture, inverse, frames);
    }

    /// Stage positions run on from one update to the next: after an update's last stage the
    /// cursor is gone, and the step after that opens the following update.
    fn step_stage(&mut self, count: isize) -> Result<(), CommandError> {
        const MAX_STAGES: usize = 10_000;
        if count.unsigned_abs() > MAX_STAGES {
            let refusal = format!("at most {MAX_STAGES} stages can be stepped at once");
            return Err(CommandError::Refused(refusal));
        }
        if count < 0 && self.frame == 0 {
            return Err(CommandError::Refused("no update leads to frame 0".into()));
        }
        for _ in 0..count.unsigned_abs() {
            if count > 0 {
                let next = self.stage().map_or(0, |stage| stage + 1);
                if next == 0 {
                    self.step(1)?;
                }
                self.place_stage(next);
            } else if self.frame > 0 {
                let last = self.stage_count().saturating_sub(1);
                match self.stage().unwrap_or(last).checked_sub(1) {
                    Some(previous) => self.place_stage(previous),
                    None => self.seek(self.frame - 1)?,
                }
            }
        }
        Ok(())
    }

    fn show_stage(&mut self, stage: Option<usize>) -> Result<(), CommandError> {
        let count = self.stage_count();
        if let Some(stage) = stage.filter(|&stage| stage >= count) {
            let refusal = format!("there is no stage {stage}: this update has {count}");
            return Err(CommandError::Refused(refusal));
        }
        self.stage = stage;
        Ok(())
    }

    fn place_stage(&mut self, stage: usize) {
        self.stage = (stage + 1 < self.stage_count()).then_some(stage);
    }

    fn stage_count(&mut self) -> usize {
        self.catch_up(|| true);
        self.explanation().report.stages.len()
    }
}
