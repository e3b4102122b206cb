//! What does not touch geometry is no reason to refuse a file.

use base64::Engine;
use serde_json::json;

use super::{Desk, data, faces, glb, plain, with};

#[test]
fn oddities_beside_the_geometry_change_nothing() {
    let desk = Desk::new();
    let expected = faces(&desk.open("a.glb", glb(&plain())));
    let primitive = "/meshes/0/primitives/0";
    let floor = plain().pointer(primitive).unwrap().clone();
    let more = |list: &str, entry| {
        let mut document = plain();
        let entries = document.pointer_mut(list).unwrap().as_array_mut().unwrap();
        entries.push(entry);
        document
    };
    let set = |pointer, key, value| with(plain(), pointer, key, value);
    for document in [
        set(
            "",
            "extensionsRequired",
            json!(["KHR_texture_basisu", "KHR_lights_punctual", "VENDOR_fur"]),
        ),
        set("", "animations", json!([{"channels": 3}])),
        set("", "skins", json!({"not": "a list"})),
        set("", "textures", json!([{"source": -1}])),
        set("/asset", "version", json!(2.0)),
        set("/nodes/0", "skin", json!(-1)),
        set("/nodes/0", "extensions", json!("none")),
        set("/materials/0", "doubleSided", json!("yes")),
        set("/accessors/0", "min", json!("low")),
        set("/accessors/0", "normalized", json!(0)),
        set("/accessors/0", "name", json!(7)),
        set("/accessors/0", "extras", json!(7)),
        set("/bufferViews/1", "target", json!(-1)),
        set("/bufferViews/1", "byteStride", json!(0)),
        set(
            primitive,
            "attributes",
            json!({"POSITION": 0, "NORMAL": -1, "_ID": 99}),
        ),
        set(
            "/meshes/0",
            "primitives",
            json!([{}, {"attributes": {}}, floor]),
        ),
        more("/meshes", json!({"primitives": 0})),
        more("/accessors", json!({"count": -1})),
        more("/bufferViews", json!({})),
        more("/buffers", json!({"uri": "animation.bin"})),
        more("/buffers", json!({"uri": "data:,"})),
        // Compression that is optional is not needed, so it may be damaged.
        set(
            primitive,
            "extensions",
            json!({"KHR_draco_mesh_compression": {}}),
        ),
        set(
            "/bufferViews/0",
            "extensions",
            json!({"EXT_meshopt_compression": {}}),
        ),
    ] {
        assert_eq!(
            faces(&desk.open("a.glb", glb(&document))),
            expected,
            "{document}"
        );
    }
}

#[test]
fn careless_containers_open() {
    let desk = Desk::new();
    let sound = glb(&plain());
    let expected = faces(&desk.open("a.glb", &sound));
    let patched =
        |file: &[u8], at: usize, word: &[u8; 4]| [&file[..at], word, &file[at + 4..]].concat();
    let unpadded = base64::engine::general_purpose::STANDARD_NO_PAD.encode(data());
    let embedded = with(
        plain(),
        "/buffers/0",
        "uri",
        format!("data:;base64,{unpadded}").into(),
    );
    for file in [
        patched(&sound, 8, &[0xff; 4]),
        patched(&sound, sound.len() - data().len() - 4, b"BIN "),
        patched(&glb(&embedded), 8, &[0; 4]),
        [&sound[..], b"more"].concat(),
        format!("\u{feff}{embedded}").into(),
        format!("{embedded}\0\0").into(),
    ] {
        assert_eq!(faces(&desk.open("a.glb", file)), expected);
    }
}

#[test]
fn version_1_is_named() {
    let text = json!({"asset": {"version": "1.0"}, "accessors": {"a": {}}});
    let mut binary = glb(&text);
    binary[4] = 1;
    for (name, file) in [("a.gltf", text.to_string().into()), ("a.glb", binary)] {
        let message = Desk::new().refusal(name, file);
        assert!(message.contains("this is glTF 1.0"), "{message}");
    }
}
