//! The markers of a mesh, and why the player starts at the first.

use glam::DVec3;

use super::facets::{Facet, extent_of, height_at};
use super::markers::{self, SPAWN, STANDING};
use super::walk_map::WalkMap;
use super::widest_floor::{self, Floor};
use super::{Import, origin_start};
use crate::engine::{DExtent, KeptMarker, StartRule, grouped};
use crate::games::redguard::collision::SETTLING_REACH;
use crate::games::redguard::level::MapMarker;
use crate::games::redguard::math::Angle;
use crate::mesh::soup::Soup;

const MOST_OTHER_FLOORS: usize = 8;
/// A floor is offered if it has this many square metres, or a quarter of those of the start's.
const LARGE_FLOOR: f64 = 20.0;

#[derive(Default)]
pub struct Start {
    pub markers: Vec<MapMarker>,
    /// Those that a recording is to keep.
    pub kept: Vec<KeptMarker>,
    pub origin: Option<[i32; 3]>,
    pub decisions: Vec<String>,
}

impl Import<'_> {
    /// `own` are the markers that the mesh's objects stand for.
    pub(super) fn start(
        &self,
        mut own: Vec<MapMarker>,
        facets: &[Facet],
        map: &WalkMap,
        soup: &Soup,
        origin: DVec3,
        warnings: &mut Vec<String>,
    ) -> Start {
        own.sort_by_key(|marker| marker.name != SPAWN);
        let finder = Finder {
            import: self,
            facets,
            soup,
            origin,
        };
        if !self.markers.is_empty() {
            return Start {
                markers: own,
                ..Start::default()
            };
        }
        if !self.choices.markers.is_empty() {
            return finder.kept(own, map, warnings);
        }
        if !own.is_empty() {
            return finder.at(own, 1, "at the mesh's own Spawn");
        }
        let floors = match self.choices.start.unwrap_or_default() {
            StartRule::WidestFloor => widest_floor::ranked(facets, map, origin),
            StartRule::Origin => Vec::new(),
        };
        (finder.on_widest(&floors).or_else(|| finder.by_origin()))
            .unwrap_or_else(|| finder.in_the_air(warnings))
    }
}

struct Finder<'a> {
    import: &'a Import<'a>,
    facets: &'a [Facet],
    soup: &'a Soup,
    origin: DVec3,
}

impl Finder<'_> {
    fn on_widest(&self, floors: &[Floor]) -> Option<Start> {
        let (best, others) = floors.split_first()?;
        let is_large = |it: &&Floor| it.square_metres >= LARGE_FLOOR.min(best.square_metres / 4.0);
        let others = others.iter().filter(is_large).take(MOST_OTHER_FLOORS);
        let marker = |(floor, number): (&Floor, usize)| {
            let name = match number {
                1 => SPAWN.to_owned(),
                _ => format!("floor-{number}"),
            };
            let heading = floor.heading.unwrap_or(self.import.heading);
            MapMarker {
                about: self.about(floor.square_metres, floor.object),
                ..markers::on_floor(&name, floor.spot, heading)
            }
        };
        let all: Vec<_> = [best]
            .into_iter()
            .chain(others)
            .zip(1..)
            .map(marker)
            .collect();
        let offered = match &all[1..] {
            [] => None,
            [only] => Some(format!("another large floor is the marker {}", only.name)),
            [first, .., last] => Some(format!(
                "other large floors are the markers {} to {}",
                first.name, last.name
            )),
        };
        let why = format!("where he can walk farthest ({})", area(best.square_metres));
        let count = all.len();
        let mut start = self.at(all, count, &why);
        start.decisions.extend(offered);
        Some(start)
    }

    fn by_origin(&self) -> Option<Start> {
        let spot = origin_start::find(self.facets, self.origin)?;
        let why = if self.import.choices.start != Some(StartRule::Origin) {
            "though no safe floor has room to walk on"
        } else if spot == self.origin.with_y(spot.y) {
            "since he has room at the origin"
        } else {
            "the lowest large face with room, since the origin has none"
        };
        let marker = markers::on_floor(SPAWN, spot, self.import.heading);
        Some(self.at(vec![marker], 1, why))
    }

    /// The level still opens, so that it can be seen and mended.
    fn in_the_air(&self, warnings: &mut Vec<String>) -> Start {
        warnings.push(
            "it has no safe floor to stand on. Is its up axis set right, and do its normals point outward?".into(),
        );
        let extent = match self.facets {
            [] => DExtent::of([self.origin]),
            facets => extent_of(facets),
        };
        let spot = extent.center().with_y(extent.min.y);
        let marker = markers::on_floor(SPAWN, spot, self.import.heading);
        self.at(vec![marker], 0, "over the middle, for want of a floor")
    }

    fn kept(&self, mut own: Vec<MapMarker>, map: &WalkMap, warnings: &mut Vec<String>) -> Start {
        let marker = |kept: &KeptMarker| {
            let floor = self.origin + DVec3::from(kept.at.map(f64::from));
            let mut marker = markers::on_floor(&kept.name, floor, Angle(kept.heading).wrapped());
            let mut stands = map.floors_at(floor);
            if let Some(stand) = stands.find(|stand| (stand.y - floor.y).abs() <= map.rise()) {
                let square_metres = map.area(map.regions[stand.region].len());
                marker.about = self.about(square_metres, self.facets[stand.facet].object);
            }
            marker
        };
        let mut all: Vec<_> = self.import.choices.markers.iter().map(marker).collect();
        let (first, count) = (&all[0], all.len());
        let under = self.object_under(first);
        match own.first() {
            Some(spawn) if (spawn.position, spawn.heading) != (first.position, first.heading) => {
                warnings.push(
                    "its Spawn is not where the recording starts; find the start afresh to use it"
                        .into(),
                );
            }
            None if under.is_none() => {
                warnings.push(
                    "there is no longer a floor where the recording starts; find the start afresh"
                        .into(),
                );
            }
            _ => {}
        }
        if own.is_empty() && widest_floor::is_inside_a_solid(self.facets, floor_of(first)) {
            warnings.push("he starts inside a solid; find the start afresh".into());
        }
        own.retain(|it| all.iter().all(|kept| kept.name != it.name));
        all.extend(own);
        self.on(under, all, count, "where the recording keeps his start")
    }

    fn about(&self, square_metres: f64, object: usize) -> String {
        let object = &self.soup.objects.all[object];
        format!("{} on {object}", area(square_metres))
    }

    /// Starts at the first marker, and has a recording keep the first `kept`.
    fn at(&self, markers: Vec<MapMarker>, kept: usize, why: &str) -> Start {
        self.on(self.object_under(&markers[0]), markers, kept, why)
    }

    /// As [`Self::at`], when the object under the first marker is known.
    fn on(&self, object: Option<&str>, markers: Vec<MapMarker>, kept: usize, why: &str) -> Start {
        let offset = |marker: &MapMarker| floor_of(marker) - self.origin;
        let place = self.import.ruler(self.origin).place(floor_of(&markers[0]));
        let on = object.map_or(String::new(), |it| format!(" on {it}"));
        let keep = |marker: &MapMarker| KeptMarker {
            name: marker.name.clone(),
            mesh: String::new(),
            at: offset(marker).as_ivec3().to_array(),
            heading: marker.heading.0,
        };
        Start {
            decisions: vec![format!("he starts{on} at {place}, {why}")],
            origin: (self.import.at.is_none()).then(|| self.origin.as_ivec3().to_array()),
            kept: markers.iter().take(kept).map(keep).collect(),
            markers,
        }
    }

    fn object_under(&self, marker: &MapMarker) -> Option<&str> {
        let spot = floor_of(marker);
        let gaps = self.facets.iter().filter_map(|facet| {
            let gap = (height_at(&facet.corners, spot)? - spot.y).abs();
            (gap < SETTLING_REACH.into() && facet.supports()).then_some((gap, facet.object))
        });
        let (_, object) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(&self.soup.objects.all[object])
    }
}

fn floor_of(marker: &MapMarker) -> DVec3 {
    marker.position.lowered(STANDING).drawn().as_dvec3()
}

fn area(square_metres: f64) -> String {
    format!("about {} m²", grouped(square_metres.ceil() as usize))
}
