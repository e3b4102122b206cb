//! Questions put to the level: segments and spheres against faces, terrain and other actors.
//!
//! Each query writes its own [`Log`] as it runs, so an explanation can never differ from the test.

mod admission;
mod candidates;
mod clearance;
mod face;
mod log;
mod query;
mod recent_ground;
mod roster;
mod slope;
mod solid;
mod spheres;
mod support;

pub use candidates::{Candidates, LIMIT as CANDIDATES, Round};
pub use clearance::Sweep;
pub use face::Sides;
pub use log::Log;
pub use query::{SegmentQuery, SphereQuery};
pub use roster::Roster;
pub use slope::SlopeCheck;
pub use solid::{Owner, Segment, Solid, Touch, face_of};
pub use spheres::{MOST_READ as MOST_SPHERES_READ, PlacedSpheres, Spheres, spheres_of};
pub use support::{SETTLING_REACH, SETTLING_SEARCH, Support};
#[cfg(feature = "unstable")]
pub use {face::Face, support::standing_y};

use super::math::Normal;
use crate::engine::FaceClass;

/// The greatest normal Y of ordinary ground, which is a slope of about 51 degrees.
pub const GROUND_LIMIT: i32 = -161;
/// The greatest normal Y of steep ground, which is a slope of about 80.5 degrees.
pub const STEEP_LIMIT: i32 = -42;
/// The greatest normal Y of a wall; past it a face is an underside.
pub const WALL_LIMIT: i32 = 160;

/// What a face with this normal is to an actor.
pub fn classify(normal: Normal) -> FaceClass {
    match normal.y {
        y if y <= GROUND_LIMIT => FaceClass::Ground,
        y if y <= STEEP_LIMIT => FaceClass::Steep,
        y if y <= WALL_LIMIT => FaceClass::Wall,
        _ => FaceClass::Underside,
    }
}

/// Whether a face of this class can hold an actor up.
pub fn can_support(class: FaceClass) -> bool {
    matches!(class, FaceClass::Ground | FaceClass::Steep)
}
