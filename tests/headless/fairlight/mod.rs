//! Fairlight's rules at their boundaries. Every expected value is worked out from the rules.

mod answers;
mod blocking;
mod carrying;
mod castle;
mod creatures;
mod fighting;
mod knight;
mod meetings;
mod miniature;
mod snapshots;
mod tables;

use crate::rig::Rig;

const KNIGHT: &str = "player";
/// The first two records that a test adds.
const FIRST: &str = "actors[7]";
const SECOND: &str = "actors[8]";
const GLOBALS: &str = "";

const IN_AIR: i64 = 0x80;
const RIDING: i64 = 0x10;
const HIDDEN: i64 = 0x20;

/// A room from 50 to 178 along x and 174 along z, with its floor at 50 and its ceiling at 170.
/// The knight, 8 by 28 by 8, stands at x 100, z 100.
fn room(records: &[String]) -> Rig {
    let sides = [
        block([50, 50, 50], [255, 10, 255], ""),
        block([50, 180, 50], [255, 10, 255], ""),
        block([178, 255, 50], [10, 255, 255], ""),
        block([40, 255, 50], [10, 255, 255], ""),
        block([50, 255, 40], [255, 255, 10], ""),
        block([50, 255, 174], [255, 255, 10], ""),
    ];
    let knight = "kind: 0xC0, dir: 1, state: 8, timer: 1, weight: 18, heading: 200, drawn: 1";
    Rig::from_text(&format!(
        "(format: \"scene\", version: 2, engine: \"fairlight\", records: [{}{}{}])",
        sides.concat(),
        block([100, 78, 100], [8, 28, 8], knight),
        records.concat()
    ))
}

/// A record that is still unless `rest` says otherwise.
fn block([x, top, z]: [i64; 3], [size_x, height, size_z]: [i64; 3], rest: &str) -> String {
    let size = format!("size_x: {size_x}, height: {height}, size_z: {size_z}");
    format!("(x: {x}, top: {top}, z: {z}, {size}, {rest}),")
}

/// A cube of 8 that takes turns. On the floor its top is 58.
fn cube(place: [i64; 3], rest: &str) -> String {
    block(place, [8; 3], &format!("drawn: 1, timer: 1, {rest}"))
}
