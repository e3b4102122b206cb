//! Which ledges a scan finds, and what it takes them for.

use super::{WALL, play, table};

/// A wall 60 high, centred on Z `$1` and 200 deep.
const AWAY: &str =
    r#"statics: [(name: "wall", at: (0, 0, $1), model: [Block(size: (400, 60, 200))])],"#;

/// A slab `$1` thick whose bottom is at Y `$2`.
const SLAB: &str =
    r#"statics: [(name: "slab", at: (0, $2, 130), model: [Block(size: (400, $1, 200))])],"#;

/// A wall `$1` high, under a roof at Y `$2` of candidate type `$3`.
const ROOFED: &str = r#"statics: [
    (name: "wall", at: (0, 0, 130), model: [Block(size: (400, $1, 200))]),
    (name: "roof", at: (0, $2, 130), candidate_type: $3, model: [Block(size: (400, 300, 200))]),
],"#;

/// A wall 400 high, under one downward face at Y `$1`.
const AWNING: &str = r#"statics: [
    (name: "wall", at: (0, 0, 130), model: [Block(size: (400, 400, 200))]),
    (name: "awning", at: (0, $1, 50), model: [Face([(-9, 0, 9), (9, 0, 9), (9, 0, -9), (-9, 0, -9)])]),
],"#;

/// A face that rises `$1` in 100 from Y -60 at Z 30.
const BEVEL: &str =
    r#"statics: [(name: "bevel", at: (0, -60, 80), model: [Ramp(size: (400, $1, 100))])],"#;

/// Two walls in one place, 400 and 390 high.
const TWO_TOPS: &str = r#"statics: [
    (name: "high", at: (0, 0, 130), model: [Block(size: (400, 400, 200))]),
    (name: "low", at: (0, 0, 130), model: [Block(size: (400, 390, 200))]),
],"#;

#[test]
fn from_the_ground_a_top_is_a_step_a_low_climb_a_high_climb_or_too_high() {
    // The feet are at -2, the chest 78 above them, and the reach is 25 above the head.
    table(
        WALL,
        "hold jump; step; says $2; says height of the top above the feet is $3",
        &[
            "52 | rejected | 50, must be above 50",
            "53 | is a low climb | 51; says at most 78 is enough",
            "80 | is a low climb | 78; says at most 78 is enough",
            "81 | is a high climb | 79; says at most 153 is enough",
            "155 | is a high climb | 153; says at most 153 is enough",
            "156 | rejected | 154, must be at most 153",
        ],
    );
}

#[test]
fn in_the_air_the_hand_must_be_within_reach_of_the_top() {
    // The reach is half of one update's fall, and at least 14.
    table(
        WALL,
        "timing fixed $2 1; put y $3, falling 1; step; is state $4;
         says distance from hand to top is $5",
        &[
            "400 | 256 | -296 | 15 | 24; says below 25 is enough",
            "400 | 256 | -295 | 0 | 25, must be below 25",
            "400 | 256 | -344 | 15 | 24; says below 25 is enough",
            "400 | 256 | -345 | 0 | 25, must be below 25",
            "400 | 32 | -307 | 15 | 13; says below 14 is enough",
            "400 | 32 | -306 | 0 | 14, must be below 14",
        ],
    );
}

#[test]
fn the_second_pass_looks_62_ahead_and_only_if_the_first_fails() {
    table(
        AWAY,
        "hold jump; step; is state $2; $3 second pass",
        &[
            "138 | 13 | omits",
            "139 | 13 | says",
            "162 | 13 | says",
            "163 | 0 | says",
        ],
    );
}

#[test]
fn a_wall_must_be_faced_within_256_with_the_wrap_of_2047() {
    table(
        WALL,
        "put y -320, falling 1, heading $2; step; $3",
        &[
            "400 | 256 | is state 15, heading 0",
            "400 | 257 | is state 0; says angle from facing it is 45.2° (257), must be at most 45° (256) to count as facing the ledge",
            "400 | 1791 | is state 15, heading 0",
            "400 | 1790 | is state 0",
        ],
    );
}

#[test]
fn a_top_must_be_ordinary_ground() {
    table(
        BEVEL,
        "hold jump; step; $2",
        &[
            "123 | omits too steep to be a top",
            "125 | says too steep to be a top; says slope is 51.3° (normal y -160), must be at most 51° (-161) to count as ground",
        ],
    );
}

#[test]
fn the_wall_is_sought_16_below_the_top_and_a_foothold_40_below() {
    table(
        SLAB,
        "put y -320, falling 1; step; is $3",
        &[
            "15 | -385 | state 0",
            "16 | -384 | state 15, group 88",
            "39 | -361 | state 15, group 88",
            "40 | -360 | state 15, group 89",
        ],
    );
}

#[test]
fn a_top_within_8_of_an_underside_is_a_seam() {
    table(
        ROOFED,
        "put y -320, falling 1; step; $4",
        &[
            "400 | -407 | 32 | is state 0; says distance to an underside is 7, must be at least 8",
            "400 | -408 | 32 | is state 15",
            "400 | -407 | 40 | is state 15",
        ],
    );
}

#[test]
fn a_climb_needs_room_for_the_body() {
    // The upper sphere would be centred 102 above the top, with a radius of 24.
    table(
        ROOFED,
        "hold jump; step; $4",
        &[
            "60 | -186 | 32 | is state 0; says the body would touch roof; says no room to stand on it",
            "60 | -187 | 32 | is state 13; says the body fits on top",
        ],
    );
}

#[test]
fn a_climb_from_a_hang_also_needs_headroom() {
    table(
        AWNING,
        "put y -320, falling 1; step; hold forward; step; is state $2; says $3",
        &[
            "-420 | 15 | the way up is under awning",
            "-420 | 15 | no climb: there is no room on top",
            "-530 | 11 | nothing overhangs",
        ],
    );
}

#[test]
fn the_hang_nearest_the_hand_is_caught() {
    table(
        TWO_TOPS,
        "put y $1, falling 1; step; is ledge.point.y $2",
        &["-316 | -102400", "-314 | -99840"],
    );
}

#[test]
fn no_ledge_is_sought_with_a_full_hand_or_just_after_a_drop() {
    table(
        WALL,
        "put y -320, falling 1, $2; step; is state 0, falling 1, ledge.hold_time 0; says $3",
        &[
            "400 | torch 99 | a torch is in the hand",
            "400 | armed 1 | a weapon is in the hand",
            "400 | arms_timer 6 | the arms are still down",
        ],
    );
}

fn stack(copies: usize, parts: &str) -> String {
    format!(r#"(name: "layer", at: (0, 0, 130), model: [{parts}]),"#).repeat(copies)
}

#[test]
fn a_fifth_ledge_is_a_hazard() {
    let row = |copies, verb| format!("{} | {verb}", stack(copies, "Block(size: (400, 60, 200))"));
    table(
        "statics: [$1],",
        "hold jump; step; is state 13; $2 the ledge table is full",
        &[&row(4, "omits"), &row(5, "says")],
    );
}

#[test]
fn a_seam_is_found_behind_any_number_of_other_undersides() {
    let underside = "Face([(-99, -200, 0), (99, -200, 0), (99, -200, -99), (-99, -200, -99)]),";
    // A cell's models are visited last to first.
    let world = format!(
        "statics: [{}{}{}],",
        stack(1, "Block(size: (400, 300, 200), at: (0, -407, 0))"),
        stack(1, "Block(size: (400, 400, 200))"),
        stack(5, &underside.repeat(32)),
    );
    play(
        &world,
        "put y -320, falling 1; step; is state 0; says an underside is 7 from the top",
    );
}
