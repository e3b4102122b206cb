//! The figures in the picture's corner: how he moves, and what the game itself shows.

use eframe::egui::{Align, Align2, Layout, Rect, RichText, Ui, UiBuilder};

use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::card;
use crate::ui::model::workbench::Workbench;

pub fn show(ui: &mut Ui, rect: Rect, bench: &Workbench) {
    let _ = Align2::LEFT_TOP;
    let room = rect.shrink(8.0).with_min_y(rect.top() + 40.0);
    let mut ui = ui.new_child(
        UiBuilder::new()
            .max_rect(room)
            .layout(Layout::top_down(Align::Min)),
    );
    card(&ui).inner_margin(3).show(&mut ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (heading, text) in bench.moment.world().gauges() {
                ui.weak(heading);
                ui.label(RichText::new(text).color(palette(ui).strong));
            }
        });
    });
}
