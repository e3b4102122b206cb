//! What there is to reach in each level that he has been in, and the best way to each so far.

use std::ops::Range;
use std::sync::Arc;

use fnv::FnvHashMap;
use glam::{IVec2, Vec3};
use rayon::prelude::*;

use super::trail::{Arrival, Merit};
use crate::engine::{ActorId, Marker, Posture, Ruler, Stance, Target, World};
use crate::timeline::query::ground::Ground;

/// A larger level gets larger tiles.
const MOST_COLUMNS: f32 = 400_000.0;

/// A square of floor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    /// Its middle.
    pub point: Vec3,
    pub normal: Vec3,
    /// Its object's place in [`Area::objects`].
    pub(super) object: usize,
    /// Whether he seems to fit on it. One that does not counts only once he has stood there without a
    /// clip: the inside of a wall is no floor.
    pub(super) is_open: bool,
}

/// One level. Its landmarks are its tiles, then its objects, then its markers.
pub(super) struct Area {
    pub level: usize,
    /// Its name, unless it is the one that goes without saying.
    pub name: Option<String>,
    pub ground: Arc<Ground>,
    /// The side of a tile.
    pub step: f32,
    pub tiles: Vec<Tile>,
    /// The height of the highest that is open.
    pub top: f32,
    /// The names of what has any floor, in order.
    pub objects: Vec<String>,
    pub markers: Vec<Marker>,
    /// That of its mesh, if it is all one mesh.
    pub ruler: Ruler,
    /// The number of its first landmark.
    first: usize,
    columns: FnvHashMap<IVec2, Range<usize>>,
    carriers: FnvHashMap<ActorId, String>,
    /// How near counts as there.
    near: f32,
}

impl Area {
    fn new(world: &dyn World, first: usize) -> Self {
        let (ground, roaming) = (Arc::new(Ground::new(world)), &world.game().roaming);
        let bounds = ground.bounds();
        let crowding = (bounds.size() / roaming.tile).element_product() / MOST_COLUMNS;
        let step = roaming.tile * crowding.sqrt().max(1.0).log2().ceil().exp2();
        let carrier = |id| Some((id, world.actor_view(id)?.name));
        let mut area = Self {
            level: level_of(world),
            name: world
                .level()
                .filter(|_| first > 0 || world.contents().has_exits())
                .map(|it| it.name.clone()),
            carriers: world.actor_ids().into_iter().filter_map(carrier).collect(),
            markers: world.markers(),
            near: roaming.tile,
            tiles: Vec::new(),
            top: f32::MIN,
            ruler: Ruler::default(),
            objects: Vec::new(),
            columns: FnvHashMap::default(),
            ground,
            step,
            first,
        };
        let names = area
            .ground
            .floors()
            .filter(|it| !roaming.deadly_surfaces.contains(&it.1))
            .map(|it| area.name_of(it.0));
        area.objects = std::collections::BTreeSet::from_iter(names)
            .into_iter()
            .map(String::from)
            .collect();
        let mut rulers =
            Vec::from_iter(area.objects.iter().map(|it| area.ground.scenery.ruler(it)));
        rulers.dedup();
        if let [only] = rulers[..] {
            area.ruler = only;
        }
        if !area.objects.is_empty() {
            let [min, max] = [bounds.min, bounds.max].map(|it| (it / step).floor().as_ivec2());
            let row = |y| (min.x..=max.x).map(move |x| IVec2::new(x, y));
            let columns = (min.y..=max.y).into_par_iter().flat_map_iter(row);
            let columns = columns.map(|it| (it, area.sample(it, world)));
            for (column, tiles) in columns.filter(|it| !it.1.is_empty()).collect::<Vec<_>>() {
                let first = area.tiles.len();
                area.tiles.extend(tiles);
                area.columns.insert(column, first..area.tiles.len());
            }
        }
        let open = area.tiles.iter().filter(|it| it.is_open);
        area.top = open
            .map(|it| it.point.dot(area.ground.plane.up))
            .fold(f32::MIN, f32::max);
        area
    }

    fn sample(&self, column: IVec2, world: &dyn World) -> Vec<Tile> {
        let (roaming, place) = (&world.game().roaming, (column.as_vec2() + 0.5) * self.step);
        let storeys = self.ground.storeys(place).into_iter();
        let harmless = storeys.filter(|it| !roaming.deadly_surfaces.contains(&it.material));
        let tiles = harmless.filter_map(|it| {
            Some(Tile {
                point: it.floor.point,
                normal: it.floor.normal,
                object: self.object(it.owner)?,
                is_open: it.headroom >= roaming.headroom,
            })
        });
        // Faces that meet or overlap here are one floor.
        let mut tiles = Vec::from_iter(tiles.rev());
        tiles.dedup_by(|lower, upper| lower.point.distance(upper.point) < self.near / 4.0);
        tiles.reverse();
        tiles
    }

    pub fn name_of(&self, owner: Target) -> &str {
        let name = match owner {
            Target::Face(face) => self.ground.scenery.name_of(face),
            Target::Actor(id) => self.carriers.get(&id).map(String::as_str),
        };
        name.filter(|it| !it.is_empty())
            .unwrap_or("a model with no name")
    }

    fn object(&self, owner: Target) -> Option<usize> {
        let name = self.name_of(owner);
        self.objects
            .binary_search_by(|it| it.as_str().cmp(name))
            .ok()
    }

    /// The object that he stands on.
    pub fn support(&self, stance: &Stance) -> Option<usize> {
        (stance.posture == Posture::Standing).then_some(())?;
        let face = || {
            self.ground
                .support(stance.feet, self.near / 4.0)
                .map(Target::Face)
        };
        self.object(stance.carrier.map(Target::Actor).or_else(face)?)
    }

    /// The name of that, or of the floor whose edge holds him.
    pub fn name_under(&self, stance: &Stance) -> Option<String> {
        let beside = || Some(self.tiles[self.tile_at(stance.feet)?].object);
        Some(self.objects[self.support(stance).or_else(beside)?].clone())
    }

    /// Some words about a part of it, with its name after them if it has one.
    pub fn qualified(&self, words: String) -> String {
        self.name
            .iter()
            .fold(words, |words, name| format!("{words} in {name}"))
    }

    pub fn place(&self, point: Vec3) -> String {
        self.qualified(self.ruler.place(point))
    }

    pub fn column_of(&self, point: Vec3) -> IVec2 {
        (self.ground.plane.flat(point) / self.step)
            .floor()
            .as_ivec2()
    }

    /// The tiles over and under each other there, the lowest first.
    pub fn column(&self, column: IVec2) -> Range<usize> {
        self.columns.get(&column).cloned().unwrap_or_default()
    }

    /// The tile that a point of a floor belongs to.
    pub fn tile_at(&self, point: Vec3) -> Option<usize> {
        let gap = |tile: &usize| {
            (point - self.tiles[*tile].point)
                .dot(self.tiles[*tile].normal)
                .abs()
        };
        let near = self
            .column(self.column_of(point))
            .filter(|it| gap(it) <= self.step * 0.8);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub fn of_tile(&self, tile: usize) -> usize {
        self.first + tile
    }

    pub fn of_object(&self, object: usize) -> usize {
        self.of_tile(self.tiles.len()) + object
    }

    pub fn of_marker(&self, marker: usize) -> usize {
        self.of_object(self.objects.len()) + marker
    }

    /// The landmarks at which he stands.
    pub fn landmarks(&self, stance: &Stance) -> impl Iterator<Item = usize> {
        let markers = self.markers.iter().enumerate();
        let markers = markers.filter(|(_, it)| {
            it.position.distance_squared(stance.position) <= self.near * self.near
        });
        let tile = self.tile_at(stance.feet).map(|it| self.of_tile(it));
        let object = self.support(stance).map(|it| self.of_object(it));
        tile.into_iter()
            .chain(object)
            .chain(markers.map(|(index, _)| self.of_marker(index)))
    }
}

pub(super) fn level_of(world: &dyn World) -> usize {
    world.level_index().unwrap_or(0)
}

/// A clone shares the levels and the trails.
#[derive(Clone, Default)]
pub(super) struct Atlas {
    /// The first is where he starts.
    pub areas: Vec<Arc<Area>>,
    pub arrivals: Vec<Option<Arrival>>,
}

impl Atlas {
    pub fn area(&self, level: usize) -> Option<&Area> {
        self.areas
            .iter()
            .map(Arc::as_ref)
            .find(|it| it.level == level)
    }

    /// The same levels, with nothing reached.
    pub fn unvisited(&self) -> Self {
        Self {
            areas: self.areas.clone(),
            arrivals: vec![None; self.arrivals.len()],
        }
    }

    /// Takes in the level of a state, unless it is known.
    pub fn discover(&mut self, world: &dyn World) {
        if self.area(level_of(world)).is_none() {
            let area = Area::new(world, self.arrivals.len());
            self.arrivals
                .resize(area.of_marker(area.markers.len()), None);
            self.areas.push(Arc::new(area));
        }
    }

    /// The best way to anywhere in a level.
    pub fn entry(&self, level: usize) -> Option<&Arrival> {
        let area = self.area(level)?;
        let arrivals = &self.arrivals[area.first..area.of_marker(area.markers.len())];
        arrivals.iter().flatten().min_by_key(|it| it.merit())
    }

    pub fn is_news(&self, landmark: usize, merit: Merit) -> bool {
        self.arrivals[landmark]
            .as_ref()
            .is_none_or(|old| merit < old.merit())
    }

    /// The tiles of a level that count as floor, each with its number and the way there.
    pub fn floor<'a>(
        &'a self,
        area: &'a Area,
    ) -> impl Iterator<Item = (usize, &'a Tile, Option<&'a Arrival>)> {
        let tiles = area.tiles.iter().enumerate();
        let tiles =
            tiles.map(|(index, tile)| (index, tile, self.arrivals[area.of_tile(index)].as_ref()));
        tiles.filter(|(_, tile, arrival)| tile.is_open || arrival.is_some_and(|it| !it.is_clipped))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Choices, SourceFile};
    use crate::registry;
    use crate::timeline::explore::trail::Trail;

    #[test]
    fn the_inside_of_a_solid_is_no_floor_even_if_a_clip_takes_him_there() {
        let source = SourceFile::new("course", registry::built_in("course").unwrap().text);
        let load = registry::game("redguard").unwrap().load_scene;
        let mut atlas = Atlas::default();
        atlas.discover(load(&source, &Choices::default()).unwrap().as_ref());
        let area = atlas.areas[0].clone();
        let open = atlas.floor(&area).count();
        let inside = area.tiles.iter().position(|it| !it.is_open).unwrap();
        for (is_clipped, expected) in [(true, open), (false, open + 1)] {
            let trail = Trail::default();
            atlas.arrivals[area.of_tile(inside)] = Some(Arrival { trail, is_clipped });
            assert_eq!(atlas.floor(&area).count(), expected);
        }
    }
}
