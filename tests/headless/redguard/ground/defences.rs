//! The look key with the sword out.

use super::{ARMED, Rig, after, group, near_miss, pinned};

/// An armed player, and an attacker at this X and Z whose first swing stands at `cursor`.
///
/// That swing can be parried from cursor 3 and lands at 4; slot 2 counters it, from 0 to 5.
fn under_attack((x, z): (i32, i32), cursor: i32) -> Rig {
    let world = format!(r#"actors: [(like: "Cyrus", hook: "", at: ({x}, -64, {z}))],"#);
    let mut rig = pinned("", &world);
    rig.run(ARMED).run("force attack_1 2");
    for (field, value) in [
        ("presence.excluded", 1),
        ("animation.cursor", cursor),
        ("combat.target", 0),
        ("combat.is_attacker", 1),
        ("combat.attack", 0),
        ("combat.phase", 1),
        ("combat.flags", 1),
    ] {
        rig.run(&format!("set actors[2].{field} {value}"));
    }
    rig
}

fn defence(rig: &mut Rig) -> i64 {
    rig.run("hold look; step").get("player.combat.defense")
}

#[test]
fn look_and_action_sheathe_once_held_for_longer_than_the_delay() {
    let mut rig = after(ARMED);
    rig.run("hold look action; step 6; release action; step; hold action");
    assert_eq!(rig.follow("player.living_state", 7), [0, 0, 0, 0, 0, 0, 21]);
}

#[test]
fn a_manual_defence_starts_only_after_the_interval() {
    let mut rig = after(ARMED);
    rig.run("set settings.auto_defend 0; set controller.defend_time 0; set player.combat.flags 5; hold look");
    assert_eq!(rig.follow("player.combat.action", 3), [-1, -1, 9]);
    let fields = [
        ("defense", 0),
        ("phase", 2),
        ("flags", 6),
        ("aggression", 40),
    ];
    rig.has("player.combat", &fields)
        .has("controller", &[("defend_time", 0)]);
    assert_eq!(group(&mut rig), 98);
    rig.run("release; step 8")
        .has("player.combat", &[("action", -1), ("phase", 0)]);
}

#[test]
fn the_interval_runs_in_every_update_whatever_he_holds_or_does() {
    for lines in ["release", "hold jump", "set outside.lockout 1", ARMED] {
        let mut rig = after(lines);
        rig.run("set controller.defend_time 0; timing fixed 512 2; step 3");
        assert_eq!(rig.get("controller.defend_time"), 6, "{lines}");
    }
    let mut rig = after("set settings.auto_defend 0; step 2; set player.attr_holding_weapon 1");
    assert_eq!(defence(&mut rig), 0);
}

#[test]
fn no_defence_starts_during_an_attack_or_with_the_jump_key() {
    for lines in ["hold action; step; release", "hold jump"] {
        let mut rig = after(ARMED);
        assert_eq!(
            defence(rig.run("set settings.auto_defend 0").run(lines)),
            -1,
            "{lines}"
        );
    }
}

#[test]
fn a_manual_defence_counters_the_first_attacker_strictly_within_256_of_ahead() {
    for (place, slot) in [((99, 100), 2), ((-99, 100), 2), ((100, 100), 0)] {
        let mut rig = under_attack(place, 7);
        assert_eq!(
            defence(rig.run("set settings.auto_defend 0")),
            slot,
            "{place:?}"
        );
    }
}

#[test]
fn an_automatic_defence_needs_the_blow_to_land_inside_its_window() {
    for (cursor, slot) in [(-1, -1), (0, 2), (3, 2), (4, -1)] {
        assert_eq!(
            defence(&mut under_attack((0, 100), cursor)),
            slot,
            "{cursor}"
        );
    }
}

#[test]
fn an_automatic_defence_needs_a_living_attacker_in_mid_attack_on_the_player() {
    for field in [
        "combat.flags 0",
        "combat.phase 0",
        "combat.is_attacker 0",
        "combat.target 1",
        "lifecycle 8",
    ] {
        let mut rig = under_attack((0, 100), 1);
        assert_eq!(
            defence(rig.run(&format!("set actors[2].{field}"))),
            -1,
            "{field}"
        );
    }
}

#[test]
fn the_automatic_defence_tells_how_narrowly_it_missed() {
    for (place, cursor, expected) in [
        (
            (0, 100),
            4,
            "too late to parry: frames until the blow lands is 0, must be above 0 to get the parry up in time",
        ),
        (
            (0, 100),
            -1,
            "too early to parry: frames until the blow lands is 5, must be below 5 to make the parry last until then",
        ),
        (
            (100, 100),
            1,
            "not in front: angle from straight ahead is 45° (256), must be below 45° (256) to face the attacker",
        ),
    ] {
        let mut rig = under_attack(place, cursor);
        assert_eq!(
            near_miss(rig.run("hold look; step"), "automatic defence"),
            expected
        );
    }
}
