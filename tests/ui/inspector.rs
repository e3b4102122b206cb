//! Reading and editing fields.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::rig::Rig;

#[test]
fn a_typed_value_is_one_edit() {
    let mut rig = Rig::open("fairlight");
    rig.enter("player.top", "0x60");
    assert_eq!(rig.get("player.top"), 96);
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.get("player.top"), 78);
    assert!(!rig.session().can_undo());
}

#[test]
fn a_value_that_does_not_fit_is_refused_with_the_reason() {
    let mut rig = Rig::open("fairlight");
    for (text, reason) in [
        ("300", "300 is out of range (0 to 255)"),
        ("high", "“high” is not a number"),
    ] {
        rig.enter("player.top", text);
        assert!(rig.has(&format!("player.top: {reason}")));
    }
    assert!(!rig.session().is_modified());
}

#[test]
fn leaving_a_field_untouched_or_by_escape_writes_nothing() {
    let mut rig = Rig::quiet_room();
    rig.walk(Key::W, 3);
    rig.click("player.z");
    rig.click("Previous update");
    rig.click("player.z");
    rig.0.event(Event::Text("50".into()));
    rig.press(Key::Escape);
    assert_eq!(rig.get("player.z"), 114);
    assert_eq!(rig.session().recording().current.edits.len(), 1);
}

#[test]
fn a_drag_during_play_applies_at_once_and_is_one_undo_step() {
    let mut rig = Rig::quiet_room();
    let start = rig.node("player.size_x").rect().center();
    rig.0.key_press(Key::P);
    rig.button(start, PointerButton::Primary, true);
    for step in 1..=3 {
        rig.0.hover_at(start + vec2(8.0 * step as f32, 0.0));
        rig.0.run_steps(8);
    }
    assert_eq!(rig.get("player.size_x"), 14);
    rig.0.key_press(Key::P);
    rig.button(start + vec2(24.0, 0.0), PointerButton::Primary, false);
    rig.settle();

    rig.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.get("player.size_x"), 8);
}

#[test]
fn dragging_a_value_found_by_search_gives_the_keyboard_back() {
    let mut rig = Rig::open("fairlight");
    rig.click("Search fields");
    rig.0.event(Event::Text("size_x".into()));
    rig.settle();
    let start = rig.node("player.size_x").rect().center();
    rig.drag(start, start + vec2(40.0, 0.0));
    rig.press(Key::Period);
    assert_eq!((rig.frame(), rig.get("player.size_x")), (1, 18));
}

#[test]
fn bits_are_toggled_by_name() {
    let mut rig = Rig::open("fairlight");
    rig.click("player.kind names");
    rig.click_containing("0x80 fighter");
    assert_eq!(rig.get("player.kind"), 0x40);
}

#[test]
fn a_pin_outlasts_the_search_that_found_it() {
    let mut rig = Rig::open("fairlight");
    rig.enter("Search fields", "fall_c");
    assert!(!rig.has("player.top"));
    let name = rig.0.get_by_value("fall_count");
    name.click_secondary();
    rig.settle();
    rig.click("Pin to the top");
    rig.enter("Search fields", "top");
    assert!(rig.has("fall_count") && rig.has("player.top"));
}

#[test]
fn an_edit_can_be_moved_to_frame_0_or_reset() {
    let mut rig = Rig::quiet_room();
    rig.enter("player.height", "20");
    rig.click("From frame 0");
    assert!(!rig.has("From frame 0"));
    rig.press(Key::Home);
    assert_eq!(rig.get("player.height"), 20);

    rig.click("height");
    rig.click("Reset to the scene's value");
    assert_eq!(rig.get("player.height"), 28);
}

#[test]
fn an_edit_inside_an_update_goes_before_it_and_says_so() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::CloseBracket);
    assert!(rig.has("edits are recorded at frame 1"));
    rig.enter("player.top", "100");
    assert_eq!(rig.session().recording().current.edits_at(1).len(), 1);
    assert_eq!((rig.frame(), rig.get("player.top")), (2, 98));
}
