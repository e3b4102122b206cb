//! OBJ, glTF and GLB files. The first byte chooses which.

use stridescope::timeline;

use crate::{Target, play, scratch, seeds};

pub const TARGET: Target = Target {
    name: "meshes",
    seeds,
    vocabulary: &[
        include_str!("../../docs/levels.md"),
        include_str!("../../src/mesh/gltf/schema.rs"),
    ],
    run,
};

const NAMES: [&str; 3] = ["level.obj", "level.gltf", "level.glb"];

const OBJ: &str =
    "o Floor\nusemtl wood\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nv 0 0 -2\nv -9 0 -9\nf 1 2 3 4 5
g Wall\nv 1 0 1\nv 2 0 1\nv 2 3 1.5\nv 1 3 1\nf -4/1/1 -3//1 -2/1 \\\n -1\nl 1 2
o spawn\nv 0 1 0\nv 0.1 1 0\nv 0 1 0.1\nf -3 -2 -1\n";

/// A square, as triangles, as a strip and as a fan. `URI` stands for where its data is.
const GLTF: &str = r#"{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 2]}],
"nodes": [{"name": "Floor", "mesh": 0, "translation": [1, 0, 0], "rotation": [0, 1, 0, 0], "scale": [9, 1, 9], "children": [1]},
{"matrix": [3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1], "mesh": 0}, {"name": "spawn"}],
"materials": [{"name": "lava"}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0},
{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}, {"attributes": {"POSITION": 0}, "mode": 6}]}],
"accessors": [{"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
"buffers": [{URI"byteLength": 60}]}"#;

fn seeds() -> Vec<Vec<u8>> {
    let corners = [
        -1.0f32, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, -1.0, -1.0, 0.0, -1.0,
    ];
    let indices = [0u16, 1, 2, 0, 2, 3].map(u16::to_le_bytes).concat();
    let data = [corners.map(f32::to_le_bytes).concat(), indices].concat();
    scratch::put("data.bin", &data);

    let mut json = GLTF.replace("URI", "").into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let chunks = [
        &word(json.len())[..],
        b"JSON",
        &json,
        &word(data.len()),
        b"BIN\0",
        &data,
    ]
    .concat();
    let stored_at = |uri: &str| GLTF.replace("URI", &format!("\"uri\": \"{uri}\", "));
    vec![
        seeds::choosing(0, OBJ),
        seeds::choosing(
            2,
            include_bytes!("../../tests/fixtures/gltf/draco-edgebreaker.glb"),
        ),
        seeds::choosing(
            2,
            include_bytes!("../../tests/fixtures/gltf/meshopt-instanced.glb"),
        ),
        seeds::choosing(2, include_bytes!("../../tests/fixtures/gltf/skinned.glb")),
        seeds::choosing(1, stored_at("data.bin")),
        seeds::choosing(1, stored_at(&format!("data:;base64,{}", "AACA".repeat(20)))),
        seeds::choosing(
            2,
            [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat(),
        ),
    ]
}

fn run(input: &[u8]) {
    let Some((&choice, content)) = input.split_first() else {
        return;
    };
    let name = NAMES[usize::from(choice) % NAMES.len()];
    // An OBJ file's materials are not read, so it names no other file.
    if name.ends_with("obj") || !scratch::could_lead_out(content) {
        play::outcome(timeline::open(scratch::put(name, content)), 3);
    }
}
