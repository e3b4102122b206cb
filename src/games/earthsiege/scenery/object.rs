//! A field placed in the world, and whether a body stands in one.

use std::sync::Arc;

use super::{Cell, HeightField};
use crate::games::earthsiege::math::{Transform, Vector};

/// A hill or a building.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its shape.
    pub field: Arc<HeightField>,
    /// The radius of its model. What lies farther out is never stood in.
    pub radius: i32,
    /// Carries the model into the world.
    pub placement: Transform,
}

/// What [`occupancy`] found at one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// The body is not within the object's radius.
    Outside {
        /// How far from the object it is.
        distance: i64,
    },
    /// The body is over this cell.
    Over {
        /// The body's place in the model.
        local: Vector,
        /// The cell there.
        cell: Cell,
        /// The cell's height.
        height: i32,
    },
}

/// The first object with a height other than 0 under a position, and that height.
///
/// Neither the body's radius nor its Z counts.
pub fn occupancy(
    objects: &[Object],
    position: Vector,
    mut witness: impl FnMut(usize, Footing),
) -> Option<(usize, i32)> {
    for (index, object) in objects.iter().enumerate() {
        let offset = position - object.placement.translation;
        let distance = offset.dist2();
        if distance >= object.radius.into() {
            witness(index, Footing::Outside { distance });
            continue;
        }
        // Subtracting first rounds once, where a ray's inverse transform rounds twice.
        let local = object.placement.matrix.unrotate(Vector { z: 0, ..offset });
        let cell = object.field.cell_at(local.x.into(), local.y.into());
        let height = object.field.cell_height(cell);
        witness(
            index,
            Footing::Over {
                local,
                cell,
                height,
            },
        );
        if height != 0 {
            return Some((index, height));
        }
    }
    None
}
