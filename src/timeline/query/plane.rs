//! Which of an engine's axes are level.

use glam::{Vec2, Vec3};

use crate::engine::Game;

/// Tells an engine's level axes from its vertical one.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// The two level axes, with 0 for x.
    pub axes: [usize; 2],
    /// The unit vector that points up.
    pub up: Vec3,
}

impl Plane {
    /// The plane of an engine.
    pub fn of(game: &Game) -> Self {
        let up = game.view_from_engine.transpose() * Vec3::Y;
        let axes = [[1, 2], [0, 2], [0, 1]][up.abs().max_position()];
        Self { axes, up }
    }

    /// A point as seen from above.
    pub fn flat(self, point: Vec3) -> Vec2 {
        Vec2::new(point[self.axes[0]], point[self.axes[1]])
    }

    /// A point's coordinate on the vertical axis, whichever way that grows.
    pub fn vertical(self, point: Vec3) -> f32 {
        point.dot(self.up.abs())
    }

    /// The point at a place and a coordinate on the vertical axis.
    pub fn point(self, place: Vec2, vertical: f32) -> Vec3 {
        let mut point = self.up.abs() * vertical;
        (point[self.axes[0]], point[self.axes[1]]) = (place.x, place.y);
        point
    }
}
