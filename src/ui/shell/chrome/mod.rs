//! What surrounds the docked panes: menus, transport, the input bar, notices and the key sheet.

mod inputs;
mod menus;
mod notice;
mod shortcuts;
mod transport;

use eframe::egui::{Frame, Margin, MenuBar, Panel, Ui};

use super::dock::Dock;
use super::settings::Settings;
use crate::ui::kit::theme::palette;
use crate::ui::model::workbench::Workbench;
pub use notice::notice;
pub use shortcuts::KeySheet;

/// In a narrower window the transport gets a row of its own.
const ONE_ROW_WIDTH: f32 = 1180.0;

pub fn top_bar(ui: &mut Ui, bench: &mut Workbench, dock: &mut Dock, settings: &Settings) {
    Panel::top("top bar").frame(bar_frame(ui)).show(ui, |ui| {
        let one_row = ui.available_width() >= ONE_ROW_WIDTH;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.horizontal(|ui| {
            let menu_width = if one_row {
                300.0
            } else {
                (ui.available_width() - 150.0).max(0.0)
            };
            ui.allocate_ui([menu_width, 22.0].into(), |ui| {
                MenuBar::new().ui(ui, |ui| menus::show(ui, bench, dock, settings));
            });
            if one_row {
                transport::show(ui, bench);
            }
            menus::scene_switcher(ui, bench);
        });
        if !one_row {
            ui.horizontal_wrapped(|ui| transport::show(ui, bench));
        }
    });
}

pub fn input_bar(ui: &mut Ui, bench: &mut Workbench) {
    Panel::bottom("input bar")
        .frame(bar_frame(ui))
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| inputs::show(ui, bench));
        });
}

fn bar_frame(ui: &Ui) -> Frame {
    Frame::NONE
        .fill(palette(ui).well)
        .inner_margin(Margin::symmetric(8, 5))
}
