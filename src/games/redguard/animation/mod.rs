//! Animation groups: their commands, the interpreter, and who gets to play.

mod binary;
mod command;
mod defaults;
mod group;
mod interpreter;
mod playback;
mod requests;
#[cfg(test)]
mod tests;
pub mod text;
mod triggers;

pub use command::{Command, GroupType, Groups, Sequence};
pub use group::{Group, GroupClass};
pub use playback::Playback;
