//! Finds files as DOS did, whatever their letter case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::engine::{FileError, read_bytes};

/// The file that marks the data root.
pub const WORLD_LIST: &str = "WORLD.INI";
/// The largest file of the game has under 4 MiB.
const MOST_BYTES: u64 = 256 << 20;
/// How many folders are looked into for the data root.
const MOST_CHILDREN: usize = 64;

/// A folder's entries by their upper-case names. One that cannot be listed is empty.
#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    entries: BTreeMap<String, PathBuf>,
}

impl Folder {
    pub fn list(path: &Path) -> Self {
        let listed = path.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<_> = listed.map(|entry| entry.path()).collect();
        // Of names that differ only in case, the same one wins on every machine.
        paths.sort();
        let keyed = |path: PathBuf| {
            Some((
                path.file_name()?.to_string_lossy().to_ascii_uppercase(),
                path,
            ))
        };
        Self {
            path: path.to_owned(),
            entries: paths.into_iter().rev().filter_map(keyed).collect(),
        }
    }

    /// The data root: this folder, or one that it holds.
    pub fn data_root(path: &Path) -> Option<Self> {
        let folder = Self::list(path);
        if folder.entry(WORLD_LIST).is_some() {
            return Some(folder);
        }
        let children = folder.entries.values().filter(|path| path.is_dir());
        let usual = folder.entry("Redguard").into_iter();
        let mut roots = usual
            .chain(children.map(PathBuf::as_path).take(MOST_CHILDREN))
            .map(Self::list);
        roots.find(|child| child.entry(WORLD_LIST).is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn entry(&self, name: &str) -> Option<&Path> {
        self.entries
            .get(&name.to_ascii_uppercase())
            .map(PathBuf::as_path)
    }

    /// Follows a reference such as `MAPS\ISLand.WLD`. It cannot lead out of the folder.
    pub fn find(&self, reference: &str) -> Result<PathBuf, FileError> {
        let mut parts = reference
            .split(['\\', '/'])
            .filter(|part| !matches!(*part, "" | "."));
        let first = parts.next().and_then(|part| self.entry(part));
        let step = |path: PathBuf, part| Self::list(&path).entry(part).map(Path::to_owned);
        first
            .and_then(|first| parts.try_fold(first.to_owned(), step))
            .ok_or_else(|| {
                let path = self.path.join(reference.replace('\\', "/"));
                FileError::new(path.display().to_string(), "no such file")
            })
    }
}

/// A binary file of the install.
pub struct File {
    pub name: String,
    pub data: Vec<u8>,
}

impl File {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            name: path.display().to_string(),
            data: read_bytes(path, MOST_BYTES)?,
        })
    }
}
