//! The figures in answers, which follow from the levels here and from the player's build: he is 130
//! units tall with the 2 that he floats, 48 wide, and stands on normals of -161 in 256.

use super::{apply, ask, assert_says};
use crate::redguard::yard::{METRE, Yard};
use crate::rig::Rig;

const WIDE: [f64; 2] = [-3.0, 3.0];

fn yard() -> Yard {
    let mut yard = Yard::default();
    yard.floor("Floor", 0.0, [-4.0, 20.0]);
    yard
}

#[test]
fn a_lintel_is_too_low_by_just_what_mends_it() {
    let mut played = yard()
        .block("Old Lintel", WIDE, [1.5, 3.0], [3.0, 5.0])
        .play("hold forward; step 30");
    let answer = ask(&mut played.rig, "stop");
    // 130 - 106.67 units, and the whole unit after that.
    assert_says(
        &answer,
        "lintel",
        "Old Lintel",
        &["0.34 m too low", "1.50 m", "1.83 m tall"],
    );
    assert_eq!(
        (&answer["stage"], &answer["rule"]),
        (&"walls".into(), &"body.spheres".into())
    );
    assert_eq!(
        answer["remedy"]["commands"][0],
        "level move \"Old Lintel\" 0 0.34 0"
    );
    // A run can skip the place where he would touch, but a walk cannot.
    for (raised, passes) in [(23, false), (24, true)] {
        played.rig.run(&format!(
            "level move \"Old Lintel\" 0 -{raised} 0 units; paint 0..59 forward walk; seek end"
        ));
        assert_eq!(played.progress().0 > 3.0, passes);
        played.rig.run("undo; undo");
    }
    apply(&mut played.rig, &answer["remedy"]);
    assert!(played.progress().0 > 5.0);
}

#[test]
fn a_caption_tells_of_its_own_update_only() {
    let mut played = yard()
        .block("Lintel", WIDE, [1.5, 3.0], [3.0, 5.0])
        .play("hold forward; step 30");
    assert!(
        played
            .rig
            .ask("caption")
            .contains("Lintel is 0.34 m too low")
    );
    played.rig.run("release; step 30");
    assert!(played.rig.ask("caption player").starts_with("nothing"));
    assert!(played.rig.ask("ask").contains("Lintel"));
    assert!(
        played
            .rig
            .run("seek 0")
            .ask("caption")
            .starts_with("nothing")
    );
    assert!(played.rig.refusal("caption nobody").contains("nobody"));
}

#[test]
fn a_slope_is_given_in_degrees() {
    let mut yard = yard();
    yard.object("Ramp")
        .strip(WIDE, [0.0, 3.0], [3f64.sqrt() * 2.0, 5.0], [1.0, 0.0]);
    for keys in ["forward", "forward walk"] {
        let mut played = yard.play(&format!("hold {keys}; step 40"));
        assert_says(
            &ask(&mut played.rig, "stop"),
            "slope",
            "Ramp",
            &["60°", "up to 51°"],
        );
    }
}

#[test]
fn a_ceiling_does_not_stop_him() {
    let mut played = yard()
        .block("Roof", WIDE, [2.0, 2.3], [-3.0, 9.0])
        .play("hold jump; step; release; step 12");
    // His head rises from 130 by 80.
    let depth = format!("{:.2} m into Roof", 210.0 / METRE - 2.0);
    for question in ["push", ""] {
        let answer = ask(&mut played.rig, question);
        assert_says(
            &answer,
            "ceiling",
            "Roof",
            &["Ceilings do not stop him", &depth],
        );
        assert!(answer["remedy"].is_null());
    }
}

#[test]
fn a_lift_carries_him_through_a_ceiling() {
    let mut rig = Rig::from_text(
        r#"(format: "scene", version: 1, engine: "redguard", worlds: [(
        statics: [(name: "deck", at: (0, -200, 0), model: [Block(size: (400, 20, 400))])],
        actors: [(name: "hoist", attributes: {"player_align": 1}, model: [Block(size: (160, 10, 160))],
            script: "MoveByAxis(1, -76800, 40)\nWait(900)")],
        markers: [(name: "start", at: (0, -74, 0))])])"#,
    );
    assert_says(
        &ask(rig.run("step 50"), "push"),
        "ceiling",
        "deck",
        &["came out on top"],
    );
}

#[test]
fn sinking_through_a_top_is_traced_to_the_feet() {
    let mut rig = Rig::open("course");
    rig.run("marker high-ledge; hold backward; step 2; release; step 12; hold forward jump; step 2; release jump; step 30");
    let clipped = crate::conditions::first_stop(&mut rig, "event obstacle.clips-feet").unwrap();
    for question in ["fall", "", "push", "grab"] {
        let answer = ask(&mut rig, question);
        assert_says(
            &answer,
            "sank-through-top",
            "high ledge",
            &[&format!("at frame {clipped}"), "real clip"],
        );
        assert_eq!(
            (&answer["frame"], &answer["remedy"]["proven"]),
            (&clipped.into(), &true.into())
        );
    }
}

#[test]
fn a_climb_through_a_pipe_is_the_answer_and_no_sound_face_is_blamed() {
    for (height, along) in [([1.35, 1.45], [1.55, 1.95]), ([2.0, 2.3], [1.5, 1.9])] {
        let mut yard = yard();
        yard.block("Ledge", WIDE, [0.0, 2.0], [2.0, 5.0])
            .block("Pipe", WIDE, height, along);
        let mut played =
            yard.play("hold forward; step 20; release; hold jump; step 2; release; step 30");
        assert_says(
            &ask(&mut played.rig, ""),
            "climb",
            "Pipe",
            &["through Pipe"],
        );
        assert_ne!(ask(&mut played.rig, "fall")["cause"], "back-face");
    }
}

#[test]
fn a_short_jump_is_measured_to_the_far_side() {
    let mut rig = Rig::open("course/gaps");
    rig.run("seek 34");
    let takeoff = rig.get("player.position.z") as f64 / 256.0 - 16384.0;
    // The far platform begins at 2920, and a running jump carries 384.
    let short = format!(
        "{:.0} units short of far platform",
        2920.0 - takeoff - 384.0
    );
    for question in ["grab", "fall", ""] {
        assert_says(
            &ask(rig.run("seek end"), question),
            "gap",
            "far platform",
            &[&short],
        );
    }
}

#[test]
fn a_ledge_that_is_too_high_gets_a_remedy_of_each_kind_that_works() {
    let mut rig = Rig::open("course");
    rig.run("marker too-tall; hold forward; step 8; release; step 6; hold jump; step 2; release; step 16");
    let answer = ask(&mut rig, "grab");
    // The top is at 256. His hand gets to 64 + 80 + 80, and must come within 24.
    assert!(
        answer["text"]
            .as_str()
            .unwrap()
            .contains("is 8 units too high"),
        "{answer:#}"
    );
    assert!(
        answer["remedy"]["text"]
            .as_str()
            .unwrap()
            .contains("down by 8 units"),
        "{answer:#}"
    );
    let raise = &answer["other_remedies"][0];
    assert!(
        raise["text"]
            .as_str()
            .unwrap()
            .contains("attr_jump_height from 80 to"),
        "{answer:#}"
    );
    apply(&mut rig, raise);
    assert_ne!(rig.get("player.living_state"), 0);
}

#[test]
fn where_nothing_works_that_is_said_and_not_called_proven() {
    // One object, all round him.
    let mut yard = Yard::default();
    yard.floor("Cell", 0.0, [-4.0, 3.0])
        .strip([-14.0, 14.0], [0.0, 3.0], [9.0, 3.0], [0.0, -1.0]);
    let answer = ask(&mut yard.play("hold forward; step 30").rig, "");
    assert_says(&answer, "wall", "Cell", &["9.00 m", "0° from head-on"]);
    let remedy = &answer["remedy"];
    assert!(remedy["proven"] == false && remedy["commands"].as_array().unwrap().is_empty());
    assert!(
        remedy["text"]
            .as_str()
            .unwrap()
            .starts_with("No nearby change")
    );
}

#[test]
fn nothing_is_said_to_have_happened_only_if_it_has_not_however_long_ago() {
    let mut played = yard()
        .block("Wall", WIDE, [0.0, 9.0], [3.0, 4.0])
        .play("hold forward; step 5");
    for question in ["", "stop", "push", "fall", "way", "grab"] {
        let answer = ask(&mut played.rig, question);
        assert!(
            answer["frame"].is_null() && answer["remedy"].is_null(),
            "{answer:#}"
        );
    }
    played.rig.run("step 20; release; step 3000");
    assert_says(&ask(&mut played.rig, "stop"), "wall", "Wall", &[]);
    assert!(
        played
            .rig
            .refusal("ask sop")
            .contains("did you mean `stop`")
    );
}

#[test]
fn an_inquiry_can_be_cancelled() {
    let mut rig = Rig::open("course/wall");
    let inquiry = rig.0.timeline().inquiry(None, usize::MAX).unwrap();
    assert!(
        inquiry
            .run(&stridescope::timeline::Progress::for_steps(3))
            .is_err()
    );
}

#[test]
fn a_jump_that_takes_his_head_through_a_lintel_is_no_remedy_and_no_missed_ledge() {
    let mut played = yard()
        .block("Lintel", [-14.0, 14.0], [1.7, 4.0], [3.0, 3.4])
        .play("hold forward; step 30");
    let answer = ask(&mut played.rig, "stop");
    assert_says(&answer, "lintel", "Lintel", &[]);
    assert!(!answer.to_string().contains("Hold jump"), "{answer:#}");
    played.rig.run("paint 7..8 none forward jump; seek end");
    assert!(played.progress().0 > 4.0);
    assert_says(
        &ask(&mut played.rig, ""),
        "leap",
        "Lintel",
        &["His head gets into Lintel"],
    );
}

#[test]
fn a_walk_that_touches_only_a_top_or_an_underside_is_told_of_the_whole_block() {
    for (heights, cause) in [([0.0, 1.0], "step"), ([1.7, 4.0], "lintel")] {
        let mut played = yard()
            .block("Block", WIDE, heights, [3.0, 5.0])
            .play("hold forward walk; step 90");
        let answer = ask(&mut played.rig, "stop");
        assert_says(&answer, cause, "Block", &[]);
        apply(&mut played.rig, &answer["remedy"]);
    }
}

#[test]
fn a_gap_is_as_wide_wherever_he_leaves_its_edge() {
    for near in [3.0, 3.03, 3.06, 3.09, 3.12] {
        let mut played = Yard::default()
            .block("Near", WIDE, [-9.0, 0.0], [-4.0, near])
            .block("Far", WIDE, [-9.0, 0.0], [near + 5.0, 20.0])
            .play("timing fps 30; step 60; hold forward; step 75");
        assert_says(
            &ask(&mut played.rig, "fall"),
            "gap",
            "Far",
            &["5.00 m wide"],
        );
    }
}

#[test]
fn nothing_is_tried_to_get_past_a_wall_behind_him() {
    let brushes = [2.9, 3.0, 3.1, 3.2, 3.3].into_iter().filter(|edge| {
        let mut played = Yard::default()
            .block("Near", WIDE, [-9.0, 0.0], [-4.0, *edge])
            .play("hold forward; step 30");
        let answer = ask(&mut played.rig, "push");
        assert!(answer["remedy"].is_null(), "{answer:#}");
        answer["cause"] == "nudge"
    });
    assert!(brushes.count() > 0);
}

fn jump_after(updates: usize) -> String {
    format!("hold forward; step {updates}; hold jump; step 2; release jump; step 30")
}

#[test]
fn a_ledge_that_he_catches_is_no_failure_and_has_its_height_from_the_floor() {
    let mut caught = 0;
    for updates in 8..18 {
        let mut played = yard()
            .block("Ledge", WIDE, [0.0, 3.0], [6.0, 19.0])
            .play(&jump_after(updates));
        let answer = ask(&mut played.rig, "stop");
        let text = answer["text"].as_str().unwrap();
        caught += usize::from(answer["cause"] == "caught");
        assert!(
            !text.contains("above the floor") || text.contains("3.00 m above"),
            "{text}"
        );
    }
    assert!(caught > 0);
}

#[test]
fn a_hurdle_that_he_has_cleared_is_not_blamed() {
    let mut cleared = 0;
    for updates in 5..14 {
        let mut played = yard()
            .block("Rail", WIDE, [0.0, 0.9], [5.0, 5.3])
            .play(&jump_after(updates));
        if played.progress().0 > 7.0 {
            cleared += 1;
            let answer = ask(&mut played.rig, "");
            assert!(
                !answer.to_string().contains("No nearby change"),
                "{updates}: {answer:#}"
            );
        }
    }
    assert!(cleared > 2);
}

#[test]
fn a_jump_that_falls_far_short_still_names_the_far_side() {
    let mut played = Yard::default()
        .block("Near", WIDE, [-1.0, 0.0], [-4.0, 4.0])
        .block("Far", WIDE, [-1.0, 0.0], [13.0, 20.0])
        .play(&jump_after(8));
    assert_says(
        &ask(&mut played.rig, "grab"),
        "gap",
        "Far",
        &["9.00 m wide"],
    );
}

#[test]
fn a_higher_far_side_is_missed_by_what_would_let_him_catch_it() {
    for top in [1.0, 1.5, 2.0] {
        let mut played = Yard::default()
            .block("Near", WIDE, [-1.0, 0.0], [-4.0, 3.0])
            .block("Far", WIDE, [-1.0, top], [9.5, 11.0])
            .play("hold forward; step 8; hold jump; step 2; release jump; step 8; release; step 8");
        let answer = ask(&mut played.rig, "");
        assert_says(
            &answer,
            "gap",
            "Far",
            &["short of catching Far", "6.50 m wide"],
        );
        let short: f64 = answer["text"]
            .as_str()
            .unwrap()
            .split(' ')
            .nth(2)
            .unwrap()
            .parse()
            .unwrap();
        for (nearer, catches) in [(short - 0.1, false), (short + 0.1, true)] {
            played.rig.run(&format!("level move Far 0 0 {nearer}"));
            assert_eq!(
                ask(&mut played.rig, "grab")["cause"] == "caught",
                catches,
                "{top}: {nearer}"
            );
            played.rig.run("undo");
        }
    }
}

#[test]
fn an_overshoot_is_called_so_and_every_earlier_jump_that_lands_is_in_the_window() {
    let play = |jump: usize| {
        Yard::default()
            .block("Near", WIDE, [-1.0, 0.0], [-4.0, 3.0])
            .block("Mid", WIDE, [-1.0, 0.0], [5.5, 8.0])
            .play(&format!("hold forward; step {jump}; hold jump; step 2; release jump; step {}; release; step 8", 18 - jump))
    };
    let stands_on_mid = |jump: &usize| {
        let mut played = play(*jump);
        (*jump + 3..=28).any(|frame| {
            let is_safe = played
                .rig
                .run(&format!("seek {frame}"))
                .0
                .state()
                .on_safe_ground();
            let (progress, height) = played.progress();
            is_safe && (5.2..8.3).contains(&progress) && height > -0.5
        })
    };
    let (earliest, latest) = (
        (0..10).find(stands_on_mid).unwrap(),
        (0..10).rfind(stands_on_mid).unwrap(),
    );
    let answer = ask(&mut play(10).rig, "");
    assert_says(&answer, "overshoot", "Mid", &["2.5"]);
    let window = format!(
        "from {} frames earlier to {} frame",
        10 - earliest,
        10 - latest
    );
    assert!(
        answer.to_string().contains(&window),
        "{window} in {answer:#}"
    );
}

#[test]
fn a_remedy_says_if_the_rest_of_the_take_kills_him() {
    for (far_edge, abyss, doom) in [
        (9.0, 60.0, "Killed by a fall."),
        (9.0, 5.0, "out of the world."),
        (40.0, 60.0, "works."),
    ] {
        let mut played = Yard::default()
            .block("Near", WIDE, [-1.0, 0.0], [-4.0, 3.0])
            .block("Far", WIDE, [-1.0, 0.0], [5.0, far_edge])
            .floor("Abyss", -12.0, [3.0, abyss])
            .play("hold forward; step 40");
        let answer = ask(&mut played.rig, "fall");
        let jump = answer["other_remedies"][0]["text"].as_str().unwrap();
        assert!(
            jump.starts_with("Hold jump") && jump.ends_with(doom),
            "{answer:#}"
        );
    }
}

#[test]
fn a_fatal_fall_is_not_hidden_by_a_ledge_that_he_could_never_reach() {
    let mut played = Yard::default()
        .block("Near", WIDE, [-1.0, 0.0], [-4.0, 3.0])
        .block("Cliff", WIDE, [-12.0, 9.0], [6.0, 9.0])
        .floor("Ground", -12.0, [-4.0, 6.0])
        .play("hold forward; step 8; hold jump; step 2; release; until goal death");
    for question in ["", "fall"] {
        assert_says(
            &ask(&mut played.rig, question),
            "drop",
            "Near",
            &["12.00 m onto Ground", "kills"],
        );
    }
    assert!(played.rig.ask("caption").contains("12.00 m onto Ground"));
}
