//! Another machine's step into a HERC, and a rammer's blast.

use super::blocked;
use crate::engine::{Diagnosis, Event, Evidence, Past, Rule, actor_name};
use crate::games::earthsiege::battle::Battle;
use crate::games::earthsiege::rules;

/// The events of a rule that befell the actor outside its own stages.
fn befell<'a>(
    evidence: Evidence<'a>,
    rule: &'static Rule,
) -> impl Iterator<Item = (usize, &'a Event)> {
    let stages = evidence.report.stages.iter().enumerate();
    let others = stages.filter(move |(_, it)| it.actor != Some(evidence.actor));
    let events = others.flat_map(|(index, it)| it.events.iter().map(move |it| (index, it)));
    events.filter(move |(_, it)| it.rule == rule && it.victim == Some(evidence.actor))
}

/// A rammer's blast is the world's stage, where an impact's is the mover's.
fn blast<'a>(evidence: &Evidence<'a>) -> Option<(usize, &'a Event)> {
    befell(*evidence, rules::BLAST_DEALS)
        .find(|(stage, _)| evidence.report.stages[*stage].actor.is_none())
}

pub fn applies(evidence: &Evidence) -> bool {
    befell(*evidence, rules::PLACEMENT_BLOCKED)
        .next()
        .or_else(|| blast(evidence))
        .is_some()
}

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    let ((battle, _), evidence) = (update.states::<Battle>()?, update.evidence());
    let (who, stages) = (actor_name(battle, update.actor), &update.report.stages);
    if let Some(event) = blast(&evidence) {
        // A blast follows its rammer's step.
        let rammer = stages[..event.0]
            .last()?
            .actor
            .filter(|it| *it != update.actor)?;
        let what = actor_name(battle, rammer);
        let text = format!(
            "{what} was ramming, and contact set off its blast, which struck {who}. A blast does damage, but pushes nothing."
        );
        return Some(Diagnosis::of_event(frame, event, "blast", text).about(what));
    }
    let event = befell(evidence, rules::PLACEMENT_BLOCKED).next()?;
    let what = actor_name(battle, stages[event.0].actor?);
    let impact = blocked::impact(&stages[event.0]);
    let text = format!(
        "{what} walked into {who}, who was not moved: machines never push each other.{impact}"
    );
    Some(Diagnosis::of_event(frame, event, "rammed", text).about(what))
}
