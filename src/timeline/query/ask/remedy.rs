//! Searches the changes near a failure for the smallest that work.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::change::{Change, MOST_SHIFT, paint_commands};
use super::trial::{Made, Proof, Trials};
use crate::engine::{Failure, Lead, counted};
use crate::system::job::{Cancelled, Progress};
use crate::timeline::recording::branch::Branch;
use crate::timeline::replay::Timeline;

const MOST_REMEDIES: usize = 3;
/// How many amounts of one lead may fail their proof before it is given up.
const MOST_PROOFS: usize = 3;

/// A change that gets the player there, or the news that none nearby does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Remedy {
    /// What to change and how wide the window is, in sentences.
    pub text: String,
    /// The console lines that make the change on the current branch.
    pub commands: Vec<String>,
    /// The branch with the change, and the frame at which he made it when that was replayed.
    pub proof: Option<(Branch, usize)>,
}

impl Remedy {
    /// Whether the replay was run, and he made it.
    pub fn is_proven(&self) -> bool {
        self.proof.is_some()
    }
}

struct Search<'a> {
    trials: Trials<'a>,
    progress: &'a Progress,
    tried: AtomicUsize,
    planned: usize,
    /// The frame at which the question was asked.
    now: usize,
}

/// An amount that works, in its window of amounts.
struct Found<'a> {
    change: Change<'a>,
    made: Made,
    window: [i64; 2],
}

/// There is nothing to say if he makes it as recorded.
pub(super) fn search(
    timeline: &mut Timeline,
    failure: &Failure,
    now: usize,
    progress: &Progress,
) -> Result<Vec<Remedy>, Cancelled> {
    let search = Search {
        trials: Trials::new(timeline, failure),
        tried: AtomicUsize::new(0),
        planned: failure.leads.iter().map(|it| amounts(it).len()).sum(),
        progress,
        now,
    };
    if let Some(made) = search.trials.attempt(None) {
        match search.trials.prove(None, &made, true) {
            Some(_) if !made.persisted => return Ok(Vec::new()),
            Some(proof) => return Ok(vec![search.remedy(None, &made, proof, String::new())]),
            None => {}
        }
    }
    let leads = failure.leads.par_iter().map(|lead| search.windows(lead));
    let mut leads = leads.collect::<Result<Vec<_>, _>>()?;
    leads.retain(|found| !found.is_empty());
    leads.sort_by(|a, b| a[0].change.cost().total_cmp(&b[0].change.cost()));
    let (mut remedies, mut kinds) = (Vec::new(), Vec::new());
    for found in leads {
        // One remedy of the level, and one for each way of playing.
        let change = found[0].change;
        let kind = change
            .of_level()
            .is_empty()
            .then(|| std::mem::discriminant(change.lead));
        if remedies.len() < MOST_REMEDIES && !kinds.contains(&kind) {
            progress.report(search.planned, search.planned * 5 / 4)?;
            let proven = found
                .iter()
                .take(MOST_PROOFS)
                .find_map(|it| search.proven(it));
            kinds.extend(proven.as_ref().map(|_| kind));
            remedies.extend(proven);
        }
    }
    if remedies.is_empty() {
        let tried = counted(search.tried.into_inner(), "replay");
        remedies.push(Remedy {
            text: format!(
                "No nearby change was found after which he {} ({tried}).",
                failure.aim
            ),
            commands: Vec::new(),
            proof: None,
        });
    }
    Ok(remedies)
}

/// What is tried of a lead, in rising order. Distances and values are tried in growing steps.
fn amounts(lead: &Lead) -> Vec<i64> {
    let growing = |least: i64, most: i64| {
        let next = |last: &i64| (*last < most).then(|| (last + (last / 3).max(2)).min(most));
        std::iter::successors((most >= least).then_some(least), next).collect()
    };
    match lead {
        Lead::Move { most, .. } => growing(1, (*most).into()),
        Lead::MakeRoom { distances, .. } => growing(distances.start.into(), distances.end.into()),
        Lead::Set { from, to, .. } => growing(1, (to - from).abs()),
        Lead::Flip { .. } => vec![1],
        Lead::Retime { .. } => (-MOST_SHIFT..=MOST_SHIFT).collect(),
        Lead::Press { starts, .. } => starts.clone().map(|it| it as i64).collect(),
    }
}

impl<'a> Search<'a> {
    fn attempt(&self, lead: &Lead, amount: i64) -> Result<Option<Made>, Cancelled> {
        (self.progress).report(
            self.tried.fetch_add(1, Relaxed).min(self.planned),
            self.planned * 5 / 4,
        )?;
        Ok(self.trials.attempt(Some(Change { lead, amount })))
    }

    /// The runs of amounts that work, the best first.
    fn windows(&self, lead: &'a Lead) -> Result<Vec<Found<'a>>, Cancelled> {
        let amounts = amounts(lead);
        let tried = amounts
            .par_iter()
            .map(|&amount| Ok((amount, self.attempt(lead, amount)?)));
        let mut tried = tried.collect::<Result<Vec<_>, _>>()?;
        let (mut all, mut failing) = (Vec::new(), amounts.first().map_or(0, |it| it - 1));
        for run in tried.chunk_by_mut(|a, b| a.1.is_some() == b.1.is_some()) {
            let mut window = [run[0].0, run[run.len() - 1].0];
            let chosen = match lead {
                // The middle of a window is the easiest to hit.
                Lead::Press { .. } => run.len() / 2,
                _ => (0..run.len())
                    .min_by_key(|it| run[*it].0.abs())
                    .unwrap_or(0),
            };
            let (mut amount, Some(mut made)) = (run[chosen].0, run[chosen].1.take()) else {
                failing = window[1];
                continue;
            };
            while matches!(
                lead,
                Lead::Move { .. } | Lead::MakeRoom { .. } | Lead::Set { .. }
            ) && amount - failing > 1
            {
                let middle = failing.midpoint(amount);
                match self.attempt(lead, middle)? {
                    Some(less) => (amount, made, window[0]) = (middle, less, middle),
                    None => failing = middle,
                }
            }
            all.push(Found {
                change: Change { lead, amount },
                made,
                window,
            });
        }
        all.sort_by_key(|it| match lead {
            Lead::Press { .. } => it.window[0] - it.window[1],
            _ => it.change.amount.abs(),
        });
        Ok(all)
    }

    fn proven(&self, found: &Found) -> Option<Remedy> {
        let (trials, change) = (&self.trials, found.change);
        let proof = trials.prove(Some(change), &found.made, true)?;
        // A moved object can change his way long before the failure, which a trial does not see.
        let farthest = Some(Change {
            amount: found.window[1],
            ..change
        });
        let holds = || {
            trials
                .attempt(farthest)
                .and_then(|made| trials.prove(farthest, &made, false))
        };
        let window = match change.of_level().is_empty() || holds().is_some() {
            true => change.window(found.window, &trials.scenery),
            false => String::new(),
        };
        Some(self.remedy(Some(change), &found.made, proof, window))
    }

    fn remedy(&self, change: Option<Change>, made: &Made, proof: Proof, window: String) -> Remedy {
        let Trials {
            game,
            scenery,
            branch,
            failure,
            ..
        } = &self.trials;
        let held = format!(
            "{} from frame {}",
            game.controls(&failure.persistence).join(" and "),
            failure.frame
        );
        let action = match (change.map(|it| it.words(game, scenery)), made.persisted) {
            (Some(words), false) => words,
            (Some(words), true) => format!("{words}, holding {held}"),
            (None, _) => format!("Keep holding {held}"),
        };
        let mut commands = change.map(|it| it.commands(scenery)).unwrap_or_default();
        commands.extend(paint_commands(game, &branch.inputs, &proof.branch.inputs));
        if proof.frame > self.now || change.and_then(|it| it.edit()).is_some() {
            commands.push(format!("seek {}", proof.frame.max(self.now)));
        }
        let fate = proof.doom.map_or_else(String::new, |it| {
            format!(" But the rest of the take ends badly. {it}.")
        });
        Remedy {
            text: format!(
                "{action}, and he {} at frame {}.{window}{fate}",
                failure.aim, proof.frame
            ),
            commands,
            proof: Some((proof.branch, proof.frame)),
        }
    }
}
