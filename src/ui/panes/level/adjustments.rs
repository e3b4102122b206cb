//! The list of what this branch changes about the level, and how to do the same to the file.

use eframe::egui::{Align, Button, Layout, RichText, Ui};

use crate::timeline::{Command, ObjectChange};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{
    block, capitalised, from_the_right, list_scroll, paragraph, small_print,
};
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::Sends;

pub fn show(ui: &mut Ui, bench: &Workbench) {
    let here = bench.moment.faces.scenery.world;
    list_scroll(ui, 2.0, |ui| {
        small_print(
            ui,
            format!(
                "On the branch “{}” only. No file is changed.",
                bench.branch().name
            ),
        );
        for edit in bench.branch().level_edits() {
            let name = &edit.object;
            block(ui, (edit.world, name), |ui| {
                from_the_right(ui, |ui| {
                    let reset = Command::AdjustLevel(vec![name.clone()], ObjectChange::Reset);
                    ui.button("Reset")
                        .accessible_name(format!("Reset {name}"))
                        .sends(bench, reset);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        if edit.world != here {
                            return drop(ui.label(format!("{name}, in world {}", edit.world)));
                        }
                        let is_chosen = bench.focus.object() == Some(name);
                        ui.add(Button::selectable(is_chosen, name.as_str()).truncate())
                            .accessible_name(format!("Select {name}"))
                            .sends(bench, Request::SelectObject(name.clone()));
                    });
                });
                let effect = capitalised(&bench.effect_of(edit));
                paragraph(ui, RichText::new(effect).color(palette(ui).edit));
            });
        }
    });
}
