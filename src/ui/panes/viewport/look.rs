//! How the scenery is coloured, and its mesh.

use std::collections::BTreeMap;

use eframe::egui::Color32;

use super::mesh::{Finish, Mesh, Pen};
use crate::engine::{Extent, Face, Scenery};
use crate::ui::kit::theme::Palette;
use crate::ui::model::extras::Extras;
use crate::ui::model::layers::{Coloring, Layer};
use crate::ui::model::workbench::Workbench;

/// All that the level's mesh depends on, besides the level.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub colors: &'static Palette,
    coloring: Coloring,
    layers: Layer,
    extras: &'static Extras,
}

impl Look {
    pub fn new(colors: &'static Palette, bench: &Workbench) -> Self {
        let layers = &bench.layers;
        let has_map = bench
            .sweeper
            .fitting_map(&bench.session)
            .is_some_and(|it| it.sweep().plan().area.is_some());
        let relevant = Layer::TERRAIN
            | Layer::MODELS
            | Layer::EDGES
            | Layer::MODEL_BOUNDS
            | Layer::LIQUIDS
            | Layer::DECOR;
        Self {
            colors,
            // Under a sweep's map the level is grey, so that no colour of it is taken for a result.
            coloring: if has_map {
                Coloring::Tested
            } else {
                layers.coloring
            },
            layers: layers.shown & relevant,
            extras: bench.extras(),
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
        let is_liquid = self.extras.liquids.contains(&face.surface);
        let color = match self.coloring {
            _ if is_liquid && self.layers.contains(Layer::LIQUIDS) => {
                self.extras.color_of(face.surface, self.colors)
            }
            Coloring::Class => self.colors.class(face.class),
            Coloring::Surface => self.extras.color_of(face.surface, self.colors),
            Coloring::Tested => self.colors.neutral,
        };
        // A shade apart, so that a model's floor shows against the terrain around it.
        color.lerp_to_gamma(self.colors.sky, if face.terrain { 0.24 } else { 0.0 })
    }

    pub fn draw(&self, face: &Face, mesh: &mut Mesh) {
        if !self.shows(face) {
            return;
        }
        mesh.face(face, self.color(face), Finish::Scenery);
        if self.layers.contains(Layer::EDGES) {
            let strength = if face.terrain { 0.06 } else { 0.4 };
            mesh.edges
                .border(face, Pen(self.colors.edge.gamma_multiply(strength), 1.0));
        }
    }

    fn draw_faintly(&self, face: &Face, mesh: &mut Mesh) {
        let color = |strength| self.colors.text.gamma_multiply(strength);
        mesh.face(face, color(0.14), Finish::Faint);
        if self.layers.contains(Layer::EDGES) {
            mesh.edges.ring(&face.vertices, Pen(color(0.2), 1.0));
        }
    }

    /// What lights up an object: a film on its faces, and a box that x-ray shows through walls.
    pub fn highlight<'a>(&self, faces: impl Iterator<Item = &'a Face>) -> Mesh {
        let (mut mesh, color) = (Mesh::default(), self.colors.accent);
        let faces: Vec<_> = faces.collect();
        for face in &faces {
            mesh.face(face, color.gamma_multiply(0.22), Finish::Film);
        }
        if let Some(extent) = Extent::of_faces(faces) {
            mesh.marks.frame(extent, Pen(color, 2.0));
        }
        mesh
    }

    pub fn mesh(&self, scenery: &Scenery) -> Mesh {
        let mut mesh = Mesh::default();
        scenery
            .faces
            .iter()
            .for_each(|face| self.draw(face, &mut mesh));
        if self.layers.contains(Layer::DECOR) {
            scenery
                .decor
                .iter()
                .for_each(|face| self.draw_faintly(face, &mut mesh));
        }
        if self.layers.contains(Layer::MODEL_BOUNDS) {
            let mut models = BTreeMap::<u32, Vec<&Face>>::new();
            for face in scenery.faces.iter().filter(|face| !face.terrain) {
                models.entry(face.id.owner).or_default().push(face);
            }
            for extent in models.into_values().filter_map(Extent::of_faces) {
                mesh.edges.frame(extent, Pen(self.colors.actor, 1.2));
            }
        }
        mesh
    }
}
