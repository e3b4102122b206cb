//! Earthsiege's own panes.

mod attempts;
mod damage;
mod field;
mod gait;
mod plan;
mod ray;

use eframe::egui::{RichText, Ui, vec2};

use crate::engine::{Candidate, Fact, Probe};
use crate::games::earthsiege::rules::facts;
use crate::games::earthsiege::{Battle, aim};
use crate::ui::kit::widgets::pane_scroll;
use crate::ui::model::extras::{Extras, Tool};
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::moment::Moment;
use crate::ui::model::workbench::Desk;
use crate::ui::panes::update::probe_rows;

pub const EXTRAS: Extras = Extras {
    game: "earthsiege",
    panes: &[
        attempts::PANE,
        damage::PANE,
        ray::PANE,
        field::PANE,
        gait::PANE,
    ],
    tool: Some(Tool {
        command: aim::AIM.name,
        pane: ray::PANE,
    }),
    example: Some("earthsiege/blast"),
    ..super::PLAIN
};

fn battle(moment: &Moment) -> Option<&Battle> {
    moment.world().downcast_ref()
}

/// One of the numbers that a test noted about a candidate.
fn fact(candidate: &Candidate, fact: Fact) -> Option<i64> {
    fact.among(&candidate.facts).map(|value| value as i64)
}

/// The object whose cell a candidate is.
fn object_of(candidate: &Candidate) -> Option<usize> {
    fact(candidate, facts::OBJECT)?.try_into().ok()
}

/// Fills the pane with a list of close-set rows.
fn list(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    pane_scroll().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().indent = 14.0;
        contents(ui);
    });
}

/// Text that takes at least some width, so that rows line up.
fn column(ui: &mut Ui, width: f32, text: RichText) {
    ui.allocate_ui(vec2(width, 16.0), |ui| {
        ui.set_min_width(width);
        ui.label(text);
    });
}

/// A probe's row, which unfolds when it is selected.
fn folding_probe(ui: &mut Ui, bench: &mut Desk, id: ProbeId, probe: &Probe) {
    let is_selected = bench.focus.selected().and_then(Subject::probe) == Some(id);
    probe_rows(ui, bench.focus_mut(), id, probe, is_selected);
}
