//! The spheres that an actor collides with just now, and where they are.

use arrayvec::ArrayVec;

use super::{Log, Sides, Solid, SphereQuery, Touch};
use crate::engine::{Shape, Verdict};
use crate::games::redguard::actor::{Actor, Sphere};
use crate::games::redguard::animation::GroupClass;
use crate::games::redguard::level::{Fence, Level};
use crate::games::redguard::math::{Angles, Matrix, Point, Units, Wide};
use crate::games::redguard::update::Turn;

/// No query reads more spheres than this.
pub const MOST_READ: usize = 32;

pub type Spheres = ArrayVec<Sphere, MOST_READ>;

/// The spheres that an actor's current animation selects.
#[inline]
pub fn spheres_of(actor: &Actor, level: &Level) -> Spheres {
    let template = level.template(*actor.source);
    let definition = &template.definition;
    let is_fallen = actor.combat.capable && actor.group().class() == GroupClass::Fallen;
    let fixed = match &definition.fallen {
        Some((_, body)) if is_fallen => Some(body),
        _ => definition.vertex_spheres.is_empty().then_some(&actor.body),
    };
    match fixed {
        Some(body) => body.spheres.iter().copied().take(MOST_READ).collect(),
        None => spheres_on_vertices(actor, level),
    }
}

fn spheres_on_vertices(actor: &Actor, level: &Level) -> Spheres {
    let template = level.template(*actor.source);
    let definition = &template.definition;
    let pose = template.pose(actor.animation.frame).or(template.pose(0));
    let on_vertices = definition.vertex_spheres.iter().map(|sphere| {
        let vertex = pose.map(|pose| level.models[pose.model].vertex(pose.frame, sphere.vertex));
        Sphere {
            center: vertex.unwrap_or_default().map(|part| Units(part.0 / 256)) + sphere.offset,
            radius: sphere.radius,
        }
    });
    on_vertices.take(MOST_READ).collect()
}

/// Spheres with a place in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedSpheres {
    pub spheres: Spheres,
    pub origin: Point,
    pub matrix: Matrix,
}

impl PlacedSpheres {
    /// As the queries against faces turn them.
    #[inline]
    pub fn new(spheres: Spheres, origin: Point, angles: Angles) -> Self {
        Self {
            spheres,
            origin,
            matrix: Matrix::for_collision(angles),
        }
    }

    pub fn ball(center: Point, radius: Units) -> Self {
        let sphere = Sphere {
            center: Point::default(),
            radius,
        };
        Self {
            spheres: [sphere].into_iter().collect(),
            origin: center,
            matrix: Matrix::default(),
        }
    }

    #[inline]
    pub fn center_of(&self, sphere: &Sphere) -> Wide {
        (self.matrix.apply(sphere.center.real().wide()) + self.origin.real().wide()).single()
    }

    /// Holds whatever they can touch, in world axes.
    pub(super) fn fence(&self) -> Fence {
        let placed = |sphere: &Sphere| (self.center_of(sphere), f64::from(sphere.radius));
        Fence::of_world_spheres(self.spheres.iter().map(placed))
    }

    pub fn shape_of(&self, sphere: &Sphere) -> Shape {
        Shape::Sphere {
            center: self.center_of(sphere).stored().drawn(),
            radius: sphere.radius.0 as f32,
        }
    }

    pub fn shapes(&self) -> Vec<Shape> {
        self.spheres
            .iter()
            .map(|sphere| self.shape_of(sphere))
            .collect()
    }

    /// The first contact with any of the models, which ends the search.
    pub fn first_touch<'s, 'a: 's>(
        &self,
        mut solids: impl Iterator<Item = &'s Solid<'a>>,
        sides: Sides,
        log: &mut Log,
    ) -> Option<Touch> {
        let mut query = SphereQuery::new(self, sides);
        solids.find_map(|solid| {
            let touch = *query.against(solid, log).first()?;
            log.touch(solid, &touch, Verdict::Hit, "in the way");
            Some(touch)
        })
    }
}

impl Turn<'_> {
    /// Whether these spheres would touch no face, with nobody to tell. It holds however they are
    /// turned, and whichever of their radii each is given.
    #[inline]
    pub fn can_skip_spheres(&self, spheres: &[Sphere], origin: Point) -> bool {
        let size = |length: Units| u64::from(length.0.unsigned_abs());
        let (mut offset, mut radius) = (0, 0);
        for sphere in spheres {
            offset = offset.max(sphere.center.to_array().map(size).iter().sum());
            radius = radius.max(size(sphere.radius));
        }
        // One more unit covers the rounding of their centres.
        let ball = (origin.real().wide(), (offset + radius + 1) as f64);
        let reach = Fence::of_world_spheres([ball].into_iter());
        let mut solids = self.near.solids.iter();
        !self.observer.wants_probes() && solids.all(|solid| reach.misses(&solid.fence))
    }

    /// The actor's spheres at some place, turned as it is now.
    #[inline]
    pub fn body_at(&self, origin: Point) -> PlacedSpheres {
        let spheres = spheres_of(&self.actor, self.level);
        PlacedSpheres::new(spheres, origin, self.actor.effective_angles())
    }
}
