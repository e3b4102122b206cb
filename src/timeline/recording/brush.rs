//! Changes to one input.

use crate::engine::{Game, Input, Keys, Timing};

/// What painting does to an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brush {
    /// Holds these keys.
    Press(Keys),
    /// Lets go of these keys.
    Release(Keys),
    /// Lets go of every key and centres every axis.
    Clear,
    /// Sets an axis, by its place in [`Game::axes`].
    Axis(usize, i16),
    /// Sets the timing.
    Timing(Timing),
}

/// Keys that are held for some frames and let go for some, over and over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    /// The keys.
    pub keys: Keys,
    /// A frame at which they go down.
    pub start: usize,
    /// For how many frames they are held.
    pub held: usize,
    /// After how many frames they go down again.
    pub period: usize,
}

impl Pulse {
    pub(crate) fn brush_at(self, frame: usize) -> Brush {
        let phase = (frame as i64 - self.start as i64).rem_euclid(self.period.max(1) as i64);
        match (phase as usize) < self.held {
            true => Brush::Press(self.keys),
            false => Brush::Release(self.keys),
        }
    }
}

impl Brush {
    /// The brush that sets the axis with this name, unless the value is out of its range.
    pub(crate) fn axis(game: &Game, name: &str, value: i64) -> Result<Self, String> {
        let (index, mut input) = (game.axis(name)?, Input::default());
        game.set_axis(&mut input, name, value)?;
        Ok(Self::Axis(index, input.axes[index]))
    }

    pub(crate) fn paint(self, input: &mut Input) {
        match self {
            Self::Press(keys) => input.keys = input.keys | keys,
            Self::Release(keys) => input.keys = input.keys.without(keys),
            Self::Clear => (input.keys, input.axes) = Default::default(),
            Self::Axis(index, value) => input.axes[index] = value,
            Self::Timing(timing) => input.timing = timing,
        }
    }

    pub(in crate::timeline) fn check(self, game: &Game) -> Result<(), String> {
        match self {
            Self::Axis(index, value) => {
                let axis = game.axes.get(index).ok_or("there is no such axis")?;
                Self::axis(game, axis.name, value.into()).map(drop)
            }
            Self::Timing(timing) => timing.checked().map(drop),
            Self::Press(_) | Self::Release(_) | Self::Clear => Ok(()),
        }
    }
}
