//! What the keys are dispatched to, and what comes before that.

use super::{after, assert_says, group, offset};

#[test]
fn the_keys_the_walk_mode_and_the_stance_choose_the_stepper() {
    let (mode, stance) = ("set settings.walk_mode 2", "set player.combat.flags 4");
    for (lines, expected) in [
        ("hold forward".into(), 18),
        ("hold forward walk".into(), 20),
        ("hold backward".into(), 19),
        ("hold backward walk".into(), 22),
        ("hold forward backward".into(), 18),
        (format!("{mode}; hold forward"), 20),
        (format!("{mode}; hold forward walk"), 18),
        (format!("{mode}; hold backward"), 22),
        (format!("{mode}; hold backward walk"), 19),
        (format!("{mode}; {stance}; hold forward"), 92),
        (format!("{mode}; {stance}; hold forward walk"), 31),
        (
            format!("{stance}; set player.combat.capable 0; hold forward"),
            18,
        ),
        ("hold walk left".into(), 24),
        ("hold walk right".into(), 26),
        ("hold walk left right".into(), 0),
        ("hold walk left backward".into(), 22),
        ("hold forward look".into(), 0),
        ("hold forward; set player.hand_item 51".into(), 0),
        ("hold forward; set player.living_state 33".into(), 18),
    ] {
        assert_eq!(group(after(&lines).run("step")), expected, "{lines}");
    }
}

#[test]
fn any_lockout_and_a_dialogue_or_menu_of_exactly_1_take_the_keys() {
    for (word, value, moves) in [
        ("lockout", 2, false),
        ("dialogue", 1, false),
        ("dialogue", 2, true),
        ("topic_menu", 1, false),
        ("topic_menu", 2, true),
    ] {
        let mut rig = after(&format!("set outside.{word} {value}; hold forward; step"));
        assert_eq!(offset(&mut rig).1 > 0, moves, "{word} {value}");
    }
}

#[test]
fn the_jump_key_takes_the_place_of_a_step_that_is_not_under_way() {
    let armed = "set player.weapon_drawn 1; hold forward jump";
    for (lines, steps) in [
        ("hold forward jump".into(), false),
        ("hold forward jump walk".into(), true),
        ("hold forward; step; hold jump".into(), true),
        ("hold backward jump".into(), false),
        ("hold backward; step; hold jump".into(), true),
        (armed.into(), false),
        (format!("{armed} action"), true),
    ] {
        let mut rig = after(&lines);
        assert_eq!(
            rig.run("step").get("player.step_counters") != 0,
            steps,
            "{lines}"
        );
        assert_says(&mut rig, "jumps");
    }
}

#[test]
fn the_forward_key_steers_a_standing_jump_only_while_it_starts() {
    for (lines, queued) in [
        ("force jump_start; set player.queued 1", 2),
        ("force jump_start_torch; set player.queued 129", 2),
        (
            "force jump_start; set player.queued 1; set player.hand_item 51",
            2,
        ),
        ("force jump_start; set player.queued 8", 8),
        ("force jump_up; set player.queued 1", 1),
    ] {
        let mut rig = after("set player.attr_collide 0; hold forward");
        assert_eq!(
            rig.run(lines).follow("player.queued", 1),
            [queued],
            "{lines}"
        );
    }
}

#[test]
fn a_backward_jump_that_is_back_in_the_default_group_is_dropped_even_in_a_lockout() {
    for (lines, queued) in [
        ("set player.queued 3", 0),
        ("set player.queued 131", 131),
        ("set player.queued 3; force jump_backward", 3),
    ] {
        let mut rig = after("set player.attr_collide 0; set outside.lockout 1");
        assert_eq!(
            rig.run(lines).follow("player.queued", 1),
            [queued],
            "{lines}"
        );
    }
}

#[test]
fn the_jump_key_clears_the_companion_byte_only_in_a_fall_that_left_no_rope() {
    for (lines, timer) in [
        ("set player.falling 1", 0),
        ("set player.queued 1", 9),
        ("set player.falling 1; set outside.rope_released 1", 9),
    ] {
        let mut rig = after("set player.attr_collide 0; set player.state_timer 9; hold jump");
        assert_eq!(
            rig.run(lines).follow("player.state_timer", 1),
            [timer],
            "{lines}"
        );
    }
}

#[test]
fn the_jump_key_leaves_a_rope_in_a_rope_jump() {
    let mut rig = after("set player.position.y -80000; set player.on_rope 1; hold forward; step");
    assert_eq!(offset(&mut rig), (0, 0));
    rig.run("hold jump; step").has("player", &[("on_rope", 0)]);
    assert_says(&mut rig, "jumps (24");
}

#[test]
fn the_jump_rest_runs_down_only_on_the_ground_and_the_other_countdowns_always() {
    for (motion, rest) in [("sliding", 0), ("falling", 2), ("queued", 2)] {
        let mut rig =
            after("timing fixed 256 3; set player.attr_collide 0; set controller.jump_rest 2");
        rig.run("set controller.countdowns[0] 2; set controller.countdowns[1] 4")
            .run(&format!("set player.{motion} 1; step"));
        let fields = [
            ("jump_rest", rest),
            ("countdowns[0]", 0),
            ("countdowns[1]", 1),
        ];
        rig.has("controller", &fields);
    }
}

#[test]
fn a_pending_fatal_landing_waits_for_the_slide_to_end_and_then_takes_the_keys() {
    let mut rig = after("set player.attr_collide 0; set controller.death.after_slide 1");
    rig.run("set player.sliding 1; step")
        .has("player", &[("attr_health", 100)]);
    let dead = [("attr_health", 0), ("animation.group", 74), ("heading", 0)];
    rig.run("set player.sliding 0; hold left; step")
        .has("player", &dead);
}

#[test]
fn an_idle_player_fidgets_after_12_windows_or_shows_pain_after_4() {
    // The first draw from a state of 1 is 16838, whose low bits are 2.
    for (lines, health, idle, expected) in [
        ("release", 40, 12, 0),
        ("release", 40, 13, 3),
        ("release", 39, 4, 0),
        ("release", 39, 5, 4),
        ("set outside.dialogue 1", 40, 13, 3),
        ("set outside.lockout 1", 40, 13, 0),
    ] {
        let mut rig = after(lines);
        rig.run(&format!(
            "set player.attr_health {health}; set controller.idle_time {idle}; step"
        ));
        let left = if expected == 0 { idle } else { -1 };
        rig.has(
            "player",
            &[("animation.group", expected), ("default_group", 0)],
        )
        .has("controller", &[("idle_time", left)]);
    }
}

#[test]
fn a_fidget_draws_again_after_a_3() {
    // From a state of 0x2781e494 the draws are 17515, 31051 and 5627, all ending in 3, and 23010.
    let mut rig = after("set random.seed 662824084; set controller.idle_time 13; step");
    assert_eq!(group(&mut rig), 1 + 23010 % 4);
}

#[test]
fn a_rope_or_any_group_but_0_resets_the_idle_time() {
    for lines in ["set player.on_rope 1", "force fight_idle"] {
        after(lines)
            .run("set controller.idle_time 9; step")
            .has("controller", &[("idle_time", 0)]);
    }
}
