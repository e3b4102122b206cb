//! The limit on a recording's updates is the same for working, saving and opening.

use stridescope::console::execute;
use stridescope::engine::{FileError, SourceFile};
use stridescope::timeline::{self, Document, Session};

const FULL: &str = "20000000 updates in all";

/// A recording of 5 updates, with other branches of these lengths.
fn with_branches(lengths: &[usize]) -> Result<Document, FileError> {
    let branch = |(index, frames)| format!("(name: \"b{index}\", inputs: [(frames: {frames})]),");
    let branches: String = lengths.iter().enumerate().map(branch).collect();
    let text = format!(
        "(format: \"recording\", version: 1, scene: BuiltIn(\"fairlight\"),
        inputs: [(frames: 5)], branches: [{branches}])"
    );
    timeline::open_source(&SourceFile::new("f", &text))
}

#[test]
fn a_file_with_too_many_updates_in_all_is_refused() {
    for lengths in [
        &[10_000_000; 99][..],
        &[10_000_000, 9_999_996],
        &[usize::MAX; 2],
    ] {
        let error = with_branches(lengths).err().unwrap().to_string();
        assert!(error.starts_with("f:2:") && error.contains(FULL), "{error}");
    }
}

#[test]
fn no_command_outgrows_what_can_be_opened_again() {
    let mut session = Session::new(with_branches(&[10_000_000, 9_999_993]).unwrap());
    for line in ["copy 0..2", "step 7"] {
        execute(&mut session, line).unwrap();
    }
    for line in [
        "step",
        "tick",
        "stage",
        "paint 7 jump",
        "insert 0",
        "paste 5",
        "paste 0 --insert",
        "branch fork",
    ] {
        let error = execute(&mut session, line).unwrap_err().to_string();
        assert!(error.contains(FULL), "{line}: {error}");
    }
    assert!(execute(&mut session, "until frame == 8").is_err());

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("full.ron");
    session.save(&file).unwrap();
    for line in ["branch delete b0", "branch fork", "step"] {
        execute(&mut session, line).unwrap();
    }
    drop(session);
    assert_eq!(Session::open(file).unwrap().last_frame(), 7);
}
