//! Points, and the two approximate distances.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use glam::Vec3;

use crate::engine::field::fields;

fields! {
    /// A point or an offset. Coordinates wrap at 32 bits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Vector {
        /// To the right at yaw 0.
        pub x: i32,
        /// Forwards at yaw 0.
        pub y: i32,
        /// Up. The ground is at 0.
        pub z: i32,
    }
}

impl Vector {
    /// The vector with these coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// This far along a body's own forward axis.
    pub const fn forward(distance: i32) -> Self {
        Self::new(0, distance, 0)
    }

    /// The approximate length of X and Y: the greater plus half the lesser.
    pub fn dist2(self) -> i64 {
        let [x, y, _] = self.wide().map(i64::abs);
        x.max(y) + (x.min(y) >> 1)
    }

    /// The approximate length. In the plane it is shorter than [`Self::dist2`].
    pub fn dist3(self) -> i64 {
        let [x, y, z] = self.wide().map(i64::abs);
        let (high, low) = (x.max(y).max(z), x.min(y).min(z));
        let middle = x + y + z - high - low;
        high + (middle >> 2) + (middle >> 4) + (middle >> 5) + (low >> 2)
    }

    /// The coordinates, ready for arithmetic.
    pub fn wide(self) -> [i64; 3] {
        [self.x.into(), self.y.into(), self.z.into()]
    }

    pub(crate) fn nearest(point: Vec3) -> Self {
        point.round().as_ivec3().to_array().into()
    }

    pub(crate) fn drawn(self) -> Vec3 {
        Vec3::new(self.x as f32, self.y as f32, self.z as f32)
    }
}

impl From<[i32; 3]> for Vector {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            x: self.x.wrapping_add(other.x),
            y: self.y.wrapping_add(other.y),
            z: self.z.wrapping_add(other.z),
        }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x.wrapping_sub(other.x),
            y: self.y.wrapping_sub(other.y),
            z: self.z.wrapping_sub(other.z),
        }
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}
