//! The install's own player in its own levels.

use stridescope::engine::EventKind;

use super::miniature::maps::Definition;
use super::miniature::{self, END, Edition, Function, Install, UPRIGHT, call, hall, models};
use super::{EDITIONS, gog, open};

/// His origin is 62 above his feet, which this install's standing height lifts by 3.
const STANDING: i64 = 65;

#[test]
fn a_new_game_settles_the_player_at_the_start_marker_with_the_installs_settings() {
    for edition in EDITIONS {
        open(&Install::new(edition))
            .has(
                "player.position",
                &[("x", 20_000 * 256), ("y", -STANDING * 256)],
            )
            .has(
                "settings",
                &[
                    ("turn_speed", 14),
                    ("task_system", 1),
                    ("cyrus_defend_interval", 5),
                ],
            )
            .has("", &[("flags[0].value", 1), ("flags[1].value", 12)])
            .run("step 2")
            // The first line for a texture wins, and his harmless script has run.
            .has("player", &[("surface", 7), ("attr_forward_walk", 9)]);
    }
}

#[test]
fn a_new_game_gives_full_health_whatever_the_definition_has() {
    open(&Install::new(EDITIONS[0]))
        .has("actors[0]", &[("attr_health", 100)])
        .has("actors[1]", &[("attr_health", 100)]);
}

#[test]
fn he_runs_at_his_own_speed_in_a_frame_of_his_second_model() {
    for edition in EDITIONS {
        let mut rig = open(&Install::new(edition));
        let z = rig
            .run("timing fixed 256 1; hold forward; step 6")
            .follow("player.position.z", 2);
        assert_eq!(z[1] - z[0], 16 * 256);
        rig.has("player.animation", &[("group", 18), ("frame", 4)]);
    }
}

#[test]
fn each_sort_of_placement_collides_as_its_bytes_say() {
    // The plant at 20,150 lets him by. The wall's matrix puts it at 20,400 to 20,440, and the
    // transpose would put it at 20,560. The crate starts at 20,200, and the barrel is at 20,300.
    for (marker, reach) in [
        (0, 20_340..20_400),
        (2, 20_140..20_200),
        (3, 20_180..20_280),
    ] {
        for edition in EDITIONS {
            let mut rig = open(&Install::new(edition));
            rig.run(&format!(
                "load 0,{marker}; timing fixed 256 1; hold forward; step 40"
            ));
            let z = rig.get("player.position.z") / 256;
            assert!(reach.contains(&z), "{edition:?}, marker {marker}: {z}");
        }
    }
}

#[test]
fn load_takes_a_world_a_marker_and_an_angle() {
    let mut rig = open(&gog());
    // Height indices 4 and 16 stand for 80 and 240, and world 1 is shifted by -16.
    for (place, ground, surface) in [("1", -96, 0), ("1,1", -256, 8), ("27,1,2560", -240, 8)] {
        rig.run(&format!("load {place}; step 2"));
        rig.has(
            "player",
            &[
                ("position.y", (ground - STANDING) * 256),
                ("surface", surface),
            ],
        );
    }
    rig.has("player", &[("heading", 512)]);
    assert!(rig.refusal("load 0,1").contains("world 0 has no marker 1"));
    assert!(rig.refusal("load 2").contains("0, 1, 27"));
    assert_eq!(
        rig.ask("worlds").lines().collect::<Vec<_>>(),
        [
            "  world 0 HALL: 4 statics, 24 faces, 3 actors, 3 markers: 0, 2, 3",
            "  world 1 ISLE: 0 statics, 0 faces, 0 actors, 1 terrain, 2 markers: 0, 1",
            "* world 27 ISLE: 0 statics, 0 faces, 0 actors, 1 terrain, 2 markers: 0, 1",
        ]
    );
}

#[test]
fn each_instance_runs_its_script_on_variables_of_its_own() {
    open(&gog())
        .run("step")
        .has(
            "actors[3]",
            &[
                ("position.y", -256),
                ("heading", 512),
                ("presence.persistent", 1),
            ],
        )
        .has(
            "actors[4]",
            &[
                ("position.y", -512),
                ("script.locals[0]", 8),
                ("bounds.negative.z", 10),
            ],
        );
}

#[test]
fn scripts_that_cannot_go_on_get_one_summary_and_no_hazards() {
    let mut rig = open(&gog());
    assert_eq!(
        rig.ask("warnings"),
        "world 0 HALL: the scripts of 1 of 3 actors stop if they reach a function that is not \
         modelled, and those actors stay visible and solid: RTX"
    );
    assert!(!rig.run("step").raised(EventKind::Hazard));
    // It locked the player out before it stopped.
    rig.has(
        "",
        &[("actors[2].script.parked", 1), ("outside.lockout", 0)],
    );
}

#[test]
fn the_player_stays_controllable_whatever_his_script_calls() {
    for (script, hook, is_dropped) in [
        (call(0x00, Function::Wait, &[9999]), vec![], true),
        (call(0x01, Function::Wait, &[9999]), vec![], true),
        (call(0x02, Function::LockOut, &[1]), vec![], true),
        (call(0x02, Function::DisableHook, &[]), vec![], true),
        (vec![0xee], vec![], true),
        (call(0x00, Function::Speak, &[1]), vec![], false),
        (vec![], vec![Function::DisableHook as u8, 0, 0], false),
    ] {
        let mut map = hall();
        let script = [script, END.into()].concat();
        (map.definitions[1], map.actors) = (
            Definition {
                script,
                hook,
                ..miniature::player()
            },
            vec![],
        );
        let mut rig = open(&gog().with("maps/HALL.RGM", map.bytes()));
        assert_eq!(rig.ask("warnings").contains("so it is not run"), is_dropped);
        assert!(
            rig.run("step 3; hold forward; step 10")
                .get("player.position.z")
                > 20_050 * 256
        );
    }
}

#[test]
fn a_missing_or_damaged_model_is_a_warning() {
    let mut map = hall();
    map.statics.push(("GHOST".into(), [0; 3], UPRIGHT));
    let mut segments = miniature::segments(Edition::Gog);
    segments[3].2.truncate(100);
    let install = gog()
        .with("maps/HALL.RGM", map.bytes())
        .with("fxart/hall.ROB", models::archive(&segments));
    let mut rig = open(&install.without("fxart/HERO2.3DC"));
    let warnings = rig.ask("warnings");
    assert!(
        warnings.contains("world 0 HALL: missing models are left out: GHOST, HERO2"),
        "{warnings}"
    );
    assert!(
        warnings.contains("model WALL is left out: ")
            && warnings.contains("hall.ROB: vertices, offset 0x"),
        "{warnings}"
    );
    assert!(rig.run("hold forward; step 45").get("player.position.z") > 20_450 * 256);
}

#[test]
fn only_the_older_models_are_approximate_and_version_4_has_no_collision() {
    for edition in EDITIONS {
        let is_approximate = open(&Install::new(edition))
            .ask("warnings")
            .starts_with("approximate: ");
        assert_eq!(is_approximate, edition == Edition::Steam);
    }
    let floor = models::Shape::block([-1024, 0, -1024], [1024, 32, 1024]).glide("v4.0", 0);
    let mut rig = open(&gog().with(
        "fxart/hall.ROB",
        models::archive(&[("FLOOR".into(), 0, floor)]),
    ));
    assert!(
        rig.ask("warnings")
            .contains("no version 5 subobjects: FLOOR")
    );
    assert!(rig.run("step 20").get("player.position.y") > 0);
}
