//! Replays two branches or recordings side by side.

use super::choice::Choice;
use super::gauge::Gauge;
use super::hints::Trials;
use super::race::{self, Run};
use super::report::{Comparison, Difference, Divergence, listed};
use super::units::Units;
use super::{CompareError, CompareOptions};
use crate::engine::field::{self, Change};
use crate::engine::{Observer, World};
use crate::system::job::Progress;
use crate::timeline::replay::Playhead;
use crate::timeline::{Timeline, Writer};

/// Of the fields that our side did not change in the frame, this many have their past searched.
const MAX_SEARCHED: usize = 8;

pub(in crate::timeline) fn compare(
    ours: &mut Timeline,
    theirs: &mut Timeline,
    name: &str,
    options: &CompareOptions,
    progress: &Progress,
) -> Result<Comparison, CompareError> {
    if options.drive || options.resync {
        let cause =
            format!("{name} is not a trace, so it cannot drive or resynchronise the replay");
        return Err(CompareError::Refused(cause));
    }
    let mut comparison = side_by_side(ours, theirs, name, options, progress)?;
    let Some(parting) = comparison.parting() else {
        return Ok(comparison);
    };
    let goal = race::goal([ours, theirs]);
    let our_run = Run::new(ours, 0, goal.as_deref(), progress)?;
    let their_run = Run::new(theirs, options.offset, goal.as_deref(), progress)?;
    comparison.race = race::results(&our_run, &their_run, goal.as_deref(), parting as i64);
    if options.illustrate {
        let path = their_run.path.into_iter();
        let path = path.filter_map(|(frame, place)| Some((frame.try_into().ok()?, place)));
        comparison.their_path = path.collect();
    }
    let mut trials = Trials::new(Some(parting));
    trials.offsets(options, |shift| {
        let mut options = options.for_trial();
        options.offset = options.offset.saturating_add(shift);
        side_by_side(ours, theirs, name, &options, progress)
    })?;
    comparison.hint = trials.hint();
    Ok(comparison)
}

fn is_tolerated(change: &Change, choice: &Choice, world: &dyn World) -> bool {
    let (Some(theirs), Ok(scalar)) = (change.old, change.path.scalar(world)) else {
        return false;
    };
    let gauge = Gauge {
        scalar,
        units: Units::RAW,
        tolerance: choice.tolerance(&change.path, scalar.format),
    };
    gauge.tolerance > 0.0 && gauge.agrees(theirs.into(), change.new)
}

fn side_by_side(
    ours: &mut Timeline,
    theirs: &mut Timeline,
    name: &str,
    options: &CompareOptions,
    progress: &Progress,
) -> Result<Comparison, CompareError> {
    let choice = Choice::new(ours, options, &(0..=usize::MAX))?;
    let shift = usize::try_from(options.offset.unsigned_abs()).unwrap_or(usize::MAX);
    let (our_start, their_start) = if options.offset < 0 {
        (0, shift)
    } else {
        (shift, 0)
    };
    let (our_end, their_end) = (
        ours.recording().current.last_frame(),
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
    coverage.compared.push(match options.only.is_empty() {
        true => "every field".into(),
        false => listed(&options.only),
    });
    coverage.allowed.extend(options.tolerance.described());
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
    let start = |timeline: &mut Timeline, frame| Playhead {
        frame,
        state: timeline.state_at(frame),
    };
    let (mut our, mut their) = (start(ours, our_start), start(theirs, their_start));
    for done in 0..=updates {
        progress.report(done, updates)?;
        if done > 0 {
            ours.advance(&mut our, &mut Observer::off());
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
        let (update, mut searches) = (ours.dissect(our.frame), 0..MAX_SEARCHED);
        let differences = changes.iter().map(|change| {
            let cause = update.cause(&change.path, None).or_else(|| {
                let cause = searches.next().map(|_| ours.why(&change.path, our.frame));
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
        if options.illustrate {
            divergence.illustrate(&update);
        }
        comparison.add(divergence);
        return Ok(comparison);
    }
    match unseen.first() {
        Some((text, _)) => Err(CompareError::Refused(format!(
            "`--only` names `{text}`, which is in no frame that both sides have"
        ))),
        None => Ok(comparison),
    }
}
