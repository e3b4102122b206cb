//! Picking, moving and measuring, which need no pixels. The camera looks at the player, so he is
//! in the middle of the viewport.

use eframe::egui::{Key, Modifiers, PointerButton, Vec2, vec2};
use stridescope::engine::Marker;

use crate::rig::Rig;

/// On the player from above, clear of the dot where he touches the floor.
const BESIDE_HIS_CONTACT: Vec2 = vec2(-9.0, 9.0);

/// From above, +x is to the right and +z is up the screen, at about three points to a unit.
fn from_above() -> Rig {
    let mut rig = Rig::quiet_room();
    rig.press(Key::Num2);
    rig
}

#[test]
fn a_click_selects_what_is_under_it_through_the_ceiling() {
    let mut rig = from_above();
    rig.click_at(
        rig.viewport().center() + vec2(84.0, 0.0),
        PointerButton::Primary,
    );
    assert!(rig.has("table  ·  actors[11]") && rig.has("actors[11].top"));
}

#[test]
fn only_a_selected_actor_is_dragged_and_that_is_one_undo_step() {
    let mut rig = from_above();
    let (middle, place) = (rig.viewport().center(), |rig: &Rig| {
        (rig.get("player.x"), rig.get("player.z"))
    });
    rig.drag(middle, middle + vec2(60.0, 60.0));
    assert_eq!(place(&rig), (116, 110));

    rig.press(Key::Num2);
    rig.click_at(middle + BESIDE_HIS_CONTACT, PointerButton::Primary);
    // The view is about 200 units high.
    let twenty_units = rig.viewport().height() / 10.0;
    rig.drag(middle, middle + vec2(1.0, 2.0) * twenty_units);
    assert_eq!(place(&rig), (136, 70));
    assert_eq!(rig.session().recording().current.edits_at(1).len(), 2);
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!((rig.frame(), place(&rig)), (1, (116, 110)));
}

#[test]
fn the_knob_turns_an_actor() {
    let mut rig = from_above();
    let middle = rig.viewport().center();
    rig.click_at(middle + BESIDE_HIS_CONTACT, PointerButton::Primary);
    rig.drag(middle + vec2(41.0, 0.0), middle + vec2(0.0, -60.0));
    assert_eq!((rig.get("player.state"), rig.get("player.x")), (0x28, 116));
}

#[test]
fn place_here_stands_him_on_what_was_clicked() {
    let mut rig = from_above();
    rig.click_at(
        rig.viewport().center() + vec2(84.0, 0.0),
        PointerButton::Secondary,
    );
    rig.click("Place knight here");
    assert_eq!(
        rig.get("player.top"),
        rig.get("actors[11].top") + rig.get("player.height")
    );
}

#[test]
fn the_tape_measures_between_two_clicks() {
    let mut rig = from_above();
    rig.press(Key::M);
    for offset in [vec2(0.0, 120.0), vec2(84.0, 0.0)] {
        rig.click_at(rig.viewport().center() + offset, PointerButton::Primary);
    }
    assert!(rig.has("level, 14 up)"));
    rig.press(Key::Escape);
    assert!(!rig.has("level, 14 up)"));
}

#[test]
fn framing_brings_the_selection_to_the_middle() {
    let mut rig = from_above();
    rig.show("Actors");
    rig.enter("Filter actors", "troll");
    rig.click("troll");
    rig.show("Inspector");
    rig.press(Key::F);
    rig.press(Key::Escape);
    rig.click_at(rig.viewport().center(), PointerButton::Primary);
    assert!(rig.has("actors[18].top"));
}

#[test]
fn flying_borrows_the_game_keys() {
    let mut rig = Rig::quiet_room();
    let middle = rig.viewport().center();
    rig.button(middle, PointerButton::Secondary, true);
    rig.0.key_down(Key::D);
    rig.0.key_press(Key::Period);
    rig.0.run_steps(4);
    rig.0.key_up(Key::D);
    rig.button(middle, PointerButton::Secondary, false);
    rig.settle();
    assert_eq!(rig.recorded_keys(), ["", ""]);
    assert!(!rig.has("Orbit this point"));
}

#[test]
fn a_click_on_a_label_puts_the_player_at_that_marker() {
    let mut rig = Rig::open("course");
    rig.click("Close the card");
    let markers = rig.session().state().markers();
    let labelled = |marker: &&Marker| rig.has(&format!("Marker {}", marker.name));
    let marker = markers.iter().rfind(labelled).unwrap();
    let place =
        |rig: &Rig| ["x", "z"].map(|axis| rig.get(&format!("player.position.{axis}")) / 256);
    let wanted = [marker.position.x as i64, marker.position.z as i64];
    assert_ne!(place(&rig), wanted);
    let label = rig.node(&format!("Marker {}", marker.name)).rect();
    rig.click_at(label.center(), PointerButton::Primary);
    assert_eq!(place(&rig), wanted);
}
