//! Turning by the keys, and banking into a turn while running.

use super::input::CROSSBOW;
use crate::games::redguard::actor::{Attr, LivingState};
use crate::games::redguard::keys;
use crate::games::redguard::math::Angle;
use crate::games::redguard::motion::Side;
use crate::games::redguard::update::Turn;

/// How far a runner leans into a turn, and by how much in an update.
const MOST_LEAN: i32 = 32;
const LEAN_STEP: i32 = 4;
/// How much of a lean is taken back in an update.
const RECOVERY_STEP: i32 = 8;
const HALF: i32 = Angle::HALF.0;
const TURN: i32 = Angle::TURN.0;

/// The roll one update nearer to upright.
fn relaxed(Angle(roll): Angle) -> Angle {
    match roll {
        _ if !(RECOVERY_STEP..=TURN - RECOVERY_STEP).contains(&roll) => Angle::ZERO,
        _ if roll > HALF => Angle(roll + RECOVERY_STEP).wrapped(),
        _ => Angle(roll - RECOVERY_STEP),
    }
}

/// The roll one update further into a turn. An upright runner counts as leaning left, so the first
/// step to the right is twice as large.
fn banked(roll: Angle, side: Side) -> Angle {
    let change = match side {
        Side::Left if roll.0 > HALF => RECOVERY_STEP,
        Side::Left if roll.0 < MOST_LEAN => LEAN_STEP,
        Side::Right if roll.0 < HALF => -RECOVERY_STEP,
        Side::Right if roll.0 > TURN - MOST_LEAN => -LEAN_STEP,
        _ => 0,
    };
    (roll + Angle(change)).wrapped()
}

impl Turn<'_> {
    pub fn turn_by_keys(&mut self) {
        let state = self.actor.living_state;
        let steps = self.holds(keys::FORWARD) || self.holds(keys::BACKWARD);
        let is_busy = state.is_on_ledge() || state.is_handling_sword() || state.is_handling_torch();
        match (self.actor.movement.is_airborne(), self.holds(keys::WALK)) {
            (false, true) if steps && !is_busy => self.actor.turn_by(self.keyed_turn()),
            (false, false)
                if matches!(state, LivingState::ORDINARY | LivingState::BOUNCE_LANDED) =>
            {
                self.turn_and_bank()
            }
            _ => {}
        }
        if !self.actor.group().is_run() {
            self.actor.angles.roll = relaxed(self.actor.angles.roll);
        }
    }

    fn turn_and_bank(&mut self) {
        let (turn, roll) = (self.keyed_turn(), self.actor.angles.roll);
        self.actor.turn_by(turn);
        if turn == Angle::ZERO {
            self.actor.angles.roll = relaxed(roll);
            return;
        }
        let side = if turn > Angle::ZERO {
            Side::Left
        } else {
            Side::Right
        };
        if self.actor.group().is_run() {
            self.actor.angles.roll = banked(roll, side);
        }
        let is_armed = self.actor.attributes.is_set(Attr::HOLDING_WEAPON)
            || (self.actor.equipment.weapon_drawn && self.actor.combat.capable);
        let aims = self.actor.equipment.hand_item == CROSSBOW;
        if !is_armed && !aims && !self.actor.footing.surface.is_deep() {
            self.request(self.turning_group(side));
        }
    }
}
