//! glTF, as text and as GLB.

mod encodings;
mod tolerance;

use base64::Engine;
use glam::{Vec3, vec3};
use serde_json::{Value, json};
use stridescope::engine::FaceClass;

use super::{Desk, faces, in_engine};
use crate::redguard::damage::batter;

/// A level square with sides of 2, its positions interleaved with other data, and its indices as
/// triangles, as a strip and as a fan.
fn data() -> Vec<u8> {
    let corners = [
        [-1.0f32, 0.0, 1.0],
        [1.0, 0.0, 1.0],
        [1.0, 0.0, -1.0],
        [-1.0, 0.0, -1.0],
    ];
    let positions = corners
        .into_iter()
        .flat_map(|[x, y, z]| [9.0, x, y, z])
        .flat_map(f32::to_le_bytes);
    let indices = [0u16, 1, 2, 0, 2, 3].into_iter().flat_map(u16::to_le_bytes);
    positions.chain(indices).chain([0, 1, 3, 2]).collect()
}

fn document(nodes: Value) -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "materials": [{"name": "Wood.002", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "images": [{"uri": "missing.png"}],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]},
            {"primitives": [{"attributes": {"POSITION": 0}, "indices": 2, "mode": 5}]},
            {"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}, {"attributes": {"POSITION": 0}, "mode": 1}]},
        ],
        "accessors": [
            {"bufferView": 0, "byteOffset": 4, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
            {"bufferView": 1, "byteOffset": 12, "componentType": 5121, "count": 4, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 64, "byteStride": 16},
            {"buffer": 0, "byteOffset": 64, "byteLength": 16},
        ],
        "buffers": [{"byteLength": 80}],
    })
}

fn glb(document: &Value) -> Vec<u8> {
    glb_with(document, &data())
}

fn glb_with(document: &Value, data: &[u8]) -> Vec<u8> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [
        *b"glTF",
        word(2),
        word(28 + text.len() + data.len()),
        word(text.len()),
        *b"JSON",
    ];
    [
        header.as_flattened(),
        &text,
        &word(data.len()),
        b"BIN\0",
        data,
    ]
    .concat()
}

fn plain() -> Value {
    document(json!([{"name": "Floor", "mesh": 0}]))
}

fn with(mut document: Value, pointer: &str, key: &str, value: Value) -> Value {
    document.pointer_mut(pointer).unwrap()[key] = value;
    document
}

#[test]
fn the_three_ways_to_store_data_read_alike() {
    let desk = Desk::new();
    let expected = faces(&desk.open("a.glb", glb(&plain())));
    assert_eq!((expected.len(), expected[0].surface), (2, "wood"));
    desk.put("my data.bin", data());
    let embedded = base64::engine::general_purpose::STANDARD.encode(data());
    for uri in [
        "my%20data.bin".into(),
        format!("data:application/octet-stream;base64,{embedded}"),
    ] {
        let text = with(plain(), "/buffers/0", "uri", uri.into()).to_string();
        assert_eq!(faces(&desk.open("a.gltf", text)), expected);
    }
}

#[test]
fn transforms_compose_and_a_mirrored_floor_is_still_a_floor() {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    for (mesh, mirror) in [(0, 1), (0, -1), (1, 1), (1, -1), (2, 1), (2, -1)] {
        // The child stretches X and moves along it. A quarter turn about Y then takes X to -Z.
        let nodes = json!([
            {"translation": [10, 1, 0], "rotation": [0, half, 0, half], "scale": [1, 1, mirror], "children": [1]},
            {"matrix": [3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1], "mesh": mesh},
            {"name": "Not in the scene", "mesh": 0},
        ]);
        let faces = faces(&Desk::new().open("a.glb", glb(&document(nodes))));
        assert_eq!(
            faces.iter().map(|face| face.class).collect::<Vec<_>>(),
            [FaceClass::Ground; 2]
        );
        let corners = || faces.iter().flat_map(|face| face.vertices.iter().copied());
        assert!(
            corners()
                .fold(Vec3::MAX, Vec3::min)
                .distance(in_engine(vec3(9.0, 1.0, -2.0)))
                < 0.01
        );
        assert!(
            corners()
                .fold(Vec3::MIN, Vec3::max)
                .distance(in_engine(vec3(11.0, 1.0, -8.0)))
                < 0.01
        );
    }
}

#[test]
fn an_empty_called_spawn_gives_a_place_and_a_heading() {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let nodes = json!([
        {"mesh": 0, "children": [1, 2]},
        {"name": "Spawn.far", "translation": [-0.9, 0, 0]},
        {"name": "Spawn", "translation": [0.9, 0.1, 0], "rotation": [0, half, 0, half]},
    ]);
    let mut rig = Desk::new().open("a.glb", glb(&document(nodes)));
    // The empty is turned a quarter to the left.
    rig.has(
        "player",
        &[
            ("position.x", (32768 + 64) * 256),
            ("position.y", -64 * 256),
        ],
    );
    assert!((rig.get("player.heading") - 512).abs() <= 1);
    rig.run("marker far")
        .has("player.position", &[("x", (32768 - 64) * 256)]);
}

#[test]
fn faults_are_named() {
    let chain = (0..300).map(|node| json!({"children": [node + 1]}));
    for (document, expected) in [
        (
            with(plain(), "/accessors/0", "count", u32::MAX.into()),
            "Floor: accessor 0 reaches past the end of its data",
        ),
        (
            with(plain(), "/accessors/0", "count", 3.into()),
            "Floor: there is no vertex 3",
        ),
        (
            with(plain(), "/accessors/0", "type", "VEC2".into()),
            "accessor 0 has the wrong type",
        ),
        (
            with(plain(), "/nodes/0", "mesh", 7.into()),
            "there is no mesh 7",
        ),
        (
            with(plain(), "/nodes/0", "children", json!([0])),
            "node 0 has two parents, or is its own ancestor",
        ),
        (
            with(plain(), "", "nodes", chain.collect()),
            "nodes nest at most 256 deep",
        ),
        (
            with(
                plain(),
                "",
                "extensionsRequired",
                json!(["VENDOR_draco_next"]),
            ),
            "export it without compression",
        ),
        (
            with(plain(), "/buffers/0", "uri", "gone.bin".into()),
            "gone.bin: no such file",
        ),
        (
            with(plain(), "/asset", "version", "3.0".into()),
            "this is not glTF 2.0",
        ),
        (
            with(plain(), "/accessors/0", "count", "four".into()),
            "Floor: accessor 0: invalid type: string",
        ),
        (
            with(plain(), "/accessors/0", "byteOffset", u64::MAX.into()),
            "accessor 0 reaches past the end of its data",
        ),
        (
            with(plain(), "/bufferViews/0", "byteStride", u64::MAX.into()),
            "accessor 0 reaches past the end of its data",
        ),
        (
            with(plain(), "/bufferViews/0", "byteOffset", u64::MAX.into()),
            "buffer view 0 reaches past the end of its buffer",
        ),
        (
            with(
                plain(),
                "/meshes/0/primitives/0/attributes",
                "POSITION",
                9.into(),
            ),
            "there is no accessor 9",
        ),
    ] {
        let message = Desk::new().refusal("a.glb", glb(&document));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn damage_never_panics() {
    let desk = Desk::new();
    let (text, beside) = (
        with(plain(), "/buffers/0", "uri", "a.bin".into()).to_string(),
        desk.put("a.bin", data()),
    );
    let (binary, text) = (desk.put("a.glb", glb(&plain())), desk.put("a.gltf", text));
    for (opened, file) in [(&binary, &binary), (&text, &text), (&text, &beside)] {
        let [cuts, changes] = batter(opened, file, 60);
        assert!(
            cuts > 0.8 && changes > 0.2,
            "{}: {cuts}, {changes}",
            file.display()
        );
    }
}
