//! Probes with their contacts, and whatever is selected or pointed at.

use eframe::egui::Color32;

use super::Drawing;
use crate::engine::{FaceClass, Probe, Report, Shape, Target, Verdict};
use crate::ui::model::focus::Subject;
use crate::ui::model::layers::Coloring;
use crate::ui::panes::viewport::mesh::{Finish, Pen};

impl Drawing<'_> {
    pub(super) fn trail(&mut self, trail: &[Report]) {
        for (index, report) in trail.iter().enumerate() {
            let strength = 0.4 * (index + 1) as f32 / trail.len() as f32;
            for stage in &report.stages {
                for probe in &stage.probes {
                    if self.scene.shows_probe(stage.actor, probe) {
                        self.probe_shapes(probe, true, strength, 1.2);
                    }
                }
            }
        }
    }

    pub(super) fn probes(&mut self) {
        let (scene, focus) = (self.scene, &self.scene.bench.focus);
        let singled_out = [focus.selected, focus.hovered].map(|subject| subject?.probe());
        let mut tested: Vec<(Target, Verdict)> = Vec::new();
        let mut shown = Vec::from_iter(scene.probes());
        // What decided is drawn last, and so lies on top.
        shown.sort_by_key(|(id, _)| scene.bench.gist.stresses(*id));
        for (id, probe) in shown {
            let (is_stressed, is_deciding) = (
                scene.bench.gist.stresses(id),
                scene.bench.gist.probes.contains(&id),
            );
            let strength = match singled_out {
                _ if is_deciding => 1.0,
                // In play they flicker a step ahead of the figure.
                _ if scene.bench.playback.is_playing() => 0.3,
                [None, None] if is_stressed => 1.0,
                [None, None] if scene.bench.gist.probes.is_empty() => 0.75,
                _ => 0.35,
            };
            let width = if is_deciding {
                2.6
            } else if is_stressed {
                1.6
            } else {
                1.1
            };
            if is_deciding {
                // A dark edge, since a steep face has nearly the colour of a hit.
                probe.shapes.iter().for_each(|it| {
                    self.mark(it, self.colors.panel.gamma_multiply(0.7), width + 2.4)
                });
            }
            self.probe_shapes(probe, is_stressed, strength, width);
            self.contacts(probe, is_stressed, strength);
            let candidates = probe.candidates.iter();
            tested.extend(candidates.filter_map(|it| Some((it.target?, it.verdict))));
            if is_deciding && !scene.bench.playback.is_playing() {
                self.touched_faces(probe);
            }
        }
        // One film for each thing tested, in the colour of its most telling verdict.
        tested.sort_by_key(|(_, verdict)| (*verdict != Verdict::Hit, *verdict == Verdict::Miss));
        if scene.bench.layers.coloring == Coloring::Tested {
            for (index, &(target, verdict)) in tested.iter().enumerate() {
                if tested[..index].iter().all(|(other, _)| *other != target) {
                    self.film(
                        target.into(),
                        self.colors.verdict(verdict).gamma_multiply(0.45),
                    );
                }
            }
        }
    }

    fn probe_shapes(&mut self, probe: &Probe, is_stressed: bool, strength: f32, width: f32) {
        let color = self
            .colors
            .probe(probe.verdict, is_stressed)
            .gamma_multiply(strength);
        for shape in &probe.shapes {
            self.mark(shape, color, width);
            if let Shape::Segment(from, _) = shape {
                self.mesh.marks.dot(*from, Pen(color, width + 2.0));
            }
        }
    }

    fn contacts(&mut self, probe: &Probe, is_stressed: bool, strength: f32) {
        let (lens, colors) = (self.lens, self.colors);
        for candidate in &probe.candidates {
            let Some(contact) = candidate.contact else {
                continue;
            };
            let color = colors
                .probe(candidate.verdict, is_stressed)
                .gamma_multiply(strength);
            if !is_stressed {
                self.mesh.marks.dot(contact.point, Pen(color, 5.0));
                continue;
            }
            let tip = contact.point + contact.normal * lens.units_per_point(contact.point) * 34.0;
            let (marks, halo) = (&mut self.mesh.marks, colors.panel.gamma_multiply(strength));
            marks.dot(contact.point, Pen(halo, 10.0));
            marks.dot(contact.point, Pen(color, 7.0));
            marks.arrow(contact.point, tip, lens, Pen(color, 1.8));
        }
    }

    /// Tints what stood in the way. The ground under his feet would tint the whole picture.
    fn touched_faces(&mut self, probe: &Probe) {
        let touched = probe
            .candidates
            .iter()
            .filter(|it| it.verdict != Verdict::Miss);
        for candidate in touched {
            if let Some(Target::Face(id)) = candidate.target
                && self
                    .scene
                    .face(id)
                    .is_some_and(|it| it.0.class != FaceClass::Ground)
            {
                self.film(
                    Subject::Face(id),
                    self.colors.verdict(candidate.verdict).gamma_multiply(0.2),
                );
            }
        }
    }

    fn film(&mut self, subject: Subject, color: Color32) {
        for shape in self.scene.shapes_of(subject) {
            self.mesh.fill(&shape, color, Finish::Film);
        }
    }

    pub(super) fn highlight(&mut self, subject: Subject, color: Color32) {
        let scene = self.scene;
        if let Some(id) = subject.probe()
            && let Some(probe) = scene.bench.moment.probe(id)
        {
            self.probe_shapes(probe, true, 1.0, 3.2);
            self.contacts(probe, true, 1.0);
            for (index, candidate) in probe.candidates.iter().enumerate() {
                let itself = Subject::Candidate(id, index);
                let color = self.colors.verdict(candidate.verdict);
                if subject == itself
                    || (subject == Subject::Probe(id) && candidate.verdict != Verdict::Miss)
                {
                    self.film(itself, color.gamma_multiply(0.22));
                    for shape in scene.shapes_of(itself) {
                        self.mark(&shape, color, 1.6);
                    }
                }
            }
            return;
        }
        if matches!(subject, Subject::Face(_)) {
            self.film(subject, color.gamma_multiply(0.1));
        }
        for shape in scene.shapes_of(subject) {
            self.mark(&shape, color, 1.4);
        }
    }
}
