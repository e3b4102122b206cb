//! Recordings, and travel through them.
//!
//! # Frame numbering
//!
//! Frame 0 is the scene as loaded. Frame N is the state after N updates and then N's edits and
//! freezes. The input at N drives the update from N to N+1, so a recording of N inputs has frames
//! 0 to N.
//!
//! A [`Recording`] is the truth and states are a cache: the [`Timeline`] keeps keyframes and
//! replays between them. A [`Session`] adds a cursor, the two modes and undo, and takes every
//! change as a [`Command`].

mod atomic;
mod attention;
mod autosave;
mod branch;
mod breakpoint;
mod cause;
mod check;
mod command;
mod compare;
mod export;
mod expression;
mod fault;
mod file;
mod fingerprint;
mod history;
mod job;
mod keyframes;
mod open;
mod patch;
mod recording;
mod replay;
mod search;
mod series;
mod session;
mod source;
mod survey;
pub mod sweep;
mod tour;
mod validate;

pub(crate) use attention::{Attention, Log};
pub use autosave::{Autosave, Leftover};
pub use branch::{Bookmark, Branch, EditId, Expectation, Freeze};
pub use breakpoint::{Breakpoint, Stop, Trigger};
pub use cause::{Cause, Touch, Writer};
pub use check::ExpectationError;
pub use command::{Brush, Command, CommandError};
pub use compare::{
    ColumnMap, CompareError, CompareOptions, Comparison, Difference, Divergence, Rival, Table,
};
pub use export::Export;
pub use expression::{Expression, ExpressionError};
#[cfg(feature = "gui")]
pub(crate) use fault::Fault;
pub use fingerprint::{Drift, Stamp};
pub use job::{Cancelled, Job, Progress};
pub(crate) use open::expand_home;
pub use open::{Document, open, open_source, open_with};
pub use recording::{MAX_FRAMES, Recording, SceneRef};
pub use replay::{DEFAULT_BUDGET_BYTES, Explanation, Timeline};
pub use search::{DEFAULT_SEARCH_LIMIT, Finding};
pub use series::Series;
pub use session::{Mode, Session};
pub use source::{FileStates, is_mesh};
pub use survey::{MARKED, Survey, Track, marked_events};
pub use tour::try_entrance;
