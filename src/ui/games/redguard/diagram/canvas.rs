//! The marks that a diagram is made of, and what lies under the pointer among them.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape as Paint, Stroke, pos2, vec2,
};

use super::RULER_WIDTH;
use super::section::Sheet;
use crate::engine::{Candidate, Shape};
use crate::ui::kit::theme::Palette;
use crate::ui::kit::widgets::plate;
use crate::ui::model::focus::Subject;

pub struct Canvas {
    pub painter: Painter,
    pub sheet: Sheet,
    pub colors: &'static Palette,
    pub pointer: Option<Pos2>,
    /// What is nearest the pointer so far, and how near.
    pub nearest: (f32, Option<Subject>),
    pub labels: Vec<(Pos2, String, Color32)>,
}

impl Canvas {
    /// Draws a shape, and says how far it is from the pointer.
    pub fn outline(&self, shape: &Shape, stroke: Stroke) -> f32 {
        let (sheet, pointer) = (self.sheet, self.pointer.unwrap_or(pos2(-1e6, -1e6)));
        match *shape {
            Shape::Point(point) => {
                self.painter
                    .circle_filled(sheet.at(point), stroke.width + 2.0, stroke.color);
                pointer.distance(sheet.at(point))
            }
            Shape::Segment(from, to) => {
                let (a, b) = (sheet.at(from), sheet.at(to));
                self.painter.line_segment([a, b], stroke);
                let along = (pointer - a).dot(b - a) / (b - a).length_sq().max(1e-6);
                pointer.distance(a.lerp(b, along.clamp(0.0, 1.0)))
            }
            Shape::Sphere { center, radius } => {
                self.painter
                    .circle_stroke(sheet.at(center), radius * sheet.scale, stroke);
                (pointer.distance(sheet.at(center)) - radius * sheet.scale).abs()
            }
            Shape::Box { .. } | Shape::Polygon(_) => f32::MAX,
        }
    }

    pub fn offer(&mut self, gap: f32, subject: Subject) {
        if gap < self.nearest.0 {
            self.nearest = (gap, Some(subject));
        }
    }

    pub fn band(&self, band: &Candidate, rect: Rect) {
        let Some(Shape::Segment(lowest, highest)) = band.shape else {
            return;
        };
        let heights = self.sheet.at(highest).y..=self.sheet.at(lowest).y;
        let area = Rect::from_x_y_ranges(rect.left() + RULER_WIDTH..=rect.right(), heights);
        if !area.intersects(rect) {
            return;
        }
        let color = self.colors.path;
        self.painter
            .rect_filled(area, 0.0, color.gamma_multiply(0.12));
        for y in [area.top(), area.bottom()] {
            let ends = [pos2(area.left(), y), pos2(area.right(), y)];
            self.painter.add(Paint::dashed_line(
                &ends,
                Stroke::new(1.0, color.gamma_multiply(0.6)),
                4.0,
                3.0,
            ));
        }
        let text = format!("{}: {}", band.label, band.reason);
        self.note(
            area.intersect(rect.shrink2(vec2(0.0, 18.0))).right_center() - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            &text,
            color,
        );
    }

    /// Writes each label to the right of its point, and above it where there is room.
    pub fn write_labels(&mut self, rect: Rect) {
        let mut labels = std::mem::take(&mut self.labels);
        labels.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        labels.dedup_by(|a, b| a.1 == b.1 && a.0.distance(b.0) < 2.0);
        let mut floor = rect.top() - 6.0;
        for (at, text, color) in labels.into_iter().filter(|label| rect.contains(label.0)) {
            floor = (at.y - 12.0).max(floor + 13.0);
            let start = pos2(at.x + 26.0, floor);
            self.painter
                .line_segment([at, start], Stroke::new(1.0, color.gamma_multiply(0.5)));
            self.note(start + vec2(3.0, 0.0), Align2::LEFT_CENTER, &text, color);
        }
    }

    pub fn note(&self, at: Pos2, align: Align2, text: &str, color: Color32) {
        let text = self
            .painter
            .layout_no_wrap(text.into(), FontId::proportional(11.5), color);
        let rect = align.anchor_size(at, text.size());
        let overhang = (rect.right() + 3.0 - self.painter.clip_rect().right()).max(0.0);
        let rect = rect.translate(vec2(-overhang, 0.0));
        let backing = self.colors.well.gamma_multiply(0.92);
        let ground = rect.expand2(vec2(2.0, 0.0));
        plate(&self.painter, ground, 3.0, backing, text);
    }
}
