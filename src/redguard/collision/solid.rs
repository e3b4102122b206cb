//! A placed model, and the two queries that reach its faces.

use arrayvec::ArrayVec;

use super::face::{Explanation, Face};
use super::{Log, PlacedSpheres, Sides, classify};
use crate::engine::{ActorId, Candidate, FaceClass, FaceId, Shape, Target};
use crate::redguard::actor::{ModelFlags, Surface};
use crate::redguard::level::{Ellipsoid, Model, Placed};
use crate::redguard::math::{Matrix, Normal, Point, Real, Units, Wide, round_even, single};

/// A query with more spheres than this touches nothing.
const MOST_SPHERES: usize = 24;
/// The rank of a contact at a segment's far end.
const FULL_RANK: f64 = 32768.0;

/// The contacts of one query with one model; it stops at 32.
pub type Touches = ArrayVec<Touch, 32>;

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
        }
    }

    /// Where a segment crosses the model. A face that is listed twice is met twice.
    pub fn cross(&self, segment: Segment, sides: Sides, log: &mut Log) -> Touches {
        let mut touches = Touches::new();
        let [from, to] = [segment.from, segment.to].map(|end| self.to_model(end.real().wide()));
        if !segment_nears_origin(from, to, self.model.radius, Start::Counts) {
            return touches;
        }
        for part in &self.model.subobjects {
            if part
                .bounds
                .is_some_and(|bounds| !admits_segment(bounds, from, to))
            {
                continue;
            }
            for &index in &part.faces {
                let face = self.face(index);
                match face.meet_segment(from, to, sides) {
                    Ok((point, fraction)) => touches.push(self.touch(index, point, fraction)),
                    Err(miss) => {
                        self.note_miss(log, index, || face.explain_segment(miss, from, to))
                    }
                }
                if touches.is_full() {
                    return touches;
                }
            }
        }
        touches
    }

    /// The faces that any of the spheres touch, each once.
    pub fn touch_spheres(&self, body: &PlacedSpheres, sides: Sides, log: &mut Log) -> Touches {
        let mut touches = Touches::new();
        if body.spheres.len() > MOST_SPHERES {
            return touches;
        }
        let model_origin = body
            .matrix
            .unapply((self.position - body.origin.real()).wide());
        for (number, sphere) in (0..).zip(&body.spheres) {
            let radius = f64::from(sphere.radius);
            // The original adds the squares, and so misses contacts near the model's rim.
            let reach_squared = f64::from(self.model.radius).powi(2) + radius * radius;
            if (sphere.center.real().wide() - model_origin).length_squared() > reach_squared {
                continue;
            }
            let center = self.to_model(body.center_of(sphere));
            let admitted = |bounds: Ellipsoid| admits_sphere(bounds, center, radius);
            let parts = self
                .model
                .subobjects
                .iter()
                .filter(|part| part.bounds.is_none_or(admitted));
            for &index in parts.flat_map(|part| &part.faces) {
                if touches.iter().any(|touch| touch.face == index) {
                    continue;
                }
                let face = self.face(index);
                match face.meet_sphere(center, radius, sides) {
                    Ok(point) => touches.push(Touch {
                        sphere: (body.spheres.len() > 1).then_some(number),
                        ..self.touch(index, point, 0.0)
                    }),
                    Err(miss) => {
                        self.note_miss(log, index, || face.explain_sphere(miss, center, radius))
                    }
                }
                if touches.is_full() {
                    return touches;
                }
            }
        }
        touches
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

    /// A row for a probe that names one of the faces.
    pub(super) fn describe(&self, face: u32, mut row: Candidate) -> Candidate {
        row.label = format!("{}, face {face}", self.name);
        row.target = Some(Target::Face(face_of(Some(self.owner), face)));
        row.shape = Some(Shape::Polygon(self.outline(face)));
        row
    }

    fn face(&self, index: u32) -> Face<'a> {
        Face {
            polygon: &self.model.faces[index as usize],
            vertices: self.model.vertices(),
        }
    }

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
            log.near_miss(row);
        }
    }
}

fn admits_sphere(bounds: Ellipsoid, center: Wide, radius: f64) -> bool {
    let offset = center - bounds.center.wide();
    let distance_squared = offset.length_squared();
    if distance_squared == 0.0 {
        return true;
    }
    let to_rim = offset.times(f64::from(bounds.radius) / distance_squared.sqrt());
    let stretched = to_rim
        .zip(bounds.stretch.wide(), |part, factor| part * factor)
        .single();
    distance_squared <= stretched.length_squared() + radius * radius
}

fn admits_segment(bounds: Ellipsoid, from: Wide, to: Wide) -> bool {
    let shrink = bounds.stretch.map(f32::recip).wide();
    let [from, to] = [from, to].map(|end| {
        (end - bounds.center.wide())
            .zip(shrink, |a, b| a * b)
            .single()
    });
    segment_nears_origin(from, to, bounds.radius, Start::DoesNotCount)
}

/// Whether a closest approach right at the start of a segment counts.
#[derive(PartialEq)]
enum Start {
    Counts,
    DoesNotCount,
}

fn segment_nears_origin(from: Wide, to: Wide, radius: f32, start: Start) -> bool {
    let radius_squared = f64::from(radius * radius);
    let from_squared = single(from.length_squared());
    if from_squared <= radius_squared || to.length_squared() <= radius_squared {
        return true;
    }
    let back = from - to;
    let (length_squared, along) = (single(back.length_squared()), single(from.dot(back)));
    length_squared >= f64::from(0.1f32)
        && (along > 0.0 || (along == 0.0 && start == Start::Counts))
        && along <= length_squared
        && from_squared * length_squared - along * along <= radius_squared * length_squared
}
