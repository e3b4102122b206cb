//! The six steps as scripts take them, and their continuation.

use super::super::ORIGIN;
use super::{IT, N, YIELDING, cast, figure, script, set};
use crate::rig::Rig;

/// Each length attribute holds its own index, so a step's length shows which one was read.
fn walker(groups: &str, text: &str) -> Rig {
    let lengths = [8, 9, 10, 12, 13, 17, 18, 19, 20, 83]
        .map(|attr| format!("SetMyAttr({attr}, {attr});"))
        .concat();
    let text = script(&format!("{lengths} main: {text}"));
    cast(&figure(
        groups,
        &format!("bounds: (positive: (24, 62, 24), negative: (24, 66, 24)), {text}"),
    ))
}

fn all_groups() -> String {
    format!(
        "group 5 8 18 19 20 21 22 23 24 25 26 27 30 31 67 75 76 92 93 94 95 142 143; {YIELDING}"
    )
}

/// How far it has gone to the right and forward, in whole units.
fn moved(rig: &mut Rig) -> (i64, i64) {
    let units = |q8: i64| (q8 - ORIGIN + 128) >> 8;
    (
        units(rig.get("actors[2].position.x")) - 600,
        units(rig.get("actors[2].position.z")),
    )
}

#[test]
fn the_stance_deep_water_and_a_torch_pick_a_step_s_group_and_length() {
    let states = [
        "attr_holding_weapon 1",
        "surface deepwater",
        "torch_timer 1",
        "",
    ];
    for (native, (right, forward), cells) in [
        (
            "MoveForward",
            (0, 1),
            [(92, 17), (142, 4), (30, 8), (18, 8)],
        ),
        (
            "WalkForward",
            (0, 1),
            [(31, 19), (142, 4), (21, 12), (20, 12)],
        ),
        (
            "MoveBackward",
            (0, -1),
            [(93, 18), (143, 9), (23, 9), (19, 9)],
        ),
        (
            "WalkBackward",
            (0, -1),
            [(93, 20), (143, 9), (23, 13), (22, 13)],
        ),
        ("MoveLeft", (-1, 0), [(94, 83), (0, 0), (25, 10), (24, 10)]),
        ("MoveRight", (1, 0), [(95, 83), (0, 0), (27, 10), (26, 10)]),
    ] {
        // A sidestep's own check would store the dry ground in place of the water.
        for (state, (group, length)) in states
            .into_iter()
            .zip(cells)
            .filter(|(_, (group, _))| *group != 0)
        {
            let mut rig = walker(&all_groups(), &format!("{native}(9)"));
            set(&mut rig, state)
                .run("step")
                .has(IT, &[("animation.group", group)]);
            assert_eq!(
                moved(&mut rig),
                (right * length, forward * length),
                "{native} with {state}"
            );
        }
    }
}

#[test]
fn a_stepper_answers_zero_when_refused_and_is_timed_otherwise() {
    let all = all_groups();
    for (native, groups, state, goes_on) in [
        ("MoveForward(2)", &*all, "", 1),
        ("MoveForward(1)", &all, "", 0),
        ("MoveForward(2)", &all, "on_rope 1", 0),
        ("WalkForward(2)", &all, "sliding 1", 0),
        ("MoveLeft(2)", &all, "falling 1", 0),
        ("MoveForward(2)", &all, "living_state 33", 1),
        ("MoveBackward(2)", &all, "living_state 33", 0),
        ("WalkBackward(2)", &all, "living_state 15", 0),
        ("MoveForward(2)", "", "", 0),
        ("WalkForward(2)", "", "", 1),
        ("MoveLeft(2)", "", "", 1),
        ("MoveLeft(2)", "", "attr_holding_weapon 1", 0),
    ] {
        let mut rig = walker(groups, &format!("n = {native}"));
        assert_eq!(
            set(&mut rig, state).run("step").get(N),
            goes_on,
            "{native} with {state}"
        );
    }
}

#[test]
fn the_first_three_steps_ramp_up_and_a_breakpoint_counts_them_without_moving() {
    let halting = "group run; hold 0; hold 0; again: show 0; repeat again";
    for (groups, kind, steps) in [
        (&*all_groups(), 1, [512, 682, 1024, 2048]),
        (&all_groups(), 2, [0, 680, 1360, 2048]),
        (&all_groups(), 3, [0, 0, 1024, 2048]),
        (&all_groups(), 4, [2048; 4]),
        (halting, 1, [0, 0, 1024, 2048]),
    ] {
        let mut rig = walker(groups, "MoveForward(9)");
        let mut z = ORIGIN;
        let expected = steps.map(|step| {
            z += step;
            z
        });
        set(&mut rig, &format!("attr_step_type {kind}"));
        assert_eq!(
            rig.follow("actors[2].position.z", 4),
            expected,
            "type {kind}"
        );
    }
}

#[test]
fn a_walk_length_of_zero_is_half_the_run_s_and_not_multiplied() {
    for (native, attr, z) in [("WalkForward", 12, 4), ("WalkBackward", 13, -4)] {
        let mut rig = walker(&all_groups(), &format!("SetMyAttr({attr}, 0); {native}(9)"));
        rig.run("step").has(IT, &[("position.z", ORIGIN + z)]);
    }
}

#[test]
fn a_playing_group_takes_its_own_step_when_nothing_else_has() {
    for (group, state, direction, step) in [
        (18, "", 2, (0, 8)),
        (67, "attr_holding_weapon 1", 2, (0, 17)),
        (75, "", 2, (0, 4)),
        (142, "surface deepwater", 2, (0, 4)),
        (19, "surface deepwater", 3, (0, -9)),
        (76, "", 3, (0, -4)),
        (20, "", 6, (0, 12)),
        (23, "", 7, (0, -13)),
        (25, "", 4, (-10, 0)),
        (26, "", 5, (10, 0)),
        (94, "", 25, (-83, 0)),
        (95, "", 5, (83, 0)),
        (143, "", 0, (0, 0)),
        (18, "living_state 20", 0, (0, 0)),
        (18, "on_rope 1", 0, (0, 0)),
    ] {
        let mut rig = walker(&all_groups(), "");
        set(&mut rig, state).run(&format!("force {group} 2; step"));
        assert_eq!(
            (rig.get("actors[2].direction"), moved(&mut rig)),
            (direction, step),
            "{group} with {state}"
        );
    }
}
