//! What the user has decided about a level that is made from meshes.

use std::collections::BTreeMap;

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
