//! Entering a world, settling, what is adjusted on load, and the contact lists.

use super::{ORIGIN, Rig, field, field_text, offset, pinned};

fn two_worlds() -> Rig {
    let world = |number| {
        format!(
            "(number: {number}, terrain: (from: (-2048, -2048), to: (2048, 2048)),
              markers: [(at: (0, -64, 0)), (at: (100, -200, -300), heading: 700)])"
        )
    };
    let mut rig = Rig::from_text(&format!(
        r#"(format: "scene", version: 1, engine: "redguard", worlds: [{}, {}])"#,
        world(1),
        world(2)
    ));
    rig.run("timing fixed 256 1");
    rig
}

/// The player's Y in map units after entering with his feet at `feet`.
fn settled(feet: i64, world: &str) -> i64 {
    let marker = format!("at: (0, {}, 0)", feet - 62);
    let text = field_text("", world).replace("at: (0, -64, 0)", &marker);
    Rig::from_text(&text).get("player.position.y") / 256
}

#[test]
fn entry_takes_its_place_from_the_marker_and_its_heading_from_the_request() {
    let fields = [
        ("position.x", ORIGIN + 100 * 256),
        ("position.y", -64 * 256),
        ("position.z", ORIGIN - 300 * 256),
        ("start_position.y", -200 * 256),
        ("heading", 2100 - 2048),
        ("pitch", 0),
        ("roll", 0),
    ];
    two_worlds().run("load 2,1,2100").has("player", &fields);
}

#[test]
fn terrain_is_settled_on_only_strictly_within_500_units_of_the_feet() {
    for (feet, y) in [(-499, -64), (-500, -562), (499, -64), (500, 438)] {
        assert_eq!(settled(feet, ""), y, "feet at {feet}");
    }
}

#[test]
fn settling_takes_the_nearest_ground_above_or_below_even_on_an_actor() {
    let block = "model: [Block(size: (200, 100, 200))]";
    let (fixed, deck) = (
        format!("statics: [({block})],"),
        format!("actors: [({block})],"),
    );
    let ghost = format!(r#"actors: [({block}, attributes: {{"no_collide": 1}})],"#);
    for (world, feet, y) in [
        (&fixed, -51, -164),
        (&fixed, -49, -64),
        (&deck, -51, -164),
        (&ghost, -51, -64),
    ] {
        assert_eq!(settled(feet, world), y, "feet at {feet} in {world}");
    }
}

#[test]
fn a_new_player_is_at_rest_in_group_0_whatever_his_panic_group() {
    let mut rig = pinned(r#"player: (attributes: {"panic_group": 8}),"#, "");
    let zeroes = [
        "animation.group",
        "default_group",
        "surface",
        "living_state",
        "on_rope",
        "torch_timer",
        "weapon_drawn",
        "combat.flags",
    ];
    rig.has("player", &zeroes.map(|name| (name, 0)));
    rig.run("step")
        .has("player", &[("default_group", 8), ("animation.group", 8)]);
}

#[test]
fn a_world_that_was_left_gives_back_its_player_records_at_the_new_marker() {
    let mut rig = two_worlds();
    rig.run("set player.attr_armor 55; load 2")
        .has("player", &[("attr_armor", 0)]);
    rig.run("load 1,1").has("player", &[("attr_armor", 55)]);
    assert_eq!(offset(&mut rig), (100 * 256, -300 * 256));
}

#[test]
fn both_roles_enter_every_world_with_the_health_of_the_one_that_left() {
    let mut rig = two_worlds();
    for (lines, health) in [
        ("set player.attr_health 30; step; load 2", 30),
        ("set player.attr_health 45; load 1", 45),
        (
            "set travel.role_request 1; step; set player.attr_health 7; load 2",
            7,
        ),
        ("set travel.requested 1; set travel.request[0] 1; step", 7),
    ] {
        rig.run(lines);
        for role in ["actors[0]", "actors[1]"] {
            rig.has(role, &[("attr_health", health)]);
        }
    }
}

#[test]
fn entry_clears_the_countdowns_and_keeps_the_turn_rate_and_the_idle_time() {
    let mut rig = two_worlds();
    rig.run("hold left; step 2; set controller.idle_time 7; set controller.jump_rest 5")
        .run("set controller.countdowns[1] 5; set controller.ledge.hold_time 5; load 2");
    let fields = [
        ("turn_left", 24),
        ("idle_time", 7),
        ("jump_rest", 0),
        ("countdowns[1]", 0),
        ("ledge.hold_time", 0),
    ];
    rig.has("controller", &fields);
}

#[test]
fn cyrus_is_selected_and_free_in_a_world_that_was_left_as_the_gremlin() {
    let mut rig = two_worlds();
    rig.run("set travel.role_request 1; step")
        .has("player", &[("attr_player_type", 1)]);
    rig.run("load 2; load 1; hold left; step")
        .has("player", &[("attr_player_type", 0), ("heading", 12)]);
}

#[test]
fn a_change_of_role_waits_out_a_change_of_world() {
    let mut rig = two_worlds();
    rig.run("set travel.role_request 1; set travel.requested 1; set travel.request[0] 2");
    assert_eq!(rig.follow("player.attr_player_type", 2), [0, 1]);
}

#[test]
fn placing_the_player_does_not_turn_another_actors_matrix() {
    let world = r#"actors: [(at: (600, 0, 0), model: [Block(size: (9, 9, 9))], script: "RotateByAxis(1, 512, 32)")],"#;
    let [plain, placed] = ["step 4", "step 3; marker start; step"]
        .map(|lines| pinned("", world).run(lines).ask("get actors[2].matrix"));
    assert_eq!(plain, placed);
}

#[test]
fn settings_are_adjusted_on_load() {
    for (key, written, loaded) in [
        ("normal_frame_rate", [0, -1], [12, -1]),
        ("max_frame_rate", [0, 1], [36, 1]),
        ("jump_time", [-1, 1], [6, 1]),
        ("jump_height", [0, 1], [80, 1]),
        ("sphere_object_scale", [0, 1], [256, 1]),
        ("slide_speed", [7, 9], [8, 9]),
        ("swim_depth", [0, -1], [40, -1]),
        ("player_fall_dead_time", [2, 4], [3, 4]),
        ("tap_time", [0, 1], [3, 1]),
        ("poly_push_units", [3, 5], [4, 5]),
        ("sheath_sword_delay", [0, 1], [6, 1]),
    ] {
        let load = |value| {
            field(&format!(r#"settings: {{"{key}": {value}}},"#), "")
                .get(&format!("settings.{key}"))
        };
        assert_eq!(written.map(load), loaded, "{key}");
    }
}

#[test]
fn attributes_are_changed_on_load() {
    for (setting, (written, value), (read, expected)) in [
        (r#""jump_time": 265"#, ("jump_time", 0), ("jump_time", 9)),
        ("", ("jump_time", 127), ("jump_time", 127)),
        ("", ("jump_time", 128), ("jump_time", 6)),
        (
            r#""jump_height": 300"#,
            ("jump_height", 0),
            ("jump_height", 44),
        ),
        ("", ("jump_height", 200), ("jump_height", 200)),
        ("", ("sheath_frame", 0), ("sheath_frame", 10)),
        ("", ("draw_frame", 0), ("draw_frame", 2)),
        (r#""disable_family": 1"#, ("master", 3), ("master", 0)),
        (r#""disable_family": 2"#, ("master", 3), ("master", 3)),
        ("", ("weight", 77), ("reserved_weight", 77)),
        ("", ("collide", 5), ("reserved_collide", 5)),
    ] {
        let actor = format!(r#"actors: [(attributes: {{"{written}": {value}}})],"#);
        field(&format!("settings: {{{setting}}},"), &actor)
            .has("actors[2]", &[(&format!("attr_{read}"), expected)]);
    }
}

#[test]
fn animated_actors_take_message_groups_in_placement_order_before_the_players() {
    let person = r#"(like: "Cyrus", hook: "", at: (500, -64, 0))"#;
    let mut rig = field(
        "",
        &format!("actors: [{person}, (name: \"prop\"), {person}],"),
    );
    let groups = [2, 3, 4, 0, 1].map(|id| rig.get(&format!("actors[{id}].attr_mess_group")));
    assert_eq!(groups, [0, 0, 1, 2, 3]);
}

#[test]
fn the_feet_fill_the_first_contact_list_and_the_body_both() {
    let script = r#"script: "if PlayerCollide() == 1 { SetMyAttr(2, 1) }; if PlayerCollideStatic() == 1 { SetMyAttr(4, 1) }""#;
    for (block, at, expected) in [
        ("(100, 10, 100)", 0, [1, 0]),
        ("(400, 200, 100)", 76, [1, 1]),
        ("(400, 200, 100)", 400, [0, 0]),
    ] {
        let world =
            format!("actors: [(at: (0, 0, {at}), model: [Block(size: {block})], {script})],");
        let mut rig = pinned("", &world);
        let lists = |rig: &mut Rig| {
            ["strength", "armor"].map(|name| rig.get(&format!("actors[2].attr_{name}")))
        };
        assert_eq!(
            lists(rig.run("hold forward; step 2")),
            expected,
            "{block} at {at}"
        );
        let away = format!(
            "release; set player.position.x {}; step 2",
            ORIGIN + 900 * 256
        );
        rig.run(&away)
            .run("set actors[2].attr_strength 0; set actors[2].attr_armor 0; step");
        assert_eq!(lists(&mut rig), [0, 0], "away from {block}");
    }
}
