//! What a paused update came to, written into the picture: the deciding probes, and his step.

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{
    Align2, Color32, FontId, Id, Painter, Pos2, Rect, Sense, Shape as Paint, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, accesskit::Role, vec2,
};
use glam::Vec3;

use super::labels::{Room, seen};
use super::scene::Scene;
use crate::engine::{Extent, Probe, Shape, Target, Verdict};
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::{plate, quoted};
use crate::ui::model::focus::Subject;
use crate::ui::model::gist::Step;
use crate::ui::panes::parts::point_at;

const MOST_PROBES: usize = 3;
const WIDTH: f32 = 230.0;
/// A step is drawn at least this long, in points. Its label has the true length.
const LEAST_ARROW: f32 = 72.0;

/// Where a probe did its work: its first contact that counted, or else the far end of its shape,
/// or else the actor that it is about.
fn spot(scene: &Scene, probe: &Probe) -> Option<Vec3> {
    let contacts = probe
        .candidates
        .iter()
        .filter_map(|it| Some((it.verdict, it.contact?)));
    let contact = contacts.min_by_key(|it| (it.0 != probe.verdict, it.0 == Verdict::Miss));
    let actor = || {
        probe.candidates.iter().find_map(|it| match it.target? {
            Target::Actor(id) => scene.actor(id),
            _ => None,
        })
    };
    contact
        .map(|it| it.1.point)
        .or_else(|| match probe.shapes.first() {
            Some(Shape::Segment(_, end)) => Some(*end),
            Some(shape) => Extent::of_shapes([shape]).map(Extent::center),
            None => actor().map(|it| Extent::of_actor(it).center()),
        })
}

pub fn probes(ui: &Ui, scene: &Scene, room: &mut Room) {
    let (colors, painter, lens) = (palette(ui), ui.painter_at(scene.lens.rect), &scene.lens);
    let figure = scene.subject.and_then(|id| seen(scene, scene.actor(id)?));
    let shown = Vec::from_iter(
        scene
            .probes()
            .filter(|(id, _)| scene.bench.gist.probes.contains(id)),
    );
    let ranked = scene
        .bench
        .gist
        .probes
        .iter()
        .filter_map(|id| shown.iter().find(|it| it.0 == *id));
    let mut written = Vec::new();
    for &(id, probe) in ranked {
        let Some(at) = spot(scene, probe)
            .and_then(|it| lens.project(it))
            .filter(|it| lens.rect.contains(*it))
        else {
            continue;
        };
        if written.len() == MOST_PROBES || written.contains(&&probe.summary) {
            continue;
        }
        let color = colors.verdict(probe.verdict);
        let mut job = LayoutJob::default();
        job.wrap.max_width = WIDTH.min(lens.rect.width() * 0.32);
        // A summary that opens with the name need not say it twice.
        let rest = probe
            .summary
            .strip_prefix(probe.name)
            .filter(|it| it.starts_with(' '))
            .map_or(format!("\n{}", probe.summary), String::from);
        for (words, color) in [(probe.name.into(), color), (quoted(&rest), colors.strong)] {
            job.append(
                &words,
                0.0,
                TextFormat::simple(FontId::proportional(13.0), color),
            );
        }
        let text = painter.layout_job(job);
        let beside = figure.map_or(Rect::from_pos(at), |it| it.union(Rect::from_pos(at)));
        let Some(rect) = room.take(places(beside, at, text.size() + vec2(14.0, 8.0))) else {
            continue;
        };
        written.push(&probe.summary);
        for stroke in [Stroke::new(3.5, colors.panel), Stroke::new(1.5, color)] {
            painter.line_segment([rect.clamp(at), at], stroke);
        }
        painter.circle(at, 4.5, color, Stroke::new(1.5, colors.panel));
        plate(&painter, rect, 5.0, colors.panel.gamma_multiply(0.94), text);
        painter.rect_stroke(rect, 5.0, Stroke::new(1.0, color), StrokeKind::Inside);
        let label = ui.interact(rect, Id::unique(("callout", id)), Sense::CLICK);
        label.widget_info(|| {
            WidgetInfo::labeled(Role::Link, true, format!("Decided by {}", probe.name))
        });
        point_at(scene.bench, &label, Subject::Probe(id));
    }
}

/// Places to either side of something, those on the side of a point and level with it first.
fn places(beside: Rect, at: Pos2, size: Vec2) -> impl Iterator<Item = Rect> {
    let mut sides = [
        (Align2::LEFT_CENTER, beside.right() + 44.0),
        (Align2::RIGHT_CENTER, beside.left() - 44.0),
    ];
    if at.x < beside.center().x {
        sides.reverse();
    }
    let rises = [
        -36.0, -66.0, -6.0, -96.0, 24.0, -126.0, 54.0, -156.0, 84.0, -200.0, 130.0,
    ];
    sides.into_iter().flat_map(move |(align, x)| {
        rises.map(|rise| align.anchor_size(Pos2::new(x, at.y + rise), size))
    })
}

/// Arrows from his feet: dashed for the step that he wanted, and solid for the one that he made.
pub fn step(ui: &Ui, scene: &Scene, room: &mut Room) -> Option<()> {
    let (colors, painter, lens) = (palette(ui), ui.painter_at(scene.lens.rect), &scene.lens);
    let actor = scene.actor(scene.subject?)?;
    let step = Step::of(&scene.bench.moment, actor.id)
        .filter(|it| it.wanted.is_some() || it.moved != Vec3::ZERO)?;
    let (body, ruler) = (Extent::of_actor(actor), scene.level.scenery.main_ruler());
    let feet = body.foot(lens.vertical);
    let longest = step
        .wanted
        .map_or(0.0, Vec3::length)
        .max(step.moved.length());
    // One that long was made by hand.
    (longest < body.radius() * 4.0 && body.radius() > lens.units_per_point(feet) * 12.0)
        .then_some(())?;
    let (from, scale) = (
        lens.project(feet)?,
        (LEAST_ARROW * lens.units_per_point(feet) / longest).max(1.0),
    );
    let arrows = [
        (step.wanted, true, colors.changed),
        (Some(step.moved), false, colors.path),
    ];
    let arrows = arrows.map(|(way, is_wish, color)| {
        Some((way?, lens.project(feet + way? * scale)?, is_wish, color))
    });
    for &(_, to, is_wish, color) in arrows.iter().flatten() {
        arrow(&painter, [from, to], color, colors.panel, is_wish);
        room.keep_clear(Rect::from_two_pos(from, to).expand(3.0));
    }
    for (way, to, is_wish, color) in arrows.into_iter().flatten() {
        let words = match way.length() {
            ..0.5 => "did not move".into(),
            length if is_wish => format!("wanted {}", ruler.size(length)),
            length => format!("moved {}", ruler.size(length)),
        };
        let text = painter.layout_no_wrap(words.clone(), FontId::proportional(12.5), color);
        let (size, ahead) = (text.size() + vec2(10.0, 4.0), (to - from).normalized());
        let reach = size * 0.5 + Vec2::splat(9.0);
        let ways = [
            if ahead == Vec2::ZERO {
                Vec2::Y
            } else {
                ahead / ahead.abs().max_elem()
            },
            vec2(-1.0, 0.0),
            vec2(1.0, 0.0),
            Vec2::Y,
            Vec2::Y * 2.2,
            vec2(-1.6, 0.0),
            vec2(1.6, 0.0),
        ];

        let offsets = ways.map(|it| it * reach);
        if let Some(rect) = room.take(offsets.map(|it| Rect::from_center_size(to + it, size))) {
            plate(&painter, rect, 4.0, colors.panel.gamma_multiply(0.9), text);
            let label = ui.interact(rect, Id::unique(("step", is_wish)), Sense::hover());
            label.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
        }
    }
    Some(())
}

fn arrow(painter: &Painter, [from, to]: [Pos2; 2], color: Color32, halo: Color32, is_dashed: bool) {
    if from.distance(to) < 8.0 {
        painter.circle(to, 4.5, color, Stroke::new(1.5, halo));
        return;
    }
    let ahead = (to - from).normalized();
    let (neck, wing) = (to - ahead * 11.0, ahead.rot90() * 6.0);
    painter.line_segment([from, neck], Stroke::new(5.0, halo.gamma_multiply(0.7)));
    match is_dashed {
        true => painter.extend(Paint::dashed_line(
            &[from, neck],
            Stroke::new(3.0, color),
            7.0,
            4.0,
        )),
        false => _ = painter.line_segment([from, neck], Stroke::new(3.0, color)),
    }
    painter.add(Paint::convex_polygon(
        vec![to, neck - wing, neck + wing],
        color,
        Stroke::new(1.0, halo),
    ));
}
