//! Goes back to the update that answers a question, and looks for what would mend it.

mod breach;
pub(in crate::timeline) mod caption;
mod change;
mod past;
mod remedy;
mod trial;

use std::fmt;

use self::breach::Breach;
use self::past::Replays;
pub use self::remedy::Remedy;
use super::detector::Detector;
use super::judge::Judge;
use crate::engine::{ActorId, Diagnosis, Past, ProbeId, Question, Rule, Surprise};
use crate::system::job::{Cancelled, Progress};
use crate::timeline::replay::Timeline;

/// A greater surprise this shortly before the last one is taken for its cause.
const AFTERMATH_SECONDS: f64 = 3.0;

/// What a game says to a question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The name of the question. With none asked, it is the one that the surprise answers, if any.
    pub question: Option<&'static str>,
    /// The frame whose update decided the matter, unless nothing of the kind has happened.
    pub frame: Option<usize>,
    /// The name of the stage that did.
    pub stage: Option<&'static str>,
    /// The rule of the deciding probe, margin or event.
    pub rule: Option<&'static Rule>,
    /// The sort of cause, such as `lintel`. Releases keep these names.
    pub cause: Option<&'static str>,
    /// The object or actor that it is about.
    pub object: Option<String>,
    /// The answer, in sentences.
    pub text: String,
    /// For a failure, the changes that work, the smallest first; or else one that says that none does.
    pub remedies: Vec<Remedy>,
    /// Whether the engine did what nobody would expect.
    pub(in crate::timeline) is_quirk: bool,
    /// The probes that bear it out, the deciding one first.
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub(crate) probes: Vec<ProbeId>,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(frame) = self.frame {
            write!(f, "frame {frame}: ")?;
        }
        f.write_str(&self.text)?;
        for (index, remedy) in self.remedies.iter().enumerate() {
            let heading = match (remedy.is_proven(), index) {
                (false, _) => "",
                (true, 0) => "proved by replay: ",
                (true, _) => "or: ",
            };
            write!(f, "\n{heading}{}", remedy.text)?;
            (remedy.commands.iter()).try_for_each(|line| write!(f, "\n    {line}"))?;
        }
        Ok(())
    }
}

/// A question that is ready to be answered, on any thread.
pub struct Inquiry {
    timeline: Timeline,
    question: Option<&'static Question>,
    actor: ActorId,
    is_player: bool,
    wants_remedies: bool,
    frame: usize,
}

impl Timeline {
    /// Puts the question with this name about the player, or with none asks what last surprised him.
    pub fn inquiry(&mut self, question: Option<&str>, frame: usize) -> Result<Inquiry, String> {
        let question = question
            .map(|name| self.game().question(name))
            .transpose()?;
        self.inquiry_about(None, question, frame)
    }

    /// As [`Self::inquiry`], about any actor. Only the player gets remedies.
    pub(crate) fn inquiry_about(
        &mut self,
        actor: Option<ActorId>,
        question: Option<&'static Question>,
        frame: usize,
    ) -> Result<Inquiry, String> {
        let frame = frame.min(self.recording().current.last_frame());
        let player = self.state_at(frame).player();
        let actor = actor.filter(|_| !question.is_some_and(|it| it.player_only));
        let actor = actor.or(player).ok_or("there is no player to ask about")?;
        Ok(Inquiry {
            timeline: self.detach_current(),
            is_player: Some(actor) == player,
            wants_remedies: true,
            question,
            actor,
            frame,
        })
    }
}

impl Inquiry {
    /// One that stops at the cause.
    pub(crate) fn without_remedies(self) -> Self {
        Self {
            wants_remedies: false,
            ..self
        }
    }

    /// Searches back as far as frame 0, and then tries changes by replay.
    pub fn run(self, progress: &Progress) -> Result<Answer, Cancelled> {
        let game = self.timeline.game();
        let questions = match self.question {
            Some(question) => vec![question],
            None => Vec::from_iter(
                game.questions
                    .iter()
                    .filter(|it| self.is_player || !it.player_only),
            ),
        };
        let mut past = Replays::new(self.timeline, self.actor, self.frame);
        let least = self.question.map_or(Surprise::Ordinary, |_| Surprise::None);
        let mut found = latest(&past, questions.clone(), least, progress)?;
        let blank = Answer {
            question: self.question.map(|it| it.name),
            frame: None,
            stage: None,
            rule: None,
            cause: None,
            object: None,
            text: String::new(),
            remedies: Vec::new(),
            is_quirk: false,
            probes: Vec::new(),
        };
        let is_open = self.question.is_none() && self.is_player;
        let answer = found.as_ref().map(|it| &it.1);
        if is_open && let Some(breach) = Breach::passed_over_by(answer, &past, progress)? {
            let of_clip = Answer {
                question: game.question("way").ok().map(|it| it.name),
                frame: Some(breach.frame),
                object: Some(breach.clip.object.clone()),
                is_quirk: true,
                ..blank.clone()
            };
            let sentence = breach.clip.sentence();
            if let Some(diagnosis) = breach.by_untested_move(&past) {
                return Ok(Answer {
                    text: format!("{sentence} {}", diagnosis.text),
                    ..of_clip.by(&diagnosis, &past)
                });
            }
            if !answer.is_some_and(|it| breach.is_explained_by(it)) {
                // What came after it can hide a cause that is plain at the time.
                let timeline = past.timeline().detach_current();
                past = Replays::new(timeline, self.actor, breach.frame);
                found = latest(&past, questions, least, progress)?;
                found.take_if(|it| !breach.is_explained_by(&it.1));
            }
            if found.is_none() {
                return Ok(Answer {
                    cause: Some("clip"),
                    text: format!(
                        "{sentence} None of the known causes fits; `probes` shows the tests that let him."
                    ),
                    ..of_clip
                });
            }
        }
        let Some((question, diagnosis)) = found else {
            let otherwise = self
                .question
                .map_or("Nothing has stopped, pushed or dropped him", |it| {
                    it.otherwise
                });
            return Ok(Answer {
                text: format!("{otherwise} up to frame {}.", self.frame),
                ..blank
            });
        };
        let remedies = match &diagnosis.failure {
            Some(failure) if self.is_player && self.wants_remedies => {
                remedy::search(&mut past.timeline(), failure, self.frame, progress)?
            }
            _ => Vec::new(),
        };
        Ok(Answer {
            question: Some(question.name),
            is_quirk: diagnosis.surprise == Surprise::Quirk,
            remedies,
            ..blank.by(&diagnosis, &past)
        })
    }
}

impl Answer {
    /// With all that a diagnosis says.
    fn by(self, diagnosis: &Diagnosis, past: &Replays) -> Self {
        let update = past.update(diagnosis.frame);
        let stage = diagnosis.stage.and_then(|it| update.report.stages.get(it));
        Self {
            frame: Some(diagnosis.frame),
            stage: stage.map(|it| it.stage.name),
            rule: Some(diagnosis.rule),
            cause: Some(diagnosis.cause),
            object: diagnosis.object.clone(),
            text: diagnosis.text.clone(),
            probes: diagnosis.probes.clone(),
            ..self
        }
    }
}

/// The last answer to any of some questions, or a greater surprise shortly before it.
fn latest(
    past: &Replays,
    mut open: Vec<&'static Question>,
    least: Surprise,
    progress: &Progress,
) -> Result<Option<(&'static Question, Diagnosis)>, Cancelled> {
    let judges = open.iter().map(|it| Judge::of_question(it, past.actor));
    let mut detector = Detector::from_iter(judges);
    let (mut frame, mut earliest, mut best) = (past.now(), 0, None::<(_, Diagnosis)>);
    while frame > earliest {
        progress.report(past.now() - frame, past.now())?;
        let stops = detector.stops_before(&mut past.timeline(), &mut frame);
        for stop in stops.iter().rev() {
            if stop.frame <= earliest || open.is_empty() {
                return Ok(best);
            }
            progress.report(past.now() - stop.frame, past.now())?;
            let update = past.update(stop.frame);
            open.retain(|question| {
                let applies = (question.applies)(&update.evidence());
                let Some(found) = applies
                    .then(|| (question.explain)(past, stop.frame))
                    .flatten()
                    .filter(|it| it.surprise >= least)
                else {
                    return true;
                };
                if best.is_none() {
                    earliest = stop
                        .frame
                        .saturating_sub(update.updates_in(AFTERMATH_SECONDS));
                }
                if best
                    .as_ref()
                    .is_none_or(|(_, best)| found.surprise > best.surprise)
                {
                    best = Some((*question, found));
                }
                false
            });
        }
        if open.is_empty() {
            break;
        }
    }
    Ok(best)
}
