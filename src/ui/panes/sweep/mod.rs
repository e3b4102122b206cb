//! The Sweep pane: a plan to fill in, and its results as they come.

mod form;
mod report;
mod variables;

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Align, Button, Layout, ProgressBar, ScrollArea, Ui};

use crate::engine::grouped;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::error_note;
use crate::ui::model::pane::PaneKind;
use crate::ui::model::sweeper::Gesture;
use crate::ui::model::workbench::{SWEEP_PANE, Workbench};
use crate::ui::panes::parts::Sends;

pub const PANE: PaneKind = PaneKind::new(SWEEP_PANE, "Sweep", |_| Box::new(show));

fn show(ui: &mut Ui, bench: &Workbench) {
    let sweeper = &bench.sweeper;
    ui.horizontal(|ui| top_row(ui, bench));
    if let Some(error) = &sweeper.error {
        error_note(ui, error);
    }
    ui.separator();
    // A bar that came with the first run opened would move the map under the pointer.
    let scroll = ScrollArea::vertical()
        .id_salt(sweeper.shows_results)
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible);
    let results = sweeper.map.as_ref().filter(|_| sweeper.shows_results);
    scroll.auto_shrink(false).show(ui, |ui| match results {
        Some(map) => report::show(ui, map, bench),
        None => form::show(ui, bench),
    });
}

fn top_row(ui: &mut Ui, bench: &Workbench) {
    let (map, shown) = (bench.sweeper.map.as_ref(), bench.sweeper.shows_results);
    for (results, name) in [(false, "Set-up"), (true, "Results")] {
        let tab = Button::selectable(shown == results, name);
        ui.add_enabled(map.is_some() || !results, tab)
            .sends(bench, Gesture::ShowResults(results));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(map) = map {
            let (done, all) = (map.results.done(), map.sweep().run_count());
            if map.is_running() {
                ui.button("Cancel").sends(bench, Gesture::Cancel);
                let bar = ProgressBar::new(done as f32 / all as f32);
                ui.add(bar.text(format!("{} of {}", grouped(done), grouped(all))));
                return;
            }
            // A late click on Cancel must not land on a button that throws the map away.
            ui.weak(if done == all { "Finished" } else { "Stopped" });
        }
        let colors = palette(ui);
        let start = Button::new("Start sweep").fill(colors.tint(colors.accent, 0.35));
        ui.add(start).sends(bench, Gesture::Start);
        if map.is_some() {
            let clear = ui.button("Clear").on_hover_text("Takes the map away");
            clear.sends(bench, Gesture::Clear);
        }
    });
}
