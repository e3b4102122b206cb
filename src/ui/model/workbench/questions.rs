//! Asks the game's questions, and shows their answers.

use super::{Request, Workbench};
use crate::engine::{ActorId, EventKind, Question};
use crate::system::job::{Cancelled, Job, Progress};
use crate::timeline;
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::model::focus::{Answer, Subject};

/// How the question about the most recent surprise is put.
pub const ANY_SURPRISE: &str = "What just happened?";

/// A question that is being worked on. Dropping it stops the work.
pub struct Asking {
    pub question: &'static str,
    job: Job<Result<timeline::Answer, Cancelled>>,
    actor: Option<ActorId>,
    /// The revision of the timeline that it is about.
    revision: usize,
    /// Whether an example is being shown off, which needs something to show even with no answer.
    is_demonstration: bool,
}

impl Asking {
    pub fn fraction(&self) -> f32 {
        self.job.fraction()
    }
}

impl Workbench {
    /// Starts on a question about a frame; with none, on the most recent surprise.
    pub(super) fn ask(&mut self, question: Option<&'static Question>, frame: usize) {
        self.playback.pause();
        let is_players = question.is_some_and(|it| it.player_only);
        let actor = self.actor().filter(|_| !is_players);
        let timeline = self.session.timeline();
        let revision = timeline.revision();
        match timeline.inquiry_about(actor, question, frame) {
            Ok(inquiry) => {
                (self.focus.answer, self.tryout) = (None, None);
                self.asking = Some(Asking {
                    question: question.map_or(ANY_SURPRISE, |it| it.text),
                    job: Job::spawn(|progress| inquiry.run(progress)),
                    actor,
                    revision,
                    is_demonstration: false,
                });
            }
            Err(error) => self.complain(error),
        }
    }

    /// Explains the recording's last surprise, or else goes to its last near miss, or else plays it.
    pub fn demonstrate(&mut self) {
        self.ask(None, self.session.last_frame());
        if let Some(asking) = &mut self.asking {
            asking.is_demonstration = true;
        }
    }

    fn show_off(&mut self) {
        self.survey
            .extend(self.session.timeline(), &Progress::default());
        match self.survey.marks(EventKind::NearMiss).last() {
            Some(frame) => self.seek(*frame),
            None => self.playback.play(),
        }
    }

    /// Goes to the answer, once there is one. Whoever plays on or edits has stopped waiting for it.
    pub(super) fn conclude_question(&mut self) {
        let (revision, is_playing) = (
            self.session.timeline().revision(),
            self.playback.is_playing(),
        );
        self.asking
            .take_if(|it| it.revision != revision || is_playing);
        let Some(outcome) = self.asking.as_mut().and_then(|it| it.job.poll()) else {
            return;
        };
        let Some(asked) = self.asking.take() else {
            return;
        };
        let finding = match outcome {
            Ok(Ok(answer)) => answer,
            Ok(Err(Cancelled)) => return,
            Err(fault) => return self.complain(format!("The search was stopped by {fault}.")),
        };
        let question = finding
            .question
            .and_then(|it| self.session.game().question(it).ok());
        let Some((frame, question)) = finding.frame.zip(question) else {
            return match asked.is_demonstration {
                true => self.show_off(),
                false => self.inform(finding.text),
            };
        };
        let actor = asked.actor.or(self.moment.world().player());
        if let Some(actor) = actor.filter(|it| self.actor() != Some(*it)) {
            self.focus.select(Subject::Actor(actor));
        }
        self.go_to_answer(question, frame, finding);
    }

    pub(super) fn go_to_answer(
        &mut self,
        question: &'static Question,
        frame: usize,
        finding: timeline::Answer,
    ) {
        self.seek(frame);
        self.focus.answer = Some(Answer {
            question,
            frame,
            finding,
            revision: self.session.timeline().revision(),
            is_shown: false,
        });
    }

    /// Shows an answer's deciding probe once its frame is computed, and drops what is out of date.
    pub fn follow_answer(&mut self) {
        let revision = self.session.timeline().revision();
        let branch = &self.session.recording().current.name;
        self.tryout
            .take_if(|it| it.revision != revision || it.branch != *branch);
        let Some(answer) = self
            .focus
            .follow_answer(self.moment.stamp, self.session.frame())
        else {
            return;
        };
        let deciding = answer.finding.probes.first();
        let topic = deciding
            .and_then(|id| self.moment.probe(*id))
            .map(|it| it.topic);
        let question = answer.question.name;
        self.send(Request::Reveal((self.extras().answer_pane)(
            topic, question,
        )));
        self.send(Action::Look(Viewpoint::Game));
    }
}
