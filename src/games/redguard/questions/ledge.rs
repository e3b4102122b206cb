//! By how much he missed the ledge or the far side of a gap that he was headed for.

use glam::Vec3;

use super::build::{ends, level, path};
use super::flight::{Flight, is_airborne};
use super::leads::{self, DOWN};
use super::overshoot::overshoot;
use super::scan::decisive;
use super::stillness::sentence;
use super::target::{getting_onto, target};
use crate::engine::{Diagnosis, Probe, Surprise, Update, Verdict};
use crate::games::redguard::player::SCAN_REACH;
use crate::games::redguard::rules::{self, topic};

pub const GAP: &str = "gap";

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
        target.brink?;
        if let Some(found) = overshoot(flight, &target, way) {
            return (flight.drop() > build.step).then_some(found);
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
    let text = text + &flight.harm().unwrap_or_default();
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
