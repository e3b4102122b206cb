//! Layouts and preferences, each test in a settings folder of its own.

use std::fs;

use eframe::egui::{Key, PointerButton};
use tempfile::tempdir;

use crate::rig::Rig;

#[test]
fn a_closed_pane_stays_closed_in_the_next_run_and_can_be_reopened() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::with_settings(folder.path());
    rig.click_at(
        rig.node("Inspector").rect().center(),
        PointerButton::Secondary,
    );
    rig.click("Close pane");

    let mut rig = Rig::with_settings(folder.path());
    assert!(!rig.has("Search fields"));
    rig.menu(&["View", "Panes", "Inspector"]);
    assert!(rig.has("Search fields"));
}

#[test]
fn a_window_with_every_pane_closed_says_how_to_go_on() {
    let folder = tempdir().unwrap();
    let only_plot = "(format: \"layout\", version: 1, root: Tabs(panes: [Plot]))";
    fs::write(folder.path().join("layout.ron"), only_plot).unwrap();
    let mut rig = Rig::with_settings(folder.path());
    rig.click_at(rig.node("Plot").rect().center(), PointerButton::Middle);

    let mut rig = Rig::with_settings(folder.path());
    assert!(rig.has("Every pane is closed"));
    rig.press(Key::F);
    rig.press(Key::F12);
    assert!(rig.has("The level in 3D") && rig.has("Command"));
}

#[test]
fn the_console_key_brings_back_a_closed_console() {
    let mut rig = Rig::open("fairlight");
    rig.click_at(rig.node("Console").rect().center(), PointerButton::Middle);
    assert!(!rig.has("Command"));
    rig.console("step 2");
    assert_eq!(rig.frame(), 2);
}

#[test]
fn a_layout_is_saved_by_name_and_the_default_comes_back() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::with_settings(folder.path());
    let default = rig.viewport();
    rig.menu(&["View", "Layout", "Collision"]);
    let narrower = rig.viewport();
    assert!(narrower.width() < default.width());

    rig.menu(&["View", "Layout"]);
    rig.enter("Layout name", "Mine");
    rig.menu(&["View", "Layout", "Default"]);
    assert_eq!(rig.viewport(), default);
    rig.menu(&["View", "Layout", "Mine"]);
    assert!((rig.viewport().width() - narrower.width()).abs() < 1.0);

    let saved = || fs::read(folder.path().join("layouts/Mine.ron")).unwrap();
    let before = saved();
    rig.menu(&["View", "Layout", "Default"]);
    rig.menu(&["View", "Layout"]);
    rig.enter("Layout name", "Mine");
    assert_eq!(saved(), before);
    rig.click("Replace Mine");
    assert_ne!(saved(), before);
}

#[test]
fn a_damaged_layout_falls_back_with_a_message_and_is_left_alone() {
    let folder = tempdir().unwrap();
    let (file, damaged) = (
        folder.path().join("layout.ron"),
        "(format: \"layout\", version: 1, root: Row([",
    );
    fs::write(&file, damaged).unwrap();
    let mut rig = Rig::with_settings(folder.path());
    assert!(rig.has("The default layout is in use") && rig.has("Search fields"));
    rig.press(Key::Period);
    assert_eq!(fs::read_to_string(&file).unwrap(), damaged);
}

#[test]
fn the_theme_is_kept() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::with_settings(folder.path());
    rig.menu(&["View", "Theme", "Light"]);
    assert!(!rig.0.ctx.global_style().visuals.dark_mode);
    assert!(
        fs::read_to_string(folder.path().join("preferences.ron"))
            .unwrap()
            .contains("Light")
    );
}

#[test]
fn every_preset_survives_a_tiny_window() {
    for preset in ["Default", "Level design", "Collision", "Time travel"] {
        let mut rig = Rig::quiet_room();
        rig.menu(&["View", "Layout", preset]);
        for size in [[640.0, 400.0], [280.0, 600.0], [160.0, 100.0]] {
            rig.0.set_size(size.into());
            rig.press(Key::Period);
        }
        assert_eq!(rig.frame(), 4);
    }
}

#[test]
fn the_viewport_has_half_the_window_and_a_key_gives_any_pane_all_of_it() {
    let mut rig = Rig::open("course");
    for size in [[1280.0, 720.0], [1920.0, 1080.0]] {
        rig.0.set_size(size.into());
        rig.settle();
        assert!(rig.viewport().area() >= size[0] * size[1] / 2.0, "{size:?}");
    }
    let before = rig.viewport();
    rig.press(Key::Z);
    assert_eq!(rig.viewport().width(), 1920.0);
    rig.press(Key::Z);
    rig.0.hover_at(rig.node("Search fields").rect().center());
    rig.settle();
    rig.press(Key::Z);
    assert!(!rig.has("The level in 3D") && rig.node("Search fields").rect().width() > 1800.0);
    rig.press(Key::F12);
    assert_eq!(rig.viewport(), before);
}

#[test]
fn a_workspace_is_as_it_was_left_and_ones_own_layout_outlasts_the_run() {
    let folder = tempdir().unwrap();
    let own = "(format: \"layout\", version: 1, root: Tabs(panes: [Viewport]))";
    fs::write(folder.path().join("layout.ron"), own).unwrap();
    let mut rig = Rig::with_settings(folder.path());
    assert!(!rig.has("Workspace Ledges"));
    rig.click("Workspace Default");
    rig.show("Actors");
    rig.click("Workspace Time travel");
    assert!(rig.has("Column frame"));
    let mut rig = Rig::with_settings(folder.path());
    assert!(rig.has("Column frame"));
    rig.click("Workspace Default");
    assert!(rig.has("Filter actors"));
    rig.click("Workspace Default");
    assert!(!rig.has("Filter actors"));

    let mut rig = Rig::with_settings(folder.path());
    rig.click("Workspace Yours");
    assert_eq!(rig.viewport().width(), 1600.0);
}

#[test]
fn a_workspace_that_was_changed_past_recognition_does_not_become_ones_own() {
    let folder = tempdir().unwrap();
    let changed = include_str!("../fixtures/window/v2/layout-of-workspace.ron");
    let own = "(format: \"layout\", version: 1, root: Tabs(panes: [Actors]))";
    fs::create_dir(folder.path().join("workspaces")).unwrap();
    for (name, text) in [
        ("layout.ron", changed),
        ("workspaces/Collision.ron", "(damaged"),
        ("workspaces/Yours.ron", own),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut rig = Rig::with_settings(folder.path());
    rig.click("Workspace Time travel");
    rig.click("Workspace Default");
    let mut rig = Rig::with_settings(folder.path());
    assert_eq!(rig.viewport().width(), 1600.0);
    rig.click("Workspace Yours");
    assert!(rig.has("Filter actors"));
}
