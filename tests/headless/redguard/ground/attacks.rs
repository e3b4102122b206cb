//! From the action key to the start of an attack.

use super::{ARMED, Rig, after, assert_says, group, near_miss, offset, pinned};

fn action(rig: &mut Rig) -> i64 {
    rig.get("player.combat.action")
}

/// An armed player among people who stand at these X and Z with these values of attr_npc.
fn among(people: &[(i32, i32, u8)]) -> Rig {
    let person = |&(x, z, npc): &(i32, i32, u8)| {
        format!(
            r#"(like: "Cyrus", hook: "", at: ({x}, -64, {z}), attributes: {{"npc": {npc}, "collide": 0}}),"#
        )
    };
    let people: String = people.iter().map(person).collect();
    let mut rig = pinned("", &format!("actors: [{people}],"));
    rig.run(ARMED);
    rig
}

#[test]
fn a_second_press_counts_strictly_within_the_tap_window() {
    // The window is tap_time * 256 / scale, and at least 6.
    for (lines, window) in [
        ("timing fixed 256 1", 12),
        ("timing fixed 128 1", 24),
        ("set settings.tap_time 2", 6),
    ] {
        for (gap, count) in [(window - 1, 1), (window, 0)] {
            let taps =
                format!("step 30; hold action; step; release; step {gap}; hold action; step");
            let counted = after(lines).run(&taps).get("controller.action_taps.count");
            assert_eq!(counted, count, "{lines}, gap {gap}");
        }
    }
}

#[test]
fn a_count_outlives_the_window_by_one_update() {
    let mut rig =
        after("step 20; hold action; step; release; step; hold action; step; release; step 11");
    assert_eq!(rig.follow("controller.action_taps.count", 2), [1, 0]);
}

#[test]
fn three_taps_chain_the_single_double_and_triple_attacks() {
    let mut rig = after(ARMED);
    for (slot, playing) in [(0, 102), (1, 103), (2, 104)] {
        rig.run("hold action; step; release");
        let fields = [
            ("action", slot),
            ("attack", slot),
            ("phase", 1),
            ("flags", 1),
            ("aggression", 40 - slot * 10),
        ];
        assert_eq!(group(rig.has("player.combat", &fields)), playing);
        rig.run("step");
    }
    rig.has("controller", &[("action_taps.count", 0)]);
    assert_eq!(action(rig.run("step 10")), -1);
}

#[test]
fn a_double_attack_needs_a_single_one_under_way() {
    let mut rig = after(ARMED);
    rig.run("hold action; step; release; step 10; hold action; step");
    assert_eq!(action(&mut rig), -1);
    assert_says(
        &mut rig,
        "follows 0 single, and the attack under way is -1 none",
    );
}

#[test]
fn forward_thrusts_and_a_double_tap_of_it_lunges() {
    let double_tap = "hold forward; step; release; step";
    for (lines, slot) in [
        ("release".into(), 3),
        (double_tap.into(), 4),
        (format!("{double_tap}; set player.combat.cooldown 1"), -1),
        (format!("{double_tap}; set player.attr_attack_lunge 0"), -1),
    ] {
        let mut rig = after(ARMED);
        rig.run(&lines).run("hold forward action; step");
        assert_eq!(action(&mut rig), slot, "{lines}");
        rig.has("controller", &[("forward_taps.count", 0)]);
    }
}

#[test]
fn a_lunge_first_takes_one_ramped_step_unless_sliding() {
    for (sliding, stride) in [(0, 24 * 256 / 4), (1, 0)] {
        let mut rig = after(ARMED);
        // With no forward speed, the lunge's group adds no step of its own.
        rig.run("set player.attr_collide 0; set player.attr_fight_forward_speed 0")
            .run(&format!(
                "set player.sliding {sliding}; set controller.forward_taps.count 1"
            ))
            .run("set controller.forward_taps.released 1; hold action; step");
        assert_eq!((action(&mut rig), offset(&mut rig).1), (4, stride));
    }
}

#[test]
fn no_attack_starts_past_the_handlers_gates() {
    for lines in [
        "hold jump",
        "set player.weapon_drawn 0",
        "set player.combat.capable 0; set player.attr_holding_weapon 1",
        "set player.combat.action 2",
        "set player.pending_actions 2",
        "set player.attr_attack_single 0",
        "force draw_sword",
        "set player.attr_holding_weapon 1; set outside.items_ready 0; set player.living_state 20",
    ] {
        let phase = after(ARMED)
            .run(lines)
            .run("hold action")
            .follow("player.combat.phase", 1);
        assert_eq!(phase, [0], "{lines}");
    }
}

#[test]
fn an_attack_asked_for_in_a_jump_starts_when_the_fall_byte_is_1() {
    for (falling, slot) in [(1, 6), (129, -1)] {
        let mut rig = after(ARMED);
        rig.run("set player.attr_collide 0; set player.queued 1; hold action; step; release");
        assert_eq!(action(&mut rig), -1);
        rig.run(&format!(
            "set player.queued 0; set player.falling {falling}; step"
        ));
        assert_eq!(action(&mut rig), slot);
    }
}

#[test]
fn no_run_forward_starts_while_a_move_is_selected() {
    let mut rig = after(ARMED);
    rig.run("hold action; step; release; hold forward; step");
    assert_eq!(offset(&mut rig), (0, 0));
    assert_says(&mut rig, "no step forward during an attack or a defence");
}

#[test]
fn a_bystander_strictly_in_reach_stops_an_attack_unless_a_foe_is_in_reach_too() {
    // The stand-in's single attack reaches 110 units and 256 to each side, its thrust 130 and 64.
    for (people, lines, strikes) in [
        (&[(0, 109, 1)][..], "release", false),
        (&[(0, 110, 1)], "release", true),
        (&[(69, 70, 1)], "release", false),
        (&[(70, 70, 1)], "release", true),
        (&[(0, 109, 1), (40, 80, 0)], "release", true),
        (&[(0, 109, 1), (0, 200, 0)], "release", false),
        (&[(0, 109, 1)], "set actors[2].lifecycle 6", true),
        (&[(0, 109, 1)], "set actors[2].lifecycle 8", true),
        (&[(100, 50, 1)], "hold forward", false),
        (&[(100, 30, 1)], "hold forward", true),
    ] {
        let mut rig = among(people);
        rig.run(lines).run("hold action; step");
        assert_eq!(action(&mut rig) != -1, strikes, "{people:?}; {lines}");
    }
}

#[test]
fn the_reach_probe_tells_how_narrowly_it_missed_and_the_taunt_whom_it_spared() {
    let mut rig = among(&[(0, 110, 1)]);
    let account = near_miss(rig.run("hold action; step"), "attack reach");
    assert_eq!(
        account,
        "a bystander: distance is 110, must be below 110 to lie in the blow's range"
    );
    let mut rig = among(&[(0, 109, 1)]);
    assert_says(rig.run("hold action; step"), "taunt type 10");
    assert_says(rig.run("set actors[2].attr_woman 1; step"), "taunt type 11");
}
