//! The one random generator that the whole engine draws from.

use crate::engine::field::fields;

fields! {
    /// A linear congruential generator.
    #[derive(Clone, Copy, Debug)]
    pub struct Random {
        /// The generator's whole state.
        pub seed: u32,
    }
}

impl Default for Random {
    fn default() -> Self {
        Self { seed: 1 }
    }
}

impl Random {
    /// The next number from 0 to 32767.
    pub fn draw(&mut self) -> i32 {
        self.seed = self.seed.wrapping_mul(1_103_515_245).wrapping_add(12345);
        (self.seed >> 16) as i32 & 0x7fff
    }

    /// A number below `bound`, or none where the original is undefined. The draw is masked before
    /// the remainder is taken, which favours low numbers.
    pub fn below(&mut self, bound: i32) -> Option<i32> {
        let mask = match bound {
            ..=0 => return None,
            1..=16384 => bound.unsigned_abs().next_power_of_two().max(2) as i32 - 1,
            _ => !0,
        };
        Some((self.draw() & mask) % bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draws_from_a_state_of_1_are_those_of_the_c_standards_example() {
        let mut random = Random::default();
        assert_eq!([(); 3].map(|()| random.draw()), [16838, 5758, 10113]);
    }

    #[test]
    fn a_bounded_draw_is_masked_up_to_16384_and_undefined_below_1() {
        for (bound, expected) in [
            (0, None),
            (1, Some(0)),
            (5, Some((16838 & 7) % 5)),
            (8, Some(16838 & 7)),
            (16384, Some(16838 & 16383)),
            (16385, Some(16838 % 16385)),
        ] {
            assert_eq!(Random::default().below(bound), expected, "{bound}");
        }
    }
}
