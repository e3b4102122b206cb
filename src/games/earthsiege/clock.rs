//! How much time a frame covers.

use super::math::q;
use crate::engine::Timing;
use crate::engine::field::fields;

const NOMINAL_RATIO: u16 = 256;
const LEAST_RATIO: i16 = 64;
const GREATEST_RATIO: i16 = 450;
const NOMINAL_SECONDS: f64 = 0.1;
const NOMINAL_COUNTS: i64 = 12;
const COUNTS_PER_SECOND: u32 = 120;
const NOMINAL_ANIMATION_TIME: i64 = 100;

/// The ratio of a frame that took this many counts of the timer.
pub fn ratio_of_counts(counts: i64) -> u16 {
    ((counts * i64::from(NOMINAL_RATIO) / NOMINAL_COUNTS) as i16).clamp(LEAST_RATIO, GREATEST_RATIO)
        as u16
}

/// The animation time of one root step at this ratio.
pub fn animation_time(ratio: u16) -> i64 {
    q::<8>(NOMINAL_ANIMATION_TIME, ratio)
}

pub(super) fn seconds(timing: Timing) -> f64 {
    match timing {
        Timing::Fixed { scale, .. } => {
            NOMINAL_SECONDS * f64::from(scale.max(1)) / f64::from(NOMINAL_RATIO)
        }
        Timing::Fps(rate) => 1.0 / f64::from(rate.max(1)),
    }
}

fields! {
    /// The frame timer.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Clock {
        /// The length of the last frame, with 256 for 100 ms. Only animation and recovery scale with it.
        pub ratio: u16,
        /// Under `timing fps N`, how far into a count the timer is, in Nths.
        pub fraction: u16,
    }
}

impl Clock {
    pub const START: Self = Self {
        ratio: NOMINAL_RATIO,
        fraction: 0,
    };

    pub fn advance(&mut self, timing: Timing) {
        self.ratio = match timing {
            Timing::Fixed { scale, .. } => scale,
            Timing::Fps(rate) => {
                let rate = u32::from(rate.max(1));
                let passed = u32::from(self.fraction) % rate + COUNTS_PER_SECOND;
                self.fraction = (passed % rate) as u16;
                ratio_of_counts((passed / rate).into())
            }
        };
    }
}
