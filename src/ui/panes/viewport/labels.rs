//! Words over the picture, each where it covers no other: markers, doors and the player's pin.

use eframe::egui::{
    Align2, FontId, Id, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, accesskit, vec2,
};
use glam::Vec3;

use super::scene::Scene;
use crate::engine::{ActorView, Extent, Role};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{plate, quoted};
use crate::ui::model::focus::Subject;
use crate::ui::model::workbench::Request;
use crate::ui::panes::parts::Sends;

/// A player who looks smaller than this, in points, gets a pin.
const LEAST_FIGURE: f32 = 26.0;
const MOST_OUTLINES: usize = 12;

/// The room that is left for words.
pub struct Room {
    picture: Rect,
    taken: Vec<Rect>,
}

impl Room {
    /// `taken` is what floats over the picture. The player matters more than any word, too.
    pub fn new(scene: &Scene, mut taken: Vec<Rect>) -> Self {
        taken.extend(scene.player().and_then(|it| seen(scene, it)));
        Self {
            picture: scene.lens.rect,
            taken,
        }
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Takes the first of some places that is free.
    pub fn take(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let is_free = |rect: &Rect| {
            self.picture.contains_rect(*rect) && self.taken.iter().all(|it| !it.intersects(*rect))
        };
        let rect = places.into_iter().find(is_free)?;
        self.taken.push(rect.expand(1.0));
        Some(rect)
    }

    /// Writes a name on a stem over a point, if there is room.
    fn flag(&mut self, ui: &Ui, at: Pos2, name: &str, strength: f32) -> Option<Response> {
        let (colors, painter) = (palette(ui), ui.painter());
        let text = painter.layout_no_wrap(
            name.into(),
            FontId::proportional(12.0),
            colors.text.gamma_multiply(strength),
        );
        let rect = self
            .take([Align2::CENTER_BOTTOM
                .anchor_size(at - vec2(0.0, 8.0), text.size() + vec2(10.0, 3.0))])?;
        let fill = colors.panel.gamma_multiply(0.75 * strength);
        painter.line_segment([at, rect.center_bottom()], Stroke::new(1.5, fill));
        plate(painter, rect, 8.0, fill, text);
        Some(ui.interact(
            rect,
            Id::unique(("flag", name, at.x.to_bits())),
            Sense::CLICK,
        ))
    }
}

/// About where an actor is in the picture.
pub fn seen(scene: &Scene, actor: &ActorView) -> Option<Rect> {
    let (lens, extent) = (&scene.lens, Extent::of_actor(actor));
    let half = vec2(extent.reach(lens.right) * 0.7, extent.reach(lens.up));
    Some(Rect::from_center_size(
        lens.project(extent.center())?,
        half * 2.0 / lens.units_per_point(extent.center()),
    ))
}

/// Points him out when he is too small to be found.
pub fn pin(ui: &Ui, scene: &Scene, room: &mut Room) -> Option<()> {
    let figure = seen(scene, scene.player()?).filter(|it| it.size().max_elem() < LEAST_FIGURE)?;
    let (colors, painter) = (palette(ui), ui.painter_at(scene.lens.rect));
    let radius = LEAST_FIGURE / 2.0;
    for stroke in [
        Stroke::new(4.5, colors.panel),
        Stroke::new(2.0, colors.player),
    ] {
        painter.circle_stroke(figure.center(), radius, stroke);
    }
    let text = painter.layout_no_wrap("player".into(), FontId::proportional(12.5), colors.panel);
    let rect = room.take([Align2::CENTER_BOTTOM.anchor_size(
        figure.center() - Vec2::Y * (radius + 3.0),
        text.size() + vec2(10.0, 3.0),
    )])?;
    plate(&painter, rect, 8.0, colors.player, text);
    Some(())
}

/// Names the markers and then what is only an outline, such as a door, nearest first.
pub fn names(ui: &Ui, scene: &Scene, room: &mut Room, range: f32) {
    let lens = &scene.lens;
    let distance = |at: Vec3| {
        if lens.orthographic {
            0.0
        } else {
            at.distance(lens.eye)
        }
    };
    let mut flag = |at: Vec3, name: &str| {
        let strength = Some((1.6 - distance(at) / range).min(1.0)).filter(|it| *it > 0.55)?;
        let point = lens
            .project(at)
            .filter(|it| lens.rect.contains(*it) && !scene.hides(at))?;
        room.flag(ui, point, name, strength)
    };
    let mut markers = scene.bench.moment.world().markers();
    markers.sort_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
    for marker in &markers {
        if let Some(label) = flag(marker.position, &marker.name) {
            label.widget_info(|| {
                WidgetInfo::labeled(
                    accesskit::Role::Link,
                    true,
                    format!("Marker {}", marker.name),
                )
            });
            let tip = format!("{}\nClick to go there.", quoted(&marker.about));
            label
                .on_hover_text(tip.trim_start())
                .sends(scene.bench, Request::marker(&marker.name, &marker.about));
        }
    }
    let mut outlines = Vec::from_iter(scene.actors.iter().filter(|it| is_outline(it)));
    outlines.sort_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
    for actor in outlines.into_iter().take(MOST_OUTLINES) {
        // A door lies in its wall, which would hide its name.
        let (extent, toward) = (Extent::of_actor(actor), lens.toward_eye(actor.position));
        if let Some(label) = flag(
            extent.foot(-lens.vertical) + toward * extent.radius(),
            &actor.name,
        ) {
            label.sends(scene.bench, Request::Select(Subject::Actor(actor.id)));
        }
    }
}

/// Whether an actor is nothing but an outline.
pub fn is_outline(actor: &ActorView) -> bool {
    actor.faces.is_empty()
        && !actor.parts.is_empty()
        && actor.parts.iter().all(|part| part.role == Role::Bounds)
}
