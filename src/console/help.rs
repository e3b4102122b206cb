//! Help, written from the command table.

use super::{Arguments, Outcome, Reply, Verb, sections, unknown_command};
use crate::engine::Game;
use crate::timeline::Session;

pub(super) const VERBS: &[Verb] = &[Verb {
    name: "help",
    arguments: "[COMMAND]",
    description: "Lists the commands and keys, or explains one command.",
    run: help,
}];

const USAGE_WIDTH: usize = 18;

struct Entry {
    section: &'static str,
    name: &'static str,
    usage: String,
    description: &'static str,
}

fn entries(game: &Game) -> Vec<Entry> {
    let entry = |section, name, arguments, description| Entry {
        section,
        name,
        usage: format!("{name} {arguments}").trim_end().to_owned(),
        description,
    };
    let mut all = Vec::new();
    for (section, verbs) in sections(game) {
        let verbs = verbs.iter();
        all.extend(verbs.map(|v| entry(section, v.name, v.arguments, v.description)));
    }
    let commands = game.commands.iter();
    all.extend(commands.map(|c| entry(game.title, c.name, c.arguments, c.description)));
    all
}

fn help(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let (game, topic) = (session.game(), arguments.next_word());
    arguments.end()?;
    let entries = entries(game);
    if let Some(name) = topic {
        let entry = entries.iter().find(|e| e.name.eq_ignore_ascii_case(name));
        let entry = entry.ok_or_else(|| unknown_command(session, name))?;
        return Ok(Reply::Answer(format!(
            "{}\n  {}",
            entry.usage, entry.description
        )));
    }
    let mut lines = Vec::new();
    let row = |left: &str, right: &str| match left.len() > USAGE_WIDTH {
        true => format!("  {left}\n  {:USAGE_WIDTH$} {right}", ""),
        false => format!("  {left:USAGE_WIDTH$} {right}"),
    };
    for section in entries.chunk_by(|a, b| a.section == b.section) {
        lines.push(section[0].section.to_owned());
        lines.extend(section.iter().map(|e| row(&e.usage, e.description)));
    }
    if !game.keys.is_empty() {
        lines.push("Keys".into());
    }
    lines.extend(game.keys.iter().map(|key| row(key.name, key.description)));
    if !game.axes.is_empty() {
        lines.push("Axes".into());
        lines.extend(
            game.axes
                .iter()
                .map(|axis| row(axis.name, axis.description)),
        );
    }
    Ok(Reply::Answer(lines.join("\n")))
}
