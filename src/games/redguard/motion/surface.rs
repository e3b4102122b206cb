//! What an actor stands on, and the splashes when that changes.

use crate::games::redguard::actor::{Motion, Surface};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::Support;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const WADING_SOUND: u8 = 70;
const PLUNGE_SOUND: u8 = 71;

impl Turn<'_> {
    pub(super) fn surface_of(&self, support: Option<Support>) -> Surface {
        match (support.map(|support| support.face), &self.level.terrain) {
            (Some(Some((_, surface))), _) => surface,
            (Some(None), Some(terrain)) => {
                terrain
                    .surface_at(self.actor.effective_position().units())
                    .0
            }
            _ => Surface::UNKNOWN,
        }
    }

    /// Stores the surface of a support, unless the actor is about to leave it or not yet on it.
    pub fn update_surface(&mut self, support: Option<Support>) {
        let (previous, movement) = (self.actor.footing.surface, &self.actor.movement);
        let is_excluded = movement.queued.is_some()
            || movement.wants_jump()
            || (self.is_player() && self.state.outside.surface_exclusion);
        let found = if is_excluded {
            Surface::UNKNOWN
        } else {
            self.surface_of(support)
        };
        if !is_excluded && !self.actor.is_in_air() {
            self.actor.footing.surface = found;
            self.state.scratch.surface_veto = found.is_lethal();
        }
        // What was found is compared, not what was stored, so a jump from water splashes all the way.
        if found != previous && self.is_player() {
            self.cross_surfaces(previous, self.actor.footing.surface);
        }
    }

    /// How much faster than usual a splash sounds, which costs a random number.
    pub fn splash_rate(&mut self) -> i32 {
        self.random_below(64) - 32
    }

    fn cross_surfaces(&mut self, from: Surface, to: Surface) {
        if !from.is_water() && !to.is_water() {
            if from == Surface::LAVA || to == Surface::LAVA {
                self.event(rules::LAVA_SPATTERS, || "lava spatters".into());
            }
            return;
        }
        let forward = matches!(
            self.actor.movement.direction,
            Motion::FORWARD | Motion::WALK_FORWARD
        );
        match (to.is_deep(), from.is_deep(), forward) {
            (true, _, true) => self.request(Group::SWIM_FORWARD),
            (true, _, false) => self.request(Group::SWIM_BACKWARD),
            (false, true, true) => self.request(self.actor.by_torch(Group::RUN, Group::RUN_TORCH)),
            (false, true, false) => self.request(
                self.actor
                    .by_torch(Group::RUN_BACKWARD, Group::WALK_BACKWARD_TORCH),
            ),
            (false, false, _) => {}
        }
        let pitch = self.splash_rate();
        let plunges = to.is_water() && (!from.is_water() || to.is_deep());
        let sound = if plunges { PLUNGE_SOUND } else { WADING_SOUND };
        self.event(rules::WATER_SPLASHES, || {
            format!("water splashes, with sound {sound} at rate {pitch:+}")
        });
    }
}
