//! Whether a door lets the knight through, and where it puts him.

use glam::IVec3;

use super::bytes::{Direction, Kind, Noted};
use super::castle::REMEMBERED;
use super::geometry::step_of;
use super::pass::Turn;
use super::record::Record;
use super::room::Room;
use super::rules;
use super::search::Obstacle;
use crate::engine::{Candidate, Margin, Probe, Rule, Verdict};

/// The room whose doors open only once the book has been noted in it.
const GUARDED_ROOM: u8 = 61;

/// Why a door stays shut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Refusal {
    Locked,
    WrongWay,
    Guarded,
    /// With the rule of the edge, and by how much that is out.
    Misfit(&'static Rule, i32),
    /// With the number of the thing that is where he would arrive.
    Blocked(usize),
}

/// One condition of passing.
struct Check {
    name: &'static str,
    refusal: Option<Refusal>,
    margin: Option<Margin>,
}

impl Check {
    fn new(name: &'static str, refusal: Option<Refusal>) -> Self {
        let margin = None;
        Self {
            name,
            refusal,
            margin,
        }
    }

    /// His two edges along an axis against the door's. The high one must be strictly inside.
    fn fit(rules: [&'static Rule; 2], axis: usize, knight: &Record, door: &Record) -> [Self; 2] {
        let (knight, door) = (knight.bounds(), door.bounds());
        let edge = |rule: &'static Rule, measured: i32, limit: i32, excess: i32| Self {
            margin: Some(rule.margin(measured, limit)),
            ..Self::new(
                rule.name,
                (excess > 0).then_some(Refusal::Misfit(rule, excess)),
            )
        };
        let [low, sill, high, lintel] =
            [knight.min, door.min, knight.max, door.max].map(|it| it[axis]);
        [
            edge(rules[0], low, sill, sill - low),
            edge(rules[1], high, lintel, high - lintel + 1),
        ]
    }

    fn candidate(&self) -> Candidate {
        let (verdict, reason) = match self.refusal {
            None => (Verdict::Hit, "passes"),
            Some(_) => (Verdict::Rejected, "fails"),
        };
        Candidate {
            margin: self.margin,
            ..Candidate::new(self.name, verdict, reason)
        }
    }
}

impl Room {
    /// Why a door would stop a knight who asks to go some way, if it would.
    pub fn refusal(&self, knight: &Record, asked: Direction, door: &Record) -> Option<Refusal> {
        self.door_checks(knight, asked, door)
            .iter()
            .find_map(|it| it.refusal)
    }

    /// All are judged from where he stood before the step, up to the first that needs the next room.
    fn door_checks(&self, knight: &Record, asked: Direction, door: &Record) -> Vec<Check> {
        let (way, has_key) = (
            door.door_way,
            self.held().is_some_and(|(_, it)| it.number == door.key()),
        );
        let mut checks = vec![
            Check::new(
                "its lock",
                (door.key() != 0 && !has_key).then_some(Refusal::Locked),
            ),
            Check::new(
                "his direction",
                (!way.intersects(asked)).then_some(Refusal::WrongWay),
            ),
        ];
        if self.room == GUARDED_ROOM {
            let refusal = (!self.noted.contains(Noted::BOOK)).then_some(Refusal::Guarded);
            checks.push(Check::new("the book", refusal));
        }
        if !way.intersects(Direction::ALONG_Y) {
            checks.extend(match way.intersects(Direction::ALONG_X) {
                true => Check::fit(
                    [rules::DOOR_FITS_LOW_Z_EDGE, rules::DOOR_FITS_HIGH_Z_EDGE],
                    2,
                    knight,
                    door,
                ),
                false => Check::fit(
                    [rules::DOOR_FITS_LOW_X_EDGE, rules::DOOR_FITS_HIGH_X_EDGE],
                    0,
                    knight,
                    door,
                ),
            });
            checks.extend(Check::fit(
                [rules::DOOR_FITS_FOOT, rules::DOOR_FITS_TOP],
                1,
                knight,
                door,
            ));
        }
        if self.castle.is_some() && checks.iter().all(|it| it.refusal.is_none()) {
            let blocker = self.blocker(&arrival(knight, door), door.behind());
            checks.push(Check::new("the far side", blocker.map(Refusal::Blocked)));
        }
        checks
    }

    /// The thing of another room that he would arrive in. Scenery and what hurts are not tested.
    fn blocker(&self, arrived: &Record, room: u8) -> Option<usize> {
        let castle = self.castle.as_deref()?;
        let things = self
            .things
            .iter()
            .take_while(|(number, _)| *number <= REMEMBERED);
        let mut there = things.filter(|(_, it)| it.room == room && !it.kind.contains(Kind::HURTS));
        there.find_map(|(number, it)| {
            let thing = castle.template(number)?.record.put_at([it.x, it.top, it.z]);
            arrived
                .bounds()
                .overlap(thing.bounds())
                .meets()
                .then_some(number)
        })
    }
}

/// The knight as a door puts him in the next room. Across the way he keeps his place in the door.
pub(super) fn arrival(knight: &Record, door: &Record) -> Record {
    let given = IVec3::new(
        door.timer.into(),
        door.weight.bits().into(),
        door.heading.bits().into(),
    );
    let (way, mut place) = (
        step_of(door.door_way),
        given + knight.place() - door.place(),
    );
    match (way.y, way.x, way.z) {
        (1.., ..) => place.y = given.y + knight.size().y,
        (..=-1, ..) => place.y = given.y,
        (_, 1.., _) => place.x = given.x,
        (_, ..=-1, _) => place.x = given.x - knight.size().x,
        (.., 1..) => place.z = given.z,
        _ => place.z = given.z - knight.size().z,
    }
    knight.stepped(place - knight.place())
}

impl Turn<'_> {
    /// Says whether he goes through.
    pub(super) fn try_door(&mut self, door: &Obstacle) -> bool {
        if !self.is_knight() {
            return false;
        }
        let checks = self
            .room
            .door_checks(&self.mover, self.attempt.asked, &door.record);
        let failed = checks.iter().find(|check| check.refusal.is_some());
        let (behind, is_castle) = (door.record.behind(), self.room.castle.is_some());
        let summary = || {
            let name = self.room.label(door.id);
            match failed.map(|it| (it.name, it.refusal)) {
                Some((_, Some(Refusal::Locked))) => format!("{name} is LOCKED"),
                Some((_, Some(Refusal::Blocked(_)))) => {
                    format!("{name} is BLOCKED on the far side")
                }
                Some((check, _)) => format!("{name} stays shut because of {check}"),
                None if is_castle => format!("goes through {name}"),
                None => format!(
                    "{name} would lead to room {behind}, but this scene is one room, so it blocks"
                ),
            }
        };
        self.observer.probe(|| {
            let verdict = failed.map_or(Verdict::Hit, |_| Verdict::Rejected);
            let probe = Probe::new(rules::DOOR_TEST, vec![door.record.bounds().shape()]);
            let mut probe = probe
                .conclude(verdict, summary())
                .with_margin(failed.and_then(|it| it.margin));
            probe.candidates = checks.iter().map(Check::candidate).collect();
            probe
                .candidates
                .push(door.candidate(self.room, verdict, "the door"));
            probe
        });
        let rule = match failed {
            None if is_castle => rules::DOOR_LEADS_ON,
            None => rules::DOOR_NOT_MODELLED,
            // He only brushes past it.
            Some(_) if !door.record.door_way.intersects(self.attempt.asked) => return false,
            Some(_) => rules::DOOR_REFUSES,
        };
        self.observer.event(rule, summary);
        if rule == rules::DOOR_LEADS_ON {
            // There is no commit, so a jump or a fall goes on in the next room.
            self.mover = arrival(&self.mover, &door.record).with_sprite_moved(self.mover.place());
            (self.mover.state, self.exit) = (self.attempt.work, Some(behind));
        }
        self.exit.is_some()
    }
}
