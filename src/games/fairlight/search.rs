//! Trying a step against every box, until what is left of it is free.

use glam::IVec3;

use super::geometry::{self, Bounds, Overlap};
use super::meeting::Outcome;
use super::pass::Turn;
use super::record::Record;
use super::room::Room;
use super::rules;
use crate::engine::{ActorId, Candidate, Probe, Rule, Target, Verdict};

/// A record that a try has met, as a copy to be written back.
pub struct Obstacle {
    pub id: ActorId,
    pub record: Record,
}

impl Turn<'_> {
    /// Each round takes an axis out of the move or hides a record, so the loop ends.
    pub(super) fn collide(&mut self) {
        let step = self.step();
        self.observer.wanted_move(|| step.as_vec3());
        while !self.attempt.axes.is_empty() && !self.attempt.stays {
            let Some(mut other) = self.find_obstacle() else {
                return;
            };
            let outcome = if other.record.is_door() {
                if self.try_door(&other) {
                    return;
                }
                Outcome::Blocked
            } else {
                self.meet(&mut other)
            };
            match outcome {
                Outcome::Blocked => self.block(&mut other),
                Outcome::MoverVanished => self.attempt.stays = true,
            }
            self.room.actors.store(other.id, other.record);
        }
    }

    /// The step as the move now stands. It always starts from where the turn began.
    pub(super) fn step(&self) -> IVec3 {
        geometry::step(self.attempt.go, self.attempt.axes)
    }

    /// The last record whose box meets the mover's stepped one.
    fn find_obstacle(&mut self) -> Option<Obstacle> {
        let step = self.step();
        let tried = self.mover.stepped(step).bounds();
        let mut candidates = Vec::new();
        let mut found = None;
        for (id, &record) in self.room.actors.iter().rev() {
            if id == self.id {
                continue;
            }
            let overlap = tried.overlap(record.bounds());
            let verdict = match overlap.meets() {
                false => Verdict::Miss,
                true if record.is_hidden() => Verdict::Rejected,
                true => Verdict::Hit,
            };
            if self.observer.wants_probes() {
                let other = Obstacle { id, record };
                candidates.push(candidate(self.room, &other, tried, overlap, verdict));
            }
            if verdict == Verdict::Hit {
                found = Some(Obstacle { id, record });
                break;
            }
        }
        self.observer.probe(|| try_probe(step, tried, candidates));
        found
    }
}

fn candidate(
    room: &Room,
    other: &Obstacle,
    tried: Bounds,
    overlap: Overlap,
    verdict: Verdict,
) -> Candidate {
    let bounds = other.record.bounds();
    let reason = match verdict {
        Verdict::Hit => "the boxes overlap",
        Verdict::Rejected => "hidden, so it blocks nothing",
        Verdict::Miss => "not in the way",
    };
    Candidate {
        contact: (verdict == Verdict::Hit).then(|| tried.contact_with(bounds)),
        margin: Some(overlap.margin()),
        ..other.candidate(room, verdict, reason)
    }
}

fn try_probe(step: IVec3, tried: Bounds, candidates: Vec<Candidate>) -> Probe {
    let step = format!("the step ({:+}, {:+}, {:+})", step.x, step.y, step.z);
    let probe = Probe::new(rules::TRY_STEP, vec![tried.shape()]);
    let probe = match candidates
        .last()
        .filter(|last| last.verdict == Verdict::Hit)
    {
        Some(hit) => probe
            .conclude(Verdict::Hit, format!("{step} meets {}", hit.label))
            .with_margin(hit.margin),
        None => probe.conclude(Verdict::Miss, format!("{step} is free")),
    };
    Probe {
        candidates,
        ..probe
    }
}

impl Obstacle {
    /// The obstacle as a row of a probe.
    pub fn candidate(&self, room: &Room, verdict: Verdict, reason: &str) -> Candidate {
        Candidate {
            target: Some(Target::Actor(self.id)),
            shape: Some(self.record.bounds().shape()),
            ..Candidate::new(room.label(self.id), verdict, reason)
        }
    }

    /// The obstacle as the row of a box that has met it.
    pub fn met_by(&self, room: &Room, tried: Bounds) -> Candidate {
        candidate(
            room,
            self,
            tried,
            tried.overlap(self.record.bounds()),
            Verdict::Hit,
        )
    }

    /// A probe of one rule about this obstacle.
    pub fn probe(&self, room: &Room, rule: &'static Rule, verdict: Verdict, why: String) -> Probe {
        let mut probe = Probe::new(rule, Vec::new());
        probe.candidates.push(self.candidate(room, verdict, ""));
        probe.conclude(verdict, why)
    }
}
