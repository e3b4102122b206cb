//! What lies around and over the lanes: the ruler, the selection and the playhead.

use eframe::egui::{Align2, FontId, Rangef, Rect, Stroke, pos2, vec2};

use super::lanes::Canvas;
use crate::timeline::Mode;
use crate::ui::kit::widgets::plate;

pub const RULER_HEIGHT: f32 = 20.0;
const DIGIT_WIDTH: f32 = 6.5;

impl Canvas<'_> {
    /// `rect` is the ruler with the lanes under it.
    pub fn background(&self, rect: Rect) {
        let (painter, colors, scale) = (&self.painter, self.colors, self.scale);
        let (bench, top) = (self.bench, rect.top() + RULER_HEIGHT);
        let (last, known) = (bench.session.last_frame(), bench.survey.frames_done());
        let [start, known, last] =
            [0, known.saturating_sub(1).min(last), last].map(|it| scale.x.clamp(scale.x_of(it)));
        // The lightest part has been computed, so its marks are there. None is painted over another,
        // as a software driver pays for every pixel.
        for (from, to, color) in [
            (scale.x.min, start, colors.well),
            (start, known, colors.tint(colors.control, 0.55)),
            (known, last, colors.tint(colors.control, 0.1)),
            (last, scale.x.max, colors.well),
        ] {
            painter.rect_filled(
                Rect::from_x_y_ranges(Rangef::new(from, to), top..=rect.bottom()),
                0.0,
                color,
            );
        }

        let mut steps = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let visible = scale.visible();
        let step = steps.find(|step| *step as f64 >= scale.frames_in(60.0));
        let step = step.unwrap_or(visible.end);
        for frame in (visible.start.next_multiple_of(step)..visible.end).step_by(step) {
            let (x, font) = (scale.x_of(frame), FontId::proportional(11.0));
            painter.vline(
                x,
                top - 4.0..=rect.bottom(),
                Stroke::new(1.0, colors.outline),
            );
            let width = (frame.to_string().len() + 2) as f32 * DIGIT_WIDTH;
            let is_under_playhead = (x - scale.x_of(bench.session.frame())).abs() < width;
            if scale.x.expand(1.0).contains(x) && !is_under_playhead {
                let (align, x) = match x > scale.x.max - 16.0 {
                    true => (Align2::RIGHT_CENTER, x + 6.0),
                    false => (Align2::CENTER_CENTER, x),
                };
                painter.text(pos2(x, rect.top() + 8.0), align, frame, font, colors.weak);
            }
        }
    }

    pub fn foreground(&self, rect: Rect) {
        let Self {
            painter,
            colors,
            scale,
            bench,
        } = self;
        let x_of =
            |frames: std::ops::Range<usize>| scale.x_of(frames.start)..=scale.x_of(frames.end);
        let top = rect.top() + RULER_HEIGHT;
        if let Some(frames) = bench.selection.clone() {
            let selected = Rect::from_x_y_ranges(x_of(frames), top..=rect.bottom());
            painter.rect_filled(selected, 0.0, colors.accent.gamma_multiply(0.16));
        }
        if let Some(frames) = bench.loop_range() {
            painter.hline(x_of(frames), top - 2.0, Stroke::new(3.0, colors.path));
        }
        if scale.zoom().is_some() {
            painter.hline(
                scale.thumb(),
                rect.bottom() - 1.0,
                Stroke::new(2.0, colors.weak),
            );
        }
        self.playhead(rect);
    }

    fn playhead(&self, rect: Rect) {
        let (painter, colors, session) = (&self.painter, self.colors, &self.bench.session);
        let color = match session.mode() {
            Mode::Record => colors.record,
            Mode::Replay => colors.accent,
        };
        let (x, top) = (self.scale.x_of(session.frame()), rect.top());
        if !self.scale.x.expand(1.0).contains(x) {
            return;
        }
        painter.vline(x, top + 8.0..=rect.bottom(), Stroke::new(1.5, color));
        let number = painter.layout_no_wrap(
            session.frame().to_string(),
            FontId::monospace(11.0),
            colors.panel,
        );
        let size = number.size() + vec2(10.0, 3.0);
        let room = painter.clip_rect().shrink(size.x / 2.0).x_range();
        let tag = Rect::from_center_size(pos2(x.max(room.min).min(room.max), top + 8.0), size);
        plate(painter, tag, 4.0, color, number);
    }
}
