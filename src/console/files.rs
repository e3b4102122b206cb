//! Commands that open and save.

use super::{Arguments, ConsoleError, Outcome, Reply, Verb};
use crate::system::files::Replace;
use crate::timeline::{self, Session, expand_home};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "save [FILE]",
        description: "Writes the recording as RON; without FILE, to where it was opened or last saved.",
        run: |session, arguments| save(session, arguments, Replace::Nothing),
    },
    Verb {
        usage: "save! [FILE]",
        description: "As `save`, even over another file, a changed one or one with comments.",
        run: |session, arguments| save(session, arguments, Replace::Anything),
    },
    Verb {
        usage: "open PATH",
        description: "Opens a built-in scene, a scene file, a recording, a trace, a mesh or a game folder.",
        run: |session, arguments| {
            if session.is_modified() {
                let refusal =
                    "the recording has unsaved changes; `save` them, or drop them with `open!`";
                return Err(ConsoleError::Usage(refusal.into()));
            }
            if arguments.console.has_sweep {
                let refusal = "that would discard the sweep's results; `open!` does";
                return Err(ConsoleError::Usage(refusal.into()));
            }
            open(session, arguments)
        },
    },
    Verb {
        usage: "open! PATH",
        description: "As `open`, dropping unsaved changes.",
        run: open,
    },
];

fn save(session: &mut Session, arguments: Arguments, replace: Replace) -> Outcome {
    let path = match session.file() {
        Some(file) if arguments.is_empty() => file.to_owned(),
        _ => expand_home(arguments.remainder("FILE")?),
    };
    let target = session.target(&path, replace);
    let saved = session.save_to(target.apart_from(&arguments.console.script));
    saved.map_err(|error| ConsoleError::unwritten(error, "`save!`"))?;
    Ok(Reply::Notice(format!("saved {}", path.display())))
}

fn open(session: &mut Session, arguments: Arguments) -> Outcome {
    let mut document = timeline::open(&expand_home(arguments.remainder("PATH")?))?;
    arguments.console.opened_plan = document.sweep.take();
    *session = Session::new(document);
    Ok(Reply::Notice(format!("opened {}", session.name())))
}
