//! Long work, and the one [`Progress`] by which it tells how far it is and learns when to stop.
//!
//! Work that owns its data runs as a [`Job`], on a thread. Work that changes what the window shows
//! runs in the window's thread, in slices: it is given a progress that ends, and goes on from there
//! with the next. Nothing else starts a thread, though work may share itself out with `rayon`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::fault::Fault;

/// How many threads can work at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// How far some work has come, and whether it is to go on. By default it is, to its end.
#[derive(Debug, Default)]
pub struct Progress {
    fraction: AtomicU32,
    cancelled: AtomicBool,
    deadline: Option<Instant>,
    steps_left: Option<AtomicUsize>,
}

/// The work was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// One that stops the work once this time has passed.
    pub fn for_time(length: Duration) -> Self {
        let deadline = Instant::now().checked_add(length);
        Self {
            deadline,
            ..Self::default()
        }
    }

    /// One that stops the work after this many of its steps, however fast the machine is.
    pub fn for_steps(count: usize) -> Self {
        let steps_left = Some(count.into());
        Self {
            steps_left,
            ..Self::default()
        }
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction.load(Relaxed))
    }

    /// Tells the work to stop.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether it has been told to.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Notes how much is done before a step, and fails if the work should stop.
    pub(crate) fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        let fraction = done as f32 / total.max(1) as f32;
        self.fraction.store(fraction.to_bits(), Relaxed);
        let is_spent = |left: &AtomicUsize| {
            left.try_update(Relaxed, Relaxed, |it| it.checked_sub(1))
                .is_err()
        };
        let must_stop = self.is_cancelled()
            || self.deadline.is_some_and(|end| Instant::now() >= end)
            || self.steps_left.as_ref().is_some_and(is_spent);
        if must_stop { Err(Cancelled) } else { Ok(()) }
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
        self.progress.fraction()
    }

    /// Tells the work to stop, and keeps the means to its result.
    pub fn stop(&self) {
        self.progress.cancel();
    }

    /// The result, if it is ready and has not been taken.
    pub fn poll(&mut self) -> Option<Result<T, Fault>> {
        self.thread.as_ref()?.is_finished().then(|| self.wait())?
    }

    /// As [`Self::poll`], after waiting a little for it.
    #[cfg(feature = "gui")]
    pub fn poll_for(&mut self, patience: Duration) -> Option<Result<T, Fault>> {
        let end = Instant::now() + patience;
        while self.thread.as_ref().is_some_and(|it| !it.is_finished()) && Instant::now() < end {
            std::thread::sleep(Duration::from_micros(200));
        }
        self.poll()
    }

    /// Waits for the result, unless it has been taken.
    pub fn wait(&mut self) -> Option<Result<T, Fault>> {
        Some(self.thread.take()?.join().map_err(Fault::of_panic))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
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
