//! Replays two branches or recordings side by side.

use super::log::Choice;
use super::report::{Comparison, Difference, Divergence};
use super::{CompareError, CompareOptions};
use crate::engine::{Observer, field};
use crate::timeline::replay::Playhead;
use crate::timeline::{Progress, Timeline, Writer};

/// Of the fields that our side did not change in the frame, this many have their past searched.
const MAX_SEARCHED: usize = 8;

pub(super) fn compare(
    ours: &mut Timeline,
    theirs: &mut Timeline,
    name: String,
    options: &CompareOptions,
    progress: &Progress,
) -> Result<Comparison, CompareError> {
    if options.drive || options.resync {
        let cause =
            format!("{name} is not a trace, so it cannot drive or resynchronise the replay");
        return Err(CompareError::Refused(cause));
    }
    let choice = Choice::new(ours, options)?;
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
    let mut comparison = Comparison::new(&name, "theirs", "ours");
    if our_end - our_start != their_end - their_start {
        comparison.notes.push(format!(
            "ours ends at frame {our_end}, and {name} at frame {their_end}"
        ));
    }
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
        changes.retain(|change| choice.includes(&change.path));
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
        comparison.add(Divergence {
            frame: our.frame,
            our_frame: our.frame,
            stage: None,
            differences: differences.collect(),
        });
        break;
    }
    Ok(comparison)
}
