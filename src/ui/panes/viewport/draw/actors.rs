//! Actors, and the player's path.

use eframe::egui::Color32;
use glam::Vec3;

use super::Drawing;
use crate::engine::{ActorView, Extent, Role, Shape};
use crate::ui::kit::geometry::move_points;
use crate::ui::model::ghost::Ghost;
use crate::ui::model::layers::Layer;
use crate::ui::model::workbench::PATH_FRAMES;
use crate::ui::panes::viewport::labels::is_outline;
use crate::ui::panes::viewport::mesh::{Finish, Pen};

impl Drawing<'_> {
    pub(super) fn actor(&mut self, actor: &ActorView) {
        let (scene, colors, lens) = (self.scene, self.colors, self.lens);
        let color = colors.body(self.player == Some(actor.id));
        let has_figure = actor
            .parts
            .iter()
            .any(|part| part.role.is_figure() && scene.shows(part));
        // An actor that is nothing but an outline, such as a door, would otherwise be invisible.
        let only_bounds = is_outline(actor);
        // He is glass while the probes that decided are to be seen through him.
        let is_glass = scene.subject == Some(actor.id)
            && scene.has(Layer::PROBES)
            && !scene.bench.gist.probes.is_empty()
            && !scene.bench.playback.is_playing();
        let (finish, opacity) = if is_glass {
            (Finish::Faint, 0.42)
        } else {
            (Finish::Solid, 1.0)
        };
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
                    if only_bounds {
                        self.mesh
                            .fill(shape, color.gamma_multiply(0.1), Finish::Faint);
                    }
                    self.edge(shape, color.gamma_multiply(0.8), 1.3);
                }
                (Role::Fixture, &Shape::Box { min, max }) => {
                    // It stays put, and is coloured like the scenery that it stands for.
                    for face in (Extent { min, max }).faces(actor.id, lens.vertical) {
                        scene.look.draw(&face, &mut self.mesh);
                    }
                }
                (Role::Figure, &Shape::Segment(from, to)) => {
                    let thickness =
                        Extent::of_actor(actor).radius() * 0.07 / lens.units_per_point(from);
                    self.mesh.edges.line(
                        from,
                        to,
                        Pen(
                            colors.figure.gamma_multiply(opacity),
                            thickness.clamp(1.5, 24.0),
                        ),
                    );
                }
                (Role::Figure, shape) => {
                    self.mesh
                        .fill(shape, colors.figure.gamma_multiply(opacity), finish)
                }
                (Role::Livery, shape) => {
                    self.mesh.fill(shape, color.gamma_multiply(opacity), finish)
                }
                (Role::Trim, shape) => {
                    self.mesh
                        .fill(shape, colors.trim.gamma_multiply(opacity), finish)
                }
                (_, shape @ Shape::Box { .. }) if !has_figure => {
                    self.mesh.fill(shape, color.gamma_multiply(opacity), finish);
                    self.mesh.edges.outline(shape, lens, edge);
                }
                (_, shape) => {
                    let density = opacity * if has_figure { 0.22 } else { 0.6 };
                    self.mesh
                        .fill(shape, color.gamma_multiply(density), Finish::Glass);
                    self.edge(shape, color.gamma_multiply(density + 0.2), 1.0);
                }
            }
        }
        if !has_figure && actor.faces.is_empty() && actor.facing != Vec3::ZERO {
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

    pub(super) fn paths(&mut self) {
        let (bench, colors) = (self.scene.bench, self.colors);
        let Some(player) = self.scene.player() else {
            return;
        };
        let frame = bench.moment.stamp.frame;
        let positions = |start: usize, count| {
            bench
                .survey
                .path_in(bench.moment.world(), start)
                .take(count)
        };
        let start = frame.saturating_sub(PATH_FRAMES);
        // During a long replay the survey is left behind, and its path does not reach him.
        let joined = (bench.survey.frames_done() >= frame).then_some(player.position);
        self.path(
            positions(start, frame - start).chain(joined),
            colors.path.gamma_multiply(0.9),
        );
        self.path(
            [player.position]
                .into_iter()
                .chain(positions(frame + 1, PATH_FRAMES)),
            colors.path.gamma_multiply(0.4),
        );
        let before_edit = bench.path_before_edit.iter().copied();
        self.path(before_edit, colors.edit.gamma_multiply(0.5));
        if let Some(ghost) = &bench.ghost {
            let path = ghost
                .survey
                .path_in(bench.moment.world(), start)
                .take(2 * PATH_FRAMES);
            self.path(path, colors.ghost.gamma_multiply(0.6));
        }
        let compared = &bench.compared_path;
        let from = compared.partition_point(|(at, _)| *at < start);
        let near = compared[from..].iter().take(2 * PATH_FRAMES);
        self.path(near.clone().map(|(_, place)| *place), colors.record);
        for (_, place) in near.filter(|(at, _)| *at == frame) {
            let marks = &mut self.mesh.marks;
            marks.line(player.position, *place, Pen(colors.record, 1.0));
            marks.dot(*place, Pen(colors.record, 9.0));
        }
    }

    /// The player of another branch, as glass.
    pub(super) fn ghost(&mut self) {
        let (scene, bench) = (self.scene, self.scene.bench);
        let is_here =
            |it: &&Ghost| it.session.state().level_index() == bench.moment.world().level_index();
        let Some(ghost) = bench.ghost.as_ref().filter(is_here) else {
            return;
        };
        let Some([before, now]) = &ghost.player else {
            return;
        };
        let has_ended = ghost.session.frame() < bench.session.frame();
        let lag = if has_ended {
            0.0
        } else {
            1.0 - bench.playback.blend()
        };
        let shift = (before.position - now.position) * lag;
        let color = self.colors.ghost;
        for part in now.parts.iter().filter(|part| scene.shows(part)) {
            let mut shape = part.shape.clone();
            move_points(&mut shape, |point| point + shift);
            if part.role != Role::Bounds && !matches!(shape, Shape::Segment(..)) {
                self.mesh
                    .fill(&shape, color.gamma_multiply(0.18), Finish::Glass);
            }
            self.edge(&shape, color.gamma_multiply(0.8), 1.3);
        }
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
}
