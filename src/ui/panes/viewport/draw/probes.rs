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
                for probe in &stage.probes {
                    if self.scene.shows_probe(stage.actor, probe) {
                        self.probe_shapes(probe, strength, 1.2);
                    }
                }
            }
        }
    }

    pub(super) fn probes(&mut self) {
        let (scene, focus) = (self.scene, &self.scene.bench.focus);
        let singled_out = [focus.selected, focus.hovered].map(|subject| subject?.probe());
        let mut tested: Vec<(Target, Verdict)> = Vec::new();
        let answer = focus.shown_answer();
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
            let is_miss = probe.verdict == Verdict::Miss;
            self.probe_shapes(probe, strength, if is_miss { 1.2 } else { 1.8 });
            self.contacts(probe, strength);
            let candidates = probe.candidates.iter();
            tested.extend(candidates.filter_map(|it| Some((it.target?, it.verdict))));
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
        self.movement();
    }

    fn probe_shapes(&mut self, probe: &Probe, strength: f32, width: f32) {
        let color = self.colors.verdict(probe.verdict).gamma_multiply(strength);
        for shape in &probe.shapes {
            self.mark(shape, color, width);
            if let Shape::Segment(from, _) = shape {
                self.mesh.marks.dot(*from, Pen(color, width + 2.0));
            }
        }
    }

    fn contacts(&mut self, probe: &Probe, strength: f32) {
        let (lens, colors) = (self.lens, self.colors);
        for candidate in &probe.candidates {
            let Some(contact) = candidate.contact else {
                continue;
            };
            let color = colors.verdict(candidate.verdict).gamma_multiply(strength);
            let tip = contact.point + contact.normal * lens.units_per_point(contact.point) * 34.0;
            let (marks, halo) = (&mut self.mesh.marks, colors.panel.gamma_multiply(strength));
            marks.dot(contact.point, Pen(halo, 10.0));
            marks.dot(contact.point, Pen(color, 7.0));
            marks.arrow(contact.point, tip, lens, Pen(color, 1.8));
        }
    }

    /// How the actor moved in this update, against how it meant to.
    fn movement(&mut self) {
        let (bench, colors, lens) = (self.scene.bench, self.colors, self.lens);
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
        let mut own = moment.stages_of(now.id);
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
        let scene = self.scene;
        if let Some(id) = subject.probe()
            && let Some(probe) = scene.bench.moment.probe(id)
        {
            self.probe_shapes(probe, 1.0, 3.2);
            self.contacts(probe, 1.0);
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
