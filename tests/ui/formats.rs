//! The files that released versions of the window saved. They are never edited: a new version of a
//! format gets a new folder.

use std::fs;
use std::path::Path;

use eframe::egui::{Key, Modifiers, Theme};
use egui_kittest::Harness;
use stridescope::timeline::Session;
use stridescope::unstable::App;
use tempfile::{TempDir, tempdir};

use crate::rig::Rig;

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/window/v1");

/// A settings folder with a copy of one file.
fn settings_with(name: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let copy = folder.path().join(name);
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::copy(Path::new(V1).join(name), copy).unwrap();
    folder
}

#[test]
fn a_layout_has_its_shares_its_front_tabs_and_the_panes_of_every_game() {
    let folder = settings_with("layout.ron");
    let shared =
        "Actors Level Layers Inspector Update Inputs Edits Branches Traces Plot Console Sweep";
    for (scene, own) in [
        ("course", "Animation Spheres Support Ledges"),
        ("earthsiege", "Move Damage Ray Field Gait"),
        ("fairlight", "Records Tries"),
    ] {
        let rig = Rig::build(Harness::builder(), scene, Some(folder.path()));
        assert!((rig.viewport().width() - 1600.0 / 4.0).abs() < 5.0);
        assert!(rig.has("Scrubber") && rig.has("Run until") && !rig.has("Filter actors"));
        for tab in shared.split(' ').chain(own.split(' ')) {
            assert!(
                rig.node(tab).rect().top() > rig.viewport().bottom(),
                "{tab}"
            );
        }
    }
}

#[test]
fn a_named_layout_is_offered_and_opens() {
    let folder = settings_with("layouts/Wide.ron");
    let mut rig = Rig::with_settings(folder.path());
    rig.menu(&["View", "Layout", "Wide"]);
    assert_eq!(rig.viewport().width(), 1600.0);
}

#[test]
fn preferences_have_their_theme_their_zoom_and_every_key() {
    let folder = settings_with("preferences.ron");
    // The harness imposes a theme of its own.
    let context = eframe::CreationContext::_new_kittest(Default::default());
    let session = Session::open("fairlight").unwrap();
    App::new(&context, session, Some(folder.path().into()));
    assert_eq!(context.egui_ctx.theme(), Theme::Light);

    let mut rig = Rig::with_settings(folder.path());
    assert_eq!(rig.0.ctx.zoom_factor(), 1.25);
    rig.press(Key::T);
    rig.press(Key::J);
    rig.chord(Modifiers::ALT, Key::B);
    assert_eq!(rig.recorded_keys(), ["jump"]);

    // The file is written again from what the window has in use.
    let read = || fs::read_to_string(folder.path().join("preferences.ron")).unwrap();
    let old = read();
    rig.0.ctx.set_zoom_factor(1.0);
    rig.settle();
    let new = read();
    assert_ne!(old, new);
    for key in old.lines().filter(|line| line.contains("): ")) {
        assert!(new.contains(key.trim()), "{key}");
    }
}

#[test]
fn recent_files_are_offered() {
    let folder = settings_with("recent.ron");
    let mut rig = Rig::with_settings(folder.path());
    rig.menu(&["File", "Recent files"]);
    assert!(rig.has("door clip.ron") && rig.has("café.glb"));
}

#[test]
fn an_autosave_is_recovered_with_its_keys_and_its_edit() {
    let folder = settings_with("autosave/unsaved.autosave");
    let mut rig = Rig::with_settings(folder.path());
    rig.click("Recover");
    assert_eq!(rig.session().name(), "course");
    assert_eq!(rig.recorded_keys(), ["forward", "forward", "forward jump"]);
    assert_eq!(rig.get("player.heading"), 512);
}

#[test]
fn the_files_of_a_newer_program_are_left_as_they_are() {
    let (folder, newer) = (
        tempdir().unwrap(),
        "(format: \"layout\", version: 99, theme: Sepia)",
    );
    let files = ["layout.ron", "preferences.ron", "recent.ron"].map(|it| folder.path().join(it));
    for file in &files {
        fs::write(file, newer).unwrap();
    }
    let mut rig = Rig::with_settings(folder.path());
    assert!(rig.has("from a newer Stridescope"));
    rig.console(&format!(
        "save {}",
        folder.path().join("take.ron").display()
    ));
    assert!(rig.session().file().is_some());
    for file in files {
        assert_eq!(fs::read_to_string(file).unwrap(), newer);
    }

    // A change does write over them, so they have been copied.
    rig.menu(&["View", "Theme", "Light"]);
    for backup in ["layout.ron.bak", "preferences.ron.bak"] {
        assert_eq!(
            fs::read_to_string(folder.path().join(backup)).unwrap(),
            newer
        );
    }
}

#[test]
fn a_layout_of_version_2_has_the_explore_pane() {
    let folder = tempdir().unwrap();
    fs::copy(
        Path::new(V1).join("../v2/layout.ron"),
        folder.path().join("layout.ron"),
    )
    .unwrap();
    assert!(Rig::with_settings(folder.path()).has("Explore from frame 0"));
}
