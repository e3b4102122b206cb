//! The natives that move and turn platforms.

use stridescope::engine::EventKind;

use super::super::ORIGIN;
use super::{IT, assert_says, cast, prop, scripted, set};

/// Where the actor starts, 600 units right of the player.
const X: i64 = ORIGIN + 600 * 256;

/// Asserts a field's change after each update of a call, and that the call is then over.
#[track_caller]
fn assert_course(state: &str, call: &str, field: &str, expected: &[i64]) {
    let mut rig = cast(&prop(
        &format!("{call}; DisableScript()"),
        "locations: [(0, 40, 0)]",
    ));
    let path = format!("{IT}.{field}");
    let start = if field.starts_with("position") {
        rig.get(&path)
    } else {
        0
    };
    let course = set(&mut rig, state).follow(&path, expected.len());
    assert_eq!(
        course.iter().map(|value| value - start).collect::<Vec<_>>(),
        expected,
        "{call}"
    );
    let last = rig.0.frame();
    assert_eq!(rig.get("actors[2].script.disabled"), 1, "{call} goes on");
    assert_eq!(
        rig.run(&format!("seek {}", last - 1))
            .get("actors[2].script.disabled"),
        0,
        "{call} ends early"
    );
}

#[test]
fn a_move_by_axis_steps_in_whole_units_and_snaps_to_its_target() {
    assert_course(
        "",
        "MoveByAxis(1, 2560, 4)",
        "position.y",
        &[512, 1024, 1536, 2560],
    );
    assert_course(
        "",
        "MoveByAxis(1, -2560, 4)",
        "position.y",
        &[-768, -1536, -2304, -2560],
    );
    assert_course("", "MoveByAxis(7, 255, 3)", "position.z", &[0, 0, 255]);
    assert_course("", "MoveByAxis(0, 256, 0)", "position.x", &[0, 0]);
    // A target of exactly zero reads as none, and is worked out again from the new position.
    assert_course(
        "position.y 768",
        "MoveByAxis(1, -768, 3)",
        "position.y",
        &[512, 256, -256],
    );
}

#[test]
fn the_elapsed_movers_interpolate_from_their_origin() {
    assert_course(
        "",
        "sMoveByAxis(0, 1000, 4)",
        "position.x",
        &[0, 250, 500, 1000],
    );
    assert_course(
        "",
        "sRotateByAxis(1, -10, 4)",
        "heading",
        &[0, 2046, 2043, 2038],
    );
    assert_course(
        "heading 2000",
        "sRotateToAxis(1, 42, 4)",
        "heading",
        &[2000, 2030, 12, 42],
    );
    // A difference of 1114 becomes -90, which heads for the wrong angle until the snap.
    assert_course(
        "",
        "sRotateToAxis(1, 1114, 4)",
        "heading",
        &[0, 2018, 1988, 1114],
    );
    assert_says(
        scripted("sRotateToAxis(1, 5, 1)").run("step"),
        EventKind::Hazard,
        "by 0",
    );
}

#[test]
fn on_a_fourth_axis_the_elapsed_movers_do_nothing_but_take_their_time() {
    assert_course("", "sMoveByAxis(3, 1000, 4)", "position.z", &[0; 4]);
    assert_course("", "sRotateByAxis(-1, 100, 4)", "roll", &[0; 4]);
    assert_course("", "sRotateToAxis(3, 100, 4)", "roll", &[0; 4]);
}

#[test]
fn moves_in_the_actor_s_own_axes_leave_out_their_last_step() {
    let turned = |call: &str| format!("SetRotation(0, 512, 0); {call}");
    assert_course(
        "",
        &turned("MoveAlongAxis(0, 768, 3)"),
        "position.z",
        &[-256, -512, -512],
    );
    assert_course(
        "",
        &turned("MoveObjectAxis(0, 768, 3)"),
        "position.z",
        &[256, 512, 512],
    );
    assert_course(
        "",
        &turned("MoveObjectAxis(2, 768, 3)"),
        "position.x",
        &[-256, -512, -512],
    );
    assert_course(
        "",
        "MoveAlongAxis(3, 900, 3)",
        "position.z",
        &[256, 512, 768],
    );
    assert_course("", "MoveObjectAxis(3, 900, 3)", "position.z", &[0, 0, 0]);
    assert_course(
        "",
        "sMoveAlongAxis(1, 900, 3)",
        "position.y",
        &[300, 600, 900],
    );
}

#[test]
fn the_three_axis_movers_add_on_every_call() {
    assert_course("", "Move(0, 7, 0, 3)", "position.y", &[7, 14, 21]);
    assert_course("", "sMove(0, -10, 0, 3)", "position.y", &[-4, -8, -12]);
    assert_course("", "Rotate(0, -10, 0, 4)", "heading", &[0, -2, -7, -14]);
    assert_course("", "sRotate(8, 0, 0, 4)", "pitch", &[0, 2, 6, 12]);
}

#[test]
fn a_rotation_creeps_until_its_target_is_within_one_step() {
    assert_course("", "RotateByAxis(1, 10, 4)", "heading", &[2, 5, 7, 10, 10]);
    assert_course("", "RotateByAxis(9, -300, 3)", "roll", &[1948, 1848, 1748]);
    assert_course(
        "heading 2000",
        "RotateToAxis(1, 2090, 3)",
        "heading",
        &[2030, 12, 42],
    );
    assert_course("", "RotateToAxis(1, 1024, 2)", "heading", &[512, 1024]);
    assert_course("", "RotateToAxis(1, 1026, 2)", "heading", &[1537, 1026]);
    assert_course("", "RotateToAxis(1, 5, 0)", "heading", &[0, 0]);
}

#[test]
fn a_rotation_too_slow_for_one_256th_takes_the_ticks_for_its_step() {
    assert_course("", "RotateToAxis(1, -2, 9999)", "heading", &[2047, 2046]);
    let mut rig = scripted("RotateByAxis(1, -2, 9999)");
    rig.run("step 255")
        .has(IT, &[("heading", 0)])
        .run("step")
        .has(IT, &[("heading", 1)]);
}

#[test]
fn a_move_to_a_location_shares_out_what_is_left() {
    assert_course(
        "",
        "MoveToLocation(1, 3)",
        "position.y",
        &[2560, 5120, 7680, 10240, 10240],
    );
    assert_course(
        "",
        "WanderToLocation(1, 3)",
        "position.y",
        &[3413, 6826, 10239, 10240],
    );
}

#[test]
fn a_location_outside_the_table_is_home_and_the_one_just_past_it_a_hazard() {
    for (index, y, is_hazard) in [
        (1, 10240, false),
        (0, 0, false),
        (-1, 0, false),
        (2, 0, true),
        (3, 0, false),
    ] {
        let mut rig = cast(&prop(
            &format!("SetLocation({index})"),
            "locations: [(0, 40, 0)]",
        ));
        set(&mut rig, "position.y 5")
            .run("step")
            .has(IT, &[("position.y", y), ("previous_position.y", y)]);
        assert_eq!(rig.raised(EventKind::Hazard), is_hazard, "{index}");
    }
}

#[test]
fn a_move_to_a_marker_covers_an_equal_share_in_each_update() {
    let third = -200 * 256;
    assert_course(
        "position.y -16384",
        "MoveToMarker(0, 4)",
        "position.x",
        &[third, 2 * third, 3 * third, 3 * third],
    );
}

#[test]
fn facing_the_player_shares_out_the_gap_the_short_way() {
    // He is to the actor's left, at heading 512.
    assert_course("", "FacePlayer(4)", "heading", &[128, 256, 384, 512]);
    assert_course("heading 912", "FacePlayer(2)", "heading", &[712, 512]);
    assert_course("heading 510", "FacePlayer(9)", "heading", &[510, 510]);
}

#[test]
fn an_attached_actor_faces_the_player_from_its_offset() {
    // Its offset is 600 units along X, which leaves the player ahead and to the right of it.
    let mut rig = cast(
        &(prop("call FacePlayer(1)", r#"attributes: {"slave": 1}"#)
            + r#"(attributes: {"master": 1}),"#),
    );
    set(&mut rig, &format!("/player.position.x {X}"))
        .run("step")
        .has(IT, &[("heading", 2048 - 256)]);
}

#[test]
fn only_set_rotation_masks_and_the_resets_take_flags() {
    for (text, pitch, heading) in [
        ("SetRotation(-1, 2050, 0)", 2047, 2),
        ("ReloadRotation()", 3000, 4000),
        ("ResetRotation(0, 9, 0)", 3000, 0),
    ] {
        let mut rig = scripted(text);
        set(&mut rig, "pitch 3000, heading 4000").run("step");
        rig.has(
            IT,
            &[
                ("pitch", pitch),
                ("heading", heading),
                ("previous_angles.heading", heading),
            ],
        );
    }
    let mut rig = scripted("SetPosition(1, 2, 3); ResetPosition(5, 0, 0)");
    rig.run("step").has(
        IT,
        &[
            ("position.x", X),
            ("position.y", 2),
            ("previous_position.x", X),
        ],
    );
}

#[test]
fn turn_to_angle_ends_at_its_heading() {
    let mut rig = scripted("TurnToAngle(100); DisableScript()");
    set(&mut rig, "attr_turn_speed 32")
        .run("step")
        .has(IT, &[("heading", 32)]);
    rig.run("step 5")
        .has(IT, &[("heading", 100), ("script.disabled", 1)]);
}
