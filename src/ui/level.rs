//! The Level pane: what was loaded, its worlds and markers, and what was amiss.

use eframe::egui::{CollapsingHeader, Label, RichText, ScrollArea, TextEdit, Ui};

use super::action::Action;
use super::dock::Pane;
use super::theme::palette;
use super::widgets::{block, capitalised, caption, counted, quoted};
use super::workbench::{Request, Workbench};
use crate::engine::{Contents, LevelInfo, MeshOptions, UpAxis};
use crate::timeline::{Adjustment, Command, SceneRef};

/// A world can have hundreds, of which a few are in sight.
const MARKERS_IN_A_BLOCK: usize = 32;

/// Brings the pane forward for a level that was not made for this program, or that has warnings.
pub fn reveal_if_notable(bench: &mut Workbench) {
    let is_imported = matches!(
        bench.session.recording().scene,
        SceneRef::Mesh(..) | SceneRef::Install(_)
    );
    if is_imported || bench.session.state().contents().warning_count() > 0 {
        bench.requests.push(Request::Reveal(Pane::Level));
    }
}

#[derive(Default)]
pub struct LevelPane {
    mesh: MeshControls,
}

impl LevelPane {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let moment = bench.moment.clone();
        let (world, contents) = (moment.world(), moment.world().contents());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.source(ui, bench, contents);
            if !contents.levels.is_empty() {
                caption(ui, "Worlds and markers");
            }
            for (index, level) in contents.levels.iter().enumerate() {
                show_level(ui, bench, level, world.level_index() == Some(index));
            }
        });
    }

    fn source(&mut self, ui: &mut Ui, bench: &mut Workbench, contents: &Contents) {
        let source = bench.session.recording().scene.clone();
        match contents.about.as_str() {
            "" => ui.label(format!("{} scene", bench.session.game().title)),
            about => ui.add(Label::new(capitalised(about)).wrap()),
        };
        if let Some(reason) = &contents.approximate {
            warning(ui, &format!("approximate: {reason}"));
        }
        if let SceneRef::Mesh(_, options) = &source
            && let Some(changed) = self.mesh.show(ui, *options)
        {
            bench
                .requests
                .push(Request::Adjust(Adjustment::Options(changed)));
        }
        if matches!(source, SceneRef::File(_) | SceneRef::Mesh(..)) {
            ui.horizontal_wrapped(|ui| {
                if ui.button("Reload").clicked() {
                    bench.ask(Action::Reload);
                }
                ui.weak("Follows changes on disk");
            });
        }
        if let Some(error) = &bench.reload_error {
            let text = RichText::new(format!("Not reloaded: {}", quoted(error)));
            ui.add(
                Label::new(text.color(palette(ui).record))
                    .wrap()
                    .selectable(true),
            );
        }
        contents.warnings.iter().for_each(|text| warning(ui, text));
    }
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

fn show_level(ui: &mut Ui, bench: &mut Workbench, level: &LevelInfo, is_current: bool) {
    let (mut title, colors) = (capitalised(&level.name), palette(ui));
    if !level.warnings.is_empty() {
        title += &format!(" ({})", counted(level.warnings.len(), "warning"));
    }
    let color = match is_current {
        _ if level.failure.is_some() => colors.record,
        true => colors.accent,
        false => colors.text,
    };
    let header = CollapsingHeader::new(RichText::new(title).color(color));
    header
        .id_salt((&level.name, bench.opened))
        .default_open(is_current)
        .show(ui, |ui| {
            ui.add(Label::new(RichText::new(capitalised(&level.summary())).weak()).wrap());
            for (index, some) in level.entrances.chunks(MARKERS_IN_A_BLOCK).enumerate() {
                block(ui, index, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        for entrance in some {
                            let tip = format!("Go to marker {} of {}", entrance.name, level.name);
                            let button = ui.button(&entrance.name).accessible_name(&tip);
                            if button.on_hover_text(tip).clicked() {
                                // Within a world this also revives him, which entering it again would not.
                                match is_current {
                                    true => bench.go_to_marker(&entrance.name),
                                    false => bench.run(Command::Edit(entrance.edit.clone())),
                                };
                            }
                        }
                    });
                });
            }
            level.warnings.iter().for_each(|text| warning(ui, text));
        });
}

fn warning(ui: &mut Ui, text: &str) {
    let text = RichText::new(quoted(text)).color(ui.visuals().warn_fg_color);
    ui.add(Label::new(text).wrap().selectable(true));
}
