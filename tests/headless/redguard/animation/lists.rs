//! Which actors update, and in what order.

use super::super::ORIGIN;
use super::{IT, N, cast, figure, prop, script, set};
use crate::rig::Rig;

const COUNT: &str = "n = n + 1";

fn at(x: i32, z: i32, text: &str, more: &str) -> String {
    format!("(at: ({x}, 0, {z}), {} {more}),", script(text))
}

fn order(rig: &mut Rig, count: usize) -> Vec<i64> {
    (0..count)
        .map(|index| rig.get(&format!("lists.active[{index}]")))
        .collect()
}

#[test]
fn the_window_is_eighteen_cells_with_no_corners_and_a_border_for_those_not_short_mapped() {
    let (short, persistent) = (r#"attributes: {"short_mapping": 1}"#, "persistent: true");
    // The player stands at the start of the window's tenth cell.
    for (x, z, more, updates) in [
        (-4608, 0, "", 1),
        (-4609, 0, "", 0),
        (0, 4607, "", 1),
        (0, 4608, "", 0),
        (4096, 4095, "", 1),
        (4096, 4096, "", 0),
        (-4097, -4097, "", 0),
        (4095, -4096, short, 1),
        (4096, 0, short, 0),
        (0, -4097, short, 0),
        (9000, 9000, persistent, 1),
    ] {
        assert_eq!(
            cast(&at(x, z, COUNT, more)).run("step").get(N),
            updates,
            "{x}, {z} {more}"
        );
    }
}

#[test]
fn the_window_follows_the_view_and_stops_at_the_edges_of_the_map() {
    let mut rig = cast("");
    for (view, first) in [
        (4607, 0),
        (5119, 0),
        (5120, 1),
        (60927, 109),
        (65535, 109),
        (-9, 0),
    ] {
        rig.run(&format!(
            "set lists.view_pinned 1; set lists.view.x {view}; step"
        ));
        rig.has("lists", &[("first_cell[0]", first), ("first_cell[1]", 23)]);
    }
}

#[test]
fn cells_go_along_x_within_z_with_the_newest_first_and_persistent_actors_last() {
    let places = [
        (0, 600, ""),
        (600, 0, ""),
        (0, 0, "persistent: true"),
        (0, 0, ""),
        (9, 9, ""),
    ];
    let actors = places.map(|(x, z, more)| at(x, z, "", more)).concat();
    assert_eq!(order(cast(&actors).run("step"), 7), [6, 5, 3, 2, 1, 0, 4]);
}

#[test]
fn a_change_of_cell_rebuilds_the_list_only_beyond_3584_units_from_the_view() {
    for (x, expected) in [(3584, [2, 3]), (3585, [3, 2])] {
        let text = format!("SetPosition({}, 0, {ORIGIN})", ORIGIN + x * 256);
        let mut rig = cast(&(at(1000, 0, &text, "") + &at(2000, 0, "", "")));
        rig.run("step").has(IT, &[("presence.cell[0]", 33)]);
        rig.run("step").has(IT, &[("presence.cell[0]", 39)]);
        assert_eq!(order(&mut rig, 2), expected);
    }
}

#[test]
fn an_actor_goes_to_the_front_of_a_new_cell_but_keeps_its_place_in_its_own() {
    for (from, expected) in [(511, [2, 3]), (512, [3, 2])] {
        let mut rig = cast(&(at(from, 0, "Move(256, 0, 0, 9)", "") + &at(600, 0, "", "")));
        rig.run("step; set lists.stale 1; step");
        assert_eq!(order(&mut rig, 2), expected);
    }
}

#[test]
fn an_actor_that_an_edit_has_moved_changes_its_cell_too() {
    let mut rig = cast(&prop("", ""));
    set(&mut rig, &format!("position.x {}", ORIGIN + 2048 * 256)).run("step 2");
    rig.has(IT, &[("presence.cell[0]", 36)]);
}

#[test]
fn an_attached_actor_that_registers_is_relocated_by_its_offset() {
    let master = at(0, 0, "", r#"attributes: {"master": 1}"#);
    for (native, column) in [("MoveByAxis", 33), ("MoveObjectAxis", 1)] {
        let slave = prop(
            &format!("{native}(0, 2560, 10)"),
            r#"attributes: {"slave": 1}"#,
        );
        cast(&(slave + &master))
            .run("step 2")
            .has(IT, &[("presence.cell[0]", column)]);
    }
}

#[test]
fn each_exclusion_stops_its_own_part_of_the_update() {
    for (state, frames, scripts) in [
        ("", 1, 1),
        ("presence.hidden 1", 1, 1),
        ("presence.animation_excluded 1", 0, 1),
        ("script.disabled script", 1, 0),
        ("presence.excluded 1", 0, 0),
        ("script.disabled object", 0, 0),
        ("script.killed 1", 0, 0),
        ("/lists.disabled_like 2", 0, 0),
    ] {
        let mut rig = cast(&figure("", &script(COUNT)));
        set(&mut rig, state).run("step");
        assert_eq!(
            [rig.get("actors[2].animation.real_frame"), rig.get(N)],
            [frames, scripts],
            "{state}"
        );
    }
}

#[test]
fn only_the_selected_player_role_animates() {
    let mut rig = cast("");
    rig.run("set actors[0].presence.animation_excluded 1; step");
    rig.has(
        "actors[0]",
        &[
            ("presence.animation_excluded", 0),
            ("animation.real_frame", 1),
        ],
    );
    rig.has(
        "actors[1]",
        &[
            ("presence.animation_excluded", 1),
            ("animation.real_frame", 0),
        ],
    );
}

#[test]
fn the_slave_switches_exclude_for_good() {
    for (setting, master, slave, updates) in [
        ("disable_slaves", 0, 1, 0),
        ("disable_slaves", 2, 1, 2),
        ("disable_master_slaves", 2, 1, 0),
        ("disable_master_slaves", 0, 1, 2),
        ("disable_master_slaves", 2, 0, 2),
    ] {
        let mut rig = cast(&prop(
            COUNT,
            &format!(r#"attributes: {{"master": {master}, "slave": {slave}}}"#),
        ));
        rig.run(&format!(
            "set settings.{setting} 1; step; set settings.{setting} 0; step"
        ));
        assert_eq!(
            rig.get(N),
            updates,
            "{setting}, master {master}, slave {slave}"
        );
    }
}
