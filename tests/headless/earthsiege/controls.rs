//! The throttle lever, the choice of gait, and steering.

use stridescope::engine::Observer;
use stridescope::unstable::earthsiege::locomotion::Legs;

use super::*;

const NONE: Sequence = Sequence::NONE;

fn driven(mut body: Body, goal: i64, steer: i16) -> Body {
    body.drive(goal, steer, 256, &mut Observer::off());
    body
}

fn piloted(mut body: Body, lever: i16, throttle: i16, steer: i16) -> Body {
    body.throttle = lever;
    body.pilot(throttle, steer, 256, &mut Observer::off());
    body
}

/// The speed, the rate and the sequence wanted.
fn gait(body: Body) -> (i16, i16, Sequence) {
    (body.speed, body.rate, body.animation.wanted)
}

fn wanting(wanted: Sequence, mut body: Body) -> Body {
    body.animation.wanted = wanted;
    body
}

/// Walking, and able to reach any speed and any turn in one frame.
fn nimble(speed: i16) -> Body {
    let mut body = playing(WALK, 1, speed);
    (body.profile.acceleration, body.profile.turn_acceleration) = (1000, 1000);
    body
}

#[test]
fn the_lever_moves_by_145_and_catches_at_neutral() {
    for (lever, axis, after) in [
        (0, -256, 145),
        (0, 256, -145),
        (900, -256, 1024),
        (-900, 256, -1024),
        (144, 256, 0),
        (146, 256, 1),
        (-144, -256, 0),
        (-146, -256, -1),
        (500, 0, 500),
    ] {
        assert_eq!(piloted(samson(), lever, axis, 0).throttle, after, "{lever}");
    }
}

#[test]
fn the_lever_scales_the_top_speed_or_the_reverse_limit() {
    assert_eq!(
        [512, -512].map(|lever| piloted(nimble(10), lever, 0, 0).speed),
        [75, -50]
    );
}

#[test]
fn steering_is_mirrored_when_the_pilot_means_to_go_forwards() {
    for (lever, axis, turn) in [
        (-700, -61, -150),
        (-700, -60, 150),
        (700, 60, -150),
        (700, 61, 150),
        (0, 0, -150),
        (-1, 0, 150),
    ] {
        assert_eq!(
            piloted(playing(WALK, 1, 100), lever, axis, 256).turn,
            turn,
            "{lever}, {axis}"
        );
    }
}

#[test]
fn the_goal_is_limited_and_then_cut_by_damaged_legs() {
    for (legs, goal, speed) in [
        (Legs::HEALTHY, 151, 150),
        (Legs::HEALTHY, -101, -100),
        (Legs::LIGHT_DAMAGE, 500, 110),
        (Legs::HEAVY_DAMAGE, 500, 59),
        (Legs::DISABLED, 500, 0),
    ] {
        assert_eq!(driven(Body { legs, ..nimble(10) }, goal, 0).speed, speed);
    }
}

#[test]
fn recovery_overrides_the_goal_until_it_has_run_out() {
    for (recovery, recovers_backwards, after) in [
        (257, true, (1, -100)),
        (257, false, (1, 150)),
        (256, true, (0, 20)),
    ] {
        let body = Body {
            recovery,
            recovers_backwards,
            ..nimble(10)
        };
        let body = driven(body, 20, 0);
        assert_eq!((body.recovery, body.speed), after);
    }
}

#[test]
fn starting_off_plays_at_60_or_more_is_capped_at_the_threshold_and_does_not_steer() {
    let mut eager = samson();
    eager.profile.acceleration = 1000;
    eager.profile.reverse_limit = -200;
    for (goal, speed, rate, stance) in [
        (59, 59, 60, STAND),
        (61, 61, 61, STAND),
        (126, 125, 125, STAND),
        (-59, -59, -60, STAND_BACK),
        (-126, -125, -125, STAND_BACK),
    ] {
        let body = driven(eager, goal, 256);
        assert_eq!(gait(body), (speed, rate, WALK));
        assert_eq!((body.animation.here, body.turn), (at(stance, 0), 0));
    }
}

#[test]
fn a_walk_that_quickens_forgets_stopping_and_runs_above_the_threshold() {
    let quickened = |speed| gait(driven(wanting(STAND, playing(WALK, 1, speed)), 150, 0));
    assert_eq!([95, 96].map(quickened), [(125, 125, NONE), (126, 126, RUN)]);
}

#[test]
fn a_run_that_slows_below_the_threshold_is_held_there_and_asks_to_walk() {
    let slowed = |speed, goal| gait(driven(wanting(RUN, playing(RUN, 1, speed)), goal, 0));
    assert_eq!(slowed(150, 125), (125, 150, NONE));
    assert_eq!(slowed(150, 124), (125, 125, WALK));
    assert_eq!(slowed(-110, 0), (-125, -125, WALK));
}

#[test]
fn the_rate_lags_until_the_speed_is_steady() {
    let quickened = driven(wanting(WALK, playing(RUN, 1, 125)), 150, 0);
    assert_eq!(gait(quickened), (150, 125, NONE));
    assert_eq!(gait(driven(quickened, 150, 0)), (150, 150, NONE));
    assert_eq!(
        gait(driven(wanting(RUN, playing(WALK, 1, 100)), 0, 0)),
        (70, 100, NONE)
    );
}

#[test]
fn a_walk_that_reaches_zero_asks_to_stand() {
    let stopped = [31, 30, -30].map(|speed| gait(driven(playing(WALK, 1, speed), 0, 0)));
    assert_eq!(
        stopped,
        [(1, 31, NONE), (0, 100, STAND), (0, -100, STAND_BACK)]
    );
}

#[test]
fn the_speed_holds_during_a_transition_but_steering_goes_on() {
    let mut body = playing(WALK, 2, 100);
    body.animation.ahead = at(RUN, 4);
    let body = driven(body, 0, 256);
    assert_eq!((body.speed, body.turn, body.yaw), (100, 150, Angle(150)));
}

#[test]
fn at_rest_steering_of_51_turns_on_the_spot() {
    let begun = [50, 51, -51].map(|steer| gait(driven(samson(), 0, steer)));
    assert_eq!(begun, [(0, 0, NONE), (0, 100, PIVOT), (0, -100, PIVOT)]);

    let pivoting = |goal, steer| gait(driven(playing(PIVOT, 1, 0), goal, steer));
    assert_eq!(pivoting(0, 300), (0, 88, NONE));
    assert_eq!(pivoting(0, 51), (0, 17, NONE));
    assert_eq!(pivoting(0, 50), (0, -100, STAND));
    assert_eq!(pivoting(1, 256), (0, -100, STAND));
}

#[test]
fn steering_is_strongest_halfway_from_45_to_the_top_speed() {
    // The span is 105, and its half 52.
    let turns =
        [44, 45, 46, 97, 98, 150, -97].map(|speed| driven(nimble(speed), speed.into(), 256).turn);
    assert_eq!(turns, [0, 0, 11, 600, 595, 300, 600]);
}

#[test]
fn a_disabled_herc_falls_and_collapses_on_the_last_frame() {
    let disabled = |body| {
        driven(
            Body {
                legs: Legs::DISABLED,
                ..body
            },
            150,
            256,
        )
    };
    let begun = disabled(playing(STAND_BACK, 0, 0));
    assert_eq!(
        (gait(begun), begun.animation.here),
        ((0, 100, FALL), at(STAND, 0))
    );
    assert_eq!(gait(disabled(playing(PIVOT, 1, 0))), (0, -100, STAND));

    let mut falling = disabled(playing(FALL, 5, 0));
    assert_eq!((falling.rate, falling.collapsed), (120, false));
    falling.animation.here.frame = 6;
    assert!(disabled(falling).collapsed);
}
