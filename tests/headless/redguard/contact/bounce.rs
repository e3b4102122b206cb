//! Landing on a bouncy actor, and the flight that follows.

use stridescope::engine::EventKind;

use super::*;

const LANDED: i64 = 0x8000;
/// Eight frames and an end, so half of it is four commands.
const SQUASH: &str = r#"animation: "group misc1\nshow 0; show 0; show 0; show 0; show 0; show 0; show 0; show 0; end\n"#;

/// The player has fallen just far enough, and overlaps a pad by 10 units.
fn falling_on_pad(collide: u8, squashes: bool) -> Rig {
    let look = match squashes {
        true => BOXED.replace(r#"animation: ""#, SQUASH),
        false => BOXED.into(),
    };
    let attributes = r#""bounce_power": 100, "bounce_move": 98, "weight": 0"#;
    let pad = person("pad", 38, attributes).replace("at:", &format!("{look} at:"));
    let mut rig = puppet(collide, &format!("actors: [{pad}],"));
    rig.run(&format!(
        "set player.falling 1; set player.fall_origin {}",
        -164 * 256
    ));
    rig
}

#[test]
fn a_fall_of_the_bounce_height_lands_in_place_of_being_pushed() {
    for (edit, group) in [
        ("sliding 1", 65),
        ("torch_timer 9", 66),
        ("attr_holding_weapon 1", 114),
    ] {
        let mut rig = falling_on_pad(OVERLAP, true);
        rig.run(&format!("set player.{edit}; set player.drift.x 5; step"));
        let landed = [
            ("living_state", 27),
            ("bounce_owner", 2),
            ("falling", 0),
            ("sliding", 0),
            ("drift.x", 0),
            ("animation.group", group),
            ("last_collide", LANDED),
            ("position.z", ORIGIN),
        ];
        rig.has("player", &landed);
        rig.has("actors[2]", &[("animation.group", 10)]);
    }
}

#[test]
fn a_shorter_fall_no_fall_no_power_or_no_legs_is_an_ordinary_overlap() {
    for (edits, is_near_miss) in [
        ("set player.fall_origin -41983", true),
        ("set player.falling 0", false),
        ("set actors[2].attr_bounce_power 0", false),
        (
            "set player.combat.capable 0; set player.bounds.positive.y 0",
            false,
        ),
    ] {
        let mut rig = falling_on_pad(OVERLAP, true);
        rig.run(edits).run("step");
        assert_eq!((rig.spot().1, rig.marks()), (-1107, OVERLAPPED), "{edits}");
        assert_eq!(rig.raised(EventKind::NearMiss), is_near_miss, "{edits}");
    }
}

#[test]
fn a_refused_landing_is_marked_and_changes_nothing_else() {
    for (edit, lands) in [
        ("living_state 9", true),
        ("living_state 10", false),
        ("living_state 19", false),
        ("living_state 27", false),
        ("living_state 28", false),
        ("living_state 29", true),
        ("surface 1", true),
        ("surface 2", false),
        ("surface 4", false),
    ] {
        let mut rig = falling_on_pad(OVERLAP, true);
        rig.run(&format!("set player.{edit}; step"));
        assert_eq!((rig.spot().1, rig.marks()), (0, LANDED), "{edit}");
        assert_eq!(rig.get("player.falling") == 0, lands, "{edit}");
    }
}

#[test]
fn the_actor_waits_unpushed_for_half_of_the_squash() {
    let mut rig = falling_on_pad(OVERLAP | GROUND, true);
    while rig.run("step").get("actors[2].animation.cursor") < 4 {
        assert_eq!((rig.get("player.living_state"), rig.spot()), (27, (0, 0)));
    }
    assert!(rig.get("frame") > 2);
    rig.has("player", &[("living_state", 28)]);
}

#[test]
fn the_lift_wears_off_into_a_fall_and_landing_ends_the_bounce() {
    let (lift, decay) = (80 * 16 * 16, (256 - 100) * 16);
    let mut rig = falling_on_pad(OVERLAP | GROUND, false);
    assert_eq!(rig.run("step").spot(), (0, (128 - 98) * 256 / 3));
    let first = [
        ("position.y", -64 * 256 - lift),
        ("fall_origin", lift - decay),
    ];
    rig.has("player", &first);
    rig.run("step 7").has("player", &[("living_state", 28)]);
    let peak = -64 * 256 - 9 * lift + 36 * decay;
    let spent = [
        ("living_state", 29),
        ("falling", 1),
        ("position.y", peak),
        ("fall_origin", peak + 80 * 256),
        ("animation.group", 56),
    ];
    rig.run("step").has("player", &spent);
    let falls = rig.follow("player.falling", 20);
    let landing = 10 + falls.iter().position(|&falling| falling == 0).unwrap();
    rig.run(&format!("seek {landing}"));
    rig.has("player", &[("living_state", 29)]);
    rig.run("step").has("player", &[("living_state", 0)]);
}

#[test]
fn the_player_steers_only_if_the_pad_allows_it() {
    for (allowed, heading) in [(0, 0), (1, 12)] {
        let mut rig = falling_on_pad(OVERLAP | GROUND, false);
        rig.run(&format!(
            "set actors[2].attr_bounce_turn {allowed}; hold left; step"
        ));
        rig.has("player", &[("heading", heading)]);
    }
}

#[test]
fn a_pad_that_loses_its_power_or_its_model_ends_the_bounce() {
    for edit in ["attr_bounce_power 0", "presence.hidden 1"] {
        let mut rig = falling_on_pad(OVERLAP | GROUND, true);
        rig.run(&format!("step; set actors[2].{edit}; step"));
        assert_eq!((rig.get("player.living_state"), rig.spot()), (0, (0, 0)));
    }
}

#[test]
fn a_scripts_launch_stands_in_for_the_ground_until_it_falls() {
    for (state, y) in [(30, -80), (31, -80), (32, -64)] {
        let mut rig = puppet(GROUND, "");
        rig.put([0, -80, 0]);
        rig.run(&format!("set player.living_state {state}; step"));
        rig.has("player", &[("position.y", y * 256)]);
    }
}
