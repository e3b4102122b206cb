//! The search itself: rounds of bursts, played side by side and taken in one by one, in order.
//!
//! No burst sees what another of its round finds, so the number of threads changes nothing.

use fastrand::Rng;
use rayon::prelude::*;

use super::Exploration;
use super::archive::{Cell, Key, PlaceId, Slot};
use super::atlas::level_of;
use super::burst::Burst;
use super::quarry::Quarry;
use super::scout::{Haul, Outset};
use super::trail::{Arrival, Trail};
use crate::engine::Posture;
use crate::timeline::replay::Playhead;

/// A round has a burst for every so many places, within these bounds.
const PLACES_TO_A_BURST: usize = 24;
const BURSTS: [usize; 2] = [48, 1024];
/// One burst in so many is from one of so many of the highest places.
const CLIMBERS: usize = 4;
const HIGHEST: usize = 32;
/// Half of a place's first bursts are from its earliest state, which keeps the times true.
const FIRST_TRIES: u32 = 20;

/// How much later a place comes up again after a burst that found nothing, if floor that he has not
/// reached is near. A new place is first due at the beats that it lies from the start.
pub(super) const USUAL_DELAY: u32 = 4;
/// It waits this many times as long with no such floor near, again behind a clip, and again if its
/// state had to be played anew.
const DULL: u32 = 4;

struct Trip {
    haul: Haul,
    /// How many tiles over him some floor lay that he has not reached.
    lure_rise: Option<f32>,
    /// The slot and the state that had to be played again.
    replayed: Option<(Slot, Playhead)>,
}

impl Exploration {
    /// Plays one round. Returns its updates, and the shortest way to the quarry that it found.
    pub(super) fn round(&mut self, quarry: Option<&Quarry>) -> (u64, Option<Trail>) {
        let count =
            (self.archive.places.node_count() / PLACES_TO_A_BURST).clamp(BURSTS[0], BURSTS[1]);
        let climbers = if quarry.is_none() && self.atlas.areas.len() == 1 {
            self.climbers(count / CLIMBERS)
        } else {
            Vec::new()
        };
        let picks = self.archive.pick(count - climbers.len());
        let sources = picks
            .iter()
            .cycle()
            .take(count - climbers.len())
            .chain(&climbers);
        let sources = Vec::from_iter(sources.map(|it| (*it, self.random.u64(..))));

        let spent = std::mem::take(&mut self.spent);
        let play =
            |&(place, seed): &(PlaceId, u64)| self.trip(place, quarry, &mut Rng::with_seed(seed));
        // Freeing the last round's states takes long enough to be worth sharing out too.
        let (trips, ()) = rayon::join(
            || {
                sources
                    .par_iter()
                    .with_max_len(1)
                    .map(play)
                    .collect::<Vec<_>>()
            },
            || drop(spent),
        );

        let (mut updates, mut catch, mut delays) = (0, None::<Trail>, Vec::new());
        for ((id, _), mut trip) in sources.into_iter().zip(trips) {
            let place = &mut self.archive.places[id];
            place.tries += 1;

            updates += trip.haul.updates as u64;
            let mut delay = match (trip.haul.is_novel, trip.lure_rise) {
                (true, _) => 1,
                (_, Some(0.5..)) => USUAL_DELAY / 2,
                (_, Some(_)) => USUAL_DELAY,
                (_, None) => USUAL_DELAY * DULL * if place.is_clipped { DULL } else { 1 },
            };
            if let Some((slot, state)) = trip.replayed {
                updates += (state.frame - self.setting.start.frame) as u64;
                delay *= DULL;
                self.archive.restore(id, slot, state);
            }
            delays.push(delay);
            catch = catch
                .into_iter()
                .chain(trip.haul.catch.take())
                .min_by_key(|it| it.updates);

            self.take_in(trip.haul, quarry);
        }
        for (id, delay) in picks.into_iter().zip(delays) {
            self.archive.put_back(id, delay);
        }
        self.archive.thin();
        (updates, catch)
    }

    /// Some of the highest places, while there is floor above them all. Height is what is hard to
    /// gain, and the way up can be a sliver that no tile lies on.
    fn climbers(&mut self, count: usize) -> Vec<PlaceId> {
        let highest = Vec::from_iter(self.archive.highest().take(HIGHEST));
        let place = &self.archive.places[highest[0]];
        let top = self.atlas.area(place.key.0).map_or(f32::MIN, |it| it.top);
        let has_more = top > place.feet.dot(self.setting.plane.up) + self.setting.roaming.tile;
        let climber = |_| highest[(self.random.f32().powi(2) * highest.len() as f32) as usize];
        (0..count).filter(|_| has_more).map(climber).collect()
    }

    fn trip(&self, id: PlaceId, quarry: Option<&Quarry>, random: &mut Rng) -> Trip {
        let place = &self.archive.places[id];
        let earliest = (0..place.cells.len()).min_by_key(|it| place.cells[*it].trail.updates);
        let first = earliest
            .filter(|_| place.tries < FIRST_TRIES && random.bool())
            .unwrap_or_else(|| random.usize(..place.cells.len()));
        let first = best_equipped(&place.cells, random).unwrap_or(first);
        let mut cells = place
            .cells
            .iter()
            .cycle()
            .skip(first)
            .take(place.cells.len());
        let cell = cells
            .find(|it| it.state.is_some())
            .unwrap_or(&place.cells[first]);
        let state = cell
            .state
            .clone()
            .unwrap_or_else(|| self.setting.play(&cell.trail.inputs()));
        let replayed = cell.state.is_none().then(|| (cell.slot, state.clone()));
        let way = Arrival {
            trail: cell.trail.clone(),
            is_clipped: place.is_clipped,
        };
        let mut lure_rise = None;
        let haul = self.scout(Outset { state, way }, quarry, &[], |walker| {
            // Few conditions are met only by dying, and that is slow.
            walker.lingers &= random.f32() < 0.1;
            let lure = walker.lure(place.is_clipped, random);
            lure_rise = lure.map(|it| {
                (it - walker.stance.feet).dot(self.setting.plane.up) / self.setting.roaming.tile
            });
            let goal = quarry
                .and_then(|it| it.place(place.key.0))
                .filter(|_| random.f32() < 0.35)
                .or_else(|| walker.sight(random));
            Burst::random(goal.or(lure.filter(|_| random.f32() < 0.8)), random, walker)
        });
        Trip {
            haul,
            lure_rise,
            replayed,
        }
    }

    pub(super) fn take_in(&mut self, haul: Haul, quarry: Option<&Quarry>) {
        let tile = self.setting.roaming.tile;
        for visit in haul.visits {
            let goal = quarry.and_then(|it| it.place(visit.key.0));
            let remoteness = goal.map_or(0.0, |it| it.distance(visit.feet) / tile / 4.0);
            let beats = visit.cell.trail.updates / self.setting.beats(1.0);
            let due =
                remoteness as u32 + beats as u32 + if visit.is_clipped { USUAL_DELAY } else { 0 };
            self.archive.offer(
                visit.key,
                visit.feet,
                visit.cell,
                visit.is_clipped,
                due,
                &mut self.spent,
            );
        }
        for (landmark, way) in haul.landmarks {
            if self.atlas.is_news(landmark, way.merit()) {
                self.atlas.arrivals[landmark] = Some(way);
            }
        }
        haul.moves
            .into_iter()
            .for_each(|(from, to)| self.archive.add_move(from, to));
        haul.sightings
            .into_iter()
            .for_each(|(mishap, it)| self.sightings.add(&self.setting, mishap, it));
        if let Some(playhead) = haul.new_level {
            self.atlas.discover(playhead.state.as_ref());
        }
    }

    /// Puts the start in the archive, and counts where he stands as reached.
    pub(super) fn plant(&mut self) {
        let setting = &self.setting;
        let level = level_of(setting.start.state.as_ref());
        let Some(area) = self
            .atlas
            .areas
            .iter()
            .find(|it| it.level == level)
            .cloned()
        else {
            return;
        };
        let (stance, trail) = (&setting.stance, Trail::default());
        let key = Key::of(setting, area.level, stance.feet);
        let cell = Cell {
            slot: self.archive.slot_of(setting, key, stance),
            trail: trail.clone(),
            state: Some(setting.start.clone()),
        };
        self.archive
            .offer(key, stance.feet, cell, false, 0, &mut self.spent);
        for landmark in area
            .landmarks(stance)
            .filter(|_| stance.posture == Posture::Standing)
        {
            self.atlas.arrivals[landmark] = Some(Arrival {
                trail: trail.clone(),
                is_clipped: false,
            });
        }
    }
}

/// Most of the time one of the cells that are better equipped than the others, if any are.
fn best_equipped(cells: &[Cell], random: &mut Rng) -> Option<usize> {
    let worth = |index: &usize| cells[*index].slot.worth();
    let most = (0..cells.len()).map(|it| worth(&it)).max()?;
    (0..cells.len())
        .find(|it| worth(it) < most)
        .filter(|_| random.f32() < 0.8)?;
    random.choice(Vec::from_iter(
        (0..cells.len()).filter(|it| worth(it) == most),
    ))
}
