//! Replays two branches or recordings side by side.

use super::choice::Choice;
use super::hints::Trials;
use super::inputs::contrasts;
use super::race::{self, Run};
use super::report::{Comparison, Difference, Divergence, MAX_NAMED};
use super::units::Units;
use super::{CompareError, Task};
use crate::engine::field::{self, Change};
use crate::engine::{Game, Input, Observer, World, listed};
use crate::timeline::recording::branch::first_unlike_input;
use crate::timeline::{Timeline, Writer};

/// Of the fields that our side did not change in the frame, this many have their past searched.
const MAX_SEARCHED: usize = 8;

pub(in crate::timeline) fn compare(
    task: &mut Task,
    theirs: &mut Timeline,
    name: &str,
) -> Result<Comparison, CompareError> {
    if task.options.drive || task.options.resync {
        let cause =
            format!("{name} is not a trace, so it cannot drive or resynchronise the replay");
        return Err(CompareError::Refused(cause));
    }
    let mut comparison = side_by_side(task, theirs, name)?;
    let Some(agreed) = comparison.agreed() else {
        return Ok(comparison);
    };
    let goal = race::goal([task.timeline, theirs]);
    let our_run = Run::new(task.timeline, 0, goal.as_deref(), task.progress)?;
    let their_run = Run::new(theirs, task.options.offset, goal.as_deref(), task.progress)?;
    comparison.race = race::results(&our_run, &their_run, goal.as_deref(), agreed.end as i64);
    if task.options.illustrate {
        let path = their_run.path.into_iter();
        let path = path.filter_map(|(frame, place)| Some((frame.try_into().ok()?, place)));
        comparison.their_path = path.collect();
    }
    let mut trials = Trials::new(Some(agreed));
    trials.offsets(task, |trial, _| side_by_side(trial, theirs, name))?;
    comparison.hint = trials.hint();
    Ok(comparison)
}

fn is_tolerated(change: &Change, choice: &Choice, world: &dyn World) -> bool {
    let (Some(theirs), Ok(scalar)) = (change.old, change.path.scalar(world)) else {
        return false;
    };
    let gauge = choice.gauge(&change.path, scalar, Units::RAW);
    gauge.tolerance > 0.0 && gauge.agrees(theirs.into(), change.new)
}

/// The first difference in the inputs of the frames compared, in words.
fn unlike_input(
    comparison: &Comparison,
    [theirs, ours]: [&[Input]; 2],
    game: &Game,
) -> Option<String> {
    let index = first_unlike_input(theirs, ours)?;
    let contrasts = contrasts(&theirs[index], &ours[index], game);
    let parts = contrasts
        .iter()
        .map(|it| format!("{}: {}", it.name, comparison.both(it)));
    let what = Vec::from_iter(parts).join("; ");
    let frame = comparison.frames.start() + index;
    Some(format!(
        "the inputs first differ at frame {frame}, in {what}"
    ))
}

fn side_by_side(
    task: &mut Task,
    theirs: &mut Timeline,
    name: &str,
) -> Result<Comparison, CompareError> {
    let choice = Choice::new(task, &(0..=usize::MAX))?;
    let shift = usize::try_from(task.options.offset.unsigned_abs()).unwrap_or(usize::MAX);
    let (our_start, their_start) = if task.options.offset < 0 {
        (0, shift)
    } else {
        (shift, 0)
    };
    let (our_end, their_end) = (
        task.timeline.recording().current.last_frame(),
        theirs.recording().current.last_frame(),
    );
    let updates = our_end
        .saturating_sub(our_start)
        .min(their_end.saturating_sub(their_start));
    if updates == 0 {
        return Err(CompareError::Nothing(format!(
            "{name} has no update in common with ours"
        )));
    }
    let mut comparison = Comparison::new(name, "theirs", "ours");
    let coverage = &mut comparison.coverage;
    coverage.compared.push(match task.options.only.is_empty() {
        true => "every field".into(),
        false => listed(&task.options.only, MAX_NAMED),
    });
    coverage.allowed.extend(task.options.tolerance.described());
    for (side, start, end) in [
        ("ours", our_start, our_end),
        ("theirs", their_start, their_end),
    ] {
        for frames in [0..start, start + updates + 1..end + 1] {
            let phrase = || format!("frames {} to {} of {side}", frames.start, frames.end - 1);
            coverage.left_out.extend((!frames.is_empty()).then(phrase));
        }
    }
    let mut unseen: Vec<_> = choice.only.iter().collect();

    let (mut our, mut their) = (
        task.timeline.playhead_at(our_start),
        theirs.playhead_at(their_start),
    );
    for done in 0..=updates {
        task.progress.report(done, updates)?;
        if done > 0 {
            task.timeline.advance(&mut our, &mut Observer::off());
            theirs.advance(&mut their, &mut Observer::off());
        }
        comparison.frames = our_start..=our.frame;
        let mut changes = field::changes(their.state.as_ref(), our.state.as_ref());
        changes.retain(|change| {
            choice.includes(&change.path) && !is_tolerated(change, &choice, our.state.as_ref())
        });
        unseen.retain(|(_, path)| path.field(our.state.as_ref()).is_none());
        if changes.is_empty() {
            continue;
        }
        let (update, mut searches) = (task.timeline.dissect(our.frame), 0..MAX_SEARCHED);
        let differences = changes.iter().map(|change| {
            let cause = update.cause(&change.path, None).or_else(|| {
                let cause = searches
                    .next()
                    .map(|_| task.timeline.why(&change.path, our.frame));
                cause.filter(|cause| cause.writer != Writer::Start)
            });
            Difference::new(
                &change.path,
                change.old,
                our.state.as_ref(),
                their.state.as_ref(),
                cause,
            )
        });
        let mut divergence = Divergence::new(our.frame, our.frame);
        divergence.differences = differences.collect();
        if task.options.illustrate {
            divergence.illustrate(&update);
        }
        comparison.add(divergence);
        let sides = [
            &theirs.recording().current.inputs[their_start..their.frame],
            &task.timeline.recording().current.inputs[our_start..our.frame],
        ];
        comparison.unlike_input = unlike_input(&comparison, sides, task.timeline.game());
        return Ok(comparison);
    }
    match unseen.first() {
        Some((text, _)) => Err(CompareError::Refused(format!(
            "`--only` names `{text}`, which is in no frame that both sides have"
        ))),
        None => Ok(comparison),
    }
}
