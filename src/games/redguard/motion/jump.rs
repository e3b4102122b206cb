//! The ways into a jump.

use super::Side;
use crate::games::redguard::actor::{Actions, Attr, LivingState, Motion, Surface};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::Q8;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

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
            self.event(rules::JUMP_BUSY, || {
                "no jump: the last jump, fall or landing is not over".into()
            });
        } else if at_speed && group.is_run() && !self.actor.animation.exiting {
            movement.pending_actions |= Actions::JUMP;
            movement.action_timer = 0;
            self.event(rules::JUMP_WAITS_FOR_FOOT, || {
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
        let refusal = if self.actor.footing.surface.is_deep() {
            Some("the water is deep")
        } else if self.actor.group().is_armed_landing() {
            Some("an armed landing is playing")
        } else {
            self.actor
                .script
                .has_running_task()
                .then_some("a script task is running")
        };
        if !self.admit_jump(refusal) {
            return;
        }
        let group = self.actor.group();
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
        let is_gremlin = self.is_player() && self.actor.is_gremlin();
        let in_lava = is_gremlin && self.actor.footing.surface == Surface::LAVA;
        if !self.admit_jump(in_lava.then_some("the gremlin is in lava")) {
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

    /// What keeps the actor from any kind of jump.
    fn jump_hindrance(&self) -> Option<&'static str> {
        let (actor, is_player) = (&self.actor, self.is_player());
        Some(if is_player && self.state.controller.jump_rest != 0 {
            "a backward jump has only just ended"
        } else if actor.movement.on_rope {
            "a rope is held"
        } else if !actor.movement.is_steady() {
            "a jump, fall or slide is under way"
        } else if !matches!(
            actor.living_state,
            LivingState::ORDINARY | LivingState::HANGING
        ) {
            "a special action is under way"
        } else if is_player && actor.is_gremlin() && actor.footing.surface.is_water() {
            "the gremlin is in water"
        } else {
            return None;
        })
    }

    /// Whether a jump goes ahead. One that lets go of a ledge or takes hold of one does not.
    fn admit_jump(&mut self, refusal: Option<&'static str>) -> bool {
        if let Some(reason) = refusal.or_else(|| self.jump_hindrance()) {
            self.event(rules::JUMP_REFUSED, || format!("no jump: {reason}"));
            return false;
        }
        self.actor.history.stable_valid = false;
        if self.actor.living_state == LivingState::HANGING {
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
        self.event(rules::JUMP_STARTS, || format!("jumps ({kind})"));
    }
}
