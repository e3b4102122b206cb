//! Game folders and meshes in the window.

#[path = "../headless/redguard/install/miniature/mod.rs"]
mod miniature;

use std::fs;

use eframe::egui::{Key, PointerButton};
use miniature::{Edition, Install};

use crate::rig::Rig;

fn floor(height: f32) -> String {
    format!(
        "o Floor\nv -9 {height} 9\nv 9 {height} 9\nv 9 {height} -9\nv -9 {height} -9\nf 1 2 3 4\n"
    )
}

#[test]
fn a_game_folder_lists_its_worlds_markers_and_warnings() {
    let folder = Install::new(Edition::Steam).written();
    let mut rig = Rig::open("fairlight");
    rig.menu(&["File", "Open game folder…"]);
    rig.enter("Path", &folder.path().join("maps").to_string_lossy());
    rig.wait_for("not a game's install");
    rig.enter("Path", &folder.path().to_string_lossy());
    rig.wait_for("World 0 HALL (1 warning)");
    assert!(rig.has("approximate: ") && rig.has("stay visible and solid: RTX"));

    rig.click("Go to marker 2 of world 0 HALL");
    assert_eq!(rig.get("player.position.x"), 20_500 * 256);
}

#[test]
fn a_changed_mesh_is_reloaded_under_the_same_frame_and_selection() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.obj");
    fs::write(&path, floor(0.0)).unwrap();
    let mut rig = Rig::open(path.to_str().unwrap());
    (0..3).for_each(|_| rig.press(Key::Period));
    rig.press(Key::Num2);
    rig.click_at(
        rig.viewport().center() + [150.0, 90.0].into(),
        PointerButton::Primary,
    );
    assert!(rig.has("Floor, face 0"));

    fs::write(&path, "v 1 2").unwrap();
    rig.wait_for("Not reloaded: ");
    assert_eq!(rig.get("player.position.y"), -64 * 256);

    fs::write(&path, floor(0.9)).unwrap();
    rig.wait_for("Reloaded");
    assert_eq!((rig.frame(), rig.get("player.position.y")), (3, -128 * 256));
    assert!(rig.has("Floor, face 0") && !rig.has("Not reloaded: "));

    rig.click("Dismiss");
    rig.click("Rules");
    rig.click("Scale");
    rig.0
        .key_press_modifiers(eframe::egui::Modifiers::COMMAND, Key::A);
    rig.0.event(eframe::egui::Event::Text("2".into()));
    rig.0.key_press(Key::Enter);
    rig.wait_for("Reloaded");
    assert_eq!(rig.get("player.position.y"), -192 * 256);
}
