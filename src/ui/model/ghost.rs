//! Another branch, replayed in step with the current one.

use crate::engine::ActorView;
use crate::system::job::Progress;
use crate::timeline::{Command, Session, Survey};

pub struct Ghost {
    pub session: Session,
    pub survey: Survey,
    /// Its player at the frame before and at the current one, once they have been computed.
    pub player: Option<[ActorView; 2]>,
    /// The current branch's name and the recording's serial when this was last checked.
    beside: (String, u64),
}

impl Ghost {
    /// There is none of the current branch, or of one that does not exist.
    pub fn new(main: &mut Session, name: &str) -> Option<Self> {
        let beside = (main.recording().current.name.clone(), main.serial());
        let timeline = main.timeline();
        let mut others = timeline.recording().others.iter();
        let branch = others.find(|branch| branch.name == name)?;
        Some(Self {
            session: Session::of_timeline(timeline.detach(branch)),
            survey: Survey::default(),
            player: None,
            beside,
        })
    }

    pub fn name(&self) -> &str {
        &self.session.recording().current.name
    }

    /// Follows the recording's changes. Switching to the ghost's branch makes a ghost of the one left.
    pub fn renewed(mut self, main: &mut Session) -> Option<Self> {
        let recording = main.recording();
        if self.beside.1 == main.serial() {
            return Some(self);
        }
        if recording.others.contains(&self.session.recording().current) {
            self.beside = (recording.current.name.clone(), main.serial());
            return Some(self);
        }
        match recording.current.name == self.name() {
            true => Self::new(main, &self.beside.0),
            false => Self::new(main, self.name()),
        }
    }

    /// Replays toward the current frame, or its own last, for as long as `progress` lets it.
    pub fn keep_up(&mut self, main: &Session, progress: &Progress) {
        let watches = main.recording().watches.iter();
        self.session
            .timeline()
            .want_series(watches.map(String::as_str));
        let from = self.session.computed_frame();
        let to = main.frame().min(self.session.last_frame());
        if from == to && self.session.frame() == to && self.player.is_some() {
            return;
        }
        let _ = self.session.start(Command::Seek(to));
        self.session.catch_up(progress);
        let before = self.player.take().filter(|_| from + 1 == to);
        let world = self.session.state();
        let player = world.player().filter(|_| !self.session.is_catching_up());
        let now = player.and_then(|id| world.actor_view(id));
        self.player = now.map(|now| [before.map_or_else(|| now.clone(), |[_, last]| last), now]);
    }

    /// Goes on with its path and its plots.
    pub fn look_ahead(&mut self, progress: &Progress) {
        self.survey.extend(self.session.timeline(), progress);
        self.session.timeline().gather(progress);
    }

    pub fn is_busy(&mut self) -> bool {
        self.session.is_catching_up()
            || self.survey.frames_done() <= self.session.last_frame()
            || !self.session.timeline().has_gathered()
    }
}
