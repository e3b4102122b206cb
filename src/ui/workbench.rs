//! The state that all panes share, and the way they change it.

use std::fmt::Display;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::action::Action;
use super::controls::Controls;
use super::dock::Pane;
use super::focus::{Focus, Subject};
use super::games;
use super::layers::Layers;
use super::moment::{Moment, Stamp};
use super::playback::Playback;
use super::survey::Survey;
use crate::engine::{ActorId, Edit, EventKind, Input};
use crate::timeline::{Command, Mode, Session};

/// How long work may hold up a displayed frame: a little during play, and more when the user is
/// only waiting for it.
const PLAYING_SLICE: Duration = Duration::from_millis(5);
const WAITING_SLICE: Duration = Duration::from_millis(25);

/// What a pane asks of the window around it, to be done once all panes are drawn.
pub enum Request {
    Action(Action),
    Open(PathBuf),
    /// Opens a recording and goes to the moment it is about.
    Demonstrate(PathBuf),
    Reveal(Pane),
}

/// A message for the user.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// The time at which it was first drawn.
    pub shown_at: Option<f64>,
}

pub struct Workbench {
    pub session: Session,
    pub moment: Rc<Moment>,
    pub survey: Survey,
    pub focus: Focus,
    pub playback: Playback,
    pub controls: Controls,
    pub layers: Layers,
    pub notice: Option<Notice>,
    pub requests: Vec<Request>,
    /// Counts the sessions opened, so that a pane can tell when to start afresh.
    pub opened: usize,
    dragging: bool,
    /// Whether a slice of work was not enough to reach the current frame.
    is_behind: bool,
}

impl Workbench {
    pub fn new(mut session: Session) -> Self {
        Self {
            moment: Rc::new(Moment::new(&mut session)),
            survey: Survey::new(session.timeline()),
            session,
            focus: Focus::default(),
            playback: Playback::default(),
            controls: Controls::default(),
            layers: Layers::default(),
            notice: None,
            requests: Vec::new(),
            opened: 0,
            dragging: false,
            is_behind: false,
        }
    }

    /// Forgets all that belonged to the session before, now that another has taken its place.
    pub fn session_replaced(&mut self) {
        self.moment = Rc::new(Moment::new(&mut self.session));
        self.survey = Survey::new(self.session.timeline());
        self.focus = Focus::default();
        self.playback.pause();
        self.controls.forget_taps();
        self.layers.forget_topics();
        self.notice = None;
        self.opened += 1;
    }

    pub fn ask(&mut self, action: Action) {
        self.requests.push(Request::Action(action));
    }

    pub fn inform(&mut self, text: impl Display) {
        self.notice = Some(Notice {
            text: text.to_string(),
            is_error: false,
            shown_at: None,
        });
    }

    pub fn complain(&mut self, error: impl Display) {
        self.notice = Some(Notice {
            text: error.to_string(),
            is_error: true,
            shown_at: None,
        });
    }

    /// Issues a command, and says whether it was taken. A refusal is shown to the user.
    pub fn run(&mut self, command: Command) -> bool {
        match command {
            // These need the current frame, and would stall the window until it is computed.
            Command::Edit(_)
            | Command::Drag(_)
            | Command::Tick
            | Command::StepStage(_)
            | Command::ShowStage(_)
                if self.is_behind =>
            {
                self.complain("This frame is still being computed. Wait, or click Stop here.");
                return false;
            }
            Command::Drag(_) => self.dragging = true,
            Command::EndDrag => self.dragging = false,
            _ => {}
        }
        let outcome = self.session.start(command);
        outcome.map_err(|error| self.complain(error)).is_ok()
    }

    /// Closes the undo step of a drag, if there is one.
    pub fn end_drag(&mut self) {
        if self.dragging {
            self.run(Command::EndDrag);
        }
    }

    /// Pauses and goes to a frame.
    pub fn seek(&mut self, frame: usize) {
        self.playback.pause();
        self.controls.forget_taps();
        self.run(Command::Seek(frame.min(self.session.last_frame())));
    }

    /// The actor that the inspector and the probes are about: the selected one, or the player.
    pub fn actor(&self) -> Option<ActorId> {
        let selected = self
            .focus
            .actor()
            .filter(|id| self.moment.actor(*id).is_some());
        selected.or(self.moment.world().player())
    }

    /// The input that the next update would get, live keys included.
    pub fn next_input(&self) -> Input {
        match self.session.mode() {
            Mode::Record => self
                .controls
                .add_to(self.session.held(), self.session.game()),
            Mode::Replay => self.session.next_input(),
        }
    }

    /// Runs the updates that are due and a slice of background work, and brings the moment up to
    /// date.
    pub fn advance(&mut self, now: f64) {
        if !self.session.is_catching_up() {
            self.play(now);
        }
        let slice = if self.playback.is_playing() {
            PLAYING_SLICE
        } else {
            WAITING_SLICE
        };
        self.session.catch_up(time_slice(slice));
        self.is_behind = self.session.is_catching_up();
        self.survey
            .forget_changed(self.session.timeline(), self.dragging);
        if !self.is_behind {
            self.survey
                .extend(self.session.timeline(), time_slice(slice));
        }
        let (old, new) = (self.moment.stamp, Stamp::of(&mut self.session));
        if old != new {
            if (old.frame, old.revision) != (new.frame, new.revision) {
                self.focus.forget_probes();
            }
            self.moment = Rc::new(Moment::new(&mut self.session));
            self.layers.note_topics(&self.moment);
        }
    }

    /// Whether another pass is needed even if the user does nothing.
    pub fn is_busy(&mut self) -> bool {
        self.playback.is_playing()
            || self.session.is_catching_up()
            || self.survey.frames_done() <= self.session.last_frame()
            || self.moment.stamp != Stamp::of(&mut self.session)
    }

    pub fn can(&self, action: Action) -> bool {
        let (frame, last) = (self.session.frame(), self.session.last_frame());
        match action {
            Action::Undo => self.session.can_undo(),
            Action::Redo => self.session.can_redo(),
            Action::StepBack | Action::StageBack | Action::FirstFrame => frame > 0,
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
            Action::StageForward => self.pause_and_step(Command::StepStage(1)),
            Action::Tick => self.pause_and_step(Command::Tick),
            Action::StepBack => self.seek(frame.saturating_sub(1)),
            Action::StageBack => self.pause_and_run(Command::StepStage(-1)),
            Action::NextEvent => self.seek_any(self.survey.mark_after(frame)),
            Action::PreviousEvent => self.seek_any(self.survey.mark_before(frame)),
            Action::BackToSafeGround => self.seek_any(self.survey.safe_frame_before(frame)),
            Action::FirstFrame => self.seek(0),
            Action::LastFrame => self.seek(usize::MAX),
            Action::TakeOver => drop(self.run(Command::SetMode(Mode::Record))),
            Action::Slower => self.playback.shift_speed(-1),
            Action::Faster => self.playback.shift_speed(1),
            Action::Undo => self.pause_and_run(Command::Undo),
            Action::Redo => self.pause_and_run(Command::Redo),
            Action::Restart => self.pause_and_run(Command::Restart),
            Action::Duplicate => self.duplicate_actor(),
            Action::Remove => {
                if let Some(id) = self.actor() {
                    self.run(Command::Edit(Edit::Remove(id)));
                }
            }
            Action::Deselect => self.focus.deselect(),
            _ => {}
        }
    }

    /// Answers the game's first question of the recording; failing that goes to its last near
    /// miss, or plays it.
    pub fn demonstrate(&mut self) {
        let (last, questions) = (
            self.session.last_frame(),
            games::questions(self.session.game()),
        );
        if let Some((question, actor)) = questions.first().zip(self.actor())
            && question.answer(self, actor, last)
        {
            return;
        }
        self.survey.extend(self.session.timeline(), || true);
        let mut marks = self.survey.marks.iter();
        match marks.rfind(|mark| mark.kind == EventKind::NearMiss) {
            Some(mark) => self.seek(mark.frame),
            None => self.playback.play(),
        }
    }

    fn play(&mut self, now: f64) {
        let period = self.session.state().seconds_per_update(&self.next_input());
        let mut in_time = time_slice(WAITING_SLICE);
        for _ in 0..self.playback.updates_due(now, period) {
            let (mode, was_over) = (self.session.mode(), self.session.state().ending().is_some());
            let stepped = self.step(Command::Step(1));
            self.session.catch_up(|| true);
            let just_ended = !was_over && self.session.state().ending().is_some();
            // A replay stops at its end, or watching it would add to it.
            if !stepped || just_ended || self.session.mode() != mode {
                return self.playback.pause();
            }
            if !in_time() {
                return;
            }
        }
    }

    /// Runs a command that goes forward, with the live keys held for just that long.
    fn step(&mut self, command: Command) -> bool {
        let (latched, frame) = (self.session.held(), self.session.frame());
        let recording = self.session.mode() == Mode::Record;
        if recording {
            self.run(Command::Hold(self.next_input()));
        }
        let stepped = self.run(command);
        if recording {
            self.run(Command::Hold(latched));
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

    fn pause_and_run(&mut self, command: Command) {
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
            self.session.catch_up(|| true);
            // Ids only grow, so the copy has the highest.
            if let Some(copy) = self.session.state().actor_ids().into_iter().max() {
                self.focus.select(Subject::Actor(copy));
            }
        }
    }
}

/// Says yes until the time has passed.
fn time_slice(length: Duration) -> impl FnMut() -> bool {
    let start = Instant::now();
    move || start.elapsed() < length
}
