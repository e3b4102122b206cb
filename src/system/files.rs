//! The one way to write a file: whole or not at all, and never over what is not ours to replace.
//!
//! A write takes a lock beside the file, fills a part file, checks what it is about to replace, and
//! renames. Both are named after a hash of the file's name, and are gone afterwards.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::lock::Lock;

const SCRATCH_PREFIX: &str = ".stridescope-";
const LOCK: &str = "lock";
const PART: &str = "part";
/// How long to wait for another write of the same file.
const PATIENCE: Duration = Duration::from_secs(2);

/// Tells whether an existing file is the writer's own, and holds nothing that would be lost.
pub type Ownership<'a> = &'a (dyn Fn(&Path) -> Result<(), Occupied> + Sync);

/// What a write may take the place of.
#[derive(Clone, Copy)]
pub enum Replace<'a> {
    /// The file must be new.
    Nothing,
    /// A file that passes this test, which is made under the lock.
    Own(Ownership<'a>),
    /// Whatever is there, because the user has said so.
    Anything,
}

impl Replace<'_> {
    /// Anything if the user has said so, and otherwise nothing.
    pub fn when(is_forced: bool) -> Self {
        match is_forced {
            true => Self::Anything,
            false => Self::Nothing,
        }
    }
}

/// Why an existing file is kept until the user says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Occupied {
    #[error("the file exists")]
    Foreign,
    #[error("something else has changed it since it was opened or saved")]
    Changed,
    #[error("it has comments, which would be lost")]
    Commented,
}

/// What stopped a write.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    /// The only one that [`Replace::Anything`] overcomes.
    #[error(transparent)]
    Occupied(#[from] Occupied),
    #[error("this file is in use for something else; choose another name")]
    InUse,
    #[error("nothing is written into the game's folder; choose another")]
    Install,
    #[error("another program is writing it")]
    Busy,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a file was not written. It is as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {verdict}: {obstacle}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    /// Such as "not saved".
    pub verdict: &'static str,
    pub obstacle: Obstacle,
}

impl WriteError {
    /// What to add to the message, given what the user says to have a file replaced.
    pub fn advice(&self, force: &str) -> String {
        match self.obstacle {
            Obstacle::Occupied(Occupied::Commented) => format!("; {force} drops them"),
            Obstacle::Occupied(_) => format!("; {force} replaces it, or choose another name"),
            _ => String::new(),
        }
    }
}

impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        match error.obstacle {
            Obstacle::Io(cause) => cause,
            Obstacle::Occupied(cause) => Self::new(ErrorKind::AlreadyExists, cause),
            other => Self::other(other),
        }
    }
}

/// A file to be written, with what it may and may not replace.
#[derive(Clone)]
pub struct Target<'a> {
    path: PathBuf,
    replace: Replace<'a>,
    in_use: Vec<PathBuf>,
    installs: Vec<PathBuf>,
    verdict: &'static str,
}

impl<'a> Target<'a> {
    pub fn new(path: &Path, replace: Replace<'a>) -> Self {
        Self {
            path: path.to_owned(),
            replace,
            in_use: Vec::new(),
            installs: Vec::new(),
            verdict: "not saved",
        }
    }

    /// Adds files that it must not be, whatever the user says.
    pub fn apart_from(mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let files = files.into_iter();
        self.in_use.extend(files.map(|it| resolve(it.as_ref())));
        self
    }

    /// Adds games' folders that it must not be in, whatever the user says.
    pub fn outside(mut self, installs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let installs = installs.into_iter();
        self.installs
            .extend(installs.map(|it| resolve(it.as_ref())));
        self
    }

    /// Lets it replace the writer's own file, if it could replace none.
    pub fn or_own(mut self, ownership: Ownership<'a>) -> Self {
        if let Replace::Nothing = self.replace {
            self.replace = Replace::Own(ownership);
        }
        self
    }

    /// Sets how its errors begin.
    pub fn failing_as(self, verdict: &'static str) -> Self {
        Self { verdict, ..self }
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that the file will really be in.
    pub fn folder(&self) -> PathBuf {
        folder_of(&resolve(&self.path)).to_owned()
    }

    /// An error for a fault in what was to be written.
    pub fn failure(&self, cause: impl Display) -> WriteError {
        self.error(io::Error::other(cause.to_string()).into())
    }

    /// Fails now if [`Self::write`] would later, for work that takes long.
    pub fn check(&self) -> Result<(), WriteError> {
        let checked = self.begin().and_then(|(file, _scratch)| self.permit(&file));
        checked.map_err(|obstacle| self.error(obstacle))
    }

    /// Has `fill` write a file beside this one, which takes its place only if all goes well.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let written = self.begin().and_then(|(file, scratch)| {
            let part = File::create_new(&scratch.part)?;
            if let Ok(old) = file.metadata() {
                part.set_permissions(old.permissions())?;
            }
            let mut writer = BufWriter::new(part);
            fill(&mut writer)?;
            writer.into_inner().map_err(io::Error::from)?.sync_all()?;
            // As late as can be, since an editor takes no lock.
            self.permit(&file)?;
            Ok(fs::rename(&scratch.part, &file)?)
        });
        written.map_err(|obstacle| self.error(obstacle))
    }

    /// Opens what [`Self::write`] has written, to add to it. Windows cannot replace it meanwhile.
    pub fn append(&self) -> io::Result<File> {
        File::options().append(true).open(&self.path)
    }

    fn error(&self, obstacle: Obstacle) -> WriteError {
        WriteError {
            path: self.path.clone(),
            verdict: self.verdict,
            obstacle,
        }
    }

    /// The file that the path leads to, and the right to write it.
    fn begin(&self) -> Result<(PathBuf, Scratch), Obstacle> {
        let file = resolve(&self.path);
        let folder = folder_of(&file);
        if self.in_use.contains(&file) {
            return Err(Obstacle::InUse);
        }
        if self.installs.iter().any(|root| file.starts_with(root)) {
            return Err(Obstacle::Install);
        }
        if !folder.is_dir() {
            return Err(io::Error::other(format!("no folder {}", folder.display())).into());
        }
        let is_unwritable = |old: fs::Metadata| old.permissions().readonly() || !old.is_file();
        if file.metadata().is_ok_and(is_unwritable) {
            return Err(io::Error::other("it is not a writable file").into());
        }
        clear_stale(folder);
        match Scratch::take(&scratch_stem(&file), PATIENCE) {
            Ok(scratch) => Ok((file, scratch)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(Obstacle::Busy),
            Err(error) => Err(error.into()),
        }
    }

    fn permit(&self, file: &Path) -> Result<(), Obstacle> {
        match (file.symlink_metadata(), self.replace) {
            (Err(error), _) if error.kind() == ErrorKind::NotFound => Ok(()),
            (Err(error), _) => Err(error.into()),
            (Ok(_), Replace::Nothing) => Err(Occupied::Foreign.into()),
            (Ok(_), Replace::Own(ownership)) => Ok(ownership(file)?),
            (Ok(_), Replace::Anything) => Ok(()),
        }
    }
}

/// Where a path leads, even if no file is there yet. So writing through a link keeps the link.
pub fn resolve(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    // A name that ends in a separator is a folder's, and must not become a file's.
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let found = path.canonicalize().ok();
    let found = found.or_else(|| in_folder().filter(|_| !names_folder));
    found.unwrap_or_else(|| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

/// A file's lock, and the name of the part file that only its holder may touch.
struct Scratch {
    part: PathBuf,
    _lock: Lock,
}

impl Scratch {
    fn take(stem: &Path, patience: Duration) -> io::Result<Self> {
        let lock = Lock::take(stem.with_added_extension(LOCK), patience)?;
        let mut part = stem.with_added_extension(PART);
        if !lock.is_exclusive() {
            part.add_extension(std::process::id().to_string());
        }
        // Left by a holder that was killed.
        let _ = fs::remove_file(&part);
        Ok(Self { part, _lock: lock })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.part);
    }
}

/// A hash fits however long the name is. Letter case is left out, as some drives ignore it.
fn scratch_stem(file: &Path) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(name.to_lowercase().as_bytes());
    file.with_file_name(format!("{SCRATCH_PREFIX}{:016x}", hasher.finish()))
}

/// Removes what killed writers left in a folder. A run lists each folder once, so that writing many
/// files does not cost their square.
fn clear_stale(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED
        .lock()
        .is_ok_and(|mut all| all.insert(folder.into()))
    {
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let parts = name.to_str().and_then(|it| it.strip_prefix(SCRATCH_PREFIX));
        if let Some((hash, LOCK | PART)) = parts.and_then(|it| it.split_once('.'))
            && hash.len() == 16
            && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
        {
            let _ = Scratch::take(&entry.path().with_extension(""), Duration::ZERO);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> BTreeSet<PathBuf> {
        let entries = folder.read_dir().unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn a_dead_writers_files_are_cleared_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let live = Scratch::take(&scratch_stem(&at("live")), Duration::ZERO).unwrap();
        fs::write(&live.part, "half").unwrap();
        for name in [".tmpAb12Cd", ".stridescope-notes.part", "a.lock", "a.part"] {
            fs::write(at(name), "").unwrap();
        }
        let mut kept = names(folder.path());
        for (name, ending, text) in [("dead", LOCK, ""), ("dead", PART, "x"), ("b", PART, "x")] {
            fs::write(scratch_stem(&at(name)).with_added_extension(ending), text).unwrap();
        }
        let target = Target::new(&at("a"), Replace::Nothing);
        target.write(|out| out.write_all(b"new")).unwrap();
        kept.insert(at("a"));
        assert_eq!(names(folder.path()), kept);
    }

    #[test]
    fn a_file_that_appears_during_a_write_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("n".repeat(250));
        let written = Target::new(&file, Replace::Nothing).write(|_| fs::write(&file, "theirs"));
        let obstacle = written.unwrap_err().obstacle;
        assert!(matches!(obstacle, Obstacle::Occupied(Occupied::Foreign)));
        assert_eq!(fs::read_to_string(&file).unwrap(), "theirs");
        assert_eq!(names(folder.path()), [file].into());
    }

    #[test]
    fn no_writer_comes_between_anothers_check_and_its_rename() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("count");
        fs::write(&file, "").unwrap();
        let add_one = || {
            let seen = fs::read(&file).unwrap();
            let unchanged = |file: &Path| {
                let is_same = fs::read(file).unwrap() == seen;
                std::thread::yield_now();
                is_same.then_some(()).ok_or(Occupied::Changed)
            };
            let target = Target::new(&file, Replace::Own(&unchanged));
            target.write(|out| out.write_all(&vec![0; seen.len() + 1]))
        };
        let added: usize = std::thread::scope(|scope| {
            let count = || (0..50).filter(|_| add_one().is_ok()).count();
            let threads = [(); 4].map(|()| scope.spawn(count));
            threads.map(|thread| thread.join().unwrap()).iter().sum()
        });
        assert!(added > 0);
        assert_eq!(fs::read(&file).unwrap().len(), added);
    }
}
