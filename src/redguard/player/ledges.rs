//! Catching, hanging from, moving along and climbing ledges.

use super::ledge_scan::FACING_TOLERANCE;
use super::{LedgeClass, LedgeRecord};
use crate::engine::EventKind;
use crate::redguard::actor::{Attr, LivingState};
use crate::redguard::animation::Group;
use crate::redguard::math::{Angle, Position, Q8, Units, rotate_offset, round_even, trig};
use crate::redguard::motion::Side;
use crate::redguard::update::Turn;

/// A caught ledge cannot be let go for this many ticks, so a held jump key does not drop it.
const HOLD_TIME: i32 = 16;
const ARMS_DOWN_TIME: u8 = 6;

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
    fn first_distance(&self) -> Q8 {
        Units(self.distance[0].into()).q8()
    }
}

impl Turn<'_> {
    fn uses_ledges(&self) -> bool {
        self.is_player() && !self.actor.is_gremlin()
    }

    fn is_busy_with_torch(&self) -> bool {
        let handles_torch = self.actor.living_state.is_handling_torch()
            || matches!(
                self.actor.group(),
                Group::LIGHT_TORCH | Group::UNLIGHT_TORCH
            );
        self.actor.has_torch()
            || (handles_torch && self.animates() && !self.state.outside.shell_script)
    }

    /// Tries to catch a ledge from the air, and says whether one is held.
    pub fn serve_edge(&mut self) -> bool {
        let state = self.actor.living_state;
        if self.actor.footing.surface.is_deep() {
            if state == LivingState::HANGING && self.uses_ledges() && !self.is_busy_with_torch() {
                self.release_ledge();
                self.run_ledge_transition();
            }
            return false;
        }
        let Some(holds) = self.try_ledge() else {
            return false;
        };
        if state == LivingState::ORDINARY {
            if self.actor.living_state != LivingState::ORDINARY {
                self.state.controller.ledge.hold_time = HOLD_TIME;
            } else if self.actor.movement.arms_timer != 0 {
                self.actor.movement.lower_arms();
            }
        }
        holds
    }

    /// Tries to climb a ledge in place of a jump.
    pub fn enter_ledge(&mut self) -> bool {
        self.try_ledge().unwrap_or_default()
    }

    /// With the auto_grab setting, meeting a wall tries a ledge.
    pub fn auto_grab(&mut self) -> bool {
        self.settings().auto_grab == 1 && self.serve_edge()
    }

    /// Whether a ledge is held afterward; none if the actor cannot even look for one.
    fn try_ledge(&mut self) -> Option<bool> {
        self.uses_ledges().then_some(())?;
        if self.is_busy_with_torch() {
            self.report_no_scan("a torch is in the hand");
            return None;
        }
        if self.actor.living_state != LivingState::ORDINARY {
            return Some(self.actor.living_state.is_on_ledge());
        }
        self.actor.footing.ledge_owner = None;
        Some(self.enter_ledge_state(LivingState::ENTERING_LEDGE))
    }

    fn enter_ledge_state(&mut self, state: LivingState) -> bool {
        self.actor.living_state = state;
        let holds = self.run_ledge_transition();
        if self.actor.living_state != LivingState::ORDINARY {
            self.actor.movement.steady();
        }
        holds
    }

    /// Drops from a hang, unless the ledge was only just caught.
    pub fn release_ledge(&mut self) {
        let hangs = self.is_player() && self.actor.living_state == LivingState::HANGING;
        if hangs && self.state.controller.ledge.hold_time == 0 {
            self.actor.footing.ledge_owner = None;
            self.enter_ledge_state(LivingState::DROPPING);
        }
    }

    /// Starts to climb if there is room on top, and says whether the ledge is still held.
    pub(super) fn climb_from_hang(&mut self) -> bool {
        self.scan_for_ledges();
        let Some(record) = self.nearest_to_hand().filter(|record| record.has_room) else {
            return true;
        };
        self.actor.footing.ledge_owner = record.wall_owner;
        self.enter_ledge_state(LivingState::LEAVING_HANG)
    }

    /// Whether the ledge goes on for one more step to this side.
    pub fn may_shimmy(&mut self, side: Side) -> bool {
        let (bounds, step) = (
            &self.actor.bounds,
            self.actor.attributes.length(Attr::SIDE_SPEED),
        );
        let across = side.pick(-(bounds.negative.x + step), bounds.positive.x + step);
        let shift = self
            .actor
            .matrix
            .to_world(Position::new(across.q8(), Q8::ZERO, Q8::ZERO));
        let position = self.actor.position;
        self.actor.position += shift.level();
        self.scan_for_ledges();
        self.actor.position = position;
        self.nearest_to_hand().is_some()
    }

    fn nearest_to_hand(&self) -> Option<LedgeRecord> {
        let hand = self.actor.position.y + self.grip()?.y;
        let hangs = self
            .state
            .scratch
            .ledges
            .iter()
            .filter(|record| record.class == LedgeClass::HANG);
        hangs
            .min_by_key(|record| (record.point.y - hand).abs())
            .copied()
    }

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
            let (sine, cosine) = trig(Angle(256));
            let [x, z] = [sine, cosine].map(|sample| Q8(round_even((sample * 256.0) as f32)));
            (ledge.point, ledge.heading) =
                (record.point + Position::new(x, Q8::ZERO, z), record.heading);
            self.actor.angles.heading = record.heading;
        }
        if self.clearance(true) < (self.actor.leg_height() + Units(24)).q8() {
            return self.climb_from_hang();
        }
        if let Some(grip) = self.grip() {
            self.stand_off(HIGH_CLIMB.first_distance());
            self.actor.position.y = self.ledge_y(Units(2)) + grip.y.abs();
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
        self.start_climb(climb, state)
    }

    fn start_climb(&mut self, climb: &Climb, state: LivingState) -> Option<bool> {
        self.force(climb.group);
        self.actor.living_state = state;
        self.event(EventKind::Motion, || "starts to climb".into());
        None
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
        self.event(EventKind::Motion, || "catches a ledge".into());
        Some(true)
    }

    fn pull_up(&mut self) -> Option<bool> {
        let outcome = self.start_climb(&HIGH_CLIMB, LivingState::HIGH_CLIMB);
        self.actor.animation.real_frame = 0;
        outcome
    }

    fn climb(&mut self, climb: &Climb) -> bool {
        if self.actor.group() != climb.group {
            self.actor.living_state = LivingState::CLIMBED;
            self.actor.movement.steady();
            return true;
        }
        let (frame, last) = (self.actor.animation.real_frame, climb.depth.len() - 1);
        if usize::from(frame) > last {
            self.hazard(|| {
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

    fn drop_from_ledge(&mut self) -> bool {
        self.force(Group::FALL);
        self.actor.movement.arms_timer = ARMS_DOWN_TIME;
        self.actor.living_state = LivingState::ORDINARY;
        self.actor.footing.ledge_owner = None;
        self.event(EventKind::Motion, || "lets go of the ledge".into());
        false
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
    fn stand_off(&mut self, distance: Q8) {
        let ledge = &self.state.controller.ledge;
        let place = ledge.point + rotate_offset(Q8::ZERO, distance, ledge.heading + Angle::HALF);
        self.actor.position = place.with_y(self.actor.position.y);
    }

    fn ledge_y(&self, depth: Units) -> Q8 {
        self.state.controller.ledge.point.y + (depth + self.settings().standing_height).q8()
    }
}
