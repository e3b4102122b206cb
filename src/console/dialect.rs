//! What one game adds to the console.

use super::{Verb, earthsiege, redguard};
use crate::engine::{ActorId, Game, World};
use crate::timeline::Session;

/// A game's own commands and words.
pub(super) struct Dialect {
    pub game: &'static str,
    /// Its commands, under the headings that help shows.
    pub sections: &'static [(&'static str, &'static [Verb])],
    /// Each alias, and the name that it stands for.
    pub aliases: &'static [(&'static str, &'static str)],
    /// The original's commands about things that are not simulated.
    pub not_simulated: &'static [&'static str],
    /// The words that can follow some words of a line.
    pub choices: fn(&Session, &[&str]) -> Vec<String>,
    /// The line about an actor that logs show.
    pub status: fn(&dyn World, ActorId) -> String,
}

impl Dialect {
    /// That of a game that adds nothing.
    pub const PLAIN: Self = Self {
        game: "",
        sections: &[],
        aliases: &[],
        not_simulated: &[],
        choices: |_, _| Vec::new(),
        status: |_, id| id.to_string(),
    };

    pub fn of(game: &Game) -> &'static Self {
        const ALL: &[Dialect] = &[redguard::DIALECT, earthsiege::DIALECT];
        ALL.iter()
            .find(|dialect| dialect.game == game.name)
            .unwrap_or(&Self::PLAIN)
    }

    /// The name that a word is an alias of, or else the word.
    pub fn long_name<'w>(&self, word: &'w str) -> &'w str {
        let found = self
            .aliases
            .iter()
            .find(|(alias, _)| alias.eq_ignore_ascii_case(word));
        found.map_or(word, |(_, name)| name)
    }
}
