//! Polygon models, in their own coordinates.

use std::sync::{Arc, OnceLock};

use super::MeshOrigin;
use super::fences::Fences;
use crate::engine::Face;
use crate::games::redguard::actor::{ModelFlags, Surface};
use crate::games::redguard::math::{Position, Real, Wide};

/// Sphere queries add squared radii, which loses contacts near a tight rim. With this much to
/// spare, no sphere up to this size loses any.
const SPARE_RADIUS: f64 = 64.0;

/// A radius about the origin that loses no contact with anything among these points.
pub fn spacious_radius(points: impl Iterator<Item = Wide>) -> f32 {
    (farthest(points) + SPARE_RADIUS).ceil() as f32
}

/// How far these points reach from the origin.
pub fn farthest(points: impl Iterator<Item = Wide>) -> f64 {
    points.map(Wide::length_squared).fold(0.0, f64::max).sqrt()
}

/// A model. Collision uses the faces of its first frame.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub name: String,
    /// About the origin. Queries skip the model when they fail a test against it.
    pub radius: f32,
    pub flags: ModelFlags,
    /// The vertices of each frame.
    pub frames: Vec<Vec<Real>>,
    pub faces: Vec<Polygon>,
    /// Collision reaches faces only through these.
    pub subobjects: Vec<Subobject>,
    pub mesh: Option<MeshOrigin>,
    /// Made by the first query, after which the model must not change.
    pub fences: OnceLock<Fences>,
    /// The drawing of its faces in its own coordinates, made when first asked for.
    pub own_faces: OnceLock<Arc<[Face]>>,
}

/// A flat convex face.
#[derive(Clone, Debug)]
pub struct Polygon {
    /// Vertex indices, wound so that (second - first) × (third - second) is along the normal.
    pub corners: Vec<u32>,
    /// About one long, pointing out of the solid.
    pub normal: Real,
    pub surface: Surface,
}

impl Polygon {
    /// The face that these corners wind around; none if they enclose nothing.
    pub fn through(corners: Vec<u32>, vertices: &[Real], surface: Surface) -> Option<Self> {
        let points: Vec<_> = corners
            .iter()
            .map(|&index| vertices[index as usize].wide())
            .collect();
        let fan = points
            .windows(2)
            .map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0]));
        let area = fan.fold(Wide::default(), |sum, part| sum + part);
        (area.length_squared() > 0.0).then(|| Self {
            corners,
            normal: area.unit().stored(),
            surface,
        })
    }
}

/// Some of a model's faces.
#[derive(Clone, Debug)]
pub struct Subobject {
    /// What a query must touch to reach them; none admits every query.
    pub bounds: Option<Ellipsoid>,
    /// Face indices in the order they are tested, repeats included.
    pub faces: Vec<u32>,
}

impl Subobject {
    /// These faces, in bounds that lose no contact with them.
    pub fn around(indices: Vec<u32>, faces: &[Polygon], vertices: &[Real]) -> Self {
        let corners = indices
            .iter()
            .flat_map(|&index| &faces[index as usize].corners);
        let points = corners.map(|&corner| vertices[corner as usize].wide());
        let sum = points
            .clone()
            .fold(Wide::default(), |sum, point| sum + point);
        let center = sum.times(1.0 / points.clone().count().max(1) as f64);
        Self {
            bounds: Some(Ellipsoid {
                center: center.stored(),
                radius: spacious_radius(points.map(|point| point - center)),
                stretch: Real::new(1.0, 1.0, 1.0),
            }),
            faces: indices,
        }
    }
}

/// A sphere stretched along the model's axes.
#[derive(Clone, Copy, Debug)]
pub struct Ellipsoid {
    pub center: Real,
    pub radius: f32,
    pub stretch: Real,
}

impl Model {
    #[inline]
    pub fn fences(&self) -> &Fences {
        self.fences.get_or_init(|| Fences::of(self))
    }

    pub fn collides_by_faces(&self) -> bool {
        !self
            .flags
            .intersects(ModelFlags::ROUND | ModelFlags::INTANGIBLE)
    }

    /// The vertices of the first frame.
    pub fn vertices(&self) -> &[Real] {
        self.frames.first().map_or(&[], Vec::as_slice)
    }

    /// A vertex of a frame as the rules read it; zero if there is no such vertex.
    pub fn vertex(&self, frame: usize, index: usize) -> Position {
        let vertex = self.frames.get(frame).and_then(|frame| frame.get(index));
        vertex.map_or_else(Position::default, |vertex| {
            vertex.map(|part| part * 256.0).rounded()
        })
    }
}
