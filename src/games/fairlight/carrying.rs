//! The knight's five places: picking up, dropping, using and selecting.

use glam::IVec3;

use super::bytes::{Class, Direction, Kind, Noted, State, Weight};
use super::pass::Turn;
use super::record::Record;
use super::room::{FULL_LIFE, KNIGHT, Room};
use super::search::Obstacle;
use super::stages;
use super::{KEY_PLACES, KEY_USE, rules, view};
use crate::engine::{ActorId, Keys, Observer, Probe, Verdict, World};

/// How far ahead of himself he looks for something to pick up.
const REACH: i32 = 4;
/// He carries less than this.
pub(super) const TOO_HEAVY: u16 = 8;
/// From this many records on, the drop keys are passed over.
pub(super) const CROWDED: usize = 46;
const FOOD_POINTS: u8 = 10;

impl Room {
    /// The record in the selected place.
    pub fn held(&self) -> Option<(ActorId, &Record)> {
        let id = (*self.places.as_slice().get(usize::from(self.selected))?)?;
        Some((id, self.actors.get(id)?))
    }

    /// What he carries, each with its place.
    pub fn carried(&self) -> impl Iterator<Item = (usize, ActorId, &Record)> {
        let places = self.places.iter().enumerate();
        places.filter_map(|(place, id)| Some((place, (*id)?, self.actors.get((*id)?)?)))
    }

    /// The box in which he looks for something to pick up, and what he finds there.
    pub fn within_reach(&self, knight: &Record) -> (Record, Option<Obstacle>) {
        let hand = knight.stepped(knight.state.facing() * REACH);
        let found = self
            .met_by(&hand)
            .find(|it| it.record.kind.contains(Kind::PORTABLE));
        (hand, found)
    }

    /// The records other than the knight that a box meets, the last first.
    pub fn met_by(&self, tried: &Record) -> impl Iterator<Item = Obstacle> {
        let bounds = tried.bounds();
        let met = self
            .obstacles()
            .rev()
            .filter(move |(_, it)| bounds.overlap(it.bounds()).meets());
        met.map(|(id, &record)| Obstacle { id, record })
    }

    /// Whether the use key would give him LIFE before the next pass tests it.
    pub fn can_revive(&self) -> bool {
        let heals = |(_, it): (_, &Record)| matches!(it.kind.class(), Class::FOOD | Class::POTION);
        !self.skips_use && self.held().is_some_and(heals)
    }

    /// A use that works skips the select keys.
    pub fn use_and_select(&mut self, keys: Keys, observer: &mut Observer) {
        let place = KEY_PLACES.iter().position(|key| keys.contains(*key));
        if !keys.contains(KEY_USE) && (self.skips_use || place.is_none()) {
            return;
        }
        observer.begin_stage(&stages::USE, Some(KNIGHT));
        if self.skips_use {
            observer.event(rules::USE_GOES_UNREAD, || {
                "the use key is not read before this pass".into()
            });
            return observer.end_stage(|| self.snapshot());
        }
        let used = keys
            .contains(KEY_USE)
            .then(|| self.use_held(observer))
            .flatten();
        if let Some(place) = place.filter(|_| used.is_none()) {
            self.selected = place as u8;
        }
        observer.end_stage(|| self.snapshot());
        if let (Some(Class::SCROLL), Some(castle)) = (used, self.castle.0.clone()) {
            let (room, mut knight) = castle.home;
            knight.state = self.actors.get(KNIGHT).map_or(knight.state, |it| it.state);
            self.actors.store(KNIGHT, knight);
            self.change_room(room, observer);
        }
    }

    /// The record stays, hidden, and `load` is not lessened.
    fn use_held(&mut self, observer: &mut Observer) -> Option<Class> {
        let Some((id, class)) = self.held().map(|(id, it)| (id, it.kind.class())) else {
            observer.event(rules::USE_DOES_NOTHING, || {
                "has nothing in the selected place to use".into()
            });
            return None;
        };
        let effect = match class {
            Class::FOOD => {
                self.life = self.life.saturating_add(FOOD_POINTS).min(FULL_LIFE);
                "which gives 10 LIFE"
            }
            Class::CHARM => {
                self.frozen = true;
                "which freezes the creatures"
            }
            Class::POTION => {
                self.life = FULL_LIFE;
                "which gives back all LIFE"
            }
            Class::SCROLL if self.castle.is_some() => "which takes him to another room",
            _ => {
                observer.event(rules::USE_DOES_NOTHING, || {
                    format!("has no use for {}", self.label(id))
                });
                return None;
            }
        };
        observer.event(rules::USE_WORKS, || {
            format!("uses {}, {effect}", self.label(id))
        });
        self.set_held(None);
        Some(class)
    }

    fn set_held(&mut self, id: Option<ActorId>) {
        if let Some(place) = self.places.get_mut(usize::from(self.selected)) {
            *place = id;
        }
    }
}

impl Turn<'_> {
    pub(super) fn pick_up(&mut self) {
        if let Some((id, _)) = self.room.held() {
            return self.observer.event(rules::PICK_UP_PLACE_TAKEN, || {
                format!(
                    "picks nothing up, as the selected place holds {}",
                    self.room.label(id)
                )
            });
        }
        let (hand, found) = self.room.within_reach(&self.mover);
        let probe = |verdict, why: String| {
            Probe::new(rules::PICK_UP_TEST, vec![hand.bounds().shape()]).conclude(verdict, why)
        };
        let Some(mut thing) = found else {
            self.observer.probe(|| {
                let mut probe = probe(
                    Verdict::Miss,
                    "nothing within reach can be picked up".into(),
                );
                let met = self.room.met_by(&hand);
                probe.candidates.extend(met.map(|it| {
                    it.candidate(self.room, Verdict::Rejected, "it cannot be picked up")
                }));
                probe
            });
            return self.observer.event(rules::PICK_UP_FINDS_NOTHING, || {
                "finds nothing to pick up".into()
            });
        };
        let load = u16::from(self.room.load) + u16::from(thing.record.weight.mass());
        let (verdict, rule, outcome) = match load < TOO_HEAVY {
            true => (Verdict::Hit, rules::PICK_UP_TAKES, "is picked up"),
            false => (Verdict::Rejected, rules::PICK_UP_TOO_HEAVY, "is TOO HEAVY"),
        };
        let summary = || format!("{} {outcome}", self.room.label(thing.id));
        self.observer.probe(|| Probe {
            candidates: vec![thing.candidate(self.room, verdict, outcome)],
            ..probe(verdict, summary())
                .with_margin(rules::PICK_UP_LIGHT_ENOUGH.margin(load, TOO_HEAVY))
        });
        self.observer.event(rule, summary);
        if verdict == Verdict::Hit {
            (self.room.load, self.room.noted) = (load as u8, Noted::empty());
            self.room.set_held(Some(thing.id));
            thing.record.hide();
            thing.record.state -= State::IN_AIR;
            self.room.actors.store(thing.id, thing.record);
            self.room.note_gone(&thing.record, self.observer);
            self.vanished = Some(thing.id);
        }
    }

    pub(super) fn drop_held(&mut self) {
        let Some((id, &carried)) = self.room.held() else {
            return self.observer.event(rules::DROP_HAS_NOTHING, || {
                "has nothing in the selected place to drop".into()
            });
        };
        let (knight, way) = (self.mover, self.mover.state.facing());
        let beside = knight.size() * way.max(IVec3::ZERO) + carried.size() * way.min(IVec3::ZERO);
        let mut thing = carried.stepped(knight.place() + beside - carried.place());
        let blocker = self.room.met_by(&thing).next();
        let summary = || match &blocker {
            Some(it) => format!(
                "{} is BLOCKED by {}",
                self.room.label(id),
                self.room.label(it.id)
            ),
            None => format!("drops {}", self.room.label(id)),
        };
        self.observer.probe(|| {
            let probe = Probe::new(rules::DROP_TEST, vec![thing.bounds().shape()]);
            let mut probe = probe.conclude(Verdict::of(blocker.is_some()), summary());
            probe.candidates.extend(
                blocker
                    .as_ref()
                    .map(|it| it.met_by(self.room, thing.bounds())),
            );
            probe.margin = probe.candidates.first().and_then(|it| it.margin);
            probe
        });
        if blocker.is_some() {
            return self.observer.event(rules::DROP_BLOCKED, summary);
        }
        self.observer.event(rules::DROP_LETS_GO, summary);
        self.room.set_held(None);
        self.room.load = self.room.load.wrapping_sub(thing.weight.mass());
        thing = thing.with_sprite_moved(carried.place());
        thing.weight -= Weight::HIDDEN;
        thing.state |= State::RIDING;
        thing.dir = Direction::LIFT;
        self.room.actors.store(id, thing);
        self.room.note_dropped(&thing, self.observer);
    }
}

/// What is in each place that holds anything, and which place is selected.
pub(super) fn places_in_words(room: &Room) -> String {
    let held = (1..)
        .zip(room.places)
        .filter_map(|(number, id)| Some(format!("{} in {number}", view::name(room, id?))));
    let held = match Vec::from_iter(held).join(", ") {
        none if none.is_empty() => "nothing".into(),
        held => held,
    };
    format!("{held} (place {} selected)", usize::from(room.selected) + 1)
}
