//! Commands that write a trace, and compare with one.

use super::pending::Pending;
use super::{Arguments, ConsoleError, Outcome, Reply, Verb};
use crate::engine::FileError;
use crate::timeline::{CompareError, CompareOptions, Export, ExportCause, Session, expand_home};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        name: "export",
        arguments: "FILE [PATH...] [--frames FRAMES] [--stages] [--inputs]",
        description: "Writes fields (default: the player's) at every frame or stage, as .csv, .tsv or .jsonl.",
        run: |session, arguments| export(session, arguments, false),
    },
    Verb {
        name: "export!",
        arguments: "FILE [PATH...] [--frames FRAMES] [--stages] [--inputs]",
        description: "As `export`, even over an existing file.",
        run: |session, arguments| export(session, arguments, true),
    },
    Verb {
        name: "compare",
        arguments: "BRANCH|FILE [--only PATH] [--map THEIRS=OURS] [--tolerance [PATH=]AMOUNT] [--offset N] [--drive] [--late-inputs] [--resync]",
        description: "Prints the first frame and fields at which a branch, a recording or a trace differs from this branch.",
        run: compare,
    },
];

fn export(session: &mut Session, mut arguments: Arguments, replace: bool) -> Outcome {
    let file = expand_home(arguments.file("FILE")?);
    let (mut export, mut fields) = (Export::default(), Vec::new());
    while let Some(word) = arguments.next_word() {
        match word.to_ascii_lowercase().as_str() {
            "--stages" => export.stages = true,
            "--inputs" => export.inputs = true,
            "--frames" => export.frames = arguments.frames().map(|all| all.start..=all.end - 1)?,
            _ if word.starts_with('-') => {
                return Err(arguments.misuse(&format!("unexpected `{word}`")));
            }
            _ => fields.extend(
                word.split(',')
                    .filter(|path| !path.is_empty())
                    .map(String::from),
            ),
        }
    }
    if !fields.is_empty() {
        export.fields = fields;
    }
    export.replace = replace;
    let work = session.exporting(file.clone(), export);
    Ok(Reply::Pending(Pending::job(move |progress| {
        let written = work(progress).map_err(|error| {
            let advice = match error.cause {
                ExportCause::Exists => "; `export!` replaces it, or choose another name",
                _ => "",
            };
            let cause = format!("not exported: {}{advice}", error.cause);
            FileError::new(file.display().to_string(), cause)
        });
        let rows = written?.rows;
        Ok(Reply::Notice(format!(
            "rows written to {}: {rows}",
            file.display()
        )))
    })))
}

fn compare(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let name = arguments.file("BRANCH or FILE")?;
    let mut options = CompareOptions::default();
    while let Some(word) = arguments.next_word() {
        match word.to_ascii_lowercase().as_str() {
            "--only" => options
                .only
                .extend(arguments.word("PATH")?.split(',').map(String::from)),
            "--map" => options.map.add(arguments.quoted("THEIRS=OURS")?)?,
            "--tolerance" => (options.tolerance.add(arguments.quoted("AMOUNT")?))
                .map_err(|error| arguments.misuse(&error.to_string()))?,
            "--offset" => options.offset = arguments.number("N", i64::MIN..=i64::MAX)?,
            "--drive" => options.drive = true,
            "--late-inputs" => options.late_inputs = true,
            "--resync" => options.resync = true,
            _ => return Err(arguments.misuse(&format!("unexpected `{word}`"))),
        }
    }
    let work = session.timeline().comparison(name, options);
    Ok(Reply::Pending(Pending::job(move |progress| {
        let comparison = work(progress).map_err(|error| match error {
            CompareError::File(error) => error.into(),
            other => ConsoleError::unfinished(other),
        })?;
        let notes = comparison.notes.iter();
        let text = notes.fold(comparison.to_string(), |text, note| {
            text + "\nnote: " + note
        });
        Ok(match comparison.differing {
            0 => Reply::Answer(text),
            _ => Reply::Mismatch(text),
        })
    })))
}
