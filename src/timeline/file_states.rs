//! Notices when something else has changed the files of a session.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::recording::SceneRef;
use super::session::Session;
use crate::engine::LoadError;

/// When some files were last written and how long they are, to notice a change by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileStates(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl FileStates {
    pub(super) fn of<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        let state = |path: &Path| {
            let metadata = path.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len()))
        };
        Self(paths.map(|path| (path.clone(), state(path))).collect())
    }

    /// The same files as they are now. Going by path, this follows an editor that replaces a file.
    pub fn again(&self) -> Self {
        Self::of(self.paths())
    }

    /// The files.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().map(|(path, _)| path)
    }
}

impl Session {
    /// Fails if another program or window has written [`Self::file`] since it was opened or saved.
    pub(crate) fn check_file_untouched(&self) -> Result<(), LoadError> {
        match self.file() {
            Some(file) if file.exists() && self.file_state != self.file_state.again() => {
                let cause = "not saved: something else has changed it since it was opened or saved";
                Err(LoadError::new(file.display().to_string(), cause))
            }
            _ => Ok(()),
        }
    }

    /// The files that the scene was made from, as they are now. An install has none to watch.
    pub(crate) fn scene_files(&self) -> FileStates {
        let own = match &self.recording().scene {
            SceneRef::File(path) | SceneRef::Mesh(path, _) => Some(path),
            _ => None,
        };
        let included = &self.timeline.scene().contents().files;
        FileStates::of(own.into_iter().chain(included))
    }
}
