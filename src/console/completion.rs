//! Completes the last word of a line.

use super::{Dialect, command_names, verbs};
use crate::engine::World;
use crate::engine::field::Path;
use crate::timeline::Session;

/// What the Tab key makes of a line.
#[derive(Debug, PartialEq, Eq)]
pub struct Completion {
    /// The line, with its last word as long as all the choices agree.
    pub line: String,
    /// The choices, if there are several.
    pub choices: Vec<String>,
}

/// Completes a command, a field's path, a key, a marker or a word of the game's own.
pub fn complete(session: &Session, line: &str) -> Completion {
    let is_separator = |letter: char| !(letter.is_alphanumeric() || "_.[]-".contains(letter));
    let word = line.rsplit(is_separator).next().unwrap_or_default();
    let before = line[..line.len() - word.len()].to_ascii_lowercase();
    let mut before: Vec<_> = before.split_whitespace().collect();
    if let Some(first) = before.first_mut() {
        *first = Dialect::of(session.game()).long_name(first);
    }
    let (owner, typed) = word.rsplit_once('.').unwrap_or(("", word));
    let mut choices = candidates(session, &before, owner);
    let starts_alike = |name: &str| {
        name.to_ascii_lowercase()
            .starts_with(&typed.to_ascii_lowercase())
    };
    // Attributes can be typed without their prefix, unless that would hide another name.
    let is_bare = !choices.iter().any(|choice| starts_alike(choice));
    choices.retain(|choice| {
        starts_alike(if is_bare {
            choice.split_once('_').unwrap_or_default().1
        } else {
            choice
        })
    });
    choices.sort();
    choices.dedup();

    let kept = &line[..line.len() - typed.len()];
    let line = match &choices[..] {
        [] => line.to_owned(),
        [only] if only.ends_with(['.', '[']) => format!("{kept}{only}"),
        [only] => format!("{kept}{only} "),
        [first, .., last] => {
            let pairs = first.chars().zip(last.chars());
            let shared = String::from_iter(pairs.map_while(|(a, b)| (a == b).then_some(a)));
            kept.to_owned() + std::cmp::max_by_key(typed, &shared, |it| it.len())
        }
    };
    if choices.len() == 1 {
        choices.clear();
    }
    Completion { line, choices }
}

fn candidates(session: &Session, before: &[&str], owner: &str) -> Vec<String> {
    let (game, world) = (session.game(), session.state());
    let own = (Dialect::of(game).choices)(session, before);
    let usage = verbs(game)
        .find(|verb| Some(verb.name()) == before.first().copied())
        .map_or("", |verb| verb.usage);
    let names: Vec<_> = match before {
        _ if !own.is_empty() => return own,
        [] | ["help"] => command_names(game).collect(),
        ["marker"] => return world.markers().into_iter().map(|it| it.name).collect(),
        ["mesh" | "import", ..] => return super::meshes::choices(session, before),
        ["level", ..] => return super::adjusting::choices(session, before),
        ["ask"] => game.questions.iter().map(|it| it.name).collect(),
        // Their PATH is a file's.
        ["open" | "open!", ..] => Vec::new(),
        ["axis"] => game.axes.iter().map(|axis| axis.name).collect(),
        _ if usage.contains("PATH") || usage.contains("EXPR") => return members(world, owner),
        _ if usage.contains("KEY") => game.keys.iter().map(|key| key.name).collect(),
        _ => Vec::new(),
    };
    names.into_iter().map(str::to_owned).collect()
}

/// The names under a path, each with the dot or bracket that must follow it.
fn members(world: &dyn World, owner: &str) -> Vec<String> {
    let parent = match owner {
        "" => Ok(Path::root()),
        _ => Path::parse(owner, world),
    };
    let names = parent.map_or(Vec::new(), |parent| parent.member_names(world));
    let with_ending = |name: &str| {
        let path = Path::parse(format!("{owner}.{name}").trim_start_matches('.'), world).ok();
        let ending = match path {
            None => "",
            Some(path) if path.get(world).is_some() => "",
            Some(path) if path.member_names(world).is_empty() => "[",
            Some(_) => ".",
        };
        format!("{name}{ending}")
    };
    names.into_iter().map(with_ending).collect()
}
