//! Where the player has room to stand, and which of those places he can walk between.
//!
//! It only guides the import's guesses. The engine decides what really happens.

use glam::{DVec3, IVec2};

use super::columns::{Grid, Slice};
use super::facets::{Facet, area_vector, extent_of};
use super::placement::UNITS_PER_METRE;
use super::shells::Shells;
use crate::engine::FaceClass;

pub const HEADROOM: f64 = 136.0;
/// He walks up and down anything lower than this.
pub const STEP: f64 = 50.0;
/// An underside whose normal points down by less than this is more likely a vault than a floor.
const LEVEL_UNDERSIDE: f64 = 0.95;
/// The ways to a column's neighbours, in the order of their headings.
pub const WAYS: [IVec2; 4] = [IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::X];

/// A level face in one column, with room above it.
pub struct Stand {
    pub column: IVec2,
    pub y: f64,
    /// The Y of what is next above it.
    pub ceiling: f64,
    /// Whether nothing but sky is above it.
    pub is_in_the_open: bool,
    pub facet: usize,
    /// Whether he would be on the face's back, and so cannot stand there.
    pub faces_down: bool,
    /// The stand that he can walk to in each of [`WAYS`].
    pub next: [Option<u32>; 4],
    pub region: usize,
}

pub struct WalkMap {
    pub grid: Grid,
    slices: Vec<Slice>,
    /// Column by column, and in each from the bottom up.
    pub stands: Vec<Stand>,
    /// Stands that are linked and face the same way, the largest first.
    pub regions: Vec<Vec<usize>>,
}

impl WalkMap {
    /// He is not to stand on facets that are `shunned` or deadly, so they do not widen the map.
    pub fn of(facets: &[Facet], shunned: &[bool], shells: &Shells, origin: DVec3) -> Self {
        let is_wanted = |index: usize| !shunned[index] && !facets[index].is_deadly();
        let wanted = (0..facets.len()).filter(|&index| is_wanted(index));
        let bounds = extent_of(wanted.map(|index| &facets[index]));
        let grid = Grid::over(facets, bounds, origin);
        let look = |(index, facet): (usize, &Facet)| Look {
            class: facet.class(),
            is_level_underside: area_vector(&facet.corners).normalize_or_zero().y > LEVEL_UNDERSIDE,
            is_wanted: is_wanted(index),
            shell: shells.of_face[facet.face],
        };
        let looks: Vec<_> = facets.iter().enumerate().map(look).collect();
        let (slices, mut stands) = (grid.slices(facets), Vec::new());
        for column in slices.chunk_by(|a, b| a.column == b.column) {
            find_stands(column, &looks, &mut stands);
        }
        let mut map = Self {
            grid,
            slices,
            stands,
            regions: Vec::new(),
        };
        map.link();
        map.gather_regions();
        map
    }

    /// The numbers of a column's stands.
    pub fn in_column(&self, column: IVec2) -> impl Iterator<Item = usize> {
        run_of(&self.stands, |it| it.column, column)
    }

    /// The floors in the column of a point.
    pub fn floors_at(&self, point: DVec3) -> impl Iterator<Item = &Stand> {
        let stands = self.in_column(self.grid.column_at(point));
        (stands.map(|index| &self.stands[index])).filter(|stand| !stand.faces_down)
    }

    /// The numbers of the facets that come into the column of a point.
    pub fn facets_at(&self, point: DVec3) -> impl Iterator<Item = usize> {
        let column = self.grid.column_at(point);
        run_of(&self.slices, |it| it.column, column).map(|index| self.slices[index].facet)
    }

    /// The square metres that this many stands cover.
    pub fn area(&self, stands: usize) -> f64 {
        stands as f64 * (self.grid.side / UNITS_PER_METRE).powi(2)
    }

    /// The most that he climbs or drops from one column to the next.
    pub fn rise(&self) -> f64 {
        // The steepest ground rises by this much of its run.
        STEP.max(1.25 * self.grid.side)
    }

    fn link(&mut self) {
        for index in 0..self.stands.len() {
            let from = &self.stands[index];
            let can_walk = |&to: &usize| {
                let to = &self.stands[to];
                let opening = from.y.min(to.y) - from.ceiling.max(to.ceiling);
                (from.y - to.y).abs() <= self.rise() && opening >= HEADROOM - STEP
            };
            let next = WAYS.map(|way| self.in_column(from.column + way).find(can_walk));
            self.stands[index].next = next.map(|next| next.map(|index| index as u32));
        }
    }

    fn gather_regions(&mut self) {
        let mut is_seen = vec![false; self.stands.len()];
        for first in 0..self.stands.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let (mut region, mut done) = (vec![first], 0);
            while let Some(&index) = region.get(done) {
                for next in self.stands[index].next.into_iter().flatten() {
                    let next = next as usize;
                    let is_alike = self.stands[next].faces_down == self.stands[first].faces_down;
                    if is_alike && !std::mem::replace(&mut is_seen[next], true) {
                        region.push(next);
                    }
                }
                done += 1;
            }
            self.regions.push(region);
        }
        self.regions.sort_by_key(|it| std::cmp::Reverse(it.len()));
        for (number, region) in self.regions.iter().enumerate() {
            region
                .iter()
                .for_each(|&it| self.stands[it].region = number);
        }
    }
}

/// The numbers of those in one column, of things that are sorted by column.
fn run_of<T>(all: &[T], column_of: fn(&T) -> IVec2, column: IVec2) -> impl Iterator<Item = usize> {
    let first = all.partition_point(|it| column_of(it).to_array() < column.to_array());
    (first..all.len()).take_while(move |&index| column_of(&all[index]) == column)
}

/// What matters about a facet here.
struct Look {
    class: FaceClass,
    is_level_underside: bool,
    is_wanted: bool,
    shell: usize,
}

/// Adds the stands of one column, whose slices run from the bottom up.
fn find_stands(column: &[Slice], looks: &[Look], stands: &mut Vec<Stand>) {
    /// A dense column is not searched further up than this for the top of an underside's solid.
    const MOST_ABOVE: usize = 256;
    let faces_up = |slice: &Slice| {
        matches!(
            looks[slice.facet].class,
            FaceClass::Ground | FaceClass::Steep
        )
    };
    let mut rest = column;
    while !rest.is_empty() {
        let (run, top) = lowest_run(rest);
        rest = &rest[run.len()..];
        let ceiling = rest.first().map_or(f64::NEG_INFINITY, |slice| slice.bottom);
        if top - ceiling < HEADROOM {
            continue;
        }
        let highest = |is_it: fn(&Look) -> bool| {
            let near_top = run.iter().filter(|slice| slice.top - top <= STEP);
            let fitting = near_top.filter(|slice| is_it(&looks[slice.facet]));
            fitting.min_by(|a, b| a.top.total_cmp(&b.top))
        };
        let is_bare = |underside: &&Slice| {
            let is_own = |slice: &&Slice| looks[slice.facet].shell == looks[underside.facet].shell;
            let own = rest.iter().take(MOST_ABOVE).filter(is_own);
            !run.iter().chain(rest.first()).chain(own).any(faces_up)
        };
        let floor = highest(|look| look.class == FaceClass::Ground);
        let found = floor.or_else(|| highest(|look| look.is_level_underside).filter(is_bare));
        if let Some(slice) = found.filter(|slice| looks[slice.facet].is_wanted) {
            stands.push(Stand {
                column: slice.column,
                y: slice.top,
                ceiling,
                is_in_the_open: !rest.iter().any(|slice| looks[slice.facet].is_wanted),
                facet: slice.facet,
                faces_down: floor.is_none(),
                next: [None; 4],
                region: 0,
            });
        }
    }
}

/// The first slices that touch one another, and their top.
fn lowest_run(slices: &[Slice]) -> (&[Slice], f64) {
    let (mut top, mut count) = (slices[0].top, 1);
    while let Some(slice) = slices.get(count).filter(|slice| slice.bottom >= top - 1.0) {
        (top, count) = (top.min(slice.top), count + 1);
    }
    (&slices[..count], top)
}
