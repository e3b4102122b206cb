//! The ways into a jump, and its rise.

use super::{FLAT, play, table};

/// Actor 2 runs the script `$1`.
const JUMPER: &str =
    r#"actors: [(name: "jumper", like: "Cyrus", hook: "", at: (300, -64, 0), script: "$1")],"#;

/// A block whose top is at Y -40, around X 600.
const PLINTH: &str =
    r#"statics: [(name: "plinth", at: (600, 0, 0), model: [Block(size: (400, 40, 400))])],"#;

#[test]
fn a_jump_starts_from_where_the_actor_stands() {
    play(
        FLAT,
        "put carried 77, fall_timer 9; hold jump; step;
         is queued 1, group 32, origin -64, fall_timer 0, carried 0, stable_valid 0, direction 2",
    );
}

#[test]
fn the_playing_group_picks_the_kind_of_jump() {
    table(
        FLAT,
        "put heading 100, $1; force $2; hold jump; step; is $3",
        &[
            "| 18 | queued 8, pending 34, launch.y 0",
            "torch 99 | 30 | queued 8, pending 35",
            "| 19 | queued 3, pending 49, launch.y 100, controller.jump_rest 6",
            "torch 99 | 23 | queued 3, pending 50, launch.y 100, controller.jump_rest 6",
            "| 31 | queued 8, pending 34, launch.y 100, controller.jump_rest 0",
            "| 22 | queued 1, pending 32",
            "torch 99 | 0 | queued 1, group 33",
            "armed 1 | 0 | queued 1, group 111",
            "combat.flags 4 | 0 | queued 1, group 111",
            "rope_timer 5 | 19 | queued 24, group 85, launch.y 0, controller.jump_rest 0",
        ],
    );
}

#[test]
fn a_refused_jump_changes_nothing_and_says_why() {
    table(
        FLAT,
        "$1; hold jump; step; is queued 0, stable_valid 1; says no jump: $2",
        &[
            "put controller.jump_rest 2 | a backward jump has only just ended",
            "put surface 2 | the water is deep",
            "put surface 4 | the water is deep",
            "put sliding 1 | a jump, fall or slide is under way",
            "put state 33 | a special action is under way",
            "put attr_player_type 1, surface 3 | the gremlin is in water",
            "force 130 | an armed landing is playing",
            "force 65 | the last jump, fall or landing is not over",
            "force 74 | the last jump, fall or landing is not over",
        ],
    );
}

#[test]
fn a_jump_is_admitted_just_outside_each_refusal() {
    table(
        FLAT,
        "$1; hold jump; step; is queued 1",
        &[
            "put controller.jump_rest 1",
            "put surface 3",
            "put attr_player_type 1",
            "force 64",
            "force 75",
        ],
    );
}

#[test]
fn a_script_cannot_jump_while_a_task_runs() {
    table(
        JUMPER,
        "is 2.queued $2",
        &["Jump() | 1", "multitask Wait(50); Jump() | 0"],
    );
}

#[test]
fn only_a_run_at_full_speed_waits_for_a_foot() {
    table(
        FLAT,
        "force run; put action_timer 20, $1; hold jump; step; is $2",
        &[
            "step_counters 48 | queued 0, pending_actions 3, accepted_actions 0, action_timer 1",
            "step_counters 32 | queued 8, pending_actions 0",
            "attr_step_type 0 | queued 0, pending_actions 3",
            "step_counters 48, animation.exiting 1 | queued 8",
            "step_counters 48, pending_actions 1 | queued 0, pending_actions 1, action_timer 21",
        ],
    );
}

#[test]
fn the_jump_window_lets_a_waiting_jump_through_after_36_ticks() {
    table(
        FLAT,
        "force $1; put action_timer $2, pending_actions $3; step; is $4",
        &[
            "18 | 35 | 3 | queued 0, pending_actions 3, action_timer 36",
            "18 | 36 | 3 | queued 8, pending 34, accepted_actions 0, action_timer 0",
            "18 | 36 | 2 | queued 9, pending 36",
            "30 | 36 | 2 | queued 9, pending 37",
            "0 | 36 | 7 | queued 0, pending_actions 0, accepted_actions 4",
            "0 | 0 | 7 | queued 0, pending_actions 4",
        ],
    );
}

#[test]
fn the_jump_window_refuses_the_gremlin_in_lava() {
    table(
        FLAT,
        "force run; put accepted_actions 1, attr_player_type $1, surface $2; step; is queued $3",
        &["1 | 5 | 0", "1 | 11 | 8", "0 | 5 | 8", "0 | 2 | 8"],
    );
}

#[test]
fn a_rising_jump_asks_for_the_group_of_its_kind() {
    table(
        FLAT,
        "put y -1000, origin -1000, queued $1; step; is y -1005, group $2",
        &[
            "1 | 39",
            "1, armed 1 | 112",
            "129 | 40",
            "129, torch 99 | 38",
            "2 | 42",
            "130 | 43",
            "2, torch 99 | 41",
            "8 | 44",
            "24 | 44",
            "136 | 48",
            "24, torch 99 | 45",
            "9 | 46",
            "137 | 48",
            "9, torch 99 | 47",
            "5 | 0",
        ],
    );
}

#[test]
fn a_backward_jump_rises_only_in_its_own_group() {
    // With a torch the wait stands in for the ground, so he is not lowered onto it.
    table(
        FLAT,
        "force $1; put y -70, origin -70, queued 3, torch $2; step; is queued 3, $3",
        &[
            "49 | 0 | y -75, fall_timer 8",
            "50 | 99 | y -75, fall_timer 8",
            "86 | 0 | y -64, fall_timer 0",
            "86 | 99 | y -70, fall_timer 0",
        ],
    );
}

#[test]
fn a_jump_waits_while_its_start_is_pending() {
    table(
        FLAT,
        "force 86; put origin -64, queued 1, pending $1; step; is fall_timer $2",
        &["31 | 8", "32 | 0", "37 | 0", "38 | 8", "111 | 0"],
    );
}

#[test]
fn a_jump_is_undone_with_less_than_58_of_clearance() {
    table(
        PLINTH,
        "put x $1, y $2, origin $3, queued 1; step; is $4; says $5",
        &[
            "0 | -64 | -53 | y -58, queued 1 | is clear of terrain",
            "0 | -64 | -52 | y -64, queued 0 | depth below the origin is 57, must be at least 58",
            "600 | -104 | -93 | y -98, queued 1 | is clear of plinth",
            "600 | -104 | -92 | y -104, queued 0 | is too close to plinth",
        ],
    );
}

#[test]
fn the_time_after_a_drop_keeps_the_arms_down_and_ends_early() {
    table(
        FLAT,
        "put y -1000, falling 129, arms_timer $1; step; is arms_timer $2, falling $3",
        &["3 | 2 | 1", "2 | 0 | 129", "128 | 0 | 129"],
    );
}
