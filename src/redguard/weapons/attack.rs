//! From the action key to the start of an attack, and the upkeep of a move under way.

use super::record::{Move, Phase};
use super::{AttackMotion, CombatFlags};
use crate::engine::{ActorId, Candidate, EventKind, Margin, Shape, Target, Verdict};
use crate::redguard::actor::{Actions, Actor, Attr, Lifecycle, LivingState, Motion};
use crate::redguard::collision::{Log, topic};
use crate::redguard::keys;
use crate::redguard::math::{Angle, heading_of};
use crate::redguard::motion::Side;
use crate::redguard::update::Turn;

/// A thrust looks this many times wider for bystanders.
const THRUST_CAUTION: i32 = 6;

impl Turn<'_> {
    /// The armed player's look and action keys.
    pub fn handle_weapon_keys(&mut self) {
        if self.holds(keys::JUMP) || !self.holds_weapon() {
            return;
        }
        let ticks = self.ticks();
        let (looks, acts) = (self.holds(keys::LOOK), self.holds(keys::ACTION));
        let controller = &mut self.state.controller;
        controller.defend_time = controller.defend_time.saturating_add(ticks);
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
        if !matches!(
            self.actor.combat.action,
            Move::NONE | Move::SINGLE | Move::DOUBLE
        ) {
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
            return;
        };
        let follows = match chosen {
            Move::DOUBLE => Move::SINGLE,
            Move::TRIPLE => Move::DOUBLE,
            _ => Move::NONE,
        };
        let combat = &self.actor.combat;
        let is_cooling = chosen == Move::LUNGE && combat.cooldown != 0;
        if combat.attack != follows || is_cooling || !self.may_strike(first, chosen) {
            return;
        }
        if chosen == Move::LUNGE {
            self.lunge();
        }
        let combat = &mut self.actor.combat;
        (combat.action, combat.attack, combat.motion) = (chosen, chosen, 0);
        self.event(EventKind::Motion, || format!("attacks ({chosen})"));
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

    /// The player will not swing at a bystander, unless a foe is in reach too.
    fn may_strike(&mut self, motion: &AttackMotion, chosen: Move) -> bool {
        let sphere = || {
            let (center, radius) = (
                self.actor.effective_position().drawn(),
                f64::from(motion.max_range) as f32,
            );
            vec![Shape::Sphere { center, radius }]
        };
        let mut log = Log::open(self.observer, "attack reach", topic::COMBAT, sphere);
        let wide = motion.arc
            * if chosen == Move::THRUST {
                THRUST_CAUTION
            } else {
                1
            };
        let (mut meets_foe, mut bystander) = (false, None);
        for &id in self.state.lists.active.iter() {
            let Some(other) = self.other(id) else {
                continue;
            };
            let (is_guarded, fights) = (
                other.attributes.is_set(Attr::NPC),
                other.lifecycle == Lifecycle::COMBAT,
            );
            if other.combat.capable && (!is_guarded || fights) {
                meets_foe |= self.reaches(id, other, motion, motion.arc, "a foe", &mut log);
            } else if is_guarded
                && !fights
                && other.lifecycle != Lifecycle::DEAD
                && self.reaches(id, other, motion, wide, "a bystander", &mut log)
            {
                bystander = Some(other.attributes.is_set(Attr::WOMAN));
            }
        }
        let refusal = bystander.filter(|_| !meets_foe);
        log.close_as(
            self.observer,
            meets_foe || refusal.is_some(),
            "reaches",
            "reaches nobody",
        );
        if let Some(is_woman) = refusal {
            let taunt = if is_woman { 11 } else { 10 };
            self.event(EventKind::Effect, || {
                format!("will not strike a bystander, and says so with taunt type {taunt}")
            });
        }
        refusal.is_none()
    }

    fn reaches(
        &self,
        id: ActorId,
        other: &Actor,
        motion: &AttackMotion,
        arc: Angle,
        role: &str,
        log: &mut Log,
    ) -> bool {
        let offset = other.effective_position() - self.actor.effective_position();
        let (distance, center) = (offset.length(), motion.arc_center + Angle::QUARTER);
        let bearing = self
            .actor
            .angles
            .heading
            .turn_from(heading_of(offset))
            .abs();
        let failed = if distance <= motion.min_range {
            Some(Margin::new("distance", distance, "above", motion.min_range))
        } else if distance >= motion.max_range {
            Some(Margin::new("distance", distance, "below", motion.max_range))
        } else {
            let off_center = (bearing - center).abs();
            (off_center >= arc)
                .then(|| Margin::new("angle from the arc's centre", off_center, "below", arc))
        };
        if id != self.id {
            log.row(|| {
                let verdict = if failed.is_some() {
                    Verdict::Miss
                } else {
                    Verdict::Hit
                };
                let mut row =
                    Candidate::new(&self.level.template(*other.source).name, verdict, role);
                (row.target, row.margin) = (Some(Target::Actor(id)), failed);
                row
            });
        }
        failed.is_none()
    }

    /// Ends or chains the move under way, and runs the cooldown down.
    pub fn maintain_combat(&mut self) {
        let combat = &mut self.actor.combat;
        if combat.phase == Phase::IDLE && combat.action != Move::SINGLE {
            (combat.action, combat.attack, combat.defence) = (Move::NONE, Move::NONE, -1);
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
