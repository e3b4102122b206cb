//! Tests an `expect never` away from the session, as that takes as long as a replay.

use super::{CommandError, refuse};
use crate::system::job::Progress;
use crate::timeline::query::check::Examiner;
use crate::timeline::{Branch, Expectation, Session, Timeline};

/// An expectation that is ready to be tested, on any thread.
pub(crate) struct Claim {
    timeline: Timeline,
    expectation: Expectation,
    scene: SceneMark,
}

/// A claim that held, with what it held for.
pub(crate) struct Upheld {
    branch: Branch,
    expectation: Expectation,
    scene: SceneMark,
}

/// A session's id and its count of reloads.
type SceneMark = (u64, usize);

impl Claim {
    pub fn test(mut self, progress: &Progress) -> Result<Upheld, CommandError> {
        let (timeline, expectation) = (&mut self.timeline, self.expectation);
        let state = timeline.state_at(expectation.frame);
        Examiner::default().test(timeline, &expectation, state.as_ref(), progress)?;
        Ok(Upheld {
            branch: timeline.recording().current.clone(),
            expectation,
            scene: self.scene,
        })
    }
}

impl Session {
    /// The claim that something has never happened up to this frame, if that is what the text says.
    pub(crate) fn claim(&self, that: &str) -> Option<Claim> {
        let expectation = Expectation {
            frame: self.frame,
            that: that.into(),
        };
        expectation.forbidden()?;
        Some(Claim {
            timeline: self.timeline.detach_current(),
            expectation,
            scene: (self.id(), self.reloads()),
        })
    }

    /// Keeps the expectation, unless what it was tested on has changed since. Later frames may have.
    pub(crate) fn uphold(&mut self, upheld: Upheld) -> Result<(), CommandError> {
        let (current, frame) = (&self.recording().current, upheld.expectation.frame);
        let is_as_tested = upheld.scene == (self.id(), self.reloads())
            && current.name == upheld.branch.name
            && frame <= current.last_frame()
            && current
                .parts_from(&upheld.branch)
                .is_none_or(|it| it > frame);
        if !is_as_tested {
            return refuse(format!(
                "the replay up to frame {frame} changed while it was tested, so nothing was kept"
            ));
        }
        self.keep_expectation(upheld.expectation);
        self.end_command();
        Ok(())
    }
}
