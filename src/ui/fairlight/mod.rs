//! Fairlight's own panes.

pub mod records;
pub mod tries;

use super::games::Extras;

pub const EXTRAS: Extras = Extras {
    example: Some("fairlight/fall"),
    ..Extras::PLAIN
};
