//! Where each record wants to go.

use glam::IVec3;

use super::bytes::{Behaviour, Class, Direction, Kind, Noted, State};
use super::carrying::CROWDED;
use super::geometry::Axes;
use super::pass::{Course, Turn};
use super::record::Record;
use super::room::KNIGHT;
use super::rules;
use super::{
    KEY_DROP, KEY_FIGHT, KEY_JUMP, KEY_PICK_UP, KEY_X_MINUS, KEY_X_PLUS, KEY_Z_MINUS, KEY_Z_PLUS,
};
use crate::engine::{Keys, Probe, Verdict};

/// The first of these that is held wins, so the knight never walks diagonally.
const WALKING_KEYS: [(Keys, Direction); 4] = [
    (KEY_Z_PLUS, Direction::Z_PLUS),
    (KEY_Z_MINUS, Direction::Z_MINUS),
    (KEY_X_MINUS, Direction::X_MINUS),
    (KEY_X_PLUS, Direction::X_PLUS),
];

pub(super) const JUMP_PASSES: u8 = 8;
pub(super) const HARMLESS_FALL_PASSES: u8 = 20;
const FIDGET_PASSES: u8 = 14;
const LEAST_REST_PASSES: u8 = 128;

/// A chaser aims this far past the knight's corner, along x and z.
const AIM_OFFSET: u8 = 2;
/// Nearer than this along z, a chaser aims again sooner.
const NEAR_DISTANCE: u8 = 14;
const NEAR_AIM_PASSES: u8 = 3;
const FAR_AIM_PASSES: u8 = 10;
/// From this far away a guard ignores the knight.
const PATROL_DISTANCE: u8 = 30;

/// The sword stays out, and then in, for this many passes.
const LUNGE_PASSES: u8 = 3;
/// A striker hits what is this far toward -x of its own box.
const STRIKE_REACH: i32 = 12;
const STRIKE_POINTS: u8 = 3;
/// The bit of a riser's `frame` that says it is up, and its frame then.
const RISEN: u8 = 0x40;
const RISEN_FRAME: u8 = 0x51;

impl Turn<'_> {
    /// Sets the direction and the axes of the move.
    pub(super) fn choose(&mut self, keys: Keys) {
        if self.room.first_pass {
            // With no direction bits, the step that gets tested is (+1, -2, -1).
            self.attempt.axes = Axes::all();
            return;
        }
        let want = if self.attempt.old.contains(State::IN_AIR) {
            Some(self.mover.heading)
        } else {
            self.attempt.work -= State::RIDING;
            self.behave(keys)
        };
        let Some(mut want) = want else { return };
        if !want.contains(Direction::RISING) {
            want = (want - Direction::UP) | Direction::DOWN;
        }
        (self.attempt.asked, self.attempt.go) = (want, want);
        self.attempt.axes = Axes::of(want);
        (self.observer).event(rules::BEHAVIOUR_ASKS, || {
            format!("asks to go {}", want.in_words())
        });
    }

    /// There is no direction if the behaviour has settled the move itself.
    fn behave(&mut self, keys: Keys) -> Option<Direction> {
        let dir = self.mover.dir;
        Some(match self.attempt.old.behaviour() {
            Behaviour::WALKING => self.walk(keys)?,
            Behaviour::JUMPING => self.rise(),
            _ if self.room.frozen => self.lie(),
            Behaviour::DRIFTING | Behaviour::DRIFTING_TOO => dir,
            Behaviour::BALL | Behaviour::GHOST if dir.intersects(Direction::LEVEL) => dir,
            Behaviour::BALL | Behaviour::GHOST => {
                Direction::X_MINUS | Direction::Z_PLUS | Direction::BOUNCE
            }
            Behaviour::HOVERING | Behaviour::HOVERING_TOO => Direction::RISING,
            Behaviour::GUARD_X => self.guard(patrol_along_x(dir)),
            Behaviour::GUARD_Z => self.guard(patrol_along_z(dir)),
            Behaviour::TROLL => {
                self.mover.kind -= Kind::HURTS;
                self.chase()
            }
            Behaviour::WRAITH => self.chase(),
            Behaviour::STRIKER => self.strike()?,
            Behaviour::RISER => self.rise_and_chase(),
            Behaviour::SLEEPER => self.sleep()?,
            _ => self.lie(),
        })
    }

    fn lie(&mut self) -> Direction {
        self.note();
        self.ridden().unwrap_or(self.mover.dir & Direction::BOUNCE)
    }

    /// Once a decoy is noted the original tests the behaviour in place of the kind.
    fn note(&mut self) {
        let (class, noted) = (self.mover.kind.class(), self.room.noted);
        let has_decoy = noted.contains(Noted::DECOY);
        let is_book = match has_decoy {
            true => self.mover.state.behaviour() == Behaviour::WRAITH,
            false => class == Class::BOOK,
        };
        if class == Class::DECOY && !has_decoy {
            (self.room.noted, self.room.decoy) = (noted | Noted::DECOY, Some(self.id));
            self.observer
                .event(rules::BEHAVIOUR_NOTES, || "is noted as the decoy".into());
        } else if !noted.contains(Noted::BOOK) && (is_book || class == Class::BOOK) {
            self.room.noted.set(Noted::BOOK, is_book);
            let (rule, text) = match (is_book, has_decoy) {
                (true, false) => (rules::BEHAVIOUR_NOTES, "is noted as the book"),
                (true, true) => (
                    rules::BEHAVIOUR_MISTAKES_BOOK,
                    "is taken for the book, by a bug of the game's while a decoy is noted",
                ),
                _ => (
                    rules::BEHAVIOUR_MISTAKES_BOOK,
                    "is not noted as the book, by a bug of the game's while a decoy is noted",
                ),
            };
            self.observer.event(rule, || text.into());
        }
    }

    fn strike(&mut self) -> Option<Direction> {
        let reach = self.mover.stepped(IVec3::NEG_X * STRIKE_REACH).bounds();
        let overlap = reach.overlap(self.knight().bounds());
        self.observer.probe(|| {
            let why = if overlap.meets() {
                "strikes the knight"
            } else {
                "the knight is out of its reach"
            };
            let probe = Probe::new(rules::STRIKE_TEST, vec![reach.shape()]);
            probe
                .conclude(Verdict::of(overlap.meets()), why)
                .with_margin(overlap.margin())
        });
        if !overlap.meets() {
            self.attempt.course = Course::Nothing;
            return None;
        }
        let id = self.id;
        self.hurt(STRIKE_POINTS, |room| {
            format!("being struck by {}", room.label(id))
        });
        Some(Direction::empty())
    }

    /// It aims at the decoy even if that has vanished since it was noted.
    fn rise_and_chase(&mut self) -> Direction {
        if self.mover.frame & RISEN == 0 {
            self.mover.frame += 1;
            if self.mover.frame & RISEN == 0 {
                return Direction::BOUNCE;
            }
            self.mover.frame = RISEN_FRAME;
        }
        let decoy = self
            .room
            .decoy
            .filter(|_| self.room.noted.contains(Noted::DECOY));
        let decoy = decoy.and_then(|id| self.room.actors.get(id)).copied();
        self.steer(decoy.unwrap_or(self.knight()));
        self.mover.heading
    }

    /// The book wakes it as a wraith. Until then it has no gravity, and its axes are those of `dir`.
    fn sleep(&mut self) -> Option<Direction> {
        if !self.room.noted.contains(Noted::BOOK) {
            self.attempt.axes = Axes::of(self.mover.dir);
            return None;
        }
        self.attempt.old = State::empty().with_behaviour(Behaviour::WRAITH);
        Some(self.chase())
    }

    fn knight(&self) -> Record {
        self.room.actors.get(KNIGHT).copied().unwrap_or(self.mover)
    }

    fn ridden(&self) -> Option<Direction> {
        let is_riding = self.attempt.old.contains(State::RIDING);
        is_riding.then_some(self.mover.dir)
    }

    fn walk(&mut self, keys: Keys) -> Option<Direction> {
        self.pay_for_fall();
        if keys == Keys::NONE {
            self.room.sword = false;
            self.fidget();
            return Some(self.ridden().unwrap_or(Direction::BOUNCE));
        }
        self.room.fidget = false;
        if self.handle(keys) {
            self.attempt.course = Course::OnlyRedraw;
            return None;
        }
        let held = WALKING_KEYS.iter().find(|(key, _)| keys.contains(*key));
        let want = held.map_or(Direction::BOUNCE, |(_, way)| *way);
        self.face(want);
        if keys.contains(KEY_FIGHT) && !keys.contains(KEY_JUMP) {
            return Some(self.lunge());
        }
        self.room.sword = false;
        Some(if keys.contains(KEY_JUMP) {
            self.jump(want)
        } else {
            want
        })
    }

    /// Says whether picking up or dropping has taken his turn, as it does even if it fails.
    fn handle(&mut self, keys: Keys) -> bool {
        if keys.contains(KEY_PICK_UP) {
            self.pick_up();
        } else if !keys.contains(KEY_DROP) {
            return false;
        } else if self.room.actors.iter().count() < CROWDED {
            self.drop_held();
        } else {
            self.observer.event(rules::DROP_CROWDED, || {
                "drops nothing, as the room has too many records".into()
            });
            return false;
        }
        true
    }

    fn lunge(&mut self) -> Direction {
        let want = match self.room.sword {
            true => Direction::empty(),
            false => Direction::toward(self.attempt.work.facing()),
        };
        if self.mover.count_down() {
            (self.room.sword, self.mover.timer) = (!self.room.sword, LUNGE_PASSES);
        }
        want
    }

    fn jump(&mut self, want: Direction) -> Direction {
        // Nothing checks that there is ground to jump from.
        let state = match want.intersects(Direction::LEVEL) {
            true => self.attempt.work,
            false => self.attempt.old,
        };
        self.attempt.work = state.with_behaviour(Behaviour::JUMPING);
        (self.mover.timer, self.mover.heading) = (JUMP_PASSES, want | Direction::LIFT);
        self.observer.event(rules::JUMP_STARTS, || "jumps".into());
        self.mover.heading
    }

    fn pay_for_fall(&mut self) {
        let passes = std::mem::take(&mut self.room.fall_count);
        if passes > HARMLESS_FALL_PASSES {
            self.hurt(passes - HARMLESS_FALL_PASSES, |_| {
                format!("a fall of {passes} passes, of which {HARMLESS_FALL_PASSES} are free,")
            });
        }
    }

    /// While the knight stands idle, `heading` is a countdown and not a direction.
    fn fidget(&mut self) {
        let mut clock = self.mover.heading.bits().wrapping_sub(1);
        if clock == 0 {
            self.room.fidget = !self.room.fidget;
            clock = match self.room.fidget {
                true => FIDGET_PASSES,
                false => LEAST_REST_PASSES | self.next_random(),
            };
        }
        self.mover.heading = Direction::from_bits_retain(clock);
    }

    fn next_random(&mut self) -> u8 {
        self.observer.event(rules::BEHAVIOUR_REST_IS_RANDOM, || {
            "the original times this rest by the Z80's refresh register; `random` stands in".into()
        });
        // A congruential generator that visits all 256 values.
        self.room.random = self.room.random.wrapping_mul(77).wrapping_add(43);
        self.room.random
    }

    /// A wall or a ceiling stops a jump's motion but not its count.
    fn rise(&mut self) -> Direction {
        if self.mover.count_down() {
            self.attempt.work = self.attempt.old.with_behaviour(Behaviour::WALKING);
            return Direction::BOUNCE;
        }
        self.room.sword = false;
        let want = self.mover.heading | Direction::LIFT;
        self.face(want);
        want
    }

    fn face(&mut self, want: Direction) {
        if !want.intersects(Direction::LEVEL) {
            return;
        }
        // The original starts again from the old state, which puts the riding bit back.
        let mut state = self.attempt.old;
        let to_the_right = want.intersects(Direction::X_PLUS | Direction::Z_MINUS);
        let to_the_viewer = want.intersects(Direction::X_MINUS | Direction::Z_MINUS);
        state.set(State::FACES_LEFT, !to_the_right);
        state.set(State::FACES_VIEWER, to_the_viewer);
        self.attempt.work = state;
    }

    fn chase(&mut self) -> Direction {
        self.steer(self.knight());
        self.face(self.mover.heading);
        self.mover.heading
    }

    fn guard(&mut self, patrol: Direction) -> Direction {
        let distance = self.steer(self.knight());
        if distance < PATROL_DISTANCE {
            return self.mover.heading;
        }
        self.observer.event(rules::BEHAVIOUR_PATROLS, || {
            let margin = rules::BEHAVIOUR_KNIGHT_IS_NEAR.margin(distance, PATROL_DISTANCE);
            format!("patrols: {margin}")
        });
        self.mover.timer = 1;
        patrol
    }

    /// Sets `heading`. Returns the goal's distance along it, or 0 between aims.
    fn steer(&mut self, goal: Record) -> u8 {
        if !self.mover.count_down() {
            self.mover.heading -= Direction::MANNER;
            return 0;
        }
        let toward = |goal: u8, own: u8, plus, minus| {
            let goal = goal.wrapping_add(AIM_OFFSET);
            (goal.abs_diff(own), if goal >= own { plus } else { minus })
        };
        let Self { mover, .. } = self;
        let (dx, x_way) = toward(goal.x, mover.x, Direction::X_PLUS, Direction::X_MINUS);
        let (dz, z_way) = toward(goal.z, mover.z, Direction::Z_PLUS, Direction::Z_MINUS);
        mover.heading = if dz >= dx { z_way } else { x_way };
        // The original looks at z here whichever axis won.
        mover.timer = match dz < NEAR_DISTANCE {
            true => NEAR_AIM_PASSES,
            false => FAR_AIM_PASSES,
        };
        dx.max(dz)
    }
}

/// Unlike a guard along z, this one keeps a direction that has only a bounce or rising bit.
fn patrol_along_x(dir: Direction) -> Direction {
    match dir & (Direction::ALONG_X | Direction::MANNER) {
        kept if kept.is_empty() => Direction::X_MINUS | Direction::BOUNCE,
        kept => kept,
    }
}

fn patrol_along_z(dir: Direction) -> Direction {
    match dir.intersects(Direction::ALONG_Z) {
        true => dir & (Direction::ALONG_Z | Direction::MANNER),
        false => Direction::Z_PLUS | Direction::BOUNCE,
    }
}
