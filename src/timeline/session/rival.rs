//! Opens the other side of a comparison, and picks the way to compare with it.

use std::path::{Path, PathBuf};

use super::document::{Document, Opened};
use super::open::open;
use crate::engine::{FileError, SourceFile};
use crate::system::job::Progress;
use crate::timeline::compare::{
    ColumnMap, CompareError, CompareOptions, Comparison, Table, Task, replays,
};
use crate::timeline::recording::Recording;
use crate::timeline::recording::branch::Branch;
use crate::timeline::recording::kind::Kind;
use crate::timeline::recording::paths::expand_home;
use crate::timeline::replay::Timeline;

/// The other side of a comparison.
#[non_exhaustive]
pub enum Rival {
    /// A trace, a recording or a built-in example, which is read when it is compared.
    File(PathBuf),
    /// Another way of playing the same scene.
    Branch(Box<Branch>),
    /// A recording, or a trace that brings its own scene.
    Document(Box<Document>),
    /// A CSV or JSON Lines trace that [`Self::open`] has read.
    Table(Table),
}

impl Rival {
    /// What a name stands for beside a recording: one of its branches, or else a file. A branch
    /// never hides a file of that name.
    pub fn named(name: impl AsRef<Path>, recording: &Recording) -> Result<Self, FileError> {
        let path = name.as_ref();
        let Some(name) = path.to_str() else {
            return Ok(Self::File(path.into()));
        };
        match recording.branch(name) {
            Err(_) => Ok(Self::File(expand_home(name))),
            Ok(_) if path.is_file() => {
                let cause = format!(
                    "this is both a branch and a file; write ./{name} for the file, or rename the branch"
                );
                Err(FileError::new(name, cause))
            }
            Ok(branch) => Ok(Self::Branch(Box::new(branch.clone()))),
        }
    }

    /// Reads a [`Self::File`] now, to learn what it is. Any other stays as it is.
    pub fn open(self, map: &ColumnMap) -> Result<Self, FileError> {
        let Self::File(path) = &self else {
            return Ok(self);
        };
        let is_file = !matches!(Kind::of(path), Kind::BuiltIn(_)) && path.exists();
        if is_file && let Some(table) = Table::read(&SourceFile::read(path)?, map)? {
            return Ok(Self::Table(table));
        }
        Ok(Self::Document(Box::new(open(path)?)))
    }
}

type ComparisonWork = Box<dyn FnOnce(&Progress) -> Result<Comparison, CompareError> + Send>;

impl Timeline {
    /// Compares the current branch with a trace, a recording or another branch. That they differ
    /// is a result and not an error.
    ///
    /// ```no_run
    /// use stridescope::timeline::{CompareOptions, Rival, Session};
    ///
    /// let mut options = CompareOptions::default();
    /// options.map.add("tick=frame, pos_x=player.position.x/256")?;
    /// options.tolerance.add("0.01")?;
    /// let mut session = Session::open("take.ron")?;
    /// let comparison = session.timeline().compare(Rival::File("port.csv".into()), &options)?;
    /// assert!(comparison.matches(), "{comparison}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compare(
        &mut self,
        rival: Rival,
        options: &CompareOptions,
    ) -> Result<Comparison, CompareError> {
        self.compare_reporting(rival, options, &Progress::default())
    }

    /// Sets up a comparison with a [named](Rival::named) rival, as work for another thread.
    pub fn comparison(&self, name: impl AsRef<Path>, options: CompareOptions) -> ComparisonWork {
        let rival = Rival::named(name, self.recording());
        let mut ours = self.detach(&self.recording().current);
        Box::new(move |progress| ours.compare_reporting(rival?, &options, progress))
    }

    fn compare_reporting(
        &mut self,
        rival: Rival,
        options: &CompareOptions,
        progress: &Progress,
    ) -> Result<Comparison, CompareError> {
        let (timeline, options) = (&mut *self, options.clone());
        let comparison = Task {
            timeline,
            options,
            progress,
        }
        .with(rival)?;
        self.verify_through(*comparison.frames.end());
        Ok(comparison)
    }
}

impl Task<'_> {
    fn with(&mut self, rival: Rival) -> Result<Comparison, CompareError> {
        if !matches!(rival, Rival::File(_) | Rival::Table(_))
            && (!self.options.map.is_empty() || self.options.late_inputs)
        {
            let cause = "`--map` and `--late-inputs` are only for a CSV or JSON Lines trace";
            return Err(CompareError::Refused(cause.into()));
        }
        let is_a_file = matches!(rival, Rival::Document(_));
        let (name, mut theirs) = match rival {
            Rival::File(_) => return self.with(rival.open(&self.options.map)?),
            Rival::Table(table) => return self.with_table(&table),
            Rival::Branch(branch) => (
                format!("branch {}", branch.name),
                self.timeline.detach(&branch),
            ),
            Rival::Document(document) => {
                let (theirs, ours) = (document.scene.game().title, self.timeline.game().title);
                if theirs != ours {
                    let cause = format!("{} is of {theirs}, not of {ours}", document.name);
                    return Err(CompareError::Refused(cause));
                }
                if let Opened::Trace(trace) = &document.opened {
                    return self.with_trace(&document.name, trace);
                }
                let mut theirs = self.timeline.beside(document.scene, document.recording);
                theirs.expect_stamp(document.opened.into_stamp());
                (document.name, theirs)
            }
        };
        let mut comparison = replays::compare(self, &mut theirs, &name)?;
        // Another branch's drift is told with this one's, and a longer branch is nothing amiss.
        if is_a_file {
            let last = self.timeline.recording().current.last_frame();
            let wanted = theirs.recording().current.last_frame();
            let wanted = wanted.saturating_add_signed(self.options.offset as isize);
            if comparison.differing == 0 && wanted > last {
                return Err(CompareError::Refused(format!(
                    "{name} goes on to frame {wanted}, but the recording ends at frame {last}; they match until then"
                )));
            }
            theirs.verify();
            comparison
                .notes
                .extend(theirs.take_drift().iter().map(ToString::to_string));
        }
        Ok(comparison)
    }
}
