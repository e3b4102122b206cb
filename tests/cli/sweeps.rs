//! `stridescope sweep`.

use std::process::Command;
use std::time::Duration;

use crate::Desk;

/// The knight walks 2 units an update, so five of them reach z 120 from 110 to 118.
const LANE: &str = r#"(
    format: "sweep", version: 1, start: "fairlight",
    setup: [Set("first_pass", 0), Set("frozen", 1)],
    hold: "z_plus", updates: 5,
    vary: [
        (what: Field("player.z"), from: 108, to: 120, step: 2),
        (what: Field("player.x"), from: 116, to: 118, step: 2),
    ],
    goal: Ever("player.z == 120"),
)"#;

fn desk() -> Desk {
    Desk::new().with("lane.ron", LANE)
}

fn sweep(desk: &Desk, options: &str) -> crate::Outcome {
    let words = ["sweep", "lane.ron"].into_iter();
    desk.call(&words.chain(options.split_whitespace()).collect::<Vec<_>>())
}

#[test]
fn rows_go_to_standard_output_unless_files_are_named() {
    let desk = desk();
    let printed = sweep(&desk, "");
    let rows = printed
        .out
        .lines()
        .map(|row| row.rsplit_once(',').unwrap().0);
    let expected = [
        "run,player.z,player.x,result,updates,score,detail",
        "0,108,116,missed,5,,",
        "1,110,116,met,5,,",
        "2,112,116,met,4,,",
    ];
    assert_eq!(rows.take(4).collect::<Vec<_>>(), expected, "{printed:?}");
    assert!(printed.err.contains("10 of 14 runs met the goal"));

    let filed = sweep(&desk, "--csv a.csv --png a.png --threads 1");
    assert_eq!((filed.status, desk.read("a.csv")), (0, printed.out));
    assert!(
        filed
            .out
            .contains("player.z 118; works for 110 to 118, 5 of 7 values")
    );

    let file = std::fs::File::open(desk.0.path().join("a.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::BufReader::new(file))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let met = stridescope::timeline::sweep::heat(1.0);
    // Cells of 24 pixels square, and a smaller swatch in the legend.
    let lit = pixels.chunks(3).filter(|pixel| *pixel == met).count();
    assert_eq!(lit / (24 * 24), 10);
}

#[test]
fn a_run_is_printed_as_console_lines_and_saved_as_a_recording() {
    let desk = desk();
    let shown = sweep(&desk, "--run 2 --save run.ron");
    let script = format!("{}get player.z\nget frame", shown.out);
    desk.feed(&["run", "fairlight"], script.as_bytes())
        .printed(0, "120\n4\n");
    desk.run("run.ron", &["seek goal", "get player.z"])
        .printed(0, "120\n");
    sweep(&desk, "--run 14").refused("there is no run 14 (0 to 13)");
}

#[test]
fn shards_merge_into_the_whole_and_nothing_else_does() {
    let (desk, whole) = (desk(), sweep(&desk(), "").out);
    for shard in 1..=3 {
        sweep(&desk, &format!("--shard {shard}/3 --csv {shard}.csv"));
    }
    // As a spreadsheet saves it.
    let resaved = desk.read("2.csv").replace(',', ";").replace('\n', "\r\n");
    let desk = desk.with("2.csv", format!("\u{feff}{resaved}"));
    assert_eq!(sweep(&desk, "--merge 3.csv 1.csv 2.csv").out, whole);
    sweep(&desk, "--merge 1.csv 3.csv")
        .refused("5 of 14 runs are in none of these files, from run 1");
    sweep(&desk, "--shard 0/3").refused("K from 1 to N");

    let altered = desk.read("1.csv").replace("missed", "met");
    let desk = desk.with("4.csv", altered);
    sweep(&desk, "--merge 1.csv 4.csv").refused("4.csv:2:1: this run has another result");
    let desk = desk.with("lane.ron", LANE.replace("== 120", "== 122"));
    sweep(&desk, "--merge 1.csv").refused("1.csv:2:1: this row is from another sweep");
}

#[test]
fn a_sweep_says_what_it_covered_and_fails_if_it_could_not_look() {
    let shard = sweep(&desk(), "--shard 1/2");
    assert!(shard.status == 0 && shard.err.contains("this covers 7 of the sweep's 14 runs"));

    let blind = desk().with("lane.ron", LANE.replace("== 120", "/ 0"));
    // The second time every row comes from the table.
    for _ in 0..2 {
        let swept = sweep(&blind, "--csv a.csv");
        assert!(
            swept.status == 1 && swept.out.contains("14 more could not be judged"),
            "{swept:?}"
        );
    }
    let walled = desk().with("lane.ron", LANE.replace("116, to: 118", "174, to: 176"));
    let swept = sweep(&walled, "");
    assert!(
        swept.status == 1 && swept.err.contains("No run could start"),
        "{swept:?}"
    );
    sweep(&walled, "--run 0").refused("would start in something solid (+x wall)");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_spreads_the_shards() {
    let (desk, program) = (desk(), env!("CARGO_BIN_EXE_stridescope"));
    let line = "sweep lane.ron --shard {}/3 --csv {}.csv ::: 1 2 3";
    let mut parallel = Command::new("parallel");
    parallel.args(["--quote", program]).args(line.split(' '));
    assert!(
        parallel
            .current_dir(desk.0.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(
        sweep(&desk, "--merge 1.csv 2.csv 3.csv").out,
        sweep(&desk, "").out
    );
}

#[test]
fn a_file_cut_anywhere_is_completed_and_a_foreign_one_is_left_alone() {
    let whole = sweep(&desk(), "").out;
    for cut in [1, 2, 9, 17, 25, 200] {
        let desk = desk().with("a.csv", &whole[..whole.len() - cut]);
        let resumed = sweep(&desk, "--csv a.csv");
        assert!(resumed.err.contains("keeping the"), "{resumed:?}");
        assert_eq!(desk.read("a.csv"), whole, "{cut}");
    }
    let other = "run,life,result,updates,score,sweep\n";
    let desk = desk().with("a.csv", other);
    sweep(&desk, "--csv a.csv").refused("--fresh would replace the file");
    assert_eq!(desk.read("a.csv"), other);
    sweep(&desk, "--csv a.csv --fresh");
    assert_eq!(desk.read("a.csv"), whole);
}

#[test]
fn a_killed_sweep_keeps_its_finished_rows() {
    let long = LANE
        .replace("updates: 5", "updates: 1000")
        .replace("vary: [", r#"vary: [(what: Field("random"), from: 0, to: 255), (what: Field("life"), from: 1, to: 255),"#);
    let desk = desk().with("lane.ron", long);
    let mut child = desk
        .command(&["sweep", "lane.ron", "--csv", "a.csv"])
        .spawn()
        .unwrap();
    let lines =
        || std::fs::read_to_string(desk.0.path().join("a.csv")).map_or(0, |it| it.lines().count());
    while lines() < 4 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let before = desk.read("a.csv");
    // A shard of one run, which the file has already.
    let resumed = sweep(&desk, "--csv a.csv --shard 1/1000000");
    assert!(resumed.err.contains("keeping the"), "{resumed:?}");
    let whole_rows = &before[..before.rfind('\n').unwrap()];
    assert!(desk.read("a.csv").starts_with(whole_rows));
}

#[test]
fn a_bad_sweep_file_is_refused_at_its_place() {
    let refuses = |old, new, message| {
        sweep(&desk().with("lane.ron", LANE.replace(old, new)), "").refused(message);
    };
    refuses(
        "updates",
        "updatse",
        "lane.ron:4:21: unknown field `updatse`",
    );
    refuses("version: 1", "version: 3", "from a newer Stridescope");
    refuses(
        "\"fairlight\"",
        "\"lane.ron\"",
        "a sweep cannot start from a sweep",
    );
    refuses(
        "\"fairlight\"",
        "\"gone.ron\"",
        "its start gone.ron: no such file",
    );
    refuses(
        "vary: [",
        "area: (from: (0, 0), to: (9999, 9999), step: 1), vary: [",
        "1,400,000,000 runs",
    );
    desk().call(&["sweep", "course"]).refused("no such file");
}

#[test]
fn a_table_or_a_map_replaces_no_input_and_no_file_of_another_kind() {
    let scene = include_str!("../fixtures/v1/fairlight-scene.ron");
    let plan = LANE.replace("\"fairlight\"", "\"room.ron\"");
    let desk = Desk::new()
        .with("lane.ron", &plan)
        .with("room.ron", scene)
        .with("notes.txt", "mine");
    for options in [
        "--png lane.ron",
        "--png ./room.ron",
        "--png notes.txt",
        "--csv notes.txt --fresh",
        "--csv both --png both",
        "--csv lane.ron --fresh",
        "--csv room.ron --fresh",
        "--run 1 --save room.ron",
    ] {
        sweep(&desk, options).refused("choose another name");
    }
    // Nothing is printed, since nothing is played.
    for options in ["--png typo/map.png", "--png .."] {
        sweep(&desk, options).refused("cannot write");
    }
    let kept = ["lane.ron", "room.ron", "notes.txt"].map(|name| desk.read(name));
    assert_eq!(kept, [&plan, scene, "mine"]);
}

#[test]
fn force_replaces_any_file_that_the_sweep_does_not_read() {
    let table = sweep(&desk(), "").out;
    let (beside, below) = (
        format!("{},look\n", table.trim_end()),
        format!("{table}look\n"),
    );
    for (options, contents) in [
        ("--csv a --fresh", &b"runner,time\nann,12\n"[..]),
        ("--csv a", b"run,time\n"),
        ("--csv a", beside.as_bytes()),
        ("--csv a", below.as_bytes()),
        ("--csv a", format!("{table}1,my words\n").as_bytes()),
        ("--png a", include_bytes!("../fixtures/v1/hills.png")),
        (
            "--run 1 --save a",
            include_bytes!("../fixtures/v1/recording.ron"),
        ),
    ] {
        let desk = desk().with("a", contents);
        let read = || std::fs::read(desk.0.path().join("a")).unwrap();
        sweep(&desk, options).refused("--force");
        assert_eq!(read(), contents);
        assert_eq!(sweep(&desk, &format!("{options} --force")).status, 0);
        assert_ne!(read(), contents);
    }
    let scene = include_str!("../fixtures/v1/redguard-scene.ron");
    let plan = r#"(format: "sweep", version: 1, start: "take.ron", updates: 1,
        vary: [(what: Field("player.heading"), from: 0, to: 1)], goal: Ever("frame == 1"))"#;
    let desk = Desk::new()
        .with("lane.ron", plan)
        .with("room.ron", scene)
        .with("floor.obj", include_str!("../fixtures/v1/floor.obj"))
        .with("hills.png", include_bytes!("../fixtures/v1/hills.png"));
    desk.run("room.ron", &["save take.ron"]);
    sweep(&desk, "--csv a.csv");
    for input in ["lane.ron", "take.ron", "room.ron", "hills.png"] {
        for option in ["--csv", "--png", "--run 0 --save"] {
            sweep(&desk, &format!("{option} {input} --force")).refused("in use");
        }
    }
    sweep(&desk, "--merge a.csv --png a.csv --force").refused("in use");
}

#[test]
fn a_table_that_another_sweep_is_writing_is_refused() {
    let desk = desk();
    let lock = desk.0.path().join("a.csv.lock");
    let held = std::fs::File::create(&lock).unwrap();
    held.lock().unwrap();
    sweep(&desk, "--csv a.csv").refused("another sweep is writing it");
    held.unlock().unwrap();
    assert_eq!(sweep(&desk, "--csv a.csv").status, 0);
    assert!(!lock.exists());
    let desk = desk.with("a.csv.lock", "mine");
    assert_eq!(sweep(&desk, "--csv a.csv").status, 0);
    assert_eq!(desk.read("a.csv.lock"), "mine");
}

#[test]
fn tables_merge_however_they_were_saved_or_joined() {
    let whole = sweep(&desk(), "").out;
    let joined = ["--shard 1/2", "--shard 2/2"]
        .map(|it| sweep(&desk(), it).out)
        .concat();
    let tabbed = format!("\u{feff}{}", whole.replace(',', "\t"));
    for table in [
        joined.into_bytes(),
        whole.to_uppercase().into_bytes(),
        whole.replace('\n', ",\r\n").into_bytes(),
        tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let merged = sweep(&desk().with("a.csv", table), "--merge a.csv");
        assert_eq!(merged.out, whole, "{}", merged.err);
    }
}
