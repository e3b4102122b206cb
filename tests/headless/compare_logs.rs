//! A porter's own log: its units, its slips, and what a match with it is worth.

use crate::compare::Lab;

const MAP: &str = "--map tick=frame,pos_x=player.position.x/256,pos_z=player.position.z/256,\
    yaw=player.heading*360/2048";

/// He runs in a circle.
fn circling() -> Lab {
    let mut lab = Lab::of("course");
    lab.0.run("hold forward left; step 60");
    lab
}

/// The run in map units and degrees from -180 to 180, with `error` added to x from frame 24 on.
fn port_log(lab: &mut Lab, error: f64) -> String {
    let mut log = "tick,pos_x,pos_z,yaw,keys\n".to_owned();
    for frame in 0..=60 {
        lab.0.run(&format!("seek {frame}"));
        let [x, z, heading] = ["position.x", "position.z", "heading"]
            .map(|field| lab.0.get(&format!("player.{field}")) as f64);
        let x = x / 256.0 + if frame < 24 { 0.0 } else { error };
        let yaw = (heading * 360.0 / 2048.0 + 180.0) % 360.0 - 180.0;
        log += &format!("{frame},{x:.2},{:.2},{yaw:.1},forward left\n", z / 256.0);
    }
    log
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn a_map_that_only_numbers_the_frames_anew_is_no_hint() {
    let mut lab = circling();
    let log = port_log(&mut lab, 0.25);
    let later = |row: &str| match row.split_once(',') {
        Some((tick, rest)) if tick != "tick" => {
            format!("{},{rest}\n", tick.parse::<u32>().unwrap() + 1000)
        }
        _ => format!("{row}\n"),
    };
    let log = String::from_iter(log.lines().map(later));
    let text = Lab::of("course").compare(&log, &MAP.replace("=frame", "=frame+1000"));
    assert!(
        text.contains("at frame 24") && !text.contains("--map"),
        "{text}"
    );
}

#[test]
fn options_take_the_log_s_own_names_and_a_column_of_stages_is_pointed_out() {
    let mut lab = circling();
    let wrong = port_log(&mut lab, 0.25);
    for options in ["--only yaw", "--tolerance POS_X=0.26"] {
        assert_has(
            &lab.compare(&wrong, &format!("{MAP} {options}")),
            &["matches"],
        );
    }
    let swapped = wrong.replace("pos_x,pos_z", "player.position.z,player.position.x");
    let map = MAP
        .replace("pos_x=", "player.position.z=")
        .replace("pos_z=", "player.position.x=");
    assert_has(
        &lab.compare(&swapped, &format!("{map} --only player.position.x")),
        &["differs"],
    );
    let mut log = "frame,phase,player.heading\n".to_owned();
    for frame in 1..=30 {
        let [before, after] =
            [frame - 1, frame].map(|it| lab.0.run(&format!("seek {it}")).get("player.heading"));
        log += &format!("{frame},prepare,{before}\n{frame},,{after}\n");
    }
    assert_has(
        &lab.compare(&log, ""),
        &["differs", "matches with `--map phase=stage`"],
    );
}

#[test]
fn a_log_in_other_units_matches_as_far_as_it_is_right() {
    let mut lab = circling();
    let (right, wrong) = (port_log(&mut lab, 0.0), port_log(&mut lab, 0.25));
    assert!(right.contains(",-1"), "the angle wraps");
    let matches = ["matches in frames 0 to 60", "allowing: rounding"];
    assert_has(&lab.compare(&right, MAP), &matches);
    let differs = [
        "at frame 24, in 1 field",
        "as pos_x: the trace has",
        "off by +0.2",
    ];
    assert_has(&lab.compare(&wrong, MAP), &differs);
    for (tolerance, outcome) in [
        ("0.26", "matches"),
        ("0.24", "frame 24"),
        ("0.01,player.position=0.26", "matches"),
        ("1,player.position.x=0.1", "frame 24"),
    ] {
        let options = format!("{MAP} --tolerance {tolerance}");
        assert_has(&lab.compare(&wrong, &options), &[outcome]);
    }
    let unscaled = lab.refusal(&right, "--map tick=frame,pos_x=player.position.x");
    assert_has(&unscaled, &["use `--map pos_x=player.position.x/256`"]);
}

#[test]
fn a_log_in_other_units_drives_and_resynchronises() {
    let log = port_log(&mut circling(), 4.0);
    let driven = Lab::of("course").compare(&log, MAP);
    assert_has(&driven, &["first differs at frame 24"]);
    let resynced = circling().compare(&log, &format!("{MAP} --resync --tolerance 0.02"));
    assert_has(&resynced, &["differs in 1 of frames 0 to 60"]);

    // A quarter turn back is 1536 of 2048, as the unscaled column confirms.
    let log = "frame,yaw,actors[ID].heading\n0,-90.0,\n1,270,1536\n";
    let mut lab = Lab::of("course");
    let log = log.replace("ID", &lab.0.0.state().player().unwrap().0.to_string());
    let answer = lab.compare(log, "--map yaw=player.heading*360/2048");
    assert_has(&answer, &["matches"]);
}

#[test]
fn decimals_are_rounded_to_and_whole_numbers_are_exact() {
    // At frame 3 z is 116, and 116 / 7 is 16.5714.
    for (cell, matches) in [
        ("16.6", true),
        ("16.57", true),
        ("1.657e1", true),
        ("16.5", false),
        ("16.60", false),
        ("17", false),
    ] {
        for log in [
            format!("frame,z\n3,{cell}\n"),
            format!("{{\"frame\":3,\"z\":{cell}}}\n"),
        ] {
            let answer = Lab::walked().compare(&log, "--map z=player.z/7");
            assert_eq!(answer.starts_with("matches"), matches, "{log}{answer}");
        }
    }
}

#[test]
fn a_tolerance_is_for_quantities_only() {
    let mut lab = Lab::walked();
    let near = lab.compare("frame,player.z\n1,113.5\n", "--tolerance 2");
    assert_has(&near, &["matches", "a tolerance of 2"]);
    assert_has(
        &lab.compare("frame,frozen\n1,0\n", "--tolerance 2"),
        &["differs"],
    );
    for bad in ["-1", "nan", "0,5", "lfie=1"] {
        lab.refusal("frame,life\n1,99\n", &format!("--tolerance {bad}"));
    }
    lab.0.run("branch fork hurt; set life 97");
    assert_has(&lab.0.ask("compare main --tolerance 2"), &["matches"]);
    assert_has(&lab.0.ask("compare main --tolerance 1"), &["differs"]);
}

#[test]
fn what_was_meant_to_be_compared_and_is_not_is_an_error() {
    let two = "frame,life,b\n1,99,7\n";
    for (log, options, cause) in [
        (two, "--map b=player.zz", "has no field `zz`"),
        (two, "--map c=player.z", "there is no column `c`"),
        (two, "--map b=life", "are both `life`"),
        (two, "--map b=player", "is a group"),
        (two, "--only life,player.x", "`--only` names `player.x`"),
        ("frame,life,b\n1,99,\n", "--map b=player.z", "has no value"),
        ("frame,life,player.zz\n1,99,7\n", "", "has no field `zz`"),
        ("frame,life,plyer.z\n1,99,7\n", "", "did you mean `player`"),
        ("frame,life,player_z\n1,99,7\n", "", "column `player_z`"),
        ("frame,player.z,lief\n1,112,3\n", "", "did you mean `life`"),
        ("frame,life,actors[99].z\n1,99,7\n", "", "has no [99]"),
        ("frame,life,key.jmup\n1,99,1\n", "", "no key `jmup`"),
        ("frame,life\n0,99\n1,nan\n", "", ":3: life: `nan` is not"),
        ("frame,life\n0,99\n1,?\n", "", ":3: life: `?` is not"),
        (
            "{\"frame\":0,\"a\":1,\"b\":99}\n",
            "--map a=life,b=life",
            "both `life`",
        ),
        ("{\"frame\":0,\"life\":1,\"life\":99}\n", "", "`life` twice"),
    ] {
        assert_has(&Lab::walked().refusal(log, options), &[cause]);
    }
    let mut lab = Lab::walked();
    lab.0.run("branch fork other");
    assert_has(
        &lab.0.refusal("compare main --map a=life"),
        &["only for a CSV"],
    );
}

#[test]
fn a_match_says_what_it_covered() {
    let log = "frame,player.z,life,fog,keys\n1,112,99,a,z_plus\n4,118,,b,\n";
    assert_eq!(
        Lab::walked().compare(log, ""),
        "matches in frames 1 to 4 (3 values compared)\n  \
         compared: player.z, life; the inputs of 2 updates\n  \
         left out: column `fog`; 1 empty cell; 5 frames with no row"
    );
    let mut lab = Lab::walked();
    lab.0.run("branch fork longer; step 2");
    let parts = ["compared: every field", "left out: frames 7 to 8 of ours"];
    assert_has(&lab.0.ask("compare main"), &parts);
}

#[test]
fn inputs_that_contradict_the_recording_are_a_difference() {
    let answer = Lab::walked().compare("frame,life,keys\n0,99,z_plus\n1,99,jump\n", "");
    assert_eq!(
        answer,
        "first differs at frame 1, in 1 input\n  keys: the trace has jump, Stridescope has z_plus"
    );
    let one_key = "frame,life,key.jump\n0,99,0\n1,99,0\n";
    assert_has(&Lab::walked().compare(one_key, ""), &["matches"]);
    let late = "frame,life,z_plus\n4,99,1\n5,99,0\n";
    assert_has(
        &Lab::walked().compare(late, ""),
        &["matches with `--late-inputs`"],
    );
    let timed = circling().compare("frame,player.heading,scale\n0,0,170\n", "");
    assert_has(
        &timed,
        &["timing.scale: the trace has 170, Stridescope has 256"],
    );
}

#[test]
fn an_offset_or_a_map_that_would_match_is_named() {
    let mut lab = Lab::walked();
    let late = "frame,player.z\n1,110\n2,112\n3,114\n";
    assert_has(
        &lab.compare(late, ""),
        &["differs", "matches with `--offset -1`"],
    );
    assert_has(
        &lab.compare(late, "--offset 1"),
        &["matches with `--offset -1`"],
    );
    assert!(
        !lab.compare("frame,player.z\n0,7\n1,112\n", "")
            .contains("--offset")
    );

    let log = "t,z\n1,56\n2,57\n";
    let turned = lab.refusal(log, "--map frame=t,player.z/2=z");
    assert_has(&turned, &["matches with `--map t=frame,z=player.z/2`"]);
    let inverted = lab.compare(log, "--map t=frame,z=player.z*2");
    assert_has(&inverted, &["differs", "matches with `--map z=player.z/2`"]);
    let negated = lab.compare(log, "--map t=frame,z=-player.z/2");
    assert_has(&negated, &["differs", "matches with `--map z=player.z/2`"]);
}

#[test]
fn two_branches_are_a_race() {
    let mut lab = Lab::fresh();
    lab.0.run("step 3; hold z_plus; step 4; release; step 2");
    lab.0
        .run("seek 0; branch fork quick; hold z_plus; step 4; release; step 5");
    let ours = "ours is first by 3 frames: it gets to where ours ends at frame 4, against 7";
    let keys = "the inputs first differ at frame 0, in keys: theirs has none, ours has z_plus";
    assert_has(&lab.0.ask("compare main"), &[keys, ours]);
    lab.0
        .run("seek 9; expect player.z >= 114; branch switch main");
    let theirs = "theirs is first by 3 frames: it gets to `player.z >= 114` at frame 2, against 5";
    assert_has(&lab.0.ask("compare quick"), &[theirs]);
}

#[test]
fn an_actor_that_comes_and_goes_is_exported_and_compared() {
    let mut lab = Lab::walked();
    let id = lab.0.0.state().actor_ids().len();
    lab.0.run(&format!(
        "seek 2; spawn player; seek 4; remove actors[{id}]"
    ));
    let log = lab.export("a.csv", "actors");
    assert!(log.contains(&format!("actors[{id}].z")));
    assert_has(&lab.compare(log, ""), &["matches"]);
    let wrong = lab.compare(format!("frame,life,actors[{id}].z\n0,99,\n2,99,1\n"), "");
    assert_has(&wrong, &["first differs at frame 2"]);
}

#[test]
fn a_stage_that_an_actor_runs_twice_matches_its_export() {
    let mut lab = Lab::of("fairlight");
    for (keys, frames) in [
        ("z_minus jump", 12),
        ("x_minus z_minus", 3),
        ("z_plus x_minus", 23),
        ("x_plus", 12),
        ("z_plus x_minus", 5),
    ] {
        lab.0.run(&format!("release; hold {keys}; step {frames}"));
    }
    let log = lab.export("a.csv", "--stages");
    assert_has(&lab.compare(&log, ""), &["matches in frames 0 to 55"]);

    // Another's log may give only the last run of each stage.
    let rows: Vec<_> = log.lines().collect();
    let start = |row: &str| row.split(',').take(3).collect::<Vec<_>>().join(",");
    let is_last = |at: &usize| {
        !rows[at + 1..]
            .iter()
            .any(|it| start(it) == start(rows[*at]))
    };
    let fewer: Vec<_> = (0..rows.len()).filter(is_last).map(|at| rows[at]).collect();
    assert!(fewer.len() < rows.len());
    assert_has(&lab.compare(fewer.join("\n"), ""), &["matches"]);
}
