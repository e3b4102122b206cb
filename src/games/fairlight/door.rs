//! Whether a door would let the knight through. Only one room is loaded, so it stops him anyway.

use super::bytes::{Class, Direction};
use super::pass::Turn;
use super::record::Record;
use super::rules;
use super::search::Obstacle;
use crate::engine::{Candidate, Margin, Probe, Rule, Verdict};

/// The room whose doors open only while a certain thing lies in it.
const GUARDED_ROOM: u8 = 61;

/// One condition of passing.
struct Check {
    name: &'static str,
    passes: bool,
    margin: Option<Margin>,
}

impl Check {
    fn new(name: &'static str, passes: bool) -> Self {
        let margin = None;
        Self {
            name,
            passes,
            margin,
        }
    }

    fn at_least(rule: &'static Rule, measured: i32, limit: i32) -> Self {
        Self {
            margin: Some(rule.margin(measured, limit)),
            ..Self::new(rule.name, measured >= limit)
        }
    }

    fn below(rule: &'static Rule, measured: i32, limit: i32) -> Self {
        Self {
            margin: Some(rule.margin(measured, limit)),
            ..Self::new(rule.name, measured < limit)
        }
    }

    fn candidate(&self) -> Candidate {
        let (verdict, reason) = match self.passes {
            true => (Verdict::Hit, "passes"),
            false => (Verdict::Rejected, "fails"),
        };
        Candidate {
            margin: self.margin,
            ..Candidate::new(self.name, verdict, reason)
        }
    }
}

impl Turn<'_> {
    pub(super) fn try_door(&mut self, door: &Obstacle) {
        if !self.is_knight() {
            return;
        }
        let checks = self.door_checks(&door.record);
        let failed = checks.iter().find(|check| !check.passes);
        let opens = || {
            let (name, behind) = (self.room.label(door.id), door.record.dir.bits());
            format!("{name} would lead to room {behind}")
        };
        if failed.is_none() {
            self.observer.event(rules::DOOR_NOT_MODELLED, || {
                format!("{}; changing rooms is not modelled, so it blocks", opens())
            });
        }
        self.observer.probe(|| {
            let mut probe = Probe::new(rules::DOOR_TEST, vec![door.record.bounds().shape()]);
            probe.candidates = checks.iter().map(Check::candidate).collect();
            let Some(check) = failed else {
                return probe.conclude(Verdict::Hit, opens() + ", which is not modelled");
            };
            let name = self.room.label(door.id);
            let why = format!("{name} stays shut because of {}", check.name);
            (probe.conclude(Verdict::Rejected, why)).with_margin(check.margin)
        });
    }

    /// All are judged from where the knight stood before the step.
    fn door_checks(&self, door: &Record) -> Vec<Check> {
        let (knight, frame, way) = (self.mover.bounds(), door.bounds(), door.door_way);
        let mut checks = vec![
            // Carrying is not modelled, so he never has the key.
            Check::new("its lock", door.state.is_empty()),
            Check::new("his direction", way.intersects(self.attempt.asked)),
        ];
        if !way.intersects(Direction::ALONG_Y) {
            checks.extend(match way.intersects(Direction::ALONG_X) {
                true => [
                    Check::at_least(rules::DOOR_FITS_LOW_Z_EDGE, knight.min.z, frame.min.z),
                    Check::below(rules::DOOR_FITS_HIGH_Z_EDGE, knight.max.z, frame.max.z),
                ],
                false => [
                    Check::at_least(rules::DOOR_FITS_LOW_X_EDGE, knight.min.x, frame.min.x),
                    Check::below(rules::DOOR_FITS_HIGH_X_EDGE, knight.max.x, frame.max.x),
                ],
            });
            checks.push(Check::below(
                rules::DOOR_FITS_TOP,
                knight.max.y,
                frame.max.y,
            ));
            checks.push(Check::at_least(
                rules::DOOR_FITS_FOOT,
                knight.min.y,
                frame.min.y,
            ));
        }
        if self.room.room == GUARDED_ROOM {
            let mut lying = self.room.actors.iter().filter(|(_, r)| !r.is_hidden());
            let is_there = lying.any(|(_, record)| record.kind.class() == Class::ROOM_61_PASS);
            checks.push(Check::new("a thing of kind 11 in the room", is_there));
        }
        checks
    }
}
