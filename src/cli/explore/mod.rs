//! `stridescope explore`: where he can get, and what goes wrong for him.

mod effort;
pub mod route;
mod start;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use self::effort::Effort;
use self::start::Start;
use super::interruption::Interruption;
use super::mesh::MeshArguments;
use super::{Status, advise, complain, print};
use crate::engine::{grouped, no_such, quoted};
use crate::registry::DEFAULT_SCENE;
use crate::system::files::Replace;
use crate::timeline::explore::{
    Budget, EXPLORE_SECONDS, Exploration, Finding, FindingKind, Folder, Landmark, Report,
};
use crate::timeline::{Session, built_in_path};

/// The version of what `--json` prints.
const JSON_VERSION: u32 = 1;
/// The least time between two writes of the exploration, and its multiple of the last one's length.
const KEEP_EVERY: Duration = Duration::from_secs(2);
const KEEP_RATIO: u32 = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene, a mesh, a snapshot or a game folder, or a recording to start where it ends
    #[arg(default_value_os_t = built_in_path(DEFAULT_SCENE))]
    path: PathBuf,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    effort: Effort,
    /// Keep the exploration and each finding's recording here. A later run with the same seed goes on from it
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Take in the explorations of these folders or files, and play no more unless a budget is given
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Draw a map of where he got
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Replace whatever file --png names
    #[arg(long)]
    force: bool,
    /// Exit with 1 unless he reaches this marker, object or room, through nothing solid
    #[arg(long, value_name = "NAME")]
    require: Vec<String>,
    /// Exit with 1 if there is a finding of this kind: trap, out_of_world, clip or death
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = kind)]
    deny: Vec<FindingKind>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mesh: MeshArguments,
}

fn kind(text: &str) -> Result<FindingKind, String> {
    let name = text.trim().to_ascii_lowercase().replace('-', "_");
    let kind = FindingKind::ALL.into_iter().find(|it| it.name() == name);
    kind.ok_or_else(|| no_such("kind", text, FindingKind::ALL.map(FindingKind::name)))
}

impl Arguments {
    pub fn execute(self) -> anyhow::Result<Status> {
        let mut session = Session::new(self.mesh.open(&self.path)?);
        let in_file = |cause: String| anyhow!("{}: {cause}", self.path.display());
        let options = self.effort.options(EXPLORE_SECONDS);
        let begin = |timeline: &mut _, frame| Exploration::new(timeline, frame, options);
        let mut exploration = self.start.set_up(&mut session, begin).map_err(in_file)?;
        super::tell_caveats(&mut session);
        for name in &self.require {
            exploration.check_landmark(name).map_err(in_file)?;
        }
        let merged = self
            .merge
            .iter()
            .map(|it| Folder::files_in(it, &exploration))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        let only_merges = !merged.is_empty() && self.effort.budget().is_none();
        let stem = if merged.is_empty() {
            format!("seed{}", options.seed)
        } else {
            "merged".into()
        };
        let mut folder = self
            .out
            .as_ref()
            .map(|it| Folder::claim(it, &stem, &mut exploration))
            .transpose()?;
        let map = self.png.as_ref().map(|it| {
            session
                .target(it, Replace::when(self.force))
                .apart_from(session.file())
        });
        map.iter().try_for_each(|it| it.check()).map_err(advise)?;
        if let kept @ 1.. = exploration.updates() {
            complain(format_args!(
                "going on from the {} updates that the folder has",
                grouped(kept as usize)
            ));
        }
        merged.iter().try_for_each(|it| exploration.merge(it))?;

        let interruption = Interruption::catch()?;
        if let (Budget::Updates(all), true) = (options.budget, merged.is_empty()) {
            exploration.set_budget(Budget::Updates(all.saturating_sub(exploration.updates())));
        }
        if !only_merges {
            search(&mut exploration, folder.as_ref(), &interruption);
        }
        folder.iter().try_for_each(|it| it.keep(&exploration))?;
        let report = exploration.report();
        let files = folder
            .as_mut()
            .map(|it| it.keep_findings(&exploration, &report))
            .transpose()?;
        self.print(&report, files.as_deref())?;
        map.iter()
            .try_for_each(|it| report.write_map(it))
            .map_err(advise)?;
        Ok(self.verdict(&report).max(interruption.status()))
    }

    fn print(&self, report: &Report, files: Option<&[PathBuf]>) -> anyhow::Result<()> {
        if self.json {
            return print(to_json(report, files.unwrap_or_default()));
        }
        print(report)?;
        if let Some(marker) = report.markers.iter().find(|it| it.reach.is_none()) {
            print(format_args!(
                "\n--from {} explores from a marker that he did not reach.",
                quoted(&marker.name)
            ))?;
        }
        match files {
            _ if report.findings.is_empty() => Ok(()),
            None => print("\n--out FOLDER keeps a recording of each finding."),
            Some(files) => {
                print("\nTheir recordings:")?;
                (1..).zip(files).try_for_each(|(number, it)| {
                    print(format_args!("{number:>3}. {}", it.display()))
                })
            }
        }
    }

    fn verdict(&self, report: &Report) -> Status {
        let unmet = self
            .require
            .iter()
            .filter_map(|name| match report.landmark(name).map(|it| it.reach) {
                None => Some(format!(
                    "{name} is required, and no {0} that he reached has a marker or a floor of that name",
                    report.level_noun()
                )),
                Some(Some(reach)) if !reach.is_clipped => None,
                Some(Some(_)) => Some(format!(
                    "{name} is required, and was reached only through something solid"
                )),
                Some(None) => Some(format!(
                    "{name} is required, and was not reached in {} updates",
                    grouped(report.updates as usize)
                )),
            });
        let denied = (1..)
            .zip(&report.findings)
            .filter(|(_, it)| self.deny.contains(&it.kind));
        let denied = denied.map(|(number, it)| {
            format!("{} is denied, and finding {number} is one", it.kind.name())
        });
        match unmet.chain(denied).map(complain).count() {
            0 => Status::Success,
            _ => Status::Mismatch,
        }
    }
}

/// Writes the exploration now and then, so that a run that is killed keeps most of what it found.
fn search(exploration: &mut Exploration, folder: Option<&Folder>, interruption: &Interruption) {
    // It shows only on a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {eta} left; Ctrl+C stops and reports");
    let bar = style.map_or_else(
        |_| ProgressBar::hidden(),
        |it| ProgressBar::new(100).with_style(it),
    );
    let mut due = Instant::now() + KEEP_EVERY;
    exploration.search(&interruption.progress, |exploration| {
        bar.set_position((interruption.progress.fraction() * 100.0) as u64);
        let now = Instant::now();
        if let Some(folder) = folder.filter(|_| now >= due) {
            // The last write tells of any failure that lasts.
            let _ = folder.keep(exploration);
            due = now + KEEP_EVERY.max(now.elapsed() * KEEP_RATIO);
        }
    });
    bar.finish_and_clear();
}

fn to_json(report: &Report, files: &[PathBuf]) -> serde_json::Value {
    let is_clipped = |it: &Landmark| it.reach.is_some_and(|it| it.is_clipped);
    let marker = |it: &Landmark| json!({ "name": it.name, "updates": it.reach.map(|it| it.updates), "clipped": is_clipped(it) });
    let object = |it: &Landmark| json!({ "name": it.name, "full_name": it.full_name, "reached": it.reach.is_some(), "clipped": is_clipped(it) });
    let finding = |(index, it): (usize, &Finding)| {
        json!({
            "kind": it.kind.name(),
            "text": it.text(),
            "object": it.object,
            "at": it.at.round().as_ivec3(),
            "place": it.place,
            "frame": it.frame,
            "recording": files.get(index).map(|it| it.to_string_lossy()),
        })
    };
    json!({
        "version": JSON_VERSION,
        "updates": report.updates,
        "seeds": report.seeds,
        "coverage": report.coverage,
        "tiles": report.tiles,
        "levels": Vec::from_iter(report.levels.iter().map(marker)),
        "markers": Vec::from_iter(report.markers.iter().map(marker)),
        "objects": Vec::from_iter(report.objects.iter().map(object)),
        "findings": Vec::from_iter(report.findings.iter().enumerate().map(finding)),
        "caveats": report.caveats,
    })
}
