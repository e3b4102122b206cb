//! Digests of the data that an update reads and never changes, which is in no field.

use std::hash::Hasher;
use std::ops::Range;
use std::sync::Arc;

use fnv::FnvHasher;

/// Data that can be fed to a hasher in the same way on every platform.
pub(crate) trait Digest {
    fn feed(&self, hasher: &mut FnvHasher);

    fn digest(&self) -> u64 {
        let mut hasher = FnvHasher::default();
        self.feed(&mut hasher);
        hasher.finish()
    }
}

/// Implements [`Digest`] for structs. Every member must be named, so that a new one cannot be
/// forgotten; those after `;` cannot affect a replay.
macro_rules! digested {
    ($($type:ident { $($member:ident),* $(; $($unread:ident),+)? })+) => {$(
        impl $crate::engine::Digest for $type {
            fn feed(&self, hasher: &mut fnv::FnvHasher) {
                let Self { $($member,)* $($($unread: _,)+)? } = self;
                $($crate::engine::Digest::feed($member, hasher);)*
            }
        }
    )+};
}

/// Implements [`Digest`] for types as that of a value made from each.
macro_rules! digested_as {
    ($($type:ty: |$it:ident| $value:expr;)+) => {$(
        impl $crate::engine::Digest for $type {
            fn feed(&self, hasher: &mut fnv::FnvHasher) {
                let $it = self;
                $crate::engine::Digest::feed(&$value, hasher);
            }
        }
    )+};
}

pub(crate) use {digested, digested_as};

macro_rules! digested_numbers {
    ($($type:ty),+) => {$(
        impl Digest for $type {
            fn feed(&self, hasher: &mut FnvHasher) {
                hasher.write(&self.to_le_bytes());
            }
        }
    )+};
}

digested_numbers!(u8, i8, u16, i16, u32, i32, u64, f32);

digested_as! {
    usize: |it| *it as u64;
    bool: |it| u8::from(*it);
    String: |it| it.as_bytes();
    Range<i32>: |it| (it.start, it.end);
}

impl<T: Digest> Digest for [T] {
    fn feed(&self, hasher: &mut FnvHasher) {
        self.len().feed(hasher);
        self.iter().for_each(|item| item.feed(hasher));
    }
}

impl<T: Digest, const N: usize> Digest for [T; N] {
    fn feed(&self, hasher: &mut FnvHasher) {
        self.iter().for_each(|item| item.feed(hasher));
    }
}

impl<T: Digest> Digest for Vec<T> {
    fn feed(&self, hasher: &mut FnvHasher) {
        self[..].feed(hasher);
    }
}

impl<T: Digest> Digest for Option<T> {
    fn feed(&self, hasher: &mut FnvHasher) {
        self.as_slice().feed(hasher);
    }
}

impl<T: Digest + ?Sized> Digest for &T {
    fn feed(&self, hasher: &mut FnvHasher) {
        T::feed(self, hasher);
    }
}

impl<T: Digest + ?Sized> Digest for Arc<T> {
    fn feed(&self, hasher: &mut FnvHasher) {
        T::feed(self, hasher);
    }
}

impl<A: Digest, B: Digest> Digest for (A, B) {
    fn feed(&self, hasher: &mut FnvHasher) {
        self.0.feed(hasher);
        self.1.feed(hasher);
    }
}
