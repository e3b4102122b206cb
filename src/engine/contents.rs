//! What loading a scene found.

use std::path::PathBuf;
use std::sync::LazyLock;

use super::{Edit, KeptMarker, Sides, Solids, StartRule, counted};

/// The table of contents of a scene, a mesh or an install.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Contents {
    /// What was read, in a few words.
    pub about: String,
    /// Why results can differ from the game's, if the data is not what the engine was made for.
    pub approximate: Option<String>,
    /// What is amiss in the whole, each as a sentence without a full stop.
    pub warnings: Vec<String>,
    /// The files that the scene includes. A change to one calls for a reload.
    pub files: Vec<PathBuf>,
    /// Its levels, if the engine has several.
    pub levels: Vec<LevelInfo>,
    /// What was made of its meshes, if it has any.
    pub mesh: Option<MeshReport>,
    /// What a level is called, if it is not a world.
    pub(crate) level_noun: Option<&'static str>,
}

impl Contents {
    pub(crate) fn level_noun(&self) -> &'static str {
        self.level_noun.unwrap_or("world")
    }

    /// Whether doors lead from level to level.
    pub(crate) fn has_exits(&self) -> bool {
        self.levels.iter().any(|it| !it.exits.is_empty())
    }

    /// The contents of a scene that has nothing to tell.
    pub(crate) fn none() -> &'static Self {
        static NONE: LazyLock<Contents> = LazyLock::new(Contents::default);
        &NONE
    }

    /// Every warning and failure, those of a level after its name.
    pub fn all_warnings(&self) -> impl Iterator<Item = String> {
        let approximate = self
            .approximate
            .iter()
            .map(|reason| format!("approximate: {reason}"));
        let of_levels = self.levels.iter().flat_map(|level| {
            let texts = level.failure.iter().chain(&level.warnings);
            texts.map(|text| format!("{}: {text}", level.name))
        });
        approximate
            .chain(self.warnings.iter().cloned())
            .chain(of_levels)
    }

    /// How many warnings there are in all, with one for each level that did not load.
    pub(crate) fn warning_count(&self) -> usize {
        let of_level =
            |level: &LevelInfo| level.warnings.len() + usize::from(level.failure.is_some());
        self.warnings.len() + self.levels.iter().map(of_level).sum::<usize>()
    }
}

/// One level among several.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LevelInfo {
    /// Its name, such as "world 1 ISLAND".
    pub name: String,
    /// How many it has of each sort of thing, by the singular noun.
    pub counts: Vec<(&'static str, usize)>,
    /// What is amiss in it.
    pub warnings: Vec<String>,
    /// Why it did not load, if it did not.
    pub failure: Option<String>,
    /// The places where the player can enter.
    pub entrances: Vec<Entrance>,
    /// The parts of its name that tell it by themselves.
    pub(crate) short_names: Vec<String>,
    /// Its name on a map, in a few letters.
    pub(crate) label: String,
    /// An expression that holds while he is in it.
    pub(crate) condition: Option<String>,
    pub(crate) exits: Vec<Exit>,
    /// The names of the keys that lay in it when it was loaded.
    pub(crate) keys: Vec<String>,
}

/// A door of a level.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    /// The level that it leads to. There is none if it ends the game.
    pub to: Option<usize>,
    /// The name of where it leads.
    pub name: String,
    /// The unit vector that leads through it.
    pub way: glam::Vec3,
    /// The name of its key.
    pub key: Option<String>,
}

impl LevelInfo {
    /// All that a user can call it.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.short_names)
    }

    /// Its locked doors and the keys that lay in it, each in a few words.
    pub(crate) fn locks_and_keys(&self) -> impl Iterator<Item = String> {
        let lock = |it: &Exit| {
            Some(format!(
                "the door to {} needs {}",
                it.name,
                it.key.as_ref()?
            ))
        };
        let keys = self.keys.iter().map(|it| format!("{it} starts here"));
        self.exits.iter().filter_map(lock).chain(keys)
    }

    /// Its counts in words, or why it did not load.
    pub(crate) fn summary(&self) -> String {
        if let Some(failure) = &self.failure {
            return format!("not loaded: {failure}");
        }
        let counted = |&(noun, count): &(_, usize)| counted(count, noun);
        let counts: Vec<_> = self.counts.iter().map(counted).collect();
        counts.join(", ")
    }
}

/// A place where the player can enter a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrance {
    /// The name of its marker.
    pub name: String,
    /// What takes him there from any level.
    pub edit: Edit,
}

/// What the import of a scene's meshes decided.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MeshReport {
    /// Each decision with its reason, as a sentence without a full stop.
    pub decisions: Vec<String>,
    /// Every object that has faces and is no marker, in the order of the files.
    pub objects: Vec<MeshObject>,
    /// The names of the surfaces that an object can be given.
    pub surfaces: Vec<String>,
    /// The rule that chose the solids of the first mesh.
    pub solids: Solids,
    /// The rule that finds the start in the first mesh.
    pub start: StartRule,
    /// The markers for a recording to keep, the start first.
    pub markers: Vec<KeptMarker>,
    /// Where the origin of a bare mesh was put, for a recording to keep.
    pub origin: Option<[i32; 3]>,
}

/// One object of a mesh, as it was imported.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshObject {
    /// Its name in the file.
    pub name: String,
    /// How many faces the file gives it.
    pub faces: usize,
    /// Whether it collides.
    pub solidity: Solidity,
    /// From which side its faces are met.
    pub sides: Sides,
    /// What its faces are made of, without those of no known surface.
    pub surfaces: Vec<String>,
    /// What looks wrong with it, such as "inside out".
    pub flaws: Vec<&'static str>,
}

impl MeshObject {
    /// All that is known of it but its name, such as "6 faces, solid, lava".
    pub fn summary(&self) -> String {
        let sides = match self.sides {
            Sides::Front => None,
            Sides::Flipped => Some("flipped"),
            Sides::Both => Some("two-sided"),
        };
        let (faces, solidity) = (counted(self.faces, "face"), self.solidity.to_string());
        let words = [faces.as_str(), &solidity].into_iter().chain(sides);
        let words = words.chain(self.surfaces.iter().map(String::as_str));
        let words: Vec<_> = words.chain(self.flaws.iter().copied()).collect();
        words.join(", ")
    }
}

/// Whether an object collides, or why it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Solidity {
    /// It collides.
    Solid,
    /// Some of it collides, and some has a name or a material that does not.
    Partly,
    /// The user said that it does not.
    Chosen,
    /// It is a trigger, skip or hint brush.
    ToolBrush,
    /// Its name or a parent's says that a game does not import it as geometry.
    Helper,
    /// The file names its collision meshes, and this is not one.
    Visual,
    /// It does not fit on the map, and is not even drawn.
    Backdrop,
}

impl Solidity {
    /// Whether any of the object collides.
    pub fn collides(self) -> bool {
        matches!(self, Self::Solid | Self::Partly)
    }
}

impl std::fmt::Display for Solidity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Solid => "solid",
            Self::Partly => "solid in part, going by its materials and nodes",
            Self::Chosen => "not solid, by your choice",
            Self::ToolBrush => "not solid, as a trigger, skip or hint brush",
            Self::Helper => "not solid, as named -noimp, -navmesh or -occonly",
            Self::Visual => "not solid, as the file names other objects for collision",
            Self::Backdrop => "left out, as a backdrop that does not fit the map",
        })
    }
}
