//! Picking up, dropping, using and selecting.

use super::{FIRST, GLOBALS, HIDDEN, KNIGHT, block, cube, room};
use crate::rig::Rig;

/// The knight, who faces +x, has just picked up a thing.
fn carrying(rest: &str) -> Rig {
    let mut rig = room(&[
        cube([108, 58, 100], rest),
        block([150, 100, 90], [8, 50, 30], ""),
    ]);
    rig.run("hold pick_up; step; release pick_up")
        .has(GLOBALS, &[("places[0]", 7)]);
    rig
}

#[test]
fn he_reaches_four_units_the_way_he_faces() {
    for (x, place) in [(111, 7), (112, -1), (92, -1)] {
        let mut rig = room(&[cube([x, 58, 100], "kind: 0x20, weight: 19")]);
        rig.run("hold pick_up; step")
            .has(GLOBALS, &[("places[0]", place)]);
    }
    carrying("kind: 0x20, weight: 19")
        .has(FIRST, &[("weight", 19 | HIDDEN), ("x", 108)])
        .has(GLOBALS, &[("load", 3)]);
}

#[test]
fn trying_takes_his_whole_turn_with_no_gravity() {
    for key in ["pick_up", "drop"] {
        let mut rig = room(&[]);
        rig.run(&format!(
            "set player.top 100; hold {key} x_plus jump; step 3"
        ));
        rig.has(KNIGHT, &[("x", 100), ("top", 100), ("state", 8)]);
    }
}

#[test]
fn a_load_of_eight_is_too_heavy() {
    for (load, place) in [(1, 7), (2, -1)] {
        let mut rig = room(&[cube([108, 58, 100], "kind: 0x20, weight: 22")]);
        rig.run(&format!("set load {load}; hold pick_up; step"))
            .has(GLOBALS, &[("places[0]", place)]);
    }
}

#[test]
fn a_thing_is_dropped_beside_his_head_and_rises_before_it_falls() {
    for (facing, x, z) in [
        (0x08, 108, 100),
        (0x28, 100, 108),
        (0x48, 100, 94),
        (0x68, 96, 100),
    ] {
        let mut rig = carrying("kind: 0x20, weight: 19");
        rig.run(&format!("set actors[7].size_x 4; set actors[7].size_z 6; set player.state {facing}; hold drop; step"));
        rig.has(FIRST, &[("x", x), ("z", z), ("top", 80), ("weight", 19)]);
        rig.has(GLOBALS, &[("places[0]", -1), ("load", 0)]);
        rig.run("release drop; step 15").has(FIRST, &[("top", 58)]);
    }
}

#[test]
fn the_drop_key_is_passed_over_from_46_records() {
    for (extra, x, place) in [(36, 100, -1), (37, 98, 7)] {
        let mut rig = carrying("kind: 0x20, weight: 19");
        (0..extra).for_each(|_| _ = rig.run("spawn 8"));
        rig.run("hold drop x_minus; step")
            .has(KNIGHT, &[("x", x)])
            .has(GLOBALS, &[("places[0]", place)]);
    }
}

#[test]
fn each_kind_has_its_use_and_one_that_works_skips_selecting() {
    for (kind, life, frozen, selected) in [
        (0x24, 60, 0, 0),
        (0x25, 50, 1, 0),
        (0x26, 99, 0, 0),
        (0x28, 50, 0, 2),
    ] {
        let mut rig = carrying(&format!("kind: {kind}, weight: 16"));
        rig.run("set life 50; hold use select_3 select_4; step");
        rig.has(
            GLOBALS,
            &[("life", life), ("frozen", frozen), ("selected", selected)],
        );
        rig.has(
            GLOBALS,
            &[("places[0]", if selected == 0 { -1 } else { 7 })],
        );
    }
}

#[test]
fn food_saves_him_only_in_the_pass_after_his_life_ran_out() {
    let mut rig = carrying("kind: 0x24, weight: 16");
    assert_eq!(rig.run("set life 0").0.state().ending(), None);
    rig.run("hold use; step").has(GLOBALS, &[("life", 10)]);
    let mut rig = carrying("kind: 0x24, weight: 16");
    rig.run("set life 0; step; hold use; step 3")
        .has(GLOBALS, &[("life", 0)]);
    assert!(rig.0.state().ending().is_some());
}

#[test]
fn a_refusal_explains_itself() {
    let mut rig = room(&[cube(
        [114, 58, 100],
        "name: \"stool\", kind: 0x20, weight: 22",
    )]);
    rig.run("hold pick_up; step")
        .answers("", "out-of-reach", &["stool", "3 units along x"]);
    rig.run("set player.x 104; set load 2; step").answers(
        "carry",
        "too-heavy",
        &["mass is 6", "carries 2"],
    );
    rig.run("set load 0; step 3; release pick_up; step; hold pick_up; step");
    rig.answers("", "place-taken", &["place 2 is empty"]);
    rig.run("release pick_up; set player.x 166; hold drop; step")
        .answers("", "drop-blocked", &["+x wall"]);
    rig.run("hold select_2; step")
        .answers("", "empty-place", &["Place 2"]);
}

#[test]
fn a_key_held_on_after_it_worked_is_no_surprise() {
    let mut rig = room(&[cube([108, 58, 100], "kind: 0x20, weight: 19")]);
    assert!(
        rig.run("hold pick_up; step 4")
            .ask("ask")
            .starts_with("Nothing")
    );
}
