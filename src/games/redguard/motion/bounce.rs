//! Bouncing off another actor, and the launch that scripts give with BounceObject.

use crate::engine::ActorId;
use crate::games::redguard::actor::{Attr, LivingState, Marks, Motion};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{Angle, Q8, Units};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// What a bouncy actor plays when it is landed on.
const SQUASH: Group = Group::MISC1;
/// The bounce speed that carries nowhere; a higher one carries backward.
const STANDSTILL: Units = Units(128);
/// The power at which the lift would never wear off.
const ENDLESS_POWER: Q8 = Q8(256);

/// How a bounce flies.
#[derive(Clone, Copy)]
pub struct Spring {
    /// Up to 256; the lift lasts longer for more.
    pub power: i32,
    /// Carries forward the more, the further it is below 128.
    pub speed: i32,
    pub steerable: bool,
}

impl Turn<'_> {
    /// Whether an overlap counts as a landing on `other`, which the actor may yet be refused.
    pub(super) fn try_landing_on(&mut self, other: ActorId) -> bool {
        let Some(pad) = self
            .other(other)
            .filter(|pad| pad.attributes.is_set(Attr::BOUNCE_POWER))
        else {
            return false;
        };
        let has_model = pad.presence.model >= 0;
        if !self.actor.movement.falling.is_some() || self.actor.leg_height() <= Units::ZERO {
            return false;
        }
        let (fallen, least) = (self.fall_distance(), self.settings().fall_bounce_height);
        if fallen < least.q8() {
            self.event(rules::BOUNCE_TOO_SHORT, || {
                format!("no bounce: {fallen} units from the fall's origin, and it takes {least}")
            });
            return false;
        }
        self.actor.mark(Marks::LANDED_ON_ACTOR);
        if let Some(reason) = self.reason_not_to_bounce(has_model) {
            self.event(rules::BOUNCE_REFUSED, || format!("no bounce: {reason}"));
            return true;
        }
        self.actor.footing.bounce_owner = Some(other);
        self.hold_in_air();
        self.actor.living_state = LivingState::BOUNCE_LANDED;
        self.with_actor(other, |pad| pad.request(SQUASH));
        self.request(self.plain_landing_group());
        self.event(rules::BOUNCE_LANDS, || "lands on a bouncy actor".into());
        true
    }

    fn reason_not_to_bounce(&self, pad_has_model: bool) -> Option<&'static str> {
        match self.actor.living_state {
            state if state.is_on_ledge() => Some("holding a ledge"),
            LivingState::BOUNCE_LANDED | LivingState::BOUNCE_RISING => Some("already bouncing"),
            _ if self.actor.footing.surface.is_deep() => Some("the last surface was deep water"),
            _ => (!pad_has_model).then_some("the other actor has no model"),
        }
    }

    /// Takes a bounce through one update, and says whether that stands in for the ground.
    pub(super) fn bounce(&mut self) -> bool {
        let state = self.actor.living_state;
        if !state.is_rebounding() {
            return matches!(
                state,
                LivingState::LAUNCH_WAITING | LivingState::LAUNCH_RISING
            );
        }
        let pad = self
            .actor
            .footing
            .bounce_owner
            .and_then(|pad| self.with_actor(pad, Turn::as_spring));
        let Some((spring, is_squashing)) = pad.flatten() else {
            self.end_bounce();
            return false;
        };
        if state == LivingState::BOUNCE_LANDED {
            if is_squashing {
                self.hold_in_air();
                return true;
            }
            self.actor.living_state = LivingState::BOUNCE_RISING;
            self.actor.movement.fall_origin = self.rise_at(0) * 16;
        }
        self.fly(spring);
        if self.actor.living_state == LivingState::BOUNCE_RISING {
            if self.lift(spring) {
                return true;
            }
            self.actor.living_state = LivingState::BOUNCE_FALLING;
        }
        if !self.actor.movement.falling.is_some() {
            self.end_bounce();
        }
        false
    }

    /// How this actor throws others, and whether it is still in the first half of its squash.
    fn as_spring(&mut self) -> Option<(Spring, bool)> {
        let (attributes, playback) = (&self.actor.attributes, &self.actor.animation);
        let spring = Spring {
            power: attributes.number(Attr::BOUNCE_POWER),
            speed: attributes.number(Attr::BOUNCE_MOVE),
            steerable: attributes.is_set(Attr::BOUNCE_TURN),
        };
        let is_squashing =
            playback.group == SQUASH && !playback.exiting && self.commands_past_half() < 0;
        let works = self.has_animation() && self.actor.presence.model >= 0 && spring.power != 0;
        works.then_some((spring, is_squashing))
    }

    /// How far the cursor is past the middle of the playing group.
    pub fn commands_past_half(&self) -> i32 {
        let count = self
            .sequence(self.actor.group())
            .map_or(0, |sequence| sequence.commands.len());
        i32::from(self.actor.animation.cursor) - count as i32 / 2
    }

    fn end_bounce(&mut self) {
        self.actor.living_state = LivingState::ORDINARY;
        self.actor.footing.bounce_owner = None;
    }

    /// The first call of BounceObject, which says whether the launch begins.
    pub fn begin_launch(&mut self, spring: Spring) -> bool {
        let state = self.actor.living_state;
        let is_busy = state.is_on_ledge()
            || matches!(
                state,
                LivingState::LAUNCH_WAITING | LivingState::LAUNCH_RISING
            );
        if is_busy
            || !self.state.outside.items_ready
            || self.actor.footing.surface.is_deep()
            || spring.power == 0
        {
            return false;
        }
        self.hold_in_air();
        self.actor.living_state = LivingState::LAUNCH_WAITING;
        self.request(self.plain_landing_group());
        true
    }

    /// Every call of BounceObject, which says whether the launch goes on.
    pub fn continue_launch(&mut self, spring: Spring) -> bool {
        if self.actor.living_state == LivingState::LAUNCH_WAITING {
            if !matches!(
                self.actor.group(),
                Group::LAND | Group::LAND_TORCH | Group::FIGHT_LAND
            ) {
                self.hold_in_air();
                return true;
            }
            self.actor.living_state = LivingState::LAUNCH_RISING;
            self.actor.movement.fall_origin = self.actor.jump_height();
        }
        self.fly(spring);
        if self.actor.living_state == LivingState::LAUNCH_RISING {
            if !self.lift(spring) {
                self.actor.living_state = LivingState::LAUNCH_FALLING;
            }
            return true;
        }
        if !self.actor.movement.falling.is_some() {
            self.actor.living_state = LivingState::ORDINARY;
        }
        self.actor.movement.falling.is_some()
    }

    fn hold_in_air(&mut self) {
        let movement = &mut self.actor.movement;
        movement.steady();
        (movement.drift.x, movement.drift.y) = (Q8::ZERO, Q8::ZERO);
    }

    fn fly(&mut self, spring: Spring) {
        if spring.steerable && self.is_player() {
            self.actor.turn_by(self.keyed_turn());
        }
        let speed = (STANDSTILL - Units(spring.speed)).q8() / 3;
        self.actor.advance(Angle::ZERO, speed.scaled(self.scale()));
    }

    /// Rises by what lift is left and wears it down; when it is spent, starts the fall.
    fn lift(&mut self, spring: Spring) -> bool {
        let (lift, scale) = (self.actor.movement.fall_origin, self.scale());
        self.actor.position.y -= lift.scaled(scale);
        let left = lift - ((ENDLESS_POWER - Q8(spring.power)) * 16).scaled(scale);
        self.actor.movement.fall_origin = left;
        if left > Q8::ZERO {
            let unarmed = self.actor.by_torch(Group::JUMP_UP, Group::JUMP_TORCH);
            self.request(if self.is_in_stance() {
                Group::FIGHT_JUMP
            } else {
                unarmed
            });
            self.hold_in_air();
            return true;
        }
        self.begin_fall(Motion::VERTICAL);
        match self.is_in_stance() {
            true => self.force_armed_fall(Group::FIGHT_FALL_ATTACK),
            false => self.force(self.actor.by_torch(Group::FALL, Group::FALL_TORCH)),
        }
        false
    }
}
