//! Losing the ground, and falling.

use crate::games::redguard::actor::{Actions, Attr, LivingState, Marks, Motion};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{Position, Q8};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// A running jump keeps its own falling pose within this distance of where it began.
const SHORT_FALL: Q8 = Q8(32768);
/// How far an actor is carried on when it loses the ground in the pose of a forward jump.
const STUMBLE: Q8 = Q8(4096);
/// For this many ticks after leaving a rope, having no ground starts a jump in place of a fall.
const ROPE_JUMP_TIME: u8 = 4;

impl Turn<'_> {
    /// What an actor does with nothing under its feet.
    pub(super) fn miss_support(&mut self) {
        if self.actor.attributes.is_set(Attr::FALL_HOLD) {
            self.actor.movement.falling = Motion::NONE;
            return;
        }
        let was_falling = self.actor.movement.falling.is_some();
        if self.has_static_model() {
            if !was_falling {
                self.begin_fall(Motion::VERTICAL);
            }
            return self.write_fall();
        }
        if !was_falling && !self.step_off_edge() {
            return;
        }
        if self.serve_edge() {
            self.actor.movement.falling = Motion::NONE;
            return;
        }
        if was_falling {
            self.keep_falling_pose();
        }
        self.write_fall();
    }

    /// Starts a fall, unless a jump or a halt saves the actor from it.
    fn step_off_edge(&mut self) -> bool {
        let (group, stable) = (self.actor.group(), self.actor.history.stable_position);
        let rope_timer = self.actor.movement.rope_timer;
        if rope_timer.abs_diff(Motion::ROPE_JUMP.0) < ROPE_JUMP_TIME {
            self.jump_as(Motion(rope_timer));
            return false;
        }
        if self.actor.movement.wants_jump() {
            self.event(rules::JUMP_STARTS_FROM_FIRM_SPOT, || {
                "a jump was waiting, so it starts from the last firm spot".into()
            });
            self.actor.movement.forget(Actions::JUMP);
            self.actor.position = stable;
            self.jump_as(Motion::RUNNING_JUMP);
            self.force(
                self.actor
                    .by_torch(Group::JUMP_RIGHT_START, Group::JUMP_RIGHT_START_TORCH),
            );
            self.rise();
            return false;
        }
        if group.is_run() && self.actor.animation.exiting {
            self.event(rules::FALL_STOPS_AT_EDGE, || {
                "stops at the edge, as the run was already ending".into()
            });
            self.actor.position = stable;
            self.force(self.actor.default_group);
            return false;
        }
        if group.is_between(Group::JUMP_FORWARD_TORCH, Group::JUMP_FORWARD_ARMS) {
            self.displace(self.actor.movement.direction, STUMBLE);
        }
        self.begin_fall(Motion::VERTICAL);
        if group.is_run() {
            self.force(
                self.actor
                    .by_torch(Group::FALL_RIGHT, Group::FALL_RIGHT_TORCH),
            );
        } else if self.holds_weapon() {
            self.force_armed_fall(Group::FIGHT_FALL_ATTACK);
        } else {
            self.force(self.actor.by_torch(Group::FALL, Group::FALL_TORCH));
        }
        true
    }

    pub(super) fn force_armed_fall(&mut self, unless_playing: Group) {
        if self.actor.group() != unless_playing {
            self.force(Group::FIGHT_FALL);
        }
    }

    fn keep_falling_pose(&mut self) {
        let fall = self.actor.movement.falling;
        let is_short = self.fall_distance() < SHORT_FALL;
        let (plain, torch) = match fall {
            _ if fall.kind() == Motion::BACKWARD => {
                (Group::FALL_BACKWARD, Group::FALL_BACKWARD_TORCH)
            }
            _ if fall.has_raised_arms() && !self.actor.has_torch() => {
                return self.request(Group::FALL_UP_ARMS);
            }
            Motion::RUNNING_JUMP if is_short => (Group::FALL_RIGHT, Group::FALL_RIGHT_TORCH),
            Motion::RUNNING_JUMP_LEFT if is_short => (Group::FALL_LEFT, Group::FALL_LEFT_TORCH),
            _ if self.holds_weapon() => return self.force_armed_fall(Group::FIGHT_FALL_ATTACK),
            _ => (Group::FALL, Group::FALL_TORCH),
        };
        self.request(self.actor.by_torch(plain, torch));
    }

    /// How far the actor is from the fall's origin. A fall from standing has its origin one jump
    /// height below its start, so that much of the drop is free.
    pub(super) fn fall_distance(&self) -> Q8 {
        (self.actor.position.y - self.actor.movement.fall_origin).abs()
    }

    /// Turns a jump or a fall that has met something into a plain fall.
    ///
    /// An armed actor keeps the `armed_exception` group if it is playing.
    pub fn cut_jump_short(&mut self, armed_exception: Group) {
        let (state, movement) = (self.actor.living_state, &mut self.actor.movement);
        if state == LivingState::HANGING {
            return;
        }
        if state.is_bouncing() || movement.queued == Motion::ROPE_JUMP {
            (movement.queued, movement.drift) = (Motion::VERTICAL, Position::default());
            self.actor.living_state = LivingState::ORDINARY;
        }
        let jump = std::mem::take(&mut movement.queued);
        if jump.is_some() {
            self.actor.mark(Marks::JUMP_CUT_SHORT);
            self.begin_fall(jump.stopped());
            if jump.has_raised_arms() {
                self.force(Group::FALL_UP_ARMS);
            } else if self.holds_weapon() {
                self.force_armed_fall(armed_exception);
            } else {
                self.force(Group::FALL);
            }
        } else if movement.falling.is_some() {
            movement.falling = movement.falling.stopped();
            self.actor.mark(Marks::HIT_WHILE_FALLING);
        }
    }
}
