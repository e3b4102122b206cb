//! Quantized rotations, and placements made of them.

use std::array::from_fn;

use super::{Angle, Vector, q};

const ONE: i16 = 16384;

/// A rotation by rows, with 16384 for 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix(pub [[i16; 3]; 3]);

impl Matrix {
    /// No rotation.
    pub const IDENTITY: Self = Self([[ONE, 0, 0], [0, ONE, 0], [0, 0, ONE]]);

    /// A turn about Z.
    pub fn from_yaw(yaw: Angle) -> Self {
        let (cos, sin) = (yaw.cos() as i16, yaw.sin() as i16);
        Self([[cos, -sin, 0], [sin, cos, 0], [0, 0, ONE]])
    }

    /// Any rotation.
    pub fn from_angles(pitch: Angle, roll: Angle, yaw: Angle) -> Self {
        // Not a shortcut: the general form would round these differently.
        if (pitch.0, roll.0) == (0, 0) {
            return Self::from_yaw(yaw);
        }
        let (p, r, y) = (pitch, roll, yaw);
        let by_pitch = |value: i32| q::<14>(p.sin(), value) as i32;
        let cos_cos = ((r - y).cos() + (r + y).cos()) >> 1;
        let sin_sin = ((r - y).cos() - (r + y).cos()) >> 1;
        let cos_sin = ((r + y).sin() + (y - r).sin()) >> 1;
        let sin_cos = ((r + y).sin() - (y - r).sin()) >> 1;
        let rows = [
            [
                cos_cos - by_pitch(sin_sin),
                -(((y - p).sin() + (y + p).sin()) >> 1),
                sin_cos + by_pitch(cos_sin),
            ],
            [
                cos_sin + by_pitch(sin_cos),
                ((p - y).cos() + (y + p).cos()) >> 1,
                sin_sin - by_pitch(cos_cos),
            ],
            [
                // Negated before it is halved, unlike the entry in the first row.
                (-((r - p).sin() + (r + p).sin())) >> 1,
                p.sin(),
                ((p - r).cos() + (r + p).cos()) >> 1,
            ],
        ];
        Self(rows.map(|row| row.map(|entry| entry as i16)))
    }

    /// Turns a vector.
    pub fn rotate(&self, vector: Vector) -> Vector {
        let ([x, y, z], vector) = (self.0, vector.wide());
        Vector::new(dot(x, vector), dot(y, vector), dot(z, vector))
    }

    /// Turns a vector back, by the transpose. A matrix of negated angles would round differently.
    pub fn unrotate(&self, vector: Vector) -> Vector {
        self.transposed().rotate(vector)
    }

    /// How far it turns the forward axis about Z.
    pub fn yaw(&self) -> Angle {
        Angle::direction(self.0[1][1].into(), -i64::from(self.0[0][1]))
    }

    fn transposed(&self) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.0;
        Self([[a, d, g], [b, e, h], [c, f, i]])
    }
}

/// Summed at full width and rounded once.
fn dot([a, b, c]: [i16; 3], [x, y, z]: [i64; 3]) -> i32 {
    let sum = i64::from(a) * x + i64::from(b) * y + i64::from(c) * z;
    q::<14>(sum, 1) as i32
}

/// A rotation followed by a translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// The rotation.
    pub matrix: Matrix,
    /// The translation.
    pub translation: Vector,
}

impl Transform {
    /// The placement at a position with this pitch, roll and yaw.
    pub fn new(translation: Vector, [pitch, roll, yaw]: [Angle; 3]) -> Self {
        Self {
            matrix: Matrix::from_angles(pitch, roll, yaw),
            translation,
        }
    }

    /// Carries a point out of the transform's own frame.
    pub fn apply(&self, point: Vector) -> Vector {
        self.matrix.rotate(point) + self.translation
    }

    /// The inverse. It rotates the translation apart from the point, and so rounds twice.
    pub fn inverse(&self) -> Self {
        Self {
            matrix: self.matrix.transposed(),
            translation: self.matrix.unrotate(-self.translation),
        }
    }

    /// This transform and then `parent`.
    pub fn then(&self, parent: &Self) -> Self {
        let columns = self.matrix.transposed().0.map(|c| c.map(i64::from));
        let entry = |row: usize, column: usize| dot(parent.matrix.0[row], columns[column]) as i16;
        Self {
            matrix: Matrix(from_fn(|row| from_fn(|column| entry(row, column)))),
            translation: parent.apply(self.translation),
        }
    }
}
