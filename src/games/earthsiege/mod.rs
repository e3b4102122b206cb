//! Earthsiege (CD 1.0): walking machines on a plane, among hills and buildings made of height fields.
//!
//! One update is one frame, and `frame` is its table of contents. The rules that stand alone are
//! open to tests, so that outside results can be tested against the very code that a scene runs.

mod actor;
pub(crate) mod aim;
mod battle;
mod blast;
pub mod clock;
mod commands;
pub mod contact;
pub mod damage;
pub(crate) mod explain;
mod frame;
pub(crate) mod level;
pub mod locomotion;
pub mod math;
mod questions;
pub mod random;
mod ray_tool;
mod roaming;
pub(crate) mod rules;
mod scene;
pub mod scenery;
mod stages;
mod turn;
pub(crate) mod view;

use glam::{Mat3, Vec3};

use crate::engine::{Accounts, AxisSpec, CameraStyle, Control, Game, GoalSpec};
pub use aim::TOOL;
pub(crate) use battle::Battle;

/// The Earthsiege engine.
pub static GAME: Game = Game {
    name: "earthsiege",
    title: "Earthsiege",
    keys: &[],
    axes: &[
        AxisSpec {
            name: "throttle",
            description: "Moves the throttle lever, which catches at neutral. Negative is forwards.",
            limit: 256,
            controls: [Control::Up, Control::Down],
        },
        AxisSpec {
            name: "steer",
            description: "Positive turns right. At rest, 51 or more either way turns on the spot.",
            limit: 256,
            controls: [Control::Left, Control::Right],
        },
    ],
    has_clock: true,
    warm_clock: None,
    hash_version: 1,
    rules: rules::ALL,
    stages: stages::ALL,
    corrections: &[],
    commands: commands::ALL,
    goals: &[GoalSpec::DEATH],
    questions: questions::ALL,
    untested_move: None,
    tool: Some(TOOL),
    roaming: roaming::ROAMING,
    accounts: Accounts {
        frame_scale: |world| Some(world.downcast_ref::<Battle>()?.clock.ratio),
        ..Accounts::NONE
    },
    view_from_engine: Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y),
    camera: CameraStyle::Chase { distance: 11000.0 },
    load_scene: |source, _| scene::load(source),
    import_trace: None,
    importer: None,
    snapshots: None,
};

const THROTTLE_AXIS: usize = 0;
const STEER_AXIS: usize = 1;
