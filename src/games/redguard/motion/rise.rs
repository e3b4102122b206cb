//! A jump on its way up.

use crate::games::redguard::actor::Motion;
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::Sweep;
use crate::games::redguard::math::Units;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// A rising jump is undone when its feet are deeper in the ground than this.
const DEEPEST_FEET: Units = Units(4);
/// With less than this left, the time in which the arms stay down ends early.
const LEAST_ARMS_TIME: i8 = 3;

impl Turn<'_> {
    /// Takes a rising jump through one update, and says whether that stands in for the ground.
    pub(super) fn rise(&mut self) -> bool {
        let jump = self.actor.movement.queued;
        if !jump.is_some() {
            return false;
        }
        if jump.kind() == Motion::BACKWARD {
            let needed = self
                .actor
                .by_torch(Group::JUMP_BACKWARD, Group::JUMP_BACKWARD_TORCH);
            if !self.has_group(needed) {
                self.actor.movement.queued = Motion::NONE;
                return false;
            }
            if self.actor.group() != needed {
                return self.actor.has_torch();
            }
        }
        let pending = self.actor.animation.pending;
        if pending.is_between(Group::JUMP_START, Group::JUMP_LEFT_START_TORCH)
            || pending == Group::FIGHT_JUMP_START
        {
            self.event(rules::JUMP_WAITS_FOR_GROUP, || {
                format!("the jump waits for {pending} to start")
            });
            return false;
        }
        if self.serve_edge() {
            self.actor.movement.queued = Motion::NONE;
            return true;
        }
        if let Some(group) = self.rising_group() {
            self.request(group);
        }
        self.write_rise();
        if self.actor.movement.queued.is_some()
            && !self.has_clearance(Sweep::Down, self.actor.leg_height() - DEEPEST_FEET)
        {
            self.actor.movement.queued = Motion::NONE;
            self.actor.position = self.actor.history.previous_position;
            self.event(rules::JUMP_UNDONE, || {
                "the jump is undone, as the ground has risen above the feet".into()
            });
        }
        true
    }

    fn rising_group(&self) -> Option<Group> {
        let jump = self.actor.movement.queued;
        let (plain, raised_arms, torch) = match jump.kind() {
            Motion::VERTICAL if self.holds_weapon() => {
                (Group::FIGHT_JUMP, Group::JUMP_UP_ARMS, Group::JUMP_TORCH)
            }
            Motion::VERTICAL => (Group::JUMP_UP, Group::JUMP_UP_ARMS, Group::JUMP_TORCH),
            Motion::FORWARD => (
                Group::JUMP_FORWARD,
                Group::JUMP_FORWARD_ARMS,
                Group::JUMP_FORWARD_TORCH,
            ),
            Motion::BACKWARD => (
                Group::JUMP_BACKWARD,
                Group::JUMP_BACKWARD,
                Group::JUMP_BACKWARD_TORCH,
            ),
            Motion::RUNNING_JUMP | Motion::ROPE_JUMP => (
                Group::JUMP_RIGHT,
                Group::JUMP_RUN_ARMS,
                Group::JUMP_RIGHT_TORCH,
            ),
            Motion::RUNNING_JUMP_LEFT => (
                Group::JUMP_LEFT,
                Group::JUMP_RUN_ARMS,
                Group::JUMP_LEFT_TORCH,
            ),
            _ => return None,
        };
        Some(self.actor.by_torch(
            if jump.has_raised_arms() {
                raised_arms
            } else {
                plain
            },
            torch,
        ))
    }

    /// Runs down the time after a drop from a ledge in which the arms stay down.
    pub fn count_down_arms(&mut self) {
        let ticks = self.ticks() as u8;
        let movement = &mut self.actor.movement;
        if movement.arms_timer == 0 {
            return;
        }
        let either_is_clear = !movement.falling.is_some() || !movement.queued.is_some();
        if (movement.arms_timer as i8) < LEAST_ARMS_TIME && either_is_clear {
            movement.arms_timer = 0;
        } else {
            movement.lower_arms();
            movement.arms_timer = (movement.arms_timer.wrapping_sub(ticks) as i8).max(0) as u8;
        }
    }
}
