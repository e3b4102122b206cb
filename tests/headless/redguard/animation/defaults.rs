//! The default group, alive and dead, and the classes of groups.

use super::{ENDLESS, IT, N, PLAYBACK, cast, figure, script, scripted, set};
use crate::rig::Rig;

fn fighter(text: &str) -> Rig {
    let groups = format!("group 3 5 7 8 9 79 91 121 122 123 124 129; {ENDLESS}");
    let more = r#"attributes: {"combat": 1, "panic_group": 3, "health": 9},"#;
    cast(&figure(&groups, &format!("{more} {}", script(text))))
}

#[test]
fn the_first_matching_branch_gives_the_living_default() {
    for (state, default) in [
        ("on_rope 1, living_state 15", 79),
        ("living_state 15, weapon_drawn 1", 7),
        ("living_state 21, attr_holding_weapon 1", 3),
        ("animation.group 129, weapon_drawn 1, torch_timer 1", 3),
        ("living_state 20, torch_timer 1", 8),
        ("animation.group 91", 8),
        ("weapon_drawn 1, torch_timer 1", 8),
        ("torch_timer 1", 5),
        ("surface deepwater", 3),
        ("living_state 14", 3),
    ] {
        let default_group = set(&mut fighter(""), state)
            .run("step")
            .get("actors[2].default_group");
        assert_eq!(default_group, default, "{state}");
    }
}

#[test]
fn deep_water_gives_the_player_the_swim_and_takes_his_sword() {
    for (surface, default, drawn) in [(1, 8, 1), (2, 141, 0), (3, 8, 1), (4, 141, 0)] {
        let mut rig = cast("");
        rig.run(&format!(
            "set player.weapon_drawn 1; set player.surface {surface}; step"
        ));
        rig.has(
            "player",
            &[("default_group", default), ("weapon_drawn", drawn)],
        );
    }
}

#[test]
fn a_new_default_replaces_the_old_one_unless_that_is_past_its_exit_or_a_shell_runs() {
    for (state, group) in [
        ("", 5),
        ("animation.exiting 1", 3),
        ("/outside.shell_script 1", 3),
    ] {
        let mut rig = fighter("");
        set(
            rig.run("step"),
            "torch_timer 1, presence.animation_excluded 1",
        );
        set(&mut rig, state)
            .run("step")
            .has(IT, &[("default_group", 5), ("animation.group", group)]);
    }
}

#[test]
fn a_pending_old_default_is_replaced_by_an_ordinary_request() {
    for (default, pending) in [(5, 5), (0, 3)] {
        let mut rig = fighter("");
        rig.run("step; force 9 2; step")
            .has(PLAYBACK, &[("pending", 3)]);
        set(
            &mut rig,
            &format!("attr_panic_group {default}, presence.animation_excluded 1"),
        );
        rig.run("step")
            .has(PLAYBACK, &[("group", 9), ("pending", pending)]);
    }
}

#[test]
fn the_dead_default_is_the_combat_record_s_or_else_123_or_124() {
    set(&mut fighter(""), "lifecycle dead")
        .run("step")
        .has(IT, &[("default_group", 0)]);
    set(&mut fighter(""), "attr_health 0")
        .run("step")
        .has(IT, &[("default_group", 3)]);
    for (own, default) in [(123, 123), (9, 124)] {
        let mut rig = cast(&figure(&format!("group {own}; {ENDLESS}"), ""));
        set(&mut rig, "lifecycle dead")
            .run("step")
            .has(IT, &[("default_group", default)]);
    }
}

#[test]
fn a_death_in_a_fight_is_forced_and_stores_its_own_default() {
    let mut rig = fighter("setHealth(0); DisableScript()");
    set(&mut rig, "weapon_drawn 1")
        .run("step 2")
        .has(IT, &[("animation.group", 122), ("default_group", 124)]);
}

#[test]
fn writing_attribute_44_reaches_the_dead_default_only_in_each_native_s_own_case() {
    for (text, stored) in [
        ("SetAttribute(44, 265)", 0),
        ("SetAiType(8); SetAttribute(44, 265)", 265),
        ("SetAiType(8); SetMyAttr(44, 265)", 0),
    ] {
        fighter(text).run("step").has(
            IT,
            &[("attr_panic_group", 9), ("combat.death_group", stored)],
        );
    }
    let mut rig = cast(
        &(figure("", r#"attributes: {"combat": 1}"#)
            + &super::prop(r#""it".SetMyAttr(44, 265)"#, "")),
    );
    set(&mut rig, "presence.excluded 1")
        .run("step")
        .has(IT, &[("combat.death_group", 9)]);
}

#[test]
fn a_dying_player_is_kept_in_his_death_group() {
    let mut rig = cast("");
    rig.run("set controller.death.dying 1; set controller.death.group death_explore; step");
    rig.has(
        "player",
        &[
            ("default_group", 134),
            ("animation.group", 134),
            ("animation.loops", 0),
        ],
    );
    rig.run("set player.animation.exiting 1; step");
    rig.has(
        "player.animation",
        &[("loops", 32), ("exiting", 0), ("pending", -1)],
    );
}

#[test]
fn a_group_s_class_picks_a_fighter_s_bounds() {
    let bounds = |field, x| format!("{field}: (positive: ({x}, 9, 9), negative: (9, 9, 9)),");
    let more = [
        bounds("bounds", 10),
        bounds("fighting_bounds", 11),
        bounds("fallen_bounds", 12),
    ]
    .concat();
    let mut rig = cast(&figure(
        "",
        &format!(r#"attributes: {{"combat": 1}}, {more}"#),
    ));
    for (class, groups) in [
        &[7, 9, 30, 32, 73, 75, 90, 141, 174][..],
        &[8, 31, 91, 120, 129, 133, 135, 140, 175, 177],
        &[74, 121, 128, 134],
    ]
    .into_iter()
    .enumerate()
    {
        for group in groups {
            set(&mut rig, &format!("animation.group {group}")).run("step");
            assert_eq!(
                rig.get("actors[2].bounds.positive.x"),
                10 + class as i64,
                "group {group}"
            );
        }
    }
}

#[test]
fn only_dying_makes_the_player_dead_and_a_chosen_death_group_does_not() {
    for (fields, dead) in [
        ("/controller.death.group land_death", 0),
        ("/controller.death.dying 1", 1),
        ("/player.lifecycle 8", 1),
    ] {
        let mut rig = scripted(r#"n = "Cyrus".IsDead()"#);
        assert_eq!(set(&mut rig, fields).run("step").get(N), dead, "{fields}");
    }
    cast("")
        .run("set controller.death.group land_death; set player.weapon_drawn 1; step")
        .has("player", &[("default_group", 8)]);
}

#[test]
fn an_actor_with_no_playback_record_has_a_default_group_too() {
    for more in ["", r#"model: [Block(size: (2, 2, 2))],"#, &script("n = 1")] {
        let mut rig = cast(&format!(
            r#"(at: (600, 0, 0), attributes: {{"panic_group": 7}}, {more}),"#
        ));
        rig.run("step").has(IT, &[("default_group", 7)]);
        set(&mut rig, "lifecycle 8")
            .run("step")
            .has(IT, &[("default_group", 124)]);
    }
}
