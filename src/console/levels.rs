//! Commands about the scene itself: its worlds, its warnings and its files.

use super::{Reply, Verb, listing};
use crate::engine::LevelInfo;
use crate::timeline::Command;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "worlds",
        description: "Lists the scene's worlds with their markers, or its rooms with their doors and keys; a star marks the current one.",
        run: |session, _| {
            let state = session.state();
            let line = |(index, level): (usize, &LevelInfo)| {
                let is_current = state.level_index() == Some(index);
                let star = if is_current { '*' } else { ' ' };
                let line = format!("{star} {}: {}", level.name, level.summary());
                let line = match Vec::from_iter(level.entrances.iter().map(|it| &*it.name)) {
                    names if names.is_empty() => line,
                    names => format!("{line}: {}", names.join(", ")),
                };
                level
                    .locks_and_keys()
                    .fold(line, |line, it| format!("{line}; {it}"))
            };
            listing(
                state.contents().levels.iter().enumerate().map(line),
                "this scene is one level",
            )
        },
    },
    Verb {
        usage: "warnings",
        description: "Lists what was amiss when the scene was loaded.",
        run: |session, _| listing(session.state().contents().all_warnings(), "no warnings"),
    },
    Verb {
        usage: "accept",
        description: "Takes a changed scene or a drifted replay for the right one, so that the next save writes new hashes.",
        run: |session, _| {
            session.run(Command::Accept)?;
            Ok(Reply::Notice("the next save writes new hashes".into()))
        },
    },
    Verb {
        usage: "reload",
        description: "Reads the scene's files again and replays to the same frame. If they are faulty, nothing changes.",
        run: |session, _| {
            session.reload()?;
            let lines = [vec!["reloaded".into()], session.doubtful_adjustments()].concat();
            Ok(Reply::Notice(lines.join("\n")))
        },
    },
];
