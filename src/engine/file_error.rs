//! Errors that say where a file is wrong.

use std::fmt;

use crate::system::fault::Fault;
use crate::system::files::WriteError;

/// A position in a text file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
}

/// Why a file was not read or not written.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub file: String,
    /// Where in it, if the fault has a place.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    /// An error with no place.
    pub(crate) fn new(file: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            place: None,
            cause: cause.into(),
        }
    }

    /// The error of a write.
    pub(crate) fn unwritten(error: WriteError) -> Self {
        let cause = format!("{}: {}", error.verdict, error.obstacle);
        Self::new(error.path.display().to_string(), cause)
    }

    /// The error of some work on a file that a bug stopped.
    pub(crate) fn stopped(file: impl Into<String>, fault: Fault) -> Self {
        Self::new(file, format!("stopped by {fault}"))
    }

    /// Adds the place.
    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.place = Some(Place { line, column });
        self
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(Place { line, column }) = self.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}
