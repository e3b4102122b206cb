//! `stridescope inspect`: what a game folder, a mesh or a scene holds, and what is amiss in it.

use std::path::PathBuf;

use super::{MeshArguments, Output, Status};
use crate::engine::{Area, World, counted};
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
    pub fn execute(self, output: &mut Output) -> anyhow::Result<Status> {
        let document = self.mesh.open(&self.path)?;
        let (scene, contents) = (document.scene.as_ref(), document.scene.contents());
        let about = Some(contents.about.as_str()).filter(|about| !about.is_empty());
        output.line(format_args!(
            "{}: {}",
            self.path.display(),
            about.unwrap_or(scene.game().title)
        ))?;
        if let Some(reason) = &contents.approximate {
            output.line(format_args!("approximate: {reason}"))?;
        }
        for warning in &contents.warnings {
            output.line(format_args!("warning: {warning}"))?;
        }
        if contents.areas.is_empty() {
            let counts = [
                ("face", scene.scenery().faces.len()),
                ("actor", scene.actor_ids().len()),
            ];
            output.line(counts.map(|(noun, count)| counted(count, noun)).join(", "))?;
            return Ok(Status::Success);
        }
        let mut settled = 0;
        for area in &contents.areas {
            settled += inspect(scene, area, output)?;
        }
        let loaded = contents
            .areas
            .iter()
            .filter(|area| area.failure.is_none())
            .count();
        let markers = contents.areas.iter().map(|area| area.entrances.len()).sum();
        let failed = contents.areas.len() - loaded;
        output.line(format_args!(
            "{loaded} of {} loaded; the player settles at {settled} of {}; {}",
            counted(contents.areas.len(), "world"),
            counted(markers, "marker"),
            counted(contents.warning_count() - failed, "warning")
        ))?;
        Ok(if failed == 0 {
            Status::Success
        } else {
            Status::BadInput
        })
    }
}

/// Reports on an area, and returns at how many of its markers the player settles.
fn inspect(scene: &dyn World, area: &Area, output: &mut Output) -> anyhow::Result<usize> {
    output.line(format_args!("{}: {}", area.name, area.summary()))?;
    for warning in &area.warnings {
        output.line(format_args!("  warning: {warning}"))?;
    }
    let mut settled = 0;
    for entrance in &area.entrances {
        match timeline::try_entrance(scene, entrance) {
            Ok(()) => settled += 1,
            Err(cause) => output.line(format_args!("  marker {}: {cause}", entrance.name))?,
        }
    }
    Ok(settled)
}
