//! Every condition is a breakpoint, an `until` and a sweep's goal.

use std::fs;
use std::path::{Path, PathBuf};

use stridescope::engine::Detail;
use stridescope::timeline::sweep::{Goal, Grade, Knob, Plan, Sweep, Variable};
use stridescope::timeline::{Command, Condition, Finding, Session, Trigger};

use crate::rig::Rig;

/// The first frame of the recording that meets a condition, which both searches must agree on.
#[track_caller]
pub fn first_stop(rig: &mut Rig, condition: &str) -> Option<usize> {
    let timeline = rig.0.timeline();
    let limit = timeline.recording().current.last_frame();
    let stop = |commands: Vec<Command>| {
        let mut session = Session::of_timeline(timeline.detach(&timeline.recording().current));
        for command in commands {
            session.run(command).unwrap();
        }
        match session.take_finding() {
            Some(Finding::Stopped(stop)) => Some(stop.frame),
            _ => None,
        }
    };
    let trigger = Trigger::parse(condition);
    assert_eq!(trigger.to_string(), condition);
    let by_breakpoint = stop(vec![Command::AddBreakpoint(trigger), Command::Continue]);
    let condition = condition.to_owned();
    let by_until = stop(vec![Command::Until { condition, limit }]);
    assert_eq!(by_breakpoint, by_until);
    by_until
}

#[track_caller]
fn assert_met_at(rig: &mut Rig, condition: &str, frame: usize) {
    assert_eq!(first_stop(rig, condition), Some(frame), "{condition}");
    let unused = match rig.0.game().title {
        "Fairlight" => "random",
        _ => "clock.passes",
    };
    let mut plan = Plan::default();
    (plan.updates, plan.goal) = (rig.0.last_frame(), Some(Goal::parse(condition)));
    plan.vary.push(Variable {
        what: Knob::Field(unused.into()),
        from: 0.0,
        to: 0.0,
        step: 1.0,
    });
    let outcome = Sweep::new(plan, rig.0.timeline()).unwrap().outcome(0);
    let got = (outcome.grade, outcome.updates as usize);
    assert_eq!(got, (Grade::Met, frame), "{condition}");
}

#[test]
fn each_condition_is_met_at_the_same_frame_in_all_three_places() {
    // He starts at z 110, and walks 2 units an update.
    let mut room = Rig::quiet_room();
    let world = room.run("hold z_plus; step 5").0.state();
    let at = world.actor_position(world.player().unwrap()).unwrap();
    room.run("step 2");
    for (condition, frame) in [
        ("player.z >= 116", 3),
        ("ever player.z >= 114", 2),
        ("at-end player.z >= 114", 7),
        ("change player.z", 1),
        ("stage collide", 1),
        (&format!("spot {} {} {} 0.1", at.x, at.y, at.z), 5),
    ] {
        assert_met_at(&mut room, condition, frame);
    }
    assert_met_at(&mut Rig::open("fairlight/fall"), "event damage", 31);
    assert_met_at(&mut Rig::open("fairlight/fall"), "event fall.lands", 31);
    let mut course = Rig::open("course");
    course.run("step 2; set player.attr_health 5; step 2; set player.position.y 2560000; step");
    assert_met_at(&mut course, "goal damage", 2);
    assert_met_at(&mut course, "left-world", 4);
}

#[test]
fn the_id_of_a_probe_is_met_when_that_test_is_made() {
    let mut rig = Rig::open("course");
    rig.run("step 3; hold forward; step 5");
    let (mut seen, mut firsts) = (Vec::new(), Vec::new());
    for frame in 1..=8 {
        let update = rig.0.timeline().explain(frame, Detail::Probes);
        let player = update.before.player();
        let stages = update.report.stages.iter();
        let ours = stages.filter(|it| it.actor.is_none() || it.actor == player);
        for probe in ours.flat_map(|it| &it.probes) {
            if !seen.contains(&probe.rule.id) {
                seen.push(probe.rule.id);
                firsts.push(frame);
            }
        }
    }
    assert!(firsts.last() > Some(&3), "walking makes tests of its own");
    for (id, frame) in seen.into_iter().zip(firsts) {
        assert_met_at(&mut rig, &format!("event {id}"), frame);
    }
}

#[test]
fn a_breakpoint_passes_over_what_was_so_already_and_until_does_not() {
    let mut rig = Rig::quiet_room();
    rig.run("step 9; seek 0; break ever frame >= 2; continue");
    assert_eq!(rig.0.frame(), 2);
    assert_eq!(rig.run("until frame >= 2").0.frame(), 3);
    assert!(
        rig.refusal("until --max 3 when frame >= 2")
            .contains("not reached")
    );
    assert_eq!(rig.run("continue").0.frame(), 9);

    let mut rig = Rig::open("course");
    rig.run("step 2; set player.attr_health 9; step; set player.attr_health 5; step 3");
    rig.run("break goal damage");
    let back = [(); 3].map(|()| rig.run("continue back").0.frame());
    assert_eq!(back, [3, 2, 0]);
}

#[test]
fn a_mistaken_goal_is_refused_and_a_field_named_goal_is_still_a_field() {
    let mut rig = Rig::open("course");
    for verb in ["break", "until"] {
        assert!(
            rig.refusal(&format!("{verb} goal ledg"))
                .contains("no goal")
        );
        assert!(
            rig.refusal(&format!("{verb} spot 1 2"))
                .contains("X Y Z RADIUS")
        );
    }
    assert_eq!(
        Condition::parse("goal > 3"),
        Condition::When("goal > 3".into())
    );
}

pub fn fixture(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    folder.join(name)
}

#[test]
fn a_file_with_a_condition_that_version_1_lacked_there_says_version_2() {
    let mut rig = Rig(Session::open(fixture("v2/recording-with-goals.ron")).unwrap());
    assert_eq!(rig.run("continue").0.frame(), 2);
    assert!(
        rig.ask("breaks")
            .contains("3 spot 1 2 3 4\n4 goal ledge (off)")
    );
    let (sweep, _) = Sweep::open(&fixture("v2/change.sweep.ron")).unwrap();
    assert_eq!(sweep.outcome(0).updates, 31);
    assert!(sweep.plan().to_ron().contains("version: 2"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file.ron");
    let names = [
        "recording-with-goals.ron",
        "recording-with-never.ron",
        "change.sweep.ron",
    ];
    for name in names.map(|it| format!("v2/{it}")) {
        let text = fs::read_to_string(fixture(&name)).unwrap();
        fs::write(&file, text.replace("version: 2", "version: 1")).unwrap();
        let error = Session::open(&file).err().unwrap().to_string();
        assert!(error.contains("needs `version: 2`"), "{error}");
    }
    let mut old = Rig(Session::open(fixture("v1/walk-with-hashes.ron")).unwrap());
    old.run(&format!("break left-world; save! \"{}\"", file.display()));
    assert!(
        Rig(Session::open(&file).unwrap())
            .ask("breaks")
            .contains("left-world")
    );
}

#[test]
fn a_question_is_a_condition() {
    let mut rig = Rig::open("course/wall");
    let hit = first_stop(&mut rig, "event body.meets-face").unwrap();
    assert_met_at(&mut rig, "answers stop", hit);
    assert!(
        rig.refusal("break answers sop")
            .contains("did you mean `stop`")
    );
}

#[test]
fn a_stage_that_the_game_lacks_is_refused() {
    let mut rig = Rig::open("course");
    for line in ["break stage wals", "until stage wals"] {
        assert!(rig.refusal(line).contains("did you mean `walls`"), "{line}");
    }
}

#[test]
fn never_holds_until_an_update_meets_its_condition() {
    let mut rig = Rig(Session::open(fixture("v2/recording-with-never.ron")).unwrap());
    assert_eq!(rig.0.timeline().check(), []);

    // The knight walks from z 110, by 2 an update.
    let mut rig = Rig::quiet_room();
    rig.run("hold z_plus; step 2; expect never player.z == 116; step 4");
    let refusal = rig.refusal("expect NEVER player.z == 116");
    assert!(refusal.contains("but at frame 3"), "{refusal}");
    assert!(rig.refusal("expect never player.zz > 0").contains("zz"));
    assert!(rig.refusal("expect never").contains("needs a condition"));
    assert_eq!(rig.0.timeline().check(), []);
    rig.run("seek 0; set player.z 114");
    let failures = rig.0.timeline().check();
    assert_eq!(
        Vec::from_iter(failures.iter().map(ToString::to_string)),
        ["frame 2: expected never player.z == 116, but at frame 1: player.z == 116"]
    );
}

#[test]
fn never_misses_no_update_of_a_long_recording() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build();
    pool.unwrap().install(|| {
        let mut rig = Rig::quiet_room();
        rig.run("step 4100; expect never delta(frame) != 1");
        // It is sought in parts, whose ends on two threads are among these.
        let seams = (6..=12).flat_map(|power| [1 << power, (1 << power) + 1]);
        for frame in seams.chain([1, 4100]) {
            let refusal = rig.refusal(&format!("expect never prev(frame) + 1 == {frame}"));
            assert!(
                refusal.contains(&format!("but at frame {frame}:")),
                "{refusal}"
            );
        }
    });
}
