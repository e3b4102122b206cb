//! A segment or some spheres, put to one model after another.
//!
//! A query owns the list of its contacts and lends it out, as the list is too large to move about.

use super::solid::Touches;
use super::{Log, PlacedSpheres, Segment, Sides, Solid, Touch};
use crate::games::redguard::level::Fence;

/// Asks where a segment crosses models.
pub struct SegmentQuery {
    segment: Segment,
    sides: Sides,
    reach: Fence,
    touches: Touches,
}

impl SegmentQuery {
    #[inline(always)]
    pub fn new(segment: Segment, sides: Sides) -> Self {
        Self {
            segment,
            sides,
            reach: Fence::of_world_segment(segment.from.real(), segment.to.real()),
            touches: Touches::new(),
        }
    }

    /// The crossings of one model. A face that is listed twice is met twice.
    #[inline]
    pub fn against(&mut self, solid: &Solid, log: &mut Log) -> &[Touch] {
        self.touches.clear();
        if log.is_open() || !self.reach.misses(&solid.fence) {
            solid.cross(self.segment, self.sides, &mut self.touches, log);
        }
        &self.touches
    }
}

/// Asks which faces some spheres touch.
pub struct SphereQuery<'b> {
    body: &'b PlacedSpheres,
    sides: Sides,
    /// Worked out for the first model, as there is often none.
    reach: Option<Fence>,
    touches: Touches,
}

impl<'b> SphereQuery<'b> {
    #[inline(always)]
    pub fn new(body: &'b PlacedSpheres, sides: Sides) -> Self {
        Self {
            body,
            sides,
            reach: None,
            touches: Touches::new(),
        }
    }

    /// The faces of one model that any of the spheres touch, each once.
    #[inline]
    pub fn against(&mut self, solid: &Solid, log: &mut Log) -> &[Touch] {
        self.touches.clear();
        let reach = self.reach.get_or_insert_with(|| self.body.fence());
        if log.is_open() || !reach.misses(&solid.fence) {
            solid.touch_spheres(self.body, self.sides, &mut self.touches, log);
        }
        &self.touches
    }
}
