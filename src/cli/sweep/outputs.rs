//! Keeps a sweep's table and map from replacing anything else.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::engine::SourceFile;
use crate::timeline::check_writable;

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

/// Refuses a map that could not be written, or would take the place of a file of another kind.
pub fn check_map(path: &Path) -> anyhow::Result<()> {
    check_writable(path).with_context(|| unwritable(path))?;
    ensure!(
        PNG_SIGNATURE.starts_with(&opening(path, PNG_SIGNATURE.len() as u64)?),
        "{}: it is not a PNG, and would be lost; choose another name",
        path.display()
    );
    Ok(())
}

/// Refuses a table that would take the place of anything but some sweep's table.
pub fn check_table(path: &Path) -> anyhow::Result<()> {
    let text =
        SourceFile::from_reader("", &opening(path, 16)?[..]).map(|it| it.text.to_lowercase());
    let first_cell = |text: &str| {
        text.trim_start_matches(['"', ' ', '\n'])
            .chars()
            .take(3)
            .collect::<String>()
    };
    ensure!(
        text.is_ok_and(|text| "run".starts_with(&first_cell(&text))),
        "{}: it is not a sweep's table, and would be lost; choose another name",
        path.display()
    );
    Ok(())
}

/// The first bytes of a file, if there is one.
fn opening(path: &Path, length: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        let read = |file: File| file.take(length).read_to_end(&mut bytes);
        File::open(path)
            .and_then(read)
            .with_context(|| unwritable(path))?;
    }
    Ok(bytes)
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
