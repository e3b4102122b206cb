//! The state that all panes share, and the way they change it.

mod adjustments;
mod advance;
mod desk;
mod exploring;
mod faults;
mod gists;
mod questions;
mod remedies;
mod requests;
mod searches;
mod sweeps;
mod toggling;
mod transport;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;

use glam::Vec3;

use super::controls::Controls;
use super::exhibit::Exhibit;
use super::explorer::Explorer;
use super::extras::Extras;
use super::focus::Focus;
use super::ghost::Ghost;
use super::gist::Gist;
use super::layers::Layers;
use super::moment::Moment;
use super::playback::Playback;
use super::sweeper::Sweeper;
use crate::engine::{ActorId, ActorView, Game, Input};
use crate::system::fault::Fault;
use crate::timeline::{Branch, Cause, Command, Mode, Session, Survey};
pub use desk::Desk;
pub use questions::{ANY_SURPRISE, Asking};
pub use remedies::Tryout;
pub use requests::{EXPLORE_PANE, Receipt, Request, SWEEP_PANE, WATCHES_PANE};

/// Paths are drawn for this many frames each way.
pub const PATH_FRAMES: usize = 2000;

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
    pub gist: Gist,
    pub explainer: gists::Explainer,
    pub survey: Survey,
    /// The part of the player's path that the last change to the past altered, as it was.
    pub path_before_edit: Vec<Vec3>,
    pub ghost: Option<Ghost>,
    /// Where the other side of the last comparison has the player, by rising frame.
    pub compared_path: Vec<(usize, Vec3)>,
    /// The updates chosen in the timeline or the input roll.
    pub selection: Option<Range<usize>>,
    pub looping: bool,
    /// The answer to the last "why".
    pub cause: Option<Cause>,
    pub focus: Focus,
    pub playback: Playback,
    pub controls: Controls,
    pub layers: Layers,
    pub sweeper: Sweeper,
    pub explorer: Explorer,
    /// Whether the viewport is making a GIF.
    pub is_filming: bool,
    pub notice: Option<Notice>,
    /// Why the scene on show is not the one on disk.
    pub reload_error: Option<String>,
    requests: RefCell<VecDeque<Request>>,
    /// Counts the sessions opened, so that a pane can tell when to start afresh.
    pub opened: usize,
    pub first_fault: Option<Fault>,
    pub extras_of: fn(&Game) -> &'static Extras,
    dragging: bool,
    /// Whether `path_before_edit` dates from the start of the drag that is going on.
    kept_path_for_drag: bool,
    /// Whether the session's search was started here, and not in the console.
    searching: bool,
    pub asking: Option<Asking>,
    pub tryout: Option<Tryout>,
    /// The cause whose stage and probe are to be shown once its frame has been computed.
    destination: Option<Cause>,
    /// The recording as the background work last saw it.
    serial: u64,
    /// Whether a slice of work was not enough to reach the current frame.
    is_behind: bool,
    setback: Option<faults::Setback>,
}

impl Workbench {
    /// `extras_of` says what a game adds to the window.
    pub fn new(mut session: Session, extras_of: fn(&Game) -> &'static Extras) -> Self {
        Self {
            moment: Rc::new(Moment::new(&mut session, None)),
            gist: Gist::default(),
            explainer: Default::default(),
            survey: Survey::default(),
            path_before_edit: Vec::new(),
            ghost: None,
            compared_path: Vec::new(),
            selection: None,
            looping: false,
            cause: None,
            session,
            focus: Focus::default(),
            playback: Playback::default(),
            controls: Controls::default(),
            layers: Layers::default(),
            sweeper: Sweeper::default(),
            explorer: Explorer::default(),
            is_filming: false,
            notice: None,
            reload_error: None,
            requests: RefCell::default(),
            opened: 0,
            first_fault: None,
            extras_of,
            dragging: false,
            kept_path_for_drag: false,
            searching: false,
            asking: None,
            tryout: None,
            destination: None,
            serial: 0,
            is_behind: false,
            setback: None,
        }
    }

    /// Forgets all that belonged to the session before, now that another has taken its place.
    pub fn session_replaced(&mut self) {
        (self.survey, self.gist, self.explainer) = Default::default();
        self.explorer = Explorer::default();
        self.path_before_edit.clear();
        self.compared_path.clear();
        (self.ghost, self.selection, self.looping) = (None, None, false);
        (self.cause, self.destination, self.searching) = (None, None, false);
        (self.focus, self.asking, self.tryout) = (Focus::default(), None, None);
        self.playback.pause();
        self.controls.forget_taps();
        self.layers.topics.clear();
        self.notice = None;
        self.requests.get_mut().clear();
        self.opened += 1;
        // Last, so that all else is in order if the engine panics.
        self.moment = Rc::new(Moment::new(&mut self.session, None));
    }

    /// What the open game adds to the window.
    pub fn extras(&self) -> &'static Extras {
        (self.extras_of)(self.session.game())
    }

    /// The branch being played.
    pub fn branch(&self) -> &Branch {
        &self.session.recording().current
    }

    /// The selected updates, if they include this one.
    pub fn selection_at(&self, frame: usize) -> Option<Range<usize>> {
        self.selection.clone().filter(|all| all.contains(&frame))
    }

    /// The picture of [`Self::actor`].
    pub fn actor_view(&self) -> Option<&ActorView> {
        self.moment.actor(self.actor()?)
    }

    pub fn ghost_name(&self) -> Option<&str> {
        self.ghost.as_ref().map(Ghost::name)
    }

    /// What a pane gets of it.
    pub fn desk(&mut self) -> Desk<'_> {
        Desk(self)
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
        self.try_run(command)
            .map_err(|error| self.complain(error))
            .is_ok()
    }

    fn try_run(&mut self, command: Command) -> Result<(), String> {
        match command {
            // These need the current frame, and would stall the window until it is computed.
            Command::Edit(_)
            | Command::Drag(_)
            | Command::Freeze(..)
            | Command::Unfreeze(_)
            | Command::Tick
            | Command::StepStage(_)
            | Command::ShowStage(_)
                if self.is_behind =>
            {
                return Err("This frame is still being computed. Wait, or click Stop here.".into());
            }
            Command::Drag(_)
            | Command::Stroke(..)
            | Command::StrokePulse(..)
            | Command::DragLevel(..) => self.dragging = true,
            Command::EndDrag => self.dragging = false,
            _ => {}
        }
        self.session
            .start(command)
            .map_err(|error| error.to_string())
    }

    /// Draws another branch beside the current one, or none.
    pub fn show_ghost(&mut self, branch: Option<&str>) {
        self.ghost = branch.and_then(|name| Ghost::new(&mut self.session, name));
    }

    /// Goes to a branch that is there to be looked at, in place of the last such one unless the user
    /// has changed that. Says whether it could.
    fn look_at(&mut self, mut branch: Branch, exhibit: fn(&mut Self) -> &mut Exhibit) -> bool {
        let (last, recording) = (std::mem::take(exhibit(self)), self.session.recording());
        let last = last.untouched(recording);
        let command = if last == Some(&branch) {
            Command::SwitchBranch(branch.name.clone())
        } else {
            let mut added = Box::new(branch.clone());
            added.name = recording.free_branch_name(&branch.name);
            Command::AddBranch(added)
        };
        if !self.run(command) {
            return false;
        }
        let wanted = std::mem::replace(&mut branch.name, self.branch().name.clone());
        if let Some(last) = last.filter(|it| it.name != branch.name) {
            self.run(Command::DeleteBranch(last.name.clone()));
            if last.name == wanted {
                let old = std::mem::replace(&mut branch.name, wanted.clone());
                self.run(Command::RenameBranch { old, new: wanted });
            }
        }
        exhibit(self).0 = Some(branch);
        true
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
            .actor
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
}
