//! `stridescope [PATH]`: the window.

use std::path::Path;

use stridescope::timeline::Session;

use super::Status;

#[cfg(feature = "gui")]
pub fn open(path: &Path) -> anyhow::Result<Status> {
    stridescope::ui::run(Session::open(path)?)?;
    Ok(Status::Success)
}

#[cfg(not(feature = "gui"))]
pub fn open(path: &Path) -> anyhow::Result<Status> {
    Session::open(path)?;
    anyhow::bail!(
        "this build has no window (it lacks the `gui` feature); \
         `stridescope run {}` gives the console",
        path.display()
    )
}
