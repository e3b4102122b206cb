//! Commands that write a trace, and compare with one.

use clap::{CommandFactory, FromArgMatches};

use super::comparing::comma_list;
use super::pending::Pending;
use super::{Arguments, CompareSettings, ConsoleError, Outcome, Reply, Verb};
use crate::engine::FileError;
use crate::system::job::Job;
use crate::timeline::{CompareError, Export, ExportCause, Session, expand_home};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "export FILE [PATH...] [--frames FRAMES] [--stages] [--inputs]",
        description: "Writes fields (default: the player's) at every frame or stage, as .csv, .tsv or .jsonl.",
        run: |session, arguments| export(session, arguments, false),
    },
    Verb {
        usage: "export! FILE [PATH...] [--frames FRAMES] [--stages] [--inputs]",
        description: "As `export`, even over an existing file.",
        run: |session, arguments| export(session, arguments, true),
    },
    Verb {
        usage: "compare BRANCH|FILE [--only PATH] [--map THEIRS=OURS] [--tolerance [PATH=]AMOUNT] [--offset N] [--drive] [--late-inputs] [--resync]",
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
                return Err(arguments.unexpected(word));
            }
            _ => fields.extend(comma_list(word)),
        }
    }
    if !fields.is_empty() {
        export.fields = fields;
    }
    export.replace = replace;
    let work = session.exporting(file.clone(), export, arguments.console.script.as_deref());
    let job = Job::spawn(move |progress| {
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
    });
    Ok(Reply::Pending(Pending::Job(job)))
}

fn compare(session: &mut Session, mut arguments: Arguments) -> Outcome {
    let name = match arguments.phrase(|it| session.recording().branch(it).is_ok()) {
        Some(branch) => branch,
        None => arguments.file("BRANCH or FILE")?,
    };
    let mut words = vec!["compare".to_owned()];
    while let Ok(word) = arguments.quoted("an option") {
        let is_flag = word.starts_with("--") && !word.contains('=');
        words.push(if is_flag {
            word.to_ascii_lowercase()
        } else {
            word.into()
        });
    }
    let parser = CompareSettings::command()
        .disable_help_flag(true)
        .args_override_self(true);
    let settings = parser
        .try_get_matches_from(words)
        .and_then(|it| CompareSettings::from_arg_matches(&it));
    let settings = settings.map_err(|error| {
        let text = error.to_string().replace('\'', "`");
        arguments.misuse(
            text.lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: "),
        )
    })?;
    let options = settings.read().map_err(|error| match error {
        CompareError::File(error) => error.into(),
        other => arguments.misuse(&other.to_string()),
    })?;
    let work = session.timeline().comparison(name, options);
    let job = Job::spawn(move |progress| {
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
    });
    Ok(Reply::Pending(Pending::Job(job)))
}
