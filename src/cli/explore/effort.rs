//! What `explore` and `route` may spend, and stopping them early.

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
