//! One solid face, and how lines and spheres meet it.

use glam::Vec3;

use crate::engine::{ActorId, Face, FaceClass, FaceId};

/// How far outside its edges a face still counts, so that no move slips between two of them.
const EDGE_SLACK: f32 = 0.02;

pub(super) struct Surface {
    pub id: FaceId,
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    pub class: FaceClass,
    /// The actor that it belongs to, and may move with.
    pub carrier: Option<ActorId>,
}

impl Surface {
    /// There is none for a face that stops nobody or has no area.
    pub fn of_face(face: &Face, carrier: Option<ActorId>) -> Option<Self> {
        // An engine's own normal can be too coarse to find a height with.
        let first = *face.vertices.first().filter(|_| face.is_solid)?;
        let fan = face.vertices.windows(2);
        let area: Vec3 = fan.map(|two| (two[0] - first).cross(two[1] - first)).sum();
        Some(Self {
            id: face.id,
            normal: area.try_normalize()? * area.dot(face.normal).signum(),
            corners: face.vertices.clone(),
            class: face.class,
            carrier,
        })
    }

    /// The low and then the high side along each axis.
    pub fn of_box(min: Vec3, max: Vec3, carrier: ActorId, up: Vec3) -> [Self; 6] {
        std::array::from_fn(|side| {
            let normal = Vec3::AXES[side / 2] * [-1.0, 1.0][side % 2];
            let half = (max - min) / 2.0;
            let [u, v] = [1, 2].map(|turn| Vec3::AXES[(side / 2 + turn) % 3] * half);
            let middle = min + half + normal * half;
            Self {
                id: FaceId {
                    owner: carrier.0.into(),
                    index: side as u32,
                },
                corners: [-u - v, u - v, u + v, v - u].map(|it| middle + it).into(),
                normal,
                class: match normal.dot(up) {
                    0.5.. => FaceClass::Ground,
                    ..-0.5 => FaceClass::Underside,
                    _ => FaceClass::Wall,
                },
                carrier: Some(carrier),
            }
        })
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let corners = self.corners.iter().copied();
        corners.clone().zip(corners.cycle().skip(1))
    }

    /// Whether a point of its plane is within its edges, in either winding.
    pub fn holds(&self, point: Vec3) -> bool {
        let inward = |(a, b): (Vec3, Vec3)| {
            (b - a)
                .normalize_or_zero()
                .cross(point - a)
                .dot(self.normal)
        };
        self.edges().all(|edge| inward(edge) >= -EDGE_SLACK)
            || self.edges().all(|edge| inward(edge) <= EDGE_SLACK)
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
                || (self.edges()).any(|(a, b)| distance_to_line(point, a, b) < distance))
    }
}

/// The distance from a point to the line between two others.
pub(super) fn distance_to_line(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-6);
    from.lerp(to, along.clamp(0.0, 1.0)).distance(point)
}
