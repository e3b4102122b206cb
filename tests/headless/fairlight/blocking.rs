//! The blocked move: sliding, bouncing, climbing, pushing and riding.

use stridescope::engine::{Margin, Verdict};

use super::*;

/// A ball at x 60, z 60 with this direction, after one pass beside an obstacle.
fn ball_meets(dir: i64, top: i64, obstacle: String) -> Rig {
    let ball = cube([60, top, 60], &format!("state: 3, weight: 18, dir: {dir}"));
    let mut rig = room(&[ball, obstacle]);
    rig.run("step");
    rig
}

#[test]
fn boxes_may_touch_but_not_overlap() {
    for (wall, x) in [(110, 102), (109, 100)] {
        let mut rig = room(&[block([wall, 90, 90], [8, 40, 40], "")]);
        rig.run("hold x_plus; step").has(KNIGHT, &[("x", x)]);
    }
}

#[test]
fn a_diagonal_slides_along_a_wall_at_full_stride() {
    let wall = || block([68, 90, 50], [8, 40, 40], "");
    let slid = |dir| [("x", 60), ("z", 62), ("dir", dir)];
    ball_meets(0x48, 58, wall()).has(FIRST, &slid(0x40));
    ball_meets(0x49, 58, wall()).has(FIRST, &slid(0x55));
}

#[test]
fn an_upright_edge_stops_both_level_axes() {
    let mut rig = ball_meets(0x49, 58, block([68, 90, 68], [8, 40, 8], ""));
    rig.has(FIRST, &[("x", 60), ("z", 60), ("dir", 0x95)]);
}

#[test]
fn a_level_edge_stops_only_the_fall_and_is_no_landing() {
    for (dir, x, z) in [(0x08, 68, 60), (0x40, 60, 68)] {
        let mut rig = ball_meets(dir, 70, block([x, 62, z], [8; 3], "state: 3"));
        rig.has(FIRST, &[("top", 70), ("state", 3), ("dir", dir)]);
        assert_eq!(rig.get("actors[7].x") + rig.get("actors[7].z"), 122);
    }
}

#[test]
fn a_corner_stops_everything() {
    let mut rig = ball_meets(0x49, 70, block([68, 62, 68], [8; 3], ""));
    rig.has(FIRST, &[("x", 60), ("top", 70), ("z", 60), ("dir", 0x95)]);
}

#[test]
fn idle_axes_collide_when_the_boxes_overlap_already() {
    let mut rig = ball_meets(0x09, 58, block([62, 58, 62], [8; 3], ""));
    rig.has(FIRST, &[("x", 60), ("dir", 0xD5)]);
}

#[test]
fn a_step_is_climbed_only_along_its_own_axis() {
    for (kind, key, climbs) in [
        (3, "x_plus", true),
        (2, "x_plus", false),
        (2, "z_plus", true),
        (3, "z_plus", false),
    ] {
        let step = |x, z| block([x, 54, z], [8, 10, 8], &format!("kind: {kind}"));
        let mut rig = room(&[step(108, 100), step(100, 108)]);
        let tops = rig.run(&format!("hold {key}")).follow("player.top", 4);
        assert_eq!(tops, if climbs { [78, 80, 82, 84] } else { [78; 4] });
    }
}

#[test]
fn a_thing_pushed_at_a_step_does_not_climb() {
    let step = block([116, 54, 100], [8, 10, 8], "kind: 3");
    let mut rig = room(&[cube([108, 58, 100], "weight: 16"), step]);
    assert_eq!(rig.run("hold x_plus").follow("actors[7].top", 4), [58; 4]);
}

#[test]
fn a_push_lasts_six_passes_less_the_difference_in_weight() {
    for (weight, passes) in [(16, 8), (18, 6), (23, 1), (24, 0), (0, 0)] {
        let mut rig = room(&[cube([108, 58, 100], &format!("weight: {weight}"))]);
        rig.run("hold x_plus; step; release; step 10")
            .has(KNIGHT, &[("x", 100)]);
        rig.has(FIRST, &[("x", 108 + 2 * passes), ("state", 0)]);
    }
}

#[test]
fn a_refused_push_reports_its_margin() {
    let mut rig = room(&[cube([108, 58, 100], "weight: 24")]);
    let update = rig.run("hold x_plus; step").0.explanation();
    let push = update
        .report
        .probes()
        .find(|probe| probe.name == "push")
        .unwrap();
    assert_eq!(push.verdict, Verdict::Rejected);
    assert_eq!(
        push.margin,
        Some(Margin::new("its weight", 24, "at most", 23))
    );
}

#[test]
fn the_last_record_in_the_list_is_met_first() {
    let beside = |z| cube([108, 58, z], "weight: 18");
    let mut rig = room(&[beside(96), beside(104)]);
    rig.run("hold x_plus; step").has(FIRST, &[("x", 108)]);
    rig.has(SECOND, &[("x", 110)]);
}

#[test]
fn a_pushed_knight_moves_in_the_next_pass_and_only_then() {
    let mut rig = room(&[cube([92, 58, 100], "state: 3, weight: 18, dir: 0x08")]);
    assert_eq!(rig.follow("player.x", 4), [100, 102, 102, 102]);
}

#[test]
fn a_carrier_needs_a_behaviour_a_riding_bit_or_a_coast_but_need_not_move() {
    for (state, x, z) in [
        (0, 100, 100),
        (0x60, 100, 100),
        (3, 102, 100),
        (RIDING, 102, 100),
        (IN_AIR, 100, 102),
        (IN_AIR | 3, 102, 100),
    ] {
        let rest = format!("state: {state}, dir: 0x08, heading: 0x40");
        let mut rig = room(&[block([90, 60, 90], [30, 10, 30], &rest)]);
        rig.run("set player.top 88; step 2")
            .has(KNIGHT, &[("x", x), ("z", z)]);
    }
}

#[test]
fn a_rider_with_no_carrier_reads_the_count_of_sprites_behind() {
    // The hovering thing's sprite is at row 50 and is redrawn from row 53 down to 39.
    let sprite = |x, y| format!("screen_x: {x}, screen_y: {y}, sprite_w: 8, sprite_h: 8");
    for (place, screen, carry) in [
        ([68, 58, 52], (7, 50), 0),
        ([52, 58, 68], (0, 60), 0),
        ([52, 58, 68], (0, 40), 0),
        ([52, 58, 68], (0, 61), 255),
        ([52, 58, 68], (0, 39), 255),
        ([68, 58, 52], (8, 50), 255),
        ([67, 58, 52], (0, 50), 255),
    ] {
        let mut rig = room(&[
            cube(
                [60, 58, 60],
                &format!("state: 12, weight: 30, {}", sprite(0, 50)),
            ),
            cube([140, 58, 60], "state: 0x90, weight: 16, heading: 0x08"),
            cube(place, &sprite(screen.0, screen.1)),
        ]);
        rig.run("step").has(SECOND, &[("dir", carry & 0xFC)]);
        assert_eq!(
            rig.run("seek 0; stage 8").ask("peek carry"),
            carry.to_string()
        );
    }
}

#[test]
fn a_frozen_creature_is_redrawn_though_a_thing_lying_is_not() {
    // Its sprite meets one behind it. The knight's redraw before it leaves 255.
    let sprite = "screen_y: 150, sprite_w: 8, sprite_h: 8";
    for (state, carry) in [(0, 255), (3, 0)] {
        let mut rig = room(&[
            cube(
                [60, 58, 60],
                &format!("state: {state}, weight: 18, {sprite}"),
            ),
            cube([68, 58, 52], sprite),
        ]);
        rig.run("set frozen 1; step")
            .has(GLOBALS, &[("carry", carry)]);
    }
}

#[test]
fn sprites_follow_their_boxes() {
    for (dir, screen_x, screen_y) in [
        (0x08, 102, 101),
        (0x48, 100, 101),
        (0x84, 100, 99),
        (0x88, 102, 100),
    ] {
        let rest = format!("state: 1, weight: 18, dir: {dir}, screen_x: 100, screen_y: 100");
        let mut rig = room(&[cube([60, 58, 60], &rest)]);
        rig.run("step")
            .has(FIRST, &[("screen_x", screen_x), ("screen_y", screen_y)]);
        rig.has(KNIGHT, &[("screen_x", 116), ("screen_y", 34 + 25 + 25)]);
    }
}
