//! Locks between processes, as files that are there only while they are held.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use same_file::Handle;

/// The system frees it however the program ends, and the next holder removes a file that was left.
pub struct Lock {
    path: PathBuf,
    file: Handle,
    is_exclusive: bool,
}

impl Lock {
    /// Fails with [`ErrorKind::WouldBlock`] if another holder outlasts the patience.
    pub fn take(path: PathBuf, patience: Duration) -> io::Result<Self> {
        let start = Instant::now();
        loop {
            let error = match Self::attempt(path.clone()) {
                Ok(lock) => return Ok(lock),
                Err(error) => error,
            };
            // Windows denies access to a file that its last holder is still deleting.
            let may_pass = error.kind() == ErrorKind::WouldBlock
                || (cfg!(windows) && error.kind() == ErrorKind::PermissionDenied);
            if !may_pass || start.elapsed() >= patience {
                return Err(error);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// False on a drive that has no locks, where work is better saved without one.
    pub fn is_exclusive(&self) -> bool {
        self.is_exclusive
    }

    fn attempt(path: PathBuf) -> io::Result<Self> {
        // Windows cannot lock a file that is open only for appending.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(&path)?;
        let is_exclusive = match file.try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => return Err(ErrorKind::WouldBlock.into()),
            Err(TryLockError::Error(_)) => false,
        };
        let file = Handle::from_file(file)?;
        // The last holder may have removed it after it was opened here, and then it excludes nobody.
        if !Handle::from_path(&path).is_ok_and(|named| named == file) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(Self {
            path,
            file,
            is_exclusive,
        })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One with contents is somebody's own file that happens to have the name.
        if self.file.as_file().metadata().is_ok_and(|it| it.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
