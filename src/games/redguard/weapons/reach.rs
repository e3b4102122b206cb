//! Who is within reach of an attack, and whether that lets it start.

use super::AttackMotion;
use super::record::Move;
use crate::engine::{ActorId, Candidate, Shape, Target, Verdict};
use crate::games::redguard::actor::{Actor, Attr, Lifecycle};
use crate::games::redguard::collision::Log;
use crate::games::redguard::math::{Angle, heading_of};
use crate::games::redguard::rules;
use crate::games::redguard::update::Turn;

/// A thrust looks this many times wider for bystanders.
const THRUST_CAUTION: i32 = 6;
const TAUNT_TO_A_MAN: u8 = 10;
const TAUNT_TO_A_WOMAN: u8 = 11;

impl Turn<'_> {
    /// The player will not swing at a bystander, unless a foe is in reach too.
    pub(super) fn may_strike(&mut self, motion: &AttackMotion, chosen: Move) -> bool {
        let sphere = || {
            let (center, radius) = (
                self.actor.effective_position().drawn(),
                f64::from(motion.max_range) as f32,
            );
            vec![Shape::Sphere { center, radius }]
        };
        let mut log = Log::open(self.observer, rules::COMBAT_ATTACK_REACH, sphere);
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
            let taunt = if is_woman {
                TAUNT_TO_A_WOMAN
            } else {
                TAUNT_TO_A_MAN
            };
            self.event(rules::ATTACK_SPARES_BYSTANDER, || {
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
        let distance = offset.length();
        // The original adds a quarter turn to the centre, but its bearing has X and Z swapped,
        // which adds the same. So a centre of 0 is straight ahead.
        let aside = self.actor.angles.heading.turn_from(heading_of(offset));
        let failed = if distance <= motion.min_range {
            Some(rules::ATTACK_PAST_LEAST_RANGE.margin(distance, motion.min_range))
        } else if distance >= motion.max_range {
            Some(rules::ATTACK_WITHIN_RANGE.margin(distance, motion.max_range))
        } else {
            let off_center = aside.turn_from(motion.arc_center).abs();
            (off_center >= arc).then(|| rules::ATTACK_WITHIN_ARC.margin(off_center, arc))
        };
        if id != self.id {
            log.row(|| {
                let verdict = Verdict::of(failed.is_none());
                let mut row = Candidate::new(self.level.name_of(other), verdict, role);
                (row.target, row.margin) = (Some(Target::Actor(id)), failed);
                row
            });
        }
        failed.is_none()
    }
}
