//! Exact reimplementations of three games' character movement, and a debugger around them.
//!
//! [`engine`] is the contract that each game fulfils, [`timeline`] records and replays through
//! it, and [`registry`] lists the games and built-in scenes.

pub mod console;
pub mod earthsiege;
pub mod engine;
pub mod fairlight;
pub mod redguard;
pub mod registry;
pub mod timeline;
#[cfg(feature = "gui")]
pub mod ui;
