//! What a way is sought to.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::archive::Key;
use super::atlas::Area;
use super::finding::FindingKind;
use super::setting::{ExploreError, Setting};
use super::sighting::{Mishap, Sighting};
use super::trail::Trail;
use super::walker::Walker;
use crate::engine::{Extent, LevelInfo, Posture, Stance, did_you_mean};
use crate::timeline::query::expression::Expression;
use crate::timeline::query::judge::Judge;
use crate::timeline::recording::condition::Condition;

/// A mishap is the same one within this many tiles.
const SAME_MISHAP: f32 = 6.0;

pub(super) enum Quarry {
    /// Standing within a tile of a point of a level.
    Spot(usize, Vec3),
    /// Standing on an object of a level, with the box around its floor.
    Object(usize, usize, Option<Extent>),
    Condition(Box<Judge>),
    Mishap(Mishap, Vec3),
    /// Being in control at a place whose rank is in a range, by an honest way.
    Places(Arc<BTreeMap<Key, usize>>, Range<usize>),
}

impl Quarry {
    /// Reads a marker, an object, a level, a point or a condition, and gives it with its name.
    pub fn parse(
        text: &str,
        setting: &Setting,
        area: &Area,
    ) -> Result<(Self, String), ExploreError> {
        let text = text.trim();
        let markers = Vec::from_iter(area.markers.iter().map(|it| it.name.clone()));
        let marker = |name| {
            let index = place_in(&markers, name)?;
            Some((
                Self::Spot(area.level, area.markers[index].position),
                markers[index].clone(),
            ))
        };
        let object = |name| {
            let index = place_in(&area.objects, name)?;
            let tiles = area.tiles.iter().filter(|it| it.object == index);
            let extent = Extent::around(tiles.map(|it| it.point));
            Some((
                Self::Object(area.level, index, extent),
                area.objects[index].clone(),
            ))
        };
        let named = match text.split_once(' ') {
            Some((word, name)) if word.eq_ignore_ascii_case("object") => object(name),
            Some((word, name)) if word.eq_ignore_ascii_case("marker") => marker(name),
            _ => None,
        };
        if let Some(named) = marker(text).or_else(|| object(text)).or(named) {
            return Ok(named);
        }
        let levels = &setting.start.state.contents().levels;
        if let Some(level) = level_named(levels, text).map(|it| &levels[it])
            && let Some(condition) = &level.condition
        {
            let condition = Condition::Ever(condition.clone());
            return Ok((Self::meeting(&condition, setting, area), level.name.clone()));
        }
        let placed = text
            .split_once(" in ")
            .and_then(|(point, name)| Some((point, level_named(levels, name)?)));
        let (whole, (text, level)) = (text, placed.unwrap_or((text, area.level)));
        let in_file = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let words = in_file
            .unwrap_or(text)
            .split([' ', ','])
            .filter(|it| !it.is_empty());
        if let Ok(numbers) = words.map(str::parse).collect::<Result<Vec<f32>, _>>() {
            let point = numbers
                .try_into()
                .map(Vec3::from_array)
                .ok()
                .filter(|it| it.is_finite());
            let point = point.ok_or(ExploreError(
                "a target is a marker, an object, a point X Y Z or a condition".into(),
            ))?;
            if level != area.level {
                let legs = setting.stance.position - setting.stance.feet;
                return Ok((Self::Spot(level, point + legs), whole.to_owned()));
            }
            let point = in_file
                .and_then(|_| area.ruler.point(point))
                .unwrap_or(point);
            let (ground, place) = (&area.ground, area.ground.plane.flat(point));
            if area.ruler.is_of_mesh()
                && in_file.is_none()
                && ground.bounds().nearest(place).distance(place) > ground.span()
            {
                let cause = format!(
                    "`{text}` is far from the level; a point in the mesh's own coordinates goes in brackets"
                );
                return Err(ExploreError(cause));
            }
            return Ok((Self::at(point, setting, area), area.ruler.place(point)));
        }
        let text = whole;
        let condition = match Condition::parse_goal(text) {
            Condition::AtEnd(text) => Condition::Ever(text),
            other => other,
        };
        if let Err(cause) = condition.check_goal(setting.start.state.as_ref()) {
            let is_a_name = condition.expression() == Some(text)
                && !text.contains(['=', '<', '>', '&', '|', '!']);
            let hint = did_you_mean(text, markers.iter().chain(&area.objects));
            return Err(ExploreError(match is_a_name {
                true => {
                    format!("`{text}` is no marker, object with a floor, point or condition{hint}")
                }
                false => cause,
            }));
        }
        Ok((Self::meeting(&condition, setting, area), text.to_owned()))
    }

    /// Standing on the floor at a point, or where there is none, passing it.
    pub fn at(point: Vec3, setting: &Setting, area: &Area) -> Self {
        let (plane, tile) = (setting.plane, setting.roaming.tile);
        let legs = setting.stance.position - setting.stance.feet;
        let clearance = area.ground.clearance(point + plane.up * tile / 2.0);
        match clearance
            .map(|it| it - tile / 2.0)
            .filter(|it| *it <= legs.length() + tile)
        {
            Some(height) => Self::Spot(area.level, point - plane.up * height + legs),
            None => Self::meeting(
                &Condition::Spot {
                    at: point,
                    radius: tile,
                },
                setting,
                area,
            ),
        }
    }

    fn meeting(condition: &Condition, setting: &Setting, area: &Area) -> Self {
        Self::Condition(Box::new(Judge::new(
            condition,
            setting.start.state.as_ref(),
            || area.ground.clone(),
        )))
    }

    /// Where it is, if it is anywhere in a level.
    pub fn place(&self, level: usize) -> Option<Vec3> {
        match self {
            Self::Spot(own, at) => (*own == level).then_some(*at),
            Self::Mishap(mishap, at) => (mishap.level == level).then_some(*at),
            Self::Object(own, _, extent) => extent.filter(|_| *own == level).map(Extent::center),
            Self::Condition(judge) => match judge.condition() {
                Condition::Spot { at, .. } => Some(*at),
                _ => None,
            },
            Self::Places(..) => None,
        }
    }

    /// Has a walker watch for it.
    pub fn equip<'a>(&self, walker: Walker<'a>) -> Walker<'a> {
        match self {
            Self::Condition(judge) => walker.judged_by(judge),
            Self::Mishap(..) | Self::Places(..) => walker.watching_clips(),
            _ => walker,
        }
    }

    pub fn is_met(&self, walker: &Walker) -> bool {
        let (stance, tile, here) = (
            &walker.stance,
            walker.setting.roaming.tile,
            walker.area.level,
        );
        match self {
            // A little less, so that no rounding can put the expectation on the other side.
            Self::Spot(level, at) => {
                (*level, stance.posture) == (here, Posture::Standing)
                    && at.distance(stance.position) <= tile - 0.1
            }
            Self::Object(level, object, _) => {
                *level == here && walker.area.support(stance) == Some(*object)
            }
            Self::Condition(judge) if walker.updates() == 0 => match judge.condition() {
                Condition::Ever(text) => {
                    let (frame, world) = (walker.playhead.frame, walker.playhead.state.as_ref());
                    Expression::compile(text, world).and_then(|it| it.holds(frame, world))
                        == Ok(true)
                }
                _ => false,
            },
            Self::Condition(_) => walker.is_met,
            Self::Mishap(mishap, at) => {
                let seen = Sighting::of(walker, &Trail::default(), mishap.follows_clip);
                seen.is_some_and(|(it, seen)| {
                    it == *mishap && seen.at.distance(*at) <= SAME_MISHAP * tile
                })
            }
            Self::Places(ranks, wanted) => {
                stance.posture != Posture::Busy
                    && ranks
                        .get(&Key::of(walker.setting, here, stance.feet))
                        .is_some_and(|it| wanted.contains(it))
            }
        }
    }

    /// Whether the last update, which did not meet it, has spoilt the attempt.
    pub fn is_lost(&self, walker: &Walker) -> bool {
        let minds_clips = match self {
            Self::Mishap(mishap, _) => !mishap.follows_clip || mishap.kind == FindingKind::Clip,
            Self::Places(..) => true,
            _ => false,
        };
        walker.end.is_some() || (minds_clips && walker.clip.is_some())
    }

    /// An expression that holds when he has met it, standing so.
    pub fn expectation(&self, walker: &Walker) -> String {
        if let Self::Condition(judge) = self
            && let Some(text) = judge.condition().expression()
        {
            return text.to_owned();
        }
        let level = walker
            .playhead
            .state
            .level()
            .and_then(|it| it.condition.clone());
        let place = self.whereabouts(walker.setting, &walker.stance);
        Vec::from_iter(level.into_iter().chain([place])).join(" && ")
    }

    fn whereabouts(&self, setting: &Setting, stance: &Stance) -> String {
        let (roaming, tile) = (setting.roaming, setting.roaming.tile);
        let standing = |test: String| match roaming.standing {
            "" => test,
            standing => format!("{test} && {standing}"),
        };
        match self {
            Self::Spot(_, at) => {
                let [x, y, z] = offsets(setting, *at);
                standing(format!("hypot(hypot({x}, {y}), {z}) <= {tile}"))
            }
            Self::Object(.., extent) => {
                let legs = stance.position - stance.feet;
                let floor = Extent::of([stance.feet]).union(extent.unwrap_or(Extent::EMPTY));
                let margin = setting.plane.point(glam::Vec2::splat(tile), tile / 8.0);
                standing(within(
                    setting,
                    floor.center() + legs,
                    floor.size() / 2.0 + margin,
                ))
            }
            _ => within(setting, stance.position, Vec3::ONE),
        }
    }
}

/// Whether a typed name, in any letter case and with or without quotes, is this one.
pub(super) fn is_called(own: &str, typed: &str) -> bool {
    own.to_lowercase() == typed.trim().trim_matches('"').to_lowercase()
}

fn level_named(levels: &[LevelInfo], name: &str) -> Option<usize> {
    (levels.iter()).position(|it| it.names().any(|it| is_called(it, name)))
}

fn place_in(names: &[String], name: &str) -> Option<usize> {
    let exact = names
        .iter()
        .position(|it| it == name.trim().trim_matches('"'));
    exact.or_else(|| names.iter().position(|it| is_called(it, name)))
}

/// Expressions for how far he is from a point along each axis.
fn offsets(setting: &Setting, point: Vec3) -> [String; 3] {
    [0, 1, 2].map(|axis| {
        let sign = if point[axis] < 0.0 { '+' } else { '-' };
        format!(
            "{} {sign} {}",
            setting.roaming.coordinates[axis],
            point[axis].abs()
        )
    })
}

fn within(setting: &Setting, center: Vec3, reach: Vec3) -> String {
    let offsets = offsets(setting, center.round())
        .into_iter()
        .zip(reach.ceil().to_array());
    Vec::from_iter(offsets.map(|(offset, reach)| format!("abs({offset}) <= {reach}"))).join(" && ")
}
