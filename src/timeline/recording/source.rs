//! Loads the scene that a recording refers to.

use std::path::{Path, PathBuf};

use super::kind::{Format, INSTALL_VARIABLE, Kind, format_of, install_at};
use super::{Recording, SceneRef};
use crate::engine::{Choices, FileError, SourceFile, World};
use crate::registry;
use crate::system::job::Progress;
use crate::timeline::recording::paths::absolute;

impl SceneRef {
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
        let source = match &self.scene {
            SceneRef::BuiltIn(name) => registry::built_in(name)
                .map(|built_in| SourceFile::new(built_in.name, built_in.text))
                .ok_or_else(|| FileError::new(name, "there is no built-in scene of this name"))?,
            SceneRef::File(path) => match Kind::by_extension(path) {
                Kind::Snapshot(reader) => return (reader.load)(path),
                _ => SourceFile::read(path)?,
            },
            SceneRef::Inline(text) => SourceFile::new(format!("the scene in {user}"), text),
            SceneRef::Mesh(path, options) => {
                let Kind::Mesh(importer) = Kind::by_extension(path) else {
                    let name = path.display().to_string();
                    return Err(FileError::new(name, "no engine reads such a mesh"));
                };
                return (importer.load_mesh)(path, *options, &self.choices);
            }
            SceneRef::Install(path) => {
                let (importer, root) = install_at(path)?;
                return (importer.load_install)(&root, progress);
            }
        };
        match format_of(&source)? {
            Format::Scene(game) => (game.load_scene)(&source, &self.choices),
            _ => Err(source.error("this is not a scene")),
        }
    }
}
