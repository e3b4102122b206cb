//! Numbers and patterns as the original console writes them.

use crate::engine::did_you_mean;
use crate::games::redguard::state::State;

/// In the original a semicolon ends the input; it does not chain commands.
pub fn before_semicolon(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim()
}

/// The original wants one separator for each command. Any is taken here.
pub fn split(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ',' || letter == '=');
    words.filter(|word| !word.is_empty()).collect()
}

/// `?` is any one character, and `*` is the rest of the name whatever follows it.
pub fn matches_pattern(name: &str, pattern: &str) -> bool {
    let mut letters = name.chars();
    for wanted in pattern.chars() {
        let fits = match (wanted, letters.next()) {
            ('*', _) => return true,
            ('?', _) => !name.is_empty(),
            (_, letter) => letter.is_some_and(|letter| letter.eq_ignore_ascii_case(&wanted)),
        };
        if !fits {
            return false;
        }
    }
    letters.next().is_none()
}

impl State {
    /// A decimal or `0x` number, four quoted bytes, or the value of a script flag.
    ///
    /// The original reads an unknown name as 1, binary as 0 and `12ab` as 12. Those are errors here.
    pub fn number(&self, word: &str) -> Result<i32, String> {
        let word = word.to_ascii_lowercase();
        let parsed = match word.as_bytes() {
            [b'"', bytes @ ..] => bytes
                .first_chunk()
                .map(|&bytes| i32::from_le_bytes(bytes).into()),
            [b'0', b'x', ..] => i64::from_str_radix(&word[2..], 16).ok(),
            [b'0'..=b'9' | b'-' | b'+' | b'%', ..] => word.parse().ok(),
            _ => return self.flag_value(&word),
        };
        let fitting = parsed.filter(|number| (i32::MIN.into()..=u32::MAX.into()).contains(number));
        fitting
            .map(|number: i64| number as i32)
            .ok_or_else(|| format!("`{word}` is not a whole number of 32 bits"))
    }

    fn flag_value(&self, name: &str) -> Result<i32, String> {
        let specs = &self.level.program.symbols.flags;
        let index = specs
            .iter()
            .rposition(|flag| flag.name.eq_ignore_ascii_case(name));
        index
            .and_then(|index| self.flags.get(index))
            .map(|flag| flag.value)
            .ok_or_else(|| {
                let hint = did_you_mean(name, specs.iter().map(|flag| &flag.name));
                format!("`{name}` is neither a number nor a flag{hint}")
            })
    }
}
