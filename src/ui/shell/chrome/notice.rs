//! The message that floats above the input bar and the console's line.

use eframe::egui::{Align2, Area, Context, Frame, Id, Label, Order, Stroke};

use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{Icon, icon_button, quoted};
use crate::ui::model::workbench::Notice;

/// How long a message stays after the pointer has left it.
const NEWS_SECONDS: f64 = 4.0;
const ERROR_SECONDS: f64 = 15.0;

pub fn notice(ctx: &Context, slot: &mut Option<Notice>) {
    let Some(notice) = slot else { return };
    let now = ctx.input(|input| input.time);
    let seconds = if notice.is_error {
        ERROR_SECONDS
    } else {
        NEWS_SECONDS
    };
    let left = *notice.shown_at.get_or_insert(now) + seconds - now;
    ctx.request_repaint_after_secs(left.max(0.0) as f32);
    // An area keeps the width it first had, so each text gets its own.
    let area = Area::new(Id::unique(("notice", &notice.text))).order(Order::Foreground);
    let shown = area
        .anchor(Align2::CENTER_BOTTOM, [0.0, -64.0])
        .show(ctx, |ui| {
            let colors = palette(ui);
            let color = if notice.is_error {
                colors.record
            } else {
                colors.accent
            };
            let frame = Frame::popup(ui.style())
                .inner_margin(10)
                .stroke(Stroke::new(1.0, color));
            frame.fill(colors.tint(color, 0.1)).show(ui, |ui| {
                ui.set_max_width((ctx.content_rect().width() - 90.0).min(640.0));
                ui.horizontal_top(|ui| {
                    let dismissed = icon_button(ui, Icon::Close, "Dismiss").clicked();
                    ui.add(Label::new(quoted(&notice.text)).wrap().selectable(true));
                    dismissed
                })
            })
        });
    let is_being_read = shown.response.contains_pointer();
    if shown.inner.inner.inner || (left <= 0.0 && !is_being_read) {
        *slot = None;
        ctx.request_repaint();
    } else if is_being_read {
        notice.shown_at = Some(now);
    }
}
