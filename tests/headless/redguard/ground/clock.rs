//! The frame scale and the ticks, as a machine of some speed gets them.

use stridescope::engine::EventKind;

use super::{Rig, after, field};

fn at_fps(fps: u32) -> Rig {
    let mut rig = field("", "");
    rig.run(&format!("timing fps {fps}"));
    rig
}

/// A clock past its start-up that has measured `fps`, with no window about to end.
fn having_measured(fps: i64, scale: i64) -> Rig {
    let mut rig = at_fps(100);
    rig.run(&format!(
        "set clock.startup 0; set clock.measured_fps {fps}; set clock.smoothed_fps {fps}; set clock.next_scale {scale}"
    ));
    rig
}

#[test]
fn the_first_twelve_updates_of_a_world_are_nominal_whatever_was_measured() {
    let mut rig = at_fps(100);
    rig.run("set clock.measured_fps 24");
    for _world in 0..2 {
        for _ in 0..12 {
            let nominal = [("frame_scale", 256), ("ticks", 1), ("fine_ticks", 8)];
            rig.run("step").has("clock", &nominal);
        }
        rig.run("step").has("clock", &[("frame_scale", 128)]);
        rig.run("load 1");
    }
}

#[test]
fn a_window_is_18_bios_ticks_and_counts_the_updates_in_it() {
    // 18 ticks at 18.2065 a second take 0.98866 s, so the 20th update at 20 a second ends them.
    let mut rig = at_fps(20);
    rig.run("step 19").has("clock", &[("measured_fps", 12)]);
    rig.run("step")
        .has("clock", &[("measured_fps", 20), ("window_updates", 0)]);
}

#[test]
fn several_windows_divide_the_count_and_a_negative_remainder_is_dropped() {
    let mut rig = at_fps(100);
    rig.run("set clock.window_updates 30; set clock.window_ticks 41; step")
        .has("clock", &[("measured_fps", 31 / 2), ("window_ticks", 5)])
        .has("controller", &[("idle_time", 2)]);
    rig.run("set clock.window_ticks -9; step")
        .has("clock", &[("window_ticks", 0)]);
}

#[test]
fn the_smoothed_rate_adds_half_of_a_gap_of_five_or_more() {
    for (before, measured, after) in [
        (10, 14, 11),
        (10, 15, 13),
        (14, 10, 13),
        (15, 10, 12),
        (19, 17, 18),
    ] {
        having_measured(measured, 256)
            .run(&format!("set clock.smoothed_fps {before}; step"))
            .has("clock", &[("smoothed_fps", after)]);
    }
}

#[test]
fn the_scale_falls_at_once_and_rises_in_steps() {
    // The target is 256; the first column is what is left of the gap after the step of one.
    for (gap, extra) in [
        (0, 0),
        (1, 1),
        (5, 1),
        (6, 5),
        (10, 5),
        (11, 10),
        (20, 10),
        (21, 20),
    ] {
        let scale = having_measured(12, 255 - gap).follow("clock.frame_scale", 1);
        assert_eq!(scale, [256 - gap + extra], "{gap}");
    }
    assert_eq!(
        having_measured(12, 400).follow("clock.frame_scale", 1),
        [256]
    );
    having_measured(12, 100)
        .run("set settings.use_smooth_divisor 0; step")
        .has("clock", &[("frame_scale", 256)]);
}

#[test]
fn the_selected_rate_is_the_smoothed_or_the_measured_one_within_its_limits() {
    for (fps, scale) in [(5, 512), (6, 512), (7, 438), (300, 10), (400, 10)] {
        assert_eq!(
            having_measured(fps, 999).follow("clock.frame_scale", 1),
            [scale]
        );
    }
    for (smooth, fps) in [(1, 13), (0, 16)] {
        having_measured(12, 256)
            .run(&format!(
                "set settings.use_smooth_fps {smooth}; set clock.measured_fps 16; step"
            ))
            .has("clock", &[("frame_scale", 12 * 256 / fps)]);
    }
}

#[test]
fn fractions_of_a_tick_carry_over() {
    // At a scale of 170 the totals are 170, 340, 510 and 680.
    let ticks = |name| having_measured(18, 170).follow(name, 4);
    assert_eq!(ticks("clock.ticks"), [0, 1, 0, 1]);
    assert_eq!(ticks("clock.fine_ticks"), [5, 5, 5, 6]);
}

#[test]
fn a_zero_divisor_is_a_hazard() {
    let mut rig = having_measured(0, 256);
    assert!(!rig.run("step").raised(EventKind::Hazard));
    assert!(
        rig.run("set settings.min_frame_rate 0; step")
            .raised(EventKind::Hazard)
    );
    let mut stopped = having_measured(12, 256);
    assert!(
        stopped
            .run("set settings.normal_frame_rate 0; step")
            .raised(EventKind::Hazard)
    );
}

#[test]
fn no_extreme_value_in_the_clock_the_controller_or_the_settings_stops_an_update() {
    let owners = ["clock", "controller", "settings", "player.combat"];
    let listing = owners.map(|owner| after("step").ask(&format!("get {owner}")));
    let paths = listing.iter().flat_map(|text| text.lines());
    let (mut rig, mut accepted) = (field("", ""), 0);
    for path in paths.filter_map(|line| line.split_whitespace().next()) {
        for value in [i64::from(i32::MIN), -1, 255, i32::MAX.into()] {
            rig.run(
                "restart; release; timing fps 20; set clock.startup 0; set player.weapon_drawn 1",
            );
            if stridescope::console::execute(&mut rig.0, &format!("set {path} {value}")).is_ok() {
                rig.run("hold forward left walk action; step 2; release walk; step; release; hold look; step");
                assert_eq!(rig.get("frame"), 4);
                accepted += 1;
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}
