//! The ways into a jump, and its rise.

use super::Side;
use crate::engine::EventKind;
use crate::redguard::actor::{Actions, Attr, LivingState, Motion};
use crate::redguard::animation::Group;
use crate::redguard::math::{Q8, Units};
use crate::redguard::update::Turn;

/// A running jump that no animation command has let through starts after this many ticks.
const JUMP_WINDOW: u8 = 36;
const BACKWARD_JUMP_REST: u32 = 6;

impl Turn<'_> {
    /// What the jump key does: a full run waits for a foot to come down, and the rest jump now.
    pub fn ask_for_jump(&mut self, action: Actions) {
        let (group, has_ramp) = (
            self.actor.group(),
            self.actor.attributes.is_set(Attr::STEP_TYPE),
        );
        let movement = &mut self.actor.movement;
        if (movement.pending_actions | movement.accepted_actions).intersects(action) {
            return;
        }
        let at_speed = !has_ramp || movement.is_at_full_speed(Side::Forward);
        if group.is_between(Group::LAND, Group::LAND_DEATH) || movement.is_airborne() {
            movement.forget(Actions::JUMP);
        } else if at_speed && group.is_run() && !self.actor.animation.exiting {
            movement.pending_actions |= Actions::JUMP;
            movement.action_timer = 0;
            self.event(EventKind::Note, || {
                "the running jump waits for a foot to come down".into()
            });
        } else {
            self.jump();
        }
    }

    /// Starts a waiting running jump once the animation or the timer has accepted it.
    pub fn run_jump_window(&mut self) {
        let (ticks, runs) = (self.ticks(), self.actor.group().is_run());
        let movement = &mut self.actor.movement;
        movement.action_timer = movement.action_timer.wrapping_add(ticks as u8);
        if movement.action_timer > JUMP_WINDOW {
            movement.accepted_actions |= std::mem::take(&mut movement.pending_actions);
            movement.action_timer = 0;
        }
        if movement.queued.is_some() || !runs {
            movement.forget(Actions::JUMP);
        }
        let accepted = movement.accepted_actions;
        if accepted.intersects(Actions::JUMP) {
            movement.forget(Actions::JUMP);
            let right_first = accepted.contains(Actions::JUMP_RIGHT);
            self.jump_as(if right_first {
                Motion::RUNNING_JUMP
            } else {
                Motion::RUNNING_JUMP_LEFT
            });
        }
    }

    /// The jump of the key and of scripts, whose kind follows from the playing group.
    pub fn jump(&mut self) {
        let group = self.actor.group();
        if self.actor.footing.surface.is_deep() || group.is_armed_landing() || !self.admit_jump() {
            return;
        }
        let (kind, start) = match group {
            Group::RUN | Group::FIGHT_RUN => (Motion::RUNNING_JUMP, Group::JUMP_RIGHT_START),
            Group::RUN_TORCH => (Motion::RUNNING_JUMP, Group::JUMP_RIGHT_START_TORCH),
            Group::RUN_BACKWARD => (Motion::BACKWARD, Group::JUMP_BACKWARD),
            Group::WALK_BACKWARD_TORCH => (Motion::BACKWARD, Group::JUMP_BACKWARD_TORCH),
            _ if self.is_in_stance() => (Motion::VERTICAL, Group::FIGHT_JUMP_START),
            _ => (Motion::VERTICAL, self.standing_jump_group()),
        };
        if self.actor.movement.rope_timer == 0 {
            if kind == Motion::BACKWARD || group == Group::FIGHT_RUN {
                self.actor.movement.launch.y = Q8(self.actor.angles.heading.0);
            }
            if kind == Motion::BACKWARD && self.is_player() {
                self.state.controller.jump_rest = BACKWARD_JUMP_REST;
            }
        }
        self.take_off(kind, start);
    }

    /// The jump of the jump window and of a run off an edge, which says which foot leads.
    pub(super) fn jump_as(&mut self, wanted: Motion) {
        if !self.admit_jump() {
            return;
        }
        let left_first = wanted == Motion::RUNNING_JUMP_LEFT;
        let (kind, start) = match (self.actor.group(), left_first) {
            (Group::RUN, true) => (wanted, Group::JUMP_LEFT_START),
            (Group::RUN_TORCH, true) => (wanted, Group::JUMP_LEFT_START_TORCH),
            (Group::RUN, false) => (Motion::RUNNING_JUMP, Group::JUMP_RIGHT_START),
            (Group::RUN_TORCH, false) => (Motion::RUNNING_JUMP, Group::JUMP_RIGHT_START_TORCH),
            _ => (Motion::VERTICAL, self.standing_jump_group()),
        };
        self.take_off(kind, start);
    }

    fn standing_jump_group(&self) -> Group {
        self.actor
            .by_torch(Group::JUMP_START, Group::JUMP_START_TORCH)
    }

    /// Whether a jump goes ahead. One that lets go of a ledge or takes hold of one does not.
    fn admit_jump(&mut self) -> bool {
        let (movement, state) = (&self.actor.movement, self.actor.living_state);
        let gremlin_in_water = self.actor.is_gremlin() && self.actor.footing.surface.is_water();
        if (self.is_player() && (self.state.controller.jump_rest != 0 || gremlin_in_water))
            || movement.on_rope
            || !movement.is_steady()
            || !matches!(state, LivingState::ORDINARY | LivingState::HANGING)
        {
            return false;
        }
        self.actor.history.stable_valid = false;
        if state == LivingState::HANGING {
            self.release_ledge();
            return false;
        }
        !self.enter_ledge()
    }

    fn take_off(&mut self, kind: Motion, start: Group) {
        let movement = &mut self.actor.movement;
        (movement.fall_origin, movement.fall_timer) = (self.actor.position.y, 0);
        movement.carried = Q8::ZERO;
        if movement.rope_timer != 0 {
            movement.queued = Motion::ROPE_JUMP;
            self.force(Group::ROPE_JUMP);
        } else {
            movement.queued = kind;
            self.request(start);
        }
        self.actor.movement.direction = Motion::FORWARD;
        let kind = self.actor.movement.queued;
        self.event(EventKind::Motion, || format!("jumps ({kind})"));
    }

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
            self.event(EventKind::Note, || {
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
            && self.clearance(false) < (self.actor.leg_height() - Units(4)).q8()
        {
            self.actor.movement.queued = Motion::NONE;
            self.actor.position = self.actor.history.previous_position;
            self.event(EventKind::Hit, || {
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
        if (movement.arms_timer as i8) < 3 && either_is_clear {
            movement.arms_timer = 0;
        } else {
            movement.lower_arms();
            movement.arms_timer = (movement.arms_timer.wrapping_sub(ticks) as i8).max(0) as u8;
        }
    }
}
