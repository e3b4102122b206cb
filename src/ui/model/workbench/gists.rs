//! Keeps the gist true of the moment. The game's explanation can replay far back, so it is a job.

use std::time::Duration;

use super::Workbench;
use crate::engine::{ActorId, Diagnosis};
use crate::system::job::Job;
use crate::ui::model::gist::Gist;

/// Nearly every explanation comes within this time, so that no picture is shown without it.
const PATIENCE: Duration = Duration::from_millis(25);

/// A revision, a frame and an actor.
type Matter = (usize, usize, ActorId);

#[derive(Default)]
pub struct Explainer {
    /// One at a time, however fast the user steps.
    job: Option<(Matter, Job<Option<Diagnosis>>)>,
    known: Option<(Matter, Option<Diagnosis>)>,
}

impl Explainer {
    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    fn collect(&mut self, patience: Duration) {
        if let Some((matter, job)) = &mut self.job
            && let Some(outcome) = job.poll_for(patience)
        {
            (self.known, self.job) = (Some((*matter, outcome.ok().flatten())), None);
        }
    }

    fn knows(&self, matter: Matter) -> bool {
        self.known.as_ref().is_some_and(|it| it.0 == matter)
    }
}

impl Workbench {
    pub fn refresh_gist(&mut self) {
        self.explainer.collect(Duration::ZERO);
        let (stamp, answer) = (self.moment.stamp, self.focus.shown_answer());
        let Some(actor) = self.actor().filter(|_| answer.is_none()) else {
            return self.gist = answer
                .map(|it| Gist::explained(&it.finding.text, &it.finding.probes, &self.moment))
                .unwrap_or_default();
        };
        let matter = (stamp.revision, stamp.frame, actor);
        let is_at_rest = !(self.playback.is_playing() || self.is_behind || self.is_wary());
        if is_at_rest && !self.explainer.knows(matter) && !self.explainer.is_working() {
            let inquiry = self
                .session
                .timeline()
                .inquiry_about(Some(actor), None, stamp.frame);
            self.explainer.job = Some((matter, Job::spawn(|_| inquiry.ok()?.gist())));
            self.explainer.collect(PATIENCE);
        }
        self.gist = Gist::of_report(&self.moment, actor);
        // Inside an update, what it came to has not happened yet.
        if let Some((_, Some(diagnosis))) = self
            .explainer
            .known
            .as_ref()
            .filter(|it| it.0 == matter && stamp.stage.is_none())
        {
            self.gist.explain(diagnosis, &self.moment);
        }
    }
}
