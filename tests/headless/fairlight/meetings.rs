//! What records do to each other, in an ordinary pass and in a room's first.

use super::*;

/// A ball that runs along +x into whatever is at x 100, z 100.
fn ball(kind: i64) -> String {
    cube(
        [92, 58, 100],
        &format!("kind: {kind}, state: 3, weight: 18, dir: 0x08"),
    )
}

#[test]
fn a_hurting_mover_knocks_the_knight_and_vanishes_in_place() {
    let mut rig = room(&[ball(0x10)]);
    rig.run("step").has(GLOBALS, &[("life", 89)]);
    rig.has(FIRST, &[("x", 92), ("top", 58), ("weight", 18 | HIDDEN)]);
    rig.has(KNIGHT, &[("state", 8 | RIDING), ("dir", 0x12)]);
    rig.run("step").has(KNIGHT, &[("top", 80)]);
}

#[test]
fn the_knight_walks_through_a_hurting_thing_which_vanishes() {
    let mut rig = room(&[cube([108, 58, 100], "kind: 0x90, weight: 18")]);
    rig.run("hold x_plus; step").has(GLOBALS, &[("life", 89)]);
    rig.has(KNIGHT, &[("x", 102)]);
    rig.has(
        FIRST,
        &[("weight", 18 | HIDDEN), ("timer", 6), ("state", IN_AIR)],
    );
}

#[test]
fn touching_a_fighter_costs_a_point_whoever_moves() {
    for (kind, life) in [(0x80, 98), (0x40, 99)] {
        room(&[ball(kind)])
            .run("step")
            .has(GLOBALS, &[("life", life)]);
        let mut rig = room(&[block([108, 58, 100], [8; 3], &format!("kind: {kind}"))]);
        rig.run("hold x_plus; step").has(GLOBALS, &[("life", life)]);
    }
}

#[test]
fn life_lost_in_another_records_turn_is_an_event_of_the_knight() {
    for kind in [0x10, 0x80] {
        let mut rig = room(&[ball(kind)]);
        rig.run("step 3; seek 0; break event damage; continue");
        assert_eq!(rig.0.frame(), 1);
    }
}

#[test]
fn a_ghost_takes_only_what_can_be_picked_up() {
    for (kind, weight) in [(0x20, 30 | HIDDEN), (0, 30)] {
        let mut rig = room(&[
            cube([60, 58, 60], "state: 13, weight: 18, dir: 0x08"),
            cube([68, 58, 60], &format!("kind: {kind}, weight: 30")),
        ]);
        rig.run("step").has(SECOND, &[("weight", weight)]);
    }
}

#[test]
fn two_kinds_of_thing_vanish_with_a_wraith() {
    for (kind, hidden) in [(6, HIDDEN), (0x2A, HIDDEN), (5, 0)] {
        let mut rig = room(&[ball(kind), block([100, 58, 100], [8; 3], "state: 11")]);
        rig.run("set player.z 60; step")
            .has(SECOND, &[("weight", hidden)]);
        rig.has(FIRST, &[("weight", 18 | hidden)]);
    }
}

#[test]
fn a_pit_swallows_things_and_kills_the_knight() {
    let mut rig = room(&[cube([60, 58, 60], "weight: 16")]);
    rig.run("set actors[0].kind 7; set player.top 80; step");
    rig.has(FIRST, &[("weight", 16 | HIDDEN), ("top", 58)]);
    rig.has(GLOBALS, &[("life", 99)]);
    rig.run("step").has(GLOBALS, &[("life", 0)]);
    assert!(rig.0.state().ending().unwrap().contains("pit"));
}

#[test]
fn in_the_first_pass_nothing_moves_but_things_push_what_they_stand_on() {
    let mut rig = room(&[
        cube([60, 58, 60], "weight: 20, dir: 0x09"),
        cube([60, 66, 60], "weight: 18"),
    ]);
    rig.run("set first_pass 1; hold x_plus; step")
        .has(KNIGHT, &[("x", 100)]);
    rig.has(FIRST, &[("state", IN_AIR), ("timer", 4), ("heading", 0x01)]);
    rig.has(GLOBALS, &[("first_pass", 0)]);
    rig.run("step").has(FIRST, &[("state", 0), ("x", 60)]);
}

#[test]
fn the_first_pass_tests_a_box_one_along_x_and_one_back_along_z() {
    for (x, z, state) in [
        (108, 100, IN_AIR),
        (109, 100, 0),
        (100, 92, IN_AIR),
        (100, 108, 0),
    ] {
        let mut rig = room(&[block([x, 58, z], [8; 3], "weight: 18")]);
        rig.run("set first_pass 1; step")
            .has(FIRST, &[("state", state)]);
    }
}

#[test]
fn in_the_first_pass_a_hurting_record_knocks_for_free() {
    let mut rig = room(&[ball(0x10)]);
    rig.run("set first_pass 1; step")
        .has(GLOBALS, &[("life", 99)]);
    rig.has(FIRST, &[("weight", 18 | HIDDEN)])
        .has(KNIGHT, &[("dir", 0x12)]);
}

#[test]
fn a_thing_just_taken_still_stops_a_move_along_all_three_axes() {
    let mut rig = room(&[
        cube([60, 58, 60], "state: 13, weight: 18, dir: 0x49"),
        cube([68, 58, 60], "kind: 0x20, weight: 30"),
    ]);
    rig.run("step").has(SECOND, &[("weight", 30 | HIDDEN)]);
    rig.has(FIRST, &[("x", 60), ("z", 60), ("dir", 0x95)]);
}
