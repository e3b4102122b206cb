//! A file of each released format version opens whole, and one of a later version is refused.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value as Json;
use stridescope::timeline::Session;
use stridescope::timeline::sweep::{Grade, Results, Sweep};

use crate::rig::Rig;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/v1")
        .join(name)
}

fn open(name: &str) -> Rig {
    Rig(Session::open(fixture(name)).unwrap())
}

/// A copy of a fixture with a text replaced.
fn altered(name: &str, from: &str, to: &str) -> tempfile::NamedTempFile {
    let (text, file) = (
        fs::read_to_string(fixture(name)).unwrap(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    assert!(text.contains(from), "{name} has no `{from}`");
    fs::write(&file, text.replace(from, to)).unwrap();
    file
}

#[test]
fn a_recording_keeps_its_branches_edits_and_notes() {
    let mut rig = open("recording.ron");
    assert_eq!(rig.0.recording().about, "Every kind of edit and note.");
    for (line, answer) in [
        (
            "branches",
            "* drive: to frame 20\n  wait: to frame 4, parts at frame 0",
        ),
        (
            "inputs",
            "0..9 throttle=-256\n10..14 throttle=-256 steer=80 fps=15\n15..19 none fixed=200/0",
        ),
        (
            "edits",
            "1 frame 0: marker east\n2 frame 2: spawn 2\n3 frame 2: set actors[4].radius 77\n\
             4 frame 3: freeze actors[1].goal 5 until frame 9\n5 frame 6: remove 2\n\
             6 frame 12: freeze actors[1].steer -7",
        ),
        ("bookmarks", "frame 10: the turn"),
        (
            "breaks",
            "1 player.speed > 100\n2 change player.yaw\n3 event near miss\n4 hazard (off)\n\
             5 stage roll back",
        ),
        ("watches", "1 clock.ratio = 256\n2 frame * 2 = 0"),
    ] {
        assert_eq!(rig.ask(line), answer);
    }
    let timeline = rig.0.timeline();
    assert_eq!(
        (
            timeline.recording().current.expectations.len(),
            timeline.check()
        ),
        (4, vec![])
    );
    timeline.verify();
    assert_eq!(timeline.take_drift(), []);

    assert_eq!(
        rig.run("branch switch wait").ask("bookmarks"),
        "frame 4: end"
    );
    let timeline = rig.0.timeline();
    assert_eq!(
        (
            timeline.recording().current.expectations.len(),
            timeline.check()
        ),
        (1, vec![])
    );
}

#[test]
fn files_of_version_2_keep_their_choices() {
    let mut rig = open("../v2/recording-of-mesh.ron");
    assert_eq!(
        rig.ask("mesh"),
        "Yard: 1 face, solid, wood\nGuide-noimp: 1 face, solid, two-sided"
    );
    let place = [("position.x", 33268 * 256), ("position.z", 31768 * 256)];
    rig.has("player", &place).has("player", &[("heading", 512)]);
    for (name, yard) in [
        ("redguard-scene.ron", "solid, two-sided"),
        ("yard.sweep.ron", "solid"),
    ] {
        let objects = open(&format!("../v2/{name}")).ask("mesh");
        assert!(objects.starts_with(&format!(
            "Yard: 1 face, {yard}\nGuide-noimp: 1 face, not solid"
        )));
    }
}

#[test]
fn a_recording_finds_each_kind_of_scene() {
    assert_eq!(
        open("recording-of-built-in.ron").ask("inputs"),
        "0..1 forward walk"
    );

    let width = |name| {
        let scenery = open(name).0.state().scenery();
        let corners = || {
            scenery
                .faces
                .iter()
                .flat_map(|face| &face.vertices)
                .map(|it| it.x)
        };
        corners().fold(f32::MIN, f32::max) - corners().fold(f32::MAX, f32::min)
    };
    let scale = width("recording-of-mesh.ron") / width("floor.obj");
    assert!((scale - 2.0).abs() < 1e-3, "{scale}");

    let mut recovered = open("work.autosave");
    assert!(recovered.0.is_modified() && recovered.0.name() == "walk.ron");
    assert_eq!(recovered.0.file(), Some(Path::new("/takes/walk.ron")));
    recovered
        .run("seek 3")
        .has("", &[("life", 80), ("player.z", 116)]);
}

#[test]
fn a_fairlight_scene_opens() {
    open("fairlight-scene.ron")
        .has(
            "",
            &[("room", 2), ("life", 80), ("frozen", 1), ("carry", 7)],
        )
        .has(
            "player",
            &[("x", 116), ("kind", 0xC0), ("weight", 18), ("sprite_h", 31)],
        )
        .has("actors[8]", &[("dir", 3), ("door_way", 8), ("drawn", 0)]);
}

#[test]
fn an_earthsiege_scene_opens() {
    let mut rig = open("earthsiege-scene.ron");
    rig.has(
        "actors[1]",
        &[
            ("position.z", 50),
            ("goal", 100),
            ("legs", 1),
            ("ramming", 1),
        ],
    )
    .has(
        "actors[1].profile",
        &[("top_speed", 200), ("motion_set", 1), ("weight", 2500)],
    )
    .has("actors[2]", &[("radius", 300)])
    // Ground objects are numbered first, so the ray meets the hill.
    .has("actors[3]", &[("radius", 10), ("object", 1)]);
    assert_eq!(
        rig.0.state().scenery().owners,
        ["depot (object 0)", "hill (object 1)", "the ground"]
    );
    rig.run("marker east")
        .has("player", &[("position.y", -3000)]);
}

#[test]
fn a_redguard_scene_opens() {
    let mut rig = open("redguard-scene.ron");
    rig.has(
        "",
        &[
            ("settings.auto_grab", 1),
            ("player.attr_health", 60),
            ("actors[3].attr_weight", 9),
        ],
    );
    let scenery = rig.0.state().scenery();
    for surface in ["sand", "wood", "tile"] {
        assert!(
            scenery.faces.iter().any(|face| face.surface == surface),
            "{surface}"
        );
    }
    for height in [-100.0, -200.0] {
        let terrain = scenery.faces.iter().filter(|face| face.terrain);
        assert!(
            terrain
                .flat_map(|face| &face.vertices)
                .any(|it| it.y == height),
            "{height}"
        );
    }
    assert!(
        rig.run("step 3")
            .ask("getflag rides")
            .starts_with("rides = 5 ")
    );
    rig.run("load 2").has("", &[("travel.world", 2)]);
}

#[test]
fn a_sweep_gives_the_rows_of_its_table() {
    let played = Sweep::open(&fixture("lane.sweep.ron")).unwrap().0.run(1);
    let mut loaded = Results::new(played.sweep().clone());
    loaded.load_table(&fixture("lane.csv")).unwrap();
    assert_eq!(Vec::from_iter(loaded.rows()), Vec::from_iter(played.rows()));
    let (stale, mut again) = (
        altered("lane.csv", "2,110,met", "2,110,missed"),
        Results::new(played.sweep().clone()),
    );
    again.load_table(stale.path()).unwrap();
    assert_eq!(Vec::from_iter(again.rows()), Vec::from_iter(played.rows()));
    // Five steps of 2 reach 120 from 110 to 118.
    let met = loaded.rows().filter(|(_, it)| it.grade == Grade::Met);
    assert_eq!(Vec::from_iter(met.map(|(run, _)| run)), [2, 3, 4, 5, 6]);

    let played = Sweep::open(&fixture("../v2/slab.sweep.ron"))
        .unwrap()
        .0
        .run(1);
    let mut loaded = Results::new(played.sweep().clone());
    loaded.load_table(&fixture("../v2/slab.csv")).unwrap();
    // The table keeps the words that it was written with.
    let rows = |results: &Results| {
        format!("{:?}", Vec::from_iter(results.rows())).replace(" (object 5)", "")
    };
    assert_eq!(rows(&loaded), rows(&played));

    // Two places, three steers and two frame rates; only the first place is near the spot.
    let area = Sweep::open(&fixture("area.sweep.ron")).unwrap().0.run(1);
    assert_eq!(area.summary(), "6 of 12 runs met the goal.");
}

fn compare_through(map: &Path) -> String {
    format!(
        "compare \"{}\" --map \"{}\"",
        fixture("port.csv").display(),
        map.display()
    )
}

#[test]
fn a_column_map_names_a_traces_columns_with_or_without_its_version() {
    let unversioned = altered("columns.map", "version 1", "");
    for map in [&fixture("columns.map"), unversioned.path()] {
        let answer = open("work.autosave").ask(&compare_through(map));
        assert!(
            answer.contains("matches in frames 0 to 3 (4 values compared)"),
            "{answer}"
        );
    }
}

#[test]
fn a_column_map_of_version_2_gives_scales_and_offsets() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2");
    let [trace, map] = ["port.csv", "columns.map"].map(|name| folder.join(name));
    let line = format!(
        "compare \"{}\" --map \"{}\"",
        trace.display(),
        map.display()
    );
    let answer = open("work.autosave").ask(&line);
    assert!(
        answer.contains("matches in frames 0 to 3 (4 values"),
        "{answer}"
    );

    let mislabelled = altered("columns.map", "player.z", "player.z/8");
    let refusal = open("work.autosave").refusal(&compare_through(mislabelled.path()));
    assert!(refusal.ends_with("needs `version 2`"), "{refusal}");
}

/// Whether all that `old` holds is in `new`, which may have more keys. Wording is free to change.
fn is_kept(old: &Json, new: &Json) -> bool {
    match (old, new) {
        (Json::Object(old), Json::Object(new)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| is_kept(old, new))),
        (Json::Array(old), Json::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_kept(old, new))
        }
        (Json::String(_), Json::String(_)) => true,
        _ => old == new,
    }
}

#[test]
fn probes_as_json_keep_their_keys() {
    let old = serde_json::from_slice(&fs::read(fixture("probes.json")).unwrap()).unwrap();
    let new = open("work.autosave")
        .run("seek 1")
        .ask("probes player --json");
    assert!(is_kept(&old, &new.parse().unwrap()), "{new}");
}

#[test]
fn a_later_version_is_refused_whatever_else_it_holds() {
    for (name, kind) in [
        ("redguard-scene.ron", "scene"),
        ("earthsiege-scene.ron", "scene"),
        ("fairlight-scene.ron", "scene"),
        ("recording.ron", "recording"),
        ("work.autosave", "recording"),
        ("lane.sweep.ron", "sweep"),
    ] {
        let later = altered(
            name,
            "version: 1,",
            "version: 3, novelty: Novel(with: [1.5]),",
        );
        let error = Session::open(later.path()).err().unwrap();
        assert_eq!(
            error.cause,
            format!(
                "this {kind} has format version 3, from a newer Stridescope; this one reads up to version 2"
            )
        );
        assert_eq!(error.place.unwrap().line, 3);

        let bare = Session::open(altered(name, "version: 1,", "").path())
            .err()
            .unwrap();
        assert_eq!(bare.cause, format!("a {kind} needs `version: 2`"));
    }

    let sweep = Arc::new(Sweep::open(&fixture("lane.sweep.ron")).unwrap().0);
    let later = altered("lane.csv", ",v1-", ",novelty,v3-");
    let error = Results::new(sweep).load_table(later.path()).unwrap_err();
    assert_eq!(
        error.cause,
        "this table has format version 3, from a newer Stridescope; this one reads up to version 2"
    );

    let later = altered("columns.map", "version 1", "version 3");
    let refusal = open("work.autosave").refusal(&compare_through(later.path()));
    assert!(
        refusal.contains(":1:1: this column map has format version 3, from a newer"),
        "{refusal}"
    );
}
