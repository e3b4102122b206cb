//! Redguard: player control, animation, collision, ledges, weapons and actor scripts.
//!
//! `update` is the table of contents. The rules are methods of its `Turn`, filed by topic; they
//! read an immutable `level`, which comes from a `scene` file, a `mesh` or an `install`.

pub(crate) mod actor;
pub(crate) mod animation;
mod clock;
pub(crate) mod collision;
pub(crate) mod commands;
mod corrections;
mod goals;
mod install;
#[cfg(feature = "unstable")]
pub mod isolated;
mod keys;
pub(crate) mod level;
pub(crate) mod math;
mod mesh;
mod motion;
pub(crate) mod player;
pub(crate) mod questions;
mod roaming;
pub(crate) mod rules;
mod scene;
pub(crate) mod script;
mod settings;
mod stand_in;
pub(crate) mod state;
mod text;
pub(crate) mod update;
pub(crate) mod view;
mod weapons;
mod world;

use glam::{Mat3, Vec3};

use crate::engine::{CameraStyle, Edit, Game, Importer};

/// The Redguard engine.
pub static GAME: Game = Game {
    name: "redguard",
    title: "Redguard",
    keys: keys::SPECS,
    axes: &[],
    has_clock: true,
    warm_clock: Some(|fps| Edit::Command("warmclock".into(), vec![fps.to_string()])),
    hash_version: 1,
    rules: rules::ALL,
    stages: update::stages::ALL,
    corrections: corrections::ALL,
    commands: commands::SPECS,
    goals: goals::ALL,
    questions: questions::ALL,
    untested_move: Some(questions::untested_move),
    tool: None,
    roaming: roaming::ROAMING,
    accounts: world::ACCOUNTS,
    // Y grows downward, and heading 0 looks along +Z with +X to the right.
    view_from_engine: Mat3::from_diagonal(Vec3::new(1.0, -1.0, -1.0)),
    camera: CameraStyle::Chase { distance: 520.0 },
    load_scene: scene::load,
    import_trace: None,
    snapshots: None,
    importer: Some(Importer {
        mesh_extensions: crate::mesh::EXTENSIONS,
        load_mesh: scene::of_mesh,
        install_sign: install::SIGN,
        find_install: install::find_root,
        load_install: install::load,
    }),
};
