//! The original's developer console, as far as it concerns what is simulated.

mod cheats;
mod logging;
mod object;
mod reports;
mod show;

use self::reports::Subject;
use super::{Arguments, ConsoleError, Dialect, Outcome, Reply, Verb, listing};
use crate::console::Attention;
use crate::engine::ActorId;
use crate::games::redguard::GAME;
use crate::games::redguard::actor::{Actor, Attr};
use crate::games::redguard::animation::Group;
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
        usage: "object OPERATION",
        description: "Selects an actor, reports on it or changes it; `object` alone lists the operations.",
        run: object::run,
    },
    Verb {
        usage: "show TOPIC",
        description: "Reports on the world; `show` alone lists the topics.",
        run: show::run,
    },
    Verb {
        usage: "playerdist",
        description: "Prints the distance from the selected actor to the player, in map units.",
        run: |session, _| distance(session, player_position),
    },
    Verb {
        usage: "cameradist",
        description: "Prints the distance from the selected actor to the game's view position.",
        run: |session, _| distance(session, |state| state.lists.view.q8()),
    },
    Verb {
        usage: "getflag PATTERN",
        description: "Prints each script flag that matches; `*` is the rest of a name and `?` one letter.",
        run: get_flags,
    },
    Verb {
        usage: "logplayer off|console|screen",
        description: "Toggles a line about the player after each update, here or in the viewport.",
        run: |session, arguments| {
            logging::toggle(&mut Attention::of(session).player_log, arguments)
        },
    },
    Verb {
        usage: "logmonitor off|console|screen",
        description: "The same for the actor that `object monitor` chose.",
        run: |session, arguments| {
            logging::toggle(&mut Attention::of(session).monitor_log, arguments)
        },
    },
    Verb {
        usage: "commands",
        description: "Lists the original's commands that work here, with their aliases.",
        run: |_, _| {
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
fn selected(session: &Session) -> Result<Subject<'_>, ConsoleError> {
    let state = state(session)?;
    let id = Attention::read(session)
        .selected
        .unwrap_or(state.controller.player());
    let gone = |error| {
        ConsoleError::Usage(format!(
            "{error} at this frame; `object player` selects the player"
        ))
    };
    let actor = state.resident(id).map_err(gone)?;
    Ok(Subject { state, id, actor })
}

/// The words of a line, as the original ends it and with any of its separators.
fn words_of<'a>(arguments: &Arguments<'a>) -> Vec<&'a str> {
    words::split(words::before_semicolon(arguments.rest()))
}

fn player_position(state: &State) -> Position {
    let player = state.selected_player();
    player.map(Actor::effective_position).unwrap_or_default()
}

fn distance(session: &Session, to: fn(&State) -> Position) -> Outcome {
    let from = selected(session)?.actor.effective_position().units();
    let to = to(state(session)?).units();
    Ok(Reply::Answer((from - to).length().to_string()))
}

/// The actors that have this number in an attribute. Nobody belongs to number 0.
fn members(state: &State, attr: Attr, number: i32) -> impl Iterator<Item = ActorId> {
    let is_member = move |actor: &Actor| number != 0 && actor.attributes.number(attr) == number;
    state
        .residents()
        .filter_map(move |(id, actor)| is_member(actor).then_some(id))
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
    let level = &state.level;
    let (flags, templates) = (level.program.symbols.flags.iter(), level.templates.iter());
    let words: Vec<&str> = match before {
        ["object"] => object::names().collect(),
        ["object", "attr"] => Attr::names().collect(),
        ["show"] => show::names().collect(),
        ["logplayer" | "logmonitor"] => vec!["off", "console", "screen"],
        ["getflag" | "setflag"] => flags.map(|flag| &*flag.name).collect(),
        ["script"] => vec!["disable"],
        ["script", "disable"] => templates.map(|it| &*it.definition.name).collect(),
        ["typed"] => cheats::names().collect(),
        ["request" | "force"] => {
            let groups = Group::NAMES.iter().skip(1);
            return groups.map(|(_, name)| name.to_ascii_lowercase()).collect();
        }
        _ => Vec::new(),
    };
    words.into_iter().map(str::to_owned).collect()
}
