//! What moves by itself. Chasers aim at x 102, z 102.

use super::*;

fn after_one_pass([x, z]: [i64; 2], rest: &str) -> Rig {
    let mut rig = room(&[cube([x, 58, z], &format!("weight: 22, {rest}"))]);
    rig.run("step");
    rig
}

#[test]
fn each_simple_behaviour_has_its_own_first_step() {
    for (rest, x, z) in [
        ("state: 0, dir: 0x08", 60, 60),
        ("state: 0x10, dir: 0x08", 62, 60),
        ("state: 1, dir: 0x08", 62, 60),
        ("state: 2, dir: 0", 60, 60),
        ("state: 3, dir: 0x31", 59, 61),
        ("state: 13, dir: 0", 59, 61),
        ("state: 13, dir: 0x80", 60, 58),
        ("state: 3, dir: 0xCC", 59, 61),
    ] {
        after_one_pass([60, 60], rest).has(FIRST, &[("x", x), ("z", z)]);
    }
}

#[test]
fn hovering_things_fall_only_while_frozen() {
    for state in [12, 14] {
        let mut rig = room(&[cube([60, 100, 60], &format!("state: {state}, weight: 30"))]);
        rig.run("step").has(FIRST, &[("top", 100)]);
        rig.run("set frozen 1; step")
            .has(FIRST, &[("top", 98), ("state", state | IN_AIR)]);
    }
}

#[test]
fn an_undrawn_hidden_or_still_record_takes_no_turn() {
    for change in ["drawn 0", "weight 0x30", "weight 0xC0", "kind 1"] {
        let mut rig = room(&[cube([60, 100, 60], "weight: 16")]);
        rig.run(&format!("set actors[7].{change}; step"))
            .has(FIRST, &[("top", 100)]);
    }
}

#[test]
fn a_chaser_takes_the_longer_axis_and_z_on_a_tie() {
    for (place, heading, timer, facing) in [
        ([72, 72], 0x40, 10, 0x20),
        ([71, 72], 0x08, 10, 0x00),
        ([102, 140], 0x80, 10, 0x40),
        ([140, 116], 0x04, 10, 0x60),
        ([140, 115], 0x04, 3, 0x60),
    ] {
        let expected = [
            ("heading", heading),
            ("timer", timer),
            ("state", 11 | facing),
        ];
        after_one_pass(place, "state: 11").has(FIRST, &expected);
    }
}

#[test]
fn a_chaser_keeps_its_course_until_its_timer_runs_out() {
    let mut rig = after_one_pass([140, 102], "state: 7, kind: 0xD0");
    rig.has(FIRST, &[("kind", 0xC0)]).run("set player.x 160");
    assert_eq!(rig.follow("actors[7].x", 3), [136, 134, 136]);
}

#[test]
fn a_guard_patrols_from_thirty_units_away() {
    let fields = |x, z, timer| [("x", x), ("z", z), ("timer", timer), ("heading", 0x08)];
    after_one_pass([73, 102], "state: 6").has(FIRST, &fields(75, 102, 3));
    after_one_pass([72, 102], "state: 6").has(FIRST, &fields(70, 102, 1));
    after_one_pass([72, 102], "state: 6, dir: 1").has(FIRST, &fields(72, 102, 1));
    after_one_pass([72, 102], "state: 10, dir: 1").has(FIRST, &fields(72, 104, 1));
    after_one_pass([72, 102], "state: 10, dir: 0x88").has(FIRST, &fields(72, 100, 1));
}
