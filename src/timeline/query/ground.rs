//! Where one can stand, and which solid faces are near a place.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::plane::Plane;
use super::surface::Surface;
use crate::engine::polygon::edges;
use crate::engine::{
    ActorView, Extent, FaceClass, FaceIndex, FlatExtent, Role, Scenery, Shape, World,
};

/// How far beyond its corners a surface is looked for, since they are rounded and it has slack.
const MARGIN: f32 = 1.0;
/// Surfaces nearer in height than this are at the same height.
const SAME_HEIGHT: f32 = 0.5;

/// A point where one can stand.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    /// The point.
    pub point: Vec3,
    /// The unit normal there.
    pub normal: Vec3,
}

fn surfaces_of(actor: &ActorView, up: Vec3) -> Vec<Surface> {
    let (faces, carrier) = (actor.faces.iter(), Some(actor.id));
    let mut all: Vec<_> = faces
        .filter_map(|it| Surface::of_face(it, carrier))
        .collect();
    for part in &actor.parts {
        if let (Role::Body | Role::Fixture, &Shape::Box { min, max }) = (part.role, &part.shape) {
            all.extend(Surface::of_box(min, max, actor.id, up));
        }
    }
    all
}

/// Every solid surface of one state but the player's own, filed by place.
pub(in crate::timeline) struct Ground {
    pub plane: Plane,
    pub scenery: Arc<Scenery>,
    surfaces: Vec<Surface>,
    /// Of the surfaces as seen from above.
    index: FaceIndex,
    min: Vec2,
    max: Vec2,
    bottom: f32,
    top: f32,
}

impl Ground {
    pub fn new(world: &dyn World) -> Self {
        let (plane, scenery) = (Plane::of(world.game()), world.scenery());
        let fixed = scenery.faces.iter();
        let mut surfaces: Vec<_> = fixed.filter_map(|it| Surface::of_face(it, None)).collect();
        let others = world.actor_ids().into_iter();
        let others = others.filter(|id| Some(*id) != world.player());
        for actor in others.filter_map(|id| world.actor_view(id)) {
            surfaces.extend(surfaces_of(&actor, plane.up));
        }
        let corners = surfaces.iter().flat_map(|it| it.corners.iter().copied());
        let FlatExtent { min, max } =
            FlatExtent::of(corners.clone().map(|corner| plane.flat(corner)));
        let heights = corners.map(|corner| corner.dot(plane.up));
        let outline =
            |it: &Surface| Extent::around(it.corners.iter().map(|at| plane.flat(*at).extend(0.0)));
        Self {
            top: heights.clone().fold(f32::NEG_INFINITY, f32::max),
            bottom: heights.fold(f32::INFINITY, f32::min),
            index: FaceIndex::new(surfaces.iter().map(outline)),
            surfaces,
            plane,
            scenery,
            min,
            max,
        }
    }

    /// The surfaces over or under a rectangle and a few of their neighbours, with their numbers.
    fn near(&self, one: Vec2, other: Vec2) -> impl Iterator<Item = (usize, &Surface)> {
        let (min, max) = (one.min(other) - MARGIN, one.max(other) + MARGIN);
        let meets = move |it: Extent| {
            it.min.x <= max.x && it.min.y <= max.y && min.x <= it.max.x && min.y <= it.max.y
        };
        self.index.passing(meets).map(|it| (it, &self.surfaces[it]))
    }

    /// The surfaces on the vertical line through a place, with heights and numbers, lowest first.
    fn column(&self, place: Vec2) -> Vec<(f32, &Surface, usize)> {
        let (foot, up) = (self.plane.point(place, 0.0), self.plane.up);
        let met = self.near(place, place).filter_map(|(number, surface)| {
            let rise = surface.normal.dot(up);
            let height = (surface.corners[0] - foot).dot(surface.normal) / rise;
            (rise.abs() > 0.01 && surface.holds(foot + up * height))
                .then_some((height, surface, number))
        });
        let mut column: Vec<_> = met.collect();
        column.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.2.cmp(&b.2)));
        column
    }

    /// The floor at a place that is nearest a vertical coordinate, or the highest. Floors that lie
    /// inside a solid are left out.
    pub fn floor_at(&self, place: Vec2, vertical: Option<f32>) -> Option<Floor> {
        let (column, up) = (self.column(place), self.plane.up);
        let is_buried = |height: f32| {
            let above = column.iter().filter(|it| it.0 > height + SAME_HEIGHT);
            let next = above.clone().next().map_or(height, |it| it.0);
            let mut roof = above.take_while(|it| it.0 <= next + SAME_HEIGHT);
            roof.any(|it| it.1.normal.dot(up) > 0.0)
        };
        let open = column.iter();
        let open = open.filter(|it| it.1.class == FaceClass::Ground && !is_buried(it.0));
        let floors = open.map(|(height, surface, _)| Floor {
            point: self.plane.point(place, 0.0) + up * *height,
            normal: surface.normal,
        });
        let remoteness = |floor: &Floor| match vertical {
            Some(vertical) => (self.plane.vertical(floor.point) - vertical).abs(),
            None => -floor.point.dot(up),
        };
        floors.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
    }

    /// How far a point is above what lies under it.
    pub fn clearance(&self, point: Vec3) -> Option<f32> {
        let (column, up) = (self.column(self.plane.flat(point)), self.plane.up);
        let mut under = column.iter().filter(|it| it.1.normal.dot(up) > 0.0);
        let under = under.rfind(|it| it.0 <= point.dot(up) + SAME_HEIGHT)?;
        Some(point.dot(up) - under.0)
    }

    /// The surfaces that never move and may lie between two points, in no order.
    pub(super) fn fixed_near(&self, one: Vec3, other: Vec3) -> impl Iterator<Item = &Surface> {
        let near = self.near(self.plane.flat(one), self.plane.flat(other));
        near.map(|it| it.1).filter(|it| it.carrier.is_none())
    }

    /// A length that leads out of the level from anywhere in it.
    pub fn span(&self) -> f32 {
        let size = (self.max - self.min).extend(self.top - self.bottom);
        size.max_element().max(0.0) + 1.0
    }

    /// Whether a point is beyond or below every surface, and `world` has not gone to another level.
    pub fn is_outside(&self, point: Vec3, world: &dyn World) -> bool {
        let place = self.plane.flat(point);
        let is_below = point.dot(self.plane.up) < self.bottom - SAME_HEIGHT;
        (is_below || place.cmplt(self.min).any() || place.cmpgt(self.max).any())
            && self.is_level_of(world)
    }

    /// The edges of the walls in a rectangle, as seen from above.
    pub fn wall_lines(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = [Vec2; 2]> {
        let walls = self
            .near(min, max)
            .map(|it| it.1)
            .filter(|it| it.class == FaceClass::Wall);
        let edges = walls.flat_map(|it| edges(&it.corners));
        edges.map(|(a, b)| [self.plane.flat(a), self.plane.flat(b)])
    }

    pub fn is_level_of(&self, world: &dyn World) -> bool {
        Arc::ptr_eq(&self.scenery, &world.scenery())
    }
}
