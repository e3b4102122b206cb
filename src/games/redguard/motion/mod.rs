//! How actors move: steps, jumps, falls and slides, and what walls and other actors do to them.

mod air;
mod body;
mod bounce;
mod continuation;
mod fall;
mod ground;
mod health;
mod jump;
mod landing;
mod obstacles;
mod overlap;
mod pushers;
mod recovery;
mod riding;
mod rise;
mod slide;
mod step_checks;
mod steppers;
mod stride;
mod surface;

pub use body::faces_movement;
pub use bounce::Spring;
pub use ground::Footfall;
pub use recovery::Snapshot;
pub use steppers::{Stepped, Stepper};
pub use stride::Side;
#[cfg(feature = "unstable")]
pub use {
    air::vertical_factor,
    body::{adjusted_heading, push_out, slide_along},
    stride::ramp,
};
