//! Recordings, and travel through them.
//!
//! # Frame numbering
//!
//! Frame 0 is the scene as loaded. Frame N is the state after N updates and then N's edits. The
//! input at N drives the update from N to N+1, so a recording of N inputs has frames 0 to N.
//!
//! A [`Recording`] is the truth and states are a cache: the [`Timeline`] keeps keyframes and
//! replays between them. A [`Session`] adds a cursor, the two modes and undo, and takes every
//! change as a [`Command`].

mod check;
mod command;
mod compare;
mod expression;
mod file;
mod history;
mod keyframes;
mod open;
mod recording;
mod replay;
mod session;
mod validate;

pub use check::ExpectationError;
pub use command::{Command, CommandError};
pub use compare::{CompareError, Difference, Divergence};
pub use expression::{Expression, ExpressionError};
pub use open::{Document, open, open_source};
pub use recording::{Expectation, MAX_FRAMES, Recording, SceneRef};
pub use replay::{Explanation, Timeline};
pub use session::{Mode, Session};
