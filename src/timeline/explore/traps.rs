//! Places from which no move that he has made leads back, and the search for one.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::visit::{Dfs, Reversed};

use super::Exploration;
use super::archive::{Key, PlaceId};
use super::quarry::Quarry;
use super::setting::Options;
use super::sighting::patches;
use crate::engine::Input;

/// The most regions that are looked into. Most are only where the search happened to stop.
const MOST_REGIONS: usize = 200;
/// A search for a way back gives up after this many updates, and that many for each place it has.
pub(super) const LEAST_SEARCH: u64 = 50_000;
const SEARCH_AT_A_PLACE: u64 = 800;
/// A trap that would take a longer search is not called one.
pub(super) const LONGEST_SEARCH: u64 = 500_000;
const SEARCH_MEMORY: usize = 32 << 20;

/// The places that lead home, and the regions of those that are not known to.
pub(super) struct Homeland {
    pub home: Quarry,
    /// Each as its greatest part in which he can go anywhere. The largest comes first.
    pub regions: Vec<Vec<PlaceId>>,
}

/// What came of a search for a way home.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Escape {
    Found,
    /// None, in so many updates that went everywhere he could get.
    None(u64),
    /// It was stopped while he was still finding new places.
    Unfinished,
}

impl Exploration {
    /// Home is the start, and the greater part of the level if he can go anywhere in that. So a
    /// start on a perch does not make the level a trap.
    pub(super) fn homeland(&self) -> Homeland {
        let places = &self.archive.places;
        let honest =
            BTreeSet::from_iter(places.node_indices().filter(|it| !places[*it].is_clipped));
        let mut parts = kosaraju_scc(places);
        parts.sort_by_key(|it| Reverse(it.len()));
        let mut homeward = Dfs::new(Reversed(places), PlaceId::new(0));
        homeward.stack.extend(
            parts
                .first()
                .filter(|it| 2 * it.len() > honest.len())
                .map(|it| it[0]),
        );
        let home = BTreeSet::from_iter(std::iter::from_fn(|| homeward.next(Reversed(places))));
        let mut region_of = vec![None; places.node_count()];
        for (number, region) in patches(&honest - &home, |id| places.neighbors_undirected(id))
            .iter()
            .enumerate()
        {
            region
                .iter()
                .for_each(|it| region_of[it.index()] = Some(number));
        }
        let mut seen = BTreeSet::new();
        parts.retain(|part| region_of[part[0].index()].is_some_and(|it| seen.insert(it)));
        parts.truncate(MOST_REGIONS);
        Homeland {
            home: self.quarry_of(home),
            regions: parts,
        }
    }

    pub(super) fn quarry_of(&self, places: impl IntoIterator<Item = PlaceId>) -> Quarry {
        let keys = places.into_iter().map(|it| self.archive.places[it].key);
        Quarry::Places(Arc::new(BTreeSet::<Key>::from_iter(keys)))
    }

    /// Explores afresh from the end of some inputs, for a way home through nothing solid.
    pub(super) fn escape(&self, inputs: &[Input], home: &Quarry, most_updates: u64) -> Escape {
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
        while updates < most_updates {
            let (spent, catch) = search.round(Some(home));
            updates += spent.max(1);
            if catch.is_some() || search.atlas.areas.len() > self.atlas.areas.len() {
                return Escape::Found;
            } else if updates
                >= LEAST_SEARCH.max(SEARCH_AT_A_PLACE * search.archive.places.node_count() as u64)
            {
                return Escape::None(updates);
            }
        }
        Escape::Unfinished
    }
}
