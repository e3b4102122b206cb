//! Commands that list and change the recorded inputs.

use super::{Arguments, ConsoleError, Outcome, Verb, issue, listing};
use crate::engine::field::Value;
use crate::engine::{Game, Input, Keys, Timing};
use crate::timeline::{Brush, Command, MAX_FRAMES, Pulse, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "inputs [FRAMES]",
        description: "Lists the recorded inputs, in runs. FRAMES is N or FIRST..LAST.",
        run: inputs,
    },
    Verb {
        usage: "paint FRAMES CHANGE...",
        description: "Changes recorded inputs. A CHANGE is KEY, -KEY, KEY=HELD/PERIOD for a pattern, none, AXIS=VALUE, fps=N or fixed=SCALE/TICKS.",
        run: paint,
    },
    Verb {
        usage: "insert FRAME [N]",
        description: "Inserts N updates with nothing held (default 1) before a frame's.",
        run: |session, mut arguments| {
            let frame = arguments.number("FRAME", 0..=MAX_FRAMES)?;
            let count = arguments.last_number_or(1, 1..=MAX_FRAMES)?;
            issue(session, Command::InsertFrames(frame..frame + count))
        },
    },
    Verb {
        usage: "delete FRAMES",
        description: "Deletes these frames' inputs. Their edits and bookmarks move to the first.",
        run: |session, mut arguments| {
            let frames = arguments.frames()?;
            arguments.end()?;
            issue(session, Command::DeleteFrames(frames))
        },
    },
    Verb {
        usage: "copy FRAMES",
        description: "Keeps these frames' inputs for `paste`, in this branch or another.",
        run: |session, mut arguments| {
            let frames = arguments.frames()?;
            arguments.end()?;
            issue(session, Command::Copy(frames))
        },
    },
    Verb {
        usage: "paste FRAME [--insert] | FIRST..LAST",
        description: "Writes the copied inputs over those from a frame on, inserts them before it, or repeats them to fill a range.",
        run: |session, mut arguments| {
            if arguments.rest().contains("..") {
                let frames = arguments.frames()?;
                return arguments
                    .end()
                    .and_then(|()| issue(session, Command::PasteRepeating(frames)));
            }
            let frame = arguments.number("FRAME", 0..=MAX_FRAMES)?;
            let command = match arguments.accept("--insert") {
                true => Command::PasteInserting(frame),
                false => Command::Paste(frame),
            };
            arguments.end().and_then(|()| issue(session, command))
        },
    },
];

fn inputs(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let frames = match arguments.is_empty() {
        true => 0..MAX_FRAMES,
        false => arguments.frames()?,
    };
    arguments.end()?;
    let all = &session.recording().current.inputs;
    let chosen = all.get(frames.start..frames.end.min(all.len()));
    let lines = write_inputs(chosen.unwrap_or_default(), frames.start, session.game());
    listing(lines, "no inputs")
}

/// A line for each run of like inputs, the first of which is at frame `next`.
pub(crate) fn write_inputs(
    inputs: &[Input],
    mut next: usize,
    game: &Game,
) -> impl Iterator<Item = String> {
    inputs.chunk_by(|a, b| a == b).map(move |run| {
        let first = next;
        next += run.len();
        format!("{first}..{} {}", next - 1, describe(run[0], game))
    })
}

/// Reads the lines of [`write_inputs`]. Only the lengths of their ranges matter.
#[cfg(feature = "gui")]
pub(crate) fn read_inputs(text: &str, game: &Game) -> Result<Vec<Input>, String> {
    let mut inputs = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let mut words = line.split_whitespace().peekable();
        let Some(frames) = words.next() else { continue };
        let length = frames.split_once("..").and_then(|(first, last)| {
            let (first, last) = (first.parse::<usize>().ok()?, last.parse::<usize>().ok()?);
            last.checked_sub(first)?.checked_add(1)
        });
        let Some(length) = length.filter(|_| words.peek().is_some()) else {
            return Err(format!("line {number} is not like `0..9 none`"));
        };
        if length > MAX_FRAMES - inputs.len() {
            return Err(format!(
                "line {number}: a branch holds at most {MAX_FRAMES} updates"
            ));
        }
        let mut input = Input::default();
        for word in words {
            let brush = brush(word, game).map_err(|cause| format!("line {number}: {cause}"))?;
            brush.paint(&mut input);
        }
        inputs.resize(inputs.len() + length, input);
    }
    match inputs.is_empty() {
        true => Err("it has no text".into()),
        false => Ok(inputs),
    }
}

/// An input as the changes that `paint` takes.
fn describe(input: Input, game: &Game) -> String {
    let mut words = game.controls(&input);
    if words.is_empty() {
        words.push("none".into());
    }
    match input.timing {
        timing if timing == Timing::default() => {}
        Timing::Fixed { scale, ticks } => words.push(format!("fixed={scale}/{ticks}")),
        Timing::Fps(fps) => words.push(format!("fps={fps}")),
    }
    words.join(" ")
}

fn paint(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let frames = arguments.frames()?;
    let first = arguments.word("CHANGE")?;
    let words = std::iter::once(first).chain(std::iter::from_fn(|| arguments.next_word()));
    let (mut brushes, mut pulses) = (Vec::new(), Vec::new());
    for word in words {
        let painted = match word
            .split_once('=')
            .and_then(|(name, rest)| Some((session.game().key(name).ok()?, rest)))
        {
            Some((keys, pattern)) => pulse(keys, frames.start, pattern).map(|it| pulses.push(it)),
            None => brush(word, session.game()).map(|it| brushes.push(it)),
        };
        painted.map_err(ConsoleError::Usage)?;
    }
    issue(session, Command::PaintPulses(frames, brushes, pulses))
}

fn pulse(keys: Keys, start: usize, pattern: &str) -> Result<Pulse, String> {
    let usage = "write a pattern as KEY=HELD/PERIOD, such as jump=1/4 for one frame in every four";
    let (held, period) = pattern.split_once('/').ok_or(usage)?;
    let (held, period) = (whole(held)?, whole(period)?);
    (0 < held && held <= period)
        .then_some(Pulse {
            keys,
            start,
            held,
            period,
        })
        .ok_or(usage.into())
}

fn brush(word: &str, game: &Game) -> Result<Brush, String> {
    let word = &word.to_ascii_lowercase();
    Ok(match word.split_once('=') {
        None if word == "none" => Brush::Clear,
        None => match word.strip_prefix('-') {
            Some(name) => Brush::Release(game.key(name)?),
            None => Brush::Press(game.key(word.trim_start_matches('+'))?),
        },
        Some(("fps", rate)) => Brush::Timing(Timing::Fps(whole(rate)?)),
        Some(("fixed", pair)) => {
            let (scale, ticks) = pair.split_once('/').ok_or("write fixed=SCALE/TICKS")?;
            let (scale, ticks) = (whole(scale)?, whole(ticks)?);
            Brush::Timing(Timing::Fixed { scale, ticks })
        }
        Some((name, value)) => Brush::axis(game, name, whole(value)?)?,
    })
}

pub(super) fn whole<T: TryFrom<i64>>(text: &str) -> Result<T, String> {
    match Value::parse(text) {
        Some(Value::Int(number)) => {
            T::try_from(number).map_err(|_| format!("{text} is out of range"))
        }
        _ => Err(format!("`{text}` is not a whole number")),
    }
}
