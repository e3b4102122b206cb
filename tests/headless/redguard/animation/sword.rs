//! Combat entry, drawing, sheathing and the clean-up.

use stridescope::engine::EventKind;

use super::super::ORIGIN;
use super::{ENDLESS, IT, N, assert_says, cast, figure, prop, script, set, staged};
use crate::rig::Rig;

const STANCE: i64 = 4;

fn armed(groups: &str, text: &str) -> Rig {
    let attributes =
        r#"attributes: {"combat": 1, "weapon": 1, "draw_frame": 2, "sheath_frame": 3},"#;
    let groups = format!("group 8 9; {ENDLESS}; group {groups}; show 0..7; end");
    cast(&figure(&groups, &format!("{attributes} {}", script(text))))
}

fn fighter(text: &str) -> Rig {
    armed("91 129", text)
}

#[test]
fn the_weapon_predicates_share_three_gates_that_attribute_110_bypasses() {
    let text = "n = IsDrawingSword() << 1 | IsSheathingSword() << 1 | IsHoldingWeapon()";
    let (drawing, sheathing, holding) = (4, 2, 1);
    for (state, answers) in [
        ("living_state 20", drawing),
        ("animation.group 91, weapon_drawn 1", drawing | holding),
        ("living_state 21, weapon_drawn 1", sheathing),
        ("animation.group 129, weapon_drawn 1", sheathing),
        ("weapon_drawn 1, combat.capable 0", 0),
        ("living_state 20, weapon_drawn 1, /outside.items_ready 0", 0),
        ("living_state 21, /outside.shell_script 1", 0),
        ("attr_holding_weapon 1, /outside.items_ready 0", holding),
    ] {
        assert_eq!(
            set(&mut fighter(text), state).run("step").get(N),
            answers,
            "{state}"
        );
    }
}

#[test]
fn a_draw_is_admitted_only_in_a_free_state_and_a_refusal_says_why() {
    for (state, refusal) in [
        ("", ""),
        ("sliding 1, surface water, attr_player_type 1", ""),
        ("living_state 9", ""),
        ("living_state 26", ""),
        ("living_state 33", ""),
        ("living_state 10", "on a ledge"),
        ("living_state 19", "on a ledge"),
        ("living_state 15", "hanging"),
        ("living_state 27", "bouncing"),
        ("living_state 32", "bouncing"),
        ("surface deepwater", "deep water"),
        ("surface scapedeepwater", "deep water"),
        ("on_rope 1", "rope"),
        ("falling 1", "falling"),
        ("queued 1", "jumping"),
        ("weapon_drawn 1", "already"),
        ("animation.group 129", "already"),
        ("hand_item 1", "hand is full"),
        ("attr_weapon 0", "attr_weapon is 0"),
        ("/outside.items_ready 0", "cannot carry"),
    ] {
        let mut rig = fighter("DrawSword(); n = Me.extra_flag");
        set(&mut rig, state).run("step");
        assert_eq!(rig.get(N) == 20, refusal.is_empty(), "{state}");
        if refusal.is_empty() {
            rig.has(IT, &[("weapon_drawn", 0), ("combat.flags", 0)]);
        } else {
            assert_says(&mut rig, EventKind::Note, refusal);
        }
    }
}

#[test]
fn the_player_s_draw_takes_the_stance_and_the_gremlin_has_none() {
    for (kind, state, flags) in [(0, 20, STANCE), (1, 0, 0), (2, 20, STANCE)] {
        let mut rig = cast(&prop("Player.DrawSword()", ""));
        rig.run(&format!("set player.attr_player_type {kind}; step"));
        rig.has(
            "player",
            &[("living_state", state), ("combat.flags", flags)],
        );
    }
}

#[test]
fn the_sword_is_out_or_back_in_the_pass_that_finds_the_threshold_reached() {
    // The pass starts the group at frame 0, and each animation stage after it adds one.
    for (state, states, drawn) in [
        ("living_state 20", &[20, 20, 0][..], 1),
        ("living_state 20, attr_draw_frame 0", &[0], 1),
        ("living_state 21, weapon_drawn 1", &[21, 21, 21, 0], 0),
        (
            "living_state 21, weapon_drawn 1, attr_sheath_frame 0",
            &[21, 0],
            0,
        ),
    ] {
        let mut rig = fighter("");
        set(set(&mut rig, "state_timer 5"), state);
        assert_eq!(
            rig.follow("actors[2].living_state", states.len()),
            states,
            "{state}"
        );
        rig.has(IT, &[("weapon_drawn", drawn), ("state_timer", 5)]);
    }
}

#[test]
fn a_draw_waits_for_a_group_that_does_not_give_way() {
    let mut rig = fighter("");
    set(rig.run("force 9 2"), "living_state 20").run("step 9");
    rig.has(
        IT,
        &[
            ("living_state", 20),
            ("animation.pending", 91),
            ("weapon_drawn", 0),
        ],
    );
}

#[test]
fn a_finished_sheathing_cancels_a_pending_one() {
    let mut rig = fighter("");
    rig.run("force 129 2; request 129 2");
    set(
        &mut rig,
        "living_state 21, attr_sheath_frame 0, presence.animation_excluded 1",
    )
    .run("step");
    rig.has(IT, &[("living_state", 0), ("animation.pending", -1)]);
}

#[test]
fn without_a_combat_record_the_pass_clears_the_drawn_flag() {
    set(&mut fighter(""), "weapon_drawn 1, combat.capable 0")
        .run("step")
        .has(IT, &[("weapon_drawn", 0)]);
}

#[test]
fn sheathing_needs_a_held_weapon_and_no_cooldown() {
    // Combat maintenance takes one tick off the cooldown before the script runs.
    for (state, sheathes) in [
        ("combat.cooldown 1", true),
        ("combat.cooldown 2", false),
        ("living_state 26", true),
        ("living_state 27", false),
        ("living_state 32", false),
        ("animation.group 91", false),
        ("weapon_drawn 0", false),
    ] {
        let mut rig = fighter("SheathSword()");
        set(
            set(
                &mut rig,
                "weapon_drawn 1, state_timer 5, combat.flags stance",
            ),
            state,
        )
        .run("step");
        assert_eq!(rig.get("actors[2].living_state") == 21, sheathes, "{state}");
        if sheathes {
            rig.has(
                IT,
                &[
                    ("state_timer", 0),
                    ("combat.flags", 0),
                    ("combat.cooldown", 24),
                ],
            );
        }
    }
}

#[test]
fn combat_entry_sets_up_the_weapon_by_what_the_actor_has() {
    for (groups, state, living_state, drawn, group) in [
        ("91", "", 20, 0, 91),
        ("91", "falling 1", 0, 0, 91),
        ("91", "weapon_drawn 1", 0, 1, 8),
        ("91", "attr_weapon 0, living_state 33", 0, 1, 0),
        ("10", "living_state 33", 0, 1, 0),
    ] {
        let mut rig = armed(groups, "beginCombat()");
        set(&mut rig, state).run("step");
        rig.has(
            IT,
            &[
                ("living_state", living_state),
                ("weapon_drawn", drawn),
                ("animation.group", group),
            ],
        );
        rig.has(
            IT,
            &[
                ("lifecycle", 6),
                ("combat.flags", STANCE),
                ("script.disabled", 2),
            ],
        );
    }
}

#[test]
fn a_second_combat_entry_only_turns_the_hook_off_and_never_the_player_s() {
    let mut rig = fighter("beginCombat(); Player.beginCombat()");
    set(&mut rig, "lifecycle combat").run("step");
    rig.has(
        IT,
        &[
            ("living_state", 0),
            ("combat.flags", 0),
            ("script.disabled", 2),
        ],
    );
    rig.has("player", &[("lifecycle", 6), ("script.disabled", 0)]);
}

#[test]
fn the_end_of_combat_resets_the_actor_even_if_it_cannot_sheathe() {
    let mut rig = fighter("SetAiMode(3); beginCombat(); endCombat()");
    rig.run("step").has(
        IT,
        &[("living_state", 20), ("lifecycle", 1), ("combat.flags", 0)],
    );
    rig.has(IT, &[("script.ai_mode", 0), ("script.disabled", 0)]);
    assert_says(
        super::scripted("endCombat()").run("step"),
        EventKind::Hazard,
        "no combat record",
    );
}

#[test]
fn the_clean_up_ends_a_draw_and_drops_the_stance_only_with_a_drawn_weapon() {
    for (drawn, flags) in [(0, STANCE), (1, 0)] {
        let mut rig = cast("");
        // With no support query the water that is set here stays.
        rig.run("set player.attr_collide 0; hold sword; step")
            .has("player", &[("living_state", 20), ("animation.group", 91)]);
        rig.run(&format!(
            "set player.weapon_drawn {drawn}; set player.state_timer 5; set player.surface 2; step"
        ));
        rig.has(
            "player",
            &[("living_state", 0), ("state_timer", 0), ("weapon_drawn", 0)],
        );
        rig.has(
            "player",
            &[("combat.flags", flags), ("animation.group", 141)],
        );
    }
}

#[test]
fn walls_and_the_ground_are_not_met_until_the_sword_is_out_or_back() {
    let wall =
        r#"statics: [(name: "wall", at: (0, 0, 70), model: [Block(size: (400, 400, 20))])],"#;
    for before in ["hold sword", "set player.weapon_drawn 1; step; hold sword"] {
        let mut rig = staged("", "", wall);
        let (y, z) = (-200 * 256, ORIGIN + 50 * 256);
        rig.run(before).run(&format!(
            "step; set player.position.y {y}; set player.position.z {z}; step"
        ));
        rig.has(
            "player",
            &[("position.y", y), ("position.z", z), ("falling", 0)],
        );
        assert_says(&mut rig, EventKind::Note, "meets neither ground nor walls");
        while rig.get("player.living_state") != 0 {
            rig.has("player", &[("position.z", z)]).run("step");
        }
        assert!(rig.get("player.position.z") < z && rig.get("player.falling") != 0);
    }
}
