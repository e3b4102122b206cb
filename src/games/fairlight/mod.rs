//! Fairlight (ZX Spectrum 48K, Release 2): boxes that try a step against every other box.
//!
//! One update is one pass of the game's main loop, in which each record takes a turn. `pass` is
//! the table of contents. Fields keep the names that traces of the original use.

mod behaviour;
mod blocked;
mod bytes;
mod carrying;
mod castle;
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
mod snapshot;
mod stages;
mod trace;
mod view;

use glam::{Mat3, Vec3};

use crate::engine::{CameraStyle, Control, Correction, Game, KeySpec, Keys};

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
        KeySpec::new(
            "pick_up",
            Control::Action,
            "Picks up what is before him, into the selected place.",
        ),
        KeySpec::new("drop", Control::Look, "Drops the selected thing."),
        KeySpec::new("use", Control::Use, "Uses the selected thing."),
        KeySpec::new("fight", Control::Weapon, "Lunges with the sword."),
        KeySpec::new("select_1", Control::Place(1), "Selects place 1."),
        KeySpec::new("select_2", Control::Place(2), "Selects place 2."),
        KeySpec::new("select_3", Control::Place(3), "Selects place 3."),
        KeySpec::new("select_4", Control::Place(4), "Selects place 4."),
        KeySpec::new("select_5", Control::Place(5), "Selects place 5."),
    ],
    axes: &[],
    has_clock: false,
    warm_clock: None,
    hash_version: 1,
    rules: rules::ALL,
    stages: stages::ALL,
    corrections: &[
        Correction::new(
            2,
            "the pass in which LIFE runs out is finished",
            |_, now| now.ending().is_some(),
        ),
        Correction::new(
            2,
            "behaviours 4, 9 and 15 act, and a decoy or the book is noted",
            |_, now| {
                now.downcast_ref::<room::Room>()
                    .is_some_and(room::Room::has_watchers)
            },
        ),
    ],
    commands: castle::COMMANDS,
    goals: room::GOALS,
    questions: questions::ALL,
    untested_move: None,
    tool: None,
    roaming: roaming::ROAMING,
    accounts: room::ACCOUNTS,
    // The game draws +x up to the right and +z up to the left, which is left-handed.
    view_from_engine: Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0)),
    camera: CameraStyle::Fixed {
        look_along: Vec3::new(0.6, -0.8, 1.0),
        distance: 220.0,
    },
    load_scene: |source, _| scene::load(source),
    import_trace: Some(trace::import),
    importer: None,
    snapshots: Some(snapshot::READER),
};

const KEY_X_PLUS: Keys = Keys::single(0);
const KEY_X_MINUS: Keys = Keys::single(1);
const KEY_Z_PLUS: Keys = Keys::single(2);
const KEY_Z_MINUS: Keys = Keys::single(3);
const KEY_JUMP: Keys = Keys::single(4);
const KEY_PICK_UP: Keys = Keys::single(5);
const KEY_DROP: Keys = Keys::single(6);
const KEY_USE: Keys = Keys::single(7);
const KEY_FIGHT: Keys = Keys::single(8);
const KEY_PLACES: [Keys; room::PLACES] = [
    Keys::single(9),
    Keys::single(10),
    Keys::single(11),
    Keys::single(12),
    Keys::single(13),
];
