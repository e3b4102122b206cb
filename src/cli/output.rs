//! Printing that survives a reader who leaves early, as `head` does.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::Context;

/// Standard output. Once nobody reads it, lines are dropped and the work goes on, so that files
/// are still saved and the exit status is still true.
#[derive(Default)]
pub struct Output {
    is_closed: bool,
}

impl Output {
    pub fn line(&mut self, text: impl Display) -> anyhow::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        match writeln!(io::stdout(), "{text}") {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
            other => other.context("cannot write to standard output")?,
        }
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}

/// Writes a message to standard error.
pub fn complain(message: impl Display) {
    // If that fails there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "stridescope: {message}");
}
