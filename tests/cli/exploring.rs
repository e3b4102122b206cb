//! `explore` and `route`.

use serde_json::Value;

use crate::{Desk, Outcome};

/// A slab with open edges, and a pillar that is too tall to climb.
const LEVEL: &str = "\
o Slab\nv -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nf 1 2 3 4
o Pillar\nv 2 9 2\nv 2 9 3\nv 3 9 3\nv 3 9 2\nf 5 6 7 8
o Spawn\nv -0.1 0 -0.1\nv -0.1 0 0.1\nv 0.1 0 0.1\nf 9 10 11\n";

fn call(desk: &Desk, line: &str) -> Outcome {
    desk.call(&Vec::from_iter(line.split(' ')))
}

fn json(outcome: &Outcome) -> Value {
    outcome
        .out
        .parse()
        .unwrap_or_else(|_| panic!("{outcome:?}"))
}

#[test]
fn findings_have_recordings_that_pass_and_the_verdict_follows_the_options() {
    let desk = Desk::new().with("a.obj", LEVEL);
    let outcome = call(
        &desk,
        "explore a.obj --updates 5000 --json --out out --png map.png --require slab --deny trap,clip",
    );
    let report = json(&outcome);
    assert_eq!((outcome.status, &report["version"]), (0, &1.into()));
    assert!(report["coverage"].as_f64().unwrap() > 0.9 && report["markers"][0]["updates"] == 0);
    let objects = report["objects"].as_array().unwrap().iter();
    assert!(
        objects
            .map(|it| (it["name"].as_str().unwrap(), it["reached"] == true))
            .eq([("Pillar", false), ("Slab", true)])
    );
    let finding = &report["findings"][0];
    assert!(finding["kind"] == "out_of_world" && finding["object"] == "Slab");
    assert_eq!(
        desk.call(&["check", finding["recording"].as_str().unwrap()])
            .status,
        0
    );
    assert!(desk.0.path().join("map.png").is_file());

    for (option, complaint) in [
        ("--require Pillar", "not reached in"),
        ("--deny out_of_world", "finding 1"),
    ] {
        let outcome = call(&desk, &format!("explore a.obj --merge out {option}"));
        assert!(
            outcome.status == 1 && outcome.err.contains(complaint),
            "{outcome:?}"
        );
    }
    call(&desk, "explore a.obj --require Pilar").refused("`Pillar`");
    call(&desk, "explore a.obj --png map.png").refused("--force");
    call(&desk, "explore a.obj --merge a.obj")
        .refused("a.obj: this is not a whole exploration file");
}

#[test]
fn a_second_run_goes_on_and_spares_a_recording_that_was_changed() {
    let desk = Desk::new().with("a.obj", LEVEL);
    let run = |updates: u32| {
        json(&call(
            &desk,
            &format!("explore a.obj --updates {updates} --json --out out"),
        ))
    };
    let first = run(3000);
    assert_eq!(run(3000)["updates"], first["updates"]);
    let file = first["findings"][0]["recording"].as_str().unwrap();
    let mine = desk.read(file) + "// mine\n";
    std::fs::write(desk.0.path().join(file), &mine).unwrap();
    let later = run(9000);
    assert!(
        later["updates"].as_u64() > first["updates"].as_u64()
            && later["findings"][0]["recording"] != file
    );
    assert_eq!(desk.read(file), mine);
}

#[cfg(unix)]
#[test]
fn a_run_that_is_told_to_end_reports_and_keeps_what_it_found() {
    let desk = Desk::new().with("a.obj", LEVEL);
    let child = desk
        .command(&[
            "explore",
            "a.obj",
            "--seconds",
            "600",
            "--out",
            "out",
            "--json",
        ])
        .spawn()
        .unwrap();
    let mut waits = 0..6000;
    let is_kept = |it: std::fs::DirEntry| it.path().extension().is_some_and(|it| it == "json");
    while !desk
        .0
        .path()
        .join("out")
        .read_dir()
        .is_ok_and(|all| all.flatten().any(is_kept))
    {
        assert!(waits.next().is_some(), "nothing was kept");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let kill = format!("kill -TERM {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    let merged = json(&call(&desk, "explore a.obj --merge out --json"));
    assert_eq!(
        (&merged["updates"], &merged["tiles"]),
        (&report["updates"], &report["tiles"])
    );
}

#[test]
fn a_route_is_saved_with_its_goal_and_another_starts_where_it_ends() {
    let desk = Desk::new();
    let first = json(&call(
        &desk,
        "route course --to duel --updates 6000 --json --save a.ron",
    ));
    assert!(first["version"] == 1 && first["found"] == true);
    assert!(
        call(&desk, "check a.ron")
            .out
            .contains("ok, 1 expectation met")
    );
    let second = json(&call(
        &desk,
        "route a.ron --to start --updates 6000 --json --save a.ron",
    ));
    let total = first["updates"].as_u64().unwrap() + second["updates"].as_u64().unwrap();
    desk.run("a.ron", &["seek end", "get frame"])
        .printed(0, &format!("{total}\n"));
    assert!(call(&desk, "check a.ron").out.contains("in 2 branches"));

    let missed = call(
        &desk,
        "route course --to bounce --updates 1000 --json --save b.ron",
    );
    assert!(
        missed.status == 1
            && json(&missed)["found"] == false
            && !desk.0.path().join("b.ron").exists()
    );
    call(&desk, "route course --to duel --save a.ron").refused("--force");
}

#[test]
fn another_frame_rate_or_level_shares_a_folder_and_harms_nothing_there() {
    let desk = Desk::new().with("a.obj", LEVEL);
    let run = |desk: &Desk, options: &str| {
        json(&call(
            desk,
            &format!("explore a.obj --json --out out {options}"),
        ))
    };
    let first = run(&desk, "--updates 3000");
    run(&desk, "--updates 1 --fps 20");
    assert_eq!(run(&desk, "--merge out")["updates"], first["updates"]);
    assert!(run(&desk, "--merge out --updates 1")["updates"].as_u64() > first["updates"].as_u64());
    let desk = desk.with(
        "a.obj",
        LEVEL.replace(" 9 2", " 8 2").replace(" 9 3", " 8 3"),
    );
    assert_eq!(
        run(&desk, "--updates 1")["updates"],
        run(&desk, "--merge out")["updates"]
    );
    assert!(
        desk.0
            .path()
            .join(first["findings"][0]["recording"].as_str().unwrap())
            .exists()
    );
}

#[test]
fn a_required_name_is_not_met_by_its_numbered_copy() {
    let desk = Desk::new().with("a.obj", LEVEL.replace("o Slab", "o Pillar (1)"));
    let outcome = call(&desk, "explore a.obj --updates 1000 --require Pillar");
    assert!(
        outcome.status == 1 && outcome.err.contains("not reached"),
        "{outcome:?}"
    );
}

#[test]
fn a_required_object_can_be_in_a_later_room() {
    let desk = Desk::new();
    let line = "explore fairlight-keep --updates 150000 --require plinth --require Treasury --require plonth";
    let outcome = call(&desk, line);
    let unmet = Vec::from_iter(outcome.err.lines().filter(|it| it.contains("is required")));
    assert!(
        outcome.status == 1 && unmet.len() == 1 && unmet[0].contains("plonth"),
        "{outcome:?}"
    );
}

#[test]
fn an_exploration_is_not_taken_for_a_trace() {
    let file = include_str!("../fixtures/v1/seed1.exploration.json");
    call(&Desk::new().with("a.json", file), "run a.json -c step").refused("--merge");
}

#[test]
fn a_search_can_start_at_a_marker_and_leaves_the_take_as_it_was() {
    let island = "o Island\nv 40 0 -4\nv 40 0 4\nv 48 0 4\nv 48 0 -4\nf -4 -3 -2 -1
o Spawn.far\nv 43.9 0 -0.1\nv 43.9 0 0.1\nv 44.1 0 0.1\nf -3 -2 -1\n";
    let desk = Desk::new().with("a.obj", format!("{LEVEL}{island}"));
    let outcome = call(&desk, "explore a.obj --updates 2000 --require Island");
    assert!(
        outcome.status == 1 && outcome.out.contains("--from far explores"),
        "{outcome:?}"
    );
    let outcome = call(
        &desk,
        "explore a.obj --updates 2000 --require Island --from far",
    );
    assert_eq!(outcome.status, 0, "{outcome:?}");
    call(&desk, "explore a.obj --from fra").refused("`far`");

    desk.run(
        "a.obj",
        &[
            "step 2",
            "expect player.position.x / 256 < 33000",
            "save take.ron",
        ],
    )
    .printed(0, "");
    let outcome = call(
        &desk,
        "route take.ron --from far --to (46,0,2) --updates 3000 --save take.ron",
    );
    assert_eq!(outcome.status, 0, "{outcome:?}");
    assert!(desk.run("take.ron", &["edits"]).out.contains("marker far"));
    assert!(
        !desk
            .run("take.ron", &["branch switch main", "edits"])
            .out
            .contains("marker")
    );
    call(&desk, "check take.ron").printed(0, "take.ron: ok, 2 expectations met in 2 branches\n");
}
