//! The x87's 80-bit registers, in software.

use std::ops::{Add, Div, Mul, Sub};

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Ext(X87DoubleExtended);

pub type Vector = [Ext; 3];

impl Ext {
    pub fn of(value: impl Into<f64>) -> Self {
        Self(
            Double::from_bits(value.into().to_bits().into())
                .convert(&mut false)
                .value,
        )
    }

    /// A store at single precision.
    pub fn single(self) -> f32 {
        let stored: Single = self.0.convert(&mut false).value;
        f32::from_bits(stored.to_bits() as u32)
    }

    /// A store at double precision.
    pub fn double(self) -> f64 {
        let stored: Double = self.0.convert(&mut false).value;
        f64::from_bits(stored.to_bits() as u64)
    }

    /// The root of a whole number, rounded to 64 bits. No root lies exactly between two of those.
    pub fn root(square: u64) -> Self {
        let shift = u128::from(square.max(1)).leading_zeros() / 2;
        let scaled = u128::from(square) << (2 * shift);
        let floor = scaled.isqrt();
        let nearest = floor + u128::from(scaled - floor * floor > floor);
        Self(
            X87DoubleExtended::from_u128(nearest)
                .value
                .scalbn(-(shift as i32)),
        )
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Ext {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0).value)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

pub fn minus(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

pub fn along(from: Vector, direction: Vector, distance: Ext) -> Vector {
    [0, 1, 2].map(|axis| from[axis] + direction[axis] * distance)
}

pub fn dot(a: Vector, b: Vector) -> Ext {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}
