//! The words after a command's name.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use super::{Console, ConsoleError, Verb};
use crate::engine::field::{Path, Value};
use crate::engine::{ActorId, EditError, World};
use crate::timeline::{CommandError, MAX_FRAMES, is_text};

/// What is left of a line, read a word at a time.
pub(super) struct Arguments<'a> {
    verb: &'static Verb,
    rest: &'a str,
    /// The console that it was given to.
    pub console: &'a mut Console,
}

impl<'a> Arguments<'a> {
    pub fn new(verb: &'static Verb, rest: &'a str, console: &'a mut Console) -> Self {
        let rest = rest.trim();
        Self {
            verb,
            rest,
            console,
        }
    }

    /// All that has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next word, if there is one.
    pub fn next_word(&mut self) -> Option<&'a str> {
        let split = self.rest.split_once(char::is_whitespace);
        let (word, rest) = split.unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        (!word.is_empty()).then_some(word)
    }

    /// The next word, which help calls `what`.
    pub fn word(&mut self, what: &str) -> Result<&'a str, ConsoleError> {
        self.next_word().ok_or_else(|| self.missing(what))
    }

    /// Takes the next word if it is this one, in any letter case, and says whether it did.
    pub fn accept(&mut self, word: &str) -> bool {
        let next = self.rest.split_whitespace().next();
        let is_it = next.is_some_and(|next| next.eq_ignore_ascii_case(word));
        is_it && self.next_word().is_some()
    }

    /// What the next word stands for in a table, in any letter case.
    pub fn one_of<T: Clone>(&mut self, table: &[(&str, T)]) -> Result<T, ConsoleError> {
        let words: Vec<_> = table.iter().map(|(word, _)| *word).collect();
        let word = self.word(&words.join(" or "))?;
        let found = table.iter().find(|(it, _)| it.eq_ignore_ascii_case(word));
        let (_, meaning) = found.ok_or_else(|| self.unexpected(word))?;
        Ok(meaning.clone())
    }

    /// Takes all the words up to the first option, if together they pass a test.
    pub fn phrase(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let (phrase, rest) = self
            .rest
            .split_at(self.rest.find(" --").unwrap_or(self.rest.len()));
        is_wanted(phrase.trim_end()).then(|| {
            self.rest = rest.trim_start();
            phrase.trim_end()
        })
    }

    /// The next word, or the next words if they are in quotes.
    pub fn quoted(&mut self, what: &str) -> Result<&'a str, ConsoleError> {
        let inside = |quote| self.rest.strip_prefix(quote)?.split_once(quote);
        let Some((text, rest)) = inside('"').or(inside('\'')) else {
            return self.word(what);
        };
        self.rest = rest.trim_start();
        Ok(text)
    }

    /// As [`Self::quoted`], where two quotation marks in a row stand for one.
    pub fn name(&mut self, what: &str) -> Result<String, ConsoleError> {
        let is_in_quotes = self.rest.starts_with('"');
        let mut whole = self.rest;
        let mut name = self.quoted(what)?.to_owned();
        while is_in_quotes
            && whole[..whole.len() - self.rest.len()].ends_with('"')
            && self.rest.starts_with('"')
        {
            whole = self.rest;
            name = name + "\"" + self.quoted(what)?;
        }
        Ok(name)
    }

    /// As [`Self::quoted`] for the name of a trace or a recording. One that is split by spaces is
    /// refused, since its other words would pass for further arguments.
    pub fn file(&mut self, what: &str) -> Result<&'a str, ConsoleError> {
        let is_whole = |word: &str| is_text(std::path::Path::new(word));
        let words = self.rest.split_whitespace();
        let words: Vec<_> = words.take_while(|word| !word.starts_with("--")).collect();
        match words.iter().position(|word| is_whole(word)) {
            Some(last @ 1..) if !self.rest.starts_with(['"', '\'']) => {
                Err(ConsoleError::Usage(format!(
                    "a name with spaces needs quotes: {} \"{}\"",
                    self.verb.name(),
                    words[..=last].join(" ")
                )))
            }
            _ => self.quoted(what),
        }
    }

    /// The next word as one frame, or as `FIRST..LAST` with both included.
    pub fn frames(&mut self) -> Result<Range<usize>, ConsoleError> {
        let word = self.word("FRAMES")?;
        match frame_range(word).map(RangeInclusive::into_inner) {
            Some((first, last)) if last <= MAX_FRAMES => Ok(first..last + 1),
            Some(_) => Err(CommandError::TooLong.into()),
            None => Err(self.misuse(&format!(
                "`{word}` is not a frame or a range such as 10..20"
            ))),
        }
    }

    /// The next word as the number, from 1, of one of `count` listed things. Returns its index.
    pub fn index(&mut self, noun: &str, count: usize) -> Result<usize, ConsoleError> {
        if count == 0 {
            return Err(ConsoleError::Usage(format!("there is no {noun}")));
        }
        Ok(self.number("N", 1..=count)? - 1)
    }

    /// As [`Self::index`] for a last argument.
    pub fn place(mut self, noun: &str, count: usize) -> Result<usize, ConsoleError> {
        let index = self.index(noun, count)?;
        self.end().map(|()| index)
    }

    /// The next word as a whole number in a range.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, ConsoleError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let word = self.word(what)?;
        let number = match Value::parse(word) {
            Some(Value::Int(number)) => T::try_from(number).ok(),
            Some(Value::Float(huge)) if huge.fract() == 0.0 => None,
            _ => return Err(self.misuse(&format!("`{word}` is not a whole number"))),
        };
        number.filter(|n| range.contains(n)).ok_or_else(|| {
            let (name, min, max) = (self.verb.name(), range.start(), range.end());
            ConsoleError::Usage(format!("{name}: {word} is out of range ({min} to {max})"))
        })
    }

    /// As [`Self::number`] for a last argument, which is `default` when left out.
    pub fn last_number_or<T>(
        mut self,
        default: T,
        range: RangeInclusive<T>,
    ) -> Result<T, ConsoleError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        if self.is_empty() {
            return Ok(default);
        }
        let number = self.number("N", range)?;
        self.end().map(|()| number)
    }

    /// The actor that a word names, by number or by path.
    pub fn actor(&self, word: &str, world: &dyn World) -> Result<ActorId, ConsoleError> {
        let id = match word.parse() {
            Ok(number) => Some(ActorId(number)),
            Err(_) => Path::parse(word, world)?.owner(world),
        };
        let id = id.ok_or_else(|| self.misuse(&format!("`{word}` is not an actor")))?;
        match Path::actor(world, id).field(world) {
            Some(_) => Ok(id),
            None => Err(CommandError::Edit(EditError::NoActor(id)).into()),
        }
    }

    /// The rest of the line, which may hold spaces and may be in quotes.
    pub fn remainder(&self, what: &str) -> Result<&'a str, ConsoleError> {
        let unquoted = |quote| self.rest.strip_prefix(quote)?.strip_suffix(quote);
        match unquoted('"').or(unquoted('\'')).unwrap_or(self.rest) {
            "" => Err(self.missing(what)),
            text => Ok(text),
        }
    }

    /// Refuses words that are left over.
    pub fn end(&self) -> Result<(), ConsoleError> {
        match self.rest {
            "" => Ok(()),
            extra => Err(self.unexpected(extra)),
        }
    }

    /// A complaint followed by the command's usage.
    pub fn misuse(&self, complaint: &str) -> ConsoleError {
        ConsoleError::Usage(format!("{complaint}; usage: {}", self.verb.usage))
    }

    pub fn unexpected(&self, words: &str) -> ConsoleError {
        self.misuse(&format!("unexpected `{words}`"))
    }

    fn missing(&self, what: &str) -> ConsoleError {
        self.misuse(&format!("{what} is missing"))
    }
}

/// A frame, or the first and the last of some.
pub(crate) fn frame_range(word: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = word
        .split_once("..")
        .or(word.split_once('-'))
        .unwrap_or((word, word));
    Some(first.parse().ok()?..=last.parse().ok()?).filter(|it| !it.is_empty())
}
