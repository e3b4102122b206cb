//! The Explore pane, and what it shows in the viewport.

use eframe::egui::{PointerButton, vec2};

use crate::rig::Rig;

fn explored() -> Rig {
    let mut rig = Rig::open("course");
    rig.console("marker edge");
    rig.console("explore --updates 3000");
    rig.wait_for("of the walkable floor");
    rig
}

#[test]
fn a_finding_opens_on_one_branch_and_a_changed_level_asks_to_be_explored_again() {
    let mut rig = explored();
    for _ in 0..2 {
        rig.console("explore open 1");
        assert_eq!(rig.session().recording().current.name, "out_of_world");
        assert_eq!(rig.session().recording().others.len(), 1);
    }
    rig.click("Show all");
    assert!(rig.has("Finding 1") && rig.has("no ground under him"));
    rig.console("level move wall 0 -8 0");
    assert!(rig.has("The level has changed") && !rig.has("Finding 1"));
}

#[test]
fn a_way_to_a_spot_is_asked_for_in_the_viewport_and_stopping_keeps_it() {
    let mut rig = Rig::open("course");
    rig.press(eframe::egui::Key::Num1);
    rig.click_at(
        rig.viewport().center() + vec2(300.0, 60.0),
        PointerButton::Secondary,
    );
    rig.click("Find a way here");
    rig.wait_for("Shortening");
    rig.click("Stop");
    rig.wait_for("updates of search");
    let branch = &rig.session().recording().current;
    assert!(branch.name.starts_with("to ") && branch.expectations.len() == 1);
}
