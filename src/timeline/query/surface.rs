//! One solid face, and how lines and spheres meet it.

use glam::Vec3;

use crate::engine::polygon::{edges, holds, polygon_normal};
use crate::engine::{ActorId, Extent, Face, FaceClass, FaceId, Target};

/// How far outside its edges a face still counts, so that no move slips between two of them.
const EDGE_SLACK: f32 = 0.02;

#[derive(Clone)]
pub(super) struct Surface {
    pub id: FaceId,
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    pub class: FaceClass,
    pub material: &'static str,
    /// The actor that it belongs to, and may move with.
    pub carrier: Option<ActorId>,
}

impl Surface {
    /// There is none for a face that stops nobody or has no area.
    pub fn of_face(face: &Face, carrier: Option<ActorId>) -> Option<Self> {
        // An engine's own normal can be too coarse to find a height with.
        let normal = polygon_normal(&face.vertices);
        (face.is_solid && normal != Vec3::ZERO).then(|| Self {
            id: face.id,
            normal: normal * normal.dot(face.normal).signum(),
            corners: face.vertices.clone(),
            class: face.class,
            material: face.surface,
            carrier,
        })
    }

    /// The low and then the high side along each axis.
    pub fn of_box(min: Vec3, max: Vec3, carrier: ActorId, up: Vec3) -> Vec<Self> {
        let side = |face: Face| Self {
            id: face.id,
            corners: face.vertices,
            normal: face.normal,
            class: face.class,
            material: face.surface,
            carrier: Some(carrier),
        };
        let faces = Extent { min, max }.faces(carrier, up);
        faces.map(side).collect()
    }

    pub fn owner(&self) -> Target {
        self.carrier.map_or(Target::Face(self.id), Target::Actor)
    }

    /// Whether a point of its plane is within its edges, in either winding.
    pub fn holds(&self, point: Vec3) -> bool {
        holds(&self.corners, self.normal, point, EDGE_SLACK)
    }

    /// How far a point is in front of its plane.
    pub fn height_of(&self, point: Vec3) -> f32 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// The heights of a line's ends, if it goes through. Its own plane counts as in front.
    pub fn crossed_by(&self, from: Vec3, to: Vec3) -> Option<[f32; 2]> {
        let (before, after) = (self.height_of(from), self.height_of(to));
        let is_crossed =
            (before < 0.0) != (after < 0.0) && self.holds(from.lerp(to, before / (before - after)));
        is_crossed.then_some([before, after])
    }

    /// Whether any of it is nearer to a point than this.
    pub fn is_within(&self, distance: f32, point: Vec3) -> bool {
        let height = self.height_of(point);
        height.abs() < distance
            && (self.holds(point - self.normal * height)
                || edges(&self.corners).any(|(a, b)| {
                    crate::engine::polygon::nearest_on_line(point, a, b).distance(point) < distance
                }))
    }
}
