//! A short spell of legal input, chosen at random and steered as he goes.

use fastrand::Rng;
use glam::Vec3;

use super::pad::Helm;
use super::setting::Setting;
use super::walker::Walker;
use crate::engine::{Control, Input, Posture};

/// A burst goes on until he is in control again, but for no more beats than this.
const LONGEST_FLIGHT: f32 = 20.0;

/// Whatever chooses inputs as he goes.
pub(super) trait Pilot {
    /// There is none once it is done.
    fn next(&mut self, walker: &Walker) -> Option<Input>;
}

impl<I: Iterator<Item = Input>> Pilot for I {
    fn next(&mut self, _: &Walker) -> Option<Input> {
        Iterator::next(self)
    }
}

#[derive(Clone, Copy)]
enum Gait {
    Run,
    Walk,
    /// No steering: some controls, held throughout.
    Hold(&'static [Control]),
}

const HOLDS: &[&[Control]] = {
    use Control::{Down, Left, Right, Up, Walk};
    &[
        &[],
        &[],
        &[Down],
        &[Down],
        &[Left, Walk],
        &[Right, Walk],
        &[Up, Left],
        &[Up, Right],
        &[Down, Left],
        &[Down, Right],
    ]
};

/// When to jump.
#[derive(Clone, Copy)]
pub(super) struct Leaps {
    /// At this update.
    at: Option<usize>,
    /// When there is no floor this far ahead.
    before_edge: Option<f32>,
    when_blocked: bool,
    always: bool,
    /// For how many updates of each jump he lets go of all else.
    pause: usize,
    /// How long the key is held, and how much of that is left.
    hold: usize,
    left: usize,
    /// Where he was, and for how many updates he has hardly moved.
    stuck: (Vec3, usize),
}

impl Leaps {
    pub fn random(random: &mut Rng, setting: &Setting, updates: usize) -> Self {
        let tile = setting.roaming.tile;
        let pause = if random.f32() < 0.3 {
            setting.beats(0.1 + 0.6 * random.f32())
        } else {
            0
        };
        Self {
            at: (random.f32() < 0.25).then(|| random.usize(0..updates.max(1))),
            before_edge: (random.f32() < 0.4).then(|| tile * (0.2 + 2.3 * random.f32())),
            when_blocked: random.f32() < 0.7,
            always: random.f32() < 0.06,
            hold: pause + setting.beats(0.05 + 0.35 * random.f32()),
            pause,
            left: 0,
            stuck: (Vec3::NAN, 0),
        }
    }

    /// Adds the jump key to an input, if it is time.
    pub fn apply(&mut self, input: Input, walker: &Walker) -> Input {
        let (setting, stance) = (walker.setting, &walker.stance);
        let (pad, tile) = (&setting.pad, setting.roaming.tile);
        let is_going = pad.holds(input, Control::Up) || !setting.roaming.steering.turns();
        let is_stuck =
            is_going && stance.position.distance(self.stuck.0) < tile * setting.period as f32;
        self.stuck = (stance.position, if is_stuck { self.stuck.1 + 1 } else { 0 });
        if self.left == 0 && stance.posture == Posture::Standing {
            let is_edge = |ahead: f32| {
                is_going
                    && !walker
                        .area
                        .ground
                        .has_floor(stance.feet + stance.facing * ahead, tile * 0.7)
            };
            let is_due = self.always
                || self.at == Some(walker.inputs.len())
                || (self.when_blocked && self.stuck.1 >= setting.beats(0.15))
                || self.before_edge.is_some_and(is_edge);
            self.left = if is_due { self.hold } else { 0 };
        }
        let Some(left) = self.left.checked_sub(1) else {
            return input;
        };
        self.left = left;
        let is_pausing = self.hold - left <= self.pause;
        pad.set(
            if is_pausing { pad.idle } else { input },
            Control::Jump,
            true,
        )
    }
}

pub(super) struct Burst {
    /// He goes straight on once he has passed it.
    aim: Option<Vec3>,
    gait: Gait,
    helm: Helm,
    leaps: Leaps,
    updates: usize,
}

impl Burst {
    /// One that runs toward a point for some updates.
    pub fn toward(aim: Vec3, updates: usize, random: &mut Rng, setting: &Setting) -> Self {
        let slack = setting.roaming.tile * (0.1 + 0.4 * random.f32());
        Self {
            aim: Some(aim),
            gait: Gait::Run,
            helm: Helm::new(slack, [0.3, 0.8, 1.6, 4.0][random.usize(0..4)]),
            leaps: Leaps::random(random, setting, updates),
            updates,
        }
    }

    pub fn without_jumps(self) -> Self {
        let leaps = Leaps {
            at: None,
            before_edge: None,
            when_blocked: false,
            always: false,
            ..self.leaps
        };
        Self { leaps, ..self }
    }

    /// One that heads for a lure if there is one, and otherwise does anything.
    pub fn random(lure: Option<Vec3>, random: &mut Rng, walker: &Walker) -> Self {
        let (setting, stance) = (walker.setting, &walker.stance);
        let tile = setting.roaming.tile;
        let mut scatter = |reach: f32| {
            setting.plane.point(
                glam::Vec2::from_angle(random.f32() * std::f32::consts::TAU) * reach,
                0.0,
            )
        };
        let aim = match lure {
            Some(lure) => lure + scatter(tile * 0.2),
            None => stance.position + scatter(tile * 12.0) + stance.facing * tile * 5.0,
        };
        let mut burst = Self::toward(
            aim,
            setting.beats(0.6 + 2.0 * random.f32()),
            random,
            setting,
        );
        let odd_gaits = if stance.posture == Posture::Hanging {
            0.6
        } else if lure.is_some() {
            0.06
        } else {
            0.2
        };
        if random.f32() < odd_gaits {
            burst.gait = random
                .choice(HOLDS)
                .filter(|_| random.f32() < 0.75)
                .map_or(Gait::Walk, |it| Gait::Hold(it));
        }
        // What carries him may take a while to get anywhere.
        if stance.carrier.is_some() && random.f32() < 0.15 {
            (burst.gait, burst.updates) = (Gait::Hold(&[]), burst.updates * 2);
        }
        burst
    }
}

impl Pilot for Burst {
    fn next(&mut self, walker: &Walker) -> Option<Input> {
        let (setting, stance, done) = (walker.setting, &walker.stance, walker.inputs.len());
        if is_over(walker, self.updates) {
            return None;
        }
        let (pad, plane) = (&setting.pad, setting.plane);
        self.aim.take_if(|it| {
            done > 0 && plane.flat(*it - stance.position).length() < setting.roaming.tile / 2.0
        });
        let input = match self.gait {
            Gait::Run => self.helm.steer(pad, stance, self.aim),
            Gait::Walk => {
                let input = self.helm.steer(pad, stance, self.aim);
                // Walking, the keys for turning on the spot would step aside.
                pad.set(input, Control::Walk, pad.holds(input, Control::Up))
            }
            Gait::Hold(controls) => pad.holding(controls),
        };
        Some(walker.with_reflex(self.leaps.apply(input, walker)))
    }
}

/// Whether a burst of some updates has come to its end, with him in control if he can be.
pub(super) fn is_over(walker: &Walker, updates: usize) -> bool {
    let overtime = walker.inputs.len().checked_sub(updates);
    overtime.is_some_and(|it| {
        walker.stance.posture != Posture::Busy || it > walker.setting.beats(LONGEST_FLIGHT)
    })
}
