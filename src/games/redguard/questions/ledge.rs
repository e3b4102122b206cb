//! The ledge or the far side of a gap that a flight was headed for, and by how much he missed it.

use glam::Vec3;

use super::build::{Build, ends, level, path};
use super::flight::{Flight, is_airborne};
use super::leads::{self, DOWN};
use super::scan::decisive;
use super::site::nearest_on;
use super::stillness::sentence;
use crate::engine::{
    Diagnosis, Face, FaceClass, FaceId, Failure, Lead, Probe, Surprise, Update, Verdict,
};
use crate::games::redguard::collision::{Log, Owner, Segment, SegmentQuery, Sides, Solid, face_of};
use crate::games::redguard::keys;
use crate::games::redguard::math::{Real, Units};
use crate::games::redguard::player::SCAN_REACH;
use crate::games::redguard::rules::{self, topic};
use crate::games::redguard::state::State;

pub const GAP: &str = "gap";
pub const OVERSHOOT: &str = "overshoot";
/// How far ahead, and how far above his feet, a ledge is worth a mention.
const FARTHEST: f32 = 1000.0;
const HIGHEST: f32 = 1200.0;
const STRIDE: f32 = 4.0;

/// The edge of some ground, on the line along which he flew.
struct Target<'a> {
    top: &'a Face,
    y: f32,
    /// From where he took off: to the edge, and to the end of his own floor if that comes first.
    distance: f32,
    brink: Option<f32>,
}

fn target<'a>(flight: &'a Flight, way: Vec3) -> Option<Target<'a>> {
    let (site, build, start) = (&flight.site, &flight.build, flight.takeoff);
    let grounds = |distance: f32| {
        let column = site.column(start + way * distance).into_iter();
        Vec::from_iter(column.filter(|(_, it)| it.class == FaceClass::Ground))
    };
    let has =
        |column: &[(f32, &Face)], y: f32| column.iter().any(|it| (it.0 - y).abs() <= build.step);
    let flown = (flight.end() - start).dot(way).max(0.0);
    let (mut before, mut own, mut brink) = (grounds(-STRIDE), Some(start.y), None);
    for distance in (0..=(FARTHEST / STRIDE) as u32).map(|it| it as f32 * STRIDE) {
        let here = grounds(distance);
        let is_worth_it = |y: f32| {
            let is_near = distance <= flown + 2.0 * SCAN_REACH.0 as f32;
            let in_reach = if brink.is_some() {
                start.y - y <= build.catch || is_near
            } else {
                is_near
            };
            in_reach
                && y < flight.end().y - build.step
                && (-2.0 * build.step..HIGHEST).contains(&(start.y - y))
        };
        if let Some(&(y, top)) = here
            .iter()
            .rfind(|(y, _)| !has(&before, *y) && is_worth_it(*y))
        {
            let is_over = |it: f32| has(&grounds(it), y);
            let edge = (0..=40)
                .map(|it| distance - STRIDE + it as f32 * STRIDE / 40.0)
                .find(|it| is_over(*it));
            return Some(Target {
                distance: edge.unwrap_or(distance),
                top,
                y,
                brink,
            });
        }
        let last_own = own;
        own = own.and_then(|own| {
            here.iter()
                .map(|it| it.0)
                .filter(|y| (y - own).abs() <= build.step)
                .min_by(f32::total_cmp)
        });
        if let (Some(y), None) = (last_own, own) {
            // He can stand a little past an edge.
            let mut back = (0..=(build.radius * 10.0).min(FARTHEST) as u32)
                .map(|it| distance - it as f32 / 10.0);
            brink = Some(back.find(|it| has(&grounds(*it), y)).unwrap_or(distance));
        }
        let eye = (start + way * distance).with_y(own.unwrap_or(start.y) - build.head);
        // Whatever lies behind a wall was not what he was after. A top begins at its own wall.
        let behind = site.crossings(eye - way * 4.0 * STRIDE, eye - way * 3.0 * STRIDE);
        if distance > flown
            && distance >= 4.0 * STRIDE
            && behind
                .iter()
                .any(|it| it.1.class != FaceClass::Ground && it.1.normal.dot(way) < 0.0)
        {
            return None;
        }
        before = here;
    }
    None
}

/// To hold or stand on the top that has this point near its edge, wherever that has been moved.
pub fn getting_onto(
    flight: &Flight,
    frame: usize,
    (top, point): (&Face, Vec3),
    leads: Vec<Lead>,
) -> Failure {
    let (
        site,
        Build {
            waist, step, head, ..
        },
    ) = (&flight.site, flight.build);
    let is_part = |it: &&Face| {
        let offset = nearest_on(it, point) - point;
        it.class == FaceClass::Ground
            && site.name(it) == site.name(top)
            && offset.y.abs() <= step
            && offset.length() <= 2.0 * head
    };
    let faces: Vec<_> = site
        .near(point, point, 2.0 * head)
        .filter(is_part)
        .map(|it| it.id)
        .collect();
    let own = flight.floor().map(|it| it.id);
    let is_static = site.scenery.object_of(top.id).is_some();
    Failure {
        frame,
        persistence: leads::holding(keys::FORWARD),
        aim: format!("catches {} or stands on it", site.name(top)),
        made_it: Box::new(move |world| {
            let Some((state, player)) = world
                .downcast_ref::<State>()
                .and_then(|it| Some((it, it.selected_player()?)))
            else {
                return false;
            };
            let spot = match player.living_state.is_on_ledge() {
                true => state.controller.ledge.point.drawn() + player.facing() * 8.0,
                false if world.on_safe_ground() => player.position.drawn() + Vec3::Y * waist,
                false => return false,
            };
            match is_static {
                true => {
                    static_faces_at(state, spot).any(|it| faces.contains(&it) && Some(it) != own)
                }
                false => (spot.y - point.y).abs() <= step / 2.0 && spot.distance(point) <= head,
            }
        }),
        leads,
    }
}

/// The faces of statics that lie within a few units above or below a point.
fn static_faces_at(state: &State, spot: Vec3) -> impl Iterator<Item = FaceId> {
    let (statics, spot) = (&state.level.statics, Real::from(spot.to_array()).rounded());
    statics.near(spot, 0.0).iter().flat_map(move |entry| {
        let (placed, owner) = (
            &statics.placed()[entry.index as usize],
            Owner::Static(entry.index),
        );
        let mut query = SegmentQuery::new(Segment::vertical(spot, Units(8)), Sides::Both);
        let touches = query.against(
            &Solid::of(placed, owner, placed.model.flags),
            &mut Log::default(),
        );
        Vec::from_iter(touches.iter().map(|it| face_of(Some(owner), it.face)))
    })
}

pub fn missed(flight: &Flight) -> Option<Diagnosis> {
    let (site, build, start) = (&flight.site, &flight.build, flight.takeoff);
    let (first, last) = (&flight.updates[0], flight.updates.last()?);
    if ends(last)?[1].living_state.is_on_ledge() || flight.began_on_ledge() {
        return None;
    }
    let way = ends(first)?[1].facing();
    let has_jumped = flight.event(rules::JUMP_STARTS).is_some();
    // A ledge is caught only ahead.
    if level(flight.end() - start).dot(way) < -build.radius {
        return None;
    }
    let target = target(flight, way)?;
    let (name, ruler, reach) = (site.name(target.top), site.ruler(), SCAN_REACH.0 as f32);
    let away = |it: &Update| target.distance - (path(it)[1] - start).dot(way);
    // A wall that his head has gone through is not one that he missed the top of.
    let hits_head = |it: &std::rc::Rc<Update>| {
        let [from, to] = path(it).map(|it| it + Vec3::Y * (build.waist - build.head));
        site.crossings(from, to)
            .iter()
            .any(|it| site.name(it.1) == name)
    };
    if away(last) < 0.0 && target.y < start.y - build.catch && flight.updates.iter().any(hits_head)
    {
        return None;
    }
    // Nor is one that he came over with his feet near its top, and left behind.
    let clears = |it: &std::rc::Rc<Update>| {
        (-2.0 * build.head..=0.0).contains(&away(it))
            && path(it)[1].y + build.waist <= target.y + build.footing
    };
    if away(last) < 0.0 && flight.updates.iter().any(clears) {
        let overshoot = overshoot(flight, &target, way);
        if target.brink.is_none() || overshoot.is_some() {
            return overshoot.filter(|_| target.brink.is_some() && flight.drop() > build.step);
        }
    }
    // An update scans at the height that he came with, unless he lands in it.
    let scans = Vec::from_iter(
        flight
            .updates
            .iter()
            .filter(|it| is_airborne(it) == [true; 2]),
    );
    let hand_below = |it: &Update| path(it)[0].y + build.waist - build.hand - target.y;
    let miss = |it: &Update| {
        (away(it).abs() - reach).max(0.0) + (hand_below(it).abs() - build.grasp).max(0.0)
    };
    let best = scans.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
    let peak = scans
        .iter()
        .map(|it| hand_below(it))
        .fold(f32::INFINITY, f32::min);
    let nearest = scans
        .iter()
        .filter(|it| hand_below(it) <= peak.max(build.grasp))
        .map(|it| away(it))
        .fold(f32::INFINITY, f32::min);
    let (floor, height) = (flight.floor(), start.y - target.y);
    let gap = target
        .brink
        .map(|it| target.distance - it)
        .filter(|it| *it > build.radius);
    if !has_jumped && gap.is_none() {
        return None;
    }
    let mut tried = flight.jump_leads();
    let (cause, text) = if peak > build.grasp {
        tried.extend(leads::moving(site, target.top, floor, DOWN, height));
        let cut = flight.updates.iter().find(|it| {
            ends(it).is_some_and(|[was, _]| was.movement.queued.is_some())
                && it
                    .evidence()
                    .event(&[
                        rules::BODY_MEETS_FACE,
                        rules::OBSTACLE_CROSSED,
                        rules::OBSTACLE_CLIPS_FEET,
                    ])
                    .is_some()
        });
        let (excess, whole) = ((peak - build.grasp).ceil(), ruler.size(build.catch));
        let cut = match cut {
            Some(it) => format!(
                " He met a face at frame {}, which ended the jump before its peak; a whole one reaches {whole}.",
                it.frame
            ),
            None if height - excess < build.catch - 4.0 => {
                format!(" A whole jump reaches {whole}.")
            }
            None => String::new(),
        };
        let far = if nearest > reach {
            format!(
                " He was also {} too far from it.",
                ruler.size(nearest - reach)
            )
        } else {
            String::new()
        };
        let (high, reached) = (ruler.size(height), ruler.size(height - excess));
        match height > build.catch || cut.is_empty() {
            true if cut.is_empty() => (
                "ledge",
                format!(
                    "{name} is {} too high: its top is {high} above where he took off, and he reached {reached}.{far}",
                    ruler.change(excess)
                ),
            ),
            true => (
                "ledge",
                format!(
                    "{name} is {} too high for a whole jump: its top is {high} above where he took off, and he reached {reached}.{cut}{far}",
                    ruler.change((height - build.catch).ceil())
                ),
            ),
            false => (
                "short-jump",
                format!(
                    "He did not get high enough for {name}: its top is {high} above where he took off, and he reached {reached}.{cut}{far}"
                ),
            ),
        }
    } else if let Some(gap) =
        gap.filter(|_| nearest > reach || !has_jumped || (miss(best) > 0.0 && height <= build.step))
    {
        tried.extend(leads::moving(
            site,
            target.top,
            floor,
            (-way, "toward him"),
            gap,
        ));
        let with_feet = flight
            .updates
            .iter()
            .filter(|it| path(it)[1].y + build.waist <= target.y + build.footing)
            .map(|it| away(it))
            .fold(target.distance, f32::min);
        // His feet are level with a higher top only in passing, if at all.
        let (short, aim) = match height <= build.step {
            true => (with_feet, ""),
            false => (nearest - reach, "catching "),
        };
        let from = floor.map_or("where he took off", |it| site.name(it));
        let sides = if from == name {
            format!("in {name}")
        } else {
            format!("from {from}")
        };
        let text = match (has_jumped, target.brink.unwrap_or_default()) {
            (false, _) => format!(
                "{} without jumping. The gap to {name} is {} wide.",
                flight.departure(),
                ruler.size(gap)
            ),
            (true, early) => format!(
                "He fell {} short of {aim}{name}: the gap {sides} is {} wide, and he took off {} before the edge.",
                ruler.size(short),
                ruler.size(gap),
                ruler.size(early.max(0.0))
            ),
        };
        (GAP, text)
    } else if miss(best) > 0.0 && nearest <= reach {
        tried.extend(leads::moving(
            site,
            target.top,
            floor,
            DOWN,
            height.max(build.step),
        ));
        (
            "not-caught",
            format!(
                "His hand was never level with the top of {name} while he was near it: it must be within {} at the start of an update in the air.",
                ruler.size(build.grasp)
            ),
        )
    } else if nearest > reach {
        tried.extend(leads::moving(
            site,
            target.top,
            floor,
            (-way, "toward him"),
            target.distance,
        ));
        (
            "too-far",
            format!(
                "He was {} too far from {name} while his hand was level with its top: he catches a ledge within {}.",
                ruler.size(nearest - reach),
                ruler.size(reach)
            ),
        )
    } else {
        tried.extend(leads::moving(
            site,
            target.top,
            floor,
            DOWN,
            height.max(build.step),
        ));
        tried.extend(leads::moving(
            site,
            target.top,
            floor,
            (-way, "toward him"),
            gap.unwrap_or(build.radius),
        ));
        tried.extend(leads::steering(first));
        let short = gap.map(|it| format!(" The gap to it is {} wide.", ruler.size(it)));
        (
            "not-caught",
            format!(
                "{name} was within his reach, but he did not catch it. {}{}",
                refusal(flight, best, target.y),
                short.unwrap_or_default()
            ),
        )
    };
    let text = text + &harm(flight).unwrap_or_default();
    let mut found = flight.decided_by(
        best,
        |it| it.topic == topic::LEDGE || it.rule == rules::SUPPORT_SEGMENT,
        rules::LEDGE_FIRST_TOPS,
        cause,
        text,
    );
    let probed = flight.past.probed(found.frame);
    if let Some(probe) = decisive(&scan_for(&probed, target.y)) {
        found = Diagnosis::of_probe(found.frame, probe, cause, found.text);
    }
    let judged = if has_jumped { found.frame } else { first.frame };
    let failure = getting_onto(
        flight,
        judged,
        (target.top, (start + way * target.distance).with_y(target.y)),
        tried,
    );
    // He may have meant to drop, or to jump on the spot.
    let was_trying = has_jumped && miss(best) < build.head * if cause == GAP { 2.0 } else { 1.0 };
    let surprise = if was_trying {
        Surprise::Miss
    } else if flight.drop() > build.step {
        Surprise::Ordinary
    } else {
        Surprise::None
    };
    Some(found.about(name).rated(surprise).failing(failure))
}

/// If the landing hurt him, sentences to add.
fn harm(flight: &Flight) -> Option<String> {
    let (drop, limits) = (
        flight.site.ruler().size(flight.drop()),
        flight.limits_passed()?,
    );
    Some(format!(
        " He came down {drop} below where he took off.{limits}"
    ))
}

/// A jump that took him over the whole of a top before his feet came down to its height.
fn overshoot(flight: &Flight, target: &Target, way: Vec3) -> Option<Diagnosis> {
    let (site, build, start) = (&flight.site, &flight.build, flight.takeoff);
    let is_over = |distance: f32| {
        let column = site.column(start + way * distance);
        column
            .iter()
            .any(|(y, it)| it.class == FaceClass::Ground && (y - target.y).abs() <= build.step)
    };
    let far_edge = (1..FARTHEST as u32)
        .map(|it| target.distance + it as f32)
        .find(|it| !is_over(*it))?;
    let above = flight
        .updates
        .iter()
        .rfind(|it| path(it)[1].y + build.waist <= target.y)?;
    let next = flight.updates.iter().find(|it| it.frame > above.frame)?;
    let [from, to] = path(next).map(|it| it + Vec3::Y * build.waist);
    let level_with_it = from.lerp(to, (target.y - from.y) / (to.y - from.y));
    let excess = (level_with_it - start).dot(way) - far_edge;
    let jump = flight.event(rules::JUMP_STARTS).filter(|_| excess > 0.0)?;
    let (name, ruler) = (site.name(target.top), site.ruler());
    let text = format!(
        "He jumped too far for a top of {name}: it is {} across, and his feet came down to its height {} past its far edge.{}",
        ruler.size(far_edge - target.distance),
        ruler.size(excess),
        harm(flight).unwrap_or_default()
    );
    let found = flight.decided_by(
        next,
        |it| it.rule == rules::SUPPORT_SEGMENT,
        rules::SUPPORT_SEGMENT,
        OVERSHOOT,
        text,
    );
    let mut tried = flight.jump_leads();
    let most = excess + far_edge - target.distance;
    tried.extend(leads::moving(
        site,
        target.top,
        flight.floor(),
        (way, "away from him"),
        most,
    ));
    let point = (start + way * target.distance.midpoint(far_edge)).with_y(target.y);
    let failure = getting_onto(
        flight,
        jump.frame.min(found.frame),
        (target.top, point),
        tried,
    );
    // By more, he may well have meant to clear it.
    let surprise = if excess < build.head {
        Surprise::Miss
    } else {
        Surprise::Ordinary
    };
    Some(found.about(name).rated(surprise).failing(failure))
}

/// An update's ledge probes, without those that are about a top at another height.
fn scan_for(update: &Update, y: f32) -> Vec<(crate::engine::ProbeId, &Probe)> {
    let is_about_it = |probe: &Probe| match probe.rule {
        rules::LEDGE_RULING | rules::LEDGE_WALL | rules::LEDGE_OVERHEAD => {
            let extent = crate::engine::Extent::of_shapes(probe.shapes.first());
            extent.is_some_and(|it| (it.min.y - y).abs() <= 24.0)
        }
        _ => true,
    };
    update
        .evidence()
        .probes()
        .filter(|(_, it)| it.topic == topic::LEDGE && is_about_it(it))
        .collect()
}

/// Why the scan did not give him a top that was within reach, as a sentence.
fn refusal(flight: &Flight, update: &Update, y: f32) -> String {
    let update = flight.past.probed(update.frame.min(flight.past.now()));
    let scan = scan_for(&update, y);
    let Some((_, probe)) = decisive(&scan) else {
        return "No ledge was sought in that update.".into();
    };
    let margins = probe
        .candidates
        .iter()
        .filter_map(|it| it.margin)
        .chain(probe.margin);
    let askew = margins
        .into_iter()
        .find(|it| it.test == Some(rules::LEDGE_IS_FACED));
    match (probe.rule, probe.verdict, askew.and_then(|it| it.degrees())) {
        (.., Some((angle, limit))) => {
            format!("He was turned {angle:.0}° from facing it, and must be within {limit:.0}°.")
        }
        (rules::LEDGE_WALL, Verdict::Miss, _) => {
            "Just under its top there is no upright face for him to hang on.".into()
        }
        (rules::LEDGE_FIRST_TOPS | rules::LEDGE_SECOND_TOPS, Verdict::Miss, _) => {
            "He feels for a top at only two spots ahead of him, and neither was on it.".into()
        }
        _ => sentence(&probe.summary),
    }
}
