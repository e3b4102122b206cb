//! Moving and flipping the level's objects on a branch.

use eframe::egui::{Key, Modifiers, PointerButton, vec2};
use stridescope::engine::{LevelEdit, Sides};

use crate::answers::{UNITS_PER_METRE, under_a_lintel};
use crate::rig::Rig;

fn adjustments(rig: &Rig) -> Vec<LevelEdit> {
    rig.session()
        .recording()
        .current
        .level_edits()
        .cloned()
        .collect()
}

fn choose(rig: &mut Rig, name: &str) {
    rig.click("Level");
    rig.click("Objects");
    rig.enter("Filter objects", name);
    rig.click(&format!("Object {name}"));
}

#[test]
fn a_typed_offset_is_in_metres_and_replays_the_recording() {
    let (_folder, mut rig) = under_a_lintel();
    let stopped_at = rig.get("player.position.z");
    choose(&mut rig, "Lintel");
    assert!(rig.has("THIS BRANCH") && rig.has("THE IMPORT"));
    rig.enter("Offset along y", "high");
    assert!(rig.has("“high” is not a number") && adjustments(&rig).is_empty());
    rig.enter("Offset along y", "0,9");
    // The engine's y grows downward.
    assert_eq!(adjustments(&rig)[0].choice.offset, [0, -64, 0]);
    let further = (rig.get("player.position.z") - stopped_at).abs() as f64 / 256.0;
    assert!(rig.frame() == 30 && further > 2.0 * UNITS_PER_METRE);
    assert!(rig.session().recording().choices.objects.is_empty());

    rig.show("Edits");
    assert!(rig.has("Lintel moved by 0 0.9 0 m"));
    rig.click("Level");
    rig.click("Adjusted");
    assert!(rig.has("in Blender, move it by 0.9 along Z"));
    rig.click("Select Lintel");
    rig.click("Flip");
    assert_eq!(adjustments(&rig)[0].choice.sides, Some(Sides::Flipped));
    rig.click("Adjusted");
    rig.click("Reset Lintel");
    assert!(adjustments(&rig).is_empty() && rig.get("player.position.z") == stopped_at);
}

#[test]
fn an_arrow_drags_the_clicked_object_in_one_undo_step_and_its_body_does_not() {
    let (_folder, mut rig) = under_a_lintel();
    let spot = rig.viewport().center() + vec2(60.0, -110.0);
    rig.click_at(spot, PointerButton::Primary);
    assert!(rig.has("Lintel, face") && !rig.has("Drag the object along y"));
    let knob = |rig: &Rig| rig.node("Drag the object along x").rect().center();
    let from = knob(&rig);
    let to = from + (from - spot).normalized() * 40.0;
    rig.drag(from, to);
    let [x, y, z] = adjustments(&rig)[0].choice.offset;
    assert!(x != 0 && (y, z) == (0, 0));
    // The object has kept up with the pointer, and the camera has stayed.
    assert!(knob(&rig).distance(to) < 2.0);
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert!(adjustments(&rig).is_empty() && rig.session().last_frame() == 30);

    rig.drag(spot, spot + vec2(-30.0, 30.0));
    assert!(adjustments(&rig).is_empty());
}

#[test]
fn an_object_of_the_course_moves_in_the_engines_units() {
    let mut rig = Rig::open("course");
    choose(&mut rig, "slanting wall");
    assert!(!rig.has("THE IMPORT"));
    let field = rig.node("Offset along x").rect().center();
    rig.drag(field, field + vec2(60.0, 0.0));
    assert!(adjustments(&rig)[0].choice.offset[0] > 0);
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert!(adjustments(&rig).is_empty());

    rig.enter("Offset along z", "-40");
    assert_eq!(adjustments(&rig)[0].choice.offset, [0, 0, -40]);
    rig.enter("Filter objects", "moved");
    assert!(rig.has("Object slanting wall"));
    rig.click("Reset on this branch");
    assert!(adjustments(&rig).is_empty() && rig.has("No object matches"));
}
