//! The two climbs, each of which follows a table frame by frame.

use crate::games::redguard::actor::LivingState;
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{Angle, Q8, Units, offset_along};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// The path of a climb, one entry for each frame of its group.
pub struct Climb {
    pub group: Group,
    /// How far the origin is below the top.
    pub depth: &'static [i8],
    /// How far the origin is in front of the wall.
    pub distance: &'static [i8],
    /// Before this frame the actor keeps its height.
    pub first_lifted_frame: u8,
}

pub const LOW_CLIMB: Climb = Climb {
    group: Group::HAND_PLANT_LEDGE,
    depth: &[
        35, 35, 35, 35, 38, 29, 15, 0, -7, -21, -42, -56, -58, -60, -59, -61, -61, -61, -61, -61,
        -61, -61,
    ],
    distance: &[
        28, 28, 27, 27, 28, 24, 21, 16, 8, 7, 6, 5, 4, 4, 4, 5, 4, 3, 2, 2, 2, 2,
    ],
    first_lifted_frame: 7,
};

pub const HIGH_CLIMB: Climb = Climb {
    group: Group::PULL_UP_LEDGE,
    depth: &[
        81, 67, 45, 24, 11, -1, -19, -28, -29, -29, -29, -29, -45, -53, -58, -60, -61, -61, -60,
        -60, -60, -60, -60, -60, -60, -60,
    ],
    distance: &[
        30, 30, 30, 26, 20, 16, 8, 3, -6, -6, -4, 0, -6, -3, 1, 0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    ],
    first_lifted_frame: 0,
};

impl Climb {
    pub(super) fn first_distance(&self) -> Q8 {
        Units(self.distance[0].into()).q8()
    }
}

impl Turn<'_> {
    pub(super) fn start_climb(&mut self, climb: &Climb, state: LivingState) -> Option<bool> {
        self.force(climb.group);
        self.actor.living_state = state;
        self.event(rules::LEDGE_CLIMB_STARTS, || "starts to climb".into());
        None
    }

    pub(super) fn pull_up(&mut self) -> Option<bool> {
        let outcome = self.start_climb(&HIGH_CLIMB, LivingState::HIGH_CLIMB);
        self.actor.animation.real_frame = 0;
        outcome
    }

    pub(super) fn climb(&mut self, climb: &Climb) -> bool {
        if self.actor.group() != climb.group {
            self.actor.living_state = LivingState::CLIMBED;
            self.actor.movement.steady();
            return true;
        }
        let (frame, last) = (self.actor.animation.real_frame, climb.depth.len() - 1);
        if usize::from(frame) > last {
            self.event(rules::LEDGE_CLIMB_TABLE_OVERRUN, || {
                format!("the climb table is read at {frame}, past its end; taken as its last entry")
            });
        }
        let entry = |table: &[i8]| Units(table[usize::from(frame).min(last)].into());
        let lag = Units(if self.animates() {
            self.commands_past_half().max(0)
        } else {
            0
        });
        self.stand_off((entry(climb.distance) - lag).q8());
        if frame >= climb.first_lifted_frame {
            self.actor.position.y = self.ledge_y(entry(climb.depth));
        }
        true
    }

    /// Ends the last state of a climb once its animation is over.
    pub fn finish_climb(&mut self) {
        if self.actor.living_state != LivingState::CLIMBED {
            return;
        }
        if [LOW_CLIMB.group, HIGH_CLIMB.group].contains(&self.actor.group()) {
            self.actor.animation.pending = Group::NONE;
        } else {
            self.force(self.actor.default_group);
            self.actor.living_state = LivingState::ORDINARY;
        }
    }

    /// Puts the player this far in front of the ledge point, at the height he has.
    pub(super) fn stand_off(&mut self, distance: Q8) {
        let ledge = &self.state.controller.ledge;
        let place = ledge.point + offset_along(ledge.heading + Angle::HALF, distance);
        self.actor.position = place.with_y(self.actor.position.y);
    }

    pub(super) fn ledge_y(&self, depth: Units) -> Q8 {
        self.state.controller.ledge.point.y + (depth + self.settings().standing_height).q8()
    }
}
