//! The commands that have the game explain itself.

use serde_json::json;

use super::pending::Pending;
use super::{Arguments, ConsoleError, Outcome, Reply, Verb, listing};
use crate::system::job::Job;
use crate::timeline::{Answer, Remedy, Session};

/// The version of what `ask --json` prints.
const JSON_VERSION: u32 = 1;

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "ask [QUESTION] [--json]",
        description: "Explains the player's most recent surprise, or answers a question that the game has (`stop`, `push`, `still`, `fall`, `way`; Redguard's `grab` and `pending`; Fairlight's `door` and `carry`), with the smallest changes that get him there on replay.",
        run: ask,
    },
    Verb {
        usage: "caption [ACTOR]",
        description: "Prints what the window writes under this frame: what its update came to for the player or another actor.",
        run: caption,
    },
];

fn caption(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let actor = arguments
        .next_word()
        .map(|it| arguments.actor(it, session.state()))
        .transpose()?;
    arguments.end()?;
    let frame = session.frame();
    let inquiry = session.timeline().inquiry_about(actor, None, frame);
    let inquiry = inquiry.map_err(ConsoleError::Usage)?;
    Ok(Reply::Pending(Pending::Job(Job::spawn(move |_| {
        listing(
            inquiry.caption(),
            "nothing came of this update that needs explaining",
        )
    }))))
}

fn ask(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let (mut as_json, mut question) = (false, None);
    while let Some(word) = arguments.next_word() {
        if word.eq_ignore_ascii_case("--json") {
            as_json = true;
        } else if question.is_none() && !word.starts_with('-') {
            question = Some(word);
        } else {
            return Err(arguments.unexpected(word));
        }
    }
    let frame = session.frame();
    let inquiry = session.timeline().inquiry(question, frame);
    let inquiry = inquiry.map_err(ConsoleError::Usage)?;
    Ok(Reply::Pending(Pending::Job(Job::spawn(move |progress| {
        let answer = inquiry.run(progress).map_err(ConsoleError::unfinished)?;
        Ok(Reply::Answer(match as_json {
            true => to_json(&answer).to_string(),
            false => answer.to_string(),
        }))
    }))))
}

fn to_json(answer: &Answer) -> serde_json::Value {
    let remedy =
        |it: &Remedy| json!({ "text": it.text, "commands": it.commands, "proven": it.is_proven() });
    json!({
        "version": JSON_VERSION,
        "question": answer.question,
        "frame": answer.frame,
        "stage": answer.stage,
        "rule": answer.rule,
        "cause": answer.cause,
        "object": answer.object,
        "text": answer.text,
        "remedy": answer.remedies.first().map(remedy),
        "other_remedies": Vec::from_iter(answer.remedies.iter().skip(1).map(remedy)),
    })
}
