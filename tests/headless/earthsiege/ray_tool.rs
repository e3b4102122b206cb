//! Aiming the ray from the console, and reading its samples.

use stridescope::engine::EventKind;

use super::*;

const RAY: &str = "actors[1]";

/// A wall 900 high fills Y from 2000 to 2511.
fn range() -> Rig {
    scene(&format!(
        r#"fields: [(name: "wall", top: 900, cells: [[255, 255]])], hercs: [{SAMSON}],
        scenery: [(field: "wall", position: (0, 2000, 0))]"#
    ))
}

#[test]
fn the_samples_are_listed_with_the_end_that_is_not_one() {
    let answer = range().ask("ray from 0 0 100 to (0, 2100, 100)");
    for line in [
        "meets nothing",
        "length 2100 over spacing 512 gives a count of 4",
        "[miss] sample 3: clear (Z is 100, must be below 0 to lie inside the object)",
        "[rejected] end: never sampled (Z is 100; below 900 is enough to lie inside the object)",
    ] {
        assert!(answer.contains(line), "{answer}");
    }
}

#[test]
fn what_is_left_out_of_an_aim_stays_and_an_aim_can_be_undone() {
    let mut rig = range();
    rig.run("aim from 0 0 100 reach 4096")
        .has(RAY, &[("object", 0), ("distance", 2048)]);
    rig.run("aim yaw -16384")
        .has(RAY, &[("yaw", 49152), ("reach", 4096), ("object", -1)]);
    rig.run("aim toward 0 9 100")
        .has(RAY, &[("yaw", 0), ("reach", 4096), ("samples", 5)]);
    rig.run("undo").has(RAY, &[("yaw", 49152)]);
}

#[test]
fn a_ray_follows_an_edit_of_its_fields_and_blocks_nobody() {
    let mut rig = range();
    rig.run("aim from 0 260 0; set actors[1].position.z 900");
    assert!(rig.ask("ray").contains("passes over it"));
    rig.mid_stride(PLAYER, 100).run("step");
    rig.has(RAY, &[("object", -1)])
        .has(PLAYER, &[("position.y", 260)]);
}

#[test]
fn a_radius_that_leaves_no_spacing_is_a_hazard() {
    let mut rig = range();
    rig.run("aim from 0 0 100 radius -512; step");
    assert!(rig.raised(EventKind::Hazard));
    assert!(rig.ask("ray").contains("samples would be 0 apart"));
}

#[test]
fn a_bad_aim_says_what_is_wrong() {
    let mut rig = range();
    for (line, complaint) in [
        ("ray", "there is no ray yet"),
        ("ray from 1 2", "`from` lacks a number"),
        ("aim reach 1000001", "out of range (0 to 1000000)"),
        ("aim to 2000000 0 0", "out of range (0 to 1000000)"),
        ("aim yaw left", "yaw:"),
        ("aim to 1 2 3 reach 5", "give one or the other"),
        ("aim toward 1 2 3 yaw 5", "give one or the other"),
        ("aim sideways", "unexpected `sideways`"),
        ("marker home", "no marker `home`"),
    ] {
        let refusal = rig.refusal(line);
        assert!(refusal.contains(complaint), "{line}: {refusal}");
    }
}

#[test]
fn only_earthsiege_has_the_command() {
    assert!(range().ask("help").contains("ray [OPTION]"));
    assert!(!Rig::open("fairlight").ask("help").contains("ray [OPTION]"));
}
