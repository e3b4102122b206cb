//! A segment against one field, tested at a few points along it.

use super::HeightField;
use crate::games::earthsiege::math::{Vector, q};

/// A radius made the distance between samples 0 or less, for which the game's answer is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("samples would be {0} apart, and the original is known only for spacings above 0")]
pub struct BadSpacing(pub i16);

/// A step of [`HeightField::segment`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SegmentStep {
    /// Neither end is below the field's top.
    AllAbove,
    /// Both ends are below 0.
    AllBelow,
    /// Sampling begins.
    Planned {
        /// The approximate length.
        length: i64,
        /// A cell plus the radius.
        spacing: i16,
        /// How many samples there are at most.
        count: i16,
    },
    /// A point was tested.
    Sampled {
        /// The point, in the model.
        point: Vector,
        /// The field's height there.
        height: i32,
        /// Whether the point is below that.
        is_hit: bool,
    },
}

impl HeightField {
    /// The first sample that lies below the field. Points are in the model.
    ///
    /// The end is never sampled, so a segment shorter than the spacing hits nothing.
    pub fn segment(
        &self,
        [start, end]: [Vector; 2],
        radius: i32,
        mut witness: impl FnMut(SegmentStep),
    ) -> Result<Option<Vector>, BadSpacing> {
        if self.columns == 0 {
            return Ok(None);
        }
        if start.z.min(end.z) >= self.top() {
            witness(SegmentStep::AllAbove);
            return Ok(None);
        }
        if start.z.max(end.z) < 0 {
            witness(SegmentStep::AllBelow);
            return Ok(None);
        }
        let spacing = (self.cell_size() + i64::from(radius)) as i16;
        if spacing <= 0 {
            return Err(BadSpacing(spacing));
        }
        let course = end - start;
        let length = course.dist3();
        let count = (length / i64::from(spacing)) as i16;
        witness(SegmentStep::Planned {
            length,
            spacing,
            count,
        });
        if length == 0 {
            return Ok(None);
        }
        // At a length of exactly two spacings this wraps, and the second sample lies behind.
        let scale = ((i64::from(spacing) << 16) / length) as i16;
        let step = Vector::from(
            course
                .wide()
                .map(|part| i32::from(q::<16>(part, scale) as i16)),
        );
        let mut point = start;
        for _ in 0..count {
            let height = self.height(point.x, point.y, radius);
            let is_hit = point.z < height;
            witness(SegmentStep::Sampled {
                point,
                height,
                is_hit,
            });
            if is_hit {
                return Ok(Some(point));
            }
            point = point + step;
        }
        Ok(None)
    }
}
