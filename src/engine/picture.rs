//! What can be drawn of a world.
//!
//! Everything here is in the engine's own axes and whole units, the numbers that users read.
//! The viewport alone converts, with [`Game::view_from_engine`](super::Game::view_from_engine).

use std::collections::BTreeMap;
use std::hash::Hasher;

use glam::Vec3;
use serde::Serialize;

use super::{ActorId, Ruler};

/// A piece of geometry.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A point.
    Point(Vec3),
    /// A line from the first point to the second.
    Segment(Vec3, Vec3),
    /// A sphere.
    Sphere {
        /// Its centre.
        center: Vec3,
        /// Its radius.
        radius: f32,
    },
    /// An axis-aligned box.
    Box {
        /// The corner with the least coordinates.
        min: Vec3,
        /// The opposite corner.
        max: Vec3,
    },
    /// A flat convex polygon.
    Polygon(Vec<Vec3>),
}

/// How an engine treats a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceClass {
    /// It can be stood on.
    Ground,
    /// It supports an actor, who slides.
    Steep,
    /// It stops sideways movement.
    Wall,
    /// It faces down.
    Underside,
}

/// Names a face for as long as its level is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct FaceId {
    /// The engine's number for the thing that has the face.
    pub owner: u32,
    /// The face within it.
    pub index: u32,
}

/// A flat convex polygon of a level or an actor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// Its name in probes.
    pub id: FaceId,
    /// Its corners, in either winding.
    pub vertices: Vec<Vec3>,
    /// The unit normal, pointing into open space.
    pub normal: Vec3,
    /// How the engine treats it.
    pub class: FaceClass,
    /// What it is made of, such as "water" or "lava"; empty if the engine does not care.
    pub surface: &'static str,
    /// Whether it belongs to a height map and not a model.
    pub terrain: bool,
    /// Whether it is meant to stop the player. A round or intangible model's faces are only drawn.
    pub is_solid: bool,
}

/// The geometry of a level that does not move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scenery {
    /// Every face.
    pub faces: Vec<Face>,
    /// The name of each [`FaceId::owner`] that has faces here, by its number.
    pub owners: Vec<String>,
    /// Faces that are only drawn. Their owner is [`Self::DECOR`], and their index is their place here.
    pub decor: Vec<Face>,
    /// The game's number for the level.
    pub world: u16,
    /// In rising order.
    pub(crate) runs: Vec<Run>,
    /// By name, each with how its file measures if that is a mesh.
    pub(crate) objects: BTreeMap<String, Option<Ruler>>,
}

/// Consecutive faces that belong to one object.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    first: FaceId,
    /// What the first is numbered in its object.
    number: u32,
    object: String,
}

impl Scenery {
    /// The owner of the faces that collide with nothing.
    pub const DECOR: u32 = u32::MAX;

    /// Gives an object the faces from `first` on, which it numbers from `number`.
    pub(crate) fn add_run(
        &mut self,
        first: FaceId,
        number: u32,
        object: String,
        ruler: Option<Ruler>,
    ) {
        let known = self.objects.entry(object.clone()).or_default();
        *known = ruler.or(*known);
        self.runs.push(Run {
            first,
            number,
            object,
        });
    }

    /// The names of the objects that can be adjusted, each once and in order of name.
    pub fn object_names(&self) -> impl Iterator<Item = &str> {
        self.objects.keys().map(String::as_str)
    }

    /// How an object's file measures.
    pub(crate) fn ruler(&self, object: &str) -> Ruler {
        self.objects
            .get(object)
            .copied()
            .flatten()
            .unwrap_or_default()
    }

    /// How the first of its meshes measures, if it has any.
    pub(crate) fn main_ruler(&self) -> Ruler {
        self.objects.values().find_map(|it| *it).unwrap_or_default()
    }

    fn run_of(&self, face: FaceId) -> Option<&Run> {
        let after = self.runs.partition_point(|it| it.first <= face);
        self.runs[..after]
            .last()
            .filter(|it| it.first.owner == face.owner)
    }

    /// The name of the object that a face belongs to: a mesh's, or a model placed by itself.
    pub fn object_of(&self, face: FaceId) -> Option<&str> {
        Some(&self.run_of(face)?.object)
    }

    /// A face's number in its object, by which it is shown and flipped.
    pub fn number_of(&self, face: FaceId) -> u32 {
        self.run_of(face)
            .map_or(face.index, |run| run.number + face.index - run.first.index)
    }

    /// The name of a face's object, or else of its owner.
    pub fn name_of(&self, face: FaceId) -> Option<&str> {
        let owner = || Some(self.owners.get(face.owner as usize)?.as_str());
        self.object_of(face).or_else(owner)
    }

    /// Feeds every corner to a hasher, in the same way on every platform.
    pub(crate) fn hash_corners(&self, hasher: &mut impl Hasher) {
        let corners = self.faces.iter().flat_map(|face| &face.vertices);
        for coordinate in corners.flat_map(Vec3::to_array) {
            hasher.write(&coordinate.to_le_bytes());
        }
    }
}

/// What a shape is to its actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A volume that collides: a sphere, or a box that moves.
    Body,
    /// A volume that collides and stays put, to be coloured like scenery.
    Fixture,
    /// An outline that is not solid.
    Bounds,
    /// A part of the visible figure, which collides with nothing.
    Figure,
    /// A part of the figure in the actor's own colour.
    Livery,
    /// A dark part of the figure, such as hair or a boot.
    Trim,
}

impl Role {
    /// The part that a shape is in this role.
    pub(crate) fn of(self, shape: Shape) -> Part {
        Part { shape, role: self }
    }

    /// Whether it is any part of the visible figure.
    pub(crate) fn is_figure(self) -> bool {
        matches!(self, Self::Figure | Self::Livery | Self::Trim)
    }
}

/// A shape of an actor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The shape, placed in the level.
    pub shape: Shape,
    /// What it is to the actor.
    pub role: Role,
}

/// How an actor looks and is described.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorView {
    /// The actor.
    pub id: ActorId,
    /// Its name.
    pub name: String,
    /// Headings and texts for the actor list, such as `("state", "hanging")`. Every actor of one
    /// engine has the same headings.
    pub columns: Vec<(&'static str, String)>,
    /// Why it takes no turn, if it takes none.
    pub skipped: Option<String>,
    /// Its origin, which the camera looks at.
    pub position: Vec3,
    /// The level unit vector it faces along, or zero if it has no front.
    pub facing: Vec3,
    /// Its volumes and figure.
    pub parts: Vec<Part>,
    /// The collision polygons it carries.
    pub faces: Vec<Face>,
}

/// A named place in a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Its name, which the engine's `marker` command takes.
    pub name: String,
    /// What there is to try there.
    pub about: String,
    /// Where it is.
    pub position: Vec3,
}
