//! SOUP386.DEF: what the numbers in the maps' bytecode stand for.

use super::ini::{Ini, Line, switch};
use super::losses::Losses;
use crate::games::redguard::script::{FlagKind, FlagSpec, Symbols};

/// Of functions, properties or flags. The game declares under 400 of each.
const MOST_NAMES: usize = 4096;

/// A line's position is its id, so a damaged one keeps its place with what can be read of it.
pub fn read(def: &Ini, losses: &mut Losses) -> Symbols {
    let mut lines = |section, outcome| {
        let lines = losses
            .bear(def.require(section), outcome)
            .unwrap_or_default();
        if let Some(line) = lines.get(MOST_NAMES) {
            let cause = format!("[{section}] has at most {MOST_NAMES} lines");
            losses.note(def.fault(line, cause), "the rest are left out");
        }
        &lines[..lines.len().min(MOST_NAMES)]
    };
    let functions = lines("functions", "the shipped game's are assumed");
    let properties = lines("refs", "scripts stop where they use a property");
    let flags = lines("flags", "scripts stop where they use a flag");
    let symbols = Symbols::declared(
        functions
            .iter()
            .map(|line| function(def, line, losses))
            .collect(),
        properties.iter().map(|line| line.text.as_str()).collect(),
        flags.iter().map(|line| flag(def, line, losses)).collect(),
    );
    if def.require("functions").is_ok() {
        symbols
    } else {
        symbols.with_shipped_functions()
    }
}

/// For an install whose file cannot be read.
pub fn assumed() -> Symbols {
    Symbols::declared(Vec::new(), Vec::new(), Vec::new()).with_shipped_functions()
}

/// The game discards the kind, so any function runs under any call.
fn function<'a>(def: &Ini, line: &'a Line, losses: &mut Losses) -> (&'a str, usize) {
    let words: Vec<_> = line.text.split_whitespace().collect();
    let name = words.get(1).copied().unwrap_or(&line.text);
    let count = match words[..] {
        [_, _, word, count] if word.eq_ignore_ascii_case("parms") => count.parse().ok(),
        _ => None,
    };
    if count.is_none() {
        let fault = def.fault(line, "expected `KIND NAME parms COUNT`");
        losses.note(fault, "only its name is used");
    }
    (name, count.unwrap_or(0))
}

fn flag(def: &Ini, line: &Line, losses: &mut Losses) -> FlagSpec {
    let words: Vec<_> = line.text.split_whitespace().collect();
    let word = |index: usize| words.get(index).copied().unwrap_or_default();
    let kind = match word(0).to_ascii_lowercase().as_str() {
        "bool" => Some(FlagKind::Bool),
        "flipflop" => Some(FlagKind::FlipFlop),
        "counter" => Some(FlagKind::Counter),
        "number" => Some(FlagKind::Number),
        _ => None,
    };
    let value = switch(word(2)).or_else(|| word(2).parse().ok());
    if kind.is_none() || value.is_none() || words.len() != 3 {
        let cause = "expected BOOL, FLIPFLOP, COUNTER or NUMBER, a name and a value";
        losses.note(
            def.fault(line, cause),
            "NUMBER and 0 stand for what cannot be read",
        );
    }
    FlagSpec {
        name: word(1).to_owned(),
        kind: kind.unwrap_or_default(),
        value: value.unwrap_or(0),
    }
}
