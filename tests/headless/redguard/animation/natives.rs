//! The natives that store or answer, Jump and BounceObject.

use stridescope::engine::EventKind;

use super::super::ORIGIN;
use super::{ENDLESS, IT, N, cast, figure, prop, script, scripted, set};

#[track_caller]
fn assert_answers(call: &str, cases: &[(&str, i64)]) {
    for &(state, answer) in cases {
        let mut rig = scripted(&format!("n = {call}"));
        assert_eq!(
            set(&mut rig, state).run("step").get(N),
            answer,
            "{call} with {state}"
        );
    }
}

#[test]
fn the_state_queries_hold_over_their_ranges() {
    for (native, field, first, last) in [
        ("IsInWater", "surface", 1, 4),
        ("IsInLava", "surface", 5, 5),
        ("IsInDeepWater", "surface", 2, 2),
        ("IsInDeepWater", "surface", 4, 4),
        ("IsOnEdge", "living_state", 10, 19),
        ("IsBouncing", "living_state", 27, 32),
        ("IsInAir", "living_state", 27, 29),
        ("IsDead", "lifecycle", 8, 8),
    ] {
        for (value, answer) in [(first - 1, 0), (first, 1), (last, 1), (last + 1, 0)] {
            assert_answers(
                &format!("{native}()"),
                &[(&format!("{field} {value}"), answer)],
            );
        }
    }
    assert_answers(
        "IsInAir()",
        &[("sliding 1", 1), ("falling 1", 1), ("queued 1", 1)],
    );
}

#[test]
fn distances_to_the_player_are_summed_or_straight() {
    let beside = format!(
        "position.x {}, position.y -16384, position.z {}",
        ORIGIN + 3,
        ORIGIN - 4
    );
    assert_answers(
        "PlayerDistance()",
        &[(&beside, 7), ("/cheats.neversaydie 2", 9_999_999)],
    );
    assert_answers("AcuratePlayerDistance()", &[(&beside, 5)]);
    assert_answers(
        "DistanceFromStart(1)",
        &[("position.y 1", -1), ("position.y -511", 1)],
    );
    assert_answers("DistanceFromStart(3)", &[("position.z 0", 0)]);
    assert_answers(
        "PlayerFacing(2000, 10)",
        &[
            ("heading 38", 1),
            ("heading 37", 0),
            ("heading 58", 1),
            ("heading 59", 0),
        ],
    );
}

#[test]
fn only_the_actor_under_the_player_is_stood_on() {
    let deck = |x| {
        format!(
            "(at: ({x}, 0, 0), model: [Block(size: (200, 8, 200))], {}),",
            script("n = PlayerStand()")
        )
    };
    cast(&(deck(0) + &deck(300)))
        .run("step 2")
        .has("", &[(N, 1), ("actors[3].script.locals[0]", 0)]);
    let hanging = "/player.living_state 15, /controller.ledge.hanging_from 2";
    assert_answers(
        "PlayerHanging()",
        &[
            (hanging, 1),
            ("/controller.ledge.hanging_from 2", 0),
            ("/player.living_state 15", 0),
        ],
    );
}

#[test]
fn the_movement_speed_is_the_playing_group_s_attribute() {
    let attributes = [8, 9, 10, 12, 13, 17, 19]
        .map(|attr| format!("SetMyAttr({attr}, {attr});"))
        .concat();
    for (attr, groups) in [
        (8, &[18, 30, 142][..]),
        (9, &[19, 143]),
        (12, &[20, 21]),
        (13, &[22, 23]),
        (10, &[24, 27]),
        (19, &[31]),
        (17, &[92, 93]),
        (0, &[17, 28, 94]),
    ] {
        for group in groups {
            let text = format!("{attributes} Me.anim.current = {group}; n = GetMovementSpeed()");
            assert_eq!(
                cast(&figure("", &script(&text))).run("step").get(N),
                attr,
                "group {group}"
            );
        }
    }
}

#[test]
fn a_random_number_is_masked_before_its_remainder_is_taken() {
    // The first draw from a state of 1 is 1103527590 >> 16, which is 16838 or 0x41c6.
    for (call, answer) in [
        ("QuickRnd(-1)", 16838),
        ("QuickRnd(15)", 6),
        ("Rnd(5)", 1),
        ("Rnd(16384)", 454),
        ("Rnd(16385)", 453),
    ] {
        assert_answers(call, &[("/random.seed 1", answer)]);
    }
    assert!(scripted("n = Rnd(0)").run("step").raised(EventKind::Hazard));
}

#[test]
fn speed_scale_follows_the_frame_scale() {
    scripted("n = SpeedScale(-3)")
        .run("timing fixed 128 0; step")
        .has("", &[(N, -2)]);
}

#[test]
fn only_set_attribute_mirrors_the_weight_and_the_collision_mask() {
    for (native, mirrored) in [("SetAttribute", 16), ("SetMyAttr", 0)] {
        let mut rig = scripted(&format!(
            "{native}(6, 272); {native}(1, 16); n = GetAttribute(6) + GetMyAttr(1); {native}(1, 0)"
        ));
        rig.run("step")
            .has("", &[(N, 32)])
            .has(IT, &[("attr_reserved_weight", mirrored)]);
        let mut rig = scripted(&format!("{native}(1, 16)"));
        rig.run("step")
            .has(IT, &[("attr_reserved_collide", mirrored)]);
    }
}

#[test]
fn an_attribute_outside_the_table_is_a_hazard_only_for_the_natives_that_do_not_check() {
    for (call, is_hazard) in [
        ("GetAttribute(255)", false),
        ("GetAttribute(256)", true),
        ("SetAttribute(-1, 1)", true),
        ("GetMyAttr(256)", false),
        ("SetMyAttr(-1, 1)", false),
    ] {
        let mut rig = scripted(&format!("n = {call} + 1"));
        assert_eq!(
            rig.run("step").has("", &[(N, 1)]).raised(EventKind::Hazard),
            is_hazard,
            "{call}"
        );
    }
}

#[test]
fn a_lockout_of_exactly_one_marks_the_player_and_any_other_clears_every_mark() {
    for (value, word, marks) in [(0x1_0001, 1, 1), (2, 2, 0)] {
        let mut rig = scripted(&format!("LockoutPlayer({value})"));
        set(&mut rig, "attr_no_node_combat 1").run("step");
        rig.has(
            "",
            &[
                ("outside.lockout", word),
                ("player.attr_no_node_combat", marks),
                ("actors[2].attr_no_node_combat", marks),
            ],
        );
    }
}

#[test]
fn the_current_group_picks_a_script_s_jump() {
    let groups = format!("group 32 33 34 35 49 50 111; {ENDLESS}");
    for (group, state, queued, start, launch) in [
        (18, "", 8, 34, 0),
        (30, "", 8, 35, 0),
        (19, "", 3, 49, 77),
        (23, "", 3, 50, 77),
        (31, "", 8, 34, 77),
        (20, "", 1, 32, 0),
        (20, "torch_timer 1", 1, 33, 0),
        (20, "torch_timer 1, attr_holding_weapon 1", 1, 111, 0),
    ] {
        let text = format!("Me.anim.current = {group}; Jump()");
        let mut rig = cast(&figure(&groups, &format!("heading: 77, {}", script(&text))));
        set(&mut rig, state).run("step");
        rig.has(
            IT,
            &[
                ("queued", queued),
                ("animation.pending", start),
                ("launch.y", launch),
            ],
        );
    }
}

#[test]
fn a_running_jump_that_no_foot_takes_is_accepted_after_36_ticks() {
    let text = "PlayAnimation(anim_run, 0); SetAction(3); n = Me.action_flag; SetAction(2); DisableScript()";
    let mut rig = cast(&figure(&format!("group run; {ENDLESS}"), &script(text)));
    rig.run("step 36")
        .has(
            IT,
            &[("pending_actions", 3), ("action_timer", 36), ("queued", 0)],
        )
        .has("", &[(N, 0)]);
    rig.run("step").has(
        IT,
        &[
            ("pending_actions", 0),
            ("accepted_actions", 0),
            ("queued", 8),
        ],
    );
}

#[test]
fn resetting_actions_clears_both_words_and_keeps_the_timer() {
    for (call, left) in [("ResetAction(4)", 8), ("ResetAllAction()", 0)] {
        let mut rig = scripted(&format!(
            "Me.action_flag = 12; Me.action = 12; Me.action_time = 5; {call}"
        ));
        rig.run("step").has(
            IT,
            &[
                ("pending_actions", left),
                ("accepted_actions", left),
                ("action_timer", 6),
            ],
        );
    }
}

fn bouncer(power: i32) -> crate::rig::Rig {
    let groups = format!("group 39 56 65; {ENDLESS}");
    cast(&figure(
        &groups,
        &script(&format!("BounceObject({power}, 40, 1); n = 1")),
    ))
}

#[test]
fn a_bounce_rises_by_a_lift_that_wears_down_and_then_falls() {
    // The lift starts at 80 * 256 and loses (256 - 160) * 16 in each of 14 updates.
    let (lift, wear, forward) = (20480, 1536, (128 - 40) * 256 / 3);
    let height = |updates: i64| -16384 - (0..updates).map(|done| lift - wear * done).sum::<i64>();
    let mut rig = bouncer(160);
    rig.run("step 13").has(
        IT,
        &[
            ("living_state", 31),
            ("position.y", height(13)),
            ("position.z", ORIGIN + 13 * forward),
        ],
    );
    rig.run("step").has(
        IT,
        &[
            ("living_state", 32),
            ("falling", 1),
            ("fall_timer", 30),
            ("animation.group", 56),
        ],
    );
    rig.has(IT, &[("fall_origin", height(14) + lift)])
        .run("step")
        .has("", &[(N, 0)]);
    set(&mut rig, "falling 0")
        .run("step")
        .has("", &[(N, 1)])
        .has(IT, &[("living_state", 0)]);
}

#[test]
fn a_bounce_is_refused_or_waits_for_its_landing_group() {
    for (power, state, living_state) in [
        (0, "", 0),
        (1, "surface deepwater", 0),
        (1, "/outside.items_ready 0", 0),
        (1, "living_state 19", 19),
        (1, "living_state 31", 31),
        (1, "animation.group 39, falling 1", 30),
    ] {
        let mut rig = bouncer(power);
        set(&mut rig, state).run("step 2");
        rig.has(
            IT,
            &[
                ("living_state", living_state),
                ("position.z", ORIGIN),
                ("falling", 0),
            ],
        );
    }
}

#[test]
fn the_slave_natives_find_no_slave() {
    let text = "DetachSlaves(); KillSlaves(); HideSlaves(); DisableSlaves()";
    let mut rig = cast(
        &(prop("n = n + 1", r#"attributes: {"slave": 1}"#)
            + &prop(text, r#"attributes: {"master": 1}"#)),
    );
    rig.run("step 2")
        .has("", &[(N, 2)])
        .has(IT, &[("attr_slave", 1), ("presence.hidden", 0)]);
}
