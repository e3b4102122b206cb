//! Searches through time, and going to what they find.

use super::Workbench;
use crate::timeline::{Command, Finding, Writer};
use crate::ui::kit::widgets::capitalised;
use crate::ui::model::focus::{ProbeId, Subject};

impl Workbench {
    /// Pauses and starts a search, whose outcome is shown when it comes.
    pub fn search(&mut self, command: Command) {
        self.pause_and_run(command);
        self.searching = self.session.search_progress().is_some();
    }

    /// The current frame has been computed.
    pub(super) fn conclude_search(&mut self) {
        if std::mem::take(&mut self.searching) {
            match self.session.take_finding() {
                None | Some(Finding::Cancelled) => {}
                Some(Finding::Cause(cause)) => self.cause = Some(*cause),
                Some(missed @ Finding::NotReached(_)) => {
                    self.complain(capitalised(&missed.to_string()))
                }
                Some(arrival) => self.inform(capitalised(&arrival.to_string())),
            }
        }
        let arrived = self
            .destination
            .take()
            .filter(|cause| cause.frame == self.session.frame());
        let Some(Writer::Stage { index, touch, .. }) = arrived.map(|cause| cause.writer) else {
            return;
        };
        self.run(Command::ShowStage(Some(index)));
        self.refresh_moment();
        if let Some(actor) = self
            .moment
            .stages()
            .get(index)
            .and_then(|stage| stage.actor)
        {
            self.focus.select(Subject::Actor(actor));
        }
        if let Some(touch) = touch {
            let (stage, index) = (touch.stage, touch.probe);
            self.focus.select(Subject::Probe(ProbeId { stage, index }));
        }
    }
}
