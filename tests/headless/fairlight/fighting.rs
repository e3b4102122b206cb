//! The sword, and the creatures that watch: strikers, risers and the sleeper.

use super::{FIRST, GLOBALS, HIDDEN, KNIGHT, SECOND, cube, room};

#[test]
fn he_lunges_for_three_passes_and_stands_for_three() {
    let mut rig = room(&[]);
    let xs = rig.run("hold fight").follow("player.x", 8);
    assert_eq!(xs, [102, 102, 102, 102, 104, 106, 108, 108]);
    rig.has(GLOBALS, &[("sword", 1)])
        .run("release fight; step")
        .has(GLOBALS, &[("sword", 0)]);
}

#[test]
fn the_fourth_strike_leaves_a_guards_helmet_and_hides_anything_else() {
    for (behaviour, kind, weight, x) in [(6, 0xA0, 30, 100), (7, 0xC0, 30 | HIDDEN, 102)] {
        let fighter = |x| {
            cube(
                [x, 58, 100],
                &format!("kind: 0xC0, state: {behaviour}, weight: 30"),
            )
        };
        let mut rig = room(&[fighter(108), fighter(150)]);
        // A lunge strikes only in the pass in which the sword comes out.
        let lunge = "set sword 0; set player.timer 1; step";
        rig.run("set frozen 1; hold fight");
        for left in [3, 2, 1] {
            rig.run(lunge).has(
                GLOBALS,
                &[("strikes[1]", left), ("strikes[0]", 4), ("life", 99)],
            );
        }
        rig.run(lunge)
            .has(FIRST, &[("kind", kind), ("weight", weight)])
            .has(KNIGHT, &[("x", x)]);
    }
}

#[test]
fn a_striker_hits_twelve_units_toward_minus_x_and_otherwise_takes_no_turn() {
    for (x, life, top) in [(119, 99 - 3 * 2, 66), (120, 99, 70)] {
        let mut rig = room(&[cube([x, 70, 100], "kind: 0x80, state: 4, weight: 30")]);
        // Once it is falling no behaviour runs, so it is put back on its feet.
        rig.run("step; set actors[7].state 4; step")
            .has(GLOBALS, &[("life", life)])
            .has(FIRST, &[("top", top)]);
    }
}

#[test]
fn a_riser_steers_from_its_48th_turn_and_takes_the_decoy() {
    let riser = cube(
        [140, 58, 102],
        "kind: 0xC0, state: 9, weight: 20, frame: 0x10",
    );
    let mut rig = room(std::slice::from_ref(&riser));
    rig.run("step 47")
        .has(FIRST, &[("x", 140), ("frame", 0x3F)]);
    rig.run("step").has(FIRST, &[("x", 138), ("frame", 0x51)]);

    let mut rig = room(&[riser, cube([160, 58, 100], "kind: 0x28, weight: 20")]);
    rig.run("step 48")
        .has(FIRST, &[("x", 142)])
        .has(GLOBALS, &[("noted", 1), ("decoy", 8)]);
    rig.run("step 6")
        .has(SECOND, &[("weight", 20 | HIDDEN)])
        .has(GLOBALS, &[("noted", 0)]);
}

#[test]
fn the_book_wakes_the_sleeper_unless_a_decoy_is_noted_first() {
    let sleeper = cube([140, 80, 102], "kind: 0x80, state: 15, weight: 24");
    let (book, decoy) = (
        cube([60, 58, 60], "kind: 0x2B, weight: 16"),
        cube([80, 58, 60], "kind: 0x28, weight: 16"),
    );
    let mut rig = room(&[sleeper.clone(), decoy.clone(), book.clone()]);
    rig.run("step 3")
        .has(GLOBALS, &[("noted", 1)])
        .has(FIRST, &[("top", 80), ("state", 15)]);
    let mut rig = room(&[sleeper, book, decoy]);
    rig.run("step 2")
        .has(GLOBALS, &[("noted", 3)])
        .has(FIRST, &[("x", 138), ("top", 78)]);
    assert_eq!(rig.get("actors[7].state") & 0x0F, 11);
}

#[test]
fn a_frozen_wraith_is_taken_for_the_book_while_a_decoy_is_noted() {
    let mut rig = room(&[
        cube([80, 58, 60], "kind: 0x28, weight: 16"),
        cube([140, 58, 60], "state: 11, weight: 24"),
    ]);
    rig.run("set frozen 1; step").has(GLOBALS, &[("noted", 3)]);
}
