//! The original's developer console, as far as it concerns what is simulated.

mod cheats;
mod logging;
mod object;
mod reports;
mod show;

use super::{Arguments, ConsoleError, Dialect, Outcome, Reply, Verb, listing};
use crate::console::Attention;
use crate::engine::ActorId;
use crate::games::redguard::GAME;
use crate::games::redguard::actor::Actor;
use crate::games::redguard::commands::words;
use crate::games::redguard::math::Position;
use crate::games::redguard::state::State;
use crate::timeline::Session;

pub(super) const DIALECT: Dialect = Dialect {
    game: GAME.name,
    sections: &[("Original console", VERBS), ("Cheats", cheats::VERBS)],
    aliases: &[
        ("?", "commands"),
        ("o", "object"),
        ("sh", "show"),
        ("pd", "playerdist"),
        ("cd", "cameradist"),
        ("pl", "logplayer"),
        ("ml", "logmonitor"),
        ("gf", "getflag"),
        ("sf", "setflag"),
        ("g", "get"),
        ("s", "set"),
        ("sc", "script"),
        ("l", "load"),
        ("sm", "setmarker"),
        ("gm", "getmarker"),
        ("gmm", "getmapmarker"),
    ],
    not_simulated: &[
        "rope",
        "rp",
        "item",
        "i",
        "node",
        "n",
        "delay",
        "dl",
        "render",
        "rd",
        "setnetmark",
        "snm",
        "getnetmark",
        "gnm",
        "savecheats",
    ],
    choices,
    status: reports::status,
};

const VERBS: &[Verb] = &[
    Verb {
        name: "object",
        arguments: "OPERATION",
        description: "Selects an actor, reports on it or changes it; `object` alone lists the operations.",
        run: object::run,
    },
    Verb {
        name: "show",
        arguments: "TOPIC",
        description: "Reports on the world; `show` alone lists the topics.",
        run: show::run,
    },
    Verb {
        name: "playerdist",
        arguments: "",
        description: "Prints the distance from the selected actor to the player, in map units.",
        run: |session, arguments| {
            distance(session, arguments, |state| {
                state.selected_player().map(Actor::effective_position)
            })
        },
    },
    Verb {
        name: "cameradist",
        arguments: "",
        description: "Prints the distance from the selected actor to the game's view position.",
        run: |session, arguments| distance(session, arguments, |state| Some(state.lists.view.q8())),
    },
    Verb {
        name: "getflag",
        arguments: "PATTERN",
        description: "Prints each script flag that matches; `*` is the rest of a name and `?` one letter.",
        run: get_flags,
    },
    Verb {
        name: "logplayer",
        arguments: "off|console|screen",
        description: "Toggles a line about the player after each update, here or in the viewport.",
        run: |session, arguments| {
            logging::toggle(&mut Attention::of(session).player_log, arguments)
        },
    },
    Verb {
        name: "logmonitor",
        arguments: "off|console|screen",
        description: "The same for the actor that `object monitor` chose.",
        run: |session, arguments| {
            logging::toggle(&mut Attention::of(session).monitor_log, arguments)
        },
    },
    Verb {
        name: "commands",
        arguments: "",
        description: "Lists the original's commands that work here, with their aliases.",
        run: |_, arguments| {
            arguments.end()?;
            listing(
                DIALECT
                    .aliases
                    .iter()
                    .map(|(alias, name)| format!("{name:14}{alias}")),
                "",
            )
        },
    },
];

fn state(session: &Session) -> Result<&State, ConsoleError> {
    let state = session.state().downcast_ref();
    state.ok_or_else(|| ConsoleError::Usage("this is a command of Redguard's".into()))
}

/// The selected actor, who is the player until another is chosen.
fn selected(session: &Session) -> Result<(ActorId, &Actor), ConsoleError> {
    let state = state(session)?;
    let id = session
        .extras
        .get::<Attention>()
        .selected
        .unwrap_or(state.controller.player());
    let gone = |error| {
        ConsoleError::Usage(format!(
            "{error} at this frame; `object player` selects the player"
        ))
    };
    Ok((id, state.resident(id).map_err(gone)?))
}

/// The words of a line, as the original ends it and with any of its separators.
fn words_of<'a>(arguments: &Arguments<'a>) -> Vec<&'a str> {
    words::split(words::before_semicolon(arguments.rest()))
}

fn distance(
    session: &Session,
    arguments: Arguments,
    to: fn(&State) -> Option<Position>,
) -> Outcome {
    arguments.end()?;
    let (from, to) = (
        selected(session)?.1.effective_position(),
        to(state(session)?).unwrap_or_default(),
    );
    Ok(Reply::Answer(
        (from.units() - to.units()).length().to_string(),
    ))
}

fn get_flags(session: &mut Session, arguments: Arguments) -> Outcome {
    let [pattern] = words_of(&arguments)[..] else {
        return Err(arguments.misuse("one pattern is needed"));
    };
    let state = state(session)?;
    let found = state.flags_matching(pattern).map_err(ConsoleError::Usage)?;
    let lines = found.into_iter().map(|index| {
        let (spec, flag) = (
            &state.level.program.symbols.flags[index],
            state.flags[index],
        );
        let status = if flag.latched { "set" } else { "not set" };
        format!(
            "{} = {} ({:?}, {status}, flags[{index}])",
            spec.name, flag.value, spec.kind
        )
    });
    listing(lines, "")
}

/// What can follow these words of a line, whose first is a command's long name.
fn choices(session: &Session, before: &[&str]) -> Vec<String> {
    let Ok(state) = state(session) else {
        return Vec::new();
    };
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    match before {
        ["object"] => object::names().map(str::to_owned).collect(),
        ["object", "attr"] => crate::games::redguard::actor::Attr::names()
            .map(str::to_owned)
            .collect(),
        ["show"] => show::names().map(str::to_owned).collect(),
        ["logplayer" | "logmonitor"] => owned(&["off", "console", "screen"]),
        ["getflag" | "setflag"] => state
            .level
            .program
            .symbols
            .flags
            .iter()
            .map(|flag| flag.name.clone())
            .collect(),
        ["script"] => owned(&["disable"]),
        ["script", "disable"] => state
            .level
            .templates
            .iter()
            .map(|template| template.definition.name.clone())
            .collect(),
        ["typed"] => cheats::names().map(str::to_owned).collect(),
        ["request" | "force"] => crate::games::redguard::animation::Group::NAMES
            .iter()
            .skip(1)
            .map(|(_, name)| name.to_ascii_lowercase())
            .collect(),
        _ => Vec::new(),
    }
}
