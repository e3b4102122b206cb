//! The start at the origin. Recordings that keep no start rely on it, so its results must not change.

use glam::DVec3;

use super::facets::{Facet, area_vector, height_at};
use super::walk_map::{HEADROOM, STEP};

/// How many spots are tried, each against every facet.
const TRIES: usize = 128;
/// He is not put closer than this to anything that stands above the height of a step.
const ELBOW_ROOM: f64 = 32.0;

/// A point on a floor: at the origin if he can stand there, or else on the lowest large one.
pub fn find(facets: &[Facet], origin: DVec3) -> Option<DVec3> {
    let floors = || facets.iter().filter(|facet| facet.is_safe_floor());
    let heights = floors().filter_map(|floor| height_at(&floor.corners, origin));
    let nearest = heights.min_by(|a, b| (a - origin.y).abs().total_cmp(&(b - origin.y).abs()));

    let measured = floors().map(|floor| (area_vector(&floor.corners).length(), floor));
    let mut by_size: Vec<_> = measured.collect();
    by_size.sort_by(|a, b| b.0.total_cmp(&a.0));
    // A roof is as large as the floor under it. Y grows downward.
    let large = by_size.partition_point(|(area, _)| *area >= by_size[0].0 / 4.0);
    by_size[..large].sort_by(|a, b| b.1.middle().y.total_cmp(&a.1.middle().y));

    let spots_on = |(_, floor): (f64, &Facet)| {
        let toward = |corner: usize| floor.middle().midpoint(floor.corners[corner]);
        [floor.middle(), toward(0), toward(1), toward(2)]
    };
    let at_origin = nearest.map(|y| origin.with_y(y)).into_iter();
    let spots = at_origin.chain(by_size.into_iter().flat_map(spots_on));
    let spots: Vec<_> = spots.take(TRIES).collect();
    let roomy = spots.iter().find(|&&spot| has_room(facets, spot));
    // With no room anywhere, the highest floor is at least not inside anything.
    roomy
        .or_else(|| spots.iter().min_by(|a, b| a.y.total_cmp(&b.y)))
        .copied()
}

fn has_room(facets: &[Facet], spot: DVec3) -> bool {
    let above = facets.iter().filter_map(|facet| {
        Some((
            spot.y - height_at(&facet.corners, spot)?,
            area_vector(&facet.corners).y < 0.0,
        ))
    });
    let ceiling = above
        .filter(|&(gap, _)| gap > 1.0)
        .min_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    // Under a top with no underside before it, the spot is inside a solid.
    let is_open = ceiling.is_none_or(|(gap, is_top)| gap >= HEADROOM && !is_top);
    is_open && !facets.iter().any(|facet| crowds(facet, spot))
}

/// Whether a facet's plane and its extent both come into the space that the body takes.
pub fn crowds(facet: &Facet, spot: DVec3) -> bool {
    let half = DVec3::new(ELBOW_ROOM, (HEADROOM - STEP) / 2.0, ELBOW_ROOM);
    let (body, extent) = (spot.with_y(spot.y - STEP - half.y), facet.extent());
    (body - extent.center())
        .abs()
        .cmplt(half + extent.size() / 2.0)
        .all()
        && {
            let normal = area_vector(&facet.corners);
            (body - facet.corners[0]).dot(normal).abs() < half.dot(normal.abs())
        }
}
