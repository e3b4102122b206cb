//! Being put back: from an edge, from water and from inside the terrain.

use super::{FLAT, play, table};

/// Actor 2 sticks to a tower 300 high that ends at Z 200. The next is centred on Z `$1`.
const GAP: &str = r#"statics: [
    (name: "near", at: (600, 0, 0), model: [Block(size: (400, 300, 400))]),
    (name: "far", at: (600, 0, $1), model: [Block(size: (400, 300, 400))]),
], actors: [
    (name: "person", like: "Cyrus", hook: "", at: (600, -364, 0), attributes: {"stick_to_surface": 1}),
],"#;

/// Actor 2, and water around X 600.
const POOL: &str = r#"statics: [(name: "pool", at: (600, 0, 0), model: [Surface("water"), Block(size: (400, 4, 400))])],
    actors: [(name: "person", like: "Cyrus", hook: "", at: (300, -64, 0))],"#;

#[test]
fn an_actor_that_sticks_steps_across_to_ground_24_ahead_or_is_put_back() {
    // The first number drawn from state 1 is 16838, which turns it by 70 - 64.
    table(
        GAP,
        "put 2.z 210, random.seed 1, $2; step; is $3",
        &[
            "434 | | 2.z 234, 2.y -362, 2.falling 1, 2.last_collide 0",
            "435 | | 2.z 0, 2.y -364, 2.falling 0, 2.attr_weight 0, 2.heading 6",
            "435 | | 2.last_collide 65536, 2.group 0",
            "435 | 2.stable_valid 0 | 2.z 210, 2.falling 1",
            "435 | 2.attr_stick_to_surface 0 | 2.z 210, 2.falling 1",
        ],
    );
}

#[test]
fn terrain_within_50_of_the_feet_spares_an_actor_without_moving_it() {
    table(
        FLAT,
        "put y $1, origin $2, falling 1, fall_timer 30, attr_stick_to_surface 1; step; is $3;
         says distance from the feet is $4",
        &[
            "-112 | -32 | y -112, z 0, falling 1 | 50; says at most 50 is enough",
            "-113 | -33 | y -64, heading 0, falling 0 | 51, must be at most 50",
        ],
    );
}

#[test]
fn an_actor_stuck_for_more_than_16_ticks_is_also_nudged() {
    table(
        GAP,
        "put 2.z 210, 2.last_collide 2, 2.last_collide_age $2; step; $3 bounds segments",
        &["435 | 15 | omits", "435 | 16 | says"],
    );
}

#[test]
fn the_player_falls_after_all_if_his_last_firm_spot_is_gone() {
    play(
        FLAT,
        "put y -1000, stable_position.y -512000, attr_stick_to_surface 1; step;
         is y -1000, falling 1, stable_valid 0",
    );
}

#[test]
fn a_running_landing_does_not_run_off_an_edge() {
    table(
        FLAT,
        "force $1; put y -1000; step; is falling $2",
        &["66 | 1", "67 | 0", "70 | 0", "71 | 1", "131 | 0"],
    );
}

#[test]
fn collision_marks_age_up_to_200_and_are_cleared() {
    table(
        FLAT,
        "timing fixed 256 $1; put last_collide $2, last_collide_age $3; step;
         is last_collide 0, last_collide_age $4",
        &[
            "1 | 0 | 9 | 0",
            "1 | 65536 | 9 | 10",
            "2 | 2 | 199 | 201",
            "2 | 2 | 200 | 200",
        ],
    );
}

#[test]
fn only_the_player_stays_in_water() {
    play(
        POOL,
        "put x 600, z 100, 2.x 600; step;
         is x 600, 2.x 300, 2.attr_weight 0, 2.last_collide 65536",
    );
}

#[test]
fn a_fall_over_water_moves_the_dry_position() {
    play(
        POOL,
        "put 2.x 600, 2.y -1000, 2.falling 1, 2.surface 1; step;
         is 2.x 600, 2.dry_position.y -243200",
    );
}

#[test]
fn the_stable_position_is_kept_only_at_rest() {
    table(
        FLAT,
        "put stable_valid 0, stable_position.y 0, origin -64, $1; step; is $2",
        &[
            "| stable_valid 1, stable_position.y -16384",
            "queued 1 | stable_valid 0, stable_position.y 0",
            "y -1000 | stable_valid 0, stable_position.y 0",
        ],
    );
}

#[test]
fn feet_more_than_25_inside_the_terrain_return_to_the_stable_position() {
    table(
        FLAT,
        "put z 50, stable_valid 0, y $1; step; is $2",
        &[
            "-37, falling 1 | z 50, last_collide 0",
            "-36, falling 1 | z 0, last_collide 8192",
            "-36, sliding 1 | z 0, last_collide 0",
            "-36, queued 129 | z 0, last_collide 4096, origin 16, fall_timer 30, group 58",
            "-36, queued 24, drift.x 5 | z 0, drift.x 0, group 56",
            "-36, queued 1, armed 1 | z 0, group 113",
            "-36, state 28 | z 0, state 0, last_collide 4096",
            "-36, falling 1, outside.camera_transition 1 | z 50",
            "-36 | z 50",
        ],
    );
}
