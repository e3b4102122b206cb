//! A clip that the game's own answer passes over. Whatever followed from it would mislead.

use super::AFTERMATH_SECONDS;
use super::past::Replays;
use crate::engine::{Diagnosis, Past, Surprise};
use crate::timeline::query::clip::Clip;
use crate::timeline::query::detector::Detector;
use crate::timeline::recording::condition::Condition;

/// What lets him in comes no longer before.
const RUN_UP_SECONDS: f64 = 1.0;

pub(super) struct Breach {
    pub frame: usize,
    pub clip: Clip,
    run_up: usize,
}

impl Breach {
    /// How the last bout of clips began, unless an answer is later than its aftermath or is of the
    /// quirk that brought it about.
    pub fn passed_over_by(answer: Option<&Diagnosis>, past: &Replays) -> Option<Self> {
        let now = Some(past.now()).filter(|it| *it > 0)?;
        let update = past.update(now);
        let aftermath = update.updates_in(AFTERMATH_SECONDS);
        let since = answer.map_or(0, |it| it.frame.saturating_sub(aftermath));
        let mut detector = Detector::of_forbidden(&Condition::Clip, update.after.as_ref());
        let stops = detector.stops(&mut past.timeline(), since, now);
        let last = stops.last()?.frame;
        let first = stops.into_iter().find(|it| it.frame + aftermath >= last)?;
        let breach = Self {
            frame: first.frame,
            clip: first.clip?,
            run_up: update.updates_in(RUN_UP_SECONDS),
        };
        let quirk = answer.filter(|it| it.surprise == Surprise::Quirk);
        quirk
            .is_none_or(|it| !breach.is_explained_by(it))
            .then_some(breach)
    }

    /// A quirk can come to light only afterwards. One that blames a face's back is beside the point
    /// if he came in by a front.
    pub fn is_explained_by(&self, diagnosis: &Diagnosis) -> bool {
        let is_quirk = diagnosis.surprise == Surprise::Quirk;
        (diagnosis.admits || (is_quirk && self.clip.is_from_behind))
            && diagnosis.object.as_ref() == Some(&self.clip.object)
            && diagnosis.frame + self.run_up >= self.frame
            && (is_quirk || diagnosis.frame <= self.frame + 1)
    }

    /// The game's word that it tested nothing on his way there.
    pub fn by_untested_move(&self, past: &Replays) -> Option<Diagnosis> {
        let explain = past.timeline().game().untested_move?;
        let found = explain(past, self.frame)?;
        let is_of_it = found
            .object
            .as_ref()
            .is_none_or(|it| *it == self.clip.object);
        is_of_it.then(|| found.about(&self.clip.object))
    }
}
