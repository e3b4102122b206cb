//! Tells a built-in name from a path.

use std::path::{Path, PathBuf};

use super::kind::install_at;
use crate::engine::FileError;
use crate::registry::{self, BuiltIn};

/// Before a name, it means the built-in one whatever files there are.
const PREFIX: &str = "builtin:";

/// The path that always opens the built-in scene, example or sweep of this name.
pub(crate) fn built_in_path(name: &str) -> PathBuf {
    format!("{PREFIX}{name}").into()
}

/// The built-in scene, example or sweep that a path could mean.
pub(in crate::timeline) fn look_up(path: &Path) -> Option<&'static BuiltIn> {
    let text = path.to_str()?;
    let name = text.strip_prefix(PREFIX).unwrap_or(text);
    registry::built_in(name).or(registry::sweep(name))
}

/// Refuses a built-in name that something in `folder` has too. A plain folder does not count, since
/// it could not be opened.
pub(in crate::timeline) fn check_unhidden(path: &Path, folder: &Path) -> Result<(), FileError> {
    let file = folder.join(path);
    if !(file.is_file() || (file.is_dir() && install_at(&file).is_ok())) {
        return Ok(());
    }
    let (name, kind) = (
        path.display(),
        if file.is_dir() { "folder" } else { "file" },
    );
    let cause = format!(
        "this is both a built-in name and a {kind}; \
         write `./{name}` for the {kind}, or `{PREFIX}{name}` for the built-in one"
    );
    Err(FileError::new(name.to_string(), cause))
}

/// What a name means in a file of `folder`, as a path that means the same anywhere.
pub(in crate::timeline) fn from_folder(
    name: &str,
    folder: Option<&Path>,
) -> Result<PathBuf, FileError> {
    let name = Path::new(name);
    let found = look_up(name);
    if let Some(folder) = folder.filter(|_| found.is_some()) {
        check_unhidden(name, folder)?;
    }
    let file = folder.unwrap_or(Path::new("")).join(name);
    Ok(match found {
        Some(built_in) => built_in_path(built_in.name),
        None if look_up(&file).is_some() => Path::new(".").join(file),
        None => file,
    })
}
