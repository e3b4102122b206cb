//! Two captures of the original, and the answers of an outside reconstruction to seeded inputs.

mod damage;
mod locomotion;
mod primitives;
mod scenery;
mod world;

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use stridescope::engine::{SourceFile, World};
use stridescope::unstable::earthsiege::math::{Angle, Transform, Vector};

/// Every file that a test here reads.
const FILES: [&str; 22] = [
    "blast.jsonl",
    "compose.tsv",
    "contact.jsonl",
    "cosine.tsv",
    "direction.tsv",
    "distance.tsv",
    "drive.jsonl",
    "falloff.jsonl",
    "fields.json",
    "hercs.json",
    "line.tsv",
    "occupancy.tsv",
    "original_random.tsv",
    "original_walk.tsv",
    "point.tsv",
    "q10.tsv",
    "ratio.tsv",
    "ray.tsv",
    "scenes.json",
    "segment.tsv",
    "transform.tsv",
    "world.jsonl",
];

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn no_file_is_left_unread() {
    for entry in crate::vectors_folder()
        .join("earthsiege")
        .read_dir()
        .unwrap()
    {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(FILES.contains(&&*name) || name.ends_with(".md"), "{name}");
    }
}

fn read(name: &str) -> String {
    std::fs::read_to_string(crate::vectors_folder().join("earthsiege").join(name)).unwrap()
}

fn json<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).unwrap()
}

/// Runs every line after the first `skipped`. A case gives our answer and then the expected one.
fn check_lines<T: PartialEq + Debug>(
    name: &str,
    skipped: usize,
    mut case: impl FnMut(&str) -> (T, T),
) {
    let (text, mut count, mut failures) = (read(name), 0, Vec::new());
    for (number, line) in (1..).zip(text.lines()).skip(skipped) {
        let (ours, expected) = case(line);
        count += 1;
        if ours != expected {
            failures.push(format!(
                "{name}:{number}: should be {expected:?}, is {ours:?}"
            ));
        }
    }
    println!("earthsiege: {count} rows in {name}");
    assert!(count > 0, "{name} is empty");
    let first = failures[..failures.len().min(10)].join("\n");
    assert!(failures.is_empty(), "{} failed\n{first}", failures.len());
}

/// Runs a table whose rows are `INPUTS` numbers and then the answers.
fn check_table<const INPUTS: usize>(name: &str, mut answer: impl FnMut([i64; INPUTS]) -> Vec<i64>) {
    check_lines(name, 1, |line| {
        let row: Vec<i64> = line.split('\t').map(|cell| cell.parse().unwrap()).collect();
        (
            answer(row[..INPUTS].try_into().unwrap()),
            row[INPUTS..].to_vec(),
        )
    });
}

type AtFrame<T> = Option<(usize, T)>;

/// The first frame at which two runs differ, from each.
fn first_difference<T: PartialEq>(ours: Vec<T>, expected: Vec<T>) -> (AtFrame<T>, AtFrame<T>) {
    assert_eq!(ours.len(), expected.len());
    let mut frames = ours.into_iter().zip(expected).enumerate();
    let difference = frames.find(|(_, (ours, expected))| ours != expected);
    difference
        .map(|(frame, (ours, expected))| ((frame, ours), (frame, expected)))
        .unzip()
}

/// Narrows a number that must fit.
#[track_caller]
fn fit<T: TryFrom<i64, Error: Debug>>(number: i64) -> T {
    number.try_into().unwrap()
}

fn vector(parts: &[i64]) -> Vector {
    Vector::new(fit(parts[0]), fit(parts[1]), fit(parts[2]))
}

fn angles(parts: &[i64]) -> [Angle; 3] {
    [0, 1, 2].map(|index| Angle(fit(parts[index])))
}

/// From a position and three angles.
fn transform(parts: &[i64]) -> Transform {
    Transform::new(vector(parts), angles(&parts[3..]))
}

fn scene(members: &str) -> Box<dyn World> {
    let text = format!(r#"(format: "scene", version: 1, engine: "earthsiege", {members})"#);
    (stridescope::unstable::earthsiege::GAME.load_scene)(
        &SourceFile::new("scene", &text),
        &Default::default(),
    )
    .unwrap()
}
