//! `stridescope check`: recordings as regression tests.

use std::path::{Path, PathBuf};

use super::{Status, complain, print};
use crate::engine::{counted, listed};
use crate::timeline::Opened;
use crate::timeline::{self, Audit, BranchAudit, Drift, ExpectationError, Ruling, Timeline};

const MOST_NAMES: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// Recording files or built-in examples
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
}

impl Arguments {
    /// A bad recording does not keep the others from being checked.
    pub fn execute(self) -> anyhow::Result<Status> {
        let mut worst = Status::Success;
        for path in &self.recordings {
            worst = worst.max(check(path)?);
        }
        Ok(worst)
    }
}

fn check(path: &Path) -> anyhow::Result<Status> {
    let name = path.display();
    let audit = match open_recording(path) {
        Ok(timeline) => timeline.audit(),
        Err(error) => {
            complain(error);
            return Ok(Status::BadInput);
        }
    };
    if audit.scene_has_changed {
        complain(format_args!("{name}: {}", Drift::Scene));
    }
    for branch in &audit.branches {
        let place = match audit.branches.len() {
            1 => name.to_string(),
            _ => format!("{name}: branch `{}`", branch.name),
        };
        if let Some(drift) = branch.hashes.drift {
            complain(format_args!("{place}: {drift}"));
        }
        for edit in &branch.dead_edits {
            print(format_args!("{place}: {edit}"))?;
        }
        for failure in &branch.failures {
            match failure {
                ExpectationError::Unmet { .. } => print(format_args!("{place}: {failure}"))?,
                _ => complain(format_args!("{place}: {failure}")),
            }
        }
    }
    print(format_args!("{name}: {}", summary(&audit)))?;
    Ok(match audit.ruling() {
        Ruling::Passed => Status::Success,
        Ruling::Failed => Status::Mismatch,
        Ruling::Untestable => Status::BadInput,
    })
}

/// The verdict, and all that it rests on.
fn summary(audit: &Audit) -> String {
    let (expectations, failed) = (
        audit.total(|it| it.expectations),
        audit.total(|it| it.failures.len()),
    );
    let all = counted(expectations, "expectation");
    let verdict = match (audit.ruling(), expectations, failed) {
        (Ruling::Passed, 0, _) => "ok, no expectations".into(),
        (Ruling::Passed, ..) => format!("ok, {all} met"),
        (Ruling::Untestable, 0, _) => {
            let gap = |it: &BranchAudit| format!("`{}` after frame {}", it.name, it.hashes.frame);
            let gaps: Vec<_> = audit.unhashed().map(gap).collect();
            return format!(
                "NOT CHECKED: it has no expectations, and no hashes for {}; add an `expect`, or `accept` and `save` it",
                gaps.join(", ")
            );
        }
        (_, 0, _) => "FAILED, with no expectations".into(),
        (_, _, 0) => format!("FAILED, though {all} met"),
        _ => format!("FAILED {failed} of {all}"),
    };
    let is_tested = |it: &&BranchAudit| expectations == 0 || it.expectations > 0;
    let branches = match audit.branches.iter().filter(is_tested).count() {
        1 => String::new(),
        count => format!(" in {count} branches"),
    };
    let mut parts = vec![verdict + &branches];
    let adjusting = audit
        .branches
        .iter()
        .filter(is_tested)
        .filter(|it| !it.adjusted.is_empty());
    parts.extend(adjusting.map(|it| {
        let objects = listed(&it.adjusted, MOST_NAMES);
        format!(
            "`{}` tests the level with {objects} adjusted, not as it is on disk",
            it.name
        )
    }));
    if let dead @ 1.. = audit.total(|it| it.dead_edits.len()) {
        parts.push(format!("{} can never apply", counted(dead, "edit")));
    }
    let (saved, matched) = (
        audit.total(|it| it.hashes.saved),
        audit.total(|it| it.hashes.matched),
    );
    if expectations == 0 || matched < saved {
        let reach = audit.branches.iter().map(|it| it.hashes.frame).max();
        parts.push(format!(
            "hashes matched: {matched} of {saved}, to frame {}",
            reach.unwrap_or(0)
        ));
    }
    if audit.has_drifted() {
        parts.push("the replay has drifted".into());
    } else if audit.branches.iter().any(|it| it.hashes.drift.is_some()) {
        parts.push("a corrected rule has moved its hashes".into());
    }
    if audit.scene_has_changed {
        parts.push("the scene has changed".into());
    }
    parts.join("; ")
}

fn open_recording(path: &Path) -> anyhow::Result<Timeline> {
    let document = timeline::open(path)?;
    let cause = match document.opened {
        Opened::Recording(_) | Opened::Autosave(_) => return Ok(document.into()),
        // A trace has no expectations, so it would pass however wrong it was.
        Opened::Trace(_) => "this is a trace; test it with `stridescope compare`",
        Opened::Scene | Opened::Sweep(_) => "this is not a recording, so it has nothing to check",
    };
    anyhow::bail!("{}: {cause}", path.display())
}
