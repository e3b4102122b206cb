//! Which bounds and spheres an actor has, and how they are turned.

use super::*;

const CYRUS: [[i64; 4]; 2] = [[0, -106, 0, 24], [0, -76, 0, 24]];
const FALLEN: &str = "fallen_bounds: (positive: (10, 62, 10), negative: (10, 0, 10)),";
/// The box's first vertex is (-10.5, -10, -10.5), so this sphere is 40 ahead of the origin.
const NOSE: &str = "vertex_spheres: [(vertex: 0, offset: (10, 10, 50), radius: 7)],";

#[test]
fn an_actor_without_bounds_is_measured_if_static_and_else_a_ball_of_12() {
    let world = r#"actors: [(name: "bare"), (name: "crate", at: (900, 0, 0), model: [Block(size: (40, 90, 30))])],"#;
    let ball = [("bounds.negative.y", 12), ("body.spheres[0].radius", 12)];
    let measured = [
        ("bounds.positive.y", 0),
        ("bounds.negative.y", 90),
        ("bounds.positive.z", 15),
        ("body.spheres[0].radius", 20),
    ];
    field("", world)
        .has("actors[2]", &ball)
        .has("actors[3]", &measured);
}

#[test]
fn the_groups_class_picks_the_bounds_but_only_a_fall_changes_the_spheres() {
    let both = format!("{FALLEN} fighting_bounds: (positive: (30, 62, 9), negative: (9, 9, 9)),");
    let lying = [[0, -54, 0, 10], [0, -62, 0, 10]];
    for (shapes, capable, group, width, spheres) in [
        (both.as_str(), 1, 0, 24, CYRUS),
        (&both, 1, 117, 30, CYRUS),
        (&both, 1, 134, 10, lying),
        (&both, 0, 134, 24, CYRUS),
        ("", 1, 117, 24, CYRUS),
        ("", 1, 134, 24, CYRUS),
    ] {
        let mut rig = puppet_with(BODY, "", shapes, "");
        rig.run(&format!(
            "set player.combat.capable {capable}; force {group}; step"
        ));
        rig.has("player", &[("bounds.positive.x", width)]);
        assert_eq!(rig.spheres(0, "body spheres"), spheres, "group {group}");
    }
}

#[test]
fn the_fallen_shape_has_the_scenes_step_height_and_wins_over_vertex_spheres() {
    let shapes = format!("{FALLEN} {NOSE}");
    let mut rig = puppet_with(BODY, r#""post_collide_height": 30"#, &shapes, "");
    let spheres = rig.run("force 134; step").spheres(0, "body spheres");
    assert_eq!(spheres, [[0, -54, 0, 10], [0, -64 + 62 - 30 - 10, 0, 10]]);
}

#[test]
fn vertex_spheres_truncate_and_turn_one_way_for_faces_and_the_other_for_actors() {
    let world = statics(&[barrel("keg", 100)]);
    let mut rig = puppet_with(BODY | OVERLAP, "", &format!("{BOXED} {NOSE}"), &world);
    assert_eq!(
        rig.run("step").spheres(0, "body spheres"),
        [[0, -64, 40, 7]]
    );
    rig.run("set player.heading 512; step");
    assert_eq!(rig.spheres(0, "body spheres"), [[40, -64, 0, 7]]);
    assert_eq!(rig.spheres(0, "overlap spheres"), [[-40, -64, 0, 7]]);
}

#[test]
fn separation_keeps_the_angles_that_the_update_began_with() {
    let scene = format!(
        r#"models: {{"box": [Block(size: (21, 10, 21))]}},
        player: (hook: "", script: "Me.angle.vy = 512", {BOXED} {NOSE}),"#
    );
    let mut rig = field(&scene, "");
    rig.run("step");
    assert_eq!(rig.spheres(0, "body spheres"), [[40, -64, 0, 7]]);
    assert_eq!(rig.spheres(0, "separation spheres"), [[0, -64, 40, 7]]);
}

#[test]
fn walls_meet_an_attached_actor_where_it_is_in_the_world() {
    let world = format!(
        r#"actors: [(name: "master", heading: 512, attributes: {{"master": 1}}),
            (name: "slave", attributes: {{"slave": 1, "collide": 1}}, {BOXED} {NOSE})],"#
    );
    let mut rig = puppet(0, &world);
    rig.run("set actors[3].heading 0; step 3");
    rig.has("actors[3]", &[("attachment.angles.heading", 512)]);
    assert_eq!(rig.spheres(3, "body spheres"), [[40, 0, 0, 7]]);
    assert_eq!(rig.spheres(3, "separation spheres"), [[40, 0, 0, 7]]);
}
