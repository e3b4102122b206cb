//! Searches through time, a slice at a time. Until one ends, it changes nothing.

use std::fmt;

use super::command::CommandError;
use super::{Mode, Session};
use crate::engine::field::Path;
use crate::system::job::Progress;
use crate::timeline::query::cause::Cause;
use crate::timeline::query::check::ExpectationError;
use crate::timeline::query::detector::Detector;
use crate::timeline::query::expression::Expression;
use crate::timeline::query::judge::Stop;
use crate::timeline::recording::branch::Expectation;
use crate::timeline::recording::condition::Condition;
use crate::timeline::replay::{Playhead, Timeline};

/// How many updates `until` runs unless told otherwise, and `continue` runs in Record.
pub const DEFAULT_SEARCH_LIMIT: usize = 100_000;

/// How a search ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// The cursor has gone to a breakpoint, or to where the condition holds.
    Stopped(Stop),
    /// There was no breakpoint, and the cursor has gone to this end of the recording.
    RanOut(usize),
    /// What was sought did not happen in this many updates, and nothing has changed.
    NotReached(usize),
    /// The answer to "why".
    Cause(Box<Cause>),
    /// Whether an `expect never` held, and so was kept.
    Verdict(Result<(), ExpectationError>),
    /// Another command came first.
    Cancelled,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stop) => stop.fmt(f),
            Self::RanOut(0) => f.write_str("no breakpoint before the start; at frame 0"),
            Self::RanOut(frame) => write!(f, "no breakpoint before the end; at frame {frame}"),
            Self::NotReached(updates) => {
                write!(f, "not reached in {updates} updates; nothing was recorded")
            }
            Self::Cause(cause) => cause.fmt(f),
            Self::Verdict(Ok(())) => f.write_str("kept: it has not happened up to this frame"),
            Self::Verdict(Err(error)) => error.fmt(f),
            Self::Cancelled => f.write_str("cancelled"),
        }
    }
}

pub(super) struct Search {
    detector: Detector,
    way: Way,
    /// The frame it started from, the one it has come to, and the last it will look at.
    start: usize,
    reached: usize,
    end: usize,
    /// The frame at which a forward search tests what must hold at the end.
    last_frame: usize,
    fraction: f32,
}

enum Way {
    Forward {
        scout: Option<Playhead>,
        /// Whether every input so far was the recorded one, so that the states are worth caching.
        on_record: bool,
        /// Whether to go to `end` if nothing is found.
        settles: bool,
    },
    Back,
    Why(Path),
    /// From frame 0 to that of an expectation, for what it forbids.
    Never(Expectation),
}

impl Search {
    pub fn next_breakpoint(session: &Session) -> Result<Self, CommandError> {
        let detector = Detector::of_breakpoints(&session.timeline);
        match session.mode {
            Mode::Replay => Ok(Self::forward(session, detector, None)),
            Mode::Record if detector.is_empty() => Err(CommandError::Refused(
                "there is no breakpoint to run to; `break` sets one".into(),
            )),
            Mode::Record => Ok(Self::forward(session, detector, Some(DEFAULT_SEARCH_LIMIT))),
        }
    }

    pub fn until(session: &Session, text: &str, limit: usize) -> Result<Self, CommandError> {
        let (goal, world) = (Condition::parse_goal(text), session.state());
        if let Some(text) = goal.expression() {
            Expression::compile(text, world)?;
        }
        goal.check_goal(world).map_err(CommandError::Refused)?;
        let detector = Detector::of_goal(&goal, world);
        let mut search = Self::forward(session, detector, Some(limit));
        search.last_frame = search.end;
        Ok(search)
    }

    pub fn last_breakpoint(session: &Session) -> Self {
        let detector = Detector::of_breakpoints(&session.timeline);
        Self::new(detector, Way::Back, session.frame.saturating_sub(1))
    }

    pub fn why(session: &Session, path: Path) -> Self {
        let detector = Detector::of_change(path.clone());
        Self::new(detector, Way::Why(path), session.edit_frame())
    }

    pub fn never(session: &Session, condition: &Condition, expectation: Expectation) -> Self {
        let detector = Detector::of_forbidden(condition, session.timeline.scene());
        Self {
            end: expectation.frame,
            ..Self::new(detector, Way::Never(expectation), 0)
        }
    }

    /// With no limit it ends where the recording does.
    fn forward(session: &Session, detector: Detector, limit: Option<usize>) -> Self {
        let start = session.frame;
        let longest = session.recording().frame_limit().max(start);
        let end = limit.map(|limit| start.saturating_add(limit).min(longest));
        let way = Way::Forward {
            scout: None,
            on_record: true,
            settles: limit.is_none(),
        };
        Self {
            end: end.unwrap_or(session.last_frame()),
            last_frame: session.last_frame(),
            ..Self::new(detector, way, start)
        }
    }

    /// One that ends at frame 0.
    fn new(detector: Detector, way: Way, start: usize) -> Self {
        Self {
            detector,
            way,
            start,
            reached: start,
            end: 0,
            last_frame: 0,
            fraction: 0.0,
        }
    }

    /// Looks at one more frame, or a stretch on each core.
    fn look(&mut self, session: &mut Session) -> Option<Stop> {
        let timeline = &mut session.timeline;
        let to = self.end.min(self.reached + timeline.round_length());
        let (scout, on_record, settles) = match &mut self.way {
            Way::Forward {
                scout,
                on_record,
                settles,
            } => (scout, on_record, settles),
            Way::Back | Way::Why(_) => {
                return self
                    .detector
                    .stops_before(timeline, &mut self.reached)
                    .pop();
            }
            Way::Never(_) => {
                let after = std::mem::replace(&mut self.reached, to);
                return self.detector.stops(timeline, after, to).into_iter().next();
            }
        };
        // Only a search for breakpoints settles, and it follows the recording.
        if *settles && scout.is_none() {
            let found = self
                .detector
                .stops_on_every_core(timeline, self.reached, to);
            if let Some(stops) = found {
                self.reached = to;
                return stops.into_iter().next();
            }
        }
        let scout = scout.get_or_insert_with(|| {
            (self.detector).start_at(&mut session.timeline, self.reached, self.last_frame)
        });
        let recorded = session.recording().current.inputs.get(scout.frame).copied();
        let input = session.input_at(scout.frame);
        *on_record &= recorded == Some(input);
        self.reached = scout.frame + 1;
        match on_record {
            true => self.detector.advance(&mut session.timeline, scout),
            false => self
                .detector
                .step(&session.recording().current, &input, scout),
        }
    }

    /// Moves the session's cursor as the search's result demands.
    fn conclude(self, session: &mut Session, stop: Option<Stop>) -> Result<Finding, CommandError> {
        let frame = stop.as_ref().map_or(self.end, |stop| stop.frame);
        match self.way {
            Way::Why(path) => {
                let cause = session.timeline.cause_at(frame, &path);
                return Ok(Finding::Cause(Box::new(cause)));
            }
            Way::Never(expectation) => {
                if let Some(stop) = stop {
                    return Ok(Finding::Verdict(Err(expectation.broken_by(&stop))));
                }
                session.keep_expectation(expectation);
                session.end_command();
                return Ok(Finding::Verdict(Ok(())));
            }
            Way::Forward {
                settles: false,
                on_record,
                ..
            } if stop.is_none() => {
                if on_record {
                    session.timeline.verify_through(self.end);
                }
                return Ok(Finding::NotReached(self.end - self.start));
            }
            Way::Forward { .. } => session.step(frame - self.start)?,
            Way::Back => session.seek(frame)?,
        }
        session.stage = stop.as_ref().and_then(|stop| stop.stage);
        session.end_command();
        Ok(stop.map_or(Finding::RanOut(frame), Finding::Stopped))
    }
}

impl Timeline {
    /// What last changed a field or a group of fields, at or before a frame.
    pub fn why(&mut self, path: &Path, mut frame: usize) -> Cause {
        let mut detector = Detector::of_change(path.clone());
        while frame > 0 {
            if let Some(stop) = detector.stops_before(self, &mut frame).pop() {
                return self.cause_at(stop.frame, path);
            }
        }
        self.cause_at(0, path)
    }
}

impl Session {
    /// How much of its way the search had come when [`Self::catch_up`] left it, if there is one.
    pub fn search_progress(&self) -> Option<f32> {
        self.search.as_ref().map(|search| search.fraction)
    }

    /// How the last search ended. It is told once.
    pub fn take_finding(&mut self) -> Option<Finding> {
        self.finding.take()
    }

    /// The breakpoint that the update into the computed frame set off, for those who play by steps.
    pub(crate) fn breakpoint_met(&mut self) -> Option<Stop> {
        if !self.sentries.is_of_breakpoints(&self.timeline) {
            self.sentries = Detector::of_breakpoints(&self.timeline);
        }
        let frame = self.computed_frame();
        let before = frame.checked_sub(1).filter(|_| !self.sentries.is_empty())?;
        self.sentries.stops(&mut self.timeline, before, frame).pop()
    }

    pub(super) fn cancel_search(&mut self) {
        if self.search.take().is_some() {
            self.finding = Some(Finding::Cancelled);
        }
    }

    /// The current frame has been computed.
    pub(super) fn pursue_search(&mut self, progress: &Progress) {
        let Some(mut search) = self.search.take() else {
            return;
        };
        if let (Way::Why(path), Some(stage)) = (&search.way, self.stage)
            && search.reached == search.start
            && let Some(cause) = self.timeline.dissect(self.frame).cause(path, Some(stage))
        {
            self.finding = Some(Finding::Cause(Box::new(cause)));
            return;
        }
        let mut stop = None;
        while stop.is_none() && search.reached != search.end && !search.detector.is_empty() {
            let [done, total] = [search.reached, search.end].map(|it| it.abs_diff(search.start));
            if progress.report(done, total).is_err() {
                search.fraction = progress.fraction();
                self.search = Some(search);
                return;
            }
            stop = search.look(self);
        }
        self.finding = Some(search.conclude(self, stop).unwrap_or(Finding::Cancelled));
    }
}
