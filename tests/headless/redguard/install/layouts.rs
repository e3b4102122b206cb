//! Where an install's files can be, how they can be written, and what refers to them.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::miniature::{Edition, Install, hall};
use super::{gog, open};
use crate::rig::Rig;

fn outcome(rig: &mut Rig) -> [String; 2] {
    rig.run("hold forward; step 10; load 1,1; step 2");
    [rig.ask("hash"), rig.ask("warnings")]
}

/// The exit status, and all that the program prints.
fn run(arguments: &[&str], install: Option<&Path>) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stridescope"));
    command
        .args(arguments)
        .env_remove("STRIDESCOPE_INSTALL")
        .envs(install.map(|path| ("STRIDESCOPE_INSTALL", path)));
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn every_layout_and_letter_case_reads_alike() {
    let expected = outcome(&mut open(&gog()));
    let renamed = |name: fn(&str) -> String| {
        Install(
            gog()
                .0
                .into_iter()
                .map(|(path, bytes)| (name(&path), bytes))
                .collect(),
        )
    };
    // A CD holds both generations, and the two must not be mixed.
    let mut disc = Install::new(Edition::Steam);
    disc.0.extend(gog().0);
    for install in [
        renamed(str::to_lowercase),
        renamed(str::to_uppercase),
        renamed(|path| format!("Redguard/{path}")).with("DOSBOX/dosbox.conf", ""),
        renamed(|path| format!("My copy/{path}")),
        disc,
    ] {
        assert_eq!(
            outcome(&mut open(&install)),
            expected,
            "{:?}",
            install.0.keys()
        );
    }
}

#[test]
fn ordinary_variations_of_the_text_files_read_like_clean_ones() {
    let expected = outcome(&mut open(&gog()));
    let variations: [fn(String) -> Vec<u8>; 7] = [
        |text| text.replace("\r\n", "\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.to_uppercase().into(),
        |text| {
            text.replace('=', " \t= ")
                .replace("\r\n", " ; note\r\n\r\n\t")
                .replace(", ", ",")
                .into()
        },
        |text| [&b"; caf\x82\r\n"[..], text.trim_end().as_bytes(), b"\x1a"].concat(),
        |text| {
            text.replace(
                "turn_speed=14",
                "turn_speed=+14\r\nturn_speed=99\r\nno value here",
            )
            .into()
        },
    ];
    for (number, vary) in variations.into_iter().enumerate() {
        let mut install = gog();
        for name in [
            "SYSTEM.INI",
            "WORLD.INI",
            "surface.ini",
            "COMBAT.INI",
            "soup386/SOUP386.DEF",
        ] {
            let varied = vary(String::from_utf8(install.0[name].clone()).unwrap());
            install = install.with(name, varied);
        }
        assert_eq!(outcome(&mut open(&install)), expected, "variation {number}");
    }
}

#[test]
fn a_recording_remembers_where_the_install_is_and_nothing_is_written_there() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (root, take) = (
        folder.path().join("Redguard"),
        elsewhere.path().join("take.ron"),
    );
    gog().write_to(&root);
    let mut rig = Rig::open(folder.path().to_str().unwrap());
    let [hash, _] = outcome(&mut rig);
    assert!(
        rig.refusal(&format!("save {}/maps/take.ron", root.display()))
            .contains("game's folder")
    );
    let line = format!("export! {}/new.csv", root.display());
    assert!(rig.refusal(&line).contains("game's folder"));
    let theirs = root.join("readme.txt");
    fs::write(&theirs, "theirs").unwrap();
    let refusal = Rig::open("fairlight").refusal(&format!("save! {}", theirs.display()));
    assert!(refusal.contains("game's folder"), "{refusal}");
    fs::remove_file(theirs).unwrap();
    rig.run(&format!("save {}", take.display()));
    assert!(fs::read_to_string(&take).unwrap().len() < 1000);
    for (path, bytes) in gog().0 {
        assert_eq!(fs::read(root.join(&path)).unwrap(), bytes);
    }
    assert_eq!(
        [&root, &root.join("maps")].map(|path| path.read_dir().unwrap().count()),
        [7, 3]
    );

    let replay = ["run", take.to_str().unwrap(), "-c", "seek 12", "-c", "hash"];
    assert!(run(&replay, None).1.starts_with(&hash));
    let moved = folder.path().join("moved");
    fs::rename(&root, &moved).unwrap();
    let (status, message) = run(&replay, None);
    assert!(
        status == 2 && message.contains("set STRIDESCOPE_INSTALL"),
        "{message}"
    );
    assert!(run(&replay, Some(&moved)).1.starts_with(&hash));
}

#[test]
fn inspect_tries_every_marker_and_fails_only_for_a_world_that_does_not_load() {
    let mut map = hall();
    map.markers.push(Some([40_000, 0, 40_000]));
    let install = gog().with("maps/HALL.RGM", map.bytes());
    let inspect = |install: Install| {
        run(
            &["inspect", install.written().path().to_str().unwrap()],
            None,
        )
    };
    let (status, report) = inspect(install.clone());
    assert!(
        report.contains(
            "\nworld 0 HALL: 4 statics, 24 faces, 3 actors, 4 markers\n  warning: the scripts"
        ),
        "{report}"
    );
    assert!(report.contains("\n  marker 4: "), "{report}");
    assert!(
        report.ends_with("3 of 3 worlds loaded; the player settles at 7 of 8 markers; 1 warning\n"),
        "{report}"
    );
    assert_eq!(status, 0);

    let (status, report) = inspect(install.without("maps/HALL.RGM"));
    assert!(
        report.contains("world 0 HALL: not loaded: ") && report.contains("2 of 3 worlds loaded"),
        "{report}"
    );
    assert!(
        report.contains("so this one starts at marker 0 of world 1"),
        "{report}"
    );
    assert_eq!(status, 2);

    let (status, report) = inspect(gog().without("WORLD.INI"));
    assert!(
        status == 2 && report.contains("Redguard's WORLD.INI, or its parent"),
        "{report}"
    );
}
