//! The side files of autosaves, and finding them again after a crash.
//!
//! Each running program has one side file in a shared folder, and holds a lock on a second file
//! beside it. The system frees the lock however the program ends, so a side file whose lock is free
//! was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const SIDE_EXTENSION: &str = "autosave";
const LOCK_EXTENSION: &str = "lock";

/// A side file, locked so that no other running program offers to recover it.
pub struct Leftover {
    path: PathBuf,
    lock: File,
}

impl Leftover {
    /// The side files in a folder that no running program holds, the newest first.
    pub fn find(folder: &Path) -> Vec<Self> {
        let paths = folder.read_dir().into_iter().flatten().flatten();
        let paths = paths.map(|entry| entry.path());
        let sides = paths.filter(|path| path.extension().is_some_and(|e| e == SIDE_EXTENSION));
        let mut found: Vec<_> = sides.filter_map(|path| Self::claim(path).ok()).collect();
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
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension(LOCK_EXTENSION));
    }

    pub(super) fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let suffix = format!(".{LOCK_EXTENSION}");
        let mut name = tempfile::Builder::new();
        let (_, lock) = name
            .prefix("work-")
            .suffix(&suffix)
            .tempfile_in(folder)?
            .keep()?;
        Self::claim(lock.with_extension(SIDE_EXTENSION))
    }

    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension(LOCK_EXTENSION))?;
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // Some network drives have no locks, and work is better saved without one.
            Ok(()) | Err(fs::TryLockError::Error(_)) => Ok(Self { path, lock }),
        }
    }
}
