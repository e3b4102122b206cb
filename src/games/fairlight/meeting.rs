//! What two records do to each other when their boxes meet.

use super::bytes::{Behaviour, Class, Direction, Kind, Noted, State};
use super::pass::Turn;
use super::room::{KNIGHT, Room};
use super::rules;
use super::search::Obstacle;
use crate::engine::ActorId;

const HURT_POINTS: u8 = 10;
const FIGHTER_POINTS: u8 = 1;

/// How a move goes on after a meeting.
pub(super) enum Outcome {
    Blocked,
    /// The move is committed with the mover where it was.
    MoverVanished,
}

impl Turn<'_> {
    /// Runs at every hit of anything but a door, so perhaps several times in a turn.
    pub(super) fn meet(&mut self, other: &mut Obstacle) -> Outcome {
        let (mover_id, other_id) = (self.id, other.id);
        let (kind, other_kind) = (self.attempt.kind, other.record.kind);
        let meets_knight = other_id == KNIGHT;

        if kind.contains(Kind::HURTS) && (meets_knight || self.room.first_pass) {
            if !self.room.first_pass {
                self.hurt(HURT_POINTS, |room| {
                    format!("being hit by {}", room.label(mover_id))
                });
            }
            if !other.record.is_still() {
                other.record.state |= State::RIDING;
                other.record.dir = Direction::LIFT;
                self.hide_mover("knocking", other_id);
                return Outcome::MoverVanished;
            }
        }
        if self.is_knight() && other_kind.contains(Kind::HURTS) {
            self.hurt(HURT_POINTS, |room| {
                format!("touching {}", room.label(other_id))
            });
            self.hide_other(other);
            return Outcome::Blocked;
        }
        let knight_meets_fighter = self.is_knight() && other_kind.contains(Kind::FIGHTER);
        let is_fight = kind.contains(Kind::FIGHTER) && (meets_knight || knight_meets_fighter);
        if is_fight && self.is_knight() && self.room.sword {
            if other_kind.contains(Kind::MORTAL) && self.wound(other) {
                return Outcome::Blocked;
            }
        } else if is_fight {
            let fighter = if meets_knight { mover_id } else { other_id };
            self.hurt(FIGHTER_POINTS, |room| {
                format!("touching {}", room.label(fighter))
            });
        }

        let is_ghost = self.attempt.work.behaviour() == Behaviour::GHOST;
        let is_bane = matches!(kind.class(), Class::POTION | Class::BANE);
        if is_ghost && other_kind.contains(Kind::PORTABLE) {
            self.take_away(other);
        } else if is_bane && other.record.state.behaviour() == Behaviour::WRAITH {
            self.take_away(other);
            self.hide_mover("destroying", other_id);
            self.room.note_gone(&self.mover, self.observer);
        } else if other_kind.class() == Class::PIT {
            self.hide_mover("falling into", other_id);
            if self.is_knight() {
                self.hurt(self.room.life, |_| "the pit".into());
            }
            return Outcome::MoverVanished;
        } else if self.attempt.work.behaviour() == Behaviour::RISER
            && other_kind.class() == Class::DECOY
        {
            self.take_away(other);
            self.room.noted = Noted::empty();
        }
        Outcome::Blocked
    }

    /// Says whether that was its last strike.
    fn wound(&mut self, other: &mut Obstacle) -> bool {
        let strikes = self.room.strikes_of(other.id);
        *strikes = strikes.wrapping_sub(1);
        let left = *strikes;
        self.observer.event(rules::MEETING_STRIKES, || {
            format!(
                "strikes {}, which has {left} left to take",
                self.room.label(other.id)
            )
        });
        match other.record.state.behaviour() {
            _ if left != 0 => return false,
            // A guard leaves his helmet.
            Behaviour::GUARD_X | Behaviour::GUARD_Z | Behaviour::RISER => {
                let helmet = &mut other.record;
                (helmet.kind, helmet.state) = (Kind::FIGHTER | Kind::PORTABLE, State::RIDING);
                (helmet.dir, self.vanished) = (Direction::LIFT, Some(other.id));
            }
            _ => self.hide_other(other),
        }
        true
    }

    /// Unlike what is only hidden, it is not back on the next visit.
    fn take_away(&mut self, other: &mut Obstacle) {
        self.hide_other(other);
        self.room.note_gone(&other.record, self.observer);
    }

    fn hide_mover(&mut self, doing: &str, other: ActorId) {
        self.mover.hide();
        self.observer.event(rules::MEETING_VANISHES, || {
            format!("vanishes on {doing} {}", self.room.label(other))
        });
    }

    fn hide_other(&mut self, other: &mut Obstacle) {
        other.record.hide();
        self.vanished = Some(other.id);
        self.observer.event(rules::MEETING_MAKES_VANISH, || {
            format!("makes {} vanish", self.room.label(other.id))
        });
    }
}

impl Room {
    /// The last five fighters have a counter each, hidden ones too, and the rest share one.
    fn strikes_of(&mut self, id: ActorId) -> &mut u8 {
        let later = self
            .actors
            .iter()
            .filter(|(other, it)| *other > id && it.kind.contains(Kind::FIGHTER));
        let index = later.count().min(self.strikes.len() - 1);
        &mut self.strikes[index]
    }
}
