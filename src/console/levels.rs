//! Commands about the scene itself: its worlds, its warnings and its files.

use super::{Reply, Verb, listing};
use crate::engine::LevelInfo;
use crate::timeline::Command;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "worlds",
        arguments: "",
        description: "Lists the scene's worlds with their markers; a star marks the current one.",
        run: |session, arguments| {
            arguments.end()?;
            let state = session.state();
            let line = |(index, level): (usize, &LevelInfo)| {
                let star = if state.level_index() == Some(index) {
                    '*'
                } else {
                    ' '
                };
                let names: Vec<_> = level
                    .entrances
                    .iter()
                    .map(|entrance| entrance.name.as_str())
                    .collect();
                let colon = if names.is_empty() { "" } else { ": " };
                format!(
                    "{star} {}: {}{colon}{}",
                    level.name,
                    level.summary(),
                    names.join(", ")
                )
            };
            listing(
                state.contents().levels.iter().enumerate().map(line),
                "this scene is one level",
            )
        },
    },
    Verb {
        name: "warnings",
        arguments: "",
        description: "Lists what was amiss when the scene was loaded.",
        run: |session, arguments| {
            arguments.end()?;
            listing(session.state().contents().all_warnings(), "no warnings")
        },
    },
    Verb {
        name: "accept",
        arguments: "",
        description: "Takes a changed scene or a drifted replay for the right one, so that the next save writes new hashes.",
        run: |session, arguments| {
            arguments.end()?;
            session.run(Command::Accept)?;
            Ok(Reply::Notice("the next save writes new hashes".into()))
        },
    },
    Verb {
        name: "reload",
        arguments: "",
        description: "Reads the scene's files again and replays to the same frame. If they are faulty, nothing changes.",
        run: |session, arguments| {
            arguments.end()?;
            session.reload()?;
            Ok(Reply::Notice("reloaded".into()))
        },
    },
];
