//! The Inspector pane: every field of the selected actor and of the world, editable live.

mod editor;
mod entry;
mod lines;
mod rows;

use eframe::egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::why::on_right_click;
use crate::engine::field::Path;
use crate::timeline::Command;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{empty_note, pane_scroll, search_field};
use crate::ui::model::moment::Moment;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Workbench};
use crate::ui::panes::parts::Sends;
use entry::{Entry, LatestEdits};
use rows::{Folds, Row, Rows};

pub const PANE: PaneKind = PaneKind::of::<InspectorPane>("Inspector", "Inspector");

const ROW_HEIGHT: f32 = 20.0;

#[derive(Default)]
struct InspectorPane {
    search: String,
    folds: Folds,
    pins: Vec<Path>,
    /// The field changed here last, which the footer is about.
    last_edited: Option<Path>,
    /// The game whose field tree these paths point into.
    game: &'static str,
}

impl Pane for InspectorPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let game = bench.session.game().name;
        if self.game != game {
            *self = Self {
                game,
                ..Self::default()
            };
        }
        search_field(ui, &mut self.search, "Search fields");
        let edits = LatestEdits::of(bench);
        // Notes go below the list, where they cannot push a value from under the pointer.
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            ui.scope(|ui| self.footer(ui, bench, &edits));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                self.list(ui, bench, &edits)
            });
        });
    }
}

impl InspectorPane {
    fn footer(&self, ui: &mut Ui, bench: &mut Desk, edits: &LatestEdits) {
        let colors = palette(ui);
        if bench.moment.stamp.stage.is_some() {
            let frame = bench.session.edit_frame();
            let note = format!("Inside an update: edits are recorded at frame {frame}, before it.");
            ui.label(RichText::new(note).small().color(colors.accent));
        }
        let Some(path) = &self.last_edited else {
            return;
        };
        let text = path.text(bench.moment.world());
        if let Some((frame @ 1.., value)) = edits.get(&text) {
            ui.horizontal(|ui| {
                let tip =
                    format!("Set {text} at frame 0 instead, so that the whole recording uses it");
                ui.button("From frame 0")
                    .on_hover_text(tip)
                    .sends(bench, Command::SetFromStart(path.clone(), value));
                let note = RichText::new(format!("Set at frame {frame}: {text}")).small();
                ui.add(Label::new(note.color(colors.edit)).truncate());
            });
        }
    }

    fn list(&mut self, ui: &mut Ui, bench: &mut Desk, edits: &LatestEdits) {
        let moment = bench.moment.clone();
        let rows = self.rows(bench, &moment);
        if rows.is_empty() {
            return empty_note(ui, "No field matches.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        pane_scroll().show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
                match row {
                    Row::Heading(text, columns) => lines::heading(ui, rect, text, *columns),
                    Row::Group { line, open } => {
                        let group = lines::group(ui, rect, &moment, line, *open);
                        on_right_click(&group, bench, &line.path);
                        if group.clicked() {
                            self.folds.toggle(moment.world(), &line.path);
                        }
                    }
                    Row::Value(line) => {
                        let entry = Entry::new(&moment, line, edits);
                        if entry.is_some_and(|entry| entry.show(ui, rect, bench, &mut self.pins)) {
                            self.last_edited = Some(line.path.clone());
                        }
                    }
                }
            }
        });
    }

    fn rows(&self, bench: &Workbench, moment: &Moment) -> Vec<Row> {
        let search = self
            .search
            .split_whitespace()
            .map(str::to_lowercase)
            .collect();
        let mut rows = Rows {
            world: moment.world(),
            folds: &self.folds,
            search,
            list: Vec::new(),
        };
        rows.add_pins(&self.pins);
        rows.add_knobs(bench.extras().knobs, bench.actor());
        if let Some(id) = bench.actor() {
            rows.add_actor(id, &moment.actor_name(id));
        }
        rows.add_world();
        rows.list
    }
}
