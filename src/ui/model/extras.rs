//! What a game can add to the window: panes, layers, colours, a tool and an example.

use eframe::egui::Color32;

use super::moment::Moment;
use crate::engine::{ActorId, Edit, Input, Shape};
use crate::timeline::Session;
use crate::ui::kit::theme::Palette;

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
    /// The name of its pane.
    pub pane: &'static str,
}

/// A field that people tune, which the Inspector keeps in sight with a slider.
pub struct Knob {
    pub label: &'static str,
    /// Its path. One that begins with a full stop goes on from the selected actor's.
    pub path: &'static str,
    /// What the slider covers. Other values can be typed.
    pub range: std::ops::RangeInclusive<i64>,
}

impl Knob {
    pub const fn new(
        label: &'static str,
        path: &'static str,
        range: std::ops::RangeInclusive<i64>,
    ) -> Self {
        Self { label, path, range }
    }
}

/// All that the window has for one game, besides its panes.
pub struct Extras {
    /// The game's name.
    pub game: &'static str,
    /// The name of the pane that shows an answer, by its deciding probe's topic and its question's name.
    pub answer_pane: fn(Option<&str>, &str) -> &'static str,
    pub layers: &'static [GameLayer],
    pub knobs: &'static [Knob],
    /// The surfaces that keep their own colours, however the other faces are coloured.
    pub liquids: &'static [&'static str],
    /// The colour of a surface or a state, if its name calls for one.
    pub color: fn(&str, &Palette) -> Option<Color32>,
    pub tool: Option<Tool>,
    /// The built-in recording that a newcomer is offered.
    pub example: Option<&'static str>,
}

impl PartialEq for Extras {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl Extras {
    /// The colour of a surface or a state.
    pub fn color_of(&self, name: &str, colors: &Palette) -> Color32 {
        (self.color)(name, colors).unwrap_or_else(|| colors.named(name))
    }

    /// The game's tool, if the recording aims it and never touches the controls.
    pub fn tool_on_show(&self, session: &Session) -> Option<&Tool> {
        let (tool, recording) = (self.tool.as_ref()?, session.recording());
        let aims = |edit: &Edit| matches!(edit, Edit::Command(name, _) if name == tool.command);
        let rest = Input::default();
        let is_idle = |input: &Input| (input.keys, input.axes) == (rest.keys, rest.axes);
        let is_aimed = recording.current.edits.values().flatten().any(aims);
        (is_aimed && recording.current.inputs.iter().all(is_idle)).then_some(tool)
    }
}
