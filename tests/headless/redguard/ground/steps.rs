//! The steppers, their start-up, and the steps that animation takes by itself.

use super::{Rig, after, assert_says, group, offset, pinned, strides};

const TORCH: &str = "set player.torch_timer 99";
const STANCE: &str = "set player.combat.flags 4";
const DEEP: &str = "set player.surface 2";

/// A player with no ramp, whose every speed attribute holds its own index.
fn numbered() -> Rig {
    let speeds = r#""step_type": 0, "forward_speed": 8, "backward_speed": 9, "side_speed": 10,
        "forward_walk": 12, "backward_walk": 13, "fight_forward_speed": 17, "fight_backward_speed": 18,
        "fight_forward_walk": 19, "fight_backward_walk": 20, "fight_circle_speed": 83,
        "fight_circle_delta_angle": 0, "collide": 0"#;
    let groups =
        "group walk walk_torch walk_backward walk_backward_torch; again: show walk 1; repeat again";
    pinned(
        &format!(r#"player: (attributes: {{{speeds}}}, animation: "{groups}"),"#),
        "",
    )
}

#[test]
fn each_stepper_has_a_group_a_speed_and_a_direction_for_each_condition() {
    // Offsets are in half units.
    for (condition, keys, expected, direction, (x, z)) in [
        ("release", "forward", 18, 2, (0, 16)),
        (TORCH, "forward", 30, 2, (0, 16)),
        (DEEP, "forward", 142, 2, (0, 8)),
        (STANCE, "forward", 92, 2, (0, 34)),
        ("release", "forward walk", 20, 6, (0, 24)),
        (TORCH, "forward walk", 21, 6, (0, 24)),
        (DEEP, "forward walk", 142, 2, (0, 8)),
        (STANCE, "forward walk", 31, 6, (0, 38)),
        ("release", "backward", 19, 7, (0, -18)),
        (TORCH, "backward", 23, 7, (0, -18)),
        (DEEP, "backward", 143, 7, (0, -18)),
        (STANCE, "backward", 93, 7, (0, -36)),
        ("release", "backward walk", 22, 7, (0, -26)),
        (TORCH, "backward walk", 23, 7, (0, -26)),
        (DEEP, "backward walk", 143, 7, (0, -18)),
        (STANCE, "backward walk", 93, 7, (0, -40)),
        ("release", "left walk", 24, 4, (-20, 0)),
        (TORCH, "left walk", 25, 4, (-20, 0)),
        (DEEP, "left walk", 143, 4, (-20, 0)),
        (STANCE, "left walk", 94, 4, (-166, 0)),
        ("release", "right walk", 26, 5, (20, 0)),
        (TORCH, "right walk", 27, 5, (20, 0)),
        (STANCE, "right walk", 95, 5, (166, 0)),
    ] {
        let mut rig = numbered();
        rig.run(&format!("{condition}; hold {keys}; step"));
        assert_eq!(
            (
                group(&mut rig),
                rig.get("player.direction"),
                offset(&mut rig)
            ),
            (expected, direction, (x * 128, z * 128)),
            "{condition}; {keys}"
        );
    }
}

#[test]
fn the_step_type_chooses_the_ramp() {
    for (step_type, expected) in [
        (0, [2048; 4]),
        (1, [512, 682, 1024, 2048]),
        (2, [0, 680, 1360, 2048]),
        (3, [0, 0, 1024, 2048]),
        (4, [2048; 4]),
    ] {
        let mut rig = numbered();
        rig.run(&format!(
            "set player.attr_step_type {step_type}; hold forward"
        ));
        assert_eq!(strides(&mut rig, 4), expected, "{step_type}");
    }
}

#[test]
fn a_breakpoint_holds_back_the_step_but_not_the_start_up() {
    let mut rig = after("timing fixed 161 1; hold forward walk");
    assert_eq!(strides(&mut rig, 4), [0, 428, 644, 2048 * 161 / 256]);
}

#[test]
fn a_zero_walking_speed_crawls_by_half_the_running_one_in_256ths() {
    for (key, stride) in [("forward", 8 / 2), ("backward", -(9 / 2))] {
        let mut rig = numbered();
        rig.run(&format!("set player.attr_{key}_walk 0; hold walk {key}"));
        assert_eq!(strides(&mut rig, 1), [stride]);
    }
}

#[test]
fn a_step_waits_for_its_group_with_only_its_direction_stored() {
    let mut rig = after("force idle_hurt; hold forward walk; step");
    let waiting = [
        ("direction", 6),
        ("step_counters", 0),
        ("animation.pending", 20),
    ];
    assert_eq!(offset(rig.has("player", &waiting)), (0, 0));
    assert_says(
        &mut rig,
        "no step: the animation 20 walk has to wait for 4 idle_hurt",
    );
    rig.run("set settings.animation_system 0; step")
        .has("player", &[("step_counters", 0x10)]);
}

#[test]
fn a_stepper_refuses_in_the_air_and_backward_or_sideways_in_special_states() {
    for (lines, words) in [
        (
            "set player.sliding 1; hold forward",
            "during a jump, a fall or a slide",
        ),
        (
            "set player.falling 1; hold backward",
            "during a jump, a fall or a slide",
        ),
        (
            "set player.queued 1; hold walk left",
            "during a jump, a fall or a slide",
        ),
        (
            "set player.living_state 33; hold backward",
            "that way in this living state",
        ),
        (
            "set player.living_state 33; hold walk right",
            "that way in this living state",
        ),
        (
            "set player.attr_player_type 1; hold backward walk",
            "backward at a walk for the gremlin",
        ),
    ] {
        let mut rig = numbered();
        rig.run(lines).run("step");
        assert_eq!(
            (rig.get("player.direction"), offset(&mut rig)),
            (0, (0, 0)),
            "{lines}"
        );
        assert_says(&mut rig, &format!("no step {words}"));
    }
}

#[test]
fn a_missing_group_ends_a_scripts_run_at_once_and_its_walk_on_time() {
    for (stepper, is_done) in [("MoveForward", 1), ("WalkForward", 0)] {
        let world = format!(
            r#"actors: [(at: (500, 0, 0), model: [Block(size: (9, 9, 9))], script: "{stepper}(9); SetMyAttr(2, 1)")],"#
        );
        let mut rig = pinned("", &world);
        let start = rig.get("actors[2].position.z");
        rig.run("step 4")
            .has("actors[2]", &[("attr_strength", is_done)]);
        rig.run("step 8")
            .has("actors[2]", &[("attr_strength", 1), ("position.z", start)]);
    }
}

#[test]
fn circling_turns_away_from_the_step_and_goes_on_by_itself() {
    for (key, headings, direction) in [("left", [2036, 2024], 25), ("right", [12, 24], 5)] {
        let mut rig = after(&format!("timing fixed 128 1; {STANCE}; hold walk {key}"));
        assert_eq!(rig.follow("player.heading", 2), headings);
        rig.has("player", &[("direction", direction)]);
    }
}

#[test]
fn each_direction_counts_in_its_own_bits_until_an_update_without_its_step() {
    for (keys, unit) in [
        ("walk left", 1),
        ("walk right", 4),
        ("forward", 16),
        ("backward", 64),
    ] {
        let mut rig = after(&format!("hold {keys}"));
        let counted = rig.follow("player.step_counters", 4);
        assert_eq!(counted, [1, 2, 3, 3].map(|steps| steps * unit), "{keys}");
        rig.run("release; force idle; step")
            .has("player", &[("step_counters", 0)]);
    }
}

#[test]
fn a_released_walk_goes_on_to_its_exit_and_keeps_its_phase_through_the_tail() {
    // Eight updates show frames 0 to 7. The exit follows frame 12, and its six frames are held.
    let mut rig = after("hold forward walk; step 8; release");
    assert_eq!(
        strides(&mut rig, 11),
        [[2048; 5].as_slice(), &[0; 6]].concat()
    );
    let tail = [
        ("animation.group", 20),
        ("animation.pending", 0),
        ("step_counters", 0x30),
    ];
    rig.has("player", &tail)
        .run("step")
        .has("player", &[("animation.group", 0), ("step_counters", 0)]);
}

#[test]
fn the_playing_group_chooses_the_step_that_continues() {
    // Offsets are in half units.
    for (condition, playing, direction, (x, z)) in [
        ("release", 18, 2, (0, 16)),
        ("release", 67, 2, (0, 16)),
        ("release", 131, 2, (0, 16)),
        ("release", 75, 2, (0, 8)),
        (STANCE, 106, 2, (0, 34)),
        (DEEP, 142, 2, (0, 8)),
        ("release", 19, 3, (0, -18)),
        (DEEP, 19, 3, (0, -18)),
        (STANCE, 93, 3, (0, -36)),
        ("release", 78, 3, (0, -8)),
        ("release", 21, 6, (0, 24)),
        (STANCE, 31, 6, (0, 38)),
        ("release", 23, 7, (0, -26)),
        (STANCE, 22, 7, (0, -40)),
        ("release", 28, 4, (-20, 0)),
        (DEEP, 27, 5, (10, 0)),
        ("release", 94, 25, (-166, 0)),
        (DEEP, 143, 0, (0, 0)),
        ("set player.queued 1", 18, 0, (0, 0)),
        ("set player.on_rope 1", 18, 0, (0, 0)),
        ("set player.living_state 33", 18, 0, (0, 0)),
        ("set outside.lockout 1", 18, 2, (0, 16)),
    ] {
        let mut rig = numbered();
        // No ticks pass, so the group stays at its first frame.
        rig.run(&format!(
            "timing fixed 256 0; {condition}; force {playing}; step"
        ));
        assert_eq!(
            (rig.get("player.direction"), offset(&mut rig)),
            (direction, (x * 128, z * 128)),
            "{condition}; group {playing}"
        );
    }
}
