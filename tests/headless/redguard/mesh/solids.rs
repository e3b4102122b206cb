//! What collides, by convention and by the user's choice.

use glam::vec3;

use super::{Desk, METRE, block, floor, object, travelled, wall};
use crate::rig::Rig;

fn passes(text: String) -> bool {
    travelled(&mut Desk::new().open("a.obj", text)) > 5.0
}

#[test]
fn names_decide_what_collides() {
    let floor = |name: &str| floor().replace("Floor", name);
    for (ground, obstacle, is_passed) in [
        ("Floor", "Wall", false),
        ("Floor", "Wall-noimp", true),
        ("Floor", "Wall_NOIMP.003", true),
        ("Floor", "Walkable-navmesh", true),
        ("Floor-col", "Wall", true),
        ("Floor-col_Cube.001", "Wall", true),
        ("Floor-colonly", "Wall-convcol", false),
        ("Floor-convcolonly", "Wall_col", false),
        ("Floor-col", "Crate-rigid", false),
        ("Floor-color", "Wall", false),
        ("stone_col", "Wall", false),
        ("UCX_Floor_00", "Wall", true),
        ("UBX_Floor", "UCP_Wall_01", false),
        ("Floor", "Guide-col-noimp", true),
    ] {
        let text = floor(ground) + &wall(obstacle);
        assert_eq!(passes(text), is_passed, "{ground} and {obstacle}");
    }
}

#[test]
fn each_node_is_judged_by_its_own_lineage() {
    let desk = Desk::new();
    let corners = [-9.0f32, 0.0, 9.0, 9.0, 0.0, 9.0, 0.0, 0.0, -9.0];
    desk.put("a.bin", corners.map(f32::to_le_bytes).concat());
    for (nodes, solid, drawn) in [
        (
            r#"{"name": "Guide-noimp", "children": [1]}, {"name": "Cube", "mesh": 0}, {"name": "Cube", "mesh": 0}"#,
            1,
            1,
        ),
        (
            r#"{"name": "Level", "children": [1, 3]}, {"name": "Floor-col", "children": [2]}, {"mesh": 0}, {"name": "Bush", "children": [4]}, {"mesh": 0}"#,
            1,
            1,
        ),
    ] {
        let text = format!(
            r#"{{"asset": {{"version": "2.0"}}, "nodes": [{nodes}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
            "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"uri": "a.bin", "byteLength": 36}}]}}"#
        );
        let scenery = desk.open("a.gltf", text).0.state().scenery();
        assert_eq!(
            (scenery.faces.len(), scenery.decor.len()),
            (solid, drawn),
            "{nodes}"
        );
    }
}

#[test]
fn tool_brushes_are_passed_and_clip_or_partly_skipped_ones_are_not() {
    let faces = block([-9.0, 0.0, -4.0], [9.0, 3.0, -3.0]);
    // The last face is the one that he meets.
    let brush = |name: &str, first: &str, rest: &str| {
        let part = |material, faces| format!("usemtl {material}\n{}", object(name, faces));
        floor() + &part(first, &faces[..1]) + &part(rest, &faces[1..])
    };
    for (name, first, rest, is_passed) in [
        ("entity1_brush0", "common/trigger", "common/trigger", true),
        ("entity1_brush0", "TRIGGER", "__TB_empty", true),
        ("entity0_brush4", "hint", "skip", true),
        ("entity0_brush4", "tools/toolsskip", "skip.001", true),
        ("entity0_brush4", "brick", "skip", false),
        ("entity0_brush4", "common/clip", "common/clip", false),
        ("Joined", "brick", "trigger", true),
        ("Joined", "trigger_guard", "trigger_guard", false),
    ] {
        assert_eq!(
            passes(brush(name, first, rest)),
            is_passed,
            "{first} and {rest}"
        );
    }
}

#[test]
fn what_is_not_solid_is_named_and_still_drawn() {
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", floor() + &wall("Guide-noimp"));
    let scenery = rig.0.state().scenery();
    assert_eq!((scenery.faces.len(), scenery.decor.len()), (6, 6));
    assert_eq!(scenery.name_of(scenery.decor[5].id), Some("Guide-noimp"));
    assert!(rig.ask("import").contains("-occonly: Guide-noimp"));
    assert!(travelled(rig.run("import solids everything")) < 3.0);
}

#[test]
fn choices_change_play_are_undone_and_are_saved() {
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", floor() + &wall("Big Wall"));
    let stopped = travelled(&mut rig);
    let now = |rig: &mut Rig| (rig.get("player.position.z") / 256 - 32768) as f32 / METRE;
    assert!(stopped < 3.0 && now(rig.run("mesh 'big w*' not-solid")) > 5.0);
    assert_eq!(now(rig.run("undo")), stopped);
    assert!(now(rig.run("redo; mesh Floor surface wood")) > 5.0);

    let take = desk.path("take.ron");
    rig.run(&format!("save {}", take.display()));
    assert!(
        std::fs::read_to_string(&take)
            .unwrap()
            .contains("version: 2")
    );
    let mut again = Rig::open(take.to_str().unwrap());
    assert_eq!(again.0.recording(), rig.0.recording());
    assert_eq!(again.run("seek 30").ask("hash"), rig.ask("hash"));
    assert_eq!(again.ask("mesh Floor"), "Floor: 6 faces, solid, wood");
    assert_eq!(now(again.run("mesh * reset")), stopped);
}

#[test]
fn a_mistaken_choice_changes_nothing() {
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", floor());
    assert!(
        rig.refusal("mesh Flor solid")
            .contains("did you mean `Floor`")
    );
    assert!(
        rig.refusal("mesh Floor surface lavva")
            .contains("did you mean `lava`")
    );
    assert!(rig.refusal("import scale 100").contains("2000 m across"));
    assert!(rig.refusal("import scale -1").contains("cannot be -1"));
    assert!(
        Rig::open("course")
            .refusal("import up z")
            .contains("no mesh")
    );
    assert!(!rig.0.can_undo());
}

#[test]
fn a_sheet_stops_him_from_the_sides_that_are_chosen() {
    let corners = [(-9.0, 0.0), (9.0, 0.0), (9.0, 3.0), (-9.0, 3.0)];
    let facing_him = corners.map(|(x, y)| vec3(x, y, -3.0)).to_vec();
    let facing_away = facing_him.iter().rev().copied().collect();
    for (face, stops) in [
        (facing_him, [true, false, true]),
        (facing_away, [false, true, true]),
    ] {
        let text = floor() + &object("Sheet", &[face]);
        for (sides, stops) in ["one-sided", "flipped", "two-sided"].into_iter().zip(stops) {
            for fps in [6, 12, 60] {
                let desk = Desk::new();
                let mut rig = desk.open("a.obj", &text);
                rig.run(&format!(
                    "mesh Sheet {sides}; timing fps {fps}; hold forward; step {}",
                    2 * fps
                ));
                assert_eq!(travelled(&mut rig) < 3.0, stops, "{sides} at {fps}");
            }
        }
    }
}

#[test]
fn a_choice_whose_object_is_gone_is_warned_of_and_can_be_reset() {
    let desk = Desk::new();
    let mut rig = desk.open("a.obj", floor() + &wall("Wall"));
    rig.run("mesh Wall not-solid");
    desk.put("a.obj", floor() + &wall("Fence"));
    assert!(
        rig.run("reload")
            .ask("warnings")
            .ends_with("their name: Wall")
    );
    assert_eq!(rig.run("mesh * reset").ask("warnings"), "no warnings");
}

#[test]
fn a_scene_has_the_conventions_from_version_2_and_a_recording_comes_before_it() {
    let desk = Desk::new();
    desk.put("a.obj", floor() + &wall("Wall-noimp"));
    let scene = |version: u32, more: &str| {
        format!(
            r#"(format: "scene", version: {version}, engine: "redguard", worlds: [(origin: (32768, 0, 32768), meshes: [(file: "a.obj", {more})])])"#
        )
    };
    let solid = r#"objects: {"Wall-noimp": (solid: true)}"#;
    assert!(travelled(&mut desk.open("a.ron", scene(1, ""))) < 3.0);
    assert!(travelled(&mut desk.open("a.ron", scene(2, ""))) > 5.0);
    assert!(travelled(&mut desk.open("a.ron", scene(2, solid))) < 3.0);
    assert!(
        travelled(
            desk.open("a.ron", scene(2, solid))
                .run("mesh Wall* not-solid")
        ) > 5.0
    );
    assert!(
        desk.refusal("a.ron", scene(1, solid))
            .contains("need `version: 2`")
    );
}
