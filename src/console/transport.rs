//! Commands that move through time.

use super::{Arguments, ConsoleError, Outcome, Verb, issue};
use crate::engine::field::Value;
use crate::timeline::{Command, CommandError, MAX_FRAMES, MAX_STAGES, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "step [N]",
        description: "Runs N updates (default 1).",
        run: |session, arguments| {
            let count = arguments.last_number_or(1, 0..=MAX_FRAMES)?;
            issue(session, Command::Step(count))
        },
    },
    Verb {
        usage: "back [N]",
        description: "Goes back N frames (default 1), and switches to Replay.",
        run: back,
    },
    Verb {
        usage: "seek N|BOOKMARK|end",
        description: "Goes to frame N of the recording, to a bookmark or to the end, and switches to Replay.",
        run: seek,
    },
    Verb {
        usage: "tick",
        description: "Runs updates until a nominal tick has passed.",
        run: |session, _| issue(session, Command::Tick),
    },
    Verb {
        usage: "stage [N]",
        description: "Moves the stage cursor N stages (default 1; negative goes back). `peek` reads there.",
        run: |session, arguments| {
            let count = arguments.last_number_or(1, -MAX_STAGES..=MAX_STAGES)?;
            issue(session, Command::StepStage(count))
        },
    },
];

fn seek(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let name = arguments.remainder("N")?;
    let branch = &session.recording().current;
    let end = name
        .eq_ignore_ascii_case("end")
        .then(|| branch.last_frame());
    if let Some(frame) = branch.frame_named(name).or(end) {
        return issue(session, Command::Seek(frame));
    }
    if !branch.bookmarks.is_empty() && Value::parse(name).is_none() {
        return Err(ConsoleError::Usage(branch.no_bookmark(name)));
    }
    let frame = arguments.number("N", 0..=MAX_FRAMES)?;
    arguments.end()?;
    issue(session, Command::Seek(frame))
}

fn back(session: &mut Session, arguments: Arguments) -> Outcome {
    let count = arguments.last_number_or(1, 0..=MAX_FRAMES)?;
    let frame = session.frame().checked_sub(count);
    let frame = frame.ok_or(CommandError::NoSuchFrame {
        frame: session.frame() as i128 - count as i128,
        last: session.last_frame(),
    })?;
    issue(session, Command::Seek(frame))
}
