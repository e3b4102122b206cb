//! A flat drawing within a pane, with its second coordinate running upwards.

use eframe::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, vec2,
};
use glam::Vec2;

use crate::engine::{FaceClass, Verdict};
use crate::ui::kit::theme::{Palette, palette};
use crate::ui::kit::widgets::{picture, plate, verdict_icon};

/// The room left around what must be seen, in points.
const PADDING: f32 = 16.0;

pub struct Plan {
    pub painter: Painter,
    pub response: Response,
    pub colors: &'static Palette,
    centre: Vec2,
    /// Points to a unit, each way.
    scale: Vec2,
}

impl Plan {
    /// As wide as the pane, and stretched so that these corners fill it. `name` is for screen readers.
    pub fn stretched(ui: &mut Ui, name: &str, height: f32, [min, max]: [Vec2; 2]) -> Self {
        let size = vec2(ui.available_width(), height).max(egui::Vec2::splat(3.0 * PADDING));
        let (rect, response) = picture(ui, size, Sense::CLICK, name);
        let painter = ui.painter_at(rect);
        let colors = palette(ui);
        painter.rect_filled(response.rect, 4.0, colors.well);
        Self {
            painter,
            response,
            colors,
            centre: min.midpoint(max),
            scale: (Vec2::new(size.x, size.y) - 2.0 * PADDING) / (max - min).max(Vec2::ONE),
        }
    }

    /// With the same scale both ways.
    pub fn undistorted(mut self) -> Self {
        self.scale = Vec2::splat(self.scale.min_element());
        self
    }

    pub fn at(&self, point: Vec2) -> Pos2 {
        let offset = (point - self.centre) * self.scale;
        self.response.rect.center() + vec2(offset.x, -offset.y)
    }

    pub fn rect(&self, [min, max]: [Vec2; 2]) -> Rect {
        Rect::from_two_pos(self.at(min), self.at(max))
    }

    /// The point under the pointer.
    pub fn pointer(&self) -> Option<Vec2> {
        let offset = self.response.hover_pos()? - self.response.rect.center();
        Some(self.centre + Vec2::new(offset.x, -offset.y) / self.scale)
    }

    pub fn polygon(&self, corners: impl IntoIterator<Item = Vec2>, fill: Color32, stroke: Stroke) {
        // Turning the picture over reverses the winding, which egui wants clockwise.
        let mut points: Vec<_> = corners.into_iter().map(|corner| self.at(corner)).collect();
        points.reverse();
        self.painter
            .add(egui::Shape::convex_polygon(points, fill, stroke));
    }

    pub fn ring(&self, corners: impl IntoIterator<Item = Vec2>, width: f32, color: Color32) {
        self.polygon(corners, Color32::TRANSPARENT, Stroke::new(width, color));
    }

    /// The colour of what blocks.
    pub fn solid(&self, strength: f32) -> Color32 {
        let wall = self.colors.class(FaceClass::Wall);
        self.colors.well.lerp_to_gamma(wall, strength)
    }

    pub fn line(&self, ends: [Vec2; 2], width: f32, color: Color32) {
        let stroke = Stroke::new(width, color);
        self.painter
            .line_segment(ends.map(|end| self.at(end)), stroke);
    }

    /// A verdict's sign, on a ground that sets it off from the drawing.
    pub fn sign(&self, point: Vec2, verdict: Verdict) {
        self.painter
            .circle_filled(self.at(point), 6.0, self.colors.well);
        verdict_icon(
            &self.painter,
            self.at(point),
            verdict,
            self.colors.verdict(verdict),
        );
    }

    /// Writes beside a point, on the side opposite to `anchor`.
    pub fn label(&self, point: Vec2, anchor: Align2, text: &str, color: Color32) {
        let galley = self
            .painter
            .layout_no_wrap(text.into(), FontId::proportional(11.5), color);
        let rect = anchor.anchor_size(self.at(point) - anchor.to_sign() * 13.0, galley.size());
        let (rect, backing) = (
            rect.expand2(vec2(3.0, 0.0)),
            self.colors.well.gamma_multiply(0.8),
        );
        plate(&self.painter, rect, 3.0, backing, galley);
    }

    /// Writes in the bottom left corner.
    pub fn footnote(&self, text: &str) {
        let corner = self.response.rect.left_bottom() + vec2(6.0, -2.0);
        self.painter.text(
            corner,
            Align2::LEFT_BOTTOM,
            text,
            FontId::proportional(11.0),
            self.colors.weak,
        );
    }
}
