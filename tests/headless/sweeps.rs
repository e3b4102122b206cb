//! Sweeps: what they vary, how they judge, and that any run can be had again.

use std::convert::Infallible;
use std::sync::Arc;

use stridescope::engine::SourceFile;
use stridescope::registry::SWEEPS;
use stridescope::timeline::sweep::{Grade, Plan, Results, Sweep, SweepError};
use stridescope::timeline::{self, Command};

use crate::rig::Rig;

/// In the quiet room the knight walks 2 units an update, along a free lane from z 100 to 160.
pub const LANE: &str = r#"hold: "z_plus", updates: 5,
    vary: [(what: Field("player.z"), from: 100, to: 140, step: 2)],"#;

fn plan(fields: &str) -> Plan {
    ron::from_str(&format!("#![enable(implicit_some)] ({fields})")).unwrap()
}

fn prepare(rig: &mut Rig, fields: &str) -> Result<Sweep, SweepError> {
    Sweep::new(plan(fields), rig.0.timeline())
}

fn play(sweep: Sweep, threads: usize) -> Results {
    let (sweep, mut order) = (Arc::new(sweep), Vec::new());
    let mut results = Results::new(sweep.clone());
    let runs: Vec<_> = (0..sweep.run_count()).collect();
    let Ok(()) = sweep.play(&runs, threads, |rows| {
        order.extend(rows.iter().map(|(run, _)| *run));
        rows.into_iter().for_each(|row| results.add(row));
        Ok::<(), Infallible>(())
    });
    assert_eq!(order, runs);
    results
}

pub fn swept(rig: &mut Rig, fields: &str) -> Results {
    prepare(rig, fields).unwrap().run(2)
}

/// A letter for each run: `+` met the goal, `-` missed it, `.` had no floor.
fn grades(results: &Results) -> String {
    let letter = |grade| match grade {
        Grade::Met => '+',
        Grade::Missed | Grade::Scored => '-',
        Grade::NoFloor => '.',
    };
    results.rows().map(|(_, it)| letter(it.grade)).collect()
}

fn scores(results: &Results) -> Vec<f64> {
    results.rows().filter_map(|(_, it)| it.score).collect()
}

#[test]
fn a_condition_gives_a_window_whose_quickest_run_is_the_best() {
    let results = swept(
        &mut Rig::quiet_room(),
        &format!(r#"{LANE} goal: Ever("player.z == 120")"#),
    );
    // Five steps of 2 reach 120 from 110 to 118.
    assert_eq!(grades(&results), "-----+++++-----------");
    assert_eq!(results.get(6).unwrap().updates, 4);
    let window = results.windows(6)[0];
    assert_eq!(
        (window.first, window.last, results.windows(4)),
        (5, 9, vec![])
    );
    assert_eq!(
        window.describe(&results.sweep().dimensions()[0]),
        "110 to 118, 5 of 21 values"
    );
    assert_eq!(results.best(), Some(9));

    let at_end = swept(
        &mut Rig::quiet_room(),
        &format!(r#"{LANE} goal: AtEnd("player.z == 120")"#),
    );
    assert_eq!(grades(&at_end), "-----+---------------");
}

#[test]
fn a_score_is_taken_at_the_end_of_a_run() {
    let results = swept(
        &mut Rig::quiet_room(),
        &format!(r#"{LANE} score: "player.z""#),
    );
    let expected: Vec<_> = (110..=150).step_by(2).map(f64::from).collect();
    assert_eq!((scores(&results), results.best()), (expected, Some(20)));
    let heats: Vec<_> = results.tiles(&[]).iter().map(|tile| tile.heat).collect();
    assert_eq!([heats[0], heats[10], heats[20]], [0.0, 0.5, 1.0].map(Some));
}

#[test]
fn a_press_replaces_the_recorded_one_and_a_map_can_merge_its_timings() {
    let mut rig = Rig::quiet_room();
    rig.run("hold z_plus; step 6");
    let results = swept(
        &mut rig,
        r#"updates: 6, goal: AtEnd("player.z == 126"), vary: [
            (what: Field("player.z"), from: 120, to: 124, step: 2),
            (what: Field("player.x"), from: 116, to: 118, step: 2),
            (what: Press(key: "z_plus", updates: 3), from: 3, to: 5),
        ]"#,
    );
    // The run's end cuts the press to 3, 2 and 1 updates.
    assert_eq!(grades(&results), "+--+---+--+---+--+");
    let met = |slice| {
        results
            .tiles(&[slice])
            .iter()
            .map(|it| it.met)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (met(Some(1)), met(None)),
        (vec![0, 1, 0, 0, 1, 0], vec![1; 6])
    );
    let merged = results.tiles(&[None])[2];
    assert_eq!(
        (merged.played, merged.run, merged.heat),
        (3, Some(14), Some(1.0 / 3.0))
    );
}

#[test]
fn an_area_stands_the_player_on_the_floor_of_each_place() {
    // The ground, the ledges of 72 and 128 units, and beyond the terrain nothing.
    let ledges = r#"updates: 2, score: "player.position.y / 256",
        area: (from: (16928, 17344), to: (17504, 17344), step: 288)"#;
    assert_eq!(
        scores(&swept(&mut Rig::open("course"), ledges)),
        [-64.0, -136.0, -192.0]
    );
    let edge =
        r#"updates: 1, score: "0", area: (from: (16384, 13000), to: (16384, 14000), step: 1000)"#;
    assert_eq!(grades(&swept(&mut Rig::open("course"), edge)), ".-");

    // The beam is 192 above the ground.
    for (height, expected) in [("None", -256.0), ("-20", -64.0)] {
        let beam = format!(
            r#"updates: 1, score: "player.position.y / 256",
            area: (from: (15152, 18312), to: (15152, 18312), step: 1, height: {height})"#
        );
        assert_eq!(scores(&swept(&mut Rig::open("course"), &beam)), [expected]);
    }

    // The knight is 28 tall, on a floor at 50 and a table at 64.
    let table =
        r#"updates: 1, score: "player.top", area: (from: (120, 112), to: (146, 112), step: 26)"#;
    assert_eq!(scores(&swept(&mut Rig::quiet_room(), table)), [78.0, 92.0]);

    // Nothing stands on the wall that fills y from 5000 to 5511.
    let wall =
        r#"updates: 1, score: "0", area: (from: (-5500, 3250), to: (-5500, 7250), step: 2000)"#;
    assert_eq!(grades(&swept(&mut Rig::open("earthsiege"), wall)), "-.-");
}

/// Whether the player meets a goal from a marker, with nothing varied that matters.
fn meets(scene: &str, lines: &str, goal: &str) -> bool {
    let mut rig = Rig::open(scene);
    rig.run(lines);
    let unused = match scene {
        "course" => r#"Field("clock.passes")"#,
        "earthsiege" => r#"Field("clock.fraction")"#,
        _ => r#"Field("random")"#,
    };
    let updates = rig.0.last_frame();
    let fields =
        format!("updates: {updates}, goal: {goal}, vary: [(what: {unused}, from: 0, to: 0)]");
    grades(&swept(&mut rig, &fields)) == "+"
}

#[test]
fn ready_made_goals_tell_what_happened_from_what_did_not() {
    let run = |marker: &str| format!("marker {marker}; hold forward; step 50");
    let vault = "marker low-ledge; hold forward; step 12; hold jump; step; release; step 30";
    let drive = |marker: &str| format!("marker {marker}; axis throttle -256; step 60");
    let fall = |top: u8| format!("set first_pass 0; set frozen 1; set player.top {top}; step 34");
    let spot = "Spot(at: (16384, -64, 16790), radius: 2)";
    let ghost = format!("set player.attr_collide 0; {}", run("start"));
    for (scene, goal, yes, no) in [
        ("course", "ThroughWall", ghost.clone(), run("start")),
        ("course", "ThroughWall", ghost, vault.into()),
        (
            "earthsiege",
            "ThroughWall",
            drive("slab corner"),
            drive("depot"),
        ),
        ("course", "LeftWorld", run("edge"), run("hard-drop")),
        ("course", spot, run("start"), run("slant")),
        ("course", r#"Game("ledge")"#, vault.into(), run("low-ledge")),
        (
            "course",
            r#"Game("Damage")"#,
            run("hard-drop"),
            run("safe-drop"),
        ),
        (
            "course",
            r#"Game("death")"#,
            run("fatal-drop"),
            run("hard-drop"),
        ),
        (
            "course",
            r#"Event("Starts to FALL")"#,
            run("safe-drop"),
            run("start"),
        ),
        (
            "course",
            r#"Event("Landing")"#,
            run("safe-drop"),
            run("start"),
        ),
        ("fairlight", r#"Game("damage")"#, fall(138), fall(100)),
    ] {
        assert!(meets(scene, &yes, goal), "{goal} after {yes}");
        assert!(!meets(scene, &no, goal), "{goal} after {no}");
    }
}

#[test]
fn a_frame_rate_holds_from_the_first_update_unless_the_clock_is_left_cold() {
    let fields = r#"updates: 1, score: "clock.frame_scale",
        vary: [(what: FrameRate, from: 6, to: 8, step: 2)]"#;
    // 256 * 12 / fps.
    assert_eq!(
        scores(&swept(&mut Rig::open("course"), fields)),
        [512.0, 384.0]
    );
    let cold = swept(
        &mut Rig::open("course"),
        &format!("cold_clock: true, {fields}"),
    );
    assert_eq!(scores(&cold), [256.0, 256.0]);

    let (mut warmed, mut waited) = (Rig::open("course"), Rig::open("course"));
    warmed.run("warmclock 30");
    waited.run("timing fps 30; step 252; set clock.passes 0");
    assert_eq!(warmed.ask("get clock"), waited.ask("get clock"));
    assert!(warmed.refusal("warmclock 0").contains("out of range"));
}

#[test]
fn a_run_its_branch_and_its_console_lines_agree_in_every_engine() {
    for (scene, lines, score, fields) in [
        (
            "course",
            "hold forward; step 3; freeze player.attr_health 50; step 2; set player.heading 64; step 2",
            "player.position.x + player.position.y * 3 + player.position.z * 7 + player.attr_health",
            r#"area: (from: (16300, 16400), to: (16340, 16400), step: 40), vary: [
                (what: FrameRate, from: 8, to: 20, step: 12),
                (what: Press(key: "jump", updates: 2), from: 1, to: 4, step: 3)]"#,
        ),
        (
            "earthsiege",
            "axis throttle -256; step 7",
            "player.position.x + player.position.y * 3",
            r#"fps: 7, area: (from: (0, 0), to: (0, 500), step: 500),
                vary: [(what: Axis("steer"), from: -200, to: 200, step: 400)]"#,
        ),
        (
            "fairlight",
            "hold x_plus; step 7",
            "player.x + player.z * 256",
            r#"replay: false, hold: "z_minus", setup: [Set("frozen", 1)],
                area: (from: (120, 130), to: (124, 134), step: 4)"#,
        ),
    ] {
        let recorded = || {
            let mut rig = Rig::open(scene);
            rig.run(lines);
            rig
        };
        let fields = format!(r#"frame: 4, updates: 12, score: "{score}", {fields}"#);
        let results = swept(&mut recorded(), &fields);
        let mut distinct = scores(&results);
        distinct.dedup();
        assert!(distinct.len() > 2, "{scene}: {distinct:?}");
        for (run, outcome) in results.rows() {
            let (mut branched, mut typed, sweep) = (recorded(), recorded(), results.sweep());
            let branch = Box::new(sweep.branch(run).unwrap());
            branched.0.run(Command::AddBranch(branch)).unwrap();
            let replayed = branched.run("seek 16").ask(&format!("eval {score}"));
            assert_eq!(replayed.parse().ok(), outcome.score, "{scene} {run}");
            typed.run(&sweep.console_lines(run).unwrap().replace('\n', ";"));
            assert_eq!(typed.ask("hash"), branched.ask("hash"), "{scene} {run}");
        }
    }
}

#[test]
fn results_do_not_depend_on_the_threads_and_a_refusal_stops_them() {
    let fields = r#"hold: "z_plus", updates: 300, score: "player.z + life + actors[18].x",
        vary: [(what: Field("player.x"), from: 60, to: 160, step: 4)]"#;
    let sweep = || prepare(&mut Rig::open("fairlight"), fields).unwrap();
    let rows = |threads| play(sweep(), threads).rows().collect::<Vec<_>>();
    assert_eq!(rows(1), rows(5));

    let mut calls = 0;
    let stopped = sweep().play(&[0; 1_000_000], 2, |_| {
        calls += 1;
        Err("enough")
    });
    assert_eq!((stopped, calls), (Err("enough"), 1));
}

#[test]
fn a_bad_plan_is_refused_with_its_cause() {
    let vary = |what: &str| format!("updates: 9, goal: LeftWorld, vary: [(what: {what})]");
    let z = r#"Field("player.z")"#;
    let goal = |goal: &str| format!("{LANE} {goal}");
    let mut rig = Rig::quiet_room();
    rig.run("freeze life");
    for (fields, cause) in [
        (
            vary(&format!("{z}, from: 0, to: 256")),
            "256 is out of range (0 to 255)",
        ),
        (
            vary(&format!("{z}, from: 0, to: 9, step: 0")),
            "a step above 0",
        ),
        (vary(&format!("{z}, from: 0, to: inf")), "finite ends"),
        (
            vary(&format!("{z}, from: 0, to: 9, step: 0.5")),
            "whole numbers only",
        ),
        (
            vary(&format!("{z}, from: 0, to: 1), (what: {z}, from: 0, to: 1")),
            "varied twice",
        ),
        (
            vary(r#"Field("player.tpo"), from: 0, to: 1"#),
            "has no field `tpo`",
        ),
        (vary(r#"Field("life"), from: 0, to: 1"#), "life is frozen"),
        (
            vary("FrameRate, from: 6, to: 9"),
            "Fairlight has no frame rate",
        ),
        (
            vary(r#"Press(key: "jump"), from: 0, to: 9"#),
            "a run has updates 0 to 8",
        ),
        (vary(r#"Axis("steer"), from: 0, to: 1"#), "no axis `steer`"),
        (goal(""), "needs a `goal`, a `score` or both"),
        (
            goal(r#"goal: Game("ledge")"#),
            "Fairlight has: damage death",
        ),
        (goal(r#"score: "player.z +""#), "column"),
        (
            goal(r#"goal: LeftWorld, frame: 1"#),
            "frame 1 is out of range (0 to 0)",
        ),
        (goal(r#"goal: LeftWorld, setup: [Remove(6)]"#), "`remove 6`"),
        (
            "updates: 9, goal: LeftWorld".into(),
            "an area or something to vary",
        ),
        ("goal: LeftWorld".into(), "`updates` must be 1 to 100,000"),
        (
            "updates: 1, goal: LeftWorld, area: (from: (1, 1), to: (1000000, 1000), step: 1)"
                .into(),
            "1,000,000,000 runs (1,000,000 x 1,000), and the limit is 10,000,000",
        ),
        (
            "updates: 1, goal: LeftWorld, area: (from: (0, 0), to: (9, 9), step: 1)".into(),
            "no floor anywhere",
        ),
    ] {
        let error = prepare(&mut rig, &fields).err().unwrap().to_string();
        assert!(error.contains(cause), "{fields}: {error}");
    }
}

#[test]
fn every_built_in_sweep_opens_and_survives_being_written() {
    assert!(!SWEEPS.is_empty());
    for built_in in SWEEPS {
        let (sweep, _) = Sweep::open(built_in.name.as_ref()).unwrap();
        let text = SourceFile::new("written", &sweep.plan().to_ron());
        assert_eq!(
            timeline::open_source(&text).unwrap().sweep.as_ref(),
            Some(sweep.plan())
        );
    }
}

#[test]
fn the_worked_sweep_finds_a_fall_that_depends_on_the_frame_rate() {
    let (sweep, session) = Sweep::open("course/fall-back".as_ref()).unwrap();
    assert!(sweep.stand_in_note().unwrap().contains("animation"));
    // Along the tallest ramp, where every fall is from over 768 units.
    let [columns, rows] = sweep.map_size();
    let is_met = |run: &usize| sweep.outcome(*run).grade == Grade::Met;
    let slow = (100..130).map(|it| it + 14 * columns).find(is_met).unwrap();
    assert!(!is_met(&(slow + 3 * columns * rows)), "at 12 a second");
    let mut rig = Rig(session);
    rig.run(&sweep.console_lines(slow).unwrap().replace('\n', ";"));
    assert!(rig.get("player.position.y") < -768 * 256);
    assert!(rig.run("back").get("player.position.y") > -128 * 256);
}

#[test]
fn a_window_does_not_take_unplayed_runs_for_failures() {
    let whole = swept(
        &mut Rig::quiet_room(),
        &format!(r#"{LANE} goal: Ever("player.z == 120")"#),
    );
    let mut partial = Results::new(whole.sweep().clone());
    whole.rows().take(8).for_each(|row| partial.add(row));
    assert_eq!(
        partial.windows(6)[0].describe(&whole.sweep().dimensions()[0]),
        "110 to 114 at least; a neighbour has not been played"
    );
}

#[test]
fn a_window_runs_on_through_zero_on_a_whole_turn() {
    let described = |to: u16, goal: &str| {
        let results = swept(
            &mut Rig::open("course"),
            &format!(
                r#"updates: 1, goal: AtEnd("{goal}"),
                vary: [(what: Field("player.heading"), from: 0, to: {to}, step: 256)]"#
            ),
        );
        let window = results.windows(0)[0].describe(&results.sweep().dimensions()[0]);
        (window, results.best().unwrap())
    };
    let near_zero = "player.heading <= 512 || player.heading >= 1536";
    assert_eq!(
        described(1792, near_zero),
        ("1536 (270.0°) to 512 (90.0°), 5 of 8 values".into(), 0)
    );
    assert_eq!(
        described(1536, near_zero),
        (
            "0 (0.0°) to 512 (90.0°), 3 of 7 values, at the edge of the sweep".into(),
            1
        )
    );
    assert!(
        described(1792, "1")
            .0
            .ends_with("1792 (315.0°), every value tried")
    );
}

#[test]
fn console_lines_play_a_run_in_the_sweeps_own_branch() {
    let mut rig = Rig::quiet_room();
    rig.run("branch fork a b; set life 7; branch switch main");
    let sweep = prepare(&mut rig, &format!(r#"{LANE} branch: "a b", score: "life""#)).unwrap();
    rig.run(&sweep.console_lines(0).unwrap().replace('\n', ";"))
        .has("", &[("life", 7)]);
    assert_eq!(rig.0.recording().branch("a b").unwrap().last_frame(), 0);
}

#[test]
fn a_score_that_never_has_a_value_is_pointed_out() {
    let results = swept(&mut Rig::quiet_room(), &format!(r#"{LANE} score: "1 / 0""#));
    assert!(
        results
            .summary()
            .ends_with("but the score never had a value.")
    );
}

#[test]
fn a_table_or_a_map_replaces_a_strangers_file_only_when_told_to() {
    let results = swept(&mut Rig::quiet_room(), &format!(r#"{LANE} score: "life""#));
    let folder = tempfile::tempdir().unwrap();
    let [table, map] = ["a.csv", "a.png"].map(|name| folder.path().join(name));
    for path in [&table, &map] {
        std::fs::write(path, "mine").unwrap();
    }
    assert!(results.save_table(&table).is_err() && results.save_map(&map).is_err());
    assert!(
        [&table, &map]
            .iter()
            .all(|it| std::fs::read(it).unwrap() == b"mine")
    );
    results.save_table_over(&table).unwrap();
    results.save_map_over(&map).unwrap();
    // A heading, and z from 100 to 140 in twos.
    assert_eq!(std::fs::read_to_string(table).unwrap().lines().count(), 22);
    assert!(std::fs::read(map).unwrap().starts_with(b"\x89PNG"));
}
