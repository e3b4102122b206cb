//! Asks the game's questions, and shows their answers.

use eframe::egui::{RichText, Ui};

use super::focus::Subject;
use super::workbench::{Desk, Request};
use crate::engine::{ActorId, Clue, Question};
use crate::timeline::query::ask::QUESTION_MEMORY;
use crate::ui::kit::action::{Action, Viewpoint};
use crate::ui::kit::theme::palette;

/// The answer on show. It lasts while the window stays at its frame.
pub struct Answer {
    pub question: &'static str,
    pub frame: usize,
    pub finding: Clue,
    /// The revision of the timeline that it is true of.
    pub revision: usize,
    /// Whether its frame has been reached, which in a long recording takes a while.
    pub is_shown: bool,
}

pub fn menu(ui: &mut Ui, bench: &mut Desk) {
    let title = RichText::new("Why?").size(12.5).color(palette(ui).changed);
    let menu = ui.menu_button(title, |ui| {
        for question in bench.session.game().questions {
            if ui.button(question.text).clicked() {
                ask(question, bench);
            }
        }
    });
    menu.response.on_hover_text(
        "Goes back to the update that decided it, and gives the rule and the margin",
    );
}

/// Goes to the answer and shows it, or says that there is none.
pub fn ask(question: &'static Question, bench: &mut Desk) {
    bench.pause();
    let (from, player) = (bench.moment.stamp.frame, bench.moment.world().player());
    let actor = if question.player_only {
        player
    } else {
        bench.actor()
    };
    if !actor.is_some_and(|actor| answer(question, bench, actor, from)) {
        let since = match from.saturating_sub(QUESTION_MEMORY) {
            0 => "up to this frame".into(),
            first => format!("since frame {first}"),
        };
        bench.inform(format!("{} {since}.", question.otherwise));
    }
}

/// Shows the latest answer at or before a frame, and says whether there is one.
pub fn answer(question: &'static Question, bench: &mut Desk, actor: ActorId, from: usize) -> bool {
    let Some((frame, finding)) = bench.timeline().answer(question, actor, from) else {
        return false;
    };
    bench.seek(frame);
    if bench.actor() != Some(actor) {
        bench.focus_mut().select(Subject::Actor(actor));
    }
    bench.focus_mut().answer = Some(Answer {
        question: question.text,
        frame,
        finding,
        revision: bench.timeline().revision(),
        is_shown: false,
    });
    bench.ask(Action::Look(Viewpoint::Close));
    let mut panes = bench.extras().answer_panes.iter();
    if let Some((_, pane)) = panes.find(|(name, _)| *name == question.name) {
        bench.request(Request::Reveal(*pane));
    }
    true
}
