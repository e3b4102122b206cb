//! The Support pane: each search for the ground as a side view, and what the actor remembers of it.

use eframe::egui::Ui;

use super::diagram::Diagram;
use super::{Reading, Sitter, list, reading, readings, wrapped, yes_or_no};
use crate::engine::{Candidate, Probe, Shape, Verdict};
use crate::games::redguard::collision::classify;
use crate::games::redguard::math::Normal;
use crate::games::redguard::rules::{facts, topic};
use crate::ui::kit::theme::class_name;
use crate::ui::kit::widgets::{caption, coordinates, empty_note, list_scroll};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;

pub const PANE: PaneKind = PaneKind::new("RedguardSupport", "Support", |_| Box::new(show));

const FOOTING: &[Reading] = &[
    ("surface", "What it last stood on", |actor| {
        actor.footing.surface.to_string()
    }),
    ("falling", "The fall that is under way", |actor| {
        actor.movement.falling.to_string()
    }),
    ("sliding", "Whether it slides down a steep slope", |actor| {
        yes_or_no(actor.movement.sliding != 0)
    }),
];

const HISTORY: &[Reading] = &[
    ("last firm at", "Where it last stood firm", |actor| {
        coordinates(actor.history.stable_position.drawn())
    }),
    (
        "valid",
        "Whether it may be put back there. A jump clears this",
        |actor| yes_or_no(actor.history.stable_valid),
    ),
    ("last dry at", "Where it last was out of water", |actor| {
        coordinates(actor.history.dry_position.drawn())
    }),
];

fn show(ui: &mut Ui, bench: &Workbench) {
    let moment = &bench.moment;
    let Some(sitter) = Sitter::find(ui, moment, bench.actor()) else {
        return;
    };
    list_scroll(ui, 2.0, |ui| {
        readings(ui, sitter, FOOTING);
        let searches = sitter.probes(&[topic::SUPPORT]);
        if searches.is_empty() {
            empty_note(
                ui,
                &format!("{} sought no ground in this update.", sitter.name()),
            );
        }
        // A fallback sphere is drawn with the segment whose miss called for it.
        let is_sphere = |probe: &Probe| matches!(probe.shapes.first(), Some(Shape::Sphere { .. }));
        for search in searches.chunk_by(|_, (_, next)| is_sphere(next)) {
            let stage = search[0].0.stage;
            caption(
                ui,
                &format!("In the {} stage", moment.stages()[stage].stage.name),
            );
            if let Some(mut diagram) = Diagram::of(sitter, Some(stage)) {
                diagram.detail = Some(search[0].0);
                diagram.label = |_, candidate| candidate.map(standing);
                diagram.show(ui, bench, 150.0, search);
            }
            list(ui, bench, search, |probe| !probe.candidates.is_empty());
        }
        let checks = sitter.probes(&[topic::STEP, topic::SLOPE]);
        if !checks.is_empty() {
            caption(ui, "Step and slope checks");
            list(ui, bench, &checks, |_| false);
        }
        caption(ui, "History");
        readings(ui, sitter, HISTORY);
        wrapped(ui, |ui| {
            let owner = sitter.name_of(sitter.actor.footing.support_owner);
            reading(ui, "riding", "The actor that it stands on", &owner, false);
            if moment.world().player() == Some(sitter.id) {
                let tip = "Ticks left since a narrow support, which widen the fallback sphere and suspend slope checks";
                let ticks = sitter.state.controller.support_history.to_string();
                reading(ui, "narrow footing", tip, &ticks, false);
            }
        });
    });
}

/// A contact's class and rank, and whether it won.
fn standing(candidate: &Candidate) -> String {
    let class = facts::NORMAL_Y
        .among(&candidate.facts)
        .map(|y| class_name(classify(Normal::new(0, y as i32, 0))).to_owned());
    let rank = facts::RANK
        .among(&candidate.facts)
        .map(|rank| format!("rank {rank}"));
    let outcome = match candidate.verdict {
        Verdict::Hit => "wins".into(),
        _ => candidate.reason.clone(),
    };
    let parts: Vec<_> = [class, rank, Some(outcome)].into_iter().flatten().collect();
    parts.join(", ")
}
