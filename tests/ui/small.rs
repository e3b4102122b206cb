//! What must still fit in a window of 1280 by 720.

use eframe::egui::{Event, Key, Rect};
use egui_kittest::kittest::Queryable;

use crate::rig::Rig;

fn small_course() -> Rig {
    let mut rig = Rig::open("course");
    rig.0.set_size([1280.0, 720.0].into());
    rig.settle();
    rig
}

#[test]
fn the_update_panes_toolbar_has_one_row() {
    let mut rig = small_course();
    rig.console("step 120");
    let [first, last] = ["Unfold", "Everyone"].map(|name| rig.node(name).rect());
    assert!(first.y_range().contains(last.center().y));
}

#[test]
fn the_names_of_the_tracks_keep_apart_however_many_keys_are_used() {
    let mut rig = small_course();
    for key in [
        Key::W,
        Key::A,
        Key::S,
        Key::D,
        Key::Space,
        Key::E,
        Key::C,
        Key::Q,
    ] {
        rig.walk(key, 1);
        let names = rig.0.get_all_by_label_contains("Track of");
        let names: Vec<Rect> = names.map(|name| name.rect()).collect();
        assert!(names.len() >= 4);
        for pair in names.windows(2) {
            assert!(pair[1].center().y - pair[0].center().y > 10.0, "{key:?}");
        }
    }
}

#[test]
fn nothing_covers_the_button_that_stops_a_long_replay() {
    let mut rig = small_course();
    rig.press(Key::F12);
    rig.0.event(Event::Text("step 9000000".into()));
    rig.0.key_press(Key::Enter);
    rig.0.run_steps(3);
    for width in [1180.0, 1280.0, 1400.0] {
        rig.0.set_size([width, 720.0].into());
        rig.0.run_steps(2);
        let stop = rig.node("Stop here").rect();
        let switcher = rig.0.query_by_label("Scene");
        assert!(
            stop.right() <= switcher.map_or(width, |it| it.rect().left()),
            "{width}"
        );
    }
}
