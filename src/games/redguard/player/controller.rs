//! PlayerMain: from the held keys to steps, jumps and climbs.

use super::Cause;
use super::input::CROSSBOW;
use crate::games::redguard::actor::{Actions, Attr, LivingState, Motion};
use crate::games::redguard::animation::Group;
use crate::games::redguard::keys;
use crate::games::redguard::math::Angle;
use crate::games::redguard::motion::{Side, Stepper};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const LOW_HEALTH: u8 = 40;
const FATAL_DAMAGE: i32 = 255;
const SECONDS_TO_SHOW_PAIN: i32 = 4;
const SECONDS_TO_FIDGET: i32 = 12;
const TICKS_OFF_A_ROPE: u8 = 24;

impl Turn<'_> {
    /// The selected player's hook.
    pub fn run_controller(&mut self) {
        self.run_preliminaries();
        if self.state.controller.death.dying {
            return self.go_on_dying();
        }
        let (group, movement) = (self.actor.group(), &mut self.actor.movement);
        if movement.on_rope || group != Group::IDLE {
            self.state.controller.idle_time = 0;
        }
        if movement.queued == Motion::BACKWARD && group == self.actor.default_group {
            movement.queued = Motion::NONE;
        }
        if self.state.outside.lockout == 0 {
            self.fidget();
        }
        if self.state.outside.takes_the_keys() {
            return self.event(rules::KEYS_LOCKED_OUT, || {
                "the keys are ignored during a lockout or a dialogue".into()
            });
        }
        if self.holds(keys::JUMP)
            && self.actor.movement.falling.is_some()
            && !self.state.outside.rope_released
        {
            self.actor.movement.state_timer = 0;
        }
        let outside = &self.state.outside;
        let handles_sword = matches!(self.actor.group(), Group::DRAW_SWORD | Group::SHEATH_SWORD);
        if self.actor.movement.on_rope {
            self.hang_on_rope();
        } else if self.holds(keys::LOOK) {
            self.handle_weapon_keys();
        } else if handles_sword && outside.items_ready && !outside.items_paused {
            self.event(rules::KEYS_BUSY_WITH_SWORD, || {
                "the keys are ignored while the sword is handled".into()
            });
        } else {
            self.obey_keys();
        }
    }

    fn run_preliminaries(&mut self) {
        let ticks = self.ticks() as u32;
        let controller = &mut self.state.controller;
        if !self.actor.movement.is_airborne() {
            controller.jump_rest = controller.jump_rest.saturating_sub(ticks);
        }
        if controller.death.after_slide && self.actor.movement.sliding == 0 {
            controller.death.group = Group::LAND_DEATH;
            self.change_player_health(-FATAL_DAMAGE, Cause::FALL, Some(self.id));
        }
        for countdown in &mut self.state.controller.countdowns {
            *countdown = countdown.saturating_sub(ticks);
        }
    }

    fn fidget(&mut self) {
        let is_hurt = self.actor.attributes[Attr::HEALTH] < LOW_HEALTH;
        let patience = if is_hurt {
            SECONDS_TO_SHOW_PAIN
        } else {
            SECONDS_TO_FIDGET
        };
        if self.actor.movement.on_rope || self.state.controller.idle_time <= patience {
            return;
        }
        self.state.controller.idle_time = -1;
        if is_hurt {
            return self.request(Group::IDLE_HURT);
        }
        // There are three fidgets, so the original draws two bits until they name one.
        let mut draws = std::iter::repeat_with(|| self.state.random.draw() & 3);
        let choice = draws.find(|&choice| choice != 3).unwrap_or_default();
        self.request(Group(Group::IDLE1.0 + choice as i16));
    }

    /// Ropes are not simulated, but the jump key jumps off one.
    fn hang_on_rope(&mut self) {
        if self.holds(keys::JUMP) {
            self.leave_rope();
            self.jump();
        }
    }

    pub(super) fn leave_rope(&mut self) {
        if std::mem::take(&mut self.actor.movement.on_rope) {
            self.actor.angles.pitch = Angle::ZERO;
            self.actor.movement.rope_timer = TICKS_OFF_A_ROPE;
        }
    }

    fn obey_keys(&mut self) {
        self.turn_by_keys();
        if self.actor.equipment.hand_item != CROSSBOW {
            self.step_by_keys();
        }
        let is_taking_off = matches!(
            self.actor.group(),
            Group::JUMP_START | Group::JUMP_START_TORCH
        );
        if self.holds(keys::FORWARD)
            && self.actor.movement.queued.kind() == Motion::VERTICAL
            && is_taking_off
        {
            self.actor.movement.queued = Motion::FORWARD;
        }
        if self.holds(keys::JUMP) {
            self.ask_for_jump(Actions::JUMP_RIGHT);
        }
        self.handle_weapon_keys();
        if self.holds(keys::FORWARD) && self.actor.living_state == LivingState::HANGING {
            self.climb_from_hang();
        }
        if self.holds(keys::BACKWARD) {
            self.release_ledge();
        }
    }

    fn step_by_keys(&mut self) {
        let state = self.actor.living_state;
        let is_free = !state.is_on_ledge() && !state.is_bouncing();
        let may_sidestep = self.holds(keys::WALK) || state == LivingState::HANGING;
        match [keys::FORWARD, keys::BACKWARD, keys::LEFT, keys::RIGHT].map(|key| self.holds(key)) {
            [true, ..] if is_free => self.go(Side::Forward),
            [false, true, ..] if is_free => self.go(Side::Backward),
            [false, false, true, false] if may_sidestep => _ = self.step(Stepper::MoveLeft),
            [false, false, false, true] if may_sidestep => _ = self.step(Stepper::MoveRight),
            _ => {}
        }
    }

    fn go(&mut self, side: Side) {
        let group = self.actor.group();
        let (run, walk, is_under_way) = match side {
            Side::Forward => (Stepper::MoveForward, Stepper::WalkForward, group.is_run()),
            _ => {
                let backs_away = matches!(group, Group::RUN_BACKWARD | Group::WALK_BACKWARD_TORCH);
                (Stepper::MoveBackward, Stepper::WalkBackward, backs_away)
            }
        };
        let may_jump = if self.holds_weapon() {
            !self.holds(keys::ACTION)
        } else {
            !is_under_way
        };
        if self.holds(keys::JUMP) && !self.holds(keys::WALK) && may_jump {
            return self.jump();
        }
        let walks_by_default = self.settings().walk_mode != 0 && !self.is_in_stance();
        self.step(if walks_by_default != self.holds(keys::WALK) {
            walk
        } else {
            run
        });
    }
}
