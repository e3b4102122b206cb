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
pub(super) mod replays;
mod report;
mod table;
mod tally;
mod traces;
mod units;

use super::replay::Timeline;
use crate::engine::field::FieldError;
use crate::engine::{FileError, Trace};
use crate::system::job::{Cancelled, Progress};
pub use choice::Tolerance;
use hints::Trials;
use log::{Log, Row};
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

/// Our side of a comparison, and how that is to be made.
pub(super) struct Task<'a> {
    pub timeline: &'a mut Timeline,
    pub options: CompareOptions,
    pub progress: &'a Progress,
}

/// Why two things cannot be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// The trace has a column that the scene lacks, or a chosen field does not exist.
    #[error("the comparison does not fit the scene: {0}")]
    Column(FieldError),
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
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

// By hand, as a derived one would make it the source too, and have it printed twice.
impl From<FieldError> for CompareError {
    fn from(error: FieldError) -> Self {
        Self::Column(error)
    }
}

impl Task<'_> {
    /// The same, for a comparison that is made only to see how far it gets.
    fn trial(&mut self) -> Task<'_> {
        let mut options = self.options.clone();
        (options.resync, options.illustrate) = (false, false);
        Task {
            timeline: self.timeline,
            options,
            progress: self.progress,
        }
    }

    pub fn with_trace(&mut self, name: &str, trace: &Trace) -> Result<Comparison, CompareError> {
        let mut log = Log::of_trace(name, trace, self)?;
        let mut comparison = traces::compare(self, &log)?;
        if comparison.differing > 0 {
            let mut trials = Trials::new(comparison.agreed());
            trials.shifts(self, &mut log)?;
            comparison.hint = trials.hint();
        }
        Ok(comparison)
    }

    pub fn with_table(&mut self, table: &Table) -> Result<Comparison, CompareError> {
        self.options.drive |=
            self.timeline.recording().current.inputs.is_empty() && table.rows.len() > 1;
        let (mut log, mut suspects) = (None, Vec::new());
        let outcome =
            traces::tie(self, table).and_then(|tied| traces::compare(self, log.insert(tied)));
        let mut trials = match &outcome {
            Ok(Comparison { differing: 0, .. }) | Err(CompareError::Cancelled(_)) => {
                return outcome;
            }
            Ok(comparison) => Trials::new(comparison.agreed()),
            Err(CompareError::TooShort { last, .. }) => {
                let first = log.as_ref().and_then(|it| it.rows().first());
                Trials::new(Some(first.map_or(0, Row::frame)..*last))
            }
            Err(_) => Trials::new(None),
        };
        if let Some(log) = &mut log {
            if let Ok(comparison) = &outcome {
                let differences = &comparison.divergences[0].differences;
                let columns = log.columns.iter();
                let columns = columns.filter(|c| differences.iter().any(|it| it.path == c.path));
                suspects.extend(columns.map(|column| column.label.clone()));
                trials.lateness(self, log)?;
            }
            if matches!(outcome, Ok(_) | Err(CompareError::TooShort { .. })) {
                trials.shifts(self, log)?;
            }
        }
        drop(log);
        trials.maps(self, table, &suspects)?;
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
