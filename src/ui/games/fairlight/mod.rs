//! Fairlight's own panes.

pub mod records;
pub mod tries;

use super::Extras;

pub const EXTRAS: Extras = Extras {
    example: Some("fairlight/fall"),
    ..Extras::PLAIN
};
