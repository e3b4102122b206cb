//! Angles, through the game's two look-up tables.

use std::f64::consts::PI;
use std::ops::{Add, Sub};
use std::sync::LazyLock;

use crate::engine::field::{Format, newtype_field};

const COSINE_STEPS: usize = 1024;
const TANGENT_STEPS: usize = 512;

/// The entries of the game's table that are one above the rounded cosine.
const COSINES_ROUNDED_UP: [usize; 4] = [477, 656, 886, 906];

/// A quarter wave, with 16384 for 1.
static COSINES: LazyLock<[i16; COSINE_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let cosine = libm::round(16384.0 * libm::cos(index as f64 * PI / 2048.0));
        cosine as i16 + i16::from(COSINES_ROUNDED_UP.contains(&index))
    })
});

/// The first octant, with 16384 to the turn.
static ARCTANGENTS: LazyLock<[u16; TANGENT_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        libm::round(libm::atan(index as f64 / TANGENT_STEPS as f64) * 8192.0 / PI) as u16
    })
});

/// An angle with 65536 to the turn. A yaw of 0 faces +Y, and grows anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(pub u16);

impl Angle {
    /// A right angle.
    pub const QUARTER: Self = Self(16384);

    /// The cosine, with 16384 for 1. Halves round upwards, so it is not quite even.
    pub fn cos(self) -> i32 {
        let index = ((i32::from(self.0 as i16) + 8) >> 4).unsigned_abs() as usize;
        match index < COSINE_STEPS {
            true => COSINES[index].into(),
            false => -i32::from(COSINES[2 * COSINE_STEPS - index]),
        }
    }

    /// The sine, with 16384 for 1.
    pub fn sin(self) -> i32 {
        (self - Self::QUARTER).cos()
    }

    /// The angle of a vector, from +X toward +Y.
    pub fn direction(x: i64, y: i64) -> Self {
        let (across, along) = (x.unsigned_abs(), y.unsigned_abs());
        let mut angle = match along <= across {
            true => octant(along, across),
            false => 4096 - octant(across, along),
        };
        if x < 0 {
            angle = 8192 - angle;
        }
        if y < 0 {
            angle = 16384 - angle;
        }
        Self(angle.wrapping_mul(4))
    }
}

fn octant(small: u64, large: u64) -> u16 {
    if small == 0 {
        return 0;
    }
    let scaled = small * TANGENT_STEPS as u64;
    // The game rounds in the low half alone, and loses the carry.
    let low = (scaled as u32).wrapping_add((large >> 1) as u32);
    let rounded = scaled & !u64::from(u32::MAX) | u64::from(low);
    ARCTANGENTS[(rounded / large) as usize]
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

newtype_field!(Angle(u16), Format::Angle(1 << 16));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_have_the_games_sums() {
        let cosines: i32 = COSINES.iter().copied().map(i32::from).sum();
        let arctangents: u32 = ARCTANGENTS.iter().copied().map(u32::from).sum();
        assert_eq!((cosines, arctangents), (10_688_930, 586_882));
    }
}
