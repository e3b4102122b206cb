//! The text form of animation groups, described in `docs/redguard-scripts.md`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::command::trigger;
use super::{Command, Group, GroupType, Groups, Sequence};
use crate::engine::did_you_mean;
use crate::games::redguard::level::Model;
use crate::games::redguard::text::{Labels, TextError, Token, Words, statements};

const MOST_COMMANDS: usize = 4096;
/// What the signed operands of a command hold in the game's files.
const SIX_BITS: RangeInclusive<i16> = -32..=31;
const TEN_BITS: RangeInclusive<i16> = -512..=511;
const EIGHTEEN_BITS: RangeInclusive<i32> = -131_072..=131_071;
const COMMANDS: &[&str] = &[
    "show",
    "hold",
    "end",
    "repeat",
    "exit",
    "sound",
    "halt",
    "shift",
    "shift_axis",
    "turn",
    "turn_axis",
    "switch",
    "event",
    "delay",
    "count",
    "loop",
    "on",
    "transition",
    "group",
];

/// A model, as a run of entries in the frame table that the text can count from.
type Clip = Arc<Model>;

/// Adds the groups of a text to `groups`, in place of any with the same number.
pub fn parse(text: &str, clips: &[Clip], groups: &mut Groups) -> Result<(), TextError> {
    let mut draft: Option<Draft> = None;
    for mut words in statements(text)? {
        if words.take("group") {
            if let Some(done) = draft.replace(Draft::open(&mut words)?) {
                done.finish(groups)?;
            }
        } else {
            let draft = draft
                .as_mut()
                .ok_or_else(|| words.error("expected `group`"))?;
            draft.statement(&mut words, clips)?;
        }
        words.end()?;
    }
    draft.map_or(Ok(()), |draft| draft.finish(groups))
}

/// A group whose labels are not resolved yet.
#[derive(Default)]
struct Draft<'t> {
    numbers: Vec<Group>,
    sequence: Sequence,
    labels: Labels<i16>,
    /// The index of each command that names a label.
    jumps: Vec<(usize, Token<'t>)>,
}

impl<'t> Draft<'t> {
    fn open(words: &mut Words<'t>) -> Result<Self, TextError> {
        let mut draft = Self::default();
        draft.sequence.speed = 1;
        while draft.numbers.is_empty() || !words.is_done() {
            if words.take("type") {
                draft.sequence.kind = GroupType::from_number(words.number(0..=2)?);
            } else if words.take("speed") {
                draft.sequence.speed = words.number(0..=255)?;
            } else {
                draft.numbers.push(group(words)?);
            }
        }
        Ok(draft)
    }

    fn statement(&mut self, words: &mut Words<'t>, clips: &[Clip]) -> Result<(), TextError> {
        while let Some(label) = words.label() {
            self.labels
                .define(label, self.sequence.commands.len() as i16)?;
        }
        if words.is_done() {
            return Ok(());
        }
        let halted = words.take("hold");
        if !halted && !words.take("show") {
            return self.command(words);
        }
        let frames = frames(words, clips)?;
        let after_each = words.take("each").then(|| words.clone());
        for frame in frames {
            if halted {
                self.push(Command::Halt, words)?;
            }
            self.push(Command::Show(frame), words)?;
            if let Some(command) = &after_each {
                *words = command.clone();
                self.command(words)?;
            }
        }
        Ok(())
    }

    fn command(&mut self, words: &mut Words<'t>) -> Result<(), TextError> {
        let name = words.word("a command")?;
        let triple = |words: &mut Words| {
            Ok([
                words.number(SIX_BITS)?,
                words.number(SIX_BITS)?,
                words.number(SIX_BITS)?,
            ])
        };

        let command = match name.text.to_ascii_lowercase().as_str() {
            "end" => Command::End,
            "halt" => Command::Halt,
            "repeat" => Command::Repeat(self.jump(words)?),
            "exit" => Command::Exit(self.jump(words)?),
            "loop" => Command::Loop(self.jump(words)?),
            "sound" => Command::Sound {
                effect: words.number(TEN_BITS)?,
                rate_step: if words.is_done() {
                    0
                } else {
                    words.number(TEN_BITS)?
                },
            },
            "shift" => Command::Shift(triple(words)?),
            "turn" => Command::Turn(triple(words)?),
            "shift_axis" => Command::ShiftAxis(words.number(0..=3)?, words.number(EIGHTEEN_BITS)?),
            "turn_axis" => Command::TurnAxis(words.number(0..=3)?, words.number(EIGHTEEN_BITS)?),
            "switch" => Command::Switch(group(words)?, words.number(TEN_BITS)?),
            "event" => Command::Event(words.number(0..=255)?),
            "delay" => Command::Delay(words.number(0..=255)?),
            "count" => Command::Count(words.number(0..=255)?),
            "on" => self.transition(words)?,
            "transition" => Command::Transition {
                trigger: words.number(0..=63)?,
                start: words.number(0..=127)?,
                target: words.number(0..=127)?,
            },
            other => {
                let hint = did_you_mean(other, COMMANDS);
                return Err(name.error(format!("unknown animation command `{other}`{hint}")));
            }
        };
        self.push(command, words)
    }

    fn transition(&mut self, words: &mut Words<'t>) -> Result<Command, TextError> {
        let triggers = [
            ("jump_right", trigger::JUMP_RIGHT),
            ("jump_left", trigger::JUMP_LEFT),
            ("falling", trigger::FALLING),
            ("forward", trigger::FORWARD_HELD),
        ];
        let trigger = words
            .choose(&triggers)
            .ok_or_else(|| words.error("expected jump_right, jump_left, falling or forward"))?;
        let target = if trigger == trigger::FORWARD_HELD {
            0
        } else {
            self.jump(words)?
        };
        Ok(aimed(
            Command::Transition {
                trigger,
                start: 0,
                target: 0,
            },
            target,
        ))
    }

    /// Reads an index, or a label to be filled in later.
    fn jump(&mut self, words: &mut Words<'t>) -> Result<i16, TextError> {
        if words.is_at_number() {
            return words.number(0..=i16::MAX);
        }
        self.jumps
            .push((self.sequence.commands.len(), words.word("a label")?));
        Ok(0)
    }

    fn push(&mut self, command: Command, words: &Words) -> Result<(), TextError> {
        if self.sequence.commands.len() == MOST_COMMANDS {
            return Err(words.error(format!("a group has at most {MOST_COMMANDS} commands")));
        }
        self.sequence.commands.push(command);
        Ok(())
    }

    fn finish(mut self, groups: &mut Groups) -> Result<(), TextError> {
        for (index, label) in self.jumps {
            let target = self.labels.find(label)?;
            self.sequence.commands[index] = aimed(self.sequence.commands[index], target);
        }
        let sequence = Arc::new(self.sequence);
        for number in self.numbers {
            groups.insert(number, sequence.clone());
        }
        Ok(())
    }
}

fn aimed(command: Command, target: i16) -> Command {
    match command {
        Command::Repeat(_) => Command::Repeat(target),
        Command::Exit(_) => Command::Exit(target),
        Command::Loop(_) => Command::Loop(target),
        Command::Transition { trigger, .. } => Command::Transition {
            trigger,
            start: target.saturating_add(trigger::START_BIAS),
            target,
        },
        other => other,
    }
}

fn group(words: &mut Words) -> Result<Group, TextError> {
    let word = words.word("a group")?;
    Group::named(word.text).map_err(|cause| word.error(cause))
}

/// Reads `[CLIP] FIRST[..LAST]` as entries of the frame table.
fn frames(words: &mut Words, clips: &[Clip]) -> Result<Vec<i32>, TextError> {
    let total = |clips: &[Clip]| {
        clips
            .iter()
            .map(|clip| clip.frames.len() as i32)
            .sum::<i32>()
    };
    let (mut base, mut count) = (0, total(clips));
    if !words.is_at_number() {
        let name = words.word("a frame")?;
        let Some(index) = clips.iter().position(|clip| name.is(&clip.name)) else {
            let hint = did_you_mean(name.text, clips.iter().map(|clip| &clip.name));
            return Err(name.error(format!("this actor has no model `{}`{hint}", name.text)));
        };
        (base, count) = (total(&clips[..index]), clips[index].frames.len() as i32);
    }
    if count == 0 {
        return Err(words.error("this actor has no `frames` to show"));
    }
    let first = words.number(0..=count - 1)?;
    let last = if words.take("..") {
        words.number(0..=count - 1)?
    } else {
        first
    };
    let step = if last < first { -1 } else { 1 };
    Ok((0..=(last - first).abs())
        .map(|offset| base + first + offset * step)
        .collect())
}
