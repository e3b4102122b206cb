//! From the action key to the start of an attack, and the upkeep of a move under way.

use super::record::{Move, NO_SLOT, Phase};
use super::{AttackMotion, CombatFlags};
use crate::games::redguard::actor::{Actions, Attr, LivingState, Motion};
use crate::games::redguard::keys;
use crate::games::redguard::motion::Side;
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

impl Turn<'_> {
    /// The armed player's look and action keys.
    pub fn handle_weapon_keys(&mut self) {
        if self.holds(keys::JUMP) || !self.holds_weapon() {
            return;
        }
        let ticks = self.ticks();
        let (looks, acts) = (self.holds(keys::LOOK), self.holds(keys::ACTION));
        let controller = &mut self.state.controller;
        controller.sheath_time = if looks && acts {
            controller.sheath_time.saturating_add(ticks)
        } else {
            0
        };
        if looks && acts {
            if controller.sheath_time > self.settings().sheath_sword_delay {
                self.sheathe();
            }
            return;
        }
        if self.is_handling_sword() || !self.actor.combat.capable {
            return;
        }
        if acts {
            return self.press_action();
        }
        if looks {
            self.press_defend();
        }
        self.release_jump_attack();
    }

    fn press_action(&mut self) {
        let can_chain = matches!(
            self.actor.combat.action,
            Move::NONE | Move::SINGLE | Move::DOUBLE
        );
        if !can_chain || self.actor.living_state.is_handling_sword() {
            return;
        }
        let movement = &self.actor.movement;
        let is_jumping = movement.queued.is_some() || movement.falling == Motion::VERTICAL;
        let waits_to_jump = movement.pending_actions.intersects(Actions::JUMP);
        let goes_forward = self.holds(keys::FORWARD);
        let controller = &mut self.state.controller;
        controller.jump_attack = is_jumping;
        let chosen = if is_jumping {
            return self.release_jump_attack();
        } else if waits_to_jump {
            Move::NONE
        } else if controller.forward_taps.take(1) {
            Move::LUNGE
        } else if goes_forward {
            Move::THRUST
        } else if controller.action_taps.take(2) {
            Move::TRIPLE
        } else {
            match controller.action_taps.count {
                0 => Move::SINGLE,
                1 => Move::DOUBLE,
                _ => Move::NONE,
            }
        };
        match chosen {
            Move::NONE => controller.action_taps = Default::default(),
            chosen => self.try_attack(chosen),
        }
    }

    /// An attack asked for in a jump starts when the fall does.
    fn release_jump_attack(&mut self) {
        if self.state.controller.jump_attack && self.actor.movement.falling == Motion::VERTICAL {
            self.state.controller.jump_attack = false;
            self.try_attack(Move::JUMP);
            self.state.controller.action_taps = Default::default();
        }
    }

    fn try_attack(&mut self, chosen: Move) {
        let Some(first) = self.level.moves.attack(&self.actor, chosen).first() else {
            return self.event(rules::ATTACK_SLOT_EMPTY, || {
                format!("no attack: the slot of {chosen} is empty")
            });
        };
        let follows = match chosen {
            Move::DOUBLE => Move::SINGLE,
            Move::TRIPLE => Move::DOUBLE,
            _ => Move::NONE,
        };
        let (under_way, cooldown) = (self.actor.combat.attack, self.actor.combat.cooldown);
        if under_way != follows {
            return self.event(rules::ATTACK_OUT_OF_ORDER, || {
                format!(
                    "no attack: {chosen} follows {follows}, and the attack under way is {under_way}"
                )
            });
        }
        if chosen == Move::LUNGE && cooldown != 0 {
            return self.event(rules::ATTACK_LUNGE_COOLS, || {
                format!("no lunge: its cooldown has {cooldown} ticks to run")
            });
        }
        if !self.may_strike(first, chosen) {
            return;
        }
        if chosen == Move::LUNGE {
            self.lunge();
        }
        let combat = &mut self.actor.combat;
        (combat.action, combat.attack, combat.motion) = (chosen, chosen, 0);
        self.event(rules::ATTACK_STARTS, || format!("attacks ({chosen})"));
        self.start_motion(first);
    }

    fn lunge(&mut self) {
        let movement = &self.actor.movement;
        let is_free = self.actor.living_state == LivingState::ORDINARY
            && !movement.on_rope
            && movement.is_steady();
        if is_free && self.may_run() {
            self.actor.movement.direction = Motion::FORWARD;
            self.stride(Side::Forward, self.speed(Attr::FIGHT_LUNGE_SPEED));
        }
    }

    fn start_motion(&mut self, motion: &AttackMotion) {
        self.force(motion.group);
        self.actor.animation.loops = 1;
        self.actor.combat.flags |= CombatFlags::ATTACKING;
        self.actor.combat.begin(Phase::ATTACKING);
    }

    /// Ends or chains the move under way, and runs the cooldown down.
    pub fn maintain_combat(&mut self) {
        let combat = &mut self.actor.combat;
        if combat.phase == Phase::IDLE && combat.action != Move::SINGLE {
            (combat.action, combat.attack, combat.defense) = (Move::NONE, Move::NONE, NO_SLOT);
        }
        match combat.phase {
            Phase::ATTACKING => self.follow_attack(),
            Phase::DEFENDING => self.follow_defence(),
            _ => {}
        }
        if !self.is_handling_sword() {
            self.actor.combat.cooldown = self
                .actor
                .combat
                .cooldown
                .saturating_sub(self.ticks())
                .max(0);
        }
    }

    fn follow_attack(&mut self) {
        let moves = &self.level.moves;
        if moves
            .current_motion(&self.actor)
            .is_some_and(|motion| motion.group == self.actor.group())
        {
            return;
        }
        self.actor.combat.motion = self.actor.combat.motion.saturating_add(1);
        if let Some(next) = moves.current_motion(&self.actor) {
            return self.start_motion(next);
        }
        let combat = &mut self.actor.combat;
        (combat.phase, combat.action, combat.attack, combat.motion) =
            (Phase::IDLE, Move::NONE, Move::NONE, 0);
        combat.flags -= CombatFlags::ATTACKING;
    }
}
