//! Autosave and recovery, recent files, and files that cannot be written.

use std::fs;
use std::path::Path;

use eframe::egui::{Key, Modifiers};
use stridescope::timeline::Session;
use tempfile::tempdir;

use crate::rig::Rig;

/// Leaves unsaved work behind, as a window that never gets to ask does.
fn crash_at_frame_7(settings: &Path) {
    Rig::with_settings(settings).console("step 7");
}

#[test]
fn work_is_offered_after_a_crash_until_it_is_recovered_and_saved() {
    let folder = tempdir().unwrap();
    crash_at_frame_7(folder.path());
    let mut rig = Rig::with_settings(folder.path());
    assert!(rig.has("without saving fairlight, which runs to frame 7"));
    rig.click("Ask me next time");
    drop(rig);

    // The second time, the recovered work is itself lost before it is saved.
    Rig::with_settings(folder.path()).click("Recover");
    let mut rig = Rig::with_settings(folder.path());
    rig.click("Recover");
    assert!(rig.frame() == 7 && rig.session().is_modified());
    rig.console(&format!(
        "save {}",
        folder.path().join("take.ron").display()
    ));
    drop(rig);
    assert!(!Rig::with_settings(folder.path()).has("Recover"));
}

#[test]
fn work_that_is_given_up_is_not_offered_again() {
    let folder = tempdir().unwrap();
    crash_at_frame_7(folder.path());
    let mut rig = Rig::with_settings(folder.path());
    rig.click("Delete it");
    rig.press(Key::Period);
    rig.chord(Modifiers::COMMAND, Key::Q);
    rig.click("Discard changes");
    drop(rig);
    assert!(!Rig::with_settings(folder.path()).has("Recover"));
}

#[test]
fn a_disk_that_takes_nothing_gets_messages_and_the_work_stays_open() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("autosave"), "in the way of the folder").unwrap();
    let file = folder.path().join("take.ron");
    let mut rig = Rig::with_settings(folder.path());
    rig.press(Key::Period);
    rig.wait_for("Autosave failed");

    rig.console(&format!("save {}", file.display()));
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    rig.press(Key::Period);
    rig.chord(Modifiers::COMMAND, Key::O);
    rig.enter("Path", "fairlight/fall");
    rig.click("Save");
    assert!(rig.has("not saved") && rig.frame() == 2 && rig.session().is_modified());
}

#[test]
fn a_saved_file_is_among_the_recent_ones_and_says_if_it_has_drifted() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("my take.ron");
    let mut rig = Rig::with_settings(folder.path());
    rig.walk(Key::W, 3);
    rig.console(&format!("save {}", file.display()));
    drop(rig);

    fs::write(
        &file,
        fs::read_to_string(&file)
            .unwrap()
            .replace("z_plus", "z_minus"),
    )
    .unwrap();
    let mut rig = Rig::with_settings(folder.path());
    rig.menu(&["File", "Recent files", "my take.ron"]);
    assert_eq!(rig.session().last_frame(), 3);
    assert!(rig.has("the replay no longer matches"));
}

#[test]
fn two_windows_on_one_file_do_not_save_over_each_other_unasked() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("take.ron");
    let frames_saved = || Session::open(&file).unwrap().last_frame();
    let (mut first, mut second) = (Rig::open("fairlight"), Rig::open("fairlight"));
    first.console(&format!("save {}", file.display()));
    second.console(&format!("open {}", file.display()));
    second.walk(Key::W, 5);
    second.chord(Modifiers::COMMAND, Key::S);

    first.walk(Key::W, 2);
    first.console("save");
    assert!(first.has("`save!` replaces it"));
    first.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(frames_saved(), 5);
    first.click("Replace");
    assert_eq!(frames_saved(), 2);
    first.press(Key::Period);
    first.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(frames_saved(), 3);
}
