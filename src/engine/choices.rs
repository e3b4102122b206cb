//! What the user has decided about a level that is made from meshes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Decisions that take the place of the import's own. The default decides nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Choices {
    /// Which objects collide, of those that have no choice of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solids: Option<Solids>,
    /// How the start is found if the mesh has no `Spawn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<StartRule>,
    /// The start and the other floors as they were found, so that an edited mesh does not move them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<KeptMarker>,
    /// Where on the map the origin of a bare mesh was put, in the engine's whole units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<[i32; 3]>,
    /// By the name of the object.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub objects: BTreeMap<String, ObjectChoice>,
}

impl Choices {
    /// What version 1 of every format means by a mesh.
    pub(crate) fn of_version_1() -> Self {
        Self {
            solids: Some(Solids::Everything),
            start: Some(StartRule::Origin),
            ..Self::default()
        }
    }

    /// Has the mesh placed and the start found afresh.
    pub(crate) fn forget_places(&mut self) {
        (self.markers, self.origin) = Default::default();
    }

    /// These choices, and those of `beneath` wherever these decide nothing.
    pub(crate) fn over(&self, mut beneath: Self) -> Self {
        for (name, own) in &self.objects {
            let both = beneath.objects.entry(name.clone()).or_default();
            both.solid = own.solid.or(both.solid);
            both.sides = own.sides.or(both.sides);
            ObjectChange::Move(own.offset).apply(both);
            both.flipped_faces = &both.flipped_faces ^ &own.flipped_faces;
            both.surface = own.surface.clone().or(both.surface.take());
        }
        Self {
            solids: self.solids.or(beneath.solids),
            start: self.start.or(beneath.start),
            markers: self.markers.clone(),
            origin: None,
            objects: beneath.objects,
        }
    }
}

/// Which of a mesh's objects collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Solids {
    /// Those that would in Godot, Unreal or a TrenchBroom game, going by their names and materials.
    #[default]
    ByName,
    /// All of them.
    Everything,
}

/// Where the player starts in a mesh that does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StartRule {
    /// On the floor where he can walk farthest.
    #[default]
    WidestFloor,
    /// At the origin if he has room there, and otherwise on the lowest large face.
    Origin,
}

/// A marker that stays where it was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KeptMarker {
    /// Its name.
    pub name: String,
    /// In a scene, the number of the world and the file of the mesh, as in "1: keep.obj".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub mesh: String,
    /// From the mesh's origin, in the engine's axes and whole units.
    pub at: [i32; 3],
    /// In the engine's unit of angle.
    #[serde(default)]
    pub heading: i32,
}

/// What is decided about one object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ObjectChoice {
    /// Whether it collides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solid: Option<bool>,
    /// From which side its faces are met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<Sides>,
    /// What all of it is made of: one of [`MeshReport::surfaces`](super::MeshReport::surfaces).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface: Option<String>,
    /// How far it is moved, in the engine's axes and whole units.
    #[serde(skip_serializing_if = "is_zero")]
    pub offset: [i32; 3],
    /// Those of its solid faces that are turned round, besides what `sides` does.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub flipped_faces: BTreeSet<u32>,
}

fn is_zero(offset: &[i32; 3]) -> bool {
    *offset == [0; 3]
}

impl ObjectChoice {
    pub(crate) fn check_offset(&self) -> Result<(), String> {
        const MOST: u32 = 65536;
        match self.offset.iter().all(|part| part.unsigned_abs() <= MOST) {
            true => Ok(()),
            false => Err(format!(
                "an object moves at most {MOST} of the engine's units along each axis"
            )),
        }
    }
}

/// A change to one [`ObjectChoice`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectChange {
    /// Makes it collide, or not.
    Solid(bool),
    /// Sets from which side its faces are met.
    Sides(Sides),
    /// Sets what it is made of; none leaves that to its materials.
    Surface(Option<String>),
    /// Moves it further, in the engine's axes and whole units.
    Move([i32; 3]),
    /// Sets how far it is moved in all.
    Offset([i32; 3]),
    /// Turns round these of its faces, or with none all of them.
    Flip(Vec<u32>),
    /// Leaves everything to the import.
    Reset,
}

impl ObjectChange {
    pub(crate) fn apply(&self, choice: &mut ObjectChoice) {
        match self {
            Self::Solid(solid) => choice.solid = Some(*solid),
            Self::Sides(sides) => choice.sides = Some(*sides),
            Self::Surface(surface) => choice.surface.clone_from(surface),
            Self::Move(by) => {
                choice.offset = [0, 1, 2].map(|it| choice.offset[it].saturating_add(by[it]))
            }
            Self::Offset(offset) => choice.offset = *offset,
            Self::Flip(faces) if faces.is_empty() => {
                choice.sides = (choice.sides != Some(Sides::Flipped)).then_some(Sides::Flipped)
            }
            Self::Flip(faces) => {
                choice.flipped_faces = &choice.flipped_faces ^ &faces.iter().copied().collect()
            }
            Self::Reset => *choice = ObjectChoice::default(),
        }
    }
}

/// From which side an object's faces are met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sides {
    /// The side that their normals point to.
    #[default]
    Front,
    /// The other side.
    Flipped,
    /// Both.
    Both,
}
