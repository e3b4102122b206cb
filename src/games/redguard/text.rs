//! Splits the animation and script languages into statements of words, each with its place.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::engine::field::Value;
use crate::engine::{Place, no_such};

/// Longest first, so that `<=` is not read as `<`.
const SYMBOLS: &[&str] = &[
    "..", "==", "!=", "<=", ">=", "<<", ">>", "++", "--", "<", ">", "=", "+", "-", "*", "/", "&",
    "|", "^", "(", ")", "{", "}", ",", ".", ":", ";",
];

/// A fault in such a text. Its place counts from the start of that text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    pub place: Place,
    pub cause: String,
}

/// A name, a number, a symbol or a quoted string.
#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub text: &'t str,
    pub place: Place,
}

impl<'t> Token<'t> {
    /// Whether it is this word, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// Its text, if that can name something.
    pub fn name(&self) -> Result<&'t str, TextError> {
        match self
            .text
            .starts_with(|c: char| c.is_alphabetic() || c == '_')
        {
            true => Ok(self.text),
            false => Err(self.error(format!("expected a name, found `{}`", self.text))),
        }
    }

    /// What is between its quotes, if it is a string.
    pub fn string(&self) -> Option<&'t str> {
        self.text.strip_prefix('"')?.strip_suffix('"')
    }

    pub fn error(&self, cause: impl Into<String>) -> TextError {
        TextError {
            place: self.place,
            cause: cause.into(),
        }
    }
}

/// What each label of a text stands for, whatever its letter case.
#[derive(Default)]
pub struct Labels<T>(BTreeMap<String, T>);

impl<T: Copy> Labels<T> {
    pub fn define(&mut self, label: Token, place: T) -> Result<(), TextError> {
        match self.0.insert(label.name()?.to_ascii_lowercase(), place) {
            Some(_) => Err(label.error(format!("there is already a label `{}`", label.text))),
            None => Ok(()),
        }
    }

    pub fn find(&self, label: Token) -> Result<T, TextError> {
        let found = self.0.get(&label.text.to_ascii_lowercase());
        let unknown = || label.error(no_such("label", label.text, self.0.keys()));
        found.copied().ok_or_else(unknown)
    }
}

/// The tokens of one statement, read from the front.
#[derive(Clone, Debug)]
pub struct Words<'t> {
    tokens: Vec<Token<'t>>,
    next: usize,
    /// Stands for the end of the statement in errors.
    end: Token<'t>,
}

/// A statement ends with its line, at `;` or after `{`; `}` is one of its own; `#` starts a comment.
pub fn statements(text: &str) -> Result<Vec<Words<'_>>, TextError> {
    let mut all = Vec::new();
    for (line, mut rest) in (1..).zip(text.lines()) {
        let mut tokens = Vec::new();
        let mut place = Place { line, column: 1 };
        loop {
            let blank = rest.len() - rest.trim_start().len();
            place.column += rest[..blank].chars().count();
            rest = &rest[blank..];
            let token = first_token(rest, place)?;
            let closes = matches!(token.text, "" | ";" | "}");
            if closes {
                end_statement(&mut all, &mut tokens, place);
            }
            match token.text {
                "" => break,
                ";" => {}
                _ => tokens.push(token),
            }
            rest = &rest[token.text.len()..];
            place.column += token.text.chars().count();
            if matches!(token.text, "{" | "}") {
                end_statement(&mut all, &mut tokens, place);
            }
        }
    }
    Ok(all)
}

fn end_statement<'t>(all: &mut Vec<Words<'t>>, tokens: &mut Vec<Token<'t>>, place: Place) {
    if !tokens.is_empty() {
        all.push(Words {
            tokens: std::mem::take(tokens),
            next: 0,
            end: Token { text: "", place },
        });
    }
}

/// The token that `rest` starts with, which is empty at the end of a line.
fn first_token(rest: &str, place: Place) -> Result<Token<'_>, TextError> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let error = |cause: String| TextError { place, cause };
    let length = match rest.chars().next() {
        None | Some('#') => 0,
        Some('"') => {
            2 + rest[1..]
                .find('"')
                .ok_or_else(|| error("this string has no end".into()))?
        }
        Some(first) if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
        Some(other) => {
            let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
            symbol
                .ok_or_else(|| error(format!("unexpected `{other}`")))?
                .len()
        }
    };
    let text = &rest[..length];
    Ok(Token { text, place })
}

impl<'t> Words<'t> {
    pub fn is_done(&self) -> bool {
        self.next == self.tokens.len()
    }

    /// The token this many places ahead, or an empty one past the end.
    pub fn peek(&self, ahead: usize) -> Token<'t> {
        self.tokens
            .get(self.next + ahead)
            .copied()
            .unwrap_or(self.end)
    }

    /// Passes this word or symbol if it is next.
    pub fn take(&mut self, word: &str) -> bool {
        let found = self.peek(0).is(word);
        self.next += usize::from(found);
        found
    }

    /// Passes the first of these words that is next, and gives what it stands for.
    pub fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        Some(choices.iter().find(|(word, _)| self.take(word))?.1)
    }

    pub fn expect(&mut self, word: &str) -> Result<(), TextError> {
        if self.take(word) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{word}`")))
        }
    }

    /// The next name, number or string, which an error calls `what`.
    pub fn word(&mut self, what: &str) -> Result<Token<'t>, TextError> {
        let token = self.peek(0);
        if self.is_done() || SYMBOLS.contains(&token.text) {
            return Err(self.expected(what));
        }
        self.next += 1;
        Ok(token)
    }

    /// Passes `NAME:` if it is next.
    pub fn label(&mut self) -> Option<Token<'t>> {
        let name = self.peek(0);
        self.peek(1).is(":").then(|| self.next += 2).map(|()| name)
    }

    pub fn is_at_number(&self) -> bool {
        let first = self.peek(usize::from(self.peek(0).is("-")));
        first.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// The next whole number, decimal or `0x` hexadecimal.
    pub fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T, TextError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let first = self.peek(0);
        let sign = if self.take("-") { "-" } else { "" };
        let text = format!("{sign}{}", self.word("a number")?.text);
        let number = match Value::parse(&text) {
            Some(Value::Int(number)) => T::try_from(number).ok(),
            Some(Value::Float(_)) => None,
            None => return Err(first.error(format!("`{text}` is not a number"))),
        };
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                first.error(format!(
                    "{text} is out of range ({} to {})",
                    range.start(),
                    range.end()
                ))
            })
    }

    /// Refuses words that are left over.
    pub fn end(&self) -> Result<(), TextError> {
        if self.is_done() {
            Ok(())
        } else {
            Err(self.error(format!("unexpected `{}`", self.peek(0).text)))
        }
    }

    /// An error at the next token.
    pub fn error(&self, cause: impl Into<String>) -> TextError {
        self.peek(0).error(cause)
    }

    fn expected(&self, what: &str) -> TextError {
        match self.peek(0).text {
            "" => self.error(format!("expected {what}")),
            found => self.error(format!("expected {what}, found `{found}`")),
        }
    }
}
