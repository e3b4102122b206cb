//! `stridescope [PATH]`: the window.

use std::path::Path;

use super::Status;
use crate::timeline::Document;

#[cfg(feature = "gui")]
pub fn open(document: Document, _: &Path) -> anyhow::Result<Status> {
    crate::ui::run(document)?;
    Ok(Status::Success)
}

#[cfg(not(feature = "gui"))]
pub fn open(_: Document, path: &Path) -> anyhow::Result<Status> {
    anyhow::bail!(
        "this build has no window (it lacks the `gui` feature); \
         `stridescope run {}` gives the console",
        path.display()
    )
}
