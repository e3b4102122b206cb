//! Commands that have him play by himself.

use super::arguments::Arguments;
use super::attention::Memory;
use super::pending::Sequel;
use super::{ConsoleError, Outcome, Pending, Reply, Verb};
use crate::system::job::Job;
use crate::timeline::explore::{
    Budget, EXPLORE_SECONDS, Exploration, Options, ROUTE_SECONDS, Router,
};
use crate::timeline::{Branch, Command, Session};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "explore [--seconds N | --updates N] [--seed N] | open N",
        description: "Plays from this frame by itself (default 10 s), and reports where he got and what went wrong; after a change to the level, also what was gained and lost. `open` goes to a finding, on a new branch.",
        run: |session, arguments| run(session, arguments, read_explore),
    },
    Verb {
        usage: "route [--seconds N | --updates N] [--seed N] [--improve] TARGET",
        description: "Finds the fastest way that it can (default 5 s) from this frame to a marker, an object, a point X Y Z or a condition, and adds it as a branch. `--improve` shortens this branch's own take.",
        run: |session, arguments| run(session, arguments, read_route),
    },
];

/// What one of these lines asks for. The window runs it itself, so as to show it.
#[derive(Clone)]
pub(crate) enum Errand {
    Explore(Options),
    /// A finding, by its number from 1.
    Open(usize),
    Route(String, Options),
    Improve(Option<String>, Options),
}

impl Errand {
    /// The search for a route, if that is what it asks for.
    pub fn router(&self, session: &mut Session, frame: usize) -> Option<Result<Router, String>> {
        let router = match self {
            Self::Route(target, options) => {
                Router::new(session.timeline(), frame, target, *options)
            }
            Self::Improve(target, options) => {
                Router::improving(session.timeline(), target.as_deref(), *options)
            }
            Self::Explore(_) | Self::Open(_) => return None,
        };
        Some(router.map_err(|it| it.to_string()))
    }
}

/// Takes the options that come first, and says whether `--improve` was among them.
fn read_options(
    arguments: &mut Arguments,
    usual_seconds: f64,
) -> Result<(Options, bool), ConsoleError> {
    let (mut options, mut improves) = (Options::new(Budget::Seconds(usual_seconds)), false);
    loop {
        if arguments.accept("--seconds") {
            options.budget =
                Budget::of_seconds(arguments.word("N")?).map_err(|it| arguments.misuse(&it))?;
        } else if arguments.accept("--updates") {
            options.budget = Budget::Updates(arguments.number("N", 1..=i64::MAX as u64)?);
        } else if arguments.accept("--seed") {
            options.seed = arguments.number("N", 0..=i64::MAX as u64)?;
        } else if usual_seconds == ROUTE_SECONDS && arguments.accept("--improve") {
            improves = true;
        } else {
            return Ok((options, improves));
        }
    }
}

fn read_explore(arguments: &mut Arguments) -> Result<Errand, ConsoleError> {
    let errand = match arguments.accept("open") {
        true => Errand::Open(arguments.number("N", 1..=1000)?),
        false => Errand::Explore(read_options(arguments, EXPLORE_SECONDS)?.0),
    };
    arguments.end().map(|()| errand)
}

fn read_route(arguments: &mut Arguments) -> Result<Errand, ConsoleError> {
    let (options, improves) = read_options(arguments, ROUTE_SECONDS)?;
    let target = arguments.remainder("TARGET").map(String::from);
    if target
        .as_ref()
        .is_ok_and(|it| it.split(' ').any(|it| it.starts_with("--")))
    {
        return Err(arguments.misuse("options come before the target"));
    }
    Ok(match improves {
        true => Errand::Improve(target.ok(), options),
        false => Errand::Route(target?, options),
    })
}

/// Why a finding is not opened.
pub(crate) const STALE_FINDING: &str = "the level has changed since that was found; explore again";

fn run(
    session: &mut Session,
    mut arguments: Arguments,
    read: fn(&mut Arguments) -> Result<Errand, ConsoleError>,
) -> Outcome {
    let (errand, frame) = (read(&mut arguments)?, session.frame());
    if let Some(errands) = &mut arguments.console.errands {
        errands.push(errand);
        return Ok(Reply::Notice("see the Explore pane".into()));
    }
    match (errand.router(session, frame), errand) {
        (Some(router), _) => Ok(route(router.map_err(ConsoleError::Usage)?)),
        (_, Errand::Explore(options)) => explore(session, options),
        (_, errand) => open(session, errand),
    }
}

fn explore(session: &mut Session, options: Options) -> Outcome {
    let (frame, reloads) = (session.frame(), session.reloads());
    let mut exploration = Exploration::new(session.timeline(), frame, options)
        .map_err(|it| ConsoleError::Usage(it.to_string()))?;
    let earlier = Memory::of(session).explored.take();
    Ok(Reply::Pending(Pending::Errand(Job::spawn(
        move |progress| {
            earlier.into_iter().for_each(|it| exploration.follow(it.0));
            exploration.search(progress, |_| {});
            let report = exploration.report();
            Sequel::new(move |session| {
                let text = report.to_string();
                Memory::of(session).explored = Some((exploration, report.findings, reloads));
                Ok(Reply::Answer(text))
            })
        },
    ))))
}

fn open(session: &mut Session, errand: Errand) -> Outcome {
    let reloads = session.reloads();
    let explored = Memory::of(session).explored.as_ref();
    if explored.is_some_and(|it| it.2 != reloads) {
        return Err(ConsoleError::Usage(STALE_FINDING.into()));
    }
    let findings = explored.map_or(&[][..], |it| &it.1);
    let finding = match errand {
        Errand::Open(number) => findings.get(number - 1).cloned(),
        _ => None,
    };
    let refusal = format!(
        "the last `explore` has {}",
        crate::engine::counted(findings.len(), "finding")
    );
    let finding = finding.ok_or(ConsoleError::Usage(refusal))?;
    add(session, finding.branch, finding.frame).map(|()| Reply::Done)
}

fn route(router: Router) -> Reply {
    Reply::Pending(Pending::Errand(Job::spawn(move |progress| {
        let routing = router.run(progress, |_| {});
        Sequel::new(move |session| {
            let text = routing.to_string();
            let route = routing
                .route
                .ok_or_else(|| ConsoleError::NotReached(text.clone()))?;
            add(session, route.branch, route.start + route.updates).map(|()| Reply::Answer(text))
        })
    })))
}

fn add(session: &mut Session, mut branch: Branch, frame: usize) -> Result<(), ConsoleError> {
    branch.name = session.recording().free_branch_name(&branch.name);
    session.start(Command::AddBranch(Box::new(branch)))?;
    Ok(session.start(Command::Seek(frame))?)
}
