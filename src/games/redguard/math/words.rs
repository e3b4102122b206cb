//! Signed 32-bit quantities that wrap on overflow.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Shr, Sub, SubAssign};

use crate::engine::field::{Format, newtype_field};

/// A quantity that is one signed 32-bit word.
pub trait Word: Copy {
    /// The word.
    fn raw(self) -> i32;
    /// The quantity with this word.
    fn from_raw(raw: i32) -> Self;
}

impl Word for i32 {
    fn raw(self) -> i32 {
        self
    }

    fn from_raw(raw: i32) -> Self {
        raw
    }
}

macro_rules! word {
    ($(#[$doc:meta])* $name:ident, $format:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub i32);

        impl $name {
            pub const ZERO: Self = Self(0);

            pub fn abs(self) -> Self {
                Self(self.0.wrapping_abs())
            }
        }

        impl Word for $name {
            fn raw(self) -> i32 {
                self.0
            }

            fn from_raw(raw: i32) -> Self {
                Self(raw)
            }
        }

        word!(@operator $name, Add<Self>, add, |a, b| a.wrapping_add(b.0));
        word!(@operator $name, Sub<Self>, sub, |a, b| a.wrapping_sub(b.0));
        word!(@operator $name, Mul<i32>, mul, |a, b| a.wrapping_mul(b));
        word!(@operator $name, Div<i32>, div, |a, b| a.wrapping_div(b));
        word!(@operator $name, Shr<u32>, shr, |a, b| a.wrapping_shr(b));

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Neg for $name {
            type Output = Self;

            fn neg(self) -> Self {
                Self(self.0.wrapping_neg())
            }
        }

        newtype_field!($name(i32), $format);
    };
    (@operator $name:ident, $trait:ident<$other:ty>, $method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl $trait<$other> for $name {
            type Output = Self;

            fn $method(self, $b: $other) -> Self {
                let $a = self.0;
                Self($body)
            }
        }
    };
}

word!(
    /// A length in 256ths of a map unit.
    Q8,
    Format::Fixed(8)
);
word!(
    /// A length in whole map units. The player is 128 tall.
    Units,
    Format::Plain
);
word!(
    /// An angle with 2048 steps to a turn. Scripts can store one that is not wrapped.
    Angle,
    Format::Angle(2048)
);

impl Q8 {
    /// The whole map units, rounded down.
    pub fn units(self) -> Units {
        Units(self.0 >> 8)
    }

    /// This much per nominal tick, over an update of the given frame scale.
    pub fn scaled(self, frame_scale: i32) -> Self {
        (self * frame_scale) >> 8
    }
}

impl Units {
    pub fn q8(self) -> Q8 {
        Q8(self.0) * 256
    }
}

impl Angle {
    pub const QUARTER: Self = Self(512);
    pub const HALF: Self = Self(1024);
    pub const TURN: Self = Self(2048);

    pub fn wrapped(self) -> Self {
        Self(self.0 & 2047)
    }

    /// This much per nominal tick, over an update of the given frame scale.
    pub fn scaled(self, frame_scale: i32) -> Self {
        (self * frame_scale) >> 8
    }

    /// The shortest turn from `other` to this angle, from -1024 to 1024.
    pub fn turn_from(self, other: Self) -> Self {
        (self.wrapped() - other.wrapped()).folded_by(Self::TURN)
    }

    /// Folds a difference as the collision code does. It wraps by 2047, which makes the two
    /// sides of a quarter turn unequal.
    pub fn folded_short(self) -> Self {
        self.folded_by(Self(2047))
    }

    fn folded_by(self, turn: Self) -> Self {
        match self.0 {
            ..-1024 => self + turn,
            1025.. => self - turn,
            _ => self,
        }
    }
}

/// In map units, which is how every explanation gives lengths.
impl From<Q8> for f64 {
    fn from(length: Q8) -> Self {
        f64::from(length.0) / 256.0
    }
}

impl From<Units> for f64 {
    fn from(length: Units) -> Self {
        length.0.into()
    }
}

impl From<Angle> for f64 {
    fn from(angle: Angle) -> Self {
        angle.0.into()
    }
}

impl fmt::Display for Q8 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", f64::from(*self))
    }
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
