//! Levels that other people made, from the folder that `STRIDESCOPE_LEVELS` names.

use std::fs;

use stridescope::engine::MeshOptions;
use stridescope::timeline::{self, Session};

use super::METRE;
use crate::redguard::observing::assert_shortcuts_change_nothing;
use crate::rig::Rig;

fn open(path: &std::path::Path) -> Rig {
    let is_trenchbroom = fs::read(path)
        .unwrap()
        .windows(14)
        .any(|it| it == b"entity0_brush0");
    let options = MeshOptions {
        scale: if is_trenchbroom { 0.03125 } else { 1.0 },
        ..MeshOptions::default()
    };
    Rig(Session::new(timeline::open_with(path, options).unwrap()))
}

fn meshes() -> Vec<std::path::PathBuf> {
    let folder = std::env::var_os("STRIDESCOPE_LEVELS").expect("STRIDESCOPE_LEVELS is not set");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let is_mesh = |it: &std::ffi::OsStr| ["obj", "gltf", "glb"].iter().any(|known| it == *known);
    let meshes: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(is_mesh))
        .collect();
    assert!(!meshes.is_empty());
    meshes
}

#[test]
#[ignore = "needs STRIDESCOPE_LEVELS"]
fn shortcuts_change_nothing_on_real_levels() {
    for path in meshes() {
        let mut rig = open(&path);
        let updates = 1500 / rig.0.state().markers().len();
        assert!(
            assert_shortcuts_change_nothing(&mut rig, updates) > 0,
            "{}",
            path.display()
        );
    }
}

#[test]
#[ignore = "needs STRIDESCOPE_LEVELS"]
fn real_levels_open_and_he_can_stand_at_every_marker_and_run_from_the_start() {
    for path in meshes() {
        let (mut rig, name) = (open(&path), path.display());
        println!("{name}\n{}\n{}", rig.ask("import"), rig.ask("warnings"));
        for marker in rig.0.state().markers() {
            rig.run(&format!("marker {}; step 12", marker.name));
            assert!(rig.0.state().on_safe_ground(), "{name} at {}", marker.name);
        }
        let start = rig.0.state().markers()[0].position;
        let mut farthest = 0.0f32;
        for heading in [0, 512, 1024, 1536] {
            rig.run(&format!(
                "marker spawn; set player.heading {heading}; hold forward; step 24; release"
            ));
            let state = rig.0.state();
            if state.on_safe_ground() {
                let place = state.actor_position(state.player().unwrap()).unwrap();
                farthest = farthest.max(place.distance(start) / METRE);
            }
        }
        assert!(farthest > 5.0, "{name}: he runs only {farthest} m");
    }
}
