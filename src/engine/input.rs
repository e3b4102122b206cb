//! What drives one update.

use std::ops::{BitOr, RangeInclusive};

use serde::{Deserialize, Serialize};

/// The most axes an engine can declare.
pub const MAX_AXES: usize = 4;

/// The keys, axes and timing of one update.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// The keys held.
    pub keys: Keys,
    /// Axis values, in the order of [`Game::axes`](super::Game::axes).
    pub axes: [i16; MAX_AXES],
    /// How much time the update covers.
    pub timing: Timing,
}

/// A set of keys, by their index in [`Game::keys`](super::Game::keys).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(u16);

impl Keys {
    /// No key.
    pub const NONE: Self = Self(0);

    /// The key with this index, which is below 16.
    pub const fn single(index: usize) -> Self {
        Self(1 << index)
    }

    /// Whether all of `keys` are in the set.
    pub const fn contains(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }

    /// The set less `keys`.
    pub const fn without(self, keys: Self) -> Self {
        Self(self.0 & !keys.0)
    }

    /// The set as a bit mask.
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Where an update's time step comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Timing {
    /// Pinned values, whatever the engine's clock would say.
    Fixed {
        /// The frame scale; 256 is one nominal update.
        scale: u16,
        /// Whole nominal ticks.
        ticks: u8,
    },
    /// A machine that runs this many updates a second, measured by the engine's own clock.
    Fps(u16),
}

impl Timing {
    /// The frame scale of one nominal update.
    pub const NOMINAL_SCALE: u16 = 256;

    /// The frame scales that can be pinned.
    pub const SCALES: RangeInclusive<u16> = 0..=4096;
    /// The machine frame rates that can be chosen.
    pub const FRAME_RATES: RangeInclusive<u16> = 1..=1000;

    /// Refuses values outside [`Self::SCALES`] and [`Self::FRAME_RATES`].
    pub fn checked(self) -> Result<Self, String> {
        let (what, value, range) = match self {
            Self::Fixed { scale, .. } => ("frame scale", scale, Self::SCALES),
            Self::Fps(fps) => ("frame rate", fps, Self::FRAME_RATES),
        };
        if range.contains(&value) {
            return Ok(self);
        }
        let (min, max) = range.into_inner();
        Err(format!("{what} {value} is out of range ({min} to {max})"))
    }
}

impl std::fmt::Display for Timing {
    /// As the console's `timing` takes it.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Fixed { scale, ticks } => write!(f, "fixed {scale} {ticks}"),
            Self::Fps(fps) => write!(f, "fps {fps}"),
        }
    }
}

impl Default for Timing {
    fn default() -> Self {
        Self::Fixed {
            scale: Self::NOMINAL_SCALE,
            ticks: 1,
        }
    }
}
