//! The ledge states, from choosing a ledge to hanging from it and dropping off.

use super::record::FACING_TOLERANCE;
use super::{HIGH_CLIMB, LOW_CLIMB, LedgeClass};
use crate::games::redguard::actor::LivingState;
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::Sweep;
use crate::games::redguard::math::{Angle, Q8, Units, offset_along};
use crate::games::redguard::motion::Side;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const ARMS_DOWN_TIME: u8 = 6;
/// With ground closer than this below his feet, a hanging player climbs by himself.
const LEAST_DANGLE: Units = Units(24);
/// How far below the top the gripping hand hangs.
const GRIP_DEPTH: Units = Units(2);

impl Turn<'_> {
    /// Takes the ledge states through one update, and says whether the ledge is still held.
    pub fn run_ledge_transition(&mut self) -> bool {
        if !self.uses_ledges() || !self.actor.living_state.is_on_ledge() {
            return false;
        }
        self.state.controller.ledge.hanging_from = None;
        if self.is_busy_with_torch() {
            self.release_ledge();
            return false;
        }
        // A step that settles nothing has set a later state, which runs in the same call.
        loop {
            let holds = match self.actor.living_state {
                LivingState::HANGING => Some(self.hang()),
                LivingState::ENTERING_LEDGE => self.choose_ledge(),
                LivingState::TURNING_TO_LOW_LEDGE => self.face_ledge(LedgeClass::LOW),
                LivingState::TURNING_TO_HIGH_LEDGE => self.face_ledge(LedgeClass::HIGH),
                LivingState::CATCHING => self.catch(),
                LivingState::LOW_CLIMB => Some(self.climb(&LOW_CLIMB)),
                LivingState::HIGH_CLIMB => Some(self.climb(&HIGH_CLIMB)),
                LivingState::LEAVING_HANG => self.pull_up(),
                LivingState::DROPPING => Some(self.drop_from_ledge()),
                _ => Some(false),
            };
            if let Some(holds) = holds {
                return holds;
            }
        }
    }

    fn give_up_ledge(&mut self) -> Option<bool> {
        self.actor.living_state = LivingState::ORDINARY;
        Some(false)
    }

    fn hang(&mut self) -> bool {
        self.scan_for_ledges();
        let Some(record) = self.nearest_to_hand() else {
            self.release_ledge();
            return false;
        };
        let ledge = &mut self.state.controller.ledge;
        ledge.hanging_from = record.top_owner;
        let shimmies = self.called[Side::Left as usize] || self.called[Side::Right as usize];
        if shimmies && !self.actor.animation.halted {
            // The original nudges the point along this one diagonal, whichever way he faces.
            let nudge = offset_along(-(Angle::QUARTER / 2), Q8(256));
            (ledge.point, ledge.heading) = (record.point + nudge, record.heading);
            self.actor.angles.heading = record.heading;
        }
        if !self.has_clearance(Sweep::Up, self.actor.leg_height() + LEAST_DANGLE) {
            self.event(rules::LEDGE_TOO_LOW_TO_HANG, || {
                "the ground is too close to hang above, so he tries to climb".into()
            });
            return self.climb_from_hang();
        }
        if let Some(grip) = self.grip() {
            self.stand_off(HIGH_CLIMB.first_distance());
            self.actor.position.y = self.ledge_y(GRIP_DEPTH) + grip.y.abs();
        }
        self.actor.footing.ledge_owner = record.wall_owner;
        true
    }

    fn choose_ledge(&mut self) -> Option<bool> {
        let class = self.scan_for_ledges();
        let first = self
            .state
            .scratch
            .ledges
            .iter()
            .find(|record| record.class == class)
            .copied();
        let (record, state) = match class {
            LedgeClass::LOW => (first, LivingState::TURNING_TO_LOW_LEDGE),
            LedgeClass::HIGH => (first, LivingState::TURNING_TO_HIGH_LEDGE),
            _ => (self.nearest_to_hand(), LivingState::CATCHING),
        };
        let Some(record) = record else {
            return self.give_up_ledge();
        };
        let ledge = &mut self.state.controller.ledge;
        (ledge.point, ledge.heading) = (record.point, record.heading);
        self.actor.footing.ledge_owner = record.wall_owner;
        self.actor.living_state = state;
        None
    }

    fn face_ledge(&mut self, class: LedgeClass) -> Option<bool> {
        let left_to_turn = self.turn_toward(self.state.controller.ledge.heading).abs();
        if left_to_turn > FACING_TOLERANCE
            || (left_to_turn == Angle::ZERO && self.scan_for_ledges() != class)
        {
            return self.give_up_ledge();
        }
        if left_to_turn != Angle::ZERO {
            return Some(true);
        }
        let (climb, state) = match class {
            LedgeClass::LOW => (&LOW_CLIMB, LivingState::LOW_CLIMB),
            _ => (&HIGH_CLIMB, LivingState::HIGH_CLIMB),
        };
        self.stand_off(climb.first_distance());
        if class == LedgeClass::HIGH {
            self.actor.position.y = self.state.controller.ledge.point.y;
        }
        // The high climb's request is of a kind that no source explains. It is forced like the
        // low one, or a climb out of a run would end before it began.
        self.start_climb(climb, state)
    }

    fn catch(&mut self) -> Option<bool> {
        let faces_it = self.angle_from(self.state.controller.ledge.heading) <= FACING_TOLERANCE;
        let Some(record) = self.nearest_to_hand().filter(|_| faces_it) else {
            return self.give_up_ledge();
        };
        self.stand_off(HIGH_CLIMB.first_distance());
        self.force(if record.has_foothold {
            Group::GRAB_LEDGE
        } else {
            Group::SWING_LEDGE
        });
        self.actor.living_state = LivingState::HANGING;
        self.actor.angles.heading = record.heading;
        self.actor.footing.ledge_owner = record.wall_owner;
        self.event(rules::LEDGE_CAUGHT, || "catches a ledge".into());
        Some(true)
    }

    fn drop_from_ledge(&mut self) -> bool {
        self.force(Group::FALL);
        self.actor.movement.arms_timer = ARMS_DOWN_TIME;
        self.actor.living_state = LivingState::ORDINARY;
        self.actor.footing.ledge_owner = None;
        self.event(rules::LEDGE_RELEASED, || "lets go of the ledge".into());
        false
    }
}
