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

mod adjustment;
mod attention;
mod audit;
pub(crate) mod autosave;
mod branch;
mod breakpoint;
mod cause;
mod check;
mod command;
pub(crate) mod compare;
mod drift;
mod event_pattern;
mod evidence;
mod export;
mod expression;
mod fault;
mod file;
mod file_states;
mod header;
mod history;
pub(crate) mod job;
mod keyframes;
pub(crate) mod leftover;
mod locate;
mod lookup;
mod mirror;
mod names;
mod open;
mod patch;
mod paths;
mod recording;
mod replay;
mod saving;
mod search;
mod series;
mod session;
mod source;
pub(crate) mod survey;
pub mod sweep;
mod tour;
mod unfinished;
mod validate;

pub use adjustment::{Adjustment, ObjectChange};
pub use audit::{Audit, BranchAudit, DeadEdit, Ruling};
pub use branch::{Bookmark, Branch, EditId, Expectation, Freeze};
pub use breakpoint::{Breakpoint, Stop, Trigger};
pub use cause::Cause;
pub use check::ExpectationError;
pub use command::{Brush, Command, CommandError};
pub use drift::{Agreement, Drift};
pub use expression::{Expression, ExpressionError};
pub use open::{Document, open, open_source, open_with};
pub use recording::{MAX_FRAMES, Recording, SceneRef};
pub use replay::{DEFAULT_BUDGET_BYTES, Explanation, Timeline};
pub use search::Finding;
pub use session::{Mode, Session};

pub(crate) use attention::{Attention, Log};
pub(crate) use autosave::Autosave;
pub(crate) use cause::Writer;
pub(crate) use command::MAX_STAGES;
pub(crate) use compare::{CompareError, CompareOptions, Comparison, Difference, Divergence, Rival};
pub(crate) use export::Export;
pub(crate) use fault::Fault;
pub(crate) use file_states::FileStates;
pub(crate) use header::too_new;
pub(crate) use job::{Cancelled, Job, Progress};
pub(crate) use leftover::Leftover;
pub(crate) use names::built_in_path;
pub(crate) use open::open_reporting;
pub(crate) use paths::expand_home;
pub(crate) use search::DEFAULT_SEARCH_LIMIT;
pub(crate) use series::Series;
pub(crate) use source::{Source, is_mesh};
pub(crate) use survey::{MARKED, Survey, marked_events};
pub(crate) use tour::try_entrance;
