//! Tests an expectation.

use std::collections::BTreeMap;

use super::detector::Detector;
use super::expression::{Expression, ExpressionError};
use super::judge::Stop;
use crate::engine::World;
use crate::timeline::recording::branch::Expectation;
use crate::timeline::recording::condition::Condition;
use crate::timeline::replay::Timeline;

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
}

/// Tests the expectations of a timeline's current branch, by rising frame.
#[derive(Default)]
pub(in crate::timeline) struct Examiner {
    /// For each `never`, what seeks its condition, how far that has come and where it first met it.
    searches: BTreeMap<String, (Detector, usize, Option<Stop>)>,
}

impl Examiner {
    /// `state` is that of the expectation's frame.
    pub fn test(
        &mut self,
        timeline: &mut Timeline,
        expectation: &Expectation,
        state: &dyn World,
    ) -> Result<(), ExpectationError> {
        let frame = expectation.frame;
        let Some(condition) = expectation.prohibition(state)? else {
            return expectation.test(state, |count| timeline.states_before(frame, count));
        };
        let search = self.searches.entry(expectation.that.clone());
        let (detector, sought, stop) = search.or_insert_with(|| {
            (
                Detector::of_forbidden(&condition, timeline.scene()),
                0,
                None,
            )
        });
        if stop.is_none() {
            let stops = detector.stops(timeline, std::mem::replace(sought, frame), frame);
            *stop = stops.into_iter().next();
        }
        stop.as_ref()
            .map_or(Ok(()), |it| Err(expectation.broken_by(it)))
    }
}

impl Expectation {
    /// What it says never happens, if it is of that kind. `state` is that of its frame.
    pub(in crate::timeline) fn prohibition(
        &self,
        state: &dyn World,
    ) -> Result<Option<Condition>, ExpectationError> {
        let Some(text) = self.forbidden() else {
            return Ok(None);
        };
        let refusal = |cause| ExpectationError::Unforbiddable(self.frame, cause);
        if text.is_empty() {
            return Err(refusal("`never` needs a condition, such as `clip`".into()));
        }
        let condition = Condition::parse_goal(text);
        condition.check_goal(state).map_err(refusal)?;
        Ok(Some(condition))
    }

    /// Its failure, where an update has met its [`Self::prohibition`].
    pub(in crate::timeline) fn broken_by(&self, stop: &Stop) -> ExpectationError {
        ExpectationError::Unmet {
            expectation: self.clone(),
            found: format!(", but at frame {}: {}", stop.frame, stop.reason),
        }
    }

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
