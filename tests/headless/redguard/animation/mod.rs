//! Animation, the actor lists, riding, the sword's way out and back, and scripts.

mod bytecode;
mod defaults;
mod families;
mod lists;
mod movers;
mod natives;
mod playback;
mod requests;
mod riding;
mod steppers;
mod sword;
mod tasks;
mod texts;
mod torches;
mod update_order;

use stridescope::engine::EventKind;

use super::field;
use crate::rig::Rig;

/// The first placed actor, its playback record and its first variable.
const IT: &str = "actors[2]";
const PLAYBACK: &str = "actors[2].animation";
const N: &str = "actors[2].script.locals[0]";

/// The one frame of [`figure`]'s default group.
const REST: i64 = 31;
const MODELS: &str = r#"models: {"dot": [Block(size: (2, 2, 2))]},"#;
/// Commands that show one frame for ever, and commands that do so until another group waits.
const ENDLESS: &str = "again: show 0; repeat again";
const YIELDING: &str = "again: show 0; exit out; repeat again; out: end";

/// An actor with 32 frames, these groups and a default group. `more` is further fields.
fn figure(groups: &str, more: &str) -> String {
    let frames = r#""dot","#.repeat(32);
    format!(
        r##"(name: "it", at: (600, -64, 0), frames: [{frames}],
            animation: r#"group idle; again: show {REST}; repeat again; {groups}"#, {more}),"##
    )
}

/// A level field with these actors, at one tick an update.
fn cast(actors: &str) -> Rig {
    staged("", actors, "")
}

/// As [`cast`], with further fields of the scene and of its world.
fn staged(scene: &str, actors: &str, world: &str) -> Rig {
    let mut rig = field(
        &format!("{MODELS} {scene}"),
        &format!("actors: [{actors}], {world}"),
    );
    rig.run("timing fixed 256 1");
    rig
}

fn script(text: &str) -> String {
    format!(r##"script: r#"local n; {text}"#,"##)
}

/// An actor with no model, 600 units right of the player, whose script has the variable `n`.
fn prop(text: &str, more: &str) -> String {
    format!("(at: (600, 0, 0), {} {more}),", script(text))
}

fn scripted(text: &str) -> Rig {
    cast(&prop(text, r#"name: "it""#))
}

/// The events of one kind in the update into this frame.
fn events(rig: &mut Rig, kind: EventKind) -> Vec<String> {
    let explanation = rig.0.explanation();
    let events = explanation
        .report
        .events()
        .filter(|event| event.kind == kind);
    events.map(|event| event.text.clone()).collect()
}

#[track_caller]
fn assert_says(rig: &mut Rig, kind: EventKind, part: &str) {
    let events = events(rig, kind);
    assert!(
        events.iter().any(|text| text.contains(part)),
        "no `{part}` in {events:?}"
    );
}

/// Stores `FIELD VALUE` pairs, separated by commas, in the first placed actor. A field that starts
/// with `/` is one of the root.
fn set<'r>(rig: &'r mut Rig, fields: &str) -> &'r mut Rig {
    for field in fields.split(", ").filter(|field| !field.is_empty()) {
        match field.strip_prefix('/') {
            Some(field) => rig.run(&format!("set {field}")),
            None => rig.run(&format!("set {IT}.{field}")),
        };
    }
    rig
}
