//! What each game adds to the window. Only the folder named after a game knows that game.

mod earthsiege;
mod fairlight;
mod redguard;

use super::model::extras::Extras;
use super::model::pane::PaneKind;
use super::panes::update;
use crate::engine::Game;

/// The games that add anything, each with the panes that are hidden while another is open.
pub const ALL: &[(Extras, &[PaneKind])] = &[
    (redguard::EXTRAS, redguard::PANES),
    (earthsiege::EXTRAS, earthsiege::PANES),
    (fairlight::EXTRAS, fairlight::PANES),
];

/// What any engine gets.
const PLAIN: Extras = Extras {
    game: "",
    answer_pane: |_, _| update::PANE.name,
    layers: &[],
    knobs: &[],
    liquids: &[],
    color: |_, _| None,
    tool: None,
    example: None,
};

pub fn extras(game: &Game) -> &'static Extras {
    let mut all = ALL.iter().map(|(extras, _)| extras);
    all.find(|it| it.game == game.name).unwrap_or(&PLAIN)
}
