//! Where the player starts, and that he goes on starting there.

use glam::{Vec3, vec3};

use super::{Desk, METRE, block, floor, in_engine, object, sheet, travelled, wall};
use crate::rig::Rig;

fn slab(name: &str, from: f32, side: f32, y: f32) -> String {
    object(
        name,
        &block([from, y - 0.5, from], [from + side, y, from + side]),
    )
}

/// A closed room, whose faces point inward.
fn room(name: &str, min: [f32; 3], max: [f32; 3]) -> String {
    let mut faces = block(min, max);
    faces.iter_mut().for_each(|face| face.reverse());
    object(name, &faces)
}

/// His feet, in the mesh's coordinates.
fn feet(rig: &mut Rig) -> Vec3 {
    let place =
        ["x", "y", "z"].map(|axis| rig.get(&format!("player.position.{axis}")) as f32 / 256.0);
    (Vec3::from(place) + vec3(0.0, 64.0, 0.0) - in_engine(Vec3::ZERO)) / vec3(METRE, -METRE, -METRE)
}

#[test]
fn he_starts_where_he_can_walk_farthest() {
    let island = slab("Island", 5.0, 20.0, 0.0);
    let on_island = vec3(15.0, 0.0, 15.0);
    let bars: String = (0..42)
        .map(|it| it as f32 * 0.4 - 8.0)
        .map(|x| object("Bars", &block([x, 0.0, 2.0], [x + 0.05, 3.0, 2.05])))
        .collect();
    let stairs: String = (1..=5)
        .map(|it| (it as f32 * 0.5 + 9.5, it as f32 * 0.3))
        .map(|(x, y)| object("Stairs", &block([x, -1.0, -1.0], [x + 0.5, y, 1.0])))
        .collect();
    let upper = object("Upper", &block([12.5, 1.0, -10.0], [32.5, 1.5, 10.0]));
    for (case, text, expected, tolerance) in [
        (
            "a named plane",
            island.clone() + &sheet("Kill_Plane", 80.0, -2.0),
            on_island,
            0.5,
        ),
        (
            "a plane far below",
            island.clone() + &sheet("Plane.004", 400.0, -30.0),
            on_island,
            0.5,
        ),
        (
            "two planes",
            island.clone() + &sheet("Sea", 90.0, -6.0) + &slab("Box", -200.0, 400.0, -40.0),
            on_island,
            0.5,
        ),
        (
            "lava",
            island.clone() + "usemtl lava\n" + &sheet("Lake", 80.0, -0.6),
            on_island,
            0.5,
        ),
        (
            "ground under a cloud",
            sheet("Ground", 40.0, 0.0) + &slab("Cloud", 5.0, 2.0, 30.0),
            Vec3::ZERO,
            0.01,
        ),
        (
            "a sealed cell at the origin",
            island.clone() + &room("Cell", [-4.0, -2.0, -4.0], [4.0, 1.0, 4.0]),
            on_island,
            0.5,
        ),
        (
            "a roof",
            slab("Floor", 5.0, 20.0, 0.0) + &slab("Roof", 4.0, 22.0, 4.0),
            on_island,
            0.5,
        ),
        (
            "the inside of a block",
            floor() + &object("Block", &block([-9.0, -0.5, -9.0], [9.0, 4.0, 9.0])),
            vec3(0.0, 4.0, 0.0),
            0.01,
        ),
        (
            "bars",
            object("Floor", &block([-8.0, -1.0, -1.0], [8.0, 0.0, 12.0])) + &bars,
            vec3(0.0, 0.0, 7.0),
            0.6,
        ),
        (
            "a sky box",
            island.clone() + &room("Cube", [-200.0; 3], [200.0; 3]),
            on_island,
            0.5,
        ),
        (
            "a plane in a sky",
            island.clone() + &sheet("Plane", 90.0, -30.0) + &room("Cube", [-200.0; 3], [200.0; 3]),
            on_island,
            0.5,
        ),
        (
            "a sky brush",
            island.clone() + "usemtl e1/sky1\n" + &slab("Lid", -40.0, 90.0, 20.0),
            on_island,
            0.5,
        ),
        (
            "a pillar down to a plane",
            island.clone()
                + &sheet("Plane", 90.0, -30.0)
                + &object("Leg", &block([9.0, -30.0, 9.0], [11.0, -0.5, 11.0])),
            on_island,
            0.5,
        ),
        (
            "a tower on a plane",
            sheet("Plane", 90.0, 0.0)
                + &object("Tower", &block([9.0, 0.0, 9.0], [19.0, 30.0, 19.0])),
            Vec3::ZERO,
            0.01,
        ),
        (
            "named ground",
            sheet("Ground", 90.0, 0.0) + &slab("Platform", 5.0, 9.0, 12.0),
            Vec3::ZERO,
            0.01,
        ),
        (
            "a word within a name",
            island.replace("Island", "Skill_Zone") + &slab("Small", -9.0, 4.0, 0.0),
            on_island,
            0.5,
        ),
        (
            "a roof under a sky",
            island.clone() + &slab("Roof", 4.0, 22.0, 4.0) + &slab("Sky", -40.0, 90.0, 20.0),
            on_island,
            0.5,
        ),
        (
            "wide eaves",
            island.clone() + &slab("Roof", 0.0, 30.0, 4.0),
            on_island,
            0.5,
        ),
        (
            "a corner at the origin",
            slab("Floor", 0.0, 30.0, 0.0),
            on_island,
            0.5,
        ),
        (
            "two floors with stairs",
            floor() + &stairs + &upper + &slab("Larger", 40.0, 25.0, 0.0),
            Vec3::ZERO,
            0.01,
        ),
    ] {
        let desk = Desk::new();
        let mut rig = desk.open("a.obj", text);
        let found = feet(rig.run("step 12"));
        assert!(
            found.distance(expected) <= tolerance,
            "{case}: {found}\n{}",
            rig.ask("import")
        );
        assert!(rig.0.state().on_safe_ground(), "{case}");
    }
}

#[test]
fn he_faces_along_a_corridor() {
    let text = object("Lane", &block([5.0, -1.0, 5.0], [45.0, 0.0, 8.0]));
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", text);
    let before = feet(&mut rig);
    let moved = feet(rig.run("hold forward; step 30")) - before;
    assert!(
        moved.x.abs() > 5.0 && moved.y.abs() + moved.z.abs() < 0.1,
        "{moved}"
    );
}

#[test]
fn he_faces_most_of_the_level() {
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let corner = vec3(25.0, 0.0, 25.0) + way * 17.0;
        let house = object("House", &block(corner.into(), (corner + 2.0).into()));
        let mut rig = Desk::new().open("a.obj", slab("Yard", 5.0, 40.0, 0.0) + &house);
        let before = feet(&mut rig);
        let moved = feet(rig.run("hold forward; step 20")) - before;
        assert!(moved.dot(way) > 3.0, "{way}: {moved}");
    }
}

#[test]
fn other_large_floors_are_markers() {
    let text = floor() + &slab("Terrace", 20.0, 10.0, 2.0) + &slab("Stool", -20.0, 1.0, 0.0);
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", text);
    let markers = rig.0.state().markers();
    assert_eq!(markers.len(), 2);
    assert!(markers[1].about.ends_with("m² on Terrace"));
    assert!(feet(rig.run("marker floor-2; step")).distance(vec3(25.0, 2.0, 25.0)) < 0.5);
}

#[test]
fn a_recording_keeps_its_start_until_it_is_found_afresh() {
    let desk = Desk::new();
    let small = slab("Small", 5.0, 10.0, 0.0);
    let mut rig = desk.open("a.obj", &small);
    let take = desk.path("take.ron");
    rig.run(&format!("step 3; save {}", take.display()));
    let start = feet(&mut rig);

    let spawn = object("Spawn", &block([29.0, 0.0, 29.0], [31.0, 2.0, 31.0]));
    for (more, warning) in [("", "no warnings"), (&spawn, "its Spawn is not where")] {
        desk.put(
            "a.obj",
            small.clone() + &slab("Large", 20.0, 20.0, 0.0) + more,
        );
        assert_eq!(feet(rig.run("reload")), start);
        let mut again = Rig::open(take.to_str().unwrap());
        assert_eq!(feet(&mut again), start);
        assert!(again.ask("warnings").contains(warning));
        assert!(feet(again.run("import start widest")).distance(vec3(30.0, 0.0, 30.0)) < 0.5);
        assert_eq!(feet(again.run("undo")), start);
    }
    desk.put("a.obj", slab("Large", 20.0, 20.0, 0.0));
    assert!(
        rig.run("reload")
            .ask("warnings")
            .contains("no longer a floor")
    );
}

#[test]
fn a_recording_keeps_the_place_on_the_map_and_the_start_of_every_world() {
    let desk = Desk::new();
    let far = object("Far", &block([600.0, 0.0, 0.0], [601.0, 1.0, 1.0]));
    let mut rig = desk.open("a.obj", floor() + &far);
    let x = rig.run("step").get("player.position.x");
    desk.put("a.obj", floor());
    rig.run("reload").has("player", &[("position.x", x)]);
    desk.put("a.obj", floor() + &far.replace("v 60", "v -60"));
    assert!(
        rig.run("reload")
            .ask("warnings")
            .contains("has moved on the map")
    );

    desk.put("a.obj", slab("Small", 5.0, 10.0, 0.0));
    let worlds = [1, 2]
        .map(|it| format!(r#"(number: {it}, meshes: [(file: "a.obj")])"#))
        .join(",");
    let scene = format!(r#"(format: "scene", version: 2, engine: "redguard", worlds: [{worlds}])"#);
    let mut rig = desk.open("a.ron", scene);
    let start = feet(rig.run("load 2; step"));
    desk.put(
        "a.obj",
        slab("Small", 5.0, 10.0, 0.0) + &slab("Large", 20.0, 20.0, 0.0),
    );
    assert_eq!(feet(rig.run("reload")), start);
    desk.put(
        "a.obj",
        slab("Small", 5.0, 10.0, 0.0)
            + &object("Block", &block([7.0, 0.0, 7.0], [13.0, 4.0, 13.0])),
    );
    assert!(rig.run("reload").ask("warnings").contains("inside a solid"));
}

#[test]
fn with_nothing_recorded_the_start_follows_the_mesh() {
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", slab("Floor", 5.0, 10.0, 0.0));
    desk.put("a.obj", slab("Floor", 20.0, 20.0, 0.0));
    assert!(feet(rig.run("reload")).distance(vec3(30.0, 0.0, 30.0)) < 0.5);
    assert!(!rig.0.is_modified());
}

#[test]
fn files_of_version_1_keep_everything_solid_and_the_start_at_the_origin() {
    let desk = Desk::new();
    desk.put(
        "a.obj",
        floor() + &wall("Wall-noimp") + &slab("Wider", 20.0, 40.0, 0.0),
    );
    let recording =
        |version| format!(r#"(format: "recording", version: {version}, scene: Mesh("a.obj"))"#);
    let sweep =
        |version| format!(r#"(format: "sweep", version: {version}, start: "a.obj", updates: 1)"#);
    for text in [recording(1), sweep(1)] {
        let mut rig = desk.open("old.ron", text);
        assert_eq!(feet(&mut rig), Vec3::ZERO);
        assert!((2.0..3.0).contains(&travelled(&mut rig)));
        let saved = desk.path("saved.ron");
        rig.run(&format!("save {}", saved.display()));
        assert_eq!(
            Rig::open(saved.to_str().unwrap())
                .run("seek 30")
                .ask("hash"),
            rig.ask("hash")
        );
        std::fs::remove_file(saved).unwrap();
    }
    for text in [recording(2), sweep(2)] {
        assert!(feet(&mut desk.open("new.ron", text)).x > 20.0);
    }
    let mut rig = Rig::open(desk.path("a.obj").to_str().unwrap());
    rig.run("import solids everything; import start origin");
    assert!((2.0..3.0).contains(&travelled(&mut rig)));
}

#[test]
fn the_origin_rule_takes_the_origin_or_else_the_lowest_large_floor() {
    let slab = |name, from: f32, y: f32| {
        object(name, &block([from, y - 0.5, -5.0], [from + 10.0, y, 5.0]))
    };
    let pillar = object("Pillar", &block([-1.0, 0.0, -1.0], [1.0, 9.0, 1.0]));
    let spawn = object("Spawn", &block([3.0, 0.0, -1.0], [5.0, 2.0, 1.0]));
    for (text, x, y) in [
        (floor() + &slab("Roof", -5.0, 3.6), 0.0, 0.0),
        (
            slab("Roof", 20.0, 3.6) + &slab("Floor", 20.0, -1.8),
            25.0,
            -1.8,
        ),
        (slab("Floor", -2.0, 0.0) + &pillar, 3.0, 0.0),
        (
            slab("Safe", 20.0, 1.8) + "usemtl lava\n" + &floor(),
            25.0,
            1.8,
        ),
        (floor() + &spawn, 4.0, 0.0),
    ] {
        let desk = Desk::new();
        let mut rig = desk.open("a.obj", text);
        let found = feet(rig.run("import start origin; step 3"));
        assert!(found.distance(vec3(x, y, 0.0)) < 0.01, "{found}");
    }
}
