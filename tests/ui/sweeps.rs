//! The Sweep pane, and its map in the viewport.

use std::time::Duration;

use eframe::egui::{Key, PointerButton, vec2};
use tempfile::TempDir;

use crate::rig::Rig;

/// The knight walks 2 units an update, so five of them reach z 120 from 110 to 118.
const LANE: &str = r#"(
    format: "sweep", version: 1, start: "fairlight",
    setup: [Set("first_pass", 0), Set("frozen", 1)],
    hold: "z_plus", updates: 5,
    vary: [
        (what: Field("player.z"), from: 108, to: 120, step: 2),
        (what: Field("player.x"), from: 116, to: 118, step: 2),
        (what: Field("life"), from: 0, to: 50, step: 50),
    ],
    goal: Ever("player.z == 120"),
)"#;

fn open(text: &str) -> (Rig, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lane.ron");
    std::fs::write(&path, text).unwrap();
    (Rig::open(path.to_str().unwrap()), folder)
}

fn wait(rig: &mut Rig) {
    while rig.has("Cancel") {
        std::thread::sleep(Duration::from_millis(10));
        rig.0.step();
    }
    rig.settle();
}

fn branches(rig: &Rig) -> Vec<String> {
    let all = rig.session().recording().branches();
    all.iter().map(|branch| branch.name.clone()).collect()
}

/// Clicks a column of the map's lower row.
fn click_cell(rig: &mut Rig, column: f32) {
    let map = rig.node("The sweep's map").rect();
    let at = map.min + map.size() * vec2((column + 0.5) / 7.0, 0.75);
    rig.click_at(at, PointerButton::Primary);
}

#[test]
fn a_sweep_file_runs_when_opened_and_a_cell_becomes_a_branch() {
    let (mut rig, _folder) = open(LANE);
    wait(&mut rig);
    // With no LIFE nothing moves, and z 120 stays 120.
    assert!(rig.has("12 of 28 runs met the goal"));
    click_cell(&mut rig, 2.0);
    assert_eq!(branches(&rig), ["main", "run 16"]);
    assert_eq!((rig.get("player.z"), rig.get("life")), (112, 50));
    assert!(rig.has("works for 110 to 118, 5 of 7 values"));
    assert!(rig.has("set player.z 112") && rig.has("stand-in data (random)"));

    // The slider is at its first value, and a run that was only looked at gives way to the next.
    rig.click("All of life");
    click_cell(&mut rig, 3.0);
    assert_eq!(branches(&rig), ["main", "run 3"]);
    rig.console("set life 7");
    click_cell(&mut rig, 4.0);
    assert_eq!(branches(&rig), ["main", "run 3", "run 4"]);
}

#[test]
fn a_sweep_file_runs_when_the_console_opens_it() {
    let (_, folder) = open(LANE);
    let mut rig = Rig::open("fairlight");
    rig.console(&format!(
        "open {}",
        folder.path().join("lane.ron").display()
    ));
    wait(&mut rig);
    assert!(rig.has("12 of 28 runs met the goal"));
}

#[test]
fn a_dragged_area_is_swept_and_its_floor_can_be_clicked() {
    let mut rig = Rig::open("course");
    rig.press(eframe::egui::Key::Num1);
    rig.show("Sweep");
    rig.enter("Updates in a run", "1");
    rig.click("Drag an area");
    let middle = rig.viewport().center();
    rig.drag(middle + vec2(60.0, 40.0), middle + vec2(260.0, 60.0));
    wait(&mut rig);
    assert!(rig.has("runs met the goal") && branches(&rig).len() == 1);

    rig.console("open fairlight");
    assert!(rig.has("would discard the sweep"));
    rig.click("Scene");
    rig.node("fairlight").click();
    rig.wait_for("Discard the sweep?");
    rig.click("Cancel");
    rig.chord(eframe::egui::Modifiers::COMMAND, eframe::egui::Key::Q);
    assert!(rig.has("Discard the sweep?"));
    rig.click("Cancel");

    let before = rig.get("player.position.x");
    rig.click_at(middle + vec2(160.0, 50.0), PointerButton::Primary);
    assert_eq!(branches(&rig).len(), 2);
    assert!(rig.get("player.position.x") > before);
    assert_eq!(rig.recorded_keys(), ["forward"]);
}

#[test]
fn a_long_sweep_can_be_cancelled_and_a_bad_one_says_why() {
    let long = LANE.replace("updates: 5", "updates: 2000");
    let (mut rig, _folder) = open(
        &long
            .replace("to: 50, step: 50", "to: 250")
            .replace("== 120", "== 1"),
    );
    rig.click("Cancel");
    assert!(rig.has("Cancelled with") && rig.has("Start sweep"));

    let mut rig = Rig::open("earthsiege");
    rig.show("Sweep");
    rig.click("Start sweep");
    assert!(rig.has("needs an area or something to vary"));
    rig.click("Drag an area");
    rig.press(Key::Escape);
    rig.menu(&["Add a variable", "Heading"]);
    rig.click("Start sweep");
    wait(&mut rig);
    assert!(rig.has("of 16 runs met the goal"));
}

#[test]
fn the_introduction_makes_way_for_a_map() {
    let (mut rig, _folder) = open(LANE);
    wait(&mut rig);
    assert!(rig.has("met the goal") && !rig.has("Press P to play"));
}
