//! The rules by which a mesh is imported.

use eframe::egui::{TextEdit, Ui};

use crate::engine::{MeshOptions, MeshReport, Solids, StartRule, UpAxis};
use crate::timeline::{Adjustment, SceneRef};
use crate::ui::kit::widgets::caption;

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

/// The change that the user has just asked for, if any.
pub fn show(
    ui: &mut Ui,
    controls: &mut MeshControls,
    scene: &SceneRef,
    report: &MeshReport,
) -> Option<Adjustment> {
    let options = match scene {
        SceneRef::Mesh(_, options) => controls.show(ui, *options),
        _ => None,
    };
    caption(ui, "What is solid");
    let solids = super::one_of(ui, report.solids, &SOLIDS);
    caption(ui, "Start, if there is no Spawn");
    let mut start = super::one_of(ui, report.start, &STARTS);
    let tip = "The start stays where it was found, even if the mesh changes. This looks again.";
    if ui
        .button("Find the start afresh")
        .on_hover_text(tip)
        .clicked()
    {
        start = Some(report.start);
    }
    (options.map(Adjustment::Options))
        .or(solids.map(Adjustment::Solids))
        .or(start.map(Adjustment::Start))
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
