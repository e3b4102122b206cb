//! The rows about the clock and the controller, which run on a player in an empty world.

use stridescope::engine::{EventKind, Input, Keys, Timing};
use stridescope::unstable::redguard::GAME;
use stridescope::unstable::redguard::isolated::Rule;

use super::arithmetic::terrain;
use super::bench::Bench;
use super::row::{Row, joined};

/// Every group that a turn or a step asks for, with no BreakPoint and no way out.
const GROUPS: &str = "group 0 5 14 15 16 17 18 19 20 22 24 26 30; show 0; repeat 0";

pub fn run(row: &Row) -> Option<String> {
    let bench = &mut Bench::animated(GROUPS);
    Some(match row.rule {
        "fps_smoothing" => smoothing(bench, row, 1),
        "fps_smoothing_sequence" => smoothing(bench, row, row.int("updates")),
        "fps_measure" => {
            bench
                .set("clock.window_updates", row.int("frame_count"))
                .set("clock.window_ticks", row.int("tick_remainder"));
            bench.apply(Rule::Measure(row.int("new_bios_ticks")));
            let [fps, count, remainder] = ["measured_fps", "window_updates", "window_ticks"]
                .map(|field| bench.get(&format!("clock.{field}")));
            format!("measured_fps={fps} frame_count={count} tick_remainder={remainder}")
        }
        "frame_scale_sequence" => scales(bench, row),
        "clock_startup" => startup(bench, row),
        "turn_accumulator" => {
            turn_settings(bench, row).set("controller.turn_left", row.int("start"));
            let rates = (0..row.int("held_updates")).map(|_| {
                bench.apply_holding(Rule::SampleKeys, key("left"));
                bench.get("controller.turn_left")
            });
            format!("accumulator={}", joined(rates))
        }
        "turn_sequence" => {
            turn_settings(bench, row).set("player.heading", row.int("heading"));
            let headings = row.list("scales").into_iter().map(|scale| {
                bench
                    .set("clock.frame_scale", scale)
                    .apply_holding(Rule::SampleKeys, key(row.text("key")));
                bench.apply_holding(Rule::Turn, key(row.text("key")));
                bench.get("player.heading")
            });
            format!("heading={}", joined(headings))
        }
        "keyboard_turn" => keyboard_turn(bench, row),
        "stepper" => stepper(bench, row),
        "walk_startup" => format!(
            "amount={}",
            joined(walk(bench, row, std::iter::repeat(256)).0)
        ),
        "walk_sequence" => {
            bench
                .set("player.position.z", row.int("z"))
                .set("player.heading", row.int("heading"));
            let (steps, places) = walk(bench, row, row.list("scales"));
            format!("dz={} z={}", joined(steps), joined(places))
        }
        "forward_probe_point" => {
            bench
                .set_xyz("player.position", row.xyz("position"))
                .set("player.bounds.positive.z", row.int("pos_z"));
            assert_eq!(row.int("heading"), 0, "{}: the row gives no matrix", row.id);
            let [.., z] = bench
                .set("player.attr_forward_walk", row.int("forward_walk"))
                .readings()
                .forward_probe;
            format!(
                "probe_map_units={} probe_z={z}",
                (z - row.xyz("position")[2]) / 256
            )
        }
        "clearance_no_support" => format!("clearance={}", bench.readings().clearance),
        "startup_settle" => settle(row),
        _ => return None,
    })
}

fn key(name: &str) -> Keys {
    GAME.key(name).unwrap()
}

fn smoothing(bench: &mut Bench, row: &Row, updates: i32) -> String {
    bench
        .set("clock.smoothed_fps", row.int("smoothed"))
        .set("clock.measured_fps", row.int("measured"));
    let smoothed = (0..updates).map(|_| {
        bench.apply(Rule::DeriveScale);
        bench.get("clock.smoothed_fps")
    });
    format!("smoothed={}", joined(smoothed))
}

fn scales(bench: &mut Bench, row: &Row) -> String {
    for (path, key) in [
        ("settings.normal_frame_rate", "normal_frame_rate"),
        ("settings.use_smooth_fps", "smooth_fps"),
        ("settings.use_smooth_divisor", "smooth_divisor"),
        ("clock.smoothed_fps", "smoothed"),
        ("clock.next_scale", "scale"),
    ] {
        bench.set(path, row.int(key));
    }
    let scales = row.list("measured").into_iter().map(|measured| {
        bench
            .set("clock.startup", 0)
            .set("clock.measured_fps", measured)
            .apply(Rule::DeriveScale);
        bench.get("clock.next_scale")
    });
    format!("scale={}", joined(scales))
}

/// The machine is far faster than nominal, so only the countdown can hold the values.
fn startup(bench: &mut Bench, row: &Row) -> String {
    let input = Input {
        timing: Timing::Fps(60),
        ..Input::default()
    };
    bench.set("clock.measured_fps", 60);
    let updates = row.range("updates_after_reset");
    let readings = (1..=*updates.end()).map(|_| {
        let [scale, ticks, fine] = {
            bench.update(input);
            ["frame_scale", "ticks", "fine_ticks"].map(|field| bench.get(&format!("clock.{field}")))
        };
        format!("frame_scale={scale} nominal_ticks={ticks} fine_ticks={fine}")
    });
    let mut readings: Vec<_> = readings.skip(*updates.start() as usize - 1).collect();
    readings.dedup();
    assert_eq!(readings.len(), 1, "{}: {readings:?}", row.id);
    readings.remove(0)
}

fn turn_settings<'b>(bench: &'b mut Bench, row: &Row) -> &'b mut Bench {
    bench
        .set("settings.turn_speed", row.int("turn_speed"))
        .set("settings.turn_max_speed", row.int("turn_max_speed"))
}

fn keyboard_turn(bench: &mut Bench, row: &Row) -> String {
    for (path, key) in [
        ("controller.turn_left", "left_accumulator"),
        ("controller.turn_right", "right_accumulator"),
        ("player.heading", "heading"),
        ("player.roll", "roll"),
        ("player.animation.group", "group"),
        ("player.torch_timer", "torch"),
        ("clock.frame_scale", "frame_scale"),
    ] {
        bench.set(path, row.int(key));
    }
    let held = [("walk", "walk_key"), ("forward", "forward")]
        .into_iter()
        .filter(|(_, input)| row.int(input) != 0);
    let report = bench.apply_holding(
        Rule::Turn,
        held.fold(Keys::NONE, |keys, (name, _)| keys | key(name)),
    );
    let request = report
        .events()
        .find(|event| event.kind == EventKind::Request);
    let group = request
        .and_then(|event| event.text.split(' ').next())
        .unwrap_or("none");
    format!(
        "heading={} roll={} request={group}",
        bench.get("player.heading"),
        bench.get("player.roll")
    )
}

/// The emulated actors had no level around them, and were in the state that skips step checks.
fn without_step_checks(bench: &mut Bench) -> &mut Bench {
    bench
        .set("player.lifecycle", 7)
        .set("player.attr_collide", 0)
}

fn stepper(bench: &mut Bench, row: &Row) -> String {
    let steppers = [
        ("MoveLeft", "side_speed", 0),
        ("MoveRight", "side_speed", 2),
        ("MoveForward", "forward_speed", 4),
        ("WalkForward", "forward_walk", 4),
        ("MoveBackward", "backward_speed", 6),
        ("WalkBackward", "backward_walk", 6),
    ];
    let (call, speed, shift) = steppers
        .into_iter()
        .find(|(call, ..)| *call == row.text("call"))
        .unwrap();
    without_step_checks(bench)
        .set_xyz("player.position", row.xyz("origin"))
        .set("player.heading", row.int("heading"))
        .set(&format!("player.attr_{speed}"), row.int("speed"))
        .set("player.attr_step_type", row.int("step_type"))
        .set("player.step_counters", row.int("counter") << shift)
        .set("clock.frame_scale", row.int("frame_scale"))
        .apply(Rule::Step(call));
    let ([x, _, z], [from_x, _, from_z]) = (bench.xyz("player.position"), row.xyz("origin"));
    format!(
        "dx={} dz={} move_counter={}",
        x - from_x,
        z - from_z,
        bench.get("player.step_counters")
    )
}

/// The length of each step, and the Z after it.
fn walk(
    bench: &mut Bench,
    row: &Row,
    scales: impl IntoIterator<Item = i32>,
) -> (Vec<i32>, Vec<i32>) {
    without_step_checks(bench)
        .set("player.attr_forward_walk", row.int("forward_walk"))
        .set("player.attr_step_type", row.int("step_type"));
    let steps = row
        .list("phases")
        .into_iter()
        .zip(scales)
        .map(|(phase, scale)| {
            let before = bench.get("player.position.z");
            bench
                .set("player.step_counters", phase << 4)
                .set("clock.frame_scale", scale)
                .apply(Rule::Step("WalkForward"));
            (
                bench.get("player.position.z") - before,
                bench.get("player.position.z"),
            )
        });
    steps.unzip()
}

fn settle(row: &Row) -> String {
    let [x, y, z] = row.xyz("marker_pos");
    let vertex = |&[x, y, z]: &[i32; 3]| format!("Heights(from: ({x}, {z}), rows: [[{y}]])");
    let features = joined(row.points("triangle").iter().map(vertex));
    let bounds = format!(
        "bounds: (positive: (24, {}, 11), negative: (24, 66, 38))",
        row.int("pos_y")
    );
    let world = format!(
        "terrain: (from: (256, 256), to: (65280, 65280), features: [{features}]), markers: [(at: ({x}, {y}, {z}), heading: {})]",
        row.int("heading")
    );
    let bench = Bench::new(&bounds, &world);
    assert_eq!(
        bench.get("settings.standing_height"),
        row.int("standing_height"),
        "{}",
        row.id
    );
    format!(
        "{} position={}",
        terrain(row, x, z),
        joined(bench.xyz("player.position"))
    )
}
