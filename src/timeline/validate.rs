//! Checks on a recording's edits that need no replay.

use super::recording::Recording;
use crate::engine::field::Path;
use crate::engine::{Edit, LoadError, SourceFile, World};

/// Refuses edits that could never apply, such as a misspelt path in a hand-written file.
///
/// Whether an actor or list element exists depends on the frame, so those faults are let through.
pub(super) fn check_edits(
    recording: &Recording,
    scene: &dyn World,
    source: &SourceFile,
) -> Result<(), LoadError> {
    for (frame, edits) in &recording.edits {
        for edit in edits {
            check(edit, scene).map_err(|(needle, cause)| {
                source.error_near(needle, format!("the edit at frame {frame}: {cause}"))
            })?;
        }
    }
    Ok(())
}

fn check<'a>(edit: &'a Edit, scene: &dyn World) -> Result<(), (&'a str, String)> {
    match edit {
        Edit::Set(text, value) => {
            let outcome = Path::parse(text, scene)
                .and_then(|path| path.parse_value(scene, &value.to_string()));
            match outcome {
                Err(error) if !error.is_absence() => Err((text, error.to_string())),
                _ => Ok(()),
            }
        }
        Edit::Command(name, _) if !scene.game().commands.iter().any(|c| c.name == name) => {
            let game = scene.game().title;
            Err((name, format!("{game} has no command `{name}`")))
        }
        _ => Ok(()),
    }
}
