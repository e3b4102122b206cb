//! Turns what moves into a mesh: actors, probes, paths and highlights.

use eframe::egui::Color32;
use glam::Vec3;

use super::geometry::{Extent, centroid};
use super::mesh::{Finish, Mesh, Pen};
use super::scene::Scene;
use crate::engine::{
    ActorView, Face, FaceClass, FaceId, Probe, Report, Role, Shape, Target, Verdict,
};
use crate::ui::focus::Subject;
use crate::ui::layers::{Coloring, Layer};

/// The path is drawn for this many frames each way.
const PATH_FRAMES: usize = 2000;
const MAX_NORMALS: usize = 4000;

/// `trail` holds the updates before this one, oldest first.
pub fn moving_things(scene: &Scene, trail: &[Report]) -> Mesh {
    let mut drawing = Drawing {
        scene,
        mesh: Mesh::default(),
    };
    scene.actors.iter().for_each(|actor| drawing.actor(actor));
    if scene.has(Layer::NORMALS) {
        drawing.normals();
    }
    if scene.has(Layer::PATH) {
        drawing.paths();
    }
    drawing.trail(trail);
    drawing.probes();
    let (focus, colors) = (&scene.bench.focus, scene.look.colors);
    for (subject, color) in [
        (focus.selected(), colors.strong),
        (focus.hovered(), colors.strong.gamma_multiply(0.7)),
    ] {
        if let Some(subject) = subject {
            drawing.highlight(subject, color);
        }
    }
    drawing.mesh
}

struct Drawing<'a> {
    scene: &'a Scene<'a>,
    mesh: Mesh,
}

impl Drawing<'_> {
    fn actor(&mut self, actor: &ActorView) {
        let (scene, colors, lens) = (self.scene, self.scene.look.colors, &self.scene.lens);
        let is_player = scene.bench.moment.world().player() == Some(actor.id);
        let color = if is_player {
            colors.player
        } else {
            colors.actor
        };
        let has_figure = actor
            .parts
            .iter()
            .any(|part| part.role == Role::Figure && scene.shows(part));
        // An actor that is nothing but an outline, such as a door, would otherwise be invisible.
        let only_bounds =
            actor.faces.is_empty() && actor.parts.iter().all(|part| part.role == Role::Bounds);
        let edge = Pen(colors.edge.gamma_multiply(0.55), 1.0);
        actor
            .faces
            .iter()
            .for_each(|face| scene.look.draw(face, &mut self.mesh));
        for part in actor
            .parts
            .iter()
            .filter(|part| only_bounds || scene.shows(part))
        {
            match (part.role, &part.shape) {
                (Role::Bounds, shape) => {
                    self.mesh
                        .edges
                        .outline(shape, lens, Pen(color.gamma_multiply(0.8), 1.3))
                }
                (Role::Fixture, &Shape::Box { min, max }) => self.fixture(Extent { min, max }),
                (Role::Figure, &Shape::Segment(from, to)) => {
                    let thickness =
                        Extent::of_actor(actor).radius() * 0.07 / lens.units_per_point(from);
                    self.mesh
                        .edges
                        .line(from, to, Pen(colors.figure, thickness.clamp(1.5, 24.0)));
                }
                (Role::Figure, shape) => self.mesh.fill(shape, colors.figure, Finish::Solid),
                (_, shape @ Shape::Box { .. }) if !has_figure => {
                    self.mesh.fill(shape, color, Finish::Solid);
                    self.mesh.edges.outline(shape, lens, edge);
                }
                (_, shape) => {
                    let density = if has_figure { 0.22 } else { 0.6 };
                    self.mesh
                        .fill(shape, color.gamma_multiply(density), Finish::Glass);
                    self.mesh.edges.outline(
                        shape,
                        lens,
                        Pen(color.gamma_multiply(density + 0.2), 1.0),
                    );
                }
            }
        }
        if !has_figure && actor.facing != Vec3::ZERO {
            let extent = Extent::of_actor(actor);
            let top = extent.foot(-lens.vertical);
            let reach = actor.facing * extent.reach(actor.facing);
            self.mesh.edges.arrow(
                top - reach * 0.7,
                top + reach * 0.9,
                lens,
                Pen(colors.edge, 2.0),
            );
        }
    }

    /// A box that stays put, coloured like the scenery that it stands for.
    fn fixture(&mut self, extent: Extent) {
        for (normal, corners) in extent.sides() {
            let class = match normal.dot(self.scene.lens.vertical) {
                0.5.. => FaceClass::Ground,
                ..-0.5 => FaceClass::Underside,
                _ => FaceClass::Wall,
            };
            let (id, vertices) = (FaceId { owner: 0, index: 0 }, corners.into());
            let face = Face {
                id,
                vertices,
                normal,
                class,
                surface: "",
                terrain: false,
            };
            self.scene.look.draw(&face, &mut self.mesh);
        }
    }

    fn normals(&mut self) {
        let (scene, lens) = (self.scene, &self.scene.lens);
        let (middle, range) = (
            lens.eye + lens.forward * super::lens::Lens::retreat(lens.distance, lens.orthographic),
            lens.distance * 2.0,
        );
        let near = scene
            .level
            .faces_where(|extent| middle.clamp(extent.min, extent.max).distance(middle) < range);
        let faces = near.chain(scene.actors.iter().flat_map(|actor| &actor.faces));
        let placed = faces
            .filter(|face| scene.look.shows(face))
            .map(|face| (centroid(&face.vertices), face.normal));
        for (from, normal) in placed
            .filter(|(from, _)| from.distance(middle) < range)
            .take(MAX_NORMALS)
        {
            let pen = Pen(scene.look.colors.text.gamma_multiply(0.8), 1.2);
            self.mesh
                .edges
                .arrow(from, from + normal * lens.distance * 0.05, lens, pen);
        }
    }

    fn paths(&mut self) {
        let (bench, colors) = (self.scene.bench, self.scene.look.colors);
        let Some(player) = self.scene.player() else {
            return;
        };
        let (frame, samples) = (bench.moment.stamp.frame, &bench.survey.samples);
        let positions = |start: usize, count| {
            samples
                .iter()
                .skip(start)
                .take(count)
                .map(|sample| sample.position)
        };
        let start = frame.saturating_sub(PATH_FRAMES);
        self.path(
            positions(start, frame - start).chain([player.position]),
            colors.path.gamma_multiply(0.9),
        );
        self.path(
            [player.position]
                .into_iter()
                .chain(positions(frame + 1, PATH_FRAMES)),
            colors.path.gamma_multiply(0.4),
        );
        self.path(
            bench
                .survey
                .path_before_edit
                .iter()
                .copied()
                .take(PATH_FRAMES),
            colors.edit.gamma_multiply(0.5),
        );
    }

    /// A line with a dot at each frame, so that spacing shows speed.
    fn path(&mut self, points: impl Iterator<Item = Vec3>, color: Color32) {
        let mut points: Vec<_> = points.collect();
        points.dedup();
        // A longer step than this is a move by hand, not something he travelled.
        let longest = self
            .scene
            .player()
            .map_or(f32::MAX, |player| Extent::of_actor(player).radius() * 4.0);
        for pair in points
            .windows(2)
            .filter(|pair| pair[0].distance(pair[1]) < longest)
        {
            self.mesh
                .marks
                .line(pair[0], pair[1], Pen(color.gamma_multiply(0.7), 1.4));
            self.mesh.marks.dot(pair[0], Pen(color, 3.6));
        }
    }

    fn trail(&mut self, trail: &[Report]) {
        for (index, report) in trail.iter().enumerate() {
            let strength = 0.4 * (index + 1) as f32 / trail.len() as f32;
            for stage in &report.stages {
                for probe in stage
                    .probes
                    .iter()
                    .filter(|probe| self.scene.shows_probe(stage.actor, probe))
                {
                    self.probe_shapes(probe, strength, 1.2);
                }
            }
        }
    }

    fn probes(&mut self) {
        let (scene, focus) = (self.scene, &self.scene.bench.focus);
        let singled_out = [focus.selected(), focus.hovered()].map(|subject| subject?.probe());
        let mut tested: Vec<(Target, Verdict)> = Vec::new();
        for (_, probe) in scene.probes() {
            let strength = match (singled_out, probe.verdict) {
                ([None, None], Verdict::Miss) => 0.55,
                ([None, None], _) => 1.0,
                _ => 0.25,
            };
            self.probe_shapes(
                probe,
                strength,
                if probe.verdict == Verdict::Miss {
                    1.2
                } else {
                    1.8
                },
            );
            self.contacts(probe, strength);
            tested.extend(
                probe
                    .candidates
                    .iter()
                    .filter_map(|c| Some((c.target?, c.verdict))),
            );
        }
        // One film for each thing tested, in the colour of its most telling verdict.
        tested.sort_by_key(|(_, verdict)| [0, 2, 1][*verdict as usize]);
        if scene.bench.layers.coloring == Coloring::Tested {
            for (index, &(target, verdict)) in tested.iter().enumerate() {
                if tested[..index].iter().all(|(other, _)| *other != target) {
                    self.film(
                        target.into(),
                        scene.look.colors.verdict(verdict).gamma_multiply(0.45),
                    );
                }
            }
        }
        self.movement();
    }

    fn probe_shapes(&mut self, probe: &Probe, strength: f32, width: f32) {
        let pen = Pen(
            self.scene
                .look
                .colors
                .verdict(probe.verdict)
                .gamma_multiply(strength),
            width,
        );
        for shape in &probe.shapes {
            self.mesh.marks.outline(shape, &self.scene.lens, pen);
            if let Shape::Segment(from, _) = shape {
                self.mesh.marks.dot(*from, Pen(pen.0, width + 2.0));
            }
        }
    }

    fn contacts(&mut self, probe: &Probe, strength: f32) {
        let (lens, colors) = (&self.scene.lens, self.scene.look.colors);
        for candidate in &probe.candidates {
            let Some(contact) = candidate.contact else {
                continue;
            };
            let color = colors.verdict(candidate.verdict).gamma_multiply(strength);
            let tip = contact.point + contact.normal * lens.units_per_point(contact.point) * 34.0;
            self.mesh.marks.dot(
                contact.point,
                Pen(colors.panel.gamma_multiply(strength), 10.0),
            );
            self.mesh.marks.dot(contact.point, Pen(color, 7.0));
            self.mesh
                .marks
                .arrow(contact.point, tip, lens, Pen(color, 1.8));
        }
    }

    /// How the actor moved in this update, against how it meant to.
    fn movement(&mut self) {
        let (bench, colors, lens) = (self.scene.bench, self.scene.look.colors, &self.scene.lens);
        let moment = &bench.moment;
        let index = moment
            .actors
            .iter()
            .position(|actor| Some(actor.id) == bench.actor());
        let Some(index) =
            index.filter(|_| self.scene.has(Layer::PROBES) && !bench.playback.is_playing())
        else {
            return;
        };
        let (Some(before), now) = (&moment.actors_before[index], &moment.actors[index]) else {
            return;
        };
        if moment.stages().is_empty() {
            return;
        }
        let wanted = moment
            .world()
            .wanted_movement(now.id)
            .map(|wanted| before.position + wanted);
        for (end, color) in [(wanted, colors.changed), (Some(now.position), colors.path)] {
            if let Some(end) = end.filter(|end| *end != before.position) {
                self.mesh
                    .marks
                    .arrow(before.position, end, lens, Pen(color, 2.4));
            }
        }
    }

    fn film(&mut self, subject: Subject, color: Color32) {
        for shape in self.scene.shapes_of(subject) {
            self.mesh.fill(&shape, color, Finish::Film);
        }
    }

    fn highlight(&mut self, subject: Subject, color: Color32) {
        let (scene, lens) = (self.scene, &self.scene.lens);
        if let Some((id, probe)) = subject
            .probe()
            .and_then(|id| Some((id, scene.bench.moment.probe(id)?)))
        {
            self.probe_shapes(probe, 1.0, 3.2);
            self.contacts(probe, 1.0);
            for (index, candidate) in probe.candidates.iter().enumerate() {
                let (itself, color) = (
                    Subject::Candidate(id, index),
                    scene.look.colors.verdict(candidate.verdict),
                );
                if subject == itself
                    || (subject == Subject::Probe(id) && candidate.verdict != Verdict::Miss)
                {
                    self.film(itself, color.gamma_multiply(0.22));
                    let outlines = scene.shapes_of(itself);
                    outlines
                        .iter()
                        .for_each(|shape| self.mesh.marks.outline(shape, lens, Pen(color, 1.6)));
                }
            }
            return;
        }
        if matches!(subject, Subject::Face(_)) {
            self.film(subject, color.gamma_multiply(0.1));
        }
        for shape in scene.shapes_of(subject) {
            self.mesh.marks.outline(&shape, lens, Pen(color, 1.4));
        }
    }
}
