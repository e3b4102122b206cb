//! Real states by place, the moves between places, and which to play on from next.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use fnv::FnvHashMap;
use glam::{IVec3, Vec3};
use petgraph::graph::{DiGraph, NodeIndex};
use serde::{Deserialize, Serialize};

use super::setting::Setting;
use super::trail::{Merit, Trail};
use crate::engine::{Posture, Stance};
use crate::timeline::replay::Playhead;

/// A place is this many tiles wide, and one high.
const PLACE_TILES: f32 = 2.0;

/// The bursts after which a place keeps more states. A hard move needs the right one to start from.
const WELL_TRIED: u32 = 40;

/// How much sooner than the rest a place is due when he has brought a new key there.
const KEY_LEAD: u32 = 100;
/// About what a cell takes with the last leg of its trail.
const CELL_BYTES: usize = 400;

pub(super) type PlaceId = NodeIndex;

/// What tells apart the states of one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pose: u16,
    keys: u16,
    vigour: u8,
}

impl Slot {
    /// How well equipped he is to get further.
    pub fn worth(self) -> (u32, u8) {
        (self.keys.count_ones(), self.vigour)
    }

    fn has_keys_of(self, other: Self) -> bool {
        self.keys & other.keys == other.keys
    }
}

/// Names a place: its level, and where in that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Key(pub usize, pub [i32; 3]);

impl Key {
    pub fn of(setting: &Setting, level: usize, feet: Vec3) -> Self {
        let (plane, tile) = (setting.plane, setting.roaming.tile);
        // Floors tend to lie at round heights, which must not be where two places meet.
        let at = (plane.flat(feet) / PLACE_TILES).extend(feet.dot(plane.up) + 0.43 * tile);
        Self(level, (at / tile).floor().as_ivec3().to_array())
    }

    /// Itself and all that are at most this many places away.
    pub fn around(self, reach: i32) -> impl Iterator<Item = Self> {
        let side = 2 * reach + 1;
        let offset = move |it| IVec3::new(it % side, it / side % side, it / side / side) - reach;
        (0..side.pow(3)).map(move |it| Self(self.0, (IVec3::from(self.1) + offset(it)).to_array()))
    }
}

/// The earliest state of one slot of a place.
pub(super) struct Cell {
    pub slot: Slot,
    pub trail: Trail,
    /// It is dropped when memory runs short.
    pub state: Option<Playhead>,
}

pub(super) struct Place {
    pub key: Key,
    /// Where his feet were when he first came.
    pub feet: Vec3,
    pub cells: Vec<Cell>,
    /// Whether he has come here only through something solid.
    pub is_clipped: bool,
    /// The bursts that have been played from here.
    pub tries: u32,

    /// Those with the least are played from first.
    due: u32,
}

pub(super) struct Archive {
    /// An edge is a move that he has made. The first place is the start.
    pub places: DiGraph<Place, ()>,
    ids: FnvHashMap<Key, PlaceId>,
    /// Of equals, the newest comes first.
    queue: BinaryHeap<(Reverse<u32>, PlaceId)>,
    /// The latest at which a place has been picked.
    latest_due: u32,
    /// The highest first.
    by_height: BTreeSet<(Reverse<i32>, PlaceId)>,
    states: usize,
    most_states: usize,
    /// How many more cells the well-tried places may have.
    spare_cells: usize,
}

impl Archive {
    /// An eighth of the memory is for the cells of well-tried places, and the rest for states.
    pub fn new(memory_bytes: usize, state_bytes: usize) -> Self {
        Self {
            places: DiGraph::new(),
            ids: FnvHashMap::default(),
            queue: BinaryHeap::new(),
            latest_due: 0,
            by_height: BTreeSet::new(),
            states: 0,
            most_states: memory_bytes / 8 * 7 / state_bytes.max(1),
            spare_cells: memory_bytes / 8 / CELL_BYTES,
        }
    }

    pub fn id(&self, key: Key) -> Option<PlaceId> {
        self.ids.get(&key).copied()
    }

    /// Tells apart the states of one place, by the quarter that he faces and by whether he hangs. Where
    /// much has been tried from those, the eighth and the half tile count too.
    pub fn slot_of(&self, setting: &Setting, key: Key, stance: &Stance) -> Slot {
        let (keys, vigour) = (stance.keys, stance.vigour);
        let slot = |pose| Slot { pose, keys, vigour };
        let facing = setting.plane.flat(stance.facing);
        let bits = |all: &[bool]| all.iter().fold(0, |bits, it| 2 * bits + u16::from(*it));
        let coarse = bits(&[
            facing.x > facing.y,
            facing.x > -facing.y,
            stance.posture == Posture::Hanging,
        ]);
        if self.spare_cells == 0
            || self
                .id(key)
                .is_none_or(|it| self.places[it].tries < WELL_TRIED)
        {
            return slot(coarse);
        }
        let half = (setting.plane.flat(stance.feet) / setting.roaming.tile * 2.0)
            .floor()
            .as_ivec2()
            & 3;
        slot(
            coarse
                + 8 * bits(&[true, facing.x * facing.y > 0.0])
                + 32 * (half.x + 4 * half.y) as u16,
        )
    }

    pub fn is_news(&self, key: Key, slot: Slot, merit: Merit) -> bool {
        let Some(place) = self.id(key).map(|it| &self.places[it]) else {
            return true;
        };
        if place.is_clipped != merit.is_clipped {
            return place.is_clipped;
        }
        // With no keys he comes soonest, and with some he gets no further than with more.
        let has_more = |it: &Cell| it.slot.keys != slot.keys && it.slot.has_keys_of(slot);
        if slot.keys != 0 && place.cells.iter().any(has_more) {
            return false;
        }
        let old = place.cells.iter().find(|it| it.slot == slot);
        old.is_none_or(|it| merit.updates < it.trail.updates)
    }

    pub fn has_move(&self, from: Key, to: Key) -> bool {
        let ends = self.id(from).zip(self.id(to));
        ends.is_some_and(|(from, to)| self.places.contains_edge(from, to))
    }

    pub fn add_move(&mut self, from: Key, to: Key) {
        if let Some((from, to)) = self.id(from).zip(self.id(to)) {
            self.places.update_edge(from, to, ());
        }
    }

    /// Keeps a state if it is news, and adds to `spent` what is not kept. A place that is new, or
    /// reached much sooner or newly without a clip, gets `due`.
    pub fn offer(
        &mut self,
        key: Key,
        feet: Vec3,
        cell: Cell,
        is_clipped: bool,
        due: u32,
        spent: &mut Vec<Cell>,
    ) {
        let updates = cell.trail.updates;
        if !self.is_news(
            key,
            cell.slot,
            Merit {
                is_clipped,
                updates,
            },
        ) {
            return spent.push(cell);
        }
        let id = *self.ids.entry(key).or_insert_with(|| {
            self.places.add_node(Place {
                key,
                feet,
                cells: Vec::new(),
                is_clipped,
                tries: 0,

                due,
            })
        });
        let (place, first) = (&mut self.places[id], spent.len());
        let is_outdone = |it: &mut Cell| it.slot == cell.slot || place.is_clipped != is_clipped;
        let is_fresh = place.cells.is_empty() || place.is_clipped != is_clipped;
        let soonest = place
            .cells
            .iter()
            .map(|it| it.trail.updates)
            .min()
            .unwrap_or(0);
        // What lies beyond a place that is reached much sooner can be reached sooner too.
        let is_sooner = updates + 4 < soonest * 6 / 7;
        // A new key is to be carried on at once, but the place need not be tried all over again.
        let is_enriched = !is_fresh && !place.cells.iter().any(|it| it.slot.has_keys_of(cell.slot));
        let due = if is_enriched {
            due.max(self.latest_due.saturating_sub(KEY_LEAD))
        } else {
            due
        };
        let is_due = is_fresh || ((is_sooner || is_enriched) && due < place.due);
        spent.extend(place.cells.extract_if(.., is_outdone));
        let is_extra = place.tries >= WELL_TRIED && spent.len() == first;
        self.spare_cells = self.spare_cells.saturating_sub(is_extra.into());
        place.cells.push(cell);
        place.is_clipped = is_clipped;
        self.states = self.states + 1
            - spent[first..]
                .iter()
                .filter(|it| it.state.is_some())
                .count();
        if is_due {
            self.by_height.insert((Reverse(key.1[2]), id));
            place.due = due;
            self.queue.push((Reverse(due), id));
        }
    }

    /// Takes up to some places out of the queue, until [`Self::put_back`].
    pub fn pick(&mut self, count: usize) -> Vec<PlaceId> {
        let mut picks = Vec::with_capacity(count);
        while picks.len() < count
            && let Some((Reverse(due), id)) = self.queue.pop()
        {
            if due == self.places[id].due && picks.last() != Some(&id) {
                picks.push(id);
                self.latest_due = self.latest_due.max(due);
            }
        }
        picks
    }

    pub fn highest(&self) -> impl Iterator<Item = PlaceId> {
        self.by_height.iter().map(|it| it.1)
    }

    /// Puts a place in the queue, later by some amount.
    pub fn put_back(&mut self, id: PlaceId, delay: u32) {
        let place = &mut self.places[id];
        place.due = place.due.saturating_add(delay);
        self.queue.push((Reverse(place.due), id));
    }

    /// Gives a cell back the state that had to be played again.
    pub fn restore(&mut self, id: PlaceId, slot: Slot, state: Playhead) {
        let cell = self.places[id]
            .cells
            .iter_mut()
            .find(|it| it.slot == slot && it.state.is_none());
        if let Some(cell) = cell {
            cell.state = Some(state);
            self.states += 1;
        }
    }

    pub fn forget_states(&mut self) {
        self.most_states = 0;
        self.thin();
    }

    /// Over the budget, drops states until a tenth of it is free: first those of places that have
    /// others, then those that are due last.
    pub fn thin(&mut self) {
        if self.states <= self.most_states {
            return;
        }
        let mut kept = Vec::with_capacity(self.states);
        for id in self.places.node_indices() {
            let place = &self.places[id];
            let held = (0..place.cells.len())
                .rev()
                .filter(|it| place.cells[*it].state.is_some());
            kept.extend(
                held.enumerate()
                    .map(|(others, cell)| (others, place.due, id, cell)),
            );
        }
        kept.sort_unstable();
        self.states = self.most_states * 9 / 10;
        for &(_, _, id, cell) in &kept[self.states..] {
            self.places[id].cells[cell].state = None;
        }
    }
}
