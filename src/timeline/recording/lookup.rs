//! Finds a branch's freezes by frame and its bookmarks by name, however many there are.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use super::branch::{Bookmark, Freeze};

/// An index over one of a branch's lists, built when first used and then kept true by patches.
///
/// The lists are public, so whoever owns a branch can change them unseen. Hence a copy starts
/// without the index, and no public method builds or reads it.
#[derive(Default)]
pub(in crate::timeline) struct Lookup<T>(pub OnceLock<T>);

impl<T> Clone for Lookup<T> {
    fn clone(&self) -> Self {
        Self(OnceLock::new())
    }
}

impl<T> PartialEq for Lookup<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Lookup<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The places of freezes in their list, by the logarithm of their length and their first frame.
/// Among those of about one length, only the ones that began lately can still hold.
#[derive(Default)]
pub(in crate::timeline) struct FreezeIndex(BTreeMap<(u32, usize), Vec<usize>>);

impl FreezeIndex {
    pub fn new(all: &[Freeze]) -> Self {
        let mut index = Self::default();
        index.splice(&[], 0..0, all);
        index
    }

    /// Follows a change that is about to be made to the list.
    pub fn splice(&mut self, all: &[Freeze], gone: Range<usize>, with: &[Freeze]) {
        for key in all[gone.clone()].iter().map(key_of) {
            let places = self.0.remove(&key).into_iter().flatten();
            let kept: Vec<_> = places.filter(|place| !gone.contains(place)).collect();
            if !kept.is_empty() {
                self.0.insert(key, kept);
            }
        }
        if gone.end < all.len() && gone.len() != with.len() {
            let places = self.0.values_mut().flatten();
            for place in places.filter(|place| **place >= gone.end) {
                *place = *place - gone.len() + with.len();
            }
        }
        for (place, freeze) in (gone.start..).zip(with) {
            self.0.entry(key_of(freeze)).or_default().push(place);
        }
    }

    /// The places of those that hold at a frame, rising.
    pub fn covering(&self, all: &[Freeze], frame: usize) -> Vec<usize> {
        let recent = self.classes().flat_map(|class| {
            let longest = usize::MAX >> (usize::BITS - 1 - class);
            self.beginning(class, frame.saturating_sub(longest)..=frame)
        });
        let mut places: Vec<_> = recent.filter(|&place| all[place].covers(frame)).collect();
        places.sort_unstable();
        places
    }

    /// The first frame from this one on at which a wanted freeze begins.
    pub fn next_start(
        &self,
        all: &[Freeze],
        frame: usize,
        is_wanted: impl Fn(&Freeze) -> bool,
    ) -> Option<usize> {
        let firsts = self.classes().filter_map(|class| {
            let later = self.beginning(class, frame..=usize::MAX);
            later.map(|place| &all[place]).find(|one| is_wanted(one))
        });
        firsts.map(|freeze| freeze.frame).min()
    }

    fn classes(&self) -> impl Iterator<Item = u32> {
        let from = |class| self.0.range((class, 0)..).next().map(|(key, _)| key.0);
        std::iter::successors(from(0), move |class| from(class + 1))
    }

    fn beginning(&self, class: u32, frames: RangeInclusive<usize>) -> impl Iterator<Item = usize> {
        let keys = (class, *frames.start())..=(class, *frames.end());
        self.0.range(keys).flat_map(|(_, places)| places).copied()
    }
}

fn key_of(freeze: &Freeze) -> (u32, usize) {
    let end = freeze.until.unwrap_or(usize::MAX);
    let length = end.saturating_sub(freeze.frame);
    (length.max(1).ilog2(), freeze.frame)
}

/// The frames of bookmarks, by their names in lower case. A file can give a name more than once.
#[derive(Default)]
pub(in crate::timeline) struct BookmarkIndex(BTreeMap<(String, usize), usize>);

impl BookmarkIndex {
    pub fn new(all: &[Bookmark]) -> Self {
        let mut index = Self::default();
        index.replace(&[], all);
        index
    }

    pub fn replace(&mut self, gone: &[Bookmark], with: &[Bookmark]) {
        let key_of = |one: &Bookmark| (one.name.to_lowercase(), one.frame);
        for key in gone.iter().map(key_of) {
            if let Some(count @ 2..) = self.0.remove(&key) {
                self.0.insert(key, count - 1);
            }
        }
        for key in with.iter().map(key_of) {
            *self.0.entry(key).or_default() += 1;
        }
    }

    /// The first frame with this name, in any letter case.
    pub fn frame_of(&self, name: &str) -> Option<usize> {
        let first = (name.to_lowercase(), 0);
        let ((found, frame), _) = self.0.range(&first..).next()?;
        (*found == first.0).then_some(*frame)
    }
}
