//! The folder that keeps an exploration and its findings' recordings.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Exploration;
use super::file::Notes;
use super::report::Report;
use crate::engine::{FileError, SourceFile};
use crate::system::files::{Replace, Target, resolve};
use crate::system::lock::Lock;
use crate::timeline::recording::file::text_digest;

const ENDING: &str = ".exploration.json";

/// The files of one seed, or of a merge, from one start. Others may share the folder.
pub(crate) struct Folder {
    path: PathBuf,
    /// How the names of its files begin.
    stem: String,
    /// The recordings that it has written, with the digests of their texts.
    recordings: BTreeMap<String, String>,
    _lock: Lock,
}

impl Folder {
    /// Makes the folder if need be. What an earlier run from the same start left is taken up.
    pub fn claim(
        path: &Path,
        stem: &str,
        exploration: &mut Exploration,
    ) -> Result<Self, FileError> {
        let stem = format!("{stem}-{}", tag(exploration));
        let file = path.join(format!("{stem}{ENDING}"));
        let failure = |cause: String| FileError::new(path.display().to_string(), cause);
        std::fs::create_dir_all(path)
            .map_err(|error| failure(format!("cannot make this folder: {error}")))?;
        let lock = Lock::take(resolve(&file).with_added_extension("lock"), Duration::ZERO).map_err(|error| {
            failure(match error.kind() {
                ErrorKind::WouldBlock => "another exploration with this seed is writing here; give each its own --seed".into(),
                _ => format!("cannot write here: {error}"),
            })
        })?;
        let mut folder = Self {
            path: path.to_owned(),
            stem,
            recordings: BTreeMap::new(),
            _lock: lock,
        };
        if file.exists() {
            let source = SourceFile::read(&file)?;
            let notes = Notes::read(&source)?;
            exploration
                .merge_notes(&notes)
                .map_err(|cause| source.error(cause))?;
            folder.recordings = notes.recordings;
        }
        Ok(folder)
    }

    /// The explorations that a path names: itself, or those in it that have the same start as this.
    pub fn files_in(path: &Path, exploration: &Exploration) -> Result<Vec<PathBuf>, FileError> {
        let Ok(entries) = path.read_dir() else {
            return Ok(vec![path.to_owned()]);
        };
        let ending = format!("-{}{ENDING}", tag(exploration));
        let files = entries.flatten().map(|it| it.path());
        let mut files = Vec::from_iter(files.filter(|it| it.to_string_lossy().ends_with(&ending)));
        files.sort();
        match files.is_empty() {
            true => Err(FileError::new(
                path.display().to_string(),
                "this folder has no exploration of this level, start and frame rate",
            )),
            false => Ok(files),
        }
    }

    pub fn keep(&self, exploration: &Exploration) -> Result<(), FileError> {
        let mut notes = exploration.notes();
        notes.recordings.clone_from(&self.recordings);
        let target = Target::new(
            &self.path.join(format!("{}{ENDING}", self.stem)),
            Replace::Anything,
        );
        notes.write(&target).map_err(FileError::unwritten)
    }

    /// Writes each finding's recording in place of the earlier ones, but for any that were changed.
    pub fn keep_findings(
        &mut self,
        exploration: &Exploration,
        report: &Report,
    ) -> Result<Vec<PathBuf>, FileError> {
        for (name, digest) in std::mem::take(&mut self.recordings) {
            let file = self
                .path
                .join(Path::new(&name).file_name().unwrap_or_default());
            if SourceFile::read(&file)
                .is_ok_and(|it| format!("{:016x}", text_digest(&it.text)) == digest)
            {
                // One that stays only makes the new ones take later numbers.
                let _ = std::fs::remove_file(file);
            }
        }
        let mut files = Vec::new();
        for finding in &report.findings {
            let mut names =
                (1..).map(|number| format!("{}-{}-{number}.ron", self.stem, finding.kind.name()));
            let name = names
                .find(|it| self.path.join(it).symlink_metadata().is_err())
                .unwrap_or_default();
            let target = Target::new(&self.path.join(&name), Replace::Nothing);
            // It may be kept as a test of the mended level, where this no longer happens.
            let about = format!("When this was found: {}", finding.text());
            let digest = exploration
                .setting
                .replay(finding.branch.clone())
                .save_alone(&about, &target);
            self.recordings.insert(
                name,
                format!("{:016x}", digest.map_err(FileError::unwritten)?),
            );
            files.push(target.path().to_owned());
        }
        self.keep(exploration).map(|()| files)
    }
}

/// Keeps the files of each level, start and frame rate apart.
fn tag(exploration: &Exploration) -> String {
    format!("{:08x}", exploration.setting.fingerprint() >> 32)
}
