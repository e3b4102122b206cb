//! What each game adds to the window. Only the folder named after a game knows that game.

mod earthsiege;
mod fairlight;
mod redguard;

use super::model::extras::Extras;
use super::panes::update;
use crate::engine::Game;

/// The games that add anything.
pub const ALL: &[Extras] = &[redguard::EXTRAS, earthsiege::EXTRAS, fairlight::EXTRAS];

/// What any engine gets.
const PLAIN: Extras = Extras {
    game: "",
    panes: &[],
    answer_panes: &[("way", update::PANE)],
    layers: &[],
    liquids: &[],
    color: |_, _| None,
    tool: None,
    example: None,
};

pub fn extras(game: &Game) -> &'static Extras {
    let own = ALL.iter().find(|extras| extras.game == game.name);
    own.unwrap_or(&PLAIN)
}
