//! What a scene fixes for good.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::math::Transform;
use super::math::{Angle, Vector};
use super::scenery::HeightField;
use super::scenery::Object;
use crate::engine::field::digest;
use crate::engine::{LevelEdit, Scenery, Sides, digested, digested_as, no_such};

#[derive(Clone, Debug, Default)]
pub(crate) struct Level {
    /// The fixed ground objects, and then the ordinary scenery.
    pub objects: Vec<Object>,
    /// How many of those are ground objects.
    pub ground_count: usize,
    /// The name of each object.
    pub object_names: Vec<String>,
    /// What never changes of each HERC and post that the scene lists. Copies share an entry.
    pub cast: Vec<CastMember>,
    pub spots: Vec<Spot>,
    /// Made when it is first drawn.
    pub picture: OnceLock<Arc<Scenery>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CastMember {
    pub name: String,
    /// The name of its profile.
    pub kind: String,
    /// Where the scene put it.
    pub start: Vector,
    /// Where its armour sections are, in its own frame.
    pub sections: Vec<Vector>,
    /// The fields of its profile for which the scene gave no value and the game's is unknown.
    pub stand_ins: Vec<&'static str>,
}

/// A marker.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub name: String,
    pub about: String,
    pub position: Vector,
    pub yaw: Angle,
}

impl Level {
    /// Each object's name, with its number only if another has the same.
    pub fn distinct_names(&self) -> Vec<String> {
        let mut counts = HashMap::<&str, usize>::new();
        for name in &self.object_names {
            *counts.entry(name).or_default() += 1;
        }
        let names = self.object_names.iter().enumerate();
        let distinct = names.map(|(index, name)| match counts[name.as_str()] {
            1 => name.clone(),
            _ => self.label(index),
        });
        distinct.collect()
    }

    /// The level with one object moved.
    pub fn adjusted(&self, edit: &LevelEdit) -> Result<Self, String> {
        edit.check()?;
        if edit.choice.sides == Some(Sides::Flipped) || !edit.choice.flipped_faces.is_empty() {
            return Err("a height field has no faces to flip".into());
        }
        let names = self.distinct_names();
        let index = names.iter().position(|it| *it == edit.object);
        let index = index.ok_or_else(|| no_such("object", &edit.object, &names))?;
        let mut level = self.clone();
        let place = &mut level.objects[index].placement.translation;
        *place = *place + Vector::from(edit.choice.offset);
        level.picture.take();
        Ok(level)
    }

    /// An object's name with its number, for probes and events.
    pub fn label(&self, object: usize) -> String {
        format!("{} (object {object})", self.object_names[object])
    }
}

digested! {
    Level { objects, ground_count, cast, spots; object_names, picture }
    CastMember { start, sections; name, kind, stand_ins }
    Spot { name, position, yaw; about }
    Object { field, radius, placement }
    HeightField { columns, rows, origin, shift, heights, cells }
}

digested_as! {
    Vector: |it| digest(it);
    Angle: |it| it.0;
    Transform: |it| (it.matrix.0, it.translation);
}
