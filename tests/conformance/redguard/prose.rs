//! The rows that are written as prose, each with a test of its own.

use stridescope::console::{Reply, execute};
use stridescope::engine::{Input, SourceFile};
use stridescope::timeline::{self, Session};
use stridescope::unstable::redguard::GAME;
use stridescope::unstable::redguard::isolated::{self, Rule};

use super::bench::Bench;
use super::row::Row;

const FLAG2: &str =
    "PushAnimation(1, 25); PushAnimation(10, 1); PushAnimation(1, 3); PushAnimation(10, 2); end";

pub fn test_for(id: &str) -> Option<fn(&Row)> {
    Some(match id {
        "RGM-007" => window_start,
        "anim-03" => frame_table,
        "anim-04" => flag_calls,
        "anim-05" => |row| {
            assert_eq!(
                format!("{} bytes", scripted(FLAG2).readings().script_bytes),
                row.expected
            )
        },
        "anim-26" => multitask_slot,
        "anim-27" => |row| {
            assert_eq!(
                format!(
                    "{}; {}",
                    isolated::length([3, 4, 0]),
                    isolated::length([1, 1, 0])
                ),
                row.expected
            )
        },
        "anim-28" => move_along_axis,
        "anim-29" => cheat_toggle,
        "anim-30" => cheat_conditions,
        "anim-31" => |row| {
            assert_eq!(
                format!("{:#x}", isolated::length([i32::MAX, 0, 0])),
                row.expected
            )
        },
        _ => return None,
    })
}

fn window_start(row: &Row) {
    for center in [65536 - 4608, 65535] {
        let (start, cell) = isolated::window_start(center);
        assert_eq!(format!("start={start} first_cell={cell}"), row.expected);
    }
}

/// A player that nothing moves but his script.
fn scripted(script: &str) -> Bench {
    let groups = "group 0; show 0; repeat 0; group 1 10; show 1; show 2; exit 4; repeat 0; end";
    let player = format!(
        r#"frames: ["dot", "dot", "dot"], animation: {groups:?}, hook: "", script: {script:?}, attributes: {{"collide": 0}}"#
    );
    Bench::new(&player, "")
}

/// The stand-in's `crouch` has three frames, like the row's first model, and `air` follows it.
fn frame_table(_: &Row) {
    let mut bench = Bench::new(r#"animation: "group 9; show crouch 0; end""#, "");
    bench.apply(Rule::Force(9, 0));
    let first = bench.get("player.animation.frame");
    let poses = [2, 3, 4].map(|entry| {
        bench
            .set("player.animation.frame", first + entry)
            .readings()
            .pose
            .unwrap()
    });
    assert_eq!(
        poses,
        [("crouch".into(), 2), ("air".into(), 0), ("air".into(), 1)]
    );
}

/// Each call shows as a group that starts and is then given its count of loops.
fn flag_calls(_: &Row) {
    let mut bench = scripted(FLAG2);
    let (mut calls, mut loops) = (Vec::new(), 0);
    for _ in 0..90 {
        let before = std::mem::replace(
            &mut loops,
            bench.update(Input::default()).get("player.animation.loops"),
        );
        if loops > before {
            calls.push((bench.get("player.animation.group"), loops));
        }
    }
    assert_eq!(calls[..5], [(1, 25), (10, 1), (1, 3), (10, 2), (1, 25)]);
}

fn multitask_slot(_: &Row) {
    let mut bench =
        scripted("local rounds; multitask PlayAnimation(10, 0); rounds = rounds + 1; end");
    for round in 1..=5 {
        bench.update(Input::default());
        let paths = [
            "animation.group",
            "script.locals[0]",
            "script.tasks[0].active",
            "script.tasks[1].active",
        ];
        assert_eq!(
            paths.map(|path| bench.get(&format!("player.{path}"))),
            [10, round, 1, 0]
        );
    }
}

fn move_along_axis(_: &Row) {
    let mut bench = scripted("MoveAlongAxis(0, 25600, 10)");
    bench.set("player.heading", 512).update(Input::default());
    assert_eq!(bench.xyz("player.position"), [0, 0, -2560]);
}

fn answer(lines: &[&str], player: &str) -> String {
    let scene = format!(
        r#"(format: "scene", version: 1, engine: "{}", player: ({player}), worlds: [(markers: [()])])"#,
        GAME.name
    );
    let mut session =
        Session::new(timeline::open_source(&SourceFile::new("scene", &scene)).unwrap());
    let replies = lines
        .iter()
        .map(|line| execute(&mut session, line).unwrap());
    match replies.last() {
        Some(Reply::Answer(answer)) => answer,
        _ => String::new(),
    }
}

fn cheat_toggle(row: &Row) {
    let [console, typed] = ["oddjob", "typed oddjob"]
        .map(|line| answer(&["oddjob = 2", line, "get cheats.oddjob"], ""));
    assert_eq!(format!("(a) {console} (b) {typed}"), row.expected);
}

fn cheat_conditions(_: &Row) {
    let measures = r#"script: "local distance; distance = PlayerDistance()""#;
    assert_eq!(
        answer(
            &["neversaydie = 2", "step", "get player.script.locals[0]"],
            measures
        ),
        "9999999"
    );
    for (value, falls) in [(2, "1"), (1, "0")] {
        assert_eq!(
            answer(
                &[
                    &format!("magiccarpet = {value}"),
                    "step 4",
                    "eval player.position.y > 0"
                ],
                ""
            ),
            falls
        );
    }
}
