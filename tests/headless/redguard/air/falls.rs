//! Vertical motion, travel through the air, and the start and end of a fall.

use super::{FLAT, MAT, PERSON, WALL, play, table};
use crate::rig::Rig;

/// Actor 2 has a static model, and starts 500 up.
const CRATE: &str = r#"actors: [(name: "crate", at: (300, -500, 0), model: [Block(size: (32, 32, 32))],
    attributes: {"fall_damage": $1, "fall_hold": $2})],"#;

#[test]
fn a_jump_follows_its_curve_up_and_down_and_then_drops_steadily() {
    // The factors at 0, 8, 16, 24 and 32 are 16, 130, 207, 248 and 256.
    play(
        FLAT,
        "put y -1000, origin -1000, queued 1; step; is y -1005; step; is y -1040.625; step;
         is y -1064.6875; step; is y -1077.5, queued 0, falling 1, fall_timer 32; step;
         is y -1080; step 3; is y -1040.625, fall_timer 0; step; is y -990.625",
    );
}

#[test]
fn a_jump_becomes_a_fall_once_its_factor_passes_255() {
    table(
        FLAT,
        "put y -1000, origin -1000, $1; step; is $2",
        &[
            "queued 1, fall_timer 20 | queued 1, falling 0, fall_timer 28",
            "queued 1, fall_timer 21 | queued 0, falling 1, fall_timer 29",
            "queued 129, fall_timer 21 | falling 129, group 58",
            "queued 129, fall_timer 21, torch 99 | falling 129, group 38",
        ],
    );
}

#[test]
fn a_fall_reads_its_timer_as_signed_and_has_a_speed_limit() {
    table(
        FLAT,
        "put y -1000, origin -900, falling 1, $1; $2; step; is $3",
        &[
            "fall_timer 1 | | y -910, fall_timer 249",
            "fall_timer 0 | | y -950, fall_timer 0",
            "fall_timer 128 | | y -950, fall_timer 128",
            "attr_jump_height 158 | | y -901.25",
            "attr_jump_height 159 | | y -901",
            "fall_timer 0 | timing fixed 128 0 | y -970",
        ],
    );
}

#[test]
fn reading_past_the_jump_table_is_a_hazard() {
    table(
        FLAT,
        "put y -1000, origin -900, falling 1, fall_timer $1; step; is y -980; $2 past its end",
        &["69 | omits", "70 | says"],
    );
}

#[test]
fn a_breakpoint_stops_height_timer_and_travel_but_counts_as_a_step() {
    table(
        FLAT,
        "force land_hurt; put y -1000, origin -900, fall_timer 8, $1; step;
         is y -1000, z 0, fall_timer 8, direction 2, step_counters 48",
        &["queued 8", "falling 8"],
    );
}

#[test]
fn a_fall_seeks_ground_36_below_at_10_frames_a_second_and_50_below_that() {
    table(
        FLAT,
        "timing fixed $1 1; put y $2, falling 1; step; is falling $3",
        &[
            "307 | -98 | 0",
            "307 | -99 | 1",
            "308 | -112 | 0",
            "308 | -113 | 1",
        ],
    );
}

#[test]
fn a_forward_jump_travels_up_to_its_limit_before_the_script_stage() {
    table(
        FLAT,
        "put y -1000, origin -1000, $1; $2; step; is $3",
        &[
            "queued 8 | | z 10922q, carried 10922",
            "falling 137 | | z 10922q",
            "falling 8 | timing fixed 128 0 | z 5461q",
            "falling 8, surface 2 | | z 10922q",
            "falling 8, carried 98204 | | z 100q, carried 98304",
            "falling 8, carried 98304 | | z 0, step_counters 48",
            "queued 2, falling 8 | | z 7680q",
            "queued 2, carried 65535 | | z 1q",
            "falling 1 | | z 0",
            "falling 3 | | z 0",
            "falling 24 | | z 0",
            "falling 8, on_rope 1 | | z 0",
        ],
    );
}

#[test]
fn a_jump_time_of_zero_is_a_hazard() {
    play(
        FLAT,
        "put y -1000, falling 8, attr_jump_time 0; step; is z 0; says attr_jump_time is 0",
    );
}

#[test]
fn losing_the_ground_in_a_forward_jumps_pose_moves_16_in_the_last_direction() {
    table(
        FLAT,
        "force $1; put y -1000, direction $2; step; is $3",
        &[
            "41 | 2 | z 16, step_counters 48",
            "43 | 134 | z 16, direction 2",
            "42 | 24 | z 16",
            "42 | 7 | z -16, direction 3, step_counters 192",
            "42 | 4 | x -16, step_counters 3",
            "42 | 5 | x 16, step_counters 12",
            "42 | 1 | x 0, z 0, step_counters 0",
            "42 | 2, surface 2, outside.surface_exclusion 1 | z 8",
            "40 | 2 | z 0",
            "44 | 2 | z 0",
        ],
    );
}

#[test]
fn a_static_model_falls_by_its_own_two_attributes() {
    // The second update of a fall reads factor 242.
    table(
        CRATE,
        "step; is 2.y $3",
        &["1 | 0 | -495.625", "0 | 0 | -500", "1 | 1 | -500"],
    );
}

#[test]
fn a_figure_falls_only_with_its_ground_bit_and_no_fall_hold() {
    table(
        FLAT,
        "put y -1000, falling 8, $1; step; is y -1000, z 10922q, falling $2",
        &["attr_collide 11 | 8", "attr_fall_hold 1 | 0"],
    );
}

#[test]
fn a_fall_starts_at_the_peak_of_a_jump_that_never_was() {
    table(
        FLAT,
        "put y -1000, $1; $2; step; is y -1000, origin -920, fall_timer 22, falling 1, group $3",
        &[
            "| | 56",
            "torch 99 | | 57",
            "armed 1 | | 113",
            "armed 1 | force 115 | 115",
            "| force 18 | 59",
            "torch 99 | force 30 | 60",
        ],
    );
}

#[test]
fn a_run_that_is_ending_stops_at_the_last_firm_spot() {
    play(
        FLAT,
        "force run; put y -1000, animation.exiting 1; step; is y -64, z 0, falling 0, group 0",
    );
}

#[test]
fn a_waiting_jump_starts_from_the_last_firm_spot() {
    play(
        FLAT,
        "force run; put y -1000, pending_actions 3; step;
         is y -69, z 0, queued 8, falling 0, group 34, fall_timer 8, pending_actions 0",
    );
}

#[test]
fn having_no_ground_just_after_a_rope_starts_a_rope_jump() {
    table(
        FLAT,
        "put y -1000, rope_timer $1; step; is $2",
        &[
            "20 | queued 0, falling 1",
            "21 | queued 24, falling 0, group 85",
            "27 | queued 24, falling 0, group 85",
            "28 | queued 0, falling 1",
        ],
    );
}

#[test]
fn a_falls_pose_follows_its_kind_and_length() {
    table(
        FLAT,
        "put y -1000, origin -1127, falling $1; step; is group $2",
        &[
            "3 | 63",
            "131 | 63",
            "3, torch 99 | 64",
            "136 | 58",
            "136, torch 99 | 57",
            "8, origin -288767q | 59",
            "8, origin -1128 | 56",
            "8, torch 99 | 60",
            "8, armed 1 | 59",
            "9 | 61",
            "9, torch 99 | 62",
            "1, armed 1 | 113",
        ],
    );
}

#[test]
fn a_landing_hurts_past_300_and_kills_past_568() {
    table(
        FLAT,
        "put y -70, falling 1, rope_timer 9, origin $1; step;
         is y -64, falling 0, rope_timer 0, $2",
        &[
            "-364 | health 100, group 65",
            "-93185q | health 90, group 73",
            "237 | health 90, group 73",
            "-632 | health 90, group 73",
            "-161793q | health 0, group 0, death.group 74, death.dying 1",
            "-700, attr_invulnerable 1 | health 100, death.group 74, death.dying 0",
        ],
    );
}

#[test]
fn a_landing_reports_its_distance_and_both_limits() {
    play(
        FLAT,
        "put y -70, falling 1, origin -363; step;
         says lands 299.0 units from the fall's origin;
         says over 300 hurts and over 568 kills",
    );
}

#[test]
fn water_breaks_any_fall_and_deadly_ground_only_a_hurtful_one() {
    table(
        MAT,
        "put x 600, y -70, falling 1, origin $2; step; is falling 0, $3",
        &[
            "water | -2000 | surface 1, health 100, group 65",
            "deepwater | -2000 | surface 2, health 100, group 65",
            "water | -70, settings.fall_hurt_height -1 | health 100, group 0",
            "lava | -400 | surface 5, health 100, group 0",
            "gloop | -400 | surface 11, health 100, group 0",
            "lava | -700 | health 0",
            "sand | -400 | surface 6, health 90",
        ],
    );
}

#[test]
fn a_landings_group_follows_the_jump() {
    table(
        FLAT,
        "put y -70, falling $1; $3; step; is falling 0, group $2",
        &[
            "8 | 67 |",
            "136, torch 99 | 68 |",
            "8, armed 1 | 130 |",
            "9 | 69 |",
            "9, torch 99 | 70 |",
            "9, armed 1 | 131 |",
            "3 | 65 |",
            "2, torch 99 | 66 |",
            "1, armed 1 | 114 |",
            "1, armed 1 | 115, pending 8 | force 115",
        ],
    );
}

#[test]
fn a_running_landing_asks_about_the_players_weapon_whoever_lands() {
    table(
        PERSON,
        "put 2.y -70, 2.falling 8, $1; step; is 2.group $2",
        &["armed 1 | 130", "2.armed 1 | 67"],
    );
}

#[test]
fn any_state_or_motion_byte_is_survivable() {
    for field in ["living_state", "queued", "falling", "fall_timer", "surface"] {
        let mut rig = Rig::open("course");
        rig.run("marker hang; hold forward jump");
        for byte in (0..=40).chain(127..=140).chain([255]) {
            rig.run(&format!("set player.{field} {byte}; step 2"));
        }
        assert_eq!(rig.get("frame"), 112);
    }
}

#[test]
fn any_length_in_a_jump_slide_or_climb_is_survivable() {
    let settings = [
        "post_collide_height",
        "standing_height",
        "slide_speed",
        "fall_hurt_zap",
    ];
    let settings = settings.map(|name| format!("settings.{name}"));
    let others = [
        "fall_origin",
        "carried",
        "bounds.negative.y",
        "ledge.point.y",
        "death.progress",
    ];
    for name in settings.iter().map(String::as_str).chain(others) {
        for value in [i32::MIN, -1, 0, i32::MAX] {
            let script =
                format!("put {name} {value}; hold forward jump; step 12; put surface 5; step 2");
            table(WALL, &script, &["200"]);
        }
    }
}
