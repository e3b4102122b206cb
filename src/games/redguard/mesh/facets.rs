//! Turns any outline into what the engine can test: flat convex polygons of modest width.

use earcut::Earcut;
use glam::{DVec3, Vec3Swizzles};

use super::pieces::wide;
use crate::engine::polygon::{self, edges};
use crate::engine::{DExtent, FaceClass};
use crate::games::redguard::actor::Surface;
use crate::games::redguard::collision::{can_support, classify};

/// A polygon whose corners are further than this from one plane becomes triangles.
const FLATNESS: f64 = 0.125;
pub const MOST_CORNERS: usize = 32;
/// A wider polygon is cut along the lines of a grid of half this size.
const WIDEST: f64 = 4096.0;

/// A flat convex polygon in map units.
pub struct Facet {
    pub corners: Vec<DVec3>,
    /// The number of the soup's face that it is all or part of.
    pub face: usize,
    pub object: usize,
    pub surface: Surface,
    /// The material that gave the surface; none if the user did.
    pub material: Option<usize>,
    /// Whether another facet is its back.
    pub is_two_sided: bool,
}

impl Facet {
    pub fn extent(&self) -> DExtent {
        DExtent::of(self.corners.iter().copied())
    }

    pub fn middle(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn class(&self) -> FaceClass {
        class_of(area_vector(&self.corners))
    }

    pub fn supports(&self) -> bool {
        can_support(self.class())
    }

    pub fn is_deadly(&self) -> bool {
        self.surface.is_lethal() || self.surface.is_deep()
    }

    pub fn is_safe_floor(&self) -> bool {
        self.class() == FaceClass::Ground && !self.is_deadly()
    }
}

/// What the engine makes of a face whose normal points this way.
pub fn class_of(normal: DVec3) -> FaceClass {
    classify(wide(normal.normalize_or_zero() * 256.0).stored().rounded())
}

pub fn extent_of<'a>(facets: impl IntoIterator<Item = &'a Facet>) -> DExtent {
    DExtent::of(facets.into_iter().flat_map(|it| &it.corners).copied())
}

/// The axis on which an extent is wider than [`WIDEST`], if any. Height does not matter.
pub fn too_wide(extent: DExtent) -> Option<usize> {
    let size = extent.size();
    let axis = if size.x >= size.z { 0 } else { 2 };
    (size[axis] > WIDEST).then_some(axis)
}

/// Rounds to the 256ths that the game's own models have. A corner is then the same in every
/// model that has it, so no crack opens between them.
pub fn snapped(point: DVec3) -> DVec3 {
    (point * 256.0).round() / 256.0
}

/// Along the normal, and twice as long as the area is large.
pub fn area_vector(corners: &[DVec3]) -> DVec3 {
    polygon::area_vector(corners, DVec3::cross)
}

/// Gives `add` the polygons that cover an outline, which are none if it encloses nothing.
pub fn cover(mut outline: Vec<DVec3>, add: &mut impl FnMut(Vec<DVec3>)) {
    drop_repeats(&mut outline);
    let Some(normal) = area_vector(&outline).try_normalize() else {
        return;
    };
    if outline.len() == 3 || is_flat_and_convex(&outline, normal) {
        return cut(outline, add);
    }
    let (across, along) = normal.any_orthonormal_pair();
    let flat = outline
        .iter()
        .map(|&corner| [across, along].map(|axis| (corner - outline[0]).dot(axis)));
    let mut triangles: Vec<u32> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut triangles);
    for triangle in triangles.as_chunks::<3>().0 {
        let mut corners = triangle.map(|index| outline[index as usize]).to_vec();
        if area_vector(&corners).dot(normal) < 0.0 {
            corners.reverse();
        }
        cut(corners, add);
    }
}

fn drop_repeats(outline: &mut Vec<DVec3>) {
    outline.dedup();
    if outline.first() == outline.last() {
        outline.pop();
    }
}

/// The engine takes a polygon for all that is inside every one of its edges.
fn is_flat_and_convex(corners: &[DVec3], normal: DVec3) -> bool {
    let is_flat = corners
        .iter()
        .all(|&corner| (corner - corners[0]).dot(normal).abs() <= FLATNESS);
    let has_all_inside = |(from, to): (DVec3, DVec3)| {
        corners
            .iter()
            .all(|&corner| (to - from).cross(corner - from).dot(normal) >= 0.0)
    };
    corners.len() <= MOST_CORNERS && is_flat && edges(corners).all(has_all_inside)
}

fn cut(corners: Vec<DVec3>, add: &mut impl FnMut(Vec<DVec3>)) {
    let extent = DExtent::of(corners.iter().copied());
    let Some(axis) = too_wide(extent) else {
        if area_vector(&corners) != DVec3::ZERO {
            add(corners);
        }
        return;
    };
    let grid = WIDEST / 2.0;
    let line = (extent.center()[axis] / grid).round() * grid;
    for side in [-1.0, 1.0] {
        let depth = |corner: DVec3| (corner[axis] - line) * side;
        let mut kept = Vec::new();
        for (from, to) in edges(&corners) {
            kept.extend((depth(from) >= 0.0).then_some(from));
            if depth(from) * depth(to) < 0.0 {
                // From the same end for both faces of an edge, so that they agree.
                let (low, high) = if from[axis] < to[axis] {
                    (from, to)
                } else {
                    (to, from)
                };
                kept.push(snapped(
                    low + (high - low) * ((line - low[axis]) / (high - low)[axis]),
                ));
            }
        }
        // Rounding the new corners can dent it.
        cover(kept, add);
    }
}

/// The Y at which a vertical line through a point meets a polygon.
pub fn height_at(corners: &[DVec3], point: DVec3) -> Option<f64> {
    let area = area_vector(corners);
    let is_inside =
        |(from, to): (DVec3, DVec3)| (to - from).zx().perp_dot((point - from).zx()) * area.y >= 0.0;
    (area.y != 0.0 && edges(corners).all(is_inside))
        .then(|| corners[0].y - (point - corners[0]).xz().dot(area.xz()) / area.y)
}

/// How many times `way` a ray goes from `start` until it meets a polygon, from either side.
pub fn crossing(corners: &[DVec3], start: DVec3, way: DVec3) -> Option<f64> {
    let area = area_vector(corners);
    let distance = (corners[0] - start).dot(area) / way.dot(area);
    let point = start + way * distance;
    let is_inside = |(from, to): (DVec3, DVec3)| (to - from).cross(point - from).dot(area) >= 0.0;
    (distance > 0.0 && distance.is_finite() && edges(corners).all(is_inside)).then_some(distance)
}
