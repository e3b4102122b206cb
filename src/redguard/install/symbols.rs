//! SOUP386.DEF: what the numbers in the maps' bytecode stand for.

use super::ini::{Ini, Line, switch};
use crate::engine::FileError;
use crate::redguard::script::{FlagKind, FlagSpec, Symbols};

/// Of functions, properties or flags. The game declares under 400 of each.
const MOST_NAMES: usize = 4096;

pub fn read(def: &Ini) -> Result<Symbols, FileError> {
    let lines = |section| match def.require(section)? {
        lines if lines.len() <= MOST_NAMES => Ok(lines.iter()),
        lines => Err(def.fault(
            &lines[MOST_NAMES],
            format!("[{section}] has at most {MOST_NAMES} lines"),
        )),
    };
    let functions = lines("functions")?.map(|line| {
        function(line).ok_or_else(|| def.fault(line, "expected `KIND NAME parms COUNT`"))
    });
    let flags = lines("flags")?.map(|line| {
        flag(line).ok_or_else(|| {
            def.fault(
                line,
                "expected BOOL, FLIPFLOP, COUNTER or NUMBER, a name and a value",
            )
        })
    });
    Ok(Symbols::declared(
        functions.collect::<Result<_, _>>()?,
        lines("refs")?.map(|line| line.text.as_str()).collect(),
        flags.collect::<Result<_, _>>()?,
    ))
}

/// The game discards the kind, so any function runs under any call.
fn function(line: &Line) -> Option<(&str, usize)> {
    match line.text.split_whitespace().collect::<Vec<_>>()[..] {
        [_kind, name, word, count] if word.eq_ignore_ascii_case("parms") => {
            Some((name, count.parse().ok()?))
        }
        _ => None,
    }
}

fn flag(line: &Line) -> Option<FlagSpec> {
    let [kind, name, value] = line.text.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(FlagSpec {
        name: name.to_owned(),
        kind: match kind.to_ascii_lowercase().as_str() {
            "bool" => FlagKind::Bool,
            "flipflop" => FlagKind::FlipFlop,
            "counter" => FlagKind::Counter,
            "number" => FlagKind::Number,
            _ => return None,
        },
        value: switch(value).or_else(|| value.parse().ok())?,
    })
}
