//! Turns leads into findings: tidied, replayed and explained.

use glam::Vec3;
use rayon::prelude::*;

use super::Exploration;
use super::lead::Lead;
use super::quarry::Quarry;
use super::setting::{Budget, Meter};
use super::shorten::Hunt;
use super::sighting::Sighting;
use super::trail::Trail;
use super::traps::Escape;
use super::walker::Walker;
use crate::engine::{Input, Posture, grouped};
use crate::system::job::Progress;
use crate::timeline::query::ask::Answer;
use crate::timeline::recording::branch::{Bookmark, Branch, Expectation};

/// Tidying gets this share of the search's updates, and for each finding within these bounds.
const TIDYING: f64 = 0.15;
const TIDYING_EACH: [u64; 2] = [2000, 40_000];
/// The seconds that one change of keys less is worth, in a recording that is there to be read.
const CHANGE_SECONDS: f64 = 0.1;
/// He must live this many beats in a trap. A recording goes on for that many after a clip.
const SURVIVAL: f32 = 3.0;
const AFTERMATH: f32 = 1.0;
/// In tiles. The spots from which he can jump into one hole lie about this far apart.
const ONE_PLACE: f32 = 16.0;

/// The sorts of finding, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// He falls with nothing under him.
    OutOfWorld,
    /// He gets in alive, and a search for a way back found none.
    Trap,
    /// He gets into or through something solid.
    Clip,
    /// He dies.
    Death,
}

impl FindingKind {
    /// In order.
    pub const ALL: [Self; 4] = [Self::OutOfWorld, Self::Trap, Self::Clip, Self::Death];

    /// Its name in options, JSON and file names.
    pub fn name(self) -> &'static str {
        ["out_of_world", "trap", "clip", "death"][self as usize]
    }
}

/// Something that can go wrong for him at one place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its sort.
    pub kind: FindingKind,
    /// What happens, in a sentence.
    pub headline: String,
    /// Why, as `ask` has it, if that knows.
    pub cause: Option<String>,
    /// What he goes into, is trapped on, or last stood on.
    pub object: Option<String>,
    /// Where he goes in, is trapped, or last stood.
    pub at: Vec3,
    /// The same for his feet, in words that a route takes as its target: on a mesh, in the file's
    /// coordinates, and among several levels, with its own.
    pub place: String,
    /// At how many neighbouring spots the search saw it.
    pub spots: usize,
    /// How far those reach, in words, if that is too far for them to be one place.
    pub spread: Option<String>,
    /// Which of the scene's levels that is in.
    pub level: usize,
    /// The play that showed it again when it was replayed from the start.
    pub branch: Branch,
    /// The frame at which it happens there.
    pub frame: usize,
    /// The frame and the object of the clip that it is, or that let him out of the world.
    clip: Option<(usize, String)>,
}

impl Finding {
    /// The headline and the cause.
    pub fn text(&self) -> String {
        Vec::from_iter(
            [&self.headline]
                .into_iter()
                .chain(&self.cause)
                .map(String::as_str),
        )
        .join(" ")
    }
}

/// All that came of the leads.
pub(super) struct Findings {
    pub confirmed: Vec<Finding>,
    /// What they leave out, in sentences.
    pub caveats: Vec<String>,
}

impl Exploration {
    pub(super) fn findings(&self) -> Findings {
        let homeland = self.homeland();
        let (leads, unshown) = self.ranked_leads(self.trap_leads(&homeland));
        let share = self.updates() as f64 * TIDYING / leads.len() as f64;
        let budget = Budget::Updates((share as u64).clamp(TIDYING_EACH[0], TIDYING_EACH[1]));
        let confirm = |lead: &Lead| {
            let finding = lead
                .ways
                .iter()
                .find_map(|(quarry, trail)| self.confirm(lead, quarry, trail, budget))?;
            // A trap stands only if a search from the very end of its recording finds no way out.
            let inputs = &finding.branch.inputs[self.setting.start.frame..];
            let escape = lead.outside.as_ref().map(|it| self.escape(inputs, it));
            Some((finding, escape))
        };
        let (mut confirmed, mut caveats) = (Vec::new(), Vec::new());
        for (mut finding, escape) in leads
            .par_iter()
            .with_max_len(1)
            .filter_map(confirm)
            .collect::<Vec<_>>()
        {
            match escape {
                None => confirmed.push(finding),
                Some(Escape::None(updates)) => {
                    finding.headline += &format!(
                        ": no way back was found in {} updates of search from there.",
                        grouped(updates as usize)
                    );
                    confirmed.push(finding);
                }
                Some(Escape::Unfinished) => {
                    let object = finding.object.map_or(String::new(), |it| it + " at ");
                    caveats.push(format!(
                        "No way back is known from {object}{}, but that area takes \
                         a longer exploration to be called a trap.",
                        finding.place
                    ));
                }
                Some(Escape::Found) => {}
            }
        }
        if homeland.is_perched {
            caveats.push(
                "No way back to the start is known from the rest of the level. \
                 So small a start does not make that a trap."
                    .into(),
            );
        }
        let kinds = unshown.chunk_by(PartialEq::eq);
        caveats.extend(kinds.map(|it| {
            format!(
                "{} more of the kind {} ranked lower, and went unconfirmed.",
                it.len(),
                it[0].name()
            )
        }));
        Findings { confirmed, caveats }
    }

    /// Some inputs and then a wait, if he is alive and at the quarry after that.
    pub(super) fn settled(&self, quarry: &Quarry, inputs: &[Input]) -> Option<Vec<Input>> {
        let mut walker = Walker::new(&self.setting, &self.atlas, self.setting.play(inputs));
        survives(&mut walker, quarry).then(|| [inputs, &walker.inputs].concat())
    }

    fn confirm(
        &self,
        lead: &Lead,
        quarry: &Quarry,
        trail: &Trail,
        budget: Budget,
    ) -> Option<Finding> {
        let (setting, raw, progress) = (&*self.setting, trail.inputs(), Progress::default());
        let untidy = self.replayed(lead, quarry, &raw)?;
        let mut inputs = raw[..untidy.frame - setting.start.frame].to_vec();
        let hunt = Hunt {
            setting,
            atlas: &self.atlas,
            quarry,
            change_cost: (CHANGE_SECONDS / setting.period) as f32,
        };
        let (mut meter, mut random) = (Meter::new(budget, &progress), fastrand::Rng::with_seed(0));
        while hunt.shorten(&mut inputs, &mut random, &mut meter, 0.8) {}
        hunt.tidy(&mut inputs, &mut meter);
        let mut finding = self.replayed(lead, quarry, &inputs).unwrap_or(untidy);
        finding.cause = self.cause(&finding);
        Some(finding)
    }

    /// Plays some inputs from the scene, and gives the finding if they show it.
    fn replayed(&self, lead: &Lead, quarry: &Quarry, inputs: &[Input]) -> Option<Finding> {
        let setting = &*self.setting;
        let start = setting
            .replay(setting.base().clone())
            .playhead_at(setting.start.frame);
        let (mut walker, mut entered) = (
            Walker::new(setting, &self.atlas, start).watching_clips(),
            None,
        );
        let mut inputs = inputs.iter();
        loop {
            walker.step(*inputs.next()?);
            if quarry.is_met(&walker) {
                break;
            } else if quarry.is_lost(&walker) {
                return None;
            }
            entered = entered.or(walker
                .clip
                .take()
                .map(|it| (walker.playhead.frame, it.object)));
        }
        let (frame, stance, area) = (walker.playhead.frame, walker.stance, walker.area);
        let expectation = Expectation {
            frame,
            that: quarry.expectation(&walker),
        };
        expectation
            .test(walker.playhead.state.as_ref(), |_| Vec::new())
            .ok()?;
        let (headline, at, object) = match quarry {
            Quarry::Mishap(mishap, _) if mishap.follows_clip == entered.is_some() => {
                let (_, seen) = Sighting::of(&walker, &Trail::default(), mishap.follows_clip)?;
                let from = seen
                    .object
                    .as_ref()
                    .map_or(String::new(), |it| format!(" from {it}"));
                let headline = match (mishap.kind, &entered) {
                    (FindingKind::Clip, _) => walker.clip.as_ref()?.sentence(),
                    (FindingKind::Death, _) if from.is_empty() => format!("{}.", mishap.subject),
                    (FindingKind::Death, _) => format!("{}, coming{from}.", mishap.subject),
                    (_, Some((_, object))) => {
                        format!("He falls out of the world after going into {object}.")
                    }
                    (_, None) => format!("He falls out of the world{from}."),
                };
                (headline, seen.at, seen.object)
            }
            Quarry::Places(..) if survives(&mut walker, quarry) => {
                let object = area.name_under(&walker.stance);
                let on = object
                    .as_ref()
                    .map_or(String::new(), |it| format!(" on {it}"));
                (format!("He is trapped{on}"), walker.stance.position, object)
            }
            _ => return None,
        };
        if lead.kind == FindingKind::Clip {
            let held = *walker.inputs.last()?;
            (0..setting.beats(AFTERMATH)).for_each(|_| walker.step(held));
        }
        let mut branch = setting.branch(lead.kind.name(), &walker.inputs);
        branch.expectations.push(expectation);
        branch
            .bookmarks
            .retain(|it| !it.name.eq_ignore_ascii_case(lead.kind.name()));
        branch.bookmarks.push(Bookmark {
            frame,
            name: lead.kind.name().into(),
        });
        Some(Finding {
            clip: match lead.kind {
                FindingKind::Clip => object.clone().map(|it| (frame, it)),
                FindingKind::OutOfWorld => entered,
                FindingKind::Trap | FindingKind::Death => None,
            },
            kind: lead.kind,
            headline,
            spots: lead.places,
            spread: (lead.spread > ONE_PLACE * setting.roaming.tile)
                .then(|| area.ruler.size(lead.spread.round())),
            place: area.place(at - stance.position + stance.feet),
            cause: None,
            level: area.level,
            object,
            at,
            branch,
            frame,
        })
    }

    /// What `ask` says of it, unless that is about something else.
    fn cause(&self, finding: &Finding) -> Option<String> {
        let (setting, end) = (&self.setting, finding.branch.last_frame());
        let mut walker = Walker::new(setting, &self.atlas, setting.start.clone());
        let mut left_ground = setting.start.frame;
        let frame = finding.clip.as_ref().map_or(finding.frame, |it| it.0);
        for input in &finding.branch.inputs[setting.start.frame..frame] {
            if walker.stance.posture == Posture::Standing {
                left_ground = walker.playhead.frame;
            }
            walker.step(*input);
        }
        let (mut timeline, slack) = (setting.replay(finding.branch.clone()), setting.beats(0.4));
        let mut ask = |question, frame, since: usize| {
            let inquiry = timeline.inquiry(question, frame).ok()?.without_remedies();
            let answer = inquiry.run(&Progress::default()).ok()?;
            answer
                .rule
                .and((answer.frame? + slack >= since).then_some(answer))
        };
        let answer = match (&finding.clip, finding.kind) {
            // The game may know it for a clip only later, but must not tell of what he did then.
            (Some((_, object)), _) => {
                let is_of_it =
                    |it: &Answer| it.object.as_ref() == Some(object) && it.frame <= Some(frame + 1);
                let later = end.min(frame + setting.beats(AFTERMATH));
                let answers = [later, frame].map(|frame| ask(None, frame, left_ground));
                answers
                    .into_iter()
                    .flatten()
                    .filter(is_of_it)
                    .max_by_key(|it| it.is_quirk)
            }
            (_, FindingKind::Trap) => ask(Some("fall"), end, left_ground),
            (_, FindingKind::OutOfWorld) => {
                ask(Some("fall"), end, left_ground).or_else(|| ask(None, end, left_ground))
            }
            // What came last killed him.
            _ => [None, Some("fall")]
                .into_iter()
                .filter_map(|it| ask(it, end, left_ground))
                .max_by_key(|it| it.frame),
        };
        let text = answer?.text;
        Some(
            text.trim_start_matches(&finding.headline)
                .trim_start()
                .to_owned(),
        )
    }
}

fn survives(walker: &mut Walker, quarry: &Quarry) -> bool {
    let setting = walker.setting;
    (0..setting.beats(SURVIVAL)).for_each(|_| walker.step(setting.pad.idle));
    // Hanging is no trap, since he can let go.
    walker.end.is_none() && walker.stance.posture == Posture::Standing && quarry.is_met(walker)
}
