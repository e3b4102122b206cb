//! The `show` command.

use std::collections::BTreeMap;

use super::reports::{self, Subject, title, triple};
use super::{Arguments, ConsoleError, Outcome, listing, members, state, words_of};
use crate::engine::did_you_mean;
use crate::games::redguard::actor::Attr;
use crate::games::redguard::level::Cell;
use crate::games::redguard::state::State;
use crate::timeline::Session;

type Topic = fn(&State) -> Vec<String>;

const TOPICS: &[(&str, &str, Topic)] = &[
    ("player", "the player's state", player),
    ("world", "the current world", world),
    (
        "objects",
        "how many actors, statics and models there are",
        totals,
    ),
    ("active", "the actors that update, in order", active),
    ("activelist", "the same", active),
    ("list", "every actor of this world", |state| {
        Subject::all(state).map(Subject::title).collect()
    }),
    ("grid", "the actors in each cell", grid),
    ("map", "the same", grid),
    ("marker", "the markers, by number", markers),
    ("3d", "the models that actors show", |state| {
        let models = state.level.models.iter();
        models
            .map(|model| {
                format!(
                    "{}: {} faces, {} frames, radius {}",
                    model.name,
                    model.faces.len(),
                    model.frames.len(),
                    model.radius
                )
            })
            .collect()
    }),
    ("all", "world, objects, player and active", |state| {
        [world, totals, player, active]
            .iter()
            .flat_map(|topic| topic(state))
            .collect()
    }),
];
const CHANNELS: [(&str, Attr); 2] = [("group", Attr::GROUP), ("user", Attr::USER)];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    TOPICS
        .iter()
        .map(|(name, ..)| *name)
        .chain(CHANNELS.map(|(name, _)| name))
}

pub(super) fn run(session: &mut Session, arguments: Arguments) -> Outcome {
    let (state, words) = (state(session)?, words_of(&arguments));
    let Some((name, rest)) = words.split_first() else {
        let topics = TOPICS
            .iter()
            .map(|(name, about, _)| format!("show {name:13} {about}"));
        let channels = CHANNELS.map(|(name, _)| {
            format!(
                "show {:13} the members of a channel",
                format!("{name} NUMBER")
            )
        });
        return listing(topics.chain(channels), "");
    };
    let name = name.to_ascii_lowercase();
    let topic = TOPICS.iter().find(|(known, ..)| *known == name);
    let channel = CHANNELS.iter().find(|(known, _)| *known == name);
    let lines = match (topic, channel, rest) {
        (Some((.., topic)), _, []) => topic(state),
        (Some(("grid", _, topic)), _, [all]) if all.eq_ignore_ascii_case("all") => topic(state),
        (_, Some(&(_, attr)), [number]) => {
            let number = state.number(number).map_err(ConsoleError::Usage)?;
            let members = members(state, attr, number);
            members.map(|id| title(state, id)).collect()
        }
        (None, None, _) => {
            return Err(ConsoleError::Usage(format!(
                "`show` has no topic `{name}`{}",
                did_you_mean(&name, names())
            )));
        }
        (_, Some(_), _) => return Err(ConsoleError::Usage(format!("usage: show {name} NUMBER"))),
        _ => return Err(ConsoleError::Usage(format!("usage: show {name}"))),
    };
    listing(lines, "none")
}

fn player(state: &State) -> Vec<String> {
    let id = state.controller.player();
    state
        .selected_player()
        .map(|actor| reports::general(Subject { state, id, actor }))
        .unwrap_or_default()
}

fn world(state: &State) -> Vec<String> {
    let (level, [column, row]) = (&state.level, state.lists.first_cell);
    let terrain = if level.terrain.is_some() {
        "with"
    } else {
        "without"
    };
    vec![
        format!("world {} {}, {terrain} terrain", level.number, level.name),
        format!(
            "view at {}; the active cells start at {column}, {row}",
            triple(state.lists.view)
        ),
    ]
}

fn totals(state: &State) -> Vec<String> {
    let statics = state.level.statics.placed();
    let faces: usize = statics.iter().map(|placed| placed.model.faces.len()).sum();
    vec![
        format!(
            "{} actors, {} of them active",
            state.residents().count(),
            state.lists.active.len()
        ),
        format!(
            "{} statics with {faces} faces; {} models of actors",
            statics.len(),
            state.level.models.len()
        ),
    ]
}

fn active(state: &State) -> Vec<String> {
    state
        .lists
        .active
        .iter()
        .map(|&id| title(state, id))
        .collect()
}

fn grid(state: &State) -> Vec<String> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for it in Subject::all(state).filter(|it| !it.actor.presence.persistent) {
        let cell = it.actor.presence.cell;
        let names = cells.entry((Cell(cell).order(), cell)).or_default();
        names.push(it.title());
    }
    cells
        .into_iter()
        .map(|((_, [column, row]), names)| format!("{column}, {row}: {}", names.join(", ")))
        .collect()
}

fn markers(state: &State) -> Vec<String> {
    let numbered = state
        .level
        .markers
        .iter()
        .enumerate()
        .filter_map(|(number, slot)| Some((number, slot.as_ref()?)));
    numbered
        .map(|(number, marker)| {
            format!(
                "{number} {} {} {}",
                marker.name,
                triple(marker.position),
                marker.about
            )
            .trim_end()
            .to_owned()
        })
        .collect()
}
