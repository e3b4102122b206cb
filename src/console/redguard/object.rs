//! The `object` command.

use super::reports::{self, Subject};
use super::{Arguments, ConsoleError, Outcome, Reply, listing, selected, state, words_of};
use crate::console::Attention;
use crate::engine::field::{Path, Value};
use crate::engine::{ActorId, Edit, did_you_mean};
use crate::games::redguard::actor::{Actor, Attr};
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
    let reports = reports::TABLE.iter().map(|(name, ..)| *name);
    ACTIONS.iter().map(|(name, ..)| *name).chain(reports)
}

pub(super) fn run(session: &mut Session, arguments: Arguments) -> Outcome {
    let words = words_of(&arguments);
    let Some((operation, rest)) = words.split_first() else {
        return operations();
    };
    let (operation, state) = (operation.to_ascii_lowercase(), state(session)?);
    let report = reports::TABLE.iter().find(|(name, ..)| *name == operation);
    if let (Some((.., report)), []) = (report, rest) {
        let (id, actor) = selected(session)?;
        return listing(report(Subject { state, id, actor }).into_iter(), "none");
    }
    let chosen = match (&*operation, rest) {
        ("player", []) => state.controller.player(),
        ("closest", []) => closest(state)?,
        ("search", [_, ..]) => return search(session, &rest.join(" ")),
        ("master", [number]) => master(state, number)?,
        ("select", []) => selected(session)?.0,
        ("select", _) => named(state, &rest.join(" "))?,
        ("attr", [name]) => {
            return Ok(Reply::Answer(
                selected(session)?.1.attributes[attribute(name)?].to_string(),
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

fn operations() -> Outcome {
    let actions = ACTIONS
        .iter()
        .map(|(name, arguments, about)| (format!("{name} {arguments}"), about));
    let reports = reports::TABLE
        .iter()
        .map(|(name, about, _)| ((*name).to_owned(), about));
    listing(
        actions
            .chain(reports)
            .map(|(usage, about)| format!("object {usage:23} {about}")),
        "",
    )
}

fn misuse(operation: &str) -> ConsoleError {
    let arguments = ACTIONS
        .iter()
        .find(|(name, ..)| *name == operation)
        .map_or("", |(_, arguments, _)| arguments);
    ConsoleError::Usage(match names().any(|name| name == operation) {
        true => format!("usage: object {operation} {arguments}")
            .trim_end()
            .to_owned(),
        false => format!(
            "`object` has no operation `{operation}`{}",
            did_you_mean(operation, names())
        ),
    })
}

fn select(session: &mut Session, id: ActorId) -> Outcome {
    Attention::of(session).selected = Some(id);
    Ok(Reply::Notice(format!(
        "selected {}",
        reports::title(state(session)?, id)
    )))
}

/// Which actors the original considers is not known; here it is all but the player roles.
fn closest(state: &State) -> Result<ActorId, ConsoleError> {
    let from = state
        .selected_player()
        .map(Actor::effective_position)
        .unwrap_or_default()
        .units();
    let roles = [state.controller.player(), state.controller.idle_role()];
    let others = state.residents().filter(|(id, _)| !roles.contains(id));
    let nearest = others.min_by_key(|(_, actor)| {
        (actor.effective_position().units() - from)
            .length()
            .0
            .unsigned_abs()
    });
    nearest
        .map(|(id, _)| id)
        .ok_or_else(|| ConsoleError::Usage("the player is alone in this world".into()))
}

fn search(session: &mut Session, pattern: &str) -> Outcome {
    let state = state(session)?;
    let matches = |(_, actor): &(ActorId, &Actor)| {
        let template = state.level.template(*actor.source);
        [&template.name, &template.definition.name]
            .iter()
            .any(|name| matches_pattern(name, pattern))
    };
    let found: Vec<_> = state
        .residents()
        .filter(matches)
        .map(|(id, _)| id)
        .collect();
    let reply = listing(
        found.iter().map(|&id| reports::title(state, id)),
        "no actor matches",
    );
    if let [id] = found[..] {
        Attention::of(session).selected = Some(id);
    }
    reply
}

fn master(state: &State, word: &str) -> Result<ActorId, ConsoleError> {
    let number = state.number(word).map_err(ConsoleError::Usage)?;
    let found = state
        .residents()
        .find(|(_, actor)| number != 0 && actor.attributes.number(Attr::MASTER) == number);
    found
        .map(|(id, _)| id)
        .ok_or_else(|| ConsoleError::Usage(format!("no actor leads family {number}")))
}

/// A number is the actor's id, where the original takes its address in memory.
fn named(state: &State, text: &str) -> Result<ActorId, ConsoleError> {
    let name = text.trim_matches('"');
    let names = || {
        state
            .residents()
            .map(|(id, actor)| (id, &state.level.template(*actor.source).name))
    };
    let found =
        names().find(|(id, known)| text.parse() == Ok(id.0) || known.eq_ignore_ascii_case(name));
    found.map(|(id, _)| id).ok_or_else(|| {
        let hint = did_you_mean(name, names().map(|(_, name)| name));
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
    let path = format!(
        "{}.{name}",
        Path::actor(session.state(), selected(session)?.0).text(session.state())
    );
    session.run(Command::Edit(Edit::Set(path, Value::Int(value.into()))))?;
    Ok(Reply::Done)
}

fn monitor(session: &mut Session) -> Outcome {
    let id = selected(session)?.0;
    let stops = Attention::of(session).monitored == Some(id);
    Attention::of(session).monitored = (!stops).then_some(id);
    let verb = if stops {
        "no longer monitoring"
    } else {
        "monitoring"
    };
    Ok(Reply::Notice(format!(
        "{verb} {}",
        reports::title(state(session)?, id)
    )))
}

fn command(session: &mut Session, name: &str) -> Outcome {
    let number = selected(session)?.0.0.to_string();
    session.run(Command::Edit(Edit::Command(name.into(), vec![number])))?;
    Ok(Reply::Done)
}
