//! Help, written from the command table.

use super::{Arguments, Outcome, Reply, Verb, command_names, sections, unknown_command};
use crate::engine::Game;
use crate::timeline::Session;

pub(super) const VERBS: &[Verb] = &[Verb {
    usage: "help [COMMAND]",
    description: "Lists the commands and keys, or explains one command.",
    run: help,
}];

const USAGE_WIDTH: usize = 18;

/// Each command's heading, usage and description.
fn entries(game: &Game) -> Vec<(&'static str, String, &'static str)> {
    let mut all = Vec::new();
    for (section, verbs) in sections(game) {
        all.extend(
            verbs
                .iter()
                .map(|it| (section, it.usage.into(), it.description)),
        );
    }
    for command in game.commands {
        let usage = format!("{} {}", command.name, command.arguments);
        all.push((game.title, usage.trim_end().into(), command.description));
    }
    all
}

fn help(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let (game, topic) = (session.game(), arguments.next_word());
    arguments.end()?;
    let mut entries = entries(game);
    if let Some(name) = topic {
        let place = command_names(game).position(|it| it.eq_ignore_ascii_case(name));
        let (_, usage, about) = &entries[place.ok_or_else(|| unknown_command(session, name))?];
        return Ok(Reply::Answer(format!("{usage}\n  {about}")));
    }
    let (keys, axes) = (game.keys.iter(), game.axes.iter());
    entries.extend(keys.map(|key| ("Keys", key.name.into(), key.description)));
    entries.extend(axes.map(|axis| ("Axes", axis.name.into(), axis.description)));
    let row = |(_, left, right): &(_, String, _)| match left.len() > USAGE_WIDTH {
        true => format!("  {left}\n  {:USAGE_WIDTH$} {right}", ""),
        false => format!("  {left:USAGE_WIDTH$} {right}"),
    };
    let mut lines = Vec::new();
    for section in entries.chunk_by(|a, b| a.0 == b.0) {
        lines.push(section[0].0.to_owned());
        lines.extend(section.iter().map(row));
    }
    Ok(Reply::Answer(lines.join("\n")))
}
