//! The smallest changes to a recording, from which every command is made.

use std::mem::{replace, swap};
use std::ops::Range;

use super::Recording;
use super::branch::{self, Bookmark, Branch, Expectation, Freeze};
use super::condition::Breakpoint;
use crate::engine::{Edit, Input};

/// Replaces some entries of a list by others. It holds only those, so that undo stays small.
#[derive(Clone, Debug)]
pub(in crate::timeline) struct Splice<T> {
    pub gone: Range<usize>,
    pub with: Vec<T>,
}

impl<T> Splice<T> {
    pub fn new(gone: Range<usize>, with: Vec<T>) -> Self {
        Self { gone, with }
    }

    pub fn insert(at: usize, entry: T) -> Self {
        Self::new(at..at, vec![entry])
    }

    pub fn replace(at: usize, entry: T) -> Self {
        Self::new(at..at + 1, vec![entry])
    }

    pub fn remove(at: usize) -> Self {
        Self::new(at..at + 1, Vec::new())
    }

    pub fn clear(all: &[T]) -> Self {
        Self::new(0..all.len(), Vec::new())
    }

    fn apply(self, all: &mut Vec<T>) -> Self {
        let gone = self.gone.start..self.gone.start + self.with.len();
        let with = all.splice(self.gone, self.with).collect();
        Self { gone, with }
    }
}

/// One change to a recording. Undo is the same thing pointing the other way.
#[derive(Clone, Debug)]
pub(in crate::timeline) enum Patch {
    Inputs(Splice<Input>),
    /// Changes the edits of a frame.
    Edits(usize, Splice<Edit>),
    Freezes(Splice<Freeze>),
    Expectations(Splice<Expectation>),
    Bookmarks(Splice<Bookmark>),
    /// Moves all that is tied to frames after `from`, to lie as far after `to`. Nothing is tied to
    /// the frames that this passes over.
    Shift {
        from: usize,
        to: usize,
    },
    Breakpoints(Splice<Breakpoint>),
    Watches(Splice<String>),
    /// Renames one of the other branches, or the current one.
    Name(Option<usize>, String),
    AddBranch(usize, Box<Branch>),
    RemoveBranch(usize),
    /// Exchanges the current branch with one of the others.
    Switch(usize),
}

impl Patch {
    /// Makes the change and returns the patch that takes it back.
    pub fn apply(self, recording: &mut Recording) -> Self {
        let current = &mut recording.current;
        match self {
            Self::Inputs(splice) => Self::Inputs(splice.apply(&mut current.inputs)),
            Self::Edits(frame, splice) => {
                let edits = current.edits.entry(frame).or_default();
                let inverse = splice.apply(edits);
                if edits.is_empty() {
                    current.edits.remove(&frame);
                }
                Self::Edits(frame, inverse)
            }
            Self::Freezes(splice) => {
                if let Some(index) = current.freeze_index.0.get_mut() {
                    index.splice(&current.freezes, splice.gone.clone(), &splice.with);
                }
                Self::Freezes(splice.apply(&mut current.freezes))
            }
            Self::Expectations(splice) => {
                Self::Expectations(splice.apply(&mut current.expectations))
            }
            Self::Bookmarks(splice) => {
                if let Some(index) = current.bookmark_index.0.get_mut() {
                    index.replace(&current.bookmarks[splice.gone.clone()], &splice.with);
                }
                Self::Bookmarks(splice.apply(&mut current.bookmarks))
            }
            Self::Shift { from, to } => {
                shift(current, from, to);
                Self::Shift { from: to, to: from }
            }
            Self::Breakpoints(splice) => {
                Self::Breakpoints(splice.apply(&mut recording.breakpoints))
            }
            Self::Watches(splice) => Self::Watches(splice.apply(&mut recording.watches)),
            Self::Name(other, name) => {
                let branch = other.map_or(current, |index| &mut recording.others[index]);
                Self::Name(other, replace(&mut branch.name, name))
            }
            Self::AddBranch(index, branch) => {
                recording.others.insert(index, *branch);
                Self::RemoveBranch(index)
            }
            Self::RemoveBranch(index) => {
                Self::AddBranch(index, Box::new(recording.others.remove(index)))
            }
            Self::Switch(index) => {
                swap(current, &mut recording.others[index]);
                Self::Switch(index)
            }
        }
    }

    /// Whether it changes which inputs are recorded.
    pub fn replaces_inputs(&self) -> bool {
        matches!(self, Self::Inputs(_) | Self::Switch(_))
    }

    /// The first frame whose state it would change, if any.
    pub fn first_frame_changed(&self, recording: &Recording) -> Option<usize> {
        match self {
            Self::Inputs(Splice { gone, with }) => {
                let old = &recording.current.inputs[gone.clone()];
                branch::first_unlike_input(old, with).map(|index| gone.start + index + 1)
            }
            Self::Edits(frame, _) => Some(*frame),
            Self::Freezes(Splice { gone, with }) => {
                branch::first_unlike_freezes(&recording.current.freezes[gone.clone()], with)
            }
            Self::Shift { from, to } => Some(from.min(to) + 1),
            Self::Switch(index) => recording.current.parts_from(&recording.others[*index]),
            Self::Expectations(_)
            | Self::Bookmarks(_)
            | Self::Breakpoints(_)
            | Self::Watches(_)
            | Self::Name(..)
            | Self::AddBranch(..)
            | Self::RemoveBranch(_) => None,
        }
    }

    /// How many edits of the first frame changed come before the change, unless its update changes.
    pub fn edits_kept(&self) -> Option<usize> {
        match self {
            Self::Edits(_, splice) => Some(splice.gone.start),
            Self::Freezes(_) => Some(usize::MAX),
            _ => None,
        }
    }
}

fn shift(branch: &mut Branch, from: usize, to: usize) {
    let moved = |frame: usize| (frame - from).saturating_add(to);
    for (frame, edits) in branch.edits.split_off(&(from + 1)) {
        branch.edits.entry(moved(frame)).or_default().extend(edits);
    }
    let is_later = |frame: &&mut usize| **frame > from;
    let expected = branch.expectations.iter_mut().map(|one| &mut one.frame);
    for frame in expected.filter(is_later) {
        *frame = moved(*frame);
    }
    let marked = branch.bookmarks.iter_mut().map(|one| &mut one.frame);
    for frame in marked.filter(is_later) {
        *frame = moved(*frame);
        branch.bookmark_index.0.take();
    }
    let freezes = branch.freezes.iter_mut();
    let ends = freezes.flat_map(|one| one.until.iter_mut().chain([&mut one.frame]));
    for frame in ends.filter(is_later) {
        *frame = moved(*frame);
        branch.freeze_index.0.take();
    }
}
