//! The actor table, the Update pane, the plot, the console and Fairlight's panes.

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::rig::Rig;

/// The knight has just walked into a stool.
fn at_the_stool() -> Rig {
    let mut rig = Rig::quiet_room();
    rig.walk(Key::D, 4);
    rig
}

#[test]
fn the_actor_table_filters_and_selects_for_the_inspector() {
    let mut rig = Rig::open("fairlight");
    rig.show("Actors");
    rig.enter("Filter actors", "TROLL");
    assert!(!rig.has("heavy thing"));
    rig.click("troll");
    rig.show("Inspector");
    assert!(rig.has("actors[18].top"));
    rig.press(Key::Escape);
    assert!(rig.has("player.top"));
}

#[test]
fn the_actor_table_sorts_numbers_as_numbers() {
    let mut rig = Rig::open("fairlight");
    rig.show("Actors");
    assert!(!rig.has("ceiling"));
    rig.click("Sort by id");
    assert!(rig.node("ceiling").rect().top() < rig.node("+x wall").rect().top());
    rig.click("Sort by id");
    assert!(rig.has("door") && !rig.has("ceiling"));
}

#[test]
fn actors_are_duplicated_and_removed_as_recorded_edits() {
    let mut rig = Rig::open("fairlight");
    rig.menu(&["Edit", "Remove actor"]);
    assert!(rig.has("every room has its knight"));

    rig.chord(Modifiers::COMMAND, Key::D);
    assert!(rig.has("actors[26].top"));
    rig.menu(&["Edit", "Remove actor"]);
    let edits = rig.session().recording().current.edits_at(0).iter();
    assert_eq!(
        edits.map(ToString::to_string).collect::<Vec<_>>(),
        ["spawn 6", "remove 26"]
    );
}

#[test]
fn the_update_pane_gives_the_rule_the_margin_and_the_candidates() {
    let mut rig = at_the_stool();
    rig.click("Unfold");
    assert!(rig.has("its weight is 19; at most 23 is enough to start a push, which moves it only if its own way is free"));
    assert!(!rig.has("troll [18]"));
    rig.click_containing("meets stool [13]");
    assert!(rig.has("troll [18]  not in the way"));
}

#[test]
fn a_contact_picked_in_the_viewport_unfolds_its_probe() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::Period);
    rig.press(Key::Num2);
    assert!(!rig.has("troll [18]  not in the way"));
    rig.click_at(rig.viewport().center(), PointerButton::Primary);
    assert!(rig.has("troll [18]  not in the way"));
    rig.press(Key::Period);
    assert!(!rig.has("troll [18]  not in the way"));
}

#[test]
fn the_stage_cursor_shows_the_state_and_changes_of_a_stage() {
    let mut rig = Rig::quiet_room();
    rig.walk(Key::W, 1);
    let shown_z = |rig: &Rig| rig.node("player.z").accesskit_node().numeric_value();
    rig.click("collide");
    assert_eq!(
        (rig.session().stage(), shown_z(&rig)),
        (Some(1), Some(110.0))
    );
    rig.press(Key::CloseBracket);
    assert_eq!(shown_z(&rig), Some(112.0));
    assert!(rig.has("player.z  110 → 112"));
}

#[test]
fn a_field_is_plotted_from_the_inspector_or_by_path() {
    let mut rig = at_the_stool();
    rig.click("size_x");
    rig.click("Plot over time");
    rig.enter("Field or expression to plot", "lief");
    assert!(rig.has("did you mean “life”?"));
    rig.enter("Field or expression to plot", "life");
    rig.click("Stop plotting player.size_x");
    assert!(rig.has("Stop plotting life") && !rig.has("Stop plotting player"));
}

#[test]
fn the_console_answers_complains_and_remembers() {
    let mut rig = Rig::open("fairlight");
    rig.console("step 3");
    rig.console("stpe");
    assert!(rig.has("did you mean `step`?"));

    rig.press(Key::F12);
    rig.0.event(Event::Text("get li".into()));
    for key in [Key::ArrowUp, Key::ArrowDown] {
        rig.press(key);
    }
    assert_eq!(rig.node("Command").value().unwrap(), "get li");
    for key in [Key::ArrowUp, Key::ArrowUp, Key::Enter] {
        rig.press(key);
    }
    assert_eq!(rig.frame(), 6);
}

#[test]
fn lines_typed_within_one_slow_frame_stay_apart() {
    let mut rig = Rig::open("fairlight");
    rig.press(Key::F12);
    for line in ["step 3", "back", "step 5"] {
        let enter = Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        rig.0
            .input_mut()
            .events
            .extend([Event::Text(line.into()), enter]);
    }
    rig.settle();
    assert_eq!(rig.frame(), 3 - 1 + 5);
}

#[test]
fn tab_completes_in_the_console_and_its_selection_is_the_windows() {
    let mut rig = Rig::open("course");
    rig.press(Key::F12);
    rig.0.event(Event::Text("object sea".into()));
    rig.press(Key::Tab);
    rig.0.event(Event::Text("lift".into()));
    rig.settle();
    assert_eq!(rig.node("Command").value().unwrap(), "object search lift");
    rig.press(Key::Enter);
    rig.press(Key::Escape);
    rig.console("object attr mass = 9");
    assert_eq!(rig.get("actors[2].attr_mass"), 9);
}

#[test]
fn every_pane_follows_what_the_console_opens() {
    let mut rig = Rig::open("fairlight");
    rig.show("Actors");
    rig.console("open fairlight/fall");
    assert!(rig.has("A drop of 60 units") && rig.has("116, 138, 110"));
}

#[test]
fn fairlight_lists_each_try_and_every_record() {
    let mut rig = at_the_stool();
    rig.show("Tries");
    assert!(rig.has("TRY 2") && rig.has("pushes stool [13]"));
    rig.show("Records");
    assert!(rig.0.query_by_label("$C0").is_some());
    rig.click("11 table");
    assert!(rig.has("actors[11].top"));
}

#[test]
fn a_narrow_actor_table_keeps_its_last_columns_for_the_tooltip() {
    let mut rig = Rig::open("course");
    rig.0.set_size([1280.0, 720.0].into());
    rig.settle();
    rig.show("Actors");
    for line in [
        "step",
        "hold forward walk",
        "step 4",
        "marker slide",
        "step 20",
    ] {
        rig.console(line);
        assert!(
            rig.has("Sort by group") && !rig.has("Sort by skipped"),
            "{line}"
        );
    }
    rig.enter("Filter actors", "Grem");
    rig.0.hover_at(rig.node("Gremlin").rect().center());
    rig.wait_for("skipped because: ");
}

#[test]
fn pasted_lines_run_one_by_one_as_far_as_the_first_error() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::F12);
    let text = "# A set-up\r\nhold z_plus\r\nstep 3\r\nnonsense\r\nstep 9\r\n";
    rig.0.event(eframe::egui::Event::Paste(text.into()));
    rig.wait_for("was not run");
    assert_eq!((rig.frame(), rig.get("player.z")), (1 + 3, 116));
}

#[test]
fn a_name_typed_after_asking_to_export_or_compare_is_not_taken_for_keys() {
    for key in [Key::E, Key::K] {
        let mut rig = Rig::quiet_room();
        let frame = rig.frame();
        rig.chord(eframe::egui::Modifiers::COMMAND, key);
        rig.press(Key::Period);
        assert_eq!(rig.frame(), frame);
    }
}

#[test]
fn the_rest_of_a_paste_is_dropped_when_its_replay_is_stopped() {
    let mut rig = Rig::quiet_room();
    rig.press(Key::F12);
    rig.0.event(eframe::egui::Event::Paste(
        "step 5000000\nset life 7".into(),
    ));
    rig.0.run_steps(5);
    rig.node("Stop here").click();
    rig.0.run_steps(3);
    assert!(rig.has("was not run") && rig.get("life") == 99);
}
