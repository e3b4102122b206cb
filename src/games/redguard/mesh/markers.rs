//! The objects of a mesh that say where the player enters.

use glam::DVec3;

use super::pieces::wide;
use super::placement::MAP_SIDE;
use crate::games::redguard::level::MapMarker;
use crate::games::redguard::math::{Angle, Point, Q8, Units, heading_of};
use crate::mesh::soup::Empty;

/// How far above a floor the player's origin is.
pub const STANDING: Units = Units(64);
/// A direction is made this long before it is rounded, which keeps its heading.
const LEVER: f64 = 4096.0;
pub const SPAWN: &str = "spawn";

/// An object called `Spawn` or `Spawn.NAME` is a marker, and not solid.
pub fn name_of(object: &str) -> Option<&str> {
    let (first, rest) = object.split_once('.').unwrap_or((object, SPAWN));
    first.eq_ignore_ascii_case(SPAWN).then_some(rest)
}

/// The marker that an empty stands for, if its name says so.
pub fn of_empty(empty: &Empty) -> Option<MapMarker> {
    let forward = wide(empty.forward.normalize_or_zero() * LEVER).stored();
    let heading = heading_of(forward.rounded::<Q8>());
    Some(on_floor(name_of(&empty.name)?, empty.position, heading))
}

pub fn on_floor(name: &str, floor: DVec3, heading: Angle) -> MapMarker {
    let floor: Point = wide(floor.clamp(DVec3::splat(-MAP_SIDE), DVec3::splat(MAP_SIDE)))
        .stored()
        .rounded();
    MapMarker {
        name: name.to_owned(),
        about: String::new(),
        position: floor.lowered(-STANDING),
        heading,
    }
}

/// The places where the player is put down.
pub fn entrances<'a>(markers: impl IntoIterator<Item = &'a MapMarker>) -> Vec<DVec3> {
    markers
        .into_iter()
        .map(|marker| marker.position.drawn().as_dvec3())
        .collect()
}
