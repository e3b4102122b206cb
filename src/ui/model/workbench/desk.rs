//! What a pane may touch.

use std::fmt::Display;
use std::ops::{Deref, Range};

use glam::Vec3;

use super::{Request, Workbench};
use crate::engine::Edit;
use crate::timeline::{Cause, Command, Session, Timeline};
use crate::ui::kit::action::Action;
use crate::ui::model::focus::Focus;
use crate::ui::model::layers::Layers;
use crate::ui::model::sweeper::Sweeper;

/// The [`Workbench`] as a pane gets it: all of it to read, and only these ways to change it.
pub struct Desk<'a>(pub(super) &'a mut Workbench);

impl Deref for Desk<'_> {
    type Target = Workbench;

    fn deref(&self) -> &Workbench {
        self.0
    }
}

/// Commands to the session, and requests to the window.
impl Desk<'_> {
    pub fn run(&mut self, command: Command) -> bool {
        self.0.run(command)
    }

    pub fn try_run(&mut self, command: Command) -> Result<(), String> {
        self.0.try_run(command)
    }

    pub fn search(&mut self, command: Command) {
        self.0.search(command);
    }

    pub fn seek(&mut self, frame: usize) {
        self.0.seek(frame);
    }

    pub fn bookmark(&mut self, frame: usize) {
        self.0.bookmark(frame);
    }

    pub fn go_to_cause(&mut self, cause: &Cause) {
        self.0.go_to_cause(cause);
    }

    /// Puts the player at one of the level's markers, and says whether he is there.
    pub fn go_to_marker(&mut self, name: &str) -> bool {
        self.run(Command::Edit(Edit::Command(
            "marker".into(),
            vec![name.into()],
        )))
    }

    pub fn request(&mut self, request: Request) {
        self.0.requests.push(request);
    }

    pub fn ask(&mut self, action: Action) {
        self.request(Request::Action(action));
    }

    /// Lends the session to the console, whose lines are commands too and can open another.
    pub fn with_console<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let id = self.session.id();
        let outcome = work(&mut self.0.session);
        if self.session.id() != id {
            self.0.session_replaced();
        }
        outcome
    }
}

/// What is on show, none of which is in the recording.
impl Desk<'_> {
    pub fn focus_mut(&mut self) -> &mut Focus {
        &mut self.0.focus
    }

    pub fn layers_mut(&mut self) -> &mut Layers {
        &mut self.0.layers
    }

    /// Lends out the sweeper, so that commands can be sent while it is in use.
    pub fn with_sweeper(&mut self, work: impl FnOnce(&mut Sweeper, &mut Self)) {
        let mut sweeper = std::mem::take(&mut self.0.sweeper);
        work(&mut sweeper, self);
        self.0.sweeper = sweeper;
    }

    pub fn select_frames(&mut self, frames: Option<Range<usize>>) {
        self.0.selection = frames;
    }

    pub fn show_ghost(&mut self, branch: Option<&str>) {
        self.0.show_ghost(branch);
    }

    pub fn show_compared_path(&mut self, path: Vec<(usize, Vec3)>) {
        self.0.compared_path = path;
    }

    pub fn dismiss_cause(&mut self) {
        self.0.cause = None;
    }

    pub fn drop_trial(&mut self) {
        self.0.renew_moment();
    }

    pub fn pause(&mut self) {
        self.0.playback.pause();
    }

    /// Borrows the game's keys for the camera, in this pass.
    pub fn set_flying(&mut self, is_flying: bool) {
        self.0.controls.flying = is_flying;
    }

    pub fn inform(&mut self, text: impl Display) {
        self.0.inform(text);
    }

    pub fn complain(&mut self, error: impl Display) {
        self.0.complain(error);
    }
}

/// Other frames. Reading them fills a cache, and so needs `&mut`.
impl Desk<'_> {
    pub fn timeline(&mut self) -> &mut Timeline {
        self.0.session.timeline()
    }

    pub fn ghost_timeline(&mut self) -> Option<&mut Timeline> {
        Some(self.0.ghost.as_mut()?.session.timeline())
    }
}
