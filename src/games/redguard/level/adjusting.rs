//! Moves and flips a level's objects, for an import's choices and for a branch alike.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Decor, Level, Model, Placed, Statics, Subobject, spacious_radius};
use crate::engine::{ObjectChoice, Sides, no_such};
use crate::games::redguard::math::{Point, Units};

/// Some faces of a static that belong to one object.
pub struct Run {
    /// The static's number.
    pub placed: usize,
    pub faces: Range<u32>,
    pub object: String,
}

/// The objects of some statics. A mesh's have its names, and other statics that share a name are
/// numbered from the second on.
pub fn runs(statics: &[Placed]) -> Vec<Run> {
    let (mut runs, mut uses) = (Vec::new(), HashMap::new());
    for (placed, it) in statics.iter().enumerate() {
        let end = it.model.faces.len() as u32;
        let Some(mesh) = &it.model.mesh else {
            let name = if it.name.is_empty() {
                "static"
            } else {
                &it.name
            };
            let object = match *uses.entry(name).and_modify(|it| *it += 1).or_insert(1) {
                1 => name.to_owned(),
                count => format!("{name} #{count}"),
            };
            runs.push(Run {
                placed,
                faces: 0..end,
                object,
            });
            continue;
        };
        let ends = mesh.objects.iter().skip(1).map(|it| it.0).chain([end]);
        for ((first, object), end) in mesh.objects.iter().zip(ends) {
            let (faces, object) = (*first..end, object.clone());
            runs.push(Run {
                placed,
                faces,
                object,
            });
        }
    }
    runs
}

/// Applies a choice's offset and flips. An object's faces are numbered on through all of its runs.
pub fn adjust(
    statics: &mut [Placed],
    decor: &mut [Decor],
    object: &str,
    choice: &ObjectChoice,
) -> Result<(), String> {
    choice.check_offset()?;
    let (runs, offset) = (runs(statics), Point::from(choice.offset.map(Units)));
    let names = runs
        .iter()
        .map(|it| &it.object)
        .chain(decor.iter().map(|it| &it.name));
    if !names.clone().any(|name| name == object) {
        return Err(no_such("object", object, names));
    }
    let mut counted = 0;
    for run in runs.iter().filter(|run| run.object == object) {
        let placed = &mut statics[run.placed];
        for (face, number) in run.faces.clone().zip(counted..) {
            if (choice.sides == Some(Sides::Flipped)) != choice.flipped_faces.contains(&number) {
                let face = &mut changeable(&mut placed.model).faces[face as usize];
                face.corners.reverse();
                face.normal = face.normal.map(|part| -part);
            }
        }
        counted += run.faces.len() as u32;
        if run.faces.len() == placed.model.faces.len() {
            placed.position += offset;
        } else if choice.offset != [0; 3] {
            move_faces(changeable(&mut placed.model), &run.faces, offset);
        }
    }
    if let Some(face) = choice.flipped_faces.last().filter(|it| **it >= counted) {
        return Err(format!(
            "{object} has {counted} solid faces, and none numbered {face}"
        ));
    }
    for drawn in decor.iter_mut().filter(|it| it.name == object) {
        let corners = Arc::make_mut(&mut drawn.outlines).iter_mut().flatten();
        corners.for_each(|corner| *corner += offset.drawn());
    }
    Ok(())
}

fn changeable(model: &mut Arc<Model>) -> &mut Model {
    let model = Arc::make_mut(model);
    model.fences = OnceLock::new();
    model
}

/// Only a mesh's models hold several objects. They are not turned, and share no vertex among faces.
fn move_faces(model: &mut Model, faces: &Range<u32>, offset: Point) {
    for face in faces.clone() {
        for &corner in &model.faces[face as usize].corners {
            model.frames[0][corner as usize] += offset.real();
        }
    }
    let vertices = &model.frames[0];
    model.radius = spacious_radius(vertices.iter().map(|it| it.wide()));
    for part in &mut model.subobjects {
        if part.faces.iter().any(|face| faces.contains(face)) {
            *part = Subobject::around(std::mem::take(&mut part.faces), &model.faces, vertices);
        }
    }
}

impl Level {
    /// A copy with one object changed, which shares the models of all others.
    pub fn adjusted(&self, object: &str, choice: &ObjectChoice) -> Result<Self, String> {
        let (mut statics, mut decor) = (self.statics.placed().to_vec(), self.decor.clone());
        adjust(&mut statics, &mut decor, object, choice)?;
        Ok(Self {
            statics: Statics::new(statics),
            decor,
            scenery: OnceLock::new(),
            name: self.name.clone(),
            models: self.models.clone(),
            transients: self.transients.clone(),
            terrain: self.terrain.clone(),
            templates: self.templates.clone(),
            markers: self.markers.clone(),
            program: self.program.clone(),
            moves: self.moves.clone(),
            stranger: self.stranger.clone(),
            ..*self
        })
    }
}
