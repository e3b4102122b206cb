//! Questions put to a replay: expressions, conditions, causes and remedies.

pub(crate) mod ask;
pub(crate) mod audit;
pub(crate) mod cause;
pub(crate) mod check;
pub(crate) mod clip;
pub(crate) mod detector;
pub(crate) mod event_pattern;
pub(crate) mod expression;
pub(crate) mod ground;
pub(crate) mod judge;
pub(super) mod motion;
pub(crate) mod plane;
mod surface;
pub(crate) mod validate;
mod watch;
