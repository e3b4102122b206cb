//! What each game adds to the window. Only the folder named after a game knows that game.

mod earthsiege;
mod fairlight;
mod redguard;

use super::model::extras::Extras;
use super::model::question::{Question, last_hit};
use super::panes::update;
use crate::engine::Game;

/// The games that add anything.
pub const ALL: &[Extras] = &[redguard::EXTRAS, earthsiege::EXTRAS, fairlight::EXTRAS];

/// What any engine gets.
const PLAIN: Extras = Extras {
    game: "",
    panes: &[],
    questions: &[LAST_HIT],
    layers: &[],
    liquids: &[],
    color: |_, _| None,
    tool: None,
    example: None,
};

/// Every engine can answer this one.
const LAST_HIT: Question = Question {
    text: "What was in the way?",
    otherwise: "Nothing has been in the way",
    pane: update::PANE,
    player_only: false,
    find: last_hit,
};

pub fn extras(game: &Game) -> &'static Extras {
    let own = ALL.iter().find(|extras| extras.game == game.name);
    own.unwrap_or(&PLAIN)
}
