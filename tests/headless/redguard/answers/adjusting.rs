//! Adjustments of the level belong to the branch.

use crate::redguard::yard::{Played, Yard};
use crate::rig::Rig;

fn walled(wall_at: f64) -> Played {
    let mut yard = Yard::default();
    yard.floor("Floor", 0.0, [-4.0, 20.0]).block(
        "Wall",
        [-3.0, 3.0],
        [0.0, 5.0],
        [wall_at, wall_at + 1.0],
    );
    yard.play("hold forward; step 40")
}

#[test]
fn a_move_plays_as_the_edited_file_does() {
    // 1.8 m is a whole number of units.
    let (mut moved, mut edited) = (walled(3.0), walled(4.8));
    assert_ne!(moved.rig.ask("hash"), edited.rig.ask("hash"));
    moved
        .rig
        .run("level move wall 0 0 -0.9; level move Wall 0 0 -0.9");
    assert_eq!(moved.rig.ask("hash"), edited.rig.ask("hash"));
    assert_eq!(
        moved.rig.ask("level"),
        "Wall: moved by 0 0 -1.8 m; in Blender, move it by 1.8 along Y"
    );
}

#[test]
fn it_is_undone_saved_and_left_behind_with_its_branch() {
    let mut played = walled(3.0);
    let (mesh, file) = (
        played.folder.path().join("yard.obj"),
        played.folder.path().join("a.ron"),
    );
    let (text, blocked) = (std::fs::read(&mesh).unwrap(), played.rig.ask("hash"));
    let free = played
        .rig
        .run("branch fork open; level move Wall 9 0 0")
        .ask("hash");
    assert!(played.progress().0 > 5.0);
    assert_eq!(played.rig.run("undo").ask("hash"), blocked);
    assert_eq!(
        played.rig.run("redo; branch switch main").ask("hash"),
        blocked
    );
    assert_eq!(played.rig.ask("level"), "the level is not adjusted");
    played.rig.run(&format!("save {}", file.display()));
    let mut reopened = Rig::open(file.to_str().unwrap());
    assert_eq!(
        reopened.run("seek end; branch switch open").ask("hash"),
        free
    );
    assert_eq!(reopened.run("level reset Wall").ask("hash"), blocked);
    assert_eq!(std::fs::read(&mesh).unwrap(), text);
    let old = std::fs::read_to_string(&file)
        .unwrap()
        .replace("version: 2", "version: 1");
    let old = stridescope::engine::SourceFile::new("old", &old);
    assert!(
        stridescope::timeline::open_source(&old).is_err_and(|it| it.cause.contains("version: 2"))
    );
}

#[test]
fn he_starts_on_a_floor_that_is_raised() {
    let mut played = walled(3.0);
    played.rig.run("level move Floor 0 1.8 0; seek 0");
    assert!((played.progress().1 - 1.8).abs() < 0.01);
}

#[test]
fn moving_something_far_from_him_changes_no_state() {
    let mut rig = Rig::open("course/wall");
    let before = rig.run("seek end").ask("hash");
    assert_eq!(
        rig.run("level move \"far platform\" 0 -40 0").ask("hash"),
        before
    );
    assert_eq!(rig.ask("level"), "far platform: moved by 0 -40 0 units");
}

#[test]
fn objects_that_share_a_model_move_alone() {
    // Crowded objects are merged.
    let mut yard = Yard::default();
    yard.floor("Floor", 0.0, [-4.0, 20.0])
        .block("Wall", [-1.0, 1.0], [0.0, 3.0], [3.0, 3.5]);
    for number in 0..70 {
        let x = 2.0 + f64::from(number) * 0.02;
        yard.block(
            &format!("Pebble{number}"),
            [x, x + 0.01],
            [0.0, 0.1],
            [3.0, 3.1],
        );
    }
    let mut played = yard.play("hold forward; step 40");
    let corners = |played: &Played, name| {
        let scenery = played.rig.0.state().scenery();
        let own = scenery
            .faces
            .iter()
            .filter(|it| scenery.object_of(it.id) == Some(name));
        own.map(|it| (it.id.owner, it.vertices[0])).next().unwrap()
    };
    let (wall, pebble) = (corners(&played, "Wall"), corners(&played, "Pebble0"));
    assert_eq!(wall.0, pebble.0);
    played.rig.run("level move Wall 0 0 256 units");
    assert_eq!(
        (corners(&played, "Wall").1 - wall.1).to_array(),
        [0.0, 0.0, 256.0]
    );
    assert_eq!(corners(&played, "Pebble0"), pebble);
    assert!((5.9..6.6).contains(&played.progress().0));
}

#[test]
fn statics_that_share_a_name_are_told_apart_in_every_world() {
    let posts = r#"markers: [(name: "start")], statics: [(name: "post", model: [Block(size: (9, 9, 9))]),
        (name: "post", at: (99, 0, 0), model: [Block(size: (9, 9, 9))])]"#;
    let mut rig = Rig::from_text(&format!(
        r#"(format: "scene", version: 1, engine: "redguard", worlds: [(number: 1, {posts}), (number: 2, {posts})])"#
    ));
    let xs = |rig: &Rig| [0, 6].map(|face| rig.0.state().scenery().faces[face].vertices[0].x);
    let before = xs(&rig);
    rig.run("step; load 2; level move \"post #2\" 7 0 0");
    assert_eq!(xs(&rig), [before[0], before[1] + 7.0]);
    assert_eq!(xs(rig.run("step; load 1")), before);
    assert!(rig.ask("level").contains("in world 2"));
    assert_eq!(
        rig.run("level reset \"post #2\"").ask("level"),
        "the level is not adjusted"
    );
}

#[test]
fn mistakes_change_nothing() {
    let mut played = walled(3.0);
    for (line, complaint) in [
        ("level move Wal 1 0 0", "did you mean `Wall`"),
        ("level move Wall 1 0", "DZ is missing"),
        ("level move Wall 1 nan 0", "not a number"),
        ("level move Wall 1e9 0 0", "at most 65536"),
        ("level move Wall 0.001 0 0", "the least"),
        ("level flip Wall 6", "has 6 solid faces"),
        ("level reset Wall", "adjusted on this branch"),
    ] {
        let refusal = played.rig.refusal(line);
        assert!(refusal.contains(complaint), "{refusal}");
    }
    assert!(
        played
            .rig
            .run("level flip Wall")
            .refusal("edit move 1 5")
            .contains("from frame 0")
    );
}

#[test]
fn a_saved_recording_with_adjustments_opens_whole() {
    let mut rig = Rig::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/v2/recording-with-adjustments.ron"
    ));
    assert!(rig.0.timeline().check().is_empty());
    assert_eq!(
        rig.ask("level"),
        "tall ledge: moved by 0 8 0 units\nfar platform: flipped, with 2 faces flipped"
    );
    assert_eq!(rig.ask("breaks"), "1 answers grab");
}

#[test]
fn an_adjustment_whose_object_is_renamed_says_that_it_does_nothing() {
    let (folder, yard) = (
        tempfile::tempdir().unwrap(),
        include_str!("../../../../examples/yard.obj"),
    );
    let file = folder.path().join("yard.obj");
    std::fs::write(&file, yard).unwrap();
    let mut rig = crate::rig::Rig::open(file.to_str().unwrap());
    rig.run("level move Lintel 0 1 0");
    std::fs::write(&file, yard.replace("o Lintel", "o Beam")).unwrap();
    let reply = stridescope::console::execute(&mut rig.0, "reload");
    assert!(format!("{reply:?}").contains("There is no Lintel now"));
    assert!(rig.ask("level").starts_with("Lintel: does nothing"));
}
