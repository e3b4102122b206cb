//! The order of an actor's stages, and what a late rollback takes back.

use stridescope::engine::ActorId;

use super::{ENDLESS, IT, N, PLAYBACK, cast, figure, prop, script, set, staged};
use crate::rig::Rig;

const BODY: &str = "bounds: (positive: (24, 62, 24), negative: (24, 66, 24)),";

fn stages(rig: &mut Rig, actor: Option<u16>) -> Vec<&'static str> {
    let explanation = rig.run("step").0.explanation();
    let own = explanation
        .report
        .stages
        .iter()
        .filter(|stage| stage.actor == actor.map(ActorId));
    own.map(|stage| stage.stage.name).collect()
}

#[test]
fn the_clock_runs_once_before_the_keys_the_lists_and_the_actors() {
    assert_eq!(
        stages(&mut cast(""), None),
        ["clock", "keys", "lists", "presentation", "end"]
    );
    let mut rig = cast(&figure("", &script("n = GetFramePassed()")));
    // At 24 updates a second every other update has a tick, once the first twelve are over.
    assert_eq!(rig.run("timing fps 24").follow(N, 12), [1; 12]);
    let before = rig.run("step 200").get("actors[2].animation.real_frame");
    let ticks = rig.follow(N, 8);
    assert!(ticks.contains(&0) && ticks.contains(&1), "{ticks:?}");
    rig.has(
        PLAYBACK,
        &[("real_frame", before + ticks.iter().sum::<i64>())],
    );
}

#[test]
fn a_script_sees_this_update_s_advance_and_its_request_advances_again() {
    let text = "n = Me.anim.real_frame; PlayAnimation(7, 0)";
    let mut rig = cast(&figure("group 7 speed 3; show 0..1", &script(text)));
    rig.run("step")
        .has("", &[(N, 1)])
        .has(PLAYBACK, &[("group", 7), ("countdown", 2)]);
}

#[test]
fn the_collision_mask_and_the_living_state_pick_the_collision_stages() {
    let wall =
        r#"statics: [(name: "wall", at: (600, 0, 60), model: [Block(size: (200, 200, 20))])],"#;
    for (mask, state, expected) in [
        (0, 0, ""),
        (2, 0, "obstacles, slope check, support, recovery"),
        (4, 0, "obstacles, slope check, support, ground, recovery"),
        (
            5,
            0,
            "obstacles, slope check, support, ground, walls, separation, recovery",
        ),
        (5, 10, "slope check, support, ledge, recovery"),
        (
            5,
            15,
            "slope check, support, ledge, walls, separation, recovery",
        ),
        (5, 19, "slope check, support, ledge, recovery"),
        (5, 20, "obstacles, slope check, support, ground, recovery"),
        (1, 26, "obstacles, slope check, support, recovery"),
        (
            1,
            27,
            "obstacles, slope check, support, walls, separation, recovery",
        ),
        (
            1,
            32,
            "obstacles, slope check, support, walls, separation, recovery",
        ),
        (1, 33, "obstacles, slope check, support, recovery"),
    ] {
        let mut rig = staged("", &figure("", BODY), wall);
        let names = stages(
            set(
                &mut rig,
                &format!("attr_collide {mask}, living_state {state}"),
            ),
            Some(2),
        );
        assert_eq!(names[..3], ["prepare", "animation", "script"]);
        assert_eq!(
            names[3..names.len() - 1].join(", "),
            expected,
            "mask {mask}, state {state}"
        );
    }
}

#[test]
fn the_collision_stage_resets_the_weight_to_the_reserved_one() {
    for (mask, weight) in [(0, 5), (2, 9)] {
        let mut rig = cast(&figure("", BODY));
        set(
            &mut rig,
            &format!("attr_collide {mask}, attr_weight 5, attr_reserved_weight 9"),
        );
        rig.run("step").has(IT, &[("attr_weight", weight)]);
    }
}

#[test]
fn a_rollback_restores_the_animation_from_before_the_script_but_not_the_default() {
    let text = script("PlayAnimation(7, 0); Me.panic_group = 9; Me.move_counter = 255");
    let actor = figure(
        &format!("group 7; {ENDLESS}"),
        &format!(r#"{BODY} {text} attributes: {{"collide": 4}}"#),
    );
    for (surface, group, frame, real_frame) in [("wood", 7, 0, 0), ("water", 0, super::REST, 1)] {
        let floor = format!(
            r#"statics: [(name: "floor", at: (600, 0, 0), model: [Surface("{surface}"), Block(size: (200, 4, 200))])],"#
        );
        let mut rig = staged("", &actor, &floor);
        rig.run("step").has(
            PLAYBACK,
            &[
                ("group", group),
                ("frame", frame),
                ("real_frame", real_frame),
            ],
        );
        rig.has(IT, &[("default_group", 9)]);
    }
}

#[test]
fn pre_validate_skips_the_obstacle_probes_from_a_measured_6_updates_a_second() {
    // The clock clamps each of these rates to at least 6, and the last to 4.
    for (lines, probes) in [
        ("timing fps 3", true),
        ("timing fps 5", true),
        ("timing fps 7", false),
        ("timing fps 30; set settings.max_frame_rate 4", false),
    ] {
        let mut rig = cast("");
        rig.run(lines).run("set settings.pre_validate 1; step 90");
        let stages = stages(&mut rig, Some(0));
        assert_eq!(stages.contains(&"obstacles"), probes, "{lines}");
    }
}

#[test]
fn an_excluded_actor_plays_no_group_that_a_script_asks_for() {
    for (call, more, group) in [
        ("PlayAnimation(20, 0)", "", 20),
        ("MoveForward(1)", "", 18),
        ("MoveLeft(1)", "attr_holding_weapon 1", 94),
    ] {
        for (excluded, expected) in [(0, group), (1, 0)] {
            let it = figure(&format!("group 18 20 94; {ENDLESS}"), "");
            let mut rig = cast(&(it + &prop(&format!(r#""it".{call}"#), "")));
            set(&mut rig, more).run(&format!("set {IT}.presence.excluded {excluded}; step"));
            assert_eq!(rig.get("actors[2].animation.group"), expected, "{call}");
        }
    }
}
