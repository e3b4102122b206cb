//! `stridescope compare`: where another implementation first differs from ours.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Status, advise, complain, print};
use crate::console::CompareSettings;
use crate::registry::DEFAULT_SCENE;
use crate::system::files::{Replace, Target};
use crate::timeline::{Command, CompareOptions, Rival, Session, Timeline, built_in_path};

#[derive(clap::Args)]
pub struct Arguments {
    /// A trace (CSV, JSON Lines, or JSON with its own scene), another recording, or a branch of RECORDING
    trace: PathBuf,
    /// The recording to replay, or a scene for the trace to drive [default: the trace's own, or course]
    recording: Option<PathBuf>,
    #[command(flatten)]
    settings: CompareSettings,
    /// Write a copy of RECORDING here, with what the trace drove or resynchronised as a new branch
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace any file but the trace, a map or a scene of this comparison
    #[arg(long, requires = "save")]
    force: bool,
}

impl Arguments {
    pub fn execute(self) -> anyhow::Result<Status> {
        let options = self.settings.read()?;
        let (mut session, rival) = self.sides(&options)?;
        let target = self.target(&session, &rival)?;
        let comparison = session.timeline().compare(rival, &options);
        super::tell_caveats(&mut session);
        let comparison = comparison?;
        for note in &comparison.notes {
            complain(format_args!("{}: {note}", comparison.name));
        }
        print(&comparison)?;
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
        let inputs = inputs.chain(self.settings.map.iter().map(Path::new));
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
        let ours = Timeline::new(document.scene.clone(), document.recording.clone());
        Ok((Session::of_timeline(ours), rival))
    }
}
