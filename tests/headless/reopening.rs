//! Whatever a session takes and saves must open again.

use stridescope::engine::field::Value;
use stridescope::engine::{Edit, Input, Keys, Timing};
use stridescope::timeline::{Branch, Command, Session};

use crate::rig::Rig;

#[test]
fn paths_through_a_player_whom_the_scene_lacks_open_again() {
    let mut rig = Rig::from_text(
        r#"(format: "scene", version: 1, engine: "earthsiege",
        hercs: [(profile: "RAPTOR", position: (0, 0, 0))])"#,
    );
    rig.run("set piloted 0; set player.throttle 100; freeze player.yaw 5; step 2")
        .run("watch player.speed; break player.speed > 9; break change player.yaw");
    let file = tempfile::NamedTempFile::new().unwrap();
    rig.0.save_over(file.path()).unwrap();
    let mut reopened = Rig(Session::open(file.path()).unwrap());
    assert_eq!(reopened.0.recording(), rig.0.recording());
    assert_eq!(reopened.run("seek 2").ask("hash"), rig.ask("hash"));
}

#[test]
fn inputs_and_branches_that_a_file_cannot_hold_are_refused() {
    let mut session = Session::open("earthsiege").unwrap();
    let with_axes = |axes| Input {
        axes,
        ..Input::default()
    };
    for input in [
        with_axes([i16::MAX, 0, 0, 0]),
        with_axes([0, 0, 0, 1]),
        Input {
            keys: Keys::single(15),
            ..Input::default()
        },
        Input {
            timing: Timing::Fps(0),
            ..Input::default()
        },
    ] {
        let mut branch = Box::new(Branch::named("odd"));
        branch.inputs.push(input);
        assert!(session.run(Command::Hold(input)).is_err(), "{input:?}");
        assert!(
            session.run(Command::AddBranch(branch)).is_err(),
            "{input:?}"
        );
    }
    let mut branch = Box::new(Branch::named("odd"));
    branch
        .edits
        .insert(0, vec![Edit::Set("nothing".into(), Value::Int(1))]);
    assert!(session.run(Command::AddBranch(branch)).is_err());
    assert!(!session.is_modified());
}
