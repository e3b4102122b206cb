//! Scenes that include other files, and the manual's examples.

use super::damage::batter;
use super::install::miniature::SYSTEM_INI;
use super::mesh::{Desk, faces, floor, ground_under};
use super::{ORIGIN, field_text};

const MANUAL: &str = include_str!("../../../docs/redguard-scenes.md");

fn example(number: usize) -> &'static str {
    let start = MANUAL.split("```ron\n").nth(number + 1).unwrap();
    start.split("```").next().unwrap()
}

fn png(width: u32, depth: png::BitDepth, color: png::ColorType, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 2);
    encoder.set_depth(depth);
    encoder.set_color(color);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(pixels)
        .unwrap();
    file
}

fn grey() -> Vec<u8> {
    png(
        2,
        png::BitDepth::Eight,
        png::ColorType::Grayscale,
        &[255, 102, 51, 0],
    )
}

fn furnished() -> Desk {
    let desk = Desk::new();
    desk.put("SYSTEM.INI", SYSTEM_INI);
    desk.put("hills.png", grey());
    desk.put("keep.obj", format!("usemtl Moat\n{}", floor()));
    desk
}

#[test]
fn the_minimal_example_and_ordinary_variations_of_it_read_alike() {
    let desk = Desk::new();
    let outcome = |text: &str| {
        let mut rig = desk.open("a.ron", text);
        (
            ground_under(rig.run("hold forward; step 20")),
            rig.ask("hash"),
        )
    };
    let (text, expected) = (example(0), outcome(example(0)));
    assert_eq!(expected.0, -40);
    for varied in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        format!(
            "// mine\n/* all mine */\n{}",
            text.replace("    ", "\t")
                .replace("\"redguard\"", "\"Redguard\"")
        ),
        text.replace('\n', " ").replace(", ", ","),
    ] {
        assert_eq!(outcome(&varied), expected, "{varied}");
    }
}

#[test]
fn the_example_with_files_takes_each_of_them() {
    let desk = furnished();
    let mut rig = desk.open("a.ron", example(1).replace("keep.obj", ".\\\\Keep.OBJ"));
    rig.has("settings", &[("turn_speed", 14), ("auto_grab", 1)]);
    assert_eq!(rig.ask("warnings"), "no warnings");
    assert_eq!(rig.0.scene_files().len(), 4);
    assert!(
        faces(&rig)
            .iter()
            .any(|face| face.surface == "deep water" && face.vertices[0].y == -16.0)
    );
}

#[test]
fn a_heightmap_is_seen_from_above_in_any_depth_and_colour() {
    use png::{BitDepth, ColorType};
    let feature =
        r#"features: [Heightmap(file: "h.png", from: (0, 0), black: 10, white: -90)], to:"#;
    let deep = [255, 102, 51, 0].map(|grey| [grey; 2]).concat();
    let coloured = [255, 102, 51, 0].map(|red| [red, 7, 8, 255]).concat();
    for image in [
        grey(),
        png(2, BitDepth::Sixteen, ColorType::Grayscale, &deep),
        png(2, BitDepth::Eight, ColorType::Rgba, &coloured),
    ] {
        let desk = Desk::new();
        desk.put("h.png", image);
        let faces = faces(&desk.open("a.ron", field_text("", "").replace("to:", feature)));
        let height = |[x, z]: [i64; 2]| {
            let [x, z] = [x, z].map(|offset| (ORIGIN / 256 + offset) as f32);
            faces
                .iter()
                .flat_map(|face| &face.vertices)
                .find(|vertex| (vertex.x, vertex.z) == (x, z))
                .unwrap()
                .y
        };
        assert_eq!(
            [[0, 256], [256, 256], [0, 0], [256, 0]].map(height),
            [-90.0, -30.0, -10.0, 10.0]
        );
    }
}

#[test]
fn faults_in_what_is_included_name_their_file_and_place() {
    let desk = furnished();
    desk.put("bad.obj", "v 1 2 x");
    desk.put(
        "wide.png",
        png(
            256,
            png::BitDepth::Eight,
            png::ColorType::Grayscale,
            &[0; 512],
        ),
    );
    for (from, to, expected) in [
        ("keep.obj", "gone.obj", "there is no file"),
        ("keep.obj", "bad.obj", "bad.obj:1:7: `x` is not a number"),
        (
            "scale:",
            "scael:",
            "unknown field `scael`; did you mean `scale`?",
        ),
        ("scale: 0.5", "scale: -1.0", "so it cannot be -1"),
        (
            "\"deepwater\"",
            "\"deepwatre\"",
            "did you mean `deepwater`?",
        ),
        ("hills.png", "wide.png", "wide.png: it has 256 by 2 pixels"),
        (
            "hills.png",
            "keep.obj",
            "keep.obj: this is no sound PNG image",
        ),
        (
            "SYSTEM.INI",
            "keep.obj",
            "keep.obj: there is no [system] section",
        ),
    ] {
        let message = desk.refusal("a.ron", example(1).replace(from, to));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn damage_never_panics() {
    let desk = furnished();
    let (scene, image) = (desk.put("a.ron", example(1)), desk.put("hills.png", grey()));
    for file in [&scene, &image] {
        assert!(
            batter(&scene, file, 40)
                .iter()
                .all(|&noticed| noticed > 0.5)
        );
    }
}
