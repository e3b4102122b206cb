//! What the loader makes of a definition and its placement, and what COMBAT.INI makes of an attack.

use super::miniature::maps::{Actor, Definition, Map};
use super::miniature::{self, Record, actor, hall};
use super::{gog, open};
use crate::rig::Rig;

/// The hall, whose only placement is of this definition.
fn hall_with(definition: Definition, placement: Actor) -> Map {
    Map {
        definitions: vec![definition, miniature::player()],
        actors: vec![placement],
        ..hall()
    }
}

fn thing() -> Definition {
    Definition {
        name: "THING".into(),
        ..Definition::default()
    }
}

fn showing(group: i16, frame: i32) -> (i16, i16, i16, Vec<i32>) {
    (group, 1, 1, vec![frame << 4, 2])
}

fn open_map(bytes: Vec<u8>) -> Rig {
    open(&gog().with("maps/HALL.RGM", bytes))
}

#[test]
fn the_counts_of_a_definition_make_it_static_and_its_letter_does_not() {
    // The counts of sources, the highest group and the count of frames.
    for (letter, [sources, highest, frames], is_static) in [
        (b'c', [1, -1, 1], true),
        (b's', [1, -1, 1], true),
        (b'c', [1, -1, -5], true),
        (b's', [1, -1, 2], false),
        (b's', [1, 0, 1], false),
        (b's', [1, -2, 1], false),
        (b's', [2, -1, 1], false),
    ] {
        let deck = Definition {
            sources: vec![("FLOOR", 1, letter); sources as usize],
            ..thing()
        };
        let mut map = hall_with(deck, actor("THING", "", [20_000, 0, 20_000]));
        map.statics.clear();
        let bytes = Record(map.bytes())
            .ints(16 + 0x2d, [highest])
            .ints(16 + 0x85, [frames]);
        let stands = open_map(bytes.0).run("step 20").get("player.position.y") == -65 * 256;
        assert_eq!(
            stands, is_static,
            "{letter}: {sources}, {highest}, {frames}"
        );
    }
}

#[test]
fn a_placement_gets_only_the_groups_that_its_own_frames_allow() {
    // Group 0 shows frame 1. With no frames, the table is empty but the actor is animated.
    for (frame_count, commands, group) in [
        (3, vec![1 << 4, 2], 0),
        (2, vec![1 << 4, 2], 0),
        (2, vec![2 << 4, 2], -1),
        (0, vec![0, 2], -1),
        (0, vec![200 << 4 | 12, 2], 0),
    ] {
        let definition = Definition {
            groups: vec![(0, 1, 1, commands)],
            ..thing()
        };
        let placement = Actor {
            frame_count,
            ..actor("THING", "HERO1", [19_200, 0, 19_200])
        };
        let mut rig = open_map(hall_with(definition, placement).bytes());
        assert_eq!(
            rig.run("step").get("actors[2].animation.group"),
            group,
            "{frame_count}"
        );
        assert_eq!(
            rig.ask("warnings").contains("left out of THING"),
            group == -1
        );
    }
}

#[test]
fn a_frame_past_the_table_costs_its_group_alone() {
    for (frame, group) in [(4, 18), (5, 0)] {
        let mut map = hall();
        map.definitions[1].groups[1] = showing(18, frame);
        let mut rig = open_map(map.bytes());
        assert_eq!(
            rig.run("hold forward; step 8")
                .get("player.animation.group"),
            group
        );
        let warning = "group 18 shows frame 5 of a table of 5, so it is left out of CYRUS";
        assert_eq!(rig.ask("warnings").contains(warning), frame == 5);
    }
}

#[test]
fn an_arc_is_centred_straight_ahead_and_its_centre_turns_it_to_one_side() {
    let mut player = miniature::player();
    // A combat record, a weapon, and attack 1 as his single attack.
    player.attributes.extend([(14, 1), (23, 1), (70, 1)]);
    player.groups.push(showing(102, 0));
    let bystander = Definition {
        attributes: vec![(97, 1)],
        ..thing()
    };
    let mut map = hall_with(bystander, actor("THING", "", [20_000, -65, 20_100]));
    map.definitions[1] = player;
    // He stands at heading 0 from the player, and the arc is 200 to each side.
    for (center, heading, is_spared) in [
        (0, 0, true),
        (0, 199, true),
        (0, 200, false),
        (0, 2048 - 199, true),
        (0, 2048 - 200, false),
        (0, 512, false),
        (0, 1536, false),
        (300, 300, true),
        (300, 0, false),
        (300, 2048 - 300, false),
        (-300, 2048 - 300, true),
    ] {
        let combat = format!(
            "[attack00]\ntype=0\n[attack01]\ntype=0\nanimation=5\narc=200\narc_center={center}\nmax_range=35000"
        );
        let mut rig = open(
            &gog()
                .with("maps/HALL.RGM", map.bytes())
                .with("COMBAT.INI", combat),
        );
        rig.run("set actors[1].combat.capable 0; set player.attr_holding_weapon 1")
            .run(&format!(
                "set player.weapon_drawn 1; step 20; set player.heading {heading}"
            ))
            .run("step 2; hold action; step");
        let expected = if is_spared { -1 } else { 0 };
        assert_eq!(
            rig.get("player.combat.action"),
            expected,
            "{center}, {heading}"
        );
    }
}
