//! The card that describes the selected face or probe.

use eframe::egui::{Align2, Rect, RichText, Ui, vec2};
use glam::Vec3;

use super::{CARD_WIDTH, float};
use crate::engine::{Candidate, Scenery, Verdict};
use crate::ui::kit::theme::{class_name, palette};
use crate::ui::kit::widgets::{capitalised, coordinates};
use crate::ui::model::focus::Subject;
use crate::ui::model::workbench::Request;
use crate::ui::panes::level;
use crate::ui::panes::update::{candidate_details, probe_details};
use crate::ui::panes::viewport::scene::Scene;

/// Says what the selected face or probe is. An actor has the inspector for that.
pub fn selection(ui: &mut Ui, scene: &Scene, room: Rect, point: Option<Vec3>) {
    // An answer has opened the pane that describes its probes.
    let focus = &scene.bench.focus;
    let selected = focus.selected.filter(|subject| !focus.is_cited(*subject));
    if let Some(subject) = selected.filter(|subject| !matches!(subject, Subject::Actor(_))) {
        let (room, corner) = place(scene, room, point.filter(|_| focus.object().is_some()));
        float(ui, "selection", room, corner, CARD_WIDTH, |ui| {
            ui.set_max_width(ui.available_width().min(300.0));
            describe(ui, scene, subject, point);
            if let Subject::Face(face) = subject
                && let Some(object) = focus.object()
            {
                if let Some(edit) = scene.bench.adjustment_of(object) {
                    ui.colored_label(palette(ui).edit, capitalised(&scene.bench.effect_of(edit)));
                }
                ui.add_space(2.0);
                let tip = "Shows its offset and its other controls in the Level pane";
                let change = ui.button("Change this object…").on_hover_text(tip);
                if change.clicked() {
                    scene.bench.send(Request::SelectFace(face));
                    scene.bench.send(Request::Reveal(level::PANE.name));
                }
            }
        });
    }
}

/// Under the toolbar, unless that would cover the arrows at a point: then under the gizmo.
fn place(scene: &Scene, room: Rect, arrows: Option<Vec3>) -> (Rect, Align2) {
    let rect = scene.lens.rect;
    let covered = Rect::from_min_size(rect.min, vec2((rect.width() / 2.0).min(400.0), 340.0));
    match arrows.and_then(|it| scene.lens.project(it)) {
        Some(at) if covered.contains(at) => (
            room.with_min_y(room.top().max(rect.top() + 76.0)),
            Align2::RIGHT_TOP,
        ),
        _ => (room, Align2::LEFT_TOP),
    }
}

fn describe(ui: &mut Ui, scene: &Scene, subject: Subject, point: Option<Vec3>) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    if let Some(probe) = subject.probe().and_then(|id| scene.bench.moment.probe(id)) {
        ui.horizontal_top(|ui| probe_details(ui, probe, true));
        if let Subject::Candidate(_, index) = subject
            && let Some(candidate) = probe.candidates.get(index)
        {
            ui.horizontal_top(|ui| candidate_details(ui, candidate, true));
        }
    }
    let Subject::Face(id) = subject else { return };
    let Some((face, owner)) = scene.face(id) else {
        return;
    };
    ui.strong(match id.owner {
        Scenery::DECOR => format!("{owner}, not solid"),
        _ => format!("{owner}, face {}", scene.level.scenery.number_of(id)),
    });
    let tilt = face
        .normal
        .dot(scene.lens.vertical)
        .clamp(-1.0, 1.0)
        .acos()
        .to_degrees();
    let kind = [class_name(face.class), face.surface]
        .into_iter()
        .filter(|word| !word.is_empty());
    ui.label(format!(
        "{}, {tilt:.1}° from level",
        kind.collect::<Vec<_>>().join(", ")
    ));
    if id.owner != Scenery::DECOR && scene.is_seen_from_behind(face) {
        ui.weak("You see its back.");
    }
    for (name, vector) in [("normal", Some(face.normal)), ("point ", point)] {
        if let Some(vector) = vector {
            let text = format!("{name} {}", coordinates(vector));
            ui.label(RichText::new(text).monospace().weak());
        }
    }
    let mut tests = Vec::new();
    for (id, probe) in scene.probes() {
        tests.extend(probe.candidates.iter().map(|it| ((id, probe), it)));
    }
    tests.retain(|(_, candidate)| candidate.target.map(Subject::from) == Some(subject));
    tests.sort_by_key(|(_, candidate)| candidate.verdict == Verdict::Miss);
    for ((id, probe), candidate) in tests.into_iter().take(3) {
        let named = Candidate {
            label: probe.name.into(),
            ..candidate.clone()
        };
        ui.horizontal_top(|ui| candidate_details(ui, &named, scene.bench.gist.stresses(id)));
    }
}
