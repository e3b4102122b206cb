//! Doors, what is remembered, and the timeline across rooms, in the built-in keep.

use stridescope::engine::{ActorId, SourceFile};
use stridescope::registry;
use stridescope::timeline::explore::{Budget, Exploration, Options};
use stridescope::timeline::{self, Progress};

use super::{GLOBALS, HIDDEN, KNIGHT};
use crate::conditions::fixture;
use crate::rig::Rig;

const KEEP: &str = "fairlight-keep";

/// In a room after its first two passes, with its creatures frozen.
fn at(room: u8, [x, top, z]: [u8; 3]) -> Rig {
    let mut rig = Rig::open(KEEP);
    rig.run(&format!("room {room}; set player.x {x}; set player.top {top}; set player.z {z}; set frozen 1; step 2"));
    rig
}

/// In the hall before the treasury's door, with the iron key in the first place.
fn with_key() -> Rig {
    let mut rig = at(3, [138, 102, 122]);
    rig.run("hold pick_up; step; release pick_up; room 2 by 4; set player.x 182; set player.z 126; set frozen 1; step 2");
    rig
}

#[test]
fn he_keeps_his_place_in_a_doorway_and_the_rest_of_the_pass_is_dropped() {
    let mut rig = at(1, [142, 78, 106]);
    rig.run("hold x_plus; step")
        .has(GLOBALS, &[("room", 2), ("first_pass", 1), ("frozen", 0)]);
    rig.has(KNIGHT, &[("x", 50), ("top", 78), ("z", 106)])
        .has("actors[9]", &[("x", 170)]);
    rig.run("release x_plus; step; hold x_minus; step")
        .has(GLOBALS, &[("room", 1)])
        .has(KNIGHT, &[("x", 142)]);
    rig.run("back 2").has(GLOBALS, &[("room", 2)]);
}

#[test]
fn a_hole_takes_him_as_he_steps_on_it() {
    let mut rig = at(3, [114, 78, 64]);
    rig.run("hold x_plus; step 2").has(GLOBALS, &[("room", 5)]);
    rig.has(
        KNIGHT,
        &[("x", 64 + 116 - 124), ("top", 110), ("z", 110 + 64 - 60)],
    );
}

#[test]
fn only_the_selected_key_opens_a_door_and_it_is_kept() {
    at(2, [182, 78, 126]).run("hold x_plus; step").answers(
        "",
        "door",
        &["iron key", "room 3 (tower)"],
    );
    let mut rig = with_key();
    let answer = rig
        .run("hold x_plus select_2; step; release select_2; step")
        .answers("door", "door", &["in place 1"]);
    rig.run(&Rig::remedies(&answer)[0])
        .run("seek end; step 2")
        .has(GLOBALS, &[("room", 4)]);
    let mut rig = with_key();
    rig.run("hold x_plus; step").has(
        GLOBALS,
        &[("room", 4), ("places[0]", 7), ("things[6].room", 0xFE)],
    );
    rig.has("actors[7]", &[("number", 6), ("weight", 16 | HIDDEN)]);
}

#[test]
fn a_thing_on_the_far_side_blocks_a_door() {
    let mut rig = at(1, [142, 78, 106]);
    rig.run("set things[3].x 56; set things[3].z 100; hold x_plus; step")
        .has(GLOBALS, &[("room", 1)]);
    rig.answers("", "door", &["BLOCKED", "table"]);
    rig.run("set things[3].kind 0x10; step")
        .has(GLOBALS, &[("room", 2)]);
}

#[test]
fn places_are_remembered_and_what_vanished_is_back() {
    let mut rig = at(1, [106, 78, 80]);
    rig.run("set actors[7].x 130; set actors[8].weight 0x30; room 2; room 1");
    rig.has("actors[7]", &[("x", 130)])
        .has("actors[8]", &[("weight", 16)]);

    let mut rig = with_key();
    rig.run("set player.x 150; hold drop; step; release drop; step 20; room 3; room 2");
    rig.has(
        "things[6]",
        &[("room", 2), ("x", 158), ("top", 52), ("z", 126)],
    );
}

#[test]
fn the_select_keys_go_unread_before_the_second_pass() {
    let mut rig = Rig::open(KEEP);
    assert_eq!(rig.run("step; hold select_4").follow("selected", 2), [0, 3]);
}

#[test]
fn the_scroll_takes_him_home_and_the_crown_wins() {
    let mut rig = at(4, [126, 78, 156]);
    rig.run("hold pick_up; step; release pick_up; hold use; step")
        .has(GLOBALS, &[("room", 1), ("places[0]", -1)]);
    rig.has(KNIGHT, &[("x", 96), ("z", 80)]);

    let mut rig = at(4, [118, 78, 126]);
    rig.run("hold pick_up; step; release pick_up; room 1; set player.x 96; set player.z 50; hold z_minus; step 3");
    assert!(
        rig.0
            .state()
            .ending()
            .unwrap()
            .contains("finished his quest")
    );
}

#[test]
fn why_tells_that_a_record_is_another_after_a_door() {
    let mut rig = at(1, [142, 78, 106]);
    let why = rig.run("hold x_plus; step").ask("why actors[7].size_z");
    assert!(
        why.contains("`enter room`") && why.contains("was the stool in room 1"),
        "{why}"
    );
    assert!(rig.ask("why actors[7].drawn").contains("frame 3"));
}

#[test]
fn the_room_command_refuses_what_it_cannot_do() {
    let mut rig = Rig::open(KEEP);
    assert!(rig.refusal("room 9").contains("no room 9"));
    assert!(rig.refusal("room 2 by 5").contains("no door to room 5"));
    assert!(rig.refusal("room").contains("get room"));
    assert!(
        Rig::open("fairlight")
            .refusal("room 2")
            .contains("one room")
    );
}

#[test]
fn every_entrance_stands_him_where_he_stays() {
    let mut rig = Rig::open(KEEP);
    let levels = rig.0.state().contents().levels.clone();
    for (index, level) in levels.iter().enumerate() {
        for entrance in &level.entrances {
            let place = rig
                .run(&entrance.edit.to_string())
                .0
                .state()
                .actor_position(ActorId(6));
            let world = rig.run("step 4").0.state();
            assert_eq!(
                (world.level_index(), world.actor_position(ActorId(6))),
                (Some(index), place)
            );
            assert_eq!(world.body_overlap(0.0), None);
        }
    }
}

#[test]
fn a_faulty_castle_is_refused_with_its_place() {
    let text = registry::built_in(KEEP).unwrap().text;
    for (old, new, words) in [
        ("version: 2", "version: 1", "need `version: 2`"),
        ("key: \"iron key\"", "key: \"iron kay\"", "iron key"),
        ("to: 4,", "to: 9,", "room 2 has a door to room 9"),
        (", arrive: (64, 110, 110)", "", "needs `arrive"),
        ("number: 5,", "number: 4,", "twice"),
        ("x: (50, 190)", "x: (190, 50)", "rise"),
        ("room: 1,", "room: 7,", "starts in room 7"),
    ] {
        let error = timeline::open_source(&SourceFile::new("keep", &text.replace(old, new)))
            .err()
            .unwrap();
        assert!(
            error.cause.contains(words) && error.place.is_some(),
            "{error}"
        );
    }
}

#[test]
fn exploring_and_routes_fetch_the_key_and_go_through_its_door() {
    let mut rig = Rig::open(KEEP);
    let options = Options::new(Budget::Updates(150_000));
    let mut exploration = Exploration::new(rig.0.timeline(), 0, options).unwrap();
    exploration.search(&Progress::default(), |_| {});
    let report = exploration.report();
    assert!(
        report.levels.iter().all(|it| it.reach.is_some()),
        "{report}"
    );
    assert!(report.summary().contains("5 of 5 rooms"));
    assert!(
        report.findings.iter().all(|it| it.kind.name() == "death"),
        "{report}"
    );

    rig.run("route --updates 150000 treasury; seek end")
        .has(GLOBALS, &[("room", 4)]);
    assert!(rig.0.timeline().check().is_empty());
}

#[test]
fn a_freeze_of_a_record_stays_in_its_room() {
    let mut free = Rig::open(KEEP);
    let x = free
        .run("room 2 inside; step 2; room 1 inside; step")
        .get("actors[9].x");
    let mut rig = Rig::open(KEEP);
    rig.run("room 2 inside; step 2; freeze actors[9].x 168; step");
    assert_eq!(rig.get("actors[9].x"), 168);
    rig.run("room 1 inside; step");
    assert_eq!(rig.get("actors[9].x"), x);
    rig.run("set actors[9].x 100");

    let mut saved = Rig::open(fixture("v2/recording-with-visit.ron").to_str().unwrap());
    assert_eq!(saved.run("seek 3").get("actors[9].x"), 168);
    assert_eq!(saved.run("seek 5").get("actors[9].x"), x);
}

#[test]
fn what_is_removed_is_no_longer_carried() {
    let mut rig = with_key();
    rig.run("set actors[7].weight 19; set load 3; remove 7");
    assert_eq!([rig.get("load"), rig.get("places[0]")], [0, -1]);
}

#[test]
fn slips_of_geometry_are_warned_of() {
    let text = include_str!("../../fixtures/v2/fairlight-castle.ron");
    let warnings = |old: &str, new: &str| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("castle.ron");
        std::fs::write(&file, text.replacen(old, new, 1)).unwrap();
        Rig::open(file.to_str().unwrap()).ask("warnings")
    };
    assert_eq!(warnings("", ""), "no warnings");
    assert_eq!(Rig::open(KEEP).ask("warnings"), "no warnings");
    for (old, new, warning) in [
        (
            "(150, 82, 100)",
            "(170, 82, 100)",
            "room 1: the door to room 2 lies outside",
        ),
        (
            "(48, 82, 60)",
            "(40, 82, 60)",
            "room 1: the door to room 2 can put him outside",
        ),
        ("(96, 78, 80)", "(96, 60, 80)", "starts inside the floor"),
        ("(2, 32, 22)", "(2, 28, 22)", "is too small"),
        ("(150, 82, 100)", "(150, 50, 100)", "lies outside"),
        ("(96, 78, 80)", "(200, 78, 80)", "starts outside the room"),
        ("kind: 0x20, ", "", "is a key, but"),
        (", weight: 16", "", "has no `weight`"),
    ] {
        assert!(
            warnings(old, new).contains(warning),
            "{new}: {}",
            warnings(old, new)
        );
    }
}

#[test]
fn doorways_pair_off_in_order_and_sill_meets_sill() {
    let room = |number, to, way, x, top, height| {
        let door =
            |z| format!("(to: {to}, way: {way}, at: ({x}, {top}, {z}), size: (2, {height}, 22))");
        format!(
            "(number: {number}, floor: 50, ceiling: 150, x: (50, 150), z: (50, 150), doors: [{}, {}])",
            door(100),
            door(56)
        )
    };
    let rooms = [
        room(1, 2, "x_plus", 150, 90, 40),
        room(2, 1, "x_minus", 48, 82, 32),
    ]
    .join(", ");
    for z in [60, 104] {
        let mut rig = Rig::from_text(&format!(
            r#"(format: "scene", version: 2, engine: "fairlight", room: 1, knight: (130, 78, {z}), rooms: [{rooms}])"#
        ));
        rig.run("hold x_plus; until room == 2")
            .has("player", &[("top", 78), ("z", z)]);
    }
}

#[test]
fn the_use_key_is_explained_by_the_place_and_the_pass_that_it_met() {
    let mut rig = with_key();
    rig.run("hold select_2; step; release; hold use select_1; step; release");
    assert!(
        rig.ask("ask carry")
            .contains("Place 2 is selected, and it is empty")
    );
    rig.run("room 1 inside; step; hold use; step");
    assert!(rig.ask("ask carry").contains("does not read the use key"));
}

#[test]
fn a_remedy_that_leads_to_a_lower_room_is_no_fall_out_of_the_world() {
    let text = r#"(format: "scene", version: 2, engine: "fairlight", room: 1, knight: (130, 148, 96), rooms: [
        (number: 1, name: "loft", floor: 120, ceiling: 220, x: (50, 150), z: (50, 150),
            doors: [(to: 2, way: x_plus, at: (150, 152, 100), size: (2, 32, 22))]),
        (number: 2, name: "hall", floor: 50, ceiling: 150, x: (50, 190), z: (50, 160),
            doors: [(to: 1, way: x_minus, at: (48, 82, 100), size: (2, 32, 22))]),
    ])"#;
    let document = timeline::open_source(&SourceFile::new("castle", text)).unwrap();
    let mut rig = Rig(timeline::Session::new(document));
    rig.run("hold x_plus; step 20");
    let answer = rig.ask("ask");
    assert!(
        answer.contains("he gets to room 2") && !answer.contains("ends badly"),
        "{answer}"
    );
}
