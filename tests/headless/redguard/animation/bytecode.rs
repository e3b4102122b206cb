//! Formulas, conditions, jumps, flags, properties and objects.

use stridescope::engine::EventKind;

use super::super::ORIGIN;
use super::{
    IT, N, PLAYBACK, assert_says, cast, events, figure, prop, script, scripted, set, staged,
};

#[track_caller]
fn assert_counts(text: &str, expected: &[i64]) {
    assert_eq!(scripted(text).follow(N, expected.len()), expected, "{text}");
}

#[test]
fn a_formula_runs_left_to_right_wraps_and_divides_unsigned() {
    for (formula, value) in [
        ("2 + 3 * 4", 20),
        ("2 - 5 * -3", 9),
        ("-2 / 2", 0x7fff_ffff),
        ("7 / -1", 0),
        ("-8 >> 1", -4),
        ("3 << 31", -0x8000_0000),
        ("0x7fffffff + 1", -0x8000_0000),
        ("12 & 10 | 1 ^ 3", 10),
        ("attr_health + anim_run", 3 + 18),
    ] {
        assert_counts(&format!("n = {formula}"), &[value]);
    }
}

#[test]
fn comparisons_are_signed() {
    let signs = [
        ("==", 0b010),
        ("!=", 0b101),
        ("<", 0b100),
        (">", 0b001),
        ("<=", 0b110),
        (">=", 0b011),
    ];
    for (sign, holds) in signs {
        let tests = [(-1, 4), (0, 2), (1, 1)]
            .map(|(left, bit)| format!("if {left} {sign} 0 {{ n = n | {bit} }}"));
        assert_counts(&tests.concat(), &[holds]);
    }
}

#[test]
fn conditions_fold_left_to_right_and_evaluate_every_side() {
    assert_counts("if 1 or 1 and 0 { n = 1 } else { n = 2 }", &[2]);
    assert_counts("if 0 and 0 or 1 { n = 1 } else { n = 2 }", &[1]);
    assert_counts("if 0 and ++n { }", &[1, 2]);
    assert_counts("if -2 == --n { n = 9 }", &[-1, 9]);
}

#[test]
fn an_end_a_yield_and_a_return_each_choose_where_to_go_on() {
    assert_counts("n = n + 1; yield; n = n + 10", &[1, 11, 12]);
    assert_counts("n = n + 1; there: n = n + 10; end there", &[11, 21]);
    assert_counts("n = n + 1; return; n = 99", &[1, 2]);
    assert_counts("while n < 3 { n = n + 1 }; n = n * 10", &[30]);
}

#[test]
fn there_is_one_return_address_and_a_return_keeps_it() {
    // The second return goes back into the outer routine, and not to its caller.
    let text = "gosub outer; n = 99; end
        outer: gosub inner; n = n + 1; if n == 1 { return }; end
        inner: return";
    assert_counts(text, &[2]);
}

#[test]
fn the_return_state_picks_a_branch_and_a_gosub_behind_it_saves_it() {
    for (state, n) in [(3, 1), (4, 0)] {
        let mut rig =
            scripted("on_return_state 3 gosub there; end; there: n = 1; Me.script_rv = 7; return");
        set(&mut rig, &format!("script.return_state {state}")).run("step");
        rig.has("", &[(N, n)])
            .has(IT, &[("script.return_state", state)]);
    }
}

#[test]
fn setting_a_flag_latches_it_and_changes_its_value_by_its_kind() {
    for (kind, start, values) in [
        ("Bool", 0, [1, 1, 0]),
        ("FlipFlop", 0, [1, 0, 1]),
        ("Counter", 2, [1, 0, 0]),
        ("Number", 2, [2, 2, 2]),
    ] {
        let flags = format!(r#"flags: [(name: "f", kind: {kind}, value: {start})],"#);
        let text = "SetGlobalFlag(&f); yield; SetGlobalFlag(&f); n = TestGlobalFlag(&f); yield
            ResetGlobalFlag(&f); n = n * 2 + TestGlobalFlag(&f); SetGlobalFlag(&f)";
        let mut rig = staged(&flags, &prop(text, ""), "");
        assert_eq!(rig.follow("flags[0].value", 3), values, "{kind}");
        rig.has("", &[(N, 2)]);
    }
}

#[test]
fn a_property_is_a_raw_field_that_is_cut_to_its_width() {
    for (property, written, read) in [
        ("torch_timer", -1, 255),
        ("panic_group", 0x1_ffff, -1),
        ("angle.vy", 5000, 5000),
        ("last_collide", 0x1ff, 255),
        ("hide", 256, 0),
        ("anim.halt_flag", 257, 1),
        ("anim.stop_flag", 512, 0),
    ] {
        let text = format!("Me.{property} = {written}; n = Me.{property}");
        assert_eq!(
            cast(&figure("", &script(&text))).run("step").get(N),
            read,
            "{property}"
        );
    }
    assert_counts(
        "Me.anchor--; Me.anchor--; Me.anchor++; n = Me.anchor; anchor 7",
        &[255, 6],
    );
}

#[test]
fn only_a_rewind_byte_of_one_reverses_playback() {
    for (byte, reversed) in [(1, 1), (2, 0), (257, 1)] {
        let mut rig = cast(&figure(
            "",
            &script(&format!("Me.anim.rewind_flag = {byte}")),
        ));
        rig.run("step").has(PLAYBACK, &[("reversed", reversed)]);
    }
}

#[test]
fn the_playback_properties_of_an_actor_with_no_animation_read_zero() {
    assert_counts(
        "Me.anim.frame = 4; n = Me.anim.current + Me.anim.frame + 5",
        &[5],
    );
}

#[test]
fn an_object_is_the_player_the_first_actor_of_a_name_or_a_reference() {
    let twins = r#"(name: "twin", at: (1, 0, 0)), (name: "twin", at: (2, 0, 0)),"#;
    for (text, x) in [
        ("n = Player.pos.vx", 0),
        (r#"n = "TWIN".pos.vx"#, 1),
        (r#"n = "twin".address; n = n.pos.vx"#, 1),
    ] {
        cast(&(prop(text, "") + twins))
            .run("step")
            .has("", &[(N, ORIGIN + x * 256)]);
    }
}

#[test]
fn the_parameters_of_an_object_call_are_the_receiver_s() {
    let mut rig = cast(&(prop("", r#"name: "it""#) + &prop(r#"n = 1; "it".SetAiMode(n)"#, "")));
    set(&mut rig, "script.locals[0] 8")
        .run("step")
        .has(IT, &[("script.ai_mode", 8)]);
}

#[test]
fn a_hook_s_parameters_name_objects_by_the_strings_of_the_actor_before() {
    let hooked = r#"(hook: "SetAiMode(\"a\".angle.vy)"),"#;
    let named =
        r#"(name: "a", at: (900, 0, 0), heading: 1), (name: "b", at: (900, 0, 0), heading: 2),"#;
    let before = r#"(script: "local n = 0; n = \"b\".angle.vy"),"#;
    cast(&[hooked, named, before].concat())
        .run("step")
        .has(IT, &[("script.ai_mode", 2)]);
    let mut rig = cast(&[hooked, named, "(),", before].concat());
    assert_says(
        rig.run("step"),
        EventKind::Hazard,
        "an object's name is missing",
    );
}

#[test]
fn a_fault_names_its_cause_and_line_and_parks_only_that_script() {
    for (statement, cause) in [
        ("Sound(1, 2, 3)", "Sound is not modelled (line 2)"),
        ("multitask Player.RTX(1)", "RTX is not modelled (line 2)"),
        (
            "while 1 { }",
            "it ran 10000 statements without yielding (line 2)",
        ),
        ("n = 1 / 0", "a formula divides by zero (line 2)"),
        (
            "sRotateByAxis(1, 1, 0)",
            "sRotateByAxis divides 256 by 0, which crashes the original (line 2)",
        ),
        (
            "MoveToMarker(7, 1)",
            "MoveToMarker names a marker that there is not (line 2)",
        ),
        ("n = Camera.pos.vx", "the camera is not modelled (line 2)"),
        (r#""nobody".Jump()"#, "no actor is named `nobody` (line 2)"),
    ] {
        let faulty = figure(
            "",
            &script(&format!(
                "multitask Wait(99); n = n + 1\n{statement}; n = 50"
            )),
        );
        let mut rig = cast(&(faulty + &prop("n = n + 1", "")));
        let hazards = events(rig.run("hold forward; step"), EventKind::Hazard);
        assert_eq!(hazards, [format!("the script of it is parked: {cause}")]);
        assert!(!rig.run("step 2").raised(EventKind::Hazard));
        rig.has(
            "",
            &[
                (N, 1),
                ("actors[3].script.locals[0]", 3),
                ("actors[3].script.parked", 0),
            ],
        );
        rig.has(
            IT,
            &[
                ("script.parked", 1),
                ("script.tasks[0].active", 0),
                ("animation.real_frame", 3),
            ],
        );
        assert!(rig.get("player.position.z") > ORIGIN);
    }
}

#[test]
fn a_task_that_faults_later_names_its_line_too() {
    let mut rig = scripted("n = 4\nmultitask sMoveByAxis(0, 1, n)\nn = 0");
    assert_says(
        rig.run("step 2"),
        EventKind::Hazard,
        "divides 256 by 0, which crashes the original (line 2)",
    );
}

#[test]
fn the_budget_is_ten_thousand_statements_an_invocation() {
    // Each round is a test and a jump, and the last test and the end make two more.
    for (rounds, parked) in [(4999, 0), (5000, 1)] {
        let mut rig = scripted(&format!("while ++n <= {rounds} {{ }}"));
        rig.run("step").has(IT, &[("script.parked", parked)]);
    }
}
