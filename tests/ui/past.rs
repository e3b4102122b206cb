//! Changing the past with the timeline, the input roll, the edit list and branches.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};

use crate::rig::Rig;

/// The knight stands at z 110 until the last frame, which is the current one.
fn resting(frames: usize) -> Rig {
    let mut rig = Rig::quiet_room();
    rig.console(&format!("step {}", frames - 1));
    rig
}

/// The middle of a cell of the input roll, while frame 0 is at its top.
fn cell(rig: &Rig, column: &str, frame: usize) -> Pos2 {
    let top = rig.node(&format!("Column {column}")).rect().center_top();
    top + vec2(0.0, 18.0 * (frame as f32 + 0.5))
}

/// A frame in one of the timeline's lanes, while it shows frames 0 to 40.
fn spot(rig: &Rig, frame: usize, lane: usize) -> Pos2 {
    let rect = rig.node("Scrubber").rect();
    let x = rect.left() + 72.0 + (rect.width() - 84.0) * frame as f32 / 40.0;
    pos2(x, rect.top() + 28.0 + 17.0 * lane as f32)
}

fn edits(rig: &Rig) -> Vec<usize> {
    let ids = rig.session().recording().current.edit_ids().into_iter();
    ids.map(|(frame, _)| frame).collect()
}

#[test]
fn a_stroke_changes_the_present_as_it_goes_and_is_one_undo_step() {
    let mut rig = resting(8);
    rig.show("Inputs");
    rig.button(cell(&rig, "z_plus", 2), PointerButton::Primary, true);
    rig.0.hover_at(cell(&rig, "z_plus", 4));
    rig.0.run_steps(3);
    assert_eq!(rig.get("player.z"), 110 + 3 * 2);
    rig.button(cell(&rig, "z_plus", 4), PointerButton::Primary, false);

    rig.click_at(cell(&rig, "z_plus", 3), PointerButton::Primary);
    assert_eq!(rig.recorded_keys()[1..6], ["", "z_plus", "", "z_plus", ""]);
    rig.chord(Modifiers::COMMAND, Key::Z);
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!((rig.get("player.z"), rig.frame()), (110, 8));
}

#[test]
fn selected_frames_are_copied_pasted_inserted_and_deleted() {
    let mut rig = resting(4);
    rig.console("paint 1..2 jump");
    rig.show("Inputs");
    rig.drag(cell(&rig, "frame", 1), cell(&rig, "frame", 2));
    rig.click("Copy");
    rig.click("Insert");
    assert_eq!(rig.recorded_keys(), ["", "", "", "jump", "jump", ""]);

    rig.click_at(cell(&rig, "frame", 0), PointerButton::Primary);
    rig.0.event(Event::Paste("1..2 jump".into()));
    rig.settle();
    assert_eq!(
        rig.recorded_keys(),
        ["jump", "jump", "", "jump", "jump", ""]
    );
    rig.press(Key::Delete);
    assert_eq!(rig.recorded_keys(), ["", "jump", "jump", ""]);
}

/// Runs a pass, and returns what it put on the system's clipboard.
fn copied_text(rig: &mut Rig) -> String {
    rig.0.input_mut().events.push(Event::Copy);
    rig.0.step();
    match &rig.0.output().platform_output.commands[..] {
        [eframe::egui::OutputCommand::CopyText(text)] => text.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_paste_key_takes_what_the_clipboard_holds() {
    let mut rig = resting(4);
    rig.console("paint 1 jump");
    rig.show("Inputs");
    rig.drag(cell(&rig, "frame", 1), cell(&rig, "frame", 2));
    assert_eq!(copied_text(&mut rig), "1..1 jump\n2..2 none");
    rig.click_at(cell(&rig, "frame", 0), PointerButton::Primary);
    for text in [
        "a shopping list",
        "1..2",
        "0..1 jmup",
        "0..99999999999 jump",
        "0..0 fps=0",
    ] {
        rig.0.event(Event::Paste(text.into()));
        rig.settle();
        assert_eq!(rig.recorded_keys(), ["", "jump", "", ""], "{text}");
    }
    rig.0
        .event(Event::Paste("7..8 x_plus\n9..9 z_plus\n".into()));
    rig.settle();
    assert_eq!(rig.recorded_keys(), ["x_plus", "x_plus", "z_plus", ""]);
}

#[test]
fn the_key_that_pastes_before_asks_for_the_clipboard() {
    let mut rig = resting(2);
    rig.show("Inputs");
    rig.click_at(cell(&rig, "frame", 1), PointerButton::Primary);
    let chord = Event::Key {
        key: Key::V,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND | Modifiers::SHIFT,
    };
    rig.0.input_mut().events.push(chord.clone());
    rig.0.step();
    let mut asked = rig
        .0
        .output()
        .viewport_output
        .values()
        .flat_map(|it| &it.commands);
    assert!(asked.any(|it| *it == eframe::egui::ViewportCommand::RequestPaste));
    // eframe reads the clipboard only after it has painted the next frame.
    rig.0.step();
    rig.0
        .input_mut()
        .events
        .push(Event::Paste("0..0 jump".into()));
    rig.settle();
    assert_eq!(rig.recorded_keys(), ["", "jump", ""]);

    // An empty clipboard gives no answer, and the next plain paste is none.
    rig.0.input_mut().events.push(chord);
    rig.settle();
    assert!(rig.has("The clipboard holds no frames"));
    rig.0.event(Event::Paste("0..0 x_plus".into()));
    rig.settle();
    assert_eq!(rig.recorded_keys(), ["", "x_plus", ""]);
}

#[test]
fn an_axis_is_typed_into_a_cell_and_spread_by_a_drag() {
    let mut rig = Rig::open("earthsiege");
    rig.console("step 5");
    rig.click("Workspace Time travel");
    let axis = rig.session().game().axes[0].name;
    rig.click_at(cell(&rig, axis, 1), PointerButton::Primary);
    rig.enter(axis, "7");
    rig.press(Key::Escape);
    rig.drag(cell(&rig, axis, 1), cell(&rig, axis, 3));
    let values = rig
        .session()
        .recording()
        .current
        .inputs
        .iter()
        .map(|input| input.axes[0]);
    assert_eq!(values.collect::<Vec<_>>(), [0, 7, 7, 7, 0]);
}

#[test]
fn the_roll_follows_the_cursor_through_a_long_recording() {
    let mut rig = resting(600);
    rig.show("Inputs");
    rig.click_at(cell(&rig, "frame", 0), PointerButton::Primary);
    assert!((570..600).contains(&rig.frame()), "{}", rig.frame());
}

#[test]
fn an_edit_is_moved_in_the_timeline_or_the_list_and_removed() {
    let mut rig = resting(10);
    rig.console("set life 5");
    rig.console("step 30");
    rig.drag(spot(&rig, 10, 1), spot(&rig, 25, 1));
    assert_eq!((edits(&rig), rig.frame()), (vec![0, 25], 40));

    rig.show("Edits");
    rig.enter("Frame of set life 5", "31");
    rig.click("set life 5");
    assert_eq!(
        (edits(&rig), rig.frame(), rig.get("life")),
        (vec![0, 31], 31, 5)
    );
    rig.click("Remove set life 5");
    assert_eq!((edits(&rig), rig.get("life")), (vec![0], 99));
}

#[test]
fn a_field_is_frozen_from_its_menu() {
    let mut rig = Rig::quiet_room();
    rig.click("z");
    rig.click("Freeze at this value");
    rig.walk(Key::W, 3);
    assert_eq!(rig.get("player.z"), 110);
    rig.click("z");
    rig.click("Unfreeze from here on");
    assert_eq!(rig.get("player.z"), 112);
}

#[test]
fn play_loops_the_selected_frames_and_records_nothing() {
    let mut rig = resting(40);
    rig.0.event(Event::ModifiersChanged(Modifiers::SHIFT));
    rig.drag(spot(&rig, 10, 2), spot(&rig, 13, 2));
    rig.0.event(Event::ModifiersChanged(Modifiers::NONE));
    rig.press(Key::L);
    rig.0.key_press(Key::P);
    let mut frames = Vec::new();
    while frames.len() < 6 {
        rig.0.step();
        frames.push(rig.frame());
        frames.dedup();
    }
    assert_eq!(frames, [10, 11, 12, 13, 10, 11]);
    assert_eq!(rig.session().last_frame(), 40);
}

#[test]
fn the_timeline_zooms_to_the_pointer() {
    let mut rig = resting(400);
    let (middle, right) = (spot(&rig, 20, 2), spot(&rig, 40, 2));
    rig.0.hover_at(middle);
    rig.0.event(Event::Zoom(10.0));
    rig.settle();
    rig.click_at(right, PointerButton::Primary);
    assert_eq!(rig.frame(), 220);
    rig.click("Show all");
    rig.click_at(spot(&rig, 10, 2), PointerButton::Primary);
    assert_eq!(rig.frame(), 100);
}

#[test]
fn a_bookmark_is_made_renamed_and_visited() {
    let mut rig = resting(7);
    rig.press(Key::K);
    rig.press(Key::Home);
    rig.show("Branches");
    rig.click("More for mark 1");
    rig.click("Rename");
    rig.enter("New name", "the jump");
    rig.click("Go to the jump");
    assert_eq!(rig.frame(), 7);
}

#[test]
fn a_fork_has_the_other_branch_as_a_ghost_in_the_plot() {
    let mut rig = resting(6);
    rig.click("Plot");
    rig.enter("Field or expression to plot", "player.z * 10");
    rig.chord(Modifiers::COMMAND, Key::B);
    rig.walk(Key::W, 2);
    rig.console("paint 2..3 z_plus");
    rig.console("seek 5");
    rig.click("Plot");
    assert!(rig.has("1140") && rig.has("1100"));

    rig.show("Branches");
    rig.click("Go to main");
    assert!(rig.get("player.z") == 110 && rig.has("1140"));
    rig.click("More for branch");
    rig.click("Delete the branch");
    assert!(!rig.has("1140") && rig.session().recording().others.is_empty());
}

#[test]
fn a_click_in_a_plot_seeks() {
    let mut rig = resting(100);
    rig.click("Plot");
    rig.enter("Field or expression to plot", "frame");
    rig.click("Plot of frame");
    assert!((45..=55).contains(&rig.frame()), "{}", rig.frame());
}

#[test]
fn a_game_key_toggles_its_input_on_the_selected_frames() {
    let mut rig = resting(5);
    rig.console("paint 2 jump");
    rig.show("Inputs");
    rig.drag(cell(&rig, "frame", 1), cell(&rig, "frame", 3));
    rig.press(Key::Space);
    assert_eq!(rig.recorded_keys(), ["", "jump", "jump", "jump", ""]);
    rig.press(Key::Space);
    assert_eq!(rig.recorded_keys(), [""; 5]);
    rig.press(Key::R);
    rig.press(Key::Space);
    assert_eq!(rig.recorded_keys(), [""; 5]);
}

#[test]
fn a_pattern_is_painted_in_one_undo_step_and_copied_frames_are_repeated() {
    let mut rig = resting(7);
    rig.show("Inputs");
    rig.click("Pattern");
    rig.enter("of", "3");
    rig.drag(cell(&rig, "jump", 1), cell(&rig, "jump", 5));
    assert_eq!(rig.recorded_keys(), ["", "jump", "", "", "jump", "", ""]);
    rig.drag(cell(&rig, "frame", 0), cell(&rig, "frame", 1));
    rig.click("Copy");
    rig.drag(cell(&rig, "frame", 2), cell(&rig, "frame", 6));
    rig.click("Repeat");
    assert_eq!(
        rig.recorded_keys(),
        ["", "jump", "", "jump", "", "jump", ""]
    );
    (0..2).for_each(|_| rig.chord(Modifiers::COMMAND, Key::Z));
    assert_eq!(rig.recorded_keys(), [""; 7]);
}

#[test]
fn a_long_step_stops_at_the_end_of_a_replay() {
    let mut rig = resting(15);
    let frames = [Key::Comma, Key::Comma, Key::Period, Key::Period].map(|key| {
        rig.chord(Modifiers::COMMAND, key);
        rig.frame()
    });
    assert_eq!(frames, [5, 0, 10, 15]);
}

#[test]
fn a_line_waits_in_sight_for_a_long_replay_and_a_seek_overtakes_it() {
    let enter = |rig: &mut Rig, line: &str| {
        rig.0.event(Event::Text(line.into()));
        rig.0.key_press(Key::Enter);
        rig.0.run_steps(3);
    };
    let mut rig = Rig::quiet_room();
    rig.press(Key::F12);
    enter(&mut rig, "step 5000000");
    enter(&mut rig, "seek 4");
    assert_eq!(rig.frame(), 4);
    enter(&mut rig, "seek 4000000");
    enter(&mut rig, "get life");
    assert!(rig.has("waiting for frame 4000000: get life"));
}
