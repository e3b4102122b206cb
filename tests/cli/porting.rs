//! A porter's task, from end to end.

use crate::Desk;

/// Adds to one cell of a CSV trace.
fn altered(trace: &str, frame: usize, column: &str, by: i64) -> String {
    let mut rows: Vec<Vec<String>> = trace
        .lines()
        .map(|line| line.split(',').map(String::from).collect())
        .collect();
    let column = rows[0].iter().position(|name| name == column).unwrap();
    let cell = &mut rows[1 + frame][column];
    *cell = (cell.parse::<i64>().unwrap() + by).to_string();
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

#[test]
fn one_altered_value_is_traced_to_its_frame_field_and_stage() {
    let desk = Desk::new();
    let lines = [
        "hold left",
        "step 420",
        "save take.ron",
        "export ours.csv",
        "seek 412",
        "get player.heading",
    ];
    let ours: i64 = desk.run("course", &lines).out.trim().parse().unwrap();
    assert_eq!(desk.call(&["compare", "ours.csv", "take.ron"]).status, 0);

    let port = altered(&desk.read("ours.csv"), 412, "player.heading", 3);
    let outcome = desk
        .with("port.csv", port)
        .call(&["compare", "port.csv", "take.ron"]);
    assert_eq!(outcome.status, 1);
    for part in [
        "port.csv: first differs at frame 412, in 1 field\n",
        &format!("player.heading: the trace has {} ", ours + 3),
        &format!("Stridescope has {ours} "),
        "off by +3\n    written by stage `controller` of player",
    ] {
        assert!(outcome.out.contains(part), "{outcome:?}");
    }
}

#[test]
fn a_trace_with_uneven_frame_times_drives_the_course_from_the_middle() {
    let desk = Desk::new();
    let lines = [
        "hold forward",
        "step 20",
        "paint 20..60 forward fixed=170/1",
        "paint 30..33 left fixed=311/1",
        "paint 40..44 fixed=90/0",
        "export ours.jsonl player clock controller --frames 20..60 --inputs",
    ];
    desk.run("course", &lines).printed(0, "");
    let outcome = desk.call(&["compare", "ours.jsonl"]);
    assert!(
        outcome.out.contains("matches in frames 21 to 60"),
        "{outcome:?}"
    );
    let untimed = desk.call(&[
        "compare",
        "ours.jsonl",
        "--map",
        "timing.scale=,timing.ticks=",
    ]);
    assert!(
        untimed.out.contains("first differs at frame 21"),
        "{untimed:?}"
    );
}

#[test]
fn the_replay_that_a_trace_drove_can_be_saved_and_stepped_through() {
    let trace = "frame,first_pass,player.z,keys\n70,0,130,z_minus\n71,0,128,z_minus\n72,0,127,\n";
    let desk = Desk::new().with("port.csv", trace);
    let outcome = desk.call(&["compare", "port.csv", "fairlight", "--save", "driven.ron"]);
    assert!(
        outcome.status == 1 && outcome.out.contains("frame 72"),
        "{outcome:?}"
    );
    desk.run("driven.ron", &["seek 2", "get player.z"])
        .printed(0, "126\n");
}

#[test]
fn saving_a_comparison_over_its_recording_loses_nothing() {
    let desk = Desk::new().with("port.csv", "frame,life\n0,99\n1,50\n2,50\n");
    let lines = [
        "step 2",
        "watch life",
        "branch fork other",
        "step",
        "save walk.ron",
    ];
    desk.run("fairlight", &lines).printed(0, "");
    desk.call(&[
        "compare", "port.csv", "walk.ron", "--resync", "--save", "walk.ron",
    ]);
    let lines = [
        "seek 1",
        "get life",
        "branch switch other",
        "get life",
        "branch switch main",
        "watches",
    ];
    desk.run("walk.ron", &lines)
        .printed(0, "50\n99\n1 life = 99\n");
}
