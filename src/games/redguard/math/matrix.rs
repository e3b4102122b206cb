//! Orientations, as angles and as single-precision matrices.

use std::convert::identity;

use super::{Angle, Real, Triple, Wide, Word, single, trig};
use crate::engine::field::fields;

fields! {
    /// An orientation.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Angles {
        /// The turn about the sideways axis.
        pub pitch: Angle,
        /// The turn about the vertical axis. It rises in a left turn; 0 faces along Z.
        pub heading: Angle,
        /// The turn about the forward axis. The player banks with it while running.
        pub roll: Angle,
    }
}

impl Angles {
    pub fn upright(heading: Angle) -> Self {
        Self::from([Angle::ZERO, heading, Angle::ZERO])
    }

    pub fn wrapped(self) -> Self {
        self.zip(self, |angle, _| angle)
    }

    /// The wrapped sums.
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    /// The wrapped differences.
    pub fn minus(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }

    /// Axis 0 is the pitch, 1 the heading and any other the roll.
    pub fn axis_mut(&mut self, axis: i32) -> &mut Angle {
        match axis {
            0 => &mut self.pitch,
            1 => &mut self.heading,
            _ => &mut self.roll,
        }
    }

    fn zip(self, other: Self, f: impl Fn(Angle, Angle) -> Angle) -> Self {
        Self {
            pitch: f(self.pitch, other.pitch).wrapped(),
            heading: f(self.heading, other.heading).wrapped(),
            roll: f(self.roll, other.roll).wrapped(),
        }
    }
}

impl From<[Angle; 3]> for Angles {
    fn from([pitch, heading, roll]: [Angle; 3]) -> Self {
        Self {
            pitch,
            heading,
            roll,
        }
    }
}

fields! {
    /// A rotation from local axes to world axes.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Matrix {
        /// The entries, row by row.
        pub rows: [[f32; 3]; 3],
    }
}

impl Default for Matrix {
    fn default() -> Self {
        let rows = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        Self { rows }
    }
}

impl Matrix {
    /// The matrix that assigning this orientation builds.
    pub fn of(angles: Angles) -> Self {
        Self::default().turned(angles)
    }

    /// Turned further by these angles, as assignment and attachment do it.
    pub fn turned(self, angles: Angles) -> Self {
        self.turn(angles, identity)
    }

    /// Turned by a change of angles, as the refresh before each update does it. That code rounds
    /// every product, so the matrix drifts with its history.
    pub fn refreshed(self, change: Angles) -> Self {
        self.turn(change, single)
    }

    fn turn(mut self, angles: Angles, product: impl Fn(f64) -> f64) -> Self {
        const X: usize = 0;
        const Y: usize = 1;
        const Z: usize = 2;
        let steps = [
            (angles.heading, Z, X),
            (angles.pitch, Y, Z),
            (angles.roll, X, Y),
        ];
        for (angle, first, second) in steps {
            let (sine, cosine) = trig(-angle);
            for row in &mut self.rows {
                let (a, b) = (f64::from(row[first]), f64::from(row[second]));
                row[first] = (product(a * cosine) + product(b * sine)) as f32;
                row[second] = (product(b * cosine) - product(a * sine)) as f32;
            }
        }
        self
    }

    /// The matrix that collision queries build from the angles. It turns the opposite way to
    /// [`Self::of`] about the vertical, which only spheres off that axis can tell.
    pub fn for_collision(angles: Angles) -> Self {
        let (sp, cp) = trig(-angles.pitch);
        let (sy, cy) = trig(-angles.heading);
        let (sr, cr) = trig(-angles.roll);
        let rows = [
            [sp * sr * sy + cr * cy, -sr * cp, sr * sp * cy - sy * cr],
            [sr * cy - sp * sy * cr, cr * cp, -sr * sy - cr * sp * cy],
            [cp * sy, sp, cp * cy],
        ];
        let rows = rows.map(|row| row.map(|entry| entry as f32));
        Self { rows }
    }

    /// From local axes to world axes, before any store.
    #[inline]
    pub fn apply(&self, local: Wide) -> Wide {
        let row = |index: usize| Real::from(self.rows[index]).wide().dot(local);
        Wide::new(row(0), row(1), row(2))
    }

    /// From world axes to local axes by the transpose, before any store.
    #[inline]
    pub fn unapply(&self, world: Wide) -> Wide {
        let column = |index: usize| {
            Real::from(self.rows.map(|row| row[index]))
                .wide()
                .dot(world)
        };
        Wide::new(column(0), column(1), column(2))
    }

    /// An integer vector from local axes to world axes.
    pub fn to_world<T: Word>(self, local: Triple<T>) -> Triple<T> {
        self.apply(local.real().wide()).stored().rounded()
    }

    /// An integer vector from world axes to local axes.
    pub fn to_local<T: Word>(self, world: Triple<T>) -> Triple<T> {
        self.unapply(world.real().wide()).stored().rounded()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upright_matrix_holds_the_table_samples_and_their_residue() {
        let (s, c) = trig(Angle::HALF);
        let (s, c) = (s as f32, c as f32);
        let matrix = Matrix::of(Angles::upright(Angle::HALF));
        assert_eq!(matrix.rows, [[c, 0.0, s], [0.0, 1.0, 0.0], [-s, 0.0, c]]);
        // The residue of 5.36e-8 passes a half at a distance of 9.33 million.
        let aside = |z| matrix.to_world(Triple::new(0, 0, z)).x;
        assert_eq!([aside(9_300_000), aside(9_400_000)], [0, 1]);
    }

    #[test]
    fn the_pitch_and_then_the_roll_turn_about_the_axes_that_the_heading_left() {
        // A quarter of heading faces along -X, a quarter of pitch faces down, and a roll keeps the facing.
        let turned = |angles: [i32; 3]| {
            let matrix = Matrix::of(Angles::from(angles.map(Angle)));
            matrix.to_world(Triple::new(0, 0, 256)).to_array()
        };
        assert_eq!(turned([512, 512, 0]), [0, 256, 0]);
        assert_eq!(turned([0, 512, 512]), [-256, 0, 0]);
        assert_eq!(turned([512, 0, 512]), [0, 256, 0]);
    }

    #[test]
    fn only_a_refresh_rounds_each_product() {
        let (change, mut differences) = (Angles::upright(Angle(12)), 0);
        let (s, c) = trig(-change.heading);
        for heading in 0..64 {
            let matrix = Matrix::of(Angles::upright(Angle(heading)));
            let [x, _, z] = matrix.rows[0];
            let refreshed = matrix.refreshed(change);
            assert_eq!(refreshed.rows[0][0], x * c as f32 - z * s as f32);
            differences += usize::from(refreshed != matrix.turned(change));
        }
        assert!(differences > 0);
    }
}
