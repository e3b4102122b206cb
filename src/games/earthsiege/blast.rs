//! Damage within a turn: a dispatch to one HERC, and a rammer's blast.

use super::damage::Dispatch;
use super::explain::{self, Notes};
use super::math::{Matrix, Vector};
use super::rules;
use super::turn::Turn;
use crate::engine::ActorId;

pub(super) const BLAST_RADIUS: i32 = 3000;
const BLAST_AMOUNT: i16 = 2000;
const SELF_DESTRUCT_AMOUNT: i32 = 32000;

/// A blast's look at one HERC.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub victim: ActorId,
    pub position: Vector,
    /// The rammer's position at the time.
    pub centre: Vector,
    pub distance: i64,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Waiting,
    OutOfReach,
    /// It is out of reach, but was in reach of where the blast began.
    SparedByRemoval,
    Dispatched,
}

impl Turn<'_> {
    pub fn explode(&mut self) {
        let origin = self.mover.body.position;
        let mut visits = Notes::new(self.observer);
        for id in self.battle.ids() {
            if let Some(visit) = self.blast(id, origin) {
                visits.keep(visit);
            }
        }
        self.observer
            .probe(|| explain::damage::blast(self.battle, self.id, origin, &visits));

        self.mover.lost_sections = u32::MAX;
        self.observer.event(rules::BLAST_RAMMER_DESTRUCTS, || {
            format!("each section that the rammer has left takes {SELF_DESTRUCT_AMOUNT}")
        });
        self.kill(self.id);
    }

    fn blast(&mut self, victim: ActorId, origin: Vector) -> Option<Visit> {
        let herc = self.herc(victim)?;
        // The game passes the address of the rammer's position, so the centre sinks with it.
        let (centre, position) = (self.mover.body.position, herc.body.position);
        let distance = (centre - position).dist3();
        let outcome = if herc.waiting {
            Outcome::Waiting
        } else if distance < BLAST_RADIUS.into() {
            self.dispatch(
                victim,
                Dispatch {
                    centre,
                    radius: BLAST_RADIUS,
                    amount: BLAST_AMOUNT,
                },
            );
            Outcome::Dispatched
        } else if (origin - position).dist3() < BLAST_RADIUS.into() {
            self.observer.event(rules::BLAST_SPARES, || {
                format!(
                    "{} is spared, as the centre has sunk to {centre}",
                    self.battle.label(victim)
                )
            });
            Outcome::SparedByRemoval
        } else {
            Outcome::OutOfReach
        };
        Some(Visit {
            victim,
            position,
            centre,
            distance,
            outcome,
        })
    }

    pub fn dispatch(&mut self, victim: ActorId, dispatch: Dispatch) {
        let Some(herc) = self.herc(victim) else {
            return;
        };
        let (battle, matrix) = (&mut *self.battle, Matrix::from_yaw(herc.body.yaw));
        let offsets = battle.level.cast[*herc.role].sections.iter().enumerate();
        let sections = offsets.map(|(index, offset)| {
            let is_present = herc.lost_sections >> index & 1 == 0;
            is_present.then(|| herc.body.position + matrix.rotate(*offset))
        });
        let mut exposures = Notes::new(self.observer);
        dispatch.fall_off(sections, &mut battle.random, |index, exposure| {
            exposures.keep((index, exposure));
        });
        self.observer
            .probe(|| explain::damage::falloff(&battle.label(victim), dispatch, &exposures));
        self.observer
            .event_on(Some(victim), rules::BLAST_DEALS, || {
                let Dispatch {
                    centre,
                    radius,
                    amount,
                } = dispatch;
                format!(
                    "{} is dealt {amount} within {radius} of {centre}",
                    battle.label(victim)
                )
            });
        if (1..=i32::from(dispatch.amount)).contains(&herc.body.profile.lethal_amount.into()) {
            self.kill(victim);
        }
    }

    fn kill(&mut self, id: ActorId) {
        let Some(mut herc) = self.herc(id).filter(|herc| !herc.dead) else {
            return;
        };
        let fate = herc.die();
        self.store(id, herc);
        self.observer
            .event_on(Some(id), rules::DAMAGE_DESTROYS, || {
                format!("{} {fate}", self.battle.label(id))
            });
    }
}
