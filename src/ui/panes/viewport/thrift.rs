//! Draws more cheaply while things move, if drawing is steadily slow.

/// A picture that takes longer than this is slow, and one that takes less than that is quick.
const SLOW_SECONDS: f64 = 1.0 / 20.0;
const QUICK_SECONDS: f64 = 1.0 / 50.0;
/// A slow picture adds two to a tally and any other takes one off. This much lowers the quality, so
/// a stall changes nothing.
const SLOW_TALLY: u32 = 5;
/// So many quick pictures in a row raise it.
const QUICK_RUN: u32 = 120;

/// How well the viewport is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// The share of the screen's pixels, along each side.
    pub resolution: f32,
    pub has_shadows: bool,
    /// Whether the level's edges and the backs of its faces are drawn, which takes two more passes over it.
    pub has_trim: bool,
}

const STEPS: [Quality; 5] = {
    const fn step(resolution: f32, has_shadows: bool, has_trim: bool) -> Quality {
        Quality {
            resolution,
            has_shadows,
            has_trim,
        }
    }
    [
        step(1.0, true, true),
        step(1.0, false, true),
        step(0.7, false, true),
        step(0.5, false, true),
        step(0.5, false, false),
    ]
};

/// What was learnt of the machine outlasts a pause.
#[derive(Default)]
pub struct Thrift {
    step: usize,
    last_time: Option<f64>,
    slow: u32,
    quick: u32,
}

impl Thrift {
    /// The quality of the picture that is drawn when the clock shows `now` seconds.
    pub fn quality(&mut self, now: f64, is_moving: bool) -> Quality {
        let before = std::mem::replace(&mut self.last_time, is_moving.then_some(now));
        if !is_moving {
            return STEPS[0];
        }
        if let Some(took) = before.map(|it| now - it).filter(|it| *it > 0.0) {
            self.slow = if took > SLOW_SECONDS {
                self.slow + 2
            } else {
                self.slow.saturating_sub(1)
            };
            self.quick = if took < QUICK_SECONDS {
                self.quick + 1
            } else {
                0
            };
        }
        if self.slow >= SLOW_TALLY {
            (self.step, self.slow) = ((self.step + 1).min(STEPS.len() - 1), 0);
        } else if self.quick == QUICK_RUN {
            (self.step, self.quick) = (self.step.saturating_sub(1), 0);
        }
        STEPS[self.step]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(thrift: &mut Thrift, now: &mut f64, pictures: usize, each: f64) -> Quality {
        for _ in 0..pictures {
            *now += each;
            thrift.quality(*now, true);
        }
        thrift.quality(*now, true)
    }

    #[test]
    fn only_steady_slowness_lowers_it_and_only_while_things_move() {
        let (thrift, now) = (&mut Thrift::default(), &mut 0.0);
        after(thrift, now, 10, 0.03);
        assert_eq!(after(thrift, now, 1, 5.0), STEPS[0]);
        assert_eq!(after(thrift, now, 30, 0.1).resolution, 0.5);
        assert_eq!(thrift.quality(*now, false), STEPS[0]);
        assert_eq!(after(thrift, now, 200, 0.03).resolution, 0.5);
        assert_eq!(after(thrift, now, 500, 0.016), STEPS[0]);
    }
}
