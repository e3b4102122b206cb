//! Which rows of the input roll are on show, and its scroll bar.

use eframe::egui::{Id, Rect, Sense, Ui};

use super::ROW_HEIGHT;
use super::column::Rows;
use crate::timeline::MAX_FRAMES;
use crate::ui::kit::theme::palette;
use crate::ui::model::workbench::Workbench;

#[derive(Default)]
pub struct Scroll {
    /// The frame at the top. A scroll area counts in points, too coarsely for millions of rows.
    top: f64,
    /// The session and the frame that the view last turned to.
    followed: (usize, usize),
}

impl Scroll {
    /// Follows the wheel, the bar, a drag past the edge and the cursor.
    pub fn show(
        &mut self,
        ui: &Ui,
        bench: &Workbench,
        whole: Rect,
        bar: Rect,
        is_dragging: bool,
    ) -> Rows {
        let frame = bench.session.frame() as f64;
        let last = bench.session.last_frame() as f64;
        let shown = f64::from(bar.height() / ROW_HEIGHT).max(1.0);
        let now = (bench.opened, bench.session.frame());
        if std::mem::replace(&mut self.followed, now) != now && !is_dragging {
            let margin = (shown / 4.0).min(3.0).floor();
            self.top = self
                .top
                .min(frame - margin)
                .max(frame + margin + 1.0 - shown);
        }
        if ui.rect_contains_pointer(whole) {
            self.top -= f64::from(ui.input(|input| input.smooth_scroll_delta().y) / ROW_HEIGHT);
        }
        if let Some(pointer) = ui
            .input(|input| input.pointer.latest_pos())
            .filter(|_| is_dragging)
        {
            self.top += f64::from((pointer.y - bar.y_range().clamp(pointer.y)) / 60.0);
            ui.ctx().request_repaint();
        }
        // Rows go on past the end, since painting them lengthens the recording.
        let end = (last - shown / 3.0).max(0.0).ceil();
        let thumb = (bar.height() * (shown / (end + shown)) as f32).max(24.0);
        let travel = (bar.height() - thumb).max(1.0);
        let response = ui.interact(bar, Id::unique("roll bar"), Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = response.interact_pointer_pos() {
            self.top = f64::from((pointer.y - bar.top() - thumb / 2.0) / travel) * end;
        }
        self.top = self.top.clamp(0.0, end);
        if end > 0.0 {
            let top = bar.top() + travel * (self.top / end) as f32;
            let thumb = Rect::from_x_y_ranges(bar.x_range().shrink(2.0), top..=top + thumb);
            let color = if response.hovered() {
                palette(ui).weak
            } else {
                palette(ui).neutral
            };
            ui.painter().rect_filled(thumb, 3.0, color);
        }
        let first = self.top as usize;
        Rows {
            frames: first..(first + shown as usize + 2).min(MAX_FRAMES + 1),
            top: bar.top() - self.top.fract() as f32 * ROW_HEIGHT,
        }
    }
}
