//! What is painted flat over the picture: the pointer's name tag, the axis gizmo and the tape's reading.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, vec2,
};
use glam::Vec3;

use super::camera::Camera;
use super::lens::Lens;
use super::scene::Scene;
use crate::engine::Scenery;
use crate::ui::kit::theme::{class_name, palette};
use crate::ui::kit::widgets::{plate, rounded};
use crate::ui::model::focus::Subject;
use crate::ui::panes::update::sentence;

const GIZMO_RADIUS: f32 = 26.0;

/// Names what the pointer rests on.
pub fn name_tag(picture: &Response, scene: &Scene, subject: Subject) {
    picture.clone().on_hover_ui_at_pointer(|ui| {
        let probe = subject.probe().and_then(|id| scene.bench.moment.probe(id));
        let (name, about) = match (subject, probe) {
            (Subject::Actor(id), _) => (scene.bench.moment.actor_name(id), id.to_string()),
            (Subject::Face(id), _) if let Some((face, owner)) = scene.face(id) => {
                let sort = if id.owner == Scenery::DECOR {
                    "not solid"
                } else {
                    class_name(face.class)
                };
                (
                    owner.into(),
                    if owner.ends_with(sort) {
                        face.surface.into()
                    } else if face.surface.is_empty() {
                        sort.into()
                    } else {
                        format!("{sort}, {}", face.surface)
                    },
                )
            }
            (Subject::Candidate(_, index), Some(probe))
                if let Some(it) = probe.candidates.get(index) =>
            {
                (format!("{}: {}", probe.name, it.label), it.reason.clone())
            }
            (_, probe) => probe
                .map(|it| (it.name.into(), it.summary.clone()))
                .unwrap_or_default(),
        };
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(sentence(ui, &name, palette(ui).strong, &about));
    });
}

/// What the gizmo covers of a picture.
pub fn gizmo_place(picture: Rect) -> Rect {
    Rect::from_two_pos(
        picture.right_top(),
        picture.right_top() + vec2(-2.0, 2.0) * (GIZMO_RADIUS + 14.0),
    )
}

pub fn tape_reading(ui: &Ui, lens: &Lens, (from, to): (Vec3, Vec3)) {
    let Some(at) = lens.project(from.midpoint(to)) else {
        return;
    };
    let rise = (to - from).dot(lens.vertical);
    let level = (to - from).reject_from(lens.vertical).length();
    let way = if rise < 0.0 { "down" } else { "up" };
    let text = format!(
        "{}  ({} level, {} {way})",
        rounded(from.distance(to)),
        rounded(level),
        rounded(rise.abs())
    );
    let (colors, painter) = (palette(ui), ui.painter());
    let galley = painter.layout_no_wrap(text.clone(), FontId::monospace(12.0), colors.strong);
    let rect =
        Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 10.0), galley.size() + vec2(12.0, 6.0));
    plate(painter, rect, 4.0, colors.panel, galley);
    let reading = ui.interact(rect, Id::unique("tape reading"), Sense::hover());
    reading.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
}

/// What the console logs to the screen, under the toolbar.
pub fn log_lines(ui: &Ui, viewport: Rect, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    let (colors, painter) = (palette(ui), ui.painter());
    let galley = painter.layout_no_wrap(lines.join("\n"), FontId::monospace(12.0), colors.strong);
    let rect = Rect::from_min_size(viewport.min + vec2(14.0, 12.0), galley.size());
    plate(painter, rect.expand(5.0), 4.0, colors.panel, galley);
}

/// The engine's own axes. A click on one looks back along it.
pub fn gizmo(ui: &Ui, lens: &Lens, camera: &mut Camera) {
    let (colors, painter) = (palette(ui), ui.painter());
    let center = lens.rect.right_top() + vec2(-1.0, 1.0) * (GIZMO_RADIUS + 16.0);
    let mut axes = [
        ("x", Vec3::X, Color32::from_rgb(0xf0, 0x80, 0x60)),
        ("y", Vec3::Y, Color32::from_rgb(0x60, 0xd0, 0xa0)),
        ("z", Vec3::Z, Color32::from_rgb(0x70, 0xb0, 0xf8)),
    ];
    axes.sort_by(|a, b| b.1.dot(lens.forward).total_cmp(&a.1.dot(lens.forward)));
    painter.circle_filled(
        center,
        GIZMO_RADIUS + 10.0,
        colors.panel.gamma_multiply(0.5),
    );
    for (name, axis, color) in axes {
        let tip: Pos2 = center + vec2(axis.dot(lens.right), -axis.dot(lens.up)) * GIZMO_RADIUS;
        let handle = ui.interact(
            Rect::from_center_size(tip, vec2(16.0, 16.0)),
            Id::unique(("axis", name)),
            Sense::CLICK,
        );
        let label = format!("Look along the {name} axis");
        handle.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        painter.line_segment([center, tip], Stroke::new(2.0, color));
        painter.circle_filled(tip, if handle.hovered() { 8.5 } else { 7.0 }, color);
        painter.text(
            tip - vec2(0.0, 1.0),
            Align2::CENTER_CENTER,
            name,
            FontId::monospace(11.0),
            Color32::BLACK,
        );
        if handle.on_hover_text(label).clicked() {
            let already = lens.forward.dot(-axis) > 0.999;
            camera.look_along(if already { axis } else { -axis });
        }
    }
}
