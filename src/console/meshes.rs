//! The `mesh` command: what the import decided, and the user's own decisions.

use std::collections::BTreeSet;

use super::{Arguments, ConsoleError, Outcome, Reply, Verb, listing};
use crate::engine::{
    MeshObject, MeshOptions, MeshReport, Sides, Solids, StartRule, UpAxis, counted,
};
use crate::timeline::{Adjustment, Command, ObjectChange, SceneRef, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "import [solids by-name|everything | start widest|origin | scale METRES | up y|z]",
        description: "Says what the import of a mesh decided, or changes one of its rules. `start` finds the start afresh.",
        run: import,
    },
    Verb {
        usage: "mesh [OBJECT [solid | not-solid | one-sided | two-sided | flipped | surface NAME | reset]]",
        description: "Lists a mesh's objects, or changes one. `*` in OBJECT stands for any text; a name with spaces needs quotes.",
        run: mesh,
    },
];

const CHANGES: [(&str, ObjectChange); 6] = [
    ("solid", ObjectChange::Solid(true)),
    ("not-solid", ObjectChange::Solid(false)),
    ("one-sided", ObjectChange::Sides(Sides::Front)),
    ("two-sided", ObjectChange::Sides(Sides::Both)),
    ("flipped", ObjectChange::Sides(Sides::Flipped)),
    ("reset", ObjectChange::Reset),
];
const SOLIDS: [(&str, Solids); 2] = [
    ("by-name", Solids::ByName),
    ("everything", Solids::Everything),
];
const STARTS: [(&str, StartRule); 2] = [
    ("widest", StartRule::WidestFloor),
    ("origin", StartRule::Origin),
];
const AXES: [(&str, UpAxis); 2] = [("y", UpAxis::Y), ("z", UpAxis::Z)];

fn report(session: &Session) -> Result<&MeshReport, ConsoleError> {
    let mesh = session.state().contents().mesh.as_ref();
    mesh.ok_or_else(|| ConsoleError::Usage("this scene has no mesh".into()))
}

fn import(session: &mut Session, mut arguments: Arguments) -> Outcome {
    if arguments.is_empty() {
        return listing(report(session)?.decisions.iter().cloned(), "nothing");
    }
    let mut options = match session.recording().scene {
        SceneRef::Mesh(_, options) => options,
        _ => MeshOptions::default(),
    };
    let adjustment = if arguments.accept("solids") {
        Adjustment::Solids(arguments.one_of(&SOLIDS)?)
    } else if arguments.accept("start") {
        Adjustment::Start(arguments.one_of(&STARTS)?)
    } else if arguments.accept("up") {
        options.up = arguments.one_of(&AXES)?;
        Adjustment::Options(options)
    } else if arguments.accept("scale") {
        let word = arguments.word("METRES")?;
        let not_a_number = |_| arguments.misuse(&format!("`{word}` is not a number"));
        options.scale = word.parse().map_err(not_a_number)?;
        Adjustment::Options(options)
    } else {
        return Err(arguments.unexpected(arguments.rest()));
    };
    arguments.end()?;
    session.run(Command::Adjust(adjustment))?;
    Ok(Reply::Notice(report(session)?.decisions.join("\n")))
}

fn mesh(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let pattern = match arguments.is_empty() {
        true => "*",
        false => arguments.quoted("OBJECT")?,
    };
    if arguments.is_empty() {
        let line = |object: &&MeshObject| format!("{}: {}", object.name, object.summary());
        let objects = named(report(session)?.objects.iter(), |it| &it.name, pattern)?;
        return listing(objects.iter().map(line), "none");
    }
    let change = match arguments.accept("surface") {
        true => ObjectChange::Surface(Some(arguments.word("NAME")?.to_ascii_lowercase())),
        false => arguments.one_of(&CHANGES)?,
    };
    arguments.end()?;
    // A choice can outlive its object, and must still be removable.
    let chosen = session.recording().choices.objects.keys();
    let chosen = chosen.filter(|_| change == ObjectChange::Reset);
    let names = report(session)?.objects.iter().map(|object| &object.name);
    let names = named(names.chain(chosen), |name| name, pattern)?;
    let names = Vec::from_iter(names.into_iter().cloned().collect::<BTreeSet<_>>());
    let notice = format!("changed {}", counted(names.len(), "object"));
    session.run(Command::Adjust(Adjustment::Objects(names, change)))?;
    Ok(Reply::Notice(notice))
}

/// Those with exactly this name, or else those that it fits as a pattern in any letter case.
pub(super) fn named<'a, T>(
    all: impl Iterator<Item = &'a T> + Clone,
    name: fn(&T) -> &String,
    pattern: &str,
) -> Result<Vec<&'a T>, ConsoleError> {
    let mut found: Vec<_> = all.clone().filter(|it| name(it) == pattern).collect();
    if found.is_empty() {
        let pattern = pattern.to_lowercase();
        found.extend(
            all.clone()
                .filter(|it| fits(&name(it).to_lowercase(), &pattern)),
        );
    }
    if found.is_empty() {
        return Err(ConsoleError::no_such("object", pattern, all.map(name)));
    }
    Ok(found)
}

fn fits(name: &str, pattern: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else {
        return name == pattern;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name
        .strip_prefix(first)
        .and_then(|it| it.strip_suffix(last));
    let after = |text: &'_ str, part: &str| text.find(part).map(|at| at + part.len());
    let left = inner.and_then(|inner| {
        (middle.split('*')).try_fold(inner, |text, part| Some(&text[after(text, part)?..]))
    });
    left.is_some()
}

/// The words that can follow these, for completion.
pub(super) fn choices(session: &Session, before: &[&str]) -> Vec<String> {
    fn words<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
        table.iter().map(|(word, _)| *word).collect()
    }
    let Ok(report) = report(session) else {
        return Vec::new();
    };
    let words = match before {
        ["mesh"] => return report.objects.iter().map(|it| it.name.clone()).collect(),
        ["mesh", _] => [words(&CHANGES), vec!["surface"]].concat(),
        ["mesh", _, "surface"] => return report.surfaces.clone(),
        ["import"] => vec!["solids", "start", "scale", "up"],
        ["import", "solids"] => words(&SOLIDS),
        ["import", "start"] => words(&STARTS),
        ["import", "up"] => words(&AXES),
        _ => Vec::new(),
    };
    words.into_iter().map(str::to_owned).collect()
}
