//! Making what is left of a move, and the life of a fall, a climb or a coast.

use glam::IVec3;

use super::bytes::{Behaviour, Direction, State};
use super::geometry::Axes;
use super::pass::Turn;
use super::rules;

const CLIMB_PASSES: u8 = 3;

impl Turn<'_> {
    pub(super) fn commit(&mut self) {
        self.mover.state = self.attempt.work;
        if self.room.first_pass {
            return;
        }
        let step = match self.attempt.stays {
            true => IVec3::ZERO,
            false => self.step(),
        };
        self.mover = self.mover.moved_by(step);
        self.store_direction();

        let go = self.attempt.go;
        if self.attempt.axes.contains(Axes::Y) && go.contains(Direction::DOWN) {
            self.fall();
        } else if self.attempt.climbs {
            self.climb();
        } else if self.mover.state.contains(State::IN_AIR) {
            self.report_landing();
            match self.mover.count_down() {
                true => self.ground(),
                false => self.keep_going(go),
            }
        }
        if self.flight_was_stopped() {
            self.leave_air();
            self.observer.event(rules::FLIGHT_RETRIES, || {
                "no axis is left of its flight, so it takes its turn again".into()
            });
        }
    }

    /// Whether a move through the air lost all its axes, which earns another move at once.
    pub(super) fn flight_was_stopped(&self) -> bool {
        let was_in_air = self.attempt.old.contains(State::IN_AIR);
        was_in_air && self.attempt.axes.is_empty() && !self.room.first_pass
    }

    fn store_direction(&mut self) {
        let (state, go, carry) = (self.mover.state, self.attempt.go, self.room.carry);
        if !state.contains(State::IN_AIR) {
            self.mover.dir = go;
        }
        if !state.contains(State::RIDING) {
            return;
        }
        // Without a landing this reads whatever the last redraw counted. The original does too.
        self.mover.dir = carry.in_manner_of(go);
        if !self.attempt.has_carrier {
            self.observer.event(rules::RIDE_TAKES_LEFTOVER, || {
                format!("rides nothing, so its direction is the leftover in `carry`, {carry}")
            });
        }
    }

    fn fall(&mut self) {
        if !self.was_falling() {
            self.observer.event(rules::FALL_STARTS, || "falls".into());
        }
        self.mover.state |= State::IN_AIR;
        self.mover.timer = 1;
        if self.is_knight() {
            self.room.fall_count = self.room.fall_count.wrapping_add(1);
        }
        self.keep_going(self.attempt.go & (Direction::DOWN | Direction::MANNER));
    }

    fn climb(&mut self) {
        self.observer.event(rules::CLIMB_STARTS, || "climbs".into());
        self.mover.state |= State::IN_AIR;
        (self.mover.timer, self.mover.heading) = (CLIMB_PASSES, Direction::LIFT);
    }

    /// Sets the direction of the next pass in the air.
    fn keep_going(&mut self, way: Direction) {
        match self.mover.state.behaviour() {
            Behaviour::JUMPING => self.mover.heading = self.attempt.asked,
            // So a knight pushed on level ground moves for one pass only.
            Behaviour::WALKING if !self.attempt.axes.contains(Axes::Y) => self.ground(),
            _ => self.mover.heading = way,
        }
    }

    fn ground(&mut self) {
        self.leave_air();
        self.mover.heading = self.mover.dir;
    }

    fn leave_air(&mut self) {
        self.mover.state -= State::IN_AIR;
        self.mover.timer = 1;
    }

    /// Whether the move began in a straight fall. Only events depend on it.
    fn was_falling(&self) -> bool {
        let is_straight_down = self.mover.heading - Direction::MANNER == Direction::DOWN;
        self.attempt.old.contains(State::IN_AIR) && is_straight_down
    }

    fn report_landing(&mut self) {
        if self.was_falling() {
            self.observer.event(rules::FALL_LANDS, || "lands".into());
        }
    }
}
