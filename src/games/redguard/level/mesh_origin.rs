//! What a model remembers of the mesh that it was made from, to explain it in the author's terms.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use crate::engine::Ruler;

#[derive(Clone, Debug)]
pub struct MeshOrigin {
    pub unit: Ruler,
    /// The first face and the name of each object, in the order of the faces.
    pub objects: Vec<(u32, String)>,
    /// For each of those, how many of its faces are in earlier models.
    pub earlier_faces: Vec<u32>,
    /// For each face that can kill, the material that made it so; none if the user did.
    pub deadly_materials: BTreeMap<u32, Option<String>>,
}

impl MeshOrigin {
    /// A face's object, and its number among all of that object's faces.
    pub fn object_of(&self, face: u32) -> Option<(&str, u32)> {
        let after = self.objects.partition_point(|&(first, _)| first <= face);
        let run = after.checked_sub(1)?;
        let (first, name) = &self.objects[run];
        Some((name, self.earlier_faces[run] + face - first))
    }
}

/// The faces of an object that are only drawn.
#[derive(Clone, Debug)]
pub struct Decor {
    pub name: String,
    /// Flat and convex, in map units.
    pub outlines: Arc<Vec<Vec<Vec3>>>,
    pub unit: Ruler,
}
