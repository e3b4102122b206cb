//! A jump that took him over the whole of a top before his feet came down to its height.

use glam::Vec3;

use super::build::path;
use super::flight::Flight;
use super::leads;
use super::target::{Target, getting_onto};
use crate::engine::{Diagnosis, Surprise};
use crate::games::redguard::rules;

pub const OVERSHOOT: &str = "overshoot";

pub fn overshoot(flight: &Flight, target: &Target, way: Vec3) -> Option<Diagnosis> {
    let (site, build, start) = (&flight.site, &flight.build, flight.takeoff);
    let far_edge = target.far_edge(flight, way)?;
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
        flight.harm().unwrap_or_default()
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
