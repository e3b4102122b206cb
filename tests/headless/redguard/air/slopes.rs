//! Steep ground: what may move onto it, and sliding down it.

use super::{FLAT, PERSON, play, table};
use crate::rig::Rig;

/// A slope of 4 in 3 around X 600, 200 high at Z 0, between two blocks of that height.
const RAMP: &str = r#"statics: [
    (name: "ramp", at: (600, 0, 0), model: [Ramp(size: (400, 400, 300))]),
    (name: "left block", at: (300, 0, 0), model: [Block(size: (200, 200, 400))]),
    (name: "right block", at: (900, 0, 0), model: [Block(size: (200, 200, 400))]),
],"#;

/// The same slope with a level shelf 30 above it.
const SHELF: &str = r#"statics: [
    (name: "ramp", at: (600, 0, 0), model: [Ramp(size: (400, 400, 300))]),
    (name: "shelf", at: (600, -226, 0), model: [Block(size: (100, 4, 100))]),
],"#;

#[test]
fn a_slide_goes_downhill_by_half_the_slide_speed() {
    table(
        RAMP,
        "put x 600, y -264, heading 1024, carried 999, $1; step; is sliding 1, falling 0, $2",
        &[
            "| z -18, y -240, carried 4608",
            "falling 1, origin -2000 | z -18, health 100",
            "sliding 1 | z -18, carried 5607",
            "settings.slide_speed -2 | z 0, carried -256",
        ],
    );
}

#[test]
fn a_slide_faces_downhill_within_a_quarter_turn_and_else_uphill() {
    table(
        RAMP,
        "put x 600, y -264, heading $1; step; is z -18, heading $2, group $3",
        &[
            "513 | 545 | 75",
            "512 | 480 | 76",
            "1535 | 1503 | 75",
            "1536 | 1568 | 76",
            "992 | 1024 | 75",
            "991 | 1023 | 75",
            "900, combat.flags 4 | 964 | 75",
            "900, attr_turn_speed 2 | 908 | 75",
            "1024, torch 99 | 1024 | 77",
            "0, torch 99 | 0 | 78",
        ],
    );
}

#[test]
fn a_slide_with_level_support_only_asks_for_its_group() {
    play(
        SHELF,
        "put x 600, y -264; step; is y -294, z 0, sliding 0, group 75",
    );
}

#[test]
fn three_things_keep_an_actor_from_sliding() {
    table(
        RAMP,
        "put x 600, y -264, $1; step; is z 0, sliding 0",
        &[
            "attr_collide 13",
            "controller.support_history 2",
            "script.return_state 6",
        ],
    );
}

#[test]
fn the_slope_probe_gives_the_steepness_and_its_limit() {
    play(
        RAMP,
        "put x 600, y -264; step; says is too steep; says slope is 53° (normal y -154), must be at most 51° (-161) to count as ground",
    );
}

#[test]
fn a_move_onto_steep_ground_is_undone_unless_it_leads_downhill() {
    // The moves at headings 515 and 1539 quantize to 513 and 1537.
    table(
        RAMP,
        "force run; put x $1, y -264, step_counters 48, heading $2; step; is $3",
        &[
            "810 | 512 | x 810, sliding 0, step_counters 0",
            "810 | 515 | sliding 1",
            "390 | 1536 | sliding 1",
            "390 | 1539 | x 390, sliding 0",
            "810 | 515, attr_stick_to_surface 1 | x 810, sliding 0",
            "810 | 515, attr_panic_group 18 | x 810, sliding 0",
        ],
    );
}

#[test]
fn walking_and_stepping_groups_do_not_start_a_slide() {
    table(
        RAMP,
        "force $1; put x 810, y -264, origin -264, heading 600, falling 8; step; is sliding $2",
        &["19 | 1", "20 | 0", "27 | 0", "28 | 1"],
    );
}

#[test]
fn ground_under_only_one_slope_probe_is_a_hazard() {
    table(
        RAMP,
        "force run; put x 900, y -264, z $1, step_counters 48; step; $2 an unset normal",
        &["180 | omits", "181 | says"],
    );
}

#[test]
fn a_fatal_fall_onto_steep_ground_kills_through_the_controller() {
    play(
        RAMP,
        "put x 600, y -264, falling 1, origin -900, script.return_state 6; step;
         is death.after_slide 1, death.group 0, falling 1, health 100; step;
         is death.group 74, health 0",
    );
}

#[test]
fn a_slide_of_more_than_1024_hurts_and_throws_the_actor_on() {
    table(
        PERSON,
        "put sliding 1, carried $1, 2.sliding 1, 2.carried $1; step;
         is sliding 0, 2.sliding 0, $2",
        &[
            "262144 | health 100, z 0, 2.health 100, 2.group 0",
            "262145 | health 90, z -8, death.group 0, 2.health 90, 2.z -8, 2.group 73",
        ],
    );
    // The group's own first step is a quarter of half the running speed.
    play(
        FLAT,
        "force 75; put sliding 1, carried 262145; step; is z 10.5",
    );
}

#[test]
fn a_slide_after_a_fatal_fall_hurts_and_then_kills() {
    play(
        FLAT,
        "put sliding 1, death.after_slide 1; step; is health 90; step;
         is health 0, death.group 74",
    );
}

#[test]
fn the_courses_long_slide_hurts() {
    let mut rig = Rig::open("course");
    rig.run("marker slide; hold forward; step 80");
    rig.has("player", &[("attr_health", 90), ("position.y", -64 * 256)]);
}
