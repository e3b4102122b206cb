//! What an exploration found, as values and in words.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use glam::{IVec2, Vec3};

use super::Exploration;
use super::atlas::Area;
use super::change::Change;
use super::chart::{Chart, Pin, Reach};
use super::finding::{Finding, Findings};
use super::quarry::is_called;
use super::sighting::patches;
use crate::engine::{LevelInfo, counted, grouped, listed};

/// How many names or patches one list of the text has.
const MOST_NAMES: usize = 80;
/// With more levels than this, objects are left out of it.
const MOST_LEVELS: usize = 10;
const MOST_PATCHES: usize = 8;

/// A marker, an object that has some floor, or a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landmark {
    /// Its name.
    pub name: String,
    /// The same with the level that it is in, in a castle or away from the start.
    pub full_name: String,
    /// How soon he stood by the marker or on the object, if he did.
    pub reach: Option<Reach>,
    /// What else it can be called.
    aliases: Vec<String>,
}

impl Landmark {
    pub(super) fn is_called(&self, name: &str) -> bool {
        is_called(&self.name, name) || self.aliases.iter().any(|it| is_called(it, name))
    }
}

/// Some floor that hangs together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// How many tiles it has.
    pub tiles: usize,
    /// Its size in words, such as "12 m²".
    pub size: String,
    /// The object that has most of it.
    pub object: String,
    /// A point in its middle.
    pub at: Vec3,
    /// The same in words, as for [`Finding::place`].
    pub place: String,
    /// Its tiles in their level.
    pub(super) members: Vec<usize>,
}

/// What an exploration found. What is not reached is only not reached with this much effort.
#[derive(Clone)]
#[non_exhaustive]
pub struct Report {
    /// The updates that were played in the search.
    pub updates: u64,
    /// The seeds whose searches it holds.
    pub seeds: Vec<u64>,
    /// The share of the walkable floor that he stood on, from 0 to 1.
    pub coverage: f64,
    /// How many tiles of floor that is.
    pub tiles: usize,
    /// Every level, if doors lead from one to another.
    pub levels: Vec<Landmark>,
    /// Every marker of the levels that he was in.
    pub markers: Vec<Landmark>,
    /// Every object there that has some floor.
    pub objects: Vec<Landmark>,
    /// The floor that he did not reach, the largest patch first.
    pub unreached: Vec<Patch>,
    /// In order of rank.
    pub findings: Vec<Finding>,
    /// What was gained and lost, if there was an earlier exploration to hold it against.
    pub change: Option<Change>,
    /// What the findings leave out, in sentences.
    pub caveats: Vec<String>,
    pub(crate) chart: Chart,
}

impl Exploration {
    /// Works out what has been found so far. That replays and tidies each finding.
    pub fn report(&mut self) -> Report {
        self.options.pool().install(|| {
            self.begin();
            let change = self.change();
            let (
                Findings {
                    confirmed: findings,
                    caveats,
                },
                mut chart,
            ) = (self.findings(), self.chart_without_pins());
            chart.pins = findings
                .iter()
                .map(|it| Pin {
                    kind: it.kind,
                    level: it.level,
                    at: it.at,
                })
                .collect();
            let atlas = &self.atlas;
            let areas = || atlas.areas.iter();
            let unreached = |area: &std::sync::Arc<Area>| {
                area.patches(atlas.floor(area).filter(|it| it.2.is_none()).map(|it| it.0))
            };
            let mut unreached = Vec::from_iter(areas().flat_map(unreached));
            unreached.sort_by_key(|it| Reverse(it.tiles));
            Report {
                updates: self.updates(),
                seeds: self.efforts.keys().copied().collect(),
                coverage: chart.coverage(),
                tiles: areas()
                    .flat_map(|it| atlas.floor(it))
                    .filter(|it| it.2.is_some())
                    .count(),
                levels: chart.levels(),
                markers: chart.markers(),
                objects: chart.objects(),
                unreached,
                findings,
                change,
                caveats,
                chart,
            }
        })
    }
}

impl Chart {
    pub(crate) fn levels(&self) -> Vec<Landmark> {
        let contents = self.setting.start.state.contents();
        let levels = contents
            .levels
            .iter()
            .enumerate()
            .filter(|_| contents.has_exits());
        let landmark = |(index, level): (usize, &LevelInfo)| Landmark {
            name: level.name.clone(),
            full_name: level.name.clone(),
            aliases: level.short_names.clone(),
            reach: self.atlas.entry(index).map(|it| self.reach(it)),
        };
        levels.map(landmark).collect()
    }

    fn landmark(&self, area: &Area, name: &str, number: usize) -> Landmark {
        let level = self.setting.start.state.contents().levels.get(area.level);
        let level_names = level.into_iter().flat_map(LevelInfo::names);
        Landmark {
            aliases: level_names.map(|it| format!("{name} in {it}")).collect(),
            name: name.to_owned(),
            full_name: area.qualified(name.to_owned()),
            reach: self.atlas.arrivals[number]
                .as_ref()
                .map(|it| self.reach(it)),
        }
    }

    pub(super) fn markers(&self) -> Vec<Landmark> {
        let areas = self.atlas.areas.iter();
        let each = areas.flat_map(|area| {
            area.markers
                .iter()
                .enumerate()
                .map(|(index, it)| self.landmark(area, &it.name, area.of_marker(index)))
        });
        each.collect()
    }

    pub(super) fn objects(&self) -> Vec<Landmark> {
        let areas = self.atlas.areas.iter();
        let each = areas.flat_map(|area| {
            area.objects
                .iter()
                .enumerate()
                .map(|(index, it)| self.landmark(area, it, area.of_object(index)))
        });
        each.collect()
    }
}

impl Area {
    /// Groups some of its tiles, the largest patch first.
    pub(super) fn patches(&self, tiles: impl Iterator<Item = usize>) -> Vec<Patch> {
        let neighbours = |tile: usize| {
            let (point, up) = (self.tiles[tile].point, self.ground.plane.up);
            let beside = IVec2::AXES.into_iter().flat_map(|it| [it, -it]);
            let beside = beside.flat_map(move |it| self.column(self.column_of(point) + it));
            beside.filter(move |it| (self.tiles[*it].point - point).dot(up).abs() <= self.step)
        };
        let patch = |tiles: Vec<usize>| {
            let mut shares = BTreeMap::<_, usize>::new();
            tiles
                .iter()
                .for_each(|it| *shares.entry(self.tiles[*it].object).or_default() += 1);
            let object = &self.objects[shares.into_iter().max_by_key(|it| it.1)?.0];
            let points = tiles.iter().map(|it| self.tiles[*it].point);
            let middle = points.clone().sum::<Vec3>() / tiles.len() as f32;
            let at = points.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
            let size = match self.ground.scenery.ruler(object).per_metre() {
                Some(per_metre) => format!(
                    "{} m²",
                    grouped(
                        (tiles.len() as f64 * (f64::from(self.step) / per_metre).powi(2)).round()
                            as usize
                    )
                ),
                None => counted(tiles.len(), "tile"),
            };
            Some(Patch {
                tiles: tiles.len(),
                object: object.clone(),
                size,
                place: self.place(at),
                at,
                members: tiles,
            })
        };
        let mut all = Vec::from_iter(
            patches(BTreeSet::from_iter(tiles), neighbours)
                .into_iter()
                .filter_map(patch),
        );
        all.sort_by_key(|it| Reverse(it.tiles));
        all
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}, around {}", self.size, self.object, self.place)
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.1} s{}",
            self.seconds,
            if self.is_clipped {
                ", through a clip"
            } else {
                ""
            }
        )
    }
}

impl Report {
    pub(crate) fn level_noun(&self) -> &'static str {
        self.chart.setting.start.state.contents().level_noun()
    }

    /// The marker, object or level with a name that he reached best.
    pub(crate) fn landmark(&self, name: &str) -> Option<&Landmark> {
        let all = self.markers.iter().chain(&self.objects).chain(&self.levels);
        let named = all.filter(|it| it.is_called(name));
        named.max_by_key(|it| it.reach.map(|it| !it.is_clipped))
    }

    /// The effort and the floor that it reached, in two sentences.
    pub fn summary(&self) -> String {
        let minutes = self.updates as f64 * self.chart.setting.period / 60.0;
        let (clipped, way) = match self.chart.clipped_coverage() * 100.0 {
            percent @ 0.1.. => (
                format!(" ({percent:.1}% only through clips)"),
                " without one",
            ),
            _ => (String::new(), ""),
        };
        let (levels, whose) = match self.levels.iter().filter(|it| it.reach.is_some()).count() {
            0 => (String::new(), "the"),
            reached => (
                format!(
                    "{reached} of {} and ",
                    counted(self.levels.len(), self.level_noun())
                ),
                "their",
            ),
        };
        let play = match minutes {
            ..120.0 => counted(minutes.round() as usize, "minute"),
            _ => format!("{:.0} hours", minutes / 60.0),
        };
        format!(
            "Played {} updates, or {play} of the game. He reached {levels}{:.1}% of {whose} walkable floor{clipped}, the farthest {:.1} s from the start{way}.",
            grouped(self.updates as usize),
            (self.coverage * 1000.0).floor() / 10.0,
            self.chart.longest_seconds()
        )
    }
}

pub(super) fn write_patches(f: &mut fmt::Formatter<'_>, patches: &[Patch]) -> fmt::Result {
    patches
        .iter()
        .take(MOST_PATCHES)
        .try_for_each(|it| write!(f, "\n  floor: {it}"))?;
    match patches.len().saturating_sub(MOST_PATCHES) {
        0 => Ok(()),
        more => write!(f, "\n  floor: {more} smaller"),
    }
}

pub(super) fn write_names<S: AsRef<str>>(
    f: &mut fmt::Formatter<'_>,
    noun: &str,
    names: &[S],
) -> fmt::Result {
    match names {
        [] => Ok(()),
        _ => write!(f, "\n  {noun}: {}", listed(names, MOST_NAMES)),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        let levels = format!("{}s", self.level_noun());
        let lists = [
            (&*levels, &self.levels),
            ("markers", &self.markers),
            ("objects", &self.objects),
        ];
        let lists = &lists[..if self.levels.len() > MOST_LEVELS {
            2
        } else {
            3
        }];
        f.write_str("\n\nReached, with the time of the best way that came up:")?;
        for (noun, all) in lists {
            let mut reached =
                Vec::from_iter(all.iter().filter_map(|it| Some((it.reach?, &it.full_name))));
            reached.sort_by_key(|it| it.0.updates);
            write_names(
                f,
                noun,
                &Vec::from_iter(
                    reached
                        .iter()
                        .map(|(reach, name)| format!("{name} ({reach})")),
                ),
            )?;
        }
        if !self.unreached.is_empty()
            || lists
                .iter()
                .flat_map(|it| it.1)
                .any(|it| it.reach.is_none())
        {
            write!(
                f,
                "\n\nNot reached in {} updates:",
                grouped(self.updates as usize)
            )?;
            for (noun, all) in lists {
                write_names(
                    f,
                    noun,
                    &Vec::from_iter(
                        all.iter()
                            .filter(|it| it.reach.is_none())
                            .map(|it| &it.full_name),
                    ),
                )?;
            }
            write_patches(f, &self.unreached)?;
        }
        self.change
            .iter()
            .try_for_each(|it| write!(f, "\n\n{it}"))?;
        f.write_str(match self.findings.is_empty() {
            true => "\n\nNo trap, clip, death or way out of the world came up.",
            false => "\n\nFindings, each confirmed by a replay from the start:",
        })?;
        for (number, it) in (1..).zip(&self.findings) {
            let spots = match (it.spots - 1, &it.spread) {
                (0, _) => String::new(),
                (more, None) => format!(" and {} nearby", counted(more, "spot")),
                (more, Some(spread)) => {
                    format!(" and {} up to {spread} away", counted(more, "spot"))
                }
            };
            write!(
                f,
                "\n{number:>3}. {} at {}{spots}, frame {}: {}",
                it.kind.name(),
                it.place,
                it.frame,
                it.headline
            )?;
            it.cause
                .iter()
                .try_for_each(|cause| write!(f, "\n     {cause}"))?;
        }
        self.caveats.iter().try_for_each(|it| write!(f, "\n{it}"))
    }
}
