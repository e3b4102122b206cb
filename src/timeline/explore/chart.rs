//! How far a search has come, as a picture of it needs.

use std::sync::Arc;

use glam::Vec3;

use super::atlas::{Area, Atlas, Tile, level_of};
use super::finding::FindingKind;
use super::setting::Setting;
use super::trail::Arrival;
use crate::engine::World;
use crate::timeline::recording::branch::Branch;

/// From early to late. It gets darker all the way, so that it reads without colour vision.
const RAMP: [[f32; 3]; 3] = [
    [150.0, 240.0, 255.0],
    [40.0, 130.0, 250.0],
    [110.0, 50.0, 200.0],
];

/// The colours of floor that he reached only through something solid, and of floor that he did not.
pub(crate) const CLIPPED_COLOR: [u8; 3] = [240, 160, 60];
pub(crate) const UNREACHED_COLOR: [u8; 3] = [70, 72, 80];

/// The colour of a time, as a share of the longest.
pub(crate) fn time_color(share: f32) -> [u8; 3] {
    crate::system::canvas::ramp(&RAMP, share)
}

/// How soon he gets to somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The updates from the start, by the best way that the search happened on.
    pub updates: usize,
    /// The same in play.
    pub seconds: f64,
    /// Whether he got there only through something solid.
    pub is_clipped: bool,
}

/// Where something went wrong.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub kind: FindingKind,
    pub level: usize,
    pub at: Vec3,
}

/// The floor and the ways to it, at one moment of a search.
#[derive(Clone)]
pub(crate) struct Chart {
    pub(super) setting: Arc<Setting>,
    pub(super) atlas: Atlas,
    pub updates: u64,
    pub pins: Vec<Pin>,
}

impl Chart {
    pub(super) fn reach(&self, arrival: &Arrival) -> Reach {
        let updates = arrival.trail.updates;
        Reach {
            updates,
            seconds: updates as f64 * self.setting.period,
            is_clipped: arrival.is_clipped,
        }
    }

    fn all_floor(&self) -> impl Iterator<Item = Option<&Arrival>> {
        self.atlas
            .areas
            .iter()
            .flat_map(|it| self.atlas.floor(it))
            .map(|it| it.2)
    }

    /// The share of the walkable floor that he has stood on.
    pub fn coverage(&self) -> f64 {
        self.all_floor().flatten().count() as f64 / self.all_floor().count().max(1) as f64
    }

    /// The share that he has stood on only after going through something solid.
    pub fn clipped_coverage(&self) -> f64 {
        self.all_floor()
            .flatten()
            .filter(|it| it.is_clipped)
            .count() as f64
            / self.all_floor().count().max(1) as f64
    }

    /// The time to the floor that it takes him longest to get to.
    pub fn longest_seconds(&self) -> f64 {
        let honest = self.all_floor().flatten().filter(|it| !it.is_clipped);
        honest.map(|it| self.reach(it).seconds).fold(0.0, f64::max)
    }

    /// The recording up to the start.
    pub fn base(&self) -> &Branch {
        self.setting.base()
    }

    /// The side of a tile in the level of a state, and each tile with how soon he gets there.
    pub fn floor_of(
        &self,
        world: &dyn World,
    ) -> Option<(f32, impl Iterator<Item = (&Tile, Option<Reach>)>)> {
        let area = self.atlas.area(level_of(world))?;
        Some((area.step, self.floor(area)))
    }

    pub(super) fn floor<'a>(
        &'a self,
        area: &'a Area,
    ) -> impl Iterator<Item = (&'a Tile, Option<Reach>)> {
        self.atlas
            .floor(area)
            .map(|(_, tile, arrival)| (tile, arrival.map(|it| self.reach(it))))
    }

    fn arrival_at(&self, world: &dyn World, point: Vec3) -> Option<(&Tile, Option<&Arrival>)> {
        let area = self.atlas.area(level_of(world))?;
        let tile = area.tile_at(point)?;
        Some((
            &area.tiles[tile],
            self.atlas.arrivals[area.of_tile(tile)].as_ref(),
        ))
    }

    /// The tile at a point of the level of a state, with how soon he gets there.
    pub fn tile_at(&self, world: &dyn World, point: Vec3) -> Option<(&Tile, Option<Reach>)> {
        self.arrival_at(world, point)
            .map(|(tile, it)| (tile, it.map(|it| self.reach(it))))
    }

    /// The play that takes him to that tile.
    pub fn way_to(&self, world: &dyn World, point: Vec3) -> Option<Branch> {
        Some(self.setting.branch(
            "way there",
            &self.arrival_at(world, point)?.1?.trail.inputs(),
        ))
    }
}

/// The colour of a tile, given the longest time.
pub(crate) fn reach_color(reach: Option<Reach>, longest_seconds: f64) -> [u8; 3] {
    match reach {
        Some(it) if it.is_clipped => CLIPPED_COLOR,
        Some(it) => time_color((it.seconds / longest_seconds.max(0.001)) as f32),
        None => UNREACHED_COLOR,
    }
}
