//! What a model remembers of the mesh that it was made from, to explain it in the author's terms.

use std::collections::BTreeMap;

use glam::Vec3;

/// The unit of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct MeshUnit {
    pub in_map_units: f64,
    pub symbol: &'static str,
}

impl MeshUnit {
    /// A length in map units, rounded up so that moving something by that much is enough.
    pub fn length(self, map_units: f64) -> String {
        let hundredths = (map_units.abs() / self.in_map_units * 100.0).ceil();
        format!("{:.2} {}", hundredths / 100.0, self.symbol)
    }
}

#[derive(Clone, Debug)]
pub struct MeshOrigin {
    pub unit: MeshUnit,
    /// The first face and the name of each object, in the order of the faces.
    pub objects: Vec<(u32, String)>,
    /// For each face that can kill, the material that made it so; none if the user did.
    pub deadly_materials: BTreeMap<u32, Option<String>>,
}

impl MeshOrigin {
    pub fn object_of(&self, face: u32) -> Option<&str> {
        let after = self.objects.partition_point(|&(first, _)| first <= face);
        Some(&self.objects.get(after.checked_sub(1)?)?.1)
    }
}

/// The faces of an object that are only drawn.
#[derive(Clone, Debug)]
pub struct Decor {
    pub name: String,
    /// Flat and convex, in map units.
    pub outlines: Vec<Vec<Vec3>>,
}
