//! What only the selected player does: reading keys, using ledges, and dying.

mod controller;
mod death;
mod health;
mod input;
mod ledges;
mod memory;
mod turning;

pub use death::{Cause, Death, DeathMode};
pub use health::FULL_HEALTH;
pub use input::Latch;
pub use ledges::{Climb, HIGH_CLIMB, LOW_CLIMB, LedgeRecord, SCAN_REACH};
pub use memory::Controller;
