//! Steps that the playing animation takes by itself, which is why an actor runs on after its key
//! is released.

use super::Side;
use crate::games::redguard::actor::{Attr, LivingState, Motion};
use crate::games::redguard::animation::Group;
use crate::games::redguard::math::Q8;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

#[derive(Clone, Copy)]
enum Gait {
    Run(Side),
    Slide(Side),
    Walk(Side),
    Sidestep(Side),
    Circle(Side),
}

impl Gait {
    fn of(group: Group) -> Option<Self> {
        use Side::{Backward, Forward, Left, Right};
        Some(match group {
            _ if group.is_run() || group.is_running_landing() => Self::Run(Forward),
            Group::FIGHT_FORWARD | Group::ATTACK_LUNGE | Group::SWIM_FORWARD => Self::Run(Forward),
            Group::RUN_BACKWARD | Group::FIGHT_BACKWARD => Self::Run(Backward),
            Group::SLIDE_FORWARD | Group::SLIDE_FORWARD_TORCH => Self::Slide(Forward),
            Group::SLIDE_BACKWARD | Group::SLIDE_BACKWARD_TORCH => Self::Slide(Backward),
            Group::WALK | Group::WALK_TORCH | Group::FIGHT_RUN => Self::Walk(Forward),
            Group::WALK_BACKWARD | Group::WALK_BACKWARD_TORCH => Self::Walk(Backward),
            Group::STEP_LEFT | Group::STEP_LEFT_TORCH | Group::SHIMMY_LEFT_LEDGE => {
                Self::Sidestep(Left)
            }
            Group::STEP_RIGHT | Group::STEP_RIGHT_TORCH | Group::SHIMMY_RIGHT_LEDGE => {
                Self::Sidestep(Right)
            }
            Group::FIGHT_CIRCLE_LEFT => Self::Circle(Left),
            Group::FIGHT_CIRCLE_RIGHT => Self::Circle(Right),
            _ => return None,
        })
    }

    fn side(self) -> Side {
        let (Self::Run(side)
        | Self::Slide(side)
        | Self::Walk(side)
        | Self::Sidestep(side)
        | Self::Circle(side)) = self;
        side
    }
}

impl Turn<'_> {
    fn gait_to_continue(&self) -> Option<Gait> {
        let movement = &self.actor.movement;
        let is_free = !movement.on_rope
            && !movement.queued.is_some()
            && self.actor.living_state == LivingState::ORDINARY;
        Gait::of(self.actor.group()).filter(|gait| is_free && !self.called[gait.side() as usize])
    }

    /// Whether the playing group has a step that nothing has taken yet in this update.
    pub fn has_step_to_continue(&self) -> bool {
        self.gait_to_continue().is_some()
    }

    /// Takes that step, with no request, so that a pending group survives.
    pub fn continue_step(&mut self) {
        let Some(gait) = self.gait_to_continue() else {
            return;
        };
        let (side, group) = (gait.side(), self.actor.group());
        self.event(rules::STEP_CONTINUES, || {
            format!("{group} is still playing, and takes a step by itself")
        });
        let Some(length) = self.admit(gait) else {
            return;
        };
        if side == Side::Backward || !self.actor.footing.surface.is_deep() {
            self.take(gait, length);
        } else if self.may_swim_on() {
            self.take(gait, length >> 1);
        }
    }

    /// Stores the gait's direction and makes its test; the step's length comes back if it passes.
    fn admit(&mut self, gait: Gait) -> Option<Q8> {
        let forward = self.speed_by_stance(Attr::FORWARD_SPEED, Attr::FIGHT_FORWARD_SPEED);
        let length = match gait {
            Gait::Run(Side::Forward) => forward,
            Gait::Slide(Side::Forward) => forward >> 1,
            Gait::Run(_) => self.speed_by_stance(Attr::BACKWARD_SPEED, Attr::FIGHT_BACKWARD_SPEED),
            Gait::Slide(_) => self.speed(Attr::FORWARD_SPEED) >> 1,
            Gait::Walk(side) => self.walking_speed(side),
            Gait::Sidestep(_) => self.speed(Attr::SIDE_SPEED),
            Gait::Circle(_) => self.speed(Attr::FIGHT_CIRCLE_SPEED),
        };
        let side = gait.side();
        if let Gait::Run(_) | Gait::Slide(_) = gait {
            let passes = match side {
                Side::Forward => self.may_run(),
                _ => !self.is_in_stance() || self.may_retreat(),
            };
            passes.then_some(())?;
        }
        self.actor.movement.direction = match gait {
            Gait::Walk(Side::Forward) => Motion::WALK_FORWARD,
            Gait::Walk(_) => Motion::WALK_BACKWARD,
            Gait::Circle(Side::Left) => Motion::CIRCLE_LEFT,
            _ => side.motion(),
        };
        let is_careful = matches!(gait, Gait::Walk(_) | Gait::Sidestep(_));
        (!is_careful || self.may_step(side)).then_some(length)
    }

    fn take(&mut self, gait: Gait, length: Q8) {
        match gait {
            Gait::Circle(side) => self.circle(side, length),
            _ => self.stride(gait.side(), length),
        }
    }
}
