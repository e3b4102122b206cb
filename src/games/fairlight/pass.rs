//! A pass, and the stages of each record's turn in it.

use super::bytes::{Direction, Kind, State};
use super::geometry::Axes;
use super::record::Record;
use super::room::{KNIGHT, Room};
use super::rules;
use super::stages;
use crate::engine::{ActorId, Keys, Observer, Stage, World};

/// Gives each record from the knight on its turn. Later turns see what earlier ones changed.
pub(super) fn run(room: &mut Room, keys: Keys, observer: &mut Observer) {
    if room.has_left_castle() {
        return;
    }
    room.use_and_select(keys, observer);
    // LIFE is tested only here, so the pass in which it runs out is finished, and food can save him.
    if room.life == 0 {
        room.skips_use = room.has_use_for_keys();
        return;
    }
    for id in (KNIGHT.0..room.actors.issued() as u16).map(ActorId) {
        let Some(&mover) = room
            .actors
            .get(id)
            .filter(|it| it.reason_to_skip().is_none())
        else {
            continue;
        };
        if let Some(behind) = Turn::new(room, observer, id, mover).take(keys) {
            return room.change_room(behind, observer);
        }
    }
    room.skips_use = false;
    if room.first_pass {
        observer.begin_stage(&stages::END_FIRST_PASS, None);
        (room.first_pass, room.skips_use) = (false, room.has_use_for_keys());
        observer.end_stage(|| room.snapshot());
    }
}

/// One record's turn.
pub(super) struct Turn<'a> {
    pub room: &'a mut Room,
    pub observer: &'a mut Observer,
    pub id: ActorId,
    /// The record itself, which is written back after each stage.
    pub mover: Record,
    pub attempt: Attempt,
    /// The last record that the mover made vanish.
    pub vanished: Option<ActorId>,
    /// The room that a door has let the knight into.
    pub exit: Option<u8>,
}

/// What the original keeps in scratch variables during a move.
pub(super) struct Attempt {
    /// The mover's state when the move began.
    pub old: State,
    /// The mover's kind when the move began.
    pub kind: Kind,
    /// The state to commit.
    pub work: State,
    /// The direction before any collision.
    pub asked: Direction,
    /// The direction as collisions have left it.
    pub go: Direction,
    pub axes: Axes,
    /// Whether the mover ran into a stair step.
    pub climbs: bool,
    /// Whether a landing in this move has set `carry`.
    pub has_carrier: bool,
    /// Whether the mover vanished, and stays where it is whatever axes are left.
    pub stays: bool,
    pub course: Course,
}

/// How much of a move follows its choice.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Course {
    Whole,
    /// Picking up or dropping takes the knight's whole turn.
    OnlyRedraw,
    Nothing,
}

impl Attempt {
    fn new(mover: &Record) -> Self {
        Self {
            old: mover.state,
            kind: mover.kind,
            work: mover.state,
            asked: Direction::empty(),
            go: Direction::empty(),
            axes: Axes::empty(),
            climbs: false,
            has_carrier: false,
            stays: false,
            course: Course::Whole,
        }
    }
}

impl<'a> Turn<'a> {
    fn new(room: &'a mut Room, observer: &'a mut Observer, id: ActorId, mover: Record) -> Self {
        Self {
            attempt: Attempt::new(&mover),
            vanished: None,
            exit: None,
            room,
            observer,
            id,
            mover,
        }
    }

    /// Gives the room that the knight has gone to, if he has.
    fn take(mut self, keys: Keys) -> Option<u8> {
        self.make_move(keys);
        let mut has_moved = true;
        // Landing costs no pass. The mover is on the ground now, so there is no third move.
        if self.exit.is_none() && self.flight_was_stopped() {
            has_moved = self.mover.reason_to_skip().is_none();
            if has_moved {
                self.attempt = Attempt::new(&self.mover);
                self.make_move(keys);
            }
        }
        let is_redrawn = has_moved && self.attempt.course != Course::Nothing && self.needs_redraw();
        for id in [is_redrawn.then_some(self.id), self.vanished]
            .into_iter()
            .flatten()
        {
            if self.exit.is_none() {
                self.stage(&stages::REDRAW, |turn| turn.redraw(id));
            }
        }
        self.exit
    }

    fn make_move(&mut self, keys: Keys) {
        self.stage(&stages::CHOOSE, |turn| turn.choose(keys));
        if self.attempt.course == Course::Whole {
            self.stage(&stages::COLLIDE, Self::collide);
            if self.exit.is_none() {
                self.stage(&stages::COMMIT, Self::commit);
            }
        }
    }

    fn stage(&mut self, stage: &'static Stage, run: impl FnOnce(&mut Self)) {
        self.observer.begin_stage(stage, Some(self.id));
        run(self);
        self.room.actors.store(self.id, self.mover);
        self.observer.end_stage(|| self.room.snapshot());
    }

    pub fn is_knight(&self) -> bool {
        self.id == KNIGHT
    }

    /// Takes points from the knight's LIFE, which stops at 0.
    pub fn hurt(&mut self, points: u8, cause: impl FnOnce(&Room) -> String) {
        self.room.life = self.room.life.saturating_sub(points);
        self.observer.event_on(Some(KNIGHT), rules::LIFE_LOST, || {
            format!("{} costs {points} LIFE", cause(self.room))
        });
    }
}
