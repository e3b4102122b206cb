//! Lighting a torch, burning it down and putting it out.

use super::{ENDLESS, IT, PLAYBACK, YIELDING, cast, figure, prop, script, set};
use crate::rig::Rig;

const TIMER: &str = "actors[2].torch_timer";
const LIGHTING: i64 = 33;
const DOUSING: i64 = 34;

/// An actor with a torch in its hand, which lights at frame 3 and goes out at frame 2. It makes
/// `call` in each update that starts with `attr_user` set.
fn bearer(call: &str) -> Rig {
    let groups =
        format!("group 5 8; {ENDLESS}; group 149 150; show 0..5; end; group 91; {YIELDING}");
    let more = r#"attributes: {"light_frame": 3, "unlight_frame": 2},"#;
    let script = script(&format!(
        "if GetMyAttr(30) == 1 {{ SetMyAttr(30, 0); {call} }}"
    ));
    let mut rig = cast(&figure(&groups, &format!("{more} {script}")));
    set(&mut rig, "hand_item 45");
    rig
}

/// The living state after the actor has made its call.
fn call(rig: &mut Rig) -> i64 {
    set(rig, "attr_user 1")
        .run("step")
        .get("actors[2].living_state")
}

#[test]
fn a_torch_loses_the_ticks_of_every_eighth_pass() {
    let mut rig = bearer("");
    set(&mut rig, "torch_timer 9");
    assert_eq!(rig.follow(TIMER, 9), [9, 9, 9, 9, 9, 9, 9, 8, 8]);
    assert_eq!(rig.run("timing fixed 768 3; step 7").get(TIMER), 5);
    assert_eq!(rig.run("timing fixed 256 0; step 8").get(TIMER), 5);
    rig.run("timing fixed 256 6; step 8")
        .has(IT, &[("torch_timer", 0), ("living_state", DOUSING)]);
    rig.run("timing fixed 256 1; step 4")
        .has(IT, &[("hand_item", 0), ("living_state", 0)]);
}

#[test]
fn the_player_s_torch_and_a_prop_s_burn_down_too() {
    let mut rig = cast("(at: (600, 0, 0)),");
    set(
        &mut rig,
        "torch_timer 2, /player.torch_timer 2, /player.hand_item 45",
    )
    .run("step 24");
    rig.has(IT, &[("torch_timer", 0), ("living_state", 0)]).has(
        "player",
        &[("torch_timer", 0), ("hand_item", 0), ("living_state", 0)],
    );
}

#[test]
fn deep_water_quenches_a_torch_and_shallow_water_has_it_doused() {
    for (surface, timer, state, item) in [
        (1, 9, DOUSING, 45),
        (2, 0, 0, 0),
        (3, 9, DOUSING, 45),
        (4, 0, 0, 0),
        (5, 8, 0, 45),
    ] {
        let mut rig = bearer("");
        set(&mut rig, &format!("torch_timer 9, surface {surface}")).run("step 8");
        let fields = [
            ("torch_timer", timer),
            ("living_state", state),
            ("hand_item", item),
        ];
        rig.has(IT, &fields);
    }
}

#[test]
fn a_weapon_takes_the_place_of_whatever_is_in_the_hand() {
    set(&mut bearer(""), "attr_holding_weapon 1, living_state 33")
        .run("step")
        .has(IT, &[("hand_item", 0), ("living_state", 0)]);
}

#[test]
fn a_torch_lights_at_its_frame_with_90_or_with_what_was_left_of_it() {
    let mut rig = bearer("if Me.torch_timer == 0 { LightTorch() } else { UnlightTorch() }");
    assert_eq!(call(&mut rig), LIGHTING);
    rig.has(PLAYBACK, &[("group", 149), ("real_frame", 0)]);
    assert_eq!(rig.follow(TIMER, 4), [0, 0, 0, 90]);
    rig.has(IT, &[("living_state", 0), ("hand_item", 45)]);

    // The count is not touched by the eighth pass, in which it is being doused.
    set(rig.run("step 9"), "torch_timer 40");
    assert_eq!(call(&mut rig), DOUSING);
    assert_eq!(rig.follow(TIMER, 3), [40, 40, 0]);
    rig.has(IT, &[("living_state", 0), ("hand_item", 0)]);

    set(rig.run("step 10"), "hand_item 45");
    assert_eq!(call(&mut rig), LIGHTING);
    assert_eq!(rig.follow(TIMER, 4), [0, 0, 0, 40]);
}

#[test]
fn lighting_is_refused_far_more_often_than_dousing() {
    for (fields, lights, douses) in [
        ("", true, true),
        ("sliding 1", true, true),
        ("surface 1", false, true),
        ("living_state 15", false, true),
        ("living_state 12", false, true),
        ("torch_timer 9", false, true),
        ("attr_holding_weapon 1", false, true),
        ("falling 1", false, true),
        ("queued 1", false, true),
        ("living_state 30", false, false),
        ("living_state 20", false, false),
        ("living_state 21", false, false),
        ("animation.group 149", false, false),
        ("animation.group 150", false, false),
        ("/outside.items_ready 0", false, false),
        ("/outside.shell_script 1", false, false),
    ] {
        let lit = call(set(&mut bearer("LightTorch()"), fields)) == LIGHTING;
        let doused = call(set(&mut bearer("UnlightTorch()"), fields)) == DOUSING;
        assert_eq!((lit, doused), (lights, douses), "{fields}");
    }
    for text in ["LightTorch()", "UnlightTorch()"] {
        cast(&figure("", &script(text)))
            .run("step")
            .has(IT, &[("living_state", 0), ("script.parked", 0)]);
    }
}

#[test]
fn an_item_is_taken_only_by_a_free_hand_on_firm_ground() {
    for (fields, item) in [
        ("", 45),
        ("surface 1", 45),
        ("surface 2", 0),
        ("living_state 10", 0),
        ("sliding 1", 0),
        ("attr_holding_weapon 1", 0),
        ("/outside.items_ready 0", 0),
        ("/outside.shell_script 1", 0),
    ] {
        let mut rig = cast(&prop("HandItem(45)", ""));
        set(&mut rig, fields).run("step");
        assert_eq!(rig.get("actors[2].hand_item"), item, "{fields}");
    }
}

#[test]
fn goldfinger_refills_only_the_player_s_torch() {
    let mut rig = bearer("");
    set(
        &mut rig,
        "torch_timer 9, /player.torch_timer 1, /cheats.goldfinger 1",
    )
    .run("step 8");
    rig.has("player", &[("torch_timer", 100)])
        .has(IT, &[("torch_timer", 8)]);
}
