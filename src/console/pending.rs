//! Lines whose answer takes a while.

use super::{ConsoleError, Outcome, Reply};
use crate::system::fault::Fault;
use crate::system::job::{Cancelled, Job, Progress};
use crate::timeline::{Command, CommandError, Finding, Session};

/// A line that is still being worked on.
#[derive(Debug)]
pub enum Pending {
    /// The session's own search, which [`Session::catch_up`] carries on.
    Search,
    /// A question, an export or a comparison.
    Job(Job<Outcome>),
    /// Work whose result goes into the session.
    Errand(Job<Sequel>),
}

/// What is left to do with the session when some work has ended.
pub struct Sequel(Box<dyn FnOnce(&mut Session) -> Outcome + Send + Sync>);

impl Sequel {
    pub(super) fn new(rest: impl FnOnce(&mut Session) -> Outcome + Send + Sync + 'static) -> Self {
        Self(Box::new(rest))
    }
}

impl std::fmt::Debug for Sequel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Sequel")
    }
}

impl Pending {
    /// How much is done, from 0 to 1.
    pub fn fraction(&self, session: &Session) -> f32 {
        match self {
            Self::Search => session.search_progress().unwrap_or(1.0),
            Self::Job(job) => job.fraction(),
            Self::Errand(job) => job.fraction(),
        }
    }

    /// The line's outcome, once there is one.
    pub fn poll(&mut self, session: &mut Session) -> Option<Result<Reply, ConsoleError>> {
        match self {
            Self::Search if session.search_progress().is_some() => None,
            Self::Search => Some(report(session.take_finding())),
            Self::Job(job) => job.poll().map(job_outcome),
            Self::Errand(job) => job
                .poll()
                .map(|it| job_outcome(it.map(|rest| rest.0(session)))),
        }
    }

    /// Finishes the work.
    pub fn wait(self, session: &mut Session) -> Result<Reply, ConsoleError> {
        match self {
            Self::Search => {
                session.catch_up(&Progress::default());
                report(session.take_finding())
            }
            Self::Job(mut job) => job.wait().map_or_else(|| report(None), job_outcome),
            Self::Errand(mut job) => job.wait().map_or_else(
                || report(None),
                |it| job_outcome(it.map(|rest| rest.0(session))),
            ),
        }
    }

    /// Gives the work up. It has then changed nothing.
    pub fn cancel(self, session: &mut Session) {
        if let Self::Search = self {
            let _ = session.start(Command::Cancel);
            session.take_finding();
        }
    }
}

fn job_outcome(result: Result<Outcome, Fault>) -> Outcome {
    result.map_err(|fault| ConsoleError::unfinished(format!("stopped by {fault}")))?
}

fn report(finding: Option<Finding>) -> Outcome {
    match finding {
        None | Some(Finding::Cancelled) => Err(ConsoleError::unfinished(Cancelled)),
        Some(Finding::Cause(cause)) => Ok(Reply::Answer(cause.to_string())),
        Some(Finding::Verdict(Err(error))) => Err(CommandError::from(error).into()),
        Some(missed @ Finding::NotReached(_)) => Err(ConsoleError::NotReached(missed.to_string())),
        Some(arrival) => Ok(Reply::Notice(arrival.to_string())),
    }
}
