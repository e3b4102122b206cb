//! Paths as people type them and as recordings hold them.

use std::path::{Path, PathBuf};

/// A path that no shell has seen, with the home folder in place of a leading `~`.
pub(crate) fn expand_home(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

pub(super) fn short_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

pub(super) fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A path relative to `folder` with forward slashes, so that both can move together to any system.
pub(super) fn portable_path(path: &Path, folder: &Path) -> PathBuf {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let relative = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    let text = relative.to_string_lossy();
    text.replace(std::path::MAIN_SEPARATOR, "/").into()
}
