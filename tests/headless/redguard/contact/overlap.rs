//! Actors and round statics giving way by weight.

use super::*;

const SPHERES: &str = "overlap spheres";

/// The player weighs 128, and the two touch at a distance of 48.
fn facing(collide: u8, z: i32, attributes: &str) -> Rig {
    puppet(
        collide,
        &format!("actors: [{}],", person("other", z, attributes)),
    )
}

/// How far along Z the player and the other are from where they were placed.
fn shifts(rig: &mut Rig) -> (i64, i64) {
    let other = rig.get("actors[2].position.z") - rig.get("actors[2].start_position.z");
    (rig.spot().1, other)
}

#[test]
fn an_overlap_below_three_units_is_only_noticed() {
    let mut rig = facing(OVERLAP, 48, "");
    assert_eq!(
        rig.run("step").says(SPHERES, "other"),
        "not touched: distance between centres is 48, must be below 48 to make them overlap"
    );
    assert_eq!(rig.marks(), 0);
    for z in [47, 46] {
        let mut rig = facing(OVERLAP, z, "");
        assert_eq!(shifts(rig.run("step")), (0, 0));
        rig.has("player", &[("last_collide", OVERLAPPED), ("overlapped", 2)]);
        rig.has(
            "actors[2]",
            &[("last_collide", OVERLAPPED), ("overlapped", 0)],
        );
    }
    assert_eq!(shifts(facing(OVERLAP, 45, "").run("step")), (-639, 639));
}

#[test]
fn each_gives_way_by_its_mobility() {
    for (own, other, expected) in [
        (200, 100, (-930, 2137)),
        (128, 0, (-1107, 0)),
        (0, 192, (0, 766)),
    ] {
        let mut rig = facing(OVERLAP, 38, &format!(r#""weight": {other}"#));
        rig.run(&format!("set player.attr_weight {own}; step"));
        assert_eq!(shifts(&mut rig), expected);
        rig.has("player", &[("last_collide", OVERLAPPED), ("overlapped", 2)]);
    }
}

#[test]
fn between_immovables_the_move_is_undone_unless_the_player_is_lining_up() {
    let person = format!("actors: [{}],", person("other", 48, r#""weight": 0"#));
    for world in [person, statics(&[barrel("keg", 44)])] {
        for (edit, z) in [
            ("player.attr_weight 0", 0),
            ("outside.lockout 2", 0),
            ("outside.lining_up 1", 10),
        ] {
            let mut rig = puppet(OVERLAP, &world);
            rig.run(&format!("set {edit}")).shove([0, 0, 10]);
            assert_eq!((rig.spot().1, rig.marks()), (z * 256, 0), "{edit}");
        }
    }
}

#[test]
fn a_player_who_is_locked_out_is_immovable_to_others_too() {
    let mut rig = facing(0, 38, "");
    rig.run("set actors[2].attr_collide 8; set outside.lockout 1; step");
    assert_eq!(shifts(&mut rig), (0, 1107));
}

#[test]
fn the_other_is_marked_only_if_it_has_an_overlap_pass() {
    for (collide, marks) in [(OVERLAP, OVERLAPPED), (PROBES_ONLY, 0)] {
        let mut rig = facing(OVERLAP, 48, "");
        rig.run(&format!("set actors[2].attr_collide {collide}"));
        rig.shove([0, 0, 10]);
        rig.has("actors[2]", &[("last_collide", marks)]);
    }
}

#[test]
fn a_round_static_pushes_by_the_whole_level_depth_of_the_first_pair() {
    // At Z 20 that is the upper sphere, which is 36 away in space.
    for (z, push) in [(44, 0), (43, 256 + 255), (20, 24 * 256 + 255)] {
        let mut rig = puppet(OVERLAP, &statics(&[barrel("keg", z)]));
        assert_eq!(rig.run("step").spot(), (0, -push));
        assert_eq!(rig.marks() == OVERLAPPED, push != 0);
    }
}

#[test]
fn the_pass_runs_again_after_the_body_response_though_no_wall_is_near() {
    // The first pass leaves 5 units of the 10.
    let mut rig = facing(BODY | OVERLAP, 38, r#""weight": 0"#);
    assert_eq!(shifts(rig.run("step")), (-1107 - 681, 0));
}

#[test]
fn a_push_is_tested_for_obstacles_unless_a_slight_contact_ends_the_pass() {
    // The keg pushes the player through the wall, to Z -11.
    let list = statics(&[barrel("keg", 34), wall_to("wall", -2, 1024, -200)]);
    for (other, z) in [(-59, (24 - 2) * 256), (-58, -10 * 256 - 255)] {
        let world = format!("{list} actors: [{}],", person("other", other, ""));
        assert_eq!(puppet(OVERLAP, &world).run("step").spot().1, z);
    }
}

#[test]
fn an_attached_actor_neither_pushes_nor_is_pushed() {
    let slave = person("other", 38, r#""slave": 1"#);
    let master = r#"(name: "master", attributes: {"master": 1})"#;
    let mut rig = puppet(OVERLAP, &format!("actors: [{slave} {master}],"));
    rig.run("set actors[2].attr_collide 8; step");
    assert_eq!(rig.says(SPHERES, "other"), "attached to a master");
    assert_eq!((rig.spot(), rig.marks()), ((0, 0), 0));
}

#[test]
fn only_the_first_32_spheres_overlap() {
    // They have radius 4 and are 6 apart, so the 32nd is 190 below the top.
    for (height, marks) in [(259, OVERLAPPED), (260, 0)] {
        let bounds = format!("bounds: (positive: (4, 62, 4), negative: (4, {height}, 4)), at:");
        let pole = person("pole", 0, "").replace("at:", &bounds);
        let mut rig = puppet(OVERLAP, &format!("actors: [{pole}],"));
        assert_eq!(rig.run("step").marks(), marks);
    }
}
