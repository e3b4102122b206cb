//! Worked examples, captures and emulator results from the public research on Redguard.

mod arithmetic;
mod bench;
mod playback;
mod player;
mod prose;
mod row;

use row::Row;

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn every_movement_row_matches() {
    check_file("redguard-movement.tsv", |row| {
        arithmetic::run(row).or_else(|| player::run(row))
    });
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn every_animation_row_matches() {
    check_file("redguard-animation.tsv", playback::run);
}

/// `run` gives what the engine makes of a row, as `key=value` pairs, if it knows the row's kind.
fn check_file(name: &str, run: impl Fn(&Row) -> Option<String>) {
    let text = std::fs::read_to_string(crate::vectors_folder().join(name)).unwrap();
    let (mut ran, mut skipped, mut failures) = (0, 0, Vec::new());
    for row in Row::all(&text) {
        if row.inputs.contains("needs_game_data") {
            skipped += 1;
            continue;
        }
        ran += 1;
        if let Some(test) = prose::test_for(row.id) {
            test(&row);
        } else if let Some(actual) = run(&row) {
            failures.extend(row.differences(&actual));
        } else {
            failures.push(format!(
                "{}: the rule `{}` is not understood",
                row.id, row.rule
            ));
        }
    }
    println!("{name}: {ran} rows ran, {skipped} need the game's data");
    assert!(ran > 0 && failures.is_empty(), "{}", failures.join("\n"));
}
