//! Fairlight (ZX Spectrum 48K, Release 2): boxes that try a step against every other box.
//!
//! One update is one pass of the game's main loop, in which each record takes a turn. `pass` is
//! the table of contents. Fields keep the names that traces of the original use.

mod behaviour;
mod blocked;
mod bytes;
mod commit;
mod door;
mod geometry;
mod meeting;
mod pass;
mod questions;
mod record;
mod redraw;
mod roaming;
mod room;
pub(crate) mod rules;
mod scene;
mod search;
mod trace;
mod view;

use glam::{Mat3, Vec3};

use crate::engine::{Accounts, CameraStyle, Control, Correction, Game, KeySpec, Keys};

/// The Fairlight engine.
pub static GAME: Game = Game {
    name: "fairlight",
    title: "Fairlight",
    keys: &[
        KeySpec::new("x_plus", Control::Right, "Walks along +x."),
        KeySpec::new("x_minus", Control::Left, "Walks along -x."),
        KeySpec::new("z_plus", Control::Up, "Walks along +z."),
        KeySpec::new("z_minus", Control::Down, "Walks along -z."),
        KeySpec::new("jump", Control::Jump, "Rises for eight passes."),
    ],
    axes: &[],
    has_clock: false,
    warm_clock: None,
    hash_version: 1,
    rules: rules::ALL,
    corrections: &[Correction::new(
        2,
        "the pass in which LIFE runs out is finished",
        |_, now| now.ending().is_some(),
    )],
    commands: &[],
    goals: room::GOALS,
    questions: questions::ALL,
    tool: None,
    roaming: roaming::ROAMING,
    accounts: Accounts::NONE,
    // The game draws +x up to the right and +z up to the left, which is left-handed.
    view_from_engine: Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0)),
    camera: CameraStyle::Fixed {
        look_along: Vec3::new(0.6, -0.8, 1.0),
        distance: 220.0,
    },
    load_scene: |source, _| scene::load(source),
    import_trace: Some(trace::import),
    importer: None,
};

const KEY_X_PLUS: Keys = Keys::single(0);
const KEY_X_MINUS: Keys = Keys::single(1);
const KEY_Z_PLUS: Keys = Keys::single(2);
const KEY_Z_MINUS: Keys = Keys::single(3);
const KEY_JUMP: Keys = Keys::single(4);
