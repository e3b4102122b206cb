//! What an actor stands on, and where that puts its model.

use super::{FLAT, MAT, play, table};

/// Two props, to be linked.
const LINKED: &str = r#"actors: [
    (name: "owner", at: (300, -100, 0), model: [Block(size: (8, 8, 8))]),
    (name: "rider", model: [Intangible, Block(size: (8, 8, 8))]),
],"#;

#[test]
fn support_is_taken_at_once_less_the_legs_and_plus_the_standing_height() {
    table(
        MAT,
        "put x 600, y -30, settings.standing_height $2; step;
         is x 600, y $3, previous_position.y -7680",
        &["wood | -2 | -68", "wood | 3 | -63"],
    );
}

#[test]
fn the_surface_is_stored_only_for_an_actor_at_rest() {
    table(
        MAT,
        "put x 600, y -68, origin -68, $2; step; is surface $3, scratch.surface_veto $4",
        &[
            "wood | scratch.surface_veto 1 | 7 | 0",
            "lava | | 5 | 1",
            "gloop | | 11 | 1",
            "lava | queued 1 | 9 | 0",
            "lava | sliding 1 | 9 | 0",
            "lava | state 29 | 9 | 0",
            "lava | outside.surface_exclusion 1 | 9 | 0",
            "lava | attr_collide 11 | 9 | 0",
            "lava | y -1000, falling 1 | 9 | 0",
            "lava | y -1000 | 0 | 0",
        ],
    );
}

#[test]
fn a_walk_stops_when_the_point_19_ahead_is_deadly() {
    table(
        MAT,
        "put x 600, z $2; hold walk forward; step; is group $3",
        &["lava | -219 | 0", "lava | -220 | 20", "wood | -219 | 20"],
    );
}

#[test]
fn a_change_of_water_splashes_and_changes_the_stroke() {
    // The first number drawn from state 1 is 16838, which gives the rate 6 - 32.
    table(
        MAT,
        "put x 600, surface $2, direction $3, random.seed 1; step; is group $4;
         says sound $5 at rate -26",
        &[
            "water | 9 | 2 | 0 | 71",
            "water | 3 | 2 | 0 | 70",
            "wood | 1 | 2 | 0 | 70",
            "deepwater | 1 | 6 | 142 | 71",
            "deepwater | 9 | 3 | 143 | 71",
            "wood | 2 | 2 | 18 | 70",
            "water | 2 | 7 | 19 | 70",
            "wood | 4 | 2, torch 99 | 30 | 70",
        ],
    );
}

#[test]
fn a_jump_from_water_splashes_in_every_update() {
    table(
        MAT,
        "put x 600, y -68; step 2; omits sound; put origin -68, queued 1; step 2; says sound 70",
        &["water"],
    );
}

#[test]
fn only_lava_spatters() {
    table(
        MAT,
        "put x 600; step; $2 lava spatters",
        &["lava | says", "gloop | omits"],
    );
}

#[test]
fn a_model_sinks_in_water_and_lava() {
    table(
        FLAT,
        "force $1; put $2; step; is presence.model_position.y $3",
        &[
            "0 | surface 7 | -64",
            "0 | surface 1 | 0",
            "141 | surface 1 | 0",
            "0 | surface 2 | 0",
            "141 | surface 2 | 40",
            "143 | surface 4 | -24",
            "141 | surface 2, attr_collide 11 | -64",
            "0 | surface 5, death.dying 1, death.progress 7 | 7",
            "141 | surface 2, death.dying 1, death.progress 7 | 7",
        ],
    );
}

#[test]
fn the_gremlin_drowns_before_his_model_is_placed() {
    play(
        FLAT,
        "force 141; put surface 2, attr_player_type 1; step; is presence.model_position.y 0",
    );
}

#[test]
fn a_model_that_moves_more_than_16_in_water_splashes() {
    table(
        FLAT,
        "put surface 2, presence.model_position.y $1; step; $2 in the water",
        &["16 | omits", "17 | says"],
    );
}

#[test]
fn a_linked_model_is_placed_from_its_owner_and_not_from_the_cache() {
    play(
        LINKED,
        "put 3.attachment.link_owner 2, 3.attachment.link_offset.z 2560;
         put 3.position.x 512, 3.position.z 0; step;
         is 3.presence.model_position.x 16686, 3.presence.model_position.z 16394",
    );
}
