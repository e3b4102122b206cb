//! Finds where a replay first differs from a trace recorded somewhere else.

use std::ops::ControlFlow;

use super::replay::Timeline;
use crate::engine::field::{FieldError, Path, Value};
use crate::engine::{Detail, Trace, TraceRow, World};

/// The first frame at which a trace and a replay disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// The frame.
    pub frame: usize,
    /// Every field that differs there, in the trace's column order.
    pub differences: Vec<Difference>,
}

/// One field of a [`Divergence`].
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// The field.
    pub path: Path,
    /// What the trace has.
    pub theirs: Value,
    /// What the replay has, unless the field's actor is gone.
    pub ours: Option<Value>,
}

/// Why a trace and a recording cannot be compared.
#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    /// The trace has a column that the scene lacks.
    #[error("the trace does not fit the scene: {0}")]
    Column(#[from] FieldError),
    /// All agreed until the recording ended.
    #[error("the trace goes on to frame {wanted}, but the recording ends at frame {last}")]
    TooShort {
        /// The trace's last frame.
        wanted: usize,
        /// The recording's last frame.
        last: usize,
    },
}

impl Timeline {
    /// Replays the recording beside a trace, until they differ or the trace ends.
    pub fn compare(&mut self, trace: &Trace) -> Result<Option<Divergence>, CompareError> {
        let start = self.state_at(0);
        let paths = trace.columns.iter();
        let paths = paths.map(|column| Path::parse(column, start.as_ref()));
        let paths = paths.collect::<Result<Vec<_>, _>>()?;
        let wanted = trace.rows.last().map_or(0, |row| row.frame);
        let mut rows = trace.rows.iter().peekable();
        let mut divergence = None;
        self.scan(0..=wanted, Detail::Off, |frame, state, _| {
            while let Some(row) = rows.next_if(|row| row.frame == frame) {
                let differences = differences(&paths, row, state);
                if !differences.is_empty() {
                    divergence = Some(Divergence { frame, differences });
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        let last = self.recording().last_frame();
        if divergence.is_none() && wanted > last {
            return Err(CompareError::TooShort { wanted, last });
        }
        Ok(divergence)
    }
}

fn differences(paths: &[Path], row: &TraceRow, state: &dyn World) -> Vec<Difference> {
    let differing = paths.iter().zip(&row.values).filter_map(|(path, theirs)| {
        let (theirs, ours) = ((*theirs)?, path.get(state));
        (ours.map(Value::to_bits) != Some(theirs.to_bits())).then(|| Difference {
            path: path.clone(),
            theirs,
            ours,
        })
    });
    differing.collect()
}
