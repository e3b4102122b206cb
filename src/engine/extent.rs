//! Boxes around points, and around what can be drawn.

use glam::{DVec3, Vec2, Vec3};

use super::{ActorId, ActorView, Face, FaceClass, FaceId, Role, Shape};

/// An axis-aligned box around some points.
#[derive(Clone, Copy, Debug)]
pub struct Between<V> {
    pub min: V,
    pub max: V,
}

pub type Extent = Between<Vec3>;
/// As seen from above, or on the screen.
pub type FlatExtent = Between<Vec2>;
/// In double precision, which the import of a mesh needs.
pub type DExtent = Between<DVec3>;

macro_rules! extents_of {
    ($($vector:ident),+) => {$(
        #[allow(dead_code, reason = "not every kind of vector needs every method")]
        impl Between<$vector> {
            /// Around nothing, so that a union with it changes nothing.
            pub const EMPTY: Self = Self { min: $vector::INFINITY, max: $vector::NEG_INFINITY };

            pub fn of(points: impl IntoIterator<Item = $vector>) -> Self {
                let each = points.into_iter().map(|it| Self { min: it, max: it });
                each.fold(Self::EMPTY, Self::union)
            }

            pub fn union(self, other: Self) -> Self {
                Self { min: self.min.min(other.min), max: self.max.max(other.max) }
            }

            pub fn center(self) -> $vector {
                self.min.midpoint(self.max)
            }

            pub fn size(self) -> $vector {
                self.max - self.min
            }

            /// Its point that is nearest to another.
            pub fn nearest(self, point: $vector) -> $vector {
                point.max(self.min).min(self.max)
            }
        }
    )+};
}

extents_of!(Vec2, Vec3, DVec3);

impl Extent {
    /// None if there are no points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        Some(Self::of(points)).filter(|it| it.min != Self::EMPTY.min)
    }

    pub fn of_shapes<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Option<Self> {
        let each = shapes.into_iter().filter_map(|shape| match shape {
            Shape::Point(point) => Self::around([*point]),
            Shape::Segment(a, b) | Shape::Box { min: a, max: b } => Self::around([*a, *b]),
            Shape::Sphere { center, radius } => {
                Self::around([*center - *radius, *center + *radius])
            }
            Shape::Polygon(corners) => Self::around(corners.iter().copied()),
        });
        each.reduce(Self::union)
    }

    pub fn of_faces<'a>(faces: impl IntoIterator<Item = &'a Face>) -> Option<Self> {
        Self::around(faces.into_iter().flat_map(|face| &face.vertices).copied())
    }

    /// Around what is solid of an actor, or failing that whatever there is of it.
    pub fn of_actor(actor: &ActorView) -> Self {
        let solid = actor.parts.iter().filter(|part| part.role != Role::Bounds);
        Self::of_shapes(solid.map(|part| &part.shape))
            .or_else(|| Self::of_faces(&actor.faces))
            .or_else(|| Self::of_shapes(actor.parts.iter().map(|part| &part.shape)))
            .unwrap_or(Self::of([actor.position]))
    }

    pub fn radius(self) -> f32 {
        self.min.distance(self.max) / 2.0
    }

    /// Zero for a point inside it.
    pub fn distance_to(self, point: Vec3) -> f32 {
        self.nearest(point).distance(point)
    }

    /// How far it reaches from its centre along a unit vector.
    pub fn reach(self, direction: Vec3) -> f32 {
        self.size().dot(direction.abs()) / 2.0
    }

    /// The middle of its underside.
    pub fn foot(self, up: Vec3) -> Vec3 {
        self.center() - up * self.reach(up)
    }

    /// Its sides as an actor's solid faces: the low and then the high one along each axis.
    pub fn faces(self, owner: ActorId, up: Vec3) -> impl Iterator<Item = Face> {
        let owner = owner.0.into();
        self.sides()
            .zip(0..)
            .map(move |((normal, corners), index)| Face {
                id: FaceId { owner, index },
                vertices: corners.into(),
                normal,
                class: match normal.dot(up) {
                    0.5.. => FaceClass::Ground,
                    ..-0.5 => FaceClass::Underside,
                    _ => FaceClass::Wall,
                },
                surface: "",
                terrain: false,
                is_solid: true,
            })
    }

    /// Each side's outward normal and corners.
    pub fn sides(self) -> impl Iterator<Item = (Vec3, [Vec3; 4])> {
        (0..6).map(move |side| {
            let (axis, sign) = (side / 2, [-1.0, 1.0][side % 2]);
            let half = |turn: usize| Vec3::AXES[(axis + turn) % 3] * self.size() / 2.0;
            let (middle, u, v) = (self.center() + half(0) * sign, half(1), half(2));
            (
                Vec3::AXES[axis] * sign,
                [-u - v, u - v, u + v, v - u].map(|corner| middle + corner),
            )
        })
    }
}
