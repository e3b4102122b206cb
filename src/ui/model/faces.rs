//! The scenery's faces, indexed once for each level so that no pass goes through them all.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::Vec3;

use crate::engine::{Extent, Face, FaceId, FaceIndex, Scenery};
use crate::ui::kit::geometry::Ray;

pub struct Faces {
    pub scenery: Arc<Scenery>,
    /// The names of the surfaces that any face has.
    pub surfaces: Vec<&'static str>,
    by_id: HashMap<FaceId, usize>,
    solid: FaceIndex,
    decor: FaceIndex,
}

impl Faces {
    pub fn new(scenery: Arc<Scenery>) -> Self {
        let faces = &scenery.faces;
        let surfaces: BTreeSet<_> = faces.iter().map(|face| face.surface).collect();
        Self {
            surfaces: surfaces
                .into_iter()
                .filter(|name| !name.is_empty())
                .collect(),
            by_id: faces.iter().map(|face| face.id).zip(0..).collect(),
            solid: index_of(faces),
            decor: index_of(&scenery.decor),
            scenery,
        }
    }

    pub fn get(&self, id: FaceId) -> Option<&Face> {
        match id.owner {
            Scenery::DECOR => self.scenery.decor.get(id.index as usize),
            _ => self.scenery.faces.get(*self.by_id.get(&id)?),
        }
    }

    /// The faces of an object, solid or not. This does go through them all.
    pub fn of_object(&self, name: &str) -> impl Iterator<Item = &Face> {
        let all = self.scenery.faces.iter().chain(&self.scenery.decor);
        all.filter(move |face| self.scenery.object_of(face.id) == Some(name))
    }

    /// As [`Self::along`], for the faces that are only drawn.
    pub fn decor_along(&self, ray: Ray) -> impl Iterator<Item = &Face> {
        passing(&self.decor, &self.scenery.decor, move |extent| {
            ray.extent(extent).is_some()
        })
    }

    /// Every face that a ray meets, and some of their neighbours.
    pub fn along(&self, ray: Ray) -> impl Iterator<Item = &Face> {
        self.passing(move |extent| ray.extent(extent).is_some())
    }

    /// Every face within range of a point, and some of their neighbours.
    pub fn near(&self, point: Vec3, range: f32) -> impl Iterator<Item = &Face> {
        self.passing(move |extent| extent.distance_to(point) < range)
    }

    /// Every face whose extent passes a test, as [`FaceIndex::passing`] finds them.
    pub fn passing(&self, test: impl Fn(Extent) -> bool) -> impl Iterator<Item = &Face> {
        passing(&self.solid, &self.scenery.faces, test)
    }
}

fn index_of(faces: &[Face]) -> FaceIndex {
    FaceIndex::new(faces.iter().map(|face| Extent::of_faces([face])))
}

/// They keep the order of their list, which settles ties in picking and drawing.
fn passing<'a>(
    index: &FaceIndex,
    faces: &'a [Face],
    test: impl Fn(Extent) -> bool,
) -> impl Iterator<Item = &'a Face> {
    let mut places: Vec<_> = index.passing(test).collect();
    places.sort_unstable();
    places.into_iter().map(|place| &faces[place])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timeline::Session;

    #[test]
    fn no_face_that_a_plain_search_finds_is_left_out() {
        let faces = Faces::new(Session::open("course").unwrap().state().scenery());
        let all = &faces.scenery.faces;
        for aim in all.iter().step_by(all.len() / 40) {
            let point = crate::ui::kit::geometry::centroid(&aim.vertices);
            let direction = Vec3::new(0.48, 0.6, 0.64);
            let ray = Ray {
                origin: point - direction * 500.0,
                direction,
            };
            let is_met = |face: &&Face| ray.polygon(&face.vertices).is_some();
            assert!(
                faces
                    .along(ray)
                    .filter(is_met)
                    .eq(all.iter().filter(is_met))
            );
            let is_near = |face: &&Face| face.vertices[0].distance(point) < 300.0;
            assert!(
                faces
                    .near(point, 300.0)
                    .filter(is_near)
                    .eq(all.iter().filter(is_near))
            );
        }
    }
}
