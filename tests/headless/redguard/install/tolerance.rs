//! One bad record costs that record, with a warning, and the rest of the world is as it was.

use super::miniature::models::{self, Shape};
use super::miniature::{
    self, END, Edition, Install, Record, SOUP_DEF, SYSTEM_INI, WORLD_INI, actor, hall,
};
use super::{EDITIONS, gog, open};
use crate::rig::Rig;

const MAP: &str = "maps/HALL.RGM";
const ARCHIVE: &str = "fxart/hall.ROB";
const TERRAIN: &str = "maps/ISLE.WLD";
const DEF: &str = "soup386/SOUP386.DEF";
/// The records of FLAG and CYRUS in the map.
const FLAG: usize = 16;
const CYRUS: usize = FLAG + 165;
/// The first model in the archive, which is the floor. Its top is the first of six faces.
const FLOOR: usize = 100;
const FACE_BYTES: usize = 42;

fn file(path: &str) -> Vec<u8> {
    gog().0[path].clone()
}

fn patched(path: &str, at: usize, bytes: impl AsRef<[u8]>) -> Install {
    gog().with(path, Record(file(path)).bytes(at, bytes.as_ref()).0)
}

fn word(path: &str, at: usize, value: i32) -> Install {
    patched(path, at, value.to_le_bytes())
}

fn word_at(path: &str, at: usize) -> usize {
    u32::from_le_bytes(*file(path)[at..].first_chunk().unwrap()) as usize
}

fn cut(path: &str, lost: usize) -> Install {
    let bytes = file(path);
    gog().with(path, &bytes[..bytes.len() - lost])
}

fn find(path: &str, text: &str) -> usize {
    let bytes = file(path);
    let mut windows = bytes.windows(text.len());
    windows
        .position(|window| window == text.as_bytes())
        .unwrap()
}

/// Where a section's payload starts.
fn section(tag: &str) -> usize {
    find(MAP, tag) + 8
}

/// Where he ends after running into the wall and into the crate, and on the island.
fn journey(rig: &mut Rig) -> Vec<i64> {
    let mut ends = Vec::new();
    for place in ["0,0", "0,2", "1,0"] {
        rig.run(&format!(
            "load {place}; timing fixed 256 1; hold forward; step 30"
        ));
        ends.extend(["y", "z"].map(|axis| rig.get(&format!("player.position.{axis}"))));
    }
    ends
}

#[track_caller]
fn warned(install: &Install, warning: &str) -> Rig {
    let mut rig = open(install);
    let warnings = rig.ask("warnings");
    assert!(warnings.contains(warning), "{warning}\n{warnings}");
    rig
}

/// Each install gives its warning, and he goes where he does in the sound one.
#[track_caller]
fn assert_harmless(damaged: &[(Install, &str)]) {
    let sound = journey(&mut open(&gog()));
    for (install, warning) in damaged {
        assert_eq!(journey(&mut warned(install, warning)), sound, "{warning}");
    }
}

fn with_floor(edition: Edition, floor: &Shape) -> Install {
    let mut segments = miniature::segments(edition);
    segments[0].2 = edition.model(floor);
    let path = format!("{}/hall.ROB", edition.art());
    Install::new(edition).with(&path, models::archive(&segments))
}

#[test]
fn a_face_has_as_many_corners_as_its_count_can_say() {
    for edition in EDITIONS {
        for corners in [3, 11, 19, 64] {
            let mut rig = open(&with_floor(edition, &Shape::disc(corners, 900)));
            assert!(!rig.ask("warnings").contains("FLOOR"));
            rig.run("step 20")
                .has("player", &[("position.y", -65 * 256)]);
        }
    }
}

#[test]
fn the_faces_after_a_damaged_one_are_still_reached() {
    let mut floor = Shape::block([-1024, 0, -1024], [1024, 32, 1024]);
    floor.faces.reverse();
    floor.faces[0].push(99);
    for edition in EDITIONS {
        let mut rig = warned(
            &with_floor(edition, &floor),
            "of the 8 vertices, so that face is left out",
        );
        assert!(rig.ask("worlds").contains("4 statics, 23 faces"));
        rig.run("step 20")
            .has("player", &[("position.y", -65 * 256)]);
    }
    for count in [0, 2, 5, 200] {
        let install = patched(ARCHIVE, FLOOR + 64 + FACE_BYTES, [count]);
        let mut rig = warned(&install, "model FLOOR: ");
        let worlds = rig.ask("worlds");
        assert!(worlds.contains("4 statics, 23 faces"), "{count}: {worlds}");
    }
}

#[test]
fn damage_within_a_model_spares_the_rest_of_it() {
    let parts = FLOOR + word_at(ARCHIVE, FLOOR + 0x1c);
    let hero = "fxart/HERO1.3DC";
    let frames = word_at(hero, 0x14);
    assert_harmless(&[
        (
            word(ARCHIVE, FLOOR + 0x0c, -1),
            "is far beyond every vertex",
        ),
        (
            word(ARCHIVE, FLOOR + 0x34, 1 << 20),
            "the missing normals are computed",
        ),
        (
            word(ARCHIVE, FLOOR + 0x1c, 1 << 20),
            "the remaining faces are always tested",
        ),
        (
            word(ARCHIVE, FLOOR + 0x20, -1),
            "the remaining faces are always tested",
        ),
        (
            word(ARCHIVE, parts + 0x12, -1),
            "an extent factor is not a number",
        ),
        (
            patched(ARCHIVE, parts + 0x1e + 6 + 4, [99]),
            "the reference 99 names none of the 6 faces",
        ),
        (word(hero, frames + 12, 77), "frame type 0x4d is unknown"),
        (word(hero, frames + 16, 1 << 20), "that frame repeats"),
        (word(hero, 0x14, 1 << 20), "the last frames are left out"),
    ]);
}

#[test]
fn a_damaged_archive_keeps_every_segment_that_can_be_found() {
    let plant = find(ARCHIVE, "PLANT") - 4;
    let both_sizes = Record(file(ARCHIVE))
        .ints(plant, [7])
        .ints(plant + 0x4c, [-1]);
    assert_harmless(&[
        (patched(ARCHIVE, 0, "ABCD"), "expected `OARC`"),
        (word(ARCHIVE, 8, 1), "it claims 1 segments and has 7"),
        (word(ARCHIVE, 8, 99), "it claims 99 segments and has 7"),
        (word(ARCHIVE, 16, 0), "it claims 0 bytes"),
        (word(ARCHIVE, plant, 0), "segment PLANT claims 0 bytes"),
        (word(ARCHIVE, plant + 0x4c, 9), "a model of 9"),
        (
            gog().with(ARCHIVE, both_sizes.0),
            "segment PLANT claims 7 bytes",
        ),
        (
            patched(ARCHIVE, plant + 80, "v9.9"),
            "model PLANT is left out",
        ),
        (cut(ARCHIVE, 4), "hall.ROB: end, offset"),
        (cut(ARCHIVE, 30), "any later models are left out"),
        (gog().with("fxart/ISLE.ROB", "?"), "its models are left out"),
    ]);
}

#[test]
fn a_damaged_section_spares_the_others() {
    assert_harmless(&[
        (
            patched(MAP, section("RAFS") - 8, [0, 1, 2, 3]),
            "is no section's tag",
        ),
        (
            patched(MAP, section("RAFS") - 4, [9, 9, 9, 9]),
            "RAFS claims 151587081 bytes",
        ),
        (
            patched(MAP, section("MPSO") - 4, [0, 0, 0, 5]),
            "MPSO claims 5 bytes",
        ),
        (
            word(MAP, section("RAHD"), 99),
            "HALL.RGM: RAHD, offset 0x10: needs",
        ),
        (word(MAP, section("MPOB"), 99), "HALL.RGM: MPOB, offset"),
        (word(MAP, section("MPSO"), -1), "HALL.RGM: MPSO, offset"),
        (word(MAP, section("MPSO"), 3), "66 bytes are left over"),
        (word(MAP, section("MPRP"), 5), "HALL.RGM: MPRP, offset"),
        (
            word(MAP, section("MPMK"), 9),
            "it claims 9 markers and has room for 4",
        ),
        (
            word(MAP, section("MPMK"), 3),
            "it claims 3 markers and has room for 4",
        ),
        (cut(MAP, 4), "the map may be cut short"),
        (cut(MAP, 14), "WDNM claims 4 bytes"),
    ]);
}

#[test]
fn a_damaged_part_of_a_definition_costs_that_part() {
    let far = 1 << 20;
    let mut garbled = hall();
    garbled.definitions[0].script = [&[0xee][..], &END].concat();
    let damaged = [
        (word(MAP, FLAG + 0x19, far), "RANM, offset"),
        (word(MAP, FLAG + 0x1d, far), "RAAT, offset"),
        (word(MAP, FLAG + 0x29, far), "FLAG lacks its frames"),
        (word(MAP, FLAG + 0x31, far), "FLAG has no groups"),
        (word(MAP, FLAG + 0x49, far), "RASB, offset"),
        (word(MAP, section("RASB"), far), "FLAG lacks that string"),
        (word(MAP, FLAG + 0x4d, far), "FLAG lacks its script"),
        (word(MAP, FLAG + 0x55, far), "FLAG lacks its script"),
        (word(MAP, FLAG + 0x5d, far), "FLAG lacks its hook"),
        (word(MAP, FLAG + 0x61, -3), "FLAG has -3 entries in RALC"),
        (word(MAP, FLAG + 0x71, far), "RAEX, offset"),
        (word(MAP, FLAG + 0x7d, far), "FLAG lacks some first values"),
        (word(MAP, FLAG + 0x9d, far), "RAVC, offset"),
        (word(MAP, CYRUS + 0x91, 9), "CYRUS names bounds 9 of 2"),
        (
            gog().with(MAP, garbled.bytes()),
            "unknown opcode, so the script of FLAG stops",
        ),
    ];
    assert_harmless(&damaged);
    for (install, _) in &damaged {
        assert!(open(install).ask("worlds").contains("3 actors"));
    }
}

#[test]
fn the_groups_after_a_damaged_one_still_play() {
    let first = section("RAGR") + word_at(MAP, CYRUS + 0x31);
    for (at, value, warning) in [
        (0, 3, "an entry claims 3 bytes"),
        (0, 255, "an entry claims 255 bytes"),
        (2, 178, "there is no group 178"),
        (8, 99, "a group of CYRUS ends early"),
    ] {
        let mut rig = warned(&patched(MAP, first + at, [value]), warning);
        rig.run("hold forward; step 8")
            .has("player.animation", &[("group", 18), ("frame", 4)]);
    }
}

#[test]
fn placements_of_no_definition_are_left_out_and_many_are_summed_up() {
    let mut map = hall();
    map.actors
        .splice(0..0, vec![actor("NOBODY", "", [0; 3]); 20]);
    let install = gog().with(MAP, map.bytes());
    assert_harmless(&[(
        install.clone(),
        "RAHD has no definition `NOBODY`, so that placement is left out",
    )]);
    let mut rig = warned(
        &install,
        "HALL.RGM: 8 more for which that placement is left out",
    );
    assert!(rig.ask("worlds").contains("3 actors"));
}

#[test]
fn a_map_without_its_player_gets_the_stand_in() {
    let mut rig = warned(&patched(MAP, CYRUS + 4, "X"), "the player is our stand-in");
    assert!(rig.ask("worlds").starts_with("* world 0"));
    assert!(rig.run("hold forward; step 12").get("player.position.z") > 20_050 * 256);
}

#[test]
fn damaged_terrain_costs_a_tile_or_the_terrain_but_not_the_world() {
    assert_harmless(&[
        (word(TERRAIN, 4, 3), "only its tiles' offsets are used"),
        (
            word(TERRAIN, 0x98, -1),
            "the tile is read from its usual place",
        ),
        (word(TERRAIN, 0x98, 0), "a tile cannot start in the header"),
        (cut(TERRAIN, 1000), "that quarter of the terrain is level"),
    ]);
    for install in [gog().without(TERRAIN), gog().with(TERRAIN, [7; 300_000])] {
        warned(&install, "so the world has no terrain").run("load 1; step");
    }
}

#[test]
fn a_bad_line_of_a_text_file_costs_that_line() {
    let def = |from, to| gog().with(DEF, SOUP_DEF.replace(from, to));
    let list = |line: &str| gog().with("WORLD.INI", format!("{WORLD_INI}{line}"));
    assert_harmless(&[
        // PlayerMain is declared after it, and keeps its id.
        (
            def("task Wait parms 1", "???"),
            "SOUP386.DEF:3:1: expected `KIND NAME parms COUNT`",
        ),
        (def("[flags]", ""), "there is no [flags] section"),
        (
            gog().with(
                "COMBAT.INI",
                "[attack00]\ntype=2\nnum_attacks=1\nattack00=7",
            ),
            "COMBAT.INI:4:1: there is no attack 7",
        ),
        (
            gog().with("surface.ini", "114, 63, wood"),
            "there is no [surfaces] section",
        ),
        (
            list("world_map[x]=a"),
            "WORLD.INI:12:1: `world_map[x]` has no world's number",
        ),
        (
            gog().with("SYSTEM.INI", SYSTEM_INI.replace("=WORLD", "=GONE")),
            "GONE.INI: no such file, so WORLD.INI is read",
        ),
    ]);
    warned(&def("BOOL Door true", "BOOL Door"), "SOUP386.DEF:17:1: ")
        .has("", &[("flags[0].value", 0), ("flags[1].value", 12)]);
    let surfaces = gog().with("surface.ini", "[surfaces]\n600, 1, rock\n?\n114, 63, wood");
    warned(&surfaces, "surface.ini:3:1: expected")
        .run("step 2")
        .has("player", &[("surface", 7)]);
    let mut rig = warned(
        &gog().without(DEF),
        "the shipped game's functions are assumed",
    );
    assert!(rig.run("hold forward; step 12").get("player.position.z") > 20_050 * 256);
}

#[test]
fn what_harms_nothing_is_read_in_silence() {
    let mut sound = open(&gog());
    let (warnings, ends) = (sound.ask("warnings"), journey(&mut sound));
    let extended = |path, bytes: &[u8]| gog().with(path, [&file(path), bytes].concat());
    let unknown_sections = [b"NOTE\0\0\0\x01!".repeat(300), file(MAP)].concat();
    for (number, install) in [
        word(ARCHIVE, 4, 9),
        word(TERRAIN, 0x1c, -1),
        patched(MAP, FLAG + 0x0f, [9, 9]),
        patched(MAP, section("MPSO") + 4 + 0x13, [9]),
        patched(MAP, section("MPMK") - 8, "MPM "),
        gog().with(MAP, unknown_sections),
        extended(MAP, &[0; 4]),
        extended("SYSTEM.INI", &[0; 9]),
        gog().with("WORLD.INI", WORLD_INI.replace("[world]", "")),
        gog().with(
            "WORLD.INI",
            WORLD_INI.replace("[27]", "[127]").replace("[1]", "[01]"),
        ),
    ]
    .iter()
    .enumerate()
    {
        let mut rig = open(install);
        assert_eq!(rig.ask("warnings"), warnings, "{number}");
        assert_eq!(journey(&mut rig), ends, "{number}");
        assert_eq!(rig.ask("worlds").lines().count(), 3, "{number}");
    }
}
