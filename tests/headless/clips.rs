//! `ThroughWall`, and the starts and runs that a sweep counts apart.

use stridescope::timeline::sweep::{Flaw, Grade, Outcome, Results};

use crate::conditions::first_stop;
use crate::rig::Rig;
use crate::sweeps::{LANE, swept};

/// The recording as a sweep's only run.
fn judged(rig: &mut Rig, more: &str) -> Outcome {
    let unused = match rig.0.state().game().title {
        "Fairlight" => "random",
        "Redguard" => "clock.passes",
        _ => "clock.fraction",
    };
    let updates = rig.0.last_frame();
    let vary = format!(r#"vary: [(what: Field("{unused}"), from: 0, to: 0)]"#);
    let results = swept(rig, &format!("updates: {updates}, {more}, {vary}"));
    results.get(0).unwrap()
}

/// The face that he goes through.
#[track_caller]
fn clip(rig: &mut Rig, lines: &str) -> Option<&'static str> {
    let outcome = judged(rig.run(lines), "goal: ThroughWall");
    assert!(outcome.counts(), "{lines}: {outcome:?}");
    assert_eq!(outcome.grade == Grade::Met, outcome.detail().is_some());
    let frame = outcome.detail().map(|_| outcome.updates as usize);
    assert_eq!(first_stop(rig, "through-wall"), frame, "{lines}");
    outcome.detail()
}

/// Level ground, where he starts at the origin and looks along Z.
fn yard(contents: &str) -> Rig {
    Rig::from_text(&format!(
        r#"(format: "scene", version: 1, engine: "redguard", worlds: [(origin: (16384, 0, 16384),
            terrain: (from: (-2048, -2048), to: (2048, 2048)),
            markers: [(name: "start", at: (0, -64, 0))], {contents})])"#
    ))
}

const GHOST: &str = "set player.attr_collide 0; hold forward; step 25";

#[test]
fn sinking_into_a_block_through_its_top_is_a_clip() {
    let runs = r#"setup: [Command("marker", ["high-ledge"])], hold: "forward", updates: 30,
        area: (from: (17504, 17004), to: (17504, 17084), step: 4), fps: 12,
        vary: [(what: Press(key: "jump", updates: 4), from: 0, to: 0)]"#;
    let met = |goal: &str| {
        let results = swept(&mut Rig::open("course"), &format!("{runs}, goal: {goal}"));
        let met = results.rows().filter(|(_, it)| it.grade == Grade::Met);
        met.map(|(run, it)| (run, it.detail())).unzip()
    };
    let (inside, _): (Vec<_>, Vec<_>) = met(
        r#"Ever("player.position.y / 256 > -70 && abs(player.position.z / 256 - 17344) < 110")"#,
    );
    let (clipped, faces) = met("ThroughWall");
    assert!(!inside.is_empty());
    assert_eq!(clipped, inside);
    assert!((faces.iter()).all(|it| it.unwrap().starts_with("high ledge, face ")));
}

#[test]
fn a_sheet_is_passed_from_either_side_and_a_ceiling_from_below() {
    let sheet = |corners: [&str; 4]| {
        let corners = corners.join(", ");
        yard(&format!(
            r#"statics: [(name: "sheet", at: (0, 0, 0), model: [Face([{corners}])])]"#
        ))
    };
    let mut wall = [
        "(-300, 0, 99)",
        "(300, 0, 99)",
        "(300, -300, 99)",
        "(-300, -300, 99)",
    ];
    let one = clip(&mut sheet(wall), GHOST);
    wall.reverse();
    let mut both = [one, clip(&mut sheet(wall), GHOST)];
    both.sort();
    assert_eq!(
        both,
        ["sheet, face 0", "sheet, face 0, from behind"].map(Some)
    );

    // A lift carries him up through a roof.
    let mut roof = yard(
        r#"statics: [(name: "roof", at: (0, -140, 0), model: [Block(size: (900, 8, 900))])],
        actors: [(name: "lift", at: (0, 16, 0), attributes: {"player_align": 1},
            model: [Block(size: (192, 18, 192))], script: "MoveByAxis(1, -98304, 48); Wait(99)")]"#,
    );
    let face = clip(&mut roof, "step 40");
    assert!(face.is_some_and(|it| it.starts_with("roof, ")), "{face:?}");
}

#[test]
fn only_what_collides_by_its_faces_is_a_wall() {
    let block = "Block(size: (600, 200, 40))";
    let fixed =
        |flag| format!(r#"statics: [(name: "it", at: (0, 0, 150), model: [{flag} {block}])]"#);
    let actor =
        |more| format!(r#"actors: [(name: "it", at: (0, 0, 150), {more} model: [{block}])]"#);
    for (contents, is_wall) in [
        (fixed(""), true),
        (fixed("Intangible,"), false),
        (fixed("Round, Radius(30),"), false),
        (actor(""), true),
        (actor("heading: 100,"), true),
        (actor(r#"attributes: {"no_collide": 1},"#), false),
    ] {
        let mut rig = yard(&contents);
        let face = clip(&mut rig, GHOST);
        assert_eq!(
            face.is_some_and(|it| it.starts_with("it, ")),
            is_wall,
            "{contents}"
        );
    }
}

#[test]
fn a_wall_that_has_moved_is_met_where_it_is() {
    let door = |at: i32, by: i32| {
        yard(&format!(
            r#"actors: [(name: "door", at: ({at}, 0, 300), model: [Block(size: (200, 200, 20))],
                script: "MoveByAxis(0, {}, 4); Wait(999)")]"#,
            by * 256
        ))
    };
    assert!(clip(&mut door(400, -400), GHOST).is_some());
    assert_eq!(clip(&mut door(0, 400), GHOST), None);
}

#[test]
fn no_example_of_ordinary_play_is_a_clip() {
    let examples = stridescope::registry::BUILT_IN.iter();
    let mut checked = 0;
    for example in examples.filter(|it| !it.is_scene()) {
        let mut rig = Rig::open(example.name);
        if rig.0.last_frame() > 0 {
            let outcome = judged(&mut rig, "goal: ThroughWall");
            let (name, verdict) = (example.name, outcome.name());
            assert_eq!(verdict, "missed", "{name}: {outcome:?}");
            checked += 1;
        }
    }
    assert!(checked > 30);
}

#[test]
fn being_put_beyond_a_wall_is_not_passing_it() {
    let lines = format!(
        "step 2; set player.position.z {}; step 2",
        (16384 + 950) * 256
    );
    let mut edited = Rig::open("course");
    assert_eq!(clip(&mut edited, &lines), None);
    let spot = "goal: Spot(at: (16384, -64, 16800), radius: 20)";
    assert_eq!(judged(&mut edited, spot).grade, Grade::Missed);

    // The game puts him back on the tower that he fell from.
    let (sweep, _) =
        stridescope::timeline::sweep::Sweep::open("course/fall-back".as_ref()).unwrap();
    let mut rig = Rig::open("course");
    let lines = sweep.console_lines(1841).unwrap().replace('\n', ";");
    assert_eq!(clip(&mut rig, &lines), None);
}

#[test]
fn a_box_that_closes_on_the_knight_names_its_face() {
    // He walks from z 110, and the table is put round the place that his next step reaches.
    let table = "set actors[11].x 112; set actors[11].top 90; set actors[11].height 40";
    let mut rig = Rig::quiet_room();
    assert_eq!(
        clip(&mut rig, &format!("hold z_plus; step 2; {table}; step 2")),
        None
    );

    // His height wraps at 256, which takes him up through the ceiling.
    let mut rig = Rig::quiet_room();
    let lines = "set actors[0].weight hidden; step 60";
    let face = clip(&mut rig, lines);
    assert!(
        face.is_some_and(|it| it.starts_with("ceiling, ")),
        "{face:?}"
    );
}

fn names(results: &Results) -> Vec<(&'static str, &'static str)> {
    let name = |it: Outcome| (it.name(), it.detail().unwrap_or_default());
    results.rows().map(|(_, it)| name(it)).collect()
}

#[test]
fn a_start_that_overlaps_a_solid_is_counted_apart_in_every_engine() {
    let starts = |rig: &mut Rig, setup: &str, field: &str, [from, to]: [i32; 2]| {
        let step = (to - from).abs();
        let vary =
            format!(r#"(what: Field("player.{field}"), from: {from}, to: {to}, step: {step})"#);
        swept(
            rig,
            &format!("updates: 1, goal: ThroughWall, setup: [{setup}], vary: [{vary}]"),
        )
    };
    let (free, course) = (("missed", ""), &mut Rig::open("course"));
    let z = |ends: [i32; 2]| ends.map(|it| (16384 + it) * 256);
    // His radius is 24, and the wall begins at 800.
    let results = starts(course, "", "position.z", z([776, 786]));
    assert_eq!(names(&results), [free, ("in a solid", "wall")]);
    assert_eq!(
        results.summary(),
        "0 of 1 runs met the goal; 1 more would start in something solid."
    );
    assert!(results.failures().is_empty() && results.sweep().branch(1).is_none());

    for (marker, ends, solid) in [
        ("hang", [720, 960], "hanging ledge"),
        ("barrels", [-140, 50], "first barrel"),
    ] {
        let setup = format!(r#"Command("marker", ["{marker}"])"#);
        let results = starts(course, &setup, "position.z", z(ends));
        assert_eq!(names(&results), [free, ("in a solid", solid)]);
    }

    // The knight is 8 wide, and a stool begins at x 130.
    let results = starts(&mut Rig::quiet_room(), "", "x", [122, 124]);
    assert_eq!(names(&results), [free, ("in a solid", "stool")]);
    let results = starts(&mut Rig::open("earthsiege"), "", "position.y", [0, 12000]);
    assert_eq!(results.count_flawed(Flaw::InSolid), 1);
    assert!(results.get(1).unwrap().detail().unwrap().contains("hill"));

    let results = starts(course, "", "position.z", z([790, 830]));
    assert_eq!(results.failures()[0], "No run could start.");
}

#[test]
fn a_floor_overhead_is_no_solid_and_play_goes_on_from_where_it_got_to() {
    for corners in [
        "(-99, 0, -99), (99, 0, -99), (99, 0, 99), (-99, 0, 99)",
        "(-99, 0, 99), (99, 0, 99), (99, 0, -99), (-99, 0, -99)",
    ] {
        let loft =
            format!(r#"statics: [(name: "loft", at: (0, -300, 0), model: [Face([{corners}])])]"#);
        assert_eq!(clip(&mut yard(&loft), "step"), None);
    }
    let mut rig = Rig::open("course");
    rig.run(&format!(
        "set player.position.z {}; set player.attr_collide 0; step",
        (16384 + 786) * 256
    ));
    assert_eq!(
        judged(&mut rig, "goal: ThroughWall").flaw,
        Some(Flaw::InSolid)
    );
    assert_eq!(judged(&mut rig, "goal: ThroughWall, frame: 1").flaw, None);
}

#[test]
fn a_goal_or_a_score_with_no_value_is_a_failure_and_not_a_miss() {
    // No run but the first passes z 102, and that one has a value later.
    let sometimes = format!(r#"{LANE} goal: Ever("1 / (player.z - 102) > 9")"#);
    assert!(
        swept(&mut Rig::quiet_room(), &sometimes)
            .failures()
            .is_empty()
    );

    let at_end = format!(r#"{LANE} goal: AtEnd("1 / (player.z - 110) > 0")"#);
    let results = swept(&mut Rig::quiet_room(), &at_end);
    assert_eq!(
        results.summary(),
        "20 of 20 runs met the goal; 1 more could not be judged."
    );
    assert!(results.failures()[0].starts_with("Run 0 could not be judged ("));

    let results = swept(
        &mut Rig::quiet_room(),
        &format!(r#"{LANE} score: "1 / (player.z - 110)""#),
    );
    assert_eq!(results.failures(), ["The score had no value in 1 run."]);
}

#[test]
fn a_clip_is_the_surprise_even_where_no_cause_is_known() {
    let mut rig = Rig::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/yard.obj"));
    rig.run("hold forward; step 17; release; hold jump; step 12; release; step 6");
    let answer = rig.ask("ask");
    assert!(
        answer.starts_with("frame 21: ") && answer.contains("Lintel"),
        "{answer}"
    );
}

#[test]
fn a_mended_clip_can_be_kept_as_a_test() {
    let mut rig = Rig::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/yard.obj"));
    rig.run("hold forward; step 17; release; hold jump; step 12; release; step 6");
    assert!(rig.refusal("expect never through-wall").contains("Lintel"));
    rig.run("level move Lintel 0 3 0; expect never through-wall");
    assert_eq!(rig.0.timeline().check(), []);
    rig.run("level reset Lintel");
    let failure = rig.0.timeline().check()[0].to_string();
    assert!(failure.contains("but at frame 21"), "{failure}");
}

#[test]
fn walking_with_his_head_through_a_lintel_is_no_honest_way() {
    let mut rig = Rig::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/yard.obj"));
    // The doorway is 0.44 m lower than he is, and the only way in.
    let text = rig.ask("route --updates 60000 Vault");
    assert!(text.contains("into or through"), "{text}");
    assert!(rig.refusal("expect never clip").contains("something solid"));
    rig.run("branch switch main; level move Lintel 0 0.5 0");
    rig.run("hold forward; step 30; expect never clip");
}

#[test]
fn a_face_of_merged_objects_has_the_number_that_flips_it() {
    // So many posts in one place are merged into one model. Each is a single sheet.
    let mut text = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf -4 -3 -2 -1\n".to_owned();
    for post in 0..80 {
        let z = 3.0 + f64::from(post) / 40.0;
        text += &format!("o Post{post}\nv 3 0 {z}\nv 3 1 {z}\nv 4 1 {z}\nf -3 -2 -1\n");
    }
    text += "o Wall\nv -2 0 -3\nv 2 0 -3\nv 2 3 -3\nv -2 3 -3\nf -1 -2 -3 -4\n";
    text += "o Spawn\nv -0.1 0 -0.1\nv -0.1 0 0.1\nv 0.1 0 0.1\nf -3 -2 -1\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.obj");
    std::fs::write(&file, text).unwrap();
    let mut rig = Rig::open(file.to_str().unwrap());
    let scenery = rig.0.state().scenery();
    assert!(scenery.owners.len() < 80);
    let posts = scenery
        .faces
        .iter()
        .filter(|it| scenery.name_of(it.id).unwrap().starts_with("Post"));
    assert!(posts.map(|it| scenery.number_of(it.id)).eq([0; 80]));
    rig.run("hold forward; step 20");
    assert!(
        rig.refusal("expect never clip")
            .contains("Wall, face 0, from behind")
    );
    rig.run("level flip Wall 0; expect never clip");
}
