//! What is painted flat over the picture: labels, the axis gizmo and the tape's reading.

use eframe::egui::{
    Align2, Color32, FontId, Id, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2,
};
use glam::Vec3;

use super::camera::Camera;
use super::lens::Lens;
use super::scene::Scene;
use crate::engine::{Extent, Marker};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{plate, quoted, rounded};
use crate::ui::model::workbench::Request;
use crate::ui::panes::parts::Sends;

const GIZMO_RADIUS: f32 = 26.0;

/// Names the markers, nearest first, leaving out any that would cover another.
pub fn marker_labels(ui: &Ui, scene: &Scene, mut markers: Vec<Marker>, range: f32) {
    let (lens, colors) = (&scene.lens, palette(ui));
    let distance = |marker: &Marker| {
        if lens.orthographic {
            0.0
        } else {
            marker.position.distance(lens.eye)
        }
    };
    markers.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    // The player is often at a marker, and matters more than its name.
    let player = scene.player().map(Extent::of_actor).and_then(|extent| {
        let size = vec2(1.0, 2.0) * extent.radius() / lens.units_per_point(extent.center());
        Some(Rect::from_center_size(lens.project(extent.center())?, size))
    });
    let mut taken: Vec<Rect> = player.into_iter().collect();
    let under_toolbar = lens.rect.with_max_y(lens.rect.top() + 40.0);
    let gizmo_size = vec2(-1.0, 1.0) * (GIZMO_RADIUS + 14.0) * 2.0;
    let under_gizmo = Rect::from_two_pos(lens.rect.right_top(), lens.rect.right_top() + gizmo_size);
    taken.extend([under_toolbar, under_gizmo]);
    for marker in &markers {
        let strength = (1.6 - distance(marker) / range).min(1.0);
        let Some(at) = lens.project(marker.position).filter(|_| strength > 0.55) else {
            continue;
        };
        let text = ui.painter().layout_no_wrap(
            marker.name.clone(),
            FontId::proportional(12.0),
            colors.text.gamma_multiply(strength),
        );
        let rect =
            Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 8.0), text.size() + vec2(10.0, 3.0));
        if lens.rect.contains_rect(rect)
            && taken.iter().all(|other| !other.intersects(rect))
            && !scene.hides(marker.position)
        {
            taken.push(rect);
            let label = ui.interact(rect, Id::unique(("marker", &marker.name)), Sense::CLICK);
            label.widget_info(|| {
                WidgetInfo::labeled(Role::Link, true, format!("Marker {}", marker.name))
            });
            let tip = format!("{}\nClick to go there.", quoted(&marker.about));
            let go = Request::marker(&marker.name, &marker.about);
            label.on_hover_text(tip.trim_start()).sends(scene.bench, go);
            let fill = colors.panel.gamma_multiply(0.75 * strength);
            let stem = [at, rect.center_bottom()];
            ui.painter().line_segment(stem, Stroke::new(1.5, fill));
            plate(ui.painter(), rect, 8.0, fill, text);
        }
    }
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
    let rect = Rect::from_min_size(viewport.min + vec2(14.0, 48.0), galley.size());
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
