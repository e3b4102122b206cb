//! Counts what a trace's rows cover.

use super::CompareOptions;
use super::log::{Log, Row};
use super::report::{Coverage, MAX_NAMED};
use crate::engine::{Input, counted, listed};

pub(super) struct Tally<'a> {
    log: &'a Log,
    rows: &'a [Row],
    /// How many values each column has.
    pub counts: Vec<usize>,
    /// The frames whose input was checked, and those of them whose timing could not be.
    inputs: usize,
    untimed: usize,
}

/// Some columns as a phrase, unless there are none.
pub(super) fn named_columns(names: &[String]) -> Option<String> {
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match names.len() {
        0 => None,
        1 => Some(format!("column {}", names[0])),
        _ => Some(format!("columns {}", listed(&names, MAX_NAMED))),
    }
}

impl<'a> Tally<'a> {
    pub fn new(log: &'a Log, rows: &'a [Row]) -> Self {
        let mut counts = vec![0; log.columns.len()];
        for row in rows {
            for (count, value) in counts.iter_mut().zip(&row.values) {
                *count += usize::from(value.is_some());
            }
        }
        Self {
            log,
            rows,
            counts,
            inputs: 0,
            untimed: 0,
        }
    }

    /// Notes that one frame's rows are checked against a recorded input.
    pub fn count_inputs(&mut self, rows: &[Row], input: Option<Input>) {
        let row = rows.iter().find(|row| row.stage.is_none());
        if let Some((row, input)) = row.zip(input).filter(|_| !self.log.inputs.is_empty()) {
            self.inputs += 1;
            self.untimed += usize::from(row.input.has_unchecked_timing(&input));
        }
    }

    /// `end` is the last frame of the recording, if that was what was replayed.
    pub fn coverage(&self, options: &CompareOptions, end: Option<usize>) -> Coverage {
        let (log, mut coverage) = (self.log, Coverage::default());
        let (mut names, mut skipped, mut empty) = (Vec::new(), log.left_out.clone(), 0);
        for (column, count) in log.columns.iter().zip(&self.counts) {
            if *count == 0 {
                skipped.push(column.label.clone());
            } else {
                names.push(&column.name);
                empty += self.rows.len() - count;
            }
        }
        coverage.compared.push(listed(&names, MAX_NAMED));
        if self.inputs > 0 {
            let updates = counted(self.inputs, "update");
            coverage.compared.push(format!("the inputs of {updates}"));
        }

        let mut values = self.rows.iter().flat_map(|row| &row.values).flatten();
        if values.any(|value| value.written.decimals > 0) {
            let rounding = "rounding to the trace's decimals";
            coverage.allowed.push(rounding.into());
        }
        coverage.allowed.extend(options.tolerance.described());

        coverage.left_out.extend(named_columns(&skipped));
        let frames = self.rows.chunk_by(|a, b| a.frame() == b.frame()).count();
        let [first, last] =
            [self.rows.first(), self.rows.last()].map(|it| it.map_or(0, Row::frame));
        let span = end.unwrap_or(last - first).saturating_add(1);
        for (count, noun, which) in [
            (empty, "empty cell", ""),
            (log.early_rows(), "row", " before frame 0"),
            (span.saturating_sub(frames), "frame", " with no row"),
            (
                self.untimed,
                "frame scale",
                " that the recording leaves to the clock",
            ),
        ] {
            let phrase = || format!("{}{which}", counted(count, noun));
            coverage.left_out.extend((count > 0).then(phrase));
        }
        coverage
    }
}
