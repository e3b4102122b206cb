//! Sparse, quantised, instanced and compressed geometry. Other programs made the fixtures.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fs;

use glam::{Affine3A, Quat, Vec3, vec3};
use serde_json::{Value, json};
use stridescope::engine::FaceClass;

use super::{Desk, data, faces, glb_with, in_engine, plain, with};
use crate::redguard::damage::batter;

/// Each fixture, the squares along its sheet, and how many times the sheet is placed.
const FIXTURES: [(&str, usize, usize); 13] = [
    ("plain", 6, 3),
    ("quantised", 6, 3),
    ("normalised", 6, 3),
    ("skinned", 6, 1),
    ("draco-edgebreaker", 6, 3),
    ("draco-sequential", 6, 3),
    ("draco-valence", 23, 1),
    ("draco-attributes", 6, 3),
    ("meshopt-ext", 6, 3),
    ("meshopt-khr", 6, 3),
    ("meshopt-float", 6, 3),
    ("meshopt-normalised", 6, 3),
    ("meshopt-instanced", 6, 3),
];

fn fixture(name: &str) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    fs::read(format!("{root}/tests/fixtures/gltf/{name}.glb")).unwrap()
}

fn unpacked(name: &str) -> (Value, Vec<u8>) {
    let file = fixture(name);
    let glb = gltf::Glb::from_slice(&file).unwrap();
    (
        serde_json::from_slice(&glb.json).unwrap(),
        glb.bin.unwrap().into(),
    )
}

/// The triangles that the encoders were given.
fn sheets(side: usize, copies: usize) -> Vec<[Vec3; 3]> {
    let places = [
        (Vec3::ZERO, 0.0, Vec3::ONE),
        (vec3(12.0, 1.0, 0.0), 0.7, vec3(1.0, 2.0, 0.5)),
        (vec3(-9.0, 0.0, 3.0), 2.0, vec3(0.5, 1.0, 1.0)),
    ];
    let mut triangles = Vec::new();
    for &(at, angle, scale) in &places[..copies] {
        let place =
            Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_y(angle), at);
        let corner = |(x, z): (usize, usize)| {
            let height = ((x * x + 3 * z) % 5) as f32 / 16.0;
            place.transform_point3(vec3(x as f32, height, z as f32))
        };
        for (x, z) in (0..side * side).map(|square| (square / side, square % side)) {
            triangles.push([(x, z), (x, z + 1), (x + 1, z)].map(corner));
            triangles.push([(x, z + 1), (x + 1, z + 1), (x + 1, z)].map(corner));
        }
    }
    triangles
}

/// The file has just these triangles, to within 1.5 cm, and all of them face up.
#[track_caller]
fn assert_floors(name: &str, file: Vec<u8>, expected: &[[Vec3; 3]]) {
    let faces = faces(&Desk::new().open("a.glb", file));
    assert_eq!(faces.len(), expected.len(), "{name}");
    for triangle in expected {
        let corners = triangle.map(in_engine);
        let found = faces.iter().find(|face| {
            let has = |corner: &Vec3| face.vertices.iter().any(|v| v.distance(*corner) < 1.0);
            corners.iter().all(has)
        });
        assert_eq!(
            found.map(|face| face.class),
            Some(FaceClass::Ground),
            "{name}: {triangle:?}"
        );
    }
}

#[test]
fn every_encoding_gives_the_original_triangles() {
    for (name, side, copies) in FIXTURES {
        assert_floors(name, fixture(name), &sheets(side, copies));
    }
}

#[test]
fn compression_is_read_even_if_it_is_not_declared() {
    for name in ["draco-edgebreaker", "meshopt-ext"] {
        let (document, data) = unpacked(name);
        let document = with(document, "", "extensionsRequired", json!([]));
        assert_floors(name, glb_with(&document, &data), &sheets(6, 3));
    }
}

/// The square of `plain`, after a change to its corners.
fn square(change: impl Fn(Vec3) -> Vec3) -> [[Vec3; 3]; 2] {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
    let [a, b, c, d] = corners.map(|(x, z)| change(vec3(x, 0.0, z)));
    [[a, b, c], [a, c, d]]
}

/// `plain` with a third buffer view, which holds `floats` and then `bytes`.
fn extended(floats: &[f32], bytes: &[u8]) -> (Value, Vec<u8>) {
    let floats = floats.iter().flat_map(|float| float.to_le_bytes());
    let more: Vec<u8> = floats.chain(bytes.iter().copied()).collect();
    let mut document = plain();
    let view = json!({"buffer": 0, "byteOffset": 80, "byteLength": more.len()});
    document["bufferViews"].as_array_mut().unwrap().push(view);
    (document, [data(), more].concat())
}

/// Moves two corners of the square to (3, 0, 2) and (-2, 0, -4).
fn sparse(places: [u8; 2]) -> (Value, Vec<u8>) {
    let (document, data) = extended(&[3.0, 0.0, 2.0, -2.0, 0.0, -4.0], &places);
    let sparse = json!({
        "count": 2,
        "values": {"bufferView": 2},
        "indices": {"bufferView": 2, "byteOffset": 24, "componentType": 5121},
    });
    (with(document, "/accessors/0", "sparse", sparse), data)
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let [[a, _, c], _] = square(|corner| corner);
    let (b, d) = (vec3(3.0, 0.0, 2.0), vec3(-2.0, 0.0, -4.0));
    let (document, data) = sparse([1, 3]);
    assert_floors(
        "stored",
        glb_with(&document, &data),
        &[[a, b, c], [a, c, d]],
    );
    let (document, data) = sparse([1, 2]);
    let document = with(document, "/accessors/0", "bufferView", Value::Null);
    assert_floors("zeros", glb_with(&document, &data), &[[Vec3::ZERO, b, d]]);
}

/// Two instances: one moved, and one moved, turned a quarter, stretched and mirrored.
fn instanced() -> (Value, Vec<u8>) {
    let half = (FRAC_1_SQRT_2 * 127.0).round() as u8;
    let (mut document, data) = extended(
        &[[0.0, 0.0, 5.0], [7.0, 1.0, 0.0], [1.0; 3], [-3.0, 1.0, 1.0]].concat(),
        &[0, 0, 0, 127, 0, half, 0, half],
    );
    document["accessors"].as_array_mut().unwrap().extend([
        json!({"bufferView": 2, "componentType": 5126, "count": 2, "type": "VEC3"}),
        json!({"bufferView": 2, "byteOffset": 24, "componentType": 5126, "count": 2, "type": "VEC3"}),
        json!({"bufferView": 2, "byteOffset": 48, "componentType": 5120, "normalized": true, "count": 2, "type": "VEC4"}),
    ]);
    let attributes = json!({"TRANSLATION": 3, "SCALE": 4, "ROTATION": 5});
    document["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    (with(document, "/nodes/0", "scale", json!([2, 1, 1])), data)
}

#[test]
fn instances_are_placed_within_their_node() {
    let (document, data) = instanced();
    let expected = [
        square(|at| vec3(2.0 * at.x, 0.0, at.z + 5.0)),
        square(|at| vec3(2.0 * (at.z + 7.0), 1.0, 3.0 * at.x)),
    ];
    assert_floors(
        "instanced",
        glb_with(&document, &data),
        expected.as_flattened(),
    );
}

#[test]
fn false_counts_are_refused_before_they_are_believed() {
    let set = |(document, data), pointer, key, value| (with(document, pointer, key, value), data);
    let zeros = |file, accessor, count: u64| {
        let file = set(file, accessor, "bufferView", Value::Null);
        set(file, accessor, "count", count.into())
    };
    let meshopt = "/bufferViews/0/extensions/EXT_meshopt_compression";
    // After the header come the counts of vertices, faces, attributes and symbols, in 7 bits a byte.
    let (draco, mut stream) = unpacked("draco-edgebreaker");
    let many: &[u8] = &[0xff, 0xff, 0xff, 0x0f];
    stream.splice(12..16, [many, many, &[0], many].concat());
    for ((document, data), expected) in [
        (
            zeros(sparse([1, 3]), "/accessors/0", u64::MAX),
            "at most 8000000 vertices",
        ),
        (
            zeros(instanced(), "/accessors/1", 1 << 40),
            "at most 16000000 corners",
        ),
        (
            zeros(instanced(), "/accessors/3", 1 << 40),
            "at most 1000000 instances",
        ),
        (
            zeros(instanced(), "/accessors/3", 3),
            "Floor: its instances: their attributes differ in length",
        ),
        (sparse([3, 1]), "out of order or out of range"),
        (sparse([1, 4]), "out of order or out of range"),
        (
            set(unpacked("meshopt-ext"), meshopt, "count", u32::MAX.into()),
            "buffer view 0: its meshopt data is cut short",
        ),
        (
            (draco, stream),
            "its Draco data cannot be decoded: it is larger than a level can be",
        ),
    ] {
        let message = Desk::new().refusal("a.glb", glb_with(&document, &data));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn damage_to_any_encoding_never_panics() {
    let desk = Desk::new();
    let fixtures = FIXTURES.map(|(name, ..)| unpacked(name));
    for (document, data) in fixtures.into_iter().chain([sparse([1, 3]), instanced()]) {
        let whole = desk.put("a.glb", glb_with(&document, &data));
        // With the data in a file of its own, all the damage reaches the decoders.
        let text = with(document, "/buffers/0", "uri", "a.bin".into()).to_string();
        let (opened, beside) = (desk.put("a.gltf", &text), desk.put("a.bin", data));
        for (opened, file, rounds) in [(&whole, &whole, 10), (&opened, &beside, 30)] {
            let [cuts, _] = batter(opened, file, rounds);
            assert!(cuts > 0.5, "{text}: {cuts}");
        }
    }
}
