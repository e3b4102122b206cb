//! All that is in view for one pass, and what lies under the pointer.

use std::borrow::Cow;

use eframe::egui::Pos2;
use glam::Vec3;

use super::lens::Lens;
use super::look::Look;
use super::thrift::Quality;
use crate::engine::polygon::edges;
use crate::engine::{
    ActorId, ActorView, Contact, Extent, Face, FaceId, Part, Probe, Role, Shape, Target,
};
use crate::ui::kit::geometry::{Ray, centroid};
use crate::ui::model::faces::Faces;
use crate::ui::model::focus::{ProbeId, Subject};
use crate::ui::model::layers::Layer;
use crate::ui::model::workbench::Workbench;

/// How near, in points, the pointer must be to a line to pick it.
const PICK_REACH: f32 = 5.0;

/// As in the shader.
const FLOOR_RISE: f32 = 0.3;
/// A back counts as this much farther off, so that it gives way to a front that lies on it.
const BACK_SETBACK: f32 = 1.002;

pub struct Scene<'a> {
    pub bench: &'a Workbench,
    pub level: &'a Faces,
    /// The actors as drawn, which while playing is between two frames.
    pub actors: &'a [Cow<'a, ActorView>],
    /// The actor whose probes are drawn.
    pub subject: Option<ActorId>,
    pub lens: Lens,
    pub look: Look,
    pub quality: Quality,
    /// The centre and radius of the hole through which the player is seen.
    pub hole: (Vec3, f32),
}

/// A place under the pointer.
#[derive(Clone, Copy)]
pub struct Hit {
    pub subject: Subject,
    pub point: Vec3,
    /// Whether it is on a face, and not on an actor's volume or a probe.
    pub on_face: bool,
}

impl Scene<'_> {
    pub fn has(&self, layer: Layer) -> bool {
        self.bench.layers.has(layer)
    }

    pub fn actor(&self, id: ActorId) -> Option<&ActorView> {
        self.actors
            .iter()
            .map(Cow::as_ref)
            .find(|actor| actor.id == id)
    }

    pub fn player(&self) -> Option<&ActorView> {
        self.actor(self.bench.moment.world().player()?)
    }

    /// A face of the level or of an actor, with the name of what has it.
    pub fn face(&self, id: FaceId) -> Option<(&Face, &str)> {
        if let Some(face) = self.level.get(id) {
            return Some((face, self.level.scenery.name_of(id).unwrap_or("level")));
        }
        self.carried_faces()
            .find(|(_, face)| face.id == id)
            .map(|(actor, face)| (face, &*actor.name))
    }

    pub fn shows(&self, part: &Part) -> bool {
        self.has(match part.role {
            Role::Body => Layer::BODIES,
            Role::Fixture => Layer::MODELS,
            Role::Figure | Role::Livery | Role::Trim => Layer::FIGURES,
            Role::Bounds => Layer::BOUNDS,
        })
    }

    /// Whether a probe made for this actor is drawn.
    pub fn shows_probe(&self, actor: Option<ActorId>, probe: &Probe) -> bool {
        let is_wanted = self.has(Layer::ALL_ACTORS) || actor.is_none() || actor == self.subject;
        self.has(Layer::PROBES) && is_wanted && self.bench.layers.has_topic(probe.topic)
    }

    pub fn probes(&self) -> impl Iterator<Item = (ProbeId, &Probe)> {
        let shown = self.bench.moment.probes().filter(|(id, actor, probe)| {
            self.shows_probe(*actor, probe) && self.bench.moment.ran_here(id.stage)
        });
        shown.map(|(id, _, probe)| (id, probe))
    }

    /// The shapes that light up for a subject.
    pub fn shapes_of(&self, subject: Subject) -> Vec<Shape> {
        let outline = |face: &Face| Shape::Polygon(face.vertices.clone());
        let probe = subject.probe().and_then(|id| self.bench.moment.probe(id));
        match subject {
            Subject::Face(id) => Vec::from_iter(self.face(id).map(|(face, _)| outline(face))),
            Subject::Probe(_) => probe.map(|probe| probe.shapes.clone()).unwrap_or_default(),
            Subject::Candidate(_, index) => {
                match probe.and_then(|probe| probe.candidates.get(index)) {
                    Some(candidate) => match (&candidate.shape, candidate.target) {
                        (Some(shape), Some(Target::Face(_)) | None) => vec![shape.clone()],
                        (_, Some(target)) => self.shapes_of(target.into()),
                        (None, None) => Vec::new(),
                    },
                    None => Vec::new(),
                }
            }
            Subject::Actor(id) => self.actor(id).map_or_else(Vec::new, |actor| {
                let Extent { min, max } = Extent::of_actor(actor);
                vec![Shape::Box { min, max }]
            }),
        }
    }

    /// Whether any scenery stands between the eye and the player.
    pub fn is_hidden(&self, player: Extent) -> bool {
        let rise = self.lens.vertical * player.reach(self.lens.vertical) * 0.7;
        let heights = [-1.0, 0.0, 1.0].into_iter();
        heights
            .map(|height| player.center() + rise * height)
            .any(|point| self.hides(point))
    }

    /// Whether any scenery stands between the eye and a point.
    pub fn hides(&self, origin: Vec3) -> bool {
        let ray = Ray {
            origin,
            direction: self.lens.toward_eye(origin),
        };
        let is_before_eye = |distance: f32| distance < origin.distance(self.lens.eye);
        let mut parts = self.actors.iter().flat_map(|actor| &actor.parts);
        let mut faces = self
            .level
            .along(ray)
            .chain(self.carried_faces().map(|(_, face)| face));
        faces.any(|face| {
            self.faces_viewer(face) && ray.polygon(&face.vertices).is_some_and(is_before_eye)
        }) || parts.any(|part| {
            part.role == Role::Fixture && ray.shape(&part.shape).is_some_and(is_before_eye)
        })
    }

    /// What the user means by pointing here: a probe's line if one is near, or else what
    /// is drawn there.
    pub fn pick(&self, pointer: Pos2) -> Option<Hit> {
        let solid = self.pick_solid(pointer, None);
        // An actor is full of its own probes' lines, so the first click there is for the actor.
        let on_new_actor =
            solid.is_some_and(|hit| !hit.on_face && self.bench.focus.selected != Some(hit.subject));
        let wins = |hit: &Hit| !on_new_actor || matches!(hit.subject, Subject::Candidate(..));
        self.pick_probe(pointer)
            .filter(wins)
            .or_else(|| self.pick_faint(pointer, solid))
    }

    /// Picks among a solid hit and the see-through faces before it. Each click goes one deeper.
    fn pick_faint(&self, pointer: Pos2, solid: Option<Hit>) -> Option<Hit> {
        if solid.is_some_and(|hit| matches!(hit.subject, Subject::Actor(_))) {
            return solid;
        }
        let ray = self.lens.ray(pointer);
        let limit = solid.map_or(f32::INFINITY, |hit| hit.point.distance(ray.origin));
        let decor = self
            .level
            .decor_along(ray)
            .filter(|_| self.has(Layer::DECOR));
        // The walls of his own room are in the way of most clicks, and come last of all.
        let is_wanted = |face: &Face| {
            let to_player = self.hole.0 - centroid(&face.vertices);
            solid.is_none() || face.normal.dot(to_player) <= 0.0
        };
        let backs = self.level.along(ray).filter(|face| {
            self.has(Layer::BACKS)
                && self.look.shows(face)
                && !self.faces_viewer(face)
                && is_wanted(face)
        });
        let mut met: Vec<_> = (decor.map(|face| (face, BACK_SETBACK.recip())))
            .chain(backs.map(|face| (face, BACK_SETBACK)))
            .filter_map(|(face, bias)| Some((ray.polygon(&face.vertices)?, bias, face.id)))
            .filter(|(distance, bias, _)| distance * bias < limit)
            .collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        let faint = met.into_iter().map(|(distance, _, id)| Hit {
            subject: Subject::Face(id),
            point: ray.at(distance),
            on_face: true,
        });
        let hits: Vec<_> = faint.chain(solid).collect();
        let selected = self.bench.focus.selected;
        let mut deeper = hits.iter().skip_while(|hit| Some(hit.subject) != selected);
        deeper.nth(1).or(hits.first()).copied()
    }

    pub fn is_seen_from_behind(&self, face: &Face) -> bool {
        let corner = face.vertices.first();
        corner.is_some_and(|corner| face.normal.dot(self.lens.toward_eye(*corner)) < 0.0)
    }

    pub fn pick_solid(&self, pointer: Pos2, ignored: Option<ActorId>) -> Option<Hit> {
        let ray = self.lens.ray(pointer);
        let on_face = |face: &Face, subject| {
            let distance = ray.polygon(&face.vertices)?;
            let visible =
                self.faces_viewer(face) && !self.is_in_hole(ray.at(distance), face.normal);
            let bias = if self.is_seen_from_behind(face) {
                BACK_SETBACK
            } else {
                1.0
            };
            visible.then_some((distance, bias, subject, true))
        };
        let mut hits: Vec<_> = (self.level.along(ray))
            .filter_map(|face| on_face(face, Subject::Face(face.id)))
            .collect();
        for actor in self.actors.iter().filter(|actor| Some(actor.id) != ignored) {
            let itself = Subject::Actor(actor.id);
            // An actor that is a single face has nothing else to be picked by.
            for face in &actor.faces {
                let is_whole = actor.faces.len() == 1;
                hits.extend(on_face(
                    face,
                    if is_whole {
                        itself
                    } else {
                        Subject::Face(face.id)
                    },
                ));
            }
            for part in &actor.parts {
                if part.role != Role::Bounds && self.shows(part) {
                    hits.extend(ray.shape(&part.shape).map(|far| (far, 1.0, itself, false)));
                }
            }
        }
        let nearest = hits
            .into_iter()
            .min_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1)));
        let (distance, _, subject, on_face) = nearest?;
        Some(Hit {
            subject,
            point: ray.at(distance),
            on_face,
        })
    }

    fn pick_probe(&self, pointer: Pos2) -> Option<Hit> {
        let mut nearest = (PICK_REACH, None);
        let mut offer = |subject, (from, to): (Vec3, Vec3), bonus: f32| {
            let Some((a, b)) = self.lens.project(from).zip(self.lens.project(to)) else {
                return;
            };
            let along = ((pointer - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0);
            let gap = pointer.distance(a.lerp(b, along)) - bonus;
            if gap < nearest.0 {
                nearest = (gap, Some((subject, from.lerp(to, along))));
            }
        };
        for (id, probe) in self.probes() {
            let mut line = |ends| offer(Subject::Probe(id), ends, 0.0);
            for shape in &probe.shapes {
                match *shape {
                    Shape::Point(point) => line((point, point)),
                    Shape::Segment(from, to) => line((from, to)),
                    Shape::Polygon(ref corners) => edges(corners).for_each(&mut line),
                    // These wrap the actor closely, and would leave none of him to click on.
                    Shape::Sphere { .. } | Shape::Box { .. } => {}
                }
            }
            for (index, candidate) in probe.candidates.iter().enumerate() {
                if let Some(Contact { point, .. }) = candidate.contact {
                    offer(Subject::Candidate(id, index), (point, point), 3.0);
                }
            }
        }
        nearest.1.map(|(subject, point)| Hit {
            subject,
            point,
            on_face: false,
        })
    }

    fn carried_faces(&self) -> impl Iterator<Item = (&ActorView, &Face)> {
        self.actors
            .iter()
            .flat_map(|actor| actor.faces.iter().map(move |face| (actor.as_ref(), face)))
    }

    /// This and [`Self::is_in_hole`] are the shader's two reasons not to draw scenery solid.
    fn faces_viewer(&self, face: &Face) -> bool {
        let is_floor = face.normal.dot(self.lens.vertical) >= FLOOR_RISE;
        self.look.shows(face)
            && (!self.has(Layer::CUT_AWAY) || is_floor || !self.is_seen_from_behind(face))
    }

    fn is_in_hole(&self, point: Vec3, normal: Vec3) -> bool {
        let (toward, to_player) = (self.lens.toward_eye(point), self.hole.0 - point);
        let separates = normal.dot(toward) * normal.dot(to_player) < 0.0;
        separates
            && to_player.dot(toward) < 0.0
            && to_player.reject_from(toward).length() < self.hole.1
    }
}
