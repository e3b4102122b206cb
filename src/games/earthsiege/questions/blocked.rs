//! What a step met, and what the engine did about it.

use super::passing;
use crate::engine::{
    ActorId, Candidate, Diagnosis, Fact, Past, Probe, ProbeId, StageReport, Target, Update,
    Verdict, actor_name,
};
use crate::games::earthsiege::battle::Battle;
use crate::games::earthsiege::rules::{self, facts};
use crate::games::earthsiege::scenery::occupancy;

/// The contact test that blocked a stage's step, and what it met.
fn met(stage: &StageReport) -> Option<(usize, &Probe, &Candidate)> {
    let tests = [
        rules::CONTACT_ACTORS,
        rules::SCENERY_GROUND_OBJECTS,
        rules::SCENERY_OBJECTS,
    ];
    let probes = stage.probes.iter().enumerate();
    probes
        .filter(|(_, it)| tests.contains(&it.rule))
        .find_map(|(index, probe)| {
            let hit = probe
                .candidates
                .iter()
                .find(|it| it.verdict == Verdict::Hit)?;
            Some((index, probe, hit))
        })
}

fn noted(candidate: &Candidate, fact: Fact) -> Option<f64> {
    let found = candidate.facts.iter().find(|(name, _)| *name == fact.0);
    found.map(|(_, value)| *value)
}

pub fn explain(past: &dyn Past, frame: usize) -> Option<Diagnosis> {
    let update = past.probed(frame);
    let (battle, _) = update.states::<Battle>()?;
    let (stage, _) = update.evidence().event(&[rules::PLACEMENT_BLOCKED])?;
    let report = &update.report.stages[stage];
    let (index, probe, hit) = met(report)?;
    let (who, margin) = (actor_name(battle, update.actor), hit.margin?);
    let (cause, what, why, failure) = match hit.target {
        Some(Target::Actor(other)) => {
            let what = actor_name(battle, other);
            let radius = |id: ActorId| Some(battle.actors.get(id)?.presence()?.radius);
            let why = format!(
                "the step would leave them {} units apart, and their radii of {} and {} need {}.{}",
                margin.measured,
                radius(update.actor)?,
                radius(other)?,
                margin.limit,
                impact(report)
            );
            let cause = battle.herc(other).map_or("post", |_| "machine");
            (
                cause,
                what.clone(),
                why,
                passing::actor(&update, other, &what),
            )
        }
        _ => {
            let object = noted(hit, facts::OBJECT)? as usize;
            let what = battle.level.distinct_names().swap_remove(object);
            let height = margin.measured;
            let rule = if height > 0.0 {
                "above 0"
            } else {
                "other than 0"
            };
            let mut why = format!(
                "it is {height} units high where the step ends (cell {}, {}), and any height {rule} blocks, because machines do not climb.",
                noted(hit, facts::COLUMN)?,
                noted(hit, facts::ROW)?
            );
            let start = battle.herc(update.actor)?.body.position;
            if occupancy(&battle.level.objects[object..=object], start, |_, _| {}).is_some() {
                why += " He was inside it before the step, and nothing pushes a machine out.";
            }
            (
                "scenery",
                what.clone(),
                why,
                passing::object(&update, object, &what),
            )
        }
    };
    let text = format!("{who} is blocked by {what}: {why} {}", response(&update)?);
    let answer = Diagnosis::of_probe(frame, (ProbeId { stage, index }, probe), cause, text);
    Some(answer.about(what).failing(failure))
}

/// What the impact of a stage's step did, as a sentence that follows another.
pub fn impact(stage: &StageReport) -> String {
    let probe = stage
        .probes
        .iter()
        .find(|it| it.rule == rules::DAMAGE_IMPACT);
    match probe.and_then(|it| Some((it.verdict, it.margin?))) {
        Some((Verdict::Hit, it)) => format!(
            " The impact of {} is above {}, so it is dealt to both as damage.",
            it.measured, it.limit
        ),
        Some((_, it)) => format!(
            " The impact of {} does no damage, which takes more than {}.",
            it.measured, it.limit
        ),
        None => String::new(),
    }
}

fn response(update: &Update) -> Option<String> {
    let (evidence, herc) = (
        update.evidence(),
        update.states::<Battle>()?.0.herc(update.actor)?,
    );
    if herc.ramming {
        return Some("A rammer's step is not undone: the contact sets off its blast.".into());
    }
    let has = |rule| evidence.event(&[rule]).is_some();
    let blocks = evidence
        .events()
        .filter(|(_, it)| it.rule == rules::PLACEMENT_BLOCKED);
    let then = match (has(rules::RESPONSE_CUTS_TRANSITION), blocks.count()) {
        (true, _) => "cut his change of gait short, so that he stands",
        (_, 1) => "reversed him, so that he stepped the other way",
        _ => "tried a step the other way, which was blocked too, so his speed became 0",
    };
    let first = match has(rules::RESPONSE_AI_RECOVERS) {
        true => "started the AI's recovery",
        false => "put the throttle to neutral",
    };
    Some(format!("The engine undid the step, {first} and {then}."))
}
