//! The camera as it stands for one pass: from the engine's coordinates to the screen and back.

use eframe::egui::{Pos2, Rect, vec2};
use glam::camera::rh::proj::directx;
use glam::{Mat3, Mat4, Vec3};

use crate::ui::kit::geometry::Ray;

const FIELD_OF_VIEW: f32 = 0.85;

/// An orthographic eye stands this many camera distances back, so that zooming in does not carry
/// it through the level.
const ORTHOGRAPHIC_RETREAT: f32 = 12.0;

/// Every vector is in the engine's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub eye: Vec3,
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    /// The level's own up.
    pub vertical: Vec3,
    /// How far away the point looked at is, or seems to be.
    pub distance: f32,
    pub orthographic: bool,
    pub rect: Rect,
}

impl Lens {
    /// How far behind the point looked at the eye stands.
    pub fn retreat(distance: f32, orthographic: bool) -> f32 {
        distance
            * if orthographic {
                ORTHOGRAPHIC_RETREAT
            } else {
                1.0
            }
    }

    /// The distance at which a sphere fills most of the view.
    pub fn distance_to_fit(radius: f32) -> f32 {
        1.6 * radius / (FIELD_OF_VIEW / 2.0).tan()
    }

    /// The point looked at.
    pub fn target(&self) -> Vec3 {
        self.eye + self.forward * Self::retreat(self.distance, self.orthographic)
    }

    pub fn near(&self) -> f32 {
        self.distance * 0.01
    }

    /// The length that one point of the screen covers at a place.
    pub fn units_per_point(&self, at: Vec3) -> f32 {
        let depth = if self.orthographic {
            self.distance
        } else {
            (at - self.eye).dot(self.forward)
        };
        depth.max(self.near()) / self.focal_length()
    }

    /// The unit vector from a place toward the viewer.
    pub fn toward_eye(&self, at: Vec3) -> Vec3 {
        if self.orthographic {
            -self.forward
        } else {
            (self.eye - at).normalize_or_zero()
        }
    }

    /// Where a point is on the screen, unless it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let offset = point - self.eye;
        let across = vec2(offset.dot(self.right), -offset.dot(self.up));
        (offset.dot(self.forward) > self.near())
            .then(|| self.rect.center() + across / self.units_per_point(point))
    }

    pub fn ray(&self, pointer: Pos2) -> Ray {
        let offset = (pointer - self.rect.center()) / self.focal_length();
        let across = self.right * offset.x - self.up * offset.y;
        match self.orthographic {
            true => Ray {
                origin: self.eye + across * self.distance,
                direction: self.forward,
            },
            false => Ray {
                origin: self.eye,
                direction: (self.forward + across).normalize(),
            },
        }
    }

    /// Takes offsets from the eye, which stay precise in a large level. Nearer is greater in depth.
    pub fn clip_from_offset(&self) -> Mat4 {
        let view = Mat3::from_cols(self.right, self.up, -self.forward).transpose();
        let projection = if self.orthographic {
            let half = self.rect.size() / 2.0 * self.distance / self.focal_length();
            let far = Self::retreat(self.distance, true) * 6.0;
            directx::orthographic(-half.x, half.x, -half.y, half.y, far, 0.0)
        } else {
            directx::perspective_infinite_reverse(
                FIELD_OF_VIEW,
                self.rect.aspect_ratio(),
                self.near(),
            )
        };
        projection * Mat4::from_mat3(view)
    }

    fn focal_length(&self) -> f32 {
        self.rect.height() / 2.0 / (FIELD_OF_VIEW / 2.0).tan()
    }
}
