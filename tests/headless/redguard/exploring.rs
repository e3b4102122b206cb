//! Exploring finds what is planted in random levels, and nothing that is not there.

use fastrand::Rng;
use stridescope::timeline::explore::{Budget, Exploration, FindingKind, Options, Report};
use stridescope::timeline::{Command, Progress};

use super::yard::{METRE, Played, Yard};
use crate::rig::Rig;

const ROUNDS: u64 = 2;
/// From the middle of the room to its walls, in metres.
const HALF: f64 = 9.0;
/// Nothing that he can stand on lets him catch a top this high.
const TALL: f64 = 11.0;

/// A square of some side about a point, as its two spans.
fn square([right, ahead]: [f64; 2], side: f64) -> [[f64; 2]; 2] {
    [right, ahead].map(|it| [it - side / 2.0, it + side / 2.0])
}

fn walls(yard: &mut Yard, hole: Option<[f64; 2]>) {
    let (whole, height, far) = ([-HALF - 1.0, HALF + 1.0], [-12.0, TALL], [HALF, HALF + 1.0]);
    let near = [-HALF - 1.0, -HALF];
    yard.block("Wall", near, height, whole)
        .block("Wall", far, height, whole)
        .block("Wall", whole, height, near);
    match hole {
        Some([from, to]) => yard.block("Wall", [whole[0], from], height, far).block(
            "Wall",
            [to, whole[1]],
            height,
            far,
        ),
        None => yard.block("Wall", whole, height, far),
    };
}

/// He catches a top 3.5 m over his feet and lives through a fall of 7.9 m. Gives the hole's middle.
fn plant(seed: u64) -> (Played, [f64; 2]) {
    let mut random = Rng::with_seed(seed);
    let mut yard = Yard::turned(random.u32(..2048), seed % 2 == 1);
    let mut corners = [[-5.0, -5.0], [-5.0, 5.0], [5.0, -5.0], [5.0, 5.0]];
    random.shuffle(&mut corners);
    let mut between = |least: f64, most: f64| least + random.f64() * (most - least);

    let ([across, along], depth) = (square(corners[0], between(3.0, 5.0)), between(4.2, 6.0));
    let ([low, high], slab) = ([-HALF - 1.0, HALF + 1.0], [-7.0, 0.0]);
    yard.block("Floor", [low, across[0]], slab, [low, high])
        .block("Floor", [across[1], high], slab, [low, high]);
    yard.block("Floor", across, slab, [low, along[0]]).block(
        "Floor",
        across,
        slab,
        [along[1], high],
    );
    yard.block("Pit", across, [-7.0, -depth], along);

    let [across, along] = square(corners[1], between(2.0, 4.0));
    yard.block("Tower", across, [0.0, TALL], along);

    let ([across, along], step) = (square(corners[2], between(4.0, 5.0)), between(2.0, 2.8));
    let middle = corners[2][0];
    yard.block("Step", [across[0], middle], [0.0, step], along);
    yard.block(
        "Balcony",
        [middle, across[1]],
        [0.0, step + between(2.0, 2.8)],
        along,
    );

    let hole = between(-1.5, 1.5);
    walls(&mut yard, Some([hole - 1.0, hole + 1.0]));
    (yard.play("step"), [hole, HALF + 1.0])
}

pub(super) fn explore(rig: &mut Rig, updates: u64) -> Report {
    let frame = rig.0.last_frame();
    let mut exploration = Exploration::new(
        rig.0.timeline(),
        frame,
        Options::new(Budget::Updates(updates)),
    )
    .unwrap();
    exploration.search(&Progress::default(), |_| {});
    exploration.report()
}

fn is_reached(report: &Report, object: &str) -> bool {
    report
        .objects
        .iter()
        .find(|it| it.name == object)
        .unwrap()
        .reach
        .is_some()
}

#[test]
fn a_pit_a_hole_a_tower_and_a_balcony_are_each_found() {
    let rounds = std::env::var("STRIDESCOPE_ROUNDS").map_or(ROUNDS, |it| it.parse().unwrap());
    for seed in 0..rounds {
        let (mut played, [right, ahead]) = plant(seed);
        let start = played.rig.0.state().markers()[0].position;
        let report = explore(&mut played.rig, 50_000);
        println!("seed {seed}: {report}");
        let of = |kind| report.findings.iter().filter(move |it| it.kind == kind);
        let traps = Vec::from_iter(of(FindingKind::Trap).map(|it| it.object.as_deref()));
        assert_eq!(traps, [Some("Pit")]);
        assert!(is_reached(&report, "Balcony") && !is_reached(&report, "Tower"));

        // He can take off a few metres before the hole.
        let distance = |at: glam::Vec3| f64::from(at.distance(start)) / METRE;
        let exit = of(FindingKind::OutOfWorld).next().unwrap();
        assert!((distance(exit.at) - right.hypot(ahead)).abs() < 6.0);
        for finding in &report.findings {
            let mut branch = finding.branch.clone();
            branch.name = played.rig.0.recording().free_branch_name("found");
            played
                .rig
                .0
                .run(Command::AddBranch(Box::new(branch)))
                .unwrap();
            played.rig.run("seek end");
            let (progress, height) = played.progress();
            assert!(finding.kind != FindingKind::Trap || height < -4.0);
            assert!(!std::ptr::eq(finding, exit) || (progress > HALF && height < -7.0));
        }
        assert!(played.rig.0.timeline().check().is_empty());
    }
}

#[test]
fn the_floor_under_a_perch_is_no_trap() {
    let mut yard = Yard::default();
    yard.block("Perch", [-1.0, 1.0], [-4.0, 0.0], [-1.0, 1.0]);
    yard.block("Floor", [-HALF, HALF], [-5.0, -4.0], [-HALF, HALF]);
    let report = explore(&mut yard.play("step").rig, 30_000);
    assert!(is_reached(&report, "Floor"));
    assert!(
        report
            .findings
            .iter()
            .all(|it| it.kind != FindingKind::Trap),
        "{report}"
    );
}

#[test]
fn a_fatal_landing_in_a_crack_is_a_death_and_a_fall_through_a_slot_is_out_of_the_world() {
    for (half, kind) in [(0.05, FindingKind::Death), (0.5, FindingKind::OutOfWorld)] {
        let mut yard = Yard::default();
        yard.block("Perch", [-1.0, 1.0], [-1.0, 0.0], [-1.0, 1.0]);
        yard.block("Shelf", [-3.0, -half], [-21.0, -20.0], [4.0, 8.0])
            .block("Shelf", [half, 3.0], [-21.0, -20.0], [4.0, 8.0]);
        let mut played = yard.play("step");
        let over_the_gap = played.rig.get("player.position.z") + (6.0 * METRE * 256.0) as i64;
        played
            .rig
            .run(&format!("set player.position.z {over_the_gap}; step 3"));
        let report = explore(&mut played.rig, 2000);
        assert!(
            report.findings.iter().map(|it| it.kind).eq([kind]),
            "{report}"
        );
    }
}

#[test]
fn exploring_again_tells_what_an_adjustment_gained_and_lost() {
    let mut yard = Yard::default();
    yard.block(
        "Floor",
        [-HALF - 1.0, HALF + 1.0],
        [-1.0, 0.0],
        [-HALF - 1.0, HALF + 1.0],
    );
    yard.block("High", [-7.0, -4.0], [-3.0, 4.5], [-7.0, -4.0])
        .block("Low", [4.0, 7.0], [-3.0, 2.0], [4.0, 7.0]);
    walls(&mut yard, None);
    let rig = &mut yard.play("step");
    let rig = &mut rig.rig;
    assert!(!rig.ask("explore --updates 20000").contains("Gained"));
    rig.run("level move High 0 -2.5 0; level move Low 0 2.5 0");
    let text = rig.ask("explore --updates 20000");
    let (gained, lost) = text
        .split_once("Gained")
        .unwrap()
        .1
        .split_once("Lost")
        .unwrap();
    let lost = lost.split("\n\n").next().unwrap();
    assert!(
        gained.contains("objects: High\n") && lost.contains("objects: Low\n"),
        "{text}"
    );
    assert!(
        !gained.contains("of Floor") && !lost.contains("of Floor"),
        "{text}"
    );
}

#[test]
fn a_point_in_brackets_is_in_the_coordinates_of_the_file() {
    let mut yard = Yard::default();
    yard.block("Floor", [-HALF, HALF], [-1.0, 0.0], [-HALF, HALF]);
    let mut played = yard.play("step");
    assert!(
        played
            .rig
            .ask("route --updates 8000 (0, 0, -6)")
            .starts_with("To (0, 0, -6) in")
    );
    assert!((played.progress().0 - 6.0).abs() <= 0.9);
}

#[test]
fn each_pit_beyond_a_drop_is_a_trap_of_its_own() {
    let (mut yard, whole) = (Yard::default(), [-HALF - 1.0, HALF + 1.0]);
    yard.block("Floor", whole, [-12.0, 0.0], [whole[0], 3.0])
        .block("Terrace", [-6.0, 6.0], [-12.0, -4.5], [3.0, whole[1]]);
    yard.block("West", [whole[0], -6.0], [-12.0, -9.0], [3.0, whole[1]])
        .block("East", [6.0, whole[1]], [-12.0, -9.0], [3.0, whole[1]]);
    walls(&mut yard, None);
    let report = explore(&mut yard.play("step").rig, 60_000);
    let traps = report
        .findings
        .iter()
        .filter(|it| it.kind == FindingKind::Trap);
    let mut traps = Vec::from_iter(traps.filter_map(|it| it.object.as_deref()));
    traps.sort_unstable();
    assert_eq!(traps, ["East", "Terrace", "West"], "{report}");
}

#[test]
fn exploring_again_knows_an_object_by_its_new_name() {
    let (folder, floor) = (
        tempfile::tempdir().unwrap(),
        "v -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nf 1 2 3 4\n",
    );
    let file = folder.path().join("a.obj");
    std::fs::write(&file, format!("o Slab\n{floor}")).unwrap();
    let mut rig = crate::rig::Rig::open(file.to_str().unwrap());
    assert!(rig.ask("explore --updates 2000").contains("from Slab"));
    std::fs::write(&file, format!("o Deck\n{floor}")).unwrap();
    assert!(
        rig.run("reload")
            .refusal("explore open 1")
            .contains("explore again")
    );
    assert!(rig.ask("explore --updates 2000").contains("from Deck"));
}
