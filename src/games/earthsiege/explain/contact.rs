//! The probes of a step: where it ended, whom it touched, and how hard.

use super::{centre_facts, contact_at, margin, noted};
use crate::engine::{ActorId, Candidate, Probe, Shape, Target, Verdict};
use crate::games::earthsiege::Battle;
use crate::games::earthsiege::contact::{Gap, Impact};
use crate::games::earthsiege::locomotion::{Attempt, Body};
use crate::games::earthsiege::math::Angle;
use crate::games::earthsiege::rules::{self, facts};
use crate::games::earthsiege::view::shapes;

pub fn placement(attempt: Attempt, body: &Body, obstacle: Option<String>) -> Probe {
    let rule = if attempt.is_second {
        rules::PLACEMENT_SECOND
    } else {
        rules::PLACEMENT_FIRST
    };
    let (to, yaw) = (body.position, body.yaw);
    let drawn = vec![
        Shape::Segment(attempt.from.drawn(), to.drawn()),
        shapes::arrowhead(to, yaw),
    ];
    let (verdict, outcome) = match obstacle {
        Some(obstacle) => (Verdict::Hit, format!("blocked by {obstacle}")),
        None => (Verdict::Miss, "clear".into()),
    };
    Probe::new(rule, drawn).conclude(
        verdict,
        format!("{to} at yaw {} is {outcome}", in_degrees(yaw)),
    )
}

/// An angle with its raw value, such as "90.0° (16384)".
fn in_degrees(Angle(raw): Angle) -> String {
    format!(
        "{:.1}° ({raw})",
        f64::from(raw) * 90.0 / f64::from(Angle::QUARTER.0)
    )
}

pub fn actors(battle: &Battle, body: &Body, gaps: &[(ActorId, Gap)]) -> Probe {
    let mut probe = Probe::new(
        rules::CONTACT_ACTORS,
        vec![shapes::dist3_ring(body.position, body.profile.radius)],
    );
    probe.candidates = gaps
        .iter()
        .map(|(id, gap)| other_actor(battle, *id, gap))
        .collect();
    let solid = gaps
        .iter()
        .filter(|(_, gap)| !gap.other.waiting && gap.other.radius != 0);
    match solid.min_by_key(|(_, gap)| gap.distance - gap.limit) {
        None => probe.conclude(Verdict::Miss, "there is nobody to touch"),
        Some((id, gap)) => match gap.touches {
            true => probe.conclude(Verdict::Hit, format!("touches {}", battle.label(*id))),
            false => probe.conclude(
                Verdict::Miss,
                format!("touches nobody; {} is nearest", battle.label(*id)),
            ),
        }
        .with_margin(margin(rules::CONTACT_WITHIN_RADII, gap.distance, gap.limit)),
    }
}

fn other_actor(battle: &Battle, id: ActorId, gap: &Gap) -> Candidate {
    let (verdict, reason) = match gap {
        Gap { touches: true, .. } => (
            Verdict::Hit,
            "the radii overlap; later actors are not examined",
        ),
        _ if gap.distance >= gap.limit => (Verdict::Miss, "not touched"),
        _ if gap.other.waiting => (
            Verdict::Rejected,
            "its group is waiting, so it blocks nothing",
        ),
        _ => (Verdict::Rejected, "its radius is 0, so it blocks nothing"),
    };
    Candidate {
        target: Some(Target::Actor(id)),
        shape: Some(shapes::dist3_ring(gap.other.position, gap.other.radius)),
        margin: margin(rules::CONTACT_WITHIN_RADII, gap.distance, gap.limit),
        ..Candidate::new(battle.label(id), verdict, reason)
    }
}

/// Each candidate is a line of the arithmetic.
pub fn impact(
    battle: &Battle,
    ids: [ActorId; 2],
    [mover, other]: &[Body; 2],
    impact: &Impact,
) -> Probe {
    let Impact {
        own,
        along,
        opposing,
        relative,
        strength,
        centre,
    } = *impact;
    let dispatch = impact.dispatch();
    let verdict = if dispatch.is_some() {
        Verdict::Hit
    } else {
        Verdict::Rejected
    };
    let line = |label: &str, sum: String, actor: Option<ActorId>| Candidate {
        target: actor.map(Target::Actor),
        ..Candidate::new(label, verdict, sum)
    };
    let [own_id, other_id] = ids.map(Some);
    let turned = in_degrees(other.yaw - mover.yaw);
    let mut result = line(
        "impact",
        format!("{relative} × {} / 1024 = {strength}", Impact::SCALE),
        None,
    );
    result.facts = noted([(facts::STRENGTH, strength)]);
    if dispatch.is_some() {
        result.contact = contact_at(centre);
        result.facts.extend(centre_facts(centre));
    }
    let mut probe = Probe::new(rules::DAMAGE_IMPACT, Vec::new());
    probe
        .shapes
        .extend(dispatch.map(|dispatch| shapes::dist3_ring(centre, dispatch.radius)));
    probe.candidates = vec![
        line(
            "own",
            format!(
                "speed {} × weight {} / 1024, in 16 bits = {own}",
                mover.speed, mover.profile.weight
            ),
            own_id,
        ),
        line(
            "along",
            format!(
                "the other's speed {}, turned by {turned} = {along}",
                other.speed
            ),
            other_id,
        ),
        line(
            "opposing",
            format!(
                "{along} × weight {} / 1024 = {opposing}",
                other.profile.weight
            ),
            other_id,
        ),
        line("relative", format!("{own} - {opposing} = {relative}"), None),
        result,
    ];
    let name = battle.label(ids[1]);
    let summary = match dispatch {
        Some(dispatch) => format!(
            "with {name}: both are dealt {} at {centre}",
            dispatch.amount
        ),
        None => format!("with {name}: harmless"),
    };
    probe.conclude(verdict, summary).with_margin(margin(
        rules::IMPACT_HARMS,
        strength,
        Impact::HARMLESS,
    ))
}
