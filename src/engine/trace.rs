//! Values recorded from somewhere else, to be compared with ours.

use super::Input;
use super::field::Value;

/// What another implementation held at some frames.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The field paths that rows give values for.
    pub columns: Vec<String>,
    /// The original's own word for an update, such as "pass".
    pub update_noun: &'static str,
    /// The rows, by rising frame.
    pub rows: Vec<TraceRow>,
}

/// One frame of a [`Trace`].
#[derive(Clone, Debug)]
pub struct TraceRow {
    /// The frame.
    pub frame: usize,
    /// A value for each column, where there is one.
    pub values: Vec<Option<Value>>,
}

/// A trace that brings its own scene and inputs.
#[derive(Clone, Debug)]
pub struct TraceImport {
    /// What the trace shows.
    pub about: String,
    /// The starting state, as the text of a scene file.
    pub scene: String,
    /// The input of each update.
    pub inputs: Vec<Input>,
    /// What the original did.
    pub trace: Trace,
}
