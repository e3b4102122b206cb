//! Scene files, whole and damaged.

use stridescope::engine::{FileError, SourceFile};
use stridescope::registry::built_in;
use stridescope::timeline::{self, Session};

use super::*;

fn open(text: &str) -> Result<Session, FileError> {
    timeline::open_source(&SourceFile::new("range.ron", text)).map(Session::new)
}

#[test]
fn the_manuals_example_does_what_it_says() {
    let manual = include_str!("../../../docs/earthsiege-scenes.md");
    let (_, example) = manual.split_once("```ron").unwrap();
    let mut rig = Rig::from_text(example.split_once("```").unwrap().0);
    let ys = rig
        .run("axis throttle -256")
        .follow("player.position.y", 60);
    assert!((3000..3488).contains(ys.iter().max().unwrap()), "{ys:?}");
}

#[test]
fn a_profile_builds_on_another_and_only_what_nobody_knows_is_a_stand_in() {
    let mut rig = scene(
        r#"profiles: [(name: "Mine", base: "colossus", weight: 7000, motion_set: "a")],
        hercs: [(profile: "MINE", position: (0, 0, 50), yaw: -1, legs: "light_damage", player: true)]"#,
    );
    rig.has(PLAYER, &[("position.z", 450), ("yaw", 65535), ("legs", 1)]);
    rig.has(
        "player.profile",
        &[("top_speed", 140), ("weight", 7000), ("motion_set", 0)],
    );
    let world = rig.0.state();
    let marked = ["top_speed", "weight", "radius"].map(|name| {
        world.is_stand_in(&Path::parse(&format!("player.profile.{name}"), world).unwrap())
    });
    assert_eq!(marked, [false, false, true]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let field = |rest: &str| format!(r#"fields: [(name: "f", {rest})]"#);
    let profile = |rest: &str| format!(r#"profiles: [(name: "p", base: "RAPTOR", {rest})]"#);
    let herc = |rest: &str| format!(r#"hercs: [(position: (0, 0, 0), {rest})]"#);
    let posts = "(position: (0, 0, 0), radius: 1),".repeat(257);
    for (members, complaint) in [
        (
            field("top: 1, cells: [[1, 2], [3]]"),
            "row 1 has 1 cells, but row 0 has 2",
        ),
        (field("cells: [[1]]"), "give either `top` or `heights`"),
        (
            field("heights: [1, 2], cells: [[1]]"),
            "has 2 entries, and needs 256",
        ),
        (
            field("top: 1, shift: 15, cells: [[1]]"),
            "shift 15 is out of range",
        ),
        (field("top: 1, cells: [[256]]"), "0 to 255"),
        (
            field(&format!("top: 1, cells: [{}]", "[1],".repeat(257))),
            "over the limit of 256",
        ),
        (
            r#"scenery: [(field: "hil", position: (0, 0, 0))]"#.into(),
            "there is no field `hil`",
        ),
        (profile(r#"motion_set: "F""#), "no motion set `F`"),
        (profile("wieght: 1"), "did you mean `weight`?"),
        (
            profile(&format!("sections: [{}]", "(0, 0, 0),".repeat(33))),
            "over the limit of 32",
        ),
        (
            r#"profiles: [(name: "Raptor", base: "PATRIOT")]"#.into(),
            "already a profile",
        ),
        (herc(r#"profile: "HERCULE""#), "did you mean `hercules`?"),
        (
            herc(r#"profile: "RAPTOR", legs: "gone""#),
            "no leg condition `gone`",
        ),
        (herc(r#"profile: "RAPTOR", yaw: 65536"#), "more than a turn"),
        (format!("hercs: [{SAMSON}, {SAMSON}]"), "both the player"),
        (format!("posts: [{posts}]"), "at most 256"),
        (
            "ray: (from: (0, 0, 0), to: (0, 1000001, 0))".into(),
            "out of range",
        ),
    ] {
        let error = open(&scene_text(&format!("\n{members}")))
            .err()
            .expect(&members);
        let message = error.to_string();
        assert!(
            message.starts_with("range.ron:2:") && message.contains(complaint),
            "{message}"
        );
    }
}

#[test]
fn a_scene_cut_short_is_refused() {
    let text = built_in("earthsiege").unwrap().text.trim_end();
    for length in (0..text.len()).step_by(97) {
        assert!(open(&text[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_scene_with_any_number_at_an_extreme_is_refused_or_runs() {
    let members = r#"seed: #,
        fields: [(name: "f", origin: (#, #), shift: 9, radius: #, top: #, cells: [[255, 1], [0, #]]),
            (name: "g", shift: #, top: 99, cells: [[]])],
        profiles: [(name: "p", base: "RAPTOR", top_speed: #, reverse_limit: #, run_threshold: #,
            run_exit_speed: #, acceleration: #, turn_limit: #, turn_acceleration: #, stand_height: #,
            radius: #, weight: #, pivot_height: #, lethal_amount: #, sections: [(#, #, #)])],
        ground: [(field: "g", position: (0, 0, 0))],
        scenery: [(field: "f", position: (#, #, #), pitch: #, roll: #, yaw: #)],
        hercs: [(profile: "p", position: (#, #, #), yaw: #, goal: #, steer: #),
            (profile: "p", position: (0, 0, 0), ramming: true)],
        posts: [(position: (#, #, #), radius: #)],
        ray: (from: (#, #, #), to: (#, 900, #), radius: #),
        markers: [(name: "m", position: (#, #, #))]"#;
    let (pieces, mut opened): (Vec<_>, _) = (members.split('#').collect(), 0);
    for place in 1..pieces.len() {
        for extreme in ["0", "-32768", "32767", "-2147483648", "2147483647", "1e99"] {
            let (before, after) = (pieces[..place].join("9"), pieces[place..].join("9"));
            if let Ok(session) = open(&scene_text(&format!("{before}{extreme}{after}"))) {
                assert!(!session.state().scenery().faces.is_empty());
                super::values::run_and_show(session.state().snapshot());
                opened += 1;
            }
        }
    }
    assert!(opened > 3 * pieces.len(), "{opened}");
}
