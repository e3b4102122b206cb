//! Catching, hanging from, moving along and climbing ledges.

mod classify;
mod climb;
mod entry;
mod overhead;
mod reach;
mod record;
mod scan;
mod transition;

pub use climb::{Climb, HIGH_CLIMB, LOW_CLIMB};
pub use record::{LedgeClass, LedgeRecord};
pub use scan::SCAN_REACH;
