//! Goes back to the update that answers a question.

use super::detector::Detector;
use crate::engine::{ActorId, Clue, Detail, Evidence, Question};
use crate::timeline::replay::Timeline;

/// How many updates back an answer is sought.
pub const QUESTION_MEMORY: usize = 1200;

impl Timeline {
    /// The latest answer at or before a frame. Of several attempts in a row, it is the closest.
    pub(crate) fn answer(
        &mut self,
        question: &'static Question,
        actor: ActorId,
        from: usize,
    ) -> Option<(usize, Clue)> {
        let (mut detector, mut frame) = (Detector::of_question(question, actor), from);
        let mut latest = None;
        while latest.is_none() && frame > from.saturating_sub(QUESTION_MEMORY) {
            latest = detector.look_back(self, &mut frame);
        }
        let mut clues = (1..=latest?.frame).rev().map_while(|frame| {
            let (report, world) = (
                self.explain(frame, Detail::Probes).report,
                self.state_at(frame),
            );
            let (report, world) = (&report, world.as_ref());
            Some((
                frame,
                (question.find)(&Evidence {
                    world,
                    report,
                    actor,
                })?,
            ))
        });
        let latest = clues.next()?;
        if latest.1.shortfall.is_none() {
            return Some(latest);
        }
        let earlier = clues.take_while(|(_, clue)| clue.shortfall.is_some());
        let shortfall = |found: &(usize, Clue)| found.1.shortfall.unwrap_or_default();
        (std::iter::once(latest).chain(earlier))
            .min_by(|a, b| shortfall(a).total_cmp(&shortfall(b)))
    }
}
