//! A game's controls, and steering by them.

use glam::{Mat3, Vec3};

use crate::engine::{Control, Game, Input, Posture, Stance, Steering, Timing};

/// A smaller turn than this, in radians, is not worth a key.
const LEAST_TURN: f32 = 0.05;

/// Makes inputs out of controls, whether the game has keys or axes for them.
#[derive(Clone, Copy)]
pub(super) struct Pad {
    game: &'static Game,
    pub idle: Input,
}

impl Pad {
    pub fn new(game: &'static Game, timing: Timing) -> Self {
        Self {
            game,
            idle: Input {
                timing,
                ..Input::default()
            },
        }
    }

    /// An input with a control held too, or let go. One that the game lacks changes nothing.
    pub fn set(&self, mut input: Input, control: Control, is_held: bool) -> Input {
        let key = self.game.key_of(control);
        input.keys = if is_held {
            input.keys | key
        } else {
            input.keys.without(key)
        };
        for (axis, value) in self.game.axes.iter().zip(&mut input.axes) {
            if let Some(end) = axis.controls.iter().position(|it| *it == control) {
                *value = [-axis.limit, axis.limit][end] * i16::from(is_held);
            }
        }
        input
    }

    pub fn is_of_same_game(&self, other: &Self) -> bool {
        self.game.name == other.game.name
    }

    pub fn holding(&self, controls: &[Control]) -> Input {
        controls
            .iter()
            .fold(self.idle, |input, it| self.set(input, *it, true))
    }

    pub fn holds(&self, input: Input, control: Control) -> bool {
        self.set(input, control, true) == input && self.set(input, control, false) != input
    }
}

/// Steers toward a point, changing keys as seldom as it can.
#[derive(Clone, Copy)]
pub(super) struct Helm {
    /// By how much he may pass the point.
    slack: f32,
    /// He stands still to turn by more than this, in radians.
    sharpest: f32,
    /// The turn, or the way along an axis, that is being held.
    held: Option<Control>,
    last_facing: Vec3,
}

impl Helm {
    pub fn new(slack: f32, sharpest: f32) -> Self {
        Self {
            slack,
            sharpest,
            held: None,
            last_facing: Vec3::ZERO,
        }
    }

    /// What takes him toward a point, or with none straight on.
    pub fn steer(&mut self, pad: &Pad, stance: &Stance, aim: Option<Vec3>) -> Input {
        let offset = aim.map(|it| it - stance.position);
        match pad.game.roaming.steering {
            Steering::Turning => self.turn(pad, stance, offset),
            Steering::Compass(ways) => {
                let gain = |way: Vec3| offset.map_or(0.0, |it| it.dot(way));
                let is_of_use = |(it, way): &(Control, Vec3)| {
                    Some(*it) == self.held && gain(*way) > self.slack / 2.0
                };
                if offset.is_some() && !ways.iter().any(is_of_use) {
                    let best = ways.iter().max_by(|a, b| gain(a.1).total_cmp(&gain(b.1)));
                    self.held = best.map(|it| it.0);
                }
                pad.holding(self.held.as_slice())
            }
        }
    }

    fn turn(&mut self, pad: &Pad, stance: &Stance, offset: Option<Vec3>) -> Input {
        let view = pad.game.view_from_engine;
        let before = std::mem::replace(&mut self.last_facing, stance.facing);
        let Some(offset) = offset.filter(|_| stance.posture == Posture::Standing) else {
            self.held = None;
            return pad.holding(&[Control::Up]);
        };
        let error = leftward(view, stance.facing, offset);
        let side = if error > 0.0 {
            Control::Left
        } else {
            Control::Right
        };
        let least = match self.held {
            // Another update of turning would overshoot by more than is left.
            Some(held) if held == side => 0.6 * leftward(view, before, stance.facing).abs(),
            _ => (self.slack / offset.length()).max(LEAST_TURN),
        };
        self.held = (error.abs() > least).then_some(side);
        pad.set(
            pad.holding(self.held.as_slice()),
            Control::Up,
            error.abs() < self.sharpest || self.held.is_none(),
        )
    }
}

/// The level angle from one direction to another, in radians to the left.
pub(super) fn leftward(view_from_engine: Mat3, from: Vec3, to: Vec3) -> f32 {
    let [from, to] = [from, to].map(|it| (view_from_engine * it).with_y(0.0));
    from.cross(to).y.atan2(from.dot(to))
}

/// How many runs of like inputs there are.
pub(super) fn changes(inputs: &[Input]) -> usize {
    inputs.chunk_by(PartialEq::eq).count()
}
