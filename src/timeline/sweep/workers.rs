//! Shares runs out among threads and machines.

use std::convert::Infallible;
use std::str::FromStr;
use std::sync::Arc;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::outcome::Outcome;
use super::prepare::Sweep;
use super::results::Results;

/// About how many updates each thread plays for one batch. This is also what an interruption loses.
const UPDATES_IN_A_SHARE: usize = 4096;
/// With fewer runs than this for each thread, too much of a batch is spent waiting for its last.
const LEAST_RUNS_IN_A_SHARE: usize = 4;

/// A run's number with what came of it.
pub type Row = (usize, Outcome);

impl Results {
    pub(super) fn play(&mut self, runs: &[usize], threads: usize) {
        let Ok(()) = self.sweep().clone().play(runs, threads, |rows| {
            rows.into_iter().for_each(|row| self.add(row));
            Ok::<(), Infallible>(())
        });
    }
}

impl Sweep {
    /// Plays every run, on some threads.
    pub fn run(self, threads: usize) -> Results {
        let runs = Vec::from_iter(0..self.run_count());
        let mut results = Results::new(Arc::new(self));
        results.play(&runs, threads);
        results
    }

    /// Plays these runs on some threads, and hands `deliver` their rows in batches, in the order
    /// given. It stops early if `deliver` fails, and passes on a run's panic.
    pub fn play<E>(
        &self,
        runs: &[usize],
        threads: usize,
        mut deliver: impl FnMut(Vec<Row>) -> Result<(), E>,
    ) -> Result<(), E> {
        let share = (UPDATES_IN_A_SHARE / self.plan.updates).max(LEAST_RUNS_IN_A_SHARE);
        let threads = threads
            .min(runs.len().div_ceil(LEAST_RUNS_IN_A_SHARE))
            .max(1);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.expect("the system starts threads");
        let mut finished = None;
        for batch in runs.chunks(share * threads) {
            let previous = finished.take();
            let rows = batch.par_iter().map(|&run| (run, self.outcome(run)));
            // One batch is delivered while the next is played.
            pool.in_place_scope(|scope| {
                scope.spawn(|_| finished = Some(rows.collect()));
                previous.map_or(Ok(()), &mut deliver)
            })?;
        }
        finished.map_or(Ok(()), deliver)
    }
}

/// One of several equal parts of a sweep, written `K/N` with K from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Whether a run belongs to it. Runs are dealt out in turn, so that slow regions are shared.
    pub fn has(self, run: usize) -> bool {
        run % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/');
        match numbers.map(|(number, count)| (number.trim().parse(), count.trim().parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("a shard is K/N, with K from 1 to N".into()),
        }
    }
}
