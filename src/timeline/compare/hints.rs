//! Tries the slips that are easily made in asking for a comparison, and says which would help.

use std::ops::Range;

use super::cells::is_blank;
use super::log::Log;
use super::map::{ColumnMap, Mapping};
use super::report::Comparison;
use super::table::{STAGE, Table};
use super::units::{Formula, Units};
use super::{CompareError, Task, traces};

/// Offsets this far each way are tried.
pub(super) const NEARBY: i64 = 5;

type Outcome = Result<Comparison, CompareError>;

/// The best of some other ways of comparing, each of which is really replayed.
pub(super) struct Trials {
    /// The frames that agreed, up to the one to get past, if anything was compared.
    agreed: Option<Range<usize>>,
    /// How many frames agreed, and that in words. A trial can number them anew, so only that counts.
    best: Option<(usize, String)>,
}

impl Trials {
    pub fn new(agreed: Option<Range<usize>>) -> Self {
        let best = None;
        Self { agreed, best }
    }

    pub fn hint(self) -> Option<String> {
        self.best.map(|(_, hint)| hint)
    }

    /// `shift` is how far the trial moved the frames.
    fn attempt(
        &mut self,
        flag: &str,
        shift: i64,
        trial: impl FnOnce() -> Outcome,
    ) -> Result<(), CompareError> {
        if matches!(self.best, Some((usize::MAX, _))) {
            return Ok(());
        }
        let comparison = match trial() {
            Ok(comparison) => comparison,
            Err(cancelled @ CompareError::Cancelled(_)) => return Err(cancelled),
            Err(_) => return Ok(()),
        };
        let (first, last) = comparison.frames.into_inner();
        let stuck_at = self.agreed.as_ref().map(|it| it.end);
        let (reach, hint) = match (comparison.divergences.first(), stuck_at) {
            // Leaving out the row that differs mends nothing.
            (None, Some(stuck)) if shift < 0 && stuck < shift.unsigned_abs() as usize => {
                let is_telling = last - first > 2 * NEARBY as usize;
                let hint = format!("the rest matches with `{flag}`, in frames {first} to {last}");
                (if is_telling { usize::MAX - 1 } else { 0 }, hint)
            }
            (None, _) => (
                usize::MAX,
                format!("it matches with `{flag}`, in frames {first} to {last}"),
            ),
            (Some(divergence), _) => (
                divergence.frame - first,
                format!(
                    "with `{flag}` nothing differs until frame {}",
                    divergence.frame
                ),
            ),
        };
        let to_beat = self
            .agreed
            .as_ref()
            .map_or(0, |it| it.len() + 2 * NEARBY as usize);
        let is_best = self.best.as_ref().is_none_or(|(best, _)| reach > *best);
        if is_best && reach > to_beat {
            self.best = Some((reach, hint));
        }
        Ok(())
    }

    /// Tries the nearest first. `trial` is also told what was added to the offset.
    pub fn offsets(
        &mut self,
        task: &mut Task,
        mut trial: impl FnMut(&mut Task, i64) -> Outcome,
    ) -> Result<(), CompareError> {
        for shift in (1..=NEARBY).flat_map(|size| [-size, size]) {
            let mut task = task.trial();
            task.options.offset = task.options.offset.saturating_add(shift);
            let flag = format!("--offset {}", task.options.offset);
            self.attempt(&flag, shift, || trial(&mut task, shift))?;
        }
        Ok(())
    }

    /// Tries a trace's rows at other frames.
    pub fn shifts(&mut self, task: &mut Task, log: &mut Log) -> Result<(), CompareError> {
        // A trace that drives starts wherever its first row is.
        if task.options.drive {
            return Ok(());
        }
        self.offsets(task, |trial, shift| {
            log.shift(shift);
            let outcome = traces::compare(trial, log);
            log.shift(-shift);
            outcome
        })
    }

    /// Tries the inputs a row later or earlier.
    pub fn lateness(&mut self, task: &mut Task, log: &Log) -> Result<(), CompareError> {
        if log.inputs.is_empty() || task.options.late_inputs {
            return Ok(());
        }
        let mut trial = task.trial();
        trial.options.late_inputs = true;
        self.attempt("--late-inputs", 0, || traces::compare(&mut trial, log))
    }

    /// Tries the map with its sides swapped, its scales inverted, the `suspects` negated, and a column
    /// of stages' names taken as such.
    pub fn maps(
        &mut self,
        task: &mut Task,
        table: &Table,
        suspects: &[String],
    ) -> Result<(), CompareError> {
        let is_present = |label: &String| table.header.contains(label);
        let (fitting, strays): (Vec<_>, Vec<_>) =
            (task.options.map.0.iter().cloned()).partition(|it| is_present(&it.theirs));
        let turned = strays.iter().filter_map(Mapping::turned);
        let rescaled = |label: &String, change: fn(Units) -> Units| {
            let mut ours = (task.options.map.get(label).cloned()).unwrap_or(Formula::plain(label));
            let old = std::mem::replace(&mut ours.units, Units::RAW);
            ours.units = change(old);
            let theirs = label.clone();
            (ours.units != old).then_some(Mapping { theirs, ours })
        };
        let inverted = |label| rescaled(label, Units::inverse);
        let negated = |label| rescaled(label, |units| units.times(-1.0));
        let names_stages = |(index, label): &(usize, &String)| {
            let mut cells = table.rows.iter().filter_map(|(_, row)| row.get(*index));
            let first = cells.find(|it| !is_blank(it));
            *label != STAGE
                && task.options.map.get(label).is_none()
                && first.is_some_and(|it| task.timeline.game().check_stage(it).is_ok())
        };
        let stages = table.header.iter().enumerate().find(names_stages);
        let stages = stages.map(|(_, label)| Mapping {
            theirs: label.clone(),
            ours: Formula::plain(STAGE),
        });
        let variants: [Vec<_>; 5] = [
            Vec::from_iter(stages),
            turned.filter(|it| is_present(&it.theirs)).collect(),
            suspects.iter().filter_map(inverted).collect(),
            table.header.iter().filter_map(inverted).collect(),
            suspects.iter().filter_map(negated).collect(),
        ];
        for changes in variants.into_iter().filter(|it| !it.is_empty()) {
            let texts: Vec<_> = changes.iter().map(Mapping::to_string).collect();
            let mut trial = task.trial();
            trial.options.map = ColumnMap(fitting.clone());
            changes.into_iter().for_each(|it| trial.options.map.set(it));
            self.attempt(&format!("--map {}", texts.join(",")), 0, || {
                let log = traces::tie(&mut trial, table)?;
                traces::compare(&mut trial, &log)
            })?;
        }
        Ok(())
    }
}
