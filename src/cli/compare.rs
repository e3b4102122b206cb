//! `stridescope compare`: where another implementation first differs from ours.

use std::path::PathBuf;

use anyhow::{Context, bail};
use stridescope::engine::World;
use stridescope::timeline::{self, Difference, Timeline};

use super::{Output, Status, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Fairlight trace in JSON
    trace: PathBuf,
    /// A recording to replay in place of the trace's own scene and keys
    recording: Option<PathBuf>,
}

impl Arguments {
    pub fn execute(self, output: &mut Output) -> anyhow::Result<Status> {
        let name = self.trace.display();
        let mut document = timeline::open(&self.trace)?;
        let Some(trace) = document.trace.take() else {
            bail!("{name}: this is a scene or a recording, not a trace");
        };
        if let Some(recording) = &self.recording {
            document = timeline::open(recording)?;
        }
        let mut timeline = Timeline::new(document.scene, document.recording);
        let Some(divergence) = timeline.compare(&trace).context(name.to_string())? else {
            let last = trace.rows.last().map_or(0, |row| row.frame);
            output.line(format_args!("{name}: matches in frames 0 to {last}"))?;
            return Ok(Status::Success);
        };
        let (frame, count) = (divergence.frame, divergence.differences.len());
        let when = match frame {
            0 => "before any pass".to_owned(),
            _ => format!("after pass {frame}"),
        };
        output.line(format_args!(
            "{name}: first differs at frame {frame} ({when}), in {}",
            counted(count, "field")
        ))?;
        let state = timeline.state_at(frame);
        for difference in &divergence.differences {
            output.line(describe(difference, state.as_ref()))?;
        }
        Ok(Status::Mismatch)
    }
}

fn describe(difference: &Difference, state: &dyn World) -> String {
    let Difference { path, theirs, ours } = difference;
    let ours = ours.map_or("nothing".into(), |ours| path.describe(state, ours));
    let theirs = path.describe(state, *theirs);
    // Traces know the player by number only.
    let player = path.owner(state).filter(|id| Some(*id) == state.player());
    let number = player.map_or_else(String::new, |id| format!(" ({id})"));
    let path = path.text(state);
    format!("  {path}{number}: the trace has {theirs}, Stridescope has {ours}")
}
