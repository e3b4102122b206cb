//! The current branch's adjustments of the level, as panes show them.

use super::Workbench;
use crate::engine::{Edit, LevelEdit};

impl Workbench {
    /// What the branch changes about an object of the level on show.
    pub fn adjustment_of(&self, object: &str) -> Option<&LevelEdit> {
        let world = self.moment.faces.scenery.world;
        self.branch()
            .level_edits()
            .find(|it| it.world == world && it.object == object)
    }

    /// How far the branch moves an object, in the engine's axes and units.
    pub fn offset_of(&self, object: &str) -> [i32; 3] {
        self.adjustment_of(object)
            .map_or([0; 3], |it| it.choice.offset)
    }

    /// What an adjustment does in its file's terms, and what would do the same to the file.
    pub fn effect_of(&self, edit: &LevelEdit) -> String {
        edit.describe(&self.moment.faces.scenery)
    }

    /// An edit as its console line, but an adjustment in the terms of its object's file.
    pub fn edit_in_words(&self, edit: &Edit) -> String {
        match edit {
            Edit::Level(edit) => format!("{} {}", edit.object, self.effect_of(edit)),
            _ => edit.to_string(),
        }
    }
}
