//! OBJ files, and what is made of any mesh.

use glam::{Vec3, vec3};
use stridescope::engine::{FaceClass, MeshOptions, UpAxis};
use stridescope::timeline::{self, Session};

use super::{Desk, METRE, block, faces, floor, ground_under, in_engine, object};
use crate::redguard::damage::batter;
use crate::rig::Rig;

const QUAD: &str = "o Floor\nv -4 0.5 4\nv 4 0.5 4\nv 4 0.5 -4\nv -4 0.5 -4\nf 1 2 3 4\n";

#[test]
fn names_in_windows_1252_part_and_join_objects_as_in_utf_8() {
    let wall = |name, x| object(name, &block([x, 0.0, 2.0], [x + 1.0, 2.0, 3.0]));
    let walls = [("Tür", 2.0), ("Tör", 4.0), ("Tür", 6.0), ("Tör", 8.0)];
    let walls: String = walls.map(|(name, x)| wall(name, x)).concat();
    // This is a word of its own, and no lava.
    let objects = format!("# é\nusemtl Lavaöfen\n{}{walls}v 1\u{a0}2 3\n", floor());
    let groups = objects.replace("\no ", "\ng ");
    assert_ne!(objects, groups);
    let desk = Desk::new();
    for text in [objects, groups] {
        let narrow: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
        let [narrow, wide] = [&narrow, text.as_bytes()].map(|it| faces(&desk.open("a.obj", it)));
        assert_eq!(narrow, wide);
    }
}

#[test]
fn materials_in_windows_1252_that_differ_in_one_letter_stay_two() {
    let text = [
        QUAD.as_bytes(),
        b"usemtl Lava_\xe4\nf 1 2 3\nusemtl Lava_\xf6\nf 1 3 4\n",
    ];
    let listing = Desk::new().open("a.obj", text.concat()).ask("import");
    assert_eq!(
        listing.matches("of the material Lava_").count(),
        2,
        "{listing}"
    );
}

#[test]
fn ordinary_variations_read_like_a_clean_file() {
    let desk = Desk::new();
    let expected = faces(&desk.open("clean.obj", QUAD));
    assert_eq!(expected[0].class, FaceClass::Ground);
    assert!(expected[0].vertices[0].distance(in_engine(vec3(-4.0, 0.5, 4.0))) < 0.01);
    for text in [
        format!("\u{feff}{}", QUAD.replace('\n', "\r\n")),
        format!(
            "# C:\\levels\\\nmtllib missing.mtl\nusemtl None\ns off\n{}l 1 2\n",
            QUAD
        ),
        QUAD.replace("f 1 2 3 4", "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 4 # top"),
        QUAD.replace("f 1 2 3 4", "f -4 -3 \\\n -2 -1"),
        QUAD.replace("f 1 2 3 4", "f 1 2 3 4 \\"),
        QUAD.replace("f 1 2 3 4", "f 1 2 2 3 4 1"),
        QUAD.replace("0.5", "5e-1")
            .replace("4\nv", "4 0.2 0.3 0.4\nv"),
        QUAD.replace("0.5", "0,5")
            .replace(' ', " \t")
            .trim_end()
            .to_uppercase(),
        format!("f 1 2 3 4\n{}", QUAD.replace("f 1 2 3 4", "")),
    ] {
        assert_eq!(faces(&desk.open("varied.OBJ", &text)), expected, "{text}");
    }
}

#[test]
fn faults_name_their_place() {
    for (text, expected) in [
        (
            QUAD.replace("f 1 2 3 4", "f 1 2 3 5"),
            "a.obj:6:1: there is no vertex 5; the file has 4",
        ),
        (
            QUAD.replace("f 1 2 3 4", "f 1 2 -9"),
            "a.obj:6:7: there is no vertex -9",
        ),
        (
            QUAD.replace("f 1 2 3 4", "f 1 2 0"),
            "a.obj:6:7: there is no vertex 0",
        ),
        (
            QUAD.replace("f 1 2 3 4", "f 01 2 0"),
            "a.obj:6:8: there is no vertex 0",
        ),
        (
            QUAD.replace("v 4 0.5 4", "v 4 nan 4"),
            "a.obj:3:5: `nan` is not a number",
        ),
        (
            QUAD.replace("v 4 0.5 4", "v 4 1"),
            "a.obj:3:1: a vertex needs three coordinates",
        ),
        (
            QUAD.replace("-4", "-2048"),
            "2052 m across, and the map is 922 m",
        ),
        (
            format!("{QUAD}f{}", " 1".repeat(4097)),
            "a.obj:7:1: a face has at most 4096 corners",
        ),
        (String::new(), "a.obj: it has no faces"),
    ] {
        let message = Desk::new().refusal("a.obj", text);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn damage_never_panics() {
    let desk = Desk::new();
    let path = desk.put(
        "a.obj",
        floor() + &object("Step", &block([1.0, 0.0, 1.0], [2.5, 0.25, 3.0])),
    );
    assert!(
        batter(&path, &path, 100)
            .iter()
            .all(|&noticed| noticed > 0.2)
    );
}

#[test]
fn scale_and_up_axis_can_be_set_and_a_recording_keeps_them() {
    let desk = Desk::new();
    let path = desk.put("a.obj", "v -99 -99 90\nv 99 -99 90\nv 0 99 90\nf 1 2 3");
    let options = MeshOptions {
        scale: 0.02,
        up: UpAxis::Z,
    };
    let mut rig = Rig(Session::new(timeline::open_with(&path, options).unwrap()));
    assert_eq!(ground_under(&mut rig), -128);
    assert!(faces(&rig)[0].vertices[2].distance(in_engine(vec3(0.0, 1.8, -1.98))) < 0.01);
    let take = path.with_extension("ron");
    rig.run(&format!("step 2; save {}", take.display()));
    assert_eq!(faces(&Rig::open(take.to_str().unwrap())), faces(&rig));
    assert!(
        rig.refusal(&format!("save! {}", path.display()))
            .contains("in use for something else")
    );
}

#[test]
fn surfaces_come_from_the_words_of_material_names() {
    for (material, surface) in [
        ("Lava.001", "lava"),
        ("deep_water", "deep water"),
        ("e1m1/*water2", "water"),
        ("OldWood", "wood"),
        ("lavatory", ""),
    ] {
        let rig = Desk::new().open(
            "a.obj",
            format!(
                "{}usemtl {material}\n{}",
                floor(),
                object("It", &block([20.0; 3], [21.0; 3]))
            ),
        );
        assert_eq!(faces(&rig).last().unwrap().surface, surface, "{material}");
    }
}

#[test]
fn concave_and_bent_faces_become_triangles_and_empty_ones_a_warning() {
    let ell = [(0, 0), (0, 4), (2, 4), (2, 2), (4, 2), (4, 0)]
        .map(|(x, z)| vec3(x as f32, 0.0, z as f32));
    let bent = vec![
        vec3(9.0, 0.0, 0.0),
        vec3(9.0, 0.0, 1.0),
        vec3(10.0, 0.5, 1.0),
        vec3(10.0, 0.0, 0.0),
    ];
    let empty = [
        vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0],
        vec![Vec3::ZERO, Vec3::X],
    ];
    let text = object("Ell", &[ell.into()]) + &object("Bent", &[bent]) + &object("Sliver", &empty);
    let mut rig = Desk::new().open("a.obj", text);
    let faces = faces(&rig);
    assert!(
        faces
            .iter()
            .all(|face| face.vertices.len() == 3 && face.class == FaceClass::Ground)
    );
    let area = |v: &[Vec3]| (v[1] - v[0]).cross(v[2] - v[0]).length() / 2.0 / METRE / METRE;
    let of_ell: f32 = faces
        .iter()
        .filter(|face| face.id.owner == 1)
        .map(|face| area(&face.vertices))
        .sum();
    assert!((of_ell - 12.0).abs() < 0.01, "{of_ell}");
    assert!(
        rig.ask("warnings")
            .ends_with("faces with no area are left out (2), in Sliver")
    );
}

#[test]
fn a_mesh_far_from_its_origin_is_brought_onto_the_map() {
    let mut rig = Desk::new().open(
        "a.obj",
        object(
            "Floor",
            &block([5000.0, 899.0, -7010.0], [5010.0, 900.0, -7000.0]),
        ),
    );
    assert!(rig.run("step 5").0.state().on_safe_ground());
}
