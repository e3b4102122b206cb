//! The figure's movements, one model for each. Y grows downward.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Vec3, vec3};

use super::Character;
use super::figure::{ANKLE, Posture, faces, pair};
use crate::games::redguard::actor::Surface;
use crate::games::redguard::level::{Model, Polygon};
use crate::games::redguard::math::Real;
use crate::games::redguard::player::{Climb, HIGH_CLIMB, LOW_CLIMB};

/// Twice this is how far the player looks for models to collide with.
pub const RADIUS: f32 = 80.0;

const STANDING: Posture = Posture::STANDING;
const CROUCHED: Posture = posed(
    [18.0, -8.0],
    0.5,
    pair(20.0, 16.0, -6.0),
    pair(9.0, ANKLE, 2.0),
);
const REACHING: Posture = posed(
    [0.0, 0.0],
    0.0,
    pair(16.0, -80.0, 30.0),
    pair(7.0, 59.0, -4.0),
);
const FALLING: Posture = posed(
    [0.0, 0.0],
    0.1,
    pair(26.0, -80.0, 22.0),
    pair(10.0, 48.0, 4.0),
);
const LEAPING: Posture = posed(
    [0.0, 0.0],
    0.25,
    [vec3(-20.0, -44.0, 44.0), vec3(22.0, -10.0, -22.0)],
    [vec3(-7.0, 40.0, -38.0), vec3(7.0, 38.0, 30.0)],
);
const SLIDING: Posture = posed(
    [16.0, -6.0],
    -0.3,
    pair(52.0, -20.0, -4.0),
    [vec3(-9.0, 64.0, 20.0), vec3(9.0, 52.0, -10.0)],
);
const LYING: Posture = posed(
    [54.0, 0.0],
    30.0,
    pair(34.0, 60.0, 66.0),
    pair(12.0, 58.0, -58.0),
);
const HURT: Posture = posed([8.0, -8.0], 0.6, pair(8.0, -4.0, 14.0), STANDING.feet);
const GUARD: Posture = posed(
    [7.0, 0.0],
    0.1,
    [vec3(-30.0, -14.0, -8.0), vec3(16.0, -14.0, 30.0)],
    [vec3(-11.0, ANKLE, -16.0), vec3(10.0, ANKLE, 16.0)],
);
const AT_HILT: Posture = wielding(STANDING, [-12.0, -2.0, 12.0], [-0.2, 0.8, -0.6]);
const LUNGING: Posture = wielding(
    posed(
        [18.0, 8.0],
        0.45,
        GUARD.hands,
        [vec3(-10.0, ANKLE, -32.0), vec3(10.0, ANKLE, 36.0)],
    ),
    [8.0, -22.0, 74.0],
    [0.0, 0.0, 1.0],
);

/// `hips` is their Y and Z, and `lean` how far the spine goes forward for each unit up.
const fn posed(hips: [f32; 2], lean: f32, hands: [Vec3; 2], feet: [Vec3; 2]) -> Posture {
    Posture {
        hips: vec3(0.0, hips[0], hips[1]),
        spine: vec3(0.0, -1.0, lean),
        hands,
        feet,
        ..Posture::STANDING
    }
}

const fn wielding(mut posture: Posture, hand: [f32; 3], blade: [f32; 3]) -> Posture {
    (posture.hands[1], posture.blade) = (Vec3::from_array(hand), Vec3::from_array(blade));
    posture
}

/// A character's models, named as its animation text names them.
pub fn models(character: Character) -> &'static [Arc<Model>] {
    static MODELS: LazyLock<[Vec<Arc<Model>>; 2]> = LazyLock::new(|| {
        let clips = clips();
        [Character::Cyrus, Character::Gremlin].map(|character| {
            clips
                .iter()
                .map(|(name, postures)| model(name, postures, character.scale()))
                .collect()
        })
    });
    &MODELS[character as usize]
}

fn model(name: &str, postures: &[Posture], scale: f32) -> Arc<Model> {
    let frame = |posture: &Posture| -> Vec<_> {
        posture
            .vertices()
            .into_iter()
            .map(|vertex| Real::from((vertex * scale).to_array()))
            .collect()
    };
    let at_rest = frame(&STANDING);
    Arc::new(Model {
        name: name.to_owned(),
        radius: RADIUS,
        frames: postures.iter().map(frame).collect(),
        faces: faces()
            .filter_map(|corners| Polygon::through(corners.to_vec(), &at_rest, Surface::UNKNOWN))
            .collect(),
        ..Model::default()
    })
}

fn clips() -> Vec<(&'static str, Vec<Posture>)> {
    let swing = |from: Posture, to: Posture| through(&[GUARD, from, to, GUARD], 8);
    let parry = |hand, blade| {
        through(
            &[
                GUARD,
                wielding(GUARD, hand, blade),
                wielding(GUARD, hand, blade),
                GUARD,
            ],
            6,
        )
    };
    let (right, left) = (
        wielding(GUARD, [44.0, -52.0, 4.0], [0.7, -0.7, 0.0]),
        wielding(GUARD, [-16.0, -10.0, 34.0], [-0.8, 0.3, 0.6]),
    );
    let (high, low) = (
        wielding(GUARD, [14.0, -78.0, 4.0], [0.0, -0.6, -0.6]),
        wielding(GUARD, [8.0, -6.0, 40.0], [0.0, 0.3, 1.0]),
    );
    let walk = |frame: usize| gait(STANDING, frame as f32 / 12.0, vec3(0.0, 7.0, 22.0));
    vec![
        ("idle", cycle(12, |phase| breathing(STANDING, phase))),
        (
            "fidget",
            through(
                &[
                    STANDING,
                    wielding(STANDING, [12.0, -58.0, 12.0], [0.0, 0.0, 1.0]),
                    STANDING,
                ],
                16,
            ),
        ),
        (
            "walk",
            [
                vec![STANDING],
                (1..26).map(walk).collect(),
                through(&[walk(12), STANDING], 6),
            ]
            .concat(),
        ),
        (
            "run",
            cycle(8, |phase| {
                gait(
                    posed([5.0, 0.0], 0.25, pair(20.0, -12.0, 16.0), STANDING.feet),
                    phase,
                    vec3(0.0, 20.0, 34.0),
                )
            }),
        ),
        (
            "turn",
            cycle(6, |phase| gait(STANDING, phase, vec3(0.0, 5.0, 3.0))),
        ),
        (
            "sidestep",
            cycle(6, |phase| gait(STANDING, phase, vec3(9.0, 5.0, 0.0))),
        ),
        ("crouch", through(&[STANDING, CROUCHED], 3)),
        (
            "air",
            vec![
                REACHING,
                FALLING,
                LEAPING,
                mirrored(LEAPING),
                SLIDING,
                Posture {
                    feet: FALLING.feet,
                    ..GUARD
                },
            ],
        ),
        (
            "hang",
            cycle(8, |phase| dangling(vec3(0.0, 0.0, 5.0) * sine(phase))),
        ),
        (
            "shimmy",
            cycle(6, |phase| dangling(vec3(10.0, 0.0, 0.0) * sine(phase))),
        ),
        ("low_climb", climbing(&LOW_CLIMB)),
        ("high_climb", climbing(&HIGH_CLIMB)),
        (
            "swim",
            cycle(12, |phase| {
                gait(
                    posed(
                        [-44.0, -10.0],
                        0.7,
                        pair(28.0, -76.0, 44.0),
                        pair(9.0, 0.0, -44.0),
                    ),
                    phase,
                    vec3(0.0, 8.0, 14.0),
                )
            }),
        ),
        ("hurt", through(&[STANDING, HURT, STANDING], 6)),
        ("die", through(&[HURT, CROUCHED, LYING], 8)),
        (
            "draw",
            through(&[STANDING, AT_HILT, AT_HILT, right, GUARD], 8),
        ),
        ("guard", cycle(12, |phase| breathing(GUARD, phase))),
        (
            "advance",
            cycle(6, |phase| Posture {
                hands: GUARD.hands,
                ..gait(GUARD, phase, vec3(0.0, 6.0, 10.0))
            }),
        ),
        ("slash", swing(right, left)),
        ("backhand", swing(left, right)),
        ("chop", swing(high, low)),
        (
            "thrust",
            swing(
                wielding(GUARD, [22.0, -16.0, 0.0], [0.0, 0.0, 1.0]),
                LUNGING,
            ),
        ),
        ("parry_low", parry([8.0, 0.0, 30.0], [-0.8, 0.6, 0.2])),
        ("parry_right", parry([32.0, -16.0, 26.0], [0.0, -1.0, 0.2])),
        ("parry_left", parry([-14.0, -16.0, 26.0], [0.0, -1.0, 0.2])),
        ("parry_high", parry([22.0, -68.0, 22.0], [-1.0, -0.1, 0.1])),
    ]
}

fn sine(turns: f32) -> f32 {
    libm::sinf(turns * TAU)
}

fn cycle(frames: usize, at: impl Fn(f32) -> Posture) -> Vec<Posture> {
    (0..frames)
        .map(|frame| at(frame as f32 / frames as f32))
        .collect()
}

/// Passes evenly through the postures, from the first to the last.
fn through(postures: &[Posture], frames: usize) -> Vec<Posture> {
    let spans = postures.len() - 1;
    let at = |frame: usize| {
        let along = (frame * spans) as f32 / (frames - 1) as f32;
        let span = (along as usize).min(spans - 1);
        postures[span].toward(postures[span + 1], along - span as f32)
    };
    (0..frames).map(at).collect()
}

fn breathing(mut posture: Posture, phase: f32) -> Posture {
    posture.hips.y += 0.4 + 0.4 * sine(phase);
    posture
}

/// Swings the feet by the X and Z of `stride` and lifts them by its Y; the hands swing against them.
fn gait(mut posture: Posture, phase: f32, stride: Vec3) -> Posture {
    for (side, phase) in [phase, phase + 0.5].into_iter().enumerate() {
        let swing = stride.with_y(0.0) * sine(phase);
        posture.feet[side] += swing - Vec3::Y * stride.y * sine(phase + 0.25).max(0.0);
        posture.hands[side].z -= swing.z * 0.7;
    }
    posture.hips.y += stride.z * 0.15 * sine(phase).abs();
    posture
}

fn mirrored(posture: Posture) -> Posture {
    let flipped = |[left, right]: [Vec3; 2]| [right, left].map(|point| point.with_x(-point.x));
    Posture {
        hands: flipped(posture.hands),
        feet: flipped(posture.feet),
        ..posture
    }
}

fn dangling(sway: Vec3) -> Posture {
    Posture {
        feet: REACHING.feet.map(|foot| foot + sway),
        ..REACHING
    }
}

/// Keeps the hands on the edge while the origin follows the climb's path, then stands up.
fn climbing(climb: &Climb) -> Vec<Posture> {
    let at = |(&depth, &distance): (&i8, &i8)| {
        let (top, edge) = (-f32::from(depth), f32::from(distance));
        let leaning = ((top + 60.0) / 140.0).clamp(0.0, 0.7);
        let feet = if top > 20.0 {
            pair(9.0, top, edge + 2.0)
        } else {
            pair(8.0, 56.0, edge - 18.0)
        };
        let standing = ((top - 30.0) / 30.0).clamp(0.0, 1.0);
        posed([0.0, 0.0], leaning, pair(16.0, top, edge + 4.0), feet).toward(STANDING, standing)
    };
    climb.depth.iter().zip(climb.distance).map(at).collect()
}
