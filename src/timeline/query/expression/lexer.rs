//! Splits an expression into numbers, words and symbols.

use super::Fault;
use crate::engine::field::Value;

/// Each comes before any that it starts with.
const SYMBOLS: [&str; 20] = [
    "||", "&&", "==", "!=", "<=", ">=", "<", ">", "|", "^", "&", "+", "-", "*", "/", "%", "!", "(",
    ")", ",",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Number(f64),
    /// A whole path, a function or the name of a code.
    Word,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub column: usize,
}

/// The tokens of a text. The last is always [`Kind::End`].
pub(super) fn tokens(whole: &str) -> Result<Vec<Token<'_>>, Fault> {
    let (mut tokens, mut rest) = (Vec::new(), whole);
    loop {
        rest = rest.trim_start();
        let column = whole[..whole.len() - rest.len()].chars().count() + 1;
        let (kind, text) = first_token(rest).map_err(|cause| Fault::new(column, cause))?;
        tokens.push(Token { kind, text, column });
        if kind == Kind::End {
            return Ok(tokens);
        }
        rest = &rest[text.len()..];
    }
}

fn first_token(text: &str) -> Result<(Kind, &str), String> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_.[]".contains(c);
    let word = text.split(|c| !is_in_word(c)).next().unwrap_or_default();
    match text.chars().next() {
        None => Ok((Kind::End, "")),
        Some('0'..='9' | '.') => {
            // A signed exponent, as in 1e-3, lies beyond the word.
            let exponent = text[word.len()..].strip_prefix(['-', '+']);
            let digits = exponent.and_then(|rest| rest.split(|c| !is_in_word(c)).next());
            let longer = digits.map(|digits| &text[..word.len() + 1 + digits.len()]);
            let mut spellings = [word].into_iter().chain(longer);
            let found = spellings.find_map(|text| Some((Kind::Number(number(text)?), text)));
            found.ok_or_else(|| format!("`{word}` is not a number"))
        }
        Some('a'..='z' | 'A'..='Z' | '_') => Ok((Kind::Word, word)),
        Some(first) => match SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => Ok((Kind::Symbol, symbol)),
            None if first == '=' => Err("unexpected `=`; compare with `==`".into()),
            None => Err(format!("unexpected `{first}`")),
        },
    }
}

fn number(word: &str) -> Option<f64> {
    let decimal = word.parse().ok().filter(|number: &f64| number.is_finite());
    decimal.or_else(|| Value::parse(word).map(Value::as_f64))
}
