//! From the look key to the start of a defence.

use super::record::{Move, Phase};
use super::{AttackMotion, CombatFlags};
use crate::engine::EventKind;
use crate::redguard::actor::{Actor, Lifecycle};
use crate::redguard::animation::Group;
use crate::redguard::math::{Angle, heading_of};
use crate::redguard::update::Turn;

const FORWARD_ARC: Angle = Angle(256);

impl Turn<'_> {
    pub(super) fn press_defend(&mut self) {
        let settings = self.settings();
        if self.state.controller.defend_time <= settings.cyrus_defend_interval {
            return;
        }
        if settings.auto_defend != 0 && !self.attackers().any(|attacker| self.can_parry(attacker)) {
            return self.event(EventKind::Note, || {
                "no defence: auto_defend is on, and no blow is coming".into()
            });
        }
        if self.start_defence() {
            let flags = &mut self.actor.combat.flags;
            *flags = (*flags - CombatFlags::ATTACKING) | CombatFlags::DEFENDING;
            self.state.controller.defend_time = 0;
        }
    }

    fn attackers(&self) -> impl Iterator<Item = &Actor> {
        let others = self
            .state
            .lists
            .active
            .iter()
            .filter(|&&id| id != self.id)
            .filter_map(|&id| self.other(id));
        others.filter(|other| {
            let combat = &other.combat;
            combat.capable
                && combat.target == Some(self.id)
                && combat.is_attacker
                && other.lifecycle != Lifecycle::DEAD
        })
    }

    /// The swing that an attacker in front of the player is making.
    fn blow_from(&self, attacker: &Actor) -> Option<&AttackMotion> {
        let bearing = heading_of(attacker.effective_position() - self.actor.effective_position());
        let is_ahead = bearing.turn_from(self.actor.angles.heading).abs() < FORWARD_ARC;
        self.level
            .moves
            .current_motion(attacker)
            .filter(|_| is_ahead && attacker.combat.phase == Phase::ATTACKING)
    }

    /// Whether a defence started now would be up when the attacker's blow lands.
    fn can_parry(&self, attacker: &Actor) -> bool {
        let blow = self
            .blow_from(attacker)
            .filter(|_| attacker.combat.has(CombatFlags::ATTACKING));
        let Some((blow, defence)) = blow
            .and_then(|blow| Some((blow, self.level.moves.defence(&self.actor, blow.counter)?)))
        else {
            return false;
        };
        let cursor = i32::from(attacker.animation.cursor);
        let (near, far) = (
            blow.first_collide_frame.wrapping_sub(cursor),
            blow.first_defend_frame.wrapping_sub(cursor),
        );
        let (start, end) = (
            defence.first_collide_frame,
            defence
                .first_collide_frame
                .wrapping_add(defence.collide_duration),
        );
        (start < far || far <= 0) && far < end && start < near && near < end
    }

    fn start_defence(&mut self) -> bool {
        if self.actor.combat.has_move() {
            return false;
        }
        let slot = self
            .attackers()
            .next()
            .and_then(|first| self.blow_from(first))
            .map_or(0, |blow| blow.counter);
        (self.actor.combat.action, self.actor.combat.defence) = (Move::DEFENCE, slot);
        let defence = self.level.moves.defence(&self.actor, slot);
        if let Some(defence) = defence.filter(|defence| defence.group != self.actor.group()) {
            self.force(defence.group);
            (self.actor.animation.loops, self.actor.animation.pending) = (1, Group::NONE);
            self.actor.combat.begin(Phase::DEFENDING);
            self.event(EventKind::Motion, || format!("defends with slot {slot}"));
        }
        true
    }

    pub(super) fn follow_defence(&mut self) {
        let defence = self
            .level
            .moves
            .defence(&self.actor, self.actor.combat.defence);
        if defence.is_some_and(|defence| defence.group == self.actor.group()) {
            return;
        }
        let combat = &mut self.actor.combat;
        (combat.phase, combat.defence) = (Phase::IDLE, -1);
        if combat.action == Move::DEFENCE {
            combat.action = Move::NONE;
        }
    }
}
