//! Keys, jumps, edges, doors and the end of the game.

use stridescope::engine::{EventKind, Verdict};

use super::*;

#[test]
fn one_walking_key_wins_and_sets_the_facing() {
    for (keys, x, z, facing) in [
        ("x_plus x_minus z_minus z_plus", 100, 102, 0x20),
        ("x_plus x_minus z_minus", 100, 98, 0x40),
        ("x_plus x_minus", 98, 100, 0x60),
        ("x_plus", 102, 100, 0x00),
    ] {
        let expected = [("x", x), ("z", z), ("state", 8 | facing)];
        room(&[])
            .run(&format!("hold {keys}; step"))
            .has(KNIGHT, &expected);
    }
}

#[test]
fn standing_bounces_off_the_floor_and_runs_the_fidget_clock() {
    let mut rig = room(&[]);
    rig.run("set player.heading 2; step");
    rig.has(KNIGHT, &[("dir", 0x11), ("heading", 1), ("top", 78)]);
    rig.run("step").has(KNIGHT, &[("heading", 14)]);
    rig.run("step 13").has(GLOBALS, &[("fidget", 1)]);
    rig.run("step").has(GLOBALS, &[("fidget", 0)]);
    assert!(rig.get("player.heading") >= 128 && rig.raised(EventKind::Hazard));
    rig.run("set fidget 1; hold x_plus; step")
        .has(GLOBALS, &[("fidget", 0)]);
}

#[test]
fn a_jump_keeps_its_course_and_a_ceiling_does_not_stop_its_count() {
    let mut rig = room(&[block([50, 90, 50], [128, 8, 124], "")]);
    rig.run("set frozen 1; hold x_plus jump; step; release; hold z_plus; step 7");
    rig.has(KNIGHT, &[("x", 116), ("z", 100), ("top", 82), ("state", 5)]);
    rig.run("step").has(KNIGHT, &[("x", 116), ("top", 80)]);
}

#[test]
fn a_jump_needs_no_ground() {
    let mut rig = room(&[]);
    rig.run("set player.top 100; hold jump; step")
        .has(KNIGHT, &[("top", 102)]);
}

#[test]
fn leaving_an_edge_is_level_then_diagonal_then_straight_down() {
    let mut rig = room(&[block([90, 60, 90], [14, 10, 30], "")]);
    rig.run("set player.top 88; hold x_plus");
    assert_eq!(
        rig.follow("player.x", 7),
        [102, 104, 104, 104, 104, 104, 106]
    );
    assert_eq!(
        rig.run("seek 0").follow("player.top", 7),
        [88, 86, 84, 82, 80, 78, 78]
    );
}

#[test]
fn coordinates_wrap_but_boxes_do_not() {
    let mut rig = room(&[]);
    rig.run("set player.x 254; hold x_plus");
    assert_eq!(rig.follow("player.x", 1), [0]);
    // The floor reaches to 305, which is not 49.
    rig.has(KNIGHT, &[("top", 76)]);
}

#[test]
fn life_stops_at_zero_and_so_does_the_game_once_the_pass_is_finished() {
    let mut rig = room(&[cube([60, 100, 60], "weight: 16")]);
    rig.run("set life 3; set fall_count 30; hold x_plus; step 2");
    rig.has(GLOBALS, &[("life", 0)]).has(KNIGHT, &[("x", 102)]);
    rig.has(FIRST, &[("top", 98)]);
    assert!(rig.0.state().ending().is_some());
}

#[test]
fn a_door_blocks_and_says_whether_it_would_open() {
    // Its `weight` has the hidden bit, which means nothing in a door.
    let door = block(
        [108, 82, 100],
        [2, 32, 22],
        "kind: 1, weight: 0x32, door_way: 0x08",
    );
    for (change, opens) in [
        ("", true),
        ("set player.z 99", false),
        ("set player.z 113", true),
        ("set player.z 114", false),
        ("set player.height 31; set player.top 81", true),
        ("set player.height 32; set player.top 82", false),
        ("set actors[7].height 31", false),
        ("set actors[7].state 3", false),
        ("set actors[7].door_way x_minus", false),
        (
            "set actors[7].door_way z_plus|x_plus; set player.z 113",
            true,
        ),
        ("set actors[7].door_way down; set player.z 99", true),
        ("set room 61", false),
        ("set room 61; set noted book", true),
    ] {
        let mut rig = room(std::slice::from_ref(&door));
        rig.run(change)
            .run("hold x_plus; step")
            .has(KNIGHT, &[("x", 100)]);
        rig.has(FIRST, &[("timer", 0)]);
        let update = rig.0.explanation();
        let probe = update.report.probes().find(|probe| probe.name == "door");
        assert_eq!(probe.unwrap().verdict == Verdict::Hit, opens, "{change}");
        assert_eq!(rig.raised(EventKind::Hazard), opens, "{change}");
    }
}

#[test]
fn a_room_holds_fifty_records() {
    let mut rig = room(&vec![block([0, 8, 0], [8; 3], ""); 42]);
    assert!(rig.run("spawn 7").refusal("spawn 7").contains("at most 50"));
    rig.run("remove 8; spawn 7")
        .has("actors[50]", &[("top", 8)]);
}
