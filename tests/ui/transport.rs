//! Keys, play and travel through the recording.

use eframe::egui::{Event, Key, Modifiers, pos2};
use stridescope::timeline::Mode;

use crate::rig::{PASS_SECONDS, Rig};

fn key(key: Key, pressed: bool) -> Event {
    Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

#[test]
fn the_hint_shows_until_the_first_update() {
    let mut rig = Rig::open("fairlight");
    assert!(rig.has("Press P to play"));
    rig.click("Next update");
    assert!(!rig.has("Press P to play"));
}

#[test]
fn held_keys_reach_each_step() {
    let mut rig = Rig::quiet_room();
    rig.walk(Key::W, 3);
    rig.press(Key::Period);
    assert_eq!(rig.recorded_keys(), ["", "z_plus", "z_plus", "z_plus", ""]);
    assert_eq!(rig.get("player.z"), 116);
}

#[test]
fn a_tap_reaches_exactly_one_update_and_presses_in_one_pass_all_count() {
    let mut rig = Rig::open("fairlight");
    for tapped in [Key::ArrowLeft, Key::Period, Key::Period, Key::Period] {
        rig.0
            .input_mut()
            .events
            .extend([key(tapped, true), key(tapped, false)]);
    }
    rig.settle();
    assert_eq!(rig.recorded_keys(), ["x_minus", "", ""]);
}

fn taps(tapped: Key, count: usize) -> Vec<Event> {
    let once = || [key(tapped, true), key(tapped, false)];
    (0..count).flat_map(|_| once()).collect()
}

#[test]
fn a_slow_frame_records_each_step_with_the_keys_that_were_down_for_it() {
    let mut rig = Rig::open("fairlight");
    let steps = |count| taps(Key::Period, count);
    let w = |pressed| vec![key(Key::W, pressed)];
    rig.0.input_mut().events = [steps(3), w(true), steps(2), w(false), steps(3)].concat();
    rig.settle();
    assert_eq!(
        rig.recorded_keys(),
        ["", "", "", "z_plus", "z_plus", "", "", ""]
    );
}

#[test]
fn shift_too_counts_only_for_the_steps_that_it_was_down_for() {
    let mut rig = Rig::open("course");
    let mut shifted = taps(Key::Period, 1);
    for event in &mut shifted {
        if let Event::Key { modifiers, .. } = event {
            *modifiers = Modifiers::SHIFT;
        }
    }
    rig.0.input_mut().events = [taps(Key::Period, 1), shifted, taps(Key::Period, 1)].concat();
    rig.settle();
    assert_eq!(rig.recorded_keys(), ["", "walk", ""]);
}

#[test]
fn keys_that_follow_the_consoles_in_a_slow_frame_are_typed_into_it() {
    let mut rig = Rig::open("fairlight");
    let typed = vec![Event::Text("step 3".into())];
    let all = [
        taps(Key::F12, 1),
        taps(Key::T, 1),
        typed,
        taps(Key::Enter, 1),
    ];
    rig.0.input_mut().events = all.concat();
    rig.settle();
    assert_eq!(rig.recorded_keys(), ["", "", ""]);
}

#[test]
fn a_held_step_key_goes_on_while_game_keys_come_and_go() {
    let mut rig = Rig::open("fairlight");
    for event in [
        key(Key::Period, true),
        key(Key::W, true),
        key(Key::W, false),
    ] {
        rig.0.input_mut().events.push(event);
        rig.0.run_steps((1.0 / PASS_SECONDS) as usize);
    }
    rig.0.input_mut().events.push(key(Key::Period, false));
    rig.settle();
    let keys = rig.recorded_keys();
    let runs = keys.chunk_by(|a, b| a == b);
    let runs: Vec<_> = runs.map(|run| (run[0].as_str(), run.len())).collect();
    assert!(
        matches!(
            runs[..],
            [("", 15..=17), ("z_plus", 29..=31), ("", 29..=31)]
        ),
        "{runs:?}"
    );
    rig.0.run_steps(10);
    assert_eq!(rig.recorded_keys(), keys);
}

#[test]
fn taking_over_keeps_the_recorded_timing() {
    let mut rig = Rig::open("course");
    for line in [
        "timing fps 30",
        "step 2",
        "timing fps 60",
        "step 2",
        "seek 1",
    ] {
        rig.console(line);
    }
    rig.press(Key::R);
    rig.walk(Key::W, 2);
    let inputs = rig.session().recording().current.inputs.iter();
    let timings: Vec<_> = inputs.map(|input| input.timing).collect();
    assert_eq!(
        timings,
        [30, 30, 60, 60].map(stridescope::engine::Timing::Fps)
    );
    assert_eq!(rig.recorded_keys(), ["", "forward", "forward", ""]);
}

#[test]
fn chords_typing_and_lost_focus_are_not_game_input() {
    let mut rig = Rig::open("fairlight");
    rig.chord(Modifiers::COMMAND, Key::W);
    rig.press(Key::Period);

    rig.0.key_down(Key::D);
    rig.0.event(Event::WindowFocused(false));
    rig.0.event(Event::WindowFocused(true));
    rig.press(Key::Period);

    rig.click("Search fields");
    rig.press(Key::W);
    rig.press(Key::Period);
    rig.press(Key::Escape);
    rig.press(Key::Period);
    assert_eq!(rig.recorded_keys(), ["", "", ""]);
}

#[test]
fn a_focused_button_leaves_space_to_the_game() {
    let mut rig = Rig::open("fairlight");
    rig.node("Next update").focus();
    rig.settle();
    rig.press(Key::Space);
    assert_eq!(rig.frame(), 0);
    rig.chord(Modifiers::SHIFT, Key::Period);
    assert_eq!(rig.recorded_keys(), ["jump"]);
}

#[test]
fn a_latch_holds_a_key_and_takes_over() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::Comma);
    assert_eq!(rig.session().mode(), Mode::Replay);
    rig.click("Latch x_minus");
    rig.walk(Key::Space, 1);
    rig.press(Key::Period);
    rig.click("Latch x_minus");
    rig.press(Key::Period);
    assert_eq!(rig.recorded_keys(), ["x_minus jump", "x_minus", ""]);
}

#[test]
fn replay_ignores_the_keys_until_the_user_takes_over() {
    let mut rig = Rig::quiet_room();
    rig.walk(Key::W, 3);
    rig.press(Key::Home);
    rig.0.key_down(Key::S);
    rig.press(Key::Period);
    assert!(rig.has("R takes over"));
    rig.press(Key::R);
    rig.press(Key::Period);
    assert_eq!(rig.recorded_keys(), ["", "z_minus", "z_plus", "z_plus"]);
}

#[test]
fn play_keeps_the_games_pace_and_a_pause_stops_repainting() {
    let mut rig = Rig::open("fairlight");
    rig.0.key_press(Key::P);
    rig.0.run_steps((2.0 / PASS_SECONDS) as usize);
    rig.press(Key::P);
    assert!((24..=26).contains(&rig.frame()), "{}", rig.frame());
    assert!(!rig.0.ctx.has_requested_repaint());
}

#[test]
fn a_replay_stops_at_its_end_unchanged() {
    let mut rig = Rig::open("fairlight/fall");
    rig.press(Key::P);
    assert_eq!(rig.frame(), 34);
    assert!(!rig.session().is_modified());
}

#[test]
fn the_scrubber_and_the_counter_seek() {
    let mut rig = Rig::open("fairlight");
    rig.console("step 200");
    let bar = rig.node("Scrubber").rect();
    rig.drag(bar.center(), pos2(bar.left() + 1.0, bar.center().y));
    assert_eq!((rig.frame(), rig.session().mode()), (0, Mode::Replay));

    rig.enter("Frame number", "77");
    assert_eq!(rig.frame(), 77);
    rig.enter("Frame number", "201");
    assert!(rig.has("frame 201 is out of range"));
    assert_eq!(rig.frame(), 77);
}

#[test]
fn a_very_long_step_leaves_the_window_working_and_can_be_stopped() {
    let mut rig = Rig::open("fairlight");
    rig.press(Key::F12);
    rig.0.event(Event::Text("step 9000000".into()));
    for key in [Key::Enter, Key::Escape, Key::T] {
        rig.0.key_press(key);
    }
    rig.0.step();
    assert!(rig.has("still being computed"));
    rig.node("Stop here").click();
    rig.0.run_steps(2);
    assert!(rig.frame() < 9_000_000 && !rig.session().is_catching_up());
}

#[test]
fn the_event_keys_go_from_mark_to_mark() {
    let mut rig = Rig::open("fairlight/fall");
    rig.press(Key::PageDown);
    assert!(rig.has("falls"));
    let start = rig.frame();
    rig.press(Key::PageDown);
    assert_eq!(rig.frame(), 31);
    assert!(rig.has("costs 10 LIFE"));
    rig.press(Key::PageUp);
    assert_eq!(rig.frame(), start);
}

#[test]
fn a_restart_can_be_undone_and_redone() {
    let mut rig = Rig::quiet_room();
    rig.walk(Key::W, 3);
    rig.menu(&["Edit", "Restart"]);
    assert_eq!(rig.session().last_frame(), 0);
    rig.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!((rig.frame(), rig.get("player.z")), (4, 116));
    rig.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(rig.session().last_frame(), 0);
}

#[test]
fn death_stops_play_and_offers_the_last_safe_ground() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::Period);
    rig.console("set life 1");
    rig.console("set player.top 138");
    rig.press(Key::P);
    assert!(rig.has("LIFE ran out"));
    rig.click("Back to the last safe ground");
    assert!(rig.frame() <= 2 && !rig.has("LIFE ran out"));
}

#[test]
fn the_sheet_lists_the_keys_and_holds_the_keyboard() {
    let mut rig = Rig::open("fairlight");
    rig.press(Key::F1);
    assert!(rig.has("Take over from here") && rig.has("Zoom to the cursor"));
    rig.press(Key::Period);
    rig.press(Key::F1);
    assert!(!rig.has("Take over from here"));
    assert_eq!(rig.frame(), 0);
}
