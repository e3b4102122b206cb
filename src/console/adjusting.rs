//! The `level` command: objects moved and flipped on this branch.

use super::meshes::named;
use super::{Arguments, ConsoleError, Outcome, Reply, Verb, listing};
use crate::engine::{ObjectChange, Ruler};
use crate::timeline::{Command, Session};

pub(super) const VERBS: &[Verb] = &[Verb {
    usage: "level [move NAME DX DY DZ [units] | flip NAME [FACE...] | reset NAME]",
    description: "Lists this branch's adjustments of the level, or makes one, from frame 0 on. A mesh's object moves along its file's axes and in its file's unit; any other, or with `units`, in the engine's. `*` in NAME stands for any text; a name with spaces needs quotes.",
    run: level,
}];

fn level(session: &mut Session, mut arguments: Arguments) -> Outcome {
    if arguments.is_empty() {
        return listing(adjustments(session, |_| true), "the level is not adjusted");
    }
    let action = arguments.one_of(&[
        ("move", Action::Move),
        ("flip", Action::Flip),
        ("reset", Action::Reset),
    ])?;
    let (scenery, pattern) = (session.state().scenery(), &*arguments.name("NAME")?);
    // An adjustment can outlive its object, and must still be removable.
    let adjusted = Vec::from_iter(
        session
            .recording()
            .current
            .level_edits()
            .map(|it| it.object.clone()),
    );
    let names: Vec<String> = match action {
        Action::Reset => adjusted,
        _ => scenery.object_names().map(str::to_owned).collect(),
    };
    let names = named(names.iter(), |it| it, pattern).map_err(|error| match action {
        Action::Reset => ConsoleError::Usage(format!(
            "nothing named `{pattern}` is adjusted on this branch"
        )),
        _ => error,
    })?;
    let change = match action {
        Action::Move => ObjectChange::Move(offset(&mut arguments, scenery.ruler(names[0]))?),
        Action::Flip => {
            let mut faces = Vec::new();
            while !arguments.is_empty() {
                faces.push(arguments.number("FACE", 0..=u32::MAX)?);
            }
            ObjectChange::Flip(faces)
        }
        Action::Reset => ObjectChange::Reset,
    };
    arguments.end()?;
    session.start(Command::AdjustLevel(
        names.iter().map(|it| it.to_string()).collect(),
        change,
    ))?;
    let lines = adjustments(session, |name| names.iter().any(|it| *it == name));
    Ok(Reply::Notice(match lines.is_empty() {
        true => "as in the file again".into(),
        false => lines.join("\n"),
    }))
}

#[derive(Clone, Copy)]
enum Action {
    Move,
    Flip,
    Reset,
}

fn offset(arguments: &mut Arguments, ruler: Ruler) -> Result<[i32; 3], ConsoleError> {
    let mut typed = [0.0; 3];
    for (part, what) in typed.iter_mut().zip(["DX", "DY", "DZ"]) {
        let word = arguments.word(what)?;
        let number = word.parse().ok().filter(|it: &f64| it.is_finite());
        *part = number.ok_or_else(|| arguments.misuse(&format!("`{word}` is not a number")))?;
    }
    let ruler = if arguments.accept("units") {
        Ruler::default()
    } else {
        ruler
    };
    match ruler.to_engine(typed) {
        [0, 0, 0] if typed != [0.0; 3] => Err(ConsoleError::Usage(format!(
            "the least that the engine can move something is one of its units, at most {}",
            ruler.length(1.0)
        ))),
        offset => Ok(offset),
    }
}

fn adjustments(session: &Session, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let (scenery, edits) = (
        session.state().scenery(),
        session.recording().current.level_edits(),
    );
    let lines = edits.filter(|it| is_wanted(&it.object)).map(|edit| {
        let (name, effect) = (&edit.object, edit.describe(&scenery));
        match edit.world == scenery.world {
            true => format!("{name}: {effect}"),
            false => format!("{name}, in world {}: {effect}", edit.world),
        }
    });
    lines.collect()
}

/// The words that can follow these, for completion.
pub(super) fn choices(session: &Session, before: &[&str]) -> Vec<String> {
    match before {
        [_] => ["move", "flip", "reset"].map(String::from).into(),
        [_, _] => session
            .state()
            .scenery()
            .object_names()
            .map(String::from)
            .collect(),
        _ => Vec::new(),
    }
}
