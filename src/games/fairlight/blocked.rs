//! How much of a move one obstacle stops, and whether it is climbed, ridden or pushed.

use super::bytes::{Behaviour, Class, Direction, State};
use super::geometry::{Axes, only_along};
use super::pass::Turn;
use super::rules;
use super::search::Obstacle;
use crate::engine::{Candidate, Probe, Target, Verdict};

/// The passes that a push lasts between equal weights.
const EVEN_PUSH_PASSES: i16 = 6;

/// The tests along two axes, each with the axes that it takes out.
const PAIRS: [(Axes, Axes); 3] = [
    (Axes::X.union(Axes::Y), Axes::Y),
    (Axes::LEVEL, Axes::LEVEL),
    (Axes::Y.union(Axes::Z), Axes::Y),
];

impl Turn<'_> {
    pub(super) fn block(&mut self, other: &mut Obstacle) {
        let (before, going) = (self.attempt.axes, self.attempt.go);
        let class = other.record.kind.class();
        let tests = &mut Vec::new();
        let (mut lands, mut climbs) = (false, false);

        // These three are made for idle axes too, which collide if the boxes overlap already.
        if self.collides(Axes::X, other, tests) {
            climbs |= self.stop_or_climb(Axes::X, class == Class::STEP_X);
        }
        if self.collides(Axes::Y, other, tests) {
            lands = !other.record.is_door() && self.attempt.go.contains(Direction::DOWN);
            self.stop(Axes::Y);
        }
        if self.collides(Axes::Z, other, tests) {
            climbs |= self.stop_or_climb(Axes::Z, class == Class::STEP_Z);
        }
        for (pair, stopped) in PAIRS {
            if self.attempt.axes.contains(pair) && self.collides(pair, other, tests) {
                self.stop(stopped);
            }
        }
        // Only the whole diagonal is left to blame, so the original does not test it.
        if self.attempt.axes.is_all() {
            self.stop(Axes::all());
        }

        let stopped = before - self.attempt.axes;
        self.report_block(other, stopped, going, std::mem::take(tests));
        self.attempt.climbs |= climbs;
        if climbs || stopped.intersects(Axes::LEVEL) {
            self.report_climb(other, climbs);
        }
        if lands {
            self.ride(other);
        } else if !other.record.is_door() && !other.record.is_still() {
            self.push(other);
        }
    }

    /// Tests part of the step, whose lengths follow the axes still in the move.
    fn collides(&self, along: Axes, other: &Obstacle, tests: &mut Vec<Candidate>) -> bool {
        let step = only_along(self.step(), along);
        let tried = self.mover.stepped(step).bounds();
        let overlap = tried.overlap(other.record.bounds());
        let (verdict, reason) = match overlap.meets() {
            false => (Verdict::Miss, "free"),
            true if other.record.is_hidden() => (Verdict::Rejected, "it has just vanished"),
            true => (Verdict::Hit, "collides"),
        };
        if self.observer.wants_probes() {
            let label = format!(
                "{} ({:+}, {:+}, {:+})",
                along.name(),
                step.x,
                step.y,
                step.z
            );
            tests.push(Candidate {
                target: Some(Target::Actor(other.id)),
                shape: Some(tried.shape()),
                margin: Some(overlap.margin()),
                ..Candidate::new(label, verdict, reason)
            });
        }
        verdict == Verdict::Hit
    }

    /// Takes axes out of the move, and turns the direction round or clears it along them.
    fn stop(&mut self, axes: Axes) {
        self.attempt.axes -= axes;
        if self.attempt.go.contains(Direction::BOUNCE) {
            self.attempt.go ^= axes.ways();
        } else {
            self.attempt.go -= axes.ways();
        }
    }

    /// A stair step takes the axis out but leaves the direction. Returns `is_step`.
    fn stop_or_climb(&mut self, axis: Axes, is_step: bool) -> bool {
        match is_step {
            true => self.attempt.axes -= axis,
            false => self.stop(axis),
        }
        is_step
    }

    /// The original does not look at whether the carrier really moves.
    fn ride(&mut self, other: &Obstacle) {
        let state = other.record.state;
        let carried = if state.behaviour() != Behaviour::LYING || state.contains(State::RIDING) {
            Some(other.record.dir)
        } else {
            state
                .contains(State::IN_AIR)
                .then_some(other.record.heading)
        };
        if let Some(direction) = carried {
            self.attempt.work |= State::RIDING;
            self.attempt.has_carrier = true;
            self.room.carry = direction;
        }
        self.observer.probe(|| {
            let name = self.room.label(other.id);
            let (verdict, why) = match carried {
                Some(way) => (
                    Verdict::Hit,
                    format!("rides {name}, going {}", way.in_words()),
                ),
                None => (
                    Verdict::Miss,
                    format!("rests on {name}: it is at rest, so it carries nothing along"),
                ),
            };
            other.probe(self.room, rules::RIDE_TEST, verdict, why)
        });
    }

    fn push(&mut self, other: &mut Obstacle) {
        let (own, load) = (self.mover.weight.load(), other.record.weight.load());
        let heaviest = i16::from(own) + EVEN_PUSH_PASSES - 1;
        let passes = heaviest + 1 - i16::from(load);
        if passes >= 1 {
            let pushed = &mut other.record;
            pushed.timer = passes as u8;
            pushed.state |= State::IN_AIR;
            pushed.heading = self.attempt.asked.in_manner_of(pushed.dir);
        }
        self.observer.probe(|| {
            let (name, way) = (self.room.label(other.id), other.record.heading.in_words());
            let (verdict, why) = match passes >= 1 {
                true => (
                    Verdict::Hit,
                    format!("pushes {name} for up to {passes} passes, going {way}"),
                ),
                false => (Verdict::Rejected, format!("{name} is too heavy to push")),
            };
            let margin = rules::PUSH_LIGHT_ENOUGH.margin(load, heaviest);
            let probe = other.probe(self.room, rules::PUSH_TEST, verdict, why);
            probe.with_margin(margin)
        });
    }

    fn report_block(
        &mut self,
        other: &Obstacle,
        stopped: Axes,
        going: Direction,
        candidates: Vec<Candidate>,
    ) {
        let summary = || format!("{} stops {}", self.room.label(other.id), stopped.name());
        // The ground stops every record's fall in every pass, which is no news.
        let is_news = stopped.intersects(Axes::LEVEL)
            || (stopped.contains(Axes::Y) && going.contains(Direction::UP));
        if is_news && !self.room.first_pass {
            self.observer.event(rules::AXIS_STOPPED, summary);
        }
        let verdict = Verdict::of(!stopped.is_empty());
        self.observer.probe(|| Probe {
            candidates,
            ..Probe::new(rules::AXIS_TESTS, Vec::new()).conclude(verdict, summary())
        });
    }

    fn report_climb(&mut self, other: &Obstacle, climbs: bool) {
        if !matches!(other.record.kind.class(), Class::STEP_X | Class::STEP_Z) {
            return;
        }
        self.observer.probe(|| {
            let name = self.room.label(other.id);
            let (verdict, why) = match climbs {
                true => (
                    Verdict::Hit,
                    format!("{name} is a step along this axis, so it is climbed"),
                ),
                false => (
                    Verdict::Rejected,
                    format!(
                        "{name} is a step, but is not met along the axis that it is climbed by"
                    ),
                ),
            };
            other.probe(self.room, rules::CLIMB_TEST, verdict, why)
        });
    }
}
