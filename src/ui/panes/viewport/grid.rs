//! The grid and the scale of a view without perspective.

use eframe::egui::{
    Align2, FontId, Id, Rect, Sense, Stroke, Ui, WidgetInfo, accesskit::Role, vec2,
};
use glam::Vec3;

use super::scene::Scene;
use crate::engine::Extent;
use crate::timeline::sweep::Plane;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::plate;

/// In points.
const LEAST_CELL: f32 = 56.0;

/// The least of 1, 2, 5, 10 and so on, or of their tenths, that is no less than a length.
fn round_length(least: f64) -> f64 {
    let decade = least.log10().floor() as i32;
    let lengths = [1.0, 2.0, 5.0, 10.0].map(|it| {
        if decade < 0 {
            it / 10f64.powi(-decade)
        } else {
            it * 10f64.powi(decade)
        }
    });
    lengths.into_iter().find(|it| *it >= least).unwrap_or(least)
}

/// From above it lies at the height of his feet, and from the side it stands on them. Returns
/// where the scale is.
pub fn show(ui: &Ui, scene: &Scene) -> Rect {
    let (lens, colors, painter) = (&scene.lens, palette(ui), ui.painter_at(scene.lens.rect));
    let (target, per_metre) = (lens.target(), scene.level.scenery.main_ruler().per_metre());
    let per_point = lens.units_per_point(target);
    let length = round_length(f64::from(LEAST_CELL * per_point) / per_metre.unwrap_or(1.0));
    let cell = (length * per_metre.unwrap_or(1.0)) as f32;
    let feet = scene
        .player()
        .map_or(target, |it| Extent::of_actor(it).foot(lens.vertical));
    let steepness = lens.forward.dot(lens.vertical);
    let (origin, axes, middle) = match steepness.abs() > 0.3 {
        true => {
            let middle = target + lens.forward * (feet - target).dot(lens.vertical) / steepness;
            (
                feet.project_onto(lens.vertical),
                Plane::of(scene.bench.session.game())
                    .axes
                    .map(|it| Vec3::AXES[it]),
                middle,
            )
        }
        false => (feet, [lens.right, lens.vertical], target),
    };
    let count = (lens.rect.size().length() * per_point / cell).ceil();
    let flat = |point: Vec3| {
        lens.rect.center()
            + vec2(
                (point - target).dot(lens.right),
                -(point - target).dot(lens.up),
            ) / per_point
    };
    let nearest = origin
        + axes
            .iter()
            .map(|it| *it * ((middle - origin).dot(*it) / cell).round() * cell)
            .sum::<Vec3>();
    for [across, along] in [axes, [axes[1], axes[0]]] {
        for line in -count as i32..=count as i32 {
            let ends = [-count, count]
                .map(|end| flat(nearest + (across * line as f32 + along * end) * cell));
            painter.line_segment(ends, Stroke::new(1.0, colors.strong.gamma_multiply(0.17)));
        }
    }
    let words = format!("{length} {}", per_metre.map_or("units", |_| "m"));
    let text = painter.layout_no_wrap(words.clone(), FontId::proportional(12.5), colors.strong);
    let size = vec2((cell / per_point).max(text.size().x) + 16.0, 34.0);
    let rect = Align2::RIGHT_BOTTOM.anchor_size(lens.rect.right_bottom() - vec2(8.0, 8.0), size);
    plate(&painter, rect, 4.0, colors.panel.gamma_multiply(0.9), text);
    let (bar, stroke) = (
        Rect::from_center_size(
            rect.center_bottom() - vec2(0.0, 8.0),
            vec2(cell / per_point, 6.0),
        ),
        Stroke::new(1.5, colors.strong),
    );
    painter.line(
        vec![
            bar.left_top(),
            bar.left_bottom(),
            bar.right_bottom(),
            bar.right_top(),
        ],
        stroke,
    );
    let scale = ui.interact(rect, Id::unique("scale"), Sense::hover());
    scale.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Scale: {words}")));
    scale.on_hover_text("The side of a cell of the grid");
    rect
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cell_has_a_round_length() {
        assert_eq!(
            [0.013, 0.3, 1.0, 56.0, 140.0].map(super::round_length),
            [0.02, 0.5, 1.0, 100.0, 200.0]
        );
    }
}
