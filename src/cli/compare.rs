//! `stridescope compare`: where another implementation first differs from ours.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Output, Status, complain};
use crate::registry::DEFAULT_SCENE;
use crate::timeline::{self, Branch, Command, CompareOptions, Progress, Rival, Session, Timeline};

#[derive(clap::Args)]
pub struct Arguments {
    /// A trace (CSV, JSON Lines, or JSON with its own scene), another recording, or a branch of RECORDING
    trace: PathBuf,
    /// The recording to replay, or a scene for the trace to drive [default: the trace's own, or course]
    recording: Option<PathBuf>,
    /// Compare only these fields and groups
    #[arg(long, value_name = "PATH", value_delimiter = ',')]
    only: Vec<String>,
    /// What one of the trace's columns holds, as in pos_x=player.position.x/256, or a file of such lines. THEIRS= leaves it out
    #[arg(long, value_name = "THEIRS=OURS")]
    map: Vec<String>,
    /// Let quantities be off by this much, in the other side's units
    #[arg(long, value_name = "[PATH=]AMOUNT", allow_negative_numbers = true)]
    tolerance: Vec<String>,
    /// Add this to the trace's frame numbers
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    offset: i64,
    /// Start from the values of the trace's first row, and play its key and timing columns
    #[arg(long)]
    drive: bool,
    /// A row's keys and timing led to its frame, and not to the next
    #[arg(long)]
    late_inputs: bool,
    /// Take on the trace's values at each row that differs, and list every such row
    #[arg(long)]
    resync: bool,
    /// Write a copy of RECORDING here, with what the trace drove or resynchronised as a new branch
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Arguments {
    pub fn execute(self, output: &mut Output) -> anyhow::Result<Status> {
        let mut options = CompareOptions {
            only: self.only.clone(),
            offset: self.offset,
            drive: self.drive,
            late_inputs: self.late_inputs,
            resync: self.resync,
            ..CompareOptions::default()
        };
        self.map.iter().try_for_each(|text| options.map.add(text))?;
        (self.tolerance.iter()).try_for_each(|text| options.tolerance.add(text))?;
        let (mut timeline, rival) = self.sides(&options)?;
        let comparison = timeline.compare(rival, &options, &Progress::default())?;
        for note in &comparison.notes {
            complain(format_args!("{}: {note}", comparison.name));
        }
        output.line(&comparison)?;
        if let Some(file) = &self.save {
            with_branch(timeline, comparison.replay)?.save(file)?;
        }
        Ok(match comparison.differing {
            0 => Status::Success,
            _ => Status::Mismatch,
        })
    }

    fn sides(&self, options: &CompareOptions) -> anyhow::Result<(Timeline, Rival)> {
        let open = |path: &Path| timeline::open(path).map(Timeline::from);
        if let Some(recording) = &self.recording {
            let ours = open(recording)?;
            let rival = match ours.recording().branch(&self.trace.to_string_lossy()) {
                Ok(branch) => Rival::Branch(Box::new(branch.clone())),
                Err(_) => Rival::open(&self.trace, &options.map)?,
            };
            return Ok((ours, rival));
        }
        let rival = Rival::open(&self.trace, &options.map)?;
        let Rival::Document(document) = &rival else {
            return Ok((open(Path::new(DEFAULT_SCENE))?, rival));
        };
        ensure!(
            document.trace.is_some(),
            "{}: this is a scene or a recording, not a trace; name a recording to compare it with",
            self.trace.display()
        );
        Ok((
            Timeline::new(document.scene.clone(), document.recording.clone()),
            rival,
        ))
    }
}

/// Nothing that was recorded gives way to the new branch, since the file saved may be the one read.
fn with_branch(timeline: Timeline, branch: Option<Box<Branch>>) -> anyhow::Result<Session> {
    let mut session = Session::of_timeline(timeline);
    if let Some(mut branch) = branch {
        branch.name = session.recording().free_branch_name(&branch.name);
        session.run(Command::AddBranch(branch))?;
    }
    Ok(session)
}
