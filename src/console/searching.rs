//! Commands for watches and breakpoints, and those that search through time.

use super::{Arguments, Outcome, Verb, issue, numbered};
use crate::engine::field::Path;
use crate::timeline::{Command, Condition, DEFAULT_SEARCH_LIMIT, Expression, MAX_FRAMES, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "why PATH",
        description: "Prints the frame, and the stage and probe or the edit, that last changed a field or a group.",
        run: |session, mut arguments| {
            let path = Path::parse(arguments.word("PATH")?, session.state())?;
            arguments.end()?;
            issue(session, Command::Why(path))
        },
    },
    Verb {
        usage: "until [--max N] CONDITION",
        description: "Runs updates until a condition is met: any that `break` takes. If N of them (default 100000) do not get there, nothing is recorded.",
        run: until,
    },
    Verb {
        usage: "continue [back]",
        description: "Goes to the next breakpoint or the end, or back to the last one or the start.",
        run: |session, mut arguments| {
            let command = match arguments.accept("back") {
                true => Command::ContinueBack,
                false => Command::Continue,
            };
            arguments.end().and_then(|()| issue(session, command))
        },
    },
    Verb {
        usage: "break CONDITION | on N | off N",
        description: "Adds a breakpoint, which stops where its condition becomes true, or turns one on or off. A condition is `EXPR`, `when EXPR`, `ever EXPR`, `at-end EXPR`, `change PATH`, `event [ID, KIND or WORDS]`, `hazard`, `stage NAME`, `through-wall`, `clip`, `left-world`, `spot X Y Z RADIUS`, `goal NAME` or `answers QUESTION`.",
        run: add_breakpoint,
    },
    Verb {
        usage: "unbreak N",
        description: "Removes a breakpoint.",
        run: |session, arguments| {
            let index = arguments.place("breakpoint", session.recording().breakpoints.len())?;
            issue(session, Command::RemoveBreakpoint(index))
        },
    },
    Verb {
        usage: "breaks",
        description: "Lists the breakpoints.",
        run: |session, _| {
            let lines = session
                .recording()
                .breakpoints
                .iter()
                .map(|one| format!("{}{}", one.on, if one.enabled { "" } else { " (off)" }));
            numbered(lines, "no breakpoints")
        },
    },
    Verb {
        usage: "watch EXPR",
        description: "Keeps a field or an expression for the plots, the input roll and `watches`.",
        run: |session, arguments| {
            let text = arguments.remainder("EXPR")?.into();
            issue(session, Command::AddWatch(text))
        },
    },
    Verb {
        usage: "unwatch N",
        description: "Removes a watch.",
        run: |session, arguments| {
            let index = arguments.place("watch", session.recording().watches.len())?;
            issue(session, Command::RemoveWatch(index))
        },
    },
    Verb {
        usage: "watches",
        description: "Lists the watches with their values at this frame.",
        run: |session, _| {
            let watches = session.recording().watches.clone();
            let lines = watches.iter().map(|text| {
                let value = reading(text, session).unwrap_or_else(|| "nothing".into());
                format!("{text} = {value}")
            });
            numbered(lines, "no watches")
        },
    },
];

fn until(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let limit = match arguments.accept("--max") {
        true => arguments.number("N", 1..=MAX_FRAMES)?,
        false => DEFAULT_SEARCH_LIMIT,
    };
    let condition = arguments.remainder("CONDITION")?.into();
    issue(session, Command::Until { condition, limit })
}

fn add_breakpoint(session: &mut Session, mut arguments: Arguments) -> Outcome {
    for (word, enabled) in [("on", true), ("off", false)] {
        if arguments.accept(word) {
            let index = arguments.place("breakpoint", session.recording().breakpoints.len())?;
            return issue(session, Command::EnableBreakpoint(index, enabled));
        }
    }
    let trigger = Condition::parse(arguments.remainder("CONDITION")?);
    issue(session, Command::AddBreakpoint(trigger))
}

fn reading(text: &str, session: &mut Session) -> Option<String> {
    let world = session.state();
    let expression = Expression::compile(text, world).ok()?;
    Some(match expression.as_field() {
        Some(path) => path.describe(world, path.get(world)?),
        None => session.evaluate(&expression).ok()?.to_string(),
    })
}
