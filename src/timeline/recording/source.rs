//! Loads the scene that a recording refers to.

use std::path::{Path, PathBuf};

use super::header::{Format, format_of};
use super::{Recording, SceneRef};
use crate::engine::{Choices, FileError, Importer, MeshOptions, SourceFile, World};
use crate::registry;
use crate::timeline::job::Progress;
use crate::timeline::paths::absolute;
use crate::timeline::session::Session;

/// Names the install to use for a recording whose own is not on this machine.
const INSTALL_VARIABLE: &str = "STRIDESCOPE_INSTALL";

fn importers() -> impl Iterator<Item = &'static Importer> {
    registry::GAMES
        .iter()
        .filter_map(|game| game.importer.as_ref())
}

/// Whether a path is named as a mesh is.
pub fn is_mesh(path: &Path) -> bool {
    mesh_importer(path).is_some()
}

fn mesh_importer(path: &Path) -> Option<&'static Importer> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    importers().find(|importer| importer.mesh_extensions.contains(&extension.as_str()))
}

/// The importer of the install at or in a folder, and its root.
fn install_at(folder: &Path) -> Result<(&'static Importer, PathBuf), FileError> {
    let found = importers().find_map(|importer| Some((importer, (importer.find_install)(folder)?)));
    found.ok_or_else(|| {
        let signs: Vec<_> = importers().map(|importer| importer.install_sign).collect();
        let cause = match folder.is_dir() {
            true => format!(
                "this folder is not a game's install; open {}",
                signs.join(", or ")
            ),
            false => format!("no such folder; set {INSTALL_VARIABLE} to where the game is now"),
        };
        FileError::new(folder.display().to_string(), cause)
    })
}

/// Whether a folder opens as an install.
pub(in crate::timeline) fn is_install(folder: &Path) -> bool {
    install_at(folder).is_ok()
}

/// The roots of the installs at or in the folders above a file.
pub(in crate::timeline) fn installs_around(file: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = file.ancestors().skip(1);
    folders.filter_map(|folder| Some(install_at(folder).ok()?.1))
}

impl SceneRef {
    /// How to refer to a path that is a folder or a mesh; none for anything else.
    pub(in crate::timeline) fn imported(
        path: &Path,
        options: MeshOptions,
    ) -> Result<Option<Self>, FileError> {
        if path.is_dir() {
            return Ok(Some(Self::Install(absolute(&install_at(path)?.1))));
        }
        Ok(mesh_importer(path).map(|_| Self::Mesh(absolute(path), options)))
    }

    /// Makes the paths of a recording in `folder` absolute, and finds an install that has moved.
    pub(in crate::timeline) fn resolve(&mut self, folder: Option<&Path>) {
        if let (Self::File(path) | Self::Mesh(path, _) | Self::Install(path), Some(folder)) =
            (&mut *self, folder)
        {
            *path = absolute(&folder.join(&path));
        }
        if let Self::Install(path) = self
            && install_at(path).is_err()
            && let Some(other) = std::env::var_os(INSTALL_VARIABLE)
        {
            let other = PathBuf::from(other);
            *path = absolute(&install_at(&other).map_or(other, |(_, root)| root));
        }
    }

    /// The choices that a file of this format version means without stating them.
    pub(in crate::timeline) fn implied_choices(&self, version: u32) -> Choices {
        match self {
            Self::Mesh(..) if version == 1 => Choices::of_version_1(),
            _ => Choices::default(),
        }
    }

    /// Reads the scene. `user` is the name of what refers to it.
    pub(in crate::timeline) fn load(
        &self,
        choices: &Choices,
        user: &str,
        progress: &Progress,
    ) -> Result<Box<dyn World>, FileError> {
        let source = match self {
            Self::BuiltIn(name) => registry::built_in(name)
                .map(|built_in| SourceFile::new(built_in.name, built_in.text))
                .ok_or_else(|| FileError::new(name, "there is no built-in scene of this name"))?,
            Self::File(path) => SourceFile::read(path)?,
            Self::Inline(text) => SourceFile::new(format!("the scene in {user}"), text),
            Self::Mesh(path, options) => {
                let unknown =
                    || FileError::new(path.display().to_string(), "no engine reads such a mesh");
                return (mesh_importer(path).ok_or_else(unknown)?.load_mesh)(
                    path, *options, choices,
                );
            }
            Self::Install(path) => {
                let (importer, root) = install_at(path)?;
                return (importer.load_install)(&root, progress);
            }
        };
        match format_of(&source)? {
            Format::Scene(game) => (game.load_scene)(&source, choices),
            _ => Err(source.error("this is not a scene")),
        }
    }
}

/// All of a recording that decides what scene is loaded.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub scene: SceneRef,
    pub choices: Choices,
}

impl Source {
    pub fn of(recording: &Recording) -> Self {
        Self {
            scene: recording.scene.clone(),
            choices: recording.choices.clone(),
        }
    }

    /// Reads the scene. `user` is the name of what refers to it.
    pub fn load(&self, user: &str, progress: &Progress) -> Result<Box<dyn World>, FileError> {
        self.scene.load(&self.choices, user, progress)
    }
}

impl Session {
    /// What a reload reads. The start is found afresh while nothing depends on it.
    pub(crate) fn source(&self) -> Source {
        let mut source = Source::of(self.recording());
        let branches = self.recording().branches();
        if self.file().is_none() && branches.iter().all(|branch| branch.last_frame() == 0) {
            source.choices.forget_places();
        }
        source
    }

    /// Reads the scene again. If that fails, nothing changes.
    pub fn reload(&mut self) -> Result<(), FileError> {
        let source = self.source();
        let scene = source.load(self.name(), &Progress::default())?;
        self.replace_scene(source, scene)
    }
}
