//! Small parts that several panes use.

mod block;
mod icons;
mod number;

use std::sync::Arc;

use eframe::egui::{
    Align, Button, Color32, Context, Frame, Galley, Id, Key, Label, Layout, Margin, Modal, Painter,
    ProgressBar, Rect, Response, RichText, Role, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui,
    UiBuilder, Vec2, WidgetInfo, WidgetText, vec2,
};
use glam::Vec3;

use super::theme::{palette, verdict_name};
use crate::engine::Verdict;
pub(crate) use crate::engine::capitalised;
pub(in crate::ui) use crate::engine::counted;
pub use block::{block, block_kept_if};
pub use icons::{Icon, event_sign, icon_button, verdict_icon};
pub use number::{NumberBox, NumberInput};

/// Scrolls what a pane has left of its height, however little that is.
pub fn pane_scroll() -> ScrollArea {
    ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
}

/// Fills what a pane has left with a list of close-set rows, `gap` points apart.
pub fn list_scroll(ui: &mut Ui, gap: f32, contents: impl FnOnce(&mut Ui)) {
    pane_scroll().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = gap;
        ui.spacing_mut().indent = 14.0;
        contents(ui);
    });
}

/// A row that is filled from its right end.
pub fn from_the_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = Layout::right_to_left(Align::Center);
    let row = ui.horizontal(|ui| ui.with_layout(layout, contents).inner);
    row.inner
}

pub fn small_print(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().weak())
}

/// Says how many of a list's entries were left out, if any.
pub fn and_more(ui: &mut Ui, count: usize, listed: usize, what: &str) {
    if let more @ 1.. = count.saturating_sub(listed) {
        ui.weak(format!("and {more} more{what}"));
    }
}

/// Paints a text in the middle of a rounded ground.
pub fn plate(painter: &Painter, rect: Rect, radius: f32, fill: Color32, text: Arc<Galley>) {
    painter.rect_filled(rect, radius, fill);
    painter.galley(rect.center() - text.size() / 2.0, text, fill);
}

/// A text that wraps, even in a row.
pub fn paragraph(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).wrap())
}

/// A text in one line that loses its start where there is no room, as its end matters more.
pub fn label_by_its_end(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let font = eframe::egui::TextStyle::Body.resolve(ui.style());
    let width = |letter| ui.ctx().fonts_mut(|fonts| fonts.glyph_width(&font, letter));
    let mut room = ui.available_width() - width('…') - 2.0;
    let lost = text.char_indices().rfind(|(_, letter)| {
        room -= width(*letter);
        room < 0.0
    });
    let shown = lost
        .filter(|it| it.0 > 0)
        .map_or(text.into(), |(at, letter)| {
            format!("…{}", &text[at + letter.len_utf8()..])
        });
    let label = ui.add(
        Label::new(RichText::new(shown).color(color))
            .extend()
            .sense(Sense::click()),
    );
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    label.on_hover_text(text)
}

/// A sentence that leads a pane, on a ground of some colour.
pub fn lead(ui: &mut Ui, color: Color32, text: &str) {
    let frame = Frame::NONE
        .fill(palette(ui).tint(color, 0.12))
        .corner_radius(4);
    frame.inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        paragraph(ui, RichText::new(quoted(text)).color(palette(ui).strong));
    });
}

/// Room to paint in. `name` is for screen readers.
pub fn picture(ui: &mut Ui, size: Vec2, sense: Sense, name: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    (rect, response)
}

/// Draws the rows of a list that ends a scrolled pane. Of a long one only those in sight are drawn,
/// which takes each to be one line high.
pub fn list_rows(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    const MOST_DRAWN_UNSEEN: usize = 100;
    let height = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
    let rows_above = |y: f32| (((y - ui.cursor().top()) / height) as usize).min(count);
    let (first, end) = match count <= MOST_DRAWN_UNSEEN {
        true => (0, count),
        false => (
            rows_above(ui.clip_rect().top()),
            rows_above(ui.clip_rect().bottom() + height),
        ),
    };
    ui.add_space(first as f32 * height);
    ui.skip_ahead_auto_ids(first);
    (first..end).for_each(|index| row(ui, index));
    ui.add_space(count.saturating_sub(end) as f32 * height);
}

/// An error from anywhere in the program, in a dialog or a form.
pub fn error_note(ui: &mut Ui, error: &str) -> Response {
    ui.colored_label(ui.visuals().error_fg_color, quoted(error))
}

/// A one-line field that fills its row.
pub fn search_field(ui: &mut Ui, text: &mut String, name: &str) -> Response {
    let field = TextEdit::singleline(text).hint_text(name.to_owned());
    ui.add(field.desired_width(f32::INFINITY))
        .accessible_name(name)
}

/// Whether Enter has just been pressed in a text field.
pub fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A refusal under the field it is about. It is monospaced, since it can point at a column.
pub fn fault_note(ui: &mut Ui, fault: Option<&str>) {
    if let Some(fault) = fault {
        ui.label(
            RichText::new(quoted(fault))
                .monospace()
                .size(11.0)
                .color(palette(ui).record),
        );
    }
}

/// How far some work has come. Says whether the user wants it stopped.
pub fn progress(ui: &mut Ui, fraction: f32) -> bool {
    ui.ctx().request_repaint_after_secs(0.05);
    let row = ui.horizontal(|ui| {
        ui.add(
            ProgressBar::new(fraction)
                .desired_width(110.0)
                .desired_height(8.0),
        );
        ui.button("Stop").clicked()
    });
    row.inner
}

/// A full-width row that can be clicked, and whose text wraps.
pub fn row(ui: &mut Ui, selected: bool, lit: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let background = ui.painter().add(Shape::Noop);
    let scope = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
        Frame::NONE
            .inner_margin(Margin::symmetric(4, 1))
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().interact_size.y = 16.0;
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.horizontal_top(contents);
            });
    });
    let (response, colors) = (scope.response, palette(ui));
    if selected || lit || response.hovered() {
        let fill = colors.tint(colors.accent, if selected { 0.22 } else { 0.1 });
        ui.painter()
            .set(background, Shape::rect_filled(response.rect, 3.0, fill));
    }
    response
}

/// A heading within a pane.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.add_space(4.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .small()
            .weak()
            .extra_letter_spacing(0.6),
    )
}

/// What a pane says when it has nothing to show.
pub fn empty_note(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.vertical_centered(|ui| ui.weak(text));
}

/// A sample of a colour with its meaning.
pub fn swatch(ui: &mut Ui, color: Color32, meaning: &str) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color);
    ui.label(meaning);
}

/// The name of a key, drawn as one.
pub fn key_cap(ui: &mut Ui, name: &str) {
    let colors = palette(ui);
    let cap = Button::new(RichText::new(name).monospace().color(colors.strong));
    let cap = cap
        .fill(colors.control)
        .stroke(Stroke::new(1.0, colors.outline));
    ui.add(cap.sense(Sense::hover()).min_size(vec2(20.0, 18.0)));
}

/// The frame of something that floats over the viewport.
pub fn card(ui: &Ui) -> Frame {
    let colors = palette(ui);
    Frame::NONE
        .fill(colors.panel.gamma_multiply(0.94))
        .stroke(Stroke::new(1.0, colors.outline))
        .corner_radius(6)
        .inner_margin(Margin::symmetric(10, 8))
}

/// A dialog that holds the window until it is closed.
pub fn dialog(ctx: &Context, name: &str) -> Modal {
    let frame = Frame::popup(&ctx.global_style()).inner_margin(16);
    Modal::new(Id::unique(name)).frame(frame)
}

/// Gives a question in a dialog its width and spacing.
pub fn dialog_width(ui: &mut Ui) {
    ui.set_width(460.0_f32.min(ui.ctx().content_rect().width() - 48.0));
    ui.spacing_mut().item_spacing.y = 10.0;
}

/// The sign of a verdict, as tall as a line of text.
pub fn verdict_sign(ui: &mut Ui, verdict: Verdict, color: Color32) {
    let (rect, response) = ui.allocate_exact_size(Vec2::new(10.0, 16.0), Sense::hover());
    verdict_icon(ui.painter(), rect.center(), verdict, color);
    response.on_hover_text(verdict_name(verdict));
}

/// A number to two decimals at most.
pub fn rounded(value: impl Into<f64>) -> String {
    // Adding zero turns a negative zero into a plain one.
    ((value.into() * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn coordinates(point: Vec3) -> String {
    point.to_array().map(rounded).join(", ")
}

/// A text that was written for a terminal, with quotation marks for each pair of backticks.
pub fn quoted(text: &str) -> String {
    let (mut quoted, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('`')
        && let Some((inside, after)) = after.split_once('`')
    {
        quoted.extend([before, "“", inside, "”"]);
        rest = after;
    }
    quoted + rest
}

#[cfg(test)]
mod tests {
    #[test]
    fn backticks_become_quotation_marks_only_in_pairs() {
        assert_eq!(super::quoted("`a` or `é`, not `"), "“a” or “é”, not `");
    }
}
