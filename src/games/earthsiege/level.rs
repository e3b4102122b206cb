//! What a scene fixes for good.

use std::sync::{Arc, OnceLock};

use super::math::Transform;
use super::math::{Angle, Vector};
use super::scenery::HeightField;
use super::scenery::Object;
use crate::engine::field::digest;
use crate::engine::{Scenery, digested, digested_as};

#[derive(Debug, Default)]
pub(crate) struct Level {
    /// The fixed ground objects, and then the ordinary scenery.
    pub objects: Vec<Object>,
    /// How many of those are ground objects.
    pub ground_count: usize,
    /// The name of each object.
    pub object_names: Vec<String>,
    /// What never changes of each HERC and post that the scene lists. Copies share an entry.
    pub cast: Vec<CastMember>,
    pub spots: Vec<Spot>,
    /// Made when it is first drawn.
    pub picture: OnceLock<Arc<Scenery>>,
}

#[derive(Debug, Default)]
pub(crate) struct CastMember {
    pub name: String,
    /// The name of its profile.
    pub kind: String,
    /// Where the scene put it.
    pub start: Vector,
    /// Where its armour sections are, in its own frame.
    pub sections: Vec<Vector>,
    /// The fields of its profile for which the scene gave no value and the game's is unknown.
    pub stand_ins: Vec<&'static str>,
}

/// A marker.
#[derive(Debug)]
pub(crate) struct Spot {
    pub name: String,
    pub about: String,
    pub position: Vector,
    pub yaw: Angle,
}

impl Level {
    /// An object's name with its number, for probes and events.
    pub fn label(&self, object: usize) -> String {
        format!("{} (object {object})", self.object_names[object])
    }
}

digested! {
    Level { objects, ground_count, cast, spots; object_names, picture }
    CastMember { start, sections; name, kind, stand_ins }
    Spot { name, position, yaw; about }
    Object { field, radius, placement }
    HeightField { columns, rows, origin, shift, heights, cells }
}

digested_as! {
    Vector: |it| digest(it);
    Angle: |it| it.0;
    Transform: |it| (it.matrix.0, it.translation);
}
