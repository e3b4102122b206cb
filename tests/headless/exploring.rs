//! Exploring and routing, in every engine.

use stridescope::timeline::Progress;
use stridescope::timeline::explore::{Budget, Exploration, Options, Report};

use crate::rig::Rig;

fn explore(scene: &str, updates: u64, adjust: impl FnOnce(&mut Options)) -> Exploration {
    let mut options = Options::new(Budget::Updates(updates));
    adjust(&mut options);
    let mut exploration = Exploration::new(Rig::open(scene).0.timeline(), 0, options).unwrap();
    exploration.search(&Progress::default(), |_| {});
    exploration
}

fn reached(report: &Report) -> Vec<(&str, usize)> {
    let all = report.markers.iter().chain(&report.objects);
    all.filter_map(|it| Some((it.name.as_str(), it.reach?.updates)))
        .collect()
}

#[test]
fn the_number_of_threads_changes_nothing_even_when_memory_is_short() {
    for (scene, updates, memory_bytes) in [
        ("course", 5000, 1 << 20),
        ("earthsiege", 15_000, 1 << 30),
        ("fairlight", 3000, 1 << 30),
    ] {
        let [one, three] = [1, 3].map(|threads| {
            explore(scene, updates, |it| {
                (it.threads, it.memory_bytes) = (threads, memory_bytes)
            })
            .report()
        });
        assert_eq!(one.to_string(), three.to_string());
        assert!(one.tiles > 30, "{scene}: {one}");
    }
}

#[test]
fn a_merge_has_the_best_of_each_seed_and_counts_each_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut merged = explore("course", 0, |_| {});
    let parts = [1, 2].map(|seed| {
        let (mut part, file) = (
            explore("course", 5000, |it| it.seed = seed),
            folder.path().join(seed.to_string()),
        );
        part.save(&file).unwrap();
        (0..2).for_each(|_| merged.merge(&file).unwrap());
        part.report()
    });
    let whole = merged.report();
    assert_eq!(whole.updates, parts[0].updates + parts[1].updates);
    for part in &parts {
        assert!(whole.tiles > part.tiles);
        for (name, updates) in reached(part) {
            assert!(
                reached(&whole)
                    .iter()
                    .any(|it| it.0 == name && it.1 <= updates),
                "{name}"
            );
        }
    }
    let refusal = explore("fairlight", 0, |_| {})
        .merge(&folder.path().join("1"))
        .unwrap_err();
    assert!(refusal.to_string().contains("another level"));
}

#[test]
fn a_damaged_exploration_is_refused_or_read_and_never_panics() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut random) = (folder.path().join("file"), fastrand::Rng::with_seed(5));
    explore("fairlight", 1, |_| {}).save(&file).unwrap();
    let whole = std::fs::read(&file).unwrap();
    let digits = Vec::from_iter((0..whole.len()).filter(|it| whole[*it].is_ascii_digit()));
    let mut refused = 0;
    for _ in 0..30 {
        let (mut bytes, at) = (whole.clone(), *random.choice(&digits).unwrap());
        bytes.splice(
            at..=at,
            random
                .choice(["0", "7", "999", "4294967295", "-1", "]"])
                .unwrap()
                .bytes(),
        );
        std::fs::write(&file, bytes).unwrap();
        refused += usize::from(explore("fairlight", 0, |_| {}).merge(&file).is_err());
    }
    assert!((5..30).contains(&refused));
}

#[test]
fn an_exploration_of_version_1_is_taken_up() {
    let mut exploration = explore("fairlight", 0, |_| {});
    exploration
        .merge(
            concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/tests/fixtures/v1/seed1.exploration.json"
            )
            .as_ref(),
        )
        .unwrap();
    assert!(
        reached(&exploration.report())
            .iter()
            .any(|it| it.0 == "floor")
    );
    assert!(exploration.updates() > 0);
}

#[test]
fn a_route_over_open_floor_is_as_short_as_walking_straight() {
    // The knight walks 2 a pass, and is there within 8 of the point.
    let mut rig = Rig::quiet_room();
    let (x, z) = (rig.get("player.x") + 4, rig.get("player.z") + 4);
    let text = rig.ask(&format!("route --updates 8000 {x} 50 {}", z + 41));
    assert!(text.contains("with 1 key change:"), "{text}");
    assert_eq!(rig.get("player.z") + 4, z + 34);
    assert!(rig.0.timeline().check().is_empty());
}

#[test]
fn a_route_ends_at_its_target_and_expects_it() {
    let place =
        |rig: &mut Rig| ["x", "y", "z"].map(|it| rig.get(&format!("player.position.{it}")) as f64);
    let mut rig = Rig::open("course");
    rig.ask("route --updates 15000 Barrels");
    let [x, y, z] = place(&mut rig).map(|it| it / 256.0);
    assert!(
        (x - 16384.0 + 660.0)
            .hypot(z - 16384.0 + 140.0)
            .hypot(y + 64.0)
            <= 64.0
    );
    assert!(rig.0.frame() < 45);

    rig.run("seek 0").ask("route --updates 20000 low ledge");
    assert_eq!(place(&mut rig)[1] / 256.0, -64.0 - 72.0);
    assert_eq!(rig.0.recording().current.expectations.len(), 1);
    assert!(rig.0.timeline().check().is_empty());

    let mut rig = Rig::open("earthsiege");
    rig.ask("route --updates 20000 player.position.x < -4000");
    assert!(place(&mut rig)[0] < -4000.0);
    assert_eq!(
        rig.0.recording().current.expectations[0].that,
        "player.position.x < -4000"
    );
}

#[test]
fn improving_a_take_keeps_its_edits_and_its_end() {
    let mut rig = Rig::open("course");
    rig.run("marker edge; step 30; hold left; step 26; release; hold forward; step 20; release; step 20");
    let end = ["x", "z"].map(|it| rig.get(&format!("player.position.{it}")));
    let text = rig.ask("route --updates 10000 --improve");
    assert!(
        text.contains("against the take's") && rig.0.frame() < 50,
        "{text}"
    );
    let now = ["x", "z"].map(|it| rig.get(&format!("player.position.{it}")));
    assert!(((now[0] - end[0]) as f64).hypot((now[1] - end[1]) as f64) <= 64.0 * 256.0);
    assert_eq!(
        rig.0.recording().current.edits,
        rig.0.recording().others[0].edits
    );
}

#[test]
fn a_route_that_is_improved_again_keeps_its_target_s_name() {
    let mut rig = Rig::open("course");
    rig.ask("route --updates 15000 barrels");
    for _ in 0..2 {
        let text = rig.ask("route --updates 500 --improve");
        assert!(text.starts_with("To barrels in "), "{text}");
    }
}

#[test]
fn what_cannot_be_sought_is_refused_and_what_is_not_found_changes_nothing() {
    let mut rig = Rig::open("course");
    assert!(rig.refusal("route barels").contains("`barrels`"));
    assert!(rig.refusal("route 1 2").contains("a point X Y Z"));
    assert!(rig.refusal("route --improve").contains("no take"));
    assert!(rig.refusal("explore --seconds 0").contains("above 0"));
    assert!(rig.refusal("explore open 1").contains("0 findings"));
    assert!(
        rig.refusal("route --updates 1000 bounce")
            .contains("No way to bounce was found in")
    );
    assert!(!rig.0.is_modified());
    assert!(
        Rig::open("course/world-edge")
            .run("seek end")
            .refusal("explore")
            .contains("play is over")
    );
}

#[test]
fn a_goal_can_lie_beyond_his_death_and_a_take_with_steps_on_its_way_needs_one() {
    let mut rig = Rig::open("course/world-edge");
    assert!(rig.refusal("route --improve").contains("at frame 13"));
    let text = rig.ask("route --updates 2000 --improve controller.death.play_over");
    assert!(text.contains("against the take's 157"), "{text}");
}
