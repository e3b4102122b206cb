//! The Field pane: one object's heights as an image, with what stands in it and what was tested.

use eframe::egui::{
    Align2, Color32, ColorImage, ComboBox, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions,
    Ui, pos2,
};
use glam::{Vec2, Vec3};

use super::plan::Plan;
use super::{battle, object_of};
use crate::engine::{FaceClass, Shape};
use crate::games::earthsiege::level::Level;
use crate::games::earthsiege::scenery::{Cell, HeightField, Object};
use crate::games::earthsiege::view::{cell_of_face, cell_target, shapes};
use crate::ui::kit::theme::{Palette, palette};
use crate::ui::kit::widgets::{empty_note, small_print};
use crate::ui::model::focus::Subject;
use crate::ui::model::moment::Moment;
use crate::ui::model::pane::{Pane, PaneKind, PerSession};
use crate::ui::model::workbench::{Desk, Workbench};
use crate::ui::panes::parts::point_at;

pub const PANE: PaneKind = PaneKind::of::<PerSession<FieldPane>>("EarthsiegeField", "Field");

const NOTE_HEIGHT: f32 = 20.0;

#[derive(Default)]
struct FieldPane {
    /// The object picked from the list. Without one, the pane follows the selection.
    pinned: Option<usize>,
    /// An object's image, and whether it is for the dark theme.
    image: Option<((usize, bool), TextureHandle)>,
}

impl Pane for FieldPane {
    fn show(&mut self, ui: &mut Ui, bench: &mut Desk) {
        let moment = bench.moment.clone();
        let Some(level) = battle(&moment).map(|battle| &**battle.level) else {
            return;
        };
        let pinned = self.pinned.filter(|index| *index < level.objects.len());
        let Some(index) = pinned.or_else(|| followed(bench, level)) else {
            return empty_note(ui, "The scene has no hills or buildings.");
        };
        self.heading(ui, level, index);

        let (object, field) = (&level.objects[index], &level.objects[index].field);
        let grid =
            [[0, 0], [field.columns.into(), field.rows.into()]].map(|cell| corner(field, cell));
        let border = field.cell_size() as f32;
        let shown = [grid[0] - border, grid[1] + border];
        let height = ui.available_height() - NOTE_HEIGHT;
        let plan = Plan::stretched(ui, "The field's heights", height, shown).undistorted();
        small_print(
            ui,
            "The model's +Y is up. Only what is inside the ring blocks.",
        );
        if !field.cells.is_empty() {
            // The first row has the least Y, and so goes at the bottom.
            let flipped = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
            plan.painter.image(
                self.image(ui, index, field).id(),
                plan.rect(grid),
                flipped,
                Color32::WHITE,
            );
        }
        draw_marks(&plan, &moment, bench, object, index);
        for subject in [bench.focus.selected, bench.focus.hovered] {
            if let Some(Subject::Face(face)) = subject
                && let Some((_, cell)) =
                    cell_of_face(level, face).filter(|(owner, _)| *owner == index)
            {
                outline(&plan, field, cell);
            }
        }
        point_at_cell(&plan, bench, level, index);
    }
}

impl FieldPane {
    fn heading(&mut self, ui: &mut Ui, level: &Level, index: usize) {
        let (object, field) = (&level.objects[index], &level.objects[index].field);
        ui.horizontal_wrapped(|ui| {
            let choice = ComboBox::from_id_salt("object").selected_text(level.label(index));
            let choice = choice.show_ui(ui, |ui| {
                ui.selectable_value(&mut self.pinned, None, "The selected or nearest");
                for index in 0..level.objects.len() {
                    ui.selectable_value(&mut self.pinned, Some(index), level.label(index));
                }
            });
            choice.response.accessible_name("Object shown");
            ui.weak(format!(
                "{} × {} cells of {}, top {}, radius {}",
                field.columns,
                field.rows,
                field.cell_size(),
                field.top(),
                object.radius
            ));
        });
    }

    fn image(&mut self, ui: &Ui, index: usize, field: &HeightField) -> &TextureHandle {
        let key = (index, ui.visuals().dark_mode);
        self.image.take_if(|(old, _)| *old != key);
        let (_, texture) = self.image.get_or_insert_with(|| {
            let heights = field
                .cells
                .iter()
                .map(|byte| field.heights[usize::from(*byte)]);
            let highest = heights.clone().max().unwrap_or(1);
            let pixels = heights.map(|height| shade(palette(ui), height, highest));
            let image =
                ColorImage::new([field.columns.into(), field.rows.into()], pixels.collect());
            (
                key,
                ui.ctx()
                    .load_texture("heights", image, TextureOptions::NEAREST),
            )
        });
        texture
    }
}

/// Any height at all blocks, so even the least stands out from none.
fn shade(colors: &Palette, height: i32, highest: i32) -> Color32 {
    let lowest = colors
        .panel
        .lerp_to_gamma(colors.class(FaceClass::Wall), 0.55);
    match height {
        0 => colors.panel,
        _ => lowest.lerp_to_gamma(
            colors.text,
            (height as f32 / highest.max(1) as f32).clamp(0.0, 1.0),
        ),
    }
}

/// The object of the selected face or sample, or else the one nearest to the selected actor.
fn followed(bench: &Workbench, level: &Level) -> Option<usize> {
    let selected = match bench.focus.selected {
        Some(Subject::Face(face)) => cell_of_face(level, face).map(|(object, _)| object),
        Some(Subject::Probe(id) | Subject::Candidate(id, _)) => {
            let probe = bench.moment.probe(id);
            probe.and_then(|probe| probe.candidates.iter().rev().find_map(object_of))
        }
        _ => None,
    };
    let actor = bench.actor_view();
    let from = actor.map_or(Vec3::ZERO, |actor| actor.position);
    let gap = |object: &Object| {
        object.placement.translation.drawn().distance(from) - object.radius as f32
    };
    let gaps = level.objects.iter().map(gap).enumerate();
    let nearest = gaps.min_by(|a, b| a.1.total_cmp(&b.1));
    selected.or(nearest.map(|(index, _)| index))
}

fn corner(field: &HeightField, cell: Cell) -> Vec2 {
    Vec2::from(field.corner(cell).map(|part| part as f32))
}

fn outline(plan: &Plan, field: &HeightField, cell: Cell) {
    let rect = plan.rect([cell, cell.map(|part| part + 1)].map(|cell| corner(field, cell)));
    plan.painter.rect_stroke(
        rect,
        0.0,
        Stroke::new(2.0, plan.colors.accent),
        StrokeKind::Outside,
    );
}

/// The radius, the actors and the points tested, each carried into the model.
fn draw_marks(plan: &Plan, moment: &Moment, bench: &Workbench, object: &Object, index: usize) {
    let (colors, flat) = (plan.colors, |point| {
        shapes::in_model(object, point).truncate()
    });
    if let Shape::Polygon(ring) = shapes::dist2_ring(object.placement.translation, object.radius) {
        plan.ring(ring.into_iter().map(flat), 1.0, colors.weak);
    }
    for actor in moment.actors.iter() {
        let is_player = moment.world().player() == Some(actor.id);
        let color = colors.body(is_player);
        let (at, rim) = (flat(actor.position), Stroke::new(1.0, colors.well));
        plan.painter.circle(plan.at(at), 4.0, color, rim);
        plan.label(at, Align2::LEFT_CENTER, &actor.name, color);
    }
    let probes = moment
        .probes()
        .filter(|(_, by, _)| by.is_none() || *by == bench.actor());
    for candidate in probes.flat_map(|(.., probe)| &probe.candidates) {
        if let Some(contact) = candidate
            .contact
            .filter(|_| object_of(candidate) == Some(index))
        {
            plan.sign(flat(contact.point), candidate.verdict);
        }
    }
}

fn point_at_cell(plan: &Plan, bench: &Workbench, level: &Level, index: usize) {
    let field = &level.objects[index].field;
    let cell = plan
        .pointer()
        .map(|point| field.cell_at(point.x.floor() as i64, point.y.floor() as i64));
    let Some((cell @ [column, row], byte)) = cell.and_then(|cell| Some((cell, field.byte(cell)?)))
    else {
        return;
    };
    outline(plan, field, cell);
    let text = format!(
        "cell {column}, {row} holds {byte}, which is {} high",
        field.cell_height(cell)
    );
    plan.response.clone().on_hover_text_at_pointer(text);
    if let Some(face) = cell_target(level, index, cell) {
        point_at(bench, &plan.response, face.into());
    }
}
