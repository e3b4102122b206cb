//! Where one can stand, and which solid faces are near a place.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::plane::Plane;
use super::surface::Surface;
use crate::engine::polygon::edges;
use crate::engine::{
    ActorView, Extent, FaceClass, FaceId, FaceIndex, FlatExtent, Role, Scenery, Shape, Target,
    World,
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

/// A floor among those over and under each other.
pub(in crate::timeline) struct Storey {
    pub floor: Floor,
    pub owner: Target,
    pub material: &'static str,
    /// There is none for a floor that seems to lie inside a solid.
    pub headroom: f32,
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

    /// The floors at a place, the lowest first.
    pub fn storeys(&self, place: Vec2) -> Vec<Storey> {
        let (column, up) = (self.column(place), self.plane.up);
        let headroom = |height: f32| {
            let above = column.iter().filter(|it| it.0 > height + SAME_HEIGHT);
            let next = above.clone().next().map_or(f32::INFINITY, |it| it.0);
            let mut roof = above.take_while(|it| it.0 <= next + SAME_HEIGHT);
            if roof.any(|it| it.1.normal.dot(up) > 0.0) {
                0.0
            } else {
                next - height
            }
        };
        let floors = column.iter().filter(|it| it.1.class == FaceClass::Ground);
        let storeys = floors.map(|(height, surface, _)| Storey {
            floor: Floor {
                point: self.plane.point(place, 0.0) + up * *height,
                normal: surface.normal,
            },
            owner: surface.owner(),
            material: surface.material,
            headroom: headroom(*height),
        });
        storeys.collect()
    }

    /// What has each face that can be stood on, and what that is made of.
    pub fn floors(&self) -> impl Iterator<Item = (Target, &'static str)> {
        let floors = self
            .surfaces
            .iter()
            .filter(|it| it.class == FaceClass::Ground);
        floors.map(|it| (it.owner(), it.material))
    }

    /// The floors that are at most `reach` over or under a point, with how far. It does not allocate.
    fn floors_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = (f32, &Surface)> {
        let (place, up) = (self.plane.flat(point), self.plane.up);
        let floors = self
            .near(place, place)
            .filter(|it| it.1.class == FaceClass::Ground);
        floors.filter_map(move |(_, surface)| {
            let height = surface.height_of(point) / surface.normal.dot(up);
            (height.abs() <= reach && surface.holds(point - up * height))
                .then_some((height.abs(), surface))
        })
    }

    pub fn has_floor(&self, point: Vec3, reach: f32) -> bool {
        self.floors_near(point, reach).next().is_some()
    }

    /// The face that never moves on which feet at a point stand.
    pub fn support(&self, feet: Vec3, reach: f32) -> Option<FaceId> {
        let fixed = self
            .floors_near(feet, reach)
            .filter(|it| it.1.carrier.is_none());
        fixed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1.id)
    }

    /// The rectangle around it, as seen from above.
    pub fn bounds(&self) -> FlatExtent {
        FlatExtent {
            min: self.min,
            max: self.max,
        }
    }

    /// How far a point is below every surface.
    pub fn depth_under(&self, point: Vec3) -> f32 {
        self.bottom - point.dot(self.plane.up)
    }

    /// The floor at a place that is nearest a vertical coordinate, or the highest. Floors that lie
    /// inside a solid are left out.
    pub fn floor_at(&self, place: Vec2, vertical: Option<f32>) -> Option<Floor> {
        let up = self.plane.up;
        let floors = self
            .storeys(place)
            .into_iter()
            .filter(|it| it.headroom > 0.0)
            .map(|it| it.floor);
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
        let is_beyond = place.cmplt(self.min).any() || place.cmpgt(self.max).any();
        (is_beyond && self.is_level_of(world)) || self.is_below(point, world)
    }

    /// As [`Self::is_outside`], for below alone.
    pub fn is_below(&self, point: Vec3, world: &dyn World) -> bool {
        self.depth_under(point) > SAME_HEIGHT && self.is_level_of(world)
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
