//! Moves that take him into something without meeting it, so that no event tells of them.

use glam::Vec3;

use super::build::{Build, ends, level, path};
use super::contact::Scene;
use crate::engine::{Diagnosis, Past, Target};
use crate::games::redguard::actor::LivingState;
use crate::games::redguard::rules;
use crate::games::redguard::update::stages;

pub fn untested_move(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    by_ledge(past, frame).or_else(|| by_leap(past, frame))
}

/// An update in which a ledge, and no step of his, decided where he went.
fn by_ledge(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.update(frame);
    let [was, now] = ends(&update)?.map(|it| it.living_state);
    let ([from, to], build) = (path(&update), Build::of(&update)?);
    let is_climbing = |it| matches!(it, LivingState::HIGH_CLIMB | LivingState::LOW_CLIMB);
    let (cause, rule, text) = if is_climbing(was) || is_climbing(now) {
        let text = "He was climbing onto a ledge. A climb follows a fixed path, and no wall pushes him meanwhile; only the room on top is tested, before it starts.";
        ("climb", rules::LEDGE_CLIMB_STARTS, text.into())
    } else if now == LivingState::HANGING && (was != now || (to.y - from.y).abs() > build.step) {
        let how = if was == now {
            "As he hung, his hold went over to another ledge"
        } else {
            "He caught a ledge"
        };
        let distance = update.after.scenery().main_ruler().size(from.distance(to));
        let text = format!(
            "{how}. That puts him straight into his hanging pose under it, whatever is in the way: he moved {distance} in one update."
        );
        ("hang", rules::LEDGE_CAUGHT, text)
    } else {
        return None;
    };
    let mut stages = update.evidence().stages();
    let stage =
        stages.find(|(_, it)| [stages::LEDGE.name, stages::GROUND.name].contains(&it.stage.name));
    Some(Diagnosis {
        stage: stage.map(|it| it.0),
        ..Diagnosis::new(frame, rule, cause, text)
    })
}

/// An update that took his head, and only that, past the places where a wall would have stopped it.
fn by_leap(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let Scene {
        update,
        site,
        build,
    } = Scene::at(past, frame)?;
    let [start, end] = path(&update);
    let [from, to] =
        [start, end].map(|it| it - Vec3::Y * (build.head - build.radius - build.waist));
    if level(to - from).length() <= build.radius || !site.crossings(start, end).is_empty() {
        return None;
    }
    let crossed = site.crossings(from, to);
    let mut probes = update.evidence().probes();
    let probe = probes.find(|it| it.1.rule == rules::BODY_SPHERES)?;
    let (face, skin) = probe.1.candidates.iter().find_map(|row| {
        let skin = row
            .margin
            .filter(|it| it.test == Some(rules::FACE_WITHIN_SKIN))?;
        let (_, face) = crossed
            .iter()
            .find(|it| row.target == Some(Target::Face(it.1.id)))?;
        (face.normal.dot(to - from) < 0.0).then_some((face, skin))
    })?;
    let [moved, depth, most] = [
        level(to - from).length(),
        skin.measured as f32,
        skin.limit as f32,
    ]
    .map(|it| site.ruler().size(it));
    let text = format!(
        "He moved {moved} in one update, and his head is tested only where a move ends. That was {depth} behind the face, which stops nothing deeper than {most}."
    );
    Some(Diagnosis::of_probe(frame, probe, "leap", text).about(site.name(face)))
}
