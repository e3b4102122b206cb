//! The panes that every game has.

pub(crate) mod actors;
pub(crate) mod branches;
pub(crate) mod breakpoints;
pub(crate) mod console;
pub(crate) mod edits;
pub(crate) mod inspector;
pub(crate) mod layers;
pub(crate) mod level;
pub(crate) mod plot;
pub(crate) mod roll;
pub(crate) mod sweep;
pub(crate) mod timeline;
pub(crate) mod traces;
pub(crate) mod update;
pub(crate) mod viewport;
pub(crate) mod why;
