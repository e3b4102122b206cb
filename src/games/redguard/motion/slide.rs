//! Sliding down steep ground, and turning toward a heading.

use super::Side;
use crate::engine::FaceClass;
use crate::games::redguard::actor::{Attr, Motion};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::Support;
use crate::games::redguard::math::{Angle, Q8, Units, heading_of, translate};
use crate::games::redguard::player::Cause;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const SLOWEST_TURN: Angle = Angle(8);
/// How far the end of a long slide throws an actor.
const TUMBLE: Q8 = Q8(0x800);

impl Turn<'_> {
    /// Turns one update's worth toward a heading. Returns the difference there was, or zero if the
    /// actor has that heading now.
    pub fn turn_toward(&mut self, heading: Angle) -> Angle {
        let mut difference = heading.turn_from(self.actor.effective_angles().heading);
        if difference == Angle::ZERO {
            return difference;
        }
        let rate = if self.is_in_stance() {
            Attr::FIGHT_TURN_SPEED
        } else {
            Attr::TURN_SPEED
        };
        let rate = Angle(self.actor.attributes.number(rate))
            .scaled(self.scale())
            .max(SLOWEST_TURN);
        if difference.abs() <= rate {
            self.actor.turn_by(std::mem::take(&mut difference));
        } else {
            let side = if difference > Angle::ZERO {
                Side::Left
            } else {
                Side::Right
            };
            self.actor.turn_by(side.pick(rate, -rate));
            let armed = side.pick(Group::FIGHT_TURN_LEFT, Group::FIGHT_TURN_RIGHT);
            self.request(if self.holds_weapon() {
                armed
            } else {
                self.turning_group(side)
            });
        }
        if self.is_player() {
            self.actor.assign_angles(self.actor.angles);
        }
        difference
    }

    pub fn turning_group(&self, side: Side) -> Group {
        let torch = side.pick(Group::TURN_LEFT_TORCH, Group::TURN_RIGHT_TORCH);
        self.actor
            .by_torch(side.pick(Group::TURN_LEFT, Group::TURN_RIGHT), torch)
    }

    pub(super) fn slide(&mut self, support: &Support, reach: Units) {
        let forward_group = self
            .actor
            .by_torch(Group::SLIDE_FORWARD, Group::SLIDE_FORWARD_TORCH);
        if support.class != FaceClass::Steep {
            if !self
                .actor
                .group()
                .is_between(Group::SLIDE_FORWARD, Group::SLIDE_BACKWARD_TORCH)
            {
                self.request(forward_group);
            }
            return;
        }
        let downhill = heading_of(support.normal);
        let (side, group) = if downhill
            .turn_from(self.actor.effective_angles().heading)
            .abs()
            < Angle::QUARTER
        {
            (Side::Forward, forward_group)
        } else {
            (
                Side::Backward,
                self.actor
                    .by_torch(Group::SLIDE_BACKWARD, Group::SLIDE_BACKWARD_TORCH),
            )
        };
        self.actor.movement.reach_full_speed(side);
        self.turn_toward(downhill + side.offset());
        if self.actor.movement.sliding == 0 {
            self.force(group);
            self.actor.movement.carried = Q8::ZERO;
            self.event(rules::SLIDE_STARTS, || "starts to slide".into());
        } else {
            self.request(group);
        }
        let distance = (Q8(self.settings().slide_speed) * 128).scaled(self.scale());
        if distance > Q8::ZERO {
            self.actor.position = translate(self.actor.position, downhill, distance);
        }
        if let Some(below) = self.primary_support(reach) {
            self.actor.position.y = below.actor_y;
        }
        self.actor.movement.carried += distance;
        self.actor.movement.sliding = 1;
    }

    /// Only the slide's own level travel counts: not its drop, nor the steps of its animation.
    pub(super) fn end_slide(&mut self) {
        let (distance, hurts) = (
            self.actor.movement.carried,
            self.settings().slide_hurt_height,
        );
        self.event(rules::SLIDE_ENDS, || {
            format!(
                "the slide ends after {distance} level units at slide_speed; over {hurts} hurts"
            )
        });
        if distance > hurts.q8() || (self.is_player() && self.state.controller.death.after_slide) {
            let faces_down = matches!(
                self.actor.group(),
                Group::SLIDE_FORWARD | Group::SLIDE_FORWARD_TORCH
            );
            self.displace(
                if faces_down {
                    Motion::FORWARD
                } else {
                    Motion::BACKWARD
                },
                TUMBLE,
            );
            self.crumple(Group::LAND_HURT);
            let change = self.settings().slide_hurt_zap.wrapping_neg();
            match self.is_player() {
                true => self.change_player_health(change, Cause::SLIDE, None),
                false => self.change_health(change, Cause::SLIDE),
            }
        }
        self.actor.movement.sliding = 0;
    }
}
