//! Ranks a mesh's floors by how far the player can walk on them, and picks a spot on each.

use std::collections::{HashMap, VecDeque};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::facets::{Facet, area_vector, crossing, height_at};
use super::origin_start::crowds;
use super::placement::UNITS_PER_METRE;
use super::walk_map::{HEADROOM, STEP, Stand, WAYS, WalkMap};
use crate::engine::DExtent;
use crate::games::redguard::math::Angle;

/// Only so many of the largest are looked at, since each is held against every facet.
const CANDIDATES: usize = 24;
/// Farther than this from every edge and wall is no better.
const AMPLE_ROOM: f64 = 6.0 * UNITS_PER_METRE;
/// A start at the origin needs floor this far around it.
const FOOTING: f64 = 24.0;

/// Floor that he can walk all over.
pub struct Floor {
    pub spot: DVec3,
    /// Toward most of the level, of the ways in which he can walk; none at the origin, where he faces as the mesh does.
    pub heading: Option<Angle>,
    pub square_metres: f64,
    pub object: usize,
}

/// The best first. A floor inside a solid is none, and a roof counts only where it covers no floor.
pub fn ranked(facets: &[Facet], map: &WalkMap, origin: DVec3) -> Vec<Floor> {
    let busiest = facets.iter().map(Facet::middle).sum::<DVec3>() / facets.len() as f64;
    let regions = map.regions.iter().enumerate();
    let regions = regions.filter(|(_, stands)| !map.stands[stands[0]].faces_down);
    let mut floors: Vec<_> = regions
        .take(CANDIDATES)
        .map(|(number, stands)| (number, floor_of(facets, map, stands, busiest)))
        .collect();
    let mut is_buried = vec![false; map.regions.len()];
    for (number, floor) in &floors {
        is_buried[*number] = is_inside_a_solid(facets, floor.spot);
    }
    floors.retain(|(number, _)| !is_buried[*number]);
    let is_roof = |&&index: &&usize| {
        let stand = &map.stands[index];
        let below = map.in_column(stand.column).take_while(|&it| it < index);
        let mut below = below.map(|index| &map.stands[index]);
        stand.is_in_the_open && below.any(|it| !it.faces_down && !is_buried[it.region])
    };
    floors.sort_by_cached_key(|(number, _)| {
        // Eaves and the tops of walls come to about half as much again as what a roof covers.
        let stands = &map.regions[*number];
        std::cmp::Reverse(
            (2 * stands.len()).saturating_sub(3 * stands.iter().filter(is_roof).count()),
        )
    });
    if let Some((number, best)) = floors.first_mut()
        && let Some((spot, object)) = at_origin(facets, map, *number, origin)
    {
        (best.spot, best.heading, best.object) = (spot, None, object);
    }
    floors.into_iter().map(|(_, floor)| floor).collect()
}

/// Where authors expect him, if it is on this region and he has room there.
fn at_origin(
    facets: &[Facet],
    map: &WalkMap,
    region: usize,
    origin: DVec3,
) -> Option<(DVec3, usize)> {
    let distance = |stand: &&Stand| (stand.y - origin.y).abs();
    let stands = map.floors_at(origin).filter(|stand| stand.region == region);
    let stand = stands.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let ground_at = |point: DVec3| {
        let floors = facets
            .iter()
            .filter_map(|it| Some((height_at(&it.corners, point)?, it)));
        let near =
            floors.filter(|(y, facet)| (y - stand.y).abs() <= map.rise() && facet.is_safe_floor());
        near.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let (y, facet) = ground_at(origin)?;
    let spot = origin.with_y(y);
    let mut around = WAYS
        .iter()
        .map(|way| spot + DVec3::new(way.x.into(), 0.0, way.y.into()) * FOOTING);
    let has_room = around.all(|point| ground_at(point).is_some())
        && !facets.iter().any(|facet| crowds(facet, spot));
    has_room.then_some((spot, facet.object))
}

/// With a spot clear of the region's edges, and as near its middle as that allows.
fn floor_of(facets: &[Facet], map: &WalkMap, region: &[usize], busiest: DVec3) -> Floor {
    let clearances = clearances(map, region);
    let ample = (AMPLE_ROOM / map.grid.side).ceil() as usize;
    let place = |index: usize| map.stands[index].column.as_dvec2();
    let middle = region.iter().map(|&it| place(it)).sum::<DVec2>() / region.len() as f64;
    let room = |index: usize| clearances.get(&index).map_or(0, |&it| it.min(ample));
    let best = region.iter().copied().max_by(|&a, &b| {
        let nearer = place(b)
            .distance(middle)
            .total_cmp(&place(a).distance(middle));
        room(a).cmp(&room(b)).then(nearer)
    });
    let best = best.unwrap_or_default();
    let stand = &map.stands[best];
    let (facet, centre) = (
        &facets[stand.facet],
        map.grid.middle_of(stand.column, stand.y),
    );
    let spot = match height_at(&facet.corners, centre) {
        Some(y) => centre.with_y(y),
        // At an edge, the column's middle can be in the air.
        None if room(best) == 0 => facet.middle(),
        None => centre,
    };
    let run = |&way: &usize| {
        let ahead = |stand: &&Stand| Some(&map.stands[stand.next[way]? as usize]);
        let stands = std::iter::successors(Some(stand), ahead);
        stands.take_while(|stand| !stand.faces_down).count()
    };
    let room_to_run = (0..WAYS.len())
        .map(|way| run(&way))
        .max()
        .unwrap_or_default()
        / 4;
    let toward_level =
        |way: &usize| (busiest - spot).xz().dot(WAYS[*way].as_dvec2()).round() as i64;
    let open_ways = (0..WAYS.len()).rev().filter(|way| run(way) >= room_to_run);
    let way = open_ways.max_by_key(toward_level).unwrap_or_default();
    Floor {
        spot,
        heading: Some(Angle(512 * way as i32)),
        square_metres: map.area(region.len()),
        object: facet.object,
    }
}

/// For each stand of a region, how many columns it is from the region's edge.
fn clearances(map: &WalkMap, region: &[usize]) -> HashMap<usize, usize> {
    let neighbours = |index: usize| {
        let next = map.stands[index]
            .next
            .into_iter()
            .flatten()
            .map(|it| it as usize);
        next.filter(move |&next| map.stands[next].region == map.stands[index].region)
    };
    let at_edge = (region.iter().copied()).filter(|&it| neighbours(it).count() < WAYS.len());
    let mut queue: VecDeque<_> = at_edge.map(|index| (index, 0)).collect();
    let mut clearances: HashMap<_, _> = queue.iter().copied().collect();
    while let Some((index, clearance)) = queue.pop_front() {
        for next in neighbours(index) {
            clearances.entry(next).or_insert_with(|| {
                queue.push_back((next, clearance + 1));
                clearance + 1
            });
        }
    }
    clearances
}

/// Whether he would see the backs of faces nearly all round him.
pub fn is_inside_a_solid(facets: &[Facet], spot: DVec3) -> bool {
    const LEAST_BACKS: usize = 7;
    // Off the axes, so that no ray runs along a seam.
    const LEVEL: [(f64, f64); 4] = [(0.99, 0.13), (0.61, 0.79), (-0.13, 0.99), (-0.79, 0.61)];
    let eye = spot.with_y(spot.y - (STEP + HEADROOM) / 2.0);
    let is_in_line = |facet: &&Facet| {
        let DExtent { min, max } = facet.extent();
        (min.y..=max.y).contains(&eye.y) || eye.xz().clamp(min.xz(), max.xz()) == eye.xz()
    };
    let in_line: Vec<_> = facets.iter().filter(is_in_line).collect();
    let sees_a_back = |way: &DVec3| {
        let hits = in_line.iter().filter_map(|facet| {
            let is_back = !facet.is_two_sided && area_vector(&facet.corners).dot(*way) > 0.0;
            // Where two solids touch, the back of his own counts.
            let distance = crossing(&facet.corners, eye, *way)?;
            Some((distance - if is_back { 0.5 } else { 0.0 }, is_back))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
            .is_some_and(|(_, is_back)| is_back)
    };
    let level = LEVEL
        .iter()
        .flat_map(|&(x, z)| [1.0, -1.0].map(|it| DVec3::new(x, 0.0, z) * it));
    level.chain([DVec3::NEG_Y]).filter(sees_a_back).count() >= LEAST_BACKS
}
