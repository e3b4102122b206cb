//! What `ask` says, and that its remedies work.

use super::{SAMSON, scene};
use crate::rig::Rig;

fn at_the_hill() -> Rig {
    let mut rig = Rig::open("earthsiege/hill");
    rig.run("seek 60");
    rig
}

#[test]
fn a_hill_blocks_at_any_height() {
    for question in ["way", "stop", ""] {
        let words = [
            "hill",
            "310 units high",
            "any height above 0",
            "do not climb",
            "reversed",
        ];
        assert_eq!(
            at_the_hill().answers(question, "scenery", &words)["frame"],
            42
        );
    }
    at_the_hill().answers("still", "neutral", &["collided at frame 42"]);
}

/// A wall from Y 8192 to 8704, and 512 to each side.
fn walled() -> Rig {
    let mut rig = scene(&format!(
        r#"hercs: [{SAMSON}], fields: [(name: "wall", top: 255, origin: (1, 0), cells: [[9, 9]])],
        scenery: [(field: "wall", position: (0, 8192, 0))]"#
    ));
    rig.run("axis throttle -256").run("step 45");
    rig
}

#[test]
fn every_remedy_gets_him_past_a_wall() {
    let remedies = Rig::remedies(&walled().answers("way", "scenery", &["wall", "9 units"]));
    assert!(remedies.iter().any(|it| it.contains("level move wall")));
    assert!(remedies.iter().any(|it| it.contains("steer")));
    for commands in remedies {
        assert!(
            walled().run(&commands).get("player.position.y") > 8704,
            "{commands}"
        );
    }
}

#[test]
fn an_object_moves_and_comes_back_but_does_not_flip() {
    let mut rig = walled();
    let stopped = rig.get("player.position.y");
    assert!(rig.run("level move wall 600 0 0").get("player.position.y") > 8704);
    assert_eq!(
        rig.run("level reset wall").get("player.position.y"),
        stopped
    );
    assert!(rig.refusal("level flip wall").contains("no faces to flip"));
}

fn facing(rest: &str) -> Rig {
    let other = format!(
        r#"(name: "Goliath", profile: "HERCULES", position: (0, 8000, 0), yaw: 32768, {rest})"#
    );
    scene(&format!("hercs: [{SAMSON}, {other}]"))
}

#[test]
fn every_remedy_gets_him_past_a_machine() {
    let stuck = || {
        let mut rig = facing("");
        rig.run("axis throttle -256").run("step 45");
        rig
    };
    let answer = stuck().answers("way", "machine", &["Goliath", "radii", "impact"]);
    for commands in Rig::remedies(&answer) {
        assert!(
            stuck().run(&commands).get("player.position.y") > 8000,
            "{commands}"
        );
    }
}

#[test]
fn a_machine_that_runs_into_him_is_named() {
    let mut rig = facing("goal: 150");
    rig.run("step 60")
        .answers("push", "rammed", &["Goliath walked into"]);
    assert!(rig.ask("ask way").starts_with("Nothing"));
    let mut rig = facing("goal: 150");
    rig.run("set actors[1].ramming 1").run("step 60").answers(
        "push",
        "blast",
        &["Goliath was ramming"],
    );
}

#[test]
fn a_change_of_gait_waits_for_its_exit() {
    facing("")
        .run("axis throttle -256; step 2")
        .answers("pending", "exit", &["`walk`"]);
}

#[test]
fn standing_still_and_waiting_have_their_causes() {
    for (line, question, cause) in [
        ("set player.throttle 0", "still", "neutral"),
        ("set player.dead 1", "still", "destroyed"),
        ("set player.waiting 1", "still", "waiting"),
        ("axis steer 256", "still", "pivot"),
        ("set player.legs disabled", "fall", "collapse"),
    ] {
        facing("")
            .run(line)
            .run("step 12")
            .answers(question, cause, &[]);
    }
}
