//! Tells what a path or a text is, and refuses versions that are too new.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{file, names};
use crate::engine::{FileError, Game, Importer, SnapshotReader, SourceFile};
use crate::registry::{self, BuiltIn};

/// The newest version of the scene formats.
const SCENE_VERSION: u32 = 2;
/// The newest version of the sweep format.
pub(in crate::timeline) const SWEEP_VERSION: u32 = 2;

/// Names the install to use for a recording whose own is not on this machine.
pub(super) const INSTALL_VARIABLE: &str = "STRIDESCOPE_INSTALL";

pub(in crate::timeline) const NOT_OURS: &str =
    "this is not a Stridescope scene, recording or trace";

/// What a path leads to, as far as can be told without reading it.
pub(crate) enum Kind {
    BuiltIn(&'static BuiltIn),
    Folder,
    Mesh(&'static Importer),
    /// A file of the machine that a game's original ran on.
    Snapshot(SnapshotReader),
    /// A trace in rows, with the delimiter of their cells. JSON Lines has none.
    Table(Option<u8>),
    /// Only its text can tell: see [`format_of`].
    Text,
}

impl Kind {
    pub fn of(path: &Path) -> Self {
        match names::look_up(path) {
            Some(built_in) => Self::BuiltIn(built_in),
            None if path.is_dir() => Self::Folder,
            None => Self::by_extension(path),
        }
    }

    /// What a file of this name would be, whether or not there is one.
    pub fn by_extension(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str().unwrap_or_default() {
            "csv" => Self::Table(Some(b',')),
            "tsv" => Self::Table(Some(b'\t')),
            "jsonl" | "ndjson" => Self::Table(None),
            other if let Some(reader) = snapshot_reader(other) => Self::Snapshot(reader),
            other => importers()
                .find(|importer| importer.mesh_extensions.contains(&other))
                .map_or(Self::Text, Self::Mesh),
        }
    }
}

/// Whether a path is named as a mesh is.
pub(crate) fn is_mesh(path: &Path) -> bool {
    matches!(Kind::by_extension(path), Kind::Mesh(_))
}

/// Whether a path is named as a trace or a recording usually is.
pub(crate) fn is_text(path: &Path) -> bool {
    let ends_in = |it: &&str| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(it))
    };
    matches!(Kind::by_extension(path), Kind::Table(_))
        || ["log", "json", "ron", "txt"].iter().any(ends_in)
}

fn snapshot_reader(extension: &str) -> Option<SnapshotReader> {
    let mut readers = registry::GAMES.iter().filter_map(|game| game.snapshots);
    readers.find(|it| it.extensions.contains(&extension))
}

fn importers() -> impl Iterator<Item = &'static Importer> {
    registry::GAMES
        .iter()
        .filter_map(|game| game.importer.as_ref())
}

/// The importer of the install at or in a folder, and its root.
pub(in crate::timeline) fn install_at(
    folder: &Path,
) -> Result<(&'static Importer, PathBuf), FileError> {
    let found = importers().find_map(|importer| Some((importer, (importer.find_install)(folder)?)));
    found.ok_or_else(|| {
        let signs: Vec<_> = importers().map(|importer| importer.install_sign).collect();
        let cause = match folder.is_dir() {
            true => format!(
                "this folder is not a game's install; open {}",
                signs.join(", or ")
            ),
            false => format!("no such folder; set {INSTALL_VARIABLE} to where the game is now"),
        };
        FileError::new(folder.display().to_string(), cause)
    })
}

/// The roots of the installs at or in the folders above a file.
pub(in crate::timeline) fn installs_around(file: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = file.ancestors().skip(1);
    folders.filter_map(|folder| Some(install_at(folder).ok()?.1))
}

/// The `format` of an exploration, which is JSON as only we write it.
pub(in crate::timeline) const EXPLORATION: &str = "exploration";

/// What a text holds.
pub(in crate::timeline) enum Format {
    Scene(&'static Game),
    Recording,
    Sweep,
    Trace,
}

/// The fields that every RON file of ours has.
#[derive(Deserialize)]
pub(crate) struct Header {
    pub format: Option<String>,
    pub version: Option<u32>,
    pub engine: Option<String>,
}

impl Header {
    /// Refuses a file from a later release, the rest of which may be anything.
    pub fn check(&self, source: &SourceFile, kind: &str, newest: u32) -> Result<(), FileError> {
        let checked = check_version(kind, self.version.unwrap_or(0), newest);
        checked.map_err(|cause| source.error_near("version:", cause))
    }
}

pub(in crate::timeline) fn format_of(source: &SourceFile) -> Result<Format, FileError> {
    let mut lines = source.text.lines().map(str::trim_start);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with("//"));
    match first.and_then(|line| line.chars().next()) {
        Some('{')
            if source
                .text
                .starts_with(&format!(r#"{{"format":"{EXPLORATION}""#)) =>
        {
            let cause =
                "an exploration holds no scene; give it to `stridescope explore LEVEL --merge`";
            return Err(source.error(cause));
        }
        Some('{') => return Ok(Format::Trace),
        None | Some('(' | '/') => {}
        Some('#') if source.text.contains("#![") => {}
        Some(_) => return Err(source.error(NOT_OURS)),
    }
    let header: Header = source.parse_ron()?;
    let kind = header.format.as_deref().unwrap_or("").to_ascii_lowercase();
    let newest = match kind.as_str() {
        "scene" => SCENE_VERSION,
        "recording" => file::VERSION,
        "sweep" => SWEEP_VERSION,
        _ => {
            let cause =
                format!("{NOT_OURS} (`format` must be \"scene\", \"recording\" or \"sweep\")");
            return Err(source.error_near("format:", cause));
        }
    };
    if header.version.unwrap_or(0) == 0 {
        return Err(source.error(format!("a {kind} needs `version: {newest}`")));
    }
    header.check(source, &kind, newest)?;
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

/// What `header` makes of the line that begins a trace in rows, given its offset and its index.
/// There is none in a text that is for [`format_of`]. Any other text is refused, for its `lack`.
pub(in crate::timeline) fn table_in<T>(
    source: &SourceFile,
    lack: &str,
    header: impl Fn(usize, usize, &str) -> Option<T>,
) -> Result<Option<T>, FileError> {
    const MAX_TITLE_LINES: usize = 100;
    let (lines, mut start) = (source.text.split_inclusive('\n'), 0);
    for (index, line) in lines.clone().take(MAX_TITLE_LINES).enumerate() {
        let table = header(start, index, line);
        // The later lines of one of our own files could pass for a header.
        let opens_ron = line.trim() == "(" || line.contains("format:") && line.contains('"');
        if table.is_some() || opens_ron {
            return Ok(table);
        }
        start += line.len();
    }
    let mut filled = lines.map(str::trim).filter(|line| !line.is_empty());
    let is_json =
        |line: &str| serde_json::from_str::<IgnoredAny>(line.trim_end_matches(',')).is_ok();
    match (filled.next(), filled.next().is_some()) {
        (None, _) => Ok(None),
        (Some(first), has_more)
            if first.starts_with(['{', '(', '/']) && !(has_more && is_json(first)) =>
        {
            Ok(None)
        }
        _ => Err(source.error(format!("{NOT_OURS}: {lack}"))),
    }
}

/// Refuses a file of any kind that is from a later release.
pub(crate) fn check_version(kind: &str, version: u32, newest: u32) -> Result<(), String> {
    if version <= newest {
        return Ok(());
    }
    Err(format!(
        "this {kind} has format version {version}, from a newer Stridescope; \
         this one reads up to version {newest}"
    ))
}
