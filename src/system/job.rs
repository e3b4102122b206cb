//! Long work on a thread of its own, with progress and cancelling. Nothing else starts a thread,
//! though work may share itself out with `rayon`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread::JoinHandle;

use super::fault::Fault;

/// How far some work has come, and whether it is still wanted.
#[derive(Debug, Default)]
pub struct Progress {
    fraction: AtomicU32,
    cancelled: AtomicBool,
}

/// The work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// Notes how much is done, and fails if the work should stop.
    pub fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        let fraction = done as f32 / total.max(1) as f32;
        self.fraction.store(fraction.to_bits(), Relaxed);
        match self.cancelled.load(Relaxed) {
            true => Err(Cancelled),
            false => Ok(()),
        }
    }
}

/// Work that is going on. Dropping it cancels it, and a panic in it ends it with a [`Fault`].
#[derive(Debug)]
pub struct Job<T> {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts the work.
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        let thread = Some(std::thread::spawn(move || work(&shared)));
        Self { progress, thread }
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.progress.fraction.load(Relaxed))
    }

    /// The result, if it is ready and has not been taken.
    pub fn poll(&mut self) -> Option<Result<T, Fault>> {
        self.thread.as_ref()?.is_finished().then(|| self.wait())?
    }

    /// Waits for the result, unless it has been taken.
    pub fn wait(&mut self) -> Option<Result<T, Fault>> {
        Some(self.thread.take()?.join().map_err(Fault::of_panic))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_the_jobs_result() {
        let mut job = Job::<()>::spawn(|_| panic!("planted bug"));
        let outcome = loop {
            match job.poll() {
                Some(outcome) => break outcome,
                None => std::thread::yield_now(),
            }
        };
        assert_eq!(
            outcome.unwrap_err().to_string(),
            "a bug in Stridescope (planted bug)"
        );
    }
}
