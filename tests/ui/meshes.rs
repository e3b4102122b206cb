//! What the import of a mesh decided, and overruling it in the Level pane.

use std::fmt::Write;
use std::fs;

use eframe::egui::{Key, Modifiers, PointerButton, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};
use stridescope::engine::{MeshObject, MeshReport, Sides, Solids, StartRule};
use stridescope::unstable::App;
use tempfile::TempDir;

use crate::rig::Rig;

/// From the middle of the top view of [`yard`].
pub const ON_THE_TRIGGER: Vec2 = vec2(200.0, 30.0);
pub const ON_THE_LID: Vec2 = vec2(-200.0, 30.0);

/// A level rectangle between two values of x, which faces up if they rise.
fn sheet(name: &str, material: &str, [from, to]: [f32; 2], y: f32) -> String {
    let corners = format!("v {from} {y} 9\nv {to} {y} 9\nv {to} {y} -9\nv {from} {y} -9");
    format!("o {name}\nusemtl {material}\n{corners}\nf -4 -3 -2 -1\n")
}

/// A floor, with a trigger over one side and a sheet that faces down over the other.
pub fn yard() -> String {
    sheet("Floor", "stone", [-20.0, 20.0], 0.0)
        + &sheet("Alarm", "trigger", [1.0, 15.0], 0.3)
        + &sheet("Lid", "stone", [-1.0, -15.0], 0.3)
}

/// Opens a mesh, seen from above.
pub fn open(builder: HarnessBuilder<App>, mesh: &str) -> (TempDir, Rig) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.obj");
    fs::write(&path, mesh).unwrap();
    let mut rig = Rig::build(builder, path.to_str().unwrap(), None);
    rig.click("Close the card");
    rig.press(Key::Num2);
    (folder, rig)
}

fn report(rig: &Rig) -> &MeshReport {
    rig.session().state().contents().mesh.as_ref().unwrap()
}

fn object<'a>(rig: &'a Rig, name: &str) -> &'a MeshObject {
    report(rig)
        .objects
        .iter()
        .find(|it| it.name == name)
        .unwrap()
}

/// Clicks a control, and waits for the level that it asks for.
fn adjust(rig: &mut Rig, label: &str) {
    rig.node(label).scroll_to_me();
    rig.settle();
    rig.node(label).click();
    rig.wait_for("Reloaded");
    rig.click("Dismiss");
}

fn click_in_viewport(rig: &mut Rig, offset: Vec2) {
    rig.click_at(rig.viewport().center() + offset, PointerButton::Primary);
}

#[test]
fn the_pane_gives_the_decisions_and_changes_the_rules() {
    let (_folder, mut rig) = open(Harness::builder(), &yard());
    assert!(rig.has("Not solid, as a trigger, skip or hint brush: Alarm"));
    rig.click("Rules");
    adjust(&mut rig, "Everything");
    assert_eq!(report(&rig).solids, Solids::Everything);
    assert!(object(&rig, "Alarm").solidity.collides());
    adjust(&mut rig, "Origin");
    assert_eq!(report(&rig).start, StartRule::Origin);
}

#[test]
fn the_start_stays_until_it_is_found_afresh() {
    let (folder, mut rig) = open(Harness::builder(), &sheet("Floor", "a", [-9.0, 9.0], 0.0));
    // Until something is recorded, every reload finds the start afresh.
    rig.press(Key::Period);
    let before = rig.get("player.position.x");
    fs::write(
        folder.path().join("level.obj"),
        sheet("Floor", "a", [20.0, 40.0], 0.0),
    )
    .unwrap();
    rig.wait_for("Reloaded");
    rig.click("Dismiss");
    assert_eq!(rig.get("player.position.x"), before);
    rig.click("Rules");
    adjust(&mut rig, "Find the start afresh");
    // He is 128 units to 1.8 m.
    let metres = (rig.get("player.position.x") - before).abs() as f32 / 256.0 * 1.8 / 128.0;
    assert!((20.0..40.0).contains(&metres), "{metres}");
}

#[test]
fn an_object_is_changed_reset_and_undone_in_a_small_window() {
    let (_folder, mut rig) = open(Harness::builder(), &yard());
    rig.0.set_size([1280.0, 720.0].into());
    rig.settle();
    rig.click("Objects");
    rig.click("Object Lid");
    adjust(&mut rig, "Two-sided");
    assert_eq!(object(&rig, "Lid").sides, Sides::Both);
    adjust(&mut rig, "Flipped");
    rig.click("Surface of the object");
    adjust(&mut rig, "lava");
    assert_eq!(
        object(&rig, "Lid").summary(),
        "1 face, solid, flipped, lava"
    );
    adjust(&mut rig, "Solid");
    assert!(rig.has("not solid, by your choice"));
    adjust(&mut rig, "Reset the object");
    assert!(rig.session().recording().choices.objects.is_empty());
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert!(rig.has("not solid, by your choice"));
}

#[test]
fn a_click_on_a_faint_face_or_a_back_leads_to_its_object_and_the_next_goes_deeper() {
    let (_folder, mut rig) = open(Harness::builder(), &yard());
    click_in_viewport(&mut rig, ON_THE_LID);
    assert!(rig.has("Lid, face") && rig.has("You see its back") && rig.has("Two-sided"));
    click_in_viewport(&mut rig, ON_THE_LID);
    assert!(rig.has("Floor, face"));

    rig.click("Layers");
    click_in_viewport(&mut rig, ON_THE_TRIGGER);
    assert!(rig.has("Alarm, not solid") && !rig.has("Two-sided"));
    rig.click("Change this object…");
    adjust(&mut rig, "Solid");
    assert!(object(&rig, "Alarm").solidity.collides());
    assert!(rig.has("Two-sided") && !rig.has("Change this object…"));
    rig.press(Key::Escape);
    assert!(!rig.has("Two-sided"));
}

#[test]
fn a_long_list_lays_out_only_what_is_in_sight_and_follows_the_choice() {
    let mut mesh = String::new();
    for number in 0..2000 {
        let name = format!("Guide{number}-noimp");
        write!(mesh, "{}", sheet(&name, "stone", [18.0, 19.0], -1.0)).unwrap();
    }
    let (_folder, mut rig) = open(Harness::builder(), &(mesh + &yard()));
    let rows = |rig: &Rig| rig.0.query_all_by_label_contains("Object ").count();
    rig.click("Objects");
    assert!(rig.has("Object Guide0-") && rows(&rig) < 30);
    click_in_viewport(&mut rig, ON_THE_LID);
    assert!(rig.has("Object Lid") && !rig.has("Object Guide0-"));
    rig.enter("Filter objects", "GUIDE1234");
    assert!(rig.has("Object Guide1234-") && rows(&rig) == 1);
    rig.enter("Filter objects", "trigger");
    assert!(rig.has("Object Alarm") && rows(&rig) == 1);
}

#[test]
fn a_markers_button_says_what_is_there() {
    let mesh = sheet("Near", "a", [-9.0, 9.0], 0.0) + &sheet("Far", "a", [20.0, 30.0], 0.0);
    let (_folder, mut rig) = open(Harness::builder(), &mesh);
    let about = rig.session().state().markers()[1].about[1..].to_owned();
    let mentions = |rig: &Rig| rig.0.query_all_by_label_contains(&about).count();
    let before = mentions(&rig);
    rig.0
        .get_by_label_contains("Go to marker floor-2")
        .scroll_to_me();
    rig.settle();
    rig.0.get_by_label_contains("Go to marker floor-2").hover();
    rig.0.run_steps(60);
    assert_eq!(mentions(&rig), before + 1);
}

#[test]
fn a_long_cause_of_death_fits_the_viewport() {
    let material = "Lava_Rock_Floor_With_A_Name_That_An_Exporter_Made_Very_Long_Indeed.001";
    let mesh = sheet("Floor", material, [-9.0, 9.0], 0.0) + &sheet("Spawn", "a", [-1.0, 1.0], 0.0);
    let (_folder, mut rig) = open(Harness::builder(), &mesh);
    rig.0.set_size([1280.0, 720.0].into());
    rig.console("step 60");
    let banner = rig
        .0
        .get_all_by_label_contains(material)
        .map(|it| it.rect());
    let banner: Vec<_> = banner.filter(|it| it.intersects(rig.viewport())).collect();
    assert!(!banner.is_empty() && rig.has("Killed by deadly ground"));
    assert!(banner.iter().all(|it| rig.viewport().contains_rect(*it)));
}
