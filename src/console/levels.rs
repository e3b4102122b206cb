//! Commands about the scene itself: its worlds, its warnings and its files.

use super::{Reply, Verb, listing};
use crate::engine::LevelInfo;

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
