//! The command line. Results go to standard output and messages to standard error.

mod check;
mod compare;
mod explore;
mod inspect;
mod interruption;
mod mesh;
mod output;
mod render;
mod run;
mod sweep;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::registry::{BUILT_IN, DEFAULT_SCENE};
use crate::system::files::WriteError;
use crate::timeline::Session;
use crate::timeline::built_in_path;
use mesh::MeshArguments;
use output::{complain, print};

/// A frame-stepping debugger for character movement.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = after_help())]
struct Arguments {
    /// A built-in scene or example, a scene file, a recording, a trace, a sweep, a mesh or a game folder to open in the window
    #[arg(default_value_os_t = built_in_path(DEFAULT_SCENE))]
    path: PathBuf,
    #[command(flatten)]
    mesh: MeshArguments,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run console commands without a window, stopping at the first error
    Run(run::Arguments),
    /// Replay recordings and test their expectations
    Check(check::Arguments),
    /// Find the first frame and fields at which a trace or another recording differs
    Compare(compare::Arguments),
    /// Have the player explore by himself, and report where he got and what went wrong
    Explore(explore::Arguments),
    /// Find a way to a target, and keep shortening it
    Route(explore::route::Arguments),
    /// Load every world of a game folder, mesh or scene, try its markers, and list counts and warnings
    Inspect(inspect::Arguments),
    /// Play many variations of a few updates, and table and map how they end
    Sweep(sweep::Arguments),
    /// Draw a recording as a GIF, or one of its frames as a PNG, with no window
    Render(render::Arguments),
    /// Print a script that makes a shell complete this program's arguments
    Completions { shell: Shell },
}

/// The exit status. Of several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    /// A failed expectation or a divergence.
    Mismatch = 1,
    BadInput = 2,
    /// As a shell reports Ctrl+C.
    Interrupted = 130,
}

/// Does what the program's arguments ask.
pub fn main() -> ExitCode {
    let matches = Arguments::command().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match arguments.command {
        None => arguments
            .mesh
            .open(&arguments.path)
            .and_then(|document| window::open(document, &arguments.path)),
        Some(Command::Run(run)) => run.execute(matches.subcommand_matches("run")),
        Some(Command::Check(check)) => check.execute(),
        Some(Command::Compare(compare)) => compare.execute(),
        Some(Command::Explore(explore)) => explore.execute(),
        Some(Command::Route(route)) => route.execute(),
        Some(Command::Inspect(inspect)) => inspect.execute(),
        Some(Command::Sweep(sweep)) => sweep.execute(),
        Some(Command::Render(render)) => render.execute(),
        Some(Command::Completions { shell }) => completions(shell),
    };
    let status = outcome.unwrap_or_else(|error| {
        complain(format_args!("{error:#}"));
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

/// Adds what would have the file replaced, if anything would.
fn advise(error: WriteError) -> anyhow::Error {
    anyhow::anyhow!("{error}{}", error.advice("--force"))
}

/// For results that do not list the scene's warnings.
fn tell_caveats(session: &mut Session) {
    if let Some(reason) = &session.state().contents().approximate {
        complain(format_args!("approximate: {reason}"));
    }
    tell_drift(session);
}

fn tell_drift(session: &mut Session) {
    for drift in session.timeline().take_drift() {
        complain(format_args!("{}: {drift}", session.name()));
    }
}

fn completions(shell: Shell) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "stridescope", &mut script);
    print(String::from_utf8(script)?.trim_end())?;
    Ok(Status::Success)
}

fn after_help() -> String {
    let names = |scenes: bool| {
        let chosen = BUILT_IN.iter().filter(|one| one.is_scene() == scenes);
        chosen
            .map(|one| format!("\n  {}", one.name))
            .collect::<String>()
    };
    format!(
        "Built-in scenes:{}\n\nBuilt-in examples:{}\n\n\
         Exit status: 0 success, 1 a failed expectation or a divergence, 2 bad usage or input.",
        names(true),
        names(false)
    )
}
