//! A scene's digest covers all that can affect a replay, and nothing else.

use std::fs;

use stridescope::timeline::Session;

const REDGUARD: &str = r#"(format: "scene", version: 1, engine: "redguard", about: "A room.", flags: [(name: "open", kind: Bool)],
    worlds: [
        (
            terrain: (from: (-1024, -1024), to: (1024, 1024), surfaces: {9: "sand"},
                features: [Material(from: (256, 256), to: (512, 512), image: 9)]),
            statics: [(name: "mat", at: (0, 0, 400), model: [Surface("wood"), Block(size: (400, 4, 400))])],
            actors: [(name: "guard", like: "Cyrus", at: (700, -64, 0), locations: [(5, 0, 0)],
                animation: "group misc0\n show fidget 0..3; end", script: "Wait(30) # rest")],
            markers: [(name: "start", at: (0, -64, 0)), (name: "far", at: (600, -64, 600))],
        ),
        (number: 2, statics: [(name: "deck", model: [Block(size: (90, 4, 90))])], markers: [(name: "in", at: (0, -64, 0))]),
    ])"#;

/// Whether a recording that was saved on a scene notices a replacement in its text.
fn notices(scene: &str, from: &str, to: &str) -> bool {
    assert!(scene.contains(from), "{from}");
    let folder = tempfile::tempdir().unwrap();
    let [path, take] = ["scene.ron", "take.ron"].map(|name| folder.path().join(name));
    fs::write(&path, scene).unwrap();
    Session::open(&path).unwrap().save(&take).unwrap();
    fs::write(&path, scene.replace(from, to)).unwrap();
    Session::open(&take).unwrap().timeline().scene_has_changed()
}

#[test]
fn whatever_an_update_can_read_is_covered() {
    for (from, to) in [
        (r#"Surface("wood")"#, r#"Surface("lava")"#),
        (r#"Surface("wood")"#, r#"Surface("wood"), Intangible"#),
        (r#"Surface("wood")"#, r#"Surface("wood"), Radius(900)"#),
        (r#"name: "mat","#, r#"name: "mat", candidate_type: 7,"#),
        (r#"9: "sand""#, r#"9: "lava""#),
        ("image: 9", "image: 8"),
        ("Wait(30)", "Wait(31)"),
        ("0..3", "0..4"),
        ("[(5, 0, 0)]", "[(6, 0, 0)]"),
        ("(600, -64, 600)", "(600, -64, 601)"),
        ("(90, 4, 90)", "(90, 5, 90)"),
        ("kind: Bool", "kind: Counter"),
    ] {
        assert!(notices(REDGUARD, from, to), "{to}");
    }
    let earthsiege = include_str!("../fixtures/v1/earthsiege-scene.ron");
    for (from, to) in [
        ("radius: 1900", "radius: 1800"),
        ("yaw: 32768", "yaw: 100"),
        ("(0, 100, 1200)", "(0, 100, 1300)"),
    ] {
        assert!(notices(earthsiege, from, to), "{to}");
    }
}

#[test]
fn words_and_layout_are_not() {
    for (from, to) in [
        ("A room.", "A hall."),
        ("# rest", "# idle"),
        ("\"mat\"", "\"rug\""),
        ("worlds: [", "// Two.\nworlds:\n["),
    ] {
        assert!(!notices(REDGUARD, from, to), "{to}");
    }
}
