//! Earthsiege's own commands.

use super::explaining::probe_lines;
use super::{Arguments, ConsoleError, Dialect, Outcome, Reply, Verb};
use crate::games::earthsiege::{GAME, aim};
use crate::timeline::{Command, Session};

pub(super) const DIALECT: Dialect = Dialect {
    game: GAME.name,
    sections: &[("Earthsiege", VERBS)],
    ..Dialect::PLAIN
};

const VERBS: &[Verb] = &[Verb {
    usage: "ray [OPTION]...",
    description: "Prints each object and sample of the ray tool, after aiming it with any options of `aim`.",
    run: ray,
}];

fn ray(session: &mut Session, arguments: Arguments) -> Outcome {
    if !arguments.is_empty() {
        let edit = aim::edit(arguments.remainder("OPTION")?);
        session.run(Command::Edit(edit))?;
    }
    let probes = (aim::TOOL.probes)(session.state());
    if probes.is_empty() {
        return Err(ConsoleError::Usage(
            "there is no ray yet; aim one with `ray from X Y Z to X Y Z`".into(),
        ));
    }
    let lines: Vec<_> = probes
        .iter()
        .flat_map(|probe| probe_lines(probe, ""))
        .collect();
    Ok(Reply::Answer(lines.join("\n")))
}
