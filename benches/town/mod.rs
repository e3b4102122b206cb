//! A generated Redguard level, for the benchmarks that need a large one.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic as a test does")]

use std::fmt::Write;

use stridescope::engine::SourceFile;
use stridescope::timeline::{self, Document};

/// Gives about as many statics and faces as the game's largest map has.
pub const SIDE: i32 = 20_480;
/// At this spacing a side of 20,480 has 1,681 statics of 60 faces each.
const SPACING: i32 = 499;
const MARKERS: usize = 40;
const ACTIVE_ACTORS: usize = 99;
/// Actors this near the player are within the active cells.
pub const CROWD_REACH: i32 = 3_500;

/// Rolling terrain with a house, a stair or a colonnade every few metres, each turned at random.
pub fn open(side: i32, actors: usize) -> Document {
    with_crowd(side, actors, ACTIVE_ACTORS, CROWD_REACH)
}

/// Of the actors, `crowd` stand within `reach` of the player, and the rest too far off to update.
pub fn with_crowd(side: i32, actors: usize, crowd: usize, reach: i32) -> Document {
    let mut random = fastrand::Rng::with_seed(7);
    let mut text = String::from(
        r#"(format: "scene", version: 1, engine: "redguard", models: {
        "0": [Block(size: (200, 220, 160)), Stairs(steps: 9, size: (80, 20, 18), at: (140, 0, 0))],
        "1": [Stairs(steps: 8, size: (160, 24, 32)), Block(size: (20, 240, 256), at: (90, 0, 0)), Block(size: (20, 240, 256), at: (-90, 0, 0))],
        "2": [Cylinder(radius: 24, height: 200, at: (-100, 0, 0)), Cylinder(radius: 24, height: 200), Cylinder(radius: 24, height: 200, at: (100, 0, 0)),
              Block(size: (280, 24, 60), at: (0, -200, 0))],
        }, worlds: [(origin: (256, 0, 256),"#,
    );
    let height = |x: i32, z: i32| {
        (-12.0 * ((f64::from(x) / 700.0).sin() + (f64::from(z) / 900.0).cos() + 2.0)) as i32
    };
    let lines = || (0..=side).step_by(256);
    let rows: Vec<Vec<_>> = lines()
        .map(|z| lines().map(|x| height(x, z)).collect())
        .collect();
    write!(text, "terrain: (from: (0, 0), to: ({side}, {side}), features: [Heights(from: (0, 0), rows: {rows:?})]), statics: [").unwrap();
    let plots = side / SPACING;
    for (x, z) in
        (0..plots * plots).map(|plot| (plot % plots * SPACING + 250, plot / plots * SPACING + 250))
    {
        let (heading, model) = (random.i32(0..2048), random.u8(0..3));
        write!(
            text,
            r#"(at: ({x}, {}, {z}), heading: {heading}, model: [Use("{model}")]),"#,
            height(x, z) + 8
        )
        .unwrap();
    }
    // Markers and actors stand at crossings, between the plots.
    let mut crossing =
        |from: i32, to: i32| [0; 2].map(|_| random.i32(from / SPACING..to / SPACING) * SPACING);
    let (middle, place) = (side / 2, |[x, z]: [i32; 2]| {
        format!("at: ({x}, {}, {z})", height(x, z) - 64)
    });
    text += "], markers: [";
    for number in 0..MARKERS {
        let spot = if number == 0 {
            [middle / SPACING * SPACING; 2]
        } else {
            crossing(3000, side - 3000)
        };
        write!(
            text,
            r#"(name: "{number}", {}, heading: {}),"#,
            place(spot),
            number * 300
        )
        .unwrap();
    }
    text += "], actors: [";
    for number in 0..actors.saturating_sub(2) {
        let spot = if number < crowd {
            crossing(middle - reach, middle + reach)
        } else {
            crossing(500, middle - 5500)
        };
        write!(text, r#"(like: "Cyrus", {}),"#, place(spot)).unwrap();
    }
    text += "])])";
    timeline::open_source(&SourceFile::new("town", &text)).expect("a valid scene")
}
