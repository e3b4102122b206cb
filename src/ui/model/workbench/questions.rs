//! Asks the game's questions, and shows their answers.

use super::{Request, Workbench};
use crate::engine::Question;
use crate::system::job::{Cancelled, Job};
use crate::timeline;
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::model::focus::{Answer, Subject};

/// A question that is being worked on.
pub struct Asking {
    pub job: Job<Result<timeline::Answer, Cancelled>>,
    actor: Option<crate::engine::ActorId>,
    /// The revision of the timeline that it is about.
    revision: usize,
}

impl Workbench {
    /// Starts on a question about a frame; with none, on the most recent surprise.
    pub(super) fn ask(&mut self, question: Option<&'static Question>, frame: usize) {
        self.playback.pause();
        let actor = self
            .actor()
            .filter(|_| !question.is_some_and(|it| it.player_only));
        let timeline = self.session.timeline();
        let revision = timeline.revision();
        match timeline.inquiry_about(actor, question, frame) {
            Ok(inquiry) => {
                let job = Job::spawn(|progress| inquiry.run(progress));
                self.asking = Some(Asking {
                    job,
                    actor,
                    revision,
                });
            }
            Err(error) => self.complain(error),
        }
    }

    /// Goes to the answer and shows it, once there is one.
    pub(super) fn conclude_question(&mut self) {
        let revision = self.session.timeline().revision();
        self.asking.take_if(|it| it.revision != revision);
        let Some(outcome) = self.asking.as_mut().and_then(|it| it.job.poll()) else {
            return;
        };
        let actor = self.asking.take().and_then(|it| it.actor);
        let finding = match outcome {
            Ok(Ok(answer)) => answer,
            Ok(Err(Cancelled)) => return,
            Err(fault) => return self.complain(format!("The search was stopped by {fault}.")),
        };
        let question = finding
            .question
            .and_then(|it| self.session.game().question(it).ok());
        let Some((frame, question)) = finding.frame.zip(question) else {
            return self.inform(finding.text);
        };
        self.seek(frame);
        if let Some(actor) = actor
            .or(self.moment.world().player())
            .filter(|it| self.actor() != Some(*it))
        {
            self.focus.select(Subject::Actor(actor));
        }
        let mut panes = self.extras().answer_panes.iter();
        if let Some((_, pane)) = panes.find(|(name, _)| *name == question.name) {
            self.send(Request::Reveal(pane));
        }
        self.focus.answer = Some(Answer {
            question: question.text,
            frame,
            finding,
            revision,
            is_shown: false,
        });
        self.send(Action::Look(Viewpoint::Close));
    }
}
