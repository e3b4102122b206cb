//! A ray against a list of objects.

use super::{BadSpacing, Object, SegmentStep};
use crate::engine::Margin;
use crate::games::earthsiege::explain::margin;
use crate::games::earthsiege::math::{Angle, Transform, Vector};
use crate::games::earthsiege::rules;

/// A shot or a line of sight, along its own +Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// Where it starts.
    pub position: Vector,
    /// Its pitch, roll and yaw.
    pub angles: [Angle; 3],
    /// How far it goes.
    pub reach: i64,
    /// How thick it is.
    pub radius: i32,
}

/// What a ray met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayHit {
    /// The object's place in the list.
    pub object: usize,
    /// The approximate distance to the sample that hit.
    pub distance: i64,
}

/// A step of [`Ray::cast`] at one object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RayStep {
    /// The object failed this test of its bounds.
    PassedOver(Margin),
    /// What is left of the ray runs between these points of the model.
    Entered([Vector; 2]),
    /// A step of the segment query.
    Segment(SegmentStep),
    /// The hit cut the reach to this.
    Narrowed(i64),
    /// The hit was so near that later objects are not tried.
    Stopped,
}

impl Ray {
    /// A hit nearer than this ends the search.
    pub const NEAR_ENOUGH: i64 = 500;

    /// The line of sight from one point to another.
    pub fn between(from: Vector, to: Vector, radius: i32) -> Self {
        let course = to - from;
        let [x, y, z] = course.wide();
        // For a vertical line the game takes the direction of +X, which is this same 0.
        let yaw = Angle::direction(x, y) - Angle::QUARTER;
        Self {
            position: from,
            angles: [Angle::direction(course.dist2(), z), Angle(0), yaw],
            reach: course.dist3(),
            radius,
        }
    }

    /// Where it ends if it meets nothing.
    pub fn end(&self) -> Vector {
        Transform::new(self.position, self.angles).apply(Vector::forward(self.reach as i32))
    }

    /// Tries the objects in order. Each hit shortens the ray for those after it.
    pub fn cast(
        &self,
        objects: &[Object],
        mut witness: impl FnMut(usize, RayStep),
    ) -> Result<Option<RayHit>, BadSpacing> {
        let world_from_ray = Transform::new(self.position, self.angles);
        let ray_from_world = world_from_ray.inverse();
        let (mut reach, mut nearest) = (self.reach, None);
        for (index, object) in objects.iter().enumerate() {
            if let Some(margin) = self.failed_bound(object, &ray_from_world, reach) {
                witness(index, RayStep::PassedOver(margin));
                continue;
            }
            let model_from_world = object.placement.inverse();
            let end = world_from_ray.apply(Vector::forward(reach as i32));
            let ends = [self.position, end].map(|point| model_from_world.apply(point));
            witness(index, RayStep::Entered(ends));
            let relay = |step| witness(index, RayStep::Segment(step));
            let Some(point) = object.field.segment(ends, self.radius, relay)? else {
                continue;
            };
            reach = (point - ends[0]).dist3();
            nearest = Some(RayHit {
                object: index,
                distance: reach,
            });
            witness(index, RayStep::Narrowed(reach));
            if reach < Self::NEAR_ENOUGH {
                witness(index, RayStep::Stopped);
                break;
            }
        }
        Ok(nearest)
    }

    /// How far above or below the ray the object lies is not tested.
    fn failed_bound(
        &self,
        object: &Object,
        ray_from_world: &Transform,
        reach: i64,
    ) -> Option<Margin> {
        let bound = i64::from(object.radius) + i64::from(self.radius);
        let centre = object.placement.translation;
        let distance = (centre - self.position).dist3();
        if distance > bound + reach {
            return margin(rules::RAY_WITHIN_RANGE, distance, bound + reach);
        }
        let [aside, ahead, _] = ray_from_world.apply(centre).wide();
        if aside.abs() >= bound {
            margin(rules::RAY_WITHIN_WIDTH, aside.abs(), bound)
        } else if ahead <= -bound {
            margin(rules::RAY_NOT_BEHIND, ahead, -bound)
        } else if ahead >= bound + reach {
            margin(rules::RAY_NOT_BEYOND, ahead, bound + reach)
        } else {
            None
        }
    }
}
