//! What can be drawn of a level and its actors.

mod actors;
mod barriers;
mod deadly_ground;
mod scenery;
#[cfg(feature = "gui")]
pub mod trials;
