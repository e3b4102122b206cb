//! Finds the objects that look sound in an editor and will not collide as they look.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use super::facets::{Facet, area_vector, crossing};
use super::shells::{Shell, Shells};
use super::walk_map::{STEP, Stand, WalkMap};
use crate::engine::{DExtent, FaceClass};
use crate::games::redguard::level::some_of;
use crate::mesh::soup::Soup;

/// In cubic map units. Less is rounding, or too small to matter.
const LEAST_VOLUME: f64 = 512.0;
const LEAST_FLOOR_SQUARE_METRES: f64 = 1.0;
const LEAST_WAY_SQUARE_METRES: f64 = 8.0;
const LEAST_FLOOR_STANDS: usize = 4;
/// Only so many of the largest inward shells are searched for furniture.
const MOST_ROOMS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    InsideOut,
    FloorFacesDown,
    OneSidedSheet,
}

impl Flaw {
    pub fn label(self) -> &'static str {
        match self {
            Self::InsideOut => "inside out",
            Self::FloorFacesDown => "has a floor that faces down",
            Self::OneSidedSheet => "has a sheet that is solid from one side",
        }
    }

    fn warning(self, names: &str) -> String {
        match self {
            Self::InsideOut => format!(
                "inverted solids, whose faces point inward so that he walks into them: {names}. Flip them, unless they are hollows"
            ),
            Self::FloorFacesDown => {
                format!("floors that face down, so that he falls through them: {names}. Flip them")
            }
            Self::OneSidedSheet => format!(
                "sheets that look solid from both sides and stop him only from one: {names}. Make them two-sided"
            ),
        }
    }
}

/// Where an object has a flaw.
pub struct Site {
    /// The first place that was found.
    place: DVec3,
    /// Of all that has it.
    extent: DExtent,
}

/// By the flaw and the number of the object.
pub type Flaws = BTreeMap<(Flaw, usize), Site>;

/// `start` is where the player enters.
pub fn find(
    facets: &[Facet],
    shells: &Shells,
    map: &WalkMap,
    soup: &Soup,
    start: Option<DVec3>,
) -> Flaws {
    let mut flaws = Flaws::new();
    let mut note = |flaw, object, place, extent: DExtent| {
        let site = flaws
            .entry((flaw, object))
            .or_insert(Site { place, extent });
        site.extent = site.extent.union(extent);
    };
    let inverted = inverted(&shells.all, map, start);
    for shell in inverted.iter().map(|&number| &shells.all[number]) {
        note(
            Flaw::InsideOut,
            shell.object,
            shell.extent.center(),
            shell.extent,
        );
    }
    for region in map
        .regions
        .iter()
        .filter(|it| is_floor_facing_down(map, it))
    {
        for facet in region.iter().map(|&stand| &facets[map.stands[stand].facet]) {
            if !inverted.contains(&shells.of_face[facet.face]) {
                note(
                    Flaw::FloorFacesDown,
                    facet.object,
                    facet.middle(),
                    facet.extent(),
                );
            }
        }
    }
    let mut is_named = vec![false; shells.all.len()];
    for facet in facets {
        let (number, shell) = (
            shells.of_face[facet.face],
            &shells.all[shells.of_face[facet.face]],
        );
        if is_named[number] || !shell.has_open_wall || facet.class() != FaceClass::Wall {
            continue;
        }
        let is_drawn_twice = soup.double_sided.contains(&soup.faces[facet.face].material);
        is_named[number] = match (is_drawn_twice, shell.is_flat()) {
            (true, true) => true,
            (false, false) => false,
            _ => has_bare_back(facet, facets, map),
        };
        if is_named[number] {
            note(
                Flaw::OneSidedSheet,
                facet.object,
                facet.middle(),
                shell.extent,
            );
        }
    }
    flaws
}

/// One for each kind of flaw. `words` gives a place as the mesh's author knows it.
pub fn warnings(
    flaws: &Flaws,
    shells: &Shells,
    soup: &Soup,
    words: impl Fn(DVec3) -> String,
) -> Vec<String> {
    let mut wholes = vec![DExtent::EMPTY; soup.objects.all.len()];
    for shell in &shells.all {
        wholes[shell.object] = wholes[shell.object].union(shell.extent);
    }
    let name = |&(&(_, object), site): &(&(Flaw, usize), &Site)| {
        let name = &soup.objects.all[object];
        // Turning a whole object round is no cure for one part of it.
        match (wholes[object].size() - site.extent.size()).max_element() > 1.0 {
            true => format!("the part of {name} near {}", words(site.place)),
            false => name.clone(),
        }
    };
    let flaws: Vec<_> = flaws.iter().collect();
    let kinds = flaws.chunk_by(|a, b| a.0.0 == b.0.0);
    kinds
        .map(|alike| alike[0].0.0.warning(&some_of(alike.iter().map(name))))
        .collect()
}

/// The closed shells whose faces point inward, but for rooms, which hold him or something else.
fn inverted(shells: &[Shell], map: &WalkMap, start: Option<DVec3>) -> BTreeSet<usize> {
    // One that is open below and hangs in the air is a vault.
    let is_on_a_floor = |shell: &Shell| {
        let mut floors = map.floors_at(shell.extent.center());
        floors.any(|floor| (floor.y - shell.extent.max.y).abs() <= STEP)
    };
    let is_inward = |(_, shell): &(usize, &Shell)| {
        shell.volume < -LEAST_VOLUME
            && !shell.is_open
            && (!shell.is_open_below || is_on_a_floor(shell))
    };
    let mut inward: Vec<_> = shells.iter().enumerate().filter(is_inward).collect();
    inward.sort_by(|a, b| a.1.volume.total_cmp(&b.1.volume));
    let is_room = |rank: usize, number: usize, shell: &Shell| {
        let holds =
            |point: DVec3| point.clamp(shell.extent.min - 1.0, shell.extent.max + 1.0) == point;
        let is_furniture = |(other, it): (usize, &Shell)| {
            other != number && it.volume >= 0.0 && holds(it.extent.min) && holds(it.extent.max)
        };
        start.is_some_and(holds)
            || (rank < MOST_ROOMS && shells.iter().enumerate().any(is_furniture))
    };
    let solids = inward.into_iter().enumerate();
    let solids = solids.filter(|&(rank, (number, shell))| !is_room(rank, number, shell));
    solids.map(|(_, (number, _))| number).collect()
}

/// Bare undersides are a ceiling if they are over a floor, unless floors lead onto them along a
/// good part of their rim.
fn is_floor_facing_down(map: &WalkMap, region: &[usize]) -> bool {
    let stands = || region.iter().map(|&index| &map.stands[index]);
    let is_large =
        region.len() >= LEAST_FLOOR_STANDS && map.area(region.len()) >= LEAST_FLOOR_SQUARE_METRES;
    if !map.stands[region[0]].faces_down || !is_large {
        return false;
    }
    let beyond = stands()
        .flat_map(|it| it.next)
        .map(|next| Some(&map.stands[next? as usize]));
    let rim: Vec<_> = beyond
        .filter(|next| !next.is_some_and(|it| it.faces_down))
        .collect();
    // The tops of ribs and beams come through many a ceiling.
    let is_real =
        |floor: &&&Stand| map.area(map.regions[floor.region].len()) >= LEAST_WAY_SQUARE_METRES;
    let onto_floor = rim.iter().flatten().filter(is_real).count();
    let over_floor = stands().filter(|stand| {
        let mut floors = map.floors_at(map.grid.middle_of(stand.column, stand.y));
        floors.any(|floor| floor.y > stand.y)
    });
    onto_floor * 6 > rim.len() || over_floor.count() * 10 < region.len()
}

/// Whether he can stand behind a wall with nothing between him and its back.
fn has_bare_back(wall: &Facet, facets: &[Facet], map: &WalkMap) -> bool {
    let back = -area_vector(&wall.corners).with_y(0.0).normalize_or_zero() * 1.5 * map.grid.side;
    let (middle, extent) = (wall.middle(), wall.extent());
    let mut floors = map.floors_at(middle + back);
    let mut near = [0.0, 0.25, 0.5, 0.75, 1.0]
        .into_iter()
        .flat_map(|part| map.facets_at(middle + back * part));
    let covers = |other: &Facet| {
        other.face != wall.face
            && crossing(&other.corners, middle - back * 0.01, back).is_some_and(|it| it <= 1.0)
    };
    floors.any(|floor| floor.y > extent.min.y + STEP && floor.y <= extent.max.y + STEP)
        && !near.any(|other| covers(&facets[other]))
}
