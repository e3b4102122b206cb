//! The level where an upright plane cuts it, and the scale that puts that plane on the screen.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use glam::Vec3;

use crate::engine::polygon::edges;
use crate::engine::{Extent, Face, Shape};

/// An upright plane as it is drawn. The engine's Y grows downward, as the screen's does.
#[derive(Clone, Copy)]
pub struct Sheet {
    origin: Vec3,
    across: Vec3,
    /// Where the origin is on the screen.
    anchor: Pos2,
    /// Points for each map unit.
    pub scale: f32,
}

impl Sheet {
    /// The largest view through `origin` that has all the shapes inside `rect`.
    pub fn fitting<'a>(
        origin: Vec3,
        across: Vec3,
        shapes: impl Iterator<Item = &'a Shape>,
        rect: Rect,
    ) -> Self {
        let unit = Self {
            origin,
            across,
            anchor: Pos2::ZERO,
            scale: 1.0,
        };
        let mut held = Rect::NOTHING;
        for shape in shapes {
            held |= match shape {
                &Shape::Sphere { center, radius } => Rect::from_pos(unit.at(center)).expand(radius),
                Shape::Polygon(corners) => corners
                    .iter()
                    .fold(held, |held, corner| held | Rect::from_pos(unit.at(*corner))),
                &Shape::Segment(a, b) | &Shape::Box { min: a, max: b } => {
                    Rect::from_two_pos(unit.at(a), unit.at(b))
                }
                &Shape::Point(point) => Rect::from_pos(unit.at(point)),
            };
        }
        let held = if held.is_finite() { held } else { Rect::ZERO }.expand(2.0);
        let scale = (rect.size() / held.size()).min_elem().max(1e-3);
        let anchor = rect.center() - held.center().to_vec2() * scale;
        Self {
            anchor,
            scale,
            ..unit
        }
    }

    pub fn at(&self, point: Vec3) -> Pos2 {
        self.anchor + self.along(point - self.origin) * self.scale
    }

    /// What is seen of a direction.
    pub fn along(&self, direction: Vec3) -> Vec2 {
        vec2(direction.dot(self.across), direction.y)
    }

    /// How far behind the plane a point is.
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.across.cross(Vec3::Y))
    }

    /// Whether the plane passes through a box, within a part of the screen.
    pub fn crosses(&self, extent: Extent, rect: Rect) -> bool {
        let half = vec2(extent.reach(self.across), extent.reach(Vec3::Y)) * self.scale;
        self.depth(extent.center()).abs() <= extent.reach(self.across.cross(Vec3::Y))
            && rect.expand2(half).contains(self.at(extent.center()))
    }

    /// The line along which the plane cuts a face.
    pub fn cut(&self, face: &Face) -> Option<[Pos2; 2]> {
        let mut crossings = edges(&face.vertices).filter_map(|(from, to)| {
            let (before, after) = (self.depth(from), self.depth(to));
            ((before < 0.0) != (after < 0.0))
                .then(|| self.at(from.lerp(to, before / (before - after))))
        });
        Some([crossings.next()?, crossings.next()?])
    }
}
