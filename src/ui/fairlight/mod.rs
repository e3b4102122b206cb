//! Fairlight's own panes.

pub mod records;
pub mod tries;
