//! `stridescope route`: the fastest way somewhere.

use std::path::PathBuf;

use anyhow::anyhow;
use serde_json::json;

use super::effort::Effort;
use super::start::Start;
use crate::cli::interruption::Interruption;
use crate::cli::mesh::MeshArguments;
use crate::cli::{Status, advise, print};
use crate::console::write_inputs;
use crate::registry::DEFAULT_SCENE;
use crate::system::files::{Replace, Target};
use crate::timeline::explore::{ROUTE_SECONDS, Route, Router, Routing};
use crate::timeline::{Command, Session, built_in_path};

/// The version of what `--json` prints.
const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene, a mesh or a game folder, or a recording to start where it ends
    #[arg(default_value_os_t = built_in_path(DEFAULT_SCENE))]
    path: PathBuf,
    /// A marker, an object to stand on, a point 'X Y Z', or any condition that `until` takes
    #[arg(
        long,
        value_name = "TARGET",
        required_unless_present = "improve",
        allow_hyphen_values = true
    )]
    to: Option<String>,
    #[command(flatten)]
    start: Start,
    /// Shorten the recording's own take. With no --to, its goal is what it expects at its end, or where it ends
    #[arg(long, conflicts_with = "from")]
    improve: bool,
    /// Save the route as a recording. If that is the one it starts from, the route is added as a branch
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Replace whatever file --save names
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    mesh: MeshArguments,
}

impl Arguments {
    pub fn execute(self) -> anyhow::Result<Status> {
        let mut session = Session::new(self.mesh.open(&self.path)?);
        let options = self.effort.options(ROUTE_SECONDS);
        let router = self.start.set_up(&mut session, |timeline, frame| {
            match (self.improve, self.to.as_deref()) {
                (false, Some(target)) => Router::new(timeline, frame, target, options),
                (_, target) => Router::improving(timeline, target, options),
            }
        });
        let router = router.map_err(|error| anyhow!("{}: {error}", self.path.display()))?;
        crate::cli::tell_caveats(&mut session);
        let target = self
            .save
            .as_ref()
            .map(|it| session.target(it, Replace::when(self.force)));
        target
            .iter()
            .try_for_each(|it| session.check_save(it.clone()))
            .map_err(advise)?;

        let interruption = Interruption::catch()?;
        let bar = indicatif::ProgressBar::new_spinner().with_message("looking for a way");
        bar.enable_steady_tick(std::time::Duration::from_millis(100));
        let routing = router.run(&interruption.progress, |path| {
            bar.set_message(format!(
                "{} updates so far; Ctrl+C keeps that",
                path.len() - 1
            ))
        });
        bar.finish_and_clear();
        self.print(&routing, &session)?;
        if let Some((route, target)) = routing.route.as_ref().zip(target) {
            save(&mut session, route, &routing, target)?;
        }
        Ok(interruption
            .status()
            .max(routing.route.map_or(Status::Mismatch, |_| Status::Success)))
    }

    fn print(&self, routing: &Routing, session: &Session) -> anyhow::Result<()> {
        let route = routing.route.as_ref();
        if self.json {
            return print(json!({
                "version": JSON_VERSION,
                "found": route.is_some(),
                "updates": route.map(|it| it.updates),
                "updates_before": route.and_then(|it| it.updates_before),
                "changes": route.map(|it| it.changes),
                "effort": routing.effort,
                "text": routing.to_string(),
            }));
        }
        print(routing)?;
        let keys = route
            .filter(|it| it.updates > 0)
            .map(|it| write_inputs(&it.branch.inputs[it.start..], it.start, session.game()));
        keys.into_iter().flatten().try_for_each(print)
    }
}

fn save(
    session: &mut Session,
    route: &Route,
    routing: &Routing,
    target: Target,
) -> anyhow::Result<()> {
    let mut branch = route.branch.clone();
    if !session.is_own_file(target.path()) {
        let saved = session
            .timeline()
            .fresh(branch)
            .save_alone(&routing.to_string(), &target);
        return saved.map(drop).map_err(advise);
    }
    let current = &session.recording().current;
    if (&branch.inputs, &branch.expectations) == (&current.inputs, &current.expectations) {
        return Ok(());
    }
    branch.name = session.recording().free_branch_name(&branch.name);
    session.run(Command::AddBranch(Box::new(branch)))?;
    session.save_to(target).map_err(advise)
}
