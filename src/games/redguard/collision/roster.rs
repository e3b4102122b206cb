//! Where the active actors' models stand, side by side in memory. The original has no such list: it
//! only saves time, as every actor in turn measures its distance to every other.

use arrayvec::ArrayVec;

use crate::engine::ActorId;
use crate::games::redguard::math::Real;
use crate::games::redguard::update::Turn;

/// More than the game's largest map has.
const MOST_ACTORS: usize = 1024;

/// A model's place and radius.
pub(super) type Ball = (Real, f32);

#[derive(Debug, Default)]
pub struct Roster {
    /// In the order of the update list, without those that have no model.
    balls: ArrayVec<(ActorId, Ball), MOST_ACTORS>,
    is_current: bool,
}

impl Roster {
    /// Must follow any change to the update list, or to an actor's placed model.
    #[inline]
    pub fn outdate(&mut self) {
        self.is_current = false;
    }

    pub(super) fn balls(&self) -> &[(ActorId, Ball)] {
        &self.balls
    }
}

impl Turn<'_> {
    /// Says whether the roster holds every active actor.
    pub(super) fn refresh_roster(&mut self) -> bool {
        let count = self.state.lists.active.len();
        if !self.roster.is_current && count <= MOST_ACTORS {
            self.roster.balls.clear();
            for index in 0..count {
                let entry = self.ball_of(self.state.lists.active[index]);
                self.roster.balls.extend(entry);
            }
            self.roster.is_current = true;
        }
        debug_assert!(!self.roster.is_current || self.roster_agrees());
        self.roster.is_current
    }

    /// By their bits, as an edit can make a place that is not a number.
    fn roster_agrees(&self) -> bool {
        let bits = |(id, (place, radius)): (ActorId, Ball)| {
            (id, place.to_array().map(f32::to_bits), radius.to_bits())
        };
        let fresh = self
            .state
            .lists
            .active
            .iter()
            .filter_map(|&id| self.ball_of(id));
        fresh
            .map(bits)
            .eq(self.roster.balls.iter().copied().map(bits))
    }

    #[inline]
    fn ball_of(&self, id: ActorId) -> Option<(ActorId, Ball)> {
        let presence = &self.of_any_world(id)?.presence;
        let model = self.level.model(presence.model)?;
        Some((id, (presence.model_position, model.radius)))
    }
}
