//! `check` passes only what it has looked at, and drift is told and kept.

use crate::{Desk, Outcome};

const ROOM: &str = r#"(format: "scene", version: 1, engine: "redguard", worlds: [(
    statics: [(name: "floor", model: [Block(size: (2000, 8, 2000))], at: (0, 8, 0)),
              (name: "mat", at: (0, 0, 400), model: [Surface("wood"), Block(size: (400, 4, 400))])],
    markers: [(name: "start", at: (0, -64, 0))])])"#;
const WALK: &str = include_str!("../fixtures/v1/walk-with-hashes.ron");
const SWORD: &str = include_str!("../fixtures/v1/sword-with-hashes.ron");

impl Outcome {
    #[track_caller]
    fn says(&self, status: i32, words: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.status == status && words.iter().all(|it| all.contains(it)),
            "{self:?}"
        );
    }
}

fn check(recording: &str) -> Outcome {
    Desk::new()
        .with("a.ron", recording)
        .call(&["check", "a.ron"])
}

fn of_course(rest: &str) -> String {
    format!(
        r#"(format: "recording", version: 1, scene: BuiltIn("course"), inputs: [(frames: 5)], {rest})"#
    )
}

/// A walk over the mat, which has become lava since.
fn drifted(more: &[&str]) -> Desk {
    let desk = Desk::new().with("room.ron", ROOM);
    let lines = [
        &[
            "step",
            "expect player.attr_health == 100",
            "undo",
            "hold forward",
            "step 60",
        ],
        more,
        &["save a.ron"],
    ];
    desk.run("room.ron", &lines.concat()).says(0, &[]);
    desk.call(&["check", "a.ron"]).says(0, &["ok, "]);
    desk.with("room.ron", ROOM.replace("wood", "lava"))
}

#[test]
fn every_branch_is_checked() {
    let with = |that: &str| {
        check(&of_course(&format!(
            r#"expect: [(frame: 5, that: "frame == 5")],
            branches: [(name: "side", inputs: [(frames: 2)], expect: [(frame: 2, that: "{that}")])]"#
        )))
    };
    with("frame == 2").says(0, &["ok, 2 expectations met in 2 branches"]);
    with("frame == 3").says(1, &["branch `side`: frame 2: expected", "FAILED 1 of 2"]);
}

#[test]
fn an_edit_or_a_freeze_that_never_applies_fails() {
    for (notes, cause) in [
        (
            r#"edits: [(frame: 0, edit: Command("marker", ["nowhere"]))]"#,
            "no marker `nowhere`",
        ),
        (
            r#"edits: [(frame: 1, edit: Set("actors[99].heading", 3))]"#,
            "actors[99]",
        ),
        (r#"edits: [(frame: 2, edit: Remove(99))]"#, "there is no"),
        (
            r#"edits: [(frame: 6, edit: Set("player.heading", 3))]"#,
            "ends at frame 5",
        ),
        (
            r#"freezes: [(frame: 1, path: "actors[99].heading", value: 3)]"#,
            "actors[99]",
        ),
        (
            r#"freezes: [(frame: 3, until: 3, path: "player.heading", value: 3)]"#,
            "before it begins",
        ),
    ] {
        let text = of_course(&format!(
            r#"expect: [(frame: 5, that: "frame == 5")], {notes}"#
        ));
        check(&text).says(1, &[cause, "FAILED, though", "1 edit can never apply"]);
    }
    let outlived = r#"expect: [(frame: 5, that: "frame == 5")], edits: [(frame: 3, edit: Remove(2))],
        freezes: [(frame: 1, path: "actors[2].heading", value: 3)]"#;
    check(&of_course(outlived)).says(0, &["ok"]);
}

#[test]
fn a_recording_with_nothing_to_hold_it_to_is_no_pass() {
    check(&of_course("")).says(2, &["NOT CHECKED"]);
}

#[test]
fn drift_fails_a_recording_unless_it_has_expectations() {
    drifted(&[])
        .call(&["check", "a.ron"])
        .says(1, &["FAILED", "has drifted", "scene has changed"]);
    let outcome = drifted(&["expect frame == 61"]).call(&["check", "a.ron"]);
    assert!(
        outcome.out.starts_with("a.ron: ok, 1 expectation met")
            && outcome.out.contains("has drifted")
    );
    let aside = drifted(&["branch fork idle", "restart", "release", "step 3"]);
    aside
        .call(&["check", "a.ron"])
        .says(1, &["branch `main`: the replay no longer"]);
}

#[test]
fn every_command_tells_of_drift_and_only_accept_rewrites_the_evidence() {
    let desk = drifted(&[]).with(
        "a.sweep.ron",
        r#"(format: "sweep", version: 1, start: "a.ron", frame: 50, updates: 2, vary: [(what: Field("player.heading"), from: 0, to: 1)], score: "frame")"#,
    );
    let notes = |name: &str| {
        let text = desk.read(name);
        let is_note =
            |line: &&str| line.contains("digest") || line.trim().starts_with(char::is_numeric);
        text.lines()
            .filter(is_note)
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let evidence = notes("a.ron");
    assert!(evidence.len() >= 5);
    let told = ["no longer matches"];
    desk.run("a.ron", &["export t.csv player.position"])
        .says(0, &told);
    desk.call(&["compare", "t.csv", "a.ron", "--save", "b.ron"])
        .says(0, &told);
    desk.run("room.ron", &["hold forward", "step 40", "compare a.ron"])
        .says(1, &["note: the replay no longer"]);
    desk.run("a.ron", &["seek 2"]).says(0, &told);
    desk.call(&["sweep", "a.sweep.ron"]).says(0, &told);
    desk.run(
        "a.ron",
        &[
            "set player.heading 9",
            "undo",
            "reload",
            "bookmark here",
            "save",
        ],
    )
    .says(0, &told);
    assert_eq!(
        (notes("a.ron"), notes("b.ron")),
        (evidence.clone(), evidence)
    );

    desk.run("a.ron", &["accept", "save"]).says(0, &[]);
    desk.call(&["check", "a.ron"]).printed(
        0,
        "a.ron: ok, no expectations; hashes matched: 3 of 3, to frame 61\n",
    );
}

#[test]
fn hashes_that_a_corrected_rule_moved_are_told_from_the_users_own_changes() {
    check(WALK).says(0, &["only because a release corrected", "matched: 3 of 3"]);
    check(SWORD).says(0, &["only because a release corrected", "matched: 4 of 4"]);
    check(&SWORD.replace("(frames: 49)", "(frames: 49, keys: \"left\")")).says(1, &["has drifted"]);
    let torch = r#"edits: [(frame: 20, edit: Set("player.torch_timer", 9))], hashes"#;
    check(&WALK.replace("hashes", torch))
        .says(0, &["corrected a rule: torches", "matched: 1 of 3"]);
    check(&WALK.replace("frames: 40", "frames: 50")).says(2, &["`main` after frame 40"]);
    check(&WALK.replace("\"forward\"", "\"backward\"")).says(1, &["has drifted"]);
    let desk = Desk::new().with("a.ron", WALK);
    desk.run("a.ron", &["save"]).says(0, &[]);
    assert_eq!(desk.read("a.ron"), WALK);
}

#[test]
fn a_table_is_not_reused_once_the_level_or_the_engine_has_changed() {
    let sweep = r#"(format: "sweep", version: 1, start: "room.ron", updates: 60, hold: "forward",
        vary: [(what: Field("player.heading"), from: 0, to: 2)], goal: Ever("player.attr_health == 0"))"#;
    let desk = Desk::new()
        .with("room.ron", ROOM)
        .with("a.sweep.ron", sweep);
    let call = |desk: &Desk, more: &[&str]| {
        desk.call(&[&["sweep", "a.sweep.ron", "--csv", "t.csv"], more].concat())
    };
    call(&desk, &[]).says(0, &["0 of 3"]);
    let table = desk.read("t.csv");
    let desk = desk.with("t.csv", table.replace("-redguard2-", "-redguard1-"));
    call(&desk, &[]).says(2, &["or the engine changed"]);
    let desk = desk
        .with("t.csv", table)
        .with("room.ron", ROOM.replace("wood", "lava"));
    call(&desk, &[]).says(2, &["--fresh"]);
    call(&desk, &["--fresh"]).says(0, &["3 of 3"]);
}

#[test]
fn a_branch_does_not_hide_a_file() {
    let desk = Desk::new().with("main", "frame,life\n0,1\n");
    desk.run("fairlight", &["compare main"])
        .says(2, &["both a branch and a file"]);
}

#[test]
fn what_was_meant_to_be_compared_is_never_left_out() {
    let desk = Desk::new()
        .with("a.ron", of_course(""))
        .with("long.ron", of_course("").replace("5", "9"));
    desk.call(&["compare", "long.ron", "a.ron"])
        .says(2, &["goes on to frame 9"]);
    for (column, cell, options) in [
        ("player_position_x", "5", &[][..]),
        ("position.x", "5", &[]),
        ("key_jump", "1", &[]),
        ("j", "", &["--map", "j=key.jump"]),
        (
            "actors[99].heading",
            "5",
            &["--only", "player.heading,actors"],
        ),
    ] {
        let desk = Desk::new().with("a.ron", of_course("")).with(
            "t.csv",
            format!("frame,player.heading,{column}\n1,0,{cell}\n"),
        );
        desk.call(&[&["compare", "t.csv", "a.ron"], options].concat())
            .says(2, &[column]);
    }
}

#[test]
fn a_trace_in_windows_1252_compares_whatever_its_own_columns_are_called() {
    let table = b"frame,player.attr_health,h\xf6he,h\xe4he,bl\xf6d\n1,100,1,2,7\n";
    let desk = Desk::new()
        .with("a.ron", of_course(""))
        .with("t.csv", table);
    desk.call(&["compare", "t.csv", "a.ron"])
        .says(0, &["matches"]);
    desk.call(&["compare", "t.csv", "a.ron", "--map", "blöd=player.heading"])
        .says(1, &["player.heading"]);
}

#[test]
fn windows_1252_pads_a_number_with_no_break_spaces_and_with_nothing_else() {
    let compare = |cell: &[u8]| {
        let table = [b"frame,h\xf6he,player.attr_health\n1,\xe4,", cell, b"\n"].concat();
        let desk = Desk::new()
            .with("a.ron", of_course(""))
            .with("t.csv", table);
        desk.call(&["compare", "t.csv", "a.ron"])
    };
    for padded in [&b"\xa0100"[..], b"100\xa0\xa0", b"\xa00x64\xa0"] {
        compare(padded).says(0, &["matches"]);
    }
    compare(b"1\xa0100").says(1, &["1100"]);
    // A dash, a half, and a middle dot where thousands could part.
    for other in [&b"\x96100"[..], b"100\xbd", b"0\xb7100"] {
        compare(other).says(2, &["not a number"]);
    }
}
