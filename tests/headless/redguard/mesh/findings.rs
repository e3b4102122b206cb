//! What the import says about a mesh.

use glam::{Vec3, vec3};
use stridescope::engine::EventKind;

use super::{Desk, block, faces, floor, object, sheet};

fn warnings(text: String) -> String {
    Desk::new().open("a.obj", text).ask("warnings")
}

fn reversed(mut faces: Vec<Vec<Vec3>>) -> Vec<Vec<Vec3>> {
    faces.iter_mut().for_each(|face| face.reverse());
    faces
}

fn level_quad(from_z: f32, to_z: f32, y: f32) -> Vec<Vec<Vec3>> {
    block([-4.0, y - 1.0, from_z], [4.0, y, to_z])[1..2].to_vec()
}

#[test]
fn an_inverted_solid_is_named_until_it_is_flipped() {
    let crate_ = reversed(block([2.0, 0.0, 2.0], [5.0, 3.0, 5.0]));
    for faces in [&crate_[..], &crate_[1..]] {
        let desk = Desk::new();
        let mut rig = desk.open("a.obj", floor() + &object("Crate", faces));
        let warnings = rig.ask("warnings");
        assert!(
            warnings.starts_with("inverted solids") && warnings.contains(": Crate. Flip"),
            "{warnings}"
        );
        assert!(rig.ask("mesh Crate").ends_with("inside out"));
        assert_eq!(rig.run("mesh Crate flipped").ask("warnings"), "no warnings");
    }
}

#[test]
fn a_flawed_part_of_an_object_is_given_by_its_place() {
    let crate_ = reversed(block([2.0, 0.0, 2.0], [5.0, 3.0, 5.0]));
    let text = floor() + &object("Floor", &crate_);
    assert!(warnings(text).contains("the part of Floor near (3.5, 1.5, 3.5)"));
}

#[test]
fn rooms_ceilings_pits_and_bottomless_props_are_sound() {
    let room = reversed(block([-10.0, 0.0, -10.0], [10.0, 4.0, 10.0]));
    let mut pit = reversed(block([10.0, -3.0, -2.0], [14.0, 0.0, 2.0]));
    pit.remove(1);
    let prop = block([2.0, 0.0, 2.0], [5.0, 3.0, 5.0]);
    let thin = block([-4.0, 0.0, -3.2], [4.0, 3.0, -3.0]);
    for text in [
        object("Room", &room),
        floor() + &object("Walls", &room[1..]),
        floor() + &object("Ceiling", &reversed(level_quad(-4.0, 4.0, 3.0))),
        floor() + &object("Pit", &pit),
        // Each face is a piece of its own, as in a mesh whose corners do not meet.
        floor()
            + &thin
                .iter()
                .zip(0..)
                .map(|(face, number)| object(&format!("Part{number}"), std::slice::from_ref(face)))
                .collect::<String>(),
        floor()
            + &object("Ceiling", &reversed(level_quad(-4.0, 4.0, 3.0)))
            + &object("Landing", &block([4.0, 2.9, 0.0], [6.0, 3.0, 1.0])),
        floor() + &object("Prop", &prop[1..]),
        floor() + &object("Bridge", &block([-20.0, 3.0, 2.0], [20.0, 9.0, 5.0])),
    ] {
        assert_eq!(warnings(text.clone()), "no warnings", "{text}");
    }
}

#[test]
fn a_floor_that_faces_down_is_named() {
    let flipped = object("Flipped", &reversed(level_quad(-7.0, -3.0, 0.0)));
    let near = object("Near", &level_quad(-3.0, 3.0, 0.0));
    for text in [
        near.clone() + &flipped + &sheet("Pit", 9.0, -3.0),
        near + &flipped,
    ] {
        let warnings = warnings(text);
        assert!(
            warnings.starts_with("floors that face down")
                && warnings.ends_with(": Flipped. Flip them"),
            "{warnings}"
        );
    }
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", flipped);
    assert!(rig.ask("warnings").contains("no safe floor"));
    assert!(
        rig.run("mesh Flipped flipped; step 5")
            .0
            .state()
            .on_safe_ground()
    );
}

#[test]
fn a_free_standing_sheet_is_named_until_it_is_two_sided() {
    let upright = |z| {
        [(-4.0, 0.0), (4.0, 0.0), (4.0, 3.0), (-4.0, 3.0)]
            .map(|(x, y)| vec3(x, y, z))
            .to_vec()
    };
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", floor() + &object("Fence", &[upright(-3.0)]));
    assert!(rig.ask("warnings").ends_with("Fence. Make them two-sided"));
    assert_eq!(
        rig.run("mesh Fence two-sided").ask("warnings"),
        "no warnings"
    );
    // Nobody can get behind a wall at the floor's edge.
    assert_eq!(
        warnings(floor() + &object("Edge", &[upright(-10.0)])),
        "no warnings"
    );
}

#[test]
fn a_backdrop_is_left_out_by_name_and_a_wrong_scale_is_refused() {
    let moon = object("Moon", &block([3000.0, 900.0, 0.0], [3050.0, 950.0, 50.0]));
    for (backdrop, name) in [(sheet("Sea", 1024.0, -2.0), "Sea"), (moon, "Moon")] {
        let desk = Desk::new();
        let mut rig = desk.open("a.obj", floor() + &backdrop);
        assert!(rig.ask("warnings").contains(&format!("across: {name}. If")));
        assert_eq!(faces(&rig), faces(&Desk::new().open("a.obj", floor())));
        assert!(
            rig.refusal(&format!("mesh {name} solid"))
                .contains("the map is 922 m")
        );
    }
    let big = object(
        "Floor",
        &block([-1000.0, -9.0, -1000.0], [1000.0, 0.0, 1000.0]),
    );
    let crate_ = object("Crate", &block([0.0; 3], [100.0; 3]));
    assert!(
        Desk::new()
            .refusal("a.obj", big + &crate_)
            .contains("2000 m across")
    );
    let tile = |it: i32| {
        object(
            &format!("Tile{it}"),
            &block(
                [it as f32 * 100.0, -9.0, 0.0],
                [it as f32 * 100.0 + 100.0, 0.0, 100.0],
            ),
        )
    };
    let in_centimetres: String = (0..12).map(tile).collect();
    assert!(
        Desk::new()
            .refusal("a.obj", in_centimetres)
            .contains("1200 m across")
    );
}

#[test]
fn the_import_and_the_death_name_a_deadly_material() {
    let safe = object("Bank", &block([-9.0, -1.0, -2.0], [9.0, 0.0, 9.0]));
    let deadly = object("Path", &block([-9.0, -1.0, -9.0], [9.0, 0.0, -2.0]));
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", safe + "usemtl Cold_Lava_Rock\n" + &deadly);
    assert!(
        rig.ask("import").contains(
            "lava, which kills, by a word in the name of the material Cold_Lava_Rock: Path"
        )
    );
    rig.run("hold forward; until controller.death.dying");
    let expected = "Path is lava, by its material Cold_Lava_Rock";
    assert_eq!(
        rig.0.state().ending().unwrap(),
        format!("Killed by deadly ground: {expected}")
    );
    let explanation = rig.0.explanation();
    let mut events = explanation.report.events();
    assert!(events.any(|it| it.kind == EventKind::Damage && it.text.ends_with(expected)));
    assert_eq!(rig.run("mesh Path surface rock").0.state().ending(), None);
}

#[test]
fn heights_that_run_off_the_terrain_are_named() {
    let scene = |rows: usize| {
        let rows = "[0, -9, 0],".repeat(rows);
        format!(
            r#"(format: "scene", version: 1, engine: "redguard", worlds: [(markers: [(name: "s", at: (0, -64, 0))],
            terrain: (from: (-256, -256), to: (256, 256), features: [Heights(from: (-256, -256), rows: [{rows}])]))])"#
        )
    };
    let warnings = |rows| Desk::new().open("a.ron", scene(rows)).ask("warnings");
    assert_eq!(warnings(3), "no warnings");
    assert!(
        warnings(4).contains(
            "runs off the terrain: it has 3 by 4 heights, one to a vertex, and only 3 by 3"
        )
    );
    assert!(warnings(250).contains("runs off the map"));
}
