//! Replays a branch beside a trace.

use std::rc::Rc;

use glam::Vec3;

use super::columns::Column;
use super::gauge::{Reading, are_alike};
use super::log::{Log, Row};
use super::report::{Comparison, Contrast, Difference, Divergence, MAX_ILLUSTRATED};
use super::table::Table;
use super::tally::{Tally, named_columns};
use super::{CompareError, CompareOptions, Task};
use crate::engine::field::Value;
use crate::engine::{Edit, FileError, Input, Observer, World};
use crate::timeline::query::cause::Dissection;
use crate::timeline::replay::Playhead;
use crate::timeline::{Branch, MAX_FRAMES, Timeline};

/// Reads a table's cells as the fields of a recording.
pub(super) fn tie(task: &mut Task, table: &Table) -> Result<Log, CompareError> {
    let mut log = Log::of_table(table, task)?;
    if log.absent.is_some() && task.options.drive {
        // What the recording never has may come to be once the trace's inputs are played.
        let branch = Replay::driven(task, &log)?.0.branch;
        let timeline = &mut task.timeline.detach(&branch);
        log = Log::of_table(
            table,
            &mut Task {
                timeline,
                ..task.trial()
            },
        )?;
    }
    match log.absent.take() {
        Some(fault) => Err(fault.into()),
        None => Ok(log),
    }
}

pub(super) fn compare(task: &mut Task, log: &Log) -> Result<Comparison, CompareError> {
    let mut comparison = Comparison::new(&log.name, "the trace", "Stridescope");
    comparison.update_noun = log.update_noun;
    let (mut replay, rows) = Replay::new(task, log)?;
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Err(log.nothing("has no row to compare"));
    };
    if task.options.drive {
        let has_inputs = task.timeline.recording().current.last_frame() > 0;
        comparison.notes = log.inputs.notes(has_inputs);
        let start = replay.playhead.frame + replay.shift;
        let note = format!("the trace drives the replay, from the values of its frame {start}");
        comparison.notes.push(note);
    }
    let (end, mut tally) = (replay.branch.last_frame(), Tally::new(log, rows));
    if let Some(cause) = log.shortfall(&tally.counts) {
        return Err(log
            .unread
            .clone()
            .unwrap_or(FileError::new(&log.name, cause))
            .into());
    }
    for rows in rows.chunk_by(|a, b| a.frame() == b.frame()) {
        let frame = rows[0].frame() - replay.shift;
        if frame > end && comparison.differing > 0 {
            comparison.notes.push(format!(
                "the recording ends at frame {end}, before the trace"
            ));
            break;
        } else if frame > end {
            return Err(CompareError::TooShort {
                wanted: last.frame(),
                last: end,
            });
        }
        while replay.playhead.frame < frame {
            task.progress
                .report(replay.playhead.frame, last.frame() - replay.shift)?;
            replay.advance();
        }
        comparison.frames = first.frame()..=rows[0].frame();
        comparison.values += rows.iter().flat_map(|row| &row.values).flatten().count();
        let input = replay.recorded_input(&task.options);
        tally.count_inputs(rows, input);
        let illustrates = task.options.illustrate && comparison.differing < MAX_ILLUSTRATED;
        let Some(divergence) = replay.judge(rows, input, illustrates) else {
            continue;
        };
        comparison.add(divergence);
        if !task.options.resync {
            break;
        }
        for row in rows.iter().filter(|row| row.stage.is_none()) {
            // A value that our field cannot hold goes on differing, and is listed each time.
            let _ = replay.adopt(row);
        }
    }
    match (&log.unread, comparison.differing) {
        (Some(fault), 0) => return Err(fault.clone().into()),
        (None, 0) if comparison.values == 0 => {
            return Err(log.nothing("has no value in any field's column"));
        }
        (unread, _) => comparison
            .notes
            .extend(unread.iter().map(FileError::to_string)),
    }
    comparison.coverage = tally.coverage(&task.options, (!task.options.drive).then_some(end));
    if comparison.differing > 0 {
        let columns = named_columns(&log.left_out);
        (comparison.notes).extend(columns.map(|columns| format!("left out: {columns}")));
        comparison.notes.extend(replay.coarse.map(|label| {
            format!(
                "`{label}` was taken on with too few decimals to give our exact value, \
                 so later values can be a little off; `--tolerance` allows for that"
            )
        }));
    }
    if task.options.illustrate {
        comparison.their_path = their_path(task, log)?;
    }
    comparison.is_resynced = task.options.resync;
    comparison.replay =
        (task.options.drive || task.options.resync).then(|| Box::new(replay.branch));
    Ok(comparison)
}

/// Where the trace puts the player. What it does not give of his place is taken from ours.
fn their_path(task: &mut Task, log: &Log) -> Result<Vec<(usize, Vec3)>, CompareError> {
    let (mut replay, _) = Replay::new(task, log)?;
    let place = |world: &dyn World| world.actor_position(world.player()?);
    let moves_him = |column: &Column| {
        [0, 100].map(|value| {
            let mut state = replay.playhead.state.snapshot();
            column.path.put(state.as_mut(), Value::Int(value));
            place(state.as_ref())
        })
    };
    let placing: Vec<_> = (log.columns.iter().map(moves_him).enumerate())
        .filter_map(|(index, [here, there])| (here != there).then_some(index))
        .collect();
    let (mut path, end) = (Vec::new(), replay.branch.last_frame());
    let is_placed = |row: &&Row| placing.iter().any(|&index| row.values[index].is_some());
    for row in log.frame_rows().filter(is_placed) {
        let frame = row.frame() - replay.shift;
        while replay.playhead.frame < frame.min(end) {
            task.progress.report(replay.playhead.frame, end)?;
            replay.advance();
        }
        let mut state = replay.playhead.state.snapshot();
        for &index in &placing {
            if let Some(theirs) = row.values[index] {
                log.columns[index].path.put(state.as_mut(), theirs.value);
            }
        }
        path.extend(place(state.as_ref()).map(|place| (frame, place)));
    }
    Ok(path)
}

/// A state that remembers enough to say what last wrote each of a trace's columns.
struct Replay<'a> {
    columns: &'a [Column],
    branch: Branch,
    /// The trace's frame numbers less ours.
    shift: usize,
    playhead: Playhead,
    /// The state at the frame before, or the scene.
    before: Rc<dyn World>,
    /// For each path its value, and the frame that last changed it with the state before that.
    written: Vec<(Option<Value>, Option<Origin>)>,
    /// A column from which a rounded value was taken on.
    coarse: Option<&'a str>,
}

type Origin = (usize, Rc<dyn World>);

impl<'a> Replay<'a> {
    /// Also returns the rows to compare.
    fn new(task: &mut Task, log: &'a Log) -> Result<(Self, &'a [Row]), CompareError> {
        match task.options.drive {
            true => Self::driven(task, log),
            false => Ok((Self::recorded(task.timeline, log), log.rows())),
        }
    }

    fn recorded(timeline: &mut Timeline, log: &'a Log) -> Self {
        let before: Rc<dyn World> = timeline.scene().snapshot().into();
        let values = log
            .columns
            .iter()
            .map(|column| (column.path.get(before.as_ref()), None));
        let mut replay = Self {
            columns: &log.columns,
            coarse: None,
            branch: timeline.recording().current.clone(),
            shift: 0,
            playhead: timeline.playhead_at(0),
            written: values.collect(),
            before,
        };
        replay.note_writes();
        replay
    }

    /// Starts from the trace's first whole frame, and returns the rows after it.
    fn driven(task: &mut Task, log: &'a Log) -> Result<(Self, &'a [Row]), CompareError> {
        let mut frames = log.frame_rows().peekable();
        let (Some(&first), Some(last)) = (frames.peek(), log.rows().last()) else {
            return Err(log.nothing("has no row to start from"));
        };
        let mut replay = Self::recorded(task.timeline, log);
        let start = first.frame().min(replay.branch.last_frame());
        replay.shift = first.frame() - start;
        if last.frame() - replay.shift > MAX_FRAMES {
            let cause = format!(
                "{} spans more than the limit of {MAX_FRAMES} updates",
                log.name
            );
            return Err(CompareError::Refused(cause));
        }
        replay.playhead = task.timeline.playhead_at(start);
        replay.adopt(first).map_err(|cause| {
            CompareError::Refused(format!(
                "{}: its first row cannot be set: {cause}",
                log.name
            ))
        })?;
        replay
            .written
            .iter_mut()
            .for_each(|(_, origin)| *origin = None);

        let inputs = &mut replay.branch.inputs;
        let (mut held, mut timing) = (
            &first.input.brushes,
            inputs.last().copied().unwrap_or_default().timing,
        );
        for frame in replay.playhead.frame..last.frame() - replay.shift {
            let row_frame = frame + replay.shift + usize::from(task.options.late_inputs);
            while let Some(row) = frames.next_if(|row| row.frame() <= row_frame) {
                held = &row.input.brushes;
            }
            if frame == inputs.len() {
                inputs.push(Default::default());
                inputs[frame].timing = timing;
            }
            held.iter()
                .for_each(|brush| brush.paint(&mut inputs[frame]));
            timing = inputs[frame].timing;
        }
        replay.branch.expectations.clear();
        let after = log
            .rows()
            .partition_point(|row| row.frame() <= first.frame());
        Ok((replay, &log.rows()[after..]))
    }

    fn advance(&mut self) {
        self.before = self.playhead.state.snapshot().into();
        let input = &self.branch.inputs[self.playhead.frame];
        self.playhead
            .step(&self.branch, input, &mut Observer::off());
        self.note_writes();
    }

    fn note_writes(&mut self) {
        for (column, (value, origin)) in self.columns.iter().zip(&mut self.written) {
            let now = column.path.get(self.playhead.state.as_ref());
            if !are_alike(std::mem::replace(value, now), now) {
                *origin = Some((self.playhead.frame, self.before.clone()));
            }
        }
    }

    /// Takes on those of a row's values that differ, by edits, so that the branch replays the same way.
    fn adopt(&mut self, row: &Row) -> Result<(), String> {
        let mut outcome = Ok(());
        for (index, column) in self.columns.iter().enumerate() {
            let Column { path, gauge, .. } = column;
            let ours = path.get(self.playhead.state.as_ref());
            self.written[index].0 = ours;
            let Some(theirs) = row.values[index].filter(|it| !gauge.agrees(*it, ours)) else {
                continue;
            };
            if gauge.is_coarse(theirs) {
                self.coarse.get_or_insert(&column.label);
            }
            match path.set(self.playhead.state.as_mut(), theirs.value) {
                Ok(()) => {
                    let edit = Edit::Set(path.text(self.playhead.state.as_ref()), theirs.value);
                    self.branch
                        .edits
                        .entry(self.playhead.frame)
                        .or_default()
                        .push(edit);
                    self.written[index] = (Some(theirs.value), None);
                }
                Err(error) => outcome = Err(error.to_string()),
            }
        }
        outcome
    }

    fn dissect(&self, frame: usize, before: &dyn World) -> Dissection {
        let input = frame.checked_sub(1).map(|index| &self.branch.inputs[index]);
        Dissection::new(before, input, &self.branch, frame)
    }

    /// The input that this frame's row speaks of, unless the row itself supplied it.
    fn recorded_input(&self, options: &CompareOptions) -> Option<Input> {
        let index = self
            .playhead
            .frame
            .checked_sub(options.late_inputs.into())?;
        let input = self.branch.inputs.get(index);
        input.copied().filter(|_| !options.drive)
    }

    /// Each value of a row that a state does not have, with the place of its column.
    fn misfits(&self, row: &Row, state: &dyn World) -> Vec<(usize, Reading)> {
        let cells = self.columns.iter().zip(&row.values).enumerate();
        let misfits = cells.filter_map(|(index, (column, theirs))| {
            let theirs = theirs.filter(|it| !column.gauge.agrees(*it, column.path.get(state)));
            Some((index, theirs?))
        });
        misfits.collect()
    }

    /// The stage, from `next` on, that the first of these rows follows.
    ///
    /// An actor can run a stage twice. If the trace has fewer rows for it, they can be of any run.
    fn stage_of(&self, rows: &[Row], update: &Dissection, next: usize) -> Option<usize> {
        let ((name, actor), stages) = (rows[0].stage.as_ref()?, &update.report.stages);
        let named =
            (next..stages.len()).filter(|&i| stages[i].stage.name.eq_ignore_ascii_case(name));
        let first = named.clone().find(|&index| stages[index].actor == *actor);
        let first = first.or_else(|| named.clone().next().filter(|_| actor.is_none()))?;
        let runs = Vec::from_iter(named.filter(|&i| stages[i].actor == stages[first].actor));
        let logged = rows.iter().filter(|row| row.stage == rows[0].stage).count();
        let spare = runs.len().saturating_sub(logged);
        let fits = |&run: &usize| self.misfits(&rows[0], update.state_after(run)).is_empty();
        let fitting = runs.into_iter().take(spare + 1).find(fits);
        Some(fitting.unwrap_or(first))
    }

    /// The first of this frame's rows that differs.
    fn judge(&self, rows: &[Row], input: Option<Input>, illustrates: bool) -> Option<Divergence> {
        let update =
            std::cell::LazyCell::new(|| self.dissect(self.playhead.frame, self.before.as_ref()));
        // The earlier rows that follow a stage, each with its place in our update.
        let (mut next_stage, mut agreed) = (0, Vec::<(&Row, usize)>::new());
        for (place, row) in rows.iter().enumerate() {
            let mut divergence = Divergence::new(row.frame(), self.playhead.frame);
            let mut stage = None;
            if let Some((name, _)) = &row.stage {
                divergence.stage = Some(name.clone());
                let Some(found) = self.stage_of(&rows[place..], &update, next_stage) else {
                    return Some(divergence);
                };
                (stage, next_stage) = (Some(found), found + 1);
            } else if let Some(input) = &input {
                divergence.inputs = row.input.contradictions(input, self.playhead.state.game());
            }
            let state = stage.map_or(self.playhead.state.as_ref(), |stage| {
                update.state_after(stage)
            });
            for (index, theirs) in self.misfits(row, state) {
                let Column {
                    path, gauge, label, ..
                } = &self.columns[index];
                let cause = update.cause(path, stage).or_else(|| {
                    let origin = self.written[index].1.as_ref();
                    let (frame, before) =
                        origin.filter(|(frame, _)| *frame < self.playhead.frame)?;
                    self.dissect(*frame, before.as_ref()).cause(path, None)
                });
                let mut difference =
                    Difference::new(path, Some(theirs.value), state, self.before.as_ref(), cause);
                let last = agreed.iter().rfind(|it| it.0.values[index].is_some());
                difference.agreed_after = last
                    .filter(|it| are_alike(path.get(update.state_after(it.1)), difference.ours))
                    .map(|it| update.report.stages[it.1].stage.name);
                let logged = gauge.in_their_units(theirs, difference.ours);
                difference.as_logged = logged.map(|[theirs, ours, amount]| Contrast {
                    amount: Some(amount),
                    ..Contrast::new(label, theirs, ours)
                });
                divergence.differences.push(difference);
            }
            if !divergence.differences.is_empty() || !divergence.inputs.is_empty() {
                if illustrates {
                    divergence.illustrate(&update);
                }
                return Some(divergence);
            }
            agreed.extend(stage.map(|it| (row, it)));
        }
        None
    }
}
