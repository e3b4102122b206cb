//! Recordings and scenes on disk.

use std::fs;

use stridescope::engine::SourceFile;
use stridescope::registry;
use stridescope::timeline::{self, Session};

use crate::rig::Rig;

fn scene_text() -> &'static str {
    registry::built_in("fairlight").unwrap().text
}

#[test]
fn a_saved_recording_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Take One.ron").display().to_string();
    let mut rig = Rig::open("fairlight");
    rig.run("hold x_plus jump; step 4; timing fps 30; release jump; step 3");
    rig.run("spawn 13; set actors[26].z 60; remove 14; step 2; expect frame == 9");
    assert!(rig.0.is_modified());
    assert!(!rig.run(&format!("save {file}")).0.is_modified());

    let mut again = Rig::open(&file);
    assert_eq!(again.0.recording(), rig.0.recording());
    assert_eq!(again.run("seek 9").ask("hash"), rig.ask("hash"));
}

#[test]
fn a_recording_and_its_scene_can_move_together() {
    let root = tempfile::tempdir().unwrap();
    let (old, new) = (root.path().join("old"), root.path().join("new"));
    fs::create_dir_all(old.join("takes")).unwrap();
    fs::write(old.join("room.ron"), scene_text()).unwrap();
    let mut rig = Rig(Session::open(old.join("room.ron")).unwrap());
    rig.run("step 3").0.save(&old.join("takes/a.ron")).unwrap();

    fs::rename(&old, &new).unwrap();
    assert_eq!(
        Session::open(new.join("takes/a.ron")).unwrap().last_frame(),
        3
    );
}

#[test]
fn saving_never_replaces_the_open_scene() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("room.ron");
    fs::write(&file, scene_text()).unwrap();
    let mut session = Session::open(&file).unwrap();
    assert!(session.save(&file).is_err() && session.save_over(&file).is_err());
    assert_eq!(fs::read_to_string(file).unwrap(), scene_text());
}

#[test]
fn a_change_that_keeps_the_length_and_the_time_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("take.ron");
    let mut rig = Rig::open("fairlight");
    rig.run("bookmark aaa").0.save(&file).unwrap();
    let time = file.metadata().unwrap().modified().unwrap();
    let theirs = fs::read_to_string(&file).unwrap().replace("\"aaa", "\"bbb");
    fs::write(&file, &theirs).unwrap();
    let opened = fs::File::options().write(true).open(&file);
    opened.unwrap().set_modified(time).unwrap();

    for line in ["save".into(), format!("save {}", file.display())] {
        let refusal = rig.refusal(&line);
        assert!(
            refusal.contains("changed it") && refusal.contains("`save!`"),
            "{refusal}"
        );
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);
    rig.run("save!; step; save");
}

#[test]
fn comments_are_dropped_only_on_purpose_and_strings_hold_none() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("take.ron");
    for (about, is_comment) in [
        ("\"a\" // why\n", true),
        (r#"/* why */ "a""#, true),
        (r#""a\\" /* why */"#, true),
        (r#"r"a\" /* why */"#, true),
        (r##"r#"a"b"# /* why */"##, true),
        (r#""it's" /* why */"#, true),
        (r#""a // b /* c */""#, false),
        (r#""a \" // b""#, false),
        (r###"r##"a "# // b"##"###, false),
    ] {
        let text = format!(
            r#"(format: "recording", version: 1, scene: BuiltIn("fairlight"), about: {about})"#
        );
        fs::write(&file, &text).unwrap();
        let mut rig = Rig(Session::open(&file).unwrap());
        if is_comment {
            assert!(
                rig.refusal("save").contains("`save!` drops them"),
                "{about}"
            );
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
            rig.run("save!");
        }
        rig.run("step; save; step; save");
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_place() {
    let scene = |from, to| scene_text().replacen(from, to, 1);
    let recording = |rest| {
        format!("(format: \"recording\", version: 1, scene: BuiltIn(\"fairlight\"),\n{rest})")
    };
    for (text, place, cause) in [
        (
            scene("version: 1", "version: 3"),
            "f:3:",
            "newer Stridescope",
        ),
        (scene("\"fairlight\"", "\"doom\""), "f:4:", "must be one of"),
        (scene("life", "lfie"), "f:7:", "did you mean `life`?"),
        (scene("life: 99", "life: 256"), "f:7:", "out of"),
        (scene("first_pass: 1", "first_pass: 2"), "f:7:", "(0 to 1)"),
        (
            recording("inputs: [(frames: 1, keys: \"fly\")]"),
            "f:2:",
            "no key `fly`",
        ),
        (
            recording("inputs: [(frames: 99999999999)]"),
            "f:2:",
            "limit",
        ),
        (
            recording("edits: [(frame: 0, edit: Set(\"lif\", 1))]"),
            "f:2:",
            "`life`?",
        ),
        (
            recording("edits: [(frame: 0, edit: Set(\"life\", -1))]"),
            "f:2:",
            "out of range",
        ),
    ] {
        let error = timeline::open_source(&SourceFile::new("f", &text)).err();
        let error = error.expect(cause).to_string();
        assert!(error.starts_with(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let text = registry::built_in("fairlight/fall")
        .unwrap()
        .text
        .trim_end();
    for end in 0..text.len() {
        let cut = SourceFile::new("f", &text[..end]);
        assert!(timeline::open_source(&cut).is_err(), "cut at {end}");
    }
}

#[test]
fn any_text_survives_saving() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.ron");
    for about in ["say \"#hi\"# \\ é\nagain", "nul \0 and return \r"] {
        let mut document = timeline::open_source(&SourceFile::new("f", scene_text())).unwrap();
        document.recording.about = about.into();
        let mut session = Session::new(document);
        session.save_over(&file).unwrap();
        session.save(&file).unwrap();
        assert_eq!(
            Session::open(&file).unwrap().recording(),
            session.recording()
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn paths_that_are_not_utf_8_survive_saving_and_autosaving() {
    use std::os::unix::ffi::OsStrExt;
    use stridescope::unstable::{Autosave, Leftover};

    let root = tempfile::tempdir().unwrap();
    let folder = root
        .path()
        .join(std::ffi::OsStr::from_bytes(b"caf\xe9 \"1\""));
    fs::create_dir(&folder).unwrap();
    let mesh = include_str!("../fixtures/v1/floor.obj");
    for (name, text) in [("room.ron", scene_text()), ("floor.obj", mesh)] {
        fs::write(folder.join(name), text).unwrap();
        let mut rig = Rig(Session::open(folder.join(name)).unwrap());
        let (outside, inside) = (root.path().join("take.ron"), folder.join("take.ron"));
        for file in [&outside, &inside] {
            rig.run("step").0.save_over(file).unwrap();
            assert_eq!(Session::open(file).unwrap().recording(), rig.0.recording());
        }

        let sides = root.path().join(name);
        Autosave::new(sides.clone()).offer(&mut rig.run("step").0);
        let recovered = Session::open(Leftover::find(&sides)[0].path()).unwrap();
        assert_eq!(recovered.recording(), rig.0.recording());
        assert_eq!(recovered.file(), Some(&*inside));
    }
}
