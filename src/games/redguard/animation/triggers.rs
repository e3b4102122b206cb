//! The two commands that look outside the animation: transitions and actor events.

use super::Group;
use super::command::trigger::{FALLING, FORWARD_HELD, JUMP_LEFT, JUMP_RIGHT};
use super::interpreter::Flow;
use crate::games::redguard::actor::{Actions, Surface};
use crate::games::redguard::keys;
use crate::games::redguard::motion::{Side, Stepper};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const SURFACE_EFFECTS: [(i32, Surface, &str); 4] = [
    (0x01, Surface::LAVA, "lava spatters"),
    (0x02, Surface::WATER, "water splashes"),
    (0x04, Surface::WATER, "water splashes"),
    (0x08, Surface::SAND, "sand puffs up"),
];
const SHAKE: i32 = 0x10;

impl Turn<'_> {
    /// Decides the transition command at index `at`. The cursor is already past it.
    pub(super) fn try_transition(&mut self, trigger: u8, at: i16, target: Option<i16>) -> Flow {
        let movement = &mut self.actor.movement;
        match trigger {
            JUMP_RIGHT | JUMP_LEFT if movement.pending_actions.intersects(Actions::JUMP) => {
                movement.forget(Actions::JUMP - Actions::from_bits_retain(trigger.into()));
                movement.accepted_actions |= movement.pending_actions;
            }
            FALLING if movement.falling.is_some() => {}
            FORWARD_HELD => return self.run_on(at),
            _ => return Flow::Continue,
        }
        self.actor.animation.take_exit(target.unwrap_or(at));
        Flow::Continue
    }

    /// Goes straight into a run at full speed if the player holds forward.
    fn run_on(&mut self, at: i16) -> Flow {
        if !self.is_player() || !self.holds(keys::FORWARD) {
            return Flow::Continue;
        }
        (self.actor.animation.cursor, self.actor.animation.exiting) = (at, true);
        let (group, stepper) = if self.holds_weapon() {
            (Group::FIGHT_RUN, Stepper::WalkForward)
        } else {
            (
                self.actor.by_torch(Group::RUN, Group::RUN_TORCH),
                Stepper::MoveForward,
            )
        };
        self.force(group);
        self.actor.movement.reach_full_speed(Side::Forward);
        self.step(stepper);
        Flow::Yield
    }

    pub(super) fn raise_actor_event(&mut self, bits: i32) {
        for (bit, surface, effect) in SURFACE_EFFECTS {
            if bits & bit != 0 && self.actor.footing.surface == surface {
                self.event(rules::SURFACE_EFFECT, || effect.into());
            }
        }
        if bits & SHAKE != 0 {
            self.event(rules::SCREEN_SHAKES, || "the screen shakes".into());
        }
    }
}
