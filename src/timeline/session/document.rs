//! What opening a name or a file gives.

use std::path::PathBuf;

use crate::engine::{Trace, World};
use crate::timeline::recording::Recording;
use crate::timeline::recording::evidence::Stamp;
use crate::timeline::replay::Timeline;
use crate::timeline::sweep::Plan;

/// What was opened.
pub struct Document {
    /// A short name for it.
    pub name: String,
    /// The file to save to, if it was a recording on disk.
    pub file: Option<PathBuf>,
    /// The scene, loaded.
    pub scene: Box<dyn World>,
    /// The recording, which is empty for a bare scene.
    pub recording: Recording,
    /// The plan, if it was a sweep. The rest is then what the sweep starts from.
    pub sweep: Option<Plan>,
    pub(crate) opened: Opened,
}

/// What a document was made from, with all that only this kind has.
pub(crate) enum Opened {
    /// A scene, a mesh or an install.
    Scene,
    /// What the original game did.
    Trace(Trace),
    Recording(Saved),
    /// Work that is not in [`Document::file`] yet.
    Autosave(Saved),
    /// A sweep, with the stamp of what it starts from.
    Sweep(Stamp),
}

/// What is known of a recording from when it was saved.
pub(crate) struct Saved {
    /// What the scene and the replay were like.
    pub stamp: Stamp,
    /// Of the text of [`Document::file`].
    pub file_digest: Option<u64>,
}

impl Opened {
    pub fn into_stamp(self) -> Stamp {
        match self {
            Self::Scene | Self::Trace(_) => Stamp::default(),
            Self::Recording(saved) | Self::Autosave(saved) => saved.stamp,
            Self::Sweep(stamp) => stamp,
        }
    }
}

impl Document {
    pub(super) fn new(
        name: String,
        scene: Box<dyn World>,
        recording: Recording,
        opened: Opened,
    ) -> Self {
        Self {
            name,
            file: None,
            scene,
            recording,
            sweep: None,
            opened,
        }
    }
}

impl From<Document> for Timeline {
    /// Unlike [`Timeline::new`], it holds the replay against the hashes that the file had.
    fn from(document: Document) -> Self {
        let mut timeline = Self::new(document.scene, document.recording);
        timeline.expect_stamp(document.opened.into_stamp());
        timeline
    }
}
