//! `stridescope check`: recordings as regression tests.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Output, Status, complain};
use crate::engine::counted;
use crate::timeline::{self, ExpectationError, Session};

#[derive(clap::Args)]
pub struct Arguments {
    /// Recording files or built-in examples
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
}

impl Arguments {
    /// A bad recording does not keep the others from being checked.
    pub fn execute(self, output: &mut Output) -> anyhow::Result<Status> {
        let mut worst = Status::Success;
        for path in &self.recordings {
            worst = worst.max(check(path, output)?);
        }
        Ok(worst)
    }
}

fn check(path: &Path, output: &mut Output) -> anyhow::Result<Status> {
    let name = path.display();
    let mut session = match open_recording(path) {
        Ok(session) => session,
        Err(error) => {
            complain(error);
            return Ok(Status::BadInput);
        }
    };
    let timeline = session.timeline();
    let failures = timeline.check();
    timeline.verify();
    for drift in timeline.take_drift() {
        complain(format_args!("{name}: {drift}"));
    }
    let mut status = Status::Success;
    for failure in &failures {
        if let ExpectationError::Unmet { .. } = failure {
            output.line(format_args!("{name}: {failure}"))?;
            status = status.max(Status::Mismatch);
        } else {
            complain(format_args!("{name}: {failure}"));
            status = Status::BadInput;
        }
    }
    let count = timeline.recording().current.expectations.len();
    let all = counted(count, "expectation");
    output.line(match failures.len() {
        0 if count == 0 => format!("{name}: no expectations; `expect` in the console adds one"),
        0 => format!("{name}: ok, {all} met"),
        failed => format!("{name}: FAILED {failed} of {all}"),
    })?;
    Ok(status)
}

fn open_recording(path: &Path) -> anyhow::Result<Session> {
    let document = timeline::open(path)?;
    // A trace has no expectations, so it would pass however wrong it was.
    ensure!(
        document.trace.is_none(),
        "{}: this is a trace; test it with `stridescope compare`",
        path.display()
    );
    ensure!(
        document.is_recording,
        "{}: this is not a recording, so it has nothing to check",
        path.display()
    );
    Ok(Session::new(document))
}
