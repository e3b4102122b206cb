//! Going on after a panic.
//!
//! No engine runs while the recording is being changed, so a panic can spoil only states, and those
//! can be computed again. It would come back at the same frame, though, so work that nobody asked
//! for waits until the recording has changed.

use std::rc::Rc;

use super::Workbench;
use crate::system::fault::Fault;
use crate::timeline::Command;
use crate::ui::model::moment::Moment;

/// The last panic.
pub(super) struct Setback {
    /// The recording and the scene that it happened in.
    version: (u64, usize),
    /// Whether no frame could be shown afterwards.
    is_total: bool,
}

impl Workbench {
    /// Stops whatever was going on, goes to a frame that can be shown, and tells the user.
    pub fn survive(&mut self, fault: &Fault) {
        self.first_fault.get_or_insert_with(|| fault.clone());
        self.playback.pause();
        (self.ghost, self.destination) = (None, None);
        (self.searching, self.is_behind) = (false, false);
        let shown = self.moment.stamp.frame.min(self.session.last_frame());
        let refuges = [shown, shown.saturating_sub(1), 0];
        let refuge = refuges.into_iter().find(|frame| self.retreat_to(*frame));
        self.setback = Some(Setback {
            version: self.version(),
            is_total: refuge.is_none(),
        });
        let place = refuge.map_or("No frame can be shown".into(), |frame| {
            format!("This is frame {frame}")
        });
        self.complain(format!(
            "Stopped by {fault}. {place}.\n\
             The recording is whole: you can save it, or undo what led here."
        ));
    }

    /// Whether a frame ahead may panic.
    pub(super) fn is_wary(&mut self) -> bool {
        self.standing_setback().is_some()
    }

    /// Whether every frame does.
    pub(super) fn is_halted(&mut self) -> bool {
        self.standing_setback().is_some_and(|last| last.is_total)
    }

    fn standing_setback(&mut self) -> Option<&Setback> {
        let version = self.version();
        self.setback.take_if(|last| last.version != version);
        self.setback.as_ref()
    }

    fn version(&self) -> (u64, usize) {
        (self.session.serial(), self.session.reloads())
    }

    fn retreat_to(&mut self, frame: usize) -> bool {
        self.session.distrust_state();
        let attempt = Fault::catch(|| {
            self.session.run(Command::Seek(frame)).ok()?;
            Some(Moment::new(&mut self.session, None))
        });
        let Ok(Some(moment)) = attempt else {
            return false;
        };
        self.focus.forget_probes();
        self.moment = Rc::new(moment);
        true
    }
}
