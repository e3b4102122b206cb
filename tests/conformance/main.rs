//! The engines against results recorded outside this project.
//!
//! The vectors are not in the repository, so these tests are ignored by default:
//! `STRIDESCOPE_VECTORS=FOLDER cargo test --test conformance -- --ignored --nocapture`.

#![allow(clippy::unwrap_used, reason = "helpers of tests may panic too")]

mod earthsiege;
mod fairlight;
mod fairlight_world;
mod redguard;

use std::path::PathBuf;

/// The folder that `STRIDESCOPE_VECTORS` names.
fn vectors_folder() -> PathBuf {
    let folder = std::env::var_os("STRIDESCOPE_VECTORS");
    let folder =
        PathBuf::from(folder.expect("STRIDESCOPE_VECTORS should name the vectors' folder"));
    assert!(folder.is_dir(), "{} is not a folder", folder.display());
    folder
}
