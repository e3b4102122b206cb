//! Changing the keys, each test in a settings folder of its own.

use std::fs;

use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use crate::rig::Rig;

fn rebind(rig: &mut Rig, name: &str, modifiers: Modifiers, key: Key) {
    rig.press(Key::F1);
    rig.click(&format!("Key for {name}"));
    rig.chord(modifiers, key);
    rig.click("Close the sheet");
}

#[test]
fn new_keys_replace_the_old_ones_in_this_run_and_the_next() {
    let folder = tempdir().unwrap();
    let mut first = Rig::with_settings(folder.path());
    rebind(&mut first, "Jump", Modifiers::NONE, Key::J);
    rebind(&mut first, "Next update", Modifiers::ALT, Key::N);
    rebind(&mut first, "Play or pause", Modifiers::NONE, Key::O);
    for mut rig in [first, Rig::with_settings(folder.path())] {
        assert!(rig.has("Press O to play"));
        rig.press(Key::Period);
        assert_eq!(rig.frame(), 0);
        for key in [Key::Space, Key::J] {
            rig.press(key);
            rig.chord(Modifiers::ALT, Key::N);
        }
        assert_eq!(rig.recorded_keys(), ["", "jump"]);
    }
}

#[test]
fn a_key_in_use_changes_hands_until_all_are_reset() {
    let mut rig = Rig::open("fairlight");
    rig.press(Key::F1);
    rig.click("Key for Next update");
    rig.press(Key::Space);
    assert!(rig.has("Space was the key of “Jump”, which now has none."));
    rig.press(Key::F1);
    rig.press(Key::Space);

    rig.press(Key::F1);
    rig.click("Reset all keys");
    rig.press(Key::Escape);
    rig.walk(Key::Space, 1);
    assert_eq!(rig.recorded_keys(), ["", "jump"]);
}

#[test]
fn unfit_keys_are_refused_escape_cancels_and_backspace_clears() {
    let mut rig = Rig::open("fairlight");
    rig.press(Key::F1);
    rig.click("Key for Jump");
    rig.press(Key::ControlLeft);
    assert!(rig.has("Press the new key for “Jump”"));
    rig.chord(Modifiers::COMMAND, Key::J);
    assert!(rig.has("the game takes single keys"));
    rig.press(Key::Enter);
    assert!(rig.has("Enter is kept for"));
    rig.press(Key::Escape);
    assert!(rig.has("Click a key to change it."));
    rig.click("Key for Previous update");
    rig.press(Key::Backspace);
    rig.press(Key::Escape);

    rig.walk(Key::Space, 1);
    rig.press(Key::Comma);
    assert_eq!(rig.recorded_keys(), ["jump"]);
    assert_eq!(rig.frame(), 1);
}

#[test]
fn a_letter_that_opens_the_console_can_still_be_typed_there() {
    let mut rig = Rig::open("fairlight");
    rebind(&mut rig, "Go to the console", Modifiers::NONE, Key::H);
    for _ in 0..2 {
        rig.0
            .input_mut()
            .events
            .extend([true, false].into_iter().flat_map(|pressed| {
                let key = Event::Key {
                    key: Key::H,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                };
                std::iter::once(key).chain(pressed.then(|| Event::Text("h".into())))
            }));
        rig.settle();
    }
    assert_eq!(rig.node("Command").value().as_deref(), Some("h"));
}

#[test]
fn keys_can_be_written_into_the_preferences_and_faults_there_are_named() {
    let open = |contents: &str| {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("preferences.ron"), contents).unwrap();
        Rig::with_settings(folder.path())
    };
    let mut rig = open(r#"(keys: {Window(StepForward): "ctrl + n", Game(Jump): None})"#);
    rig.press(Key::Space);
    rig.chord(Modifiers::COMMAND, Key::N);
    assert_eq!(rig.recorded_keys(), [""]);
    for (contents, fault) in [
        (
            r#"(keys: {Game(Jump): "Hyper+J"})"#,
            "“Hyper+J” is not a key",
        ),
        (r#"(keys: {Game(Jump): "Tab"})"#, "Tab is kept for"),
        ("(version: 3)", "newer Stridescope"),
    ] {
        let rig = open(contents);
        assert!(rig.has(fault) && rig.has("preferences.ron"), "{fault}");
    }
}

#[test]
fn preferences_are_of_version_2_only_if_they_name_something_newer() {
    let folder = tempdir().unwrap();
    let saved = || fs::read_to_string(folder.path().join("preferences.ron")).unwrap();
    let mut rig = Rig::with_settings(folder.path());
    rebind(&mut rig, "Jump", Modifiers::NONE, Key::J);
    assert!(saved().contains("version: 1"));
    rebind(&mut rig, "Ten updates on", Modifiers::NONE, Key::N);
    assert!(saved().contains("version: 2"));

    fs::write(
        folder.path().join("preferences.ron"),
        include_str!("../fixtures/window/v2/preferences.ron"),
    )
    .unwrap();
    let mut rig = Rig::with_settings(folder.path());
    rig.press(Key::N);
    assert_eq!(rig.frame(), 10);
}

#[test]
fn a_key_is_shown_by_the_letter_that_is_on_it() {
    let mut rig = Rig::open("fairlight");
    assert!(rig.0.query_by_label("W").is_some());
    for pressed in [true, false] {
        rig.0.event(Event::Key {
            key: Key::Z,
            physical_key: Some(Key::W),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
    }
    rig.settle();
    assert!(rig.0.query_by_label("W").is_none() && rig.0.query_by_label("Z").is_some());
    rig.press(Key::Period);
    assert_eq!(rig.recorded_keys(), ["z_plus"]);
}

#[test]
fn a_key_held_while_paused_says_how_to_go_on() {
    let mut rig = Rig::open("fairlight");
    rig.0.key_down(Key::W);
    rig.settle();
    assert!(rig.has("Paused. Press P to play"));
    rig.press(Key::Period);
    assert!(!rig.has("Paused."));
}
