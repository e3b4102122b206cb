//! Being carried by a supporting actor.

use stridescope::engine::{EventKind, Verdict};

use super::super::{ORIGIN, probe};
use super::{assert_says, cast, figure, script, set, staged};
use crate::rig::Rig;

const SWING: &str = "Me.angle.vy = 512; DisableScript()";

/// A deck under the player, whose axis is 100 units behind him.
fn deck(text: &str, attributes: &str) -> String {
    format!(
        r#"(at: (0, 0, -100), model: [Block(size: (1600, 8, 400))], {}
            attributes: {{"player_align": 1, {attributes}}}),"#,
        script(text)
    )
}

fn wall(x: i32) -> String {
    format!(
        r#"statics: [(name: "wall", at: ({x}, 0, -100), model: [Block(size: (2, 200, 100))])],"#
    )
}

#[track_caller]
fn assert_at(rig: &mut Rig, actor: &str, x: i64, z: i64, heading: i64) {
    rig.has(
        actor,
        &[
            ("position.x", ORIGIN + x * 256),
            ("position.z", ORIGIN + z * 256),
            ("heading", heading),
        ],
    );
}

#[test]
fn only_a_support_with_attribute_24_carries_its_rider() {
    for (carries, x) in [(1, 3), (0, 0)] {
        let mut rig = cast(&deck("Me.pos.vx = Me.pos.vx + 256", ""));
        assert_at(
            set(&mut rig, &format!("attr_player_align {carries}")).run("step 3"),
            "player",
            x,
            0,
            0,
        );
    }
}

#[test]
fn a_turning_support_swings_its_rider_round_and_turns_him_but_never_tilts_him() {
    assert_at(
        cast(&deck(SWING, "")).run("step 2"),
        "player",
        -100,
        -100,
        512,
    );
    let mut rig = cast(&deck("Me.angle.vx = 16; DisableScript()", ""));
    let height = rig.get("player.position.y");
    assert_ne!(rig.run("step").get("player.position.y"), height);
    rig.has("player", &[("pitch", 0), ("roll", 0)]);
}

#[test]
fn a_face_at_the_destination_or_on_the_way_leaves_the_player_turned_but_not_swung() {
    for (x, name) in [(-110, "body as carried"), (-60, "path as carried")] {
        let mut rig = staged("", &deck(SWING, ""), &wall(x));
        assert_at(rig.run("step"), "player", 0, 0, 512);
        assert_eq!(probe(&mut rig, name).verdict, Verdict::Hit);
        assert_says(&mut rig, EventKind::Hit, "not swung round");
    }
}

#[test]
fn neither_a_player_without_the_body_bit_nor_another_actor_is_tested() {
    let mut rig = staged("", &deck(SWING, ""), &wall(-60));
    assert_at(
        rig.run("set player.attr_collide 4; step"),
        "player",
        -100,
        -100,
        512,
    );

    let rider = figure("", r#"like: "Cyrus", hook: "", persistent: true"#);
    let mut rig = staged("", &(rider + &deck(SWING, "")), &wall(-60));
    set(
        &mut rig,
        &format!(
            "position.x {ORIGIN}, /player.position.x {}",
            ORIGIN + 900 * 256
        ),
    );
    assert_at(rig.run("step"), "actors[2]", -100, -100, 512);
}

#[test]
fn a_swing_that_just_clears_a_wall_says_by_how_much() {
    let mut rig = staged("", &deck(SWING, ""), &wall(-130));
    rig.run("step");
    // The wall's face is 29 units beyond the destination, and the path runs at 45 degrees to it.
    for (name, reason, measured, limit) in [
        ("body as carried", "not touched", 29.0, 24.0),
        (
            "path as carried",
            "out of reach",
            29.0 * std::f64::consts::SQRT_2,
            0.0,
        ),
    ] {
        let probe = probe(&mut rig, name);
        let margin = probe.margin.unwrap();
        assert!(
            probe.verdict == Verdict::Miss && probe.summary.contains(reason),
            "{}",
            probe.summary
        );
        assert!(
            (margin.measured - measured).abs() < 0.1 && margin.limit == limit,
            "{margin:?}"
        );
    }
}

#[test]
fn a_hanging_player_follows_the_ledge_s_owner_with_his_ledge_and_through_walls() {
    let mut rig = staged("", &deck(SWING, ""), &wall(-60));
    let ledge = format!(
        "/controller.ledge.point.x {ORIGIN}, /controller.ledge.point.z {}",
        ORIGIN + 20 * 256
    );
    set(&mut rig, &ledge).run("set controller.ledge.heading 1800; set player.attr_collide 1");
    rig.run("set player.living_state 15; set player.ledge_owner 2; step");
    assert_at(&mut rig, "player", -100, -100, 512);
    let ledge = [
        ("point.x", ORIGIN - 120 * 256),
        ("point.z", ORIGIN - 100 * 256),
        ("heading", 264),
    ];
    rig.has("controller.ledge", &ledge);
}

#[test]
fn an_attached_support_carries_from_the_third_family_refresh_on() {
    let mut rig =
        cast(&(r#"(attributes: {"master": 1}),"#.to_owned() + &deck("", r#""slave": 1"#)));
    for (master, player) in [(10, 0), (30, 20)] {
        set(&mut rig, &format!("position.x {}", ORIGIN + master * 256));
        assert_at(rig.run("step"), "player", player, 0, 0);
    }
}

#[test]
fn a_linked_support_carries_by_its_cached_position() {
    let owner = format!(
        r#"(name: "owner", {}),"#,
        script("yield; Me.pos.vx = Me.pos.vx + 2560; DisableScript()")
    );
    let mut rig = cast(&(owner + &deck(r#""owner".Offset(0, 0, 0)"#, "")));
    assert_eq!(
        rig.follow("player.position.x", 4),
        [0, 0, 2560, 2560].map(|x| ORIGIN + x)
    );
}

#[test]
fn an_axis_lock_takes_back_the_ride_too() {
    let mut rig = cast(&deck(SWING, ""));
    rig.run("set player.attr_stop_x_move 1; set player.attr_stop_y_rotate 1; step");
    assert_at(&mut rig, "player", 0, -100, 0);
}
