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
