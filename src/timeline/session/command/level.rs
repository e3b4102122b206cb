//! The command that adjusts the level on the current branch.

use super::CommandError;
use crate::engine::ObjectChange;
use crate::timeline::recording::branch::Branch;
use crate::timeline::recording::patch::{Patch, Splice};
use crate::timeline::session::Session;
use crate::timeline::session::history::Gesture;

impl Session {
    pub(super) fn adjust_level(
        &mut self,
        objects: &[String],
        change: &ObjectChange,
        gesture: Gesture,
    ) -> Result<(), CommandError> {
        let current = &self.recording().current;
        let (here, mut changed) = (self.state().scenery().world, Branch::default());
        changed.edits.insert(0, current.edits_at(0).to_vec());
        for object in objects {
            // What is reset may lie in another world.
            let mut own = current.level_edits().filter(|it| it.object == *object);
            let elsewhere =
                own.clone().all(|it| it.world != here) && *change == ObjectChange::Reset;
            let world = own.next().filter(|_| elsewhere).map_or(here, |it| it.world);
            let (edits, made) = changed.with_level_change(world, object, change);
            if let Some(edit) = made {
                edit.apply(self.timeline.scene().snapshot().as_mut())?;
            }
            changed.edits.insert(0, edits);
        }
        if changed.edits_at(0) != current.edits_at(0) {
            let (gone, with) = (0..current.edits_at(0).len(), changed.edits_at(0).to_vec());
            self.change(gesture, Patch::Edits(0, Splice { gone, with }), None);
        }
        Ok(())
    }
}
