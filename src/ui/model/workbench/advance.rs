//! The work between two displayed frames, done a slice at a time so that the window never blocks.

use std::rc::Rc;
use std::time::Duration;

use super::{PATH_FRAMES, Workbench};
use crate::system::job::Progress;
use crate::timeline::Cancelled;
use crate::timeline::Mode;
use crate::ui::model::ghost::Ghost;
use crate::ui::model::moment::{Moment, Stamp};

/// How long work may hold up a displayed frame: a little during play, and more when the user is
/// only waiting for it.
const PLAYING_SLICE: Duration = Duration::from_millis(5);
pub(super) const WAITING_SLICE: Duration = Duration::from_millis(25);

impl Workbench {
    /// Runs the updates that are due and a slice of background work, and brings the moment up to
    /// date.
    pub fn advance(&mut self, now: f64) {
        if self.is_halted() {
            return self.playback.pause();
        }
        if !self.session.is_catching_up() {
            self.conclude_question();
            self.play(now);
        }
        let slice = if self.playback.is_playing() {
            PLAYING_SLICE
        } else {
            WAITING_SLICE
        };
        let watches = self.session.recording().watches.clone();
        self.session
            .timeline()
            .want_series(watches.iter().map(String::as_str));
        self.session.catch_up(&Progress::for_time(slice));
        self.is_behind = self.session.is_catching_up();
        self.forget_outdated();
        self.ghost = self
            .ghost
            .take()
            .and_then(|ghost| ghost.renewed(&mut self.session));
        if !self.is_behind {
            self.conclude_search();
            self.look_ahead(&Progress::for_time(slice));
        }
        for drift in self.session.timeline().take_drift() {
            let earlier = self
                .notice
                .take()
                .filter(|notice| notice.shown_at.is_none());
            let earlier = earlier.map_or_else(String::new, |notice| notice.text + "\n");
            self.complain(format!("{earlier}{}: {drift}.", self.session.name()));
        }
        self.serial = self.session.serial();
        self.refresh_moment();
    }

    /// Pauses at a frame and works out all that is shown of it, however long that takes.
    pub fn go_and_wait(&mut self, frame: usize, progress: &Progress) -> Result<(), Cancelled> {
        self.seek(frame);
        loop {
            progress.report(0, 1)?;
            self.advance(0.0);
            self.refresh_gist();
            let is_surveyed =
                self.survey.frames_done() > (frame + PATH_FRAMES).min(self.session.last_frame());
            if self.is_halted() || is_surveyed && !self.is_behind && !self.explainer.is_working() {
                return Ok(());
            }
        }
    }

    /// Goes on with what is known of the whole recording, and of the ghost's.
    fn look_ahead(&mut self, progress: &Progress) {
        if self.is_wary() {
            return;
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.keep_up(&self.session, progress);
        }
        self.survey.extend(self.session.timeline(), progress);
        self.session.timeline().gather(progress);
        if let Some(ghost) = &mut self.ghost {
            ghost.look_ahead(progress);
        }
    }

    fn forget_outdated(&mut self) {
        self.kept_path_for_drag &= self.dragging;
        let Some(frame) = self.survey.first_outdated(self.session.timeline()) else {
            return;
        };
        let is_take = self.session.mode() == Mode::Record && frame > self.moment.stamp.frame;
        if self.session.last_frame() == 0 {
            self.path_before_edit.clear();
        } else if !is_take && !self.kept_path_for_drag {
            let start = frame.max(self.session.frame().saturating_sub(PATH_FRAMES));
            self.path_before_edit = self
                .survey
                .path_in(self.moment.world(), start)
                .take(2 * PATH_FRAMES)
                .collect();
            self.kept_path_for_drag = self.dragging;
        }
        self.survey.forget_outdated(self.session.timeline());
        self.cause.take_if(|cause| cause.frame >= frame);
    }

    /// Works the moment out again, which drops any trial that a pane has added to it.
    pub fn renew_moment(&mut self) {
        self.moment = Rc::new(Moment::new(&mut self.session, Some(&self.moment)));
        self.focus.forget_stale_face(&self.moment.faces.scenery);
    }

    pub(super) fn refresh_moment(&mut self) {
        let (old, new) = (self.moment.stamp, Stamp::of(&mut self.session));
        if old != new {
            if (old.frame, old.revision) != (new.frame, new.revision) {
                self.focus.forget_probes();
            }
            let level = self.moment.world().level_index();
            self.renew_moment();
            if level != self.moment.world().level_index() {
                self.path_before_edit.clear();
            }
            self.layers.note_topics(&self.moment);
        }
    }

    /// Whether another pass is needed even if the user does nothing.
    pub fn is_busy(&mut self) -> bool {
        if self.is_halted() {
            return false;
        }
        let has_more_ahead = self.survey.frames_done() <= self.session.last_frame()
            || !self.session.timeline().has_gathered()
            || self.ghost.as_mut().is_some_and(Ghost::is_busy);
        self.playback.is_playing()
            || self.session.is_catching_up()
            || (has_more_ahead && !self.is_wary())
            || self.searching
            || self.destination.is_some()
            || self.session.serial() != self.serial
            || self.moment.stamp != Stamp::of(&mut self.session)
    }
}
