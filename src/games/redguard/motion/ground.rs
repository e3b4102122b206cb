//! The ground response: whether an actor stands, rises, slides, lands or falls in this update.

use crate::games::redguard::actor::Motion;
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::{SlopeCheck, Support};
use crate::games::redguard::math::{Position, Units};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// The result of this update's support query, with what it depended on.
#[derive(Clone, Copy, Debug)]
pub struct Footfall {
    position: Position,
    reach: Units,
    support: Option<Support>,
}

impl Turn<'_> {
    /// Makes the support query that the ground response will act on.
    pub fn find_footing(&mut self) -> Footfall {
        let footfall = Footfall {
            position: self.actor.effective_position(),
            reach: self.support_reach(),
            support: self.query_support(),
        };
        *self.footfall.insert(footfall)
    }

    /// Returns whether anything holds the actor, be it the ground, a jump or a bounce.
    pub fn respond_to_ground(&mut self) -> bool {
        self.recover_from_sinking();
        if self.bounce() || self.rise() || self.floats() {
            return true;
        }
        let now = (self.actor.effective_position(), self.support_reach());
        let fresh = self
            .footfall
            .filter(|footfall| (footfall.position, footfall.reach) == now);
        let Footfall { support, reach, .. } = fresh.unwrap_or_else(|| self.find_footing());
        let Some(support) = support else {
            self.miss_support();
            return false;
        };
        let check = self.prevalidate();
        self.actor.position.y = support.actor_y;
        if check == SlopeCheck::Slide && self.actor.script.return_state == 0 {
            self.actor.movement.falling = Motion::NONE;
            self.slide(&support, reach);
            return true;
        }
        if self.actor.movement.sliding != 0 {
            self.end_slide();
        }
        if self.actor.movement.falling.is_some() {
            self.land(&support);
        }
        true
    }

    /// Remembers where the actor stands, unless it is jumping, falling or sliding.
    pub fn keep_stable_position(&mut self) {
        if self.actor.movement.is_steady() {
            self.actor.history.stable_valid = true;
            self.actor.history.stable_position = self.actor.position;
        }
    }

    /// An actor in the air that is well inside the terrain goes back to its last firm spot.
    fn recover_from_sinking(&mut self) {
        if !self.actor.is_in_air() || self.state.outside.camera_transition {
            return;
        }
        let feet = self.feet(self.actor.effective_position().units());
        let Some(ground) = self.ground_at(feet) else {
            return;
        };
        let (depth, allowed) = (
            feet.y - ground.whole_height(),
            self.settings().post_collide_height / 2,
        );
        if depth <= allowed.max(Units::ZERO) {
            return;
        }
        self.event(rules::TERRAIN_TOO_DEEP, || {
            format!("the feet are {depth} inside the terrain, more than {allowed}: back to the last firm spot")
        });
        self.relocate(self.actor.history.stable_position);
        self.actor.movement.step_counters = 0;
        self.cut_jump_short(Group::FIGHT_FALL_ATTACK);
    }
}
