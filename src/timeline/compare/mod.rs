//! Finds where a replay differs from another replay, or from a trace recorded somewhere else.

mod cells;
mod inputs;
mod log;
mod map;
mod replays;
mod report;
mod table;
mod traces;

use std::path::Path as FilePath;

use super::branch::Branch;
use super::job::{Cancelled, Progress};
use super::open::{Document, open};
use super::replay::Timeline;
use crate::engine::field::FieldError;
use crate::engine::{FileError, SourceFile};
use crate::registry;
use log::Log;
pub use map::ColumnMap;
pub use report::{Comparison, Difference, Divergence};
pub use table::Table;

/// How to read and use the other side of a comparison.
#[derive(Clone, Debug, Default)]
pub struct CompareOptions {
    /// Our names for a trace's columns.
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
}

/// The other side of a comparison.
pub enum Rival {
    /// Another way of playing the same scene.
    Branch(Box<Branch>),
    /// A recording, or a trace that brings its own scene.
    Document(Box<Document>),
    /// A CSV or JSON Lines trace.
    Table(Table),
}

impl Rival {
    /// Opens a file, or a built-in example.
    pub fn open(path: &FilePath, map: &ColumnMap) -> Result<Self, FileError> {
        let is_file = registry::built_in(&path.to_string_lossy()).is_none() && path.exists();
        if is_file && let Some(table) = Table::read(&SourceFile::read(path)?, map)? {
            return Ok(Self::Table(table));
        }
        Ok(Self::Document(Box::new(open(path)?)))
    }
}

/// Why two things cannot be compared.
#[derive(Debug, thiserror::Error)]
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
    /// It was given up.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Timeline {
    /// Compares the current branch with anything that it can be compared with.
    pub(crate) fn compare(
        &mut self,
        rival: Rival,
        options: &CompareOptions,
        progress: &Progress,
    ) -> Result<Comparison, CompareError> {
        let (name, mut theirs) = match rival {
            Rival::Table(table) => {
                let mut options = options.clone();
                options.drive |= self.recording().current.inputs.is_empty() && table.rows.len() > 1;
                let log = Log::of_table(&table, self, &options)?;
                drop(table);
                return traces::compare(self, log, &options, progress);
            }
            Rival::Branch(branch) => (format!("branch {}", branch.name), self.detach(&branch)),
            Rival::Document(document) => {
                let (theirs, ours) = (document.scene.game().title, self.game().title);
                if theirs != ours {
                    let cause = format!("{} is of {theirs}, not of {ours}", document.name);
                    return Err(CompareError::Refused(cause));
                }
                if let Some(trace) = &document.trace {
                    let log = Log::of_trace(&document.name, trace, self, options)?;
                    return traces::compare(self, log, options, progress);
                }
                (
                    document.name,
                    self.beside(document.scene, document.recording),
                )
            }
        };
        replays::compare(self, &mut theirs, name, options, progress)
    }
}
