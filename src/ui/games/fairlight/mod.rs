//! Fairlight's own panes.

mod records;
mod tries;

use crate::ui::model::extras::Extras;
use crate::ui::model::pane::PaneKind;

pub const PANES: &[PaneKind] = &[records::PANE, tries::PANE];

pub const EXTRAS: Extras = Extras {
    game: "fairlight",
    example: Some("fairlight/fall"),
    ..super::PLAIN
};
