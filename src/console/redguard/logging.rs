//! Chooses where the lines about an actor go.

use super::{Arguments, Outcome, Reply, words_of};
use crate::console::Log;

pub(super) fn toggle(log: &mut Log, arguments: Arguments) -> Outcome {
    match &*words_of(&arguments).join(" ").to_ascii_lowercase() {
        "off" => *log = Log::default(),
        "console" => log.to_console ^= true,
        "screen" => log.to_screen ^= true,
        _ => return Err(arguments.misuse("a destination is needed")),
    }
    let word = |is_on| if is_on { "on" } else { "off" };
    Ok(Reply::Notice(format!(
        "console {}, screen {}",
        word(log.to_console),
        word(log.to_screen)
    )))
}
