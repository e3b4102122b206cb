//! The cheats that move the player.

use super::Turn;
use crate::games::redguard::actor::{LivingState, Motion};
use crate::games::redguard::math::{Angle, Q8};

impl Turn<'_> {
    /// Runs as the player, at the start of his update.
    pub(super) fn apply_cheats(&mut self) {
        let cheats = &self.state.cheats;
        if cheats.yeahbaby != 0 {
            self.actor.position.y += Q8(4096) * cheats.fly_vertical.signum().into();
            if cheats.fly_forward {
                self.actor
                    .advance(Angle::ZERO, Q8(128) * self.state.clock.frame_scale);
            }
        }
    }

    /// Whether a cheat holds the player in the air in place of the ground.
    pub fn floats(&mut self) -> bool {
        let cheats = &self.state.cheats;
        let flies = cheats.yeahbaby != 0 && (cheats.fly_vertical != 0 || cheats.fly_hover);
        if !self.is_player() || !(flies || cheats.magiccarpet == 1) {
            return false;
        }
        let movement = &mut self.actor.movement;
        movement.steady();
        if flies {
            (movement.on_rope, movement.direction) = (false, Motion::NONE);
            self.actor.living_state = LivingState::ORDINARY;
        }
        true
    }
}
