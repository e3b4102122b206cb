//! What is looked at before a step.

use stridescope::engine::{EventKind, Shape};

use super::{ORIGIN, Rig, assert_says, field_text, group, near_miss, offset, pinned, probe};

const WALK: &str = "hold forward walk; step";

/// A wall whose near face is `gap` units from the player along a unit direction.
fn wall((x, z): (i32, i32), gap: i32) -> Rig {
    let at = (x * (gap + 100), 0, z * (gap + 100));
    pinned(
        "",
        &format!("statics: [(at: {at:?}, model: [Block(size: (200, 200, 200))])],"),
    )
}

/// A slope that rises by `rise` over 100 units, from `foot` units ahead.
fn slope(foot: i32, rise: i32) -> Rig {
    let top = foot + 100;
    let face =
        format!("[(-99, 0, {foot}), (99, 0, {foot}), (99, -{rise}, {top}), (-99, -{rise}, {top})]");
    pinned("", &format!("statics: [(model: [Face({face})])],"))
}

/// A field with some terrain features, and a surface for image 1.
fn landscape(surface: &str, features: &str) -> Rig {
    let terrain =
        format!(r#"to: (2048, 2048), surfaces: {{1: "{surface}"}}, features: [{features}]"#);
    let mut rig = Rig::from_text(&field_text("", "").replace("to: (2048, 2048)", &terrain));
    rig.run("timing fixed 256 1");
    rig
}

/// The player on a platform whose edge is 5 units ahead, well short of the 19 that a walk tests.
fn brink(drop: i32) -> Rig {
    let block = format!("at: (0, 0, -95), model: [Block(size: (200, {drop}, 200))]");
    let mut rig = pinned("", &format!("statics: [({block})],"));
    rig.run(&format!("set player.position.y {}", -(drop + 64) * 256));
    rig
}

fn is_admitted(rig: &mut Rig) -> bool {
    rig.get("player.step_counters") != 0
}

#[test]
fn a_careful_step_needs_room_for_the_body_one_step_past_the_bounds() {
    // The extent on that side, the stand-in's speed, and a sphere's radius of 24.
    for (keys, direction, reach, playing, mark) in [
        ("forward", (0, 1), 11 + 8 + 24, 20, 0x80),
        ("backward", (0, -1), 38 + 6 + 24, 22, 0x100),
        ("left", (-1, 0), 24 + 8 + 24, 24, 0x20),
        ("right", (1, 0), 24 + 8 + 24, 26, 0x40),
    ] {
        let lines = format!("hold walk {keys}; step");
        assert!(
            is_admitted(wall(direction, reach + 1).run(&lines)),
            "{keys}"
        );
        let mut rig = wall(direction, reach - 1);
        assert!(!is_admitted(rig.run(&lines)), "{keys}");
        assert_says(
            &mut rig,
            &format!(
                "no step {keys}: it tests the spot {}.0 units away, and the body would touch",
                reach - 24
            ),
        );
        // The player's own mark is cleared with his script stage, so a continued step shows it.
        rig.run(&format!(
            "release; timing fixed 256 0; force {playing}; step"
        ))
        .has("player", &[("last_collide", mark)]);
    }
}

#[test]
fn the_body_probe_tells_how_narrowly_it_missed() {
    let margin = probe(wall((0, 1), 44).run(WALK), "body ahead")
        .margin
        .unwrap();
    assert_eq!((margin.measured.abs(), margin.limit), (25.0, 24.0));
}

#[test]
fn a_refused_walk_keeps_its_old_direction_and_a_refused_sidestep_does_not() {
    wall((0, 1), 30)
        .run(WALK)
        .has("player", &[("direction", 0)]);
    wall((1, 0), 30)
        .run("hold walk right; step")
        .has("player", &[("direction", 5)]);
}

#[test]
fn a_navigating_actor_without_body_contacts_is_not_checked() {
    for (lifecycle, mask, passes) in [(7, 14, true), (7, 15, false), (6, 14, false)] {
        let lines =
            format!("set player.lifecycle {lifecycle}; set player.attr_collide {mask}; {WALK}");
        assert_eq!(is_admitted(wall((0, 1), 30).run(&lines)), passes, "{lines}");
    }
}

#[test]
fn the_probe_is_placed_by_the_matrix_which_lags_a_turn() {
    let mut rig = wall((0, 1), 30);
    rig.run("set settings.turn_speed 1024; hold left").run(WALK);
    assert!(!is_admitted(rig.has("player", &[("heading", 1024)])));
    assert!(is_admitted(rig.run("release left; step")));
}

#[test]
fn a_walk_stops_short_of_a_drop_that_a_run_goes_over() {
    // The feet are 2 above the platform, and the support probe reaches 50 below them.
    assert!(is_admitted(brink(48).run(WALK)));
    let mut rig = brink(49);
    assert!(!is_admitted(rig.run(WALK)));
    assert_says(&mut rig, "there is no ground there");
    let margin = probe(&mut rig, "support segment").margin.unwrap();
    assert_eq!(
        margin.to_string(),
        "depth below the feet is 51, must be at most 50 to put it in the feet's reach"
    );
    assert!(is_admitted(brink(49).run("hold forward; step")));
}

#[test]
fn a_slope_probe_that_finds_ground_only_under_the_actor_is_a_hazard() {
    assert!(brink(49).run(WALK).raised(EventKind::Hazard));
    assert!(!brink(48).run(WALK).raised(EventKind::Hazard));
}

#[test]
fn a_walk_refuses_deadly_ground() {
    for (surface, passes) in [("lava", false), ("gloop", false), ("sand", true)] {
        let plate = format!(r#"[Surface("{surface}"), Block(size: (100, 4, 100))]"#);
        let mut rig = pinned("", &format!("statics: [(at: (0, 0, 65), model: {plate})],"));
        assert_eq!(is_admitted(rig.run(WALK)), passes, "{surface}");
    }
}

#[test]
fn a_run_looks_half_a_scaled_step_ahead_for_steep_ground_while_it_starts() {
    // A rise of 130 in 100 has a normal y of -156, and one of 120 has -164.
    for (lines, foot, rise, passes) in [
        ("release", 9, 130, false),
        ("release", 11, 130, true),
        ("release", 9, 120, true),
        ("timing fixed 128 1", 4, 130, false),
        ("timing fixed 128 1", 6, 130, true),
        ("set player.step_counters 32", 9, 130, false),
        ("set player.step_counters 48", 9, 130, true),
        ("set player.attr_collide 13", 9, 130, true),
        ("set controller.support_history 2", 9, 130, true),
        ("set controller.support_history 1", 9, 130, false),
    ] {
        let mut rig = slope(foot, rise);
        rig.run(lines).run("hold forward; step");
        assert_eq!(group(&mut rig) == 18, passes, "{lines}, {rise} from {foot}");
    }
    let margin = probe(slope(9, 130).run("hold forward; step"), "slope ahead").margin;
    assert_eq!(
        margin.unwrap().to_string(),
        "slope is 52.5° (normal y -156), must be at most 51° (-161) to count as ground"
    );
}

#[test]
fn a_walk_refuses_steep_support_even_when_the_slope_check_is_bypassed() {
    for (mask, passes) in [(15, false), (13, true)] {
        let mut rig = landscape("rock", "Level(from: (-512, 256), to: (512, 512), y: -340)");
        rig.run(&format!("set player.position.z {}", ORIGIN - 10 * 256))
            .run(&format!(
                "set controller.support_history 9; set player.attr_collide {mask}"
            ));
        assert_eq!(is_admitted(rig.run(WALK)), passes, "{mask}");
    }
}

#[test]
fn step_checks_start_from_the_local_position_of_a_carried_actor() {
    let mut rig = slope(9, 130);
    rig.run("set player.attachment.link_owner 1; set player.attachment.link_offset.x 128000")
        .run("hold forward; step");
    let Shape::Segment(top, _) = probe(&mut rig, "slope ahead").shapes[0] else {
        panic!("a slope probe is a segment");
    };
    assert_eq!((top.x, top.z), (16384.0, 16384.0 + 10.0));
}

#[test]
fn a_swimmer_stops_64_units_from_a_shore_of_steep_rock() {
    // A rise of 340 in 256 has a normal y of -154.
    let shore = |surface, rise: i32, gap: i64| {
        let mut rig = landscape(
            surface,
            &format!(
                "Material(from: (-512, -512), to: (512, 256), image: 0),
                 Material(from: (-512, 256), to: (512, 512), image: 1),
                 Level(from: (-512, 512), to: (512, 768), y: -{rise})"
            ),
        );
        rig.run(&format!(
            "set player.position.z {}; step 2",
            ORIGIN + (256 - gap) * 256
        ))
        .run("hold forward; step");
        rig
    };
    for (surface, rise, gap, passes) in [
        ("rock", 340, 62, false),
        ("rock", 340, 66, true),
        ("rock", 300, 62, true),
        ("sand", 340, 62, true),
    ] {
        assert_eq!(
            is_admitted(&mut shore(surface, rise, gap)),
            passes,
            "{surface} {rise} {gap}"
        );
    }
    let refusal = probe(&mut shore("rock", 340, 62), "step check");
    assert!(refusal.summary.ends_with("the shore there is steep rock"));
    assert_eq!(
        refusal.margin.unwrap().to_string(),
        "slope is 53° (normal y -154), must be at most 51° (-161) to count as ground"
    );
}

#[test]
fn a_fighter_does_not_retreat_onto_a_face_56_units_behind_it() {
    for (gap, playing, retreats) in [
        (56, "fight_idle", false),
        (57, "fight_idle", true),
        (56, "idle", true),
    ] {
        let mut rig = wall((0, -1), gap);
        let armed = if playing == "idle" {
            "combat.flags 4"
        } else {
            "weapon_drawn 1"
        };
        rig.run(&format!("set player.{armed}; hold backward; step"));
        assert_eq!(offset(&mut rig).1 < 0, retreats, "{gap} in {playing}");
    }
    let mut rig = wall((0, -1), 57);
    let account = near_miss(
        rig.run("set player.weapon_drawn 1; hold backward; step"),
        "point behind",
    );
    assert_eq!(
        account,
        "not touched: distance from the sphere's centre is 1, must be at most 0 to touch the face"
    );
}
