//! The probes of a blast and of a dispatch.

use super::{centre_facts, contact_at, margin, noted};
use crate::engine::{ActorId, Candidate, Probe, Shape, Target, Verdict};
use crate::games::earthsiege::Battle;
use crate::games::earthsiege::blast::{BLAST_RADIUS, Outcome, Visit};
use crate::games::earthsiege::damage::{Dispatch, Exposure};
use crate::games::earthsiege::math::Vector;
use crate::games::earthsiege::rules::{self, facts};
use crate::games::earthsiege::view::shapes;

pub(in crate::games::earthsiege) fn blast(
    battle: &Battle,
    rammer: ActorId,
    origin: Vector,
    visits: &[Visit],
) -> Probe {
    let mut probe = Probe::new(
        rules::DAMAGE_BLAST,
        vec![shapes::dist3_ring(origin, BLAST_RADIUS)],
    );
    probe.candidates = visits.iter().map(|visit| victim(battle, visit)).collect();
    let reached = visits
        .iter()
        .filter(|visit| visit.outcome == Outcome::Dispatched)
        .count();
    let mut summary = format!(
        "of {} at {origin} reaches {reached} of {} HERCs",
        battle.label(rammer),
        visits.len()
    );
    if let Some(visit) = visits.iter().find(|visit| visit.centre != origin) {
        probe
            .shapes
            .push(Shape::Segment(origin.drawn(), visit.centre.drawn()));
        summary += &format!(
            "; from {} on, the centre is {}",
            battle.label(visit.victim),
            visit.centre
        );
    }
    probe.conclude(Verdict::Hit, summary)
}

fn victim(battle: &Battle, visit: &Visit) -> Candidate {
    let (verdict, reason) = match visit.outcome {
        Outcome::Dispatched => (Verdict::Hit, "in reach"),
        Outcome::OutOfReach => (Verdict::Miss, "out of reach"),
        Outcome::Waiting => (Verdict::Rejected, "its group is waiting, so it is spared"),
        Outcome::SparedByRemoval => (Verdict::Rejected, "spared by the sunken centre"),
    };
    Candidate {
        target: Some(Target::Actor(visit.victim)),
        contact: contact_at(visit.position).filter(|_| verdict != Verdict::Miss),
        margin: margin(rules::BLAST_REACHES_ACTOR, visit.distance, BLAST_RADIUS)
            .filter(|_| visit.outcome != Outcome::Waiting),
        facts: centre_facts(visit.centre),
        ..Candidate::new(battle.label(visit.victim), verdict, reason)
    }
}

pub fn falloff(victim: &str, dispatch: Dispatch, exposures: &[(usize, Exposure)]) -> Probe {
    let mut probe = Probe::new(
        rules::DAMAGE_FALLOFF,
        vec![Shape::Point(dispatch.centre.drawn())],
    );
    probe.candidates = exposures
        .iter()
        .map(|(index, exposure)| section(*index, dispatch, exposure))
        .collect();
    let struck = exposures
        .iter()
        .filter(|(_, exposure)| exposure.damage.is_some())
        .count();
    let summary = format!("{victim}: reaches {struck} of {} sections", exposures.len());
    probe.conclude(Verdict::of(struck > 0), summary)
}

fn section(index: usize, dispatch: Dispatch, exposure: &Exposure) -> Candidate {
    let (verdict, reason) = match (exposure.distance, exposure.damage) {
        (_, Some(damage)) => (Verdict::Hit, format!("takes {damage}")),
        (Some(_), None) => (Verdict::Miss, "out of reach".into()),
        (None, None) => (Verdict::Rejected, "spared by its draw".into()),
    };
    Candidate {
        contact: contact_at(exposure.position),
        margin: match exposure.distance {
            Some(distance) => margin(rules::BLAST_REACHES_SECTION, distance, dispatch.radius),
            None => margin(
                rules::BLAST_ROLL_STRIKES,
                exposure.roll,
                Dispatch::SPARING_ROLL,
            ),
        },
        facts: exposure
            .distance
            .map(|_| noted([(facts::ROLL, exposure.roll.into())]))
            .unwrap_or_default(),
        ..Candidate::new(format!("section {index}"), verdict, reason)
    }
}
