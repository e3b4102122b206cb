//! What the viewport really draws. These need a graphics driver; Mesa's software one will do.

use eframe::egui::{Key, Vec2, vec2};
use egui_kittest::Harness;

use crate::meshes::{self, yard};
use crate::redguard::play;
use crate::rig::Rig;

fn drawn_room() -> Rig {
    let mut rig = Rig::build(Harness::builder().wgpu(), "fairlight", None);
    rig.click("Close the card");
    rig.press(Key::Num1);
    rig.show("Layers");
    rig
}

/// The colour this far from the middle of the viewport, where the player is.
fn color(rig: &mut Rig, offset: Vec2) -> [u8; 3] {
    rig.0.remove_cursor();
    rig.settle();
    let at = rig.viewport().center() + offset;
    let [red, green, blue, _] = rig
        .0
        .render()
        .unwrap()
        .get_pixel(at.x as u32, at.y as u32)
        .0;
    [red, green, blue]
}

fn is_player_blue([red, green, blue]: [u8; 3]) -> bool {
    blue > green && green > red.saturating_add(30)
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_the_ceiling_is_cut_away_and_the_floor_is_coloured_by_class() {
    let mut rig = drawn_room();
    rig.press(Key::Num2);
    let [red, green, blue] = color(&mut rig, vec2(0.0, 120.0));
    assert!(green > red && green > blue, "ground is green");

    rig.click("Cut away");
    let [red, green, blue] = color(&mut rig, vec2(0.0, 120.0));
    assert!(green < red && green < blue, "an underside is purple");
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_what_is_nearer_hides_him_unless_it_is_scenery() {
    let mut rig = drawn_room();
    rig.press(Key::Num2);
    let beside_his_arrow = vec2(-8.0, 8.0);
    assert!(is_player_blue(color(&mut rig, beside_his_arrow)));

    for line in ["set actors[11].x 112", "set actors[11].top 120"] {
        rig.console(line);
    }
    assert!(!is_player_blue(color(&mut rig, beside_his_arrow)));
    rig.console("set actors[11].weight 0");
    assert!(is_player_blue(color(&mut rig, beside_his_arrow)));
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_a_hit_is_drawn_until_its_layer_is_switched_off() {
    let mut rig = drawn_room();
    rig.walk(Key::D, 5);
    let hit_pixels = |rig: &mut Rig| {
        let (rect, image) = (rig.viewport().shrink(100.0), rig.0.render().unwrap());
        let inside = image
            .enumerate_pixels()
            .filter(|(x, y, _)| rect.contains([*x as f32, *y as f32].into()));
        inside
            .filter(|(.., pixel)| pixel[0] > 230 && pixel[1] < 140 && pixel[2] < 90)
            .count()
    };
    assert!(hit_pixels(&mut rig) > 100);
    rig.node("Probes").scroll_to_me();
    rig.settle();
    rig.click("Probes");
    assert_eq!(hit_pixels(&mut rig), 0);
}

fn drawn_course(lines: &str) -> Rig {
    let mut rig = Rig::build(Harness::builder().wgpu(), "course", None);
    play(&mut rig, lines);
    rig.show("Layers");
    rig
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_a_listed_model_is_tinted_while_its_layer_is_on() {
    let mut rig = drawn_course("hold forward; step 36");
    let on_the_wall = vec2(120.0, -30.0);
    let plain = color(&mut rig, on_the_wall);
    rig.click("Listed");
    let [_, green, blue] = color(&mut rig, on_the_wall);
    assert!(blue > plain[2] + 10 && green > plain[1], "{plain:?}");
    rig.click("Listed");
    assert_eq!(color(&mut rig, on_the_wall), plain);
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_lava_has_its_own_colour_unless_water_is_switched_off() {
    let mut rig = drawn_course("marker lava; step 1");
    rig.press(Key::Num2);
    let ahead = vec2(30.0, -220.0);
    let [red, green, _] = color(&mut rig, ahead);
    assert!(red > green + 50);
    rig.click("Water");
    let [red, green, _] = color(&mut rig, ahead);
    assert!(green > red, "as ground it is green");
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_each_layer_of_bounds_draws_something_until_it_is_switched_off() {
    let mut rig = drawn_course("hold forward; step 36");
    let picture = |rig: &mut Rig| {
        let (rect, image) = (rig.viewport(), rig.0.render().unwrap());
        let pixels = image.enumerate_pixels();
        let inside = pixels.filter(|(x, y, _)| rect.contains([*x as f32, *y as f32].into()));
        inside.map(|(.., pixel)| pixel.0).collect::<Vec<_>>()
    };
    rig.press(Key::Num4);
    let plain = picture(&mut rig);
    for layer in ["Radii", "Subobjects", "Cells"] {
        for is_on in [true, false] {
            rig.click(layer);
            rig.0.remove_cursor();
            rig.settle();
            let changed = picture(&mut rig)
                .iter()
                .zip(&plain)
                .filter(|(a, b)| a != b)
                .count();
            assert_eq!(changed > 100, is_on, "{layer}: {changed}");
        }
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_what_is_not_solid_is_faint_and_a_back_is_tinted_unless_a_front_lies_on_it() {
    let (_folder, mut rig) = meshes::open(Harness::builder().wgpu(), &yard());
    rig.click("Layers");
    rig.click("Shadows");
    // Wider than the stripes of a back.
    let patch = |rig: &mut Rig, offset: Vec2| -> Vec<[u8; 4]> {
        rig.0.remove_cursor();
        rig.settle();
        let (at, image) = (rig.viewport().center() + offset, rig.0.render().unwrap());
        let pixel = |step| image.get_pixel(at.x as u32 + step, at.y as u32).0;
        (0..12).map(pixel).collect()
    };
    let [trigger, lid] = [meshes::ON_THE_TRIGGER, meshes::ON_THE_LID];
    let [faint, back] = [trigger, lid].map(|place| patch(&mut rig, place));
    rig.click("Not solid");
    rig.click("Backs");
    let [floor, under_lid] = [trigger, lid].map(|place| patch(&mut rig, place));
    let [red, green, ..] = faint[0];
    assert!(
        red > floor[0][0] + 8 && green > red,
        "{faint:?} over {floor:?}"
    );
    assert!(
        back.iter()
            .zip(&under_lid)
            .all(|(a, b)| a[0] > b[0] + 20 && a[1] <= b[1])
    );
    assert!(
        back.iter()
            .any(|it| it[0] > back[0][0] + 8 || it[0] + 8 < back[0][0])
    );

    rig.click("Backs");
    rig.console("mesh Lid flipped");
    let front = patch(&mut rig, lid);
    rig.console("mesh Lid two-sided");
    assert_eq!(patch(&mut rig, lid), front);
    rig.click("Cut away");
    assert_eq!(patch(&mut rig, lid), front);

    rig.click("Level");
    rig.click("Objects");
    rig.click("Object Lid");
    assert!(
        patch(&mut rig, lid)[0][2] > front[0][2] + 15,
        "the chosen object is lit"
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_quitting_asks_before_it_drops_a_gif() {
    let folder = tempfile::tempdir().unwrap();
    let take = folder.path().join("take.ron");
    let mut rig = drawn_course(&format!("step 150; save {}", take.display()));
    rig.menu(&["File", "Save frames"]);
    rig.enter("Path", folder.path().join("a.gif").to_str().unwrap());
    rig.wait_for("Making the GIF");
    rig.chord(eframe::egui::Modifiers::COMMAND, Key::Q);
    assert!(rig.has("Quit now?") && rig.has("A GIF is still being made"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn pixel_the_picture_is_copied_and_saved_and_the_frames_become_a_gif() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = drawn_course("hold forward; step 4");
    rig.0.key_press(Key::F8);
    rig.wait_for("Copied the picture");
    for (entry, name, start) in [
        ("Save the picture", "a.png", &b"\x89PNG"[..]),
        ("Save frames", "a.gif", b"GIF89a"),
    ] {
        let file = folder.path().join(name);
        rig.menu(&["File", entry]);
        rig.enter("Path", file.to_str().unwrap());
        rig.wait_for(&format!("Saved {}", file.display()));
        assert!(std::fs::read(file).unwrap().starts_with(start));
    }
}
