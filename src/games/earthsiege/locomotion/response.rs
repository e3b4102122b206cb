//! A move, and what happens when it is blocked.
//!
//! Only the place where a step ends is tested. Nothing is swept and nothing is pushed out.

use super::{Body, Channel, Sequence};
use crate::engine::{Observer, Stage};
use crate::games::earthsiege::math::{Vector, clamp};
use crate::games::earthsiege::rules;
use crate::games::earthsiege::stages;

const RECOVERY_TIME: i16 = 20000;
const AVOIDANCE_BIAS: i16 = 5000;

/// Which of a move's two steps is tested, and where it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// Whether it is the step back after a blocked one.
    pub is_second: bool,
    /// The position before the step.
    pub from: Vector,
}

/// A body with the world that it moves through.
pub trait Course: Sized {
    /// The body, and who hears what it does.
    fn mover(&mut self) -> (&mut Body, &mut Observer);

    /// Runs the full contact test where the body now stands.
    fn is_blocked(&mut self, attempt: Attempt) -> bool;

    /// A draw from the generator, if an AI drives the body.
    fn ai_draw(&mut self) -> Option<u16>;

    /// Runs a part of the move under a name.
    fn stage<T>(&mut self, _stage: &'static Stage, run: impl FnOnce(&mut Self) -> T) -> T {
        run(self)
    }

    /// Makes a step that is not undone, and says whether it ended in contact.
    fn charge(&mut self, ratio: u16) -> bool {
        self.stage(&stages::STEP, |course| step(course, ratio, false))
    }

    /// Makes a frame's move, with the collision response.
    fn make_move(&mut self, ratio: u16) {
        let saved = Saved::of(self.mover().0);
        if !self.charge(ratio) {
            return;
        }
        let tries_again = self.stage(&stages::ROLL_BACK, |course| roll_back(course, &saved));
        if tries_again && self.stage(&stages::SECOND_STEP, |course| step(course, ratio, true)) {
            self.stage(&stages::STOP, |course| {
                let (body, _) = course.mover();
                saved.restore(body);
                // The rate stays, so the body goes on trying, and can walk off at speed 0.
                body.speed = 0;
            });
        }
    }
}

/// The yaw is not here, so what an undone step turned is kept.
struct Saved {
    position: Vector,
    animation: Channel,
}

impl Saved {
    fn of(body: &Body) -> Self {
        Self {
            position: body.position,
            animation: body.animation,
        }
    }

    fn restore(&self, body: &mut Body) {
        (body.position, body.animation) = (self.position, self.animation);
    }
}

fn step(course: &mut impl Course, ratio: u16, is_second: bool) -> bool {
    let (body, observer) = course.mover();
    let from = body.position;
    body.root_step(ratio, observer);
    course.is_blocked(Attempt { is_second, from })
}

/// Says whether a second step follows.
fn roll_back(course: &mut impl Course, saved: &Saved) -> bool {
    let draw = course.ai_draw();
    let (body, observer) = course.mover();
    saved.restore(body);
    match draw {
        Some(draw) => begin_recovery(body, draw, observer),
        None => observer.event(rules::RESPONSE_SOUND, || "the collision sound plays".into()),
    }
    body.throttle = 0;
    if body.animation.blending {
        body.animator(observer).reset(Sequence::STAND);
        observer.event(rules::RESPONSE_CUTS_TRANSITION, || {
            "the transition is cut short: it stands at once, keeps its speed and makes no second step".into()
        });
        return false;
    }
    let (speed, rate, profile) = (body.speed, body.rate, &body.profile);
    body.speed = clamp(-i64::from(speed), profile.run_exit_speed, profile.top_speed) as i16;
    body.rate = rate.wrapping_neg();
    observer.event(rules::RESPONSE_REVERSES, || {
        format!(
            "reverses: speed {speed} becomes {}, and rate {rate} becomes {}",
            body.speed, body.rate
        )
    });
    true
}

fn begin_recovery(body: &mut Body, draw: u16, observer: &mut Observer) {
    body.avoidance_bias = match draw.is_multiple_of(2) {
        true => AVOIDANCE_BIAS,
        false => -AVOIDANCE_BIAS,
    };
    (body.recovery, body.recovers_backwards) = (RECOVERY_TIME, body.speed > 0);
    observer.event(rules::RESPONSE_AI_RECOVERS, || {
        let way = if body.recovers_backwards {
            "backwards"
        } else {
            "forwards"
        };
        format!(
            "the AI recovers {way}; draw {draw} gives an avoidance bias of {}",
            body.avoidance_bias
        )
    });
}
