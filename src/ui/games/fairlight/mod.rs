//! Fairlight's own panes.

mod records;
mod tries;

use crate::ui::model::extras::{Extras, Knob};
use crate::ui::model::pane::PaneKind;

pub const PANES: &[PaneKind] = &[records::PANE, tries::PANE];

pub const EXTRAS: Extras = Extras {
    game: "fairlight",
    knobs: &[
        Knob::new("life", "life", 0..=99),
        Knob::new("height", "player.height", 4..=60),
        Knob::new("16 + weight", "player.weight", 16..=31),
    ],
    example: Some("fairlight/fall"),
    ..super::PLAIN
};
