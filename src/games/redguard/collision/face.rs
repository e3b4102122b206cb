//! A sphere or a segment against one polygon, in the model's coordinates.

use crate::engine::{Margin, Verdict};
use crate::games::redguard::level::Polygon;
use crate::games::redguard::math::{Real, Wide};
use crate::games::redguard::rules;

/// How far behind a face a one-sided query may start.
const SKIN: f64 = 4.0;
/// Misses by more than this many map units are not worth listing.
const NEAR: f64 = 32.0;

/// Whether faces are met from behind too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Front,
    Both,
}

/// Why a face was not touched.
#[derive(Clone, Copy, Debug)]
pub enum Miss {
    /// The query starts this far behind the face.
    Behind(f64),
    /// The sphere's centre is this far from the plane.
    FarFromPlane(f64),
    /// Both ends of the segment, at these depths, are on one side of the plane.
    OneSide(f64, f64),
    /// The plane is met outside the outline, which is this point's to measure from.
    Beside(Wide),
}

/// A polygon with the vertices that its corners name.
#[derive(Clone, Copy)]
pub struct Face<'m> {
    pub polygon: &'m Polygon,
    pub vertices: &'m [Real],
}

impl Face<'_> {
    pub fn corners(&self) -> impl Iterator<Item = Wide> + Clone {
        let indices = self.polygon.corners.iter();
        indices.map(|&index| self.vertices[index as usize].wide())
    }

    fn normal(&self) -> Wide {
        self.polygon.normal.wide()
    }

    /// How far a point is behind the plane; negative in front of it.
    fn depth(&self, point: Wide) -> f64 {
        let corner = self.corners().next().unwrap_or_default();
        (corner - point).dot(self.normal())
    }

    fn edges(&self) -> impl Iterator<Item = (Wide, Wide)> {
        let mut from = self
            .polygon
            .corners
            .last()
            .map(|&last| self.vertices[last as usize].wide())
            .unwrap_or_default();
        self.corners()
            .map(move |to| (std::mem::replace(&mut from, to), to))
    }

    fn surrounds(&self, point: Wide) -> bool {
        let on_inner_side =
            |(from, to): (Wide, Wide)| (from - point).cross(to - point).dot(self.normal()) >= 0.0;
        self.edges().all(on_inner_side)
    }

    /// The squared distance to the nearest edge or corner.
    fn gap_squared(&self, point: Wide) -> f64 {
        let to_edge = |(from, to): (Wide, Wide)| {
            let (edge, offset) = (to - from, point - from);
            let along = offset.dot(edge);
            if along <= 0.0 {
                offset.length_squared()
            } else if along >= edge.length_squared() {
                (point - to).length_squared()
            } else {
                offset.cross(edge).length_squared() / edge.length_squared()
            }
        };
        self.edges().map(to_edge).fold(f64::INFINITY, f64::min)
    }

    /// The contact, which is the foot of the centre on the plane even if only an edge is touched.
    pub fn meet_sphere(&self, center: Wide, radius: f64, sides: Sides) -> Result<Wide, Miss> {
        let depth = self.depth(center);
        if sides == Sides::Front && depth > SKIN {
            return Err(Miss::Behind(depth));
        }
        if depth * depth > radius * radius {
            return Err(Miss::FarFromPlane(depth.abs()));
        }
        let foot = center + self.normal().times(depth);
        let touches = self.surrounds(foot) || self.gap_squared(center) <= radius * radius;
        if touches {
            Ok(foot)
        } else {
            Err(Miss::Beside(center))
        }
    }

    /// The crossing, and how far along the segment it is.
    pub fn meet_segment(&self, from: Wide, to: Wide, sides: Sides) -> Result<(Wide, f64), Miss> {
        let (first, second) = (self.depth(from), self.depth(to));
        if sides == Sides::Front && first > SKIN {
            return Err(Miss::Behind(first));
        }
        if (first < 0.0) == (second < 0.0) {
            return Err(Miss::OneSide(first, second));
        }
        let fraction = first / (first - second);
        let crossing = from + (to - from).times(fraction);
        if self.surrounds(crossing) {
            Ok((crossing, fraction))
        } else {
            Err(Miss::Beside(crossing))
        }
    }

    /// Words for a sphere's miss, if it was close enough to matter.
    pub fn explain_sphere(&self, miss: Miss, center: Wide, radius: f64) -> Option<Explanation> {
        let over = self.surrounds(center + self.normal().times(self.depth(center)));
        let gap = match miss {
            Miss::Behind(depth) => {
                return self
                    .meet_sphere(center, radius, Sides::Both)
                    .ok()
                    .map(|_| behind(depth));
            }
            Miss::FarFromPlane(distance) if over => distance,
            _ => self.gap_squared(center).sqrt(),
        };
        let margin = rules::FACE_WITHIN_SPHERE.margin(gap, radius);
        (gap <= radius + NEAR).then_some((Verdict::Miss, "not touched", margin))
    }

    /// Words for a segment's miss, if it was close enough to matter.
    pub fn explain_segment(&self, miss: Miss, from: Wide, to: Wide) -> Option<Explanation> {
        match miss {
            Miss::Behind(depth) => self
                .meet_segment(from, to, Sides::Both)
                .ok()
                .map(|_| behind(depth)),
            Miss::Beside(crossing) => {
                let gap = self.gap_squared(crossing).sqrt();
                let margin = rules::FACE_WITHIN_EDGES.margin(gap, 0);
                (gap <= NEAR).then_some((Verdict::Miss, "passed beside", margin))
            }
            Miss::OneSide(first, second) => {
                let (fraction, length) = (first / (first - second), (to - from).magnitude());
                let beyond = (fraction - 1.0).max(-fraction) * length;
                let in_line = self.surrounds(from + (to - from).times(fraction));
                let margin = rules::FACE_WITHIN_SEGMENT.margin(beyond, 0);
                (in_line && beyond <= 2.0 * NEAR).then_some((Verdict::Miss, "out of reach", margin))
            }
            Miss::FarFromPlane(_) => None,
        }
    }
}

/// The verdict on a miss, its reason and its numbers.
pub type Explanation = (Verdict, &'static str, Margin);

fn behind(depth: f64) -> Explanation {
    let margin = rules::FACE_WITHIN_SKIN.margin(depth, SKIN);
    (
        Verdict::Rejected,
        "met from behind, where it is not solid",
        margin,
    )
}
