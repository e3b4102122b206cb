//! A figure of our own for a HERC. Its legs follow the animation cursor, and collide with nothing.

use std::f32::consts::TAU;

use glam::Vec3;

use super::shapes::rotation;
use crate::engine::Shape;
use crate::games::earthsiege::locomotion::{Body, FRAME_TIME, Sequence};

/// The corners of the hull's underside and of its roof, in pivot heights from the hips.
const HULL: [[Vec3; 4]; 2] = [
    [
        Vec3::new(-0.22, -0.2, 0.0),
        Vec3::new(0.22, -0.2, 0.0),
        Vec3::new(0.12, 0.36, 0.0),
        Vec3::new(-0.12, 0.36, 0.0),
    ],
    [
        Vec3::new(-0.22, -0.2, 0.32),
        Vec3::new(0.22, -0.2, 0.32),
        Vec3::new(0.12, 0.1, 0.32),
        Vec3::new(-0.12, 0.1, 0.32),
    ],
];
const HIP_HEIGHT: f32 = 0.82;
const FALLEN_HIP_HEIGHT: f32 = 0.2;

pub(super) fn herc(body: &Body, is_dead: bool) -> Vec<Shape> {
    let (profile, animation) = (&body.profile, &body.animation);
    let frames = profile.motion_set.frames(animation.here.sequence).max(1);
    let played =
        f32::from(animation.here.frame) + f32::from(animation.elapsed) / f32::from(FRAME_TIME);
    let phase = played / f32::from(frames);
    let (stride, hip_height) = match animation.here.sequence {
        _ if is_dead => (0.0, FALLEN_HIP_HEIGHT),
        Sequence::WALK => (0.22, HIP_HEIGHT),
        Sequence::RUN => (0.36, HIP_HEIGHT),
        Sequence::PIVOT => (0.08, HIP_HEIGHT),
        Sequence::FALL => {
            let fallen = (played / f32::from(frames - 1).max(1.0)).clamp(0.0, 1.0);
            (0.0, HIP_HEIGHT + (FALLEN_HIP_HEIGHT - HIP_HEIGHT) * fallen)
        }
        _ => (0.0, HIP_HEIGHT),
    };
    let stand_height = f32::from(profile.stand_height);
    let size = profile.pivot_height.clamp(500, 5000) as f32 + stand_height;
    let (ground, turn) = (
        body.position.drawn() - Vec3::Z * stand_height,
        rotation(body.yaw),
    );
    let place = |point: Vec3| ground + turn * point * size;

    let hips = Vec3::Z * hip_height;
    let [low, high] = HULL.map(|ring| ring.map(|corner| place(hips + corner)));
    let mut shapes = vec![
        Shape::Polygon(low.into_iter().rev().collect()),
        Shape::Polygon(high.into()),
    ];
    for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        shapes.push(Shape::Polygon(vec![
            low[this], low[next], high[next], high[this],
        ]));
    }
    for side in [-1.0, 1.0] {
        let (swing, lift) = (phase * TAU).sin_cos();
        let hip = hips + Vec3::X * 0.18 * side;
        let foot = Vec3::new(
            0.2 * side,
            swing * side * stride,
            (lift * side).max(0.0) * stride * 0.5,
        );
        let knee = hip.midpoint(foot) - Vec3::Y * 0.18;
        let joints = [hip, knee, foot, foot + Vec3::Y * 0.16].map(place);
        shapes.extend(
            joints
                .windows(2)
                .map(|bone| Shape::Segment(bone[0], bone[1])),
        );
    }
    shapes
}
