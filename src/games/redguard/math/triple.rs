//! Vectors of three words or three floats. Y grows downward.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Sub};

use glam::Vec3;

use super::{Q8, Units, Word, round_even, single};
use crate::engine::field::{Field, Member, Node};

/// Three coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Triple<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

/// A place or an offset as actors store it.
pub type Position = Triple<Q8>;
/// A place or an offset as collision queries take it.
pub type Point = Triple<Units>;
/// A direction of length 256, unless said otherwise.
pub type Normal = Triple<i32>;
/// Map units, stored at single precision.
pub type Real = Triple<f32>;
/// An intermediate result.
pub type Wide = Triple<f64>;

impl<T: Copy> Triple<T> {
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    pub fn map<U: Copy>(self, f: impl Fn(T) -> U) -> Triple<U> {
        Triple::new(f(self.x), f(self.y), f(self.z))
    }

    pub fn zip<U: Copy, V: Copy>(self, other: Triple<U>, f: impl Fn(T, U) -> V) -> Triple<V> {
        Triple::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    pub fn with_y(self, y: T) -> Self {
        Self { y, ..self }
    }

    /// Axis 0 is X, 1 is Y and any other is Z.
    pub fn axis_mut(&mut self, axis: i32) -> &mut T {
        match axis {
            0 => &mut self.x,
            1 => &mut self.y,
            _ => &mut self.z,
        }
    }

    pub fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }
}

impl<T: Copy> From<[T; 3]> for Triple<T> {
    fn from([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<T: Word> Triple<T> {
    /// The words as floats.
    pub fn real(self) -> Real {
        self.map(|word| word.raw() as f32)
    }

    /// Without its vertical part.
    pub fn level(self) -> Self {
        self.with_y(T::from_raw(0))
    }

    /// Whether both stand over the same spot.
    pub fn same_spot(self, other: Self) -> bool {
        self.x.raw() == other.x.raw() && self.z.raw() == other.z.raw()
    }

    /// The length, rounded.
    pub fn length(self) -> T {
        T::from_raw(round_even(self.root()))
    }

    /// The direction with length 65536, or zero for the zero vector.
    pub fn normalized(self) -> Normal {
        let divisor = self.root() / 65536.0;
        if divisor == 0.0 {
            return Normal::default();
        }
        self.real().map(|part| round_even(part / divisor))
    }

    /// The length as the original stores it, straight from an extended root to single precision.
    fn root(self) -> f32 {
        // The x87 sums these squares exactly.
        let squares = self.real().map(|part| (part.abs() as u64).pow(2));
        let sum = (squares.x + squares.y + squares.z) as f64;
        // A double root can land on a tie between two singles that the extended one is beside.
        let root = sum.sqrt();
        let (below, above) = (root.next_down() as f32, root.next_up() as f32);
        let is_tie = (f64::from(below) + f64::from(above)) / 2.0 == root;
        match (root * root).total_cmp(&sum) {
            Ordering::Less if is_tie => above,
            Ordering::Greater if is_tie => below,
            _ => root as f32,
        }
    }
}

impl Position {
    #[inline]
    pub fn units(self) -> Point {
        self.map(Q8::units)
    }

    /// In map units, for drawing.
    pub fn drawn(self) -> Vec3 {
        self.real().drawn() / 256.0
    }
}

impl Point {
    #[inline]
    pub fn q8(self) -> Position {
        self.map(Units::q8)
    }

    pub fn drawn(self) -> Vec3 {
        self.real().drawn()
    }

    /// The point this much lower.
    #[inline]
    pub fn lowered(self, by: Units) -> Self {
        self.with_y(self.y + by)
    }
}

impl Real {
    #[inline]
    pub fn wide(self) -> Wide {
        self.map(f64::from)
    }

    pub fn rounded<T: Word>(self) -> Triple<T> {
        self.map(|part| T::from_raw(round_even(part)))
    }

    pub fn drawn(self) -> Vec3 {
        Vec3::from_array(self.to_array())
    }
}

impl Wide {
    #[inline]
    pub fn stored(self) -> Real {
        self.map(|part| part as f32)
    }

    /// The vector after a store at single precision.
    #[inline]
    pub fn single(self) -> Self {
        self.map(single)
    }

    #[inline]
    pub fn times(self, factor: f64) -> Self {
        self.map(|part| part * factor)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    pub fn magnitude(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The direction with length one; not a number for the zero vector.
    pub fn unit(self) -> Self {
        let length = self.magnitude();
        self.map(|part| part / length)
    }
}

impl<T: Copy + Add<Output = T>> Add for Triple<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, T::add)
    }
}

impl<T: Copy + Add<Output = T>> AddAssign for Triple<T> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Copy + Sub<Output = T>> Sub for Triple<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, T::sub)
    }
}

impl<T: Field> Field for Triple<T> {
    fn node(&self) -> Node {
        static AXES: &[Member] = &[
            Member::new("x", "Along X, which is to the right at heading 0."),
            Member::new("y", "Along Y, which grows downward."),
            Member::new("z", "Along Z, which is forward at heading 0."),
        ];
        Node::Record(AXES)
    }

    fn child(&self, index: usize) -> Option<&dyn Field> {
        Some(*[&self.x, &self.y, &self.z].get(index)?)
    }

    fn child_mut(&mut self, index: usize) -> Option<&mut dyn Field> {
        let axes = [&mut self.x, &mut self.y, &mut self.z];
        Some(axes.into_iter().nth(index)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_rounded_and_one_out_of_range_is_the_least_integer() {
        assert_eq!(Triple::new(3, -4, 12).length(), 13);
        assert_eq!(Triple::new(1, 1, 2).length(), 2);
        assert_eq!(Triple::new(1, 1, 1).length(), 2);
        assert_eq!(Triple::new(i32::MIN, i32::MIN, i32::MIN).length(), i32::MIN);
    }

    #[test]
    fn a_root_just_past_a_tie_is_rounded_only_once() {
        // The squares add up to 67108900 squared plus 1, and the singles there are 8 apart.
        assert_eq!(Triple::new(67_108_896, 3064, 22967).length(), 67_108_904);
    }

    #[test]
    fn a_direction_has_length_65536_or_none() {
        let direction = Triple::new(300, 0, -400).normalized();
        assert_eq!(direction, Triple::new(39322, 0, -52429));
        assert_eq!(Normal::default().normalized(), Normal::default());
    }
}
