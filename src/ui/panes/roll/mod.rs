//! The Inputs pane: a table of frames by keys that is painted with the mouse.

mod column;
mod frames;
mod scroll;

use std::ops::Range;

use eframe::egui::{
    Id, Popup, PopupCloseBehavior, Rangef, Rect, Response, Role, ScrollArea, Sense, SetOpenCommand,
    Ui, WidgetInfo, vec2,
};

use super::parts::{axis, number, timing};
use super::why::value_menu;
use crate::engine::Input;
use crate::engine::field::Path;
use crate::timeline::{Brush, Command, Mode, Pulse};
use crate::ui::kit::theme::palette;
use crate::ui::model::pane::{Pane, PaneKind};
use crate::ui::model::workbench::{Desk, Request, Workbench};
use crate::ui::panes::parts::Sends;
use column::{Column, Rows};
pub use frames::{awaits_clipboard, clipboard_keys, frame_menu, is_clipboard_key};
use scroll::Scroll;

pub const PANE: PaneKind = PaneKind::of::<RollPane>("Inputs", "Inputs");

const ROW_HEIGHT: f32 = 18.0;
const HEADER_HEIGHT: f32 = 46.0;
const BAR_WIDTH: f32 = 10.0;

/// What the button that is down is doing.
#[derive(Clone, Copy)]
enum Grip {
    /// Selecting from this frame.
    Select(usize),
    /// Painting, with the frame it has come to.
    Paint(Brush, usize),
    /// Painting a pattern.
    Pulse(Pulse),
}

#[derive(Default)]
struct RollPane {
    scroll: Scroll,
    grip: Option<Grip>,
    /// The frames whose axis or timing the open popup sets.
    typed: Range<usize>,
    /// For how many frames a painted key is held, and of how many, while a pattern is painted.
    pattern: Option<[usize; 2]>,
}

impl Pane for RollPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            frames::toolbar(ui, bench);
            self.pattern_controls(ui, bench);
        });
        let whole = ui.available_rect_before_wrap();
        if ui.rect_contains_pointer(whole) {
            clipboard_keys(ui, bench);
        }
        let bar = whole
            .with_min_x(whole.right() - BAR_WIDTH)
            .with_min_y(whole.top() + HEADER_HEIGHT);
        let rows = self.scroll.show(ui, bench, whole, bar, self.grip.is_some());
        let scroll = ScrollArea::horizontal().max_width(whole.width() - BAR_WIDTH - 2.0);
        scroll
            .auto_shrink(false)
            .show(ui, |ui| self.table(ui, bench, &rows));
        self.grip
            .take_if(|_| !ui.input(|input| input.pointer.primary_down()));
    }
}

impl RollPane {
    fn pattern_controls(&mut self, ui: &mut Ui, bench: &Workbench) {
        let switch = ui.selectable_label(self.pattern.is_some(), "Pattern");
        if switch
            .on_hover_text("A drag down a key's column taps the key over and over")
            .clicked()
        {
            self.pattern = self.pattern.xor(Some([1, 2]));
        }
        if let Some([held, period]) = &mut self.pattern {
            for (name, about, frames) in [
                ("held", "The frames for which it is down", &mut *held),
                (
                    "of",
                    "The frames after which it goes down again",
                    &mut *period,
                ),
            ] {
                *frames = number(ui, bench, (name, about), *frames as i64, 1..=999)
                    .map_or(*frames, |it| it as usize);
            }
            *period = (*period).max(*held);
        }
    }

    fn table(&mut self, ui: &mut Ui, bench: &mut Desk, rows: &Rows) {
        let (columns, colors) = (Column::all(&bench.session), palette(ui));
        let width = columns.iter().map(|column| column.width()).sum::<f32>();
        let (_, rect) =
            ui.allocate_space(vec2(width.max(ui.available_width()), ui.available_height()));
        let (header, body) = rect.split_top_bottom_at_y(rect.top() + HEADER_HEIGHT);
        paint_rows(ui, bench, body, rows);
        let mut left = rect.left();
        for column in columns {
            let x = Rangef::new(left, left + column.width());
            left = x.max;
            let (id, (name, about)) =
                (Id::unique(("roll", column)), column.heading(&bench.session));
            let cells = ui.interact(
                Rect::from_x_y_ranges(x, body.y_range()),
                id,
                Sense::CLICK | Sense::DRAG,
            );
            cells.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Column {name}")));
            let heading = Rect::from_x_y_ranges(x, header.y_range());
            ui.interact(heading, id.with("heading"), Sense::hover())
                .on_hover_text(format!("{name}\n{about}"));
            let color = if cells.hovered() {
                colors.strong
            } else {
                colors.weak
            };
            column.paint_heading(ui.painter(), heading, &name, color);
            self.work(ui, bench, column, &cells, rows);
            column.paint_cells(&ui.painter_at(body), colors, bench, x, rows);
            self.popups(bench, column, &cells, &name);
        }
    }

    /// Does what the mouse asks of one column.
    fn work(&mut self, ui: &Ui, bench: &mut Desk, column: Column, cells: &Response, rows: &Rows) {
        let Some(pointer) = cells.interact_pointer_pos() else {
            return;
        };
        let frame = rows.frame_at(cells.rect.y_range().clamp(pointer.y));
        let selected = bench.selection_at(frame);
        if cells.secondary_clicked() {
            match column {
                Column::Watch(_) => bench.send(Request::Seek(frame)),
                _ => bench.send(Request::SelectFrames(selected.or(Some(frame..frame + 1)))),
            }
            return;
        }
        let (is_down, shift) =
            ui.input(|input| (input.pointer.primary_down(), input.modifiers.shift));
        if !is_down && !cells.clicked() {
            return;
        }
        let grip = self
            .grip
            .get_or_insert_with(|| match column.brush(&input_at(bench, frame)) {
                Some(Brush::Press(keys)) if let Some([held, period]) = self.pattern => {
                    Grip::Pulse(Pulse {
                        keys,
                        start: frame,
                        held,
                        period,
                    })
                }
                Some(brush) => Grip::Paint(brush, frame),
                None if shift => Grip::Select(
                    bench
                        .selection
                        .as_ref()
                        .map_or(bench.session.frame(), |all| all.start),
                ),
                None => Grip::Select(frame),
            });
        let span = |from: usize| from.min(frame)..from.max(frame) + 1;
        match grip {
            Grip::Select(from) if *from == frame => {
                bench.send(Request::SelectFrames(None));
                cells.sends(bench, Request::Seek(frame));
            }
            Grip::Select(from) => bench.send(Request::SelectFrames(Some(span(*from)))),
            // A number is spread by a drag, and typed after a click.
            Grip::Paint(Brush::Axis(..) | Brush::Timing(_), _) if !cells.dragged() => {
                self.typed = selected.unwrap_or(frame..frame + 1);
            }
            Grip::Pulse(pulse) => bench.send(Command::StrokePulse(span(pulse.start), *pulse)),
            Grip::Paint(brush, reached) => {
                bench.send(Command::Stroke(
                    span(std::mem::replace(reached, frame)),
                    vec![*brush],
                ));
            }
        }
    }

    fn popups(&self, bench: &mut Desk, column: Column, cells: &Response, name: &str) {
        cells.context_menu(|ui| match column {
            Column::Watch(index) => {
                if let Ok(path) = Path::parse(name, bench.moment.world()) {
                    value_menu(ui, bench, &path);
                }
                ui.button("Remove the column")
                    .sends(bench, Command::RemoveWatch(index));
            }
            _ => frame_menu(ui, bench),
        });
        if matches!(column, Column::Axis(_) | Column::Time) {
            let popup = Popup::menu(cells)
                .id(cells.id.with("number"))
                .at_pointer_fixed()
                .open_memory(cells.clicked().then_some(SetOpenCommand::Bool(true)));
            popup
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| {
                    ui.weak(format!(
                        "Frames {} to {}",
                        self.typed.start,
                        self.typed.end.saturating_sub(1)
                    ));
                    if let Some(brush) = ui.horizontal(|ui| self.number(ui, bench, column)).inner {
                        bench.send(Command::Stroke(self.typed.clone(), vec![brush]));
                    }
                });
        }
    }

    fn number(&self, ui: &mut Ui, bench: &mut Desk, column: Column) -> Option<Brush> {
        let input = input_at(bench, self.typed.start);
        match column {
            Column::Axis(index) => Some(Brush::Axis(index, axis(ui, bench, index, &input)?)),
            _ => timing(ui, bench, input.timing).map(Brush::Timing),
        }
    }
}

/// Past the end nothing is held, at the timing that the recording ends with.
fn input_at(bench: &Workbench, frame: usize) -> Input {
    let inputs = &bench.branch().inputs;
    let timing = inputs
        .last()
        .copied()
        .unwrap_or(bench.session.held())
        .timing;
    inputs.get(frame).copied().unwrap_or(Input {
        timing,
        ..Input::default()
    })
}

/// The selection, the cursor, and a sign beside each frame with an edit or a bookmark.
fn paint_rows(ui: &Ui, bench: &Workbench, body: Rect, rows: &Rows) {
    let (painter, colors, recording) =
        (ui.painter_at(body), palette(ui), bench.session.recording());
    let pointer = ui.input(|input| input.pointer.hover_pos());
    let hovered = pointer
        .filter(|_| ui.rect_contains_pointer(body))
        .map(|at| rows.frame_at(at.y));
    for frame in rows.frames.clone() {
        let row = Rect::from_x_y_ranges(body.x_range(), rows.y_of(frame));
        let is_selected = bench.selection_at(frame).is_some();
        let fill = match bench.session.mode() {
            Mode::Record if frame == bench.session.frame() => colors.tint(colors.record, 0.3),
            Mode::Replay if frame == bench.session.frame() => colors.tint(colors.accent, 0.35),
            _ if is_selected => colors.tint(colors.accent, 0.16),
            _ if hovered == Some(frame) => colors.tint(colors.accent, 0.07),
            _ => colors.panel,
        };
        painter.rect_filled(row, 0.0, fill);
        if !recording.current.edits_at(frame).is_empty() {
            painter.circle_filled(row.left_center() + vec2(5.0, 0.0), 3.0, colors.edit);
        }
        let next_bookmark = recording.current.bookmarks_from(frame).first();
        if next_bookmark.is_some_and(|one| one.frame == frame) {
            painter.rect_filled(row.with_max_x(row.left() + 2.0), 0.0, colors.changed);
        }
    }
}
