//! Icons, drawn as shapes so that they are sharp at any zoom and need no font.

use eframe::egui::{
    Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2,
};

use crate::engine::{EventKind, Verdict};

#[derive(Clone, Copy)]
pub enum Icon {
    First,
    Back,
    Play,
    Pause,
    Forward,
    Last,
    PreviousEvent,
    NextEvent,
    Close,
    Maximise,
    Restore,
}

/// A button with an icon. `name` is for screen readers.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let size = match icon {
        Icon::Play | Icon::Pause => vec2(36.0, 22.0),
        Icon::Close => vec2(16.0, 16.0),
        Icon::Maximise | Icon::Restore => vec2(18.0, 18.0),
        _ => vec2(24.0, 22.0),
    };
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let visuals = ui.style().interact(&response);
    if matches!(icon, Icon::Play | Icon::Pause) && !response.hovered() {
        ui.painter()
            .rect_filled(rect, 4.0, ui.visuals().selection.bg_fill);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4.0, visuals.bg_fill);
    }
    paint(ui.painter(), rect.center(), icon, visuals.fg_stroke.color);
    response
}

fn paint(painter: &Painter, center: Pos2, icon: Icon, color: Color32) {
    let mirrored = matches!(icon, Icon::First | Icon::Back | Icon::PreviousEvent);
    let at = |x: f32, y: f32| center + vec2(if mirrored { -x } else { x }, y);
    let fill = |points| {
        painter.add(Shape::convex_polygon(points, color, Stroke::NONE));
    };
    let triangle = |base, tip, half: f32| fill(vec![at(base, -half), at(tip, 0.0), at(base, half)]);
    let bar = |left, right| {
        painter.rect_filled(
            Rect::from_two_pos(at(left, -5.0), at(right, 5.0)),
            0.5,
            color,
        );
    };
    match icon {
        Icon::Play => triangle(-4.0, 6.0, 6.0),
        Icon::Pause => {
            bar(-4.5, -1.5);
            bar(1.5, 4.5);
        }
        Icon::Back | Icon::Forward => {
            bar(-5.0, -3.0);
            triangle(-1.0, 6.0, 5.0);
        }
        Icon::First | Icon::Last => {
            triangle(-7.0, -1.0, 4.5);
            triangle(-1.5, 4.5, 4.5);
            bar(4.5, 6.5);
        }
        Icon::PreviousEvent | Icon::NextEvent => {
            triangle(-7.0, -2.0, 4.0);
            fill(vec![
                at(-1.0, 0.0),
                at(3.5, -5.0),
                at(8.0, 0.0),
                at(3.5, 5.0),
            ]);
        }
        Icon::Maximise | Icon::Restore => {
            let (corner, end) = if matches!(icon, Icon::Maximise) {
                (4.5, 1.0)
            } else {
                (1.5, 5.5)
            };
            for side in [-1.0, 1.0] {
                let points = [(end, corner), (corner, corner), (corner, end)]
                    .map(|(x, y)| at(x * side, -y * side));
                painter.line(points.into(), Stroke::new(1.3, color));
            }
        }
        Icon::Close => cross(painter, center, Stroke::new(1.3, color)),
    }
}

/// A disc for a hit, a ring for a miss and a cross for a rejection, so that colour is not the
/// only sign.
pub fn verdict_icon(painter: &Painter, center: Pos2, verdict: Verdict, color: Color32) {
    match verdict {
        Verdict::Hit => drop(painter.circle_filled(center, 4.0, color)),
        Verdict::Miss => drop(painter.circle_stroke(center, 3.0, Stroke::new(1.3, color))),
        Verdict::Rejected => cross(painter, center, Stroke::new(1.8, color)),
    }
}

/// A shape for each kind of event, so that colour is not the only sign.
pub fn event_sign(center: Pos2, kind: EventKind, color: Color32) -> Shape {
    let corners: &[[f32; 2]] = match kind {
        EventKind::Hit => return Shape::circle_filled(center, 4.0, color),
        EventKind::Note | EventKind::Request | EventKind::Effect => {
            return Shape::circle_filled(center, 2.0, color);
        }
        EventKind::NearMiss => &[[0.0, -5.5], [4.5, 0.0], [0.0, 5.5], [-4.5, 0.0]],
        EventKind::Motion => &[[0.0, -4.0], [4.0, 3.5], [-4.0, 3.5]],
        EventKind::Landing => &[[-4.0, -3.5], [4.0, -3.5], [0.0, 4.0]],
        EventKind::Damage => &[[-3.5, -3.5], [3.5, -3.5], [3.5, 3.5], [-3.5, 3.5]],
        EventKind::Hazard => &[[-3.0, -7.0], [3.0, -7.0], [1.0, 7.0], [-1.0, 7.0]],
    };
    let points = corners.iter().map(|&[x, y]| center + vec2(x, y)).collect();
    Shape::convex_polygon(points, color, Stroke::NONE)
}

fn cross(painter: &Painter, center: Pos2, stroke: Stroke) {
    for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
        painter.line_segment([center - arm, center + arm], stroke);
    }
}
