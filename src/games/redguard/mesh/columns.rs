//! Cuts facets into upright columns, to see what lies over what.

use arrayvec::ArrayVec;
use glam::{DVec3, IVec2, Vec3Swizzles};

use super::facets::{Facet, MOST_CORNERS, area_vector};
use crate::engine::DExtent;

/// A gap of one column is too narrow for the player, and one of two is not.
const FINEST: f64 = 32.0;
/// Columns grow wider until the file's faces cover about this many each, within these bounds in all.
const SLICES_OF_A_FACE: f64 = 200.0;
const LEAST_SLICES: f64 = 20_000.0;
const MOST_SLICES: f64 = 200_000.0;

/// Square columns over part of the map.
pub struct Grid {
    /// The middle of column (0, 0).
    origin: DVec3,
    pub side: f64,
    bounds: DExtent,
}

/// The part of a facet that lies in one column. Y grows downward.
pub struct Slice {
    pub column: IVec2,
    pub top: f64,
    pub bottom: f64,
    pub facet: usize,
}

/// Each of a column's four sides can add a corner.
type Polygon = ArrayVec<DVec3, { MOST_CORNERS + 4 }>;

impl Grid {
    pub fn over(facets: &[Facet], bounds: DExtent, origin: DVec3) -> Self {
        let (mut area, mut length) = (0.0, 0.0);
        for facet in facets {
            let extent = facet.extent();
            let seen = (extent.max.min(bounds.max) - extent.min.max(bounds.min)).xz();
            if seen.min_element() >= 0.0 {
                area += (area_vector(&facet.corners).y.abs() / 2.0).min(seen.element_product());
                length += seen.element_sum();
            }
        }
        let faces = facets.chunk_by(|a, b| a.face == b.face).count();
        let slices = (faces as f64 * SLICES_OF_A_FACE).clamp(LEAST_SLICES, MOST_SLICES);
        // Edges get a wider allowance, or a level of many small faces would lose its doorways.
        let for_edges = length / (4.0 * slices + facets.len() as f64);
        let side = (area / slices).sqrt().max(for_edges).max(FINEST);
        Self {
            origin,
            side,
            bounds,
        }
    }

    pub fn column_at(&self, point: DVec3) -> IVec2 {
        ((point - self.origin).xz() / self.side + 0.5)
            .floor()
            .as_ivec2()
    }

    pub fn middle_of(&self, column: IVec2, y: f64) -> DVec3 {
        let place = self.origin.xz() + column.as_dvec2() * self.side;
        DVec3::new(place.x, y, place.y)
    }

    /// Column by column, and in each from the bottom up.
    pub fn slices(&self, facets: &[Facet]) -> Vec<Slice> {
        let mut slices = Vec::new();
        for (facet, Facet { corners, .. }) in facets.iter().enumerate() {
            self.strips(corners, 2, |row, strip| {
                self.strips(strip, 0, |place, piece| {
                    let extent = DExtent::of(piece.iter().copied());
                    slices.push(Slice {
                        column: IVec2::new(place, row),
                        top: extent.min.y,
                        bottom: extent.max.y,
                        facet,
                    });
                });
            });
        }
        slices.sort_unstable_by(|a, b| {
            let by_column = a.column.to_array().cmp(&b.column.to_array());
            (by_column.then(b.bottom.total_cmp(&a.bottom))).then(a.facet.cmp(&b.facet))
        });
        slices
    }

    /// Gives `each` the parts of a polygon between the grid's lines across one axis.
    fn strips(&self, corners: &[DVec3], axis: usize, mut each: impl FnMut(i32, &[DVec3])) {
        let extent = DExtent::of(corners.iter().copied());
        let line_of = |point: DVec3| self.column_at(point)[axis / 2];
        let (first, last) = (line_of(extent.min), line_of(extent.max));
        for line in first.max(line_of(self.bounds.min))..=last.min(line_of(self.bounds.max)) {
            if first == last {
                return each(line, corners);
            }
            let start = self.origin[axis] + (f64::from(line) - 0.5) * self.side;
            let part = clipped(corners, |corner| corner[axis] - start);
            let part = clipped(&part, |corner| start + self.side - corner[axis]);
            if !part.is_empty() {
                each(line, &part);
            }
        }
    }
}

/// The part of a convex polygon where `depth` is not negative.
fn clipped(corners: &[DVec3], depth: impl Fn(DVec3) -> f64) -> Polygon {
    let mut kept = Polygon::new();
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % corners.len()];
        let (start, end) = (depth(from), depth(to));
        let crossing = (start * end < 0.0).then(|| from.lerp(to, start / (start - end)));
        let found = (start >= 0.0).then_some(from).into_iter().chain(crossing);
        // Rounding can make more corners than there is room for, but only along the cut.
        kept.extend(found.take(kept.remaining_capacity()));
    }
    kept
}
