//! Drawing-side geometry: rays for picking, and blending between two poses.

use std::borrow::Cow;

use glam::Vec3;

use crate::engine::polygon::{holds, polygon_normal};
use crate::engine::{ActorView, Extent, Shape};

pub fn centroid(corners: &[Vec3]) -> Vec3 {
    corners.iter().sum::<Vec3>() / corners.len().max(1) as f32
}

/// A half-line with a unit direction. Its tests give the distance to the first touch.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    pub fn plane(self, point: Vec3, normal: Vec3) -> Option<f32> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance > 0.0).then_some(distance)
    }

    /// For a convex polygon in either winding.
    pub fn polygon(self, corners: &[Vec3]) -> Option<f32> {
        let normal = polygon_normal(corners);
        let distance = self.plane(*corners.first()?, normal)?;
        holds(corners, normal, self.at(distance), 0.0).then_some(distance)
    }

    /// Zero if the ray starts inside.
    pub fn extent(self, extent: Extent) -> Option<f32> {
        let [a, b] = [extent.min, extent.max].map(|side| (side - self.origin) / self.direction);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (enters <= leaves).then_some(enters)
    }

    pub fn shape(self, shape: &Shape) -> Option<f32> {
        match shape {
            Shape::Point(_) | Shape::Segment(..) => None,
            Shape::Polygon(corners) => self.polygon(corners),
            &Shape::Box { min, max } => self.extent(Extent { min, max }).filter(|d| *d > 0.0),
            &Shape::Sphere { center, radius } => {
                let along = (center - self.origin).dot(self.direction);
                let depth = (radius * radius - self.at(along).distance_squared(center)).sqrt();
                Some(along - depth).filter(|distance| *distance > 0.0)
            }
        }
    }
}

/// An actor part of the way from its pose before the update (0) to its pose now (1).
pub fn blended<'a>(
    before: Option<&ActorView>,
    now: &'a ActorView,
    blend: f32,
) -> Cow<'a, ActorView> {
    let has_moved = |before: &&ActorView| {
        (before.position, &before.parts, &before.faces) != (now.position, &now.parts, &now.faces)
            || before.facing != now.facing
    };
    let Some(before) = before.filter(|_| blend < 1.0).filter(has_moved) else {
        return Cow::Borrowed(now);
    };
    let mut pose = now.clone();
    pose.position = before.position.lerp(now.position, blend);
    pose.facing = before
        .facing
        .lerp(now.facing, blend)
        .normalize_or(now.facing);
    let shift = pose.position - now.position;
    let same_parts = before.parts.len() == now.parts.len();
    for (index, part) in pose.parts.iter_mut().enumerate() {
        let old = same_parts.then(|| &before.parts[index].shape);
        let old = old.filter(|old| points(old).count() == points(&part.shape).count());
        let mut old = old.into_iter().flat_map(points);
        move_points(&mut part.shape, |point| {
            old.next()
                .map_or(point + shift, |old| old.lerp(point, blend))
        });
    }
    // Blending the corners lets a turning platform turn smoothly too.
    let mut old = before.faces.iter().flat_map(|face| &face.vertices);
    let same_faces = before.faces.len() == now.faces.len();
    for corner in pose.faces.iter_mut().flat_map(|face| &mut face.vertices) {
        let from = old.next().filter(|_| same_faces);
        *corner = from.map_or(*corner + shift, |from| from.lerp(*corner, blend));
    }
    Cow::Owned(pose)
}

/// The points that place a shape.
fn points(shape: &Shape) -> impl Iterator<Item = Vec3> {
    let (first, rest) = match shape {
        Shape::Point(point) | Shape::Sphere { center: point, .. } => (Some(point), &[][..]),
        Shape::Segment(a, b) | Shape::Box { min: a, max: b } => (Some(a), std::slice::from_ref(b)),
        Shape::Polygon(corners) => (None, &corners[..]),
    };
    first.into_iter().chain(rest).copied()
}

/// Gives each of the points that place a shape a new place, in order.
pub fn move_points(shape: &mut Shape, mut place: impl FnMut(Vec3) -> Vec3) {
    match shape {
        Shape::Point(point) | Shape::Sphere { center: point, .. } => *point = place(*point),
        Shape::Segment(a, b) | Shape::Box { min: a, max: b } => (*a, *b) = (place(*a), place(*b)),
        Shape::Polygon(corners) => corners.iter_mut().for_each(|at| *at = place(*at)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{ActorId, Part, Role};

    #[test]
    fn a_ray_meets_a_polygon_in_either_winding_and_only_within_it() {
        let mut corners = vec![Vec3::ZERO, Vec3::X * 4.0, Vec3::Z * 4.0];
        let down_from = |x| Ray {
            origin: Vec3::new(x, 5.0, 1.0),
            direction: Vec3::NEG_Y,
        };
        for _ in 0..2 {
            assert_eq!(down_from(1.0).polygon(&corners), Some(5.0));
            assert_eq!(down_from(3.5).polygon(&corners), None);
            corners.reverse();
        }
    }

    #[test]
    fn a_pose_is_blended_with_its_parts() {
        let at = |x: f32| ActorView {
            id: ActorId(0),
            name: String::new(),
            columns: Vec::new(),
            skipped: None,
            position: Vec3::X * x,
            facing: Vec3::Z,
            parts: vec![Part {
                shape: Shape::Sphere {
                    center: Vec3::X * x,
                    radius: 2.0,
                },
                role: Role::Body,
            }],
            faces: Vec::new(),
        };
        assert_eq!(*blended(Some(&at(0.0)), &at(8.0), 0.25), at(2.0));
        assert_eq!(*blended(None, &at(8.0), 0.25), at(8.0));
    }
}
