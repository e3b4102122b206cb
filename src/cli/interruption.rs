//! Ctrl+C during long work.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::Status;
use super::output::complain;
use crate::timeline::Progress;

/// Has Ctrl+C, or a request to terminate, end the work and not the program. A second one ends that.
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
