//! Playing, stepping and the other actions that concern only the session.

use std::ops::Range;

use super::Workbench;
use super::advance::WAITING_SLICE;
use crate::engine::{ActorId, Edit};
use crate::system::job::Progress;
use crate::timeline::{Command, Mode};
use crate::ui::kit::action::Action;
use crate::ui::kit::widgets::capitalised;
use crate::ui::model::focus::Subject;
use crate::ui::model::layers::Layer;

/// The updates of a long step.
const LEAP: usize = 10;

impl Workbench {
    pub fn can(&self, action: Action) -> bool {
        let (frame, last) = (self.session.frame(), self.session.last_frame());
        match action {
            Action::Undo => self.session.can_undo(),
            Action::Redo => self.session.can_redo(),
            Action::StepBack
            | Action::LeapBack
            | Action::StageBack
            | Action::FirstFrame
            | Action::ContinueBack => frame > 0,
            Action::Loop => self.looping || last > 0,
            Action::SaveFilm => last > 0,
            Action::LastFrame => frame < last,
            Action::NextEvent => self.survey.mark_after(frame).is_some(),
            Action::PreviousEvent => self.survey.mark_before(frame).is_some(),
            Action::BackToSafeGround => self.survey.safe_frame_before(frame).is_some(),
            Action::Duplicate | Action::Remove => self.actor().is_some(),
            _ => true,
        }
    }

    /// Carries out an action that concerns only the session, and ignores any other.
    pub fn perform(&mut self, action: Action) {
        let frame = self.session.frame();
        match action {
            Action::PlayPause if self.playback.is_playing() => self.playback.pause(),
            Action::PlayPause => self.playback.play(),
            Action::StepForward => self.pause_and_step(Command::Step(1)),
            Action::LeapForward if self.session.mode() == Mode::Replay => self.seek(frame + LEAP),
            Action::LeapForward => self.pause_and_step(Command::Step(LEAP)),
            Action::LeapBack => self.seek(frame.saturating_sub(LEAP)),
            Action::StageForward => self.step_to_listed_stage(Self::pause_and_step, 1),
            Action::Tick => self.pause_and_step(Command::Tick),
            Action::StepBack => self.seek(frame.saturating_sub(1)),
            Action::StageBack => self.step_to_listed_stage(Self::pause_and_run, -1),
            Action::NextEvent => self.seek_any(self.survey.mark_after(frame)),
            Action::PreviousEvent => self.seek_any(self.survey.mark_before(frame)),
            Action::BackToSafeGround => self.seek_any(self.survey.safe_frame_before(frame)),
            Action::FirstFrame => self.seek(0),
            Action::LastFrame => self.seek(usize::MAX),
            Action::TakeOver => {
                // Or the keys would go to the selected frames.
                self.selection = None;
                self.run(Command::SetMode(Mode::Record));
            }
            Action::Continue => self.search(Command::Continue),
            Action::ContinueBack => self.search(Command::ContinueBack),
            Action::Loop => self.looping = !self.looping,
            Action::Bookmark => self.bookmark(frame),
            Action::Fork => self.fork(),
            Action::Slower => self.playback.shift_speed(-1),
            Action::Faster => self.playback.shift_speed(1),
            Action::Undo => self.pause_and_run(Command::Undo),
            Action::Redo => self.pause_and_run(Command::Redo),
            Action::Restart => self.pause_and_run(Command::Restart),
            Action::Accept => self.pause_and_run(Command::Accept),
            Action::Duplicate => self.duplicate_actor(),
            Action::Remove => {
                if let Some(id) = self.actor() {
                    self.run(Command::Edit(Edit::Remove(id)));
                }
            }
            Action::Deselect if self.asking.take().is_some() => {}
            Action::Deselect if self.tryout.take().is_some() => {}
            Action::Deselect if self.cause.take().is_some() => {}
            Action::Deselect if self.selection.take().is_some() => {}
            Action::Deselect => self.focus.deselect(),
            _ => {}
        }
    }

    /// The updates that play repeats: those selected, or else all.
    pub fn loop_range(&self) -> Option<Range<usize>> {
        let selected = self.selection.clone().filter(|frames| frames.len() > 1);
        let Range { start, end } = selected.unwrap_or(0..usize::MAX);
        let frames = start..end.min(self.session.last_frame());
        (self.looping && !frames.is_empty()).then_some(frames)
    }

    /// Gives a frame the first free name of `mark 1`, `mark 2` and so on.
    pub fn bookmark(&mut self, frame: usize) {
        let mut names = (1..).map(|number| format!("mark {number}"));
        let name = names.find(|name| self.session.recording().current.frame_named(name).is_none());
        self.run(Command::AddBookmark(frame, name.unwrap_or_default()));
    }

    /// Whether the stages of an actor, or of none, are on show.
    pub fn lists_stages_of(&self, actor: Option<ActorId>) -> bool {
        actor.is_none() || actor == self.actor() || self.layers.has(Layer::ALL_ACTORS)
    }

    fn step_to_listed_stage(&mut self, step: fn(&mut Self, Command), direction: isize) {
        loop {
            let before = (self.session.frame(), self.session.stage());
            step(self, Command::StepStage(direction));
            let stage = self.session.stage();
            let Some(index) = stage.filter(|_| (self.session.frame(), stage) != before) else {
                return;
            };
            let explanation = self.session.explanation();
            let stage = explanation.report.stages.get(index);
            if self.lists_stages_of(stage.and_then(|stage| stage.actor)) {
                return;
            }
        }
    }

    fn fork(&mut self) {
        let recording = self.session.recording();
        let old = recording.current.name.clone();
        let new = recording.free_branch_name("branch");
        if self.run(Command::Fork(new.clone())) {
            self.show_ghost(Some(&old));
            self.inform(format!("You are now on `{new}`, with `{old}` as a ghost."));
        }
    }

    pub(super) fn play(&mut self, now: f64) {
        let period = self.session.state().seconds_per_update(&self.next_input());
        let (progress, due) = (
            Progress::for_time(WAITING_SLICE),
            self.playback.updates_due(now, period),
        );
        for done in 1..=due {
            if !self.play_one() || self.playback.ends_at(self.session.frame()) {
                return self.playback.pause();
            }
            if progress.report(done, due).is_err() {
                return;
            }
        }
    }

    /// Says whether play goes on.
    fn play_one(&mut self) -> bool {
        let looped = self.loop_range();
        if let Some(frames) = looped
            .as_ref()
            .filter(|all| self.session.frame() >= all.end)
        {
            self.run(Command::Seek(frames.start));
            self.session.catch_up(&Progress::default());
            return true;
        }
        let (mode, was_over) = (self.session.mode(), self.session.state().ending().is_some());
        if !self.step(Command::Step(1)) {
            return false;
        }
        self.session.catch_up(&Progress::default());
        if let Some(stop) = self.session.breakpoint_met() {
            self.run(Command::ShowStage(stop.stage));
            self.inform(capitalised(&stop.to_string()));
            return false;
        }
        let just_ended = !was_over && self.session.state().ending().is_some();
        // A replay stops at its end, or watching it would add to it.
        looped.is_some() || !(just_ended || self.session.mode() != mode)
    }

    /// Runs a command that goes forward, with the live keys held for just that long.
    fn step(&mut self, command: Command) -> bool {
        let (latched, frame) = (self.session.held(), self.session.frame());
        let recording = self.session.mode() == Mode::Record;
        if recording {
            self.run(Command::HoldControls(self.next_input()));
        }
        let stepped = self.run(command);
        if recording {
            self.run(Command::HoldControls(latched));
        }
        if self.session.frame() != frame {
            self.controls.forget_taps();
        }
        stepped
    }

    fn pause_and_step(&mut self, command: Command) {
        self.playback.pause();
        self.step(command);
    }

    pub(super) fn pause_and_run(&mut self, command: Command) {
        self.playback.pause();
        self.controls.forget_taps();
        self.run(command);
    }

    fn seek_any(&mut self, frame: Option<usize>) {
        if let Some(frame) = frame {
            self.seek(frame);
        }
    }

    fn duplicate_actor(&mut self) {
        let Some(original) = self.actor() else { return };
        if self.run(Command::Edit(Edit::Spawn(original))) {
            self.session.catch_up(&Progress::default());
            // Ids only grow, so the copy has the highest.
            if let Some(copy) = self.session.state().actor_ids().into_iter().max() {
                self.focus.select(Subject::Actor(copy));
            }
        }
    }
}
