//! `stridescope sweep`: many variations on all cores.

mod outputs;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, advise, complain, print};
use crate::engine::grouped;
use crate::registry::SWEEPS;
use crate::system::files::Target;
use crate::system::job::cores;
use crate::timeline::sweep::{Results, RowWriter, Shard, Sweep};
use crate::timeline::{Command, Session};
use outputs::{Outputs, unwritable};

#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Arguments {
    /// A sweep file or a built-in sweep
    sweep: PathBuf,
    /// Write the rows here as they finish, keeping those it has. With neither this nor --png they
    /// go to standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the map as a PNG
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Start the --csv table again, even if it is another sweep's
    #[arg(long, requires = "csv")]
    fresh: bool,
    /// Replace whatever file --csv, --png or --save names, unless the sweep reads it
    #[arg(long)]
    force: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only the Kth of N equal parts, counting from 1
    #[arg(long, value_name = "K/N", conflicts_with = "png")]
    shard: Option<Shard>,
    /// Play nothing, and take the rows from the shards' files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    merge: Vec<PathBuf>,
    /// Play one run, and print its values and the console lines that repeat it
    #[arg(long, value_name = "N", conflicts_with_all = ["csv", "png", "shard", "merge"])]
    run: Option<usize>,
    /// Save that run as a recording
    #[arg(long, value_name = "FILE", requires = "run")]
    save: Option<PathBuf>,
}

fn after_help() -> String {
    let names = SWEEPS.iter().map(|sweep| format!("\n  {}", sweep.name));
    format!("Built-in sweeps:{}", names.collect::<String>())
}

impl Arguments {
    pub fn execute(self) -> anyhow::Result<Status> {
        let (sweep, mut session) = Sweep::open(&self.sweep)?;
        let timeline = session.timeline();
        let name = sweep
            .plan()
            .branch
            .as_ref()
            .unwrap_or(&timeline.recording().current.name);
        if let Ok(branch) = timeline.recording().branch(name) {
            timeline.detach(branch).verify();
        }
        super::tell_caveats(&mut session);
        let outputs = Outputs::claim(&self, &sweep, &session)?;
        if let Some(run) = self.run {
            Self::show_run(&sweep, run, &mut session, outputs.recording)?;
            return Ok(Status::Success);
        }
        let mut results = Results::new(Arc::new(sweep));
        self.gather(&mut results)?;
        let kept = results.done();
        if let Some(table) = outputs.new_table {
            results.write_table(table).map_err(advise)?;
        }
        match self.play(&mut results, outputs.table.as_ref()) {
            // The reader has all the rows it wants, as with `head`.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(Status::Success),
            played => played.with_context(|| match &self.csv {
                Some(path) => unwritable(path),
                None => "cannot write to standard output".into(),
            })?,
        }
        // The new rows may belong between the old ones.
        if let Some(table) = outputs.table.filter(|_| kept > 0 && results.done() > kept) {
            results.write_table(table).map_err(advise)?;
        }
        match self.prints_rows() {
            true => complain(self.report(&results)),
            false => print(self.report(&results))?,
        }
        if let Some(map) = &outputs.map {
            results.write_map(map).map_err(advise)?;
        }
        Ok(match results.failures().is_empty() {
            true => Status::Success,
            false => Status::Mismatch,
        })
    }

    fn prints_rows(&self) -> bool {
        self.csv.is_none() && self.png.is_none()
    }

    /// Reads the rows that need no playing: an interrupted sweep's, and the shards'.
    fn gather(&self, results: &mut Results) -> anyhow::Result<()> {
        if let Some(path) = self.csv.as_ref().filter(|it| it.is_file() && !self.fresh) {
            match results.load_table(path) {
                Ok(()) => {}
                Err(_) if self.force => *results = Results::new(results.sweep().clone()),
                Err(error) => bail!("{error}; --fresh would replace the file"),
            }
            if results.done() > 0 {
                let (rows, path) = (grouped(results.done()), path.display());
                complain(format_args!("keeping the {rows} rows that {path} has"));
            }
        }
        for path in &self.merge {
            results.load_table(path)?;
        }
        let total = results.sweep().run_count();
        let missing = (0..total).find(|run| results.get(*run).is_none());
        if let Some(first) = missing.filter(|_| !self.merge.is_empty()) {
            bail!(
                "{} of {} runs are in none of these files, from run {first} on; \
                 a shard is missing or unfinished",
                grouped(total - results.done()),
                grouped(total)
            );
        }
        Ok(())
    }

    fn play(&self, results: &mut Results, table: Option<&Target>) -> io::Result<()> {
        let sweep = results.sweep().clone();
        let is_due = |run: &usize| {
            self.shard.is_none_or(|shard| shard.has(*run)) && results.get(*run).is_none()
        };
        let runs: Vec<_> = (0..sweep.run_count()).filter(is_due).collect();
        let out: Box<dyn Write> = match table {
            Some(table) => Box::new(table.append()?),
            None if self.prints_rows() => Box::new(io::stdout()),
            None => Box::new(io::sink()),
        };
        let mut writer = RowWriter::new(&sweep, out);
        if self.prints_rows() {
            writer.header()?;
            writer.rows(results.rows())?;
        }

        let bar = self.progress_bar(runs.len());
        let played = sweep.play(
            &runs,
            self.threads.map_or_else(cores, usize::from),
            |rows| {
                bar.inc(rows.len() as u64);
                rows.iter().for_each(|row| results.add(*row));
                writer.rows(rows)
            },
        );
        bar.finish_and_clear();
        played
    }

    /// It shows only on a terminal, and not among rows that are printed there.
    fn progress_bar(&self, runs: usize) -> ProgressBar {
        const LOOK: &str = "{wide_bar} {human_pos} of {human_len} runs, {eta} left";
        match ProgressStyle::with_template(LOOK) {
            Ok(style) if !(self.prints_rows() && io::IsTerminal::is_terminal(&io::stdout())) => {
                ProgressBar::new(runs as u64).with_style(style)
            }
            _ => ProgressBar::hidden(),
        }
    }

    /// A shard has too few of a run's neighbours to tell its windows.
    fn report(&self, results: &Results) -> String {
        let (sweep, mut lines) = (results.sweep(), vec![results.summary()]);
        lines.extend(results.failures());
        if self.shard.is_none() {
            if let Some((run, outcome)) = results.best().and_then(|it| Some((it, results.get(it)?)))
            {
                lines.push(format!(
                    "The best is run {run}, which {}:",
                    outcome.describe()
                ));
                let windows = results.windows(run);
                for (place, (dimension, index)) in sweep.indices(run).enumerate() {
                    let window = windows.get(place).map(|it| it.describe(dimension));
                    let window = window.map_or(String::new(), |it| format!("; works for {it}"));
                    let (name, value) = (&dimension.name, dimension.describe(index));
                    lines.push(format!("  {name} {value}{window}"));
                }
            }
            lines.extend(sweep.stand_in_note());
        }
        lines.join("\n")
    }

    fn show_run(
        sweep: &Sweep,
        run: usize,
        session: &mut Session,
        save: Option<Target>,
    ) -> anyhow::Result<()> {
        let last = sweep.run_count() - 1;
        ensure!(run <= last, "there is no run {run} (0 to {last})");
        let (values, outcome) = (sweep.describe_values(run), sweep.outcome(run).describe());
        let about = format!("run {run} ({values}) {outcome}");
        let Some((lines, mut branch)) = sweep.console_lines(run).zip(sweep.branch(run)) else {
            bail!(about);
        };
        if let Some(target) = save {
            branch.name = session.recording().free_branch_name(&branch.name);
            session.run(Command::AddBranch(Box::new(branch)))?;
            session.save_to(target).map_err(advise)?;
        }
        complain(about);
        sweep.stand_in_note().into_iter().for_each(complain);
        print(lines)
    }
}
