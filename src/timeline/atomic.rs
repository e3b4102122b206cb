//! Files that are replaced whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The file that a path leads to and its folder. Writing through a link keeps the link.
pub(super) fn locate(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new(".")).to_owned();
    match folder.is_dir() {
        true => Ok((target, folder)),
        false => Err(io::Error::other(format!("no folder {}", folder.display()))),
    }
}

/// The file that a path leads to, and an empty one beside it that can take its place.
fn prepare(path: &Path) -> io::Result<(PathBuf, NamedTempFile)> {
    let (target, folder) = locate(path)?;
    // Opened as any new file is, so that it does not keep a temporary file's private mode.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = target.metadata() {
        if old.permissions().readonly() || !old.is_file() {
            return Err(io::Error::other("it is not a writable file"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok((target, file))
}

/// Fails now if [`write`] would later, for work that takes long before it has anything to write.
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    prepare(path).map(drop)
}

/// Has `fill` write a file beside `path`, which takes its place only if all goes well.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let (target, file) = prepare(path)?;
    let mut writer = BufWriter::new(file.as_file());
    fill(&mut writer)?;
    writer.into_inner()?.sync_all()?;
    file.persist(target).map(drop).map_err(|error| error.error)
}
