//! Catching, hanging, moving along, climbing and dropping.

use super::{FLAT, PERSON, WALL, play, table};

#[test]
fn a_catch_ends_the_jump_or_fall_and_keeps_the_height() {
    table(
        WALL,
        "put y -310, z 3, $2; step;
         is state 15, y -310, z 0, queued 0, falling 0, ledge.hold_time 16, stable_valid 1",
        &["400 | falling 1", "400 | queued 1", "400 | falling 0"],
    );
}

#[test]
fn the_gremlin_a_swimmer_and_a_busy_player_catch_nothing() {
    table(
        WALL,
        "put y -320, falling 1, $2; step; $3 ledge tops",
        &[
            "400 | state 0 | says",
            "400 | attr_player_type 1 | is falling 1, y -270; omits",
            "400 | surface 2 | is falling 1, y -270; omits",
            "400 | state 33 | is falling 1, y -270; omits",
            "400 | state 5 | is falling 1, y -270; omits",
        ],
    );
}

#[test]
fn only_the_player_runs_the_ledge_states() {
    play(
        PERSON,
        "put 2.y -1000, 2.state 17; step; is 2.state 17, 2.y -1000, 2.falling 0",
    );
}

#[test]
fn a_hang_holds_the_hand_at_the_top_and_the_body_30_from_the_wall() {
    table(
        WALL,
        "put y -310, falling 1, settings.standing_height $2; step 2; is state 15, z 0, y $3",
        &["400 | -2 | -320", "400 | 5 | -313"],
    );
}

#[test]
fn a_ledge_cannot_be_let_go_for_16_ticks() {
    table(
        WALL,
        "put y -320, falling 1; step; hold $2; step 15; is state 15; says ticks left: 1);
         step; is state 0, arms_timer 6, group 56, queued 0, falling 1",
        &["400 | backward", "400 | jump"],
    );
}

#[test]
fn a_hang_ends_when_the_ledge_is_gone_or_he_is_hurt() {
    table(
        WALL,
        "put y -320, falling 1; step; put ledge.hold_time 0, $2; step; is state $3",
        &[
            "400 | z -100 | 0",
            "400 | surface 11, outside.death_suppressed 1 | 0",
            "400 | torch 99 | 17",
        ],
    );
}

#[test]
fn a_hang_less_than_86_above_the_ground_turns_into_a_climb() {
    table(
        WALL,
        "put y -90, queued 1; step 3; is state $2;
         says depth below the origin is $3",
        &[
            "165 | 11 | 85, must be at least 86",
            "166 | 15 | 86; says at least 86 is enough",
        ],
    );
}

#[test]
fn a_shimmy_needs_the_ledge_32_to_that_side_and_nudges_the_point() {
    // The first step is 2 units, and the nudge is 181 in 256ths along both axes.
    table(
        WALL,
        "put x $2, y -320, falling 1; step 6; hold $3; step; is $4",
        &[
            "400 | 168 | right | group 29, x 43701q, z 181q",
            "400 | 169 | right | group 7, x 169, z 0",
            "400 | -168 | left | group 28, x -43339q, z 181q",
            "400 | -169 | left | group 7, x -169, z 0",
        ],
    );
}

#[test]
fn a_hanging_player_in_stance_circles_in_place_of_a_shimmy() {
    table(
        WALL,
        "put y -320, falling 1; step 6; put combat.flags 4; hold $2; step; is group $3",
        &["400 | left | 94", "400 | right | 95"],
    );
}

#[test]
fn an_offset_from_the_ledge_is_rounded_once() {
    // Frame 9 is 6 units past the edge. Along Z that is -609.49997, or -609.5 as a single.
    table(
        WALL,
        "put y -320, falling 1; step; hold forward; step; release; step 8;
         put ledge.heading 1403; step; is animation.real_frame 9, x 1410q, z 7071q",
        &["400"],
    );
}

#[test]
fn a_climb_from_the_ground_first_turns_to_the_wall() {
    // The update of the key turns twice: in the controller and in the ledge stage.
    table(
        WALL,
        "put heading 100; hold jump; step; is state $2, heading 36; step;
         is state $2, heading 4; step; is state $3, heading 0, group $4",
        &["60 | 12 | 13 | 90", "100 | 10 | 11 | 86"],
    );
}

#[test]
fn a_low_climb_lifts_only_from_its_eighth_frame() {
    table(
        WALL,
        "hold jump; step; release; is z 2, y -64, queued 0; step 6; is z 9, y -64; step;
         is z 14, y -62; step 16; is state 0, y -124",
        &["60"],
    );
}

#[test]
fn a_high_climb_follows_its_table_and_gains_ground_after_half_of_its_commands() {
    // Its group has 27 commands.
    table(
        WALL,
        "put y -320, falling 1; step; hold forward; step; release;
         is state 11, group 86, z 0, y -321; step 3; is z 4, y -378; step 10; is z 33, y -455;
         step; is z 30, y -460; step 11; is z 40, y -462; step; is state 18; step;
         is state 0, group 0, y -464",
        &["400"],
    );
}

#[test]
fn a_high_climb_starts_out_of_a_run() {
    table(
        WALL,
        "force run; hold jump; step; is state 11, group 86, y -21",
        &["100"],
    );
}

#[test]
fn reading_past_a_climb_table_is_a_hazard() {
    table(
        WALL,
        "hold jump; step; put animation.real_frame $2; step; is y -123; $3 past its end",
        &["60 | 20 | omits", "60 | 21 | says"],
    );
}

#[test]
fn a_finished_climb_waits_for_its_group_to_end() {
    table(
        FLAT,
        "force $1; put state 18; step; is state $2, group $3",
        &[
            "86 | 18 | 86, pending -1",
            "90 | 18 | 90, pending -1",
            "73 | 0 | 0",
        ],
    );
}
