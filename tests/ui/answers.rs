//! Asking why, and trying the remedy.

use eframe::egui::{Key, Modifiers, OutputCommand};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::meshes;
use crate::redguard::{ask, play};
use crate::rig::Rig;

/// He is 128 units to 1.8 m.
pub const UNITS_PER_METRE: f64 = 128.0 / 1.8;

fn cuboid(name: &str, low: [f32; 3], high: [f32; 3]) -> String {
    let corner = |bits: usize| {
        let [x, y, z] = [0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis]);
        format!("v {x} {y} {z}\n")
    };
    let faces = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let face = |corners: [i32; 4]| {
        let [a, b, c, d] = corners.map(|it| it - 8);
        format!("f {a} {b} {c} {d}\n")
    };
    format!(
        "o {name}\n{}{}",
        String::from_iter((0..8).map(corner)),
        faces.map(face).concat()
    )
}

/// He has run into a lintel 3 m ahead, whose underside is 1.5 m above the floor. Seen from above.
pub fn under_a_lintel() -> (TempDir, Rig) {
    let mesh = cuboid("Floor", [-8.0, -1.0, -30.0], [8.0, 0.0, 4.0])
        + &cuboid("Lintel", [-3.0, 1.5, -5.0], [3.0, 2.5, -3.0])
        + &cuboid("Spawn", [-0.1, 0.0, -0.1], [0.1, 0.1, 0.1]);
    let (folder, mut rig) = meshes::open(Harness::builder(), &mesh);
    play(&mut rig, "hold forward; step 30; release");
    (folder, rig)
}

fn branch(rig: &Rig) -> &str {
    &rig.session().recording().current.name
}

#[test]
fn the_last_surprise_is_explained_in_the_pane_of_its_probe() {
    let (_folder, mut rig) = under_a_lintel();
    ask(&mut rig, "What just happened?");
    assert!(rig.has(&format!("Why did he stop short?  ·  frame {}", rig.frame())));
    assert!(rig.has("too low: its underside is 1.50 m above the floor"));
    assert!(rig.has("PROVED BY REPLAY") && rig.has("Move Lintel up by 0."));
    // A sphere met it, though the question is one that the floor often decides.
    assert!(rig.has("radii 24, 24") && !rig.has("IN THE SUPPORT STAGE"));
}

#[test]
fn a_remedy_is_played_on_a_branch_of_its_own() {
    let (_folder, mut rig) = under_a_lintel();
    let (stopped_at, before) = (
        rig.get("player.position.z"),
        rig.session().recording().current.clone(),
    );
    ask(&mut rig, "What just happened?");
    let answered_at = rig.frame();
    rig.click("Try it: remedy 1");
    assert_eq!(branch(&rig), "Lintel moved");
    assert!(rig.has("The ghost is “main”") && rig.has(&format!("at frame {}.", rig.frame())));
    assert!((rig.get("player.position.z") - stopped_at).abs() > 24 * 256);
    assert_eq!(rig.session().recording().others[0].edits, before.edits);

    let made_at = rig.frame();
    rig.node("Watch again").click();
    rig.0.run_steps(2);
    assert!(rig.frame() < answered_at);
    rig.settle();
    assert_eq!(rig.frame(), made_at);

    rig.click("Back to the answer");
    assert!(branch(&rig) == "main" && rig.frame() == answered_at && rig.has("too low"));
    rig.click("Try it: remedy 1");
    assert!(branch(&rig) == "Lintel moved" && rig.session().recording().others.len() == 1);
}

#[test]
fn trying_a_remedy_is_one_undo_step() {
    let (_folder, mut rig) = under_a_lintel();
    ask(&mut rig, "What just happened?");
    rig.click("Try it: remedy 1");
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert!(branch(&rig) == "main" && rig.session().recording().others.is_empty());
    assert!(!rig.has("Watch again"));
}

#[test]
fn a_remedys_commands_are_copied() {
    let (_folder, mut rig) = under_a_lintel();
    ask(&mut rig, "What just happened?");
    rig.node("Copy the commands of remedy 1").click();
    rig.0.step();
    let commands = &rig.0.output().platform_output.commands;
    let is_move = |text: &str| text.starts_with("level move Lintel 0 0.");
    assert!(
        commands
            .iter()
            .any(|it| matches!(it, OutputCommand::CopyText(text) if is_move(text))),
        "{commands:?}"
    );
}

#[test]
fn the_card_keeps_to_the_foot_of_a_small_viewport() {
    let (_folder, mut rig) = under_a_lintel();
    rig.0.set_size([1280.0, 720.0].into());
    rig.settle();
    ask(&mut rig, "What just happened?");
    let (title, picture) = (
        rig.0.get_by_label_contains("?  ·  frame").rect(),
        rig.viewport(),
    );
    assert!(title.top() > picture.top() + picture.height() * 0.4);
    assert!(picture.contains_rect(rig.node("Try it: remedy 1").rect()));
}

#[test]
fn a_search_is_shown_and_can_be_stopped() {
    let mut rig = Rig::open("course/gaps");
    rig.press(Key::End);
    let end = rig.frame();
    for by_key in [true, false] {
        rig.click("Why?");
        rig.node("Why no grab?").click();
        rig.0.step();
        assert!(rig.0.state().is_asking());
        if by_key {
            rig.0.key_press(Key::Escape);
        } else {
            rig.0.run_steps(2);
            // The search may win the race, and then there is nothing to stop.
            let Some(stop) = rig.0.query_by_label("Stop") else {
                return assert!(!rig.0.state().is_asking());
            };
            stop.click_accesskit();
        }
        rig.0.step();
        assert!(!rig.0.state().is_asking());
        if by_key {
            rig.settle();
            assert!(rig.frame() == end && !rig.has("Why no grab?  ·"));
        }
    }
}
