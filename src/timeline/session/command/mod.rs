//! The one path that every change takes, from a button, a drag, the console or the CLI.

mod branches;
mod edits;
mod inputs;
mod level;
mod notes;
mod transport;

use std::ops::Range;

use super::adjustment::Adjustment;
use super::history::Gesture;
use super::search::{Finding, Search};
use super::{Mode, Session, TimingChoice};
use crate::engine::field::{Path, Value};
use crate::engine::{Edit, EditError, FileError, Input, ObjectChange};
use crate::system::job::Progress;
use crate::timeline::query::check::ExpectationError;
use crate::timeline::query::expression::ExpressionError;
use crate::timeline::query::validate::check_branch;
use crate::timeline::recording::branch::{Branch, EditId};
use crate::timeline::recording::brush::{Brush, Pulse};
use crate::timeline::recording::condition::Condition;
use crate::timeline::recording::patch::Patch;
use crate::timeline::recording::{MAX_FRAMES, MAX_TOTAL_FRAMES};
pub(crate) use transport::MAX_STAGES;

/// The longest name of a branch or a bookmark, in characters.
const MAX_NAME_LENGTH: usize = 80;

/// Something done to a [`Session`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// Sets the held input, in Record. Its timing replaces the recorded one until the cursor is
    /// sent elsewhere.
    Hold(Input),
    /// As [`Self::Hold`] for the keys and axes alone. Each update keeps the timing it would have had.
    HoldControls(Input),
    /// Switches mode. The last frame is always in Record.
    SetMode(Mode),
    /// Makes an edit at [`Session::edit_frame`].
    Edit(Edit),
    /// As [`Self::Edit`], but everything until [`Self::EndDrag`] is one undo step.
    Drag(Edit),
    /// Ends a run of [`Self::Drag`] or [`Self::Stroke`].
    EndDrag,
    /// Sets a field at frame 0, in place of the edits made to it up to the current frame.
    SetFromStart(Path, Value),
    /// Keeps a condition that holds at the current frame, to be checked again later. One that
    /// begins with `never` is a search, which ends in a [`Finding::Verdict`].
    Expect(String),
    /// Removes an expectation of the branch, by its place.
    RemoveExpectation(usize),
    /// Holds a field at a value from [`Session::edit_frame`] on.
    Freeze(Path, Value),
    /// Lets a frozen field go from [`Session::edit_frame`] on.
    Unfreeze(Path),
    /// Moves an edit or a freeze to a frame.
    MoveEdit(EditId, usize),
    /// Moves every edit and freeze of one frame to another.
    MoveEdits {
        /// The frame that has them.
        from: usize,
        /// The frame that gets them.
        to: usize,
    },
    /// Removes an edit or a freeze.
    RemoveEdit(EditId),
    /// Changes the inputs of some frames, lengthening the recording if it ends before them.
    Paint(Range<usize>, Vec<Brush>),
    /// As [`Self::Paint`], but everything until [`Self::EndDrag`] is one undo step.
    Stroke(Range<usize>, Vec<Brush>),
    /// As [`Self::Paint`], with patterns after the brushes.
    PaintPulses(Range<usize>, Vec<Brush>, Vec<Pulse>),
    /// As [`Self::Stroke`], with a pattern.
    StrokePulse(Range<usize>, Pulse),
    /// Inserts updates with nothing held, which become these frames' inputs.
    InsertFrames(Range<usize>),
    /// Deletes the inputs of these frames. Their edits and bookmarks move to the first.
    DeleteFrames(Range<usize>),
    /// Keeps the inputs of these frames for [`Self::Paste`].
    Copy(Range<usize>),
    /// Keeps inputs from elsewhere for [`Self::Paste`].
    CopyInputs(Vec<Input>),
    /// Writes the copied inputs over those from a frame on.
    Paste(usize),
    /// Inserts the copied inputs before a frame's.
    PasteInserting(usize),
    /// Writes the copied inputs over some frames, as often as it takes to fill them.
    PasteRepeating(Range<usize>),
    /// Copies the current branch under a name, and switches to the copy.
    Fork(String),
    /// Adds a branch and switches to it.
    AddBranch(Box<Branch>),
    /// Switches to a branch, at the same frame if it has it.
    SwitchBranch(String),
    /// Renames a branch.
    RenameBranch {
        /// The name that it has.
        old: String,
        /// The name that it gets.
        new: String,
    },
    /// Deletes a branch other than the current one.
    DeleteBranch(String),
    /// Names a frame. A bookmark that has the name already moves there.
    AddBookmark(usize, String),
    /// Renames a bookmark.
    RenameBookmark {
        /// The name that it has.
        old: String,
        /// The name that it gets.
        new: String,
    },
    /// Removes the bookmark with this name.
    RemoveBookmark(String),
    /// Adds an expression to the watches.
    AddWatch(String),
    /// Removes a watch, by its place.
    RemoveWatch(usize),
    /// Adds a breakpoint.
    AddBreakpoint(Condition),
    /// Turns a breakpoint on or off, by its place.
    EnableBreakpoint(usize, bool),
    /// Removes a breakpoint, by its place.
    RemoveBreakpoint(usize),
    /// Goes forward to the next breakpoint or the end. In Record it runs on with the held input.
    Continue,
    /// Goes back to the last breakpoint, or to frame 0.
    ContinueBack,
    /// Runs until a condition holds, or changes nothing if it never does.
    Until {
        /// An expression, or anything else that [`Condition::parse`] reads.
        condition: String,
        /// The most updates to try.
        limit: usize,
    },
    /// Looks for what last changed a field or a group of fields.
    Why(Path),
    /// Gives up a search. So does any other command.
    Cancel,
    /// Changes what is made of the scene's meshes, which are read again.
    Adjust(Adjustment),
    /// Moves or flips objects of the player's level, by name, on this branch and from frame 0 on.
    AdjustLevel(Vec<String>, ObjectChange),
    /// As [`Self::AdjustLevel`], but everything until [`Self::EndDrag`] is one undo step.
    DragLevel(Vec<String>, ObjectChange),
    /// Takes the scene and the replay as they now are for the right ones, from the next save on.
    Accept,
    /// Empties the current branch. It can be undone.
    Restart,
    /// Takes back the last step.
    Undo,
    /// Makes an undone step again.
    Redo,
}

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// The frame is not in the recording.
    #[error("frame {frame} is out of range (the recording has frames 0 to {last})")]
    NoSuchFrame {
        /// The frame asked for.
        frame: i128,
        /// The recording's last frame.
        last: usize,
    },
    /// The branch would grow too long.
    #[error("a branch holds at most {MAX_FRAMES} updates")]
    TooLong,
    /// The branches would be too long together.
    #[error(
        "a recording holds at most {MAX_TOTAL_FRAMES} updates in all of its branches; delete a branch or some frames"
    )]
    Full,
    /// The edit was refused.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The expectation is false or malformed.
    #[error(transparent)]
    Expectation(#[from] ExpectationError),
    /// A watch or a condition is malformed.
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    /// The scene could not be read again.
    #[error(transparent)]
    Scene(#[from] FileError),
    /// It cannot be done, for the reason given.
    #[error("{0}")]
    Refused(String),
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, CommandError> {
    Err(CommandError::Refused(reason.into()))
}

/// The name of a branch or a bookmark without the space around it, if it is fit to be one.
fn checked_name(name: &str) -> Result<String, CommandError> {
    match name.trim() {
        "" => refuse("a name cannot be empty"),
        name if name.contains(char::is_control) => refuse("a name must be one line of text"),
        name if name.chars().count() > MAX_NAME_LENGTH => {
            refuse(format!("a name holds at most {MAX_NAME_LENGTH} characters"))
        }
        name => Ok(name.to_owned()),
    }
}

impl Session {
    /// Carries out a command and computes the frame it leads to. An error changes nothing.
    pub fn run(&mut self, command: Command) -> Result<(), CommandError> {
        let is_test = matches!(command, Command::Expect(_));
        self.start(command)?;
        let awaits_verdict = is_test && self.search.is_some();
        self.catch_up(&Progress::default());
        match self.finding.take_if(|_| awaits_verdict) {
            Some(Finding::Verdict(verdict)) => Ok(verdict?),
            _ => Ok(()),
        }
    }

    /// As [`Self::run`], but leaves a long replay or search to [`Self::catch_up`].
    pub fn start(&mut self, command: Command) -> Result<(), CommandError> {
        self.cancel_search();
        let result = self.dispatch(command);
        self.end_command();
        result
    }

    pub(in crate::timeline::session) fn end_command(&mut self) {
        self.history.end(Gesture::Single);
        if self.frame == self.last_frame() {
            self.mode = Mode::Record;
        }
    }

    fn dispatch(&mut self, command: Command) -> Result<(), CommandError> {
        match command {
            Command::Step(count) => self.step(count)?,
            Command::Tick => self.tick()?,
            Command::Seek(frame) => self.seek(frame)?,
            Command::StepStage(count) => self.step_stage(count)?,
            Command::ShowStage(stage) => self.show_stage(stage)?,
            Command::Hold(input) => {
                self.hold(input)?;
                self.timing_choice = TimingChoice::Waiting;
            }
            Command::HoldControls(input) => {
                let timing = self.held.timing;
                self.hold(Input { timing, ..input })?;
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
                self.history.end(Gesture::Stroke);
                self.history.end(Gesture::Take);
            }
            Command::SetFromStart(path, value) => self.set_from_start(&path, value)?,
            Command::Expect(that) => self.expect(that)?,
            Command::RemoveExpectation(index) => self.unexpect(index)?,
            Command::Freeze(path, value) => self.freeze(&path, value)?,
            Command::Unfreeze(path) => self.unfreeze(&path)?,
            Command::MoveEdit(id, frame) => self.move_edit(id, Some(frame))?,
            Command::MoveEdits { from, to } => self.move_edits(from, to)?,
            Command::RemoveEdit(id) => self.move_edit(id, None)?,
            Command::Paint(frames, brushes) => {
                self.paint(frames, &brushes, &[], Gesture::Single)?
            }
            Command::PaintPulses(frames, brushes, pulses) => {
                self.paint(frames, &brushes, &pulses, Gesture::Single)?
            }
            Command::StrokePulse(frames, pulse) => {
                self.paint(frames, &[], &[pulse], Gesture::Stroke)?
            }
            Command::PasteRepeating(frames) => self.paste_repeating(frames)?,
            Command::Stroke(frames, brushes) => {
                self.paint(frames, &brushes, &[], Gesture::Stroke)?
            }
            Command::InsertFrames(frames) => self.insert_frames(frames)?,
            Command::DeleteFrames(frames) => self.delete_frames(frames)?,
            Command::Copy(frames) => self.copy(frames)?,
            Command::CopyInputs(inputs) => self.copy_inputs(inputs)?,
            Command::Paste(frame) => self.paste(frame, false)?,
            Command::PasteInserting(frame) => self.paste(frame, true)?,
            Command::Fork(name) => self.fork(name)?,
            Command::AddBranch(branch) => {
                check_branch(&branch, self.timeline.scene()).map_err(CommandError::Refused)?;
                self.add_branch(branch)?;
            }
            Command::SwitchBranch(name) => self.switch_branch(&name)?,
            Command::RenameBranch { old, new } => self.rename_branch(&old, &new)?,
            Command::DeleteBranch(name) => self.delete_branch(&name)?,
            Command::AddBookmark(frame, name) => self.bookmark(frame, &name)?,
            Command::RenameBookmark { old, new } => self.rename_bookmark(&old, &new)?,
            Command::RemoveBookmark(name) => self.remove_bookmark(&name)?,
            Command::AddWatch(text) => self.watch(&text)?,
            Command::RemoveWatch(index) => self.unwatch(index)?,
            Command::AddBreakpoint(trigger) => self.add_breakpoint(trigger)?,
            Command::EnableBreakpoint(index, on) => self.alter_breakpoint(index, Some(on))?,
            Command::RemoveBreakpoint(index) => self.alter_breakpoint(index, None)?,
            Command::Continue => self.search = Some(Search::next_breakpoint(self)?),
            Command::ContinueBack => self.search = Some(Search::last_breakpoint(self)),
            Command::Until { condition, limit } => {
                self.search = Some(Search::until(self, &condition, limit)?);
            }
            Command::Why(path) => self.search = Some(Search::why(self, path)),
            Command::Cancel => {}
            Command::Adjust(adjustment) => self.adjust(&adjustment)?,
            Command::AdjustLevel(objects, change) => {
                self.adjust_level(&objects, &change, Gesture::Single)?
            }
            Command::DragLevel(objects, change) => {
                self.adjust_level(&objects, &change, Gesture::Drag)?
            }
            Command::Accept => self.accept_replay(),
            Command::Restart => self.restart(),
            Command::Undo => self.reverse(true)?,
            Command::Redo => self.reverse(false)?,
        }
        Ok(())
    }

    fn reverse(&mut self, undo: bool) -> Result<(), CommandError> {
        self.reverse_adjustment(undo)?;
        let Some(mut step) = self.history.take(undo) else {
            let word = if undo { "undo" } else { "redo" };
            return refuse(format!("there is nothing to {word}"));
        };
        let patches = step.patches.into_iter().rev();
        step.patches = patches.map(|patch| self.patch(patch)).collect();
        let frame = match step.frames {
            Some((before, _)) if undo => before,
            Some((_, after)) => after,
            None => self.frame,
        };
        // Record would write over the inputs or the branch that have just come back.
        if frame < self.frame || step.patches.iter().any(Patch::replaces_inputs) {
            self.mode = Mode::Replay;
        }
        self.move_to(frame.min(self.last_frame()));
        self.history.stack(!undo).push(step);
        Ok(())
    }

    fn change(&mut self, gesture: Gesture, patch: Patch, frames: Option<(usize, usize)>) {
        let inverse = self.patch(patch);
        self.history.record(gesture, inverse, frames);
    }

    /// Makes a change that is part of one command and leaves the cursor alone.
    fn change_once(&mut self, patch: Patch) {
        self.change(Gesture::Single, patch, None);
    }

    /// Refuses a length that the current branch cannot have.
    fn require_length(&self, updates: usize) -> Result<(), CommandError> {
        if updates > MAX_FRAMES {
            Err(CommandError::TooLong)
        } else if updates > self.recording().frame_limit() {
            Err(CommandError::Full)
        } else {
            Ok(())
        }
    }

    fn require_frame(&self, frame: usize) -> Result<(), CommandError> {
        let last = self.last_frame();
        if frame > last {
            let frame = frame as i128;
            return Err(CommandError::NoSuchFrame { frame, last });
        }
        Ok(())
    }
}
