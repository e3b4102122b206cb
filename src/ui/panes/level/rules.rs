//! The rules by which a mesh is imported.

use eframe::egui::{TextEdit, Ui};

use crate::engine::{MeshOptions, MeshReport, Solids, StartRule, UpAxis};
use crate::timeline::{Adjustment, SceneRef};
use crate::ui::kit::widgets::caption;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;

const SOLIDS: [(Solids, &str, &str); 2] = [
    (
        Solids::ByName,
        "By name",
        "What would collide in Godot, Unreal or a TrenchBroom game, going by names and materials",
    ),
    (
        Solids::Everything,
        "Everything",
        "Every object, except those that you have made not solid",
    ),
];

const STARTS: [(StartRule, &str, &str); 2] = [
    (
        StartRule::WidestFloor,
        "Widest floor",
        "On the floor where he can walk farthest",
    ),
    (
        StartRule::Origin,
        "Origin",
        "At the origin if he has room there, and otherwise on the lowest large face",
    ),
];

pub fn show(ui: &mut Ui, bench: &Workbench, controls: &mut MeshControls, report: &MeshReport) {
    let adjust = |adjustment| bench.send(Request::Adjust(adjustment));
    if let SceneRef::Mesh(_, options) = bench.session.recording().scene
        && let Some(options) = controls.show(ui, options)
    {
        adjust(Adjustment::Options(options));
    }
    caption(ui, "What is solid");
    if let Some(solids) = super::one_of(ui, report.solids, &SOLIDS) {
        adjust(Adjustment::Solids(solids));
    }
    caption(ui, "Start, if there is no Spawn");
    if let Some(start) = super::one_of(ui, report.start, &STARTS) {
        adjust(Adjustment::Start(start));
    }
    let tip = "The start stays where it was found, even if the mesh changes. This looks again.";
    let again = ui.button("Find the start afresh").on_hover_text(tip);
    again.sends(bench, Request::Adjust(Adjustment::Start(report.start)));
}

/// The scale and the up axis of a mesh.
#[derive(Default)]
pub struct MeshControls {
    /// As it is being typed.
    scale: String,
}

impl MeshControls {
    /// The options, if the user has just changed them. A scale that is no number is dropped.
    pub fn show(&mut self, ui: &mut Ui, old: MeshOptions) -> Option<MeshOptions> {
        let mut options = old;
        ui.horizontal_wrapped(|ui| {
            ui.label("One unit is");
            let field = ui.add(TextEdit::singleline(&mut self.scale).desired_width(56.0));
            let field = field.accessible_name("Scale");
            if field.lost_focus() {
                options.scale = self
                    .scale
                    .trim()
                    .replace(',', ".")
                    .parse()
                    .unwrap_or(old.scale);
            } else if !field.has_focus() {
                self.scale = old.scale.to_string();
            }
            ui.label("m");
        });
        ui.horizontal(|ui| {
            ui.selectable_value(&mut options.up, UpAxis::Y, "Y up");
            ui.selectable_value(&mut options.up, UpAxis::Z, "Z up");
        });
        (options != old).then_some(options)
    }
}
