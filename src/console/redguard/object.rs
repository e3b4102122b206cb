//! The `object` command.

use super::reports::{self, Subject};
use super::{
    Arguments, ConsoleError, Outcome, Reply, listing, members, player_position, selected, state,
    words_of,
};
use crate::console::{Attention, issue};
use crate::engine::field::{Path, Value};
use crate::engine::{ActorId, Edit, did_you_mean};
use crate::games::redguard::actor::Attr;
use crate::games::redguard::commands::words::matches_pattern;
use crate::games::redguard::state::State;
use crate::timeline::{Command, Session};

const ACTIONS: &[(&str, &str, &str)] = &[
    ("player", "", "selects the player"),
    ("closest", "", "selects the actor nearest to the player"),
    (
        "search",
        "PATTERN",
        "lists the actors whose name or script matches, and selects a single one",
    ),
    ("master", "NUMBER", "selects the leader of a family"),
    (
        "select",
        "[NUMBER|\"NAME\"]",
        "selects an actor; the word `select` can be left out",
    ),
    ("attr", "NAME [=] VALUE", "stores an attribute"),
    (
        "monitor",
        "",
        "makes it the actor that `logmonitor` follows, or stops that",
    ),
    ("goto", "", "moves the player to it"),
    ("die", "", "takes all of its health"),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    operations().map(|(name, ..)| name)
}

pub(super) fn run(session: &mut Session, arguments: Arguments) -> Outcome {
    let words = words_of(&arguments);
    let Some((operation, rest)) = words.split_first() else {
        let lines = operations().map(|(name, arguments, about)| {
            format!("object {:23} {about}", format!("{name} {arguments}"))
        });
        return listing(lines, "");
    };
    let (operation, state) = (operation.to_ascii_lowercase(), state(session)?);
    let report = reports::TABLE.iter().find(|(name, ..)| *name == operation);
    if let (Some((.., report)), []) = (report, rest) {
        return listing(report(selected(session)?), "none");
    }
    let chosen = match (&*operation, rest) {
        ("player", []) => state.controller.player(),
        ("closest", []) => closest(state)?,
        ("search", [_, ..]) => return search(session, &rest.join(" ")),
        ("master", [number]) => master(state, number)?,
        ("select", []) => selected(session)?.id,
        ("select", _) => named(state, &rest.join(" "))?,
        ("attr", [name]) => {
            return Ok(Reply::Answer(
                selected(session)?.actor.attributes[attribute(name)?].to_string(),
            ));
        }
        ("attr", [name, value]) => return store(session, name, value),
        ("monitor", []) => return monitor(session),
        ("goto", []) => return command(session, "goto"),
        ("die", []) => return command(session, "kill"),
        _ if operation.starts_with(|first: char| first == '"' || first.is_ascii_digit()) => {
            named(state, &words.join(" "))?
        }
        _ => return Err(misuse(&operation)),
    };
    select(session, chosen)
}

/// The name, the arguments and the description of each action and report.
fn operations() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let reports = reports::TABLE
        .iter()
        .map(|&(name, about, _)| (name, "", about));
    ACTIONS.iter().copied().chain(reports)
}

fn misuse(operation: &str) -> ConsoleError {
    ConsoleError::Usage(match operations().find(|(name, ..)| *name == operation) {
        Some((name, "", _)) => format!("usage: object {name}"),
        Some((name, arguments, _)) => format!("usage: object {name} {arguments}"),
        None => {
            let hint = did_you_mean(operation, names());
            format!("`object` has no operation `{operation}`{hint}")
        }
    })
}

fn select(session: &mut Session, id: ActorId) -> Outcome {
    Attention::of(session).selected = Some(id);
    notice(session, "selected", id)
}

fn notice(session: &Session, words: &str, id: ActorId) -> Outcome {
    let title = reports::title(state(session)?, id);
    Ok(Reply::Notice(format!("{words} {title}")))
}

/// Which actors the original considers is not known; here it is all but the player roles.
fn closest(state: &State) -> Result<ActorId, ConsoleError> {
    let (from, roles) = (player_position(state), &state.controller);
    let roles = [roles.player(), roles.idle_role()];
    let others = Subject::all(state).filter(|it| !roles.contains(&it.id));
    let gap = |it: &Subject| it.actor.effective_position().units() - from.units();
    let nearest = others.min_by_key(|it| gap(it).length().0.unsigned_abs());
    let alone = || ConsoleError::Usage("the player is alone in this world".into());
    nearest.map(|it| it.id).ok_or_else(alone)
}

fn search(session: &mut Session, pattern: &str) -> Outcome {
    let state = state(session)?;
    let fits = |name: &str| matches_pattern(name, pattern);
    let found = Subject::all(state).filter(|it| fits(it.name()) || fits(&it.definition().name));
    let found = Vec::from_iter(found);
    let reply = listing(found.iter().map(|it| it.title()), "no actor matches");
    if let [Subject { id, .. }] = found[..] {
        Attention::of(session).selected = Some(id);
    }
    reply
}

fn master(state: &State, word: &str) -> Result<ActorId, ConsoleError> {
    let number = state.number(word).map_err(ConsoleError::Usage)?;
    let found = members(state, Attr::MASTER, number).next();
    found.ok_or_else(|| ConsoleError::Usage(format!("no actor leads family {number}")))
}

/// A number is the actor's id, where the original takes its address in memory.
fn named(state: &State, text: &str) -> Result<ActorId, ConsoleError> {
    let name = text.trim_matches('"');
    let is_it = |it: &Subject| text.parse() == Ok(it.id.0) || it.name().eq_ignore_ascii_case(name);
    Subject::all(state)
        .find(is_it)
        .map(|it| it.id)
        .ok_or_else(|| {
            let hint = did_you_mean(name, Subject::all(state).map(Subject::name));
            ConsoleError::Usage(format!("there is no actor `{name}` in this world{hint}"))
        })
}

fn attribute(name: &str) -> Result<Attr, ConsoleError> {
    Attr::parse(name).ok_or_else(|| ConsoleError::Usage(Attr::unknown(name)))
}

fn store(session: &mut Session, name: &str, value: &str) -> Outcome {
    let name = Attr::names()
        .nth(attribute(name)?.0.into())
        .unwrap_or_default();
    let value = state(session)?.number(value).map_err(ConsoleError::Usage)?;
    let world = session.state();
    let path = Path::actor(world, selected(session)?.id).text(world) + "." + name;
    issue(
        session,
        Command::Edit(Edit::Set(path, Value::Int(value.into()))),
    )
}

fn monitor(session: &mut Session) -> Outcome {
    let id = selected(session)?.id;
    let stops = Attention::of(session).monitored == Some(id);
    Attention::of(session).monitored = (!stops).then_some(id);
    match stops {
        true => notice(session, "no longer monitoring", id),
        false => notice(session, "monitoring", id),
    }
}

fn command(session: &mut Session, name: &str) -> Outcome {
    let number = selected(session)?.id.0.to_string();
    issue(
        session,
        Command::Edit(Edit::Command(name.into(), vec![number])),
    )
}
