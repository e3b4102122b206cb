//! The markers of a mesh, and why the player starts at the first.

use glam::DVec3;

use super::facets::{Extent, Facet, height_at};
use super::markers::{self, SPAWN, STANDING};
use super::walk_map::WalkMap;
use super::widest_floor::{self, Floor};
use super::{Import, origin_start};
use crate::engine::{KeptMarker, StartRule, grouped};
use crate::games::redguard::level::MapMarker;
use crate::games::redguard::math::Angle;
use crate::mesh::soup::Soup;

const MOST_OTHER_FLOORS: usize = 8;
/// A floor is offered if it has this many square metres, or a quarter of those of the start's.
const LARGE_FLOOR: f64 = 20.0;
/// How far the engine looks for ground when it puts him at a marker.
const SETTLING_REACH: f64 = 500.0;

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
            return finder.at(own, 1, "at the mesh's own Spawn".into());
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
                about: format!(
                    "{} on {}",
                    area(floor.square_metres),
                    self.soup.objects.all[floor.object]
                ),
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
        let mut start = self.at(all, usize::MAX, why);
        start.decisions.extend(offered);
        Some(start)
    }

    fn by_origin(&self) -> Option<Start> {
        let spot = origin_start::find(self.facets, self.origin)?;
        let why = match spot == self.origin.with_y(spot.y) {
            _ if self.import.choices.start != Some(StartRule::Origin) => {
                "though no safe floor has room to walk on"
            }
            true => "since he has room at the origin",
            false => "the lowest large face with room, since the origin has none",
        };
        let marker = markers::on_floor(SPAWN, spot, self.import.heading);
        Some(self.at(vec![marker], 1, why.into()))
    }

    /// The level still opens, so that it can be seen and mended.
    fn in_the_air(&self, warnings: &mut Vec<String>) -> Start {
        warnings.push(
            "it has no safe floor to stand on. Is its up axis set right, and do its normals point outward?".into(),
        );
        let corners = self.facets.iter().flat_map(|it| it.corners.iter().copied());
        let extent = Extent::of(corners.chain(self.facets.is_empty().then_some(self.origin)));
        let spot = extent.center().with_y(extent.min.y);
        let marker = markers::on_floor(SPAWN, spot, self.import.heading);
        self.at(
            vec![marker],
            0,
            "over the middle, for want of a floor".into(),
        )
    }

    fn kept(&self, mut own: Vec<MapMarker>, map: &WalkMap, warnings: &mut Vec<String>) -> Start {
        let marker = |kept: &KeptMarker| {
            let floor = self.origin + DVec3::from(kept.at.map(f64::from));
            let mut marker = markers::on_floor(&kept.name, floor, Angle(kept.heading).wrapped());
            let mut stands = map.floors_at(floor);
            if let Some(stand) = stands.find(|stand| (stand.y - floor.y).abs() <= map.rise()) {
                let object = &self.soup.objects.all[self.facets[stand.facet].object];
                let square_metres = map.area(map.regions[stand.region].len());
                marker.about = format!("{} on {object}", area(square_metres));
            }
            marker
        };
        let mut all: Vec<_> = self.import.choices.markers.iter().map(marker).collect();
        let (first, count) = (&all[0], all.len());
        if own
            .first()
            .is_some_and(|it| (it.position, it.heading) != (first.position, first.heading))
        {
            warnings.push(
                "its Spawn is not where the recording starts; find the start afresh to use it"
                    .into(),
            );
        } else if own.is_empty() && self.object_under(first).is_none() {
            warnings.push(
                "there is no longer a floor where the recording starts; find the start afresh"
                    .into(),
            );
        }
        let spot = floor_of(first);
        if own.is_empty() && widest_floor::is_inside_a_solid(self.facets, spot) {
            warnings.push("he starts inside a solid; find the start afresh".into());
        }
        own.retain(|it| all.iter().all(|kept| kept.name != it.name));
        all.extend(own);
        self.at(all, count, "where the recording keeps his start".into())
    }

    /// Starts at the first marker, and has a recording keep the first `kept`.
    fn at(&self, markers: Vec<MapMarker>, kept: usize, why: String) -> Start {
        let offset = |marker: &MapMarker| floor_of(marker) - self.origin;
        let place = self.import.in_file(offset(&markers[0]));
        let on = (self.object_under(&markers[0])).map_or(String::new(), |it| format!(" on {it}"));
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
            (gap < SETTLING_REACH && facet.supports()).then_some((gap, facet.object))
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
