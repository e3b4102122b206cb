//! The timing that Record writes over recorded updates.

use crate::rig::Rig;

/// Twenty updates at 30 a second and five at 60.
fn two_rates() -> Rig {
    let mut rig = Rig::open("course");
    rig.run("timing fps 30; step 20; timing fps 60; step 5");
    rig
}

#[test]
fn a_retake_keeps_each_updates_timing_in_the_session_and_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut made, path) = (two_rates(), folder.path().join("rates.ron"));
    made.0.save(&path).unwrap();
    for mut rig in [made, Rig::open(path.to_str().unwrap())] {
        rig.run("seek 18; hold left; step 9");
        let expected = "0..17 none fps=30\n18..19 left fps=30\n20..26 left fps=60";
        assert_eq!(rig.ask("inputs"), expected);
    }
}

#[test]
fn a_search_tries_the_timing_that_it_then_records() {
    let (mut searched, mut stepped) = (two_rates(), two_rates());
    stepped.run("seek 18; hold left; step 4");
    let heading = stepped.get("player.heading");
    searched.run(&format!(
        "seek 18; hold left; until --max 9 player.heading == {heading}"
    ));
    assert_eq!(searched.0.recording(), stepped.0.recording());
}

#[test]
fn a_chosen_timing_is_written_even_where_it_begins_as_the_recorded_one() {
    let mut rig = two_rates();
    rig.run("seek 18; timing fps 30; hold left; step 4");
    assert_eq!(
        rig.ask("inputs 18..24"),
        "18..21 left fps=30\n22..24 none fps=60"
    );
}

#[test]
fn a_chosen_timing_waits_for_its_take_and_ends_with_it() {
    let mut rig = two_rates();
    rig.run("timing fps 10; seek 0; release; step 1; branch fork; step 1; seek 25; step");
    let expected = "0..1 none fps=10\n2..19 none fps=30\n20..25 none fps=60";
    assert_eq!(rig.ask("inputs"), expected);
}

#[test]
fn new_updates_go_on_at_their_own_branchs_timing() {
    let mut rig = two_rates();
    rig.run("branch fork b; timing fps 10; step; branch switch main; step");
    assert_eq!(rig.ask("inputs 24..25"), "24..25 none fps=60");
}
