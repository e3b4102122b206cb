//! From the look key to the start of a defence.

use super::record::{Move, NO_SLOT, Phase};
use super::{AttackMotion, CombatFlags, Defence};
use crate::engine::{ActorId, Candidate, Margin, Rule, Shape, Target, Verdict};
use crate::games::redguard::actor::{Actor, Lifecycle};
use crate::games::redguard::animation::Group;
use crate::games::redguard::collision::Log;
use crate::games::redguard::math::{Angle, heading_of};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

const FORWARD_ARC: Angle = Angle(256);

/// Why an attacker's blow cannot be parried now.
type Miss = (&'static str, Option<Margin>);

/// Whether a defence started now would be up for a blow whose animation is at `cursor`.
fn time_parry(blow: &AttackMotion, defence: &Defence, cursor: i32) -> Result<(), Miss> {
    let start = defence.first_collide_frame;
    let end = start.wrapping_add(defence.collide_duration);
    let within = |[not_late, not_early]: [&'static Rule; 2], gap: i32| {
        if gap <= start {
            Err(("too late to parry", Some(not_late.margin(gap, start))))
        } else if gap >= end {
            Err(("too early to parry", Some(not_early.margin(gap, end))))
        } else {
            Ok(())
        }
    };
    let to_hit = blow.first_collide_frame.wrapping_sub(cursor);
    within(
        [rules::DEFENCE_BLOW_NOT_PAST, rules::DEFENCE_BLOW_IS_NEAR],
        to_hit,
    )?;
    match blow.first_defend_frame.wrapping_sub(cursor) {
        to_opening if to_opening <= 0 && to_opening < end => Ok(()),
        to_opening => within(
            [
                rules::DEFENCE_OPENING_NOT_PAST,
                rules::DEFENCE_OPENING_IS_NEAR,
            ],
            to_opening,
        ),
    }
}

impl Turn<'_> {
    pub(super) fn press_defend(&mut self) {
        let settings = self.settings();
        if self.state.controller.defend_time <= settings.cyrus_defend_interval {
            return;
        }
        if settings.auto_defend != 0 && !self.finds_blow_to_parry() {
            return;
        }
        if self.start_defence() {
            let flags = &mut self.actor.combat.flags;
            *flags = (*flags - CombatFlags::ATTACKING) | CombatFlags::DEFENDING;
            self.state.controller.defend_time = 0;
        }
    }

    fn attackers(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        let others = self.state.lists.active.iter().filter(|&&id| id != self.id);
        let others = others.filter_map(|&id| Some((id, self.other(id)?)));
        others.filter(|(_, other)| {
            let combat = &other.combat;
            combat.capable
                && combat.target == Some(self.id)
                && combat.is_attacker
                && other.lifecycle != Lifecycle::DEAD
        })
    }

    /// The swing that an attacker in front of the player is making.
    fn blow_from(&self, attacker: &Actor) -> Result<&AttackMotion, Miss> {
        // The original takes the local positions, even of attached actors.
        let bearing = heading_of(attacker.position - self.actor.position);
        let aside = bearing.turn_from(self.actor.angles.heading).abs();
        if aside >= FORWARD_ARC {
            let margin = rules::DEFENCE_BLOW_IS_AHEAD.margin(aside, FORWARD_ARC);
            return Err(("not in front", Some(margin)));
        }
        let blow = self.level.moves.current_motion(attacker);
        blow.filter(|_| attacker.combat.phase == Phase::ATTACKING)
            .ok_or(("not attacking", None))
    }

    fn try_parry(&self, attacker: &Actor) -> Result<(), Miss> {
        let blow = self.blow_from(attacker)?;
        if !attacker.combat.has(CombatFlags::ATTACKING) {
            return Err(("not attacking", None));
        }
        let defence = self.level.moves.defence(&self.actor, blow.counter);
        let defence = defence.ok_or(("no defence counters its blow", None))?;
        time_parry(blow, defence, attacker.animation.cursor.into())
    }

    /// The automatic defence: whether any attacker's blow can be parried now.
    fn finds_blow_to_parry(&mut self) -> bool {
        let mut log = Log::open(self.observer, rules::COMBAT_AUTOMATIC_DEFENCE, Vec::new);
        let found = self.attackers().any(|(id, attacker)| {
            let outcome = self.try_parry(attacker);
            log.row(|| {
                let (verdict, (reason, margin)) = match outcome {
                    Ok(()) => (Verdict::Hit, ("its blow can be parried", None)),
                    Err(miss) => (Verdict::Miss, miss),
                };
                let name = self.level.name_of(attacker);
                let [from, to] = [&self.actor, attacker].map(|actor| actor.effective_position());
                let mut row = Candidate::new(name, verdict, reason);
                row.shape = Some(Shape::Segment(from.drawn(), to.drawn()));
                (row.target, row.margin) = (Some(Target::Actor(id)), margin);
                row
            });
            outcome.is_ok()
        });
        log.close_as(self.observer, found, "parries", "no blow to parry");
        found
    }

    fn start_defence(&mut self) -> bool {
        if self.actor.combat.has_move() {
            return false;
        }
        let slot = self
            .attackers()
            .next()
            .and_then(|(_, first)| self.blow_from(first).ok())
            .map_or(0, |blow| blow.counter);
        (self.actor.combat.action, self.actor.combat.defense) = (Move::DEFENCE, slot);
        let defence = self.level.moves.defence(&self.actor, slot);
        if let Some(defence) = defence.filter(|defence| defence.group != self.actor.group()) {
            self.force(defence.group);
            (self.actor.animation.loops, self.actor.animation.pending) = (1, Group::NONE);
            self.actor.combat.begin(Phase::DEFENDING);
            self.event(rules::DEFENCE_STARTS, || {
                format!("defends with slot {slot}")
            });
        }
        true
    }

    pub(super) fn follow_defence(&mut self) {
        let defence = self
            .level
            .moves
            .defence(&self.actor, self.actor.combat.defense);
        if defence.is_some_and(|defence| defence.group == self.actor.group()) {
            return;
        }
        let combat = &mut self.actor.combat;
        (combat.phase, combat.defense) = (Phase::IDLE, NO_SLOT);
        if combat.action == Move::DEFENCE {
            combat.action = Move::NONE;
        }
    }
}
