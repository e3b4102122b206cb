//! Checks on a recording that need no replay.

use crate::engine::field::Path;
use crate::engine::{Edit, FileError, SourceFile, World};
use crate::timeline::query::expression::Expression;
use crate::timeline::recording::branch::{Branch, EditId, same_name};
use crate::timeline::recording::{MAX_WATCHES, Recording};

/// Refuses what could never apply, such as a misspelt path in a hand-written file.
///
/// Whether an actor or list element exists depends on the frame, so those faults are let through.
pub(in crate::timeline) fn check_recording(
    recording: &Recording,
    scene: &dyn World,
    source: &SourceFile,
) -> Result<(), FileError> {
    let branches = recording.branches();
    for pair in branches.windows(2) {
        if same_name(&pair[0].name, &pair[1].name) {
            let cause = format!("two branches are named `{}`", pair[1].name);
            return Err(source.error_near("branches:", cause));
        }
    }
    for branch in branches {
        check_edits(branch, scene).map_err(|(text, cause)| source.error_near(&text, cause))?;
    }
    if recording.watches.len() > MAX_WATCHES {
        let cause = format!("more than the limit of {MAX_WATCHES} watches");
        return Err(source.error_near("watches:", cause));
    }
    for text in &recording.watches {
        let fault = Expression::compile(text, scene).err();
        if let Some(error) = fault.filter(|error| !error.depends_on_state) {
            return Err(source.error_near(text, format!("a watch, {error}")));
        }
    }
    for breakpoint in &recording.breakpoints {
        let fault = |cause| source.error_near("breakpoints:", format!("a breakpoint, {cause}"));
        breakpoint.on.check(scene).map_err(fault)?;
    }
    Ok(())
}

/// Refuses a branch that could be saved, but not opened again.
pub(in crate::timeline) fn check_branch(branch: &Branch, scene: &dyn World) -> Result<(), String> {
    let mut inputs = branch.inputs.iter();
    inputs.try_for_each(|input| scene.game().check_input(input))?;
    check_edits(branch, scene).map_err(|(_, cause)| cause)
}

/// Gives the text at fault, and why.
fn check_edits(branch: &Branch, scene: &dyn World) -> Result<(), (String, String)> {
    for (frame, id) in branch.edit_ids() {
        let (what, edit) = match id {
            EditId::Edit { index, .. } => ("edit", branch.edits_at(frame)[index].clone()),
            EditId::Freeze(index) => {
                let freeze = &branch.freezes[index];
                ("freeze", Edit::Set(freeze.path.clone(), freeze.value))
            }
        };
        if let Err((text, cause)) = check(&edit, scene) {
            return Err((text.into(), format!("the {what} at frame {frame}: {cause}")));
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
        Edit::Level(edit) => edit.check().map_err(|cause| (edit.object.as_str(), cause)),
        Edit::Command(name, _) if !scene.game().commands.iter().any(|c| c.name == name) => {
            let game = scene.game().title;
            Err((name, format!("{game} has no command `{name}`")))
        }
        _ => Ok(()),
    }
}
