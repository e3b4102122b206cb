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
        "set frozen 1",
        "step 410",
        "hold z_plus",
        "step 4",
        "save take.ron",
        "export ours.csv",
    ];
    desk.run("fairlight", &lines).printed(0, "");
    assert_eq!(desk.call(&["compare", "ours.csv", "take.ron"]).status, 0);

    let port = altered(&desk.read("ours.csv"), 412, "player.z", -3);
    let desk = desk.with("port.csv", port);
    desk.call(&["compare", "port.csv", "take.ron"]).printed(
        1,
        "port.csv: first differs at frame 412, in 1 field\n  \
         player.z: the trace has 111, Stridescope has 114, off by -3\n    \
         written by stage `commit` of player\n",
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
