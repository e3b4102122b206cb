//! Finds what lies under a level only to catch a player who falls off it.

use glam::Vec3Swizzles;

use super::conventions::names_a_kill_plane;
use super::facets::{Extent, Facet, area_vector};
use super::placement::UNITS_PER_METRE;
use super::soup::Soup;
use crate::engine::FaceClass;
use crate::redguard::settings::Settings;

/// Whatever comes nearer to a plane than this rests on it.
const CLEAR_GAP: f64 = UNITS_PER_METRE;
/// Less floor than this over a plane is a cloud or a lamp, and not a level.
const LEAST_LEVEL: f64 = 16.0 * UNITS_PER_METRE * UNITS_PER_METRE;
/// A plane is at least this many times as large as what it lies under.
const WIDER: f64 = 1.5;
/// A sea can lie over a kill plane.
const MOST_LAYERS: usize = 4;

/// For each facet, whether it is part of a kill plane, by its name or by how it lies.
pub fn find(facets: &[Facet], soup: &Soup) -> Vec<bool> {
    let by_name = |names: &[String]| names.iter().map(|it| names_a_kill_plane(it)).collect();
    let [objects, materials]: [Vec<bool>; 2] =
        [by_name(&soup.objects.all), by_name(&soup.materials.all)];
    let is_named =
        |facet: &Facet| objects[facet.object] || materials[soup.faces[facet.face].material];
    let mut caught: Vec<_> = facets.iter().map(is_named).collect();

    let measured = facets.iter().map(Facet::extent).enumerate();
    let mut rising: Vec<_> = measured.filter(|&(index, _)| !caught[index]).collect();
    // Y grows downward.
    rising.sort_by(|a, b| b.1.max.y.total_cmp(&a.1.max.y));
    let mut rest = &rising[..];
    for _ in 0..MOST_LAYERS {
        let (layer, above) = rest.split_at(lowest_layer(rest));
        if !is_catch_plane(facets, layer, above) {
            break;
        }
        layer.iter().for_each(|&(index, _)| caught[index] = true);
        rest = above;
    }
    caught
}

type Measured = (usize, Extent);

/// How many facets come before the first clear gap in height.
fn lowest_layer(rising: &[Measured]) -> usize {
    let mut top = rising.first().map_or(0.0, |(_, extent)| extent.max.y);
    let touching = rising.iter().take_while(|(_, extent)| {
        let touches = extent.max.y > top - CLEAR_GAP;
        top = top.min(extent.min.y);
        touches
    });
    touching.count()
}

/// A bare level plane, wider than all above it and a bad fall below its floors.
fn is_catch_plane(facets: &[Facet], layer: &[Measured], above: &[Measured]) -> bool {
    let whole = |some: &[Measured]| Extent::of(some.iter().flat_map(|(_, it)| [it.min, it.max]));
    let is_floor = |(index, _): &&Measured| facets[*index].class() == FaceClass::Ground;
    let (plane, level) = (whole(layer), whole(above));
    let is_bare = (layer.iter().filter(is_floor)).all(|(_, it)| it.max.y - plane.min.y < 1.0);
    let footprint = |extent: Extent| extent.size().xz().element_product();
    let settings = Settings::default();
    // Real ground more often has a thickness.
    let fall = f64::from(match plane.size().y < 1.0 {
        true => settings.fall_hurt_height,
        false => settings.fall_death_height,
    });
    let floors = || above.iter().filter(is_floor);
    let area = floors().map(|(index, _)| area_vector(&facets[*index].corners).length() / 2.0);
    is_bare
        && area.sum::<f64>() >= LEAST_LEVEL
        && footprint(plane) >= WIDER * footprint(level)
        && floors().all(|(_, floor)| plane.min.y - floor.max.y > fall)
}
