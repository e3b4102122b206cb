//! Modes, undo and the stage cursor, in Fairlight's room 2. The knight walks 2 units a pass.

use stridescope::engine::Edit;
use stridescope::engine::field::{Path, Value};
use stridescope::timeline::{Command, Mode};

use crate::rig::Rig;

/// Ten passes along -x from 116, the first of which moves nothing.
fn walked() -> Rig {
    let mut rig = Rig::open("fairlight");
    rig.run("set player.z 70; set frozen 1; hold x_minus; step 10; release");
    rig
}

#[test]
fn replay_uses_the_recorded_keys_and_ends_in_record() {
    let mut rig = walked();
    rig.run("back 4").has("player", &[("x", 106)]);
    assert_eq!(rig.0.mode(), Mode::Replay);
    rig.run("step 6").has("player", &[("x", 98)]);
    assert_eq!((rig.0.mode(), rig.0.last_frame()), (Mode::Record, 12));
}

#[test]
fn recording_over_the_past_keeps_later_frames_and_is_one_undo_step() {
    let mut rig = walked();
    rig.run("seek 3; hold x_plus; step; step; seek 10");
    rig.has("player", &[("x", 98 + 2 * 4)]);
    rig.run("undo; seek 10").has("player", &[("x", 98)]);
    rig.run("redo; seek 10").has("player", &[("x", 106)]);
}

#[test]
fn an_edit_holds_from_its_frame_and_leaves_the_mode() {
    let mut rig = walked();
    rig.run("seek 5; set player.x 80");
    assert_eq!(rig.0.mode(), Mode::Replay);
    rig.run("seek 4").has("player", &[("x", 110)]);
    rig.run("seek 10").has("player", &[("x", 70)]);
    rig.run("undo").has("player", &[("x", 98)]);
}

#[test]
fn a_drag_during_play_is_one_undo_step() {
    let mut rig = walked();
    for life in [70, 60, 50] {
        let edit = Edit::Set("life".into(), Value::Int(life));
        rig.0.run(Command::Drag(edit)).unwrap();
        rig.run("step");
    }
    rig.0.run(Command::EndDrag).unwrap();
    rig.has("", &[("life", 50)]);
    rig.run("undo").has("", &[("life", 99), ("frame", 13)]);
}

#[test]
fn setting_from_the_start_replaces_earlier_edits_of_that_field() {
    let mut rig = walked();
    rig.run("set life 50");
    let life = Path::parse("life", rig.0.state()).unwrap();
    let command = Command::SetFromStart(life, Value::Int(20));
    rig.0.run(command).unwrap();
    rig.has("", &[("life", 20)]);
    rig.run("undo").has("", &[("life", 50)]);
    rig.run("seek 0").has("", &[("life", 99)]);
}

#[test]
fn the_stage_cursor_looks_inside_an_update() {
    let mut rig = walked();
    rig.run("hold x_minus; stage 2");
    assert_eq!(
        [rig.ask("peek player.x"), rig.ask("get player.x")],
        ["98", "96"]
    );
    assert_eq!(rig.run("stage").ask("peek player.x"), "96");
    rig.run("set player.x 80").has("player", &[("x", 78)]);
    assert_eq!(rig.0.recording().current.edits_at(10).len(), 1);
}

#[test]
fn reset_can_be_undone() {
    let mut rig = walked();
    let hash = rig.ask("hash");
    assert_eq!(
        rig.run("restart").ask("hash"),
        Rig::open("fairlight").ask("hash")
    );
    // A second restart has nothing to clear, and is no undo step.
    assert_eq!(rig.run("restart; undo").ask("hash"), hash);
}

#[test]
fn an_expectation_is_kept_at_its_frame_and_notices_a_changed_past() {
    let mut rig = walked();
    rig.run("expect player.x == 98; seek 2; expect actors[13].x == 130");
    assert_eq!(rig.0.timeline().check(), []);
    rig.run("set player.x 100; remove 13");
    let failures = rig.0.timeline().check();
    assert!(failures[0].to_string().ends_with("has been removed"));
    assert_eq!(
        failures[1].to_string(),
        "frame 10: expected player.x == 98, but player.x is 84"
    );
}

#[test]
fn a_bad_line_says_why_and_changes_nothing() {
    let mut rig = walked();
    for (line, message) in [
        ("stpe", "did you mean `step`?"),
        ("step -1", "out of range"),
        ("step 1.5", "not a whole number"),
        ("step 1 2", "unexpected `2`"),
        ("step 10000000", "at most 10000000 updates"),
        ("back 11", "frame -1 is out of range"),
        ("seek 11", "frames 0 to 10"),
        ("hold jump fly", "no key `fly`"),
        ("axis throttle 1", "no axis `throttle`"),
        ("timing fps 0", "out of range (1 to 1000)"),
        ("get player.tpo", "did you mean `top`?"),
        ("get actors[99].x", "has no [99] (0 to 25)"),
        ("set player.x 256", "out of range (0 to 255)"),
        ("set player 1", "group of fields"),
        ("set player.x", "VALUE is missing"),
        ("set frame 3", "use `seek`"),
        ("spawn 99", "there is no actors[99]"),
        ("remove player", "every room has its knight"),
        ("probes --xml", "unexpected `--xml`"),
        ("expect life == 1", "but life is 99"),
        ("expect life ==", "column 8"),
        ("redo", "nothing to redo"),
        ("open fairlight", "unsaved changes"),
        ("open! nowhere.ron", "no such file"),
    ] {
        let refusal = rig.refusal(line);
        assert!(refusal.contains(message), "`{line}`: {refusal}");
    }
}

#[test]
fn a_console_line_leaves_the_state_of_the_frame_it_leads_to() {
    let mut rig = Rig::quiet_room();
    let z = Path::parse("player.z", rig.0.state()).unwrap();
    for (line, expected) in [
        ("hold z_plus", 110),
        ("step 3", 116),
        ("back", 114),
        ("set player.z 130", 130),
        ("undo", 114),
    ] {
        stridescope::console::execute(&mut rig.0, line).unwrap();
        assert_eq!(z.get(rig.0.state()), Some(Value::Int(expected)), "{line}");
    }
}
