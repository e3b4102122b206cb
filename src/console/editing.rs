//! Commands that change the state or the recording.

use super::{Arguments, ConsoleError, Outcome, Verb, issue};
use crate::engine::field::Path;
use crate::engine::{ActorId, Edit};
use crate::timeline::{Command, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "set",
        arguments: "PATH VALUE",
        description: "Stores a raw value, or the name of a code, from this frame on.",
        run: set,
    },
    Verb {
        name: "spawn",
        arguments: "ACTOR",
        description: "Adds a copy of an actor, given by number or path.",
        run: |session, arguments| {
            let original = actor(session, arguments)?;
            issue(session, Command::Edit(Edit::Spawn(original)))
        },
    },
    Verb {
        name: "remove",
        arguments: "ACTOR",
        description: "Removes an actor.",
        run: |session, arguments| {
            let id = actor(session, arguments)?;
            issue(session, Command::Edit(Edit::Remove(id)))
        },
    },
    Verb {
        name: "expect",
        arguments: "EXPR",
        description: "Tests a condition at this frame and, if it holds, keeps it in the recording for `stridescope check`.",
        run: |session, arguments| {
            let condition = arguments.remainder("EXPR")?;
            issue(session, Command::Expect(condition.into()))
        },
    },
    Verb {
        name: "undo",
        arguments: "",
        description: "Takes back the last edit or take.",
        run: |session, arguments| arguments.end().and_then(|()| issue(session, Command::Undo)),
    },
    Verb {
        name: "redo",
        arguments: "",
        description: "Makes what was undone again.",
        run: |session, arguments| arguments.end().and_then(|()| issue(session, Command::Redo)),
    },
    Verb {
        name: "reset",
        arguments: "",
        description: "Restarts the scene with an empty recording. It can be undone.",
        run: |session, arguments| {
            arguments
                .end()
                .and_then(|()| issue(session, Command::Restart))
        },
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

fn actor(session: &Session, mut arguments: Arguments) -> Result<ActorId, ConsoleError> {
    let word = arguments.word("ACTOR")?;
    let id = arguments.actor(word, session.state())?;
    arguments.end().map(|()| id)
}
