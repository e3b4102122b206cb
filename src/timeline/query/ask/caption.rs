//! What one update came to, in a sentence or two.

use super::Inquiry;
use super::past::Replays;
use crate::engine::{ActorId, Detail, Diagnosis, Past, Report, Surprise, capitalised};
use crate::timeline::replay::survey::marked_events;

impl Inquiry {
    /// What the window writes under its frame: the game's explanation, or else the update's first
    /// event. There is none if all went as he meant.
    pub fn caption(mut self) -> Option<String> {
        let frame = Some(self.frame).filter(|it| *it > 0)?;
        let update = self.timeline.explain(frame, Detail::Events);
        let plain = plain_caption(&update.report, self.actor);
        self.gist().map(|it| it.caption_at(frame)).or(plain)
    }

    /// What explains the update into its own frame, if that was any surprise. It can lie before it.
    pub(crate) fn gist(self) -> Option<Diagnosis> {
        let (game, frame) = (self.timeline.game(), Some(self.frame).filter(|it| *it > 0)?);
        let past = Replays::new(self.timeline, self.actor, frame);
        let update = past.update(frame);
        let questions = game
            .questions
            .iter()
            .filter(|it| self.is_player || !it.player_only);
        let asked = questions.filter(|it| (it.applies)(&update.evidence()));
        let found = asked.filter_map(|it| (it.explain)(&past, frame));
        let news = found.filter(|it| it.surprise > Surprise::None);
        // Of equals the first wins, as in a search.
        news.rev().max_by_key(|it| (it.frame, it.surprise))
    }
}

impl Diagnosis {
    /// Its text for an update that it explains, which can be later than its own.
    pub(crate) fn caption_at(&self, frame: usize) -> String {
        match self.frame == frame {
            true => self.text.clone(),
            false => format!("From frame {}: {}", self.frame, self.text),
        }
    }
}

/// The caption that needs no replay: an actor's first event.
pub(crate) fn plain_caption(report: &Report, actor: ActorId) -> Option<String> {
    let event = marked_events(report, Some(actor)).next()?;
    Some(capitalised(&event.text) + ".")
}
