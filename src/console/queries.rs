//! Commands that read the state and change nothing.

use super::{Arguments, Outcome, Reply, Verb};
use crate::engine::World;
use crate::engine::field::{self, Path};
use crate::timeline::Expression;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "get PATH",
        description: "Prints a field's raw value at this frame, or every field under a group.",
        run: |session, arguments| read(session.state(), session.frame(), arguments),
    },
    Verb {
        usage: "peek PATH",
        description: "As `get`, at the stage cursor.",
        run: |session, arguments| read(session.viewed_state().as_ref(), session.frame(), arguments),
    },
    Verb {
        usage: "eval EXPR",
        description: "Prints the value of an expression, such as `abs(frame - 10) * 2`.",
        run: |session, arguments| {
            let expression = Expression::compile(arguments.remainder("EXPR")?, session.state())?;
            let value = session.evaluate(&expression)?;
            Ok(Reply::Answer(value.to_string()))
        },
    },
    Verb {
        usage: "hash",
        description: "Prints a digest of the whole state, the same on every platform.",
        run: |session, _| {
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
    Ok(Reply::Answer(field_lines(world, &path).join("\n")))
}

/// A line for each field under a path, with its value and what that means.
pub(super) fn field_lines(world: &dyn World, group: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    field::walk(world, group, &mut |indices, value| {
        let path = Path::from(indices);
        let value = path.describe(world, value);
        lines.push(format!("{} = {value}", path.text(world)));
    });
    lines
}
