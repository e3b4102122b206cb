//! Files that are named by mistake, or shared with another program.

use std::fs;

use crate::Desk;

#[test]
fn saving_replaces_nothing_but_a_recording() {
    let others: [(&str, &[u8]); 6] = [
        ("notes.txt", b"buy milk"),
        ("port.csv", b"frame,life\n0,99\n"),
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        (
            "faulty.ron",
            b"(format: \"scene\", version: 1, records: [(x: 5",
        ),
        ("layout.ron", b"(format: \"layout\", version: 1)"),
        ("manual.md", b"It begins with `format: \"recording\"`."),
    ];
    for (name, contents) in others {
        let desk = Desk::new().with(name, contents);
        desk.run("fairlight", &[&format!("save {name}")])
            .refused("is not a recording");
        assert_eq!(fs::read(desk.0.path().join(name)).unwrap(), contents);
    }
    for spoiled in ["", "(format: \"recording\", version: 1, inp"] {
        let desk = Desk::new().with("take.ron", spoiled);
        desk.run("fairlight", &["step", "save take.ron", "open take.ron"])
            .printed(0, "");
    }
}

#[test]
fn a_table_that_is_opened_points_to_compare() {
    let desk = Desk::new();
    for name in ["port.csv", "port.tsv", "port.jsonl"] {
        desk.run("fairlight", &["step", &format!("export {name}")])
            .printed(0, "");
        desk.call(&["run", name]).refused("`compare` with it");
    }
}

#[test]
fn a_row_that_begins_with_a_spreadsheets_error_is_no_comment() {
    let desk = Desk::new()
        .with("blank.csv", "life,frame,frozen\n99,0,1\n# note\n#N/A,1,0\n")
        .with("error.csv", "frame,life\n0,99\n#DIV/0!,99\n");
    let compared = desk.call(&["compare", "blank.csv", "fairlight/fall"]);
    assert!(compared.out.contains("differs at frame 1"), "{compared:?}");
    desk.call(&["compare", "error.csv", "fairlight/fall"])
        .refused("error.csv:3");
}

#[test]
#[cfg(unix)]
fn a_tilde_is_the_home_folder() {
    let (desk, home) = (Desk::new(), Desk::new());
    let lines = "step\nsave ~/été 1.ron\nopen ~/été 1.ron\nexport ~/a.csv\ncompare ~/a.csv";
    let mut command = desk.command(&["run", "fairlight", "-c", lines]);
    let output = command.env("HOME", home.0.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(home.read("été 1.ron").contains("recording") && home.read("a.csv").contains("frame"));
}
