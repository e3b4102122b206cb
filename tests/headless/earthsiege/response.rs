//! The blocked move, and the order of a frame.

use stridescope::engine::EventKind;

use super::*;

/// Samson mid-stride, between walls one cell thick whose low faces are at these Ys.
fn between(walls: &[i32], speed: i16) -> Rig {
    let walls = walls
        .iter()
        .map(|y| format!(r#"(field: "wall", position: (-9, {y}, 0)),"#));
    let mut rig = scene(&format!(
        r#"fields: [(name: "wall", top: 1, cells: [[255]])], scenery: [{}], hercs: [{SAMSON}]"#,
        walls.collect::<String>()
    ));
    rig.mid_stride(PLAYER, speed);
    rig
}

#[test]
fn only_the_place_where_a_step_ends_is_tested() {
    let ends = |wall, rate| {
        let mut rig = between(&[wall], 100);
        rig.run(&format!("set player.rate {rate}; step"))
            .get("player.position.y")
    };
    assert_eq!([ends(261, 256), ends(260, 256)], [260, -360]);
    assert_eq!(ends(100, 4 * 256), 260 + 160 + 100 + 360, "over the wall");
}

#[test]
fn a_blocked_step_is_undone_and_made_the_other_way() {
    let mut rig = between(&[260], 100);
    rig.run("set player.throttle 700; set player.turn 90; step");
    assert_eq!(
        rig.stages_of(0),
        ["step", "roll back", "second step", "controls"]
    );
    let place = [
        "player.position.y",
        "player.animation.here.frame",
        "player.animation.rate",
    ];
    assert_eq!(rig.after("step", place), [260, 3, 256]);
    assert_eq!(rig.after("roll back", place), [0, 2, 0]);
    assert_eq!(rig.after("second step", place), [-360, 1, -256]);
    let controls = [
        "player.throttle",
        "player.turn",
        "player.speed",
        "player.rate",
    ];
    assert_eq!(rig.after("roll back", controls), [0, 90, -100, -256]);
}

#[test]
fn the_rebound_is_limited_by_the_run_exit_speed_and_the_top_speed() {
    for (speed, rebound) in [(124, -124), (126, -125), (-149, 149), (-151, 150)] {
        let mut rig = between(&[260], speed);
        assert_eq!(
            rig.run("step").after("roll back", ["player.speed"]),
            [rebound]
        );
    }
}

#[test]
fn blocked_both_ways_it_stops_but_walks_off_at_speed_zero_when_it_can() {
    let mut rig = between(&[260, -800], 100);
    let stopped = [("position.y", 0), ("speed", 0), ("animation.here.frame", 2)];
    rig.run("step")
        .has(PLAYER, &stopped)
        .has(PLAYER, &[("rate", -256)]);
    rig.run("step")
        .has(PLAYER, &stopped)
        .has(PLAYER, &[("rate", 256)]);
    rig.run("set player.position.x -10; step");
    rig.has(PLAYER, &[("position.y", 260), ("speed", 0)]);
}

#[test]
fn a_blocked_transition_ends_standing_with_no_second_step() {
    let mut rig = between(&[260], 100);
    rig.run("set player.animation.blending 1; set player.animation.wanted run; step");
    assert_eq!(rig.stages_of(0), ["step", "roll back", "controls"]);
    let channel = ["player.animation.here.sequence", "player.animation.wanted"];
    assert_eq!(rig.after("roll back", channel), [STAND.0.into(), -1]);
    assert_eq!(
        rig.after("roll back", ["player.speed", "player.rate"]),
        [100, 256]
    );
}

#[test]
fn a_transition_that_the_undone_step_began_does_not_count() {
    let mut rig = between(&[260], 100);
    rig.run("set player.animation.exit 3; step");
    assert_eq!(rig.after("step", ["player.animation.blending"]), [1]);
    assert!(rig.stages_of(0).contains(&"second step"));
}

#[test]
fn what_an_undone_step_turned_is_kept() {
    let mut rig = between(&[260], 100);
    rig.run("set player.animation.motion.yaw 16384; step");
    assert_eq!(
        rig.after("roll back", ["player.yaw", "player.position.y"]),
        [16384, 0]
    );
}

#[test]
fn an_ai_draws_once_and_recovers_against_its_speed() {
    let fields = [
        "actors[0].recovery",
        "actors[0].recovers_backwards",
        "actors[0].avoidance_bias",
    ];
    for (speed, draw, recovery) in [(1, 7, [20000, 1, -5000]), (0, 8, [20000, 0, 5000])] {
        let mut rig = between(&[260, -800], speed);
        rig.run(&format!(
            "set random.words[24] 0; set random.words[55] {draw}; set piloted -1; step"
        ));
        assert_eq!(rig.after("stop", fields), recovery);
        rig.has(
            "",
            &[("random.added", 25), ("actors[0].recovery", 20000 - 256)],
        );
    }
}

#[test]
fn the_player_gets_a_sound_and_makes_no_draw() {
    let mut rig = between(&[260], 100);
    rig.run("step")
        .has("", &[("random.added", 24), ("player.recovery", 0)]);
    assert!(rig.raised(EventKind::Effect));
}

#[test]
fn the_second_step_can_do_damage_with_the_reversed_speed() {
    let mut rig = scene(&format!(
        r#"hercs: [{SAMSON}, (profile: "HERCULES", position: (0, 900, 0))]"#
    ));
    rig.mid_stride(PLAYER, -150).run("step");
    let impacts = rig.probes_named("impact");
    let strengths = [0, 1].map(|attempt| impacts[attempt].margin.unwrap().measured);
    assert_eq!(strengths, [-223.0, 223.0]);
}

#[test]
fn everyone_moves_before_the_players_controls_run_and_a_waiting_herc_does_nothing() {
    let other = |x, rest| format!(r#"(profile: "RAPTOR", position: ({x}, 0, 0), {rest})"#);
    let mut rig = scene(&format!(
        "hercs: [{SAMSON}, {}, {}, {}]",
        other(5000, ""),
        other(10000, "waiting: true"),
        other(15000, "")
    ));
    let update = rig.run("step").0.explanation();
    let stages = update.report.stages.iter();
    let order = stages.filter_map(|it| Some(format!("{} {}", it.actor?.0, it.stage.name)));
    assert_eq!(
        order.collect::<Vec<_>>(),
        [
            "0 step",
            "1 step",
            "1 controls",
            "3 step",
            "3 controls",
            "0 controls"
        ]
    );
}
