//! The throttle lever, acceleration and steering.

use super::gait::{Gait, Steering};
use super::{Body, Legs, Profile, Sequence};
use crate::engine::Observer;
use crate::games::earthsiege::math::{Angle, clamp, q, towards};
use crate::games::earthsiege::rules;

const FULL_THROTTLE: i64 = 1024;
/// How far a full axis moves the lever in a frame.
const LEVER_SPEED: i64 = 145;
/// Within this, the throttle axis says nothing about which way the pilot means to go.
const INTENT_DEAD_ZONE: i64 = 60;
const FULL_STEER: i64 = 256;
const LEAST_SPEED_TO_STEER: i64 = 45;
/// What damaged legs leave of the speed goal, of 1024.
const LIGHT_DAMAGE_SHARE: i64 = 750;
const HEAVY_DAMAGE_SHARE: i64 = 400;

impl Body {
    /// Runs the player's controls. A negative throttle axis pushes the lever forwards, and a
    /// positive steering axis turns right.
    pub fn pilot(
        &mut self,
        throttle_axis: i16,
        steer_axis: i16,
        ratio: u16,
        observer: &mut Observer,
    ) {
        let (push, lever) = (-i64::from(throttle_axis), i64::from(self.throttle));
        let means_forwards =
            push > INTENT_DEAD_ZONE || (push.abs() <= INTENT_DEAD_ZONE && lever >= 0);
        let steer = match means_forwards {
            true => steer_axis.saturating_neg(),
            false => steer_axis,
        };
        let change = q::<8>(push, LEVER_SPEED);
        if change != 0 {
            let catches_at_neutral = lever != 0 && (lever + change < 0) != (lever < 0);
            self.throttle = match catches_at_neutral {
                true => 0,
                false => clamp(lever + change, -FULL_THROTTLE, FULL_THROTTLE) as i16,
            };
        }
        let goal = match self.throttle >= 0 {
            true => q::<10>(self.throttle, self.profile.top_speed),
            false => q::<10>(self.throttle, -i64::from(self.profile.reverse_limit)),
        };
        self.drive(goal, steer, ratio, observer);
    }

    /// Runs the controls that every HERC has. Positive steering raises the yaw.
    pub fn drive(&mut self, goal: i64, steer: i16, ratio: u16, observer: &mut Observer) {
        self.profile.report_crossed_limits(observer);
        let (goal, mut steer) = match self.legs {
            Legs::DISABLED => (0, 0),
            _ => (
                self.limited_goal(goal, ratio),
                clamp(steer.into(), -FULL_STEER, FULL_STEER),
            ),
        };
        let old_speed = self.speed;
        self.speed = towards(old_speed, goal, self.profile.acceleration);
        let sequence = self.animation.here.sequence;
        if sequence == Sequence::PIVOT && self.speed != 0 {
            (self.speed, steer) = (0, 0);
        }
        let steering = if sequence == self.animation.ahead.sequence {
            Gait {
                body: self,
                old_speed,
                steer,
                observer,
            }
            .choose()
        } else {
            self.speed = old_speed;
            observer.event(rules::CONTROLS_SPEED_HELD, || {
                format!("the speed stays {old_speed} during a transition")
            });
            Steering::Allowed
        };
        let strength = match steering {
            Steering::Allowed => self.steering_strength(observer),
            Steering::Suppressed => 0,
        };
        self.turn = towards(
            self.turn,
            q::<8>(steer, strength),
            self.profile.turn_acceleration,
        );
        self.yaw = self.yaw + Angle(self.turn as u16);
    }

    /// Counts the recovery down too.
    fn limited_goal(&mut self, goal: i64, ratio: u16) -> i64 {
        let Profile {
            top_speed,
            reverse_limit,
            ..
        } = self.profile;
        self.recovery = (i32::from(self.recovery) - i32::from(ratio)).max(0) as i16;
        let goal = match (self.recovery, self.recovers_backwards) {
            (0, _) => clamp(goal, reverse_limit, top_speed),
            (_, true) => reverse_limit.into(),
            (_, false) => top_speed.into(),
        };
        match self.legs {
            Legs::HEAVY_DAMAGE => q::<10>(goal, HEAVY_DAMAGE_SHARE),
            Legs::LIGHT_DAMAGE => q::<10>(goal, LIGHT_DAMAGE_SHARE),
            _ => goal,
        }
    }

    /// Rises to the turn limit halfway through the range of speeds, and falls to half at the top.
    fn steering_strength(&self, observer: &mut Observer) -> i64 {
        let excess = i64::from(self.speed).abs() - LEAST_SPEED_TO_STEER;
        if excess < 0 {
            return 0;
        }
        let limit = i64::from(self.profile.turn_limit);
        let span = i64::from(self.profile.top_speed) - LEAST_SPEED_TO_STEER;
        let half = span >> 1;
        let strength = match excess <= half {
            true => (limit * excess).checked_div(half),
            false => (limit * (excess - half))
                .checked_div(2 * (span - half))
                .map(|loss| limit - loss),
        };
        strength.unwrap_or_else(|| {
            observer.event(rules::CONTROLS_NO_TOP_SPEED, || {
                let top_speed = self.profile.top_speed;
                format!("steering divides by zero at a top speed of {top_speed}; it does not steer")
            });
            0
        })
    }
}

impl Profile {
    fn report_crossed_limits(&self, observer: &mut Observer) {
        if self.reverse_limit.max(self.run_exit_speed) > self.top_speed {
            observer.event(rules::CONTROLS_LIMITS_CROSS, || {
                "a backward speed limit is above the top speed; the top speed wins".into()
            });
        }
    }
}
