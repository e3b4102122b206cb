//! Commands that move the cursor.

use super::CommandError;
use crate::engine::Input;
use crate::system::job::Progress;
use crate::timeline::recording::patch::{Patch, Splice};
use crate::timeline::session::TimingChoice;
use crate::timeline::session::history::Gesture;
use crate::timeline::{Mode, Session};

/// A `tick` gives up after this many updates, since pinned timing can have no ticks at all.
const MAX_UPDATES_PER_TICK: usize = 1000;

/// The most stages that one command steps through.
pub(crate) const MAX_STAGES: isize = 10_000;

impl Session {
    pub(super) fn hold(&mut self, input: Input) -> Result<(), CommandError> {
        self.game()
            .check_input(&input)
            .map_err(CommandError::Refused)?;
        (self.held, self.mode) = (input, Mode::Record);
        Ok(())
    }

    /// Ends a take's hold on the timing, since what it was chosen for has been recorded.
    pub(super) fn leave_take(&mut self) {
        self.mode = Mode::Replay;
        if self.timing_choice == TimingChoice::Used {
            self.timing_choice = TimingChoice::None;
        }
    }

    pub(in crate::timeline::session) fn step(&mut self, count: usize) -> Result<(), CommandError> {
        let end = self.frame.saturating_add(count);
        self.require_length(end)?;
        let at = match self.mode {
            Mode::Record => self.frame,
            Mode::Replay => self.last_frame(),
        };
        if at < end {
            let gone = at..end.min(self.last_frame());
            let with = (at..end).map(|frame| self.held_at(frame)).collect();
            if self.timing_choice == TimingChoice::Waiting {
                self.timing_choice = TimingChoice::Used;
            }
            let patch = Patch::Inputs(Splice { gone, with });
            self.change(Gesture::Take, patch, Some((at, end)));
        }
        self.move_to(end);
        Ok(())
    }

    pub(super) fn tick(&mut self) -> Result<(), CommandError> {
        // Looking ahead on a copy lets a refusal leave the recording as it was.
        let mut scout = self.timeline.playhead_at(self.frame);
        for count in 1..=MAX_UPDATES_PER_TICK {
            scout.update(&self.input_at(scout.frame), &mut Default::default());
            if scout.state.ticks_passed() > 0 {
                return self.step(count);
            }
            scout.finish(&self.recording().current);
        }
        Err(CommandError::Refused(format!(
            "no tick passes in {MAX_UPDATES_PER_TICK} updates with this timing"
        )))
    }

    pub(in crate::timeline::session) fn seek(&mut self, frame: usize) -> Result<(), CommandError> {
        self.require_frame(frame)?;
        self.history.end(Gesture::Take);
        self.leave_take();
        self.move_to(frame);
        Ok(())
    }

    /// Stage positions run on from one update to the next: after an update's last stage the
    /// cursor is gone, and the step after that opens the following update.
    pub(super) fn step_stage(&mut self, count: isize) -> Result<(), CommandError> {
        if !(-MAX_STAGES..=MAX_STAGES).contains(&count) {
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

    pub(super) fn show_stage(&mut self, stage: Option<usize>) -> Result<(), CommandError> {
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
        self.catch_up(&Progress::default());
        self.explanation().report.stages.len()
    }
}
