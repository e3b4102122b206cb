//! The one generator that collision, damage and effects share.

use crate::engine::field::fields;

const WORDS: usize = 56;

const FIRST_WORDS: [u16; WORDS] = [
    56611, 38195, 62413, 19394, 63458, 41695, 43632, 24746, 5195, 35144, 6442, 27405, 40459, 64497,
    34311, 18013, 60148, 27133, 27716, 6951, 56177, 58255, 43956, 56391, 4062, 19854, 64637, 36152,
    22856, 58223, 43554, 12070, 17402, 46501, 8427, 60805, 62915, 33183, 11676, 45677, 59691,
    38869, 15777, 35309, 58356, 29877, 44, 54111, 15112, 3573, 62078, 49776, 9609, 11915, 25426,
    55853,
];

fields! {
    /// An additive lagged Fibonacci generator.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Random {
        /// The word that the next draw adds, counted modulo 56.
        added: u8,
        /// The word that the next draw adds to and yields, counted modulo 56.
        yielded: u8,
        /// The last 56 draws.
        words: [u16; WORDS],
    }
}

impl Random {
    /// The generator with `seed` draws thrown away.
    pub fn new(seed: i16) -> Self {
        let mut random = Self {
            added: 24,
            yielded: 55,
            words: FIRST_WORDS,
        };
        // A negative seed discards nothing, except the least, which wraps and discards 32768.
        for _ in 0..=seed.wrapping_sub(1) {
            random.draw();
        }
        random
    }

    /// The next word.
    pub fn draw(&mut self) -> u16 {
        let [added, yielded] = [self.added, self.yielded].map(|at| usize::from(at) % WORDS);
        self.words[yielded] = self.words[yielded].wrapping_add(self.words[added]);
        [self.added, self.yielded] = [added, yielded].map(|at| ((at + 1) % WORDS) as u8);
        self.words[yielded]
    }
}
