//! Each station of the course, played by reacting to the state, at several frame rates.

use crate::rig::Rig;

/// Keys to hold, and what to hold them until.
type Play = &'static [(&'static str, &'static str)];

const AT_WALL: (&str, &str) = ("forward", "player.last_collide & hit_wall");
const AT_REST: (&str, &str) = (
    "",
    "player.animation.group == idle && player.living_state == ordinary",
);
const OFF_EDGE: (&str, &str) = (
    "forward",
    "player.falling != none && player.position.y > player.stable_position.y + 32 * 256",
);
const CATCH: (&str, &str) = ("jump", "player.living_state == hanging");

/// Each marker, how to play it, and what is true afterward.
const STATIONS: &[(&str, Play, &str)] = &[
    (
        "start",
        &[AT_WALL, AT_REST],
        "player.position.z / 256 - 16384 > 730 && player.position.z / 256 - 16384 < 800 - 23",
    ),
    (
        "slant",
        &[("forward", "player.last_collide & slid_along_wall")],
        "player.position.x / 256 - 16384 > -440",
    ),
    (
        "stairs",
        &[("forward", "player.position.z / 256 - 16384 > 1250")],
        "player.position.y == -(64 + 192) * 256",
    ),
    (
        "slopes",
        &[("forward", "player.position.z / 256 - 16384 > 1450")],
        "player.position.y == -(64 + 256) * 256",
    ),
    (
        "gaps",
        &[
            ("forward", "player.position.z / 256 - 16384 > 1690"),
            ("forward jump", "player.queued != none"),
            ("", "player.falling != none"),
            AT_REST,
        ],
        "player.position.y == -(64 + 192) * 256 && player.position.z / 256 - 16384 > 2024",
    ),
    (
        "low-ledge",
        &[
            // At 6 frames a second a run is held back by this ledge with no `hit_wall` mark.
            ("forward walk", "player.last_collide & forward_blocked"),
            AT_REST,
            ("jump", "player.living_state == low_climb"),
            AT_REST,
        ],
        "player.position.y == -(64 + 72) * 256",
    ),
    (
        "high-ledge",
        &[
            AT_WALL,
            AT_REST,
            ("jump", "player.living_state == high_climb"),
            AT_REST,
        ],
        "player.position.y == -(64 + 128) * 256",
    ),
    (
        "hang",
        &[
            AT_WALL,
            AT_REST,
            CATCH,
            ("forward", "player.living_state == high_climb"),
            AT_REST,
        ],
        "player.position.y == -(64 + 200) * 256",
    ),
    (
        "overhang",
        &[
            AT_WALL,
            AT_REST,
            CATCH,
            ("forward", "controller.ledge.hold_time == 0"),
        ],
        "player.living_state == hanging",
    ),
    (
        "safe-drop",
        &[OFF_EDGE, AT_REST],
        "player.position.y == -64 * 256 && player.attr_health == 100",
    ),
    (
        "hard-drop",
        &[OFF_EDGE, AT_REST],
        "player.position.y == -64 * 256 && player.attr_health == 90",
    ),
    (
        "fatal-drop",
        &[OFF_EDGE, ("", "controller.death.play_over")],
        "player.attr_health == 0",
    ),
    (
        "slide",
        &[
            ("forward", "player.sliding != 0"),
            ("", "player.sliding == 0 && player.position.y > -200 * 256"),
        ],
        "player.attr_health < 100",
    ),
    (
        "shallows",
        &[
            ("forward", "player.surface == water"),
            ("forward", "player.surface == scape"),
        ],
        "player.position.z / 256 - 16384 >= -64",
    ),
    (
        "deep-water",
        &[("forward", "player.animation.group == swim_forward")],
        "player.surface == deepwater",
    ),
    (
        "lake",
        &[("forward", "player.animation.group == swim_forward")],
        "player.surface == scapedeepwater",
    ),
    (
        "lava",
        &[("forward", "controller.death.play_over")],
        "player.surface == lava",
    ),
    (
        "lift",
        &[
            ("forward walk", "player.support_owner == 2"),
            ("", "player.position.y == -(64 + 400) * 256"),
        ],
        "player.support_owner == 2",
    ),
    (
        "turntable",
        &[
            ("forward", "player.support_owner == 3"),
            ("", "player.heading > 1536"),
        ],
        "player.support_owner == 3",
    ),
    (
        "bounce",
        &[
            OFF_EDGE,
            ("", "player.living_state == bounce_rising"),
            ("", "player.living_state == bounce_falling"),
        ],
        "player.position.y < -300 * 256",
    ),
    (
        "barrels",
        &[("forward", "player.position.x / 256 - 16384 != -660")],
        "player.position.z / 256 - 16384 < 64 + 54",
    ),
    (
        "weights",
        &[("forward", "actors[8].position.z / 256 - 16384 > 100")],
        "player.position.z < actors[8].position.z",
    ),
    (
        "duel",
        &[
            ("sword", "player.animation.group == fight_idle"),
            ("action", "player.combat.attack == single"),
        ],
        "player.weapon_drawn",
    ),
    (
        "edge",
        &[OFF_EDGE, ("", "controller.death.play_over")],
        "controller.death.cause == endless_fall",
    ),
];

#[test]
fn every_station_works_at_6_12_30_and_60_frames_a_second() {
    let mut failures = Vec::new();
    for fps in [6, 12, 30, 60] {
        for (marker, play, outcome) in STATIONS {
            let mut rig = Rig::open("course");
            // The clock needs a few seconds to measure the machine.
            rig.run(&format!(
                "timing fps {fps}; step {}; marker {marker}",
                3 * fps
            ));
            let stuck = play
                .iter()
                .find(|(keys, goal)| !hold_until(&mut rig, keys, goal, 20 * fps));
            let unmet = stuck
                .map(|(_, goal)| goal)
                .or((rig.ask(&format!("eval {outcome}")) == "0").then_some(outcome));
            failures.extend(unmet.map(|goal| format!("{marker} at {fps}: {goal}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn hold_until(rig: &mut Rig, keys: &str, goal: &str, most_updates: usize) -> bool {
    rig.run("release");
    if !keys.is_empty() {
        rig.run(&format!("hold {keys}"));
    }
    (0..most_updates).any(|_| rig.run("step").ask(&format!("eval {goal}")) != "0")
}
