//! Changing the past: inputs, edits, freezes, bookmarks and branches.

use stridescope::timeline::{Brush, Command, Mode};

use crate::rig::Rig;

/// Four updates along +z, then six at rest.
fn walk() -> Rig {
    let mut rig = Rig::quiet_room();
    rig.run("hold z_plus; step 4; release; step 6");
    rig
}

#[test]
fn painting_the_past_changes_the_present_and_can_be_undone() {
    let mut rig = walk();
    assert_eq!(rig.run("paint 4..5 z_plus").get("player.z"), 110 + 6 * 2);
    assert_eq!(rig.run("paint 0 -z_plus").get("player.z"), 110 + 5 * 2);
    assert_eq!(rig.ask("inputs"), "0..0 none\n1..5 z_plus\n6..9 none");
    assert_eq!(rig.run("undo; undo").get("player.z"), 110 + 4 * 2);
}

#[test]
fn painting_past_the_end_lengthens_the_recording() {
    let mut rig = walk();
    rig.run("paint 12..13 jump fps=20");
    assert_eq!(rig.ask("inputs 9..99"), "9..11 none\n12..13 jump fps=20");
    assert_eq!((rig.0.frame(), rig.0.mode()), (10, Mode::Replay));
    assert!(rig.refusal("paint 3 jmup").contains("did you mean `jump`?"));
    assert!(
        rig.refusal("paint 5..3 jump")
            .contains("not a frame or a range")
    );
    assert!(rig.refusal("paint 3 fps=0").contains("out of range"));
}

#[test]
fn a_stroke_made_during_play_is_one_undo_step() {
    let mut rig = walk();
    let jump = vec![Brush::Press(rig.0.game().key("jump").unwrap())];
    let before = rig.run("seek 0").0.recording().clone();
    for frame in 5..8 {
        rig.0
            .run(Command::Stroke(frame..frame + 1, jump.clone()))
            .unwrap();
        rig.run("step");
    }
    rig.0.run(Command::EndDrag).unwrap();
    assert_eq!(rig.ask("inputs 5..7"), "5..7 jump");
    assert_eq!(*rig.run("undo").0.recording(), before);
}

#[test]
fn inserted_and_deleted_frames_carry_later_notes_with_them() {
    let mut rig = walk();
    rig.run("seek 6; set life 50; bookmark hurt; expect life == 50; insert 2 3");
    assert_eq!(
        rig.ask("inputs"),
        "0..1 z_plus\n2..4 none\n5..6 z_plus\n7..12 none"
    );
    assert_eq!(rig.ask("bookmarks"), "frame 9: hurt");
    assert_eq!(rig.0.timeline().check(), []);

    rig.run("delete 7..10");
    assert_eq!(rig.ask("edits"), "1 frame 7: set life 50");
    assert_eq!(rig.run("seek 0; seek HURT").0.frame(), 7);
    assert!(rig.refusal("delete 8..9").contains("only frames 0 to 8"));
}

#[test]
fn copied_frames_are_pasted_over_or_between_others() {
    let mut rig = walk();
    assert!(rig.refusal("paste 0").contains("nothing has been copied"));
    rig.run("copy 0..1; paste 9");
    assert_eq!(rig.ask("inputs"), "0..3 z_plus\n4..8 none\n9..10 z_plus");
    rig.run("paste 0 --insert");
    assert_eq!(rig.ask("inputs"), "0..5 z_plus\n6..10 none\n11..12 z_plus");
}

#[test]
fn an_edit_is_moved_and_removed() {
    let mut rig = walk();
    rig.run("seek 2; set life 50; edit move 1 5");
    assert_eq!(rig.follow("life", 4), [99, 99, 50, 50]);
    assert_eq!(rig.run("edit remove 1").get("life"), 99);
    assert_eq!(rig.run("undo").get("life"), 50);
    assert!(rig.refusal("edit move 1 11").contains("out of range"));
    assert!(rig.refusal("edit remove 2").contains("1 to 1"));
}

#[test]
fn a_frozen_field_holds_until_it_is_let_go() {
    let mut rig = walk();
    rig.run("seek 1; freeze player.z; seek 3; unfreeze player.z; seek 0");
    assert_eq!(rig.follow("player.z", 5), [112, 112, 114, 116, 116]);
    assert!(
        rig.run("seek 2")
            .refusal("set player.z 3")
            .contains("frozen")
    );
    assert!(rig.refusal("unfreeze life").contains("not frozen"));
}

#[test]
fn branches_keep_their_own_past() {
    let mut rig = walk();
    rig.run("branch fork Longer walk; paint 4..6 z_plus");
    assert_eq!(
        rig.ask("branches"),
        "* Longer walk: to frame 10\n  main: to frame 10, parts at frame 5"
    );
    assert_eq!(rig.run("branch switch MAIN").get("player.z"), 118);
    assert_eq!(rig.run("undo").get("player.z"), 124);
    assert!(rig.refusal("branch rename main").contains("already"));
    assert!(
        rig.refusal("branch delete longer walk")
            .contains("current branch")
    );

    rig.run("branch rename long; branch delete main");
    assert_eq!(rig.ask("branches"), "* long: to frame 10");
    assert_eq!(rig.run("undo; branch switch main").get("player.z"), 118);
}

#[test]
fn patterns_are_painted_and_copied_frames_repeated() {
    let mut rig = Rig::quiet_room();
    rig.run("step 8; paint 1..6 jump=2/3");
    assert_eq!(
        rig.ask("inputs"),
        "0..0 none\n1..2 jump\n3..3 none\n4..5 jump\n6..7 none"
    );
    rig.run("copy 2..3; paste 4..8");
    assert!(
        rig.ask("inputs")
            .ends_with("4..4 jump\n5..5 none\n6..6 jump\n7..7 none\n8..8 jump")
    );
    assert!(
        rig.refusal("paint 1..6 jump=3/2")
            .contains("KEY=HELD/PERIOD")
    );
}

#[test]
fn a_branch_is_compared_by_a_name_with_spaces() {
    let mut rig = Rig::quiet_room();
    rig.run("step 2; branch fork the long way; branch switch main");
    assert!(
        rig.ask("compare the long way --only life")
            .contains("matches")
    );
}

#[test]
fn an_expectation_is_listed_removed_and_brought_back() {
    let mut rig = Rig::quiet_room();
    rig.run("expect life == 99; step; expect frame == 1; unexpect 1");
    assert_eq!(rig.ask("expectations"), "1 frame 1: frame == 1");
    assert_eq!(rig.run("undo").ask("expectations").lines().count(), 2);
    rig.refusal("unexpect 3");
}
