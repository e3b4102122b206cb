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

/// Each take is runs of updates, with the first letters of their keys. What happens in them was
/// checked with rays against the files.
#[test]
#[ignore = "needs STRIDESCOPE_LEVELS"]
fn on_real_levels_the_answer_is_what_let_him_through_or_dropped_him() {
    let takes = [
        (
            "dungeon.obj",
            "spawn",
            ("sank-through-top", "72° slope"),
            "2fl 1flj 2fj 19f 2r 1rj 1fj 9f 4fr 6l 1fl 7j 5fj 1f 3fl 9fr 2frj 1fr 10f 4fl 3flj 1fj 9f \
            12fr 1fl 2flj 2fj 8f 4fr 8fl 1f 2fl 5f 4fl 21f 3fr 4f 7j 2fj 4f 2fr 6f 5fl 8f 10fl 6r \
            2fr 11f 7fl 9f 6fr 2f 4fl 5fr 1f 1fr 3fj 17f",
        ),
        (
            "trenchbroom.obj",
            "floor-4",
            ("clip", "came back out on that side"),
            "2fr 1frj 2fj 12f 4r 1fr 1frj 2fj 10f 12r 2fr 7f 3fr 3f 1fl 13fr 5f 8fr 3f 5r 23fr 14fl \
            5j 1flj 16fj",
        ),
        (
            "nav_test.obj",
            "spawn",
            ("gap", "went over the edge"),
            "17r 1fr 1r 7j 3fwj 2fw 7fl 11f",
        ),
    ];
    for (file, marker, (cause, words), take) in takes {
        let Some(path) = meshes().into_iter().find(|it| it.ends_with(file)) else {
            println!("{file} is not in the folder, so its take is not checked");
            continue;
        };
        let mut rig = open(&path);
        rig.run(&format!("marker {marker}"));
        for run in take.split_whitespace() {
            let (count, letters) = run.split_at(run.find(char::is_alphabetic).unwrap());
            let keys = ["forward", "left", "right", "jump", "walk"].into_iter();
            let keys = Vec::from_iter(keys.filter(|it| letters.contains(&it[..1]))).join(" ");
            rig.run(&format!("release; hold {keys}; step {count}"));
        }
        let answer = crate::redguard::answers::ask(&mut rig, "");
        let text = answer["text"].as_str().unwrap();
        assert!(
            answer["cause"] == cause && text.contains(words),
            "{file}: {answer:#}"
        );
    }
}

#[test]
#[ignore = "needs STRIDESCOPE_LEVELS"]
fn on_real_levels_a_fall_after_a_clip_is_put_down_to_the_clip() {
    let Some(path) = meshes().into_iter().find(|it| it.ends_with("nav_test.obj")) else {
        return println!("nav_test.obj is not in the folder, so this is not checked");
    };
    let report = crate::redguard::exploring::explore(&mut open(&path), 300_000);
    let falls = report
        .findings
        .iter()
        .filter(|it| it.headline.contains("after going into"));
    let causes = Vec::from_iter(falls.filter_map(|it| it.cause.as_ref()));
    assert!(
        !causes.is_empty() && causes.iter().all(|it| !it.contains("no ground")),
        "{report}"
    );
}
