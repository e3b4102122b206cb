//! The Move pane: where a HERC's steps ended, seen from above, and what came of each.

use eframe::egui::{Align2, RichText, Stroke, Ui};
use glam::{Vec2, Vec3};

use super::plan::Plan;
use super::{battle, fact, object_of};
use crate::engine::{ActorView, Candidate, FlatExtent, Probe, Shape, Stage, Verdict};
use crate::games::earthsiege::level::Level;
use crate::games::earthsiege::rules::{self, facts};
use crate::games::earthsiege::view::shapes::cell_outline;
use crate::ui::kit::widgets::{empty_note, list_scroll, row};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::update::{event_row, offer_stage, probe_rows};

pub const PANE: PaneKind = PaneKind::new("EarthsiegeMove", "Move", |_| Box::new(show));

const PLAN_HEIGHT: f32 = 170.0;
/// How much is shown around the steps, at least.
const SURROUNDINGS: f32 = 250.0;
/// How many cells are drawn on each side of the one tested.
const CELLS_AROUND: i64 = 8;

fn show(ui: &mut Ui, bench: &Workbench) {
    let moment = &bench.moment;
    let Some((battle, actor)) = battle(moment).zip(bench.actor_view()) else {
        return empty_note(ui, "Select a HERC.");
    };
    let own = || moment.probes().filter(|(_, by, _)| *by == Some(actor.id));
    let probes: Vec<_> = own().map(|(.., probe)| probe).collect();
    if !probes.iter().any(|probe| attempt(probe).is_some()) {
        let why = actor
            .skipped
            .as_ref()
            .map_or(String::new(), |why| format!(": {why}"));
        return empty_note(ui, &format!("No step by {} has led here{why}.", actor.name));
    }
    draw(ui, &battle.level, actor, &probes);
    list_scroll(ui, 1.0, |ui| {
        for (index, stage) in moment.stages().iter().enumerate() {
            let is_quiet = stage.probes.is_empty() && stage.events.is_empty();
            // A stop has nothing to say, but is a part of the response.
            if stage.actor != Some(actor.id) || (is_quiet && moment.changes(index).is_empty()) {
                continue;
            }
            heading(ui, bench, index, stage.stage);
            if !moment.has_run(index) {
                continue;
            }
            let mut rows: Vec<_> = own().filter(|(id, ..)| id.stage == index).collect();
            rows.retain(|(.., probe)| probe.verdict != Verdict::Miss || attempt(probe).is_some());
            rows.sort_by_key(|(.., probe)| attempt(probe).is_none());
            for (id, _, probe) in &rows {
                probe_rows(ui, bench, *id, probe, bench.focus.probe() == Some(*id));
            }
            // A step's own events say again what its probes have said.
            if rows.is_empty() {
                stage.events.iter().for_each(|event| event_row(ui, event));
            }
        }
    });
}

/// A stage's name, which moves the stage cursor there.
fn heading(ui: &mut Ui, bench: &Workbench, index: usize, stage: &Stage) {
    let at_cursor = bench.moment.stamp.stage == Some(index);
    let name = match bench.moment.has_run(index) {
        true => RichText::new(stage.name).strong(),
        false => RichText::new(stage.name).weak(),
    };
    let heading = row(ui, at_cursor, false, |ui| drop(ui.label(name)));
    offer_stage(heading, bench, index, stage);
}

/// Where a step began and ended, if that is what a probe is about.
fn attempt(probe: &Probe) -> Option<[Vec2; 2]> {
    match (probe.rule, probe.shapes.first()?) {
        (rules::PLACEMENT_FIRST | rules::PLACEMENT_SECOND, Shape::Segment(from, to)) => {
            Some([from.truncate(), to.truncate()])
        }
        _ => None,
    }
}

fn corners(shape: &Shape) -> impl Iterator<Item = Vec2> {
    let corners = match shape {
        Shape::Polygon(corners) => &corners[..],
        _ => &[],
    };
    corners.iter().map(|corner| corner.truncate())
}

fn draw(ui: &mut Ui, level: &Level, actor: &ActorView, probes: &[&Probe]) {
    let contacts = probes
        .iter()
        .filter(|probe| probe.rule == rules::CONTACT_ACTORS);
    let touches = contacts
        .clone()
        .filter(|probe| probe.verdict == Verdict::Hit);
    let ends = probes.iter().filter_map(|probe| attempt(probe)).flatten();
    let rings = touches
        .clone()
        .flat_map(|probe| &probe.shapes)
        .flat_map(corners);
    let FlatExtent { min, max } = FlatExtent::of(ends.chain(rings));
    let shown = [min - SURROUNDINGS, max + SURROUNDINGS];
    let height = PLAN_HEIGHT.min(ui.available_height() * 0.45);
    let plan = Plan::stretched(ui, "The move from above", height, shown).undistorted();
    let colors = plan.colors;

    for candidate in probes.iter().flat_map(|probe| &probe.candidates) {
        draw_cells(&plan, level, candidate);
    }
    for other in contacts.take(1).flat_map(|probe| &probe.candidates) {
        let fill = colors.actor.gamma_multiply(0.25);
        plan.polygon(
            other.shape.iter().flat_map(corners),
            fill,
            Stroke::new(1.0, colors.actor),
        );
    }
    for ring in touches.flat_map(|probe| &probe.shapes) {
        plan.ring(corners(ring), 1.2, colors.verdict(Verdict::Hit));
    }
    for (probe, [from, to]) in probes
        .iter()
        .filter_map(|probe| Some((probe, attempt(probe)?)))
    {
        let color = colors.verdict(probe.verdict);
        plan.line([from, to], 2.0, color);
        plan.painter.circle_filled(plan.at(from), 2.5, colors.text);
        plan.sign(to, probe.verdict);
        let (nth, anchor) = match probe.rule {
            rules::PLACEMENT_FIRST => ("first", Align2::LEFT_CENTER),
            _ => ("second", Align2::RIGHT_CENTER),
        };
        let outcome = if probe.verdict == Verdict::Hit {
            "blocked"
        } else {
            "clear"
        };
        plan.label(to, anchor, &format!("{nth}: {outcome}"), color);
    }
    plan.painter.circle_stroke(
        plan.at(actor.position.truncate()),
        8.0,
        Stroke::new(1.5, colors.path),
    );
    plan.footnote(&format!(
        "+Y is up. {} is now in the green ring.",
        actor.name
    ));
}

/// The blocking cells near one that was tested.
fn draw_cells(plan: &Plan, level: &Level, tested: &Candidate) {
    let (Some(object), Some(column), Some(row)) = (
        object_of(tested),
        fact(tested, facts::COLUMN),
        fact(tested, facts::ROW),
    ) else {
        return;
    };
    let (object, colors) = (&level.objects[object], plan.colors);
    let around = |middle: i64| middle - CELLS_AROUND..=middle + CELLS_AROUND;
    let cells = around(row).flat_map(|row| around(column).map(move |column| [column, row]));
    for cell in cells.filter(|cell| object.field.cell_height(*cell) != 0) {
        let outline = cell_outline(object, cell, 0).map(Vec3::truncate);
        plan.polygon(outline, plan.solid(0.55), Stroke::new(1.0, colors.well));
    }
}
