//! Notices when something else has changed the files of a session.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::Session;

/// When a file was last written and how long it is, to notice a change by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FileState {
    /// Nanoseconds since 1970.
    written: u64,
    bytes: u64,
}

impl FileState {
    pub(in crate::timeline) fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let written = metadata.modified().ok()?.duration_since(UNIX_EPOCH);
        Some(Self {
            written: written.unwrap_or_default().as_nanos() as u64,
            bytes: metadata.len(),
        })
    }
}

impl Session {
    /// The files that the scene was made from. An install has none to watch.
    #[doc(hidden)]
    pub fn scene_files(&self) -> Vec<PathBuf> {
        let files = self.recording().scene.files(self.timeline.scene());
        files.cloned().collect()
    }
}
