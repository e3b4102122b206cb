//! A step that has been admitted: its start-up ramp, its counter and its translation.

use crate::games::redguard::actor::{Attr, Motion, Movement};
use crate::games::redguard::math::{Angle, Q8};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const FULL_SPEED: u8 = 3;

/// One of the four directions that have a start-up counter, in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Forward,
    Backward,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Forward, Self::Backward];

    /// Its angle from the heading.
    pub fn offset(self) -> Angle {
        match self {
            Self::Left => Angle::QUARTER,
            Self::Right => -Angle::QUARTER,
            Self::Forward => Angle::ZERO,
            Self::Backward => Angle::HALF,
        }
    }

    pub fn motion(self) -> Motion {
        match self {
            Self::Left => Motion::LEFT,
            Self::Right => Motion::RIGHT,
            Self::Forward => Motion::FORWARD,
            Self::Backward => Motion::BACKWARD,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Forward => "forward",
            Self::Backward => "backward",
        }
    }

    /// The first of these for the left, and the second for the right.
    pub fn pick<T>(self, left: T, right: T) -> T {
        if self == Self::Left { left } else { right }
    }

    fn shift(self) -> u8 {
        self as u8 * 2
    }
}

impl Movement {
    pub fn steps_taken(&self, side: Side) -> u8 {
        self.step_counters >> side.shift() & FULL_SPEED
    }

    fn set_steps_taken(&mut self, side: Side, steps: u8) {
        self.step_counters &= !(FULL_SPEED << side.shift());
        self.step_counters |= steps.min(FULL_SPEED) << side.shift();
    }

    pub fn is_at_full_speed(&self, side: Side) -> bool {
        self.steps_taken(side) == FULL_SPEED
    }

    pub fn reach_full_speed(&mut self, side: Side) {
        self.set_steps_taken(side, FULL_SPEED);
    }
}

/// The length of a step during start-up.
pub fn ramp(step_type: u8, steps_taken: u8, full: Q8) -> Q8 {
    match (step_type, steps_taken) {
        (1, 0) => full >> 2,
        (1, 1) => full / 3,
        (1 | 3, 2) => full >> 1,
        (2, 1) => (full * 85) >> 8,
        (2, 2) => (full * 170) >> 8,
        (2, 0) | (3, 0 | 1) => Q8::ZERO,
        _ => full,
    }
}

impl Turn<'_> {
    /// Counts a step, and moves by it unless the animation holds the actor still.
    pub fn stride(&mut self, side: Side, full_length: Q8) {
        self.called[side as usize] = true;
        let taken = self.actor.movement.steps_taken(side);
        self.actor.movement.set_steps_taken(side, taken + 1);
        if self.is_halted("step") {
            return;
        }
        let length =
            ramp(self.actor.attributes[Attr::STEP_TYPE], taken, full_length).scaled(self.scale());
        if length > Q8::ZERO {
            self.actor.advance(side.offset(), length);
        }
        self.event(rules::STEP_TAKEN, || {
            let start = if taken < FULL_SPEED {
                format!(", start-up step {} of 3", taken + 1)
            } else {
                String::new()
            };
            format!("steps {length} units {}{start}", side.name())
        });
    }

    /// Whether a BreakPoint in the animation holds back the named movement.
    pub fn is_halted(&mut self, movement: &str) -> bool {
        let (halted, group) = (
            self.has_animation() && self.actor.animation.halted,
            self.actor.group(),
        );
        if halted {
            self.event(rules::STEP_UNDER_BREAK_POINT, || {
                format!("no {movement}: this frame of {group} is under a BreakPoint, which holds the actor still")
            });
        }
        halted
    }

    /// A direction that took no step in this update starts up from nothing next time.
    pub fn reset_unused_step_counters(&mut self) {
        for side in Side::ALL
            .into_iter()
            .filter(|&side| !self.called[side as usize])
        {
            self.actor.movement.set_steps_taken(side, 0);
        }
    }
}
