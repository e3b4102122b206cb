//! Paths as people type them and as recordings hold them.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::Visitor;
use serde::ser::Error;
use serde::{Deserializer, Serializer};

/// A path that no shell has seen, with the home folder in place of a leading `~`.
pub(crate) fn expand_home(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}

pub(in crate::timeline) fn short_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

pub(in crate::timeline) fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A path relative to `folder` with forward slashes, so that both can move together to any system.
pub(in crate::timeline) fn portable_path(path: &Path, folder: &Path) -> PathBuf {
    let folder = absolute(folder);
    let relative = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    match relative.to_str() {
        Some(text) => text.replace(std::path::MAIN_SEPARATOR, "/").into(),
        None => relative,
    }
}

/// Writes a path as a string, or as a byte string if it is not UTF-8.
pub(in crate::timeline) fn serialize<S: Serializer>(
    path: &Path,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match path.to_str() {
        Some(text) => serializer.serialize_str(text),
        None if cfg!(unix) => serializer.serialize_bytes(path.as_os_str().as_encoded_bytes()),
        None => Err(S::Error::custom(format!(
            "{} is not valid Unicode; rename it",
            path.display()
        ))),
    }
}

/// Reads what [`serialize`] writes.
pub(in crate::timeline) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<PathBuf, D::Error> {
    deserializer.deserialize_any(PathVisitor)
}

struct PathVisitor;

impl Visitor<'_> for PathVisitor {
    type Value = PathBuf;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path in quotes")
    }

    fn visit_str<E>(self, text: &str) -> Result<PathBuf, E> {
        Ok(text.into())
    }

    #[cfg(unix)]
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<PathBuf, E> {
        use std::os::unix::ffi::OsStrExt;
        Ok(std::ffi::OsStr::from_bytes(bytes).into())
    }
}
