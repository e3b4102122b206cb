//! Breakpoints, "why", and comparing and exporting traces.

use std::fs;

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use tempfile::tempdir;

use crate::files::drop_file;
use crate::rig::Rig;

const CONDITION: &str = "Condition, such as frame > 100";
/// The place of the knight's `commit` among the stages of an update.
const COMMIT: usize = 2;

/// The knight walks from z 110 to z 116 in frames 2 to 4, then rests until frame 24.
fn walked() -> Rig {
    let mut rig = Rig::quiet_room();
    rig.walk(Key::W, 3);
    rig.console("step 20");
    rig
}

#[test]
fn a_breakpoint_stops_play_and_continue_in_both_directions() {
    let mut rig = walked();
    rig.show("Breakpoints");
    rig.enter(CONDITION, "player.z > > 3");
    assert!(rig.has("column 12"));
    rig.enter(CONDITION, "player.z == 114");
    for (start, key) in [
        (Key::End, Key::F4),
        (Key::Home, Key::F5),
        (Key::Home, Key::P),
    ] {
        rig.press(start);
        rig.press(key);
        assert!(rig.frame() == 3 && rig.has("Stopped at frame 3"), "{key:?}");
    }
    rig.click("Dismiss");
    rig.click("player.z == 114");
    rig.press(Key::Home);
    rig.press(Key::F5);
    assert_eq!(rig.frame(), 24);
}

#[test]
fn a_breakpoint_forgets_a_past_that_has_changed_since_it_stopped_play() {
    let mut rig = walked();
    for line in [
        "break life < 50",
        "seek 11",
        "set life 10",
        "branch fork sooner",
        "seek 10",
        "set life 10",
        "seek 0",
    ] {
        rig.console(line);
    }
    rig.press(Key::P);
    assert_eq!(rig.frame(), 10);
    rig.console("branch switch main");
    rig.press(Key::P);
    assert!(rig.frame() == 11 && rig.has("Stopped at frame 11"));
}

#[test]
fn a_long_search_is_given_up_in_the_bar_or_the_console() {
    for button in ["Give up", "Stop"] {
        let mut rig = Rig::quiet_room();
        rig.press(Key::F12);
        rig.0
            .event(Event::Text("until --max 9000000 life == 200".into()));
        rig.0.key_press(Key::Enter);
        rig.0.run_steps(4);
        rig.click(button);
        assert!(rig.has("cancelled") && rig.session().last_frame() == 1);
    }
}

#[test]
fn stopping_a_line_says_that_those_behind_it_were_dropped() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::F12);
    let lines = "until --max 9000000 life == 200\nstep\n";
    rig.0.event(Event::Paste(lines.into()));
    rig.0.run_steps(4);
    rig.click("Stop");
    assert!(rig.has("the rest was not run") && rig.session().last_frame() == 1);
}

#[test]
fn why_tells_what_wrote_a_value_and_goes_there() {
    let mut rig = walked();
    rig.click_at(rig.node("z").rect().center(), PointerButton::Secondary);
    rig.click("Why this value?");
    assert!(
        rig.has("Last changed at frame 4, by stage “commit” of player") && rig.has("114 → 116")
    );
    assert_eq!(rig.frame(), 24);
    rig.click("Go there");
    assert_eq!((rig.frame(), rig.session().stage()), (4, Some(COMMIT)));
    rig.click("And before that?");
    assert!(rig.has("112 → 114"));
}

#[test]
fn an_exported_trace_that_is_altered_and_dropped_leads_to_its_stage() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("port.csv");
    let mut rig = walked();
    rig.chord(Modifiers::COMMAND, Key::E);
    rig.enter("Fields: all of the player's", "player.z, life");
    rig.enter(
        "File to write: .csv, .tsv or .jsonl",
        &file.to_string_lossy(),
    );
    rig.wait_for("Wrote 25 rows");

    let trace = fs::read_to_string(&file).unwrap();
    fs::write(&file, trace.replace("\n3,114,99\n", "\n3,111,99\n")).unwrap();
    drop_file(&mut rig, &file);
    rig.wait_for("first differs at frame 3");
    rig.click("player.z  off by -3");
    assert_eq!((rig.frame(), rig.session().stage()), (3, Some(COMMIT)));
}

#[test]
fn a_log_in_other_units_is_drawn_and_shown_beside_what_the_stage_changed() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("port.csv");
    fs::write(&file, "frame,z\n2,56\n3,57.5\n4,60\n").unwrap();
    let mut rig = walked();
    drop_file(&mut rig, &file);
    rig.wait_for("is a field to compare");
    rig.click("Options");
    rig.enter("Columns, as theirs=ours", "z=player.z/2");
    rig.click("Compare");
    rig.wait_for("z  off by +0.50");
    assert!(rig.has("Their path is drawn") && rig.has("player.z  112 → 114"));
    rig.click("Options");
    rig.enter("Tolerance: none, 0.5 or path=0.5", "2");
    rig.click("Compare");
    rig.wait_for("a tolerance of 2");
}

#[test]
fn a_trace_that_drives_the_replay_becomes_a_branch() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("port.csv");
    fs::write(
        &file,
        "frame,first_pass,player.z,keys\n90,0,130,z_minus\n91,0,129,\n",
    )
    .unwrap();
    let mut rig = Rig::open("fairlight");
    drop_file(&mut rig, &file);
    rig.wait_for("first differs at frame 91");
    rig.click("player.z  off by +1");
    assert_eq!(
        (
            &*rig.session().recording().current.name,
            rig.get("player.z")
        ),
        ("trace", 128)
    );
}

#[test]
fn the_consoles_lines_are_finished_behind_another_tab() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::F12);
    let lines = "step 2\n".repeat(20) + "expect never life == 3\nexpect life == 3\n";
    rig.0.event(Event::Paste(lines));
    rig.0.run_steps(2);
    rig.node("Plot").click();
    rig.0.run_steps(3);
    assert!(rig.frame() < 20 && !rig.has("> step"));
    rig.0.run_steps(60);
    assert_eq!(rig.session().recording().current.expectations.len(), 1);
    assert!(rig.frame() == 41 && rig.has("In the console: frame 41: expected life == 3"));
}
