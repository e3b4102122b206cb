//! The game's integer arithmetic. Work is done in 64 bits and narrowed only where the game does.

mod transform;
mod trig;
mod vector;

pub use transform::{Matrix, Transform};
pub use trig::Angle;
pub use vector::Vector;

/// A product with `BITS` fractional bits dropped. Halves round upwards, negative ones too.
pub fn q<const BITS: u32>(a: impl Into<i64>, b: impl Into<i64>) -> i64 {
    (a.into() * b.into() + (1 << (BITS - 1))) >> BITS
}

/// As [`Ord::clamp`], but `high` wins where an edited profile has crossed the limits.
pub(super) fn clamp(value: i64, low: impl Into<i64>, high: impl Into<i64>) -> i64 {
    value.max(low.into()).min(high.into())
}

/// Moves a value by at most `step` toward a goal.
pub(super) fn towards(value: i16, goal: i64, step: i16) -> i16 {
    let (value, step) = (i64::from(value), i64::from(step));
    match value < goal {
        true => (value + step).min(goal) as i16,
        false => (value - step).max(goal) as i16,
    }
}
