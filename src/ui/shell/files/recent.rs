//! The files that were opened or saved last.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::engine::FileError;
use crate::timeline::Header;
use crate::ui::shell::settings::Settings;

const FILE: &str = "recent.ron";
const VERSION: u32 = 1;
const MAX_FILES: usize = 10;

#[derive(Serialize, Deserialize)]
struct Recent {
    version: u32,
    files: Vec<PathBuf>,
}

/// The newest first. The list is read each time, since other windows add to it too.
pub fn recent_files(settings: &Settings) -> Vec<PathBuf> {
    let source = settings.read_versioned(FILE, VERSION).ok().flatten();
    let recent = source.and_then(|source| source.parse_ron::<Recent>().ok());
    recent.map(|recent| recent.files).unwrap_or_default()
}

pub fn note(file: &Path, settings: &Settings) -> Result<(), FileError> {
    // A damaged list is begun again, but that of a newer program is left for it.
    let old = settings.read(FILE).ok().flatten();
    let is_newer = |header: Header| header.version > Some(VERSION);
    if old.is_some_and(|old| old.parse_ron().is_ok_and(is_newer)) {
        return Ok(());
    }
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let mut files = recent_files(settings);
    files.retain(|other| *other != file);
    files.insert(0, file);
    files.truncate(MAX_FILES);
    let version = VERSION;
    settings.write(FILE, &Recent { version, files })
}
