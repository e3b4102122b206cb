//! Widgets, the theme and the keymap.

pub(crate) mod action;
pub(crate) mod browser;
pub(crate) mod geometry;
pub(crate) mod keymap;
pub(crate) mod theme;
pub(crate) mod widgets;
