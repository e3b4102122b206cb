//! The files that a sweep writes.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};

use super::Arguments;
use crate::cli::advise;
use crate::system::files::{Replace, Target, resolve};
use crate::system::lock::Lock;
use crate::timeline::Session;
use crate::timeline::sweep::{Sweep, check_is_table};

pub struct Outputs {
    /// As it is first written, when --fresh and --force have their say.
    pub new_table: Option<Target<'static>>,
    /// Once it is this sweep's own.
    pub table: Option<Target<'static>>,
    pub map: Option<Target<'static>>,
    pub recording: Option<Target<'static>>,
    _lock: Option<Lock>,
}

impl Outputs {
    /// Refuses what could not be written, before anything is played, so that no work is wasted.
    pub fn claim(arguments: &Arguments, sweep: &Sweep, session: &Session) -> anyhow::Result<Self> {
        let folder = arguments.sweep.parent().unwrap_or(Path::new(""));
        let inputs = [arguments.sweep.clone(), folder.join(&sweep.plan().start)];
        let inputs = inputs.iter().filter(|input| input.is_file());
        let target = |path: &Path, replace| {
            let target = session.target(path, replace).apart_from(inputs.clone());
            target.failing_as("cannot write it")
        };
        let (csv, forced) = (arguments.csv.as_deref(), Replace::when(arguments.force));
        let any_table = csv.map(|path| target(path, forced).or_own(&check_is_table));
        let map = arguments.png.as_deref().map(|path| target(path, forced));
        let map = map.map(|map| map.apart_from(csv).apart_from(&arguments.merge));
        let recording = arguments.save.as_deref().map(|path| target(path, forced));
        if map.is_some() {
            sweep.check_map()?;
        }
        for target in [&any_table, &map, &recording].into_iter().flatten() {
            target.check().map_err(advise)?;
        }
        Ok(Self {
            new_table: match arguments.fresh {
                true => any_table,
                false => csv.map(|path| target(path, forced)),
            },
            table: csv.map(|path| target(path, Replace::Nothing)),
            map,
            recording,
            _lock: csv.map(lock_table).transpose()?,
        })
    }
}

pub fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Keeps other sweeps away from a table for as long as rows are added to it.
fn lock_table(table: &Path) -> anyhow::Result<Lock> {
    match Lock::take(resolve(table).with_added_extension("lock"), Duration::ZERO) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(
            "{}: another sweep is writing it; give each shard a file of its own",
            table.display()
        ),
        lock => lock.with_context(|| unwritable(table)),
    }
}
