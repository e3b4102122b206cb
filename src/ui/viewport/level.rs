//! The scenery made ready for drawing and picking, once for each level.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use eframe::egui::Color32;

use super::geometry::{Extent, Ray};
use super::mesh::{Finish, Mesh, Pen};
use crate::engine::{Face, FaceId, Scenery};
use crate::ui::layers::{Coloring, Layer, Layers};
use crate::ui::theme::Palette;

/// Faces are listed model by model and tile by tile, so a run of this many is close together.
const RUN: usize = 64;

pub struct Level {
    pub scenery: Arc<Scenery>,
    by_id: HashMap<FaceId, usize>,
    /// Around each run of faces.
    runs: Vec<Option<Extent>>,
}

/// All that the level's mesh depends on, besides the level.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub colors: &'static Palette,
    coloring: Coloring,
    layers: Layer,
}

impl Look {
    pub fn new(colors: &'static Palette, layers: &Layers) -> Self {
        let relevant =
            Layer::TERRAIN | Layer::MODELS | Layer::EDGES | Layer::MODEL_BOUNDS | Layer::LIQUIDS;
        Self {
            colors,
            coloring: layers.coloring,
            layers: layers.shown & relevant,
        }
    }

    pub fn shows(&self, face: &Face) -> bool {
        self.layers.contains(if face.terrain {
            Layer::TERRAIN
        } else {
            Layer::MODELS
        })
    }

    pub fn color(&self, face: &Face) -> Color32 {
        let is_liquid = ["water", "lava", "gloop"]
            .iter()
            .any(|name| face.surface.contains(name));
        let color = match self.coloring {
            _ if is_liquid && self.layers.contains(Layer::LIQUIDS) => {
                self.colors.surface(face.surface)
            }
            Coloring::Class => self.colors.class(face.class),
            Coloring::Surface => self.colors.surface(face.surface),
            Coloring::Tested => self.colors.neutral,
        };
        // A shade apart, so that a model's floor shows against the terrain around it.
        color.lerp_to_gamma(self.colors.sky, if face.terrain { 0.24 } else { 0.0 })
    }

    pub fn draw(&self, face: &Face, mesh: &mut Mesh) {
        if !self.shows(face) {
            return;
        }
        mesh.polygon(
            &face.vertices,
            face.normal,
            self.color(face),
            Finish::Scenery,
        );
        if self.layers.contains(Layer::EDGES) {
            let strength = if face.terrain { 0.06 } else { 0.4 };
            mesh.edges
                .border(face, Pen(self.colors.edge.gamma_multiply(strength), 1.0));
        }
    }
}

impl Level {
    pub fn new(scenery: Arc<Scenery>) -> Self {
        let faces = scenery.faces.iter().enumerate();
        Self {
            by_id: faces.map(|(index, face)| (face.id, index)).collect(),
            runs: scenery.faces.chunks(RUN).map(Extent::of_faces).collect(),
            scenery,
        }
    }

    pub fn face(&self, id: FaceId) -> Option<&Face> {
        self.scenery.faces.get(*self.by_id.get(&id)?)
    }

    /// The faces in every run whose extent passes a test.
    pub fn faces_where(&self, test: impl Fn(Extent) -> bool) -> impl Iterator<Item = &Face> {
        let runs = self.runs.iter().zip(self.scenery.faces.chunks(RUN));
        runs.filter(move |(extent, _)| extent.is_some_and(&test))
            .flat_map(|(_, faces)| faces)
    }

    pub fn faces_along(&self, ray: Ray) -> impl Iterator<Item = &Face> {
        self.faces_where(move |extent| ray.extent(extent).is_some())
    }

    pub fn surfaces(&self) -> Vec<&'static str> {
        let all: BTreeSet<_> = self.scenery.faces.iter().map(|face| face.surface).collect();
        all.into_iter().filter(|name| !name.is_empty()).collect()
    }

    pub fn mesh(&self, look: Look) -> Mesh {
        let mut mesh = Mesh::default();
        self.scenery
            .faces
            .iter()
            .for_each(|face| look.draw(face, &mut mesh));
        if look.layers.contains(Layer::MODEL_BOUNDS) {
            let mut models = BTreeMap::<u32, Vec<&Face>>::new();
            for face in self.scenery.faces.iter().filter(|face| !face.terrain) {
                models.entry(face.id.owner).or_default().push(face);
            }
            for extent in models.into_values().filter_map(Extent::of_faces) {
                mesh.edges.frame(extent, Pen(look.colors.actor, 1.2));
            }
        }
        mesh
    }
}
