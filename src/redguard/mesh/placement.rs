//! Turns, scales and moves a mesh onto the map.

use glam::DVec3;

use super::facets::{self, Extent};
use super::soup::Soup;
use super::{Import, pieces};
use crate::engine::UpAxis;
use crate::redguard::math::{Angles, Matrix};

/// The player is 128 units tall, and is taken to measure 1.8 m.
pub const UNITS_PER_METRE: f64 = 128.0 / 1.8;
pub const MAP_SIDE: f64 = 65536.0;
/// A mesh that lies off the map is moved by a multiple of this, so that editing seldom moves it.
const SHIFT_STEP: f64 = 8192.0;

impl Import<'_> {
    /// Takes the soup to its place in map units, and returns the place of its origin.
    pub(super) fn lay_out(&self, soup: &mut Soup) -> Result<DVec3, String> {
        let turn = Matrix::of(Angles::upright(self.heading));
        let turned = |DVec3 { x, y, z }| {
            // Both are rotations, so every face keeps its winding.
            let upright = match self.options.up {
                UpAxis::Y => DVec3::new(x, -y, -z),
                UpAxis::Z => DVec3::new(x, -z, y),
            };
            DVec3::from(
                turn.apply(pieces::wide(
                    upright * (self.options.scale * UNITS_PER_METRE),
                ))
                .to_array(),
            )
        };
        soup.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = turned(*vertex));
        let used = || {
            soup.corners
                .iter()
                .map(|&index| soup.vertices[index as usize])
        };
        if soup.corners.is_empty() {
            return Err("it has no faces".into());
        }
        if !used().all(DVec3::is_finite) {
            return Err("a coordinate is not a number".into());
        }
        let origin = self.origin_for(Extent::of(used()))?;
        soup.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = facets::snapped(*vertex + origin));
        for empty in &mut soup.empties {
            (empty.position, empty.forward) =
                (turned(empty.position) + origin, turned(empty.forward));
        }
        Ok(origin)
    }

    fn origin_for(&self, extent: Extent) -> Result<DVec3, String> {
        let (least, most) = (
            DVec3::new(0.0, -MAP_SIDE / 2.0, 0.0),
            DVec3::new(MAP_SIDE, MAP_SIDE / 2.0, MAP_SIDE),
        );
        let fits = |origin: &DVec3| {
            (extent.min + origin).cmpge(least).all()
                && (extent.max + origin).cmple(most - 1.0).all()
        };
        let middle = (least + most) / 2.0;
        let choices = match self.at {
            Some(at) => vec![at.drawn().as_dvec3()],
            None => vec![
                middle,
                middle - (extent.center() / SHIFT_STEP).round() * SHIFT_STEP,
                middle - extent.center().round(),
            ],
        };
        choices.into_iter().find(fits).ok_or_else(|| {
            let [size, side] = [extent.size().max_element(), MAP_SIDE].map(|length| length / UNITS_PER_METRE);
            if size < side - 1.0 {
                return format!("it reaches past the edge of the map, whose X and Z run from 0 to {MAP_SIDE}; change its `at` or the world's `origin`");
            }
            format!(
                "at a scale of {} it is {size:.0} m across, and the map is {side:.0} m. Set the scale to the metres in one of its units: \
                 0.03125 suits TrenchBroom, and 0.01 centimetres",
                self.options.scale
            )
        })
    }
}
