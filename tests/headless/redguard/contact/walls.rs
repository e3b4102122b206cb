//! The body against faces: stopping, sliding along, turning, and being pushed out.

use super::*;

const SPHERES: &str = "body spheres";
const SEPARATION: &str = "separation spheres";
/// Its direction is (39322, 0, 52429), which is heading 1839.
const ASLANT: [i64; 3] = [6, 0, 8];

fn before_wall(z: i32) -> Rig {
    puppet(BODY, &statics(&[wall("wall", z)]))
}

#[test]
fn a_wall_that_is_touched_head_on_undoes_the_move_but_not_its_height() {
    let mut rig = before_wall(34);
    assert_eq!(rig.shove([0, -1, 10]).spot(), (0, 0));
    rig.has(
        "player",
        &[("position.y", -65 * 256), ("last_collide", HIT_WALL)],
    );

    let mut rig = before_wall(35);
    assert_eq!(rig.shove([0, 0, 10]).spot(), (0, 10 * 256));
    for probe in [SPHERES, SEPARATION] {
        let miss = "not touched: distance from the sphere's centre is 25, must be at most 24 to touch the face";
        assert_eq!(rig.says(probe, "wall"), miss);
    }
}

#[test]
fn a_move_slides_along_a_wall_only_above_the_slide_range() {
    for (range, x, marks) in [(-52430, 39322 >> 4, SLID), (-52429, 0, HIT_WALL)] {
        let mut rig = before_wall(30);
        rig.run(&format!("set settings.slide_range {range}"));
        assert_eq!((rig.shove(ASLANT).spot(), rig.marks()), ((x, 0), marks));
    }
}

#[test]
fn a_slide_turns_32_from_the_course_and_faces_about_if_the_move_was_backward() {
    for (heading, turned) in [
        (0, 1807),
        (1327, 1807),
        (1326, 783),
        (303, 1807),
        (304, 783),
    ] {
        let mut rig = before_wall(30);
        rig.run(&format!("set player.heading {heading}"));
        rig.shove(ASLANT).has("player", &[("heading", turned)]);
    }
}

#[test]
fn a_slide_turns_only_if_it_leaves_the_actor_somewhere_new() {
    for (drop, heading, marks) in [(0, 100, HIT_WALL), (1, 0, SLID)] {
        let mut rig = before_wall(30);
        rig.run("set settings.slide_range -70000; set player.heading 100");
        rig.shove([0, drop, 10]);
        rig.has("player", &[("heading", heading), ("last_collide", marks)]);
    }
}

#[test]
fn in_the_air_or_on_a_slope_a_slide_along_a_wall_does_not_turn() {
    for (edit, falling, marks) in [
        ("falling 3", 1, HIT_FALLING),
        ("queued 1", 1, JUMP_CUT),
        ("living_state 27", 1, JUMP_CUT),
        ("living_state 32", 1, JUMP_CUT),
        ("sliding 1", 0, 0),
    ] {
        let mut rig = before_wall(30);
        rig.run(&format!("set player.{edit}")).shove(ASLANT);
        assert_eq!((rig.spot(), rig.marks()), ((2457, 0), marks | HIT_WALL));
        rig.has(
            "player",
            &[("heading", 0), ("falling", falling), ("sliding", 0)],
        );
    }
}

#[test]
fn only_some_living_states_meet_walls() {
    for state in [1, 14, 15, 16, 26, 27, 32, 33] {
        let mut rig = before_wall(30);
        rig.run(&format!("set player.living_state {state}; step"));
        let is_exposed = matches!(state, 15 | 27 | 32);
        assert_eq!(rig.probe_of(0, SPHERES).is_some(), is_exposed, "{state}");
    }
}

#[test]
fn a_wall_that_is_a_quarter_turn_off_faces_the_move_on_one_side_only() {
    let mut rig = before_wall(20);
    assert_eq!(rig.shove([10, 0, 0]).marks(), SLID | PUSHED_OUT);
    let mut rig = before_wall(20);
    assert_eq!(rig.shove([-10, 0, 0]).marks(), PUSHED_OUT);
    assert_eq!(
        rig.says(SPHERES, "wall"),
        "not facing the move: angle from head-on is 90° (512), must be below 90° (512) to stand in the move's way"
    );
}

#[test]
fn without_a_level_move_the_heading_decides_what_faces_it() {
    for (heading, marks) in [(511, HIT_WALL), (512, 0)] {
        let mut rig = before_wall(20);
        rig.run(&format!("set player.heading {heading}; step"));
        assert_eq!(rig.marks(), marks | PUSHED_OUT);
    }
}

#[test]
fn a_sliding_actor_is_not_stopped_and_any_contact_but_of_type_64_ends_its_slide() {
    for (kind, sliding) in [(32, 0), (64, 1)] {
        let wall = wall("wall", 30).replace("at:", &format!("candidate_type: {kind}, at:"));
        let mut rig = puppet(BODY, &statics(&[wall]));
        rig.run("set player.sliding 1").shove([0, 0, 10]);
        assert_eq!((rig.spot().1, rig.marks()), ((10 - 16) * 256, PUSHED_OUT));
        rig.has("player", &[("sliding", sliding)]);
    }
}

#[test]
fn the_last_body_querys_count_ends_the_slide_of_an_actor_that_made_none() {
    for (count, sliding) in [(0, 1), (1, 0)] {
        let mut rig = puppet(PROBES_ONLY, "");
        rig.run(&format!(
            "set scratch.body_contacts {count}; set player.sliding 1; step"
        ));
        rig.has("player", &[("sliding", sliding)]);
    }
}

#[test]
fn a_wall_after_sixteen_contacts_with_ground_only_pushes() {
    let meet = |floors| {
        let list = [wall("wall", 30), floor("floor", -55, "").repeat(floors)];
        let mut rig = puppet(BODY, &statics(&list));
        rig.shove([0, 0, 10]);
        rig
    };
    assert_eq!(meet(15).spot(), (0, 0));
    let mut rig = meet(16);
    // The mean normal (0, -240, -15) has the level part -16.
    assert_eq!((rig.spot().1, rig.marks()), (2560 - 16 * 16, PUSHED_OUT));
    assert_eq!(
        rig.says(SPHERES, "wall"),
        "one contact too many: its place in the list is 17, must be at most 16 to have the contact count"
    );
}

#[test]
fn ground_is_no_wall_but_marks_a_separation_that_moves_nothing() {
    let mut rig = puppet(BODY, &statics(&[floor("floor", -55, "")]));
    assert_eq!(
        (rig.shove([0, 0, -9]).spot(), rig.marks()),
        ((0, -9 * 256), PUSHED_OUT)
    );
    assert_eq!(
        rig.says(SPHERES, "floor"),
        "ground is no wall: slope is 0° (normal y -256), must be above 51° (-161) to stand in the body's way"
    );
}

#[test]
fn separation_pushes_as_far_as_the_move_went_and_at_least_16() {
    for (moved, push) in [(15, 16), (17, 17)] {
        let spot = before_wall(20).shove([-moved, 0, 0]).spot();
        assert_eq!(spot, (-moved * 256, -push * 256));
    }
}

#[test]
fn a_separation_names_its_object_and_tells_a_back_face_and_a_ceiling_apart() {
    let account = |object: &str, moved| {
        let mut rig = puppet(BODY, &statics(&[object.into()]));
        rig.shove(moved);
        rig.probe_of(0, SEPARATION).unwrap().summary.clone()
    };
    // The sheet faces -Z, and he starts at Z 0.
    let sheet = |z: i32| {
        let face = "Face([(-200, 200, 0), (200, 200, 0), (0, -200, 0)])";
        format!(r#"(name: "sheet", at: (0, -76, {z}), model: [{face}]),"#)
    };
    let pushed = "pushed 16.0 units out of a face of sheet";
    assert_eq!(account(&sheet(20), [-10, 0, 0]), pushed);
    assert_eq!(
        account(&sheet(-5), [0, 0, -10]),
        format!("{pushed}, having come through sheet from behind, where it is not solid")
    );
    let roof = r#"(name: "roof", at: (0, -120, 0), model: [Block(size: (400, 20, 400))]),"#;
    assert_eq!(
        account(roof, [0, 0, 10]),
        "not pushed out of a face of roof: a level ceiling neither pushes nor stops the body"
    );
}

#[test]
fn separation_spheres_shrink_in_the_air_and_on_a_ledge() {
    for (edits, radius) in [
        ("sliding 1", 24),
        ("queued 1", 18),
        ("falling 1", 18),
        ("falling 128", 24),
        ("falling 128; set player.direction 3", 18),
        ("falling 1; set player.living_state 15", 12),
    ] {
        let mut rig = puppet(BODY, "");
        rig.run(&format!(
            "set player.body.spheres[1].radius 5; set player.{edits}; step"
        ));
        let expected = [[0, -106, 0, radius], [0, -76, 0, radius]];
        assert_eq!(rig.spheres(0, SEPARATION), expected, "{edits}");
        rig.has("player.body", &[("spheres[1].radius", 5)]);
    }
}

#[test]
fn an_automatic_grab_ends_the_response_before_separation() {
    for (switch, separates) in [(1, false), (2, true)] {
        let mut rig = before_wall(9);
        rig.run(&format!(
            "set settings.auto_grab {switch}; set player.living_state 15; step"
        ));
        assert_eq!(rig.probe_of(0, SEPARATION).is_some(), separates);
    }
}

#[test]
fn a_face_near_the_rim_of_its_model_is_lost_and_the_probe_says_so() {
    let meet = |z| {
        let face = "Face([(-9, 9, -20), (9, 9, -20), (0, -9, -20)])";
        let tile = format!(r#"(name: "tile", at: (0, -76, {z}), model: [{face}, Radius(32)]),"#);
        let mut rig = puppet(BODY, &statics(&[tile]));
        rig.run("step");
        rig
    };
    assert_eq!(meet(40).marks(), HIT_WALL | PUSHED_OUT);
    assert_eq!(
        meet(41).says(SPHERES, "tile"),
        "not tested, as the model's bounds are not reached: distance from their centre is 41, must be at most 40 to have the faces tested"
    );
}

#[test]
fn a_body_of_25_spheres_passes_through_walls_and_the_probe_says_so() {
    let thin = "bounds: (positive: (4, 62, 4), negative: (4, 138, 4)),";
    let mut rig = puppet_with(BODY, "", thin, &statics(&[wall("wall", 3)]));
    assert_eq!(
        rig.run("step").says(SPHERES, "wall"),
        "too many spheres to test: number of spheres is 25, must be at most 24 to have the body tested"
    );
    assert_eq!(rig.marks(), 0);
}
