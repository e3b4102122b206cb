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

mod compare;
pub mod explore;
mod export;
pub(crate) mod query;
mod recording;
pub(crate) mod replay;
pub(crate) mod session;
pub mod sweep;

pub use self::query::ask::{Answer, Inquiry, Remedy};
pub use self::query::audit::{Audit, BranchAudit, DeadEdit, Ruling};
pub use self::query::cause::Cause;
pub use self::query::check::ExpectationError;
pub use self::query::expression::{Expression, ExpressionError};
pub use self::query::judge::Stop;
pub use self::recording::branch::{Bookmark, Branch, EditId, Expectation, Freeze};
pub use self::recording::brush::{Brush, Pulse};
pub use self::recording::condition::{Breakpoint, Condition, Condition as Trigger};
pub use self::replay::drift::{Agreement, Drift};
pub use self::session::adjustment::Adjustment;
pub use self::session::command::{Command, CommandError};
pub use self::session::document::Document;
pub use self::session::open::{open, open_source, open_with};
pub use self::session::rival::Rival;
pub use self::session::search::Finding;
pub use crate::engine::ObjectChange;
pub use crate::system::job::{Cancelled, Progress};
pub use compare::{
    ColumnMap, CompareError, CompareOptions, Comparison, Contrast, Coverage, Difference,
    Divergence, Table, Tolerance,
};
pub use export::{Export, ExportCause, ExportError, Exported};
pub use recording::{MAX_FRAMES, Recording, SceneRef};
pub use replay::series::Series;
pub use replay::{DEFAULT_BUDGET_BYTES, Explanation, Timeline};
pub use session::{Mode, Session};

#[cfg(feature = "gui")]
pub(crate) use self::query::ask::caption::plain_caption;
pub(crate) use self::query::cause::Writer;
#[cfg(feature = "gui")]
pub(crate) use self::query::motion::Motion;
pub(crate) use self::recording::kind::{Header, Kind, is_mesh, is_text};
pub(crate) use self::recording::names::built_in_path;
pub(crate) use self::recording::paths::expand_home;
pub(crate) use self::recording::source::Source;
pub(crate) use self::replay::survey::{MARKED, Survey, marked_events};
pub(crate) use self::replay::tour::try_entrance;
pub(crate) use self::session::autosave::Autosave;
pub(crate) use self::session::command::MAX_STAGES;
pub(crate) use self::session::document::Opened;
pub(crate) use self::session::leftover::Leftover;
pub(crate) use self::session::open::open_reporting;
pub(crate) use self::session::search::DEFAULT_SEARCH_LIMIT;
