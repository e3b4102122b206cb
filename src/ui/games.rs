//! What each game adds to the generic panes: questions, and layers of the viewport.

use eframe::egui::Color32;

use super::moment::Moment;
use super::question::{LAST_HIT, Question};
use super::redguard;
use super::theme::Palette;
use crate::engine::{ActorId, Game, Shape};

/// A layer that only one game has. It starts switched off.
pub struct GameLayer {
    pub name: &'static str,
    pub tip: &'static str,
    pub color: fn(&Palette) -> Color32,
    /// Whether its polygons are tinted as well as outlined.
    pub filled: bool,
    /// What it draws while this actor is selected.
    pub shapes: fn(&Moment, ActorId) -> Vec<Shape>,
}

/// The first is the one that a game's example answers.
pub fn questions(game: &Game) -> &'static [Question] {
    match game.name {
        "redguard" => redguard::QUESTIONS,
        _ => &[LAST_HIT],
    }
}

pub fn layers(game: &Game) -> &'static [GameLayer] {
    match game.name {
        "redguard" => redguard::LAYERS,
        _ => &[],
    }
}
