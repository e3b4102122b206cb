//! Faces that do not stop him: those that he meets from behind, and ceilings.

use std::rc::Rc;

use glam::Vec3;

use super::build::{ends, level, path};
use super::contact::{Scene, Touched};
use super::{flight, floors, leads};
use crate::engine::{Diagnosis, Face, FaceClass, Failure, Past, Surprise, Update};
use crate::games::redguard::actor::Marks;
use crate::games::redguard::rules;
use crate::games::redguard::state::State;

/// How long he may have been in something before he comes out of its far side.
const SECONDS_INSIDE: f64 = 10.0;

/// A face that pushes him only because he has just come through it from behind.
pub fn from_behind(past: &dyn Past, pushers: &[Touched]) -> Option<Diagnosis> {
    let walls = pushers.iter().filter(|it| it.face.normal.y.abs() < 0.7);
    let (touched, entry) = walls.into_iter().find_map(|touched| {
        let lift = Vec3::Y * lift_of(touched);
        let sheet: Vec<_> = touched.site.sheet(touched.face).map(|it| it.id).collect();
        let mut recent = past
            .back_from(touched.update.frame)
            .take(touched.update.updates_in(0.75));
        let entry = recent.find(|it| {
            let [from, to] = path(it).map(|it| it + lift);
            // The engine lets a face push him once he is within its skin.
            let to = to + touched.face.normal * 4.0;
            let crossed = touched.site.crossings(from, to);
            (to - from).dot(touched.face.normal) > 4.0
                && crossed.iter().any(|(_, face)| sheet.contains(&face.id))
        })?;
        Some((touched, entry))
    })?;
    let (name, face) = (touched.name(), touched.face);
    let mut earlier = past
        .back_from(entry.frame)
        .take(entry.updates_in(SECONDS_INSIDE));
    let last_fall = earlier.find(|it| ends(it).is_some_and(|[_, it]| it.movement.is_airborne()));
    let sunk = last_fall.and_then(|it| flight::fall(past, it.frame));
    if let Some(mut sunk) =
        sunk.filter(|it| it.cause == floors::SANK && it.object.as_deref() == Some(name))
    {
        sunk.text += &format!(
            " At frame {} he left it through the back of a side.",
            entry.frame
        );
        return Some(sunk);
    }
    if let Some((entered, by)) = entry_by_front(past, touched, &entry) {
        return in_and_out(past, touched, (entered.frame, by), entry.frame);
    }
    let text = format!(
        "He went through {name} from behind, and it then pushed him out on the far side. Its normal points away from where he came, and a face stops him only from the front."
    );
    let (corner, outward, near) = (face.vertices[0], face.normal, touched.build.radius * 2.0);
    let place = path(&entry)[0];
    let failure = leads::flipping(touched.site, face).map(|flip| Failure {
        aim: format!("is stopped by {name}"),
        made_it: Box::new(move |world| {
            let player = world
                .downcast_ref::<State>()
                .and_then(State::selected_player);
            player.is_some_and(|it| {
                let (marks, at) = (it.footing.last_collide, it.position.drawn());
                let is_met = marks
                    .intersects(Marks::HIT_WALL | Marks::SLID_ALONG_WALL | Marks::CROSSED_FACE);
                is_met
                    && (0.0..near).contains(&(corner - at).dot(outward))
                    && level(at - place).length() < 4.0 * near
            })
        }),
        ..leads::passing(&entry, name, place, outward, vec![flip])
    });
    Some(
        touched
            .diagnosis("back-face", text)
            .rated(Surprise::Quirk)
            .failing(failure),
    )
}

/// The update, up to the one in which he left an object, that took him into it from the front, and by which face.
fn entry_by_front<'a>(
    past: &dyn Past,
    touched: &Touched<'a>,
    exit: &Update,
) -> Option<(Rc<Update>, &'a Face)> {
    let (site, lift) = (touched.site, Vec3::Y * lift_of(touched));
    let mut earlier = past
        .back_from(exit.frame)
        .take(exit.updates_in(SECONDS_INSIDE));
    let (update, face, is_entry) = earlier.find_map(|update| {
        let [from, to] = path(&update).map(|it| it + lift);
        let is_entry = |face: &Face| face.normal.dot(to - from) < 0.0;
        let mut crossed = site.crossings(from, to).into_iter().map(|it| it.1);
        let face = crossed.rfind(|it| {
            site.name(it) == touched.name() && (is_entry(it) || !is_parallel(it, touched.face))
        })?;
        Some((update.clone(), face, is_entry(face)))
    })?;
    is_entry.then_some((update, face))
}

/// How far the sphere that touched is below his origin.
fn lift_of(touched: &Touched) -> f32 {
    touched.center().y - path(touched.update)[1].y
}

fn is_parallel(one: &Face, other: &Face) -> bool {
    one.normal.dot(other.normal) > 0.9
}

/// He went in by a face's front at one frame, and came out of the touched one at another.
fn in_and_out(
    past: &dyn Past,
    touched: &Touched,
    (entry, by): (usize, &Face),
    exit: usize,
) -> Option<Diagnosis> {
    let (site, name) = (touched.site, touched.name());
    let is_whole = (entry..=exit).any(|frame| {
        let [from, to] = path(&past.update(frame));
        site.crossings(from, to)
            .iter()
            .any(|it| site.name(it.1) == name)
    });
    let way = format!(
        "in by its front at frame {entry}, and out by the back of its far side at frame {exit}"
    );
    let mut text = match (is_whole, is_parallel(by, touched.face)) {
        (true, true) => format!(
            "He got into {name} by its front at frame {entry}, and came back out on that side at frame {exit}."
        ),
        (true, false) => format!("He went right through {name}: {way}."),
        (false, true) => return None,
        (false, false) => {
            let part = if lift_of(touched) < 0.0 {
                "head"
            } else {
                "legs"
            };
            let text = format!("His {part} went through {name}, though his middle did not: {way}.");
            return Some(touched.diagnosis("graze", text).admitting());
        }
    };
    let contacts = Scene::at(past, entry)?;
    if contacts
        .touched_by(rules::BODY_SPHERES)
        .iter()
        .any(|it| it.face.class == FaceClass::Underside)
    {
        text +=
            " On this heading the wall test counts its underside too, and slid him on along that.";
    }
    text += " This follows from the game's rules: it is a real clip.";
    Some(
        touched
            .diagnosis("clip", text)
            .rated(Surprise::Quirk)
            .admitting(),
    )
}

/// His head is in a ceiling, or was and he is coming out on top.
pub fn ceiling(past: &dyn Past, scene: &Scene) -> Option<Diagnosis> {
    let (update, site, build) = (&scene.update, &scene.site, &scene.build);
    let touched = scene
        .touched(|it| [rules::BODY_SPHERES, rules::BODY_SEPARATION_SPHERES].contains(&it.rule));
    let is_touching = |it: &Rc<Update>| {
        it.evidence()
            .event(&[rules::BODY_PUSHED_OUT, rules::BODY_MEETS_FACE])
            .is_some()
    };
    let is_part = |it: &Rc<Update>| {
        is_touching(it) || ends(it).is_some_and(|[_, it]| it.movement.is_airborne())
    };
    let run: Vec<_> = past
        .back_from(update.frame)
        .take(update.updates_in(10.0))
        .take_while(is_part)
        .collect();
    let start = Scene::at(past, run.iter().rfind(|it| is_touching(it))?.frame)?;
    let at_start = start.touched_by(rules::BODY_SEPARATION_SPHERES);
    let is_ceiling = |it: &&Touched| it.face.class == FaceClass::Underside;
    let is_same = |it: &&Touched| touched.iter().any(|now| now.name() == it.name());
    let met = touched
        .iter()
        .find(is_ceiling)
        .or(at_start.iter().filter(is_same).find(is_ceiling))?;
    let (name, ruler) = (met.name(), site.ruler());
    let underside = super::site::nearest_on(met.face, met.center()).y;
    let depth_at = |it: &Rc<Update>| {
        let (origin, column) = (path(it)[1], site.column(path(it)[1]).into_iter());
        let over = column
            .filter(|(_, face)| face.class == FaceClass::Underside && site.name(face) == name);
        let depths = over.map(move |(y, _)| y - (origin.y + build.waist - build.head));
        depths.filter(|it| *it <= build.head)
    };
    let since_first = run.iter().take_while(|it| it.frame >= start.update.frame);
    let touch =
        build.radius - super::site::nearest_on(met.face, met.center()).distance(met.center());
    let is_in_it =
        |it: &&Rc<Update>| it.frame == met.update.frame || depth_at(it).any(|it| it > 0.0);
    let mut inside = since_first.clone().filter(is_in_it);
    let falls_past = inside.all(|it| flight::is_airborne(it)[1] && path(it)[1].y > path(it)[0].y);
    let depth = since_first.flat_map(depth_at).fold(touch, f32::max);
    let mut text = format!(
        "Ceilings do not stop him in this engine: his head went {} into {name}. A face pushes him only sideways, ",
        ruler.size(depth.max(1.0))
    );
    text += match level(met.face.normal).length() < 0.01 {
        true => "and a level one not at all.",
        false => "the way that it slopes.",
    };
    if touched
        .iter()
        .any(|it| it.probe.1.rule == rules::BODY_SPHERES)
    {
        text += " On this heading the wall test counts it too, which ends a jump and turns him.";
    }
    let next = past.update((update.frame + 1).min(past.now()));
    let feet = path(&next)[1] + Vec3::Y * build.waist;
    if feet.y < underside
        && site
            .ground_at(feet, 4.0)
            .is_some_and(|it| site.name(it) == name)
    {
        text += " He came out on top of it.";
    }
    // What he brushes on his way down is no cause of the fall.
    let surprise = if falls_past {
        Surprise::Ordinary
    } else {
        Surprise::Miss
    };
    Some(met.diagnosis("ceiling", text).rated(surprise).admitting())
}
