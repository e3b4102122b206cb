//! `stridescope inspect`: what a game folder, a mesh or a scene holds, and what is amiss in it.

use std::path::PathBuf;

use super::{MeshArguments, Status, print};
use crate::engine::{LevelInfo, World, counted};
use crate::timeline;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game folder, a mesh, a scene file or a built-in scene
    path: PathBuf,
    #[command(flatten)]
    mesh: MeshArguments,
}

impl Arguments {
    /// Warnings alone are a success, since a sound install has some.
    pub fn execute(self) -> anyhow::Result<Status> {
        let document = self.mesh.open(&self.path)?;
        let (scene, contents) = (document.scene.as_ref(), document.scene.contents());
        let about = Some(contents.about.as_str()).filter(|about| !about.is_empty());
        print(format_args!(
            "{}: {}",
            self.path.display(),
            about.unwrap_or(scene.game().title)
        ))?;
        if let Some(reason) = &contents.approximate {
            print(format_args!("approximate: {reason}"))?;
        }
        for decision in contents.mesh.iter().flat_map(|mesh| &mesh.decisions) {
            print(decision)?;
        }
        for warning in &contents.warnings {
            print(format_args!("warning: {warning}"))?;
        }
        if contents.levels.is_empty() {
            let counts = [
                ("face", scene.scenery().faces.len()),
                ("actor", scene.actor_ids().len()),
            ];
            print(counts.map(|(noun, count)| counted(count, noun)).join(", "))?;
            return Ok(Status::Success);
        }
        let mut settled = 0;
        for level in &contents.levels {
            settled += inspect(scene, level)?;
        }
        let loaded = contents
            .levels
            .iter()
            .filter(|level| level.failure.is_none())
            .count();
        let markers = contents
            .levels
            .iter()
            .map(|level| level.entrances.len())
            .sum();
        let failed = contents.levels.len() - loaded;
        print(format_args!(
            "{loaded} of {} loaded; the player settles at {settled} of {}; {}",
            counted(contents.levels.len(), contents.level_noun()),
            counted(
                markers,
                if contents.has_exits() {
                    "door"
                } else {
                    "marker"
                }
            ),
            counted(contents.warning_count() - failed, "warning")
        ))?;
        Ok(if failed == 0 {
            Status::Success
        } else {
            Status::BadInput
        })
    }
}

/// Reports on a level, and returns at how many of its markers the player settles.
fn inspect(scene: &dyn World, level: &LevelInfo) -> anyhow::Result<usize> {
    print(format_args!("{}: {}", level.name, level.summary()))?;
    for warning in &level.warnings {
        print(format_args!("  warning: {warning}"))?;
    }
    let mut settled = 0;
    for entrance in &level.entrances {
        match timeline::try_entrance(scene, entrance) {
            Ok(()) => settled += 1,
            Err(cause) => print(format_args!("  marker {}: {cause}", entrance.name))?,
        }
    }
    Ok(settled)
}
