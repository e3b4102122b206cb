//! The file that some work came from, and how to tell whether that has changed since.

use std::hash::Hasher;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use crate::engine::SourceFile;

/// The work that an autosave stands in for.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::timeline) struct Origin {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<OriginFile>,
    /// Tells whether that file has been saved again since, with work that this lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_digest: Option<u64>,
    /// What version 1 tells that by.
    #[serde(default, skip_serializing)]
    pub file_state: Option<FileState>,
}

impl Origin {
    /// The digest of the text that the work began from, if that is known.
    pub fn digest(&self) -> Option<u64> {
        self.file_digest.or_else(|| {
            let file = &self.file.as_ref()?.0;
            let text = SourceFile::read(file).ok()?.text;
            let (now, then) = (file.metadata().ok()?, self.file_state?);
            let written = now.modified().ok()?.duration_since(UNIX_EPOCH);
            let written = written.unwrap_or_default().as_nanos() as u64;
            ((written, now.len()) == (then.written, then.bytes)).then(|| text_digest(&text))
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::timeline) struct OriginFile(
    #[serde(with = "crate::timeline::recording::paths")] pub PathBuf,
);

/// When a file was last written and how long it is, to notice a change by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FileState {
    /// Nanoseconds since 1970.
    written: u64,
    bytes: u64,
}

/// Tells a file's text from any other, whatever its time and length.
pub(in crate::timeline) fn text_digest(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}
