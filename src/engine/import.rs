//! Levels that are not scene files: a game's own folder, a snapshot of its machine, or a mesh.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Choices, FileError, World};
use crate::system::job::Progress;

type Loaded = Result<Box<dyn World>, FileError>;

/// How an engine reads levels that other programs made.
#[derive(Clone, Copy, Debug)]
pub struct Importer {
    /// The lower-case extensions of the meshes that it reads.
    pub mesh_extensions: &'static [&'static str],
    /// Makes a level of a mesh, with a player in it.
    pub load_mesh: fn(&Path, MeshOptions, &Choices) -> Loaded,
    /// What tells an install of the game from other folders, such as "a folder with GAME.INI".
    pub install_sign: &'static str,
    /// The root of the install that a folder is or holds.
    pub find_install: fn(&Path) -> Option<PathBuf>,
    /// Reads the install at a root, and writes nothing there.
    pub load_install: fn(&Path, &Progress) -> Loaded,
}

/// How an engine reads the memory of the machine that its original ran on.
#[derive(Clone, Copy, Debug)]
pub struct SnapshotReader {
    /// The lower-case extensions of that machine's files, with those that it can only refuse by name.
    pub extensions: &'static [&'static str],
    pub load: fn(&Path) -> Loaded,
}

/// How to read a mesh's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MeshOptions {
    /// The metres in one of its units.
    pub scale: f64,
    /// Its axis that points up.
    pub up: UpAxis,
}

impl Default for MeshOptions {
    fn default() -> Self {
        let up = UpAxis::Y;
        Self { scale: 1.0, up }
    }
}

/// The axis of a right-handed mesh that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum UpAxis {
    /// As glTF has it, and OBJ unless its exporter was told otherwise.
    #[default]
    #[serde(alias = "y")]
    Y,
    /// As Blender shows it.
    #[serde(alias = "z")]
    Z,
}
