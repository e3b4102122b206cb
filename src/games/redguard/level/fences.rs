//! Boxes around a model's faces. The original has none: they only save time, by ruling out faces
//! that a query cannot touch.

use super::shortlist::Listings;
use super::{Ellipsoid, Model, Polygon};
use crate::engine::Extent;
use crate::games::redguard::math::{Matrix, Real, Wide};

/// Covers every rounding error in the face tests.
const SLACK: f64 = 0.5;
/// A normal's length can be off by this share. The face tests take it for one.
const NORMAL_TOLERANCE: f64 = 0.05;
/// A face thinner than this counts as degenerate.
const LEAST_WIDTH: f64 = 0.01;
/// A triangle can be thinner. A point that is `d` beside it fails an edge test by about `d` times
/// the width, and rounding hides at most 4e-15 times `d` squared, which is less for any whole place.
const LEAST_TRIANGLE_WIDTH: f64 = 1e-5;
/// A matrix whose columns are this close to square and of length one counts as a rotation.
const ROTATION_TOLERANCE: f64 = 1e-4;
/// A box in world axes grows by this share of its size. That covers a matrix that is not quite a
/// rotation, and the rounding on the way into a model's coordinates.
const WORLD_SLACK: f64 = 1e-3;

/// The longest side of a query for which [`ADMISSION_SLACK`] covers the rounding in the test of
/// a subobject's bounds.
const SHORT_QUERY: f32 = 8192.0;
const ADMISSION_SLACK: f64 = 16.0;

/// An axis-aligned box, in a model's coordinates unless said otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Fence {
    least: Real,
    most: Real,
}

impl Fence {
    /// Rules nothing out.
    pub const BOUNDLESS: Self = Self::cube(f32::INFINITY);
    const EMPTY: Self = Self::cube(f32::NEG_INFINITY);

    const fn cube(half: f32) -> Self {
        Self {
            least: Real::new(-half, -half, -half),
            most: Real::new(half, half, half),
        }
    }

    #[inline]
    fn around(point: Wide, reach: f64) -> Self {
        Self {
            least: point.map(|part| (part - reach) as f32),
            most: point.map(|part| (part + reach) as f32),
        }
    }

    /// Holds whatever a sphere can touch.
    #[inline]
    pub fn of_sphere(center: Wide, radius: f64) -> Self {
        Self::around(center, radius.abs() / (1.0 - NORMAL_TOLERANCE))
    }

    #[inline]
    pub fn of_segment(from: Wide, to: Wide) -> Self {
        Self::around(from, 0.0).with(Self::around(to, 0.0))
    }

    /// In world axes.
    #[inline]
    pub fn of_world_segment(from: Real, to: Real) -> Self {
        let span = (to - from).map(f32::abs);
        let slack = (span.x + span.y + span.z) * WORLD_SLACK as f32;
        Self {
            least: from.zip(to, |a, b| if a < b { a } else { b } - slack),
            most: from.zip(to, |a, b| if a > b { a } else { b } + slack),
        }
    }

    /// In world axes, for these centres and radii.
    #[inline]
    pub fn of_world_spheres(spheres: impl Iterator<Item = (Wide, f64)>) -> Self {
        let grown = |(center, radius)| Self::of_sphere(center, radius * (1.0 + WORLD_SLACK));
        Self::of_all(spheres.map(grown))
    }

    /// This box of a model in world axes. A matrix that is no rotation rules nothing out.
    pub fn placed(self, position: Real, matrix: &Matrix) -> Self {
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Wide::from);
        let comes_back = |axis: Wide| {
            let error = matrix.unapply(matrix.apply(axis)) - axis;
            error.magnitude() <= ROTATION_TOLERANCE
        };
        let (least, most) = (self.least.wide(), self.most.wide());
        let size = least.magnitude() + most.magnitude();
        if !size.is_finite() || !axes.into_iter().all(comes_back) {
            return Self::BOUNDLESS;
        }
        let corner = |index: u8| {
            let end = |bit: u8| if index & bit == 0 { least } else { most };
            let local = Wide::new(end(1).x, end(2).y, end(4).z);
            Self::around(
                matrix.apply(local) + position.wide(),
                size * WORLD_SLACK + SLACK,
            )
        };
        Self::of_all((0..8).map(corner))
    }

    /// The face tests take a plane through the first corner, and an outline seen along the normal.
    /// A degenerate outline can surround any point.
    fn of_face(polygon: &Polygon, vertices: &[Real]) -> Self {
        let corners: Vec<_> = polygon
            .corners
            .iter()
            .map(|&index| vertices[index as usize].wide())
            .collect();
        let (normal, first) = (
            polygon.normal.wide(),
            corners.first().copied().unwrap_or_default(),
        );
        let spokes: Vec<_> = corners.iter().map(|&corner| corner - first).collect();
        let area: f64 = spokes
            .windows(2)
            .map(|pair| pair[0].cross(pair[1]).dot(normal))
            .sum();
        let length: f64 = spokes.iter().map(|spoke| spoke.magnitude()).sum();
        let has_unit_normal = (normal.magnitude() - 1.0).abs() <= NORMAL_TOLERANCE;
        let least_width = if corners.len() == 3 {
            LEAST_TRIANGLE_WIDTH
        } else {
            LEAST_WIDTH
        };
        let is_regular = has_unit_normal && area.abs() > least_width * length;
        if !is_regular {
            return Self::BOUNDLESS;
        }
        let warp = spokes
            .iter()
            .map(|spoke| spoke.dot(normal).abs())
            .fold(0.0, f64::max);
        let reach = warp / (1.0 - NORMAL_TOLERANCE) + SLACK;
        Self::of_all(
            corners
                .into_iter()
                .map(|corner| Self::around(corner, reach)),
        )
    }

    /// This box of a face, or if it has none, one that every short query meets which these bounds
    /// admit.
    pub(super) fn confined_to(self, bounds: Option<Ellipsoid>) -> Self {
        let is_ball = |it: &Ellipsoid| it.stretch == Real::new(1.0, 1.0, 1.0);
        let around = |it: Ellipsoid| {
            let (center, radius) = (it.center.wide(), f64::from(it.radius.abs()));
            let slack = ADMISSION_SLACK
                + radius * WORLD_SLACK
                + center.magnitude() * f64::from(f32::EPSILON);
            Self::around(center, radius + slack)
        };
        let ball = bounds.filter(is_ball).map(around);
        ball.filter(|it| !self.extent().size().is_finite() && it.extent().size().is_finite())
            .unwrap_or(self)
    }

    #[inline]
    pub(super) fn is_short(&self) -> bool {
        self.extent()
            .size()
            .cmple(glam::Vec3::splat(SHORT_QUERY))
            .all()
    }

    #[inline]
    pub(super) fn extent(&self) -> Extent {
        Extent {
            min: self.least.to_array().into(),
            max: self.most.to_array().into(),
        }
    }

    #[inline]
    fn of_all(fences: impl Iterator<Item = Self>) -> Self {
        fences.fold(Self::EMPTY, Self::with)
    }

    #[inline]
    fn with(self, other: Self) -> Self {
        Self {
            least: self
                .least
                .zip(other.least, |a, b| if a < b { a } else { b }),
            most: self.most.zip(other.most, |a, b| if a > b { a } else { b }),
        }
    }

    #[inline]
    pub fn misses(&self, other: &Self) -> bool {
        let is_beyond = |a: Real, b: Real| (a.x > b.x) | (a.y > b.y) | (a.z > b.z);
        is_beyond(self.least, other.most) | is_beyond(other.least, self.most)
    }
}

/// The boxes of a whole model, of each subobject and of each face.
#[derive(Clone, Debug)]
pub struct Fences {
    pub model: Fence,
    pub subobjects: Vec<Fence>,
    pub faces: Vec<Fence>,
    /// None for a model whose faces are so few that going through them is quicker.
    pub listings: Option<Listings>,
}

impl Fences {
    pub(super) fn of(model: &Model) -> Self {
        let faces: Vec<_> = model
            .faces
            .iter()
            .map(|face| Fence::of_face(face, model.vertices()))
            .collect();
        let around =
            |indices: &[u32]| Fence::of_all(indices.iter().map(|&index| faces[index as usize]));
        let subobjects: Vec<_> = model
            .subobjects
            .iter()
            .map(|part| around(&part.faces))
            .collect();
        Self {
            model: Fence::of_all(subobjects.iter().copied()),
            listings: Listings::of(&model.subobjects, &faces),
            subobjects,
            faces,
        }
    }
}
