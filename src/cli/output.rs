//! Printing that survives a reader who leaves early, as `head` does.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Writes a line to standard output. Once nobody reads that, lines are dropped and the work goes
/// on, so that files are still saved and the exit status is still true.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => IS_CLOSED.store(true, Relaxed),
        other => other.context("cannot write to standard output")?,
    }
    Ok(())
}

pub fn is_output_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Writes a message to standard error.
pub fn complain(message: impl Display) {
    // If that fails there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "stridescope: {message}");
}
