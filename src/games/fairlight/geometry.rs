//! Steps, which wrap at 256, and boxes, which do not.

use glam::IVec3;

use super::bytes::Direction;
use super::record::Record;
use super::rules;
use crate::engine::{Contact, Margin, Shape};

bitflags::bitflags! {
    /// The axes that a move still has.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Axes: u8 {
        const X = 1;
        const Y = 2;
        const Z = 4;
    }
}

impl Axes {
    pub const LEVEL: Self = Self::X.union(Self::Z);

    /// The axes along which a direction has a bit.
    pub fn of(direction: Direction) -> Self {
        let moving = |axis: &Self| direction.intersects(axis.ways());
        Self::all().iter().filter(moving).collect()
    }

    /// Both direction bits of each axis.
    pub fn ways(self) -> Direction {
        let mut ways = Direction::empty();
        ways.set(Direction::ALONG_X, self.contains(Self::X));
        ways.set(Direction::ALONG_Y, self.contains(Self::Y));
        ways.set(Direction::ALONG_Z, self.contains(Self::Z));
        ways
    }

    pub fn name(self) -> &'static str {
        const NAMES: [&str; 8] = [
            "no axis",
            "x",
            "y",
            "x and y",
            "z",
            "x and z",
            "y and z",
            "x, y and z",
        ];
        NAMES[usize::from(self.bits())]
    }
}

/// A whole step. A diagonal splits it between x and z.
const STRIDE: i32 = 2;

/// The step of a move with these axes.
pub(super) fn step(go: Direction, axes: Axes) -> IVec3 {
    let level = match axes.contains(Axes::LEVEL) {
        true => STRIDE / 2,
        false => STRIDE,
    };
    let signed = |positive, length: i32| if positive { length } else { -length };
    let full = IVec3::new(
        signed(!go.contains(Direction::X_MINUS), level),
        signed(go.contains(Direction::UP), STRIDE),
        signed(go.contains(Direction::Z_PLUS), level),
    );
    only_along(full, axes)
}

/// The whole step of a direction.
pub fn step_of(direction: Direction) -> IVec3 {
    step(direction, Axes::of(direction))
}

/// A step with its other axes taken out.
pub(super) fn only_along(step: IVec3, axes: Axes) -> IVec3 {
    let kept = |axis, length| if axes.contains(axis) { length } else { 0 };
    IVec3::new(
        kept(Axes::X, step.x),
        kept(Axes::Y, step.y),
        kept(Axes::Z, step.z),
    )
}

impl Record {
    /// `x`, `top` and `z`.
    pub fn place(&self) -> IVec3 {
        IVec3::new(self.x.into(), self.top.into(), self.z.into())
    }

    /// The record after a step.
    pub fn stepped(mut self, step: IVec3) -> Self {
        [self.x, self.top, self.z] = (self.place() + step).to_array().map(|sum| sum as u8);
        self
    }

    pub fn size(&self) -> IVec3 {
        IVec3::new(self.size_x.into(), self.height.into(), self.size_z.into())
    }

    pub fn bounds(&self) -> Bounds {
        let size = self.size();
        let min = self.place() - IVec3::Y * size.y;
        let max = min + size;
        Bounds { min, max }
    }
}

/// A box. Its edges are true sums, and can pass 255 or go below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: IVec3,
    pub max: IVec3,
}

impl Bounds {
    pub fn center(self) -> glam::Vec3 {
        (self.min + self.max).as_vec3() / 2.0
    }

    pub fn with_foot_lowered(self, units: i32) -> Self {
        let min = self.min - IVec3::Y * units;
        Self { min, ..self }
    }

    pub fn overlap(self, other: Self) -> Overlap {
        Overlap((self.max - other.min).min(other.max - self.min))
    }

    /// What two boxes share. It is inside out if they share nothing.
    pub fn intersection(self, other: Self) -> Self {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        Self { min, max }
    }

    /// The middle of what this box shares with an obstacle, and the shortest way out.
    pub fn contact_with(self, obstacle: Self) -> Contact {
        let shared = self.intersection(obstacle);
        let axis = self.overlap(obstacle).0.min_position();
        let away = (self.min + self.max - obstacle.min - obstacle.max).signum();
        Contact {
            point: (shared.min + shared.max).as_vec3() / 2.0,
            normal: (IVec3::AXES[axis] * away).as_vec3(),
        }
    }

    pub fn shape(self) -> Shape {
        let (min, max) = (self.min.as_vec3(), self.max.as_vec3());
        Shape::Box { min, max }
    }
}

/// How deep two boxes are in each other along each axis. A gap is negative.
#[derive(Clone, Copy, Debug)]
pub struct Overlap(IVec3);

impl Overlap {
    /// Boxes that only touch do not meet.
    pub fn meets(self) -> bool {
        self.0.min_element() > 0
    }

    /// How much nearer they must be along each axis to meet.
    pub fn shortfall(self) -> IVec3 {
        (1 - self.0).max(IVec3::ZERO)
    }

    /// The axis that decides it.
    pub fn margin(self) -> Margin {
        let by_axis = [
            rules::TRY_OVERLAPS_X,
            rules::TRY_OVERLAPS_Y,
            rules::TRY_OVERLAPS_Z,
        ];
        let axis = self.0.min_position();
        by_axis[axis].margin(self.0[axis], 0)
    }
}
