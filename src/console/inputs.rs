//! Commands that change the held input. Each switches to Record.

use super::{Arguments, ConsoleError, Outcome, Verb, issue};
use crate::engine::{Input, Keys, Timing};
use crate::timeline::{Command, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "hold KEY...",
        description: "Adds keys to those held.",
        run: hold,
    },
    Verb {
        usage: "release [KEY...]",
        description: "Lets go of these keys, or of all.",
        run: release,
    },
    Verb {
        usage: "axis NAME VALUE",
        description: "Holds an axis at a value.",
        run: axis,
    },
    Verb {
        usage: "timing fixed SCALE TICKS | fps N",
        description: "Pins the frame scale (256 is nominal) and ticks, or has the game's clock derive them at N updates a second.",
        run: timing,
    },
];

fn hold(session: &mut Session, arguments: Arguments) -> Outcome {
    if arguments.is_empty() {
        return Err(arguments.misuse("KEY is missing"));
    }
    let held = session.held();
    let keys = held.keys | named_keys(session, arguments)?;
    issue(session, Command::HoldControls(Input { keys, ..held }))
}

fn release(session: &mut Session, arguments: Arguments) -> Outcome {
    let held = session.held();
    let keys = match named_keys(session, arguments)? {
        Keys::NONE => Keys::NONE,
        named => held.keys.without(named),
    };
    issue(session, Command::HoldControls(Input { keys, ..held }))
}

fn named_keys(session: &Session, mut arguments: Arguments) -> Result<Keys, ConsoleError> {
    let mut keys = Keys::NONE;
    while let Some(name) = arguments.next_word() {
        keys = keys | session.game().key(name).map_err(ConsoleError::Usage)?;
    }
    Ok(keys)
}

fn axis(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let name = arguments.word("NAME")?;
    let value = arguments.number("VALUE", i64::MIN..=i64::MAX)?;
    arguments.end()?;
    let mut input = session.held();
    let set = session.game().set_axis(&mut input, name, value);
    set.map_err(ConsoleError::Usage)?;
    issue(session, Command::HoldControls(input))
}

fn timing(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let timing = match arguments.word("`fixed` or `fps`")? {
        kind if kind.eq_ignore_ascii_case("fixed") => Timing::Fixed {
            scale: arguments.number("SCALE", Timing::SCALES)?,
            ticks: arguments.number("TICKS", 0..=u8::MAX)?,
        },
        kind if kind.eq_ignore_ascii_case("fps") => {
            Timing::Fps(arguments.number("N", Timing::FRAME_RATES)?)
        }
        other => return Err(arguments.unexpected(other)),
    };
    arguments.end()?;
    let held = session.held();
    issue(session, Command::Hold(Input { timing, ..held }))
}
