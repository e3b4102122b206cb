//! What each game adds to the generic panes: questions, layers of the viewport, a tool and an example.

pub(crate) mod earthsiege;
pub(crate) mod fairlight;
pub(crate) mod redguard;

use eframe::egui::Color32;

use super::kit::theme::Palette;
use super::model::moment::Moment;
use super::model::question::{LAST_HIT, Question};
use super::shell::dock::Pane;
use crate::engine::{ActorId, Edit, Game, Input, Shape};
use crate::timeline::Session;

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

/// An instrument that the user aims at the level.
pub struct Tool {
    /// The engine's command that aims it.
    pub command: &'static str,
    pub pane: Pane,
}

pub struct Extras {
    /// The first is the one that `example` answers.
    pub questions: &'static [Question],
    pub layers: &'static [GameLayer],
    /// The surfaces that keep their own colours, however the other faces are coloured.
    pub liquids: &'static [&'static str],
    pub tool: Option<Tool>,
    /// The built-in recording that a newcomer is offered.
    pub example: Option<&'static str>,
}

impl Extras {
    /// What any engine gets.
    pub const PLAIN: Self = Self {
        questions: &[LAST_HIT],
        layers: &[],
        liquids: &[],
        tool: None,
        example: None,
    };
}

pub fn extras(game: &Game) -> &'static Extras {
    match game.name {
        "redguard" => &redguard::EXTRAS,
        "earthsiege" => &earthsiege::EXTRAS,
        "fairlight" => &fairlight::EXTRAS,
        _ => &Extras::PLAIN,
    }
}

/// The game's tool, if the recording aims it and never touches the controls.
pub fn tool_on_show(session: &Session) -> Option<&'static Tool> {
    let (tool, recording) = (extras(session.game()).tool.as_ref()?, session.recording());
    let aims = |edit: &Edit| matches!(edit, Edit::Command(name, _) if name == tool.command);
    let rest = Input::default();
    let is_idle = |input: &Input| (input.keys, input.axes) == (rest.keys, rest.axes);
    let is_aimed = recording.current.edits.values().flatten().any(aims);
    (is_aimed && recording.current.inputs.iter().all(is_idle)).then_some(tool)
}
