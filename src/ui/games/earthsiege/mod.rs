//! Earthsiege's own panes.

mod attempts;
mod damage;
mod field;
mod gait;
mod plan;
mod ray;

use eframe::egui::{RichText, Ui, vec2};

use crate::engine::{Candidate, Fact};
use crate::games::earthsiege::rules::facts;
use crate::games::earthsiege::{Battle, aim};
use crate::ui::model::extras::{Extras, Knob, Tool};
use crate::ui::model::moment::Moment;
use crate::ui::model::pane::PaneKind;

pub const PANES: &[PaneKind] = &[
    attempts::PANE,
    damage::PANE,
    ray::PANE,
    field::PANE,
    gait::PANE,
];

pub const EXTRAS: Extras = Extras {
    game: "earthsiege",
    tool: Some(Tool {
        command: aim::AIM.name,
        pane: ray::PANE.name,
    }),
    knobs: &[
        Knob::new("top speed", ".profile.top_speed", 1..=500),
        Knob::new("acceleration", ".profile.acceleration", 1..=150),
        Knob::new("top turn rate", ".profile.turn_limit", 0..=2400),
        Knob::new("turn gain", ".profile.turn_acceleration", 0..=600),
        Knob::new("weight", ".profile.weight", 0..=16000),
    ],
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

/// Text that takes at least some width, so that rows line up.
fn column(ui: &mut Ui, width: f32, text: RichText) {
    ui.allocate_ui(vec2(width, 16.0), |ui| {
        ui.set_min_width(width);
        ui.label(text);
    });
}
