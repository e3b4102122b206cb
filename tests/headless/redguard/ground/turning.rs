//! Turning by the keys, banking, and the matrix that follows.

use super::{Rig, after, group};

fn rates(lines: &str, updates: usize) -> Vec<i64> {
    after(lines)
        .run("hold left")
        .follow("controller.turn_left", updates)
}

fn entry(rig: &mut Rig, owner: &str, row: usize, column: usize) -> f64 {
    let path = format!("get {owner}.matrix.rows[{row}][{column}]");
    rig.ask(&path).parse().unwrap()
}

fn sine(angle: f64) -> f64 {
    (angle * std::f64::consts::TAU / 2048.0).sin()
}

#[test]
fn a_held_turn_builds_up_and_a_released_one_starts_again() {
    let mut rig = after("hold right");
    assert_eq!(
        rig.follow("player.heading", 5),
        [2036, 2012, 1976, 1928, 1880]
    );
    rig.run("release; step; hold right; step")
        .has("player", &[("heading", 1868)]);
}

#[test]
fn the_turn_rate_overshoots_a_limit_that_its_increment_does_not_divide() {
    assert_eq!(rates("set settings.turn_max_speed 25", 4), [12, 24, 36, 36]);
    assert_eq!(rates("set settings.turn_max_speed 24", 4), [12, 24, 24, 24]);
}

#[test]
fn a_weapon_outside_the_running_groups_or_item_51_turns_by_the_fight_attributes() {
    for (lines, last) in [
        ("set player.attr_turn_speed 200", 48),
        ("set player.attr_holding_weapon 1", 72),
        ("set player.weapon_drawn 1", 72),
        ("set player.weapon_drawn 1; hold forward walk", 48),
        ("set player.hand_item 51", 72),
        ("set player.hand_item 50", 48),
    ] {
        assert_eq!(rates(lines, 8)[7], last, "{lines}");
    }
}

#[test]
fn each_direction_is_scaled_before_they_are_added() {
    // 24 and 12 at a scale of 100 are 9 and 4, where their difference would give 4.
    let mut rig = after("timing fixed 100 1; hold left; step; hold right");
    assert_eq!(rig.follow("player.heading", 1), [4 + 9 - 4]);
}

#[test]
fn turning_depends_on_the_state_the_motion_and_the_walk_key() {
    for (lines, turns) in [
        ("set player.sliding 1", true),
        ("set player.falling 1", false),
        ("set player.queued 1", false),
        ("set player.living_state 27", true),
        ("set player.living_state 28", false),
        ("set player.living_state 33", false),
        ("hold walk", false),
        ("hold walk forward", true),
        ("hold walk backward; set player.living_state 9", true),
        ("hold walk forward; set player.living_state 10", false),
        ("hold walk forward; set player.living_state 19", false),
        ("hold walk forward; set player.living_state 34", false),
        ("hold walk forward; set player.falling 1", false),
        ("hold look", false),
        ("force draw_sword", false),
        ("force sheath_sword; set outside.items_paused 1", true),
    ] {
        // With no collision stages, nothing else reacts to these states.
        let mut rig = after("set player.attr_collide 0; hold left");
        let heading = rig.run(lines).follow("player.heading", 1);
        assert_eq!(heading, [if turns { 12 } else { 0 }], "{lines}");
    }
}

#[test]
fn a_net_turn_plays_its_group_unless_armed_aiming_or_swimming() {
    for (lines, expected) in [
        ("hold left", 14),
        ("hold right", 15),
        ("hold left; set player.torch_timer 9", 16),
        ("hold right; set player.torch_timer 9", 17),
        ("hold left right", 0),
        ("hold left; set player.hand_item 51", 0),
        ("hold left; set player.attr_holding_weapon 1", 8),
        ("hold left; set player.weapon_drawn 1", 8),
        (
            "hold left; set player.attr_collide 0; set player.surface 4",
            141,
        ),
    ] {
        assert_eq!(group(after(lines).run("step")), expected, "{lines}");
    }
}

#[test]
fn a_runner_banks_up_to_32_either_way() {
    for (key, cases) in [
        (
            "left",
            [
                (0, 4),
                (31, 35),
                (32, 32),
                (1024, 1024),
                (1025, 1033),
                (2044, 4),
            ],
        ),
        (
            "right",
            [
                (0, 2040),
                (1023, 1015),
                (1024, 1024),
                (2016, 2016),
                (2017, 2013),
                (4, 2044),
            ],
        ),
    ] {
        for (roll, banked) in cases {
            let mut rig = after(&format!(
                "hold forward; step; hold {key}; set player.roll {roll}"
            ));
            assert_eq!(rig.follow("player.roll", 1), [banked], "{key} from {roll}");
        }
    }
}

#[test]
fn the_roll_relaxes_once_for_no_turn_and_once_for_not_running() {
    for (roll, relaxed) in [
        (7, 0),
        (9, 1),
        (1024, 1016),
        (1025, 1033),
        (2039, 2047),
        (2041, 0),
    ] {
        let mut rig = after(&format!("hold walk; set player.roll {roll}"));
        assert_eq!(rig.follow("player.roll", 1), [relaxed], "{roll}");
    }
    for (lines, relaxed) in [
        ("step", 14),
        ("hold left", 22),
        ("hold forward; step", 22),
        ("hold forward; step; hold walk left", 30),
        ("set player.falling 1", 22),
    ] {
        let roll = after(lines)
            .run("set player.roll 30")
            .follow("player.roll", 1);
        assert_eq!(roll, [relaxed], "{lines}");
    }
}

#[test]
fn a_step_goes_along_the_heading_of_its_own_update() {
    // A quarter turn to the left faces along -X.
    let mut rig = after("set settings.turn_speed 512; hold forward; step; hold left; step");
    assert_eq!(super::offset(&mut rig), (-20 * 256 / 3, 20 * 256 / 4));
}

#[test]
fn the_matrix_follows_a_turn_one_update_late() {
    let mut rig = after("hold right; step; release");
    assert_eq!(entry(&mut rig, "player", 0, 2), 0.0);
    let turned = entry(rig.run("step"), "player", 0, 2);
    assert!((turned - sine(12.0)).abs() < 1e-7, "{turned}");
}

#[test]
fn a_matrix_keeps_its_history_unless_a_turn_or_banking_rebuilds_it() {
    for (lines, kept) in [
        ("set player.heading 5", true),
        ("set player.attr_rotation 2", true),
        ("set player.attr_rotation 2; set player.heading 5", false),
        ("set player.roll 1024", false),
    ] {
        let mut rig = after("set player.matrix.rows[1][1] 3");
        let vertical = entry(rig.run(lines).run("step"), "player", 1, 1);
        assert_eq!(vertical.abs(), if kept { 3.0 } else { 1.0 }, "{lines}");
    }
}
