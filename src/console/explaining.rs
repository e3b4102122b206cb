//! Commands that explain the update into the current frame.

use serde_json::json;

use super::{Arguments, Outcome, Reply, Verb, listing};
use crate::engine::field::{self, Path, Value};
use crate::engine::{Margin, Probe, StageReport, Verdict, World};
use crate::timeline::Session;

/// The version of what `probes --json` prints.
const JSON_VERSION: u32 = 1;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "stages",
        description: "Lists the stages of the last update, with the fields each changed, its probes and its events.",
        run: stages,
    },
    Verb {
        usage: "probes [ACTOR] [--json]",
        description: "Prints the last update's probes in full, with candidates, verdicts and margins, and its events.",
        run: probes,
    },
];

fn stages(session: &mut Session, _: Arguments) -> Outcome {
    let explanation = session.explanation();
    let mut lines = Vec::new();
    for (index, stage) in explanation.report.stages.iter().enumerate() {
        let before = explanation.state_before(index);
        let after = explanation.state_after(index).unwrap_or(before);
        let cursor = match session.stage() == Some(index) {
            true => '>',
            false => ' ',
        };
        lines.push(format!("{cursor}{}", heading(index, stage, after)));
        for probe in &stage.probes {
            lines.push(format!("       {}: {}", probe.name, probe.summary));
        }
        lines.extend(stage.events.iter().map(|e| format!("       {}", e.text)));
        for change in field::changes(before, after) {
            let show = |value: Option<Value>| value.map_or("-".into(), |v| v.to_string());
            let (old, new) = (show(change.old), show(change.new));
            lines.push(format!("       {} {old} -> {new}", change.path.text(after)));
        }
    }
    answer(lines, session.frame(), "the update ran no stage")
}

fn probes(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let (mut as_json, mut actor) = (false, None);
    while let Some(word) = arguments.next_word() {
        if word.eq_ignore_ascii_case("--json") {
            as_json = true;
        } else if actor.is_none() && !word.starts_with('-') {
            actor = Some(arguments.actor(word, session.state())?);
        } else {
            return Err(arguments.unexpected(word));
        }
    }
    let explanation = session.explanation();
    let stages = explanation.report.stages.iter().enumerate();
    let stages = stages.filter(|(_, stage)| actor.is_none() || stage.actor == actor);
    if as_json {
        let stages: Vec<_> = stages.map(stage_as_json).collect();
        let all = json!({ "version": JSON_VERSION, "frame": session.frame(), "stages": stages });
        return Ok(Reply::Answer(all.to_string()));
    }
    let mut lines = Vec::new();
    for (index, stage) in stages.filter(|(_, s)| !s.probes.is_empty() || !s.events.is_empty()) {
        lines.push(heading(index, stage, session.state()));
        lines.extend(
            stage
                .probes
                .iter()
                .flat_map(|probe| probe_lines(probe, "      ")),
        );
        lines.extend(stage.events.iter().map(|e| format!("      {}", e.text)));
    }
    answer(lines, session.frame(), "no probes or events")
}

fn heading(index: usize, stage: &StageReport, world: &dyn World) -> String {
    let actor = stage.actor.map(|id| Path::actor(world, id).text(world));
    let actor = actor.unwrap_or_else(|| "world".into());
    format!("{index:3} {actor}: {}", stage.stage.name)
}

pub(super) fn probe_lines(probe: &Probe, indent: &str) -> Vec<String> {
    let line = |name: &str, verdict, reason: &str, margin: Option<Margin>| {
        let verdict = match verdict {
            Verdict::Hit => "hit",
            Verdict::Miss => "miss",
            Verdict::Rejected => "rejected",
        };
        let separator = if reason.is_empty() { "" } else { ": " };
        let margin = margin.map_or_else(String::new, |margin| format!(" ({margin})"));
        format!("[{verdict}] {name}{separator}{reason}{margin}")
    };
    let own = line(probe.name, probe.verdict, &probe.summary, probe.margin);
    let mut lines = vec![format!("{indent}{own}")];
    for one in &probe.candidates {
        let facts = one.facts.iter();
        let facts: String = facts.map(|(name, n)| format!(", {name} {n}")).collect();
        let text = line(&one.label, one.verdict, &one.reason, one.margin);
        lines.push(format!("{indent}  {text}{facts}"));
    }
    lines
}

fn stage_as_json((index, stage): (usize, &StageReport)) -> serde_json::Value {
    json!({
        "index": index,
        "name": stage.stage.name,
        "actor": stage.actor,
        "wanted_move": stage.wanted_move,
        "probes": stage.probes,
        "events": stage.events,
    })
}

fn answer(lines: Vec<String>, frame: usize, if_empty: &str) -> Outcome {
    match frame {
        0 => listing([], "no update has led to this frame"),
        _ => listing(lines, if_empty),
    }
}
