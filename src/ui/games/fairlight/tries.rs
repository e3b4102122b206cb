//! The Tries pane: one record's turn, try by try, with the axis tests, push, ride and climb that
//! each led to.

use eframe::egui::{Align2, FontId, Rangef, Rect, Sense, Ui, pos2, remap_clamp, vec2};
use glam::Vec3;

use crate::engine::{Probe, Shape, Verdict};
use crate::games::fairlight::rules;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{caption, empty_note, list_scroll};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::update::{event_row, probe_rows};

pub const PANE: PaneKind = PaneKind::new("FairlightTries", "Tries", |_| Box::new(show));

fn show(ui: &mut Ui, bench: &Workbench) {
    let moment = &bench.moment;
    let Some(record) = bench.actor_view() else {
        return empty_note(ui, "Select a record.");
    };
    let stages: Vec<_> = moment.stages_of(record.id).collect();
    if stages.is_empty() {
        let why = record.skipped.as_deref().unwrap_or("step to see its tries");
        return empty_note(
            ui,
            &format!("The {} has taken no turn: {why}.", record.name),
        );
    }
    list_scroll(ui, 1.0, |ui| {
        ui.strong(format!("{}  ·  {}", record.name, record.id));
        let mut tries = 0;
        for (index, stage) in stages {
            for (id, _, probe) in moment.probes().filter(|(id, ..)| id.stage == index) {
                if probe.rule == rules::TRY_STEP {
                    tries += 1;
                    caption(ui, &format!("Try {tries}"));
                }
                let unfolded = bench.focus.probe() == Some(id) || probe.rule == rules::AXIS_TESTS;
                probe_rows(ui, bench, id, probe, unfolded);
                if probe.rule == rules::TRY_STEP {
                    spans(ui, probe);
                }
            }
            stage.events.iter().for_each(|event| event_row(ui, event));
        }
    });
}

/// The tried box above the one it met, axis by axis.
fn spans(ui: &mut Ui, probe: &Probe) {
    let mut candidates = probe.candidates.iter();
    let met = candidates.find(|it| it.verdict == Verdict::Hit);
    let met = corners(met.and_then(|met| met.shape.as_ref()));
    let Some((tried, met)) = corners(probe.shapes.first()).zip(met) else {
        return;
    };
    let (colors, font) = (palette(ui), FontId::monospace(10.5));
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
        let [ours, theirs] = [tried, met].map(|(min, max)| Rangef::new(min[axis], max[axis]));
        let text = format!(
            "{name} {:3}-{:<3} in {:3}-{:<3}",
            ours.min, ours.max, theirs.min, theirs.max
        );
        let at = pos2(rect.left() + 20.0, rect.center().y);
        let label = ui
            .painter()
            .text(at, Align2::LEFT_CENTER, text, font.clone(), colors.weak);
        let track = Rangef::new(
            label.right() + 8.0,
            (rect.right() - 12.0).max(label.right() + 9.0),
        );
        // Walls are many times the size of a mover, so only the part near it is shown.
        let shown = ours.expand(ours.span().max(8.0));
        for (span, rise, color) in [
            (ours, -2.5, colors.verdict(Verdict::Hit)),
            (theirs, 2.5, colors.weak),
        ] {
            let [left, right] = [span.min, span.max].map(|end| remap_clamp(end, shown, track));
            let bar = Rect::from_x_y_ranges(left..=right, Rangef::point(at.y + rise).expand(2.0));
            ui.painter().rect_filled(bar, 1.0, color);
        }
    }
}

fn corners(shape: Option<&Shape>) -> Option<(Vec3, Vec3)> {
    match shape? {
        &Shape::Box { min, max } => Some((min, max)),
        _ => None,
    }
}
