//! Earthsiege's panes, and aiming its ray.

use eframe::egui::{Key, Modifiers, PointerButton, vec2};

use crate::rig::Rig;

const PANES: [&str; 5] = ["Move", "Damage", "Ray", "Field", "Gait"];

fn example(name: &str, frame: usize, pane: &str) -> Rig {
    let mut rig = Rig::open(&format!("earthsiege/{name}"));
    rig.console(&format!("seek {frame}"));
    rig.show(pane);
    rig
}

#[test]
fn the_keys_drive_a_herc_into_the_hill_and_the_response_can_be_stepped_back_through() {
    let mut rig = Rig::open("earthsiege");
    rig.walk(Key::W, 42);
    rig.show("Move");
    assert!(rig.has("(0, 8562, 0) at yaw 0.0° (0) is blocked by hill"));
    assert!(rig.has("(0, 7858, 0) at yaw 0.0° (0) is clear"));

    rig.click("second step");
    rig.press(Key::OpenBracket);
    assert!(rig.has("speed 150 becomes -125") && !rig.has("second placement"));
    rig.press(Key::OpenBracket);
    assert!(rig.has("first placement") && !rig.has("speed 150 becomes -125"));
}

#[test]
fn the_inspector_leads_with_the_body() {
    let rig = Rig::open("earthsiege");
    assert!(rig.has("player.position.y") && rig.has("player.speed"));
}

#[test]
fn the_introduction_leads_to_the_blast() {
    let mut rig = Rig::open("earthsiege");
    rig.click("Or see one explained: blast");
    assert!(rig.frame() == 23 && rig.has("late [6] is spared"));
}

#[test]
fn a_left_turn_raises_the_yaw() {
    let mut rig = Rig::open("earthsiege");
    rig.walk(Key::A, 12);
    assert!((1..16384).contains(&rig.get("player.yaw")));
}

#[test]
fn an_impact_is_worked_out_line_by_line() {
    let mut rig = example("ram", 42, "Damage");
    assert!(
        rig.has("speed 150 × weight 5200 / 1024, in 16 bits = 762")
            && rig.has("762 × 300 / 1024 = 223")
    );
    rig.press(Key::Comma);
    assert!(rig.has("No HERC walked into another"));
}

#[test]
fn a_blast_lists_its_victims_in_order_with_the_centre_that_each_saw() {
    let rig = example("blast", 23, "Damage");
    assert!(
        rig.has("5. early [4]  in reach") && rig.has("1220 from the centre at (-18000, 4780, 0)")
    );
    assert!(
        rig.has("7. late [6]  spared") && rig.has("from the centre at (-18000, 4780, -100000)")
    );
}

#[test]
fn the_gait_shows_the_cursor_and_the_transition_to_come() {
    let mut rig = example("hill", 2, "Gait");
    assert!(rig.has("23% of the way from stand 0 to stand 1"));
    assert!(rig.has("It will leave stand 1 for walk 7, which carries 500"));
    rig.console("seek 5");
    assert!(
        rig.has("from stand 1 to walk 7. The transition carries 500") && !rig.has("It will leave")
    );
}

#[test]
fn the_height_image_follows_the_player_and_its_cells_can_be_picked() {
    let mut rig = example("hill", 42, "Field");
    assert!(rig.has("14 × 14 cells of 512, top 3600"));
    let middle = rig.node("The field's heights").rect().center();
    rig.click_at(middle + vec2(4.0, -4.0), PointerButton::Primary);
    // The top of cell 7, 7.
    assert!(rig.has(&format!("hill, face {}", (7 * 14 + 7) * 5)));

    rig.click("Object shown");
    rig.click("tower (object 1)");
    assert!(rig.has("4 × 4 cells of 512, top 4080"));
}

#[test]
fn the_ray_pane_lists_the_samples_and_follows_its_numbers_at_once() {
    let mut rig = example("wall", 1, "Ray");
    assert!(rig.has("meets nothing") && rig.has("sample 0") && rig.has("never sampled"));
    rig.enter("Ray reach", "1025");
    assert!(rig.has("meets wall (object 4) at 512") && rig.has("(0, 312, 1000)"));
    rig.enter("Ray reach", "-1");
    assert!(rig.has("reach: ") && rig.get("actors[8].reach") == 1025);

    let yaw = rig.node("Ray yaw").rect().center();
    rig.drag(yaw, yaw - vec2(50.0, 0.0));
    assert!(rig.get("actors[8].yaw") > 60000);
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.get("actors[8].yaw"), 0);
}

#[test]
fn a_ray_is_added_and_aimed_from_the_viewport() {
    let mut rig = Rig::open("earthsiege");
    rig.console("remove 8");
    rig.show("Ray");
    rig.click("Add a ray");
    // From above, this is the ground between the player and the hill.
    rig.press(Key::Num2);
    let ahead = rig.viewport().center() - vec2(0.0, 200.0);
    let mut choose = |entry| {
        rig.click_at(ahead, PointerButton::Secondary);
        rig.click(entry);
        ["reach", "position.y"].map(|name| rig.get(&format!("actors[9].{name}")))
    };
    let [to_there, _] = choose("Test the line of sight to here");
    assert_eq!(choose("Aim the ray through here"), [to_there + 2048, 0]);
    let [_, start] = choose("Start the ray here");
    assert!((start + 343 - to_there).abs() <= 1, "{start}, {to_there}");
}

#[test]
fn every_pane_survives_an_empty_scene_odd_values_and_a_tiny_window() {
    let folder = tempfile::tempdir().unwrap();
    let empty = folder.path().join("empty.ron");
    std::fs::write(
        &empty,
        r#"(format: "scene", version: 1, engine: "earthsiege")"#,
    )
    .unwrap();
    let (mut bare, mut odd) = (
        Rig::open(empty.to_str().unwrap()),
        example("ram", 41, "Move"),
    );
    for edit in [
        "profile.radius 2147483647",
        "profile.motion_set 9",
        "animation.elapsed -32768",
    ] {
        odd.console(&format!("set player.{edit}"));
    }
    for (rig, first) in [(&mut bare, 0), (&mut odd, 41)] {
        for pane in PANES {
            rig.show(pane);
            rig.0.set_size(vec2(160.0, 100.0));
            rig.press(Key::Period);
            rig.0.set_size(vec2(1600.0, 900.0));
            rig.settle();
        }
        assert_eq!(rig.frame(), first + PANES.len());
    }
}

#[test]
fn a_recording_that_only_aims_the_ray_opens_on_it() {
    for (example, is_about_the_ray) in [("earthsiege/wall", true), ("earthsiege/ram", false)] {
        let rig = Rig::open(example);
        assert_eq!(rig.has("select its ball and drag"), is_about_the_ray);
    }
}
