//! Shares runs out among threads and machines.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;

use super::outcome::Outcome;
use super::prepare::Sweep;
use super::results::Results;

/// About how many updates a thread takes on at a time. This is also what an interruption loses.
const UPDATES_IN_A_BATCH: usize = 2048;
/// How many finished batches may wait for a slow reader before the threads do.
const WAITING_BATCHES: usize = 64;

/// A run's number with what came of it.
pub type Row = (usize, Outcome);

impl Sweep {
    /// Plays every run, on some threads.
    pub fn run(self, threads: usize) -> Results {
        let (runs, sweep) = (Vec::from_iter(0..self.run_count()), Arc::new(self));
        let mut results = Results::new(sweep.clone());
        let Ok(()) = sweep.play(&runs, threads, |rows| {
            rows.into_iter().for_each(|row| results.add(row));
            Ok::<(), Infallible>(())
        });
        results
    }

    /// Plays these runs on some threads, and hands `deliver` their rows in batches, in the order
    /// given. It stops early if `deliver` fails, and passes on a run's panic at once.
    pub fn play<E>(
        &self,
        runs: &[usize],
        threads: usize,
        mut deliver: impl FnMut(Vec<Row>) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = (UPDATES_IN_A_BATCH / self.plan.updates).max(1);
        let taken = &AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, receiver) = sync_channel(WAITING_BATCHES);
            for _ in 0..threads.max(1).min(runs.len().div_ceil(size)) {
                let sender = sender.clone();
                scope.spawn(move || {
                    loop {
                        let number = taken.fetch_add(1, Ordering::Relaxed);
                        let Some(batch) = runs.chunks(size).nth(number) else {
                            return;
                        };
                        let rows = batch.iter().map(|&run| (run, self.outcome(run)));
                        let rows = catch_unwind(AssertUnwindSafe(|| rows.collect::<Vec<Row>>()));
                        if sender.send((number, rows)).is_err() {
                            return;
                        }
                    }
                });
            }
            drop(sender);
            let (mut early, mut next) = (BTreeMap::new(), 0_usize);
            for (number, rows) in receiver {
                // Unwinding drops the receiver, which stops the other threads.
                early.insert(number, rows.unwrap_or_else(|panic| resume_unwind(panic)));
                while let Some(rows) = early.remove(&next) {
                    deliver(rows)?;
                    next += 1;
                }
            }
            Ok(())
        })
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
