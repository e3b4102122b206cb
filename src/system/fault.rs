//! Panics, caught so that a bug does not cost the user's work.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a panic said. Its place in the source has gone to standard error.
#[derive(Clone, Debug, thiserror::Error)]
#[error("a bug in Stridescope ({0})")]
pub struct Fault(String);

impl Fault {
    /// Does some work that may panic. The caller must drop whatever a panic leaves half changed.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(work)).map_err(Self::of_panic)
    }

    pub(super) fn of_panic(panic: Box<dyn Any + Send>) -> Self {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
        Self(message.unwrap_or("no message").to_owned())
    }
}
