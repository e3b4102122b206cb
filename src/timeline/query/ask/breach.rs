//! A clip that the game's own answer passes over. Whatever followed from it would mislead.

use super::AFTERMATH_SECONDS;
use super::past::Replays;
use crate::engine::{Diagnosis, Past, Surprise};
use crate::system::job::{Cancelled, Progress};
use crate::timeline::query::clip::Clip;
use crate::timeline::query::detector::Detector;
use crate::timeline::query::judge::Stop;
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
    pub fn passed_over_by(
        answer: Option<&Diagnosis>,
        past: &Replays,
        progress: &Progress,
    ) -> Result<Option<Self>, Cancelled> {
        let now = past.now();
        if now == 0 {
            return Ok(None);
        }
        let update = past.update(now);
        let [aftermath, run_up] =
            [AFTERMATH_SECONDS, RUN_UP_SECONDS].map(|it| update.updates_in(it));
        let since = answer.map_or(0, |it| it.frame.saturating_sub(aftermath));
        let mut detector = Detector::of_forbidden(&Condition::Clip, update.after.as_ref());
        let (mut frame, mut earliest, mut breach) = (now, since, None);
        while frame > earliest {
            progress.report(now - frame, now)?;
            for Stop { frame, clip, .. } in detector
                .stops_before(&mut past.timeline(), &mut frame)
                .into_iter()
                .rev()
            {
                if frame > earliest {
                    earliest = since.max(frame.saturating_sub(aftermath));
                    breach = clip.map(|clip| Self {
                        frame,
                        clip,
                        run_up,
                    });
                }
            }
        }
        let quirk = answer.filter(|it| it.surprise == Surprise::Quirk);
        Ok(breach.filter(|breach| quirk.is_none_or(|it| !breach.is_explained_by(it))))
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
