//! Breakpoints, `until` and `why`.

use stridescope::console::Reply;
use stridescope::timeline::Command;
use stridescope::timeline::Progress;
use stridescope::unstable::start_line;

use crate::rig::Rig;

/// The frames that a line goes to, until it stays where it is.
fn stops(rig: &mut Rig, line: &str) -> Vec<usize> {
    let mut frames = Vec::new();
    let (start, end) = (0, rig.0.last_frame());
    while frames
        .last()
        .is_none_or(|frame| ![start, end].contains(frame))
    {
        frames.push(rig.run(line).0.frame());
    }
    frames
}

#[test]
fn a_condition_stops_where_it_becomes_true_in_either_direction() {
    let mut rig = Rig::quiet_room();
    rig.run("step 700; seek 0; break frame % 256 >= 1 && frame % 256 < 9");
    assert_eq!(stops(&mut rig, "continue"), [1, 257, 513, 700]);
    assert_eq!(stops(&mut rig, "continue back"), [513, 257, 1, 0]);
    assert_eq!(stops(rig.run("break off 1"), "continue"), [700]);
}

#[test]
fn a_change_an_event_and_a_stage_each_stop() {
    // The knight lands at frame 31, which costs him life.
    for trigger in ["change life", "event damage", "event COSTS 10"] {
        let mut rig = Rig::open("fairlight/fall");
        rig.run(&format!("break {trigger}; continue"));
        assert_eq!(rig.0.frame(), 31, "{trigger}");
    }
    let mut rig = Rig::open("fairlight/fall");
    rig.run("seek 4; break stage collide; continue");
    let stage = rig.0.stage().unwrap();
    assert_eq!(
        rig.0.explanation().report.stages[stage].stage.name,
        "collide"
    );
    assert_eq!(rig.0.frame(), 5);
}

#[test]
fn a_hazard_stops_whoever_raises_it() {
    let mut rig = Rig::open("earthsiege");
    // Its limits cross, for which the original has no rule.
    rig.run(
        "step 5; set actors[1].profile.reverse_limit 999; step 5; seek 0; break hazard; continue",
    );
    assert_eq!(rig.0.frame(), 6);
}

#[test]
fn a_bad_breakpoint_is_refused_at_its_column() {
    let refusal = Rig::quiet_room().refusal("break life == 1 && plyer.x < 3");
    assert!(refusal.starts_with("column 14: "), "{refusal}");
}

#[test]
fn until_records_its_way_there_or_nothing_at_all() {
    let mut rig = Rig::quiet_room();
    rig.run("hold z_plus; until player.z >= 120");
    assert_eq!((rig.0.frame(), rig.0.last_frame()), (5, 5));
    let refusal = rig.refusal("until --max 50 life == 3");
    assert!(refusal.contains("not reached in 50 updates"), "{refusal}");
}

#[test]
fn a_search_can_be_cancelled_half_way() {
    let mut rig = Rig::quiet_room();
    let Ok(Reply::Pending(pending)) = start_line(&mut rig.0, "until life == 3") else {
        panic!("`until` should not wait");
    };
    rig.0.catch_up(&Progress::for_steps(40));
    assert_eq!(rig.0.search_progress(), Some(40.0 / 100_000.0));
    pending.cancel(&mut rig.0);
    assert!(!rig.0.is_catching_up());
    assert_eq!(rig.0.last_frame(), 0);
}

#[test]
fn why_names_the_stage_the_edit_or_the_scene() {
    let mut rig = Rig::quiet_room();
    rig.run("set actors[11].timer 5; hold z_plus; step 3; release; step 300; set life 7; step 300");
    assert_eq!(
        rig.ask("why player.z"),
        "player.z last changed at frame 3, by stage `commit` of player\n  player.z: 114 -> 116\n  \
         earlier probe `axis tests`: floor [0] stops y"
    );
    assert_eq!(
        rig.ask("why life"),
        "life last changed at frame 303, by the edit `set life 7`\n  life: 99 -> 7"
    );
    assert!(
        rig.ask("why actors[11].timer")
            .contains("at frame 0, by the edit")
    );
    assert!(rig.ask("why player.height").contains("has not changed"));
    assert_eq!(rig.0.frame(), 603);
}

#[test]
fn why_gives_the_event_behind_a_field_that_is_no_actors() {
    let answer = Rig::open("fairlight/fall").run("seek 31").ask("why life");
    assert!(answer.contains("life: 99 -> 89"), "{answer}");
    assert!(
        answer.contains("event: a fall of 30 passes") && !answer.contains("probe"),
        "{answer}"
    );
}

#[test]
fn why_at_the_stage_cursor_ignores_later_stages() {
    let mut rig = Rig::quiet_room();
    rig.run("hold z_plus; step 3");
    rig.0.run(Command::ShowStage(Some(0))).unwrap();
    assert!(rig.ask("why player.z").contains("at frame 2"));
}
