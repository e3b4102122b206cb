//! The side files of autosaves, and finding them again after a crash.
//!
//! Each running program has one side file in a shared folder, and holds a lock on a second file
//! beside it. The system frees the lock however the program ends, so a side file whose lock is free
//! was left behind.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::system::lock::Lock;

const PREFIX: &str = "stridescope-work-";
const SIDE_EXTENSION: &str = "autosave";
const LOCK_EXTENSION: &str = "lock";

/// A side file, locked so that no other running program offers to recover it.
pub struct Leftover {
    path: PathBuf,
    _lock: Lock,
}

impl Leftover {
    /// The side files in a folder that no running program holds, the newest first.
    pub fn find(folder: &Path) -> Vec<Self> {
        let paths = folder.read_dir().into_iter().flatten().flatten();
        let paths = paths.map(|entry| entry.path());
        let is_side = |path: &PathBuf| path.extension().is_some_and(|e| e == SIDE_EXTENSION);
        let (sides, others): (Vec<_>, Vec<_>) = paths.partition(is_side);
        // A program that was killed before its first write has left only its lock.
        for lock in others.into_iter().filter(|path| is_own_lock(path)) {
            let _ = Lock::take(lock, Duration::ZERO);
        }
        let claim = |path| Self::claim(path, Duration::ZERO).ok();
        let mut found: Vec<_> = sides.into_iter().filter_map(claim).collect();
        found.sort_by_key(Self::age);
        found
    }

    /// The file. It opens like any recording, as unsaved work on what it was a copy of.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How long ago it was written.
    pub fn age(&self) -> Duration {
        let written = self.path.metadata().and_then(|file| file.modified());
        let age = written.map(|time| SystemTime::now().duration_since(time));
        age.ok().and_then(Result::ok).unwrap_or_default()
    }

    /// Deletes it. One that cannot be deleted is only offered again.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
    }

    pub(super) fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let suffix = format!(".{LOCK_EXTENSION}");
        let mut name = tempfile::Builder::new();
        let (_, lock) = name
            .prefix(PREFIX)
            .suffix(&suffix)
            .tempfile_in(folder)?
            .keep()?;
        // Another program's `find` may be holding it for a moment.
        Self::claim(lock.with_extension(SIDE_EXTENSION), Duration::from_secs(1))
    }

    fn claim(path: PathBuf, patience: Duration) -> io::Result<Self> {
        let lock = Lock::take(path.with_extension(LOCK_EXTENSION), patience)?;
        Ok(Self { path, _lock: lock })
    }
}

fn is_own_lock(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(PREFIX) && path.extension().is_some_and(|e| e == LOCK_EXTENSION)
}
