//! The segments along a move, and the two that replace them while hanging.

use super::*;

const PATH: &str = "path of the origin";

fn among(list: &[String]) -> Rig {
    puppet(PROBES_ONLY, &statics(list))
}

#[test]
fn a_move_that_reaches_a_face_ends_one_radius_in_front_of_it() {
    let mut rig = among(&[wall("wall", 20)]);
    assert_eq!(rig.shove([0, 3, 20]).spot(), (0, (20 - 24) * 256));
    rig.has(
        "player",
        &[("position.y", -61 * 256), ("last_collide", CROSSED)],
    );

    let mut rig = among(&[wall("wall", 21)]);
    assert_eq!(rig.shove([0, 0, 20]).spot(), (0, 20 * 256));
    assert_eq!(
        rig.says(PATH, "wall"),
        "out of reach: distance past the segment's end is 1, must be at most 0 to reach the face"
    );
}

#[test]
fn a_face_that_is_a_quarter_turn_off_counts_on_one_side_only() {
    // Its normal is (0, -114, -229), and it is 14 units under the origin.
    let slope = r#"(name: "slope", model: [Face([(-99, 50, -50), (99, 50, -50), (99, -150, 50), (-99, -150, 50)])]),"#;
    let mut rig = among(&[slope.into()]);
    assert_eq!(rig.shove([-10, 20, 0]).spot(), (-10 * 256, 0));
    assert_eq!(
        rig.says(PATH, "slope"),
        "not facing the move: angle from head-on is 90° (512), must be below 90° (512) to stand in the move's way"
    );
    rig.put([0, -64, 0]).shove([10, 20, 0]);
    assert_eq!(rig.spot(), (7 * 256, -229 * 24));
}

#[test]
fn the_nearest_crossing_gives_the_point_and_all_of_them_the_normal() {
    // (0, -256) and (181, -181) blend to (97, -237).
    let mut rig = among(&[wall("near", 10), wall_to("slant", 20, 256, -200)]);
    assert_eq!(rig.shove([0, 0, 30]).spot(), (97 * 24, 10 * 256 - 237 * 24));
}

#[test]
fn a_crossing_at_the_very_end_ranks_as_the_nearest() {
    for (far, point) in [(29, 10), (30, 30)] {
        let mut rig = among(&[wall("near", 10), wall("far", far)]);
        assert_eq!(rig.shove([0, 0, 30]).spot(), (0, (point - 24) * 256));
    }
}

#[test]
fn the_path_at_step_height_stops_and_that_of_the_feet_only_ends_a_jump() {
    for (top, falling, z, marks) in [
        (-52, 0, -14, CROSSED),
        (-51, 0, 20, 0),
        (-14, 3, 20, HIT_FALLING),
        (-13, 3, 20, 0),
    ] {
        let mut rig = among(&[wall_to("kerb", 10, 0, top)]);
        rig.run(&format!("set player.falling {falling}"));
        rig.shove([0, 0, 20]);
        assert_eq!((rig.spot().1, rig.marks()), (z * 256, marks), "{top}");
    }
}

#[test]
fn an_obstacle_turns_a_jump_or_a_bounce_into_a_plain_fall() {
    for (edits, falling, group) in [
        ("queued 1", 1, 56),
        ("queued 129", 129, 58),
        ("queued 1; set player.attr_holding_weapon 1", 1, 113),
        ("queued 24", 1, 56),
        ("living_state 27", 1, 56),
        ("living_state 32", 1, 56),
    ] {
        let mut rig = among(&[wall("wall", 10)]);
        rig.run(&format!("set player.{edits}")).shove([0, 0, 20]);
        let fall = [
            ("queued", 0),
            ("living_state", 0),
            ("falling", falling),
            ("fall_origin", (80 - 64) * 256),
            ("fall_timer", 30),
            ("animation.group", group),
            ("last_collide", CROSSED | JUMP_CUT),
        ];
        rig.has("player", &fall);
    }
}

#[test]
fn an_obstacle_makes_a_fall_plain_and_keeps_the_arms() {
    let mut rig = among(&[wall("wall", 10)]);
    rig.run("set player.falling 131").shove([0, 0, 20]);
    rig.has(
        "player",
        &[("falling", 129), ("last_collide", CROSSED | HIT_FALLING)],
    );
}

#[test]
fn while_hanging_each_segment_of_each_probe_adds_a_walls_normal() {
    // The segments run from Z 11 to Z 38, and the first nudge takes the second out of reach.
    for (z, nudge, marks) in [(20, -4, 0x4000), (38, -2, 0x4000), (39, 0, 0), (10, 0, 0)] {
        let mut rig = among(&[wall("wall", z)]);
        rig.run("set player.living_state 15; step");
        assert_eq!((rig.spot(), rig.marks()), ((0, nudge * 256), marks), "{z}");
    }
}

#[test]
fn while_hanging_a_wall_counts_only_if_it_is_the_nearest_so_far() {
    let mut rig = among(&[wall("near", 20), wall("far", 25)]);
    assert_eq!(
        rig.run("set player.living_state 15; step").spot().1,
        -8 * 256
    );
    let mut rig = among(&[wall("far", 25), wall("near", 20)]);
    assert_eq!(
        rig.run("set player.living_state 15; step").spot().1,
        -4 * 256
    );
    assert_eq!(
        rig.says("bounds segments", "far"),
        "outranked: rank is 16991, must be below 10923 to be the nearest wall so far"
    );
}

#[test]
fn while_hanging_ground_gives_no_nudge() {
    let mut rig = among(&[floor("floor", -2, "")]);
    assert_eq!(rig.run("set player.living_state 15; step").marks(), 0);
    assert_eq!(
        rig.says("bounds segments", "floor"),
        "no wall: slope is 0° (normal y -256), must be above 80.6° (-42) to count as a wall"
    );
}
