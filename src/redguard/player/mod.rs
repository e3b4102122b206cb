//! What only the selected player does: reading keys, using ledges, and dying.

mod controller;
mod death;
mod input;
mod ledge_reach;
mod ledge_scan;
mod ledges;
mod memory;
mod turning;

pub use death::{Cause, Death};
pub use input::{Latch, accumulate_turn};
pub use ledge_scan::{LedgeClass, LedgeRecord};
pub use ledges::{Climb, HIGH_CLIMB, LOW_CLIMB};
pub use memory::Controller;
