//! A placed model, and how a segment or spheres reach its faces.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::admission::{self, Gap};
use super::face::{Explanation, Face};
use super::{Log, PlacedSpheres, Sides, classify};
use crate::engine::{ActorId, Candidate, FaceClass, FaceId, Ruler, Shape, Target, Verdict};
use crate::games::redguard::actor::{ModelFlags, Surface};
use crate::games::redguard::level::{Fence, Model, Placed, Shortlist, Subobject};
use crate::games::redguard::math::{Matrix, Normal, Point, Real, Units, Wide, round_even};
use crate::games::redguard::rules;

/// A query with more spheres than this touches nothing.
const MOST_SPHERES: usize = 24;
const MOST_TOUCHES: usize = 32;
/// The rank of a contact at a segment's far end.
const FULL_RANK: f64 = 32768.0;
const OUTSIDE_MODEL: &str = "not tested, as the model's bounds are not reached";
const OUTSIDE_SUBOBJECT: &str = "not tested, as its subobject's bounds are not reached";

/// The contacts of one query with one model; it stops at 32.
pub type Touches = ArrayVec<Touch, MOST_TOUCHES>;

/// Whose model it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Static(u32),
    Transient(u32),
    Actor(ActorId),
}

impl Owner {
    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Actor(id) => Some(id),
            _ => None,
        }
    }
}

/// Names a face. The terrain is owner 0, so that it needs no level to be named.
pub fn face_of(owner: Option<Owner>, index: u32) -> FaceId {
    let owner = match owner {
        None => 0,
        Some(Owner::Static(number)) => number + 1,
        Some(Owner::Transient(number)) => 0x4000_0000 | number,
        Some(Owner::Actor(id)) => 0x8000_0000 | u32::from(id.0),
    };
    FaceId { owner, index }
}

/// A line between whole map coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    /// Straight down through a point, from `reach` above it to `reach` below.
    pub fn vertical(center: Point, reach: Units) -> Self {
        Self {
            from: center.lowered(-reach),
            to: center.lowered(reach),
        }
    }

    pub fn lowered(self, by: Units) -> Self {
        Self {
            from: self.from.lowered(by),
            to: self.to.lowered(by),
        }
    }

    pub fn shapes(self) -> Vec<Shape> {
        vec![Shape::Segment(self.from.drawn(), self.to.drawn())]
    }
}

/// A contact, rounded as the movement rules receive it.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub point: Point,
    pub normal: Normal,
    /// How far along a segment it is, from 0 to 32768.
    pub rank: i32,
    pub face: u32,
    /// Which of a query's spheres made it, if the query has several.
    pub sphere: Option<u8>,
}

impl Touch {
    pub fn class(&self) -> FaceClass {
        classify(self.normal)
    }
}

/// A model whose faces an actor can meet in this update.
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a> {
    pub name: &'a str,
    pub owner: Owner,
    pub model: &'a Model,
    pub position: Real,
    pub matrix: Matrix,
    pub candidate_type: u8,
    pub flags: ModelFlags,
    /// Holds its faces, in world axes.
    pub fence: Fence,
}

impl<'a> Solid<'a> {
    /// The candidate type of a static placement.
    pub const STATIC: u8 = 0x20;
    /// A sliding actor's body ignores this candidate type.
    pub const IGNORED_WHILE_SLIDING: u8 = 0x40;
    /// The candidate type of an actor's model or a transient one, which a rope jump ignores.
    pub const LOOSE: u8 = 0x80;
    /// The ledge scan ignores the undersides of candidates whose type has this bit.
    pub const NO_UNDERSIDE: u8 = 0x08;

    pub fn of(placed: &'a Placed, owner: Owner, flags: ModelFlags) -> Self {
        Self {
            name: &placed.name,
            owner,
            model: &placed.model,
            position: placed.position.real(),
            matrix: placed.matrix,
            candidate_type: placed.candidate_type,
            flags,
            fence: Fence::BOUNDLESS,
        }
    }

    /// A model that is no static, at the origin and unturned.
    pub fn loose(name: &'a str, owner: Owner, model: &'a Model, flags: ModelFlags) -> Self {
        Self {
            name,
            owner,
            model,
            position: Real::default(),
            matrix: Matrix::default(),
            candidate_type: Self::LOOSE,
            flags,
            fence: Fence::BOUNDLESS,
        }
    }

    /// Lists where a segment crosses the model.
    pub(super) fn cross(
        &self,
        segment: Segment,
        sides: Sides,
        touches: &mut Touches,
        log: &mut Log,
    ) {
        let (from, to) = (
            self.to_model(segment.from.real().wide()),
            self.to_model(segment.to.real().wide()),
        );
        let reach = log.narrow(Fence::of_segment(from, to));
        if !reach.misses(&self.model.fences().model) {
            self.cross_faces([from, to], &reach, sides, touches, log);
        }
    }

    fn cross_faces(
        &self,
        [from, to]: [Wide; 2],
        reach: &Fence,
        sides: Sides,
        touches: &mut Touches,
        log: &mut Log,
    ) {
        let would_meet = |face: Face| face.meet_segment(from, to, sides).is_ok();
        if let Err(gap) = admission::segment_to_ball(from, to, self.model.radius) {
            return self.note_lost(log, None, gap, would_meet);
        }
        self.visit_within(reach, |part, faces| {
            let admit = |bounds| admission::segment_to_part(from, to, bounds);
            if let Some(Err(gap)) = part.bounds.map(admit) {
                self.note_lost(log, Some(part), gap, would_meet);
                return Continue(());
            }
            for index in faces {
                let face = self.face(index);
                match face.meet_segment(from, to, sides) {
                    Ok((point, fraction)) => touches.push(self.touch(index, point, fraction)),
                    Err(miss) => {
                        self.note_miss(log, index, || face.explain_segment(miss, from, to))
                    }
                }
                if touches.is_full() {
                    self.note_full(log);
                    return Break(());
                }
            }
            Continue(())
        });
    }

    /// Lists the faces that any of the spheres touch.
    pub(super) fn touch_spheres(
        &self,
        body: &PlacedSpheres,
        sides: Sides,
        touches: &mut Touches,
        log: &mut Log,
    ) {
        if body.spheres.len() > MOST_SPHERES {
            let count = body.spheres.len() as i32;
            let margin = rules::BODY_FEW_ENOUGH_SPHERES.margin(count, MOST_SPHERES as i32);
            log.row(|| Candidate::new(self.name, Verdict::Rejected, "too many spheres to test"))
                .margin(margin);
        } else {
            (0..body.spheres.len())
                .for_each(|number| self.touch_sphere(body, number, sides, touches, log));
        }
    }

    fn touch_sphere(
        &self,
        body: &PlacedSpheres,
        number: usize,
        sides: Sides,
        touches: &mut Touches,
        log: &mut Log,
    ) {
        let sphere = &body.spheres[number];
        let (center, radius) = (
            self.to_model(body.center_of(sphere)),
            f64::from(sphere.radius),
        );
        let reach = &log.narrow(Fence::of_sphere(center, radius));
        if touches.is_full() || reach.misses(&self.model.fences().model) {
            return;
        }
        let would_meet = |face: Face| face.meet_sphere(center, radius, sides).is_ok();
        let model_origin = body
            .matrix
            .unapply((self.position - body.origin.real()).wide());
        let offset = sphere.center.real().wide() - model_origin;
        if let Err(gap) = admission::sphere_to_model(offset, radius, self.model.radius) {
            return self.note_lost(log, None, gap, would_meet);
        }
        self.visit_within(reach, |part, faces| {
            let admit = |bounds| admission::sphere_to_part(center, radius, bounds);
            if let Some(Err(gap)) = part.bounds.map(admit) {
                self.note_lost(log, Some(part), gap, would_meet);
                return Continue(());
            }
            for index in faces {
                if touches.iter().any(|touch| touch.face == index) {
                    continue;
                }
                let face = self.face(index);
                match face.meet_sphere(center, radius, sides) {
                    Ok(point) => touches.push(Touch {
                        sphere: (body.spheres.len() > 1).then_some(number as u8),
                        ..self.touch(index, point, 0.0)
                    }),
                    Err(miss) => {
                        self.note_miss(log, index, || face.explain_sphere(miss, center, radius))
                    }
                }
                if touches.is_full() {
                    self.note_full(log);
                    return Break(());
                }
            }
            Continue(())
        });
    }

    /// Shows `visit` the subobjects with their faces that may be within reach, in their order.
    #[inline]
    fn visit_within(
        &self,
        reach: &Fence,
        mut visit: impl FnMut(&Subobject, &mut dyn Iterator<Item = u32>) -> ControlFlow<()>,
    ) {
        let (parts, fences) = (&self.model.subobjects, self.model.fences());
        let mut list = Shortlist::new();
        _ = if fences
            .listings
            .as_ref()
            .is_some_and(|it| it.shortlist(reach, &mut list))
        {
            list.chunk_by(|a, b| a.subobject == b.subobject)
                .try_for_each(|run| {
                    let part = &parts[run[0].subobject as usize];
                    visit(part, &mut run.iter().map(|it| part.faces[it.slot as usize]))
                })
        } else {
            let is_near = |index: &u32| !reach.misses(&fences.faces[*index as usize]);
            (parts.iter().zip(&fences.subobjects))
                .filter(|(_, fence)| !reach.misses(fence))
                .try_for_each(|(part, _)| {
                    visit(part, &mut part.faces.iter().copied().filter(is_near))
                })
        };
    }

    pub fn surface(&self, face: u32) -> Surface {
        self.model.faces[face as usize].surface
    }

    /// A face's corners in the world.
    pub fn outline(&self, face: u32) -> Vec<glam::Vec3> {
        let face = self.face(face);
        face.corners()
            .map(|corner| self.to_world(corner).drawn())
            .collect()
    }

    pub fn normal(&self, face: u32) -> Normal {
        let normal = self
            .matrix
            .apply(self.model.faces[face as usize].normal.wide());
        normal.single().times(256.0).stored().rounded()
    }

    /// Its name, or that of the mesh's object that a face comes from, with the face's number there.
    fn object_at(&self, face: u32) -> (&'a str, u32) {
        let mesh = self.model.mesh.as_ref();
        mesh.and_then(|it| it.object_of(face))
            .unwrap_or((self.name, face))
    }

    pub fn name_at(&self, face: u32) -> &'a str {
        self.object_at(face).0
    }

    /// Names a face as `level flip` takes it.
    pub fn label_of(&self, face: u32) -> String {
        let (name, number) = self.object_at(face);
        format!("{name}, face {number}")
    }

    /// Measures in metres if the model comes from a mesh.
    pub fn ruler(&self) -> Ruler {
        (self.model.mesh.as_ref()).map_or_else(Ruler::default, |mesh| mesh.unit)
    }

    /// A row for a probe that names one of the faces.
    pub(super) fn describe(&self, face: u32, mut row: Candidate) -> Candidate {
        row.label = self.label_of(face);
        row.target = Some(Target::Face(face_of(Some(self.owner), face)));
        row.shape = Some(Shape::Polygon(self.outline(face)));
        row.margin = row.margin.map(|margin| margin.measured_by(self.ruler()));
        row
    }

    fn face(&self, index: u32) -> Face<'a> {
        Face {
            polygon: &self.model.faces[index as usize],
            vertices: self.model.vertices(),
        }
    }

    #[inline]
    fn to_model(self, world: Wide) -> Wide {
        self.matrix
            .unapply((world - self.position.wide()).single())
            .single()
    }

    fn to_world(self, local: Wide) -> Real {
        (self.matrix.apply(local.single()) + self.position.wide()).stored()
    }

    fn touch(&self, face: u32, point: Wide, fraction: f64) -> Touch {
        Touch {
            point: self.to_world(point).rounded(),
            normal: self.normal(face),
            rank: round_even((fraction * FULL_RANK) as f32),
            face,
            sphere: None,
        }
    }

    fn note_miss(&self, log: &mut Log, face: u32, explain: impl FnOnce() -> Option<Explanation>) {
        if let Some((verdict, reason, margin)) = log.is_open().then(explain).flatten() {
            let mut row = self.describe(face, Candidate::new("", verdict, reason));
            row.margin = Some(margin);
            if let Some(mesh) = &self.model.mesh {
                row.reason += &format!(", by {}", mesh.unit.length(margin.measured - margin.limit));
            }
            log.near_miss(row);
        }
    }

    /// Lists the faces that a query would have met, had it reached the bounds of this subobject
    /// or else of the whole model.
    fn note_lost(
        &self,
        log: &mut Log,
        part: Option<&Subobject>,
        gap: Gap,
        would_meet: impl Fn(Face) -> bool,
    ) {
        let Some(margin) = log.is_open().then(|| gap.margin()).flatten() else {
            return;
        };
        let (parts, reason) = match part {
            Some(part) => (std::slice::from_ref(part), OUTSIDE_SUBOBJECT),
            None => (self.model.subobjects.as_slice(), OUTSIDE_MODEL),
        };
        for &index in parts.iter().flat_map(|part| &part.faces) {
            self.note_miss(log, index, || {
                would_meet(self.face(index)).then_some((Verdict::Rejected, reason, margin))
            });
        }
    }

    fn note_full(&self, log: &mut Log) {
        log.row(|| {
            let reason = format!("its other faces are not tested after {MOST_TOUCHES} contacts");
            Candidate::new(self.name, Verdict::Rejected, reason)
        });
    }
}

#[cfg(test)]
mod tests;
