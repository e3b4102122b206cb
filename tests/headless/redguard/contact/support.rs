//! The support segment, its ranking, and the player's fallback sphere.

use stridescope::engine::{EventKind, Verdict};

use super::super::field_text;
use super::*;

const SEGMENT: &str = "support segment";
const FALLBACK: &str = "fallback sphere";

/// A player without a controller, on terrain whose Y goes from `west` at X 0 to `east` at X 256.
fn on_terrain([west, east]: [i32; 2], world: &str) -> Rig {
    let row = format!("[{west}, {east}],").repeat(3);
    let features = format!("terrain: (features: [Heights(from: (0, -256), rows: [{row}])],");
    let text = field_text(r#"player: (hook: "", attributes: {"collide": 4}),"#, world);
    Rig::from_text(&text.replace("terrain: (", &features))
}

/// Runs an update from where the feet are at this X and Y.
fn with_feet_at(rig: &mut Rig, x: i64, y: i64) -> &mut Rig {
    rig.put([x, y - 62, 0]).run("step")
}

#[test]
fn terrain_is_sampled_at_whole_units_and_its_height_is_truncated() {
    let mut rig = on_terrain([0, -192], "");
    // At X 2 the height is -1.5, and at X 3 it is -2.25.
    for (x, height) in [(2 * 256 + 255, -1), (3 * 256, -2)] {
        rig.run(&format!("set player.position.x {}; step", ORIGIN + x));
        rig.has("player", &[("position.y", (height - 64) * 256)]);
    }
}

#[test]
fn terrain_counts_down_to_the_segments_end_by_its_exact_height() {
    let mut rig = on_terrain([0, 128], "");
    with_feet_at(&mut rig, 0, -50).has("player", &[("falling", 0)]);
    assert_eq!(
        with_feet_at(&mut rig, 1, -50).says(SEGMENT, "terrain"),
        "too far below: depth below the feet is 50.5, must be at most 50 to put it in the feet's reach"
    );
}

#[test]
fn terrain_above_the_segment_by_any_fraction_ranks_last() {
    let mut rig = on_terrain([0, -128], "");
    for (x, feet, rank) in [
        (0, 50, 0.0),
        (1, 50, 65535.0),
        (1, 49, 655.0),
        (0, 900, 65535.0),
    ] {
        let row = with_feet_at(&mut rig, x, feet).row_of(SEGMENT, "terrain");
        assert!(row.facts.contains(&("rank", rank)), "{row:?}");
        rig.has("player", &[("position.y", -64 * 256)]);
    }
}

#[test]
fn a_model_is_ranked_on_half_the_terrains_scale() {
    // The terrain is 22 units along the segment, and the models 43 and 44.
    let world = |y| statics(&[floor("floor", y, "")]);
    with_feet_at(&mut on_terrain([-30; 2], &world(-9)), 0, -2)
        .has("player", &[("position.y", (-9 - 64) * 256)]);
    let mut rig = on_terrain([-30; 2], &world(-8));
    with_feet_at(&mut rig, 0, -2).has("player", &[("position.y", (-30 - 64) * 256)]);
    assert_eq!(
        rig.says(SEGMENT, "floor"),
        "outranked: rank is 14418, must be at most 14417 to be the ground that is stood on"
    );
}

#[test]
fn the_later_of_two_equal_ranks_wins() {
    let floors = ["wood", "tile"].map(|name| floor(name, -9, &format!("Surface({name:?}),")));
    let wood = 7;
    puppet(GROUND, &statics(&floors))
        .run("step")
        .has("player", &[("surface", wood)]);
}

#[test]
fn a_rope_jump_passes_through_actors_and_transients() {
    for (list, queued, is_met) in [
        ("statics", 24, true),
        ("actors", 24, false),
        ("transients", 24, false),
        ("transients", 3, true),
    ] {
        let world = format!("{list}: [{}],", floor("it", -500, ""));
        let mut rig = puppet(PROBES_ONLY, &world);
        rig.put([0, -564, 0]);
        rig.run(&format!("set player.queued {queued}; step"));
        let mut hit = |name| {
            rig.probe_of(0, name)
                .is_some_and(|p| p.verdict == Verdict::Hit)
        };
        assert_eq!(hit(SEGMENT) || hit(FALLBACK), is_met, "{list}");
    }
}

#[test]
fn the_fallback_sphere_holds_the_player_past_an_edge_at_the_height_he_has() {
    // Its centre is 6 above the floor. The counter loses a tick before the query.
    for (history, past, holds) in [(1, 8, true), (1, 9, false), (2, 12, true), (2, 13, false)] {
        let mut rig = puppet(GROUND, &statics(&[floor("floor", -500, "")]));
        rig.run(&format!("set controller.support_history {history}"));
        rig.put([0, -565, 50 + past]).run("step");
        rig.has(
            "player",
            &[("falling", (!holds).into()), ("position.y", -565 * 256)],
        );
        if past == 9 {
            let miss = "not touched: distance from the sphere's centre is 10.82, must be at most 10 to touch the face";
            assert_eq!(rig.says(FALLBACK, "floor"), miss);
        }
    }
}

#[test]
fn the_fallback_takes_an_underside_but_no_wall() {
    let ceiling = floor("ceiling", -505, "").replace("at:", "roll: 1024, at:");
    for (model, falling) in [(ceiling, 0), (wall_to("wall", 9, 0, -600), 1)] {
        let mut rig = puppet(GROUND, &statics(&[model]));
        rig.put([0, -560, 0]).run("step");
        rig.has("player", &[("falling", falling)]);
    }
}

#[test]
fn only_the_player_has_a_fallback() {
    let other = r#"(name: "other", like: "Cyrus", hook: "", at: (0, -564, 51))"#;
    let world = statics(&[floor("floor", -500, "")]) + &format!("actors: [{other}],");
    puppet(0, &world)
        .run("step")
        .has("actors[2]", &[("falling", 1)]);
}

#[test]
fn a_narrow_support_renews_the_history_through_a_miss_until_other_ground_is_found() {
    let mut rig = puppet(PROBES_ONLY, &statics(&[floor("beam", -500, "Narrow,")]));
    for (place, history) in [([0, -564, 0], 12), ([0, -564, 200], 12), ([0, -64, 0], 11)] {
        rig.put(place).run("step");
        rig.has("controller", &[("support_history", history)]);
    }
}

#[test]
fn without_slope_checks_a_steep_model_is_ordinary_ground_but_steep_terrain_is_not() {
    let ramp = r#"statics: [(name: "ramp", model: [Ramp(size: (200, 200, 100))])],"#;
    // Only a deadly fall onto steep ground puts the death off.
    for (mut rig, is_steep) in [(puppet(GROUND, ramp), 0), (on_terrain([-100, -612], ""), 1)] {
        rig.run("set player.falling 1; set player.fall_origin -256000");
        with_feet_at(&mut rig, 0, -100).has("controller.death", &[("after_slide", is_steep)]);
    }
}

#[test]
fn a_segment_of_no_length_raises_a_hazard() {
    let mut rig = puppet_with(PROBES_ONLY, r#""post_collide_height": 0"#, "", "");
    assert!(!with_feet_at(&mut rig, 0, -1).raised(EventKind::Hazard));
    assert!(with_feet_at(&mut rig, 0, 0).raised(EventKind::Hazard));
}
