//! Attachment, links and axis locks.

use stridescope::engine::EventKind;

use super::super::ORIGIN;
use super::{IT, assert_says, cast, prop, script, set};
use crate::rig::Rig;

/// Master 1, at 500 units along X and facing -X, so that the first actor is 100 units behind it.
fn master(attributes: &str) -> String {
    format!(
        r#"(name: "master", at: (500, 0, 0), heading: 512, attributes: {{"master": 1, {attributes}}}),"#
    )
}

fn slave(text: &str, attributes: &str) -> String {
    prop(
        text,
        &format!(r#"heading: 600, attributes: {{"slave": 1, {attributes}}}"#),
    )
}

#[track_caller]
fn assert_in_world(rig: &mut Rig, field: &str, x: i64, z: i64) {
    rig.has(
        &format!("{IT}.{field}"),
        &[("x", ORIGIN + x * 256), ("z", ORIGIN + z * 256)],
    );
}

#[test]
fn loading_asks_the_master_about_rotation_and_each_refresh_the_slave() {
    let fixed = r#""no_slave_rot": 1"#;
    for (of_master, of_slave, local, effective) in [
        ("", "", 88, 600),
        (fixed, "", 600, 1112),
        ("", fixed, 88, 88),
    ] {
        let mut rig = cast(&(slave("", of_slave) + &master(of_master)));
        rig.has(
            IT,
            &[
                ("position.x", 0),
                ("position.z", -100 * 256),
                ("heading", local),
            ],
        );
        rig.has(
            IT,
            &[
                ("attachment.angles.heading", effective),
                ("attachment.previous_position.z", -100 * 256),
            ],
        );
        assert_in_world(&mut rig, "attachment.position", 600, 0);
    }
}

#[test]
fn a_nested_family_follows_in_the_refresh_after_the_root_has_moved() {
    let middle = r#"(at: (550, 0, 0), attributes: {"master": 1, "slave": 2}),"#;
    let root = format!(
        r#"(at: (500, 0, 0), attributes: {{"master": 2}}, {}),"#,
        script("SetRotation(0, 512, 0)")
    );
    let mut rig = cast(&[&slave("", ""), middle, &root].concat());
    assert_in_world(rig.run("step"), "attachment.position", 600, 0);
    assert_in_world(rig.run("step"), "attachment.position", 500, 100);
    assert_in_world(&mut rig, "attachment.previous_position", 600, 0);
}

#[test]
fn of_two_roots_the_first_in_the_cell_first_used_leads_and_a_persistent_one_last() {
    let root = |x, more| format!(r#"(at: ({x}, 0, 0), attributes: {{"master": 1}}, {more}),"#);
    for (roots, leader) in [
        ([root(0, ""), root(9, "")], 4),
        ([root(2000, ""), root(0, "")], 3),
        ([root(0, ""), root(9, "persistent: true")], 3),
    ] {
        cast(&(slave("", "") + &roots.concat())).has(IT, &[("attachment.master", leader)]);
    }
}

#[test]
fn attaching_and_detaching_keep_the_pose_in_the_world() {
    let text = "AttachMe(1); yield; DetachMe(); yield; AttachMe(9)";
    let mut rig = cast(&(prop(text, "heading: 600") + &master("")));
    rig.run("step").has(
        IT,
        &[
            ("attr_slave", 1),
            ("position.z", -100 * 256),
            ("heading", 88),
        ],
    );
    rig.run("step 2")
        .has(IT, &[("attr_slave", 0), ("heading", 600)]);
    assert_in_world(&mut rig, "position", 600, 0);
}

#[test]
fn a_detached_master_keeps_its_offset_for_a_position() {
    let mut rig = cast(&(slave("AttachMe(2); DetachMe()", r#""master": 2"#) + &master("")));
    rig.run("step")
        .has(IT, &[("attr_slave", 0), ("position.z", -100 * 256)]);
}

#[test]
fn fixing_an_angle_subtracts_the_master_s_and_needs_one() {
    for (actor, heading) in [
        (slave("FixSlaveAngle(1, 12)", ""), 1548),
        (prop("FixSlaveAngle(1, 12)", ""), 0),
    ] {
        cast(&(actor + &master("")))
            .run("step")
            .has(IT, &[("heading", heading)]);
    }
}

#[test]
fn a_link_keeps_an_offset_in_the_owner_s_axes_until_it_is_undone() {
    let text = r#""master".Offset(2560, 0, 0); "master".Offset(9999, 0, 0); yield
        "master".SetRotation(0, 0, 0); UnOffset(); DisableScript()"#;
    let mut rig = cast(&(prop(text, "") + &master("")));
    rig.run("step").has(
        IT,
        &[("position.x", 0), ("attachment.link_offset.z", -110 * 256)],
    );
    assert_in_world(rig.run("step"), "position", 500, -110);
    let mut rig = cast(&(slave(r#""master".Offset(0, 0, 0)"#, "") + &master("")));
    assert_says(rig.run("step"), EventKind::Hazard, "cannot be linked");
}

#[test]
fn the_player_is_put_at_a_turned_offset_and_the_task_turns_him_too() {
    for (native, heading) in [("PlayerOffset", 0), ("PlayerOffsettask", 512)] {
        let mut rig = cast(&prop(&format!("{native}(0, -16384, 2560)"), "heading: 512"));
        rig.run("step 3").has(
            "player",
            &[("position.x", ORIGIN + 590 * 256), ("heading", heading)],
        );
    }
}

#[test]
fn each_lock_restores_its_own_axis_except_on_an_attached_actor() {
    let fields = [
        "position.x",
        "position.y",
        "position.z",
        "pitch",
        "heading",
        "roll",
    ];
    let locks = [
        "x_move", "y_move", "z_move", "x_rotate", "y_rotate", "z_rotate",
    ];
    let text = "Me.pos.vx++; Me.pos.vy++; Me.pos.vz++; Me.angle.vx++; Me.angle.vy++; Me.angle.vz++";
    for (index, lock) in locks.into_iter().enumerate() {
        for is_attached in [false, true] {
            let mut rig = cast(
                &(if is_attached {
                    slave(text, "")
                } else {
                    prop(text, "")
                } + &master("")),
            );
            let before = fields.map(|field| rig.get(&format!("{IT}.{field}")));
            set(&mut rig, &format!("attr_stop_{lock} 1")).run("step");
            for (axis, field) in fields.into_iter().enumerate() {
                rig.has(
                    IT,
                    &[(
                        field,
                        before[axis] + i64::from(is_attached || axis != index),
                    )],
                );
            }
        }
    }
}
