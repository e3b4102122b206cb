//! The arithmetic of jumps and falls, upward and forward.

use super::Side;
use crate::games::redguard::actor::{Attr, Motion};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::Q8;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const PEAK: i32 = 256;
/// A fall from standing starts at this place on the jump's curve.
const PEAK_TIMER: u8 = 30;
/// How far a forward jump travels in attr_jump_time ticks, and how far it can travel at all.
const RUNNING_TRAVEL: (Q8, Q8) = (Q8(0x10000), Q8(0x18000));
const STANDING_TRAVEL: (Q8, Q8) = (Q8(0xb400), Q8(0x10000));

/// The height of a jump, in 256ths of its peak; none past the end of the original's table.
pub fn vertical_factor(timer: u8) -> Option<i32> {
    match i32::from(timer) {
        step @ 0..30 => Some(PEAK * (900 - (29 - step).pow(2)) / 900),
        30..70 => Some(PEAK),
        _ => None,
    }
}

impl Turn<'_> {
    fn factor(&mut self, timer: u8) -> i32 {
        vertical_factor(timer).unwrap_or_else(|| {
            self.event(rules::JUMP_TABLE_OVERRUN, || {
                format!("the jump table is read at {timer}, past its end; taken as its peak")
            });
            PEAK
        })
    }

    /// How far above its origin a jump is at this place on its curve.
    pub fn rise_at(&mut self, timer: u8) -> Q8 {
        Q8(self.actor.attributes.number(Attr::JUMP_HEIGHT)) * self.factor(timer)
    }

    fn fall_limit(&self) -> Q8 {
        self.settings().post_collide_height.q8() * 2 - Q8(256)
    }

    /// How far this update drops an actor that has fallen back past its origin.
    pub fn fall_step(&mut self) -> Q8 {
        let step = self.rise_at(0) * self.state.clock.fine_ticks.wrapping_add(2);
        step.min(self.fall_limit())
    }

    /// Makes the current height the peak of a jump that never was.
    pub fn begin_fall(&mut self, kind: Motion) {
        let origin = self.actor.position.y + self.actor.jump_height();
        let movement = &mut self.actor.movement;
        (movement.fall_origin, movement.fall_timer, movement.falling) = (origin, PEAK_TIMER, kind);
        self.event(rules::FALL_STARTS, || "starts to fall".into());
    }

    pub(super) fn write_rise(&mut self) {
        if self.is_halted("rise") {
            return;
        }
        let timer = self.actor.movement.fall_timer;
        self.actor.position.y = self.actor.movement.fall_origin - self.rise_at(timer);
        let timer = timer.wrapping_add(self.state.clock.fine_ticks as u8);
        self.actor.movement.fall_timer = timer;
        if self.factor(timer) < PEAK {
            return;
        }
        let jump = self.actor.movement.queued;
        self.actor.movement.falling = jump;
        if jump.has_raised_arms() && !self.actor.has_torch() {
            self.force(Group::FALL_UP_ARMS);
        }
        self.actor.movement.queued = Motion::NONE;
    }

    pub(super) fn write_fall(&mut self) {
        if self.is_halted("fall") {
            return;
        }
        let timer = self.actor.movement.fall_timer;
        if timer as i8 > 0 {
            let below_origin = (-self.rise_at(timer)).min(self.fall_limit());
            self.actor.position.y = self.actor.movement.fall_origin + below_origin;
            self.actor.movement.fall_timer = timer.wrapping_sub(self.state.clock.fine_ticks as u8);
        } else {
            let step = self.fall_step();
            self.actor.position.y += step;
        }
    }

    /// Carries a forward jump along the heading, up to a fixed distance.
    pub fn carry_through_air(&mut self) {
        let movement = &self.actor.movement;
        let jump = if movement.queued.is_some() {
            movement.queued
        } else {
            movement.falling
        };
        let (speed, most) = match jump.kind() {
            _ if movement.on_rope => return,
            Motion::RUNNING_JUMP | Motion::RUNNING_JUMP_LEFT => RUNNING_TRAVEL,
            Motion::FORWARD => STANDING_TRAVEL,
            _ => return,
        };
        let carried = movement.carried;
        if !self.take_direction(Side::Forward) {
            return;
        }
        if carried >= most {
            return self.event(rules::JUMP_TRAVEL_SPENT, || {
                format!("the jump has gone its full {most} units")
            });
        }
        let jump_time = self.actor.attributes.number(Attr::JUMP_TIME);
        if jump_time == 0 {
            return self.event(rules::JUMP_NO_TIME, || {
                "attr_jump_time is 0, which the original divides by; no travel".into()
            });
        }
        let distance = (speed / jump_time).scaled(self.scale()).min(most - carried);
        self.actor.movement.carried += distance;
        self.actor.advance(Side::Forward.offset(), distance);
    }

    /// Moves a distance in the direction that a motion code stands for.
    pub(super) fn displace(&mut self, motion: Motion, distance: Q8) {
        let side = match motion.kind() {
            _ if self.actor.movement.on_rope => return,
            Motion::FORWARD | Motion::WALK_FORWARD => Side::Forward,
            Motion::RUNNING_JUMP | Motion::RUNNING_JUMP_LEFT | Motion::ROPE_JUMP => Side::Forward,
            Motion::BACKWARD | Motion::WALK_BACKWARD => Side::Backward,
            Motion::LEFT => Side::Left,
            Motion::RIGHT => Side::Right,
            _ => return,
        };
        let distance = if self.actor.footing.surface.is_deep() {
            distance >> 1
        } else {
            distance
        };
        if self.take_direction(side) && distance > Q8::ZERO {
            self.actor.advance(side.offset(), distance);
        }
    }

    /// Counts as a step at full speed, and says whether the animation lets the actor move.
    fn take_direction(&mut self, side: Side) -> bool {
        self.actor.movement.direction = side.motion();
        self.actor.movement.reach_full_speed(side);
        self.called[side as usize] = true;
        !self.is_halted("travel")
    }
}
