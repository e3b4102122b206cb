//! The animation channel and the root step.

use stridescope::engine::Observer;

use super::*;

/// Makes a root step at a rate, and gives the Y that it ends at.
fn play(body: &mut Body, rate: i16) -> i32 {
    body.rate = rate;
    body.root_step(256, &mut Observer::off());
    body.position.y
}

fn cursor(body: &Body) -> (Cursor, Cursor, i16) {
    let channel = &body.animation;
    (channel.here, channel.ahead, channel.elapsed)
}

/// At a frame of the walk, having just asked for the run.
fn about_to_run(frame: i16) -> Body {
    let mut body = playing(WALK, frame, 120);
    body.drive(150, 0, 256, &mut Observer::off());
    body
}

#[test]
fn every_herc_covers_its_authored_distance_in_a_cycle() {
    // The frames and the length of the walk, and the length of the run.
    let (light, medium, heavy) = ((12, 2510, 5080), (8, 1620, 4140), (8, 1760, 4460));
    let expected = [
        light,
        light,
        medium,
        medium,
        medium,
        heavy,
        heavy,
        (8, 1860, 5140),
    ];
    for ((name, profile), (frames, walk, run)) in Profile::PLAYABLE.into_iter().zip(expected) {
        for (sequence, frames, length) in [(WALK, frames, walk), (RUN, 10, run)] {
            let mut body = Body {
                profile,
                ..playing(sequence, 0, 0)
            };
            body.animation.motion = profile.motion_set.motion(at(sequence, 0)).unwrap();
            assert_eq!(play(&mut body, 256 * frames), length, "{name}");
            assert_eq!(body.animation.here, at(sequence, 0));
        }
    }
}

#[test]
fn the_next_frame_begins_when_the_time_reaches_100() {
    let mut body = playing(WALK, 2, 0);
    assert_eq!(play(&mut body, 255), 260 * 99 / 100);
    assert_eq!(cursor(&body), (at(WALK, 2), at(WALK, 3), 99));
    assert_eq!(play(&mut body, 2), 257, "too slow for a unit of time");
    assert_eq!(play(&mut body, 3), 260);
    assert_eq!(cursor(&body), (at(WALK, 3), at(WALK, 4), 0));
}

#[test]
fn backwards_the_time_floors_and_the_frames_wrap() {
    let mut body = playing(WALK, 0, 0);
    assert_eq!(play(&mut body, -1), 257 - 260);
    assert_eq!(cursor(&body), (at(WALK, 7), at(WALK, 0), 99));
}

#[test]
fn the_ratio_scales_the_time_played() {
    let mut body = playing(WALK, 1, 256);
    body.root_step(64, &mut Observer::off());
    assert_eq!((body.animation.elapsed, body.position.y), (25, 90));
}

#[test]
fn a_step_goes_along_the_yaw_and_leaves_z_alone() {
    let mut body = playing(WALK, 1, 0);
    (body.yaw, body.position.z) = (Angle::QUARTER, 400);
    play(&mut body, 256);
    assert_eq!(body.position, Vector::new(-360, 0, 400));
}

#[test]
fn a_pivots_turn_passes_through_both_tables() {
    // 1820 rounds to entry 114, with cosine 16134 and sine 2851. Their ratio, 90 / 512, is 454.
    let mut body = playing(PIVOT, 0, 0);
    assert_eq!((play(&mut body, 256), body.yaw), (0, Angle(4 * 454)));
}

#[test]
fn the_fall_stops_at_both_ends() {
    let mut body = playing(FALL, 0, 0);
    play(&mut body, -300);
    assert_eq!(cursor(&body), (at(FALL, 0), at(FALL, 1), 0));
    play(&mut body, 256 * 9);
    assert_eq!(cursor(&body), (at(FALL, 6), at(FALL, 6), 0));
}

#[test]
fn the_search_for_an_exit_begins_ahead_and_goes_round() {
    // The walk leaves for the run from frames 2 and 5.
    assert_eq!(
        [1, 2, 4, 5].map(|frame| about_to_run(frame).animation.exit),
        [2, 5, 5, 2]
    );
}

#[test]
fn a_change_of_direction_searches_again_from_here() {
    for (frame, exit) in [(2, 2), (4, 2), (1, 5)] {
        let mut body = about_to_run(frame);
        body.animation.elapsed = 50;
        play(&mut body, -1);
        assert_eq!(body.animation.exit, exit);
    }
}

#[test]
fn a_transition_carries_its_own_distance_and_leaves_the_request_standing() {
    let mut body = about_to_run(1);
    assert_eq!(play(&mut body, 256 + 128), 360 + 300 / 2);
    assert_eq!(cursor(&body), (at(WALK, 2), at(RUN, 4), 50));
    assert!(body.animation.blending && body.animation.exit == -1);
    assert_eq!(play(&mut body, 128), 360 + 300);
    assert_eq!(cursor(&body), (at(RUN, 4), at(RUN, 5), 0));
    assert!(!body.animation.blending && body.animation.wanted == RUN);
}

#[test]
fn a_blend_played_back_exactly_to_its_start_is_dropped() {
    let mut body = about_to_run(1);
    play(&mut body, 256 + 128);
    assert_eq!(play(&mut body, -128), 360);
    assert_eq!(cursor(&body), (at(WALK, 2), at(WALK, 3), 0));
    assert!(!body.animation.blending);
}

#[test]
fn backwards_a_transition_is_entered_from_its_far_end() {
    let mut body = about_to_run(2);
    assert_eq!(play(&mut body, -64), -300 / 4);
    assert_eq!(cursor(&body), (at(RUN, 4), at(WALK, 2), 75));
}
