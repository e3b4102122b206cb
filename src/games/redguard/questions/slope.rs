//! Ground that is too steep: slopes that turn him back, slides, and wedges that never let go.

use glam::Vec3;

use super::build::{ends, level, path};
use super::contact::{Scene, Touched};
use super::flight::is_airborne;
use super::leads::{self, DOWN};
use super::site::tilt;
use crate::engine::{
    Detail, Diagnosis, Evidence, Face, FaceClass, Past, Surprise, Target, Update, Verdict,
};
use crate::games::redguard::collision::GROUND_LIMIT;
use crate::games::redguard::rules::{self, topic};

/// He is wedged if he would go on sliding this long and stay this near.
const WEDGE_SECONDS: f64 = 4.0;
const WEDGE_RADIUS: f32 = 96.0;

pub fn is_sliding(evidence: &Evidence) -> bool {
    super::actor(evidence).is_some_and(|it| it.movement.sliding != 0)
        || evidence.event(&[rules::SLIDE_STARTS]).is_some()
}

fn steepest_ground() -> f32 {
    // Normals are rounded before they are compared.
    ((GROUND_LIMIT as f32 + 0.5) / -256.0).acos().to_degrees()
}

/// A face's slope against the limit, with a decimal if that is what tells them apart.
fn steepness(face: &Face) -> String {
    let (own, most) = (tilt(face), steepest_ground());
    let decimals = usize::from(own.round() == most.round());
    format!("it slopes at {own:.decimals$}° there, and he stands on up to {most:.decimals$}°")
}

/// How far along a direction some faces reach.
fn far_end<'a>(faces: impl Iterator<Item = &'a Face>, from: Vec3, way: Vec3) -> f32 {
    let corners = faces.flat_map(|it| &it.vertices);
    corners.map(|it| (*it - from).dot(way)).fold(0.0, f32::max)
}

/// A slope that he could not get up.
pub fn too_steep(past: &dyn Past, touched: &Touched) -> Diagnosis {
    wedge(past, touched).unwrap_or_else(|| {
        too_steep_since(&leads::first_of_bump(past, touched.update.frame), touched)
    })
}

fn too_steep_since(first: &Update, touched: &Touched) -> Diagnosis {
    let Touched {
        site, face, build, ..
    } = *touched;
    let (name, uphill) = (touched.name(), -level(face.normal).normalize_or(Vec3::Z));
    let text = format!("{name} is too steep: {}.", steepness(face));
    let (place, floor) = (path(first)[0], touched.floor());
    let height = far_end(site.sheet(face), touched.footing(), Vec3::NEG_Y) + build.head;
    let mut tried = leads::moving_aside(site, face, floor, uphill);
    tried.extend(leads::moving(site, face, floor, DOWN, height + 1.0));
    tried.extend(leads::steering(first).chain([leads::jumping(first)]));
    let beyond = place + uphill * (far_end(site.sheet(face), place, uphill) + build.radius);
    touched.diagnosis("slope", text).failing(leads::passing(
        first,
        touched.obstacle(),
        beyond,
        uphill,
        tried,
    ))
}

/// An update in which he slides.
pub fn slide(past: &dyn Past, scene: &Scene) -> Option<Diagnosis> {
    let steep = scene.touched(|it| it.topic == topic::SUPPORT || it.topic == topic::SLOPE);
    let touched = steep
        .iter()
        .rfind(|it| it.face.class == FaceClass::Steep && it.probe.1.topic == topic::SUPPORT);
    let touched = touched.or(steep.iter().find(|it| it.face.class == FaceClass::Steep))?;
    if let Some(found) = wedge(past, touched) {
        return Some(found);
    }
    let first = loss_of_footing(past, &scene.update, 0.0)?;
    let [from, to] = path(&first);
    let came = ends(&first).map_or(to - from, |[it, _]| {
        from - it.history.previous_position.drawn()
    });
    if level(came).dot(touched.face.normal) < 0.0 {
        let mut found = too_steep_since(&first, touched);
        found.text += " He slides back down.";
        return Some(found);
    }
    let text = format!(
        "He slides down {}: {}.",
        touched.name(),
        steepness(touched.face)
    );
    Some(touched.diagnosis("slide", text))
}

/// The update since which he has slid, flown or stayed within a distance of where one left him.
fn loss_of_footing(past: &dyn Past, last: &Update, radius: f32) -> Option<std::rc::Rc<Update>> {
    let run = past.back_from(last.frame).take(last.updates_in(120.0));
    let is_near = |it: &Update| path(it)[1].distance(path(last)[1]) < radius;
    let is_off_his_feet = |it: &Update| is_sliding(&it.evidence()) || is_airborne(it)[1];
    let run: Vec<_> = run
        .take_while(|it| is_off_his_feet(it) || is_near(it))
        .collect();
    run.into_iter().rfind(|it| is_off_his_feet(it))
}

fn wedge(past: &dyn Past, touched: &Touched) -> Option<Diagnosis> {
    let Touched {
        update,
        site,
        build,
        face,
        ..
    } = *touched;
    let (place, count) = (path(update)[1], update.updates_in(WEDGE_SECONDS));
    let idle = past.idle_after(update.frame, count, Detail::Events);
    let stays = idle
        .iter()
        .all(|it| path(it)[1].distance(place) < WEDGE_RADIUS);
    if !stays
        || idle[count / 2..]
            .iter()
            .filter(|it| is_sliding(&it.evidence()))
            .count()
            < count / 8 + 1
    {
        return None;
    }
    let probed = past.idle_after(update.frame, update.updates_in(0.7).min(12), Detail::Probes);
    let probes = probed.iter().flat_map(|it| it.evidence().probes());
    let rows = probes
        .filter(|(_, it)| it.topic == topic::SUPPORT || it.topic == topic::BODY)
        .flat_map(|(_, it)| &it.candidates);
    let faces = rows.filter_map(|row| match row.target? {
        Target::Face(id) if row.verdict == Verdict::Hit => site.face(id),
        _ => None,
    });
    let opposition = |it: &Face| {
        level(it.normal)
            .normalize_or_zero()
            .dot(level(face.normal).normalize_or_zero())
    };
    let other = faces
        .filter(|it| it.class != FaceClass::Ground)
        .min_by(|a, b| opposition(a).total_cmp(&opposition(b)));
    let other = other.filter(|it| opposition(it) < 0.9)?;
    let first = &*loss_of_footing(past, update, WEDGE_RADIUS)?;
    let (stood, before) = (path(first)[0], ends(first)?[0]);
    let way = level(path(first)[0] - before.history.previous_position.drawn())
        .normalize_or(before.facing());
    let mut sides = [face, other];
    sides.sort_by(|a, b| b.normal.dot(way).total_cmp(&a.normal.dot(way)));
    let [near, far] = sides.map(|it| site.name(it));
    let between = match near == far {
        true => format!("two faces of {near}"),
        false => format!("{near} and {far}"),
    };
    let ([one, two], most) = (sides.map(tilt), steepest_ground());
    let fate = match idle
        .iter()
        .all(|it| ends(it).is_some_and(|[_, it]| it.movement.sliding != 0))
    {
        true => "He slides into the crease for ever, and can neither run nor jump while he slides.",
        false => "He slides into the crease again and again.",
    };
    let text = format!(
        "He is wedged between {between}, which slope at {one:.0}° and {two:.0}°: both are too steep to stand on, as he stands on up to {most:.0}°. {fate}"
    );
    let beyond = stood
        + way
            * (far_end(
                sides
                    .into_iter()
                    .flat_map(|it| site.sheet(it))
                    .filter(|it| it.normal.y < -0.1),
                stood,
                way,
            ) + build.radius / 2.0);
    let tried = leads::steering(first)
        .chain([leads::jumping(first)])
        .collect();
    let failure = leads::passing(first, &between, beyond, way, tried);
    Some(
        touched
            .diagnosis("wedge", text)
            .about(near)
            .rated(Surprise::Quirk)
            .failing(failure),
    )
}
