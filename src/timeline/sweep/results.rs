//! The outcomes so far, and how much room for error the successful ones have.

use std::sync::Arc;

use super::dimension::Dimension;
use super::outcome::{Flaw, Grade, Outcome};
use super::prepare::Sweep;
use super::workers::Row;
use crate::engine::{counted, grouped};

/// What came of the runs of a sweep that have finished.
pub struct Results {
    sweep: Arc<Sweep>,
    outcomes: Vec<Option<Outcome>>,
    counts: [usize; Grade::ALL.len()],
    /// For each flaw, how many runs have it, and the first of them.
    flaws: [(usize, Option<usize>); Flaw::ALL.len()],
    /// How many runs were due a score that had no value.
    scoreless: usize,
    /// The least and the greatest score, each with the first run to have it.
    extremes: Option<[(f64, usize); 2]>,
}

/// The unbroken stretch of one dimension's values that meet the goal, with the others held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// The index of the first value.
    pub first: usize,
    /// The index of the last value. On a whole turn of an angle it can come before the first.
    pub last: usize,
    /// Whether a run next to it has not been played, so that it may be wider.
    pub is_unfinished: bool,
}

impl Window {
    /// Its ends and width in words.
    pub fn describe(self, dimension: &Dimension) -> String {
        let [first, last] = [self.first, self.last].map(|index| dimension.describe(index));
        let all = dimension.count;
        let count = (self.last + all - self.first) % all + 1;
        let edge = match !dimension.is_whole_turn() && (self.first == 0 || self.last + 1 == all) {
            true => ", at the edge of the sweep",
            false => "",
        };
        match count {
            1 if self.is_unfinished => format!("{first} at least; a neighbour has not been played"),
            _ if self.is_unfinished => {
                format!("{first} to {last} at least; a neighbour has not been played")
            }
            _ if all == 1 => format!("{first}, the only value tried"),
            _ if count == all => format!("{first} to {last}, every value tried"),
            1 => format!("{first} only, 1 of {all} values{edge}"),
            _ => format!("{first} to {last}, {count} of {all} values{edge}"),
        }
    }
}

impl Results {
    /// No run has finished.
    pub fn new(sweep: Arc<Sweep>) -> Self {
        Self {
            outcomes: vec![None; sweep.run_count()],
            sweep,
            counts: Default::default(),
            flaws: Default::default(),
            scoreless: 0,
            extremes: None,
        }
    }

    /// The sweep.
    pub fn sweep(&self) -> &Arc<Sweep> {
        &self.sweep
    }

    /// Keeps a row, unless its run has one already.
    pub fn add(&mut self, (run, outcome): Row) {
        let Some(slot @ None) = self.outcomes.get_mut(run) else {
            return;
        };
        *slot = Some(outcome);
        self.counts[outcome.grade as usize] += 1;
        if let Some(flaw) = outcome.flaw {
            let (count, first) = &mut self.flaws[flaw as usize];
            (*count, *first) = (*count + 1, Some(first.unwrap_or(run).min(run)));
        }
        let is_ranked = matches!(outcome.grade, Grade::Met | Grade::Scored);
        self.scoreless +=
            usize::from(is_ranked && self.sweep.score.is_some() && outcome.score.is_none());
        if let Some(score) = outcome.standing_score() {
            let [least, greatest] = self.extremes.get_or_insert([(score, run); 2]);
            if (score, run) < *least {
                *least = (score, run);
            }
            if (-score, run) < (-greatest.0, greatest.1) {
                *greatest = (score, run);
            }
        }
    }

    /// What came of a run, if it has finished.
    pub fn get(&self, run: usize) -> Option<Outcome> {
        *self.outcomes.get(run)?
    }

    /// The finished runs, by rising number.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let numbered = self.outcomes.iter().enumerate();
        numbered.filter_map(|(run, outcome)| Some((run, (*outcome)?)))
    }

    /// How many runs have finished.
    pub fn done(&self) -> usize {
        self.counts.iter().sum()
    }

    /// How many runs ended in this way.
    pub fn count(&self, grade: Grade) -> usize {
        self.counts[grade as usize]
    }

    /// How many runs have this flaw. They are among those of its grade.
    pub fn count_flawed(&self, flaw: Flaw) -> usize {
        self.flaws[flaw as usize].0
    }

    /// How many runs were played and judged.
    fn judged(&self) -> usize {
        self.done() - self.count(Grade::NoFloor) - self.count_flawed(Flaw::NotJudged)
    }

    /// What was asked for and not done in the finished runs, a sentence for each kind.
    pub fn failures(&self) -> Vec<String> {
        let example = |flaw: Flaw| {
            let run = self.flaws[flaw as usize].1?;
            Some(format!("Run {run} {}.", self.get(run)?.describe()))
        };
        let mut all = Vec::from_iter(
            [Flaw::NotSetUp, Flaw::NotJudged]
                .into_iter()
                .filter_map(example),
        );
        if self.scoreless > 0 {
            all.push(format!(
                "The score had no value in {}.",
                counted(self.scoreless, "run")
            ));
        }
        if self.count(Grade::NoFloor) == self.outcomes.len() {
            all.push("No run could start.".into());
            all.extend(example(Flaw::InSolid));
        }
        all
    }

    /// The least and the greatest score of the runs that did not miss the goal.
    pub fn score_range(&self) -> Option<[f64; 2]> {
        Some(self.extremes?.map(|(score, _)| score))
    }

    fn is_met(&self, run: usize) -> bool {
        self.get(run).is_some_and(|it| it.grade == Grade::Met)
    }

    /// A run's window in each dimension; none if it did not meet the goal.
    pub fn windows(&self, run: usize) -> Vec<Window> {
        if !self.is_met(run) {
            return Vec::new();
        }
        let mut stride = 1;
        let window = |(dimension, index): (&Dimension, usize)| {
            let (origin, count) = (run - index * stride, dimension.count);
            let outcome = |index: usize| self.get(origin + index * stride);
            let mut is_unfinished = false;
            let [first, last] = [-1, 1].map(|way| {
                let mut end = index;
                while let Some(next) = dimension.neighbour(end, way) {
                    is_unfinished |= outcome(next).is_none();
                    if next == index {
                        return if way < 0 { 0 } else { count - 1 };
                    } else if !self.is_met(origin + next * stride) {
                        break;
                    }
                    end = next;
                }
                end
            });
            stride *= count;
            Window {
                first,
                last,
                is_unfinished,
            }
        };
        self.sweep.indices(run).map(window).collect()
    }

    /// The run to look at first: the one with the greatest score, or without scores the one that
    /// meets the goal in the fewest updates. Of those it has the most room for error in every dimension.
    pub fn best(&self) -> Option<usize> {
        if let Some([_, (_, run)]) = self.extremes {
            return Some(run);
        }
        let (total, mut stride) = (self.outcomes.len(), 1);
        let mut room: Vec<f32> = (0..total).map(|run| self.is_met(run).into()).collect();
        for dimension in self.sweep.dimensions() {
            let starts = (0..total / dimension.count)
                .map(|line| line % stride + line / stride * stride * dimension.count);
            for start in starts {
                // The product of the distances to both ends of a window peaks in its middle.
                let line = (0..dimension.count).map(|index| start + index * stride);
                widen(&mut room, line.clone(), dimension.is_whole_turn());
                widen(&mut room, line.rev(), dimension.is_whole_turn());
            }
            stride *= dimension.count;
        }
        let met = (0..total).rev().filter(|run| room[*run] > 0.0);
        let updates = |run: &usize| self.get(*run).map(|it| it.updates);
        met.max_by(|a, b| {
            updates(b)
                .cmp(&updates(a))
                .then(room[*a].total_cmp(&room[*b]))
        })
    }

    /// What was covered, the counts and the range of scores, in a sentence or two.
    pub fn summary(&self) -> String {
        let played = grouped(self.judged());
        let mut text = match self.sweep.plan.goal {
            Some(_) => {
                let met = grouped(self.count(Grade::Met));
                format!("{met} of {played} runs met the goal")
            }
            None => format!("{played} runs were scored"),
        };
        let [in_solid, not_set_up, not_judged] = self.flaws.map(|(count, _)| count);
        for (count, fate) in [
            (
                self.count(Grade::NoFloor) - in_solid - not_set_up,
                "had no floor",
            ),
            (in_solid, "would start in something solid"),
            (not_set_up, "could not be set up"),
            (not_judged, "could not be judged"),
        ] {
            if count > 0 {
                text += &format!("; {} more {fate}", grouped(count));
            }
        }
        if self.done() < self.outcomes.len() {
            let [done, all] = [self.done(), self.outcomes.len()].map(grouped);
            text += &format!("; this covers {done} of the sweep's {all} runs");
        }
        if let Some([(least, low), (greatest, high)]) = self.extremes {
            text += &format!(". Scores go from {least} (run {low}) to {greatest} (run {high})");
        } else if self.scoreless > 0 {
            text += ", but the score never had a value";
        }
        text + "."
    }
}

/// Multiplies each success along a line of runs by its distance from the start of its streak.
fn widen(room: &mut [f32], line: impl DoubleEndedIterator<Item = usize> + Clone, is_ring: bool) {
    let from_the_end = line
        .clone()
        .rev()
        .take_while(|run| is_ring && room[*run] > 0.0);
    let mut streak = from_the_end.count() as f32;
    for run in line {
        streak = if room[run] > 0.0 { streak + 1.0 } else { 0.0 };
        room[run] *= streak;
    }
}
