//! The meshes in the folder that `STRIDESCOPE_LEVELS` names.

use std::path::Path;

use anyhow::{Context, Result};
use stridescope::engine::MeshOptions;
use stridescope::timeline::{self, Document};

/// Each with its file's name, in order of name.
pub fn open_all() -> Result<Vec<(String, Document)>> {
    let folder = std::env::var_os("STRIDESCOPE_LEVELS").context("STRIDESCOPE_LEVELS is not set")?;
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| {
        path.extension()
            .is_some_and(|it| it == "obj" || it == "glb" || it == "gltf")
    });
    paths.sort();
    paths.iter().map(|path| open(path)).collect()
}

fn open(path: &Path) -> Result<(String, Document)> {
    let is_trenchbroom = std::fs::read(path)?
        .windows(14)
        .any(|it| it == b"entity0_brush0");
    let options = MeshOptions {
        scale: if is_trenchbroom { 0.03125 } else { 1.0 },
        ..MeshOptions::default()
    };
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    Ok((name, timeline::open_with(path, options)?))
}
