//! The scenery's faces, indexed once for each level so that no pass goes through them all.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::Vec3;

use crate::engine::{Face, FaceId, Scenery};
use crate::ui::kit::geometry::{Extent, Ray};

/// Faces are listed model by model and tile by tile, so a run of this many is close together.
const RUN: usize = 32;

pub struct Faces {
    pub scenery: Arc<Scenery>,
    /// The names of the surfaces that any face has.
    pub surfaces: Vec<&'static str>,
    by_id: HashMap<FaceId, usize>,
    solid: Runs,
    decor: Runs,
}

/// The extents around each run of a list of faces, and around each run of those runs.
struct Runs {
    runs: Vec<Option<Extent>>,
    blocks: Vec<Option<Extent>>,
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
            solid: Runs::new(faces),
            decor: Runs::new(&scenery.decor),
            scenery,
        }
    }

    pub fn get(&self, id: FaceId) -> Option<&Face> {
        match id.owner {
            Scenery::DECOR => self.scenery.decor.get(id.index as usize),
            _ => self.scenery.faces.get(*self.by_id.get(&id)?),
        }
    }

    /// The faces of a mesh's object, solid or not. This does go through them all.
    pub fn of_object(&self, name: &str) -> impl Iterator<Item = &Face> {
        let all = self.scenery.faces.iter().chain(&self.scenery.decor);
        all.filter(move |face| self.scenery.object_of(face.id) == Some(name))
    }

    /// As [`Self::along`], for the faces that are only drawn.
    pub fn decor_along(&self, ray: Ray) -> impl Iterator<Item = &Face> {
        self.decor.passing(&self.scenery.decor, move |extent| {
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

    /// The faces of each run whose extent passes a test, which any extent around it must pass too.
    pub fn passing(&self, test: impl Fn(Extent) -> bool + Copy) -> impl Iterator<Item = &Face> {
        self.solid.passing(&self.scenery.faces, test)
    }
}

impl Runs {
    fn new(faces: &[Face]) -> Self {
        let runs: Vec<_> = faces.chunks(RUN).map(Extent::of_faces).collect();
        let around = |runs: &[Option<Extent>]| runs.iter().flatten().copied().reduce(Extent::union);
        Self {
            blocks: runs.chunks(RUN).map(around).collect(),
            runs,
        }
    }

    fn passing<'a>(
        &'a self,
        faces: &'a [Face],
        test: impl Fn(Extent) -> bool + Copy,
    ) -> impl Iterator<Item = &'a Face> {
        let contents = self.runs.chunks(RUN).zip(faces.chunks(RUN * RUN));
        (self.blocks.iter().zip(contents))
            .filter(move |(block, _)| block.is_some_and(test))
            .flat_map(|(_, (runs, faces))| runs.iter().zip(faces.chunks(RUN)))
            .filter(move |(run, _)| run.is_some_and(test))
            .flat_map(|(_, faces)| faces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timeline::Session;

    #[test]
    fn no_face_that_a_plain_search_finds_is_left_out() {
        let faces = Faces::new(Session::open("course").unwrap().state().scenery());
        let all = &faces.scenery.faces;
        assert!(faces.solid.blocks.len() > 1);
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
