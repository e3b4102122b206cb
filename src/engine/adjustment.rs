//! An object of the level, moved or turned inside out on one branch.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ObjectChoice, Scenery, Sides};

/// What a branch changes about one object, on top of what the import decided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelEdit {
    /// The game's number for the level that has the object.
    pub world: u16,
    /// Its name, as [`Scenery::object_of`](super::Scenery::object_of) gives it.
    pub object: String,
    /// Its offset and its flipped faces. The other choices need the mesh to be read again.
    pub choice: ObjectChoice,
}

impl LevelEdit {
    /// Refuses what only an import can do.
    pub(crate) fn check(&self) -> Result<(), String> {
        let choice = &self.choice;
        if choice.solid.is_some() || choice.surface.is_some() || choice.sides == Some(Sides::Both) {
            return Err("a branch can move and flip an object; `mesh` changes the rest".into());
        }
        choice.check_offset()
    }

    /// Whether this is its level, and has no object of its name.
    pub(crate) fn is_orphaned(&self, scenery: &Scenery) -> bool {
        self.world == scenery.world && !scenery.objects.contains_key(&self.object)
    }

    /// What it does, and what would do the same to the file.
    pub(crate) fn describe(&self, scenery: &Scenery) -> String {
        if self.is_orphaned(scenery) {
            return "does nothing, as the level no longer has an object of this name".into();
        }
        let ruler = scenery.ruler(&self.object);
        let (offset, mut done, mut in_blender) = (self.choice.offset, Vec::new(), Vec::new());
        if offset != [0; 3] {
            let [x, y, z] = ruler.to_file(offset);
            done.push(format!("moved by {x} {y} {z} {}", ruler.symbol()));
            let along = ruler
                .to_blender(offset)
                .into_iter()
                .flatten()
                .zip(["X", "Y", "Z"]);
            let along = along.filter(|(by, _)| *by != 0.0);
            let along = Vec::from_iter(along.map(|(by, axis)| format!("{by} along {axis}")));
            in_blender.push(format!("move it by {}", along.join(" and ")));
        }
        if self.choice.sides == Some(Sides::Flipped) {
            done.push("flipped".into());
            in_blender.push("flip its normals".into());
        }
        if !self.choice.flipped_faces.is_empty() {
            done.push(format!(
                "with {} flipped",
                super::counted(self.choice.flipped_faces.len(), "face")
            ));
            in_blender.push("flip those that Face Orientation shows red from his side".into());
        }
        match ruler.is_of_mesh() {
            true => format!(
                "{}; in Blender, {}",
                done.join(", "),
                in_blender.join(", and ")
            ),
            false => done.join(", "),
        }
    }
}

impl fmt::Display for LevelEdit {
    /// Writes the console lines that make it, with semicolons between.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, choice, mut lines) = (super::quoted(&self.object), &self.choice, Vec::new());
        if let [x, y, z] = choice.offset
            && choice.offset != [0; 3]
        {
            lines.push(format!("level move {name} {x} {y} {z} units"));
        }
        if choice.sides == Some(Sides::Flipped) {
            lines.push(format!("level flip {name}"));
        }
        if !choice.flipped_faces.is_empty() {
            let faces: String = choice
                .flipped_faces
                .iter()
                .map(|it| format!(" {it}"))
                .collect();
            lines.push(format!("level flip {name}{faces}"));
        }
        f.write_str(&lines.join("; "))
    }
}
