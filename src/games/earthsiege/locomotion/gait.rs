//! Which animation a change of speed calls for, and at what rate.
//!
//! Several cases change the speed and leave the rate alone. It is the rate that moves the body.

use std::cmp::Ordering;

use super::{Body, Legs, Sequence};
use crate::engine::Observer;
use crate::games::earthsiege::math::q;
use crate::games::earthsiege::rules;

const LEAST_STARTING_RATE: i16 = 60;
/// The rate of stopping, of starting to pivot and of starting to fall.
const CHANGE_RATE: i16 = 100;
const FALLING_RATE: i16 = 120;
const LEAST_STEER_TO_PIVOT: i64 = 51;
/// The rate of a pivot, for each 1024 of steering.
const PIVOT_RATE: i64 = 350;

pub(super) enum Steering {
    Allowed,
    Suppressed,
}

pub(super) struct Gait<'a> {
    pub body: &'a mut Body,
    pub old_speed: i16,
    pub steer: i64,
    pub observer: &'a mut Observer,
}

impl Gait<'_> {
    pub fn choose(mut self) -> Steering {
        let (sequence, speed) = (self.body.animation.here.sequence, self.body.speed);
        if self.body.legs == Legs::DISABLED && sequence != Sequence::PIVOT {
            self.fall(sequence);
            return Steering::Allowed;
        }
        match (
            speed.unsigned_abs().cmp(&self.old_speed.unsigned_abs()),
            sequence,
        ) {
            (Ordering::Greater, _) if sequence.is_standing() => return self.start_walking(),
            (Ordering::Greater, Sequence::WALK) => self.walk_faster(),
            (Ordering::Greater, _) => self.cancel(),
            (Ordering::Less, Sequence::RUN) => self.run_slower(),
            (Ordering::Less, Sequence::WALK) if speed == 0 => return self.stop_walking(),
            (Ordering::Less, Sequence::WALK) if self.wants(Sequence::RUN) => self.cancel(),
            (Ordering::Less, _) => {}
            (Ordering::Equal, _) if speed == 0 => self.turn_on_the_spot(sequence),
            (Ordering::Equal, _) => self.body.rate = speed,
        }
        Steering::Allowed
    }

    fn fall(&mut self, sequence: Sequence) {
        if sequence == Sequence::FALL {
            self.body.rate = FALLING_RATE;
            let animation = &self.body.animation;
            if animation.here.frame == animation.ahead.frame && !self.body.collapsed {
                self.body.collapsed = true;
                self.observer
                    .event(rules::GAIT_COLLAPSES, || "collapses".into());
            }
            return;
        }
        match sequence {
            Sequence::STAND_BACK => self.restart(Sequence::STAND, Sequence::FALL),
            _ => self.ask_for(Sequence::FALL),
        }
        self.body.rate = CHANGE_RATE;
    }

    fn start_walking(mut self) -> Steering {
        let body = &mut *self.body;
        let threshold = body.profile.run_threshold;
        if body.speed > 0 {
            body.speed = body.speed.min(threshold);
            body.rate = body.speed.max(LEAST_STARTING_RATE);
        } else {
            body.speed = body.speed.max(threshold.saturating_neg());
            body.rate = body.speed.min(-LEAST_STARTING_RATE);
        }
        self.restart(stance(self.body.speed < 0), Sequence::WALK);
        Steering::Suppressed
    }

    fn walk_faster(&mut self) {
        self.body.rate = self.body.speed;
        if self.body.animation.wanted.is_standing() {
            self.cancel();
        }
        if self.body.speed > self.body.profile.run_threshold {
            self.ask_for(Sequence::RUN);
        }
    }

    fn run_slower(&mut self) {
        let body = &mut *self.body;
        if i32::from(body.speed).abs() >= body.profile.run_threshold.into() {
            return self.cancel();
        }
        body.speed = match self.old_speed > 0 {
            true => body.profile.run_threshold,
            false => body.profile.run_exit_speed,
        };
        body.rate = body.speed;
        self.ask_for(Sequence::WALK);
    }

    fn stop_walking(mut self) -> Steering {
        let backwards = self.old_speed < 0;
        self.ask_for(stance(backwards));
        self.body.rate = change_rate(backwards);
        Steering::Suppressed
    }

    fn turn_on_the_spot(&mut self, sequence: Sequence) {
        let is_steering = self.steer.abs() >= LEAST_STEER_TO_PIVOT;
        match sequence {
            Sequence::PIVOT if is_steering => {
                self.body.rate = q::<10>(PIVOT_RATE, self.steer) as i16
            }
            Sequence::PIVOT => {
                self.ask_for(Sequence::STAND);
                self.body.rate = change_rate(self.body.rate <= 0);
            }
            _ if is_steering && sequence.is_standing() => {
                self.restart(stance(self.steer < 0), Sequence::PIVOT);
                self.body.rate = change_rate(self.steer < 0);
            }
            _ => {}
        }
    }

    fn wants(&self, sequence: Sequence) -> bool {
        self.body.animation.wanted == sequence
    }

    fn ask_for(&mut self, sequence: Sequence) {
        if !self.wants(sequence) {
            self.body.animator(self.observer).request(sequence);
        }
    }

    fn restart(&mut self, from: Sequence, wanted: Sequence) {
        if !self.wants(wanted) {
            let mut animator = self.body.animator(self.observer);
            animator.reset(from);
            animator.request(wanted);
        }
    }

    fn cancel(&mut self) {
        self.body.animator(self.observer).cancel();
    }
}

fn stance(backwards: bool) -> Sequence {
    match backwards {
        true => Sequence::STAND_BACK,
        false => Sequence::STAND,
    }
}

fn change_rate(backwards: bool) -> i16 {
    if backwards { -CHANGE_RATE } else { CHANGE_RATE }
}
