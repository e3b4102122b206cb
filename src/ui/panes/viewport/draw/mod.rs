//! Turns what moves into a mesh: actors, probes, paths and highlights.

mod actors;
mod probes;

use eframe::egui::Color32;

use super::lens::Lens;
use super::mesh::{Finish, Mesh, Pen};
use super::scene::Scene;
use crate::engine::{ActorId, Report, Shape};
use crate::ui::kit::geometry::centroid;
use crate::ui::kit::theme::Palette;
use crate::ui::model::focus::Subject;
use crate::ui::model::layers::Layer;

const MAX_NORMALS: usize = 4000;

/// `trail` holds the updates before this one, oldest first.
pub fn moving_things(scene: &Scene, trail: &[Report]) -> Mesh {
    let mut drawing = Drawing {
        scene,
        lens: &scene.lens,
        colors: scene.look.colors,
        player: scene.bench.moment.world().player(),
        mesh: Mesh::default(),
    };
    scene.actors.iter().for_each(|actor| drawing.actor(actor));
    drawing.ghost();
    if scene.has(Layer::NORMALS) {
        drawing.normals();
    }
    if scene.has(Layer::PATH) {
        drawing.paths();
    }
    drawing.game_layers();
    drawing.trail(trail);
    drawing.probes();
    let (focus, colors) = (&scene.bench.focus, scene.look.colors);
    let faint = colors.strong.gamma_multiply(hover_strength(scene));
    for (subject, color) in [(focus.selected, colors.strong), (focus.hovered, faint)] {
        if let Some(subject) = subject {
            drawing.highlight(subject, color);
        }
    }
    drawing.mesh
}

/// The pointer nearly always rests on some terrain, so that is barely lit.
fn hover_strength(scene: &Scene) -> f32 {
    match scene.bench.focus.hovered {
        Some(Subject::Face(id)) if scene.face(id).is_some_and(|(face, _)| face.terrain) => 0.16,
        _ => 0.7,
    }
}

struct Drawing<'a> {
    scene: &'a Scene<'a>,
    lens: &'a Lens,
    colors: &'a Palette,
    player: Option<ActorId>,
    mesh: Mesh,
}

impl Drawing<'_> {
    /// An outline that whatever is in front hides.
    fn edge(&mut self, shape: &Shape, color: Color32, width: f32) {
        self.mesh.edges.outline(shape, self.lens, Pen(color, width));
    }

    /// An outline that x-ray shows through it.
    fn mark(&mut self, shape: &Shape, color: Color32, width: f32) {
        self.mesh.marks.outline(shape, self.lens, Pen(color, width));
    }

    fn game_layers(&mut self) {
        let bench = self.scene.bench;
        let Some(actor) = bench.actor() else { return };
        let layers = bench.extras().layers.iter();
        for layer in layers.filter(|layer| bench.layers.own.contains(layer.name)) {
            let color = (layer.color)(self.colors);
            for shape in (layer.shapes)(&bench.moment, actor) {
                if layer.filled {
                    self.mesh
                        .fill(&shape, color.gamma_multiply(0.25), Finish::Film);
                }
                self.edge(&shape, color.gamma_multiply(0.8), 1.2);
            }
        }
    }

    fn normals(&mut self) {
        let (scene, lens) = (self.scene, self.lens);
        let (middle, range) = (lens.target(), lens.distance * 2.0);
        let near = scene.level.near(middle, range);
        let faces = near.chain(scene.actors.iter().flat_map(|actor| &actor.faces));
        let placed = faces
            .filter(|face| scene.look.shows(face))
            .map(|face| (centroid(&face.vertices), face.normal));
        for (from, normal) in placed
            .filter(|(from, _)| from.distance(middle) < range)
            .take(MAX_NORMALS)
        {
            let pen = Pen(self.colors.text.gamma_multiply(0.8), 1.2);
            self.mesh
                .edges
                .arrow(from, from + normal * lens.distance * 0.05, lens, pen);
        }
    }
}
