//! What `ask` says, and whether its remedies work.

mod adjusting;
mod causes;
mod planted;

use serde_json::Value as Json;

use crate::rig::Rig;

#[track_caller]
pub fn ask(rig: &mut Rig, question: &str) -> Json {
    rig.ask(&format!("ask {question} --json")).parse().unwrap()
}

#[track_caller]
fn assert_says(answer: &Json, cause: &str, object: &str, words: &[&str]) {
    assert!(
        answer["cause"] == cause && answer["object"] == object,
        "{answer:#}"
    );
    let text = answer["text"].as_str().unwrap();
    assert!(
        words.iter().all(|it| text.contains(it)),
        "{words:?} in {answer:#}"
    );
}

/// Runs the commands of a remedy, which must claim to be proven.
#[track_caller]
fn apply(rig: &mut Rig, remedy: &Json) {
    assert_eq!(remedy["proven"], true, "{remedy:#}");
    for line in remedy["commands"].as_array().unwrap() {
        rig.ask(line.as_str().unwrap());
    }
}
