//! What `ask` says, and that its remedies work.

use super::{block, cube, room};
use crate::rig::Rig;

#[test]
fn a_chain_is_followed_to_its_end() {
    let mut rig = Rig::open("fairlight");
    rig.run("hold x_plus").run("step 30");
    for question in ["way", "", "stop", "still"] {
        let chain = ["stool [13] is against the table [11], which is against the +x wall"];
        let answer = rig.answers(question, "jammed", &chain);
        assert_eq!(answer["object"], "stool [13]");
    }
}

fn walked(records: &[String], passes: usize) -> Rig {
    let mut rig = room(records);
    rig.run("hold x_plus").run(&format!("step {passes}"));
    rig
}

#[test]
fn every_remedy_gets_him_past_a_heavy_thing() {
    let stuck = || walked(&[cube([110, 58, 100], "weight: 24")], 5);
    let answer = stuck().answers("way", "too-heavy", &["weight is 24", "is 18", "at most 23"]);
    for commands in Rig::remedies(&answer) {
        assert!(stuck().run(&commands).get("player.x") >= 118, "{commands}");
    }
}

#[test]
fn each_obstacle_has_its_cause() {
    let door = |z, rest: &str| {
        block(
            [110, 90, z],
            [4, 40, 16],
            &format!("kind: 1, dir: 9, {rest}"),
        )
    };
    for (record, cause, words) in [
        (cube([110, 58, 100], "weight: 23"), "pushing", "gives way"),
        (cube([110, 58, 100], ""), "fixed", "top is 8 units above"),
        (cube([110, 58, 100], "kind: 2"), "stair-side", "along z"),
        (cube([110, 58, 100], "kind: 3"), "stair", "lifts"),
        (
            cube([110, 58, 100], "weight: 18, state: 12"),
            "creature",
            "by itself",
        ),
        (
            block([110, 58, 100], [8; 3], "weight: 18"),
            "inert",
            "no sprite",
        ),
        (
            door(104, "door_way: 8"),
            "door",
            "4 units too far toward -z",
        ),
        (door(96, "door_way: 8"), "door", "room 9"),
        (door(96, "door_way: 4"), "door", "going toward -x"),
        (door(96, "door_way: 8, state: 3"), "door", "key 3"),
    ] {
        walked(&[record], 2).answers("way", cause, &[words]);
    }
    walked(&[], 40).answers("stop", "wall", &["+x wall"]);
}

#[test]
fn a_push_reaches_a_record_whose_turn_has_gone() {
    let row = |last| {
        [
            cube([118, 58, 100], "weight: 18"),
            cube([110, 58, 100], "weight: 18"),
            last,
        ]
    };
    let jammed = row(cube([126, 58, 100], ""));
    walked(&jammed, 2).answers(
        "way",
        "jammed",
        &["thing [8] is against the thing [7], which is against the block"],
    );
    walked(&row(String::new()), 2).answers(
        "way",
        "pushing",
        &["thing [7] is pushed and gives way"],
    );
}

#[test]
fn nothing_is_blamed_for_a_free_walk() {
    let mut rig = walked(&[], 10);
    for question in ["", "way", "stop", "push", "fall", "still"] {
        let answer = rig.ask(&format!("ask {question} --json"));
        assert!(answer.contains(r#""cause":null"#), "{answer}");
    }
}

#[test]
fn a_fall_is_told_with_its_start_and_its_cost() {
    let mut rig = room(&[block([100, 100, 100], [8, 50, 8], "name: \"pillar\"")]);
    rig.run("set player.top 128")
        .run("hold x_plus")
        .run("step 32");
    rig.answers(
        "",
        "fall",
        &[
            "edge of the pillar",
            "50 units in 25 passes",
            "onto the floor",
            "from 99 to 94",
        ],
    );
}

#[test]
fn a_pit_ends_the_game_and_can_be_avoided() {
    let fallen = || walked(&[block([120, 51, 100], [4, 1, 8], "kind: 7")], 12);
    fallen().answers("still", "game-over", &["pit"]);
    for commands in Rig::remedies(&fallen().answers("", "pit", &["all his LIFE"])) {
        let mut rig = fallen();
        assert!(rig.run(&commands).get("player.x") >= 124, "{commands}");
        assert_eq!(rig.get("life"), 99);
    }
}

#[test]
fn what_moves_him_or_leaves_him_standing_is_named() {
    let drifter = |place| cube(place, "name: \"cart\", weight: 18, state: 1, dir: 8");
    room(&[drifter([90, 58, 100])])
        .run("step 2")
        .answers("push", "pushed", &["cart", "toward +x"]);
    let mut rig = room(&[drifter([100, 58, 100])]);
    rig.run("set player.top 86")
        .run("step 3")
        .answers("push", "carried", &["cart", "toward +x"]);
    walked(&[cube([110, 58, 100], "kind: 0x10")], 3).answers("push", "hurt", &["99 to 89"]);
    room(&[]).run("step 1").answers("still", "idle", &[]);
    room(&[])
        .run("set first_pass 1")
        .run("step 1")
        .answers("still", "first-pass", &[]);
}
