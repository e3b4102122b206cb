//! What an expression is evaluated in: a frame, and as many before it as it looks back.

use crate::engine::World;
use crate::timeline::query::motion::{self, Motion};

/// What every game can tell of its player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gauge {
    Speed,
    ClimbRate,
    Altitude,
}

impl Gauge {
    pub fn named(word: &str) -> Option<Self> {
        let all = [
            ("speed", Self::Speed),
            ("climb_rate", Self::ClimbRate),
            ("altitude", Self::Altitude),
        ];
        Some(
            all.into_iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word))?
                .1,
        )
    }

    pub fn depth(self) -> usize {
        usize::from(self != Self::Altitude)
    }

    pub fn read(self, scope: Scope) -> Result<f64, &'static str> {
        let (world, nobody) = (scope.world, "there is no player");
        let id = world.player().ok_or(nobody)?;
        let motion = || {
            Motion::between(scope.earlier()?.world, world, id).ok_or("he has just been put here")
        };
        match self {
            Self::Speed => Ok(motion()?.speed),
            Self::ClimbRate => Ok(motion()?.climb_rate),
            Self::Altitude => motion::altitude(world, id).ok_or(nobody),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub frame: usize,
    pub world: &'a dyn World,
    /// The states before it, the latest last.
    pub past: &'a [Box<dyn World>],
}

impl Scope<'_> {
    /// Frame 0 stands for what came before it.
    pub fn earlier(self) -> Result<Self, &'static str> {
        match (self.frame.checked_sub(1), self.past.split_last()) {
            (None, _) => Ok(self),
            (Some(frame), Some((world, past))) => Ok(Self {
                frame,
                world: world.as_ref(),
                past,
            }),
            _ => Err("the frame before is not at hand"),
        }
    }
}
