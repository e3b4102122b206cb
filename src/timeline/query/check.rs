//! Tests an expectation.

use std::collections::BTreeMap;

use super::detector::Detector;
use super::expression::{Expression, ExpressionError};
use super::judge::Stop;
use crate::engine::World;
use crate::system::job::{Cancelled, Progress};
use crate::timeline::recording::branch::Expectation;
use crate::timeline::recording::condition::Condition;
use crate::timeline::replay::Timeline;

/// A search for what must never happen has at most this many parts, as each may need a run-up.
const PARTS: usize = 100;

/// Why an expectation did not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExpectationError {
    /// It is false, or has no value in that frame's state.
    #[error("frame {}: expected {}{}", .expectation.frame, .expectation.that, .found)]
    Unmet {
        /// The expectation.
        expectation: Expectation,
        /// The rest of the sentence: what its fields held.
        found: String,
    },
    /// It is not a valid expression.
    #[error("the expectation at frame {0}, {1}")]
    Invalid(usize, ExpressionError),
    /// What follows `never` is no condition.
    #[error("the expectation at frame {0}: {1}")]
    Unforbiddable(usize, String),
    /// The recording does not reach its frame.
    #[error("there is an expectation at frame {frame}, but the recording ends at frame {last}")]
    PastTheEnd {
        /// The expectation's frame.
        frame: usize,
        /// The recording's last frame.
        last: usize,
    },
    /// Its test was stopped.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Tests the expectations of a timeline's current branch, by rising frame.
#[derive(Default)]
pub(in crate::timeline) struct Examiner {
    /// For each forbidden condition, how far it has been sought and where it was first met.
    searches: BTreeMap<String, (usize, Option<Stop>)>,
}

impl Examiner {
    /// `state` is that of the expectation's frame.
    pub fn test(
        &mut self,
        timeline: &mut Timeline,
        expectation: &Expectation,
        state: &dyn World,
        progress: &Progress,
    ) -> Result<(), ExpectationError> {
        let frame = expectation.frame;
        let Some(text) = expectation.forbidden() else {
            return expectation.test(state, |count| timeline.states_before(frame, count));
        };
        let refusal = |cause| ExpectationError::Unforbiddable(frame, cause);
        if text.is_empty() {
            return Err(refusal("`never` needs a condition, such as `clip`".into()));
        }
        let condition = Condition::parse_goal(text);
        condition.check_goal(state).map_err(refusal)?;
        let (sought, stop) = self.searches.entry(text.into()).or_default();
        let mut detector = None;
        while stop.is_none() && *sought < frame {
            progress.report(*sought, frame)?;
            let detector =
                detector.get_or_insert_with(|| Detector::of_forbidden(&condition, state));
            let to = frame.min(*sought + timeline.round_length().max(frame / PARTS));
            let stops = detector.stops(timeline, std::mem::replace(sought, to), to);
            *stop = stops.into_iter().next();
        }
        stop.as_ref().map_or(Ok(()), |stop| {
            Err(ExpectationError::Unmet {
                expectation: expectation.clone(),
                found: format!(", but at frame {}: {}", stop.frame, stop.reason),
            })
        })
    }
}

impl Expectation {
    /// Tests an expression on the state of its frame.
    /// `past` gives so many of the states before its frame.
    pub(in crate::timeline) fn test(
        &self,
        state: &dyn World,
        past: impl FnOnce(usize) -> Vec<Box<dyn World>>,
    ) -> Result<(), ExpectationError> {
        let found = match contradiction(&self.that, self.frame, state, past) {
            Ok(None) => return Ok(()),
            Ok(Some(found)) => found,
            Err(error) if error.depends_on_state => format!(", but {}", error.cause),
            Err(error) => return Err(ExpectationError::Invalid(self.frame, error)),
        };
        let expectation = self.clone();
        Err(ExpectationError::Unmet { expectation, found })
    }
}

/// What the condition's fields hold, if it is false.
fn contradiction(
    condition: &str,
    frame: usize,
    state: &dyn World,
    past: impl FnOnce(usize) -> Vec<Box<dyn World>>,
) -> Result<Option<String>, ExpressionError> {
    let expression = Expression::compile(condition, state)?;
    if expression.holds_after(&past(expression.depth()), frame, state)? {
        return Ok(None);
    }
    let readings = expression.fields().into_iter().filter_map(|path| {
        let value = path.describe(state, path.get(state)?);
        Some(format!("{} is {value}", path.text(state)))
    });
    Ok(Some(match readings.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => ", which is false".into(),
        readings => format!(", but {readings}"),
    }))
}
