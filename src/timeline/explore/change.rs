//! What a change to the level has gained and lost.
//!
//! Two searches of one level differ by luck. So each plays the other's trails too, and what still
//! differs then is the level's doing.

use std::fmt;

use super::Exploration;
use super::atlas::{Area, Atlas, Tile};
use super::report::{Landmark, Patch, write_names, write_patches};

/// A smaller patch is only a trail that the change has nudged.
const LEAST_PATCH: usize = 3;

/// What he reaches on one side of a change, and did not on the other.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Surplus {
    /// The names of the levels, if doors lead from one to another.
    pub levels: Vec<String>,
    /// The full names of the markers.
    pub markers: Vec<String>,
    /// The full names of the objects.
    pub objects: Vec<String>,
    /// The floor, the largest patch first.
    pub floor: Vec<Patch>,
    /// Its tiles, each with its level.
    pub(crate) tiles: Vec<(usize, Tile)>,
}

/// How an exploration differs from an earlier one. Ways through solids do not count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// What he reaches now.
    pub gained: Surplus,
    /// What he reached then.
    pub lost: Surplus,
}

impl Surplus {
    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        let names = [&self.levels, &self.markers, &self.objects];
        names.iter().all(|it| it.is_empty()) && self.floor.is_empty()
    }

    fn of(own: &Exploration, other: &Exploration) -> Self {
        let (chart, theirs) = (own.chart_without_pins(), other.chart_without_pins());
        let names = |own: Vec<Landmark>, other: Vec<Landmark>| {
            let reached = |all: Vec<Landmark>| {
                all.into_iter()
                    .filter(|it| it.reach.is_some_and(|it| !it.is_clipped))
                    .map(|it| it.full_name)
            };
            let other = std::collections::BTreeSet::from_iter(reached(other));
            reached(own).filter(|it| !other.contains(it)).collect()
        };
        let mut surplus = Self {
            levels: names(chart.levels(), theirs.levels()),
            markers: names(chart.markers(), theirs.markers()),
            objects: names(chart.objects(), theirs.objects()),
            ..Self::default()
        };
        for area in &own.atlas.areas {
            let tiles = own.atlas.floor(area).filter(|(_, tile, way)| {
                way.is_some_and(|it| !it.is_clipped) && !has_reached(&other.atlas, area, tile)
            });
            let mut patches = area.patches(tiles.map(|it| it.0));
            patches.retain(|it| it.tiles >= LEAST_PATCH);
            let members = patches.iter().flat_map(|it| &it.members);
            surplus
                .tiles
                .extend(members.map(|it| (area.level, area.tiles[*it])));
            surplus.floor.extend(patches);
        }
        surplus
    }
}

/// Whether a search has stood where another's tile is, or on its object there at another height.
fn has_reached(atlas: &Atlas, of: &Area, tile: &Tile) -> bool {
    atlas.area(of.level).is_some_and(|area| {
        let is_twin = |it: &usize| {
            let (own, name) = (&area.tiles[*it], &of.objects[tile.object]);
            area.objects[own.object] == *name && own.point.distance(tile.point) <= 2.0 * area.step
        };
        let twin = area
            .tile_at(tile.point)
            .or_else(|| area.column(area.column_of(tile.point)).find(is_twin));
        twin.and_then(|it| atlas.arrivals[area.of_tile(it)].as_ref())
            .is_some_and(|it| !it.is_clipped)
    })
}

impl Exploration {
    /// Takes over from an earlier exploration. From the same start it goes on with it. From the
    /// same frame and spot of a changed level it tries its trails first, and reports what has changed.
    pub fn follow(&mut self, mut earlier: Self) {
        let (own, other) = (&self.setting, &earlier.setting);
        if own.fingerprint() == other.fingerprint() && own.looks_like(other) {
            earlier.options = self.options;
            *self = earlier;
        } else if own.pad.is_of_same_game(&other.pad)
            && own.start.frame == other.start.frame
            && own.stance.position.distance(other.stance.position) <= 4.0 * own.roaming.tile
        {
            earlier.archive.forget_states();
            earlier.earlier = None;
            self.inherited.push(earlier.tree());
            self.earlier = Some(Box::new(earlier));
        }
    }

    pub(super) fn change(&mut self) -> Option<Change> {
        let mut earlier = self.earlier.take()?;
        earlier.retrace(&self.tree());
        let change = Change {
            gained: Surplus::of(self, &earlier),
            lost: Surplus::of(&earlier, self),
        };
        self.earlier = Some(earlier);
        Some(change)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, it) in [("Gained", &self.gained), ("\nLost", &self.lost)] {
            write!(
                f,
                "{heading} by the change:{}",
                if it.is_empty() { " nothing." } else { "" }
            )?;
            write_names(f, "levels", &it.levels)?;
            write_names(f, "markers", &it.markers)?;
            write_names(f, "objects", &it.objects)?;
            write_patches(f, &it.floor)?;
        }
        Ok(())
    }
}
