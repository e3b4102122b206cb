//! Tells what a file is by how it begins, and refuses versions that are too new.

use serde::Deserialize;

use super::file;
use crate::engine::{FileError, Game, SourceFile};
use crate::registry;
use crate::timeline::sweep;

/// The newest version of the scene formats.
const SCENE_VERSION: u32 = 2;

pub(in crate::timeline) const NOT_OURS: &str =
    "this is not a Stridescope scene, recording or trace";

pub(in crate::timeline) enum Format {
    Scene(&'static Game),
    Recording,
    Sweep,
    Trace,
}

/// The fields that every RON file of ours has.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
    engine: Option<String>,
}

pub(in crate::timeline) fn format_of(source: &SourceFile) -> Result<Format, FileError> {
    let mut lines = source.text.lines().map(str::trim_start);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with("//"));
    match first.and_then(|line| line.chars().next()) {
        None => return Err(source.error("the file is empty")),
        Some('{') => return Ok(Format::Trace),
        Some('(' | '/') => {}
        Some('#') if source.text.contains("#![") => {}
        Some(_) => return Err(source.error(NOT_OURS)),
    }
    let header: Header = source.parse_ron()?;
    let kind = header.format.unwrap_or_default().to_ascii_lowercase();
    let newest = match kind.as_str() {
        "scene" => SCENE_VERSION,
        "recording" => file::VERSION,
        "sweep" => sweep::VERSION,
        _ => {
            let cause =
                format!("{NOT_OURS} (`format` must be \"scene\", \"recording\" or \"sweep\")");
            return Err(source.error_near("format:", cause));
        }
    };
    match header.version {
        Some(version) if (1..=newest).contains(&version) => {}
        Some(version) if version > newest => {
            let cause = too_new(&kind, version, newest);
            return Err(source.error_near("version:", cause));
        }
        _ => return Err(source.error(format!("a {kind} needs `version: {newest}`"))),
    }
    if kind == "sweep" {
        return Ok(Format::Sweep);
    }
    if kind == "recording" {
        return Ok(Format::Recording);
    }
    let engine = header.engine.unwrap_or_default();
    registry::game(&engine).map(Format::Scene).ok_or_else(|| {
        let names: Vec<_> = registry::GAMES.iter().map(|game| game.name).collect();
        let cause = format!("`engine` must be one of: {}", names.join(", "));
        source.error_near("engine:", cause)
    })
}

/// The refusal of a file of any kind from a later release.
pub(crate) fn too_new(kind: &str, version: u32, newest: u32) -> String {
    format!(
        "this {kind} has format version {version}, from a newer Stridescope; \
         this one reads up to version {newest}"
    )
}
