//! Turns, scales and moves a mesh onto the map.

use glam::DVec3;

use super::facets;
use super::objects::Objects;
use super::{Import, backdrop, pieces};
use crate::engine::{DExtent, Ruler, Solidity, UpAxis};
use crate::games::redguard::level::some_of;
use crate::games::redguard::math::{Angles, Matrix};
use crate::mesh::soup::Soup;

/// The player is 128 units tall, and is taken to measure 1.8 m.
pub const UNITS_PER_METRE: f64 = 128.0 / 1.8;
pub const MAP_SIDE: f64 = 65536.0;
/// A mesh that lies off the map is moved by a multiple of this, so that editing seldom moves it.
const SHIFT_STEP: f64 = 8192.0;
const SCALE_ADVICE: &str =
    "the scale to the metres in one of its units: 0.03125 suits TrenchBroom, and 0.01 centimetres";

impl Import<'_> {
    /// Takes the soup to its place in map units, and returns the place of its origin. Objects
    /// that must be left out for that become backdrops.
    pub(super) fn lay_out(
        &self,
        soup: &mut Soup,
        objects: &mut Objects,
        warnings: &mut Vec<String>,
    ) -> Result<DVec3, String> {
        let turn = self.turn();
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
        if soup.corners.is_empty() {
            return Err("it has no faces".into());
        }
        if !(soup.corners.iter()).all(|&index| soup.vertices[index as usize].is_finite()) {
            return Err("a coordinate is not a number".into());
        }
        let whole = extent_of(soup, objects);
        if self.origin_for(whole).is_none() {
            let left = backdrop::find(soup, objects, |part| self.origin_for(part).is_some());
            let mut left = left.ok_or_else(|| self.misfit(whole))?;
            left.sort_unstable();
            for &object in &left {
                objects.all[object].solidity = Solidity::Backdrop;
            }
            warnings.push(format!(
                "left out as a backdrop, since the map is only {:.0} m across: {}. If that is part of the level, set {SCALE_ADVICE}",
                MAP_SIDE / UNITS_PER_METRE,
                some_of(left.iter().map(|&object| &soup.objects.all[object])),
            ));
        }
        let origin = self.origin_for(extent_of(soup, objects));
        let origin = origin.ok_or_else(|| self.misfit(whole))?;
        if let Some(kept) = self.kept_origin().filter(|&kept| kept != origin) {
            warnings.push(format!(
                "it no longer fits where the recording put it, and has moved on the map by {}; positions that the recording sets or expects are off by that",
                origin - kept
            ));
        }
        soup.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = facets::snapped(*vertex + origin));
        for empty in &mut soup.empties {
            (empty.position, empty.forward) =
                (turned(empty.position) + origin, turned(empty.forward));
        }
        Ok(origin)
    }

    /// Turns an offset on the map into the axes of the file.
    fn to_own_axes(&self, offset: DVec3) -> DVec3 {
        let [x, y, z] = self.turn().unapply(pieces::wide(offset)).to_array();
        match self.options.up {
            UpAxis::Y => DVec3::new(x, -y, -z),
            UpAxis::Z => DVec3::new(x, z, -y),
        }
    }

    pub(super) fn ruler(&self, origin: DVec3) -> Ruler {
        let [x, y, z] = DVec3::AXES.map(|axis| self.to_own_axes(axis).as_vec3());
        let is_y_up = self.options.up == UpAxis::Y;
        Ruler::of_mesh(
            glam::Mat3::from_cols(x, y, z),
            self.options.scale,
            UNITS_PER_METRE,
            is_y_up,
            origin,
        )
    }

    fn kept_origin(&self) -> Option<DVec3> {
        Some(DVec3::from(self.choices.origin?.map(f64::from)))
    }

    fn turn(&self) -> Matrix {
        Matrix::of(Angles::upright(self.heading))
    }

    fn origin_for(&self, extent: DExtent) -> Option<DVec3> {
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
            Some(at) => [at.drawn().as_dvec3(); 3],
            None => [
                middle,
                middle - (extent.center() / SHIFT_STEP).round() * SHIFT_STEP,
                middle - extent.center().round(),
            ],
        };
        self.kept_origin().into_iter().chain(choices).find(fits)
    }

    fn misfit(&self, extent: DExtent) -> String {
        let [size, side] =
            [extent.size().max_element(), MAP_SIDE].map(|length| length / UNITS_PER_METRE);
        if size < side - 1.0 {
            return format!(
                "it reaches past the edge of the map, whose X and Z run from 0 to {MAP_SIDE}; change its `at` or the world's `origin`"
            );
        }
        format!(
            "at a scale of {} it is {size:.0} m across, and the map is {side:.0} m. Set {SCALE_ADVICE}",
            self.options.scale
        )
    }
}

/// Of all that is not left out, solid or not, so that the user's choices do not move the mesh.
fn extent_of(soup: &Soup, objects: &Objects) -> DExtent {
    let faces = soup.faces.iter();
    let kept = faces.filter(|face| objects.all[face.object].solidity != Solidity::Backdrop);
    DExtent::of(kept.flat_map(|face| soup.corners_of(face)))
}
