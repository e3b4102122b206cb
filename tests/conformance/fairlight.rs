//! Traces of the original Z80 code, a JSON file each.

use std::path::{Path as FilePath, PathBuf};

use serde_json::Value as Json;
use stridescope::console::{Reply, execute};
use stridescope::engine::field::Path;
use stridescope::engine::{ActorId, Detail};
use stridescope::timeline::{self, Session, Timeline};

fn trace_files() -> Vec<PathBuf> {
    let entries = crate::vectors_folder()
        .join("fairlight")
        .read_dir()
        .unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|end| end == "json"));
    files.sort();
    assert!(!files.is_empty(), "there are no traces");
    files
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn every_field_of_every_pass_matches() {
    let files = trace_files();
    let (mut passes, mut failures) = (0, Vec::new());
    for file in &files {
        let mut session = Session::open(file).unwrap();
        passes += session.last_frame();
        let whole = format!("matches in frames 0 to {} ", session.last_frame());
        match execute(&mut session, &format!("compare \"{}\"", file.display())).unwrap() {
            Reply::Answer(answer) if answer.contains(&whole) => {}
            Reply::Mismatch(differences) => failures.push(differences),
            other => panic!("{}: {other:?}", file.display()),
        }
    }
    println!("fairlight: {} traces, {passes} passes", files.len());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs STRIDESCOPE_VECTORS"]
fn every_leftover_is_derived() {
    let checked: usize = trace_files().iter().map(|file| check_leftovers(file)).sum();
    println!("fairlight: {checked} leftovers");
    assert!(checked > 0, "no trace has a leftover");
}

/// A leftover is what `carry` held when a record's turn began.
fn check_leftovers(file: &FilePath) -> usize {
    let json: Json = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let document = timeline::open(file).unwrap();
    let mut timeline = Timeline::new(document.scene, document.recording);
    let carry = Path::parse("carry", timeline.scene()).unwrap();
    let mut checked = 0;
    for (frame, pass) in (1..).zip(json["passes"].as_array().unwrap()) {
        let Some(leftovers) = pass.get("leftover") else {
            continue;
        };
        let update = timeline.explain(frame, Detail::States);
        for (index, expected) in leftovers.as_object().unwrap() {
            let actor = Some(ActorId(index.parse().unwrap()));
            let turn = update.report.stages.iter().position(|s| s.actor == actor);
            let ours = carry.get(update.state_before(turn.unwrap())).unwrap();
            let place = format!("{} pass {frame}, record {index}", document.name);
            assert_eq!(Some(ours.as_int()), expected.as_i64(), "{place}");
            checked += 1;
        }
    }
    checked
}
