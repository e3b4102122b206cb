//! `stridescope run`: the console without a window.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::ArgMatches;

use super::{MeshArguments, Status, complain, print};
use crate::console::{self, Console, ConsoleError, Reply};
use crate::engine::{SourceFile, decoded};
use crate::registry::DEFAULT_SCENE;
use crate::system::job::Progress;
use crate::timeline::{Autosave, CommandError, ExpectationError, Leftover, Session, built_in_path};

const STANDARD_INPUT: &str = "standard input";
const MAX_WARNINGS_TOLD: usize = 3;
const MAX_LINE_BYTES: u64 = 1 << 20;
/// Standard input may be endless, so only this many lines are run once nobody reads the answers.
const MAX_LINES_UNHEARD: usize = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in scene or example, a scene file, a recording, a trace, a sweep, a mesh or a game folder
    #[arg(default_value_os_t = built_in_path(DEFAULT_SCENE))]
    path: PathBuf,
    /// A console line to run; `-c help` lists the commands
    #[arg(short, long, value_name = "LINE")]
    command: Vec<String>,
    /// A file of console lines. With neither this nor -c, lines come from standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Keep unsaved work in a side file in this folder, which stays unless the work is saved
    #[arg(long, value_name = "FOLDER")]
    autosave: Option<PathBuf>,
    #[command(flatten)]
    mesh: MeshArguments,
}

impl Arguments {
    /// `matches` tells where `--script` stands among the `-c` lines.
    pub fn execute(self, matches: Option<&ArgMatches>) -> anyhow::Result<Status> {
        let leftovers = self.autosave.as_deref().map(Leftover::find);
        for leftover in leftovers.unwrap_or_default() {
            let path = leftover.path().display();
            complain(format_args!(
                "{path} holds unsaved work; open it to recover it, or delete it"
            ));
        }
        let mut runner = Runner {
            session: Session::new(self.mesh.open(&self.path)?),
            autosave: self.autosave.clone().map(Autosave::new),
            console: Console::reading(self.script.clone()),
            furthest: 0,
            status: Status::Success,
        };
        tell_first_warnings(&runner.session);
        runner.warn();
        let outcome = self.feed(&mut runner, matches);
        runner.keep_unsaved_work();
        if runner.furthest > 0 {
            runner.session.timeline().verify_through(runner.furthest);
        }
        super::tell_drift(&mut runner.session);
        outcome.map(|()| runner.status)
    }

    fn feed(&self, runner: &mut Runner, matches: Option<&ArgMatches>) -> anyhow::Result<()> {
        if self.command.is_empty() && self.script.is_none() {
            return runner.standard_input();
        }
        let script = self.script.as_deref().map(SourceFile::read).transpose()?;
        let leading = matches.and_then(lines_before_script).unwrap_or(0);
        let (before, after) = self.command.split_at(leading);
        runner.options(before)?;
        if let Some(script) = script {
            runner.lines(&script, &mut 0)?;
        }
        runner.options(after)
    }
}

/// An install has dozens, which would bury the messages of the run.
fn tell_first_warnings(session: &Session) {
    let mut warnings = session.state().contents().all_warnings();
    warnings.by_ref().take(MAX_WARNINGS_TOLD).for_each(complain);
    if let more @ 1.. = warnings.count() {
        complain(format_args!("and {more} more; `warnings` lists them all"));
    }
}

fn lines_before_script(matches: &ArgMatches) -> Option<usize> {
    let script = matches.index_of("script")?;
    let lines = matches.indices_of("command")?;
    Some(lines.filter(|&index| index < script).count())
}

struct Runner {
    session: Session,
    autosave: Option<Autosave>,
    console: Console,
    /// The latest frame that the session has been at.
    furthest: usize,
    /// No line runs once this is a failure.
    status: Status,
}

impl Runner {
    fn options(&mut self, options: &[String]) -> anyhow::Result<()> {
        for line in options.iter().flat_map(|option| option.lines()) {
            self.line(line, || format!("-c '{}'", abridged(line)))?;
        }
        Ok(())
    }

    /// `number` counts the lines of the whole stream, of which this may be a piece.
    fn lines(&mut self, source: &SourceFile, number: &mut usize) -> anyhow::Result<()> {
        for line in source.text.lines() {
            *number += 1;
            self.line(line, || format!("{}:{number}", source.name))?;
        }
        Ok(())
    }

    /// Answers each line as it comes, so that a person or another program can converse.
    fn standard_input(&mut self) -> anyhow::Result<()> {
        let mut input: Box<dyn BufRead> = if io::stdin().is_terminal() {
            complain("type console commands; `help` lists them, and end of input leaves");
            Box::new(io::stdin().lock())
        } else {
            Box::new(BufReader::new(decoded(io::stdin())))
        };
        let (number, mut unheard) = (&mut 0, 0);
        while self.status == Status::Success {
            let mut bytes = Vec::new();
            let read = (&mut input)
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut bytes);
            let length = read.context(STANDARD_INPUT)? as u64;
            if length == 0 {
                break;
            }
            unheard += usize::from(super::output::is_output_closed());
            ensure!(
                unheard <= MAX_LINES_UNHEARD,
                "{STANDARD_INPUT}:{}: stopped, since nobody reads the output",
                *number + 1
            );
            let piece = SourceFile::from_reader(STANDARD_INPUT, &bytes[..])?;
            ensure!(
                length < MAX_LINE_BYTES,
                "{STANDARD_INPUT}:{}: a line holds at most {MAX_LINE_BYTES} bytes",
                *number + 1
            );
            self.lines(&piece, number)?;
        }
        Ok(())
    }

    fn line(&mut self, line: &str, place: impl FnOnce() -> String) -> anyhow::Result<()> {
        if self.status != Status::Success {
            return Ok(());
        }
        let id = self.session.id();
        match self.console.answer(&mut self.session, line) {
            Ok(Reply::Answer(answer)) => print(answer)?,
            Ok(Reply::Mismatch(answer)) => {
                print(answer)?;
                self.status = Status::Mismatch;
            }
            Ok(Reply::Done | Reply::Notice(_) | Reply::Pending(_)) => {}
            Err(error) => {
                complain(format_args!("{}: {error}", place()));
                self.status = status_of(&error);
            }
        }
        // The line may have opened another session.
        let before = if self.session.id() == id {
            self.furthest
        } else {
            0
        };
        self.furthest = before.max(self.session.frame());
        // Each line's work is handed over at once, since its replay and the next line can take long.
        if let Some(autosave) = &mut self.autosave {
            autosave.offer(&mut self.session);
        }
        self.session.catch_up(&Progress::default());
        for line in console::take_log(&mut self.session) {
            print(line)?;
        }
        self.warn();
        Ok(())
    }

    fn keep_unsaved_work(&mut self) {
        let Some(mut autosave) = self.autosave.take() else {
            return;
        };
        autosave.offer(&mut self.session);
        match autosave.finish() {
            Ok(None) => {}
            Ok(Some(side)) => complain(format_args!("the unsaved work is in {}", side.display())),
            Err(error) => {
                complain(format_args!("the unsaved work is lost: {error}"));
                self.status = Status::BadInput;
            }
        }
    }

    fn warn(&mut self) {
        super::tell_drift(&mut self.session);
        if let Some(error) = self.autosave.as_mut().and_then(Autosave::take_failure) {
            complain(format_args!("autosave: {error}"));
        }
    }
}

fn status_of(error: &ConsoleError) -> Status {
    match error {
        ConsoleError::Command(CommandError::Expectation(ExpectationError::Unmet { .. })) => {
            Status::Mismatch
        }
        ConsoleError::NotReached(_) => Status::Mismatch,
        _ => Status::BadInput,
    }
}

fn abridged(line: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    match line.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}
