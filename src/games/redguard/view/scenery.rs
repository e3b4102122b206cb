//! The faces of the terrain and of placed models.

use std::sync::Arc;

use glam::Vec3;

use crate::engine::polygon::polygon_normal;
use crate::engine::{Face, FaceId, Scenery};
use crate::games::redguard::actor::Surface;
use crate::games::redguard::collision::{Owner, Solid, classify, face_of};
use crate::games::redguard::level::{Level, Terrain, adjusting};
use crate::games::redguard::math::{Real, Wide};

impl Level {
    /// The terrain, the statics and the transient models.
    pub fn scenery(&self) -> Arc<Scenery> {
        Arc::clone(self.scenery.get_or_init(|| {
            let statics = (0..).map(Owner::Static).zip(self.statics.placed());
            let transients = (0..).map(Owner::Transient).zip(&self.transients);
            let solids = statics
                .chain(transients)
                .map(|(owner, placed)| Solid::of(placed, owner, placed.model.flags));
            let mut faces: Vec<_> = self.terrain.iter().flat_map(terrain_faces).collect();
            faces.extend(solids.flat_map(|solid| {
                // The engine reads the flags of statics only.
                let is_static = matches!(solid.owner, Owner::Static(_));
                faces_of(solid, !is_static || solid.model.collides_by_faces())
            }));
            let names = self
                .statics
                .placed()
                .iter()
                .map(|placed| placed.name.clone());
            let owners = std::iter::once("terrain".to_owned()).chain(names).collect();
            let mut scenery = Scenery {
                faces,
                owners,
                world: self.number,
                ..Scenery::default()
            };
            for run in adjusting::runs(self.statics.placed()) {
                let first = face_of(Some(Owner::Static(run.placed as u32)), run.faces.start);
                let mesh = self.statics.placed()[run.placed].model.mesh.as_ref();
                let number = mesh
                    .and_then(|it| it.object_of(first.index))
                    .map_or(first.index, |it| it.1);
                scenery.add_run(first, number, run.object, mesh.map(|it| it.unit));
            }
            for object in &self.decor {
                let first = decor_id(scenery.decor.len());
                scenery.add_run(first, first.index, object.name.clone(), Some(object.unit));
                let numbered = (scenery.decor.len()..)
                    .map(decor_id)
                    .zip(object.outlines.iter());
                scenery
                    .decor
                    .extend(numbered.map(|(id, corners)| decor_face(id, corners)));
            }
            Arc::new(scenery)
        }))
    }
}

fn decor_id(index: usize) -> FaceId {
    let (owner, index) = (Scenery::DECOR, index as u32);
    FaceId { owner, index }
}

fn decor_face(id: FaceId, corners: &[Vec3]) -> Face {
    let normal = polygon_normal(corners);
    Face {
        id,
        vertices: corners.to_vec(),
        normal,
        class: classify(Real::from((normal * 256.0).to_array()).rounded()),
        surface: "",
        terrain: false,
        is_solid: false,
    }
}

pub(super) fn faces_of(solid: Solid<'_>, is_solid: bool) -> impl Iterator<Item = Face> {
    (0..solid.model.faces.len() as u32).map(move |index| Face {
        id: face_of(Some(solid.owner), index),
        vertices: solid.outline(index),
        normal: solid.normal(index).real().drawn().normalize_or_zero(),
        class: classify(solid.normal(index)),
        surface: surface_name(solid.surface(index)),
        terrain: false,
        is_solid,
    })
}

fn terrain_faces(terrain: &Terrain) -> impl Iterator<Item = Face> {
    terrain.triangles().map(|(index, corners)| {
        let normal = Terrain::plane_normal(corners).unit();
        let sum = corners
            .iter()
            .fold(Wide::default(), |sum, corner| sum + corner.wide());
        Face {
            id: face_of(None, index),
            vertices: corners.map(Real::drawn).to_vec(),
            normal: normal.stored().drawn(),
            class: classify(normal.times(256.0).stored().rounded()),
            surface: surface_name(
                terrain
                    .surface_at(sum.times(1.0 / 3.0).stored().rounded())
                    .0,
            ),
            terrain: true,
            is_solid: true,
        }
    })
}

fn surface_name(surface: Surface) -> &'static str {
    match surface {
        Surface::WATER | Surface::SCAPEWATER => "water",
        Surface::DEEPWATER | Surface::SCAPEDEEPWATER => "deep water",
        Surface::LAVA => "lava",
        Surface::GLOOP => "gloop",
        Surface::SAND => "sand",
        Surface::WOOD => "wood",
        Surface::TILE => "tile",
        Surface::ROCK => "rock",
        _ => "",
    }
}
