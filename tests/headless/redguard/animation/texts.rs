//! The two text forms: the manual's example, how they are refused, and that no text does harm.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use stridescope::engine::SourceFile;
use stridescope::timeline::{self, Session};

use super::super::field_text;
use super::{MODELS, PLAYBACK, cast, figure, prop, script};
use crate::properties::for_any;
use crate::rig::Rig;

const MANUAL: &str = include_str!("../../../../docs/redguard-scripts.md");

fn load(actors: &str) -> Result<Rig, String> {
    let text = field_text(
        &format!(r#"{MODELS} flags: [(name: "f")],"#),
        &format!("actors: [{actors}],"),
    );
    let document = timeline::open_source(&SourceFile::new("test", &text));
    document
        .map(|document| Rig(Session::new(document)))
        .map_err(|error| error.to_string())
}

#[test]
fn the_manual_s_example_does_what_it_says() {
    let scene = MANUAL
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("ron");
    let mut rig = Rig::from_text(scene);
    let groups = rig
        .run("timing fixed 256 1")
        .follow("actors[2].animation.group", 30);
    assert_eq!(
        groups.iter().filter(|&&group| group == 9).count(),
        3 * 2 * 2
    );
    rig.has(
        "",
        &[("actors[3].position.y", -25600), ("flags[0].value", 1)],
    );
    rig.has(
        "player",
        &[("position.y", -(100 + 16 + 64) * 256), ("support_owner", 3)],
    );
}

#[test]
fn frames_count_through_the_models_in_order() {
    let actor =
        r#"(frames: ["dot", "other"], animation: "group idle; show other 0; show 0; end"),"#;
    let models = r#"models: {"dot": [Block(size: (2, 2, 2))], "other": [Use("dot")]},"#;
    let mut rig = super::field(models, &format!("actors: [{actor}],"));
    rig.has(PLAYBACK, &[("frame", 1)])
        .run("step")
        .has(PLAYBACK, &[("frame", 0)]);
    cast(&figure(
        "GROUP Misc0 TYPE 1 # a comment\r\n Again: SHOW 0x1F; Repeat AGAIN",
        "",
    ))
    .run("force 9 2; step")
    .has(PLAYBACK, &[("group", 9), ("frame", 31)]);
}

#[track_caller]
fn assert_refused(actor: &str, cause: &str) {
    let error = load(actor).err().unwrap_or_default();
    assert!(error.contains(cause), "`{error}` for {actor}");
}

#[test]
fn faulty_animation_text_is_refused_with_its_cause() {
    for (text, cause) in [
        ("show 32", "32 is out of range (0 to 31)"),
        (
            "shwo 1",
            "unknown animation command `shwo`; did you mean `show`?",
        ),
        (
            "exit agian",
            "there is no label `agian`; did you mean `again`?",
        ),
        ("AGAIN: end", "there is already a label `AGAIN`"),
        ("7: end", "expected a name, found `7`"),
        ("group 178", "there is no group `178`"),
        ("group 1 type 3", "3 is out of range (0 to 2)"),
        ("end end", "unexpected `end`"),
        (&"show 0..31;".repeat(128), "at most 4096 commands"),
    ] {
        assert_refused(&figure(text, ""), cause);
    }
    assert_refused(
        r#"(animation: "group 0; show 0")"#,
        "this actor has no `frames` to show",
    );
}

#[test]
fn faulty_script_text_is_refused_with_its_cause() {
    for (text, cause) in [
        (
            "Wiat(1)",
            "there is no function `Wiat`; did you mean `Wait`?",
        ),
        ("Wait()", "Wait takes 1 parameter, not 0"),
        (
            "Wait(n + 1)",
            "a parameter is one number, variable or property",
        ),
        ("Wait(Rnd(3))", "a parameter cannot be a call"),
        (
            "n = Me.pos.x",
            "there is no property `pos.x`; did you mean `pos.vx`?",
        ),
        ("m = 1", "`m` is no variable, flag or constant"),
        ("n = 0x100000000", "is out of range"),
        ("local N", "there is already a variable `N`"),
        ("local stop", "`stop` is a keyword"),
        ("local 5", "expected a name, found `5`"),
        ("goto there", "there is no label `there`"),
        ("if n {", "this block is never closed"),
        ("}", "this `}` closes nothing"),
        ("while n { } else { }", "this `else` follows no `if`"),
    ] {
        assert_refused(&prop(text, ""), cause);
    }
    assert_refused(r#"(hook: "Jump(); HideMe()")"#, "a hook is one call");
}

#[test]
fn a_fault_is_placed_in_the_scene_file() {
    // The list of actors starts on the file's fifth line.
    assert_refused(&prop("n = 1\n  n = $", ""), "test:6:7: unexpected `$`");
}

/// Each native that the manual lists, with its number of parameters.
fn natives() -> Vec<(&'static str, usize)> {
    let cells = MANUAL
        .split("## Natives")
        .nth(1)
        .unwrap()
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('|').next());
    let calls = cells
        .flat_map(|cell| cell.split('`').step_by(2))
        .filter_map(|call| call.split_once('('));
    calls
        .map(|(name, rest)| (name, rest.split(',').filter(|part| *part != ")").count()))
        .collect()
}

#[test]
fn the_manual_gives_each_native_its_parameters() {
    let calls = natives()
        .into_iter()
        .map(|(name, count)| format!("{name}({});", vec!["1"; count].join(", ")));
    load(&prop(&calls.collect::<String>(), "")).unwrap();
}

/// Words of one of the forms in any order, with the odd stray character.
fn jumble(words: &'static str) -> impl Strategy<Value = String> {
    let word = select(words.split(' ').map(String::from).collect::<Vec<_>>());
    let stray = any::<char>().prop_map(String::from);
    vec(
        prop_oneof![30 => word, 6 => Just("\n".to_owned()), 1 => stray],
        0..14,
    )
    .prop_map(|words| words.join(" "))
}

fn play(actors: &str) {
    if let Ok(mut rig) = load(actors) {
        rig.run("hold forward; step 4; probes");
    }
}

#[test]
fn any_text_loads_and_runs_or_is_refused() {
    let animation = jumble(
        "group idle 7 type speed show hold each end repeat exit loop on falling forward switch delay \
         count transition shift_axis a a: dot 0 1 31 -1 .. 99999999999999999999 ;",
    );
    let text = jumble(
        "if while else { } n f = == ++ -- + / and goto gosub return end yield main: a: a stop task \
         local on_return_state Wait ( ) , Me Player \"it\" . pos vx & 0 -1 0x 1e9 ;",
    );
    for_any(96, (animation, text), |(animation, text)| {
        play(&figure(&animation, ""));
        play(&prop(&text, ""));
        play(&format!(r##"(hook: r#"{text}"#),"##));
    });
}

#[test]
fn any_calls_of_the_natives_on_full_actors_are_survived() {
    let number = prop_oneof![3 => -2..9, 1 => select(vec![i32::MIN, i32::MAX, 127, 255, 2048]), 1 => any::<i32>()];
    let how = select(vec![
        "",
        "multitask ",
        "call ",
        "Player.",
        "multitask \"other\".",
    ]);
    let call =
        (how, select(natives()), vec(number, 4)).prop_map(|(how, (name, count), numbers)| {
            let parameters: Vec<_> = numbers[..count].iter().map(i32::to_string).collect();
            format!("{how}{name}({});", parameters.join(", "))
        });
    for_any(48, vec(vec(call, 1..8), 2), |scripts| {
        let person = format!(
            r#"(like: "Cyrus", hook: "", at: (90, -64, 0), attributes: {{"group": 1}}, {}),"#,
            script(&scripts[0].concat())
        );
        let other = prop(
            &scripts[1].concat(),
            r#"name: "other", model: [Use("dot")], attributes: {"master": 1}"#,
        );
        load(&(person + &other))
            .unwrap()
            .run("hold forward; step 12; probes");
    });
}
