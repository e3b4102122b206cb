//! What scene files build, and how they are refused.

use stridescope::engine::{ActorId, SourceFile};
use stridescope::timeline;

use super::{ORIGIN, field, field_text};

fn refusal(scene: &str, world: &str) -> String {
    let source = SourceFile::new("test", &field_text(scene, world));
    timeline::open_source(&source).err().unwrap().to_string()
}

#[test]
fn the_player_settles_with_his_feet_two_units_above_the_ground() {
    let place = [("x", ORIGIN), ("y", -(62 + 2) * 256), ("z", ORIGIN)];
    field("", "").has("player.position", &place);
}

#[test]
fn settings_and_attributes_are_named_in_any_case_and_with_or_without_their_prefix() {
    let scene = r#"settings: {"Turn_Speed": 5}, player: (attributes: {"FORWARD_SPEED": 7, "attr_weight": 9}),"#;
    let fields = [
        ("attr_forward_speed", 7),
        ("attr_weight", 9),
        ("attr_forward_walk", 8),
    ];
    field(scene, "")
        .has("settings", &[("turn_speed", 5)])
        .has("player", &fields);
}

#[test]
fn every_solid_can_be_stood_on_at_the_height_it_was_given() {
    for (part, top) in [
        ("Block(size: (100, 30, 100))", 30),
        ("Ramp(size: (100, 40, 200))", 20),
        ("Stairs(steps: 3, size: (100, 10, 80))", 20),
        ("Cylinder(radius: 50, height: 24)", 24),
        ("Face([(-50, -12, -50), (50, -12, -50), (0, -12, 50)])", 12),
    ] {
        let mut rig = field("", &format!("statics: [(name: \"it\", model: [{part}])],"));
        assert_eq!(
            rig.run("step 2").get("player.position.y"),
            -(64 + top) * 256,
            "{part}"
        );
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    for (scene, world, expected) in [
        (
            r#"settings: {"turn_sped": 1},"#,
            "",
            "test:1:62: there is no setting `turn_sped`; did you mean `turn_speed`?",
        ),
        (
            "",
            r#"actors: [(name: "a", like: "Cyros")],"#,
            "test:5:44: no definition before this one is named `Cyros`; did you mean `Cyrus`?",
        ),
        (
            "",
            r#"actors: [(attributes: {"wieght": 1})],"#,
            "did you mean `attr_weight`?",
        ),
        (
            "",
            r#"statics: [(name: "a", model: [Block(size: (1, 0, 1))])],"#,
            "test:5:34: every size must be above 0",
        ),
        (
            "",
            r#"statics: [(name: "a", model: [])],"#,
            "`a` needs a `model`",
        ),
        (
            "",
            r#"statics: [(name: "a", at: (0, 99999, 0), model: [Block(size: (1, 1, 1))])],"#,
            "99999 is out of range",
        ),
        (
            r#"models: {"a": [Use("a")]},"#,
            r#"statics: [(name: "b", model: [Use("a")])],"#,
            "at most 8 deep",
        ),
        (
            "",
            "actors: [(script: \"Wait(1)\n  Wiat(2)\")],",
            "test:6:3: ",
        ),
        (
            "",
            r#"actors: [(like: "Cyrus", animation: "group idle; shwo 1")],"#,
            "test:5:66: unknown animation command `shwo`",
        ),
    ] {
        let message = refusal(scene, world);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_few_lines_cannot_multiply_any_part_into_a_huge_model() {
    for (part, copies) in [
        ("Block(size: (1, 1, 1))", 150),
        ("Cylinder(radius: 1, height: 1)", 150),
        ("Face([(0, 0, 0), (1, 0, 0), (0, 0, 1)])", 150),
        ("Stairs(steps: 0, size: (1, 1, 1))", 150),
        ("Stairs(steps: 255, size: (1, 1, 1))", 9),
    ] {
        let [row, rows] = [part, r#"Use("row")"#].map(|part| vec![part; copies].join(","));
        let message = refusal(
            &format!(r#"models: {{"row": [{row}]}},"#),
            &format!(r#"statics: [(name: "it", model: [{rows}])],"#),
        );
        assert!(message.contains("at most 20000 parts"), "{part}: {message}");
    }
}

#[test]
fn only_actors_that_are_asleep_or_far_off_in_a_crowd_are_drawn_as_a_line() {
    let person = |z: i32| format!(r#"(like: "Cyrus", at: (0, -64, {z})),"#);
    for (others, expected) in [(0, [false, false, true]), (40, [false, true, true])] {
        let actors = [1000, 1100, 6000].map(person).concat() + &person(-1500).repeat(others);
        let rig = field("", &format!("actors: [{actors}],"));
        let is_line = |id| rig.0.state().actor_view(ActorId(id)).unwrap().parts.len() == 1;
        assert_eq!([2, 3, 4].map(is_line), expected, "with {others} others");
    }
}
