//! The Ray pane: the ray tool's aim, and each of its segments in section with its samples.

use eframe::egui::{Align, Align2, Grid, Id, Layout, RichText, Stroke, Ui, vec2};
use glam::{Vec2, Vec3};

use super::plan::Plan;
use super::{battle, column, fact, object_of};
use crate::engine::field::Path;
use crate::engine::{ActorId, Edit, FaceClass, FlatExtent, Probe, Shape, Verdict};
use crate::games::earthsiege::aim;
use crate::games::earthsiege::rules::{self, facts};
use crate::games::earthsiege::scenery::Object;
use crate::games::earthsiege::view::shapes::in_model;
use crate::timeline::Command;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{
    NumberBox, NumberInput, empty_note, list_scroll, quoted, verdict_sign,
};
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::pane::PaneKind;
use crate::ui::model::workbench::{Request, Workbench};
use crate::ui::panes::parts::{Sends, nearest, subject_row};
use crate::ui::panes::update::probe_rows;

pub const PANE: PaneKind = PaneKind::new("EarthsiegeRay", "Ray", |_| Box::new(show));

/// Each field's label, its path, and how much a drag of one point adds.
const AIM: [&[(&str, &str, f64)]; 2] = [
    &[
        ("x", "position.x", 16.0),
        ("y", "position.y", 16.0),
        ("z", "position.z", 8.0),
        ("reach", "reach", 8.0),
    ],
    &[
        ("yaw", "yaw", 32.0),
        ("pitch", "pitch", 16.0),
        ("roll", "roll", 32.0),
        ("radius", "radius", 2.0),
    ],
];
const LABEL_WIDTH: f32 = 38.0;
const SECTION_HEIGHT: f32 = 110.0;
/// How many strips the field under a segment is drawn in.
const STRIPS: usize = 400;
/// A long ray can enter hundreds of objects.
const MAX_SEGMENTS: usize = 12;

fn show(ui: &mut Ui, bench: &Workbench) {
    let moment = &bench.moment;
    let Some(battle) = battle(moment) else {
        return;
    };
    let Some((tool, _)) = battle.ray_tools().next() else {
        empty_note(
            ui,
            "There is no ray. Right-click in the viewport to aim one.",
        );
        ui.vertical_centered(|ui| ui.button("Add a ray"))
            .inner
            .sends(bench, Command::Edit(aim::edit("")));
        return;
    };
    list_scroll(ui, 1.0, |ui| {
        aim_fields(ui, bench, tool);
        ui.weak("Right-click in the viewport to aim it, or select its ball and drag.");
        ui.separator();
        for (id, probe) in moment.instruments() {
            if probe.rule != rules::RAY_SEGMENT || id.index > MAX_SEGMENTS {
                probe_rows(ui, bench, id, probe, bench.focus.probe() == Some(id));
                continue;
            }
            ui.add_space(4.0);
            if let Some(object) = probe.candidates.iter().find_map(object_of) {
                section(ui, bench, &battle.level.objects[object], id, probe);
            }
            probe_rows(ui, bench, id, probe, false);
            sample_rows(ui, bench, id, probe);
        }
    });
}

fn aim_fields(ui: &mut Ui, bench: &Workbench, tool: ActorId) {
    let width = (ui.available_width() / 4.0 - LABEL_WIDTH - 10.0).clamp(44.0, 80.0);
    let grid = Grid::new("aim").min_col_width(0.0).spacing([5.0, 2.0]);
    grid.show(ui, |ui| {
        for row in AIM {
            for &(label, field, speed) in row {
                ui.allocate_ui_with_layout(
                    vec2(LABEL_WIDTH, 18.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        ui.set_min_width(LABEL_WIDTH);
                        ui.label(label);
                    },
                );
                number(ui, bench, format!("{tool}.{field}"), speed, width, label);
            }
            ui.end_row();
        }
    });
}

/// Shows a field that can be changed, if there is one.
fn number(
    ui: &mut Ui,
    bench: &Workbench,
    text: String,
    speed: f64,
    width: f32,
    label: &str,
) -> Option<()> {
    let battle = bench.moment.world();
    let path = Path::parse(&text, battle).ok()?;
    let (value, scalar) = (path.get(battle)?, path.scalar(battle).ok()?);
    let name = format!("Ray {label}");
    let number = NumberBox::new(&name, value.as_f64(), speed, width);
    let (response, input) = number.show(ui, Id::unique(("ray", label)));
    if let Some(info) = path.info(battle) {
        response.on_hover_text(format!(
            "{}\n{}",
            path.describe(battle, value),
            quoted(info.description)
        ));
    }
    let request = match input? {
        NumberInput::Typed(typed) => match scalar.parse(&typed) {
            Ok(value) => Command::Edit(Edit::Set(text, value)).into(),
            Err(cause) => Request::Complain(format!("{label}: {cause}")),
        },
        NumberInput::Dragged(reached) => {
            Command::Drag(Edit::Set(text, nearest(scalar, reached.trunc()))).into()
        }
    };
    bench.send(request);
    Some(())
}

/// A line for each sample, as there can be hundreds.
fn sample_rows(ui: &mut Ui, bench: &Workbench, id: ProbeId, probe: &Probe) {
    ui.indent(id, |ui| {
        for (index, sample) in probe.candidates.iter().enumerate() {
            let Some(margin) = sample.margin else {
                continue;
            };
            let [x, y] =
                [facts::MODEL_X, facts::MODEL_Y].map(|name| fact(sample, name).unwrap_or(0));
            let outcome = match sample.verdict {
                Verdict::Hit => format!("below {}", margin.limit),
                Verdict::Miss => format!("not below {}", margin.limit),
                Verdict::Rejected => sample.reason.clone(),
            };
            let place = RichText::new(format!("({x}, {y}, {})", margin.measured));
            let row = subject_row(ui, bench, Subject::Candidate(id, index), false, |ui| {
                verdict_sign(ui, sample.verdict, palette(ui).verdict(sample.verdict));
                column(ui, 70.0, RichText::new(&sample.label));
                column(ui, 165.0, place.monospace());
                ui.weak(outcome);
            });
            row.on_hover_text("Its place in the model, and the field's height there");
        }
    });
}

/// The segment from the side, over the cells that it crosses, so that what lies between two samples shows.
fn section(ui: &mut Ui, bench: &Workbench, object: &Object, id: ProbeId, probe: &Probe) {
    let Some(&Shape::Segment(start, end)) = probe.shapes.first() else {
        return;
    };
    let [start, end] = [start, end].map(|point| in_model(object, point));
    let course = end - start;
    let flat = |point: Vec3| {
        Vec2::new(
            (point - start).dot(course) / course.length_squared().max(1.0),
            point.z,
        )
    };
    let mut samples = Vec::new();
    for (index, sample) in probe.candidates.iter().enumerate() {
        let point = sample.contact.map(|it| flat(in_model(object, it.point)));
        samples.extend(point.map(|point| (index, sample.verdict, point)));
    }
    let frame = [
        flat(start),
        Vec2::ZERO,
        Vec2::new(1.0, object.field.top() as f32),
    ];
    let FlatExtent { min, max } =
        FlatExtent::of(samples.iter().map(|(.., point)| *point).chain(frame));
    let plan = Plan::stretched(ui, "The segment from the side", SECTION_HEIGHT, [min, max]);
    let colors = plan.colors;

    let heights: Vec<_> = (0..STRIPS)
        .map(|strip| {
            let point = start
                .lerp(end, (strip as f32 + 0.5) / STRIPS as f32)
                .floor();
            object.field.height(point.x as i32, point.y as i32, 0)
        })
        .collect();
    let mut left = 0.0;
    for run in heights.chunk_by(PartialEq::eq) {
        let right = left + run.len() as f32 / STRIPS as f32;
        let column = plan.rect([Vec2::new(left, 0.0), Vec2::new(right, run[0] as f32)]);
        plan.painter.rect_filled(column, 0.0, plan.solid(0.7));
        left = right;
    }
    plan.line([Vec2::ZERO, Vec2::X], 1.0, colors.class(FaceClass::Ground));
    plan.line([start, end].map(flat), 1.2, colors.weak);
    let pointer = plan.response.hover_pos();
    for &(index, verdict, point) in &samples {
        let subject = Subject::Candidate(id, index);
        plan.sign(point, verdict);
        if [bench.focus.hovered, bench.focus.selected].contains(&Some(subject)) {
            plan.painter
                .circle_stroke(plan.at(point), 7.5, Stroke::new(1.5, colors.strong));
        }
        if pointer.is_some_and(|pointer| pointer.distance(plan.at(point)) < 8.0) {
            bench.send(Request::Hover(subject));
        }
    }
    plan.label(
        flat(end),
        Align2::RIGHT_BOTTOM,
        "never sampled",
        colors.verdict(Verdict::Rejected),
    );
}
