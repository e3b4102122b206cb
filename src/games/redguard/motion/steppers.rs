//! The six steps that keys and scripts take.

use super::Side;
use crate::games::redguard::actor::{Attr, LivingState, Motion};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::{Angle, Q8};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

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

impl Turn<'_> {
    /// Takes one step if the actor's state, the way ahead and the animation allow it.
    pub fn step(&mut self, stepper: Stepper) -> Stepped {
        self.try_step(stepper)
            .map_or(Stepped::Refused, |()| Stepped::Admitted)
    }

    fn try_step(&mut self, stepper: Stepper) -> Option<()> {
        self.require(!self.actor.movement.on_rope, "on a rope")?;
        let is_steady = self.actor.movement.is_steady();
        self.require(is_steady, "during a jump, a fall or a slide")?;
        let swims = self.actor.footing.surface.is_deep();
        match stepper {
            Stepper::WalkForward if !swims => self.walk_forward(),
            Stepper::WalkBackward if !swims => self.walk_backward(),
            Stepper::MoveForward | Stepper::WalkForward => self.run_forward(),
            Stepper::MoveBackward | Stepper::WalkBackward => self.run_backward(),
            Stepper::MoveLeft => self.sidestep(Side::Left),
            Stepper::MoveRight => self.sidestep(Side::Right),
        }
    }

    /// Lets a step go on if `holds`, and otherwise says when no step can be taken.
    fn require(&mut self, holds: bool, otherwise: &str) -> Option<()> {
        if !holds {
            self.event(rules::STEP_BARRED, || format!("no step {otherwise}"));
        }
        holds.then_some(())
    }

    fn require_state(&mut self, allowed: &[LivingState]) -> Option<()> {
        let holds = allowed.contains(&self.actor.living_state);
        self.require(holds, "that way in this living state")
    }

    fn can_play(&mut self, group: Group) -> bool {
        let has_group = self.has_group(group);
        if !has_group {
            self.event(rules::STEP_GROUP_MISSING, || {
                format!("no step: the actor has no group {group}")
            });
        }
        has_group
    }

    fn run_forward(&mut self) -> Option<()> {
        self.may_run().then_some(())?;
        self.actor.movement.direction = Motion::FORWARD;
        let (group, length) = if self.is_in_stance() {
            let is_free = !self.actor.combat.has_move();
            self.require(is_free, "forward during an attack or a defence")?;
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
        self.can_play(group)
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
        self.require_state(&[LivingState::ORDINARY])?;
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
        self.require_state(&[LivingState::ORDINARY])?;
        self.require(!is_gremlin, "backward at a walk for the gremlin")?;
        self.may_step(Side::Backward).then_some(())?;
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
        self.require_state(&[LivingState::ORDINARY, LivingState::HANGING])?;
        self.actor.movement.direction = side.motion();
        let group = if self.is_in_stance() {
            return self.start_circling(side);
        } else if self.actor.living_state == LivingState::HANGING {
            self.may_shimmy(side)
                .then_some(side.pick(Group::SHIMMY_LEFT_LEDGE, Group::SHIMMY_RIGHT_LEDGE))?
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
        (!circles && self.can_play(group)).then(|| {
            self.play(group, 0);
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
        if !self.can_play(group) {
            return;
        }
        self.play(group, 0);
        let playing = self.actor.group();
        if playing != group && self.settings().animation_system == 1 {
            return self.event(rules::STEP_WAITS_FOR_GROUP, || {
                format!("no step: the animation {group} has to wait for {playing}")
            });
        }
        self.stride(side, length);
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
}
