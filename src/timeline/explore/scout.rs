//! Plays one burst, and brings back whatever the search does not have yet.

use glam::Vec3;

use super::Exploration;
use super::archive::{Cell, Key};
use super::burst::Pilot;
use super::quarry::Quarry;
use super::sighting::{Mishap, Sighting};
use super::trail::{Arrival, Trail};
use super::walker::{End, Walker};
use crate::engine::Posture;
use crate::timeline::replay::Playhead;

/// A state that is to be played on from, with the way there.
#[derive(Clone)]
pub(super) struct Outset {
    pub state: Playhead,
    pub way: Arrival,
}

pub(super) struct Visit {
    pub key: Key,
    pub feet: Vec3,
    pub cell: Cell,
    pub is_clipped: bool,
}

#[derive(Default)]
pub(super) struct Haul {
    pub updates: usize,
    pub visits: Vec<Visit>,
    pub landmarks: Vec<(usize, Arrival)>,
    pub moves: Vec<(Key, Key)>,
    pub sightings: Vec<(Mishap, Sighting)>,
    /// Whether he came to a place or a landmark for the first time.
    pub is_novel: bool,
    /// The way to the quarry, if he met it.
    pub catch: Option<Trail>,
    /// The states that were asked for, as far as he got.
    pub forks: Vec<Outset>,
    pub new_level: Option<Playhead>,
}

impl Exploration {
    /// `forks` are the updates from the start at which states are wanted, in rising order.
    pub(super) fn scout<P: Pilot>(
        &self,
        outset: Outset,
        quarry: Option<&Quarry>,
        forks: &[usize],
        pilot: impl FnOnce(&mut Walker) -> P,
    ) -> Haul {
        let mut walker = Walker::new(&self.setting, &self.atlas, outset.state).watching_clips();
        walker = quarry
            .into_iter()
            .fold(walker, |walker, it| it.equip(walker));
        let (mut haul, mut pilot, mut is_clipped) =
            (Haul::default(), pilot(&mut walker), outset.way.is_clipped);
        let mut place = Key::of(&self.setting, walker.area.level, walker.stance.feet);
        let mut is_settling = walker.updates() == 0 && walker.stance.posture == Posture::Busy;
        while walker.end.is_none()
            && haul.catch.is_none()
            && let Some(input) = pilot.next(&walker)
        {
            walker.step(input);
            // Its leg is filled in once it is known how much of the burst is of use.
            let trail = Trail {
                leg: None,
                updates: walker.updates(),
            };
            if let Some((mishap, sighting)) = Sighting::of(&walker, &trail, is_clipped) {
                haul.sightings.push((mishap, sighting));
            }
            if walker.clip.is_some() && quarry.is_some_and(|it| it.is_lost(&walker)) {
                break;
            }
            is_clipped |= walker.clip.is_some();
            let way = Arrival { trail, is_clipped };
            if quarry.is_some_and(|it| it.is_met(&walker)) {
                haul.catch = Some(way.trail.clone());
            }
            if forks.get(haul.forks.len()) == Some(&way.trail.updates) {
                haul.forks.push(Outset {
                    state: walker.playhead.clone(),
                    way: way.clone(),
                });
            }
            if walker.end.is_none() && walker.stance.posture != Posture::Busy {
                let here = self.note_visit(&walker, &way, &mut haul);
                let before = std::mem::replace(&mut place, here);
                if before != here && !is_clipped && !self.archive.has_move(before, here) {
                    haul.moves.push((before, here));
                }
                // Where he lands from the start is as much home as the start is.
                if std::mem::take(&mut is_settling) && !is_clipped {
                    haul.moves.push((here, before));
                }
            }
        }
        haul.updates = walker.inputs.len();
        let last = haul.trails().map(|it| it.updates).max();
        if let Some(used) = last.map(|it| it - outset.way.trail.updates) {
            let whole = outset.way.trail.then(&walker.inputs[..used]);
            haul.trails().for_each(|it| *it = whole.up_to(it.updates));
        }
        haul.new_level = (walker.end == Some(End::NewLevel)).then_some(walker.playhead);
        haul
    }

    fn note_visit(&self, walker: &Walker, way: &Arrival, haul: &mut Haul) -> Key {
        let (stance, merit) = (&walker.stance, way.merit());
        let key = Key::of(&self.setting, walker.area.level, stance.feet);
        let slot = self.archive.slot_of(&self.setting, key, stance);
        let is_repeat = |it: &Visit| (it.key, it.cell.slot) == (key, slot);
        if !haul.visits.iter().rev().any(is_repeat) && self.archive.is_news(key, slot, merit) {
            haul.is_novel |= self.archive.id(key).is_none();
            let cell = Cell {
                slot,
                trail: way.trail.clone(),
                state: Some(walker.playhead.clone()),
            };
            haul.visits.push(Visit {
                key,
                feet: stance.feet,
                cell,
                is_clipped: way.is_clipped,
            });
        }
        if stance.posture == Posture::Standing {
            for landmark in walker.area.landmarks(stance) {
                if self.atlas.is_news(landmark, merit)
                    && !haul.landmarks.iter().rev().any(|it| it.0 == landmark)
                {
                    haul.is_novel |= self.atlas.arrivals[landmark].is_none();
                    haul.landmarks.push((landmark, way.clone()));
                }
            }
        }
        key
    }
}

impl Haul {
    fn trails(&mut self) -> impl Iterator<Item = &mut Trail> {
        let visits = self.visits.iter_mut().map(|it| &mut it.cell.trail);
        visits
            .chain(self.landmarks.iter_mut().map(|it| &mut it.1.trail))
            .chain(self.sightings.iter_mut().map(|it| &mut it.1.trail))
            .chain(self.forks.iter_mut().map(|it| &mut it.way.trail))
            .chain(&mut self.catch)
    }
}
