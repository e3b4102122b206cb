//! Keeps a sweep's table and map from replacing anything else.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Refuses an output that is one of the other files in use.
pub fn check_apart<'a>(
    output: &Path,
    others: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let place = |path: &Path| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    ensure!(
        others
            .into_iter()
            .all(|other| place(other) != place(output)),
        "{}: the sweep uses this file for something else; choose another name",
        output.display()
    );
    Ok(())
}

/// Refuses a map that would take the place of a file of another kind.
pub fn check_map(path: &Path) -> anyhow::Result<()> {
    if path.is_file() {
        let mut opening = Vec::new();
        let read = |file: File| {
            file.take(PNG_SIGNATURE.len() as u64)
                .read_to_end(&mut opening)
        };
        File::open(path)
            .and_then(read)
            .with_context(|| unwritable(path))?;
        ensure!(
            PNG_SIGNATURE.starts_with(&opening),
            "{}: it is not a PNG, and would be lost; choose another name",
            path.display()
        );
    }
    Ok(())
}

/// Keeps other sweeps away from a table. It locks a file beside it, as the table itself is replaced.
pub struct TableLock {
    path: PathBuf,
    _file: File,
}

impl TableLock {
    pub fn take(table: &Path) -> anyhow::Result<Self> {
        let path = table.with_added_extension("lock");
        let mut options = File::options();
        let file = options.create(true).append(true).open(&path);
        let file = file.with_context(|| unwritable(table))?;
        // A file system with no locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!(
                "{}: another sweep is writing it; give each shard a file of its own",
                table.display()
            );
        }
        Ok(Self { path, _file: file })
    }
}

impl Drop for TableLock {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}
