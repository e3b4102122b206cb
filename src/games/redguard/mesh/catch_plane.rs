//! Finds what lies under or around a level and is no part of it: kill planes and skies.

use std::collections::BTreeSet;

use glam::Vec3Swizzles;

use super::facets::{Facet, area_vector};
use super::placement::UNITS_PER_METRE;
use super::shells::Shells;
use crate::engine::{DExtent, FaceClass};
use crate::games::redguard::settings::Settings;
use crate::mesh::conventions::{names_a_kill_plane_or_sky, names_the_ground};
use crate::mesh::soup::Soup;

const SQUARE_METRE: f64 = UNITS_PER_METRE * UNITS_PER_METRE;
/// Less floor than this over a plane is a cloud or a lamp, and not a level.
const LEAST_LEVEL: f64 = 16.0 * SQUARE_METRE;
/// Under this much floor, a bare sheet need not be a fatal fall below.
const LARGE_LEVEL: f64 = 100.0 * SQUARE_METRE;
/// A plane has at least this many times the floor of what it lies under.
const WIDER: f64 = 1.5;
/// A sky is at least this many times as tall as the level in it.
const TALLER: f64 = 3.0;
/// A sea can lie over a kill plane, in a sky.
const MOST_LAYERS: usize = 4;

/// For each facet, whether it is part of a kill plane or a sky, by its name or by how it lies.
pub fn find(facets: &[Facet], shells: &Shells, soup: &Soup) -> Vec<bool> {
    let by_name = |names: &[String]| {
        names
            .iter()
            .map(|it| names_a_kill_plane_or_sky(it))
            .collect()
    };
    let [objects, materials]: [Vec<bool>; 2] =
        [by_name(&soup.objects.all), by_name(&soup.materials.all)];
    let is_named =
        |facet: &Facet| objects[facet.object] || materials[soup.faces[facet.face].material];
    let mut shunned: Vec<_> = facets.iter().map(is_named).collect();

    let wanted = facets
        .iter()
        .zip(&shunned)
        .filter(|(_, is_shunned)| !**is_shunned);
    let floors = wanted.filter(|(facet, _)| facet.class() == FaceClass::Ground);
    let floor = |(facet, _): (&Facet, _)| Floor {
        shell: shells.of_face[facet.face],
        extent: facet.extent(),
        area: area_vector(&facet.corners).length() / 2.0,
    };
    let (mut floors, mut caught) = (floors.map(floor).collect::<Vec<_>>(), BTreeSet::new());
    for _ in 0..MOST_LAYERS {
        let Some(layer) = lowest_if_caught(&floors, shells, soup, &caught) else {
            break;
        };
        caught.extend(layer);
        floors.retain(|floor| !caught.contains(&floor.shell));
    }
    for (facet, is_shunned) in facets.iter().zip(&mut shunned) {
        *is_shunned |= caught.contains(&shells.of_face[facet.face]);
    }
    shunned
}

struct Floor {
    shell: usize,
    extent: DExtent,
    area: f64,
}

/// The shells of the lowest floor, if it is a bare plane or the bottom of a sky, and a level hangs
/// a bad fall above it. Y grows downward.
fn lowest_if_caught(
    floors: &[Floor],
    shells: &Shells,
    soup: &Soup,
    caught: &BTreeSet<usize>,
) -> Option<BTreeSet<usize>> {
    let bottom = floors.iter().map(|it| it.extent.max.y).reduce(f64::max)?;
    let lowest = floors.iter().filter(|it| bottom - it.extent.max.y < 1.0);
    let layer: BTreeSet<_> = lowest.map(|floor| floor.shell).collect();
    let (own, above): (Vec<_>, Vec<_>) = floors.iter().partition(|it| layer.contains(&it.shell));
    let area = |floors: &[&Floor]| floors.iter().map(|floor| floor.area).sum::<f64>();
    let whole =
        |extents: &mut dyn Iterator<Item = DExtent>| extents.fold(DExtent::EMPTY, DExtent::union);
    let of_layer = || layer.iter().map(|&number| &shells.all[number]);
    let plane = whole(&mut of_layer().map(|shell| shell.extent));
    let level = whole(&mut above.iter().map(|floor| floor.extent));

    let is_bare = bottom - plane.min.y < 1.0;
    let is_sky = of_layer().all(|shell| shell.volume < 0.0)
        && plane.size().y > TALLER * level.size().y
        && plane.min.y < level.min.y;
    let is_ground = of_layer().any(|shell| names_the_ground(&soup.objects.all[shell.object]));
    // Real ground more often has a thickness.
    let settings = Settings::default();
    let fall = f64::from(match plane.size().y < 1.0 && area(&above) >= LARGE_LEVEL {
        true => settings.fall_hurt_height,
        false => settings.fall_death_height,
    });
    // A pillar can reach down to a kill plane, but buildings stand on ground.
    let others = shells.all.iter().enumerate();
    let others = others.filter(|(number, _)| !layer.contains(number) && !caught.contains(number));
    let standing = others.filter(|(_, it)| (it.extent.max.y - bottom).abs() < UNITS_PER_METRE);
    let built_on = whole(&mut standing.map(|(_, shell)| shell.extent))
        .size()
        .xz()
        .max(glam::DVec2::ZERO);

    let is_caught = (is_bare || is_sky)
        && !is_ground
        && area(&above) >= LEAST_LEVEL
        && area(&own) >= WIDER * area(&above)
        && bottom - level.max.y > fall
        && built_on.element_product() < area(&above) / 2.0;
    is_caught.then_some(layer)
}
