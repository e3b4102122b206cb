//! The solid faces around a place, to be measured. Y grows downward.

use std::sync::Arc;

use glam::Vec3;

use super::build::level;
use crate::engine::polygon::{edges, holds, nearest_on_line, polygon_normal};
use crate::engine::{ActorId, Extent, Face, FaceClass, FaceId, FaceIndex, Ruler, Scenery, World};

/// How far outside its edges a face still counts, so that no line slips between two.
const SLACK: f32 = 0.05;
/// No level is higher.
const SKY: f32 = 70_000.0;

pub struct Site {
    pub scenery: Arc<Scenery>,
    faces: Vec<Face>,
    index: FaceIndex,
    /// The names of the actors that have faces here.
    carriers: Vec<(u32, String)>,
}

impl Site {
    /// All within a level distance of a point, at any height, but for the actor himself.
    pub fn around(world: &dyn World, actor: ActorId, center: Vec3, radius: f32) -> Self {
        let scenery = world.scenery();
        let is_near = |face: &&Face| {
            let extent = Extent::of(face.vertices.iter().copied());
            face.is_solid && level(extent.nearest(center) - center).length() <= radius
        };
        let mut faces: Vec<_> = scenery.faces.iter().filter(is_near).cloned().collect();
        let others = world.actor_ids().into_iter().filter(|id| *id != actor);
        let mut carriers = Vec::new();
        for view in others.filter_map(|id| world.actor_view(id)) {
            faces.extend(view.faces.iter().filter(is_near).cloned());
            carriers.extend(view.faces.first().map(|it| (it.id.owner, view.name)));
        }
        // The engine's normals are rounded too coarsely to measure with.
        for face in &mut faces {
            let exact = polygon_normal(&face.vertices);
            face.normal = exact * exact.dot(face.normal).signum();
        }
        faces.retain(|face| face.normal != Vec3::ZERO);
        let index = FaceIndex::new(faces.iter().map(|it| Extent::of_faces([it])));
        Self {
            scenery,
            faces,
            index,
            carriers,
        }
    }

    pub fn face(&self, id: FaceId) -> Option<&Face> {
        self.faces.iter().find(|face| face.id == id)
    }

    pub fn name(&self, face: &Face) -> &str {
        let carrier = self.carriers.iter().find(|it| it.0 == face.id.owner);
        let name = carrier
            .map(|it| it.1.as_str())
            .or(self.scenery.name_of(face.id));
        name.unwrap_or("a model with no name")
    }

    /// Measures in metres if there is a mesh.
    pub fn ruler(&self) -> Ruler {
        self.scenery.main_ruler()
    }

    /// Those that may come within a distance of the box between two points.
    pub fn near(&self, one: Vec3, other: Vec3, distance: f32) -> impl Iterator<Item = &Face> {
        let (min, max) = (one.min(other) - distance, one.max(other) + distance);
        let meets = move |it: Extent| it.min.cmple(max).all() && min.cmple(it.max).all();
        self.index.passing(meets).map(|it| &self.faces[it])
    }

    /// Where a line meets faces, from either side, in order.
    pub fn crossings(&self, from: Vec3, to: Vec3) -> Vec<(Vec3, &Face)> {
        let met = self.near(from, to, 1.0).filter_map(|face| {
            let [start, end] = [from, to].map(|it| (it - face.vertices[0]).dot(face.normal));
            let point = from + (to - from) * (start / (start - end));
            ((start < 0.0) != (end < 0.0) && holds(&face.vertices, face.normal, point, SLACK))
                .then_some((point, face))
        });
        let mut met: Vec<_> = met.collect();
        met.sort_by(|a, b| {
            a.0.distance(from)
                .total_cmp(&b.0.distance(from))
                .then(a.1.id.cmp(&b.1.id))
        });
        met
    }

    /// The Y of each face over or under a point, from the top down.
    pub fn column(&self, point: Vec3) -> Vec<(f32, &Face)> {
        let met = self
            .near(point.with_y(-SKY), point.with_y(SKY), 1.0)
            .filter_map(|face| {
                let y = point.y + (face.vertices[0] - point).dot(face.normal) / face.normal.y;
                (face.normal.y.abs() > 0.05
                    && holds(&face.vertices, face.normal, point.with_y(y), SLACK))
                .then_some((y, face))
            });
        let mut met: Vec<_> = met.collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
        met
    }

    /// The first face at or under a point that could hold him, with its Y.
    pub fn floor_under(&self, point: Vec3) -> Option<(f32, &Face)> {
        let mut column = self.column(point).into_iter();
        column.find(|(y, face)| {
            *y >= point.y && matches!(face.class, FaceClass::Ground | FaceClass::Steep)
        })
    }

    /// The ground nearest to some feet, which may be just past its edge.
    pub fn ground_at(&self, feet: Vec3, reach: f32) -> Option<&Face> {
        self.nearest(feet, reach, |it| {
            matches!(it.class, FaceClass::Ground | FaceClass::Steep)
        })
    }

    /// The nearest of the wanted faces within a distance of a point.
    pub fn nearest(
        &self,
        point: Vec3,
        reach: f32,
        is_wanted: impl Fn(&Face) -> bool,
    ) -> Option<&Face> {
        let faces = self.near(point, point, reach).filter(|it| is_wanted(it));
        let faces = faces
            .map(|it| (nearest_on(it, point).distance(point), it))
            .filter(|it| it.0 <= reach);
        faces
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)))
            .map(|it| it.1)
    }

    /// The faces of the same object that lie in a face's plane and face its way, itself included.
    pub fn sheet<'a>(&'a self, face: &'a Face) -> impl Iterator<Item = &'a Face> + Clone {
        self.faces.iter().filter(move |it| {
            let is_in_plane =
                |corner: &Vec3| (*corner - face.vertices[0]).dot(face.normal).abs() < 2.0;
            it.id == face.id
                || (it.normal.dot(face.normal) > 0.99
                    && it.vertices.iter().all(is_in_plane)
                    && self.name(it) == self.name(face))
        })
    }
}

/// The point of a face that is nearest to another.
pub fn nearest_on(face: &Face, point: Vec3) -> Vec3 {
    let foot = point - face.normal * (point - face.vertices[0]).dot(face.normal);
    let on_edges = edges(&face.vertices).map(|(from, to)| nearest_on_line(point, from, to));
    let inside = holds(&face.vertices, face.normal, foot, SLACK).then_some(foot);
    let nearest =
        inside.or_else(|| on_edges.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))));
    nearest.unwrap_or(foot)
}

/// Where a face meets the plane of the points whose product with `axis` is `at`.
pub fn slice(face: &Face, axis: Vec3, at: f32) -> Option<[Vec3; 2]> {
    let mut cuts = edges(&face.vertices).filter_map(|(from, to)| {
        let [start, end] = [from, to].map(|it| it.dot(axis) - at);
        ((start < 0.0) != (end < 0.0)).then(|| from.lerp(to, start / (start - end)))
    });
    Some([cuts.next()?, cuts.next()?])
}

/// How far a face is from level, in degrees. Past 90 it looks down.
pub fn tilt(face: &Face) -> f32 {
    (-face.normal.y).clamp(-1.0, 1.0).acos().to_degrees()
}
