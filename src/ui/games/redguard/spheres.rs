//! The Spheres pane: an actor's bounds, its spheres, each working copy of them and what they touched.

use eframe::egui::{Label, RichText, Ui};

use super::diagram::Diagram;
use super::{Reading, Sitter, list, readings};
use crate::engine::{Probe, Shape, Verdict};
use crate::games::redguard::actor::{Bounds, Sphere};
use crate::games::redguard::collision::spheres_of;
use crate::games::redguard::rules::{facts, topic};
use crate::ui::kit::widgets::{block, caption, coordinates, list_scroll, rounded, small_print};
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::subject_row;
use crate::ui::panes::update::candidate_details;

pub const PANE: PaneKind = PaneKind::new("RedguardSpheres", "Spheres", |_| Box::new(show));

const EXTENT: &str = "How far it reaches from its origin in the current animation";
const BOUNDS: &[Reading] = &[
    ("left, right", EXTENT, |actor| extents(&actor.bounds, 0)),
    ("up, down", EXTENT, |actor| extents(&actor.bounds, 1)),
    ("back, front", EXTENT, |actor| extents(&actor.bounds, 2)),
];

fn extents(bounds: &Bounds, axis: usize) -> String {
    let [negative, positive] = [bounds.negative, bounds.positive].map(|end| end.to_array()[axis]);
    format!("{negative}, {positive}")
}

fn show(ui: &mut Ui, bench: &Workbench) {
    let moment = &bench.moment;
    let Some(sitter) = Sitter::find(ui, moment, bench.actor()) else {
        return;
    };
    let mut copies = sitter.probes(&[topic::BODY, topic::OVERLAP, topic::STEP, topic::OBSTACLE]);
    let has_pushed =
        |probe: &Probe| probe.topic == topic::OBSTACLE && probe.verdict == Verdict::Hit;
    copies.retain(|(_, probe)| has_pushed(probe) || !radii(probe).is_empty());
    // Copies that touched nothing would only blur the spheres that they nearly coincide with.
    let pointed_at = [bench.focus.selected, bench.focus.hovered].map(|subject| subject?.probe());
    let mut drawn = copies.clone();
    drawn.retain(|(id, probe)| probe.verdict != Verdict::Miss || pointed_at.contains(&Some(*id)));
    list_scroll(ui, 2.0, |ui| {
        ui.columns(2, |halves| {
            for (ui, from_behind) in halves.iter_mut().zip([false, true]) {
                if let Some(mut diagram) = Diagram::of(sitter, None) {
                    (diagram.shows_body, diagram.from_behind) = (true, from_behind);
                    diagram.show(ui, bench, 170.0, &drawn);
                }
            }
        });
        caption(ui, "Working copies in this update");
        if copies.is_empty() {
            ui.weak("None was tested.");
        }
        for &(id, probe) in &copies {
            list(ui, bench, &[(id, probe)], |_| false);
            if bench.focus.probe() != Some(id) {
                block(ui, (id, "spheres"), |ui| {
                    ui.indent("touches", |ui| touches(ui, bench, id, probe));
                });
            }
        }
        caption(ui, &format!("Bounds of {}", sitter.name()));
        readings(ui, sitter, BOUNDS);
        block(ui, "shapes", |ui| shapes(ui, sitter));
    });
}

fn radii(probe: &Probe) -> Vec<f32> {
    let radius = |shape: &Shape| match shape {
        Shape::Sphere { radius, .. } => Some(*radius),
        _ => None,
    };
    probe.shapes.iter().filter_map(radius).collect()
}

/// Each sphere of a working copy, over the faces that it was the first to touch.
fn touches(ui: &mut Ui, bench: &Workbench, id: ProbeId, probe: &Probe) {
    let radii = radii(probe);
    let touched_by = |number: Option<usize>| {
        probe
            .candidates
            .iter()
            .enumerate()
            .filter(move |(_, candidate)| {
                let sphere = facts::SPHERE.among(&candidate.facts);
                candidate.verdict != Verdict::Miss && sphere.map(|sphere| sphere as usize) == number
            })
    };
    let all: Vec<_> = radii.iter().map(|radius| rounded(*radius)).collect();
    if !all.is_empty() {
        small_print(ui, format!("radii {}", all.join(", ")));
    }
    for number in (0..radii.len()).map(Some).chain([None]) {
        for (index, candidate) in touched_by(number) {
            subject_row(ui, bench, Subject::Candidate(id, index), false, |ui| {
                if let Some(number) = number {
                    ui.strong(format!("#{number}"));
                }
                candidate_details(ui, candidate, bench.gist.stresses(id));
            });
        }
    }
}

fn shapes(ui: &mut Ui, sitter: Sitter) {
    let level = &sitter.state.level;
    let (body, in_use) = (&sitter.actor.body, spheres_of(sitter.actor, level));
    let fallen = level
        .template(*sitter.actor.source)
        .definition
        .fallen
        .as_ref();
    let stored = [
        ("Built from the bounds", Some(&body.spheres)),
        (
            "For a hit or a death",
            fallen.map(|(_, body)| &body.spheres),
        ),
    ];
    shape(ui, "Spheres in use", &in_use);
    for (title, spheres) in stored {
        if let Some(spheres) = spheres.filter(|spheres| spheres[..] != in_use[..]) {
            shape(ui, title, spheres);
        }
    }
    shape(ui, "Spare, which no known query reads", &[body.spare]);
}

fn shape(ui: &mut Ui, title: &str, spheres: &[Sphere]) {
    /// No query reads more.
    const MOST_SHOWN: usize = 32;
    caption(ui, title);
    for (number, sphere) in spheres.iter().enumerate().take(MOST_SHOWN) {
        let center = coordinates(sphere.center.drawn());
        let text = format!("#{number}  radius {} at {center}", sphere.radius);
        ui.add(Label::new(RichText::new(text).monospace()).truncate());
    }
}
