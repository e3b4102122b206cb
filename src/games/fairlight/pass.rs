//! A pass, and the stages of each record's turn in it.

use super::bytes::{Direction, Kind, State};
use super::geometry::Axes;
use super::record::Record;
use super::room::{KNIGHT, Room};
use super::rules;
use crate::engine::{ActorId, Keys, Observer, Stage, World, stages};

stages! {
    CHOOSE "choose" "The keys, the behaviour or a flight under way picks a direction, and gravity is added."
    COLLIDE "collide" "The step is tried against every box. Each one met takes axes out of the move, and may be climbed, ridden or pushed."
    COMMIT "commit" "What is left of the step is made, and a fall, climb or coast begins, goes on or ends."
    REDRAW "redraw" "Drawing counts the sprites behind this one, in the byte that riders read as a direction."
    END_FIRST_PASS "end first pass" "The room's first pass is over; from the next one things move."
}

/// Gives each record from the knight on its turn. Later turns see what earlier ones changed.
pub(super) fn run(room: &mut Room, keys: Keys, observer: &mut Observer) {
    // LIFE is tested only here, so the pass in which it runs out is finished.
    if room.life == 0 {
        return;
    }
    for id in (KNIGHT.0..room.actors.issued() as u16).map(ActorId) {
        let Some(&mover) = room.actors.get(id) else {
            continue;
        };
        if mover.reason_to_skip().is_none() {
            Turn::new(room, observer, id, mover).take(keys);
        }
    }
    if room.first_pass {
        observer.begin_stage(&END_FIRST_PASS, None);
        room.first_pass = false;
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
        }
    }
}

impl<'a> Turn<'a> {
    fn new(room: &'a mut Room, observer: &'a mut Observer, id: ActorId, mover: Record) -> Self {
        Self {
            attempt: Attempt::new(&mover),
            vanished: None,
            room,
            observer,
            id,
            mover,
        }
    }

    fn take(mut self, keys: Keys) {
        self.make_move(keys);
        let mut has_moved = true;
        // Landing costs no pass. The mover is on the ground now, so there is no third move.
        if self.flight_was_stopped() {
            has_moved = self.mover.reason_to_skip().is_none();
            if has_moved {
                self.attempt = Attempt::new(&self.mover);
                self.make_move(keys);
            }
        }
        let redrawn = [
            (has_moved && self.needs_redraw()).then_some(self.id),
            self.vanished,
        ];
        for id in redrawn.into_iter().flatten() {
            self.stage(&REDRAW, |turn| turn.redraw(id));
        }
    }

    fn make_move(&mut self, keys: Keys) {
        self.stage(&CHOOSE, |turn| turn.choose(keys));
        self.stage(&COLLIDE, Self::collide);
        self.stage(&COMMIT, Self::commit);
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
