//! Installs that are damaged, or larger than any should be.

use super::miniature::{Install, Record, SYSTEM_INI, UPRIGHT, actor, hall};
use super::{EDITIONS, gog};
use crate::redguard::damage::{batter, complaints};

const HALL_ONLY: &str = "[world]\nworld_map[0]=maps\\hall.rgm";

#[test]
fn damage_to_a_binary_file_never_panics_and_a_cut_is_always_noticed() {
    for edition in EDITIONS {
        let folder = Install::new(edition).with("WORLD.INI", HALL_ONLY).written();
        let art = folder.path().join(edition.art());
        for file in [
            folder.path().join("maps/HALL.RGM"),
            art.join("hall.ROB"),
            art.join("HERO1.3DC"),
        ] {
            let [cuts, changes] = batter(folder.path(), &file, 80);
            // A software model ends with normals that only drawing reads.
            let least = if file.ends_with("3dart/HERO1.3DC") {
                0.9
            } else {
                0.999
            };
            assert!(
                cuts > least && changes > 0.1,
                "{}: {cuts}, {changes}",
                file.display()
            );
        }
    }
    let folder = gog()
        .with(
            "WORLD.INI",
            "[world]\nworld_map[0]=maps\\isle.rgm\nworld_world[0]=maps\\isle.wld",
        )
        .written();
    assert!(batter(folder.path(), &folder.path().join("maps/ISLE.WLD"), 10)[0] > 0.999);
}

#[test]
fn damage_to_a_text_file_never_panics() {
    let folder = gog().with("WORLD.INI", HALL_ONLY).written();
    for file in [
        "SYSTEM.INI",
        "WORLD.INI",
        "surface.ini",
        "COMBAT.INI",
        "soup386/SOUP386.DEF",
    ] {
        let [_, changes] = batter(folder.path(), &folder.path().join(file), 30);
        assert!(changes > 0.1, "{file}: {changes}");
    }
}

#[test]
fn a_fault_names_its_file_section_and_offset() {
    let patched = |file: &str, at: usize, value: i32| {
        let bytes = Record(gog().0[file].clone()).ints(at, [value]);
        gog().with(file, bytes.0)
    };
    let (mut crowded, mut stray) = (hall(), hall());
    crowded.statics = vec![("FLOOR".into(), [0; 3], UPRIGHT); 100_001];
    stray.actors.push(actor("NOBODY", "", [0; 3]));
    let (map, hero) = ("maps/HALL.RGM", "fxart/HERO1.3DC");
    for (install, expected) in [
        (
            patched(map, 8, i32::MAX),
            "HALL.RGM: RAHD, offset 0x10: needs 354334801755 bytes where 495 are left",
        ),
        (
            patched(map, 8, 2),
            "HALL.RGM: RAHD, offset 0x15a: 165 bytes are left over",
        ),
        (
            patched(map, 16 + 0x41, 5000),
            "HALL.RGM: RAHD, offset 0x10: FLAG has 5000 entries in RASB",
        ),
        (
            patched(map, 16 + 0x89, 9),
            "HALL.RGM: RAHD, offset 0x10: FLAG names bounds 9 of 2 in MPSZ",
        ),
        (
            gog().with(map, stray.bytes()),
            "RAHD has no definition `NOBODY`",
        ),
        (
            gog().with(map, crowded.bytes()),
            "a level has at most 100000 statics",
        ),
        (
            patched("fxart/hall.ROB", 0, 0x2020_2020),
            "hall.ROB: header, offset 0x0: expected `OARC`",
        ),
        (
            patched("fxart/hall.ROB", 8, -1),
            "hall.ROB: header, offset 0x8: it claims 4294967295 segments and has 7",
        ),
        (
            patched(hero, 4, -1),
            "HERO1.3DC: vertices, offset 0x13c: needs 51539607540 bytes",
        ),
        (
            patched(hero, 0x10, 1 << 20),
            "1048576 frames of 8 vertices cannot fit",
        ),
        (
            patched(hero, 74, 8),
            "HERO1.3DC: faces, offset 0x40: the corner 8 names none of the 8 vertices",
        ),
        (
            patched("maps/ISLE.WLD", 0x94, 263_000),
            "ISLE.WLD: tile, offset 0x40358: needs 65558 bytes",
        ),
        (
            gog().with("surface.ini", "[surfaces]\n\n3, 4, wod"),
            "surface.ini:3:1: there is no surface `wod`; did you mean `wood`?",
        ),
        (
            gog().with(
                "SYSTEM.INI",
                SYSTEM_INI.replace("tap_time=12", "tap_time=1.5"),
            ),
            "`1.5` is not a whole number, so tap_time is read as 1",
        ),
        (
            gog().with("SYSTEM.INI", SYSTEM_INI.replace("tap_time=12", "")),
            "missing, and so read as 0: [cyrus] tap_time",
        ),
        (
            gog().without("COMBAT.INI"),
            "COMBAT.INI: no such file, so nobody can attack",
        ),
        (
            gog().without("soup386/SOUP386.DEF"),
            "SOUP386.DEF: no such file",
        ),
    ] {
        let found = complaints(install.written().path()).join("\n");
        assert!(found.contains(expected), "{expected}\n{found}");
    }
}
