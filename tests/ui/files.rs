//! Opening and saving, and that nothing is lost on the way.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key, Modifiers, ViewportEvent, ViewportId};
use stridescope::registry::BUILT_IN;
use stridescope::timeline::Session;
use tempfile::tempdir;

use crate::rig::Rig;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub fn drop_file(rig: &mut Rig, path: &Path) {
    rig.0
        .input_mut()
        .dropped_files
        .push(Arc::new(Dropped(path.to_owned())));
    rig.settle();
}

#[test]
fn every_built_in_scene_and_example_opens_steps_and_comes_to_rest() {
    for built_in in BUILT_IN {
        let mut rig = Rig::open(built_in.name);
        rig.press(Key::End);
        rig.press(Key::Period);
        assert_eq!(
            rig.frame(),
            Session::open(built_in.name).unwrap().last_frame() + 1
        );
    }
}

#[test]
fn the_hint_offers_an_example() {
    let mut rig = Rig::open("fairlight");
    rig.click_containing("see one explained");
    assert!(rig.session().name().starts_with("fairlight/") && rig.frame() > 0);
}

#[test]
fn unsaved_work_is_kept_until_the_user_says_otherwise() {
    let mut rig = Rig::quiet_room();
    rig.menu(&["File", "Examples", "stairs"]);
    rig.click("Cancel");
    assert_eq!((rig.session().name(), rig.frame()), ("fairlight", 1));

    rig.menu(&["File", "Examples", "stairs"]);
    rig.click("Discard changes");
    assert_eq!(rig.session().name(), "fairlight/stairs");
}

#[test]
fn closing_the_window_over_unsaved_work_asks() {
    let mut rig = Rig::quiet_room();
    let window = rig
        .0
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default();
    window.events.push(ViewportEvent::Close);
    rig.settle();
    assert!(rig.has("Save this recording first?"));
}

#[test]
fn saving_on_the_way_out_goes_on_only_once_it_has_worked() {
    let folder = tempdir().unwrap();
    let mut rig = Rig::quiet_room();
    rig.click("Scene");
    rig.click("fairlight");
    rig.click("Save");
    rig.enter(
        "Path",
        &folder.path().join("absent/take.ron").to_string_lossy(),
    );
    assert!(rig.has("not saved: no folder") && rig.frame() == 1);

    let file = folder.path().join("take.ron");
    rig.enter("Path", &file.to_string_lossy());
    assert_eq!(rig.session().last_frame(), 0);
    drop_file(&mut rig, &file);
    assert_eq!((rig.session().last_frame(), rig.get("frozen")), (1, 1));
}

#[test]
fn another_file_is_replaced_only_on_purpose() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("earlier.ron");
    let earlier = r#"(format: "recording", version: 1, scene: BuiltIn("course"))"#;
    fs::write(&file, earlier).unwrap();
    let mut rig = Rig::quiet_room();
    rig.chord(Modifiers::COMMAND, Key::S);
    rig.enter("Path", &file.to_string_lossy());
    assert_eq!(fs::read_to_string(&file).unwrap(), earlier);
    rig.click("Replace");

    rig.press(Key::Period);
    rig.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(Session::open(&file).unwrap().last_frame(), 2);
}

#[test]
fn saving_asks_before_it_drops_comments() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("noted.ron");
    let noted = "// Mine.\n(format: \"recording\", version: 1, scene: BuiltIn(\"fairlight\"))";
    fs::write(&file, noted).unwrap();
    let mut rig = Rig::open(file.to_str().unwrap());
    rig.press(Key::Period);
    rig.chord(Modifiers::COMMAND, Key::S);
    assert!(rig.has("it has comments"));
    assert_eq!(fs::read_to_string(&file).unwrap(), noted);
    rig.click("Replace");
    assert_eq!(Session::open(&file).unwrap().last_frame(), 1);
}

#[test]
fn a_bad_file_gets_a_message_and_changes_nothing() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("cut.ron");
    fs::write(&file, "(format: \"recording\", version: 1, inputs: [").unwrap();
    let mut rig = Rig::quiet_room();
    drop_file(&mut rig, &file);
    assert!(rig.has("cut short") && !rig.has("Save this recording first?"));

    rig.chord(Modifiers::COMMAND, Key::O);
    rig.enter("Path", &folder.path().join("absent.ron").to_string_lossy());
    assert!(rig.has("no such file"));
    assert_eq!(rig.frame(), 1);
}

#[test]
fn the_examples_are_listed_under_the_titles_of_their_games() {
    let mut rig = Rig::open("fairlight");
    rig.menu(&["File", "Examples"]);
    assert!(
        ["REDGUARD", "EARTHSIEGE", "FAIRLIGHT"]
            .iter()
            .all(|title| rig.has(title))
    );
}
