//! The four measurements published with the game's disassembly: stairs, stool, jump and falls.

use super::*;

/// Room 2 after its first pass, with the troll frozen.
fn room_2() -> Rig {
    let mut rig = Rig::open("fairlight");
    rig.run("set first_pass 0; set frozen 1");
    rig
}

/// The passes, from 1, after which an actor is in the air.
fn passes_in_air(rig: &mut Rig, actor: &str, passes: usize) -> Vec<usize> {
    let states = rig.run("seek 0").follow(&format!("{actor}.state"), passes);
    let in_air = (1..).zip(states).filter(|(_, state)| state & IN_AIR != 0);
    in_air.map(|(pass, _)| pass).collect()
}

#[test]
fn climbing_the_stairs() {
    let mut rig = room_2();
    rig.run("set player.x 120; set player.z 160; hold x_plus");
    let x = [
        122, 124, 126, 128, 130, 132, 132, 132, 132, 132, 134, 136, 138, 138, 138, 138, 138, 140,
        140, 142, 144, 144, 144, 144, 144, 146, 148, 150, 150, 150,
    ];
    let top = [
        78, 78, 78, 78, 78, 78, 78, 80, 82, 84, 82, 82, 82, 82, 84, 86, 88, 86, 84, 84, 84, 84, 86,
        88, 90, 88, 88, 88, 88, 90,
    ];
    let in_air = [7, 8, 9, 11, 14, 15, 16, 18, 19, 22, 23, 24, 26, 29, 30];
    assert_eq!(rig.follow("player.x", 30), x);
    assert_eq!(rig.run("seek 0").follow("player.top", 30), top);
    assert_eq!(passes_in_air(&mut rig, KNIGHT, 30), in_air);
}

#[test]
fn pushing_a_stool() {
    let mut rig = room_2();
    let knight = [118, 120, 122, 122, 124, 124, 126, 128, 130, 130, 132, 134];
    let stool = [130, 130, 130, 132, 132, 134, 136, 138, 138, 140, 142, 144];
    assert_eq!(rig.run("hold x_plus").follow("player.x", 12), knight);
    assert_eq!(rig.run("seek 0").follow("actors[13].x", 12), stool);
    let coasting = passes_in_air(&mut rig, "actors[13]", 12);
    assert_eq!(coasting, [4, 6, 7, 8, 10, 11, 12]);
    for (pass, timer) in coasting.into_iter().zip([4, 4, 3, 2, 4, 3, 2]) {
        rig.run(&format!("seek {pass}"));
        rig.has("actors[13]", &[("timer", timer)]);
    }
}

#[test]
fn jumping() {
    let mut rig = room(&[]);
    rig.run("hold jump; step; release; step 16; seek 0");
    let top = [
        80, 82, 84, 86, 88, 90, 92, 94, 92, 90, 88, 86, 84, 82, 80, 78, 78,
    ];
    assert_eq!(rig.follow("player.top", 17), top);
    let states = [&[5; 8][..], &[8 | IN_AIR; 8], &[8]].concat();
    assert_eq!(rig.run("seek 0").follow("player.state", 17), states);
}

#[test]
fn falling() {
    for (height, passes, lost) in [
        (30, 15, 0),
        (40, 20, 0),
        (42, 21, 1),
        (50, 25, 5),
        (60, 30, 10),
    ] {
        let mut rig = room(&[]);
        rig.run(&format!("set player.top {}; step {passes}", 78 + height));
        rig.has(GLOBALS, &[("fall_count", passes), ("life", 99)]);
        rig.run("step").has(KNIGHT, &[("top", 78)]);
        rig.has(GLOBALS, &[("fall_count", 0), ("life", 99 - lost)]);
    }
}
