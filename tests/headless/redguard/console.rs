//! The original's console commands, and completion.

use stridescope::unstable::{complete, take_log};

use super::{ORIGIN, field};
use crate::rig::Rig;

fn village() -> Rig {
    let flags = r#"flags: [(name: "GateOpen", kind: Bool), (name: "GateCount", value: 7), (name: "Gold", value: 40)],"#;
    let actors = r#"actors: [
        (name: "far guard", like: "Cyrus", at: (300, -64, 400), attributes: {"master": 3, "group": 2}, script: "local rounds; rounds = rounds + 1"),
        (name: "near guard", like: "Cyrus", at: (0, -64, 200), script: "local rounds; rounds = rounds + 1; Wait(50)"),
    ],"#;
    field(flags, actors)
}

#[test]
fn each_way_of_selecting_finds_its_actor() {
    let mut rig = village();
    for (line, distance) in [
        ("object closest", "200"),
        ("o master 3", "500"),
        ("OBJECT Player", "0"),
        ("object search n?ar*", "200"),
        ("object \"Far Guard\"", "500"),
        ("object 3", "200"),
    ] {
        assert_eq!(rig.run(line).ask("pd"), distance, "{line}");
    }
    assert_eq!(rig.ask("object search *").lines().count(), 4);
    assert_eq!(
        rig.ask("playerdist"),
        "200",
        "several matches select nothing"
    );
}

#[test]
fn an_attribute_takes_decimal_hex_or_a_flag_and_is_a_recorded_edit() {
    let mut rig = village();
    for (line, value) in [
        ("attr_health = 90", 90),
        ("health 0x20", 32),
        ("attr_health=gold", 40),
    ] {
        assert_eq!(
            rig.run(&format!("object 2; object attr {line}"))
                .get("actors[2].attr_health"),
            value
        );
    }
    assert_eq!(rig.run("undo").ask("object attr health"), "32");
    assert!(rig.ask("object attr").contains("attr_forward_walk = 8"));
}

#[test]
fn what_the_original_misreads_is_an_error() {
    let mut rig = village();
    for (line, complaint) in [
        (
            "object attr health = glod",
            "neither a number nor a flag; did you mean `Gold`?",
        ),
        ("object attr health = %101", "not a whole number"),
        ("object attr health = 12ab", "not a whole number"),
        ("object attr health = 256", "out of range"),
        ("object attr helth = 1", "did you mean `attr_health`?"),
        ("object cord", "did you mean `coord`?"),
        ("setflag gold,1,0", "corrupts"),
        ("getflag silver", "no flag matches"),
        ("gmm 5", "no marker 5"),
        ("gm 1", "has saved no pose"),
        ("load", "usage: load"),
        ("load 9", "no world 9"),
        ("script disable nobody", "no actor has the script"),
        ("show wrold", "did you mean `world`?"),
        ("item add,1", "not simulated"),
    ] {
        let message = rig.refusal(line);
        assert!(message.contains(complaint), "{line}: {message}");
    }
}

#[test]
fn a_star_ends_a_pattern_and_spare_question_marks_match() {
    let mut rig = village();
    for (pattern, matches) in [("gate*", 2), ("g*zzz", 3), ("gold??", 1), ("g?teopen", 1)] {
        assert_eq!(
            rig.ask(&format!("gf {pattern}")).lines().count(),
            matches,
            "{pattern}"
        );
    }
    rig.run("sf gate*,5; setflag gold,-1,1");
    let flags = [
        ("[0].value", 5),
        ("[1].value", 5),
        ("[1].latched", 0),
        ("[2].value", -1),
        ("[2].latched", 1),
    ];
    for (path, value) in flags {
        assert_eq!(rig.get(&format!("flags{path}")), value, "{path}");
    }
}

#[test]
fn a_semicolon_ends_the_input() {
    let mut rig = village();
    rig.ask("setflag gold,3; setflag gold,4");
    assert_eq!(rig.get("flags[2].value"), 3);
}

#[test]
fn markers_save_and_restore_the_pose() {
    let mut rig = village();
    rig.run("set player.heading 300; sm 4; object closest; object goto");
    rig.has("player.position", &[("z", ORIGIN + 200 * 256)]);
    rig.run("set player.heading 0; gm 4").has(
        "player",
        &[
            ("position.z", ORIGIN),
            ("previous_position.z", ORIGIN),
            ("heading", 300),
        ],
    );
    rig.run("set player.position.x 0; gmm 0")
        .has("player", &[("position.x", ORIGIN), ("heading", 300)]);
    rig.run("load 1,0,2560").has("player", &[("heading", 512)]);
}

#[test]
fn a_disabled_script_stops_until_it_is_cleared() {
    let mut rig = village();
    rig.run("sc disable far guard; step 3").has(
        "",
        &[
            ("actors[2].script.locals[0]", 0),
            ("actors[3].script.locals[0]", 1),
        ],
    );
    assert_eq!(
        rig.run("script disable; step 2; object 2")
            .ask("object locals"),
        "rounds = 2"
    );
    assert!(
        rig.run("object 3")
            .ask("object script")
            .contains("task Wait")
    );
}

#[test]
fn reports_give_the_actors_numbers() {
    let mut rig = village();
    assert!(
        rig.ask("object coord")
            .contains("(16384, -64, 16384) map units, (4194304, -16384, 4194304)")
    );
    assert!(rig.ask("object size").starts_with("total (48, 128, 49)"));
    assert!(rig.ask("object anim").contains("animation.group = 0 idle"));
    assert_eq!(rig.ask("show group 2"), "actors[2] far guard");
    assert!(rig.ask("sh objects").starts_with("4 actors"));
    for command in ["object", "show"] {
        for line in rig
            .ask(command)
            .lines()
            .filter(|line| !line.contains(char::is_uppercase) && !line.contains(" die "))
        {
            rig.ask(
                &line
                    .split_whitespace()
                    .take(2)
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
    }
    assert_eq!(
        rig.run("object 3; object die").get("actors[3].attr_health"),
        0
    );
}

#[test]
fn a_cheat_toggles_its_low_bit_or_stores_a_value() {
    let mut rig = village();
    for (line, value) in [
        ("drevil", 1),
        ("DrEvil", 0),
        ("drevil = 6", 6),
        ("drevil", 1),
        ("drevil=-3", -3),
        ("typed drevil", 0),
    ] {
        assert_eq!(rig.run(line).get("cheats.drevil"), value, "{line}");
    }
    assert!(rig.run("task").ask("oracle").contains("task = 0"));
}

#[test]
fn the_cheats_that_affect_movement_do() {
    let lifted = "set player.position.y -256000";
    assert_eq!(
        village()
            .run(&format!("magiccarpet; {lifted}; step 9"))
            .get("player.position.y"),
        -256_000
    );
    assert_eq!(
        village()
            .run(&format!("drevil; {lifted}; step 40"))
            .get("player.attr_health"),
        100
    );
    assert_eq!(
        village()
            .run(&format!("{lifted}; step 40"))
            .get("player.attr_health"),
        0
    );
    assert_eq!(
        village()
            .run("yeahbaby; set cheats.fly_vertical -1; step 3")
            .get("player.position.y"),
        -64 * 256 - 3 * 4096
    );
    assert_eq!(
        village()
            .run("drno; step 3")
            .get("actors[2].script.locals[0]"),
        0
    );
}

#[test]
fn logging_gives_a_line_for_each_update() {
    let mut rig = village();
    rig.run("logplayer console; object 3; object monitor; ml console; hold forward; step 2");
    let log = take_log(&mut rig.0);
    assert_eq!(log.len(), 4);
    assert!(
        log[0].starts_with("1: Player (16384, -64, 16389)-(0, 0, 0)"),
        "{log:?}"
    );
    assert!(
        log[3].starts_with("2: near guard (16384, -64, 16584)"),
        "{log:?}"
    );
    assert!(take_log(&mut rig.run("pl off; ml console; step").0).is_empty());
}

#[test]
fn tab_completes_commands_paths_and_names() {
    let rig = Rig::open("course");
    for (line, completed) in [
        ("getmap", "getmapmarker "),
        ("get pla", "get player."),
        ("set player.POSI", "set player.position."),
        ("get act", "get actors["),
        (
            "get actors[3].attr_forward_s",
            "get actors[3].attr_forward_speed ",
        ),
        ("eval 1+player.head", "eval 1+player.heading "),
        ("o attr jump_h", "o attr attr_jump_height "),
        ("hold forward ju", "hold forward jump "),
        ("marker too", "marker too-tall "),
        ("force run_b", "force run_backward "),
        ("get nonsense.é", "get nonsense.é"),
    ] {
        assert_eq!(complete(&rig.0, line).line, completed);
    }
    let several = complete(&rig.0, "get player.attr_forw");
    assert_eq!(several.line, "get player.attr_forward_");
    assert_eq!(several.choices, ["attr_forward_speed", "attr_forward_walk"]);
}
