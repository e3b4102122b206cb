//! The original's number types and arithmetic, with its rounding points.
//!
//! `f64` stands in for the x87 registers, and `as f32` marks each store at single precision.

mod heading;
mod matrix;
mod random;
mod triple;
mod words;

pub use heading::{facing_heading, heading_of, offset_along, rotate_offset, translate, trig};
pub use matrix::{Angles, Matrix};
pub use random::Random;
pub use triple::{Normal, Point, Position, Real, Triple, Wide};
pub use words::{Angle, Q8, Units, Word};

/// Converts to the nearest integer, ties to even.
#[inline]
pub fn round_even(value: f32) -> i32 {
    // The sum has no room for a fraction, so it rounds as the x87 does, and with no library call.
    const NO_FRACTION: f64 = 6_755_399_441_055_744.0;
    truncate((f64::from(value) + NO_FRACTION - NO_FRACTION) as f32)
}

/// Converts toward zero. What does not fit becomes the least integer, as on the x87.
pub fn truncate(value: f32) -> i32 {
    const LIMIT: f32 = 2_147_483_648.0;
    if value.abs() < LIMIT {
        value as i32
    } else {
        i32::MIN
    }
}

/// The value after a store at single precision.
pub fn single(value: f64) -> f64 {
    f64::from(value as f32)
}
