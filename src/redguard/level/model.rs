//! Polygon models, in their own coordinates.

use crate::redguard::actor::{ModelFlags, Surface};
use crate::redguard::math::{Position, Real, Wide};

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

/// A sphere stretched along the model's axes.
#[derive(Clone, Copy, Debug)]
pub struct Ellipsoid {
    pub center: Real,
    pub radius: f32,
    pub stretch: Real,
}

impl Model {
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
