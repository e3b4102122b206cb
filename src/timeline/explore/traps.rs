//! Places from which no move that he has made leads back, and the search for one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::visit::{Dfs, Reversed};

use super::Exploration;
use super::archive::{Key, PlaceId};
use super::quarry::Quarry;
use super::setting::Options;
use crate::engine::Input;

/// Most regions are only where the search happened to stop. One is looked into for every so many
/// updates, within these bounds.
const UPDATES_TO_A_REGION: u64 = 25_000;
const REGIONS: [u64; 2] = [12, 200];
/// A start is a perch if he can go to and from less than this share of his places.
const PERCH: f32 = 0.15;
/// The beats of a first look for a way back. Then the least and the most of a search for one, which
/// has that many for each place that it comes to.
const FIRST_LOOK: f32 = 400.0;
const SEARCH: [f32; 2] = [4200.0, 42_000.0];
const SEARCH_AT_A_PLACE: f32 = 66.0;
/// Within those bounds, a search takes at least and at most these shares of the exploration's updates.
const SEARCH_SHARES: [u64; 2] = [20, 4];
const SEARCH_MEMORY: usize = 32 << 20;

/// The places that lead home, and the regions of those that are not known to.
pub(super) struct Homeland {
    /// In each he can go anywhere. The largest comes first.
    pub regions: Vec<Vec<PlaceId>>,
    /// Whether he starts somewhere small that he is not known to get back to.
    pub is_perched: bool,
    /// 0 for home, and then the regions in order.
    ranks: Arc<BTreeMap<Key, usize>>,
}

impl Homeland {
    pub fn inside(&self, region: usize) -> Quarry {
        Quarry::Places(self.ranks.clone(), region + 1..region + 2)
    }

    /// Home or a larger region, which if it is a trap is the one to tell of.
    pub fn outside(&self, region: usize) -> Quarry {
        Quarry::Places(self.ranks.clone(), 0..region + 1)
    }
}

/// What came of a search for a way out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Escape {
    Found,
    /// None, in so many updates that went everywhere he could get.
    None(u64),
    /// It was stopped while he was still finding new places.
    Unfinished,
}

impl Exploration {
    /// Home is the start. If that is a perch, it is also the greater part of the level.
    pub(super) fn homeland(&self) -> Homeland {
        let places = &self.archive.places;
        let mut parts = kosaraju_scc(places);
        parts.retain(|it| !places[it[0]].is_clipped);
        parts.sort_by_key(|it| Reverse((it.len(), places[it[0]].tries)));
        let count = parts.iter().map(Vec::len).sum::<usize>() as f32;
        let mut homeward = Dfs::new(Reversed(places), PlaceId::new(0));
        let mut home = BTreeSet::from_iter(std::iter::from_fn(|| homeward.next(Reversed(places))));
        let is_perched = (home.len() as f32) < PERCH * count && 2.0 * parts[0].len() as f32 > count;
        homeward.stack.extend(is_perched.then_some(parts[0][0]));
        home.extend(std::iter::from_fn(|| homeward.next(Reversed(places))));
        let is_tried = |part: &[PlaceId]| part.iter().any(|it| places[*it].tries > 0);
        parts.retain(|it| !home.contains(&it[0]) && is_tried(it));
        parts.truncate(
            (self.updates() / UPDATES_TO_A_REGION).clamp(REGIONS[0], REGIONS[1]) as usize,
        );
        let regions = (1..)
            .zip(&parts)
            .flat_map(|(rank, part)| part.iter().map(move |it| (it, rank)));
        let ranks = home
            .iter()
            .map(|it| (it, 0))
            .chain(regions)
            .map(|(it, rank)| (places[*it].key, rank));
        Homeland {
            ranks: Arc::new(ranks.collect()),
            regions: parts,
            is_perched,
        }
    }

    /// Whether a short search from the end of some inputs gets him out.
    pub(super) fn escapes_soon(&self, inputs: &[Input], outside: &Quarry) -> bool {
        let updates = self.setting.beats(FIRST_LOOK) as u64;
        self.seek_escape(inputs, outside, [u64::MAX, updates]) == Escape::Found
    }

    pub(super) fn escape(&self, inputs: &[Input], outside: &Quarry) -> Escape {
        let [least, most] = SEARCH.map(|it| self.setting.beats(it) as u64);
        let [usual, longest] = SEARCH_SHARES.map(|it| self.updates() / it);
        self.seek_escape(
            inputs,
            outside,
            [usual.clamp(least, most / 2), longest.clamp(3 * least, most)],
        )
    }

    /// Explores afresh from the end of some inputs, for a way out through nothing solid.
    fn seek_escape(&self, inputs: &[Input], outside: &Quarry, [least, most]: [u64; 2]) -> Escape {
        let Some(setting) = self.setting.after(inputs) else {
            return Escape::Found;
        };
        let mut search = Self::of(
            setting,
            Options {
                memory_bytes: SEARCH_MEMORY,
                ..self.options
            },
        );
        search.atlas = self.atlas.unvisited();
        search.plant();
        let mut updates = 0;
        while updates < most {
            let (spent, catch) = search.round(Some(outside));
            let owed = self.setting.beats(SEARCH_AT_A_PLACE) * search.archive.places.node_count();
            updates += spent.max(1);
            if catch.is_some() || search.atlas.areas.len() > self.atlas.areas.len() {
                return Escape::Found;
            } else if updates >= least.max(owed as u64) {
                return Escape::None(updates);
            }
        }
        Escape::Unfinished
    }
}
