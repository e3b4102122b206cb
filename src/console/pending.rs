//! Lines whose answer takes a while.

use super::{ConsoleError, Outcome, Reply};
use crate::system::fault::Fault;
use crate::system::job::{Cancelled, Job, Progress};
use crate::timeline::{Command, Finding, Session};

/// A line that is still being worked on.
#[derive(Debug)]
pub struct Pending(Work);

#[derive(Debug)]
enum Work {
    /// The session's own search, which [`Session::catch_up`] carries on.
    Search,
    Job(Job<Outcome>),
}

impl Pending {
    pub(super) fn search() -> Self {
        Self(Work::Search)
    }

    pub(super) fn job(work: impl FnOnce(&Progress) -> Outcome + Send + 'static) -> Self {
        Self(Work::Job(Job::spawn(work)))
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self, session: &Session) -> f32 {
        match &self.0 {
            Work::Search => session.search_progress().map_or(1.0, |(_, part)| part),
            Work::Job(job) => job.fraction(),
        }
    }

    /// The line's outcome, once there is one.
    pub fn poll(&mut self, session: &mut Session) -> Option<Result<Reply, ConsoleError>> {
        match &mut self.0 {
            Work::Search if session.search_progress().is_some() => None,
            Work::Search => Some(report(session.take_finding())),
            Work::Job(job) => job.poll().map(job_outcome),
        }
    }

    /// Finishes the work.
    pub fn wait(self, session: &mut Session) -> Result<Reply, ConsoleError> {
        match self.0 {
            Work::Search => {
                session.catch_up(|| true);
                report(session.take_finding())
            }
            Work::Job(mut job) => job.wait().map_or_else(|| report(None), job_outcome),
        }
    }

    /// Gives the work up. It has then changed nothing.
    pub fn cancel(self, session: &mut Session) {
        if let Work::Search = self.0 {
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
        Some(missed @ Finding::NotReached(_)) => Err(ConsoleError::NotReached(missed.to_string())),
        Some(arrival) => Ok(Reply::Notice(arrival.to_string())),
    }
}
