//! What two records do to each other when their boxes meet.

use super::bytes::{Behaviour, Class, Direction, Kind, State};
use super::pass::Turn;
use super::room::KNIGHT;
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
        if kind.contains(Kind::FIGHTER) && (meets_knight || knight_meets_fighter) {
            let fighter = if meets_knight { mover_id } else { other_id };
            self.hurt(FIGHTER_POINTS, |room| {
                format!("touching {}", room.label(fighter))
            });
        }

        let is_ghost = self.attempt.work.behaviour() == Behaviour::GHOST;
        let is_bane = matches!(kind.class(), Class::WRAITH_BANE | Class::WRAITH_BANE_TOO);
        if is_ghost && other_kind.contains(Kind::PORTABLE) {
            self.hide_other(other);
        } else if is_bane && other.record.state.behaviour() == Behaviour::WRAITH {
            self.hide_other(other);
            self.hide_mover("destroying", other_id);
        } else if other_kind.class() == Class::PIT {
            self.hide_mover("falling into", other_id);
            if self.is_knight() {
                self.hurt(self.room.life, |_| "the pit".into());
            }
            return Outcome::MoverVanished;
        }
        Outcome::Blocked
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
