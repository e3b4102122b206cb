//! What panes ask for. It is done in order, once all of them are drawn.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use glam::Vec3;

use super::Workbench;
use crate::engine::{Edit, FaceId, Question};
use crate::timeline::{Adjustment, Cause, Command};
use crate::ui::kit::action::Action;
use crate::ui::model::explorer::Wish;
use crate::ui::model::focus::Subject;
use crate::ui::model::layers::Layers;
use crate::ui::model::sweeper::Gesture;

/// The names of the panes that are revealed from below them.
pub const WATCHES_PANE: &str = "Plot";
pub const EXPLORE_PANE: &str = "Explore";
pub const SWEEP_PANE: &str = "Sweep";

/// Where a pane finds out what came of a command.
pub type Receipt = Rc<Cell<Option<Result<(), String>>>>;

pub enum Request {
    /// A command, whose refusal is shown to the user.
    Run(Command),
    /// A command and, unless it is refused, what follows.
    RunThen(Command, Vec<Request>),
    /// A command whose refusal the pane shows itself.
    Try(Command, Receipt),
    Search(Command),
    Seek(usize),
    Pause,
    Bookmark(usize),
    GoToCause(Cause),
    DismissCause,
    /// With no question, what the most recent surprise was.
    Ask(Option<&'static Question>),
    StopAsking,
    /// Closes an answer, or the card of its remedy.
    DismissAnswer,
    /// One of the answer's remedies, by its index.
    TryRemedy(usize),
    WatchTryout,
    LeaveTryout,
    DropTrial,
    Hover(Subject),
    Select(Subject),
    /// Selects a face together with the object that it belongs to.
    SelectFace(FaceId),
    SelectObject(String),
    Deselect,
    SelectFrames(Option<Range<usize>>),
    ShowLayers(Layers),
    ShowGhost(Option<String>),
    ShowComparedPath(Vec<(usize, Vec3)>),
    Sweep(Gesture),
    Explore(Wish),
    /// Borrows the game's keys for the camera, until the next pass.
    Fly,
    NoteFilming(bool),
    Inform(String),
    Complain(String),

    // The rest are for the window around the panes.
    Action(Action),
    Open(PathBuf),
    /// Opens a recording and goes to the moment it is about.
    Demonstrate(PathBuf),
    /// Brings forward the pane of this name.
    Reveal(&'static str),
    /// Makes a [`Command::Adjust`] without waiting for the scene to load.
    Adjust(Adjustment),
    /// Saves the viewport as a PNG, or some frames as a GIF, as the name says.
    Shoot {
        path: PathBuf,
        replaces: bool,
    },
    /// Compares the current branch with another, or with a file.
    Compare(String),
}

impl Request {
    /// Puts the player at one of the level's markers, and says what there is to try there.
    pub fn marker(name: &str, about: &str) -> Self {
        let edit = Edit::to_marker(name);
        let news = (!about.is_empty()).then(|| Self::Inform(about.into()));
        Self::RunThen(Command::Edit(edit), Vec::from_iter(news))
    }

    pub fn error(error: impl Display) -> Self {
        Self::Complain(error.to_string())
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<Wish> for Request {
    fn from(wish: Wish) -> Self {
        Self::Explore(wish)
    }
}

impl From<Gesture> for Request {
    fn from(gesture: Gesture) -> Self {
        Self::Sweep(gesture)
    }
}

impl Workbench {
    pub fn send(&self, request: impl Into<Request>) {
        self.requests.borrow_mut().push_back(request.into());
    }

    /// Does what was asked, up to the next request that is for the window, which it returns.
    pub fn serve(&mut self) -> Option<Request> {
        loop {
            match self.requests.get_mut().pop_front()? {
                Request::Run(command) => drop(self.run(command)),
                Request::RunThen(command, rest) => {
                    if self.run(command) {
                        for request in rest.into_iter().rev() {
                            self.requests.get_mut().push_front(request);
                        }
                    }
                }
                Request::Try(command, receipt) => receipt.set(Some(self.try_run(command))),
                Request::Search(command) => self.search(command),
                Request::Seek(frame) => self.seek(frame),
                Request::Pause => self.playback.pause(),
                Request::Bookmark(frame) => self.bookmark(frame),
                Request::GoToCause(cause) => {
                    self.seek(cause.frame);
                    self.destination = Some(cause);
                }
                Request::DismissCause => self.cause = None,
                Request::Ask(question) => self.ask(question, self.moment.stamp.frame),
                Request::StopAsking => self.asking = None,
                Request::DismissAnswer => (self.focus.answer, self.tryout) = (None, None),
                Request::TryRemedy(index) => drop(self.try_remedy(index)),
                Request::WatchTryout => self.watch_tryout(),
                Request::LeaveTryout => self.leave_tryout(),
                Request::DropTrial => self.renew_moment(),
                Request::Hover(subject) => self.focus.hover(subject),
                Request::Select(subject) => self.focus.select(subject),
                Request::SelectFace(id) => self.focus.select_face(id, &self.moment.faces.scenery),
                Request::SelectObject(name) => self.focus.choose_object(&name),
                Request::Deselect => self.focus.deselect(),
                Request::SelectFrames(frames) => {
                    // A key from before must not toggle its input on them.
                    self.controls.forget_taps();
                    self.selection = frames;
                }
                Request::ShowLayers(layers) => self.layers = layers,
                Request::ShowGhost(branch) => self.show_ghost(branch.as_deref()),
                Request::ShowComparedPath(path) => self.compared_path = path,
                Request::Sweep(gesture) => self.steer_sweep(gesture),
                Request::Explore(wish) => self.grant(wish),
                Request::Fly => self.controls.flying = true,
                Request::NoteFilming(is_filming) => self.is_filming = is_filming,
                Request::Inform(text) => self.inform(text),
                Request::Complain(text) => self.complain(text),
                for_the_window => return Some(for_the_window),
            }
        }
    }
}
