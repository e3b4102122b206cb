//! Finds where a replay differs from another replay, or from a trace recorded somewhere else.

mod cells;
mod choice;
mod columns;
mod gauge;
mod hints;
mod inputs;
mod json;
mod log;
mod map;
mod race;
mod replays;
mod report;
mod table;
mod tally;
mod traces;
mod units;

use std::path::{Path as FilePath, PathBuf};

use super::job::{Cancelled, Progress};
use super::paths::expand_home;
use super::recording::Recording;
use super::recording::branch::Branch;
use super::replay::Timeline;
use super::session::open::{Document, open};
use crate::engine::field::FieldError;
use crate::engine::{FileError, SourceFile};
pub use choice::Tolerance;
use hints::Trials;
use log::Log;
pub use map::ColumnMap;
pub use report::{Comparison, Contrast, Coverage, Difference, Divergence};
pub use table::Table;

/// How to read and use the other side of a comparison.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareOptions {
    /// Our names and units for a trace's columns.
    pub map: ColumnMap,
    /// What to add to the other side's frame numbers.
    pub offset: i64,
    /// Whether the trace's first row sets the starting fields and its input columns are played.
    /// That is so anyway if the recording has no inputs of its own.
    pub drive: bool,
    /// Whether a row's input is that of the update into its frame, and not of the one after.
    pub late_inputs: bool,
    /// Whether to take on the trace's values at every row that differs, and go on.
    pub resync: bool,
    /// The fields and groups to compare; all if there are none.
    pub only: Vec<String>,
    /// How far quantities may be off.
    pub tolerance: Tolerance,
    /// Whether to work out their player's path, and all that the differing stages changed.
    pub illustrate: bool,
}

impl CompareOptions {
    /// The same, for a comparison that is made only to see how far it gets.
    fn for_trial(&self) -> Self {
        Self {
            resync: false,
            illustrate: false,
            ..self.clone()
        }
    }
}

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
    pub fn named(name: impl AsRef<FilePath>, recording: &Recording) -> Result<Self, FileError> {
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
        let is_file = crate::timeline::session::names::look_up(path).is_none() && path.exists();
        if is_file && let Some(table) = Table::read(&SourceFile::read(path)?, map)? {
            return Ok(Self::Table(table));
        }
        Ok(Self::Document(Box::new(open(path)?)))
    }
}

/// Why two things cannot be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// The trace has a column that the scene lacks, or a chosen field does not exist.
    #[error("the comparison does not fit the scene: {0}")]
    Column(#[from] FieldError),
    /// The other side cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// All agreed until the recording ended.
    #[error(
        "the trace goes on to frame {wanted}, but the recording ends at frame {last}; \
         `--drive` lets the trace drive the replay"
    )]
    TooShort {
        /// The trace's last frame.
        wanted: usize,
        /// The recording's last frame.
        last: usize,
    },
    /// The two sides have no value in common.
    #[error("nothing was compared: {0}")]
    Nothing(String),
    /// It cannot be done, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// One of the others, when another way of asking was tried and went better.
    #[error("{error}\n  {hint}")]
    Hinted {
        /// What went wrong.
        error: Box<CompareError>,
        /// That other way.
        hint: String,
    },
    /// It was given up.
    #[error("cancelled")]
    Cancelled,
}

impl From<Cancelled> for CompareError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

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
    #[doc(hidden)]
    pub fn comparison(
        &self,
        name: impl AsRef<FilePath>,
        options: CompareOptions,
    ) -> Box<dyn FnOnce(&Progress) -> Result<Comparison, CompareError> + Send> {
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
        let comparison = self.compare_with(rival, options, progress)?;
        self.verify_through(*comparison.frames.end());
        Ok(comparison)
    }

    fn compare_with(
        &mut self,
        rival: Rival,
        options: &CompareOptions,
        progress: &Progress,
    ) -> Result<Comparison, CompareError> {
        if !matches!(rival, Rival::File(_) | Rival::Table(_))
            && (!options.map.0.is_empty() || options.late_inputs)
        {
            let cause = "`--map` and `--late-inputs` are only for a CSV or JSON Lines trace";
            return Err(CompareError::Refused(cause.into()));
        }
        let is_a_file = matches!(rival, Rival::Document(_));
        let (name, mut theirs) = match rival {
            Rival::File(_) => {
                return self.compare_with(rival.open(&options.map)?, options, progress);
            }
            Rival::Table(table) => {
                let mut options = options.clone();
                options.drive |= self.recording().current.inputs.is_empty() && table.rows.len() > 1;
                return self.compare_table(&table, &options, progress);
            }
            Rival::Branch(branch) => (format!("branch {}", branch.name), self.detach(&branch)),
            Rival::Document(document) => {
                let (theirs, ours) = (document.scene.game().title, self.game().title);
                if theirs != ours {
                    let cause = format!("{} is of {theirs}, not of {ours}", document.name);
                    return Err(CompareError::Refused(cause));
                }
                if let Some(trace) = &document.trace {
                    let mut log = Log::of_trace(&document.name, trace, self, options)?;
                    let mut comparison = traces::compare(self, &log, options, progress)?;
                    if comparison.differing > 0 {
                        let mut trials = Trials::new(comparison.parting());
                        trials.shifts(self, &mut log, options, progress)?;
                        comparison.hint = trials.hint();
                    }
                    return Ok(comparison);
                }
                let mut theirs = self.beside(document.scene, document.recording);
                theirs.expect_stamp(document.stamp);
                (document.name, theirs)
            }
        };
        let mut comparison = replays::compare(self, &mut theirs, &name, options, progress)?;
        // Another branch's drift is told with this one's, and a longer branch is nothing amiss.
        if is_a_file {
            let last = self.recording().current.last_frame();
            let wanted = theirs.recording().current.last_frame();
            let wanted = wanted.saturating_add_signed(options.offset as isize);
            if comparison.differing == 0 && wanted > last {
                return Err(CompareError::Refused(format!(
                    "{name} goes on to frame {wanted}, but the recording ends at frame {last}; they match until then"
                )));
            }
            theirs.verify_replayed();
            comparison
                .notes
                .extend(theirs.take_drift().iter().map(ToString::to_string));
        }
        Ok(comparison)
    }

    fn compare_table(
        &mut self,
        table: &Table,
        options: &CompareOptions,
        progress: &Progress,
    ) -> Result<Comparison, CompareError> {
        let (mut log, mut suspects) = (None, Vec::new());
        let outcome = traces::tie(self, table, options)
            .and_then(|tied| traces::compare(self, log.insert(tied), options, progress));
        let mut trials = match &outcome {
            Ok(Comparison { differing: 0, .. }) | Err(CompareError::Cancelled) => {
                return outcome;
            }
            Ok(comparison) => Trials::new(comparison.parting()),
            Err(CompareError::TooShort { last, .. }) => Trials::new(Some(*last)),
            Err(_) => Trials::new(None),
        };
        if let Some(log) = &mut log {
            if let Ok(comparison) = &outcome {
                let differences = &comparison.divergences[0].differences;
                let columns = log.columns.iter();
                let columns = columns.filter(|c| differences.iter().any(|it| it.path == c.path));
                suspects.extend(columns.map(|column| column.label.clone()));
                trials.lateness(self, log, options, progress)?;
            }
            if matches!(outcome, Ok(_) | Err(CompareError::TooShort { .. })) {
                trials.shifts(self, log, options, progress)?;
            }
        }
        drop(log);
        trials.maps(self, table, &suspects, options, progress)?;
        match (outcome, trials.hint()) {
            (Ok(comparison), hint) => Ok(Comparison { hint, ..comparison }),
            (Err(error), Some(hint)) => Err(CompareError::Hinted {
                error: Box::new(error),
                hint,
            }),
            (Err(error), None) => Err(error),
        }
    }
}
