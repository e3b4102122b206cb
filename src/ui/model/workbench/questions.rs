//! Asks the game's questions, and shows their answers.

use super::{Request, Workbench};
use crate::engine::{ActorId, Question};
use crate::timeline::query::ask::QUESTION_MEMORY;
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::model::focus::{Answer, Subject};

impl Workbench {
    /// Goes to the answer and shows it, or says that there is none.
    pub(super) fn ask(&mut self, question: &'static Question) {
        self.playback.pause();
        let (from, player) = (self.moment.stamp.frame, self.moment.world().player());
        let actor = if question.player_only {
            player
        } else {
            self.actor()
        };
        if !actor.is_some_and(|actor| self.answer(question, actor, from)) {
            let since = match from.saturating_sub(QUESTION_MEMORY) {
                0 => "up to this frame".into(),
                first => format!("since frame {first}"),
            };
            self.inform(format!("{} {since}.", question.otherwise));
        }
    }

    /// Shows the latest answer at or before a frame, and says whether there is one.
    pub(super) fn answer(
        &mut self,
        question: &'static Question,
        actor: ActorId,
        from: usize,
    ) -> bool {
        let Some((frame, finding)) = self.session.timeline().answer(question, actor, from) else {
            return false;
        };
        self.seek(frame);
        if self.actor() != Some(actor) {
            self.focus.select(Subject::Actor(actor));
        }
        self.focus.answer = Some(Answer {
            question: question.text,
            frame,
            finding,
            revision: self.session.timeline().revision(),
            is_shown: false,
        });
        self.send(Action::Look(Viewpoint::Close));
        let mut panes = self.extras().answer_panes.iter();
        if let Some((_, pane)) = panes.find(|(name, _)| *name == question.name) {
            self.send(Request::Reveal(pane));
        }
        true
    }
}
