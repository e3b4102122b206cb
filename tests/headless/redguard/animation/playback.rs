//! The sixteen commands, forward and in reverse.

use stridescope::engine::EventKind;

use super::super::ORIGIN;
use super::{ENDLESS, IT, PLAYBACK, REST, assert_says, cast, events, figure, set, staged};
use crate::rig::Rig;

/// Group 7 has just been started, with one tick. Group 9 shows frames 20 to 22.
fn playing(group: &str) -> Rig {
    let mut rig = cast(&figure(
        &format!("group 9 speed 5; show 20..22; end; group 7 {group}"),
        "",
    ));
    rig.run("force 7 2");
    rig
}

#[track_caller]
fn assert_frames(rig: &mut Rig, expected: &[i64], case: &str) {
    assert_eq!(
        rig.follow("actors[2].animation.frame", expected.len()),
        expected,
        "{case}"
    );
}

#[test]
fn the_countdown_falls_by_one_and_only_its_expiry_skips_frames() {
    for (speed, ticks, frames) in [
        (1, 1, &[1, 2, 3][..]),
        (3, 1, &[0, 0, 1, 1, 1, 2]),
        (1, 0, &[0, 0]),
        (1, 3, &[3, 6, 9, REST]),
        (2, 3, &[0, 3, 3, 6]),
    ] {
        let mut rig = playing(&format!("speed {speed}; show 0..9; end"));
        rig.run(&format!("timing fixed 256 {ticks}"));
        assert_frames(&mut rig, frames, &format!("speed {speed}, {ticks} ticks"));
    }
}

#[test]
fn speed_zero_expires_at_once_and_wraps_to_255() {
    playing("speed 0; show 0..2; end").has(PLAYBACK, &[("frame", 1), ("countdown", 255)]);
}

#[test]
fn control_commands_use_no_skip_and_count_as_no_frame() {
    let mut rig = playing("; show 0; halt; sound 1; show 1; delay 0; show 2..3");
    rig.run("timing fixed 256 3; step");
    rig.has(
        PLAYBACK,
        &[
            ("frame", 3),
            ("cursor", 6),
            ("real_frame", 3),
            ("halted", 0),
        ],
    );
}

#[test]
fn the_frame_counter_runs_on_through_a_jump_back_and_wraps() {
    let mut rig = playing(&format!("; {ENDLESS}"));
    set(&mut rig, "animation.real_frame 254");
    assert_eq!(rig.follow("actors[2].animation.real_frame", 2), [255, 0]);
}

#[test]
fn a_finite_loop_passes_exits_and_ends_when_its_count_reaches_zero() {
    for (loops, frames) in [
        (0, &[1, 3, REST][..]),
        (1, &[1, 2, REST]),
        (2, &[1, 0, 1, 2, REST]),
    ] {
        let mut rig =
            playing("; again: show 0..1; exit out; repeat again; show 2; end; out: show 3; end");
        set(&mut rig, &format!("animation.loops {loops}"));
        assert_frames(&mut rig, frames, &format!("{loops} loops"));
    }
}

const WITH_TAIL: &str = "again: show 0; exit out; repeat again; out: show 1..3; end";

#[test]
fn the_type_decides_who_gets_the_exit_and_who_cuts_the_tail_short() {
    for (kind, pending, frames) in [
        (0, 0, [1, 2, 3, REST]),
        (1, 0, [1, 2, 3, REST]),
        (2, 0, [0, 0, 0, 0]),
        (0, 9, [1, 2, 3, 20]),
        (1, 9, [1, 20, 20, 20]),
        (2, 9, [1, 20, 20, 20]),
        // Its own number is no reason to leave; the default that replaces it is.
        (1, 7, [0, 1, 2, 3]),
    ] {
        let mut rig = playing(&format!("type {kind}; {WITH_TAIL}"));
        rig.run(&format!("request {pending} 2"));
        assert_frames(
            &mut rig,
            &frames,
            &format!("type {kind}, {pending} pending"),
        );
    }
}

#[test]
fn past_its_exit_a_group_restarts_for_its_own_number_but_not_for_a_missing_one() {
    for (pending, frame, exiting) in [(7, 0, 0), (8, 2, 1)] {
        let mut rig = playing(&format!("type 1; {WITH_TAIL}"));
        set(
            rig.run("request 0 2; step"),
            &format!("animation.pending {pending}"),
        );
        rig.run("step").has(
            PLAYBACK,
            &[("group", 7), ("frame", frame), ("exiting", exiting)],
        );
    }
}

#[test]
fn a_delay_keeps_the_frame_and_its_expiry_takes_the_whole_tick_input() {
    // The cursor is past the delay already, so the countdown then steps over frame 1.
    for (delay, ticks, frames) in [
        (0, 1, &[1, 2][..]),
        (1, 1, &[0, 2]),
        (3, 1, &[0, 0, 0, 2]),
        (3, 2, &[0, 0, 3]),
        (254, 200, &[0, 0, REST]),
        (255, 200, &[0, 0, 0, 0]),
    ] {
        let mut rig = playing(&format!("; show 0; delay {delay}; show 1..5; end"));
        rig.run(&format!("timing fixed 256 {ticks}"));
        assert_frames(&mut rig, frames, &format!("delay {delay}, {ticks} ticks"));
    }
}

#[test]
fn a_delay_outlasts_zero_ticks_and_holds_off_a_replacement() {
    let mut rig = playing("type 1; show 0; exit out; out: delay 2; show 1..3");
    rig.run("request 9 2; step; timing fixed 256 0; step 3")
        .has(PLAYBACK, &[("delay", 2), ("exiting", 1)]);
    assert_frames(rig.run("timing fixed 256 1"), &[0, 20], "");
}

#[test]
fn a_breakpoint_lasts_until_the_cursor_moves_or_a_jump_clears_it() {
    let mut rig = playing("speed 2; hold 0; show 1; hold 2; end");
    assert_eq!(
        rig.follow("actors[2].animation.halted", 6),
        [1, 0, 0, 1, 1, 0]
    );
    for (jump, halted) in [("repeat", 0), ("exit", 0), ("loop", 1)] {
        let mut rig = playing(&format!(
            "; show 0; count 1; halt; {jump} out; end; out: show 1"
        ));
        rig.run("request 9 2; step")
            .has(PLAYBACK, &[("frame", 1), ("halted", halted)]);
    }
}

#[test]
fn the_delta_commands_scale_their_triples_and_the_next_step_clears_them() {
    let mut rig =
        playing("; shift 1 -2 3; turn 1 2 3; turn_axis 2 -5; shift_axis 1 300; show 0..1");
    rig.has(
        PLAYBACK,
        &[
            ("shift.x", 256),
            ("shift.y", 300),
            ("shift.z", 768),
            ("turn.y", 16),
            ("turn.z", -5),
        ],
    );
    rig.run("step").has(
        PLAYBACK,
        &[("shift.x", 0), ("turn.y", 0), ("previous_turn.y", 16)],
    );
}

#[test]
fn a_count_of_two_jumps_twice_and_a_switch_keeps_the_speed() {
    assert_frames(
        &mut playing("; show 0; count 2; a: show 1; loop a; show 2; end"),
        &[1, 1, 1, 2, REST],
        "",
    );
    assert_frames(&mut playing("; show 0; switch 9 1"), &[21, 22, REST], "");
}

#[test]
fn the_end_stops_the_last_sound() {
    let mut rig = playing("; show 0; sound 4 -1; show 1; end");
    assert_eq!(
        events(rig.run("step"), EventKind::Effect),
        ["sound 4 plays, -64 Hz"]
    );
    assert_eq!(
        events(rig.run("step"), EventKind::Effect),
        ["the group's sound stops"]
    );
}

#[test]
fn an_event_raises_each_bit_whose_surface_matches() {
    for (surface, bits, effects) in [
        ("lava", 15, &["lava spatters"][..]),
        ("water", 15, &["water splashes"; 2]),
        ("deepwater", 15, &[]),
        ("sand", 24, &["sand puffs up", "the screen shakes"]),
        ("sand", 0xe7, &[]),
    ] {
        let mut rig = playing(&format!("; show 0; event {bits}; show 1"));
        set(&mut rig, &format!("surface {surface}")).run("step");
        assert_eq!(
            events(&mut rig, EventKind::Effect),
            effects,
            "{surface} {bits}"
        );
    }
}

#[test]
fn a_transition_is_taken_only_for_its_own_condition() {
    for (operands, state, frame, actions) in [
        ("1 4 0", "pending_actions 3", 1, 1),
        ("2 4 0", "pending_actions 3", 1, 2),
        ("1 4 0", "pending_actions 2", 1, 0),
        ("1 4 0", "falling 1", 0, 0),
        ("4 0 2", "falling 1", 1, 0),
        ("4 0 2", "queued 1", 0, 0),
        ("5 4 2", "falling 1", 0, 0),
    ] {
        let mut rig = cast(&figure(
            &format!("group 7; transition {operands}; show 0..1"),
            "",
        ));
        set(&mut rig, state).run("force 7 2");
        rig.has(PLAYBACK, &[("frame", frame), ("exiting", frame)]);
        rig.has(
            IT,
            &[("pending_actions", actions), ("accepted_actions", actions)],
        );
    }
}

#[test]
fn the_forward_transition_starts_the_player_s_run_with_no_ramp() {
    let groups = "group misc0; show 0; on forward; show 1..5; end";
    let player =
        format!(r#"player: (animation: "{groups}", attributes: {{"forward_speed": 20}}),"#);
    // The command takes one whole step, and the held key another.
    for (key, group, moved) in [("forward", 18, 2 * 20 * 256), ("walk", 9, 0)] {
        let mut rig = staged(&player, &figure(groups, ""), "");
        rig.run(&format!("force misc0; force misc0 2; hold {key}; step"));
        rig.has(
            "player",
            &[("animation.group", group), ("position.z", ORIGIN + moved)],
        );
        rig.has(PLAYBACK, &[("group", 9), ("frame", 1)]);
    }
}

#[test]
fn reverse_playback_counts_down_and_never_shows_command_zero() {
    for (ticks, frames, real_frame) in [(1, &[3, 2, 1, REST][..], 255), (2, &[2, REST], 254)] {
        let reversed = || {
            let mut rig = playing("; show 0..4; end");
            set(&mut rig, "animation.cursor 4, animation.reversed 1")
                .run(&format!("timing fixed 256 {ticks}"));
            rig
        };
        assert_frames(&mut reversed(), frames, "");
        reversed()
            .run("step")
            .has(PLAYBACK, &[("real_frame", real_frame)]);
    }
}

/// Playback is about to step back from frame 3 onto this command, which follows frame 2.
fn backing_into(command: &str) -> Rig {
    let mut rig = playing(&format!("; show 0..2; {command}; show 3; end"));
    set(
        &mut rig,
        "animation.cursor 4, animation.frame 3, animation.reversed 1",
    );
    rig
}

#[test]
fn in_reverse_most_commands_only_step_back() {
    let commands = "halt, shift 1 1 1, shift_axis 0 1, turn 1 1 1, turn_axis 0 1, switch 9 0, count 1, \
        loop 1, on falling 1, exit 1, repeat 1, delay 0, sound 1, event 0";
    for command in commands.split(", ") {
        let mut rig = backing_into(command);
        set(
            &mut rig,
            "falling 1, animation.exiting 1, animation.count 5",
        )
        .run("step");
        let cleared = ["halted", "exiting", "shift.x", "turn.x"].map(|field| (field, 0));
        rig.has(PLAYBACK, &[("group", 7), ("frame", 2), ("count", 5)])
            .has(PLAYBACK, &cleared);
    }
}

#[test]
fn in_reverse_the_end_a_delay_and_an_event_still_act() {
    assert_frames(&mut backing_into("end"), &[REST], "");
    assert_frames(&mut backing_into("delay 2"), &[3, 3, 1], "");
    assert_says(
        backing_into("event 16").run("step"),
        EventKind::Effect,
        "shakes",
    );
}

#[test]
fn in_reverse_a_finite_loop_sends_the_cursor_forward() {
    for (command, loops, frame, left) in [
        ("repeat 1", 2, 1, 1),
        ("repeat 1", 1, 3, 0),
        ("exit 1", 2, 3, 2),
    ] {
        let mut rig = backing_into(command);
        set(&mut rig, &format!("animation.loops {loops}")).run("step");
        rig.has(PLAYBACK, &[("frame", frame), ("loops", left)]);
    }
}

#[test]
fn what_the_rules_leave_undefined_raises_a_hazard() {
    for (commands, hazard) in [
        ("", "has no command 1"),
        ("again: repeat again", "never reaches a frame"),
        ("switch 8 0", "has no command 0"),
        ("shift_axis 3 1; show 1", "axis 3"),
    ] {
        assert_says(
            playing(&format!("; show 0; {commands}")).run("step"),
            EventKind::Hazard,
            hazard,
        );
    }
}
