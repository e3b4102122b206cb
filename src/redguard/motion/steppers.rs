//! The six steps that keys and scripts take.

use crate::engine::EventKind;
use crate::redguard::actor::{Attr, LivingState, Motion, Movement};
use crate::redguard::animation::Group;
use crate::redguard::math::{Angle, Q8};
use crate::redguard::update::Turn;

const FULL_SPEED: u8 = 3;

/// A step, under the name of its script function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepper {
    MoveForward,
    WalkForward,
    MoveBackward,
    WalkBackward,
    MoveLeft,
    MoveRight,
}

/// How far a stepper got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepped {
    Refused,
    /// It passed its tests, whether or not the animation let it move.
    Admitted,
}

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

    pub fn set_steps_taken(&mut self, side: Side, steps: u8) {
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
    /// Takes one step if the actor's state, the way ahead and the animation allow it.
    pub fn step(&mut self, stepper: Stepper) -> Stepped {
        if self.actor.movement.on_rope || !self.actor.movement.is_steady() {
            return Stepped::Refused;
        }
        let swims = self.actor.footing.surface.is_deep();
        let stepped = match stepper {
            Stepper::WalkForward if !swims => self.walk_forward(),
            Stepper::WalkBackward if !swims => self.walk_backward(),
            Stepper::MoveForward | Stepper::WalkForward => self.run_forward(),
            Stepper::MoveBackward | Stepper::WalkBackward => self.run_backward(),
            Stepper::MoveLeft => self.sidestep(Side::Left),
            Stepper::MoveRight => self.sidestep(Side::Right),
        };
        stepped.map_or(Stepped::Refused, |()| Stepped::Admitted)
    }

    fn run_forward(&mut self) -> Option<()> {
        self.may_run().then_some(())?;
        self.actor.movement.direction = Motion::FORWARD;
        let (group, length) = if self.is_in_stance() {
            (!self.actor.combat.has_move()).then_some(())?;
            (Group::FIGHT_FORWARD, self.speed(Attr::FIGHT_FORWARD_SPEED))
        } else if self.actor.footing.surface.is_deep() {
            self.may_swim_on().then_some(())?;
            (Group::SWIM_FORWARD, self.speed(Attr::FORWARD_SPEED) >> 1)
        } else {
            (
                self.actor.by_torch(Group::RUN, Group::RUN_TORCH),
                self.speed(Attr::FORWARD_SPEED),
            )
        };
        self.has_group(group)
            .then(|| self.stride_in(group, Side::Forward, length))
    }

    fn walk_forward(&mut self) -> Option<()> {
        self.may_step(Side::Forward).then_some(())?;
        self.actor.movement.direction = Motion::WALK_FORWARD;
        let plain = self.actor.by_torch(Group::WALK, Group::WALK_TORCH);
        let group = if self.is_in_stance() {
            Group::FIGHT_RUN
        } else {
            plain
        };
        self.stride_in(group, Side::Forward, self.walking_speed(Side::Forward));
        Some(())
    }

    fn run_backward(&mut self) -> Option<()> {
        (self.actor.living_state == LivingState::ORDINARY).then_some(())?;
        self.actor.movement.direction = Motion::WALK_BACKWARD;
        let (group, speed) = if self.is_in_stance() {
            self.may_retreat().then_some(())?;
            (Group::FIGHT_BACKWARD, Attr::FIGHT_BACKWARD_SPEED)
        } else if self.actor.footing.surface.is_deep() {
            (Group::SWIM_BACKWARD, Attr::BACKWARD_SPEED)
        } else {
            (
                self.actor
                    .by_torch(Group::RUN_BACKWARD, Group::WALK_BACKWARD_TORCH),
                Attr::BACKWARD_SPEED,
            )
        };
        self.stride_in(group, Side::Backward, self.speed(speed));
        Some(())
    }

    fn walk_backward(&mut self) -> Option<()> {
        let is_gremlin = self.is_player() && self.actor.is_gremlin();
        let is_free = self.actor.living_state == LivingState::ORDINARY && !is_gremlin;
        (is_free && self.may_step(Side::Backward)).then_some(())?;
        self.actor.movement.direction = Motion::WALK_BACKWARD;
        let plain = self
            .actor
            .by_torch(Group::WALK_BACKWARD, Group::WALK_BACKWARD_TORCH);
        let group = if self.is_in_stance() {
            Group::FIGHT_BACKWARD
        } else {
            plain
        };
        self.stride_in(group, Side::Backward, self.walking_speed(Side::Backward));
        Some(())
    }

    fn sidestep(&mut self, side: Side) -> Option<()> {
        let state = self.actor.living_state;
        matches!(state, LivingState::ORDINARY | LivingState::HANGING).then_some(())?;
        self.actor.movement.direction = side.motion();
        let group = if state == LivingState::HANGING {
            self.may_shimmy(side)
                .then_some(side.pick(Group::SHIMMY_LEFT_LEDGE, Group::SHIMMY_RIGHT_LEDGE))?
        } else if self.is_in_stance() {
            return self.start_circling(side);
        } else if !self.may_step(side) {
            return None;
        } else if self.actor.footing.surface.is_deep() {
            self.may_swim_on().then_some(Group::SWIM_BACKWARD)?
        } else {
            let plain = side.pick(Group::STEP_LEFT, Group::STEP_RIGHT);
            self.actor.by_torch(
                plain,
                side.pick(Group::STEP_LEFT_TORCH, Group::STEP_RIGHT_TORCH),
            )
        };
        let length = self.speed(Attr::SIDE_SPEED);
        match self.settings().animation_system {
            0 => self.stride(side, length),
            _ => self.stride_in(group, side, length),
        }
        Some(())
    }

    /// Only the first step of a circle comes from here; the group's continuation takes the rest.
    fn start_circling(&mut self, side: Side) -> Option<()> {
        let group = side.pick(Group::FIGHT_CIRCLE_LEFT, Group::FIGHT_CIRCLE_RIGHT);
        let circles = matches!(
            self.actor.group(),
            Group::FIGHT_CIRCLE_LEFT | Group::FIGHT_CIRCLE_RIGHT
        );
        (!circles && self.has_group(group)).then(|| {
            self.request(group);
            self.circle(side, self.speed(Attr::FIGHT_CIRCLE_SPEED));
        })
    }

    /// Steps sideways while turning the other way, which goes around an opponent.
    pub(super) fn circle(&mut self, side: Side, length: Q8) {
        let turn = Angle(self.actor.attributes.number(Attr::FIGHT_CIRCLE_DELTA_ANGLE))
            .scaled(self.scale());
        self.actor.turn_by(side.pick(-turn, turn));
        self.stride(side, length);
    }

    /// Requests the step's group, and moves only once that group is playing.
    fn stride_in(&mut self, group: Group, side: Side, length: Q8) {
        if !self.has_group(group) {
            return self.event(EventKind::Note, || {
                format!("no step: the actor has no group {group}")
            });
        }
        self.request(group);
        let playing = self.actor.group();
        if playing != group && self.settings().animation_system == 1 {
            return self.event(EventKind::Note, || {
                format!("no step: {group} has to wait for {playing}")
            });
        }
        self.stride(side, length);
    }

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
        self.event(EventKind::Note, || {
            let start = if taken < FULL_SPEED {
                format!(", start-up step {} of 3", taken + 1)
            } else {
                String::new()
            };
            format!(
                "steps {length} units {}{start}",
                format!("{side:?}").to_lowercase()
            )
        });
    }

    /// Whether a BreakPoint in the animation holds back the named movement.
    pub fn is_halted(&mut self, movement: &str) -> bool {
        let (halted, group) = (
            self.has_animation() && self.actor.animation.halted,
            self.actor.group(),
        );
        if halted {
            self.event(EventKind::Note, || {
                format!("no {movement}: this frame of {group} is under a BreakPoint")
            });
        }
        halted
    }

    pub fn speed(&self, attr: Attr) -> Q8 {
        self.actor.attributes.length(attr).q8()
    }

    /// The first attribute, or in a fighting stance the second.
    pub fn speed_by_stance(&self, plain: Attr, stance: Attr) -> Q8 {
        self.speed(if self.is_in_stance() { stance } else { plain })
    }

    pub(super) fn walking_speed(&self, side: Side) -> Q8 {
        let (walk, run) = match side {
            Side::Backward => (
                self.speed_by_stance(Attr::BACKWARD_WALK, Attr::FIGHT_BACKWARD_WALK),
                Attr::BACKWARD_SPEED,
            ),
            _ => (
                self.speed_by_stance(Attr::FORWARD_WALK, Attr::FIGHT_FORWARD_WALK),
                Attr::FORWARD_SPEED,
            ),
        };
        // The original forgets to turn this fallback into Q8, which leaves a crawl.
        if walk == Q8::ZERO {
            Q8(self.actor.attributes.number(run) >> 1)
        } else {
            walk
        }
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
