//! The Sweep pane: a plan to fill in, and its results as they come.

mod form;
mod report;
mod variables;

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Align, Button, Context, Layout, ProgressBar, ScrollArea, Ui};

use crate::engine::grouped;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::error_note;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::sweeper::Sweeper;
use crate::ui::model::workbench::{Desk, Request};

pub const PANE: PaneKind = PaneKind {
    name: "Sweep",
    title: "Sweep",
    make: |_| Box::new(SweepPane),
};

struct SweepPane;

impl Pane for SweepPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        bench.with_sweeper(|sweeper, bench| {
            sweeper.follow_cursor(bench);
            top_row(ui, sweeper, bench);
            if let Some(error) = &sweeper.error {
                error_note(ui, error);
            }
            ui.separator();
            // A bar that came with the first run opened would move the map under the pointer.
            let scroll = ScrollArea::vertical()
                .id_salt(sweeper.shows_results)
                .scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible);
            scroll.auto_shrink(false).show(ui, |ui| {
                let Some(map) = sweeper.map.as_mut().filter(|_| sweeper.shows_results) else {
                    return form::show(ui, &mut sweeper.plan, &mut sweeper.aim, bench);
                };
                if let Some(run) = report::show(ui, map, bench) {
                    sweeper.open_run(bench, run);
                }
            });
        });
    }

    fn serve(&mut self, _: &Context, request: &Request, _: &mut Desk) -> bool {
        matches!(request, Request::ShowSweep)
    }
}

fn top_row(ui: &mut Ui, sweeper: &mut Sweeper, bench: &mut Desk) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut sweeper.shows_results, false, "Set-up");
        ui.add_enabled_ui(sweeper.map.is_some(), |ui| {
            ui.selectable_value(&mut sweeper.shows_results, true, "Results");
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(map) = sweeper.map.as_mut().filter(|map| map.is_running()) {
                if ui.button("Cancel").clicked() {
                    map.cancel();
                }
                let (done, all) = (map.results.done(), map.sweep().run_count());
                let bar = ProgressBar::new(done as f32 / all as f32);
                ui.add(bar.text(format!("{} of {}", grouped(done), grouped(all))));
                return;
            }
            // A late click on Cancel must not land on a button that throws the map away.
            if let Some(map) = &sweeper.map {
                let is_whole = map.results.done() == map.sweep().run_count();
                ui.weak(if is_whole { "Finished" } else { "Stopped" });
            }
            let colors = palette(ui);
            let start = Button::new("Start sweep").fill(colors.tint(colors.accent, 0.35));
            if ui.add(start).clicked() {
                sweeper.start(bench);
            }
            let tip = "Takes the map away";
            if sweeper.map.is_some() && ui.button("Clear").on_hover_text(tip).clicked() {
                (sweeper.map, sweeper.shows_results) = (None, false);
            }
        });
    });
}
