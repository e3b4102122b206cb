//! Probes with their contacts, and whatever is selected or pointed at.

use eframe::egui::Color32;

use super::Drawing;
use crate::engine::{Probe, Report, Shape, Target, Verdict};
use crate::ui::model::focus::Subject;
use crate::ui::model::layers::{Coloring, Layer};
use crate::ui::panes::viewport::mesh::{Finish, Pen};

impl Drawing<'_> {
    pub(super) fn trail(&mut self, trail: &[Report]) {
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

    pub(super) fn probes(&mut self) {
        let (scene, focus) = (self.scene, &self.scene.bench.focus);
        let singled_out = [focus.selected(), focus.hovered()].map(|subject| subject?.probe());
        let mut tested: Vec<(Target, Verdict)> = Vec::new();
        let answer = focus.answer.as_ref().filter(|answer| answer.is_shown);
        for (id, probe) in scene.probes() {
            let is_cited = answer.is_some_and(|answer| answer.finding.probes.contains(&id));
            let strength = match (singled_out, probe.verdict) {
                _ if is_cited => 1.0,
                // In play they flicker a step ahead of the figure.
                _ if scene.bench.playback.is_playing() => 0.3,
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
        tested.sort_by_key(|(_, verdict)| (*verdict != Verdict::Hit, *verdict == Verdict::Miss));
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
        let is_shown = self.scene.has(Layer::PROBES) && !bench.playback.is_playing();
        let actor = bench.actor().filter(|_| is_shown);
        let Some((Some(before), now)) = moment.poses().find(|(_, now)| Some(now.id) == actor)
        else {
            return;
        };
        if moment.stages().is_empty() {
            return;
        }
        let stages = moment.stages().iter().enumerate();
        let mut own =
            stages.filter(|(index, stage)| stage.actor == Some(now.id) && moment.has_run(*index));
        let wanted = own.find_map(|(_, stage)| Some(before.position + stage.wanted_move?));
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

    pub(super) fn highlight(&mut self, subject: Subject, color: Color32) {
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
