//! The Actors pane: a table of everything in the level, in update order.

use std::borrow::Cow;
use std::cmp::Reverse;

use eframe::egui::{Align, Button, Label, Layout, RichText, Sense, TextStyle, Ui};
use egui_extras::{Column, TableBuilder};

use crate::engine::{ActorId, ActorView};
use crate::ui::kit::action::Action;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{empty_note, search_field};
use crate::ui::model::focus::Subject;
use crate::ui::model::pane::{Pane, PaneKind, PerSession};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::action_item;

pub const PANE: PaneKind = PaneKind::of::<PerSession<ActorsPane>>("Actors", "Actors");

const ROW_HEIGHT: f32 = 19.0;
/// The id and the name.
const ALWAYS_SHOWN: usize = 2;
/// A column with less room than this would be cut too short to read.
const LEAST_WIDTH: f32 = 54.0;

#[derive(Default)]
struct ActorsPane {
    filter: String,
    /// The column sorted by, and whether it falls. With none, the order is the update's.
    sort: Option<(usize, bool)>,
    /// The widest text seen in each column, so that columns keep still during play.
    widest: Vec<f32>,
    /// The current actor and the table's height as last drawn. A change scrolls to that actor.
    followed: (Option<ActorId>, f32),
}

impl Pane for ActorsPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        search_field(ui, &mut self.filter, "Filter actors");
        let moment = bench.moment.clone();
        let Some(first) = moment.actors.first() else {
            return empty_note(ui, "There are no actors.");
        };
        let own = first.columns.iter().map(|(heading, _)| *heading);
        let headings: Vec<_> = ["id", "name"]
            .into_iter()
            .chain(own)
            .chain(["skipped because"])
            .collect();
        let rows = self.rows(&moment.actors, headings.len());
        if rows.is_empty() {
            return empty_note(ui, "No actor matches.");
        }
        // Widths are remembered by id, and another game has other columns.
        ui.push_id(bench.opened, |ui| self.table(ui, bench, &headings, &rows));
    }
}

impl ActorsPane {
    /// The widths of as many columns as fit. A row's tooltip has them all.
    fn widths(&mut self, ui: &Ui, headings: &[&str], rows: &[&ActorView]) -> Vec<f32> {
        let room = ui.available_width() - ui.spacing().scroll.allocated_width();
        let font = TextStyle::Body.resolve(ui.style());
        let measure = |text: &str| -> f32 {
            ui.ctx()
                .fonts_mut(|fonts| text.chars().map(|c| fonts.glyph_width(&font, c)).sum())
        };
        self.widest.resize(headings.len(), 0.0);
        for (column, widest) in self.widest.iter_mut().enumerate() {
            // A level can have a thousand rows, so only the one with the most letters is measured.
            // The margin allows for another whose letters are wider.
            let cells = rows.iter().map(|actor| cell(actor, column));
            let longest = cells.max_by_key(|text| text.len()).unwrap_or_default();
            *widest = widest.max(measure(headings[column])).max(measure(&longest));
        }
        // Which columns show depends on the headings alone, so that none goes when another's text grows.
        let (gap, mut left) = (ui.spacing().item_spacing.x, room);
        let least = |column: usize| if column == 0 { 20.0 } else { LEAST_WIDTH } + gap;
        let count = (0..headings.len())
            .take_while(|it| {
                left -= least(*it);
                *it < ALWAYS_SHOWN || left >= 0.0
            })
            .count();
        let mut widths = Vec::from_iter(
            self.widest[..count]
                .iter()
                .map(|it| (it * 1.08 + 4.0).min(220.0)),
        );
        // The narrow ones get what they want, and the rest share what is left.
        let mut order = Vec::from_iter(0..count);
        order.sort_by(|a, b| widths[*a].total_cmp(&widths[*b]));
        let mut left = room - gap * (count - 1) as f32;
        for (done, column) in order.into_iter().enumerate() {
            widths[column] = widths[column].min(left / (count - done) as f32).max(12.0);
            left -= widths[column];
        }
        widths
    }

    fn rows<'a>(&self, actors: &'a [ActorView], columns: usize) -> Vec<&'a ActorView> {
        let filter = self.filter.trim().to_lowercase();
        let matches = |actor, column| cell(actor, column).to_lowercase().contains(&filter);
        let mut rows: Vec<_> = actors.iter().collect();
        if !filter.is_empty() {
            rows.retain(|actor| (0..columns).any(|column| matches(*actor, column)));
        }
        match self.sort {
            Some((column, true)) => rows.sort_by_cached_key(|it| Reverse(natural_key(it, column))),
            Some((column, false)) => rows.sort_by_cached_key(|it| natural_key(it, column)),
            None => {}
        }
        rows
    }

    fn table(&mut self, ui: &mut Ui, bench: &Workbench, headings: &[&str], rows: &[&ActorView]) {
        let (colors, current) = (palette(ui), bench.actor());
        ui.spacing_mut().item_spacing.y = 0.0;
        let widths = self.widths(ui, headings, rows);
        let followed = (current, ui.available_height());
        let mut table = TableBuilder::new(ui)
            .sense(Sense::click())
            .min_scrolled_height(0.0)
            .auto_shrink(false)
            .cell_layout(Layout::left_to_right(Align::Center));
        if std::mem::replace(&mut self.followed, followed) != followed
            && let Some(row) = rows.iter().position(|actor| Some(actor.id) == current)
        {
            table = table.scroll_to_row(row, None).animate_scrolling(false);
        }
        for &width in &widths {
            table = table.column(Column::exact(width).clip(true));
        }
        let table = table.header(ROW_HEIGHT, |mut header| {
            for (column, heading) in headings.iter().enumerate().take(widths.len()) {
                header.col(|ui| self.heading(ui, column, heading));
            }
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, rows.len(), |mut row| {
                let actor = rows[row.index()];
                let cells = (0..headings.len()).map(|column| cell(actor, column));
                let subject = Subject::Actor(actor.id);
                row.set_selected(current == Some(actor.id));
                if bench.focus.hovered == Some(subject) {
                    row.set_hovered(true);
                }
                let color = if actor.skipped.is_some() {
                    colors.weak
                } else {
                    colors.text
                };
                for text in cells.clone().take(widths.len()) {
                    let label = Label::new(RichText::new(text).color(color)).truncate();
                    row.col(|ui| drop(ui.add(label.show_tooltip_when_elided(false))));
                }
                let response = row.response().on_hover_ui(|ui| {
                    let filled = headings
                        .iter()
                        .zip(cells)
                        .filter(|(_, cell)| !cell.is_empty());
                    filled.for_each(|(heading, cell)| drop(ui.label(format!("{heading}: {cell}"))));
                });
                if response.hovered() {
                    bench.send(Request::Hover(subject));
                }
                if response.clicked() || response.secondary_clicked() {
                    bench.send(Request::Select(subject));
                }
                if response.double_clicked() {
                    bench.send(Action::FrameSelection);
                }
                response.context_menu(|ui| {
                    for action in [Action::FrameSelection, Action::Duplicate, Action::Remove] {
                        action_item(ui, bench, action);
                    }
                });
            });
        });
    }

    fn heading(&mut self, ui: &mut Ui, column: usize, heading: &str) {
        let (arrow, next) = match self.sort {
            Some((sorted, false)) if sorted == column => ("↑", Some((column, true))),
            Some((sorted, true)) if sorted == column => ("↓", None),
            _ => ("", Some((column, false))),
        };
        let text = RichText::new(format!("{heading}{arrow}")).small().weak();
        let button = ui
            .add(Button::new(text).frame(false))
            .accessible_name(format!("Sort by {heading}"));
        if button
            .on_hover_text("Click to sort: rising, falling, then update order")
            .clicked()
        {
            self.sort = next;
        }
    }
}

fn cell(actor: &ActorView, column: usize) -> Cow<'_, str> {
    match column {
        0 => actor.id.0.to_string().into(),
        1 => actor.name.as_str().into(),
        _ => match actor.columns.get(column - ALWAYS_SHOWN) {
            Some((_, text)) => text.into(),
            None => actor.skipped.as_deref().unwrap_or_default().into(),
        },
    }
}

/// Orders by a leading number where there is one, so that 9 comes before 10.
fn natural_key(actor: &ActorView, column: usize) -> (Option<i64>, Cow<'_, str>) {
    let text = cell(actor, column);
    let number = text
        .split([' ', ','])
        .next()
        .and_then(|word| word.parse().ok());
    (number, text)
}
