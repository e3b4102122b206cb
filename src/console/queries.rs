//! Commands that read the state and change nothing.

use super::{Arguments, Outcome, Reply, Verb};
use crate::engine::World;
use crate::engine::field::{self, Path};
use crate::timeline::Session;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "get",
        arguments: "PATH",
        description: "Prints a field's raw value at this frame, or every field under a group.",
        run: |session, arguments| read(session.state(), session.frame(), arguments),
    },
    Verb {
        name: "peek",
        arguments: "PATH",
        description: "As `get`, at the stage cursor.",
        run: |session, arguments| read(session.viewed_state().as_ref(), session.frame(), arguments),
    },
    Verb {
        name: "stages",
        arguments: "",
        description: "Lists the stages of the last update, with the fields each changed, its probes and its events.",
        run: stages,
    },
    Verb {
        name: "hash",
        arguments: "",
        description: "Prints a digest of the whole state, the same on every platform.",
        run: |session, arguments| {
            arguments.end()?;
            let digest = field::digest(session.state());
            Ok(Reply::Answer(format!("{digest:016x}")))
        },
    },
];

fn read(world: &dyn World, frame: usize, mut arguments: Arguments) -> Outcome {
    let text = arguments.word("PATH")?;
    arguments.end()?;
    if text.eq_ignore_ascii_case("frame") {
        return Ok(Reply::Answer(frame.to_string()));
    }
    let path = Path::parse(text, world)?;
    if let Some(value) = path.get(world) {
        return Ok(Reply::Answer(value.to_string()));
    }
    let mut lines = Vec::new();
    field::walk(world, &path, &mut |indices, value| {
        let path = Path::from(indices);
        let value = path.describe(world, value);
        lines.push(format!("{} = {value}", path.text(world)));
    });
    Ok(Reply::Answer(lines.join("\n")))
}

fn stages(session: &mut Session, arguments: Arguments) -> Outcome {
    arguments.end()?;
    let explanation = session.explanation();
    let mut lines = Vec::new();
    for (index, stage) in explanation.report.stages.iter().enumerate() {
        let before = explanation.state_before(index);
        let after = explanation.state_after(index).unwrap_or(before);
        let cursor = if session.stage() == Some(index) {
            '>'
        } else {
            ' '
        };
        let actor = stage.actor.map(|id| Path::actor(after, id).text(after));
        let actor = actor.unwrap_or_else(|| "world".into());
        lines.push(format!("{cursor}{index:3} {actor}: {}", stage.stage.name));
        for probe in &stage.probes {
            lines.push(format!("       {}: {}", probe.name, probe.summary));
        }
        lines.extend(stage.events.iter().map(|e| format!("       {}", e.text)));
        for change in field::changes(before, after) {
            let show = |value: Option<_>| value.map_or("-".into(), |v: field::Value| v.to_string());
            let (old, new) = (show(change.old), show(change.new));
            lines.push(format!("       {} {old} -> {new}", change.path.text(after)));
        }
    }
    if lines.is_empty() {
        lines.push("no update has led to this frame".into());
    }
    Ok(Reply::Answer(lines.join("\n")))
}
