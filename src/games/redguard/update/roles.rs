//! Changing between the two player roles, Cyrus and the gremlin.

use super::Turn;
use crate::games::redguard::actor::{Actor, Attr};
use crate::games::redguard::animation::Group;

/// Bits of the role request.
pub const TO_GREMLIN: u8 = 1;
pub const TO_CYRUS: u8 = 2;

impl Turn<'_> {
    /// Hands control to the other role if a script has asked for that.
    pub(super) fn swap_roles(&mut self) {
        let request = std::mem::take(&mut self.state.travel.role_request);
        for (bit, to_second) in [(TO_GREMLIN, true), (TO_CYRUS, false)] {
            if request & bit == 0 || self.state.controller.second_role == to_second {
                continue;
            }
            let left = self.with_actor(self.player(), |turn| {
                (turn.actor.presence.hidden, turn.actor.presence.excluded) = (true, true);
                turn.actor.clone()
            });
            self.state.controller.second_role = to_second;
            if let Some(left) = left {
                self.with_actor(self.player(), |turn| turn.take_over_from(&left, !to_second));
            }
        }
    }

    fn take_over_from(&mut self, left: &Actor, restarts_animation: bool) {
        let actor = &mut self.actor;
        (actor.presence.hidden, actor.presence.excluded) = (false, false);
        (actor.position, actor.history.previous_position) =
            (left.position, left.history.previous_position);
        actor.history.stable_position = left.history.stable_position;
        actor.assign_angles(left.angles);
        actor.history.start_angles = actor.angles;
        let (to, from) = (&mut actor.movement, &left.movement);
        (to.sliding, to.falling, to.queued) = (from.sliding, from.falling, from.queued);
        (actor.living_state, actor.footing.last_collide) =
            (left.living_state, left.footing.last_collide);
        actor.attributes[Attr::HEALTH] = left.attributes[Attr::HEALTH];
        if restarts_animation {
            self.request(Group::IDLE);
            self.request(Group::IDLE);
        }
    }
}
