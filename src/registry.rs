//! The engines, and the scenes and example recordings built into the program.

use crate::engine::Game;

/// Every engine.
pub static GAMES: &[&Game] = &[
    &crate::games::redguard::GAME,
    &crate::games::earthsiege::GAME,
    &crate::games::fairlight::GAME,
];

/// The scene that opens when none is named.
pub const DEFAULT_SCENE: &str = "course";

/// A file from `saves/` that is part of the program.
#[derive(Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// The name that opens it: its path in `saves/` without the extension.
    pub name: &'static str,
    /// Its RON text.
    pub text: &'static str,
}

impl BuiltIn {
    /// Whether it is a scene. Examples are recordings, in a folder named after their scene.
    pub fn is_scene(&self) -> bool {
        !self.name.contains('/')
    }
}

/// Every built-in scene and example, by name.
pub static BUILT_IN: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// Every built-in sweep, by its file's name less `.sweep.ron`.
pub static SWEEPS: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/sweeps.rs"));

/// The built-in sweep with this name, in any letter case.
pub fn sweep(name: &str) -> Option<&'static BuiltIn> {
    let mut all = SWEEPS.iter();
    all.find(|sweep| sweep.name.eq_ignore_ascii_case(name))
}

/// The engine with this name, in any letter case.
pub fn game(name: &str) -> Option<&'static Game> {
    let mut games = GAMES.iter().copied();
    games.find(|game| game.name.eq_ignore_ascii_case(name))
}

/// The built-in scene or example with this name, in any letter case.
pub fn built_in(name: &str) -> Option<&'static BuiltIn> {
    let mut all = BUILT_IN.iter();
    all.find(|built_in| built_in.name.eq_ignore_ascii_case(name))
}
