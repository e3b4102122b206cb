//! What a paused window tells with no touch of the camera, and the values that are tuned live.

use eframe::egui::{Key, PointerButton, vec2};

use crate::rig::Rig;

fn paused(example: &str, frame: usize) -> Rig {
    let mut rig = Rig::open(example);
    rig.0.set_size([1280.0, 720.0].into());
    rig.console(&format!("seek {frame}"));
    rig
}

fn is_in_the_picture(rig: &Rig, text: &str) -> bool {
    use egui_kittest::kittest::Queryable;
    rig.0
        .query_all_by_label_contains(text)
        .any(|it| rig.viewport().contains_rect(it.rect()))
}

#[test]
fn the_cause_and_the_deciding_probe_are_written_into_the_picture() {
    for (example, frame, words) in [
        (
            "course/wall",
            44,
            [
                "wall is in the way",
                "Decided by body spheres",
                "did not move",
            ],
        ),
        (
            "course/slide",
            68,
            ["slides down long slide", "Decided by support", "moved "],
        ),
        (
            "course/missed-grab",
            22,
            ["8 units too high", "Decided by ledge", "moved "],
        ),
        (
            "course/stairs",
            46,
            [
                "too high for a step",
                "Decided by body spheres",
                "wanted 20 units",
            ],
        ),
    ] {
        let mut rig = paused(example, frame);
        for text in words {
            assert!(is_in_the_picture(&rig, text), "{example}: {text}");
        }
        rig.console("seek 2");
        assert!(
            !rig.has("Decided by") && rig.has("Nothing stopped"),
            "{example}"
        );
    }
}

#[test]
fn routine_probes_are_folded_until_their_stage_is_clicked() {
    let mut rig = paused("course/wall", 44);
    assert!(rig.has("meets wall, face 2") && !rig.has("support segment"));
    rig.node("support").scroll_to_me();
    rig.settle();
    rig.click("support");
    assert!(rig.has("support segment"));
}

#[test]
fn a_new_level_is_shown_whole_until_he_moves_and_again_on_a_key() {
    let mut rig = Rig::open("course");
    let is_whole = |rig: &Rig| {
        ["Marker slopes", "Marker lava"]
            .iter()
            .all(|it| rig.has(it))
    };
    assert!(is_whole(&rig));
    rig.press(Key::Period);
    assert!(!is_whole(&rig));
    rig.press(Key::H);
    assert!(is_whole(&rig));
}

#[test]
fn the_camera_stays_on_his_side_of_a_wall() {
    let mut rig = paused("course/wall", 44);
    for line in ["release", "set player.heading 1024", "step 8"] {
        rig.console(line);
    }
    rig.press(Key::Num1);
    // From behind the wall its far face would fill this part of the picture.
    rig.click_at(
        rig.viewport().center() + vec2(300.0, 0.0),
        PointerButton::Primary,
    );
    assert!(rig.has("terrain, face"));
}

#[test]
fn a_view_without_perspective_has_a_scale_and_the_pointer_names_what_it_rests_on() {
    let mut rig = paused("fairlight/stool", 1);
    assert!(!rig.has("Scale: "));
    rig.press(Key::Num2);
    assert!(rig.has("Scale: 50 units"));
    rig.0.hover_at(rig.viewport().center() + vec2(0.0, 90.0));
    rig.wait_for("floor  actors[0]");
}

#[test]
fn a_slider_tunes_the_run_in_one_undo_step_and_the_speed_is_shown_and_plotted() {
    let mut rig = Rig::open("course");
    let slider = rig.node("run speed slider").rect();
    rig.drag(slider.center(), slider.center() + vec2(10.0, 0.0));
    let tuned = rig.get("player.attr_forward_speed");
    assert!(tuned > 50);
    rig.chord(eframe::egui::Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.get("player.attr_forward_speed"), 20);
    rig.walk(Key::W, 6);
    // 20 units in each of 12 updates a second.
    assert!(is_in_the_picture(&rig, "240") && is_in_the_picture(&rig, "0.50 s"));
    rig.click("climb");
    assert!(rig.has("Plot of climb_rate"));
}
