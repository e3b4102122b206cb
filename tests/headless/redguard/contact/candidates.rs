//! What is listed for an actor to meet, and in what order.

use super::*;

const LISTS: &str = "candidate lists";

fn listed(rig: &mut Rig, actor: u16) -> Vec<String> {
    let rows = rig.run("step").probe_of(actor, LISTS).unwrap().candidates;
    let listed = rows.into_iter().filter(|row| row.reason == "listed");
    listed.map(|row| row.label).collect()
}

fn speck(name: &str, x: i32, z: i32) -> String {
    let model = "[Block(size: (2, 2, 2)), Radius(20)]";
    format!(r#"(name: "{name}", at: ({x}, -64, {z}), model: {model}),"#)
}

#[test]
fn statics_come_by_row_column_and_falling_record_then_actors_then_transients() {
    let specks = [("c", 0, 0), ("d", 9, 9), ("b", -1, 0), ("a", 0, -1)];
    let world = format!(
        "transients: [{}], actors: [{}], {}",
        speck("far transient", 2000, 0),
        speck("actor", 0, 0),
        statics(&specks.map(|(name, x, z)| speck(name, x, z))),
    );
    let expected = ["a", "b", "d", "c", "actor", "far transient"];
    assert_eq!(listed(&mut puppet(BODY, &world), 0), expected);
}

#[test]
fn the_search_reaches_twice_the_models_radius_plus_the_others() {
    let world = statics(&[speck("near", 72, 96), speck("far", 0, 121)]);
    let mut rig = puppet_with(BODY, "", BOXED, &world);
    assert_eq!(listed(&mut rig, 0), ["near"]);
    assert_eq!(
        rig.says(LISTS, "far"),
        "too far away to be listed: distance to its origin is 121, must be at most 120 to have it tested for collision"
    );
}

#[test]
fn an_actor_without_a_model_searches_200_units() {
    let world = statics(&[speck("near", 1000, 220), speck("far", 1000, 221)])
        + r#"actors: [(name: "bare", at: (1000, -64, 0), attributes: {"collide": 16})],"#;
    assert_eq!(listed(&mut puppet(0, &world), 2), ["near"]);
}

#[test]
fn a_static_outside_the_active_cells_is_not_listed() {
    for (view, reason) in [(5119, "listed"), (5120, "outside the active cells")] {
        let mut rig = puppet(BODY, &statics(&[speck("it", 0, 0)]));
        let view = ORIGIN / 256 + view;
        rig.run(&format!(
            "set lists.view_pinned 1; set lists.view.x {view}; step"
        ));
        assert_eq!(rig.says(LISTS, "it"), reason);
    }
}

#[test]
fn a_65th_face_model_ends_the_search_of_statics() {
    for (count, has_keg) in [(64, true), (65, false)] {
        let world = statics(&[barrel("keg", 0), speck("s", 0, 0).repeat(count)]);
        let (prop, passing) = (speck("prop", 0, 0), speck("passing", 0, 0));
        let people = person("someone", 0, "");
        let world = format!("{world} actors: [{prop} {people}], transients: [{passing}],");
        let mut rig = puppet(PROBES_ONLY, &world);
        let others = &["keg", "someone"][usize::from(!has_keg)..];
        assert_eq!(listed(&mut rig, 0)[64..], *others);
        assert_eq!(
            rig.says(LISTS, "prop"),
            "left out, as its list is full: its place in the list is 65, must be at most 64 to have it tested for collision"
        );
    }
}

#[test]
fn a_65th_round_static_is_only_skipped() {
    let world = statics(&[speck("last", 0, 0), barrel("keg", 0).repeat(65)]);
    assert_eq!(listed(&mut puppet(PROBES_ONLY, &world), 0)[64..], ["last"]);
}

#[test]
fn neither_a_round_nor_an_intangible_static_gives_support() {
    for (flags, is_listed, y) in [
        ("", true, -84),
        ("Round,", true, -64),
        ("Round, Intangible,", false, -64),
    ] {
        let mut rig = puppet(GROUND, &statics(&[floor("it", -20, flags)]));
        assert_eq!(listed(&mut rig, 0) == ["it"], is_listed, "{flags}");
        rig.has("player", &[("position.y", y * 256)]);
    }
}

#[test]
fn an_actor_is_barred_by_its_attribute_its_exclusion_or_having_no_model() {
    let world = format!("actors: [{}],", person("other", 60, ""));
    for (field, reason) in [
        ("attr_no_collide", Some("its attr_no_collide is set")),
        (
            "presence.animation_excluded",
            Some("its animation is excluded from updates"),
        ),
        ("presence.hidden", None),
    ] {
        let mut rig = puppet(PROBES_ONLY, &world);
        assert_eq!(listed(&mut rig, 0), ["other"]);
        rig.run(&format!("set actors[2].{field} 1; step"));
        let rows = rig.probe_of(0, LISTS).unwrap().candidates;
        assert_eq!(rows.first().map(|row| row.reason.as_str()), reason);
    }
}

#[test]
fn the_lists_are_made_before_the_move_and_last_the_whole_update() {
    let mut rig = puppet(BODY, &statics(&[wall("wall", 1020)]));
    assert_eq!(rig.shove([0, 0, 1000]).marks(), 0);
    assert_eq!(rig.shove([0, 0, 0]).marks(), HIT_WALL | PUSHED_OUT);
}
