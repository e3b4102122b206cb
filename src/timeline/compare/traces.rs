//! Replays a branch beside a trace.

use std::rc::Rc;

use super::log::{Log, Row};
use super::report::{Comparison, Difference, Divergence, are_alike};
use super::{CompareError, CompareOptions};
use crate::engine::field::{Path, Value};
use crate::engine::{Edit, Observer, World};
use crate::timeline::cause::Dissection;
use crate::timeline::{Branch, MAX_FRAMES, Progress, Timeline};

pub(super) fn compare(
    timeline: &mut Timeline,
    log: Log,
    options: &CompareOptions,
    progress: &Progress,
) -> Result<Comparison, CompareError> {
    let mut comparison = Comparison::new(&log.name, "the trace", "Stridescope");
    comparison.update_noun = log.update_noun;
    comparison.notes.clone_from(&log.notes);
    let nothing = |cause: &str| CompareError::Nothing(format!("{} {cause}", log.name));
    let (mut replay, rows) = match options.drive {
        true => Replay::driven(timeline, &log, options)?,
        false => (Replay::recorded(timeline, &log), &log.rows[..]),
    };
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Err(nothing("has no row to compare"));
    };
    if options.drive {
        let start = replay.frame + replay.shift;
        let note = format!("the trace drives the replay, from the values of its frame {start}");
        comparison.notes.push(note);
    }
    let end = replay.branch.last_frame();
    for rows in rows.chunk_by(|a, b| a.frame == b.frame) {
        let frame = rows[0].frame - replay.shift;
        if frame > end && comparison.differing > 0 {
            comparison.notes.push(format!(
                "the recording ends at frame {end}, before the trace"
            ));
            break;
        } else if frame > end {
            return Err(CompareError::TooShort {
                wanted: last.frame,
                last: end,
            });
        }
        while replay.frame < frame {
            progress.report(replay.frame, last.frame - replay.shift)?;
            replay.advance();
        }
        comparison.frames = first.frame..=rows[0].frame;
        comparison.values += rows.iter().flat_map(|row| &row.values).flatten().count();
        let Some(divergence) = replay.judge(rows) else {
            continue;
        };
        comparison.add(divergence);
        if !options.resync {
            break;
        }
        for row in rows.iter().filter(|row| row.stage.is_none()) {
            // A value that our field cannot hold goes on differing, and is listed each time.
            let _ = replay.adopt(row);
        }
    }
    if comparison.values == 0 && comparison.differing == 0 {
        return Err(nothing("has no value in any field's column"));
    }
    comparison.is_resynced = options.resync;
    comparison.replay = (options.drive || options.resync).then(|| Box::new(replay.branch));
    Ok(comparison)
}

/// A state that remembers enough to say what last wrote each of a trace's columns.
struct Replay<'a> {
    paths: &'a [Path],
    branch: Branch,
    /// The trace's frame numbers less ours.
    shift: usize,
    frame: usize,
    state: Box<dyn World>,
    /// The state at the frame before, or the scene.
    before: Rc<dyn World>,
    /// For each path its value, and the frame that last changed it with the state before that.
    written: Vec<(Option<Value>, Option<Origin>)>,
}

type Origin = (usize, Rc<dyn World>);

impl<'a> Replay<'a> {
    fn recorded(timeline: &mut Timeline, log: &'a Log) -> Self {
        let before: Rc<dyn World> = timeline.scene().snapshot().into();
        let values = log
            .paths
            .iter()
            .map(|path| (path.get(before.as_ref()), None));
        let mut replay = Self {
            paths: &log.paths,
            branch: timeline.recording().current.clone(),
            shift: 0,
            frame: 0,
            state: timeline.state_at(0),
            written: values.collect(),
            before,
        };
        replay.note_writes();
        replay
    }

    /// Starts from the trace's first whole frame, and returns the rows after it.
    fn driven(
        timeline: &mut Timeline,
        log: &'a Log,
        options: &CompareOptions,
    ) -> Result<(Self, &'a [Row]), CompareError> {
        let mut frames = log.rows.iter().filter(|row| row.stage.is_none()).peekable();
        let (Some(&first), Some(last)) = (frames.peek(), log.rows.last()) else {
            return Err(CompareError::Nothing(format!(
                "{} has no row to start from",
                log.name
            )));
        };
        let mut replay = Self::recorded(timeline, log);
        replay.frame = first.frame.min(replay.branch.last_frame());
        replay.shift = first.frame - replay.frame;
        if last.frame - replay.shift > MAX_FRAMES {
            let cause = format!(
                "{} spans more than the limit of {MAX_FRAMES} updates",
                log.name
            );
            return Err(CompareError::Refused(cause));
        }
        replay.state = timeline.state_at(replay.frame);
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
            &first.input,
            inputs.last().copied().unwrap_or_default().timing,
        );
        for frame in replay.frame..last.frame - replay.shift {
            let row_frame = frame + replay.shift + usize::from(options.late_inputs);
            while let Some(row) = frames.next_if(|row| row.frame <= row_frame) {
                held = &row.input;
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
        let after = log.rows.partition_point(|row| row.frame <= first.frame);
        Ok((replay, &log.rows[after..]))
    }

    fn advance(&mut self) {
        self.before = self.state.snapshot().into();
        self.state
            .update(&self.branch.inputs[self.frame], &mut Observer::off());
        self.frame += 1;
        self.branch.finish_frame(self.frame, self.state.as_mut());
        self.note_writes();
    }

    fn note_writes(&mut self) {
        for (path, (value, origin)) in self.paths.iter().zip(&mut self.written) {
            let now = path.get(self.state.as_ref());
            if !are_alike(std::mem::replace(value, now), now) {
                *origin = Some((self.frame, self.before.clone()));
            }
        }
    }

    /// Takes on a row's values by edits, so that the branch replays the same way.
    fn adopt(&mut self, row: &Row) -> Result<(), String> {
        let mut outcome = Ok(());
        for (column, path) in self.paths.iter().enumerate() {
            let ours = path.get(self.state.as_ref());
            self.written[column].0 = ours;
            let Some(theirs) = row.values[column].filter(|v| !are_alike(Some(*v), ours)) else {
                continue;
            };
            match path.set(self.state.as_mut(), theirs) {
                Ok(()) => {
                    let edit = Edit::Set(path.text(self.state.as_ref()), theirs);
                    self.branch.edits.entry(self.frame).or_default().push(edit);
                    self.written[column] = (Some(theirs), None);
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

    /// The first of this frame's rows that differs.
    fn judge(&self, rows: &[Row]) -> Option<Divergence> {
        let update = std::cell::LazyCell::new(|| self.dissect(self.frame, self.before.as_ref()));
        let mut next_stage = 0;
        for row in rows {
            let mut divergence = Divergence {
                frame: row.frame,
                our_frame: self.frame,
                stage: row.stage.as_ref().map(|(name, _)| name.clone()),
                differences: Vec::new(),
            };
            let mut stage = None;
            if let Some((name, actor)) = &row.stage {
                let mut later = update.report.stages.iter().skip(next_stage);
                let Some(found) = later.position(|ours| {
                    ours.stage.name.eq_ignore_ascii_case(name)
                        && actor.is_none_or(|_| ours.actor == *actor)
                }) else {
                    return Some(divergence);
                };
                stage = Some(next_stage + found);
                next_stage += found + 1;
            }
            let state = stage.map_or(self.state.as_ref(), |stage| update.state_after(stage));
            for (column, (path, theirs)) in self.paths.iter().zip(&row.values).enumerate() {
                if theirs.is_some() && !are_alike(*theirs, path.get(state)) {
                    let cause = update.cause(path, stage).or_else(|| {
                        let origin = self.written[column].1.as_ref();
                        let (frame, before) = origin.filter(|(frame, _)| *frame < self.frame)?;
                        self.dissect(*frame, before.as_ref()).cause(path, None)
                    });
                    let difference =
                        Difference::new(path, *theirs, state, self.before.as_ref(), cause);
                    divergence.differences.push(difference);
                }
            }
            if !divergence.differences.is_empty() {
                return Some(divergence);
            }
        }
        None
    }
}
