//! The Inspector pane: every field of the selected actor and of the world, editable live.

mod editor;
mod rows;

use std::collections::HashMap;

use eframe::egui::{
    Align, Button, Id, Label, Layout, Rect, Response, RichText, ScrollArea, Sense, Ui, UiBuilder,
    collapsing_header, vec2,
};

use super::dock::Pane;
use super::moment::Moment;
use super::theme::palette;
use super::widgets::{empty_note, search_field};
use super::workbench::{Request, Workbench};
use crate::engine::field::{FieldInfo, Path, Value};
use crate::engine::{Edit, World};
use crate::timeline::Command;
use editor::{Change, Editor};
use rows::{Folds, Line, Row, Rows};

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct InspectorPane {
    search: String,
    folds: Folds,
    pins: Vec<Path>,
    /// The game whose field tree the folds and pins point into.
    game: &'static str,
}

/// One value, with all that is known about it.
struct Entry<'a> {
    line: &'a Line,
    text: String,
    value: Value,
    info: FieldInfo,
    /// The frame of the user's latest edit to it, up to this frame.
    edited_at: Option<usize>,
}

impl InspectorPane {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let moment = bench.moment.clone();
        let game = moment.world().game().name;
        if self.game != game {
            *self = Self {
                game,
                ..Self::default()
            };
        }
        search_field(ui, &mut self.search, "Search fields");
        if moment.stamp.stage.is_some() {
            let frame = bench.session.edit_frame();
            let note = format!("Inside an update: edits are recorded at frame {frame}, before it.");
            ui.label(RichText::new(note).small().color(palette(ui).accent));
        }
        let rows = self.rows(bench, &moment);
        if rows.is_empty() {
            return empty_note(ui, "No field matches.");
        }
        let edits = latest_edits(bench);
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        scroll.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width() - 6.0, ROW_HEIGHT));
                match row {
                    Row::Heading(text) => heading(ui, rect, text),
                    Row::Group { line, open } => self.group(ui, rect, &moment, line, *open),
                    Row::Value(line) => {
                        if let Some(entry) = Entry::new(moment.world(), line, &edits) {
                            self.value(ui, rect, bench, &entry);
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
        if let Some(id) = bench.actor() {
            rows.add_actor(id, &moment.actor_name(id));
        }
        rows.add_world();
        rows.list
    }

    fn group(&mut self, ui: &mut Ui, rect: Rect, moment: &Moment, line: &Line, open: bool) {
        let world = moment.world();
        let (mut name, mut rest) = halves(ui, rect, line);
        let response = ui.interact(rect, line.id(), Sense::CLICK);
        let arrow = Rect::from_center_size(
            name.max_rect().left_center() - vec2(7.0, 0.0),
            vec2(9.0, 9.0),
        );
        collapsing_header::paint_default_icon(
            ui,
            f32::from(open),
            &response.clone().with_new_rect(arrow),
        );
        let changed = !open && has_changed(moment, &line.path);
        let color = if changed {
            palette(ui).changed
        } else {
            palette(ui).text
        };
        name.add(Label::new(RichText::new(&line.label).color(color)).truncate());
        if !open {
            rest.add(
                Label::new(RichText::new(summary(world, &line.path)).small().weak())
                    .truncate()
                    .show_tooltip_when_elided(false),
            );
        }
        let description = line.path.info(world).map_or("", |info| info.description);
        if response.on_hover_text(description).clicked() {
            self.folds.toggle(world, &line.path);
        }
    }

    fn value(&mut self, ui: &mut Ui, rect: Rect, bench: &mut Workbench, entry: &Entry) {
        let (moment, colors, line) = (bench.moment.clone(), palette(ui), entry.line);
        let Some(scalar) = entry.info.scalar else {
            return;
        };
        let (mut name, mut rest) = halves(ui, rect, line);
        let stand_in = moment.world().is_stand_in(&line.path);
        let mut label = RichText::new(&line.label);
        if stand_in {
            label = label.italics();
        }
        if entry.edited_at.is_some() {
            label = label.color(colors.edit);
            let mark = Rect::from_center_size(
                name.max_rect().left_center() - vec2(7.0, 0.0),
                vec2(12.0, 16.0),
            );
            ui.painter().circle_filled(mark.center(), 3.0, colors.edit);
        }
        let label = name.add(
            Label::new(label)
                .truncate()
                .show_tooltip_when_elided(false)
                .sense(Sense::CLICK),
        );
        let label = label.on_hover_ui(|ui| entry.tooltip(ui, stand_in));
        self.offer_menu(&label, bench, entry);

        let editor = Editor {
            id: line.id(),
            name: &entry.text,
            scalar,
            value: entry.value,
            unit: entry.info.unit,
            tint: has_changed(&moment, &line.path).then_some(colors.changed),
        };
        match editor.show(&mut rest) {
            Some(Change::Set(value)) => drop(bench.run(Command::Edit(entry.set(value)))),
            Some(Change::Drag(value)) if value != entry.value => bench.drag(vec![entry.set(value)]),
            Some(Change::Refused(cause)) => bench.complain(format!("{}: {cause}", entry.text)),
            _ => {}
        }
    }

    fn offer_menu(&mut self, label: &Response, bench: &mut Workbench, entry: &Entry) {
        let path = &entry.line.path;
        let menu = |ui: &mut Ui| {
            let pinned = self.pins.contains(path);
            if ui
                .button(if pinned { "Unpin" } else { "Pin to the top" })
                .clicked()
            {
                self.pins.retain(|pin| pin != path);
                self.pins.extend((!pinned).then(|| path.clone()));
            }
            if ui.button("Plot over time").clicked() {
                bench.survey.plot(path.clone(), bench.moment.world());
                bench.requests.push(Request::Reveal(Pane::Plot));
            }
            let original = path.get(bench.session.timeline().scene());
            let resettable = original.filter(|original| *original != entry.value);
            let reset = ui.add_enabled(
                resettable.is_some(),
                Button::new("Reset to the scene's value"),
            );
            if let Some(original) = resettable.filter(|_| reset.clicked()) {
                bench.run(Command::Edit(entry.set(original)));
            }
            if ui
                .add_enabled(
                    original.is_some(),
                    Button::new("Use this value from frame 0"),
                )
                .clicked()
            {
                bench.run(Command::SetFromStart(path.clone(), entry.value));
            }
        };
        let clicked = label.clicked() || label.secondary_clicked();
        let popup = eframe::egui::Popup::menu(label);
        popup
            .open_memory(clicked.then_some(eframe::egui::SetOpenCommand::Toggle))
            .show(menu);
    }
}

impl<'a> Entry<'a> {
    fn new(world: &dyn World, line: &'a Line, edits: &HashMap<String, usize>) -> Option<Self> {
        let text = line.path.text(world);
        Some(Self {
            line,
            value: line.path.get(world)?,
            info: line.path.info(world)?,
            edited_at: edits.get(&text).copied(),
            text,
        })
    }

    fn set(&self, value: Value) -> Edit {
        Edit::Set(self.text.clone(), value)
    }

    fn tooltip(&self, ui: &mut Ui, stand_in: bool) {
        ui.label(RichText::new(&self.text).monospace().strong());
        ui.label(self.info.description);
        if !self.info.unit.is_empty() {
            ui.weak(format!("Unit: {}", self.info.unit));
        }
        if stand_in {
            ui.colored_label(
                palette(ui).changed,
                "A stand-in: the game's own value is not published.",
            );
        }
        match self.edited_at {
            Some(0) => ui.colored_label(palette(ui).edit, "Edited from frame 0."),
            Some(frame) => ui.colored_label(
                palette(ui).edit,
                format!("Edited at frame {frame}. Click to use it from frame 0."),
            ),
            None => ui.weak("Click to pin, plot or reset it."),
        };
    }
}

impl Line {
    fn id(&self) -> Id {
        Id::unique(("field", &self.path, self.pinned))
    }
}

/// For each path that the user has set up to this frame, the last frame at which they did.
fn latest_edits(bench: &Workbench) -> HashMap<String, usize> {
    let mut latest = HashMap::new();
    for (frame, edits) in bench
        .session
        .recording()
        .edits
        .range(..=bench.session.edit_frame())
    {
        for edit in edits {
            if let Edit::Set(path, _) = edit {
                latest.insert(path.clone(), *frame);
            }
        }
    }
    latest
}

fn has_changed(moment: &Moment, path: &Path) -> bool {
    let fields = path
        .field(moment.world_before())
        .zip(path.field(moment.world()));
    fields.is_some_and(|(old, new)| !crate::engine::field::changes(old, new).is_empty())
}

/// A closed group's first values.
fn summary(world: &dyn World, path: &Path) -> String {
    let count = path
        .field(world)
        .map_or(0, |field| field.node().child_count());
    let brief = |index| {
        let member = path.child(index);
        let (value, scalar) = (member.get(world)?, member.info(world)?.scalar?);
        Some(
            Some(scalar.format.meaning(value))
                .filter(|text| !text.is_empty())
                .unwrap_or_else(|| value.to_string()),
        )
    };
    match (0..count.min(4)).map(brief).collect::<Option<Vec<_>>>() {
        _ if count == 0 => "empty".into(),
        Some(values) if count <= 4 => values.join(", "),
        _ => super::widgets::counted(count, "field"),
    }
}

fn heading(ui: &mut Ui, rect: Rect, text: &str) {
    let colors = palette(ui);
    ui.painter().rect_filled(
        rect.shrink2(vec2(0.0, 1.0)),
        3.0,
        colors.tint(colors.control, 0.8),
    );
    cell(
        ui,
        rect.shrink2(vec2(6.0, 0.0)),
        Id::unique(("heading", text)),
    )
    .add(Label::new(RichText::new(text).strong()).truncate());
}

/// The places for a line's name and its value.
fn halves(ui: &mut Ui, rect: Rect, line: &Line) -> (Ui, Ui) {
    let split = rect.right() - (rect.width() * 0.55).min(200.0);
    let (mut name, rest) = rect.split_left_right_at_x(split);
    name.min.x += 14.0 + line.depth as f32 * INDENT;
    name.max.x = (name.max.x - 4.0).max(name.min.x);
    (
        cell(ui, name, line.id().with("name")),
        cell(ui, rest, line.id().with("value")),
    )
}

fn cell(ui: &mut Ui, rect: Rect, id: Id) -> Ui {
    let builder = UiBuilder::new().scope_id(id).max_rect(rect);
    let mut cell = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    cell.spacing_mut().item_spacing.x = 4.0;
    cell.spacing_mut().interact_size.y = 18.0;
    cell
}
