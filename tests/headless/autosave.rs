//! Side files, and noticing that a recording no longer plays as it was saved.

use std::fs;
use std::time::Duration;

use stridescope::registry;
use stridescope::timeline::{Drift, Session};
use stridescope::unstable::{Autosave, Leftover};
use tempfile::tempdir;

use crate::rig::Rig;

#[test]
fn work_left_behind_is_recovered_and_the_users_file_is_untouched() {
    let folder = tempdir().unwrap();
    let (file, sides) = (folder.path().join("take.ron"), folder.path().join("sides"));
    let mut rig = Rig::quiet_room();
    rig.run("step 3").0.save(&file).unwrap();
    let saved = fs::read(&file).unwrap();
    Autosave::new(sides.clone()).offer(&mut rig.run("step 4; branch fork b").0);
    assert_eq!(fs::read(&file).unwrap(), saved);

    let leftover = Leftover::find(&sides).pop().unwrap();
    assert!(Leftover::find(&sides).is_empty(), "it is claimed");
    let mut recovered = Session::open(leftover.path()).unwrap();
    assert_eq!(recovered.recording(), rig.0.recording());
    assert!(recovered.is_modified() && recovered.file() == Some(&file));

    let mut autosave = Autosave::resume(leftover, &recovered);
    recovered.save(&file).unwrap();
    autosave.tick(&mut recovered);
    drop(autosave);
    assert_eq!(sides.read_dir().unwrap().count(), 0);
}

#[test]
fn a_change_is_written_at_once_or_within_two_seconds() {
    let folder = tempdir().unwrap();
    let (mut rig, mut autosave) = (Rig::quiet_room(), Autosave::new(folder.path().into()));
    assert_eq!(autosave.tick(&mut rig.run("set life 5").0), None);
    let wait = autosave.tick(&mut rig.run("step 5").0).unwrap_or_default();
    assert!(wait <= Duration::from_secs(2));
    std::thread::sleep(wait);
    assert_eq!(autosave.tick(&mut rig.0), None);
    drop(autosave);
    let leftover = Leftover::find(folder.path()).pop().unwrap();
    assert_eq!(Session::open(leftover.path()).unwrap().last_frame(), 5);
}

#[test]
fn a_read_only_file_gets_a_message_and_the_work_stays_open() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("take.ron");
    let mut rig = Rig::quiet_room();
    rig.0.save(&file).unwrap();
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();

    assert!(
        rig.run("step 3")
            .refusal("save")
            .contains("take.ron: not saved")
    );
    assert!(rig.0.is_modified());
    assert_eq!(Session::open(&file).unwrap().last_frame(), 0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_changed_scene_and_a_changed_replay_are_noticed() {
    let folder = tempdir().unwrap();
    let (scene, file) = (
        folder.path().join("room.ron"),
        folder.path().join("take.ron"),
    );
    let room = registry::built_in("fairlight").unwrap().text;
    fs::write(&scene, room).unwrap();
    let mut rig = Rig(Session::open(&scene).unwrap());
    rig.run("step 40; hold z_plus; step 60")
        .0
        .save(&file)
        .unwrap();
    let drift = || {
        let mut session = Session::open(&file).unwrap();
        session.timeline().verify();
        session.timeline().take_drift()
    };

    fs::write(&scene, format!("// Only a comment.\n{room}")).unwrap();
    assert_eq!(drift(), []);
    fs::write(&scene, room.replace("life: 99", "life: 98")).unwrap();
    assert_eq!(
        drift(),
        [Drift::Scene, Drift::Replay { first: 0, last: 16 }]
    );

    fs::write(&scene, room).unwrap();
    fs::write(
        &file,
        fs::read_to_string(&file)
            .unwrap()
            .replace("z_plus", "z_minus"),
    )
    .unwrap();
    assert_eq!(
        drift(),
        [Drift::Replay {
            first: 33,
            last: 64
        }]
    );
}

#[test]
fn recovered_work_does_not_silently_replace_what_was_saved_since() {
    let folder = tempdir().unwrap();
    let (file, sides) = (folder.path().join("take.ron"), folder.path().join("sides"));
    let mut rig = Rig::quiet_room();
    rig.0.save(&file).unwrap();
    Autosave::new(sides.clone()).offer(&mut rig.run("step 3").0);
    let leftover = Leftover::find(&sides).pop().unwrap();
    let recover = || Rig(Session::open(leftover.path()).unwrap());

    recover().run("save; step 50; save");
    let refusal = recover().refusal("save");
    assert!(
        refusal.contains("something else has changed it"),
        "{refusal}"
    );
    assert_eq!(Session::open(&file).unwrap().last_frame(), 50);
}

#[test]
fn hashes_of_another_version_are_not_compared() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (version, drifts) in [(1, 2), (2, 0)] {
        let text = format!(
            r#"(format: "recording", version: 1, scene: BuiltIn("fairlight"), inputs: [(frames: 1)],
            hash_version: {version}, scene_digest: "1", hashes: {{1: "1"}})"#
        );
        fs::write(&file, text).unwrap();
        let mut session = Session::open(file.path()).unwrap();
        session.timeline().verify();
        assert_eq!(session.timeline().take_drift().len(), drifts);
    }
}
