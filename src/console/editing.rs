//! Commands that change the state or the recording.

use super::{Arguments, ConsoleError, Outcome, Verb, issue, numbered};
use crate::engine::field::Path;
use crate::engine::{ActorId, Edit};
use crate::timeline::{Command, MAX_FRAMES, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "set PATH VALUE",
        description: "Stores a raw value, or the name of a code, from this frame on.",
        run: set,
    },
    Verb {
        usage: "spawn ACTOR",
        description: "Adds a copy of an actor, given by number or path.",
        run: |session, arguments| {
            let original = actor(session, arguments)?;
            issue(session, Command::Edit(Edit::Spawn(original)))
        },
    },
    Verb {
        usage: "remove ACTOR",
        description: "Removes an actor.",
        run: |session, arguments| {
            let id = actor(session, arguments)?;
            issue(session, Command::Edit(Edit::Remove(id)))
        },
    },
    Verb {
        usage: "freeze PATH [VALUE]",
        description: "Holds a field at a value (default: the one it has) from this frame on.",
        run: freeze,
    },
    Verb {
        usage: "unfreeze PATH",
        description: "Lets a frozen field go from this frame on.",
        run: |session, arguments| {
            let path = Path::parse(arguments.remainder("PATH")?, session.state())?;
            issue(session, Command::Unfreeze(path))
        },
    },
    Verb {
        usage: "edits",
        description: "Lists this branch's edits and freezes.",
        run: |session, _| {
            let branch = &session.recording().current;
            let line = |(frame, id)| Some(format!("frame {frame}: {}", branch.describe_edit(id)?));
            numbered(branch.edit_ids().into_iter().filter_map(line), "no edits")
        },
    },
    Verb {
        usage: "edit move N FRAME | remove N",
        description: "Moves or removes an edit, by its number in `edits`.",
        run: alter_edit,
    },
    Verb {
        usage: "expect EXPR | never CONDITION",
        description: "Tests a condition at this frame and, if it holds, keeps it in the recording for `stridescope check`. With `never`, no update up to this frame may meet the condition, which is as for `break`.",
        run: |session, arguments| {
            let condition = arguments.remainder("EXPR")?;
            issue(session, Command::Expect(condition.into()))
        },
    },
    Verb {
        usage: "expectations",
        description: "Lists this branch's expectations.",
        run: |session, _| {
            let all = session.recording().current.expectations.iter();
            numbered(
                all.map(|it| format!("frame {}: {}", it.frame, it.that)),
                "no expectations",
            )
        },
    },
    Verb {
        usage: "unexpect N",
        description: "Removes an expectation.",
        run: |session, arguments| {
            let index = arguments.place(
                "expectation",
                session.recording().current.expectations.len(),
            )?;
            issue(session, Command::RemoveExpectation(index))
        },
    },
    Verb {
        usage: "undo",
        description: "Takes back the last change or take.",
        run: |session, _| issue(session, Command::Undo),
    },
    Verb {
        usage: "redo",
        description: "Makes what was undone again.",
        run: |session, _| issue(session, Command::Redo),
    },
    Verb {
        usage: "restart",
        description: "Restarts the scene with this branch emptied. It can be undone.",
        run: |session, _| issue(session, Command::Restart),
    },
];

fn set(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let text = arguments.word("PATH")?;
    if text.eq_ignore_ascii_case("frame") {
        return Err(ConsoleError::Usage(
            "`frame` cannot be set; use `seek`".into(),
        ));
    }
    let value = arguments.remainder("VALUE")?.trim_start_matches(['=', ' ']);
    let world = session.state();
    let path = Path::parse(text, world)?;
    let edit = Edit::Set(path.text(world), path.parse_value(world, value)?);
    issue(session, Command::Edit(edit))
}

fn freeze(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let world = session.state();
    let path = Path::parse(arguments.word("PATH")?, world)?;
    let value = match path.get(world) {
        Some(value) if arguments.is_empty() => value,
        _ => {
            path.scalar(world)?;
            path.parse_value(world, arguments.remainder("VALUE")?)?
        }
    };
    issue(session, Command::Freeze(path, value))
}

fn alter_edit(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let moving = arguments.accept("move");
    if !moving && !arguments.accept("remove") {
        return Err(arguments.misuse("`move` or `remove` is missing"));
    }
    let all = session.recording().current.edit_ids();
    let (_, id) = all[arguments.index("edit", all.len())?];
    let command = match moving {
        true => Command::MoveEdit(id, arguments.number("FRAME", 0..=MAX_FRAMES)?),
        false => Command::RemoveEdit(id),
    };
    arguments.end().and_then(|()| issue(session, command))
}

fn actor(session: &Session, mut arguments: Arguments) -> Result<ActorId, ConsoleError> {
    let word = arguments.word("ACTOR")?;
    let id = arguments.actor(word, session.state())?;
    arguments.end().map(|()| id)
}
