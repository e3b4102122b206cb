//! Where the viewer stands, and how that follows the player.
//!
//! This is the one place that converts between an engine's axes and the screen's.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::ops::{Add, Mul, RangeInclusive, Sub};

use eframe::egui::{Rect, Vec2};
use glam::{EulerRot, Mat3, Vec3};

use super::lens::Lens;
use crate::engine::{CameraStyle, Extent, Game};
use crate::ui::kit::action::Viewpoint;

const CHASE_PITCH: f32 = -0.24;
/// The close view's yaw from behind the player, its pitch, and its share of the usual distance.
const CLOSE_YAW: f32 = 0.95;
const CLOSE_PITCH: f32 = -0.2;
const CLOSE_ZOOM: f32 = 0.85;
/// Thirty degrees down draws a floor tile twice as wide as it is high, as isometric games do.
const ISOMETRIC_PITCH: f32 = -PI / 6.0;
/// The share of the picture that what is fitted into it takes.
const FILLED: f32 = 0.9;
const RADIANS_PER_POINT: f32 = 0.006;
/// The zoom's range, in multiples of the game's own camera distance.
const ZOOMS: RangeInclusive<f32> = 0.02..=200.0;
/// How quickly the camera swings behind the player, and drifts back to him, per second.
const SWING_RATE: f32 = 9.0;
const RETURN_RATE: f32 = 4.0;

/// What the camera follows.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub position: Vec3,
    pub facing: Vec3,
}

/// Where a camera looks and from where, or the difference between two of those.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pose {
    /// The point looked at, in the engine's coordinates.
    pub target: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// The logarithm of the distance, so that a difference is a ratio.
    pub zoom: f32,
}

impl Pose {
    pub fn distance(self) -> f32 {
        self.zoom.exp()
    }

    /// Whether a difference would not be seen from some distance.
    pub fn is_slight(self, distance: f32) -> bool {
        self.target.length() / distance + self.yaw.abs() + self.pitch.abs() + self.zoom.abs()
            < 0.005
    }
}

impl Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            target: self.target + other.target,
            yaw: self.yaw + other.yaw,
            pitch: self.pitch + other.pitch,
            zoom: self.zoom + other.zoom,
        }
    }
}

/// The yaw goes the short way round.
impl Sub for Pose {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let difference = self + other * -1.0;
        Self {
            yaw: short_way(difference.yaw),
            ..difference
        }
    }
}

impl Mul<f32> for Pose {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self {
            target: self.target * factor,
            yaw: self.yaw * factor,
            pitch: self.pitch * factor,
            zoom: self.zoom * factor,
        }
    }
}

#[derive(Clone)]
pub struct Camera {
    pub viewpoint: Viewpoint,
    pub follows: bool,
    style: CameraStyle,
    view_from_engine: Mat3,
    pub pose: Pose,
    /// How many points above the middle of the picture its target is drawn.
    pub lift: f32,
    /// Where the anchor was, and the yaw behind it that the camera has swung to so far.
    tracked: (Vec3, f32),
}

impl Camera {
    pub fn new(game: &Game, anchor: Anchor) -> Self {
        let mut camera = Self {
            viewpoint: Viewpoint::Game,
            follows: true,
            style: game.camera,
            view_from_engine: game.view_from_engine,
            pose: Pose::default(),
            lift: 0.0,
            tracked: (anchor.position, 0.0),
        };
        camera.look_from(Viewpoint::Game, anchor);
        camera
    }

    pub fn look_from(&mut self, viewpoint: Viewpoint, anchor: Anchor) {
        let behind = self.angles(anchor.facing).map_or(0.0, |(yaw, _)| yaw);
        let (yaw, pitch) = match self.style {
            CameraStyle::Chase { .. } => (behind, CHASE_PITCH),
            CameraStyle::Fixed { look_along, .. } => {
                self.angles(look_along).unwrap_or((0.0, -FRAC_PI_2))
            }
        };
        let quarter = yaw / FRAC_PI_2;
        (self.pose.yaw, self.pose.pitch) = match viewpoint {
            Viewpoint::Game => (yaw, pitch),
            Viewpoint::Close if self.chases() => (behind + CLOSE_YAW, CLOSE_PITCH),
            Viewpoint::Close => (yaw, pitch),
            Viewpoint::Top => (quarter.round() * FRAC_PI_2, -FRAC_PI_2),
            Viewpoint::Side => (behind + FRAC_PI_2, 0.0),
            Viewpoint::Isometric => (quarter.floor() * FRAC_PI_2 + FRAC_PI_4, ISOMETRIC_PITCH),
        };
        (self.viewpoint, self.follows) = (viewpoint, true);
        (self.pose.target, self.tracked) = (anchor.position, (anchor.position, behind));
        self.set_distance(
            self.usual_distance()
                * if viewpoint == Viewpoint::Close {
                    CLOSE_ZOOM
                } else {
                    1.0
                },
        );
    }

    /// Whether it is the game's own view of the player, which is free to lean.
    pub fn is_directed(&self) -> bool {
        self.viewpoint == Viewpoint::Game && self.follows
    }

    pub fn chases(&self) -> bool {
        matches!(self.style, CameraStyle::Chase { .. })
    }

    fn has_perspective(&self) -> bool {
        matches!(self.viewpoint, Viewpoint::Game | Viewpoint::Close)
    }

    /// Looks along a direction from where the camera is.
    pub fn look_along(&mut self, direction: Vec3) {
        let vertical = (
            self.pose.yaw,
            FRAC_PI_2.copysign((self.view_from_engine * direction).y),
        );
        (self.pose.yaw, self.pose.pitch) = self.angles(direction).unwrap_or(vertical);
    }

    /// Moves and turns as the anchor has, which keeps whatever offset the user has given the view.
    /// With `recenter` it also drifts back onto the anchor. Says whether it has further to go.
    pub fn track(&mut self, anchor: Anchor, seconds: f32, recenter: bool) -> bool {
        let (position, swung) = self.tracked;
        let behind = self.angles(anchor.facing).map_or(swung, |(yaw, _)| yaw);
        let lag = short_way(behind - swung);
        let turns = self.has_perspective() && self.chases();
        let swinging = self.follows && turns && lag.abs() > 0.002;
        let swing = if swinging {
            lag * ease(SWING_RATE, seconds)
        } else {
            lag
        };
        self.tracked = (anchor.position, swung + swing);
        if self.follows {
            self.pose.target += anchor.position - position;
            if turns {
                self.turn_about(anchor.position, swing, 0.0);
            }
            if recenter {
                self.pose.target = self
                    .pose
                    .target
                    .lerp(anchor.position, ease(RETURN_RATE, seconds));
            }
        }
        swinging
    }

    /// Lets the anchor move without the camera, as it must while the user drags it.
    pub fn stand_by(&mut self, anchor: Anchor) {
        let behind = self
            .angles(anchor.facing)
            .map_or(self.tracked.1, |(yaw, _)| yaw);
        self.tracked = (anchor.position, behind);
    }

    pub fn frame(&mut self, extent: Extent) {
        self.pose.target = extent.center();
        self.set_distance(Lens::distance_to_fit(extent.radius()).max(self.usual_distance() * 0.3));
    }

    /// Leaves the player, and fills a part of a picture with some points without turning.
    pub fn fit(&mut self, points: &[Vec3], rect: Rect, part: Rect) -> Option<()> {
        self.frame(Extent::around(points.iter().copied())?);
        self.follows = false;
        // In perspective each correction changes what is seen, a little less each time.
        for _ in 0..10 {
            let lens = Camera {
                lift: 0.0,
                ..self.clone()
            }
            .lens(rect);
            let seen = Rect::from_points(&Vec::from_iter(
                points.iter().filter_map(|it| lens.project(*it)),
            ));
            seen.is_finite().then_some(())?;
            let shift = (seen.center() - part.center()) * lens.units_per_point(self.pose.target);
            self.pose.target += lens.right * shift.x - lens.up * shift.y;
            let factor =
                ((seen.size() / part.size().max(Vec2::splat(1.0))).max_elem() / FILLED).powf(0.7);
            self.set_distance((self.pose.distance() * factor).max(self.usual_distance() * 0.6));
        }
        Some(())
    }

    pub fn up(&self) -> Vec3 {
        self.view_from_engine.inverse().y_axis.normalize()
    }

    /// Where it would stand in another pose, in perspective.
    pub fn eye_at(&self, pose: Pose) -> Vec3 {
        pose.target
            + Self {
                pose,
                ..self.clone()
            }
            .axes()
            .z_axis
                * pose.distance()
    }

    pub fn look_down(&mut self) {
        self.pose.pitch = -PI / 3.5;
    }

    /// Swings round a point, which stays where it is on the screen.
    pub fn orbit(&mut self, pivot: Vec3, drag: Vec2) {
        self.turn_about(
            pivot,
            -drag.x * RADIANS_PER_POINT,
            -drag.y * RADIANS_PER_POINT,
        );
    }

    /// Turns the head.
    pub fn look_around(&mut self, drag: Vec2) {
        let eye = self.pose.target + self.axes().z_axis * self.pose.distance();
        self.orbit(eye, drag * 0.6);
    }

    /// Scales the distance to a point, which stays where it is on the screen.
    pub fn zoom(&mut self, toward: Vec3, factor: f32) {
        let before = self.pose.distance();
        self.set_distance(before * factor);
        self.pose.target = toward.lerp(self.pose.target, self.pose.distance() / before);
    }

    pub fn lens(&self, rect: Rect) -> Lens {
        let (axes, orthographic) = (self.axes(), !self.has_perspective());
        let mut lens = Lens {
            eye: self.pose.target + axes.z_axis * Lens::retreat(self.pose.distance(), orthographic),
            forward: -axes.z_axis,
            right: axes.x_axis,
            up: axes.y_axis,
            vertical: self.up(),
            distance: self.pose.distance(),
            orthographic,
            rect,
        };
        lens.eye -= lens.up * self.lift * lens.units_per_point(self.pose.target);
        lens
    }

    /// The game's own camera distance, which gives the scale of its levels.
    pub fn usual_distance(&self) -> f32 {
        let (CameraStyle::Chase { distance } | CameraStyle::Fixed { distance, .. }) = self.style;
        distance
    }

    fn set_distance(&mut self, distance: f32) {
        let usual = self.usual_distance();
        self.pose.zoom = distance
            .clamp(usual * ZOOMS.start(), usual * ZOOMS.end())
            .ln();
    }

    fn turn_about(&mut self, pivot: Vec3, yaw: f32, pitch: f32) {
        if (yaw, pitch) == (0.0, 0.0) {
            return;
        }
        let seen_at = self.axes().transpose() * (self.pose.target - pivot);
        self.pose.yaw += yaw;
        self.pose.pitch = (self.pose.pitch + pitch).clamp(-FRAC_PI_2, FRAC_PI_2);
        self.pose.target = pivot + self.axes() * seen_at;
    }

    /// Right, up and backward, in the engine's coordinates.
    fn axes(&self) -> Mat3 {
        let axes = self.view_from_engine.inverse()
            * Mat3::from_euler(EulerRot::YXZ, self.pose.yaw, self.pose.pitch, 0.0);
        Mat3::from_cols(
            axes.x_axis.normalize(),
            axes.y_axis.normalize(),
            axes.z_axis.normalize(),
        )
    }

    /// The yaw and pitch that look along a direction, unless it is vertical or zero.
    pub fn angles(&self, direction: Vec3) -> Option<(f32, f32)> {
        let Vec3 { x, y, z } = self.view_from_engine * direction;
        let level = x.hypot(z);
        (level > 1e-4).then(|| ((-x).atan2(-z), y.atan2(level)))
    }
}

pub fn short_way(turn: f32) -> f32 {
    (turn + PI).rem_euclid(TAU) - PI
}

pub fn ease(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Pos2, pos2, vec2};

    use super::*;

    const RECT: Rect = Rect {
        min: Pos2::ZERO,
        max: pos2(800.0, 600.0),
    };
    const START: Anchor = Anchor {
        position: Vec3::new(30_000.0, -200.0, 40_000.0),
        facing: Vec3::Z,
    };

    /// A chase camera in a level whose Y grows downward.
    fn chase() -> Camera {
        let game = Game {
            view_from_engine: Mat3::from_diagonal(Vec3::new(1.0, -1.0, -1.0)),
            camera: CameraStyle::Chase { distance: 500.0 },
            ..*crate::registry::GAMES[0]
        };
        Camera::new(&game, START)
    }

    #[test]
    fn it_starts_behind_and_above_and_keeps_its_offset_through_a_turn() {
        let mut camera = chase();
        let eye = camera.lens(RECT).eye - START.position;
        assert!(eye.z < -400.0 && eye.y < -100.0, "{eye}");

        camera.orbit(START.position, vec2(50.0, 0.0));
        let offset = camera.lens(RECT).right.dot(START.facing);
        let turned = Anchor {
            position: START.position + Vec3::X * 90.0,
            facing: Vec3::X,
        };
        while camera.track(turned, 0.05, false) {}
        assert!((camera.lens(RECT).right.dot(turned.facing) - offset).abs() < 0.01);
        assert!(camera.pose.target.distance(turned.position) < 0.1);
    }

    #[test]
    fn the_point_under_the_cursor_stays_there_through_zoom_and_orbit() {
        for viewpoint in [Viewpoint::Game, Viewpoint::Isometric] {
            let mut camera = chase();
            camera.look_from(viewpoint, START);
            let (pointer, lens) = (pos2(600.0, 400.0), camera.lens(RECT));
            let point = lens.ray(pointer).at(lens.eye.distance(START.position));
            camera.zoom(point, 0.5);
            camera.orbit(point, vec2(40.0, 25.0));

            let lens = camera.lens(RECT);
            assert!(lens.project(point).unwrap().distance(pointer) < 0.5);
            let drawn = lens.clip_from_offset().project_point3(point - lens.eye);
            assert!(
                drawn.truncate().distance([0.5, -1.0 / 3.0].into()) < 0.01,
                "{drawn}"
            );
            assert!((0.0..1.0).contains(&drawn.z));
        }
    }
}
