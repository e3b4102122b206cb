//! `stridescope compare`: where another implementation first differs from ours.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Output, Status, advise, complain};
use crate::registry::DEFAULT_SCENE;
use crate::system::files::{Replace, Target};
use crate::timeline::{Command, CompareOptions, Rival, Session, Timeline, built_in_path};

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
    /// Let --save replace any file but the trace, a map or a scene of this comparison
    #[arg(long, requires = "save")]
    force: bool,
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
        let (mut session, rival) = self.sides(&options)?;
        let target = self.target(&session, &rival)?;
        let comparison = session.timeline().compare(rival, &options);
        super::tell_drift(&mut session);
        let comparison = comparison?;
        for note in &comparison.notes {
            complain(format_args!("{}: {note}", comparison.name));
        }
        output.line(&comparison)?;
        if let Some(target) = target {
            // Nothing that was recorded gives way, since the file saved may be the one read.
            if let Some(mut branch) = comparison.replay {
                branch.name = session.recording().free_branch_name(&branch.name);
                session.run(Command::AddBranch(branch))?;
            }
            session.save_to(target).map_err(advise)?;
        }
        Ok(match comparison.differing {
            0 => Status::Success,
            _ => Status::Mismatch,
        })
    }

    /// Where --save writes. Of the files that are read, it can be only the recording.
    fn target(&self, ours: &Session, rival: &Rival) -> anyhow::Result<Option<Target<'static>>> {
        let Some(file) = &self.save else {
            return Ok(None);
        };
        let recording = self.recording.iter().filter(|it| !ours.is_own_file(it));
        let inputs = recording.chain([&self.trace]).map(PathBuf::as_path);
        let inputs = inputs.chain(self.map.iter().map(Path::new));
        let mut target = ours.target(file, Replace::when(self.force));
        target = target.apart_from(inputs.filter(|input| input.is_file()));
        if let Rival::Document(theirs) = rival {
            target = theirs.recording.scene.shield(theirs.scene.as_ref(), target);
        }
        ours.check_save(target.clone()).map_err(advise)?;
        Ok(Some(target))
    }

    fn sides(&self, options: &CompareOptions) -> anyhow::Result<(Session, Rival)> {
        if let Some(recording) = &self.recording {
            let ours = Session::open(recording)?;
            let rival = Rival::named(&self.trace, ours.recording())?.open(&options.map)?;
            return Ok((ours, rival));
        }
        let rival = Rival::File(self.trace.clone()).open(&options.map)?;
        let Rival::Document(document) = &rival else {
            return Ok((Session::open(built_in_path(DEFAULT_SCENE))?, rival));
        };
        ensure!(
            matches!(document.opened, crate::timeline::Opened::Trace(_)),
            "{}: this is a scene or a recording, not a trace; name a recording to compare it with",
            self.trace.display()
        );
        Ok((
            Session::of_timeline(Timeline::new(
                document.scene.clone(),
                document.recording.clone(),
            )),
            rival,
        ))
    }
}
