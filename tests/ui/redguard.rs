//! Redguard's panes, and the questions that lead to them. The figures follow from the course's
//! dimensions and the player's attributes.

use eframe::egui::Key;

use crate::rig::Rig;

/// Runs console lines, which are separated by semicolons.
pub fn play(rig: &mut Rig, lines: &str) {
    lines.split("; ").for_each(|line| rig.console(line));
}

fn course(lines: &str) -> Rig {
    let mut rig = Rig::open("course");
    play(&mut rig, lines);
    rig
}

fn jump_at(marker: &str) -> Rig {
    let approach = "hold forward; step 8; release; step 6";
    course(&format!(
        "marker {marker}; {approach}; hold jump; step 2; release; step 16"
    ))
}

/// Two clicks.
pub fn ask(rig: &mut Rig, question: &str) {
    rig.click("Why?");
    rig.click(question);
}

#[test]
fn why_no_grab_goes_to_the_peak_of_the_jump() {
    let mut rig = jump_at("too-tall");
    ask(&mut rig, "Why no grab?");
    // The top is at 256. His origin stands at 64 and rises by 80, and his hand is 80 above it.
    let gap = 256 - (64 + 80 + 80);
    assert!(rig.has(&format!("Why no grab?  ·  frame {}", rig.frame())));
    // The hand must come within 24.
    assert!(rig.has(&format!("tall ledge is {} units too high", gap - 24)));
    assert!(rig.has(&format!("Move tall ledge down by {} units", gap - 24)));
    assert!(rig.has("FIRST PASS") && rig.has("SECOND PASS") && rig.has("0 none"));

    rig.press(Key::Comma);
    assert!(!rig.has("Why no grab?  ·"));
}

#[test]
fn why_no_grab_measures_a_ledge_that_is_too_high_for_the_scan() {
    let folder = tempfile::tempdir().unwrap();
    // The last wall is near enough only for the second pass.
    for (height, middle) in [(300, 130), (400, 130), (700, 130), (400, 150)] {
        let scene = format!(
            r#"(format: "scene", version: 1, engine: "redguard", worlds: [(
            markers: [(name: "start", at: (0, -64, 0))],
            statics: [
                (name: "floor", at: (0, 20, 0), model: [Block(size: (1000, 20, 1000))]),
                (name: "tower", at: (0, 0, {middle}), model: [Block(size: (200, {height}, 200))]),
            ])])"#
        );
        let file = folder.path().join("tower.ron");
        std::fs::write(&file, scene).unwrap();
        let mut rig = Rig::open(file.to_str().unwrap());
        play(&mut rig, "step 3; hold jump; step 2; release; step 16");
        ask(&mut rig, "Why no grab?");
        // His hand gets to 64 + 80 + 80, and must come within 24.
        assert!(rig.has(&format!("tower is {} units too high", height - 224 - 24)));
    }
}

#[test]
fn a_ledge_that_was_caught_is_listed_with_its_record() {
    let mut rig = jump_at("hang");
    rig.show("Ledges");
    assert!(rig.has("can be hung from") && rig.has("3 hang") && rig.has("state 15 hanging"));
}

#[test]
fn a_trial_scan_changes_nothing() {
    let mut rig = course("marker low-ledge; hold forward; step 10; release; step 6");
    let recording = rig.session().recording().clone();
    rig.show("Ledges");
    assert!(rig.has("No ledge was sought"));
    rig.click("What would a scan find here?");
    // The ledge is 72 high, and he stands 2 above the ground.
    assert!(rig.has("is a low climb: the top is 70 above the feet") && rig.has("1 low"));
    rig.click("What would a scan find here?");
    assert!(!rig.has("low climb") && !rig.has("1 low"));
    assert_eq!(
        rig.session().recording().current.edits,
        recording.current.edits
    );
}

#[test]
fn a_stop_at_an_edge_gives_the_step_check_and_the_missing_ground() {
    let mut rig = course("marker safe-drop; hold forward walk; step 22; release; step 12");
    ask(&mut rig, "Why did he stop short?");
    assert!(rig.has("He stops at the edge of low tower"));
    assert!(rig.has("IN THE SUPPORT STAGE"));
    // The tower is 240 high, and he stands 2 above it.
    assert!(
        rig.has("depth below the feet is 242, must be at most 50 to put it in the feet's reach")
    );
}

#[test]
fn a_push_names_the_face_and_the_sphere() {
    let mut rig = course("marker slant; hold forward; step 14; release; step 8");
    ask(&mut rig, "What pushed him?");
    assert!(rig.has("What pushed him?  ·") && rig.has("slanting wall, face 2"));
    assert!(rig.has("sphere 0") && rig.has("left, right 24, 24"));
    rig.press(Key::Escape);
    assert!(rig.has("radii 24, 24") && !rig.has("What pushed him?"));
}

#[test]
fn the_first_walking_update_is_held_by_a_breakpoint() {
    let mut rig = course("hold forward walk; step 5");
    ask(&mut rig, "Why did he not move?");
    assert_eq!(rig.frame(), 1);
    assert!(rig.has("this frame of 20 walk is under a BreakPoint"));
    assert!(rig.has("BreakPoint yes") && rig.has(" 0 halt"));
}

#[test]
fn a_pending_group_is_shown_with_the_exit_that_it_waits_for() {
    let mut rig = course("hold forward walk; step 4; release; step 1");
    ask(&mut rig, "Why is that group pending?");
    assert!(rig.has("0 idle is pending until 20 walk takes an exit"));
    assert!(rig.has("pending 0 idle") && rig.has("0 idle waits for this"));
}

#[test]
fn a_question_with_no_answer_says_so_and_stays_put() {
    let mut rig = course("step 3");
    ask(&mut rig, "Why no grab?");
    assert!(rig.has("He has not jumped, fallen or climbed") && rig.frame() == 3);
}

#[test]
fn a_group_is_forced_as_a_recorded_edit() {
    let mut rig = course("step 1");
    rig.show("Animation");
    rig.click("Group to play");
    rig.click("1 idle1");
    rig.click("Force");
    assert_eq!(rig.get("player.animation.group"), 1);
    assert_eq!(
        rig.session().recording().current.edits_at(1)[0].to_string(),
        "force 1 0"
    );
}

#[test]
fn a_script_is_shown_at_the_task_that_it_waits_for() {
    let mut rig = course("step 3");
    rig.show("Actors");
    rig.enter("Filter actors", "patr");
    rig.click("patrol");
    rig.show("Animation");
    assert!(rig.has("→ WalkForward(72)") && rig.has("Task 0: WalkForward"));
}

#[test]
fn stages_are_stepped_for_the_selected_actor_unless_everyone_is_listed() {
    let mut rig = course("step 1");
    rig.click("presentation");
    rig.press(Key::CloseBracket);
    assert!(rig.has("Cyrus  ·") && !rig.has("toadstool  ·"));
    let his_first = rig.session().stage();

    rig.click("Everyone");
    rig.press(Key::OpenBracket);
    assert_eq!(rig.session().stage(), his_first.map(|stage| stage - 1));
    assert!(rig.has("toadstool  ·"));
}

#[test]
fn a_fatal_drop_gets_a_banner_that_leads_back_to_safe_ground() {
    let mut rig = Rig::open("course");
    rig.menu(&["Go to", "fatal-drop"]);
    play(&mut rig, "hold forward; step 12; release; step 60");
    rig.click("Back to the last safe ground");
    assert_eq!(rig.get("player.position.y"), -832 * 256);
    assert!(!rig.has("Back to the last safe ground"));
}

#[test]
fn the_first_launch_offers_a_missed_grab_explained() {
    let mut rig = Rig::open("course");
    rig.click_containing("see one explained: missed grab");
    assert!(rig.has("Why no grab?  ·") && rig.has("too high") && rig.has("Try it"));
}
