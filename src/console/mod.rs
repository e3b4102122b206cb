//! Text commands, the same in the window and under `stridescope run`.

mod adjusting;
mod arguments;
mod asking;
mod attention;
mod branches;
mod comparing;
pub(crate) mod completion;
mod dialect;
mod earthsiege;
mod editing;
mod explaining;
mod exploring;
mod files;
mod help;
mod inputs;
mod levels;
pub(crate) mod log;
mod meshes;
mod painting;
mod pending;
mod queries;
mod redguard;
mod searching;
mod tracing;
mod transport;

use std::path::PathBuf;

use crate::engine::field::FieldError;
use crate::engine::{Edit, FileError, Game, did_you_mean};
use crate::system::files::WriteError;
use crate::system::job::Progress;
use crate::timeline::sweep::Plan;
use crate::timeline::{Command, CommandError, ExpressionError, Session};
use arguments::Arguments;
pub(crate) use arguments::frame_range;
pub(crate) use attention::{Attention, Log};
pub(crate) use comparing::CompareSettings;
#[cfg(feature = "gui")]
pub(crate) use comparing::comma_list;
pub(crate) use completion::complete;
use dialect::Dialect;
pub(crate) use exploring::{Errand, STALE_FINDING};
pub(crate) use log::{overlay, take_log};
#[cfg(feature = "gui")]
pub(crate) use painting::read_inputs;
pub(crate) use painting::write_inputs;
pub(crate) use pending::Pending;

/// Why a line did nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConsoleError {
    /// The line is not a command, or its arguments are wrong.
    #[error("{0}")]
    Usage(String),
    /// A path or a value is wrong.
    #[error(transparent)]
    Field(#[from] FieldError),
    /// An expression is wrong.
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    /// The session refused the command.
    #[error(transparent)]
    Command(#[from] CommandError),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A search came to its limit.
    #[error("{0}")]
    NotReached(String),
    /// A comparison, an export or a search did not finish, for the reason given.
    #[error("{0}")]
    Unfinished(String),
}

impl ConsoleError {
    /// `force` is the command that would replace the file.
    fn unwritten(error: WriteError, force: &str) -> Self {
        let advice = error.advice(force);
        let mut error = FileError::unwritten(error);
        error.cause += &advice;
        Self::File(error)
    }

    fn no_such<S: AsRef<str>>(noun: &str, name: &str, known: impl Iterator<Item = S>) -> Self {
        let hint = did_you_mean(name, known);
        Self::Usage(format!("there is no {noun} `{name}`{hint}"))
    }

    fn unfinished(reason: impl ToString) -> Self {
        Self::Unfinished(reason.to_string())
    }
}

/// What a line gave back.
#[derive(Debug, Default)]
#[non_exhaustive]
pub enum Reply {
    /// Nothing.
    #[default]
    Done,
    /// The answer to a query, which `run` prints.
    Answer(String),
    /// A confirmation, which only the window shows.
    Notice(String),
    /// The answer of a comparison that found a difference.
    Mismatch(String),
    /// The answer is to come. [`execute`] never gives this.
    #[doc(hidden)]
    Pending(Pending),
}

type Outcome = Result<Reply, ConsoleError>;

/// One row of the command table.
struct Verb {
    /// Its name and its arguments, as help shows them. If it shows none, any are refused.
    usage: &'static str,
    description: &'static str,
    run: fn(&mut Session, Arguments) -> Outcome,
}

impl Verb {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

/// The command table, under the headings that help shows.
const SECTIONS: &[(&str, &[Verb])] = &[
    ("Time", transport::VERBS),
    ("Input", inputs::VERBS),
    ("Queries", queries::VERBS),
    ("Questions", asking::VERBS),
    ("Why", explaining::VERBS),
    ("Search", searching::VERBS),
    ("Exploring", exploring::VERBS),
    ("Edits", editing::VERBS),
    ("Recorded input", painting::VERBS),
    ("Branches", branches::VERBS),
    ("Traces", tracing::VERBS),
    ("Files", files::VERBS),
    ("Levels", levels::VERBS),
    ("Adjustments", adjusting::VERBS),
    ("Meshes", meshes::VERBS),
    ("Help", help::VERBS),
];

/// The sections that a game offers.
fn sections(game: &Game) -> impl Iterator<Item = (&'static str, &'static [Verb])> {
    SECTIONS.iter().chain(Dialect::of(game).sections).copied()
}

fn verbs(game: &Game) -> impl Iterator<Item = &'static Verb> {
    sections(game).flat_map(|(_, verbs)| verbs)
}

fn command_names(game: &Game) -> impl Iterator<Item = &'static str> {
    let own = game.commands.iter().map(|command| command.name);
    verbs(game).map(Verb::name).chain(own)
}

/// Runs one line. Blank lines and lines that start with `#` do nothing.
pub fn execute(session: &mut Session, line: &str) -> Result<Reply, ConsoleError> {
    let reply = Console::default().answer(session, line);
    session.catch_up(&Progress::default());
    reply
}

/// What a front end's console has to do with besides the session.
#[derive(Default)]
pub(crate) struct Console {
    /// The file that its lines come from, which no output may replace.
    script: Option<PathBuf>,
    /// The plan of the sweep that `open` has just opened, for whoever runs sweeps.
    pub opened_plan: Option<Plan>,
    /// What it was asked to explore, for a front end that does that itself.
    pub errands: Option<Vec<Errand>>,
    /// Whether the front end has a sweep's results, which go with the session.
    pub has_sweep: bool,
}

impl Console {
    pub fn reading(script: Option<PathBuf>) -> Self {
        Self {
            script,
            ..Self::default()
        }
    }

    /// As [`execute`], but leaves a long replay to [`Session::catch_up`] or to the next line.
    pub fn answer(&mut self, session: &mut Session, line: &str) -> Outcome {
        match self.start(session, line)? {
            Reply::Pending(pending) => pending.wait(session),
            reply => Ok(reply),
        }
    }

    /// As [`Self::answer`], but does not wait for a search, an export or a comparison.
    pub fn start(&mut self, session: &mut Session, line: &str) -> Outcome {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(Reply::Done);
        }
        if !overtakes(line) {
            session.catch_up(&Progress::default());
        }
        let is_past_name = |letter: char| letter.is_whitespace() || letter == '=';
        let (word, rest) = line.split_at(line.find(is_past_name).unwrap_or(line.len()));
        let name = Dialect::of(session.game()).long_name(word);
        if let Some(verb) =
            verbs(session.game()).find(|verb| verb.name().eq_ignore_ascii_case(name))
        {
            let arguments = Arguments::new(verb, rest, self);
            if verb.usage == verb.name() {
                arguments.end()?;
            }
            return (verb.run)(session, arguments);
        }
        let mut commands = session.game().commands.iter();
        let Some(command) = commands.find(|command| command.name.eq_ignore_ascii_case(name)) else {
            return Err(unknown_command(session, name));
        };
        let words = rest.split_whitespace().map(str::to_owned).collect();
        issue(
            session,
            Command::Edit(Edit::Command(command.name.into(), words)),
        )
    }
}

/// Whether a line has no need of the frame that is being computed, and goes elsewhere instead.
pub(crate) fn overtakes(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_some_and(|it| it.eq_ignore_ascii_case("seek"))
}

fn issue(session: &mut Session, command: Command) -> Outcome {
    session.start(command)?;
    if session.search_progress().is_none() {
        return Ok(Reply::Done);
    }
    // What is there tells of a search that this one has displaced.
    session.take_finding();
    Ok(Reply::Pending(Pending::Search))
}

/// An answer of one line for each item.
fn listing(lines: impl IntoIterator<Item = String>, if_empty: &str) -> Outcome {
    let lines = Vec::from_iter(lines);
    Ok(Reply::Answer(match lines.is_empty() {
        true => if_empty.into(),
        false => lines.join("\n"),
    }))
}

/// A [`listing`] of things that commands name by their numbers.
fn numbered(lines: impl Iterator<Item = String>, if_empty: &str) -> Outcome {
    listing(
        (1..).zip(lines).map(|(n, line)| format!("{n} {line}")),
        if_empty,
    )
}

fn unknown_command(session: &Session, name: &str) -> ConsoleError {
    let mut not_simulated = Dialect::of(session.game()).not_simulated.iter();
    if not_simulated.any(|known| known.eq_ignore_ascii_case(name)) {
        return ConsoleError::Usage(format!(
            "the original's `{name}` is about something that is not simulated"
        ));
    }
    let hint = match did_you_mean(name, command_names(session.game())) {
        hint if hint.is_empty() => "; `help` lists them".to_owned(),
        hint => hint,
    };
    ConsoleError::Usage(format!("unknown command `{name}`{hint}"))
}
