//! An actor and its probes drawn flat and to scale, against a section of the level.

mod canvas;
mod section;

use eframe::egui::{Align2, Mesh, Rect, Sense, Stroke, Ui, pos2, vec2};
use glam::Vec3;

use super::Sitter;
use crate::engine::{ActorView, Candidate, Probe, Role, Shape};
use crate::ui::kit::geometry::centroid;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::picture;
use crate::ui::model::focus::{Focus, ProbeId, Subject};
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::point_at;
use canvas::Canvas;
use section::Sheet;

const RULER_WIDTH: f32 = 30.0;
/// How near, in points, the pointer must be to a line to pick it.
const PICK_REACH: f32 = 6.0;

pub struct Diagram<'a> {
    sitter: Sitter<'a>,
    view: ActorView,
    /// Whether it looks along the actor's heading, and not across it.
    pub from_behind: bool,
    /// Whether it draws the actor's spheres and bounds.
    pub shows_body: bool,
    /// Candidates whose upright segments are drawn as bands of height.
    pub bands: &'a [Candidate],
    /// The words beside a contact, or with no candidate, beside a probe's point.
    pub label: fn(&Probe, Option<&Candidate>) -> Option<String>,
}

impl<'a> Diagram<'a> {
    /// Draws the actor as a stage found it, or else as it is now.
    pub(super) fn of(sitter: Sitter<'a>, stage: Option<usize>) -> Option<Self> {
        let moment = sitter.moment;
        let stage = stage.filter(|stage| *stage < moment.stages().len());
        let world = stage.map_or(moment.world(), |stage| {
            moment.explanation.state_before(stage)
        });
        Some(Self {
            sitter,
            view: world.actor_view(sitter.id)?,
            from_behind: false,
            shows_body: false,
            bands: &[],
            label: |_, _| None,
        })
    }

    pub fn show(&self, ui: &mut Ui, bench: &Workbench, height: f32, probes: &[(ProbeId, &Probe)]) {
        let name = if self.from_behind {
            "from behind"
        } else {
            "from the side"
        };
        let size = vec2(ui.available_width(), height);
        let (rect, response) = picture(ui, size, Sense::CLICK, &format!("Seen {name}"));
        if !ui.is_rect_visible(rect) {
            return;
        }
        let mut canvas = Canvas {
            painter: ui.painter_at(rect),
            sheet: self.sheet(rect, probes),
            colors: palette(ui),
            pointer: response.hover_pos(),
            nearest: (PICK_REACH, None),
            labels: Vec::new(),
        };
        canvas.painter.rect_filled(rect, 4.0, canvas.colors.well);
        self.level(&canvas, rect);
        self.ruler(&canvas, rect);
        self.bands.iter().for_each(|band| canvas.band(band, rect));
        self.actor(&canvas);
        for &(id, probe) in probes {
            self.probe(&mut canvas, &bench.focus, id, probe);
        }
        canvas.write_labels(rect);
        canvas.note(
            rect.right_bottom() - vec2(5.0, 3.0),
            Align2::RIGHT_BOTTOM,
            name,
            canvas.colors.weak,
        );
        if let Some(subject) = canvas.nearest.1 {
            point_at(bench, &response, subject);
        }
    }

    fn sheet(&self, rect: Rect, probes: &[(ProbeId, &Probe)]) -> Sheet {
        let across = match self.from_behind {
            true => Vec3::Y.cross(self.view.facing),
            false => self.view.facing,
        };
        let parts = self.view.parts.iter().map(|part| &part.shape);
        let shapes = parts.chain(probes.iter().flat_map(|(_, probe)| &probe.shapes));
        let mut room = rect.shrink(8.0);
        room.min.x += RULER_WIDTH;
        room.max.y -= 10.0;
        // Labels go on the right.
        room.max.x -= if self.shows_body {
            0.0
        } else {
            room.width() * 0.4
        };
        Sheet::fitting(self.view.position, across, shapes, room)
    }

    /// Heights above the feet.
    fn ruler(&self, canvas: &Canvas, rect: Rect) {
        let (colors, scale) = (canvas.colors, canvas.sheet.scale);
        let feet = self.view.position + Vec3::Y * self.sitter.actor.leg_height().0 as f32;
        let zero = canvas.sheet.at(feet).y;
        let step = ((22.0 / scale / 25.0).log2().ceil().exp2() * 25.0).max(25.0);
        let lowest = ((zero - rect.bottom() + 6.0) / scale / step).ceil();
        for height in (0..16).map(|index| (lowest + index as f32) * step + 0.0) {
            let y = zero - height * scale;
            if y > rect.top() + 6.0 {
                let line = Stroke::new(1.0, colors.outline.gamma_multiply(0.5));
                canvas
                    .painter
                    .hline(rect.left() + RULER_WIDTH..=rect.right(), y, line);
                let at = pos2(rect.left() + RULER_WIDTH - 3.0, y);
                canvas.note(at, Align2::RIGHT_CENTER, &height.to_string(), colors.weak);
            }
        }
    }

    fn level(&self, canvas: &Canvas, rect: Rect) {
        let moment = self.sitter.moment;
        let near = moment
            .faces
            .passing(|extent| canvas.sheet.crosses(extent, rect));
        let carried = moment.actors.iter().flat_map(|actor| &actor.faces);
        for face in near.chain(carried) {
            let Some(ends) = canvas.sheet.cut(face) else {
                continue;
            };
            let color = canvas.colors.class(face.class);
            // A shade behind each face shows which side of it is solid.
            let behind = canvas.sheet.along(-face.normal).normalized() * 4.0;
            let shade = Stroke::new(8.0, color.gamma_multiply(0.28));
            canvas
                .painter
                .line_segment(ends.map(|end| end + behind), shade);
            let ink = color.lerp_to_gamma(canvas.colors.text, 0.25);
            canvas.painter.line_segment(ends, Stroke::new(2.0, ink));
        }
    }

    fn actor(&self, canvas: &Canvas) {
        let (colors, sheet) = (canvas.colors, canvas.sheet);
        let figure = self.view.parts.iter().filter_map(|part| match &part.shape {
            Shape::Polygon(corners) if part.role.is_figure() => {
                Some((sheet.depth(centroid(corners)), part.role, corners))
            }
            _ => None,
        });
        let mut figure: Vec<_> = figure.collect();
        figure.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut mesh = Mesh::default();
        for (_, role, corners) in figure {
            let (first, color) = (
                mesh.vertices.len() as u32,
                match role {
                    Role::Livery => colors.player,
                    Role::Trim => colors.trim.lerp_to_gamma(colors.weak, 0.4),
                    _ => colors.figure,
                },
            );
            for corner in corners {
                mesh.colored_vertex(sheet.at(*corner), color.lerp_to_gamma(colors.well, 0.45));
            }
            for corner in first + 2..mesh.vertices.len() as u32 {
                mesh.add_triangle(first, corner - 1, corner);
            }
        }
        canvas.painter.add(mesh);
        let parts = self.view.parts.iter().filter(|_| self.shows_body);
        for part in parts.clone().filter(|part| part.role == Role::Bounds) {
            canvas.outline(
                &part.shape,
                Stroke::new(1.0, colors.weak.gamma_multiply(0.5)),
            );
        }
        for (number, part) in parts.filter(|part| part.role == Role::Body).enumerate() {
            canvas.outline(&part.shape, Stroke::new(1.0, colors.player));
            if let Shape::Sphere { center, .. } = part.shape {
                canvas.note(
                    sheet.at(center),
                    Align2::CENTER_CENTER,
                    &format!("#{number}"),
                    colors.strong,
                );
            }
        }
    }

    fn probe(&self, canvas: &mut Canvas, focus: &Focus, id: ProbeId, probe: &Probe) {
        let pointed_at = [focus.selected, focus.hovered];
        let is_lit = pointed_at
            .iter()
            .any(|subject| subject.and_then(Subject::probe) == Some(id));
        let color = canvas.colors.verdict(probe.verdict);
        let stroke = if is_lit {
            Stroke::new(2.5, color)
        } else {
            Stroke::new(1.2, color.gamma_multiply(0.8))
        };
        for shape in &probe.shapes {
            let gap = canvas.outline(shape, stroke);
            canvas.offer(gap, Subject::Probe(id));
            if let (Shape::Point(point), Some(text)) = (shape, (self.label)(probe, None)) {
                canvas.labels.push((canvas.sheet.at(*point), text, color));
            }
        }
        for (index, candidate) in probe.candidates.iter().enumerate() {
            let Some(contact) = candidate.contact else {
                continue;
            };
            let subject = Subject::Candidate(id, index);
            let at = canvas.sheet.at(contact.point);
            let color = canvas.colors.verdict(candidate.verdict);
            let radius = if pointed_at.contains(&Some(subject)) {
                5.0
            } else {
                3.0
            };
            canvas.painter.circle_filled(at, radius, color);
            canvas.painter.line_segment(
                [at, at + canvas.sheet.along(contact.normal) * 10.0],
                Stroke::new(1.2, color),
            );
            canvas.offer(
                canvas
                    .pointer
                    .map_or(f32::MAX, |pointer| pointer.distance(at) - 3.0),
                subject,
            );
            canvas
                .labels
                .extend((self.label)(probe, Some(candidate)).map(|text| (at, text, color)));
        }
    }
}
