//! An actor and its probes drawn flat and to scale, against a section of the level.

mod canvas;
mod section;

use eframe::egui::{Align2, Button, Id, Mesh, Rect, Sense, Stroke, Ui, pos2, vec2};
use glam::Vec3;

use super::Sitter;
use crate::engine::{ActorView, Candidate, Probe, Role, Shape, Verdict};
use crate::ui::kit::geometry::centroid;
use crate::ui::kit::theme::palette;
use crate::ui::kit::widgets::picture;
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::workbench::Workbench;
use crate::ui::panes::parts::point_at;
use canvas::Canvas;
use section::Sheet;

/// What is shown round a detail, in map units.
const DETAIL_REACH: f32 = 36.0;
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
    /// The probe whose contacts it zooms to, until the user asks for the whole.
    pub detail: Option<ProbeId>,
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
            detail: None,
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
        let (detail, id) = (self.detail_points(probes), Id::unique("whole diagrams"));
        let is_whole = ui.data(|data| data.get_temp(id)) == Some(true);
        let mut canvas = Canvas {
            painter: ui.painter_at(rect),
            sheet: self.sheet(rect, probes, if is_whole { &[] } else { &detail }),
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
            self.probe(&mut canvas, bench, id, probe);
        }
        canvas.write_labels(rect);
        canvas.note(
            rect.right_bottom() - vec2(5.0, 3.0),
            Align2::RIGHT_BOTTOM,
            name,
            canvas.colors.weak,
        );
        if !detail.is_empty() {
            let corner =
                Align2::RIGHT_TOP.anchor_size(rect.right_top() + vec2(-3.0, 3.0), vec2(56.0, 18.0));
            let button = ui.place(
                corner,
                Button::new(if is_whole { "Detail" } else { "Whole" }).small(),
            );
            if button.accessible_name("Zoom the diagram").clicked() {
                ui.data_mut(|data| data.insert_temp(id, !is_whole));
            }
        }
        if let Some(subject) = canvas.nearest.1 {
            point_at(bench, &response, subject);
        }
    }

    /// Where the probe that matters touched, or else where any did.
    fn detail_points(&self, probes: &[(ProbeId, &Probe)]) -> Vec<Vec3> {
        let points = |probe: &Probe| {
            let own = probe.shapes.iter().filter_map(|it| {
                if let Shape::Point(point) = it {
                    Some(*point)
                } else {
                    None
                }
            });
            // One that marks a point measures from it, and the other end matters as much.
            let ends = probe.shapes.iter().filter_map(|it| {
                if let Shape::Segment(from, to) = it {
                    Some([*from, *to])
                } else {
                    None
                }
            });
            let ends = ends
                .flatten()
                .filter(|_| probe.shapes.iter().any(|it| matches!(it, Shape::Point(_))));
            Vec::from_iter(
                own.chain(ends).chain(
                    probe
                        .candidates
                        .iter()
                        .filter_map(|it| Some(it.contact?.point)),
                ),
            )
        };
        let Some(id) = self.detail else {
            return Vec::new();
        };
        let own = self
            .sitter
            .moment
            .probe(id)
            .map(points)
            .filter(|it| !it.is_empty());
        own.unwrap_or_else(|| probes.iter().flat_map(|(_, probe)| points(probe)).collect())
    }

    fn sheet(&self, rect: Rect, probes: &[(ProbeId, &Probe)], detail: &[Vec3]) -> Sheet {
        let across = match self.from_behind {
            true => Vec3::Y.cross(self.view.facing),
            false => self.view.facing,
        };
        let parts = self.view.parts.iter().map(|part| &part.shape);
        let all = parts.chain(probes.iter().flat_map(|(_, probe)| &probe.shapes));
        // Each point with some room round it, and with his own axis at its height.
        let beside = |at: &Vec3| {
            [*at, self.view.position.with_y(at.y)].map(|center| Shape::Sphere {
                center,
                radius: DETAIL_REACH,
            })
        };
        let near = Vec::from_iter(detail.iter().flat_map(beside));
        let shapes = near.iter().chain(all.filter(|_| near.is_empty()));
        let mut room = rect.shrink(8.0);
        room.min.x += RULER_WIDTH;
        room.max.y -= 10.0;
        // Labels go on the right.
        room.max.x -= if self.shows_body {
            0.0
        } else {
            room.width() * 0.3
        };
        Sheet::fitting(self.view.position, across, shapes, room)
    }

    /// Heights above the feet.
    fn ruler(&self, canvas: &Canvas, rect: Rect) {
        let (colors, scale) = (canvas.colors, canvas.sheet.scale);
        let feet = self.view.position + Vec3::Y * self.sitter.actor.leg_height().0 as f32;
        let zero = canvas.sheet.at(feet).y;
        let step = if scale > 2.0 {
            10.0
        } else {
            (22.0 / scale / 25.0).log2().ceil().exp2().max(1.0) * 25.0
        };
        let lowest = ((zero - rect.bottom() + 6.0) / scale / step).ceil();
        for height in (0..24).map(|index| (lowest + index as f32) * step + 0.0) {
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

    fn probe(&self, canvas: &mut Canvas, bench: &Workbench, id: ProbeId, probe: &Probe) {
        let pointed_at = [bench.focus.selected, bench.focus.hovered];
        let is_lit = pointed_at
            .iter()
            .any(|subject| subject.and_then(Subject::probe) == Some(id));
        let is_stressed = is_lit
            || bench.gist.stresses(id)
            || self.detail == Some(id) && probe.verdict != Verdict::Hit;
        let color = canvas.colors.probe(probe.verdict, is_stressed);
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
            let color = canvas.colors.probe(candidate.verdict, is_stressed);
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
