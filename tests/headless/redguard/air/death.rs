//! Health, death and the end of play.

use super::{FLAT, PERSON, play, table};

#[test]
fn a_hurtful_landing_passes_the_health_gates() {
    table(
        PERSON,
        "put 2.y -70, 2.falling 1, 2.origin -400, $1; step; is $2",
        &[
            "| 2.health 90, 2.group 73",
            "2.attr_invulnerable 1 | 2.health 100",
            "2.attr_npc 1 | 2.health 100",
            "2.attr_npc 1, 2.armed 1 | 2.health 90",
            "2.attr_npc 1, 2.combat.flags 4 | 2.health 90",
            "settings.fall_hurt_zap -200 | 2.health 255",
            "2.health 11 | 2.health 1, 2.lifecycle 0",
            "2.health 10 | 2.health 0, 2.lifecycle 8, 2.group 74",
        ],
    );
}

#[test]
fn the_players_health_stops_at_100() {
    play(
        FLAT,
        "put y -70, falling 1, origin -400, health 50, settings.fall_hurt_zap -200; step;
         is health 100",
    );
}

#[test]
fn a_death_is_played_by_how_the_actor_stands() {
    table(
        PERSON,
        "$1; put surface 11, 2.surface 11; step; is health 0, lifecycle 8, 2.lifecycle 8, $2",
        &[
            "| death.group 134, group 134, 2.group 134",
            "put y -1000, falling 1, 2.y -1000, 2.falling 1 | death.group 74, 2.group 74",
            "force 114; force 114 2 | death.group 74, 2.group 74",
            "put armed 1, 2.armed 1 | group 122, 2.group 122, 2.combat.death_group 124",
            "put death.group 13 | death.group 13",
        ],
    );
}

#[test]
fn an_armed_death_ends_the_combat_move() {
    play(
        PERSON,
        "put settings.task_system 0, 2.armed 1, 2.combat.action 3, 2.surface 5; step;
         is 2.combat.action -1",
    );
}

#[test]
fn deadly_ground_spares_an_actor_that_is_jumping_off() {
    table(
        FLAT,
        "put origin -64, $1; step; is health $2, death.mode $3",
        &[
            "surface 5 | 0 | 1",
            "surface 11 | 0 | 0",
            "surface 5, queued 1 | 100 | 1",
            "surface 5, pending_actions 2 | 100 | 1",
            "surface 5, attr_collide 11 | 100 | 0",
        ],
    );
}

#[test]
fn survived_harm_picks_a_flinch_by_the_parity_of_a_draw() {
    // States 1 and 3 draw 16838 and 17747.
    table(
        FLAT,
        "put outside.death_suppressed 1, surface 11, random.seed $1; $2; step;
         is health 0, death.dying 0, $3",
        &[
            "1 | | group 133",
            "3 | | group 132",
            "1, armed 1, default_group 8 | force 8 | group 118",
            "3, armed 1, default_group 8 | force 8 | group 117",
            "1 | force 73 | group 73, random.seed 1",
        ],
    );
}

#[test]
fn a_death_in_lava_or_water_uses_random_numbers() {
    // State 1 draws 16838 and then 5758. Water splashes when the draw shares no bit with the
    // progress plus one.
    table(
        FLAT,
        "put death.dying 1, death.mode $1, death.progress $2, random.seed 1; step; $3",
        &[
            "0 | 0 | is random.seed 1",
            "1 | 0 | says -10 along X and +14 along Z",
            "1 | 11 | omits closes over him",
            "1 | 12 | says closes over him",
            "2 | 0 | is random.seed 1103527590",
            "2 | 6 | says water splashes, +2 along X",
        ],
    );
}

#[test]
fn play_ends_after_a_fall_of_more_than_144_ticks() {
    play(
        FLAT,
        "put y -1000, falling 1, death.falling_time 143; step; is death.play_over 0; step;
         is death.play_over 1, death.dying 0",
    );
    play(
        FLAT,
        "put death.falling_time 144; step; is death.falling_time 0, death.play_over 0",
    );
}

#[test]
fn play_ends_when_the_death_has_been_shown() {
    // Group 134 first loops when its frame count is 8, and 74 loops on command 6.
    table(
        FLAT,
        "put $1; step $2; is death.dying 1, death.play_over 0; step; is death.play_over 1",
        &[
            "surface 11 | 7",
            "y -70, falling 1, origin -700 | 6",
            "surface 2, attr_player_type 1 | 12",
        ],
    );
}
