//! Hooks, entry code, the six task slots and the channels.

use super::super::ORIGIN;
use stridescope::engine::EventKind;

use super::{IT, N, assert_says, cast, prop, scripted, set};

/// The update in which the script gets past this text.
#[track_caller]
fn passes_at(text: &str, timing: &str) -> usize {
    let mut rig = scripted(&format!("{text}; n = 1; DisableScript()"));
    let counts = rig.run(&format!("timing fixed {timing}")).follow(N, 12);
    counts
        .iter()
        .position(|&n| n == 1)
        .map_or(0, |index| index + 1)
}

#[test]
fn a_wait_ends_when_its_calls_times_the_scale_reach_one_less_than_its_duration() {
    for (duration, timing, update) in [
        (0, "256 1", 2),
        (2, "256 1", 2),
        (3, "256 1", 3),
        (4, "128 1", 7),
        (4, "127 1", 8),
        (5, "512 0", 3),
        (i32::MIN, "256 1", 0),
    ] {
        assert_eq!(
            passes_at(&format!("Wait({duration})"), timing),
            update,
            "{duration} at {timing}"
        );
    }
}

#[test]
fn elapsed_time_does_not_accumulate() {
    let mut rig = scripted("Wait(9); n = 1");
    rig.run("timing fixed 1 0; step 4; timing fixed 512 2; step")
        .has("", &[(N, 1)]);
}

#[test]
fn the_slot_waits_count_their_own_slot_and_no_paused_one() {
    for (text, update) in [
        ("multitask Wait(5)", 1),
        ("multitask Wait(5); WaitOnTasks()", 5),
        ("multitask Wait(5); WaitNonMulti()", 2),
        ("Me.Wait(5)", 1),
        ("Me.Wait(5); WaitNonMulti()", 5),
        ("a: multitask Wait(5); pause a; WaitOnTasks()", 2),
        (
            "a: multitask Wait(5); pause a; yield; yield; resume a; WaitOnTasks()",
            7,
        ),
        ("a: multitask Wait(5); stop a; WaitOnTasks()", 2),
        (
            "multitask Wait(5); multitask Wait(6); KillMyTasks(); WaitOnTasks()",
            2,
        ),
    ] {
        assert_eq!(passes_at(text, "256 1"), update, "{text}");
    }
}

#[test]
fn a_task_that_is_done_at_once_is_called_twice_and_a_running_one_is_not_started_again() {
    let moved = |text| scripted(text).follow("actors[2].position.y", 3);
    assert_eq!(moved("Move(0, 1, 0, 0); DisableScript()"), [1, 2, 2]);
    assert_eq!(moved("multitask Move(0, 1, 0, 99)"), [1, 2, 3]);
    assert_eq!(moved("n = n + 1; multitask Move(0, n, 0, 99)"), [1, 2, 4]);
}

#[test]
fn a_seventh_task_is_called_once_and_still_yields() {
    let mut rig =
        scripted(&("multitask Wait(99);".repeat(6) + "Move(0, 1, 0, 99); n = 1; DisableScript()"));
    assert_says(
        rig.run("step"),
        EventKind::Note,
        "Move is called once and dropped",
    );
    rig.has("", &[(N, 0)])
        .run("step")
        .has("", &[(N, 1)])
        .has(IT, &[("position.y", 1)]);
}

#[test]
fn entry_code_runs_beside_a_waiting_main_code_but_waits_for_a_task_of_its_own() {
    assert_eq!(
        scripted("n = n + 1; main: Wait(99)").follow(N, 3),
        [1, 2, 3]
    );
    // The pass calls the new task again at once, and it blocks the main code as well.
    assert_eq!(
        scripted("Wait(4); n = n + 100; main: n = n + 1").follow(N, 4),
        [0, 0, 1, 102]
    );
}

#[test]
fn a_return_to_nowhere_in_entry_code_resets_the_main_code_too() {
    let mut rig = scripted("n = n + 1; return; main: n = 99");
    assert_eq!(rig.follow(N, 2), [2, 4]);
}

#[test]
fn each_control_bit_and_the_task_system_switch_off_their_own_part() {
    let text = "n = n | 1; main: n = n | 2";
    for (state, code, hooked) in [
        ("", 3, 1),
        ("script.disabled script", 0, 1),
        ("script.disabled hook", 3, 0),
        ("script.disabled tasks", 3, 1),
        ("/settings.task_system 2", 0, 1),
    ] {
        let mut rig = cast(&prop(text, r#"hook: "SetAiMode(1)""#));
        set(&mut rig, state)
            .run("step")
            .has("", &[(N, code)])
            .has(IT, &[("script.ai_mode", hooked)]);
    }
}

#[test]
fn with_tasks_disabled_the_main_code_runs_past_a_blocking_task_that_stands_still() {
    let mut rig = scripted("DisableTasks(); Move(0, 1, 0, 99); n = n + 1");
    assert_eq!(rig.follow(N, 3), [0, 1, 2]);
    rig.has(IT, &[("position.y", 1)]);
}

#[test]
fn the_script_bit_is_tested_once_after_the_hook() {
    assert_eq!(
        scripted("DisableScript(); main: n = n + 1").follow(N, 2),
        [1, 1]
    );
    cast(&prop("n = 1", r#"hook: "DisableScript()""#))
        .run("step")
        .has("", &[(N, 0)]);
}

#[test]
fn any_task_on_the_player_suspends_his_controls_and_his_combat_maintenance() {
    let mut rig = cast(&prop("multitask Player.Wait(4); DisableScript()", ""));
    rig.run("set player.combat.cooldown 9; hold forward; step 3");
    rig.has("player", &[("position.z", ORIGIN), ("combat.cooldown", 9)]);
    assert!(
        rig.run("step")
            .has("player", &[("combat.cooldown", 8)])
            .get("player.position.z")
            > ORIGIN
    );
}

fn member(text: &str, attributes: &str) -> String {
    prop(
        &format!("{text}; n = 1; DisableScript()"),
        &format!(r#"attributes: {{"group": 3, {attributes}}}"#),
    )
}

#[test]
fn a_channel_releases_a_value_in_the_update_after_its_last_member_waits() {
    for value in [1, 127, 255] {
        let sync = format!("SyncWithGroup({value})");
        let mut rig = cast(&(member(&sync, "") + &member(&format!("yield; yield; {sync}"), "")));
        assert_eq!(rig.follow(N, 6), [0, 0, 0, 1, 1, 1], "{value}");
    }
}

#[test]
fn a_channel_takes_its_values_in_turn_and_ignores_those_always_in_sync() {
    let actors = [
        member("SyncWithGroup(9)", ""),
        member("SyncWithGroup(4)", ""),
        member("Wait(99)", r#""always_sync": 1"#),
    ];
    let mut rig = cast(&actors.concat());
    // The one that is released keeps its value unmarked only until its script ends and posts 0.
    assert_eq!(rig.follow("channels[0].released", 3), [0, 0x84, 9]);
    rig.has(
        "",
        &[
            (N, 0),
            ("actors[3].script.locals[0]", 1),
            ("actors[3].script.posted", 0),
        ],
    );
    assert_eq!(passes_at("SyncWithGroup(1)", "256 1"), 2);
}
