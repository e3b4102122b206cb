//! Snapshots of the miniature game: containers, moments, tables and damage.

use fastrand::Rng;
use stridescope::engine::{EventKind, Input, Keys, Observer};
use stridescope::timeline::{self, Session};
use tempfile::TempDir;

use super::miniature::{COUNT, RECORDS, ROOM, ROOM_29, Spectrum};
use super::{GLOBALS, KNIGHT};
use crate::rig::Rig;

const PAGES_48K: [u8; 3] = [8, 4, 5];

fn open(name: &str, bytes: &[u8]) -> Result<(Rig, TempDir), String> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let document = timeline::open(&folder.path().join(name)).map_err(|it| it.to_string())?;
    Ok((Rig(Session::new(document)), folder))
}

fn rig(spectrum: &Spectrum) -> Rig {
    open("game.sna", &spectrum.sna()).unwrap().0
}

#[track_caller]
fn refused(name: &str, bytes: &[u8], words: &str) {
    let error = open(name, bytes).err().expect(words);
    assert!(error.contains(name) && error.contains(words), "{error}");
}

#[test]
fn every_container_gives_the_same_game() {
    let spectrum = Spectrum::playing();
    let sna_128k = [&spectrum.sna()[..], &[0x21, 0xFF, 0, 0], &[0; 5 * 0x4000]].concat();
    let files = [
        ("game.SNA", sna_128k),
        ("game.z80", spectrum.z80_of_version_1()),
        ("game.Z80", spectrum.z80(0, 0, PAGES_48K)),
        ("game.z80", spectrum.z80(4, 0x13, [8, 5, 6])),
    ];
    let expected = rig(&spectrum).ask("hash");
    for (name, bytes) in files {
        assert_eq!(
            open(name, &bytes).unwrap().0.ask("hash"),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_new_game_has_the_table_and_then_what_the_parts_make() {
    for spectrum in [Spectrum::loaded(), Spectrum::loaded().at_title()] {
        let mut rig = rig(&spectrum);
        rig.has(
            GLOBALS,
            &[
                ("room", 29),
                ("life", 99),
                ("first_pass", 1),
                ("actors[1].top", 160),
            ],
        );
        // From 50, 52, 50 the key's sprite goes 30 - 50 across, and 15 + 25 up.
        rig.has(
            "actors[7]",
            &[
                ("number", 2),
                ("timer", 1),
                ("screen_x", 80),
                ("screen_y", 50),
            ],
        );
        rig.has(
            "actors[9]",
            &[("kind", 1), ("dir", 31), ("state", 2), ("door_way", 0x40)],
        );
        for (index, (x, top)) in (10..).zip([(100, 54), (110, 58), (120, 62)]) {
            rig.has(
                &format!("actors[{index}]"),
                &[("x", x), ("top", top), ("kind", 3)],
            );
        }
        rig.has("actors[13]", &[("x", 60), ("top", 58), ("number", 0)]);
        assert_eq!(rig.0.state().actor_ids().len(), 14);
        assert_eq!(rig.0.state().contents().levels.len(), 78);
    }
}

#[test]
fn a_game_in_progress_goes_on_with_its_records_and_variables() {
    let mut rig = rig(&Spectrum::playing());
    let variables = [
        ("room", 30),
        ("life", 42),
        ("selected", 1),
        ("places[1]", 7),
        ("strikes[0]", 6),
    ];
    rig.has(GLOBALS, &variables);
    assert!(rig.0.state().contents().approximate.is_none());
    rig.run("set player.x 50; set player.z 64; hold x_minus; step");
    rig.has(
        GLOBALS,
        &[("room", 29), ("actors[7].number", 2), ("actors[8].dir", 30)],
    );
    rig.has(KNIGHT, &[("x", 142), ("top", 78), ("z", 94)]);
}

#[test]
fn each_moment_takes_what_is_safe() {
    let at = |pc, pokes: &[(usize, u8)]| {
        let mut spectrum = Spectrum {
            pc,
            ..Spectrum::playing()
        };
        pokes
            .iter()
            .for_each(|(address, byte)| _ = spectrum.put(*address, &[*byte]));
        let mut rig = rig(&spectrum);
        let contents = rig.0.state().contents();
        let notes = (contents.approximate.is_some(), contents.warnings.len());
        (["room", "life", "first_pass"].map(|it| rig.get(it)), notes)
    };
    let (new_game, first_pass) = ([29, 99, 1], (0xFF97, 0x04));
    assert_eq!(at(0x9000, &[]), ([30, 42, 0], (true, 0)));
    assert_eq!(at(0xFF52, &[first_pass]), ([30, 42, 1], (false, 0)));
    assert_eq!(
        at(0x9000, &[first_pass, (0xFF83, 10)]),
        ([30, 42, 0], (false, 0))
    );
    assert_eq!(
        at(0xFDEC, &[(COUNT, 7), (ROOM, 31)]),
        ([31, 42, 1], (false, 0))
    );
    assert_eq!(at(0xFDEB, &[]), (new_game, (false, 1)));
    assert_eq!(at(0xFF21, &[(ROOM, 79)]), (new_game, (false, 0)));
}

#[test]
fn a_thing_with_no_number_spoils_the_door_of_entry_214() {
    let mut rig = rig(&Spectrum::loaded());
    rig.run("set player.x 52; set player.z 130; step 2; hold pick_up; step");
    assert!(rig.raised(EventKind::Hazard));
    rig.has("doors[214]", &[("x", 0xFE), ("behind", 41)])
        .answers("", "spoilt-door", &["doors[214]"]);
    rig.run("room 30").has("doors[214]", &[("behind", 41)]);
    rig.run("room 29").has(
        "doors[214]",
        &[("behind", 60), ("key", 58), ("arrive_x", 130)],
    );
}

#[test]
fn a_recording_refers_to_its_snapshot_and_notices_a_change_in_another_room() {
    let mut spectrum = Spectrum::loaded();
    let (mut rig, folder) = open("game.sna", &spectrum.sna()).unwrap();
    let saved = folder.path().join("run.ron");
    rig.run("hold x_plus; step 30; expect room == 30")
        .0
        .save_over(&saved)
        .unwrap();
    let text = std::fs::read_to_string(&saved).unwrap();
    assert!(
        text.contains("File(\"game.sna\")") && text.len() < 1000,
        "{text}"
    );
    assert!(Session::open(&saved).unwrap().timeline().check().is_empty());
    std::fs::write(
        folder.path().join("game.sna"),
        spectrum.put(0xD2F0 + 14 * 11 + 10, &[17]).sna(),
    )
    .unwrap();
    assert!(
        Session::open(&saved)
            .unwrap()
            .timeline()
            .scene_has_changed()
    );
}

#[test]
fn what_is_not_the_game_is_refused_by_name() {
    let poked = |address, bytes: &[u8]| Spectrum::loaded().put(address, bytes).sna();
    refused("game.sna", &poked(0x734F, &[0x0D]), "Release 1");
    refused("game.sna", &poked(0x68B0, &[5]), "another program");
    refused("game.tap", &[19, 0, 0], "a tape");
    refused("game.z80", b"ZXTape!\x1A", "a tape");
    refused("game.szx", b"ZXST", "as .z80 or .sna");
    refused(
        "game.z80",
        &Spectrum::loaded().z80(2, 0, PAGES_48K),
        "machine 2",
    );
    refused(
        "game.z80",
        &Spectrum::loaded().z80(0, 0, [8, 4, 6]),
        "page 5",
    );
    refused("game.sna", &poked(0xC4E0 + 7, &[60]), "entry 2");
    refused(
        "game.sna",
        &poked(ROOM_29, &[0xE0, 57]),
        "room 29 runs part 57",
    );
    refused("game.sna", &poked(0x758C + 6, &[1]), "never ends");
    refused(
        "game.sna",
        &Spectrum::playing().put(COUNT, &[51]).sna(),
        "51 records",
    );
    refused(
        "game.sna",
        &Spectrum::playing().put(0xFFA1, &[0xA5]).sna(),
        "0xFFA1",
    );
}

#[test]
fn a_truncated_snapshot_is_refused() {
    let spectrum = Spectrum::playing();
    let files = [
        ("game.sna", spectrum.sna(), 0),
        ("game.z80", spectrum.z80_of_version_1(), 4),
        ("game.z80", spectrum.z80(0, 0, PAGES_48K), 0),
    ];
    for (name, whole, end_mark) in files {
        let needed = whole.len() - end_mark;
        for length in (0..needed).step_by(needed / 40).chain([needed - 1]) {
            refused(name, &whole[..length], "cut short");
        }
    }
}

#[test]
fn an_altered_snapshot_is_refused_or_plays() {
    let areas = [
        (ROOM_29, 20),
        (0x758C, 30),
        (0xA924, 1100),
        (0xB734, 170),
        (RECORDS, 180),
        (COUNT, 56),
    ];
    let (mut random, mut outcomes) = (Rng::with_seed(20), [0, 0]);
    for round in 0..400 {
        let mut spectrum = Spectrum::playing();
        for _ in 0..random.usize(1..6) {
            let (start, length) = areas[random.usize(..areas.len())];
            spectrum.put(start + random.usize(..length), &[random.u8(..)]);
        }
        let mut file = spectrum.z80(0, 0, PAGES_48K);
        let at = random.usize(..file.len());
        file[at] ^= if round % 4 == 0 { random.u8(..) } else { 0 };
        let opened = open("game.z80", &file);
        outcomes[usize::from(opened.is_ok())] += 1;
        if let Ok((mut rig, _)) = opened {
            _ = stridescope::console::execute(&mut rig.0, ["room 29", "step"][round % 2]);
            let mut world = rig.0.state().snapshot();
            for _ in 0..30 {
                let keys = Keys::single(random.usize(..14)) | Keys::single(random.usize(..14));
                world.update(
                    &Input {
                        keys,
                        ..Input::default()
                    },
                    &mut Observer::off(),
                );
            }
            assert!(
                world
                    .actor_ids()
                    .into_iter()
                    .all(|id| world.actor_view(id).is_some())
            );
        }
    }
    assert!(outcomes.iter().all(|count| *count > 40), "{outcomes:?}");
}
