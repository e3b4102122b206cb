//! Fairlight's own panes.

mod records;
mod tries;

use crate::ui::model::extras::Extras;

pub const EXTRAS: Extras = Extras {
    game: "fairlight",
    panes: &[records::PANE, tries::PANE],
    example: Some("fairlight/fall"),
    ..super::PLAIN
};
