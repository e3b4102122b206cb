//! The panes that every game has.

pub(crate) mod actors;
pub(crate) mod branches;
pub(crate) mod breakpoints;
pub(crate) mod console;
pub(crate) mod edits;
pub(crate) mod explore;
pub(crate) mod inspector;
pub(crate) mod layers;
pub(crate) mod level;
pub(crate) mod parts;
pub(crate) mod plot;
pub(crate) mod roll;
pub(crate) mod sweep;
pub(crate) mod timeline;
pub(crate) mod traces;
pub(crate) mod update;
pub(crate) mod viewport;
pub(crate) mod why;

use super::model::pane::PaneKind;

/// In the order of the Panes menu.
pub const ALL: &[PaneKind] = &[
    viewport::PANE,
    actors::PANE,
    level::PANE,
    layers::PANE,
    inspector::PANE,
    update::PANE,
    timeline::PANE,
    roll::PANE,
    edits::PANE,
    branches::PANE,
    breakpoints::PANE,
    traces::PANE,
    plot::PANE,
    console::PANE,
    sweep::PANE,
    explore::PANE,
];
