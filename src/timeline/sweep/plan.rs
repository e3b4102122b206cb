//! What to vary and how to judge it, as a sweep file holds it.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec2;
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use crate::engine::Edit;
use crate::registry;
use crate::timeline::recording::condition::Condition;
use crate::timeline::recording::kind::{SWEEP_VERSION, is_mesh};

/// A sweep as its author wrote it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    pub(crate) format: String,
    pub(crate) version: u32,
    /// What it looks for.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// The scene or recording: a built-in name, or a path from the sweep file's folder.
    pub start: String,
    /// The branch of that recording, if not its current one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// The frame that every run starts from.
    pub frame: usize,
    /// Edits made at that frame in every run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Edit>,
    /// The most updates in a run.
    pub updates: usize,
    /// Whether runs get the keys and axes recorded after that frame.
    pub replay: bool,
    /// The names of keys held throughout.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub hold: String,
    /// Axes held throughout.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub axes: BTreeMap<String, i16>,
    /// The frame rate of every run, in place of the recorded timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fps: Option<u16>,
    /// Whether a new frame rate is left for the game's clock to measure during the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cold_clock: bool,
    /// The places where the player starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// What else changes from run to run.
    pub vary: Vec<Variable>,
    /// What a run has to do. It ends as soon as it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Condition>,
    /// An expression whose value at the end of a run is its score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
}

/// A grid of places on the level's floor, in the two level axes of the engine's drawing units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// One corner.
    pub from: Vec2,
    /// The opposite corner.
    pub to: Vec2,
    /// The distance between places.
    pub step: f32,
    /// Of several floors, the one nearest this vertical coordinate is used; with none, the highest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f32>,
}

/// Something that takes every value of a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// What the value is for.
    pub what: Knob,
    /// The first value.
    pub from: f64,
    /// The value that is not passed.
    pub to: f64,
    /// The distance between values.
    #[serde(default = "one")]
    pub step: f64,
}

fn one<T: From<u8>>() -> T {
    1.into()
}

/// What a [`Variable`] changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Knob {
    /// The raw value that the field at a path starts with.
    Field(String),
    /// The machine's updates a second.
    FrameRate,
    /// The value that an axis is held at.
    Axis(String),
    /// How many updates pass before a key is pressed. It is up for the rest of the run.
    Press {
        /// The key's name.
        key: String,
        /// How long it is held.
        #[serde(default = "one")]
        updates: usize,
    },
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            format: "sweep".into(),
            version: SWEEP_VERSION,
            about: String::new(),
            start: registry::DEFAULT_SCENE.into(),
            branch: None,
            frame: 0,
            setup: Vec::new(),
            updates: 0,
            replay: true,
            hold: String::new(),
            axes: BTreeMap::new(),
            fps: None,
            cold_clock: false,
            area: None,
            vary: Vec::new(),
            goal: None,
            score: None,
        }
    }
}

impl Plan {
    /// The text of a sweep file.
    pub fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        // The versions differ only in their goals, and in what they make of a mesh.
        let mut plan = self.clone();
        if !self.has_version_1_goal() {
            plan.version = SWEEP_VERSION;
        } else if !is_mesh(Path::new(&plan.start)) {
            plan.version = 1;
        }
        // Nothing in a plan is beyond RON.
        options.to_string_pretty(&plan, style).unwrap_or_default() + "\n"
    }

    pub(in crate::timeline) fn has_version_1_goal(&self) -> bool {
        self.goal.as_ref().is_none_or(Condition::is_version_1_goal)
    }
}
