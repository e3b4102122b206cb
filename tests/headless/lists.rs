//! Long lists of edits, freezes and notes: what is kept to make them quick changes no answer.

use stridescope::console;
use stridescope::engine::Edit;
use stridescope::engine::field::digest;
use stridescope::timeline::{Session, Timeline};
use stridescope::unstable::{Autosave, Leftover};

use crate::rig::Rig;

fn any_line(dice: &mut fastrand::Rng, last: usize) -> String {
    let (frame, small) = (dice.usize(..=last), dice.usize(1..6));
    let field = ["life", "player.x", "player.z"][dice.usize(..3)];
    match dice.u8(..16) {
        0 | 1 => format!("step {}", small * small),
        2 | 3 => format!("seek {frame}"),
        4..=6 => format!("freeze {field} {}", 60 + small),
        7 => format!("unfreeze {field}"),
        8 => format!("set {field} {}", 70 + small),
        9 => format!("bookmark {}{small}", ["m", "M"][frame % 2]),
        10 => format!("edit remove {small}"),
        11 => format!("edit move {small} {frame}"),
        12 => format!("insert {frame} {small}"),
        13 => format!("delete {frame}..{}", frame + small),
        14 => "undo".into(),
        _ => "redo".into(),
    }
}

/// Plays the branch by its public lists alone.
fn plain_hash(session: &mut Session) -> u64 {
    let (branch, last) = (session.recording().current.clone(), session.frame());
    let mut state = session.timeline().scene().snapshot();
    for frame in 0..=last {
        if frame > 0 {
            state.update(&branch.inputs[frame - 1], &mut Default::default());
        }
        let frozen = branch.freezes_at(frame);
        let frozen = frozen.map(|one| Edit::Set(one.path.clone(), one.value));
        for edit in branch.edits_at(frame).iter().cloned().chain(frozen) {
            let _ = edit.apply(state.as_mut());
        }
    }
    digest(state.as_ref())
}

#[test]
fn any_changes_leave_the_state_the_names_the_autosave_and_undo_right() {
    for seed in 0..8 {
        let (mut dice, mut rig) = (fastrand::Rng::with_seed(seed), Rig::open("fairlight"));
        let (empty, folder) = (rig.0.recording().clone(), tempfile::tempdir().unwrap());
        let mut autosave = Autosave::new(folder.path().into());
        for _ in 0..120 {
            let line = any_line(&mut dice, rig.0.last_frame());
            let _ = console::execute(&mut rig.0, &line);
            autosave.offer(&mut rig.0);
            assert_eq!(
                digest(rig.0.state()),
                plain_hash(&mut rig.0),
                "{seed}: {line}"
            );
            if let Some(mark) = rig.0.recording().current.bookmark("m1").cloned() {
                let here = rig.0.frame();
                assert_eq!(rig.run("seek M1").0.frame(), mark.frame, "{seed}: {line}");
                rig.run(&format!("seek {here}"));
            }
        }
        assert!(autosave.finish().is_ok());
        let side = Session::open(Leftover::find(folder.path())[0].path()).unwrap();
        assert_eq!(side.recording().current, rig.0.recording().current);
        while rig.0.can_undo() {
            rig.run("undo");
        }
        assert_eq!(*rig.0.recording(), empty);
    }
}

#[test]
fn many_edits_at_one_frame_are_made_removed_and_undone_in_their_order() {
    let mut rig = Rig::open("course");
    rig.run("step 3");
    let made = (0..50).flat_map(|n| [format!("set player.heading {n}"), "spawn player".into()]);
    let removed = [99, 65, 64, 33, 32, 2].map(|n| format!("edit remove {n}"));
    for line in made.chain(removed).chain(vec!["undo".into(); 106]) {
        rig.run(&line);
        assert_eq!(digest(rig.0.state()), plain_hash(&mut rig.0), "{line}");
    }
}

#[test]
fn a_copy_of_a_played_branch_plays_the_freezes_that_it_is_given() {
    let mut rig = Rig::quiet_room();
    rig.run("step 2; freeze life 7; step 2");
    let mut recording = rig.0.recording().clone();
    recording.current.freezes[0].frame = 0;
    let scene = rig.0.timeline().scene().snapshot();
    assert_eq!(
        Rig(Session::of_timeline(Timeline::new(scene, recording))).get("life"),
        7
    );
}
