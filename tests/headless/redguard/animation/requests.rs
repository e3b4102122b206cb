//! Ordinary and forced requests, and the tasks that make them or wait for them.

use stridescope::engine::EventKind;

use super::{ENDLESS, IT, N, PLAYBACK, REST, assert_says, cast, figure, prop, script, set};
use crate::rig::Rig;

const GROUPS: &str = "group 5 7 8 9 10; again: show 0..3; repeat again; group 11 speed 255; show 0";

fn with_script(groups: &str, text: &str) -> Rig {
    cast(&figure(groups, &script(text)))
}

#[test]
fn an_actor_starts_in_group_zero_with_nothing_pending() {
    cast(&figure("", "")).has(
        PLAYBACK,
        &[
            ("group", 0),
            ("pending", -1),
            ("frame", REST),
            ("countdown", 0),
        ],
    );
}

#[test]
fn only_the_default_group_gives_way_at_once_and_asking_for_it_restarts_nothing() {
    let mut rig = cast(&figure(GROUPS, ""));
    rig.run("step 3; request 0 2")
        .has(PLAYBACK, &[("real_frame", 3), ("pending", -1)]);
    rig.run("request 7 2")
        .has(PLAYBACK, &[("group", 7), ("frame", 0), ("real_frame", 0)]);
    rig.run("request 9 2")
        .has(PLAYBACK, &[("group", 7), ("pending", 9)]);
}

#[test]
fn a_lower_number_replaces_the_pending_group_only_if_that_is_the_current_one() {
    for (first, second, pending) in [(9, 8, 9), (9, 10, 10), (7, 5, 5), (8, 7, 8)] {
        let mut rig = cast(&figure(GROUPS, ""));
        rig.run(&format!("force 7 2; request {first} 2; request {second} 2"));
        rig.has(PLAYBACK, &[("group", 7), ("pending", pending)]);
    }
}

#[test]
fn a_request_that_loses_says_to_whom() {
    let mut rig = with_script(GROUPS, "PlayAnimation(8, 0)");
    rig.run("force 7 2; request 9 2; step");
    assert_says(
        &mut rig,
        EventKind::Request,
        "8 fight_idle lost to pending 9 misc0, a higher number",
    );
}

#[test]
fn an_equal_number_replaces_the_pending_speed_which_wraps_with_its_modifier() {
    let mut rig = with_script(GROUPS, "PlayAnimation(11, 259)");
    rig.run("force 7 2; request 11 2")
        .has(PLAYBACK, &[("pending_speed", 255)]);
    rig.run("step").has(PLAYBACK, &[("pending_speed", 2)]);
}

#[test]
fn a_missing_group_falls_back_to_the_default_and_that_to_nothing() {
    for (default, pending) in [(5, 5), (6, -1)] {
        let mut rig = with_script(GROUPS, "PlayAnimation(50, 0)");
        set(&mut rig, &format!("attr_panic_group {default}")).run("force 7 2; request 9 2; step");
        rig.has(PLAYBACK, &[("group", 7), ("pending", pending)]);
    }
}

#[test]
fn forcing_the_current_group_restarts_it_only_past_its_exit() {
    for (exiting, cursor, loops) in [(0, 2, 4), (1, 0, 0)] {
        let mut rig = cast(&figure(GROUPS, ""));
        rig.run("force 7 2; step 2; request 9 2");
        set(
            &mut rig,
            &format!("animation.loops 4, animation.exiting {exiting}"),
        )
        .run("force 7 2");
        rig.has(
            PLAYBACK,
            &[
                ("cursor", cursor),
                ("loops", loops),
                ("pending", -1),
                ("exiting", 0),
            ],
        );
    }
}

#[test]
fn forcing_another_group_ignores_priority_and_clears_the_playback_state() {
    let mut rig = cast(&figure(GROUPS, ""));
    rig.run("force 7 2; request 10 2");
    set(
        &mut rig,
        "animation.reversed 1, animation.delay 255, animation.halted 1",
    )
    .run("force 5 2");
    rig.has(
        PLAYBACK,
        &[
            ("group", 5),
            ("pending", -1),
            ("reversed", 0),
            ("delay", 0),
            ("halted", 0),
        ],
    );
}

#[test]
fn nothing_plays_with_the_animation_system_off_or_on_a_static_model() {
    let mut rig = cast(&figure(GROUPS, ""));
    set(&mut rig, "/settings.animation_system 0").run("force 7 2; request 7 2; step");
    rig.has(PLAYBACK, &[("group", 0), ("real_frame", 0)]);
    let mut rig = cast(&prop(
        "PlayAnimation(anim_run, 0)",
        r#"like: "Cyrus", hook: "", model: [Use("dot")]"#,
    ));
    rig.run("step")
        .has(PLAYBACK, &[("group", -1), ("pending", -1)]);
}

#[test]
fn push_animation_sets_its_count_on_the_call_after_the_request() {
    let mut rig = with_script(GROUPS, "PushAnimation(7, 258)");
    assert_eq!(rig.follow("actors[2].animation.loops", 2), [0, 2]);
    let mut rig = with_script(GROUPS, "PushAnimation(7, 258)");
    rig.run("force 7 2; step").has(PLAYBACK, &[("loops", 2)]);
}

#[test]
fn a_started_push_keeps_its_count_and_ends_when_the_group_changes() {
    let mut rig = with_script(GROUPS, "PushAnimation(7, n); n = 99; DisableScript()");
    set(&mut rig, "script.locals[0] 5").run("step 2");
    set(&mut rig, "script.locals[0] 6")
        .run("step")
        .has(PLAYBACK, &[("loops", 5)]);
    rig.run("force 9 2; step")
        .has("", &[(N, 99)])
        .has(PLAYBACK, &[("group", 9)]);
}

#[test]
fn a_push_never_ends_for_a_missing_group_or_one_past_sixteen_bits() {
    for (group, playing) in [(50, 0), (0x1_0007, 7)] {
        let mut rig = with_script(GROUPS, &format!("PushAnimation({group}, 1); n = 1"));
        rig.run("step 12")
            .has("", &[(N, 0)])
            .has(PLAYBACK, &[("group", playing), ("loops", 0)]);
    }
}

#[test]
fn push_control_animation_steers_only_once_it_has_started() {
    let mut rig = with_script(GROUPS, "PushControlAnimation(7, 9)");
    rig.run("hold left; step 2").has(IT, &[("heading", 0)]);
    let before = rig.get("player.heading");
    let turned = rig.run("step").get("player.heading") - before;
    assert!(turned > 0);
    rig.has(IT, &[("heading", turned)]);
}

#[test]
fn the_flag_plays_each_group_for_its_count_and_starts_again() {
    let groups = "group 1 10; again: show 0..1; exit out; repeat again; out: end";
    let text =
        "PushAnimation(1, 25); PushAnimation(10, 1); PushAnimation(1, 3); PushAnimation(10, 2)";
    // Each round takes two updates. End 0 takes one more, in which the default group shows.
    let runs = [(1, 50), (10, 2), (1, 6), (10, 4), (0, 1), (1, 50)];
    let expected: Vec<_> = runs
        .into_iter()
        .flat_map(|(group, updates)| vec![group; updates])
        .collect();
    assert_eq!(
        with_script(groups, text).follow("actors[2].animation.group", expected.len()),
        expected
    );
}

#[test]
fn a_frame_wait_lasts_while_its_group_is_pending_or_short_of_the_frame() {
    for (group, frame, waits) in [
        (7, 1, 0),
        (7, 2, 1),
        (7, 257, 1),
        (7, -1, 0),
        (9, 0, 1),
        (8, 5, 0),
        (0x1_0007, 5, 0),
    ] {
        let mut rig = with_script(GROUPS, &format!("n = WaitAnimFrame({group}, {frame})"));
        rig.run("force 7 2; request 9 2; step");
        assert_eq!(rig.get(N), waits, "group {group}, frame {frame}");
    }
}

#[test]
fn the_player_s_frame_wait_looks_at_him_and_an_actor_with_no_animation_never_waits() {
    for (native, waits) in [
        ("WaitPlayerAnimFrame(0, 9)", 1),
        ("WaitAnimFrame(-1, 9)", 0),
    ] {
        cast(&prop(&format!("n = {native}"), ""))
            .run("step")
            .has("", &[(N, waits)]);
    }
}

#[test]
fn only_an_endless_pause_is_released() {
    for (text, delay) in [
        ("HoldAnimation()", 255),
        ("PauseAnimation(260)", 4),
        ("HoldAnimation(); ReleaseAnimation()", 0),
        ("PauseAnimation(254); ReleaseAnimation()", 254),
    ] {
        with_script("", text)
            .run("step")
            .has(PLAYBACK, &[("delay", delay)]);
    }
}

#[test]
fn play_animation_answers_zero_as_a_function_and_keeps_one_slot_as_a_task() {
    let groups = format!("group 10; {ENDLESS}");
    with_script(&groups, "n = PlayAnimation(10, 0) + 5")
        .run("step")
        .has("", &[(N, 5)]);
    let mut rig = with_script(&groups, "multitask PlayAnimation(10, 0); n = n + 1");
    rig.run("step 3").has("", &[(N, 3)]);
    rig.has(
        IT,
        &[
            ("animation.group", 10),
            ("script.tasks[0].active", 1),
            ("script.tasks[1].active", 0),
        ],
    );
}
