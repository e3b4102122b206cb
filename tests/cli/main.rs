//! The program, run as a user runs it.

#![allow(clippy::unwrap_used, reason = "helpers of tests may panic too")]

mod exploring;
mod mistakes;
mod porting;
#[cfg(feature = "gui")]
mod rendering;
mod survival;
mod sweeps;
mod tutorial;
mod verdicts;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A scratch folder to run the program in.
struct Desk(TempDir);

#[derive(Debug)]
struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stridescope"));
        command.args(arguments).current_dir(self.0.path());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn feed(&self, arguments: &[&str], input: &[u8]) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn call(&self, arguments: &[&str]) -> Outcome {
        self.feed(arguments, b"")
    }

    fn run(&self, path: &str, lines: &[&str]) -> Outcome {
        let options = lines.iter().flat_map(|line| ["-c", line]);
        self.call(&["run", path].into_iter().chain(options).collect::<Vec<_>>())
    }
}

impl Outcome {
    #[track_caller]
    fn printed(&self, status: i32, out: &str) {
        assert_eq!((self.status, &*self.out, &*self.err), (status, out, ""));
    }

    #[track_caller]
    fn refused(&self, message: &str) {
        assert_eq!((self.status, &*self.out), (2, ""), "{self:?}");
        assert!(self.err.contains(message), "{self:?}");
    }
}

/// The knight alone on a floor, walking along +x for three passes.
fn trace() -> Value {
    let floor = json!({"x": 50, "top": 50, "z": 50, "size_x": 255, "height": 10, "size_z": 255});
    let mut records = vec![floor; 6];
    records.push(json!({
        "x": 100, "top": 78, "z": 100, "size_x": 8, "height": 28, "size_z": 8,
        "state": 8, "weight": 18, "drawn": 1,
    }));
    let pass = |knight| json!({"keys": ["x_plus"], "changed": {"6": knight}, "globals": {}});
    let changes = [
        json!({"x": 102, "dir": 8}),
        json!({"x": 104}),
        json!({"x": 106}),
    ];
    json!({"globals": {"life": 99}, "records": records, "passes": changes.map(pass)})
}

fn compare(trace: &Value) -> Outcome {
    let desk = Desk::new().with("t.json", trace.to_string());
    desk.call(&["compare", "t.json"])
}

#[test]
fn only_queries_print() {
    let lines = [
        "HOLD X_Plus",
        "step 3",
        "get Player.X",
        "save a.ron",
        "eval frame / 2",
    ];
    Desk::new()
        .run("Fairlight", &lines)
        .printed(0, "120\n1.5\n");
}

#[test]
fn scripts_and_standard_input_read_alike_however_they_were_saved() {
    let text = "\u{feff}# walk\r\nhold x_plus\r\n\r\n  step 3\r\nget player.x";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let desk = Desk::new().with("s.txt", bytes);
        desk.feed(&["run", "fairlight"], bytes).printed(0, "120\n");
        let mixed = [
            "run",
            "fairlight",
            "-c",
            "get frame",
            "--script",
            "s.txt",
            "-c",
            "get frame",
        ];
        desk.call(&mixed).printed(0, "0\n120\n3\n");
    }
}

#[test]
fn a_run_stops_at_the_first_error_and_names_its_line() {
    let desk = Desk::new().with("s.txt", "step\n\nstpe\nsave a.ron\nget frame\n");
    let outcome = desk.call(&["run", "fairlight", "--script", "s.txt"]);
    outcome.refused("s.txt:3: unknown command `stpe`; did you mean `step`?");
    assert!(!desk.0.path().join("a.ron").exists());
    let outcome = desk.feed(&["run", "fairlight"], b"step\nget player.y\n");
    outcome.refused("standard input:2: `player` has no field `y`");
    let outcome = desk.run("fairlight", &["set life 300", "get life"]);
    outcome.refused("life: 300 is out of range (0 to 255)");
}

#[test]
fn a_missing_truncated_or_wrong_file_is_refused_by_every_command() {
    let desk = Desk::new()
        .with("empty.ron", "")
        .with("cut.ron", "(format: \"scene\", version: 1, records: [(x: 5")
        .with("cut.json", &trace().to_string()[..200])
        .with("other.json", "{\"name\": \"package\"}")
        .with("notes.txt", "buy milk")
        .with("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    for (file, cause) in [
        ("missing.ron", "no such file"),
        ("fairlite", "did you mean `fairlight`?"),
        ("empty.ron", "empty"),
        ("cut.ron", "cut short"),
        ("cut.json", "cut short"),
        ("other.json", "missing field `globals`"),
        ("notes.txt", "not a Stridescope scene, recording or trace"),
        ("picture.png", "not a text file"),
    ] {
        for arguments in [
            &[file][..],
            &["run", file],
            &["check", file],
            &["compare", file],
        ] {
            let outcome = desk.call(arguments);
            outcome.refused(cause);
            outcome.refused(file);
        }
    }
    desk.call(&["compare", "fairlight"]).refused("not a trace");
    desk.call(&["check"]).refused("RECORDING");
    desk.call(&["run", "--fast"]).refused("--fast");
}

#[test]
fn check_tells_met_failed_and_malformed_expectations_apart() {
    let desk = Desk::new();
    let lines = [
        "hold x_plus",
        "step 3",
        "expect player.x == 120",
        "save good.ron",
    ];
    desk.run("fairlight", &lines).printed(0, "");
    let good = std::fs::read_to_string(desk.0.path().join("good.ron")).unwrap();
    let desk = desk
        .with("false.ron", good.replace("120", "122"))
        .with("typo.ron", good.replace("player.x", "player.xx"))
        .with("late.ron", good.replace("frame: 3", "frame: 4"));

    desk.call(&["check", "false.ron", "good.ron"]).printed(
        1,
        "false.ron: frame 3: expected player.x == 122, but player.x is 120\n\
         false.ron: FAILED 1 of 1 expectation\n\
         good.ron: ok, 1 expectation met\n",
    );
    for (file, cause) in [
        ("typo.ron", "no field `xx`"),
        ("late.ron", "ends at frame 3"),
    ] {
        let outcome = desk.call(&["check", file, "false.ron"]);
        assert!(
            outcome.status == 2 && outcome.err.contains(cause),
            "{outcome:?}"
        );
    }
    assert_eq!(desk.run("fairlight", &["expect life < 99"]).status, 1);
}

#[test]
fn a_trace_with_one_altered_value_exits_1() {
    let mut trace = trace();
    let outcome = compare(&trace);
    assert!(outcome.status == 0 && outcome.out.starts_with("t.json: matches in frames 0 to 3"));
    trace["passes"][1]["changed"]["6"]["x"] = json!(105);
    compare(&trace).printed(
        1,
        "t.json: first differs at frame 2 (after pass 2), in 1 field\n  \
         player.x: the trace has 105, Stridescope has 104, off by +1\n    \
         written by stage `commit` of player\n",
    );
}

#[test]
fn a_field_that_a_trace_leaves_out_must_not_change() {
    let mut trace = trace();
    trace["passes"][2]["changed"] = json!({});
    let outcome = compare(&trace);
    assert!(
        outcome.status == 1 && outcome.out.contains("frame 3"),
        "{outcome:?}"
    );
}

#[test]
fn a_faulty_trace_is_bad_input_and_no_divergence() {
    for (pointer, value, message) in [
        ("/passes/1/keys/0", json!("fly"), "pass 2: no key `fly`"),
        ("/passes/0/changed", json!({"7": {"x": 1}}), "has no [7]"),
        (
            "/passes/0/globals",
            json!({"lfie": 1}),
            "did you mean `life`?",
        ),
        ("/records/6/x", json!(256), "from 0 to 255"),
        ("/records", json!([]), "there are 0 records"),
    ] {
        let mut trace = trace();
        *trace.pointer_mut(pointer).unwrap() = value;
        compare(&trace).refused(message);
    }
}

#[test]
fn a_trace_opens_as_a_recording_and_can_be_compared_with_one() {
    let desk = Desk::new().with("t.json", trace().to_string());
    let lines = [
        "seek 2",
        "get player.x",
        "save same.ron",
        "set life 5",
        "save hurt.ron",
    ];
    desk.run("t.json", &lines).printed(0, "104\n");
    desk.call(&["check", "t.json"])
        .refused("stridescope compare");
    assert_eq!(desk.call(&["compare", "t.json", "same.ron"]).status, 0);
    let outcome = desk.call(&["compare", "t.json", "hurt.ron"]);
    assert!(
        outcome.status == 1 && outcome.out.contains("life"),
        "{outcome:?}"
    );

    desk.run("t.json", &["restart", "save short.ron"])
        .printed(0, "");
    desk.call(&["compare", "t.json", "short.ron"])
        .refused("ends at frame 0");
}

#[test]
fn probes_come_as_text_and_as_json() {
    let desk = Desk::new();
    let text = desk
        .run("fairlight/stool", &["seek 4", "probes player"])
        .out;
    assert!(
        text.contains("its weight is 19; at most 23 is enough to start a push, which moves it only if its own way is free"),
        "{text}"
    );
    let json = desk
        .run("fairlight/stool", &["seek 4", "probes --json"])
        .out;
    let json: Value = serde_json::from_str(&json).unwrap();
    let first_try = &json["stages"][1]["probes"][0];
    assert_eq!(first_try["verdict"], "hit");
    let met = first_try["candidates"].as_array().unwrap().last().unwrap();
    assert_eq!(met["target"], json!({"actor": 13}));
    assert_eq!(met["margin"]["measured"], 2.0);
}

#[test]
fn a_reader_who_leaves_early_costs_no_work() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command(&["run", "fairlight", "-c", "get actors", "-c", "save a.ron"]);
    let output = command.stdout(writer).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    assert!(desk.0.path().join("a.ron").exists());
}

#[test]
fn standard_input_is_run_on_without_a_reader_but_not_for_ever() {
    for (answers, status) in [(10, 0), (100_002, 2)] {
        let desk = Desk::new().with("lines", "get life\n".repeat(answers) + "save a.ron\n");
        let lines = std::fs::File::open(desk.0.path().join("lines")).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(&["run", "fairlight"]);
        let output = command.stdin(lines).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert_eq!(desk.0.path().join("a.ron").exists(), status == 0);
    }
}

#[test]
fn only_recordings_can_be_checked() {
    let desk = Desk::new().with("floor.obj", include_str!("../fixtures/v1/floor.obj"));
    for path in [
        "fairlight",
        "floor.obj",
        stridescope::registry::SWEEPS[0].name,
    ] {
        desk.call(&["check", path]).refused("not a recording");
    }
}

#[test]
#[cfg(not(feature = "gui"))]
fn a_build_without_the_window_points_to_run() {
    Desk::new()
        .call(&["fairlight"])
        .refused("stridescope run fairlight");
}

#[test]
fn the_version_and_a_completion_script_are_printed() {
    let desk = Desk::new();
    let version = format!("stridescope {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(desk.feed(&["--version"], b"").out, version);
    let script = desk.feed(&["completions", "bash"], b"").out;
    assert!(script.contains("complete -F") && script.contains("--script"));
    assert_eq!(desk.feed(&["completions", "dos"], b"").status, 2);
}

#[test]
fn the_last_line_of_a_run_is_logged_too() {
    let outcome = Desk::new().run("course", &["logplayer console", "step 2"]);
    let frames: Vec<_> = outcome.out.lines().map(|line| &line[..2]).collect();
    assert_eq!(frames, ["1:", "2:"]);
}
