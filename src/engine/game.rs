//! What an engine says about itself before any scene is loaded.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Accounts, Choices, Correction, Edit, FileError, GoalSpec, Importer, Input, Keys, Probe,
    Question, Rule, SourceFile, Stage, Timing, TraceImport, World, place_among,
};

type LoadScene = fn(&SourceFile, &Choices) -> Result<Box<dyn World>, FileError>;
type ImportTrace = fn(&SourceFile) -> Result<TraceImport, FileError>;

/// One engine: its names, its inputs and how to load its scenes.
#[derive(Debug)]
pub struct Game {
    /// The lower-case name that scene files give as their `engine`.
    pub name: &'static str,
    /// The name shown to people.
    pub title: &'static str,
    /// The keys; a key's index is its bit in [`Keys`].
    pub keys: &'static [KeySpec],
    /// The integer axes, at most [`MAX_AXES`](super::MAX_AXES).
    pub axes: &'static [AxisSpec],
    /// Whether updates depend on [`Timing`](super::Timing).
    pub has_clock: bool,
    /// The edit after which the clock behaves as on a machine that has long run at a frame rate, if
    /// it needs time to measure one.
    pub(crate) warm_clock: Option<fn(u16) -> Edit>,
    /// Rises whenever a field that counts in old hashes is added, removed or moved,
    /// or the scenery is cut up differently.
    /// Digests of different versions cannot be compared.
    pub hash_version: u32,
    /// The rules of all its probes, margins and events.
    pub rules: &'static [&'static Rule],
    /// All the stages that an update can have.
    pub(crate) stages: &'static [&'static Stage],
    /// The rules that releases have corrected.
    pub(crate) corrections: &'static [Correction],
    /// The commands that [`Editable::command`](super::Editable::command) takes.
    pub commands: &'static [CommandSpec],
    /// What can befall the player that only this game can tell.
    pub(crate) goals: &'static [GoalSpec],
    /// What can be asked about an actor.
    pub(crate) questions: &'static [Question],
    /// What explains a clip that none of those looks into.
    pub(crate) untested_move: Option<super::UntestedMove>,
    /// What the user can place in a level to try the engine's tests, if anything.
    pub(crate) tool: Option<Tool>,
    /// How its player gets about.
    pub(crate) roaming: super::Roaming,
    /// What its states keep account of, beyond what every [`World`] does.
    pub(crate) accounts: Accounts,
    /// Turns the engine's coordinates into right-handed ones with Y up.
    pub view_from_engine: Mat3,
    /// How the camera starts.
    pub(crate) camera: CameraStyle,
    /// Reads a scene file. The choices are for the meshes that it includes.
    #[doc(hidden)]
    pub load_scene: LoadScene,
    /// Reads a self-contained JSON trace of the original game, where there is such a format.
    pub(crate) import_trace: Option<ImportTrace>,
    /// Reads meshes and the game's own files, if the engine can.
    pub(crate) importer: Option<Importer>,
    /// Reads snapshots of the machine that the original ran on, if the engine can.
    pub(crate) snapshots: Option<super::SnapshotReader>,
}

impl Game {
    /// Rises with each release that corrects a rule, and so can change how a recording plays.
    pub fn rules_version(&self) -> u32 {
        let versions = self.corrections.iter().map(|it| it.rules_version);
        versions.max().unwrap_or(1)
    }

    /// The key with this name, in any letter case.
    pub fn key(&self, name: &str) -> Result<Keys, String> {
        let names: Vec<_> = self.keys.iter().map(|key| key.name).collect();
        place_among("key", name, &names, self.title).map(Keys::single)
    }

    /// The key that a control holds, if any.
    pub(crate) fn key_of(&self, control: Control) -> Keys {
        let index = self.keys.iter().position(|it| it.control == control);
        index.map_or(Keys::NONE, Keys::single)
    }

    /// The question with this name, in any letter case.
    pub(crate) fn question(&self, name: &str) -> Result<&'static Question, String> {
        let names: Vec<_> = self.questions.iter().map(|it| it.name).collect();
        Ok(&self.questions[place_among("question", name, &names, self.title)?])
    }

    /// Refuses a name that none of its stages has.
    pub(crate) fn check_stage(&self, name: &str) -> Result<(), String> {
        let names: Vec<_> = self.stages.iter().map(|it| it.name).collect();
        place_among("stage", name, &names, self.title).map(drop)
    }

    /// Refuses a frame rate that he could not play at.
    pub(crate) fn check_frame_rate(&self, fps: i64) -> Result<(), String> {
        let (min, max) = Timing::FRAME_RATES.into_inner();
        if !self.has_clock {
            Err(format!("{} has no frame rate", self.title))
        } else if !(min.into()..=max.into()).contains(&fps) {
            Err(format!("frame rate {fps} is out of range ({min} to {max})"))
        } else {
            Ok(())
        }
    }

    /// The keys that a text names, separated by spaces, commas or `+`.
    pub(crate) fn keys_named(&self, text: &str) -> Result<Keys, String> {
        let names = text.split([' ', '\t', ',', '+']);
        let mut names = names.filter(|name| !name.is_empty());
        names.try_fold(Keys::NONE, |keys, name| Ok(keys | self.key(name)?))
    }

    /// The place in [`Self::axes`] of the axis with this name, in any letter case.
    pub(crate) fn axis(&self, name: &str) -> Result<usize, String> {
        let names: Vec<_> = self.axes.iter().map(|axis| axis.name).collect();
        place_among("axis", name, &names, self.title)
    }

    /// Sets the axis with this name, in any letter case, unless the value is out of its range.
    pub fn set_axis(&self, input: &mut Input, name: &str, value: i64) -> Result<(), String> {
        let index = self.axis(name)?;
        input.axes[index] = self.axes[index].checked(value)?;
        Ok(())
    }

    /// Refuses an input that a recording of this game could not hold.
    pub(crate) fn check_input(&self, input: &Input) -> Result<(), String> {
        let own_keys = (0..self.keys.len()).map(Keys::single);
        let foreign_keys = own_keys.fold(input.keys, Keys::without);
        if foreign_keys != Keys::NONE || input.axes[self.axes.len()..].iter().any(|&it| it != 0) {
            return Err(format!("{} has no such key or axis", self.title));
        }
        for (axis, value) in self.axes.iter().zip(input.axes) {
            axis.checked(value.into())?;
        }
        input.timing.checked().map(drop)
    }

    /// The keys and axes of an input, as `paint` takes them.
    pub(crate) fn controls(&self, input: &Input) -> Vec<String> {
        let keys = self.key_names(input.keys).into_iter().map(String::from);
        let axes = self
            .axes
            .iter()
            .zip(input.axes)
            .filter(|(_, value)| *value != 0);
        keys.chain(axes.map(|(axis, value)| format!("{}={value}", axis.name)))
            .collect()
    }

    /// The names of the given keys, in table order.
    pub fn key_names(&self, keys: Keys) -> Vec<&'static str> {
        let held = |(index, _): &(usize, &KeySpec)| keys.contains(Keys::single(*index));
        let specs = self.keys.iter().enumerate();
        specs.filter(held).map(|(_, key)| key.name).collect()
    }
}

/// An instrument that the user places in a level, such as a ray.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its probes, made afresh from a state. They belong to no update, so they follow an edit at once.
    pub probes: fn(&dyn World) -> Vec<Probe>,
    /// What it can do with a point of the level.
    pub edits_for_point: fn(&dyn World, Vec3) -> Vec<MenuEdit>,
}

/// An edit, after its entry in a menu.
type MenuEdit = (&'static str, Edit);

/// A key that an engine reads.
#[derive(Debug)]
pub struct KeySpec {
    /// The name used by `hold` and in recordings.
    pub name: &'static str,
    /// What holding it does.
    pub description: &'static str,
    /// The keyboard control that holds it.
    pub(crate) control: Control,
}

impl KeySpec {
    pub(crate) const fn new(
        name: &'static str,
        control: Control,
        description: &'static str,
    ) -> Self {
        Self {
            name,
            description,
            control,
        }
    }
}

/// An integer input such as a throttle.
#[derive(Debug)]
pub struct AxisSpec {
    /// The name used by `axis` and in recordings.
    pub name: &'static str,
    /// What it does.
    pub description: &'static str,
    /// The value ranges from `-limit` to `limit`.
    pub limit: i16,
    /// The keyboard controls that push it to `-limit` and to `limit`.
    pub(crate) controls: [Control; 2],
}

impl AxisSpec {
    fn checked(&self, value: i64) -> Result<i16, String> {
        let Self { name, limit, .. } = *self;
        let fitting = value
            .try_into()
            .ok()
            .filter(|it| (-limit..=limit).contains(it));
        fitting.ok_or_else(|| format!("{name} {value} is out of range (-{limit} to {limit})"))
    }
}

/// A place on the keyboard, shared by all games so that bindings are made once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Control {
    /// Away from the viewer.
    Up,
    /// Toward the viewer.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// Jump.
    Jump,
    /// Walk instead of running.
    Walk,
    /// Use or attack.
    Action,
    /// Look or defend.
    Look,
    /// Draw or sheathe.
    Weapon,
    /// Use what is carried.
    Use,
    /// Select one of the places in which things are carried, from 1.
    Place(u8),
}

/// A state-changing command of one engine, recorded as an edit.
#[derive(Debug)]
#[non_exhaustive]
pub struct CommandSpec {
    /// The lower-case name.
    pub name: &'static str,
    /// The arguments, as help shows them.
    pub arguments: &'static str,
    /// What it does.
    pub description: &'static str,
}

/// Where the camera starts. Distances are in the engine's drawing units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraStyle {
    /// Behind the player, turning with him.
    Chase {
        /// How far behind.
        distance: f32,
    },
    /// Following the player from a fixed direction, for games whose keys name world axes.
    Fixed {
        /// The direction of view, in the engine's coordinates.
        look_along: Vec3,
        /// How far away.
        distance: f32,
    },
}
