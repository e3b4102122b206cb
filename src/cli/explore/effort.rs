//! What `explore` and `route` may spend, and stopping them early.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::cli::{Status, complain};
use crate::system::job::Progress;
use crate::timeline::explore::{Budget, Options};

#[derive(clap::Args)]
pub struct Effort {
    /// Search for this long [default: 10 to explore, 5 for a route]
    #[arg(long, value_name = "N", value_parser = Budget::of_seconds, allow_negative_numbers = true)]
    seconds: Option<Budget>,
    /// Search for about this many updates instead, which gives the same result on any number of threads
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = clap::value_parser!(u64).range(1..))]
    updates: Option<u64>,
    /// Runs with different seeds try different things
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play as on a machine with this frame rate [default: the recording's timing]
    #[arg(long, value_name = "N")]
    fps: Option<u16>,
    /// The memory for kept states, in MiB. Those that do not fit are played again
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory: u32,
}

impl Effort {
    pub fn budget(&self) -> Option<Budget> {
        self.seconds.or(self.updates.map(Budget::Updates))
    }

    pub fn options(&self, usual_seconds: f64) -> Options {
        let mut options = Options::new(self.budget().unwrap_or(Budget::Seconds(usual_seconds)));
        (options.seed, options.fps) = (self.seed, self.fps);
        options.threads = self.threads.map_or(options.threads, usize::from);
        options.memory_bytes = (self.memory as usize).saturating_mul(1 << 20);
        options
    }
}

/// Has Ctrl+C, or a request to terminate, end the search and not the program. A second one ends that.
pub struct Interruption {
    pub progress: Arc<Progress>,
}

impl Interruption {
    pub fn catch() -> anyhow::Result<Self> {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        let mut first = None;
        let handler = move || {
            shared.cancel();
            // `timeout` sends its one request twice.
            if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_millis(500) {
                std::process::exit(Status::Interrupted as i32);
            }
        };
        ctrlc::set_handler(handler).context("cannot listen for interruptions")?;
        Ok(Self { progress })
    }

    pub fn status(&self) -> Status {
        if !self.progress.is_cancelled() {
            return Status::Success;
        }
        complain("interrupted; that is what had been found by then");
        Status::Interrupted
    }
}
